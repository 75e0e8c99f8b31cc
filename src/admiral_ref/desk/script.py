"""A script of orders, line by line."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from admiral_ref.analysis.attack_data import attack_in
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.reply import Reply
from admiral_ref.files.expecting import expecting, require_kind
from admiral_ref.files.io.faults import BadFile, Fault
from admiral_ref.files.io.text import LARGEST_SCRIPT, order_lines, read_text, split_lines
from admiral_ref.orders.tokens import LONGEST_ORDER, first_word
from admiral_ref.orders.vocabulary import FIRST_WORDS
from admiral_ref.orders.writing import shown
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.views.data import english_lines_of, error_data

if TYPE_CHECKING:
    from admiral_ref.json_shapes import EntryData


class PlayedLine(NamedTuple):
    """One line of a script, with its reply or refusal."""

    number: int | None
    text: str  # with no secret in it
    result: Reply | Refusal

    def data(self) -> EntryData:
        """Return the line's entry in the JSON of `admiral run` and `admiral do`."""
        if isinstance(self.result, Refusal):
            return {"line": self.number, "ok": False, "attack": None, "error": error_data(self.result)}
        reply = self.result
        entry: EntryData = {"line": self.number, "ok": True, "attack": attack_in(reply.facts), "error": None}
        if reply.advice:
            entry["order"] = reply.advice
        if reply.data is None:
            return {**entry, "text": english_lines_of(reply.blocks)}
        return {**entry, "answer": reply.data}


def read_script(path: Path) -> str:
    """Return the text of a script, or raise `BadFile` if it is another kind of file."""
    with expecting(path, "script"):
        text = read_text(path, LARGEST_SCRIPT)
    # Another kind of file would be played, and refused line by line.
    if first_word(next(iter(order_lines(text[:LONGEST_ORDER])), ""))[0] not in FIRST_WORDS:
        require_kind(path, "script")
    return text


def play_script(desk: Desk, script: str, name: str, *, keep_going: bool = False) -> Iterator[PlayedLine]:
    """Give the script's lines in turn, and yield each one's result. Stop at a refusal, unless `keep_going`."""
    for number, text in enumerate(split_lines(script), 1):
        try:
            result: Reply | Refusal = desk.give(REFEREE, text)
        except Refusal as refusal:
            result = refusal
        except BadFile as bad:
            # A file that is missing has no line of its own, so the script's line stands in.
            if all(fault.line for fault in bad.faults):
                raise
            raise BadFile([*bad.faults, Fault(name, number, ("file.named_here", {}))]) from None
        if isinstance(result, Refusal) or not result.blank:
            yield PlayedLine(number, shown(text[:2000]), result)
        if isinstance(result, Refusal) and not (keep_going and (desk.referee or result.code != "die_needed")):
            return
