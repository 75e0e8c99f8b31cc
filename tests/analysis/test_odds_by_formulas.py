"""Under random formulas, the odds and `targets` agree with what the referee rules on every throw of the dice."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from admiral_ref.desk.desk import Desk
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.formulas import MayNotFire, NoSalvosLeft
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from admiral_ref.rules.orders import TIME_PHASE, Act, Attack, Tape
from random_orders import new_desk, random_line, verdict
from random_rulesets import formula_ruleset
from support import WHOLE_BOX, admiral, write

SHIPS = "ships: {Lampo: {class: Soldati, torpedo: 1}, Mule: {class: Tribal, hull: 13, armour: 4}}"
TURNS = 2


def every_decision(game, order, answers=(), chance=Fraction(1)):
    outcome = decide(game, order, DiceSource(answers, roll=False))
    if not isinstance(outcome, NeedDie):
        yield outcome, chance
        return
    throws = Counter(map(sum, product(range(1, outcome.dice.faces + 1), repeat=outcome.dice.number)))
    for value, ways in throws.items():
        yield from every_decision(game, order, (*answers, value), chance * ways / throws.total())


def after(games, order):
    """Return the chance of each game in which Mule is still afloat after that order. A forbidden shot is left out."""
    found = Counter()
    for game, chance in games.items():
        try:
            waits = order != TIME_PHASE and game.unit("Lampo").timer("reload")
            ruled = [(game, 1)] if waits else [(each.game, share) for each, share in every_decision(game, order)]
        except (MayNotFire, NoSalvosLeft):
            ruled = [(game, 1)]
        for each, share in ruled:
            if not each.winner:
                found[each._replace(dice_used=0)] += chance * share
    return found


@pytest.mark.parametrize("seed", [1, 3, 4, 5, 7])  # brute force takes minutes under the rulesets of some others
def test_the_odds_equal_brute_force_through_the_referee(seed):
    rules, ships = write("own.yaml", formula_ruleset(seed, steady=True)), write("ships.yaml", SHIPS)
    weapon, flags = ("torpedo", ["--torpedo"]) if seed % 2 else ("guns", [])
    desk = Desk(Sources(rules=str(rules), ships=(str(ships),)))
    for line in ("side Red: Lampo", "side Blue: Mule", "sequence loose"):
        desk.give(REFEREE, line)
    game, shot = desk.referee.game, Act("Lampo", (Attack(weapon, "Mule", tape=Tape(19)),))
    asked = ("odds", "Lampo", "Mule", "--range", 19, "--turns", TURNS, "--rules", rules, "--ships", ships, *flags)
    found = admiral(*asked, "--json").json

    odds, damage = Counter(), 0
    for decision, chance in every_decision(game, shot):
        hit = next(fact for fact in decision.facts if fact.key == "shot")
        odds[hit.severity] += chance
        damage += chance * hit.damage
    assert all(Fraction(found["odds"][name]["fraction"]) == odds[name] for name in ("miss", "light", "heavy"))
    assert Fraction(found["expected_damage"]["fraction"]) == damage

    games, wrecked = {game: 1}, []
    for _ in range(TURNS):
        games = after(after(games, shot), TIME_PHASE)
        wrecked.append(1 - sum(games.values()))
    assert [Fraction(each["fraction"]) for each in found["wreck_within"]] == wrecked


@pytest.mark.parametrize("seed", range(6))
def test_fire_accepts_just_what_targets_offers(seed):
    chance, compared = random.Random(seed), 0
    desk = new_desk(Sources(rules=str(write("own.yaml", formula_ruleset(seed)))), WHOLE_BOX)
    for _ in range(6):
        verdict(desk, "sequence loose")
        game = desk.referee.game
        for unit in [] if game.winner or game.active else game.waiting(0) + game.waiting(1):
            for row in desk.give(REFEREE, f"targets {unit.name}").data:
                for word, offered in (("fire", row["can_fire"]), ("torpedo", row["can_torpedo"])):
                    if offered is not None and not row["doubts"]:
                        code, compared = verdict(desk, f"{unit.name} {word} {row['target']}"), compared + 1
                        assert (code == "ok") == offered, (unit.name, word, row, code)
                        if offered:
                            desk.give(REFEREE, "undo")
        for _ in range(8):
            verdict(desk, random_line(chance, desk.referee.game))
        verdict(desk, "time")
    assert compared
