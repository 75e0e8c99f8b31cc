"""What the table screen shows beside its chart."""

from collections.abc import Sequence

from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit
from admiral_ref.views.pages.chart import ship_tags
from admiral_ref.views.pages.lettering import text_width
from admiral_ref.views.phone.board import unit_part
from admiral_ref.views.phone.shapes import NewsPart, Screen, ScreenFleet, ScreenUnit
from admiral_ref.views.voice import Voice

_LONGEST_NAME = 7  # in sizes of the font, beyond which her short name is used
_MOST_NEWS = 5


def screen_part(voice: Voice, game: Known, scores: dict[str, int] | None, news: Sequence[NewsPart]) -> Screen:
    """Describe the table screen, with the latest of the news first."""
    fleets: list[ScreenFleet] = [
        {
            "name": voice.side(name),
            "note": _fleet_note(voice, game, side, scores),
            "units": [_unit_row(voice, game, unit) for unit in game.units if unit.side == side],
        }
        for side, name in enumerate(game.sides)
    ]
    return {"fleets": fleets, "news": list(reversed(news[-_MOST_NEWS:]))}


def _fleet_note(voice: Voice, game: Known, side: int, scores: dict[str, int] | None) -> str:
    notes = [voice("screen.points", points=scores[game.sides[side]])] if scores else []
    if not game.under_way and not game.winner and game.die_entered[side]:
        notes.append(voice("screen.ready"))
    return " · ".join(notes)


def _unit_row(voice: Voice, game: Known, unit: Unit) -> ScreenUnit:
    part, (short, tag) = unit_part(voice, game, unit), ship_tags(game)[unit.name]
    return {
        "name": short if text_width(unit.name) > _LONGEST_NAME else unit.name,
        "tag": tag if game.has_positions else "",
        "hull": part["hull"],
        "of": part["of"],
        "state": " · ".join(_state(voice, game, unit)) if part["afloat"] else part["condition"],
        "ailing": part["ailing"],
        "afloat": part["afloat"],
        "active": unit == game.active,
    }


def _state(voice: Voice, game: Known, unit: Unit) -> list[str]:
    """List a ship's speed and what ails her, each in a word or two. The phones have the figures."""
    parts = [f"{unit.speed} {voice('short.knots')}"] if unit.max_speed else []
    if unit.admiral:
        parts.append(voice("screen.flagship"))
    if unit.needs_measuring:
        parts.append(voice("status.measure"))
    parts += [voice.term(name) for name, _ in (*unit.timers, *unit.tally.lasting, *unit.markers)]
    if unit.acted and game.under_way and not game.winner and unit != game.active:
        parts.append(voice("screen.has_acted"))
    return parts
