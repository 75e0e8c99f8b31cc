"""A ruling as a game shows it, with a plain shot in three rows. `why` has it in full."""

from collections.abc import Iterable, Iterator

from admiral_ref.messages.replies import TapeAssumes, TapeAssumesNoQuarter
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import OwnSettingUsed, Shot
from admiral_ref.rules.facts.formulas import Worked
from admiral_ref.rules.facts.movement import RanOn
from admiral_ref.rules.facts.words import MISS
from admiral_ref.views.blocks import STANDARD_COLUMNS, Line
from admiral_ref.views.rulings import (
    die_text,
    formula_text,
    house_value_lines,
    modifier_terms,
    needs_its_total,
    own_value_lines,
    ruling_lines,
    shot_title,
)
from admiral_ref.views.voice import Voice

_ONE_MM = 0.1  # cm
_ROOM = STANDARD_COLUMNS - 2  # under an indent


def brief_lines(voice: Voice, facts: Iterable[Fact], *, assuming: bool = False) -> list[Line]:
    """Word a ruling briefly. A run-out of under a mm, or with no positions, is nothing that anybody need know."""
    told = [each for each in facts if not (isinstance(each, RanOn) and (each.to is None or abs(each.cm) < _ONE_MM))]
    if any(isinstance(each, Worked) for each in told):
        # Under formulas nearly all is the user's, so only ours is worth a line.
        told = [each for each in told if not isinstance(each, OwnSettingUsed)]
    if assuming:
        names = {name for each in told if isinstance(each, Shot) for name, _ in each.known}
        told.append(TapeAssumesNoQuarter() if names & {"ahead", "astern"} else TapeAssumes())
    return ruling_lines(voice, told, _brief_shot_lines)


def _brief_shot_lines(voice: Voice, shot: Shot) -> Iterator[Line]:
    pair = voice(f"shot.{shot.weapon}", attacker=shot.attacker, target=shot.target)
    terse = [
        "" if shot.range is None else f"{voice.number(shot.range)} cm",
        voice.term(shot.band) if shot.band else "",
        voice("shot.end_on") if shot.end_on else "",
    ]
    headings = shot_title(voice, shot, bearing=False), f"{pair}: {', '.join(filter(None, terse))}"
    yield Line(_first_that_fits_or_last(headings, STANDARD_COLUMNS), "bold")
    yield Line(_first_that_fits_or_last(_wordings_of_sum(voice, shot), _ROOM), indent=1)
    yield from own_value_lines(voice, () if shot.steps else shot.yours)
    yield from house_value_lines(voice, shot.ours)


def _wordings_of_sum(voice: Voice, shot: Shot) -> Iterator[str]:
    """Yield ways to word a shot's sum and its result, from the fullest to the shortest."""
    sources = dict.fromkeys(
        voice.provenance(kind, source) for name, _, kind, source in shot.modifiers if name != "referee"
    )
    signed = [(f" {'-' if value < 0 else '+'} {abs(value)}", voice.term(name)) for name, value, *_ in shot.modifiers]
    mark = f" ({'; '.join(sources)})" if sources else ""
    for terms, after in (
        (modifier_terms(voice, shot.modifiers), ""),
        ("".join(f"{figure} {name}" for figure, name in signed), mark),
        ("".join(figure for figure, _ in signed), mark),
    ):
        if shot.roll <= shot.misses_up_to:
            yield f"{die_text(voice, shot)}: {voice('brief.low_die', limit=shot.misses_up_to)}"
        elif shot.severity == MISS or not needs_its_total(shot):
            yield f"{die_text(voice, shot)}{terms}{after}: {voice(f'brief.{shot.severity}')}"
        else:
            total = formula_text(shot, str(shot.base), die_text(voice, shot), terms)
            equals = f", {voice('column.total').lower()}" if "total" in dict(shot.steps) else " ="
            yield f"{total}{after}{equals} {shot.total}: {voice(f'brief.{shot.severity}')}"


def _first_that_fits_or_last(texts: Iterable[str], room: int) -> str:
    for text in texts:
        if len(text) <= room:
            break
    return text
