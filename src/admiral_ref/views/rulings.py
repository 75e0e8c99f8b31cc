"""Facts, refusals and faults as sentences."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from typing import Any

from admiral_ref.files.io.faults import Fault
from admiral_ref.messages.replies import CardValues, Changed
from admiral_ref.orders.names import fold
from admiral_ref.rules.facts import combat, formulas
from admiral_ref.rules.facts.base import DieRoll, Fact, Refusal, Tone
from admiral_ref.rules.facts.corrections import Corrected, Forced
from admiral_ref.rules.facts.language import NotAnAnswer, WithUsage
from admiral_ref.rules.facts.movement import HeadingGuessed, Leg, PointOnLand, Positioned, Slip, Turned, TurnTooSoon
from admiral_ref.rules.facts.turn import InitiativeRoll, Won
from admiral_ref.rules.facts.words import MISS
from admiral_ref.rules.model.plane import down_to_the_mm
from admiral_ref.rules.modules import MODULES
from admiral_ref.views.blocks import Line
from admiral_ref.views.voice import Voice

_DAMAGE_KEYS = ("_damage", "_share")
_INITIATIVE = "initiative_modifier"
_HAS = "has "  # before a name, as a field of `set`
_YES_OR_NO = ("yes", "si", "no")
_STYLES: dict[Tone, str] = {"plain": "", "headline": "bold", "alarm": "bold red", "caution": "yellow", "aside": "dim"}


def ruling_lines(
    voice: Voice, facts: Iterable[Fact], shot_lines: Callable[[Voice, combat.Shot], Iterable[Line]] | None = None
) -> list[Line]:
    """Word the facts in full, unless `shot_lines` words a shot otherwise. Formulas then show no working."""
    lines: list[Line] = []
    facts, working = list(facts), list[Fact]()
    for kind, group in groupby(_without_repeats(facts), key=lambda each: type(each)):
        style, indent = _STYLES[kind.tone], 1 if kind.detail else 0
        if f"list.{kind.key}" in voice.wording:
            ships = ", ".join(voice(f"fact.{kind.key}", **_shown_figures(each)) for each in group)
            lines.append(Line(voice(f"list.{kind.key}", ships=ships), style, indent))
            continue
        for each in group:
            if isinstance(each, combat.Shot):
                shot = _with_range_as_shown(each, facts)
                working = _working_of(each, facts) if each.steps and not shot_lines else []
                lines += shot_lines(voice, shot) if shot_lines else _shot_lines(voice, shot, working)
            elif isinstance(each, formulas.Worked) and each.formula == _INITIATIVE:
                working = [each]
            elif isinstance(each, InitiativeRoll) and working:
                lines.append(Line(_initiative_by_formula_text(voice, each)))
                lines += [] if shot_lines else [Line(fact_text(voice, working[0]), "dim", 1)]
                working = []
            elif not (isinstance(each, Forced) or (shot_lines and isinstance(each, formulas.Worked))):
                lines += [] if any(each is step for step in working) else [Line(fact_text(voice, each), style, indent)]
    return lines


def _without_repeats(facts: list[Fact]) -> Iterator[Fact]:
    """Yield the facts but those which say no more than an earlier one, such as the working of a lone die."""
    named = set()
    for before, each in zip([None, *facts], facts, strict=False):
        if isinstance(each, combat.CriticalHit | combat.DamageStepTaken):
            named.add((each.unit, each.critical if isinstance(each, combat.CriticalHit) else each.step))
        is_named = isinstance(each, formulas.EffectBegun) and each.count == 1 and (each.unit, each.effect) in named
        follows_its_die = isinstance(before, formulas.FurtherDie) and before.formula == each.figures.get("formula")
        if not (is_named or (follows_its_die and isinstance(each, formulas.Worked) and _is_its_own_result(each))):
            yield each


def _is_its_own_result(worked: formulas.Worked) -> bool:
    """Say whether a formula is one name, die or table, whose figure is the result."""
    (text, label, value), *rest = worked.parts
    is_alone = bool(label) and not text and len(rest) == 1 and not rest[0][0]
    return is_alone and value == worked.result and isinstance(value, bool) == isinstance(worked.result, bool)


def _initiative_by_formula_text(voice: Voice, roll: InitiativeRoll) -> str:
    bonus = f"{'-' if roll.bonus < 0 else '+'} {abs(roll.bonus)}"
    text = voice("fact.initiative_roll.by_formula", **roll.figures | {"bonus": bonus})
    return f"{text} ({voice('rolled')})" if roll.rolled else text


def _working_of(shot: combat.Shot, facts: list[Fact]) -> list[Fact]:
    """List the facts of a shot's formulas and their dice, which come straight after it."""
    later = facts[next(at for at, each in enumerate(facts) if each is shot) + 1 :]
    weapon = MODULES.weapons[shot.weapon].key_of() + "."
    kinds = formulas.Worked | formulas.FurtherDie
    return list(takewhile(lambda each: isinstance(each, kinds) and each.formula.startswith(weapon), later))


