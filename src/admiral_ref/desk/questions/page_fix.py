"""The questions of `fix` as a page puts them: with buttons and pads, where the prompt has the answer typed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from admiral_ref.analysis.options import Options
from admiral_ref.analysis.tracks import tracks_of
from admiral_ref.desk.questions.base import Description, Question
from admiral_ref.desk.questions.mistakes import LoggedLine, Mistake
from admiral_ref.orders.tokens import quote
from admiral_ref.orders.vocabulary import ATTACK_STEPS
from admiral_ref.referee.view import View
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.combat import Shot
from admiral_ref.rules.machinery.commands import ModuleStep
from admiral_ref.rules.machinery.draft import DiceSource, Draft
from admiral_ref.rules.model.seats import Known, Seat, known_to
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import At, Move, Speed, Turn, steps_of
from admiral_ref.rules.turn.sequence import open_activation
from admiral_ref.views.phone.actions import (
    action,
    choice,
    heading_field,
    number_field,
    point_field,
    speed_field,
    steps_text,
    turning_field,
)
from admiral_ref.views.phone.go import step_label, track_label
from admiral_ref.views.phone.shapes import Action, ChoiceField, Field
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import QuestionData

Choices = Callable[[Voice], Sequence[tuple[str | bool, str]]]


class PageQuestion(Question):
    """One question of a correction. The order of each of its `forms`, once filled in, is an answer."""

    kind = "fix"

    def __init__(
        self,
        key: str,
        figures: dict[str, Any],
        choices: Choices = lambda voice: (),
        forms: Callable[[Voice], list[Action]] = lambda voice: [],
    ) -> None:
        self.cause, self.figures, self.choices, self.forms = key, figures, choices, forms

    @classmethod
    def yes_or_no(cls, key: str, figures: dict[str, Any]) -> PageQuestion:
        return cls(key, figures, lambda voice: [(each, voice(f"phone.fix.{key}.{each}")) for each in ("no", "yes")])

    @classmethod
    def go_ahead(cls, key: str) -> PageQuestion:
        return cls(key, {}, lambda voice: [(True, voice(f"phone.fix.{key}"))])

    def describe(self, voice: Voice) -> Description:
        return Description(f"fix.{self.cause}", self.figures, self.choices(voice))

    def data(self, voice: Voice) -> QuestionData:
        return {**super().data(voice), "forms": self.forms(voice)}


def which_mistake(line: LoggedLine, mistakes: Sequence[Mistake], seat: Seat) -> PageQuestion:
    """Return the question of what happened. It leaves out a wrong ship or target where there is no other."""

    def forms(voice: Voice) -> list[Action]:
        return [
            action((label := voice(f"fix.{each.key}", **each.figures))[0].upper() + label[1:], str(at))
            for at, each in enumerate(mistakes, 1)
            if each.key not in ("ship", "target") or _forms(voice, line, each, seat)
        ]

    return PageQuestion("what", {}, forms=forms)


def figure_question(line: LoggedLine, mistake: Mistake, seat: Seat) -> PageQuestion:
    """Return the question for what the line should have had."""
    return PageQuestion(mistake.key, mistake.figures, forms=partial(_forms, line=line, mistake=mistake, seat=seat))


def _forms(voice: Voice, line: LoggedLine, mistake: Mistake, seat: Seat) -> list[Action]:
    """List the ways to answer, by what is wrong."""
    game = known_to(line.game, seat)
    ship = game.unit(line.ship) if line.ship else None
    match mistake.key:
        case "roll" | "own_die":
            shots = (each for each in line.entry.facts if isinstance(each, Shot))
            dice = (int(each.die[1:]) for each in shots if each.weapon == mistake.figures.get("weapon"))
            if faces := game.rules.initiative_die if mistake.is_secret else next(dice, 0):
                return [action("", "", {"kind": "die", "word": "", "faces": faces})]
        case "range" | "our_range":
            arcs = [choice(voice("phone.fix.same_arc"), ""), choice(voice("phone.end_on"), "end-on")]
            arcs.append(choice(voice("phone.beam"), "beam"))
            arc: ChoiceField = {"kind": "pad", "label": voice("phone.fix.arc"), "choices": arcs, "start": 0}
            return [action("", "", number_field(voice("tap.range")), arc)]
        case "target":
            enemies = [
                each for each in game.in_action(1 - ship.side if ship else 0) if each.name != mistake.figures["target"]
            ]
            tape = number_field(voice("phone.fix.any_range"), "range", optional=True)
            return [action(each.name, quote(each.name), *([] if each.at else [tape])) for each in enemies]
        case "ship":
            wrong = game.unit(mistake.figures["was"])
            return [action(each.name, quote(each.name)) for each in game.in_action(wrong.side) if each != wrong]
        case "initiative":
            return [action(voice("phone.fix.won", side=side), quote(side)) for side in game.sides]
        case "position" | "move":
            return list(_move_forms(voice, game, line))
        case "before" | "after":
            then = line.game if mistake.key == "before" else line.referee.history.game_after(line.number)
            return [*_forgotten_forms(voice, known_to(then, seat), line.ship), _typed_form(voice, "")]
        case "other":
            return [_typed_form(voice, View(line.referee, seat).order(line.entry))]
    return [action("", "", number_field(voice("phone.fix.figure")))]


def _typed_form(voice: Voice, start: str) -> Action:
    return action(voice("phone.fix.typed"), "", {"kind": "text", "label": voice("tap.order"), "start": start})


def _on_her_go(game: Game, name: str | None) -> Options | None:
    """Return what that ship could do in this game, once her card was turned. Return None if she could not act."""
    if name is None:
        return None
    draft = Draft(game, DiceSource(roll=False))
    with suppress(Refusal):
        if not (game.active and game.active.name == name):
            open_activation(draft, game.unit(name))
        return Options(draft.game, draft.activation)
    return None


def _move_forms(voice: Voice, game: Known, line: LoggedLine) -> Iterator[Action]:
    """Yield the forms for a line's speed, its track or its point, whichever it has."""
    kinds, options = {type(step) for step in steps_of(line.order)}, _on_her_go(game, line.ship)
    if options is None or not kinds:
        yield action(voice("phone.position"), "", point_field(game))
        return
    unit = options.unit
    if Speed in kinds and (speeds := options.speeds()):
        yield action(voice("phone.change_speed"), "speed", speed_field(voice, unit, *speeds))
    if kinds & {Move, Turn} and At not in kinds:
        yield from (action(track_label(voice, each), steps_text(each.steps)) for each in tracks_of(options.game))
        yield action(voice("phone.leg"), "move", number_field("cm"))
        yield action(voice("phone.position"), "at", point_field(game, unit), turning_field(voice, game, unit))
    if At in kinds:
        yield action(voice("phone.position"), "", point_field(game, unit), heading_field(voice, unit, by_her_way=True))
    if not kinds & {Move, Turn, At} and not options.speeds():
        yield _typed_form(voice, "")


def _forgotten_forms(voice: Voice, game: Known, ship: str | None) -> Iterator[Action]:
    """Yield a form for each shot or other step that the line's ship could have made there."""
    if (options := _on_her_go(game, ship)) is None:
        return
    unit = options.unit
    for target in options.target_choices():
        name = target.prospect.target.name
        for attack in (each for each in target.attacks if each.odds):
            weapon = attack.weapon
            fields: list[Field] = [{"kind": "die", "word": "roll", "faces": attack.faces}]
            if not (target.prospect.seen or weapon.from_above):
                fields.insert(0, number_field(voice("tap.range"), "range"))
            label = voice(f"shot.{weapon.name}", attacker=unit.name, target=name)
            yield action(label, f"{ATTACK_STEPS[weapon.name]} {quote(name)}", *fields)
    for step in options.other_steps():
        if isinstance(step, ModuleStep):
            yield action(step_label(voice, step), steps_text([step]))
