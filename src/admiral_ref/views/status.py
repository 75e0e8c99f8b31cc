"""The state of a game: in full for `status`, and in a few lines above the prompt."""

from __future__ import annotations

from collections.abc import Iterable
from math import ceil
from typing import TYPE_CHECKING

from admiral_ref.orders.keywords import CORE_KEYWORDS
from admiral_ref.orders.names import roster, words_of
from admiral_ref.orders.vocabulary import FIRST_WORDS
from admiral_ref.rules.facts.words import AFLOAT, DRAW, GUNS, OPERATIONAL, SUNK
from admiral_ref.rules.model.ruleset import Band
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit
from admiral_ref.views.blocks import SIDE_STYLES, AlignedGrids, Block, Grid, Line
from admiral_ref.views.rulings import coordinate_text, heading_text, position_text, ruling_lines
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.analysis.options import Options
    from admiral_ref.analysis.standing import Overview, UnitReport


def turn_text(voice: Voice, overview: Overview) -> str:
    last = overview.last_turn
    return voice("status.turn_of" if last else "status.turn", turn=overview.game.turn, last=last)


def headline(voice: Voice, overview: Overview) -> str:
    """Word the turn, and then the winner, the active unit, or the phase and the side to play."""
    game, parts = overview.game, [turn_text(voice, overview)]
    if game.winner is not None:
        parts.append(voice("status.draw" if game.winner == DRAW else "status.winner", side=game.winner))
    elif game.activation and not game.loose:
        follows = game.side_to_draw
        parts.append(voice("status.acting", unit=game.activation.unit))
        parts.append(voice("status.time_next") if follows is None else voice("status.next", side=game.sides[follows]))
    else:
        parts.append(voice(f"phase.{game.phase}"))
        if (side := game.side_to_play) is not None:
            parts.append(voice("status.loose" if game.loose else "status.to_play", side=game.sides[side]))
    return " · ".join(parts)


def status_blocks(voice: Voice, overview: Overview) -> list[Block]:
    """Answer `status`: the headline, a table of each side's units, and the modules' notes."""
    game, title = overview.game, headline(voice, overview)
    heading = Line(f"{voice.title(game.name)} · {title}" if game.name else title, "bold")
    placed = game.has_positions
    columns = [voice.term("hull"), voice("column.speed"), *(["x", "y", voice("column.heading")] if placed else [])]
    fleets = [
        Grid(
            [voice.side(name), *columns, ""],
            [_unit_status_row(voice, game, unit, placed) for unit in game.units if unit.side == side],
            range(1, len(columns) + 1),
            SIDE_STYLES[side],
        )
        for side, name in enumerate(game.sides)
    ]
    return [heading, AlignedGrids(fleets), *ruling_lines(voice, overview.notes)]


def unit_blocks(voice: Voice, game: Known, report: UnitReport) -> list[Block]:
    """Answer `status UNIT`: her hull, speed, position and weapons."""
    unit, card, (low, high) = report.unit, report.unit.card, report.speeds
    lines = [
        voice("status.hull", hull=unit.hull, of=card.hull, armour=card.armour, category=card.category),
        voice(
            "status.speed", speed=unit.speed, max=unit.max_speed, low=low, high=high, run=unit.run, length=card.length
        ),
        _position_line(voice, unit),
    ]
    lines += [
        voice(
            f"battery.{weapon}",
            strength=strength,
            sign=" +" if is_a_sum else ",",
            die=f"d{faces}",
            bands=bands_text(voice, bands),
            reach=reach,
        )
        for weapon, faces, strength, bands, reach, is_a_sum in report.batteries
    ]
    lines += [line.text for line in ruling_lines(voice, report.notes)]
    title, state = f"{unit.name} ({voice.side(game.sides[unit.side])})", condition(voice, game, unit)
    return [Line(f"{title}, {state}" if state else title, "bold"), *(Line(line, indent=1) for line in lines)]


def _position_line(voice: Voice, unit: Unit) -> str:
    if unit.at is None:
        return voice("status.no_position")
    at = position_text(voice, unit.at)
    return voice("status.position", at=at) if voice.measured_table else at


def bands_text(voice: Voice, bands: Iterable[Band]) -> str:
    """List each band's name with its far edge in cm."""
    return ", ".join(f"{voice.term(band.name)} {voice.number(band.edge)}" for band in bands)


def status_word(game: Known, unit: Unit) -> str:
    """Return a unit's status, or a module's own word for it if one has any."""
    return next(filter(None, (module.status_word(unit) for module in game.modules)), unit.status)


