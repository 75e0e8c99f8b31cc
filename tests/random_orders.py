"""Lines of every kind for the property tests, legal and not, aimed at a game as it stands."""

import re

from admiral_ref.desk.desk import Desk
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from support import SQUADRONS

CLOSE_QUARTERS = ("place Alpha 130 70 45", "place Bravo 140 105 90", "place Xray 150 60 270", "place Yankee 135 90 0")


def new_desk(given=None, scenario=SQUADRONS, **options):
    desk = Desk(given or Sources(), **{"seed": 1} | options)
    for line in (f'scenario "{scenario}"', *CLOSE_QUARTERS):
        desk.give(REFEREE, line)
    return desk


def verdict(desk, line):
    try:
        desk.give(REFEREE, line)
    except Refusal as refusal:
        return refusal.code
    return "ok"


def further_dice(chance):
    dice = [str(chance.choice([1, 2, 2, 2, 3])) for _ in range(chance.choice([0, 0, 1, 2, 5]))]
    return f" then {' '.join(dice)}" if dice else ""


def random_step(chance, game, unit):
    target = chance.choice(game.in_action(1 - unit.side) * 4 + list(game.units)).name
    x, y, heading = unit.at or (100, 100, 0)
    east, north = chance.randint(-9, 9), chance.randint(-9, 9)
    die = chance.choice(["", "", chance.randint(0, 12), f"{chance.randint(1, 12)} crit {chance.randint(1, 6)}"])
    tape = chance.choice(["", "", "", f"r{chance.randint(0, 50)}", "end-on", "clear", "mod -2"])
    if game.rules.all_formulas:
        tape = chance.choice([tape, tape, tape, "bow", "stern"]) + further_dice(chance)
    if game.switched_on and chance.random() < 0.4:
        dice = chance.choice(["", "1", "6", "6 5"])
        steps = ["smoke", "evade", "lay", "barrage port", "withdraw west", f"mine {dice}", f"mine {target} {dice}"]
        return chance.choice([*steps, f"move 9 mine {dice}", f"planes {target} {die}", f"secondary {target} {tape}"])
    return chance.choice(
        [
            f"speed {unit.speed + chance.randint(-12, 12)}",
            *[f"move {chance.randint(0, 140) / 10}"] * 2,
            f"move {unit.card.length} {chance.choice(['port', 'starboard'])} {chance.choice(['', 10, 30])}",
            f"at {x + east:.4f} {y + north:.4f} {heading + chance.randint(-30, 30):.4f}",
            f"at {x + east:.0f} {y + north:.0f} {chance.choice(['', 'port', 'starboard 20'])}",
            *[f"fire {target} {die} {tape}"] * 3,
            f"torpedo {target} {die} {tape}",
            chance.choice(["done"] * 6 + ["withdraw", "aground", "nonsense"]),
        ]
    )


def random_correction(chance, game):
    name, number = chance.choice(game.units).name, chance.randint(0, 12)
    side = chance.randrange(2)
    deck = [unit.name for unit in game.in_action(side)]
    chance.shuffle(deck)
    if game.switched_on and chance.random() < 0.4:
        spot = f"{chance.randint(120, 160)} {chance.randint(55, 110)} {number + 1}"
        orders = [
            f"minefield {spot}",
            f"minefield {spot} timer 2",
            f"shoal {spot}",
            f"visibility {5 * number or 'none'}",
        ]
        return chance.choice(
            [*orders, f"set {name} mines 1", f"squadron Wolves: {', '.join(deck[:2])}", "steady mine 6"]
        )
    if game.rules.all_formulas and chance.random() < 0.5:
        effect = chance.choice(list(game.rules.critical_named))
        orders = [f"set {name} has {effect} {number % 3}", f"set {name} crew {number}", f"set {name} salvos 1"]
        return chance.choice([*orders, f"hit {name} {number}", f"set {name} hull {number}"]) + further_dice(chance)
    field = chance.choice(["hull", "speed", "max", "coefficient", "admiral", "fire", "rudder", "reload", "sinking"])
    return chance.choice(
        [
            *[f"set {name} {field} {number}"] * 3,
            f"hit {name} {number}",
            f"deck {game.sides[side]} {', '.join(deck)}",
            f"mark {name} smoke {number % 3 or ''}",
            f"timer {number} dusk # a comment",
            f"sequence {chance.choice(['loose', 'strict'])}",
            f"add {game.sides[side]} Soldati",
            f"measure {chance.choice(['rough', 'rough', 'exact'])}",
            f"place {name} {140 - number} {100 - number} {30 * number}",
        ]
    )


def random_line(chance, game, *, forcing=False):
    luck, side = chance.random(), game.side_to_play
    if luck < 0.15:
        return random_correction(chance, game)
    if luck < 0.25:
        order = chance.choice(["next", "steady", "time", "initiative 3 2"])
        return order + further_dice(chance) if game.rules.all_formulas else order
    if side is None:
        return "time" if game.under_way else "initiative"
    unit = chance.choice(
        [*[game.active] * 6 * bool(game.active), *game.waiting(side), *game.waiting(1 - side) * 2, *game.units[:1]]
    )
    steps = " ".join(random_step(chance, game, unit) for _ in range(chance.choice([0, 1, 1, 1, 2, 3])))
    return f"{'force ' * (forcing and luck > 0.9)}{unit.name} {steps}"


def random_amendment(chance, desk):
    """One that must be accepted, with what it makes of the game's script."""
    lines = desk.export().splitlines()
    number = chance.randint(1, len(lines) - 2)
    then, old = desk.referee.game_before(number), lines[number + 1]
    name, other = (unit.name for unit in chance.sample(then.units[:4], 2))
    hit = f"set {name} hull {chance.choice([0, 0, 1, 5, 9])}"
    kind = chance.choice(["void", "insert", "fix", "swap"])
    if kind == "swap":
        swapped = [re.sub(f"{name}|{other}", lambda found: other if found[0] == name else name, line) for line in lines]
        return f"swap {name} {other} from {number}", lines[: number + 1] + swapped[number + 1 :]
    if kind == "insert":
        return f"insert {number} {hit}", [*lines[: number + 1], hit, *lines[number + 1 :]]
    if kind == "void" and not re.search(r"\b(initiative|time)\b", old):
        return f"void {number}", [*lines[: number + 1], *lines[number + 2 :]]
    return f"force fix {number} {hit}", [*lines[: number + 1], hit, *lines[number + 2 :]]
