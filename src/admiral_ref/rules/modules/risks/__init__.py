"""What mines and barrages share: the risk that a unit runs when her tower's path touches one."""

from collections.abc import Callable
from typing import Self
from zlib import crc32

from admiral_ref.rules.combat.damage import Damage, inflict
from admiral_ref.rules.facts.base import DieRoll, Fact
from admiral_ref.rules.facts.combat import StruckInArea
from admiral_ref.rules.facts.turn import NotAble
from admiral_ref.rules.facts.words import AFLOAT, HEAVY, DiePurpose
from admiral_ref.rules.machinery.commands import Argument, Arguments, LateDice, Names, Quoted
from admiral_ref.rules.machinery.dice import checked_roll
from admiral_ref.rules.machinery.draft import Draft, Thrown
from admiral_ref.rules.machinery.hooks import Module, Slot
from admiral_ref.rules.model.forms import TEXT, list_of, pair_of
from admiral_ref.rules.model.geometry import shore_ahead
from admiral_ref.rules.model.plane import Position, Spot, bearing, distance
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.settings import ONE_DIE, Dice, Setting, whole_setting
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.modules.areas import ZONES, Zone, ZoneGone
from admiral_ref.rules.modules.risks.wording import WORDING
from admiral_ref.rules.movement.legs import require_mobile

RISK_DIE = Setting("risk_die", ONE_DIE, 6)
RISK_FROM = Setting("risk_from", whole_setting(), 8)
BLAST_DIE = Setting("blast_die", ONE_DIE, 8)
MINE_STRENGTH = Setting("mine_strength", whole_setting(), 6)
# Each unit with an area that she has met in this turn. No seat sees it, as the area may be hidden.
MET = Slot[tuple[tuple[str, str], ...]]("risks_run", list_of(pair_of(TEXT, TEXT)), ())
_DECLARED = Zone("a minefield", "minefield", None)
_FOR, _IN = {"for": True, "per": True}, {"in": True}
_ACROSS = {"across": True, "attraverso": True}


class Risk(DieRoll):
    unit: str
    area: str
    die: str
    category: int
    total: int
    needed: int


class NotStruck(Risk, key="risk_passed", event=True, cites="risk risk_die risk_from"): ...


class Struck(Risk, StruckInArea, key="risk_struck", tone="alarm", event=True, cites="risk risk_die risk_from"): ...


class Blast(DieRoll, key="blast", detail=True, cites="blast_die mine_strength"):
    die: str
    strength: int
    damage: int


class Revealed(Fact, key="mines_revealed", tone="caution", detail=True, event=True, cites="hidden"):
    area: str


class NoBarrage(NotAble, code="not_able", variant="no_barrage", cites="risk"):
    maker: str


class NoSuchRisk(NotAble, code="not_able", variant="no_such_risk", cites="risk"):
    area: str


