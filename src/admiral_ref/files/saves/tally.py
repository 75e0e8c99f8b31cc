"""A unit's tally as one short text. Nearly every shot changes two, and as objects they slowed the opening of a game.

It is `LIGHT HEAVY TURNED_IN FIRED_IN FIRED_AT_IN TIMES;AIMED_AT;USED;STEPS_TAKEN;LEFT_BY`, and then
`;LASTING;SUFFERED;CEILINGS;KNOTS_HELD;LOSSES;SHORTFALL;SPEEDS_BEFORE`, with no empty parts at its end.
A loss is `NAME:KNOTS:COEFFICIENT`, and the shortfall `KNOTS COEFFICIENT`. The speeds are `CARD MAXIMUM OWN`.
Lists have commas, a count follows its name after a colon, and names are percent-encoded.
"""

from typing import Literal, get_args
from urllib.parse import quote, unquote

from admiral_ref.rules.facts.words import Edge
from admiral_ref.rules.model.forms import StoredForm, one_of
from admiral_ref.rules.model.modifiers import Countdowns
from admiral_ref.rules.model.state import Loss, Tally

_LEFT_BY: StoredForm[Edge | Literal[""]] = one_of((*get_args(Edge), ""))


def _tally_to_text(tally: Tally) -> str:
    """Pack a unit's tally into fields between semicolons, leaving off the empty ones at the end."""
    light, heavy, steps, used, turned_in, fired_in, aimed_at, fired_at_in, times, left_by = tally[:10]
    counts = f"{light} {heavy} {turned_in} {fired_in} {fired_at_in} {times}"
    parts = [counts, _counts_to_text(aimed_at), _counts_to_text(used), ",".join(map(quote, steps)), left_by]
    if tally.lasting or tally.suffered or tally.ceilings or tally.losses or any(tally.speeds_before):
        parts += [
            _counts_to_text(tally.lasting),
            ",".join(map(quote, tally.suffered)),
            _counts_to_text(tally.ceilings),
            str(tally.knots_held or ""),
            ",".join(f"{quote(name)}:{knots}:{coefficient}" for name, knots, coefficient in tally.losses),
            " ".join(map(str, tally.shortfall)) if any(tally.shortfall) else "",
            " ".join(map(str, tally.speeds_before)) if any(tally.speeds_before) else "",
        ]
    return ";".join(parts).rstrip(";")


def _tally_from_text(text: str) -> Tally:
    counts, aimed_at, used, steps, left_by, lasting, suffered, ceilings, held, losses, shortfall, speeds = (
        text + ";" * (11 - text.count(";"))
    ).split(";")
    light, heavy, turned_in, fired_in, fired_at_in, times = map(int, counts.split())
    short_knots, short_coefficient = map(int, shortfall.split()) if shortfall else (0, 0)
    on_card, maximum, own = map(int, speeds.split()) if speeds else (0, 0, 0)
    return Tally(
        light_hits=light,
        heavy_hits=heavy,
        steps_taken=_names_from_text(steps),
        used=_counts_from_text(used),
        turned_in=turned_in,
        fired_in=fired_in,
        aimed_at=_counts_from_text(aimed_at),
        fired_at_in=fired_at_in,
        times_fired_at=times,
        left_by=_LEFT_BY.load(left_by),
        lasting=_counts_from_text(lasting),
        suffered=_names_from_text(suffered),
        ceilings=_counts_from_text(ceilings),
        knots_held=int(held or 0),
        losses=tuple(map(_loss_from_text, losses.split(","))) if losses else (),
        shortfall=(short_knots, short_coefficient),
        speeds_before=(on_card, maximum, own),
    )


def _loss_from_text(text: str) -> Loss:
    name, knots, coefficient = text.split(":")
    return Loss(unquote(name), int(knots), int(coefficient))


def _names_from_text(text: str) -> tuple[str, ...]:
    return tuple(map(unquote, text.split(","))) if text else ()


def _counts_to_text(counts: Countdowns) -> str:
    return ",".join([f"{quote(name, ' ')}:{count}" for name, count in counts])


def _counts_from_text(text: str) -> Countdowns:
    pairs = (each.split(":") for each in text.split(",") if each)
    return tuple((unquote(name), int(count)) for name, count in pairs) if text else ()


TALLY = StoredForm(_tally_to_text, _tally_from_text)
