"""`damage` and `odds`: one shot, with no game."""

from collections.abc import Callable
from functools import partial
from inspect import signature
from typing import Annotated, Any, TypeVar

import typer

from admiral_ref.analysis.attack_data import attack_in
from admiral_ref.analysis.lookup import Lookup, TypedShip, joined_by, look_up, rule_shot
from admiral_ref.analysis.odds import MOST_TURNS
from admiral_ref.analysis.shot_table import shot_table, wreck_table
from admiral_ref.cli.options import Misuse, NoRoll, Seed, option_parser, whole_number_option
from admiral_ref.cli.output import Output
from admiral_ref.files.definitions.library import Library, library_for, sources_in_force
from admiral_ref.orders import numbers
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.facts.words import GUNS, Quarter
from admiral_ref.rules.machinery.dice import checked_roll
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.machinery.further_dice import GivenDie
from admiral_ref.rules.model.settings import Dice
from admiral_ref.rules.model.state import Sources
from admiral_ref.rules.modules import MODULES
from admiral_ref.rules.orders import Attack, Tape
from admiral_ref.views.rulings import ruling_lines
from admiral_ref.views.terminal import odds

T = TypeVar("T")
Command = TypeVar("Command", bound=Callable[..., None])
_TypedShot = tuple[TypedShip, TypedShip, Attack, bool]  # attacker, target, attack, and whether its weapon was named


Attacker = Annotated[str, typer.Argument(help="A ship or a class; or any name, with --coefficient and --die.")]
Target = Annotated[str, typer.Argument(help="A ship or a class; or any name, with --armour.")]
Range = Annotated[
    float | None,
    typer.Option("--range", "-r", parser=option_parser(numbers.length), metavar="CM", help="Without it: every band."),
]
Words = Annotated[
    list[str] | None,
    typer.Argument(metavar="[CM] [DIE] [WORDS]", help="The range and the die, or the shot as in `calc`: r64 e 7 c3"),
]


def _shot_options(
    *,
    speed: Annotated[int | None, whole_number_option("The attacker's speed. Default: her starting speed.")] = None,
    target_speed: Annotated[int | None, whole_number_option("The target's speed. Default: her starting speed.")] = None,
    hull: Annotated[int | None, whole_number_option("The hull that the attacker has left.")] = None,
    target_hull: Annotated[int | None, whole_number_option("The hull that the target has left.")] = None,
    end_on: Annotated[bool, typer.Option("--end-on", help="The target is outside the side arcs.")] = False,
    bow: Annotated[bool, typer.Option("--bow", help="She is end-on ahead, if your rules ask.")] = False,
    stern: Annotated[bool, typer.Option("--stern", help="She is end-on astern, if your rules ask.")] = False,
    torpedo: Annotated[bool, typer.Option("--torpedo", help="Torpedoes instead of guns.")] = False,
    raking: Annotated[
        bool, typer.Option("--raking", help="She lies end-on from the target, if your rules ask.")
    ] = False,
    mod: Annotated[int, whole_number_option("The referee's own modifier.")] = 0,
    coefficient: Annotated[
        int | None, whole_number_option("The attacker's coefficient, in place of her card's.")
    ] = None,
    die: Annotated[
        int | None,
        typer.Option(
            "--die", parser=option_parser(numbers.die_faces), metavar="dN", help="Her die, in place of her card's."
        ),
    ] = None,
    tubes: Annotated[int | None, whole_number_option("Her torpedo value, in place of her card's.")] = None,
    armour: Annotated[
        int | None, whole_number_option("The target's armour, in place of her card's.", "--armour", "--armor")
    ] = None,
    category: Annotated[int | None, whole_number_option("The target's category, in place of her card's.")] = None,
    mark: Annotated[
        list[str] | None, typer.Option("--mark", metavar="NAME", help="A marker or critical on the attacker.")
    ] = None,
    target_mark: Annotated[
        list[str] | None, typer.Option("--target-mark", metavar="NAME", help="The same, on the target.")
    ] = None,
) -> None:
    """Declare the options that describe a shot. Only the signature is used."""


def _with_shot_options(command: Command) -> Command:
    """Put `_shot_options` and a flag for each module's weapon before any `*` of a command, which takes `**shot`."""
    own, helps = signature(command), MODULES.wording("en")
    options = dict(signature(_shot_options).parameters)
    shared, after = list(options.values()), list(options).index("torpedo") + 1
    for name in reversed([each for each in MODULES.weapons if each in MODULES.module_of_weapon]):
        flag = typer.Option(f"--{name}", help=helps.get(f"option.{name}"))
        shared.insert(after, options["torpedo"].replace(name=name, annotation=Annotated[bool, flag]))
    in_order = sorted([*shared, *own.parameters.values()][:-1], key=lambda each: each.kind)
    vars(command)["__signature__"] = own.replace(parameters=in_order)
    return command


