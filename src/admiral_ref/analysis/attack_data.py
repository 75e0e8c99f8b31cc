"""An attack as the JSON has it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.facts.combat import ModifierFigures, Shot, ShotByHand, doubts_among
from admiral_ref.rules.facts.formulas import FurtherDie
from admiral_ref.rules.model.modifiers import Provenance
from admiral_ref.rules.model.plane import tidy

if TYPE_CHECKING:
    from admiral_ref.json_shapes import AttackData, ModifierData


def attack_in(facts: Sequence[Fact]) -> AttackData | None:
    """Return the JSON of the first attack among a line's facts, or None if it made none."""
    shot = next((each for each in facts if isinstance(each, Shot | ShotByHand)), None)
    if shot is None:
        return None
    ruled = shot if isinstance(shot, Shot) else None
    return {
        "attacker": shot.attacker,
        "target": shot.target,
        "weapon": shot.weapon,
        "die": ruled.die if ruled else None,
        "roll": ruled.roll if ruled else None,
        "total": ruled.total if ruled else None,
        "severity": ruled.severity if ruled else None,
        "damage": shot.damage,
        "critical": ruled.critical if ruled else None,
        "crit": ruled.crit if ruled else None,
        "band": ruled.band if ruled else None,
        "end_on": ruled.end_on if ruled else None,
        "armour": ruled.armour if ruled else None,
        "range": tidy(ruled.range) if ruled and ruled.range is not None else None,
        "modifiers": modifiers_data(ruled.modifiers if ruled else ()),
        "own_values": [
            {"unit": unit or None, "name": name, "cited": source}
            for unit, name, source in (ruled.yours if ruled else ())
        ],
        "house_values": [{"unit": unit or None, "name": name} for unit, name in (ruled.ours if ruled else ())],
        "further_dice": [each.roll for each in facts if isinstance(each, FurtherDie)],
        "doubts": doubts_among(each for each in facts if each.figures.get("weapon") == shot.weapon),
    }


def modifiers_data(modifiers: Iterable[ModifierFigures]) -> list[ModifierData]:
    return [{"name": name, "value": value, **Provenance(kind, source).data} for name, value, kind, source in modifiers]
