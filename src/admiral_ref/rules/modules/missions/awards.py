"""Points that the referee gives, for a goal that we cannot judge."""

from collections.abc import Callable
from typing import NamedTuple, Self

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.turn import ModuleOff
from admiral_ref.rules.machinery.commands import Arguments, ModuleOrder, Names
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Slot, seen_by_all
from admiral_ref.rules.model.forms import TEXT, WHOLE, Fields, list_of
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.settings import LARGEST_NUMBER
from admiral_ref.rules.turn.victory import score_again


class Award(NamedTuple):
    side: int
    points: int
    text: str


AWARDS = Slot[tuple[Award, ...]](
    "awards", list_of(Fields(Award, side=WHOLE, points=WHOLE, text=TEXT).form), (), seen_by_all
)


class Awarded(Fact, key="awarded", cites="mission", event=True):
    side: str
    points: int
    text: str


class AwardScores(Fact, key="award_scores", detail=True):
    points: int
    text: str


class GiveAward(ModuleOrder):
    words = ("award", "assegna")
    side: str
    points: int
    text: str

    @classmethod
    def read(cls, arguments: Arguments) -> Self:
        return cls(arguments.side(keep=2), arguments.whole(-LARGEST_NUMBER), arguments.rest())

    def arguments(self) -> tuple[Names, int, str]:
        return Names((self.side,)), self.points, self.text

    def with_sides_renamed(self, side: Callable[[str], str]) -> Self:
        return replace(self, side=side(self.side))

    def carry_out(self, draft: Draft) -> None:
        """Add the points to the side's score. Refuse unless `missions` is on, as it changes how the game is won."""
        game = draft.game
        if "missions" not in game.switched_on:
            raise ModuleOff(modules=["missions"])
        draft.keep(AWARDS, (*AWARDS.of(game), Award(game.side_number(self.side), self.points, self.text)))
        draft.say(Awarded(side=self.side, points=self.points, text=self.text))
        score_again(draft)
