"""The state of a game: in full for `status`, and in a few lines above the prompt."""

from itertools import islice

from admiral_ref.analysis.targets import within_reach
from admiral_ref.orders.names import roster, words_of
from admiral_ref.orders.words import FIRST_WORDS, is_step_word
from admiral_ref.rules.attacks import ready_weapons
from admiral_ref.rules.gunnery import bands_of
from admiral_ref.rules.movement import distance_left, turn_refusal
from admiral_ref.rules.ruleset import TORPEDO
from admiral_ref.rules.speeds import speed_choices
from admiral_ref.rules.state import AFLOAT, DRAW, OPERATIONAL, SUNK, Activation, Game, Unit
from admiral_ref.views.blocks import SIDE_STYLES, Block, Grid, Line
from admiral_ref.views.rulings import heading_text, position_text
from admiral_ref.views.voice import Voice

_TARGETS_IN_PANEL = 8


def headline(voice: Voice, game: Game) -> str:
    parts = [voice("status.turn_of" if game.last_turn else "status.turn", turn=game.turn, last=game.last_turn)]
    if game.winner is not None:
        parts.append(voice("status.draw" if game.winner == DRAW else "status.winner", side=game.winner))
    else:
        parts.append(voice(f"phase.{game.phase}"))
    if (side := game.side_to_play) is not None:
        parts.append(voice("status.loose" if game.loose else "status.to_play", side=game.sides[side]))
    return " · ".join(parts)


def status_blocks(voice: Voice, game: Game) -> list[Block]:
    title = headline(voice, game)
    blocks: list[Block] = [Line(f"{game.name} · {title}" if game.name else title, "bold")]
    placed = any(unit.at for unit in game.units)
    for side, name in enumerate(game.sides):
        headers = [
            name,
            voice.term("hull"),
            voice.term("speed"),
            *(["x", "y", voice("column.heading")] if placed else []),
            "",
        ]
        rows = [_row(voice, game, unit, placed) for unit in game.units if unit.side == side]
        blocks.append(Grid(headers, rows, range(1, len(headers) - 1), SIDE_STYLES[side]))
    blocks += [Line(voice("fact.reminder_set", text=text, phases=phases)) for text, phases in game.reminders]
    return blocks


def unit_blocks(voice: Voice, game: Game, unit: Unit) -> list[Block]:
    card, (low, high) = unit.card, speed_choices(game.rules, unit)
    lines = [
        voice("status.hull", hull=unit.hull, of=card.hull, armour=card.armour, category=card.category),
        voice(
            "status.speed", speed=unit.speed, max=unit.max_speed, low=low, high=high, run=unit.run, length=card.length
        ),
        position_text(voice, unit.at) if unit.at else voice("status.no_position"),
    ]
    if card.die:
        bands = bands_text(voice, game, unit)
        lines.append(voice("status.guns", coefficient=unit.coefficient, die=f"d{card.die}", bands=bands))
    if card.torpedo:
        lines.append(
            voice(
                "status.torpedoes", value=card.torpedo, die=f"d{game.rules.torpedo_die}", range=game.rules.torpedo_range
            )
        )
    title = ", ".join(filter(None, [f"{unit.name} ({game.sides[unit.side]})", condition(voice, game, unit)]))
    return [Line(title, "bold"), *(Line(line, indent=1) for line in lines)]


def bands_text(voice: Voice, game: Game, unit: Unit) -> str:
    return ", ".join(f"{voice.term(band.name)} {voice.number(band.edge)}" for band in bands_of(game.rules, unit.card))


def condition(voice: Voice, game: Game, unit: Unit) -> str:
    parts = []
    if unit.status != AFLOAT:
        parts.append(voice.term(unit.status))
    elif game.activation and game.activation.unit == unit.name:
        parts.append(voice("status.active"))
    elif game.phase == OPERATIONAL and not unit.acted:
        parts.append(voice("status.to_act"))
    if unit.admiral and unit.status == AFLOAT:
        parts.append(voice("status.flag", value=unit.admiral))
    if unit.coefficient != unit.card.coefficient and unit.status == AFLOAT:
        parts.append(f"{voice.term('coefficient')} {unit.coefficient}")
    parts += [f"{voice.term(name)} {phases or ''}".strip() for name, phases in (*unit.timers, *unit.markers)]
    return ", ".join(parts)


