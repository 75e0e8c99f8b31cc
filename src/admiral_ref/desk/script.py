"""A script of orders, line by line."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from admiral_ref.desk.desk import Desk
from admiral_ref.desk.reply import Reply
from admiral_ref.files.faults import BadFile, Fault
from admiral_ref.files.text import split_lines
from admiral_ref.orders.writing import shown
from admiral_ref.rules.facts import Refusal
from admiral_ref.views.data import attack_in, error_data, text_of


class Played(NamedTuple):
    number: int | None
    text: str  # with no secret in it
    result: Reply | Refusal

    def data(self) -> dict[str, Any]:
        if isinstance(self.result, Refusal):
            return {"line": self.number, "ok": False, "attack": None, "error": error_data(self.result)}
        reply = self.result
        entry = {"line": self.number, "ok": True, "attack": attack_in(reply.facts), "error": None}
        return entry | ({"text": text_of(reply.blocks)} if reply.data is None else {"answer": reply.data})


def play_script(desk: Desk, script: str, name: str, *, keep_going: bool = False) -> Iterator[Played]:
    for number, text in enumerate(split_lines(script), 1):
        try:
            result: Reply | Refusal | None = desk.handle(text)
        except Refusal as refusal:
            result = refusal
        except BadFile as bad:
            # A file that is missing has no line of its own, so the script's line stands in.
            if all(fault.line for fault in bad.faults):
                raise
            raise BadFile([*bad.faults, Fault(name, number, "file.named_here", {})]) from None
        if result is not None:
            yield Played(number, shown(text[:2000]), result)
        if isinstance(result, Refusal) and not (keep_going and (desk.referee or result.code != "die_needed")):
            return
