"""The numbered log, and what `verify` found."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING

from admiral_ref.orders.vocabulary import ITALIAN_KEYWORDS
from admiral_ref.rules.facts.combat import CriticalHit, DamageStepTaken, HullLost, Shot, Wrecked
from admiral_ref.rules.facts.corrections import AttackStruck, LeftInPlace, LineStruck, Voided
from admiral_ref.rules.facts.formulas import EffectEnded
from admiral_ref.rules.facts.turn import CardTurned, InitiativeWon
from admiral_ref.rules.facts.words import MISS, WRECK, LogFlag
from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.data import error_data
from admiral_ref.views.rulings import refusal_lines, ruling_lines
from admiral_ref.views.status import short_name
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import MismatchData
    from admiral_ref.referee.replay import Mismatch
    from admiral_ref.referee.view import LogLine


_SHORT_WORDS = {"speed ": "v", "move ": "m", "range ": "r", "roll ": "", "crit ": "c", "fire ": "f ", "torpedo ": "t "}
_SHORT_IN_ITALIAN = {f"{ITALIAN_KEYWORDS[word.strip()]} ": short for word, short in _SHORT_WORDS.items()}
_SHORT_WORDS |= {"port": "p", "starboard": "sb"}
_SHORT_IN_ITALIAN |= {ITALIAN_KEYWORDS["port"]: "sx", ITALIAN_KEYWORDS["starboard"]: "dx"}
_WITH_FREE_TEXT = ("note", "timer", "set")


def log_blocks(voice: Voice, lines: Sequence[LogLine], names: tuple[str, ...] = ()) -> list[Block]:
    """Make a row for each line, with a shorter form in which the order is as a referee would type it."""
    rows: list[Block] = []
    short_names = {name: short_name(name, names) for name in names}
    short_forms = (_SHORT_IN_ITALIAN if voice.language == "it" else _SHORT_WORDS) | short_names
    long_forms = re.compile(
        rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(short_forms, key=len, reverse=True)))})(?:(?<= )|(?!\w))"
    )
    move_with_no_figure = re.compile(rf"\b{ITALIAN_KEYWORDS['move'] if voice.language == 'it' else 'move'}\b(?! \d)")
    for line in lines:
        order = voice.order(line.order)
        whole = short = _row_text(voice, line, order, {})
        if line.order.partition(" ")[0] not in _WITH_FREE_TEXT:
            typed = long_forms.sub(lambda found: short_forms[found[0]], move_with_no_figure.sub("m", order))
            short = _row_text(voice, line, typed.replace('"', ""), short_names)
        struck = any(isinstance(each, Voided | LineStruck) for each in line.facts)
        rows.append(Line(whole, "dim strike" if struck else "", short=short))
    return rows or [Line(voice("log.empty"))]


def _row_text(voice: Voice, line: LogLine, order: str, short_names: dict[str, str]) -> str:
    """Word one row of the log: the line's number, its order, what came of it, and its flags."""
    flags = [f"[{_flag_text(voice, line, flag)}]" for flag in line.flags]
    # That a line no longer counts must not be cut off.
    before = [flags.pop() for flag in ("struck", "void") if flag in line.flags]
    outcome = ", ".join(_outcome_words(voice, line, lambda name: short_names.get(name, name)))
    return "  ".join([f"{line.number:>3}", *before, order, *([f"→ {outcome}"] if outcome else ()), *flags])


def _flag_text(voice: Voice, line: LogLine, flag: LogFlag) -> str:
    if flag != "struck" or any(isinstance(each, LineStruck) for each in line.facts):
        return voice(f"log.{flag}")
    return voice("log.part_struck" if any(isinstance(each, AttackStruck) for each in line.facts) else "log.step_struck")


def _outcome_words(voice: Voice, line: LogLine, name: Callable[[str], str]) -> Iterator[str]:
    """Yield a word or two for each notable result of a line, such as damage, a miss or a card turned."""
    for each in line.facts:
        if isinstance(each, HullLost):
            yield f"{name(each.unit)} -{each.lost}"
        elif isinstance(each, Shot) and each.severity == MISS:
            yield voice.term(MISS)
        elif isinstance(each, CriticalHit):
            yield voice.term(each.critical)
        elif isinstance(each, DamageStepTaken):
            yield each.step
        elif isinstance(each, EffectEnded):
            yield voice("log.effect_ended", unit=name(each.unit), effect=each.effect)
        elif isinstance(each, Wrecked):
            yield voice.term(WRECK)
        elif isinstance(each, InitiativeWon) and line.order.startswith("initiative"):
            yield voice.side(each.side)
        elif isinstance(each, CardTurned):
            yield name(each.unit)
        elif isinstance(each, LeftInPlace):
            yield voice("log.left_in_place", units=[name(unit) for unit in each.units])


def full_log_blocks(voice: Voice, lines: Sequence[LogLine]) -> list[Block]:
    """Word each line of the log with its whole ruling beneath it."""
    blocks: list[Block] = []
    for line in lines:
        blocks.append(Line(f"{line.number:>3}  {order_text(voice, line)}", "bold"))
        blocks += [
            Line(each.text, each.style.replace("bold", "").strip(), each.indent + 3)
            for each in ruling_lines(voice, line.facts)
        ]
    return blocks or [Line(voice("log.empty"))]


def order_text(voice: Voice, line: LogLine) -> str:
    """Word a line's order, followed by its flags in brackets."""
    flags = (
        voice("log.was", was=line.was) if flag == "fixed" else _flag_text(voice, line, flag) for flag in line.flags
    )
    return "  ".join([voice.order(line.order), *(f"[{flag}]" for flag in flags)])


def mismatch_data(mismatches: Sequence[Mismatch]) -> list[MismatchData]:
    return [
        {
            "line": each.line,
            "order": each.order,
            "error": error_data(each.refusal) if each.refusal else None,
            "fields": [
                {"unit": change.unit, "field": change.field, "saved": change.before, "fresh": change.after}
                for change in each.differences
            ],
        }
        for each in mismatches
    ]


def mismatch_blocks(voice: Voice, mismatches: Sequence[Mismatch], lines: int) -> list[Block]:
    """Word the lines that `verify` found to differ, and then its verdict on all `lines`."""
    blocks: list[Block] = []
    for each in mismatches:
        blocks.append(Line(f"{each.line:>3}  {each.order}", "bold"))
        blocks += refusal_lines(voice, each.refusal) if each.refusal else []
        blocks += ruling_lines(voice, each.differences)
    verdict = voice("verify.differs" if mismatches else "verify.same", lines=lines, differing=len(mismatches))
    return [*blocks, Line(verdict)]