def panel_lines(voice: Voice, game: Game, width: int) -> list[Line]:
    """What the referee needs before typing. Ships are listed in the scenario's order, never a deck's."""
    lines = [Line(f"── {headline(voice, game)} ".ljust(width - 1, "─"), "bold")]
    names = tuple([unit.name for unit in game.units])
    for side, name in enumerate(game.sides):
        if game.winner is None and (waiting := [unit.name for unit in game.waiting(side)]):
            lead = voice("panel.to_act", side=name)
            lines.append(Line(lead + _fitted(waiting, names, width - len(lead) - 1), SIDE_STYLES[side]))
    if game.activation and (unit := game.active):
        lines.append(Line(_movement(voice, game, unit, game.activation)))
        lines.append(Line(_attack(voice, game, unit, names), indent=1))
    return lines


def short_name(name: str, names: tuple[str, ...]) -> str:
    """The last word of a long name, if typing that would find her."""
    last = name.split()[-1]
    key = words_of(last)
    usable = len(key) == 1 and key[0].isalpha() and not is_step_word(key[0]) and key[0] not in FIRST_WORDS
    return last if last != name and usable and roster(names).matches(last) == [name] else name


def _fitted(shown: list[str], names: tuple[str, ...], room: int) -> str:
    if len(", ".join(shown)) > room:
        shown = [short_name(name, names) for name in shown]
    text = ", ".join(shown)
    kept = len(shown)
    while len(text) > 2 * room and kept > 1:
        kept -= 1
        text = f"{', '.join(shown[:kept])} +{len(shown) - kept}"
    return text


def _row(voice: Voice, game: Game, unit: Unit, placed: bool) -> list[str]:
    at = unit.at if unit.status != SUNK else None
    place = [voice.rounded(at.x), voice.rounded(at.y), heading_text(voice, at.heading)] if at else ["-"] * 3
    speed = f"{unit.speed}/{unit.max_speed}" if unit.status == AFLOAT else "-"
    return [unit.name, f"{unit.hull}/{unit.card.hull}", speed, *(place if placed else []), condition(voice, game, unit)]


def _movement(voice: Voice, game: Game, unit: Unit, activation: Activation) -> str:
    refusal = turn_refusal(game.rules, unit, activation, game.rules.tolerance * 2)
    if refusal is None:
        turning = voice("panel.may_turn")
    else:
        turning = voice("panel.turn_after", **refusal.figures) if "more" in refusal.figures else voice("panel.no_turn")
    left = distance_left(game.rules, unit, activation)
    return voice(
        "panel.active", unit=unit.name, hull=unit.hull, of=unit.card.hull, knots=unit.speed, left=left, turning=turning
    )


def _attack(voice: Voice, game: Game, unit: Unit, names: tuple[str, ...]) -> str:
    if not ready_weapons(game.rules, unit):
        return voice("panel.attacked" if unit.fired else "panel.unarmed")
    if unit.at is None or not any(each.at for each in game.in_action(1 - unit.side)):
        return voice("panel.on_tape", bands=bands_text(voice, game, unit) or voice.number(game.rules.torpedo_range))
    found = list(islice(within_reach(game, unit), _TARGETS_IN_PANEL + 1))
    targets = [
        f"{short_name(each.target.name, names)} {voice.rounded(each.seen.range, 0)}"
        + (f" ({voice.term(TORPEDO)})" if TORPEDO in each.aims else "")
        for each in found[:_TARGETS_IN_PANEL]
        if each.seen
    ]
    return (
        voice("panel.can_hit", targets=targets + ["..."] * (len(found) > len(targets)))
        if targets
        else voice("panel.no_target")
    )