def worked_text(voice: Voice, parts: Iterable[formulas.WorkedPart]) -> str:
    """Word a formula with each name's figure after it."""
    return "".join(text + (f"{label} {_figure_text(voice, value)}" if label else "") for text, label, value in parts)


def _figure_text(voice: Voice, value: float | str | None) -> str:
    if isinstance(value, bool):
        return voice.term("yes" if value else "no")
    return voice.term(value or "none") if isinstance(value, str) or value is None else voice.number(value)


def fact_text(voice: Voice, fact: Fact) -> str:
    key, figures = f"fact.{fact.key}", _shown_figures(fact)
    if isinstance(fact, Changed):
        if fact.field == "card":
            before, after = _card_differences(voice, fact.before, fact.after)
        else:
            before, after = (_shown_field_value(voice, fact.field, each) for each in (fact.before, fact.after))
        figures = figures | {"before": before, "after": after}
        key += ".unit" if fact.unit else ""
    elif isinstance(fact, Leg) and fact.cm < 0:
        key, figures = f"{key}.astern", figures | {"cm": -figures["cm"]}
    elif isinstance(fact, formulas.Worked):
        figures = figures | {"parts": worked_text(voice, fact.parts), "result": _figure_text(voice, fact.result)}
        is_plain = _is_its_own_result(fact) or fold(figures["parts"]) in (fold(figures["result"]), *_YES_OR_NO)
        key += ".plain" if is_plain else ".condition" if isinstance(fact.result, bool) else ""
    elif (isinstance(fact, formulas.EffectBegun) and fact.count > 1) or (
        isinstance(fact, formulas.EffectEnded) and fact.left
    ):
        key += ".several"
    elif isinstance(fact, combat.OwnSettingUsed):
        figures = figures | {"name": voice.key(fact.name)}
    elif isinstance(fact, Corrected) and fact.field.startswith(_HAS):
        key, figures = f"{key}.has", figures | {"field": fact.field.removeprefix(_HAS)}
    elif isinstance(fact, CardValues):
        figures = {"values": ", ".join(f"{name} {value}" for name, value in fact.values)}
    elif isinstance(fact, HeadingGuessed) and voice.measured_table:
        key, figures = f"{key}.by_compass", figures | {"heading": heading_text(voice, fact.heading)}
    elif isinstance(fact, Slip) and voice.measured_table:
        figures = figures | {"x": coordinate_text(voice, fact.x, 0), "y": coordinate_text(voice, fact.y, 1)}
    elif fact.key == "goal_scores" and not figures["units"] and f"{key}.unmet" in voice.wording:
        key += ".unmet"  # only the phones have these words
    elif isinstance(fact, Won):
        key += f".{fact.cause}"
    text = voice(key, **figures)
    if isinstance(fact, Positioned) and fact.to:
        text += f": {position_text(voice, fact.to)}"
    if isinstance(fact, Turned) and fact.heading is not None:
        text += f": {named_heading_text(voice, fact.heading)}"
    if isinstance(fact, combat.OfCritical | combat.DamageStepTaken):
        text += f" ({voice.provenance(*fact.provenance)})"
    if isinstance(fact, DieRoll) and fact.rolled:
        text += f" ({voice('rolled')})"
    return text


def _shown_figures(fact: Fact) -> dict[str, Any]:
    """Return the fact's figures, with lengths as a tape would show them."""
    if isinstance(fact, Leg):
        return fact.figures | {"cm": round(fact.cm, 1)}
    return (
        fact.figures | {"range": Voice.beside(fact.range, fact.edge)}
        if isinstance(fact, combat.NearEdge)
        else fact.figures
    )


def refusal_text(voice: Voice, refusal: Refusal) -> str:
    """Word a refusal and its notes as one string, without its code."""
    return " ".join([_refusal_sentence(voice, refusal), *(line.text for line in _note_lines(voice, refusal))])


