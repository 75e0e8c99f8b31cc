"""A ruling as a game shows it, with a plain shot in about three rows. `why` has it in full."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from admiral_ref.messages.replies import EndsAt, Sailed, TapeAssumes, TapeAssumesNoQuarter
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import OwnSettingUsed, Shot
from admiral_ref.rules.facts.movement import HeadingCorrected, Leg, Moved, RanOn, Turned
from admiral_ref.rules.facts.words import LIGHT, MISS
from admiral_ref.rules.model.plane import swing
from admiral_ref.rules.modules import MODULES
from admiral_ref.views.blocks import STANDARD_COLUMNS, Line, packed
from admiral_ref.views.rulings import (
    die_text,
    formula_text,
    house_value_lines,
    modifier_terms,
    needs_its_total,
    ruling_lines,
    shot_title,
)
from admiral_ref.views.voice import Voice

_ONE_CM, _ONE_MM = 1.0, 0.1
_NOTICEABLE_DEGREES = 3
_STRENGTHS = ("coefficient", "torpedo")
_ROOM = STANDARD_COLUMNS - 2  # under an indent


def brief_lines(voice: Voice, facts: Iterable[Fact], *, assuming: bool = False) -> list[Line]:
    """Word a ruling briefly, leaving the rest to `why`."""
    told = [each for each in facts if not _goes_unsaid(voice, each)]
    if voice.measured_table:
        told = list(_with_moves_joined(voice, told))
    if assuming:
        names = {name for each in told if isinstance(each, Shot) for name, _ in each.known}
        told.append(TapeAssumesNoQuarter() if names & {"ahead", "astern"} else TapeAssumes())
    return ruling_lines(voice, told, _brief_shot_lines)


def _goes_unsaid(voice: Voice, fact: Fact) -> bool:
    """Say whether a game's screen can do without a fact."""
    if isinstance(fact, RanOn):
        return fact.to is None or abs(fact.cm) < (_ONE_CM if voice.measured_table else _ONE_MM)
    if isinstance(fact, HeadingCorrected):
        return abs(swing(fact.before, fact.heading)) < _NOTICEABLE_DEGREES
    # On a measured table, the computer's instructions already say where its ship ends.
    return isinstance(fact, OwnSettingUsed) or (isinstance(fact, EndsAt) and voice.measured_table is not None)


def _with_moves_joined(voice: Voice, facts: list[Fact]) -> Iterator[Fact]:
    """Yield the facts, with one in place of the legs and turns that a ship makes in a row."""
    for unit, group in groupby(facts, lambda each: each.unit if isinstance(each, Moved | RanOn | Turned) else None):
        steps = list(group)
        points = [each.to for each in steps if isinstance(each, Leg) and each.to]
        if unit is None or len(steps) == 1 or not points:
            yield from steps
            continue
        (x, y, heading), last = points[-1], steps[-1]
        if isinstance(last, Turned) and last.heading is not None:
            heading = last.heading
        way = voice("way.between").join(_step_text(voice, each) for each in steps)
        yield Sailed(unit=unit, way=way, to=[x, y, heading])


def _step_text(voice: Voice, step: Fact) -> str:
    if isinstance(step, Leg):
        return voice("way.ahead" if step.cm >= 0 else "way.astern", cm=round(abs(step.cm), 1))
    return voice("way.turn", **step.figures)


def _brief_shot_lines(voice: Voice, shot: Shot) -> Iterator[Line]:
    pair = voice(f"shot.{shot.weapon}", attacker=shot.attacker, target=shot.target)
    terse = [
        "" if shot.range is None else f"{voice.number(shot.range)} cm",
        voice.term(shot.band) if shot.band else "",
        voice("shot.end_on") if shot.end_on else "",
    ]
    title = shot_title(voice, shot, bearing=False)
    yield Line(title if len(title) <= STANDARD_COLUMNS else f"{pair}: {', '.join(filter(None, terse))}", "bold")
    first, *more = packed([*_pieces_of_sum(voice, shot), *_reason_for_damage(voice, shot)], _ROOM, hanging=2)
    yield Line(first, indent=1)
    yield from (Line(row, indent=2) for row in more)
    yield from house_value_lines(voice, shot.ours)


def _pieces_of_sum(voice: Voice, shot: Shot) -> list[str]:
    """Word a shot's sum and its result, in pieces between which a row may end.

    Each modifier has its own mark if all that fits one row. Otherwise the marks come together at the end.
    """
    if shot.roll <= shot.misses_up_to:
        return [f"{die_text(voice, shot)}: {voice('brief.low_die', limit=shot.misses_up_to)}"]
    whole = _sum_text(voice, shot, modifier_terms(voice, shot.modifiers), "")
    if len(whole) <= _ROOM:
        return [whole]
    marks = dict.fromkeys(
        voice.provenance(kind, source) for name, _, kind, source in shot.modifiers if name != "referee"
    )
    terms = "".join(
        f"\n{'-' if value < 0 else '+'} {abs(value)} {voice.term(name)}" for name, value, *_ in shot.modifiers
    )
    return _sum_text(voice, shot, terms, f"\n({'; '.join(marks)})" if marks else "").split("\n")


def _sum_text(voice: Voice, shot: Shot, terms: str, marks: str) -> str:
    die, result = die_text(voice, shot), voice(f"brief.{shot.severity}")
    if shot.severity == MISS or not needs_its_total(shot):
        return f"{die}{terms}{marks}: {result}"
    if "total" not in dict(shot.steps):
        return f"{formula_text(shot, str(shot.base), die, terms)}{marks} = {shot.total}: {result}"
    # An owner's total may put these together in any way, so they are only listed.
    strengths = "".join(f"{voice.key(name)} {value}, " for name, value in shot.known if name in _STRENGTHS)
    return f"{strengths}{die}{terms}{marks}, {voice('column.total').lower()} {shot.total}: {result}"


def _reason_for_damage(voice: Voice, shot: Shot) -> list[str]:
    """Say why a hit's damage is not the total that is shown. The list is empty if it is, or if none is shown."""
    if shot.severity == MISS or shot.damage == shot.total or not needs_its_total(shot):
        return []
    steps = dict(shot.steps)
    if shot.bounced:
        return [f"({voice('brief.bounced', **shot.figures)})"]
    if f"{shot.severity}_damage" in steps:
        how = "by_formula"
    elif not MODULES.weapons[shot.weapon].meets_armour and shot.damage > max(shot.total, 0):
        how = "least"
    elif shot.total <= 0:
        how = "nothing"
    else:
        how = "by_table" if any(name == "damage_table" for _, name, _ in shot.yours) else "share"
    reason = voice(f"brief.damage.{how}", **shot.figures)
    if shot.severity == LIGHT and "heavy" not in steps and how != "nothing":
        reason = f"{voice('brief.below_armour', **shot.figures)}: {reason}"
    return [f"({reason})"]
