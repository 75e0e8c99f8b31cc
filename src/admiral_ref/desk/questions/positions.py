"""The questions about where a model is: her heading, a grounding, and a fresh measurement."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from admiral_ref.desk.amending import ReadOrder
from admiral_ref.desk.questions.base import Answer, Description, Question, Submission, YesOrNo, answer_text
from admiral_ref.messages.replies import FarFromOurs, LineDeclined, LineDropped
from admiral_ref.orders import numbers
from admiral_ref.orders.names import fold
from admiral_ref.orders.positions import compass_point, is_next_a_coordinate, read_position
from admiral_ref.orders.requests import AskPosition
from admiral_ref.orders.steps import read_act
from admiral_ref.orders.tokens import Cursor
from admiral_ref.orders.vocabulary import YES_WORDS
from admiral_ref.referee.foresight import NeedConsent
from admiral_ref.referee.referee import Referee
from admiral_ref.rules import orders
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.language import NotAnAnswer
from admiral_ref.rules.facts.movement import HeadingGuessed, HeadingUnsure, Leg, MeasurementDue, StoppedShort
from admiral_ref.rules.facts.words import AFLOAT
from admiral_ref.rules.model.plane import distance
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.movement.errors import is_due_for_measuring
from admiral_ref.rules.movement.legs import distance_left, is_a_leg
from admiral_ref.rules.movement.measured import turns_on_the_way
from admiral_ref.rules.orders import Act, At, bare_order, steps_of, with_bare_order, with_step
from admiral_ref.views.blocks import Line
from admiral_ref.views.rulings import heading_text, named_heading_text, point_text, ruling_lines
from admiral_ref.views.voice import Voice

# A measurement further from our position than this many cm, and this many of her errors besides, is not believed.
_FAR_CM, _FAR_ERRORS = 10, 2


class ConsentQuestion(YesOrNo, about=NeedConsent, kind="grounding"):
    """Whether a ship really runs aground or leaves the table, as our positions say."""

    cause: NeedConsent
    waits = True

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission:
        """Return the submission unchanged on a yes, and raise `LineDeclined` on any other answer."""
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
        """Return the submission with the typed heading or turns at the position in doubt, or raise `NotAnAnswer`."""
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
        ours = named_heading_text(voice, self.guess)
        return Description("turned", self.cause.figures | {"heading": heading_text(voice, self.guess)}, [("", ours)])


class MeasurementQuestion(Question, about=AskPosition, kind="position"):
    """Where a model stands, now that her move is over and our reckoning of her has grown too rough."""

    def __init__(self, cause: AskPosition, game: Game) -> None:
        self.cause, self.unit, self.table = cause, game.unit(cause.unit), game.table

    @classmethod
    def raised_by(
        cls, cause: AskPosition, submission: Submission, referee: Referee, read: ReadOrder
    ) -> Question | None:
        unit = (game := referee.game).unit(cause.unit)
        is_due = unit.needs_measuring or is_due_for_measuring(game, unit)
        return cls(cause, game) if is_due and unit.status == AFLOAT and game.winner is None else None

    def apply(self, answer: Answer, submission: Submission, game: Known) -> Submission | None:
        """Return the order that places her, or None if the measurement is put off."""
        if not (text := answer_text(answer)):
            return None
        return submission._replace(line=orders.Place((self.unit.name,), read_point(text)))

    def describe(self, voice: Voice) -> Description:
        assert self.unit.at
        return Description(self.kind, {"unit": self.unit.name, "ours": point_text(voice, *self.unit.at[:2])})

    def read(self, text: str) -> Sequence[Answer]:
        """Refuse a point that is far from hers. `place` would take it, but it is more likely a slip, or two dice."""
        if text.strip() and self.unit.at:
            cm = distance(self.unit.at, read_point(text).reading.on(self.table))
            if cm > _FAR_CM + _FAR_ERRORS * self.unit.error.cm:
                raise FarFromOurs(unit=self.unit.name, cm=round(cm), point=text.strip())
        return [text]

    def line_typed_instead(self, text: str, *, piped: bool) -> str | None:
        return text if text.strip() and not is_next_a_coordinate(_after_any_at(text)) else None


def ships_to_measure(facts: Sequence[Fact], game: Known) -> list[str]:
    """Name the ships to measure after a ruling: those that it asks for, and one that is due and has ended her move.

    A ship's go stays open until the next is named, and by then a shot at her may have been ruled.
    """
    names = dict.fromkeys(each.unit for each in facts if isinstance(each, MeasurementDue | StoppedShort))
    if (unit := game.active) and game.activation:
        names.pop(unit.name, None)
        has_run = any(isinstance(each, Leg) and each.unit == unit.name for each in facts)
        goes_on = is_a_leg(game.rules, distance_left(game.rules, unit, game.activation))
        if has_run and not goes_on and (unit.needs_measuring or is_due_for_measuring(game, unit)):
            names[unit.name] = None
    return list(names)


def read_point(text: str) -> At:
    """Read a point with any heading. Raise `NotAnAnswer` if the text is anything else."""
    with suppress(Refusal):
        cursor = _after_any_at(text)
        point = read_position(cursor, "at")
        cursor.finish("at")
        return point
    raise NotAnAnswer(text=text, answers="position")


def _after_any_at(text: str) -> Cursor:
    cursor = Cursor(text)
    if cursor.keywords.steps.get(cursor.key) == "at":
        cursor.at += 1
    return cursor


def _read_turns(game: Game, text: str) -> tuple[orders.Step, ...]:
    """Parse the text as turning steps. Return no steps if it is anything else."""
    with suppress(Refusal):
        act = read_act(Cursor(text), game) if text else None
        if isinstance(act, Act) and act.unit is None and all(isinstance(step, orders.Turn) for step in act.steps):
            return act.steps
    return ()
