"""What the desk returns for a line that it has carried out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from admiral_ref.rules.facts.base import Fact
from admiral_ref.views.blocks import Block
from admiral_ref.views.brief import brief_lines
from admiral_ref.views.rulings import ruling_lines
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import Printed

Wording = Callable[[Voice], Sequence[Block]]


class Reply(NamedTuple):
    facts: tuple[Fact, ...] = ()
    line: int | None = None  # the line's number in the log
    data: Printed | None = None  # the answer to a query, as JSON
    wording: Wording | None = None  # the same answer, to be read
    preface: Wording | None = None  # the computer's move in words, before its ruling
    advice: str | None = None  # the order that `suggest` proposes
    blank: bool = False  # the line held no order
    is_first_assumed_shot: bool = False  # it has the game's first shot for which we assumed an arc or a clear sight

    def blocks(self, voice: Voice) -> list[Block]:
        """Word the reply in full."""
        before, after = (each(voice) if each else () for each in (self.preface, self.wording))
        return [*before, *ruling_lines(voice, self.facts), *after]

    def screen(self, voice: Voice) -> list[Block]:
        """Word the reply briefly, as a game shows it. `why` has the rest."""
        before, after = (each(voice) if each else () for each in (self.preface, self.wording))
        return [*before, *brief_lines(voice, self.facts, assuming=self.is_first_assumed_shot), *after]