def condition(voice: Voice, game: Known, unit: Unit) -> str:
    """Word a unit's state in brief: whether she is out, active or still to act, and her flag, timers and markers.

    The error of her position is given only while she needs measuring.
    """
    parts = []
    if unit.status != AFLOAT:
        parts.append(voice.term(status_word(game, unit)))
    elif game.activation and game.activation.unit == unit.name:
        parts.append(voice("status.active"))
    elif game.phase == OPERATIONAL and not unit.acted:
        parts.append(voice("status.to_act"))
    if unit.needs_measuring and unit.status == AFLOAT:
        parts.append(voice("status.measure") + (f" ±{ceil(unit.error.cm)}" if unit.at else ""))
    if unit.admiral and unit.status == AFLOAT:
        parts.append(voice("status.flag", value=unit.admiral))
    if unit.coefficient != unit.card.coefficient and unit.status == AFLOAT:
        parts.append(f"{voice.term('coefficient')} {unit.coefficient}")
    return ", ".join(filter(None, [*parts, counts_text(voice, unit)]))


def counts_text(voice: Voice, unit: Unit) -> str:
    """List her timers, lasting effects and markers, each with its time phases left or its count."""
    timers, markers = (
        [f"{voice.term(name)} {phases or ''}".strip() for name, phases in each] for each in (unit.timers, unit.markers)
    )
    lasting = [
        voice.term(name) + (f" x{count}" if count > 1 else "") for name, count in unit.tally.lasting if unit.hull
    ]
    return ", ".join([*timers, *lasting, *markers])


def panel_lines(voice: Voice, overview: Overview, options: Options | None, width: int) -> list[Line]:
    """Word the panel above the prompt. Ships are listed in the scenario's order, so that no deck is given away."""
    game = overview.game
    lines = [Line(f"── {headline(voice, overview)} ".ljust(width - 1, "─"), "bold")]
    names = tuple([unit.name for unit in game.units])
    for side, name in enumerate(game.sides):
        mates = [unit for unit in game.rest_of_the_go if unit.side == side]
        if game.winner is None and (waiting := [unit.name for unit in mates or game.waiting(side)]):
            lead = voice("panel.same_card" if mates else "panel.to_act", side=name)
            lines.append(Line(lead + _names_fitted_to(waiting, names, width - len(lead) - 1), SIDE_STYLES[side]))
    if astray := [unit.name for unit in game.units if unit.needs_measuring and unit.status == AFLOAT]:
        lines.append(Line(voice("panel.measure", units=astray), "yellow"))
    if options:
        lines.append(Line(_movement_options_text(voice, options)))
        lines.append(Line(_attack_options_text(voice, options, names), indent=1))
    return lines


def short_name(name: str, names: tuple[str, ...]) -> str:
    """Return the last word of a name if typing that would find the unit, or else the whole name."""
    last = name.split()[-1]
    key = words_of(last)
    usable = len(key) == 1 and key[0].isalpha() and not CORE_KEYWORDS.is_step_word(key[0]) and key[0] not in FIRST_WORDS
    return last if last != name and usable and roster(names).matches(last) == [name] else name


def _names_fitted_to(shown: list[str], names: tuple[str, ...], room: int) -> str:
    """Join names with commas, shortening them if they overrun `room`, and cutting the list at twice that."""
    if len(", ".join(shown)) > room:
        shown = [short_name(name, names) for name in shown]
    text = ", ".join(shown)
    kept = len(shown)
    while len(text) > 2 * room and kept > 1:
        kept -= 1
        text = f"{', '.join(shown[:kept])} +{len(shown) - kept}"
    return text


def _unit_status_row(voice: Voice, game: Known, unit: Unit, placed: bool) -> list[str]:
    at = unit.at if unit.status != SUNK else None
    place = ["-"] * 3
    if at:
        place = [coordinate_text(voice, at.x, 0), coordinate_text(voice, at.y, 1), heading_text(voice, at.heading)]
    speed = f"{unit.speed}/{unit.max_speed}" if unit.status == AFLOAT else "-"
    return [unit.name, f"{unit.hull}/{unit.card.hull}", speed, *(place if placed else []), condition(voice, game, unit)]


def _movement_options_text(voice: Voice, options: Options) -> str:
    unit, left = options.unit, options.cm_left
    if options.turn_after is not None:
        turning = voice("panel.turn_after", more=options.turn_after)
    else:
        turning = voice("panel.may_turn" if options.may_turn else "panel.no_turn")
    return voice(
        "panel.active", unit=unit.name, hull=unit.hull, of=unit.card.hull, knots=unit.speed, left=left, turning=turning
    )


def _attack_options_text(voice: Voice, options: Options, names: tuple[str, ...]) -> str:
    if not options.ready:
        return voice("panel.attacked" if options.unit.fired else "panel.unarmed")
    if (nearest := options.nearest_targets()) is None:
        weapon = options.ready[0]
        bands = bands_text(voice, options.bands_of(weapon))
        return voice("panel.on_tape", bands=bands or voice.number(options.reach_of(weapon)))
    found, has_more = nearest
    targets = [
        f"{short_name(each.target.name, names)} {voice.rounded(each.seen.range, 0)}"
        + "".join(f" ({voice.term(weapon)})" for weapon in each.aims if weapon != GUNS)
        for each in found
        if each.seen
    ]
    if not targets:
        return voice("panel.no_target")
    return voice("panel.can_hit", targets=[*targets, "..."] if has_more else targets)
