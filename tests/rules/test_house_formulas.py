"""Our rules written as formulas rule just as our rules do."""

import random
from itertools import product

import pytest

from admiral_ref.files.definitions.library import given_sources, library_for
from admiral_ref.rules.combat.gunnery import take_aim
from admiral_ref.rules.combat.results import shot_ways
from admiral_ref.rules.movement.speeds import fresh_unit
from support import ROOT, WHOLE_BOX, admiral

FORMULAS = ROOT / "data" / "rules" / "house-formulas.yaml"
SPEEDS = (-10, 0, 1, 10, 11, 24, 25, 32, 33)  # on both sides of each limit


def rulings(rules, name, attacker, target, cm, end_on):
    aim = take_aim(rules, attacker, target, rules.weapon(name), cm, end_on)
    return [each[:2] for each in aim.modifiers], [hit[:4] for _, hit, _ in shot_ways(rules, aim)]


@pytest.mark.parametrize("name", ["guns", "torpedo", "secondary", "planes"])
def test_every_face_band_arc_and_pair_of_classes(name):
    house, formulas = (library_for(given_sources(each, ())) for each in (None, FORMULAS))
    units = [fresh_unit(house.rules, each.name, 0, each.card) for each in house.catalogue.classes.values()]
    weapon, chance = house.rules.weapon(name), random.Random(1)
    # One class stands for all those with the same figures for this weapon. Speeds and damage vary from shot to shot.
    attackers = {(weapon.faces_on(each.card), weapon.strength_of(each)): each for each in units}
    targets = {(each.card.armour, each.card.category): each for each in units}
    armed = [each for (faces, _), each in attackers.items() if faces]
    assert armed
    for attacker, target in product(armed, targets.values()):
        for cm, end_on in product(weapon.edges_on(attacker.card), {False, not weapon.side_arcs_only}):
            hull, timers = attacker.card.hull // 2 + chance.randrange(2), chance.choice([(), (("director", 1),)])
            firing = attacker._replace(speed=chance.choice(SPEEDS), hull=hull, timers=timers)
            shot = (name, firing, target._replace(speed=chance.choice(SPEEDS)), cm, end_on)
            assert rulings(formulas.rules, *shot) == rulings(house.rules, *shot), shot


@pytest.mark.parametrize("scenario", ["river-plate", WHOLE_BOX], ids=["plain", "optional rules"])
def test_the_same_battles_are_fought(scenario):
    def battle(name, *options):
        admiral("simulate", scenario, "--games", 1, "--seed", 3, "--jobs", 1, "--save", name, *options)
        return [line["order"] for line in admiral("log", name, "--json").json], admiral("status", name, "--json").json

    (orders, state), (our_orders, our_state) = battle("a.jsonl", "--rules", FORMULAS), battle("b.jsonl")
    assert orders == our_orders
    assert state["units"] == our_state["units"]
