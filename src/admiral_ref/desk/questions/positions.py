"""The questions about where a model is: her heading, a grounding, and a fresh measurement."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from admiral_ref.desk.questions.base import Answer, Description, Question, Submission, YesOrNo, answer_text
from admiral_ref.messages.replies import LineDeclined, LineDropped
from admiral_ref.orders import numbers
from admiral_ref.orders.names import fold
from admiral_ref.orders.positions import compass_point
from admiral_ref.orders.steps import read_act
from admiral_ref.orders.tokens import Cursor
from admiral_ref.orders.vocabulary import (
    YES_WORDS,
)
from admiral_ref.referee.foresight import NeedConsent
from admiral_ref.rules import orders
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.language import NotAnAnswer
from admiral_ref.rules.facts.movement import HeadingGuessed, HeadingUnsure
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.movement.measured import turns_on_the_way
from admiral_ref.rules.orders import Act, At, bare_order, steps_of, with_bare_order, with_step
from admiral_ref.views.blocks import Line
from admiral_ref.views.rulings import heading_text, ruling_lines
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    pass


class ConsentQuestion(YesOrNo, about=NeedConsent, kind="grounding"):
    """Whether a ship really runs aground or leaves the table, as our positions say."""

    cause: NeedConsent
    waits = True

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        if answer is not True and fold(str(answer)) not in YES_WORDS:
            raise LineDeclined(unit=self.cause.hazards[0].unit)
        return submission

    def describe(self, voice: Voice) -> Description:
        described = [(each.unit, voice(f"ask.{each.key}", **each.figures)) for each in self.cause.hazards]
        return Description(
            "consent",
            # A page has them by name, since the order in which ships hold steady is that of their decks.
            {"hazards": " ".join(text for _, text in sorted(described, key=lambda each: each[0]))},
            [(True, voice("phone.it_is_so")), (False, voice("phone.it_is_not"))],
            before=[Line(text, "yellow") for _, text in described],
            if_declined=[Line(voice("ask.declined", unit=described[0][0])), *ruling_lines(voice, [LineDropped()])],
        )

    def parts(self) -> Sequence[Question]:
        return [ConsentQuestion(NeedConsent((each,))) for each in self.cause.hazards]

    def implied_answer(self) -> Answer:
        # A script that goes on with its orders has the grounding stand, as `run` does.
        return True


class HeadingQuestion(Question, about=HeadingUnsure, kind="heading"):
    """Which way a ship heads at a position that was given without a heading."""

    def __init__(self, cause: HeadingUnsure) -> None:
        self.cause, self.guess = cause, float(cause.heading) if isinstance(cause, HeadingGuessed) else None

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        """Return the submission with the answer, a heading or some turns, written in at the position in doubt."""
        text, order = answer_text(answer), submission.order
        if not text and self.guess is None:
            return submission
        heading = numbers.read_number(text) if text else self.guess
        turns = _read_turns(game, text)
        heading = compass_point(text) if heading is None else heading
        if heading is None and (self.guess is None or not turns):
            raise NotAnAnswer(text=text, answers=self.kind)
        if isinstance(bare := bare_order(order), orders.Place):
            return submission._replace(line=with_bare_order(order, replace(bare, at=replace(bare.at, heading=heading))))
        steps, point = steps_of(order), list(self.cause.point)
        number, step = next(
            (number, step)
            for number, step in enumerate(steps)
            if isinstance(step, At) and step.heading is None and list(step.reading.on(game.table)) == point
        )
        if heading is None:
            return submission._replace(line=with_step(order, number, step, *turns))
        # The heading is the one with which she ends, after any turns on the way.
        for _ in turns_on_the_way(game, steps, number):
            order = with_step(order, number + 1)
        return submission._replace(line=with_step(order, number, replace(step, heading=heading)))

    def describe(self, voice: Voice) -> Description:
        if self.guess is None:
            return super().describe(voice)
        ours = voice("heading", heading=heading_text(voice, self.guess))
        return Description("turned", self.cause.figures, [("", ours)])


def _read_turns(game: Game, text: str) -> tuple[orders.Step, ...]:
    """Parse the text as turning steps. Return no steps if it is anything else."""
    with suppress(Refusal):
        act = read_act(Cursor(text), game) if text else None
        if isinstance(act, Act) and act.unit is None and all(isinstance(step, orders.Turn) for step in act.steps):
            return act.steps
    return ()