class Mine(LateDice):
    """The step `mine`, which gives the dice for a minefield or a barrage that a unit has met."""

    words = ("mine", "mina")
    maker: str | None = None  # of the barrage that it is for
    roll: int | None = None
    blast: int | None = None
    area: str | None = None  # in which `meant_for` threw them, or which the table says that she crossed

    @classmethod
    def read(cls, arguments: Arguments) -> Self:
        maker, roll, blast = arguments.any_unit((*_FOR, *_ACROSS)), arguments.any_die(), arguments.any_die()
        if arguments.any_of(_ACROSS):
            return cls(None, maker, roll, blast, arguments.text())
        unit = arguments.unit() if arguments.any_of(_FOR) else None
        return cls(unit, maker, roll, blast, arguments.text() if unit and arguments.any_of(_IN) else None)

    def arguments(self) -> tuple[Argument, ...]:
        dice = (each for each in (self.roll, self.blast) if each is not None)
        return (
            *([Names((self.maker,))] if self.maker else ()),
            *dice,
            *(("for", Quoted(self.meant_for)) if self.meant_for else ()),
            *(("in" if self.meant_for else "across", Quoted(self.area)) if self.area else ()),
        )

    def renamed(self, unit: Callable[[str], str]) -> Self:
        maker, meant_for = (unit(name) if name else name for name in (self.maker, self.meant_for))
        return replace(self, maker=maker, meant_for=meant_for)

    def carry_out(self, draft: Draft) -> None:
        """Run a risk that the table has and we do not know of, since none was waiting for these dice."""
        require_mobile(draft)
        if self.area:
            zone = self._meet_area(draft, self.area)
        else:
            zone = self._meet_barrage_of(draft, self.maker) if self.maker else _DECLARED
        draft.activation = draft.activation._replace(under_way=True)
        draft.late.record(_run_risk(draft, zone, self))

    @staticmethod
    def _meet_area(draft: Draft, name: str) -> Zone:
        """Return the area of that name, and note that the active unit has met it. Refuse if it is no risk to her."""
        unit = draft.active
        named = (each for each in ZONES.of(draft.game) if each.name.casefold() == name.casefold() and not each.hidden)
        zone = next((each for each in named if is_a_risk(each, unit)), None)
        if zone is None or (unit.name, zone.name) in MET.of(draft.game):
            draft.forbid(NoSuchRisk(unit=unit.name, area=name))
            return zone or _DECLARED
        _note_as_met(draft, zone)
        return zone

    @staticmethod
    def _meet_barrage_of(draft: Draft, maker: str) -> Zone:
        """Return a barrage of that maker's, and note that the active unit has met it. Refuse if there is none."""
        game, unit = draft.game, draft.active
        hers = [each for each in ZONES.of(game) if each.kind == "barrage" and each.maker == maker != unit.name]
        if not hers:
            draft.forbid(NoBarrage(unit=unit.name, maker=maker))
            return Zone("a barrage", "barrage", None, strength=game.unit(maker).card.torpedo)
        zone = next((each for each in hers if (unit.name, each.name) not in MET.of(game)), hers[0])
        _note_as_met(draft, zone)
        return zone


_NO_DICE = Mine()


def is_a_risk(zone: Zone, unit: Unit) -> bool:
    """Say whether the area can harm the unit, as any minefield can, and any barrage but her own."""
    return zone.kind == "minefield" or (zone.kind == "barrage" and zone.maker != unit.name)


def strength_of(rules: Ruleset, zone: Zone) -> int:
    """Return the figure that a minefield or a barrage adds to its blast die."""
    return zone.strength or (MINE_STRENGTH.of(rules) if zone.kind == "minefield" else 0)


def _risks_on_path(game: Game, unit: Unit, start: Spot, end: Spot) -> list[Zone]:
    """List the minefields and barrages on a path that the unit has yet to risk, in the order that she meets them."""
    tolerance, length = game.rules.tolerance, distance(start, end)
    x, y, reach = (start[0] + end[0]) / 2, (start[1] + end[1]) / 2, length / 2 + tolerance
    if length <= tolerance:
        return []
    found = []
    for zone in ZONES.of(game):
        shape = zone.shape
        if shape is None or abs(shape.centre[0] - x) > (far := reach + shape.radius) or abs(shape.centre[1] - y) > far:
            continue
        if is_a_risk(zone, unit) and (unit.name, zone.name) not in MET.of(game):
            along = shore_ahead(shape, Position(start[0], start[1], bearing(start, end)), length, tolerance)
            if along is not None:
                found.append((round(along, 6), zone))
    return [zone for _, zone in sorted(found, key=lambda each: each[0])]


def _note_as_met(draft: Draft, zone: Zone) -> None:
    """Record that the active unit has risked this area, so that she does not again before the next time phase."""
    draft.keep(MET, (*MET.of(draft.game), (draft.activation.unit, zone.name)))


def _meet_zone(draft: Draft, zone: Zone) -> None:
    """Run the active unit's risk in an area, with any dice that the line gives for it, and record those used."""

    def is_for_this_zone(step: LateDice) -> bool:
        if not isinstance(step, Mine) or (step.area and step.area.casefold() != zone.name.casefold()):
            return False
        return step.maker is None or (zone.kind, zone.maker) == ("barrage", step.maker)

    unit, late = draft.active, draft.late
    _note_as_met(draft, zone)
    recorded = late.take_named(
        lambda step: isinstance(step, Mine) and (step.meant_for, step.area) == (unit.name, zone.name)
    )
    if not recorded and not zone.hidden:
        # A correction may have given the area another number.
        recorded = late.take_named(lambda step: step.meant_for == unit.name)
    number, given = (None, recorded) if recorded else (late.take_bare(is_for_this_zone) or (None, _NO_DICE))
    assert isinstance(given, Mine)
    used = _run_risk(draft, zone, given)
    # A field that stays hidden leaves the order as it was typed. Its silent dice come out the same every time.
    if recorded or not (zone.hidden and zone in ZONES.of(draft.game)):
        late.record(Mine(unit.name, None, used.roll, used.blast, zone.name), number)
    hampered = (draft.active.speed, draft.active.states) != (unit.speed, unit.states)
    if hampered and (number is None or given.roll is None):
        draft.hampered = unit.name


