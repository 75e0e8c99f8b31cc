"""`damage` and `odds` as functions."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from admiral_ref.analysis.attack_data import attack_in
from admiral_ref.analysis.lookup import Lookup, TypedShip, joined_by, look_up, rule_shot
from admiral_ref.analysis.odds import MOST_TURNS
from admiral_ref.analysis.shot_table import shot_table, wreck_table
from admiral_ref.api.arguments import FileOrMapping, Ships, one_or_more, sources_of, whole, within_bounds, yes_or_no
from admiral_ref.api.errors import public_errors
from admiral_ref.files.definitions.library import Library, library_for
from admiral_ref.json_shapes import AttackData, EveryBandData, OneBandData
from admiral_ref.orders import numbers
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.facts.language import BadCell
from admiral_ref.rules.facts.words import GUNS, Quarter
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.machinery.further_dice import GivenDie
from admiral_ref.rules.modules import MODULES


def resolve_shot(
    attacker: str,
    target: str,
    range: float | None = None,
    *,
    roll: int | None = None,
    crit: int | None = None,
    then: Sequence[int] = (),
    seed: int | None = None,
    no_roll: bool = False,
    speed: int | None = None,
    target_speed: int | None = None,
    hull: int | None = None,
    target_hull: int | None = None,
    end_on: bool = False,
    quarter: Quarter | None = None,
    bow: bool = False,
    stern: bool = False,
    torpedo: bool = False,
    secondary: bool = False,
    planes: bool = False,
    raking: bool = False,
    mod: int = 0,
    coefficient: int | None = None,
    die: int | str | None = None,
    tubes: int | None = None,
    armour: int | None = None,
    category: int | None = None,
    mark: str | Sequence[str] = (),
    target_mark: str | Sequence[str] = (),
    rules: FileOrMapping | None = None,
    ships: Ships = (),
) -> AttackData:
    """Rule one shot with no game, as `admiral damage --roll N --json` does. Dice left out are rolled.

    Raise `Refused` for bad input or a shot that the rules forbid, and `FileError` for a file that cannot be used.
    """
    arguments = dict(locals())
    with public_errors():
        lookup = _shot_of(library_for(sources_of(rules, ships)), arguments)
        first, second = (None if each is None else numbers.die(str(each)) for each in (roll, crit))
        further = tuple(GivenDie(numbers.die(str(each))) for each in then)
        facts = rule_shot(
            lookup, first, second, DiceSource(roll=not yes_or_no("no_roll", no_roll)), fresh_seed(seed), further
        )
        if isinstance(facts, NeedDie):
            raise facts.refusal()
    attack = attack_in(facts)
    assert attack
    return attack


def shot_odds(
    attacker: str,
    target: str,
    range: float | None = None,
    *,
    turns: int | None = None,
    with_: str | Sequence[str] = (),
    speed: int | None = None,
    target_speed: int | None = None,
    hull: int | None = None,
    target_hull: int | None = None,
    end_on: bool = False,
    quarter: Quarter | None = None,
    bow: bool = False,
    stern: bool = False,
    torpedo: bool = False,
    secondary: bool = False,
    planes: bool = False,
    raking: bool = False,
    mod: int = 0,
    coefficient: int | None = None,
    die: int | str | None = None,
    tubes: int | None = None,
    armour: int | None = None,
    category: int | None = None,
    mark: str | Sequence[str] = (),
    target_mark: str | Sequence[str] = (),
    rules: FileOrMapping | None = None,
    ships: Ships = (),
) -> OneBandData | EveryBandData:
    """Return a shot's exact odds, as `admiral odds --json` does: at that range, or with none for every band.

    `turns=0` leaves out the chances of a wreck, as `admiral damage` with no die does. Raise as `resolve_shot` does.
    """
    arguments = dict(locals())
    with public_errors():
        library = library_for(sources_of(rules, ships))
        lookup = _shot_of(library, arguments)
        if turns is not None and not (turns := within_bounds("turns", turns, 0, MOST_TURNS)):
            return shot_table(lookup).data
        return wreck_table(lookup, turns, joined_by(library, lookup, one_or_more(with_))).data


def _shot_of(library: Library, given: Mapping[str, Any]) -> Lookup:
    """Set up the shot that the arguments of either function describe, or refuse them."""

    def ship(role: str, prefix: str, **card: object) -> TypedShip:
        values = {field: figure for field, value in card.items() if (figure := whole(value)) is not None}
        speed, hull, markers = (given[prefix + name] for name in ("speed", "hull", "mark"))
        return TypedShip(given[role], whole(speed), whole(hull), values, one_or_more(markers))

    def is_on(name: str) -> bool:
        return yes_or_no(name, given.get(name))

    faces = given["die"] and str(given["die"]).lower().removeprefix("d")
    attacker = ship("attacker", "", coefficient=given["coefficient"], die=faces, torpedo=given["tubes"])
    target = ship("target", "target_", armour=given["armour"], category=given["category"])
    weapons = [name for name in MODULES.weapons if is_on(name)] or [GUNS]
    if weapons[1:]:
        raise BadCell(column="weapon", text=" and ".join(weapons), choices=tuple(MODULES.weapons))
    quarters = [name for name in dict.fromkeys((given["quarter"], *filter(is_on, get_args(Quarter)))) if name]
    if quarters[1:] or not set(quarters).issubset(get_args(Quarter)):
        raise BadCell(column="quarter", text=" and ".join(map(str, quarters)), choices=get_args(Quarter))
    cm = given["range"]
    distance = None if cm is None else numbers.length(cm if isinstance(cm, str) else numbers.write_number(cm))
    shot = attacker, target, weapons[0], distance, is_on("end_on") or None, whole(given["mod"]) or 0
    return look_up(library, *shot, raking=is_on("raking"), quarter=next(iter(quarters), None))
