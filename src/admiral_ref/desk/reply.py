"""What comes back from a line."""

from collections.abc import Callable
from typing import Any, NamedTuple

from admiral_ref.rules.facts import Fact
from admiral_ref.views.blocks import Block
from admiral_ref.views.rulings import ruling_lines
from admiral_ref.views.voice import Voice


class Reply(NamedTuple):
    facts: tuple[Fact, ...] = ()
    line: int | None = None  # its number in the log
    data: Any = None  # the answer to a question, as JSON
    view: Callable[[Voice], list[Block]] | None = None  # the same answer, to be read

    def blocks(self, voice: Voice) -> list[Block]:
        return [*ruling_lines(voice, self.facts), *(self.view(voice) if self.view else ())]
