"""The numbered log. A deck's line never shows its cards."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from admiral_ref.orders.writing import shown
from admiral_ref.referee.history import Entry, History
from admiral_ref.referee.replay import Mismatch
from admiral_ref.rules.facts import fact
from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.data import Data, attack_in, error_data, text_of
from admiral_ref.views.rulings import refusal_lines, ruling_lines
from admiral_ref.views.voice import Voice

_CORRECTIONS = ("place", "set", "hit", "add")


class LogLine(NamedTuple):
    number: int
    turn: int
    entry: Entry

    @property
    def marks(self) -> list[str]:
        word, codes = self.entry.text.partition(" ")[0], {each.code for each in self.entry.facts}
        by_hand = word in _CORRECTIONS or not codes.isdisjoint(("shot_by_hand", "aground_reported"))
        return ["forced"] * (word == "force") + ["fixed"] * bool(self.entry.was) + ["correction"] * by_hand


def log_lines(history: History) -> list[LogLine]:
    lines, turn = [], history.opening.game.turn
    for number, entry in enumerate(history.entries, 1):
        lines.append(LogLine(number, turn, entry))
        turn = entry.changes.get("turn", turn)
    return lines


def log_data(lines: Sequence[LogLine]) -> list[Data]:
    return [
        {
            "line": line.number,
            "turn": line.turn,
            "order": shown(line.entry.text),
            "marks": line.marks,
            "was": line.entry.was and shown(line.entry.was),
            "attack": attack_in(line.entry.facts),
            "text": text_of(partial(ruling_lines, facts=line.entry.facts)),
        }
        for line in lines
    ]


def log_blocks(voice: Voice, lines: Sequence[LogLine]) -> list[Block]:
    blocks: list[Block] = []
    for line in lines:
        blocks.append(Line(f"{line.number:>3}  {order_text(voice, line)}", "bold"))
        blocks += [
            Line(each.text, each.style.replace("bold", "").strip(), each.indent + 3)
            for each in ruling_lines(voice, line.entry.facts)
        ]
    return blocks or [Line(voice("log.empty"))]


def order_text(voice: Voice, line: LogLine) -> str:
    was = shown(line.entry.was or "")
    return "  ".join(
        [voice.order(shown(line.entry.text)), *(f"[{voice(f'log.{mark}', was=was)}]" for mark in line.marks)]
    )


def mismatch_data(mismatches: Sequence[Mismatch]) -> list[Data]:
    return [
        {
            "line": each.line,
            "order": each.order,
            "error": each.refusal and error_data(each.refusal),
            "fields": [
                {"unit": d.unit, "field": d.field, "saved": d.before, "fresh": d.after} for d in each.differences
            ],
        }
        for each in mismatches
    ]


def mismatch_blocks(voice: Voice, mismatches: Sequence[Mismatch], lines: int) -> list[Block]:
    blocks: list[Block] = []
    for each in mismatches:
        blocks.append(Line(f"{each.line:>3}  {each.order}", "bold"))
        blocks += refusal_lines(voice, each.refusal) if each.refusal else []
        blocks += ruling_lines(voice, [fact("changed", **difference._asdict()) for difference in each.differences])
    return [
        *blocks,
        Line(voice("verify.differs" if mismatches else "verify.same", lines=lines, differing=len(mismatches))),
    ]
