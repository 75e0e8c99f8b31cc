"""Buttons, and the fields that some of them have filled in."""

from collections.abc import Iterable

from admiral_ref.orders.tokens import quote
from admiral_ref.orders.writing import write_step
from admiral_ref.rules.model.plane import compass, tidy
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.orders import Step
from admiral_ref.views.phone.shapes import Action, Choice, ChoiceField, Field, NumberField, PointField
from admiral_ref.views.rulings import named_heading_text
from admiral_ref.views.voice import Voice

_HEADINGS = 16  # that the position pad offers


def action(label: str, order: str, *fields: Field, ask: str = "") -> Action:
    """Return a button for an order. With `ask`, the page puts that question first."""
    made: Action = {"label": label, "order": order}
    if fields:
        made["fields"] = list(fields)
    if ask:
        made["ask"] = ask
    return made


def choice(label: str, order: str) -> Choice:
    return {"label": label, "order": order}


def steps_text(steps: Iterable[Step]) -> str:
    return " ".join(write_step(step, quote) for step in steps)


def order_for(unit: Unit, *steps: Step) -> str:
    return f"{quote(unit.name)} {steps_text(steps)}"


def number_field(label: str, word: str = "", *, optional: bool = False) -> NumberField:
    return {"kind": "number", "label": label, "word": word, "optional": optional}


def point_field(game: Game, unit: Unit | None = None) -> PointField:
    """Return the field for a point, to be measured from the edges that are nearer to the unit."""
    x, y = unit.at[:2] if unit and unit.at else (0, 0)
    edges = ["e" if 2 * x > game.table[0] else "w", "n" if 2 * y > game.table[1] else "s"]
    return {"kind": "point", "table": list(game.table), "edges": edges}


def speed_field(voice: Voice, unit: Unit, low: int, high: int) -> Field:
    """Return the pad of her speeds with the present one marked, or a keypad if there are too many."""
    if high - low > 120:
        return number_field(voice("tap.speed"))
    choices = [choice(str(knots), str(knots)) for knots in range(low, high + 1)]
    return {"kind": "pad", "label": voice("tap.speed"), "choices": choices, "start": unit.speed - low}


def heading_field(voice: Voice, unit: Unit, *, by_her_way: bool = False) -> ChoiceField:
    """Return the field for a compass point. `by_her_way`, it starts by leaving her heading to us."""
    now = round(unit.at.heading * _HEADINGS / 360) % _HEADINGS if unit.at else 0
    headings = [compass((now + each) * 360 / _HEADINGS) for each in range(-_HEADINGS // 2, _HEADINGS // 2 + 1)]
    ways = [choice(named_heading_text(voice, each), f"{each:g}") for each in headings]
    if by_her_way:
        ways[len(ways) // 2] = choice(voice("phone.our_heading"), "")
    return {"kind": "swing", "label": voice("tap.heading"), "choices": ways, "start": len(ways) // 2}


def turning_field(voice: Voice, game: Game, unit: Unit) -> ChoiceField:
    """Return the field for how far she has turned on her way to a point."""
    if unit.at is None:
        return heading_field(voice, unit)
    turn, most = game.rules.max_turn, min(_HEADINGS // 2, int(180 // game.rules.max_turn))
    ways = [_turned_choice(voice, game, unit.at.heading, count * turn) for count in range(-most, most + 1)]
    return {"kind": "swing", "label": voice("tap.heading"), "choices": ways, "start": most}


def _turned_choice(voice: Voice, game: Game, heading: float, angle: float) -> Choice:
    """Return the choice of having turned by `angle` from `heading`. Port is negative."""
    direction = "port" if angle < 0 else "starboard"
    label = voice("phone.turned", angle=abs(angle), direction=direction) if angle else voice("phone.straight")
    if not game.rough:
        return choice(label, str(tidy(compass(heading + angle))))
    return choice(label, f"{direction} {abs(angle):g}" if angle else "")
