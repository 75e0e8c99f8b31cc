"""The question for a die that a line lacks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from admiral_ref.desk.amending import ReadOrder
from admiral_ref.desk.questions.base import Answer, Description, Question, Submission, order_in
from admiral_ref.orders import numbers
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.facts.combat import CloseCall
from admiral_ref.rules.facts.language import RealDieNeeded
from admiral_ref.rules.machinery.dice import checked_roll
from admiral_ref.rules.machinery.draft import FURTHER, NeedDie
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.settings import Dice
from admiral_ref.views.rulings import ruling_lines
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import QuestionData


class DieQuestion(Question, about=NeedDie, kind="die"):
    """What a die that the line lacks has shown."""

    cause: NeedDie

    @classmethod
    def raised_by(cls, cause: NeedDie, submission: Submission, referee: Referee, read: ReadOrder) -> Question:
        question = cls(cause._replace(facts=tuple(each for each in cause.facts if each.known_to(submission.seat))))
        question.has_default = not referee.game.real_dice
        return question

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        dice, die = submission.dice, None if answer is None else numbers.die(str(answer))
        # For a phone we roll the rest too. To ask for a critical would show our die while the line can be dropped.
        roll = dice.roll or (die is None and not submission.seat.at_keyboard)
        return submission._replace(dice=dice._replace(answers=(*dice.answers, die), roll=roll))

    def describe(self, voice: Voice) -> Description:
        owner, purpose, dice, facts, formula = self.cause
        before = ruling_lines(
            voice, (each for each in facts if isinstance(each, CloseCall) and purpose not in ("critical", FURTHER))
        )
        hint = voice("ask.enter_rolls") if self.has_default else ""
        key = "further.sum" if purpose == FURTHER and dice.number > 1 else purpose
        return Description(key, {"owner": owner, "die": dice.label, "formula": formula}, before=before, hint=hint)

    def data(self, voice: Voice) -> QuestionData:
        dice = self.cause.dice
        return {
            "kind": self.kind,
            "text": self.text(voice, on_a_page=True),
            "purpose": self.cause.purpose,
            "die": dice.label,
            "low": dice.number,
            "high": dice.number * dice.faces,
            "may_roll": self.has_default,
        }

    @property
    def series(self) -> str:
        return self.cause.purpose

    def read(self, text: str) -> Sequence[int | None]:
        """Parse a roll, as a total or die by die. Empty text gives `[None]` if we may roll, and is refused if not."""
        words, dice = text.partition("#")[0].split(), self.cause.dice
        if not words:
            if not self.has_default:
                raise RealDieNeeded()
            return [None]
        one_by_one = (checked_roll(numbers.die(word), Dice(1, dice.faces)) for word in words)
        if 1 < len(words) == dice.number:
            return [sum(one_by_one)]
        if self.cause.purpose == "initiative":
            return list(one_by_one)
        if self.cause.purpose == FURTHER:
            # The later ones are for dice that may be of other kinds, and are checked when those are asked for.
            return [checked_roll(numbers.die(words[0]), dice), *map(numbers.die, words[1:])]
        return [checked_roll(numbers.die(" ".join(words)), dice)]

    def line_typed_instead(self, text: str, *, piped: bool) -> str | None:
        # A piped script that simply leaves its dice out must not lose its next line.
        return order_in(text) if piped else None

    def implied_answer(self) -> Answer:
        """Return None, which leaves the roll to us, or raise a refusal if a real die is needed."""
        if not self.has_default:
            raise self.cause.refusal()
        return None