def refusal_lines(voice: Voice, refusal: Refusal, place: str = "") -> list[Line]:
    """Word a refusal as a red line with its code, after any `place`, and its notes beneath."""
    text = voice("refused", code=refusal.code, reason=_refusal_sentence(voice, refusal))
    return [
        Line(f"{place}: {text}" if place else text, "red"),
        *(each._replace(indent=1) for each in _note_lines(voice, refusal)),
    ]


def fault_text(voice: Voice, fault: Fault) -> str:
    """Word a fault in a file, as `file:line: message`."""
    place = f"{fault.file}:{fault.line}" if fault.line else fault.file
    said = fault.said
    if isinstance(said, tuple):
        # A figure may be a sentence of its own, as what is wrong with a formula is.
        inner = {"problem": voice(said[1]["problem"][0], **said[1]["problem"][1])} if said[0] == "formula" else {}
        return f"{place}: {voice(said[0], **said[1] | inner)}"
    return f"{place}: {fact_text(voice, said) if isinstance(said, Fact) else _refusal_sentence(voice, said)}"


def position_text(voice: Voice, at: Sequence[float]) -> str:
    """Word a position: as it is typed, such as `w64 n25 ene`, on a measured table, or else in full figures."""
    if voice.measured_table and voice.spells_out_places:
        return place_text(voice, voice.measured_table, at, rough=True)
    if voice.measured_table:
        return f"{point_text(voice, at[0], at[1])} {heading_text(voice, at[2])}"
    return voice("position", x=voice.rounded(at[0]), y=voice.rounded(at[1]), heading=heading_text(voice, at[2]))


def place_text(voice: Voice, table: Sequence[float], at: Sequence[float], *, rough: bool) -> str:
    """Word a position in full, for somebody with a tape in their hand."""
    (x, y, heading), (width, depth) = at, table
    points = voice("compass.points").split()
    point = heading * len(points) / 360
    is_a_point = rough or abs(point - round(point)) < 0.01
    return voice(
        "phone.place",
        x=round(min(x, width - x)),
        across="west" if 2 * x <= width else "east",
        y=round(min(y, depth - y)),
        up="south" if 2 * y <= depth else "north",
        heading=points[round(point) % len(points)].upper() if is_a_point else f"{round(heading) % 360}°",
    )


def point_text(voice: Voice, x: float, y: float) -> str:
    return f"{coordinate_text(voice, x, 0)} {coordinate_text(voice, y, 1)}"


def coordinate_text(voice: Voice, cm: float, axis: int) -> str:
    """Word an x (axis 0) or a y (axis 1): in whole cm from the nearer edge on a measured table, or else to the mm."""
    if (table := voice.measured_table) is None:
        return voice.rounded(cm)
    near, far = voice("compass.edges").split()[2 * axis : 2 * axis + 2]
    return f"{near}{round(cm)}" if cm <= table[axis] / 2 else f"{far}{round(table[axis] - cm)}"


def heading_text(voice: Voice, heading: float) -> str:
    """Word a heading: as the nearest compass point on a measured table, or else as degrees with no sign."""
    if voice.measured_table:
        points = voice("compass.points").split()
        return points[round(heading * len(points) / 360) % len(points)]
    return voice.number(round(heading, 1) % 360)


def named_heading_text(voice: Voice, heading: float) -> str:
    """Word a heading in a sentence, such as `heading 60°` or `heading ene`."""
    return voice("heading.by_compass" if voice.measured_table else "heading", heading=heading_text(voice, heading))


def shot_title(voice: Voice, shot: combat.Aimed, *, bearing: bool = True) -> str:
    """Word a shot's title: who fires at whom, at what range and in which arc."""
    parts = [] if shot.range is None else [f"{voice.number(shot.range)} cm"]
    if shot.band and parts:
        parts.append(voice("shot.band", band=shot.band))
    title = voice(f"shot.{shot.weapon}", attacker=shot.attacker, target=shot.target)
    if MODULES.weapons[shot.weapon].from_above:
        return ": ".join([title, *parts])
    arc = voice("shot.end_on" if shot.end_on else "shot.beam")
    parts.append(arc if shot.bearing is None or not bearing else voice("shot.bearing", arc=arc, bearing=shot.bearing))
    return f"{title}: {', '.join(parts)}"


def modifier_terms(voice: Voice, modifiers: Iterable[combat.ModifierFigures]) -> str:
    """Word modifiers as the terms of a sum, such as ` + 2 (name, source)`."""
    terms = []
    for name, value, kind, source in modifiers:
        cited = "" if name == "referee" else f", {voice.provenance(kind, source)}"
        terms.append(f" {'-' if value < 0 else '+'} {abs(value)} ({voice.term(name)}{cited})")
    return "".join(terms)