def _run_risk(draft: Draft, zone: Zone, given: Mine) -> Mine:
    """Throw for the active unit's risk in an area, and for any blast. Return the step with the dice thrown."""
    rules, unit = draft.rules, draft.active
    risk_die, blast_die = Dice(1, RISK_DIE.of(rules)), Dice(1, BLAST_DIE.of(rules))

    def throw(typed: int | None, dice: Dice, purpose: DiePurpose) -> Thrown | None:
        """Throw a die for this area, in silence if it is hidden. Return None if there is no die to be had."""
        if zone.hidden:
            occasion = crc32(repr((draft.game.turn, unit.name, zone.name, purpose)).encode())
            return draft.throw_in_silence(typed, dice, occasion)
        return draft.throw(typed, dice, unit.name, purpose)

    for typed, dice in ((given.roll, risk_die), (given.blast, blast_die)):
        if typed is not None:
            checked_roll(typed, dice)
    if draft.need or (first := throw(given.roll, risk_die, "risk")) is None:
        return given
    given, total, needed = replace(given, roll=first.value), first.value + unit.card.category, RISK_FROM.of(rules)
    struck = total >= needed
    if struck or not (zone.hidden and first.rolled):
        said_as = Struck if struck else NotStruck
        fact = said_as(
            unit=unit.name,
            area=_DECLARED.name if zone.hidden and not struck else zone.name,
            die=risk_die.label,
            roll=first.value,
            rolled=first.rolled,
            category=unit.card.category,
            total=total,
            needed=needed,
        )
        draft.say(fact)
        draft.credit(RISK_DIE.name, RISK_FROM.name)
    if not struck or (second := throw(given.blast, blast_die, "blast")) is None:
        return given
    _apply_blast(draft, zone, second, blast_die)
    return replace(given, blast=second.value)


def _apply_blast(draft: Draft, zone: Zone, thrown: Thrown, dice: Dice) -> None:
    """Damage the active unit by a blast, and then reveal a hidden minefield or remove a spent barrage."""
    strength = strength_of(draft.rules, zone)
    damage = strength + thrown.value
    draft.say(Blast(die=dice.label, roll=thrown.value, rolled=thrown.rolled, strength=strength, damage=damage))
    draft.credit(BLAST_DIE.name)
    if not zone.strength:
        draft.credit(MINE_STRENGTH.name)
    inflict(draft, draft.active, Damage(damage, slows=True, hit=HEAVY))
    zones = ZONES.of(draft.game)
    if zone.hidden:
        draft.keep(ZONES, tuple(each._replace(hidden=False) if each == zone else each for each in zones))
        draft.say(Revealed(area=zone.name))
    elif zone.kind == "barrage" and zone in zones:
        draft.keep(ZONES, tuple(each for each in zones if each != zone))
        draft.keep(MET, tuple(each for each in MET.of(draft.game) if each[1] != zone.name))
        draft.say(ZoneGone(area=zone.name, phases=0))


class Risks(Module):
    name = "risks"
    role = "shared"
    settings = (RISK_DIE, RISK_FROM, BLAST_DIE, MINE_STRENGTH)
    slots = (MET,)
    steps = (Mine,)
    fixed_rules = ("risk", "hidden")
    wording = WORDING

    def after_path(self, draft: Draft, start: Spot, end: Spot) -> None:
        """Run the active unit's risk in each minefield and barrage on the path, for as long as she is afloat."""
        for zone in _risks_on_path(draft.game, draft.active, start, end):
            if draft.active.status == AFLOAT:
                _meet_zone(draft, zone)

    def time_phase(self, draft: Draft) -> None:
        """Forget which areas each unit has risked, so that she risks them again next turn."""
        if MET.of(draft.game):
            draft.keep(MET, MET.empty)
