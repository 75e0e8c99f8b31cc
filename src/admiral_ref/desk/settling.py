"""What we ask about a line before it stands, and the line with the answer in it."""

from contextlib import suppress
from typing import Any

from admiral_ref.orders import numbers
from admiral_ref.orders.names import fold
from admiral_ref.orders.positions import compass_point
from admiral_ref.orders.requests import Fix, ParsedLine, Request
from admiral_ref.orders.steps import amended, read_act
from admiral_ref.orders.tokens import Cursor
from admiral_ref.orders.vocabulary import NO, YES
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import ArcInDoubt, InDoubt, RangeInDoubt, SightInDoubt
from admiral_ref.rules.facts.language import NotAnAnswer
from admiral_ref.rules.facts.movement import HeadingGuessed, HeadingUnsure
from admiral_ref.rules.facts.replies import WhichAttack
from admiral_ref.rules.machinery.draft import DiceSource
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.movement.measured import turns_on_the_way
from admiral_ref.rules.orders import (
    Act,
    At,
    Attack,
    Order,
    Place,
    Step,
    Turn,
    bare_order,
    steps_of,
    with_bare_order,
    with_step,
)

Unsettled = InDoubt | HeadingUnsure | WhichAttack

_BEAM = ("b", "beam", "side", "t", "traverso")
_END_ON = ("e", "end", "end-on", "p", "punta", "di-punta")
_CLEAR = (*YES, "c", "clear", "l", "libera")
_BLOCKED = (*NO, "b", "blocked", "coperta")


def first_unsettled(game: Game, order: Order, passed: tuple[Fact, ...]) -> Unsettled | None:
    """The order is tried with no die of ours, so that no answer can be given in sight of one."""
    if not isinstance(bare_order(order), Act | Place):
        return None
    try:
        facts = decide(game, order, DiceSource(roll=False)).facts
    except Refusal as refusal:
        facts = refusal.notes
    return next((each for each in facts if isinstance(each, Unsettled) and each not in passed), None)


def with_answer(game: Game, order: ParsedLine, about: Unsettled, text: str) -> ParsedLine:
    """No text is the program's own answer. Where it has none, the order stays as it is."""
    if isinstance(about, WhichAttack):
        assert isinstance(order, Fix)
        choices = [str(number) for number in range(1, len(about.attacks) + 1)]
        if (choice := text.strip() or choices[0]) not in choices:
            raise NotAnAnswer(text=text, answers="attack")
        return order._replace(attack=choices.index(choice))
    assert not isinstance(order, Request)
    if isinstance(about, HeadingUnsure):
        return _with_heading(game, order, about, text.strip())
    number, step = next(
        (number, step)
        for number, step in enumerate(steps_of(order))
        if isinstance(step, Attack) and (step.weapon, step.target) == (about.weapon, about.target)
        if not _says(step, about)
    )
    return with_step(order, number, amended(step, _tape_word(about, text.strip())))


def _says(step: Attack, doubt: InDoubt) -> bool:
    tape = step.tape
    return {"range": tape.range is not None, "arc": tape.end_on is not None, "sight": tape.on_sight}[doubt.doubt]


def _tape_word(doubt: InDoubt, text: str) -> dict[str, Any]:
    if isinstance(doubt, RangeInDoubt):
        cm = numbers.read_number(fold(text).removeprefix("range").removeprefix("r")) if text else doubt.taped
        if cm is None or cm < 0:
            raise NotAnAnswer(text=text, answers="range")
        return {"range": cm}
    if isinstance(doubt, SightInDoubt):
        return {"sight": _either(text, _CLEAR, _BLOCKED, "sight") if text else not doubt.blocked}
    assert isinstance(doubt, ArcInDoubt)
    return {"arc": _either(text, _END_ON, _BEAM, "arc") if text else doubt.word == "beam"}


def _either(text: str, yes: tuple[str, ...], no: tuple[str, ...], answers: str) -> bool:
    word = "-".join(fold(text).split())
    if word not in (*yes, *no):
        raise NotAnAnswer(text=text, answers=answers)
    return word in yes


def _with_heading(game: Game, order: Order, about: HeadingUnsure, text: str) -> Order:
    heading, turns = numbers.read_number(text), _turns(game, text)
    heading = compass_point(text) if heading is None else heading
    if not text:
        if not isinstance(about, HeadingGuessed):
            return order
        heading = float(about.heading)
    elif heading is None and not (turns and isinstance(about, HeadingGuessed)):
        raise NotAnAnswer(text=text, answers="heading")
    bare = bare_order(order)
    if isinstance(bare, Place):
        return with_bare_order(order, replace(bare, at=replace(bare.at, heading=heading)))
    steps = steps_of(order)
    number, step = next(
        (number, step)
        for number, step in enumerate(steps)
        if isinstance(step, At) and step.heading is None and list(step.reading.on(game.table)) == list(about.point)
    )
    if heading is None:
        return with_step(order, number, step, *turns)
    # The heading is the one with which she ends, after any turns on the way.
    for _ in turns_on_the_way(game, steps, number):
        order = with_step(order, number + 1)
    return with_step(order, number, replace(step, heading=heading))


def _turns(game: Game, text: str) -> tuple[Step, ...]:
    with suppress(Refusal):
        act = read_act(Cursor(text), game) if text else None
        if act and act.unit is None and all(isinstance(step, Turn) for step in act.steps):
            return act.steps
    return ()