def sum_text(voice: Voice, shot: combat.Aimed, die: str) -> str:
    """Word a shot's sum of strength, die and modifiers, without its total."""
    base = f"{shot.base} ({voice(f'strength.{shot.weapon}')})"
    return formula_text(shot, base, die, modifier_terms(voice, shot.modifiers))


def needs_its_total(shot: combat.Aimed) -> bool:
    """Say whether a shot's total bears on it. An owner's formulas may do without one."""
    steps = dict(shot.steps)
    sorts_hits = "heavy" in steps or MODULES.weapons[shot.weapon].meets_armour
    using_it = {"heavy", "heavy_damage", "light_damage"} if sorts_hits else {"heavy_damage"}
    # The Italian name begins like the English.
    return "total" in steps or not using_it <= steps.keys() or any("total" in text.lower() for text in steps.values())


def formula_text(shot: combat.Aimed, base: str, die: str, terms: str) -> str:
    """Join the texts of a shot's strength, die and modifiers as its formula combines them."""
    if "total" in dict(shot.steps) or not needs_its_total(shot):
        return die + terms
    if shot.formula == "multiply_modified":
        return f"{base} x [{die}{terms}]"
    return f"{base} {'+' if shot.formula == 'add' else 'x'} {die}{terms}"


def own_value_lines(voice: Voice, values: Iterable[combat.OwnValue]) -> Iterator[Line]:
    """Yield a line for each source of the user's own values, naming those that were used."""
    by_source: dict[str, list[str]] = {}
    for owner, name, source in values:
        by_source.setdefault(source, []).append(
            voice("shot.value_of", unit=owner, field=name) if owner else voice.key(name)
        )
    for source, names in by_source.items():
        yield Line(voice("fact.yours", name=names, source=voice.term(source)), "dim", 1)


def house_value_lines(voice: Voice, values: Sequence[tuple[str, str]]) -> Iterator[Line]:
    """Yield the line, if any, that names the house values and cards which were used among the user's own."""
    names = [voice("shot.card_of", unit=owner) if owner else voice.key(name) for owner, name in values]
    if names:
        yield Line(voice("shot.ours", names=names), "yellow", 1)


def _note_lines(voice: Voice, refusal: Refusal) -> Iterator[Line]:
    """Word a refusal's notes. A fact may have a sentence of its own for this, since there is no line to fix."""
    for note in refusal.notes:
        key = f"fact.{note.key}.refused"
        for line in ruling_lines(voice, [note]):
            yield line._replace(text=voice(key, **_shown_figures(note))) if key in voice.wording else line


def _refusal_sentence(voice: Voice, refusal: Refusal) -> str:
    """Word the reason for a refusal, without its code or notes."""
    usage = {"usage": voice(f"usage.{refusal.usage}")} if isinstance(refusal, WithUsage) else {}
    figures: dict[str, Any] = refusal.figures | usage
    # Rounding must never bring a refused figure back within its limit.
    if refusal.exceeds:
        over, *limits = refusal.exceeds
        figures |= {name: down_to_the_mm(figures[name]) for name in limits}
        figures[over] = voice.beside(figures[over], sum(figures[name] for name in limits))
    elif isinstance(refusal, combat.BearsOutsideArc):
        edge = min(refusal.a, refusal.b, refusal.c, refusal.d, key=lambda each: abs(each - refusal.bearing))
        way = 1 if refusal.bearing > edge else -1
        figures["bearing"] = way * voice.beside(way * refusal.bearing, way * edge)
    elif isinstance(refusal, NotAnAnswer):
        figures["answers"] = voice(f"answers.{refusal.answers}")
    elif isinstance(refusal, formulas.MayNotFire):
        figures["parts"] = worked_text(voice, refusal.parts)
    elif isinstance(refusal, formulas.LacksCardValues):
        by_values: dict[tuple[str, ...], list[str]] = {}
        for unit, names in refusal.ships:
            by_values.setdefault(tuple(names), []).append(unit)
        lacks = (
            voice("cards.values_missing", units=", ".join(units), names=names) for names, units in by_values.items()
        )
        figures["ships"] = "; ".join(lacks)
    elif isinstance(refusal, PointOnLand) and voice.measured_table:
        figures |= {"x": coordinate_text(voice, refusal.x, 0), "y": coordinate_text(voice, refusal.y, 1)}
    elif isinstance(refusal, TurnTooSoon):
        figures["run"] = refusal.needed - refusal.more
    return voice(refusal.key, **figures)