@_with_shot_options
def damage_command(
    out: Output,
    given: Sources,
    attacker: Attacker,
    target: Target,
    words: Words = None,
    distance: Range = None,
    roll: Annotated[
        str | None, typer.Option(metavar="N", help="The die as it fell. Without it: every face, and the odds.")
    ] = None,
    crit: Annotated[str | None, typer.Option(metavar="N", help="The roll for a critical.")] = None,
    then: Annotated[
        list[str] | None, typer.Option(metavar="N", help="Further dice, if your formulas throw any: --then 4,5")
    ] = None,
    *,
    seed: Seed = None,
    no_roll: NoRoll = False,
    **shot: Any,
) -> None:
    """Look up one shot, with no game."""
    library = library_for(given)
    typed = _read_arguments(library, attacker, target, words or [], has_range=distance is not None, takes_a_die=True)
    lookup = _lookup_with_options(library, typed, distance, shot)
    _, _, attack, _ = typed
    first = _argument_or_option(attack.roll, None if roll is None else numbers.die(roll), "--roll")
    if first is None:
        table = shot_table(lookup)
        out.result(table.data, partial(odds.damage_blocks, table=table))
    else:
        second = _argument_or_option(attack.crit, None if crit is None else numbers.die(crit), "--crit")
        further = tuple(GivenDie(numbers.die(each)) for each in " ".join(then or ()).replace(",", " ").split())
        further = _argument_or_option(attack.then or None, further or None, "--then") or ()
        facts = rule_shot(lookup, first, second, DiceSource(roll=not no_roll), fresh_seed(seed), further)
        if isinstance(facts, NeedDie):
            raise facts.refusal()
        out.result(attack_in(facts), partial(ruling_lines, facts=facts))
    out.tell(sources_in_force(library.rules, library.sources))


@_with_shot_options
def odds_command(
    out: Output,
    given: Sources,
    attacker: Attacker,
    target: Target,
    words: Words = None,
    distance: Range = None,
    turns: Annotated[
        int | None, typer.Option(min=1, max=MOST_TURNS, metavar="N", help="Default: until 99%, from 10 to 40 turns.")
    ] = None,
    others: Annotated[
        list[str] | None,
        typer.Option(
            "--with", metavar="SHIP", help="Another ship that fires after her, at the same range. May be repeated."
        ),
    ] = None,
    **shot: Any,
) -> None:
    """Give the exact chance of a wreck within 1, 2, ... turns."""
    library = library_for(given)
    typed = _read_arguments(library, attacker, target, words or [], has_range=distance is not None, takes_a_die=False)
    lookup = _lookup_with_options(library, typed, distance, shot)
    _, _, attack, _ = typed
    if attack.roll is not None:
        # The odds need no die, but in `7 64` the 7 must not pass for the range.
        checked_roll(attack.roll, Dice(1, lookup.aim(lookup.ranges()[0]).faces))
    table = wreck_table(lookup, turns, joined_by(library, lookup, others or ()))
    out.result(table.data, partial(odds.odds_blocks, table=table))
    out.tell(sources_in_force(library.rules, library.sources))


def _argument_or_option(short: T | None, by_option: T | None, option: str) -> T | None:
    """Return the value given as an argument or by an option, or None if by neither. Refuse it if given both ways."""
    if short is not None and by_option is not None:
        raise Misuse("twice", option)
    return by_option if short is None else short


def _read_arguments(
    library: Library, attacker: str, target: str, words: list[str], *, has_range: bool, takes_a_die: bool
) -> _TypedShot:
    """Read a command's arguments. Two names with at most two figures are always `ATTACKER TARGET CM DIE`."""
    if len(words) <= 2 and all(numbers.looks_numeric(word.strip()) for word in words):
        cm = option_parser(numbers.length)(words[0]) if words else None
        attack = Attack(GUNS, target, numbers.die(words[1]) if words[1:] else None, tape=Tape(cm))
        return TypedShip(attacker), TypedShip(target), attack, False
    # Imported late: the plain form needs none of the order language.
    from admiral_ref.desk.shot_lines import ShotLineReader

    reader = ShotLineReader(library)
    return reader.read_arguments([attacker, target, *words], has_range=has_range, takes_a_die=takes_a_die)


def _lookup_with_options(library: Library, typed: _TypedShot, cm: float | None, shot: dict[str, Any]) -> Lookup:
    """Set up the shot that the arguments and the options describe between them, and refuse any that conflict."""
    attacker, target, attack, names_its_weapon = typed
    tape = attack.tape
    cm = _argument_or_option(tape.range, cm, "--range")
    attacker = _ship_with_options(attacker, shot, "", coefficient="coefficient", die="die", torpedo="tubes")
    target = _ship_with_options(target, shot, "target_", armour="armour", category="category")
    named = [attack.weapon] if names_its_weapon else []
    chosen = [*named, *(name for name in MODULES.weapons if shot.get(name) and name not in named)] or [GUNS]
    if len(chosen) > 1:
        raise Misuse("two_weapons", f"--{chosen[1]}")
    if shot["bow"] and shot["stern"]:
        raise Misuse("bow_and_stern", "--stern")
    quarter: Quarter | None = "bow" if shot["bow"] else "stern" if shot["stern"] else None
    end_on = _argument_or_option(tape.end_on, True if shot["end_on"] or quarter else None, f"--{quarter or 'end-on'}")
    mod = _argument_or_option(tape.mod or None, shot["mod"] or None, "--mod") or 0
    raking, quarter = tape.raking or shot["raking"], tape.quarter or quarter
    return look_up(library, attacker, target, chosen[0], cm, end_on, mod, raking=raking, quarter=quarter)


def _ship_with_options(ship: TypedShip, shot: dict[str, Any], prefix: str, **card_options: str) -> TypedShip:
    """Add what the options say of a ship. Hers begin with `prefix`, and `card_options` names those of her card."""

    def either(typed: int | None, option: str) -> int | None:
        return _argument_or_option(typed, shot[option], f"--{option.replace('_', '-')}")

    values = dict(ship.values or {})
    for field, option in card_options.items():
        if (value := either(values.get(field), option)) is not None:
            values[field] = value
    speed, hull = either(ship.speed, f"{prefix}speed"), either(ship.hull, f"{prefix}hull")
    return TypedShip(ship.name, speed, hull, values, (*ship.markers, *(shot[f"{prefix}mark"] or ())))