def _with_range_as_shown(shot: combat.Shot, facts: list[Fact]) -> combat.Shot:
    """Return the shot with its range rounded so that it stays on its own side of any limit that it is near."""
    edge = next((each.edge for each in facts if isinstance(each, combat.NearEdge) and each.weapon == shot.weapon), None)
    shown: dict[str, Any] = {} if edge is None or shot.range is None else {"range": Voice.beside(shot.range, edge)}
    return combat.Shot(**shot.figures | shown)


def die_text(voice: Voice, shot: combat.Shot) -> str:
    """Word a shot's roll, with its kind of die and whether we rolled it."""
    return f"{shot.roll} ({shot.die}{', ' + voice('rolled') if shot.rolled else ''})"


def _shot_lines(voice: Voice, shot: combat.Shot, working: Iterable[Fact]) -> Iterator[Line]:
    """Word a shot in full: its title, its sum, its result and anything that was assumed."""
    yield Line(shot_title(voice, shot), "bold")
    die = die_text(voice, shot)
    steps = dict(shot.steps)
    if shot.severity == MISS or "total" in steps or not needs_its_total(shot):
        yield Line(die + modifier_terms(voice, shot.modifiers), indent=1)
    else:
        yield Line(f"{sum_text(voice, shot, die)} = {shot.total}", indent=1)
    key = "shot.bounced" if shot.bounced else f"shot.{shot.severity}"
    if steps.keys() & ({"hits"} if shot.severity == MISS else {"heavy"}):
        key = f"shot.by_formula.{shot.severity}"
    key = "shot.low_die" if shot.roll <= shot.misses_up_to else key
    of_weapon = f"{key}.{shot.weapon}"
    result = voice(of_weapon if of_weapon in voice.wording else key, **shot.figures, modified=shot.roll + shot.bonus)
    for each in _without_repeats(list(working)):
        # Under its shot, a step needs no weapon's name.
        step = each.formula.partition(".")[2] if isinstance(each, formulas.Worked) else ""
        step_figures: dict[str, Any] = each.figures | {"formula": step}
        yield Line(fact_text(voice, formulas.Worked(**step_figures) if step else each), indent=1)
    is_ours = shot.severity != MISS and any(key.endswith(_DAMAGE_KEYS) for _, key in shot.ours)
    yield Line(f"{result} ({voice.term('house')})" if is_ours else result, indent=1)
    if shot.assumed:
        yield Line(voice("shot.assumed", assumed=shot.assumed), "dim", 1)
    yield from own_value_lines(voice, shot.yours)
    yield from house_value_lines(voice, shot.ours)


def _card_differences(voice: Voice, *stored: Any) -> list[str]:
    """Word each of two stored cards by the values in which they differ, or else by the sources of its values."""
    # Late, as a look-up needs neither.
    from admiral_ref.files.definitions.scenario_writer import card_values
    from admiral_ref.files.saves.schema import CARD

    cards = [CARD.load(each) for each in stored]
    one, other = values = [card_values(card, MODULES.card_fields) for card in cards]
    names = [name for name in one | other if one.get(name) != other.get(name)]
    if not names:
        return [", ".join(dict.fromkeys(voice.term(each) for _, each in card.sources)) or "-" for card in cards]

    def text(value: Any) -> str:
        return " ".join(map(text, value.values())) if isinstance(value, dict) else _figure_text(voice, value)

    return [", ".join(f"{voice.key(name)} {text(each.get(name))}" for name in names) for each in values]


def _shown_field_value(voice: Voice, field: str, value: Any) -> Any:
    """Turn the stored value of a game's or a unit's field into what a report of a change shows."""
    if field == "at" and value:
        return position_text(voice, list(value.values()))
    if field in ("timers", "markers", "reminders", "effects"):
        return ", ".join(f"{voice.term(name)} {count}" for name, count in value) or voice.term("none")
    if field == "fired" and value:
        return [voice.term(each) for each in value]
    if field in ("winner", "computer") and value:
        return voice.side(value)
    if isinstance(value, bool):
        return voice.term("yes" if value else "no")
    if isinstance(value, dict):
        return value.get("unit", "...")
    if isinstance(value, list) and any(isinstance(each, dict | list) for each in value):
        return len(value)
    if not value:
        return 0 if value == 0 else None
    return voice.term(value) if field == "status" else value
