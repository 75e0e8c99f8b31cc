"""The captain under `measure rough`, where a hand moves its models. benchmarks/by_turns.py counts its accidents."""

import re

import pytest

from admiral_ref.captain.command import next_order
from admiral_ref.captain.courses import Leg
from admiral_ref.captain.levels import LEVELS
from admiral_ref.captain.margins import chance_of_mishap
from admiral_ref.captain.outlook import Outlook
from admiral_ref.captain.simulation import Tally, fight
from admiral_ref.captain.stakes import Stakes
from admiral_ref.desk.desk import Desk
from admiral_ref.rules.facts.combat import Shot
from admiral_ref.rules.facts.movement import Moved, StoppedShort
from admiral_ref.rules.model.covariance import Covariance
from admiral_ref.rules.model.plane import Reading, ahead
from admiral_ref.rules.model.seats import REFEREE, seat_of
from admiral_ref.rules.model.state import Activation, Sources
from admiral_ref.rules.orders import At, Move, Place
from benchmarks.tables import COASTS, coast, trial_from
from support import Game, scenario, ship, write

both_levels = pytest.mark.parametrize("level", LEVELS)
UNARMED = {"die": "none", "coefficient": 0, "torpedo": 0}
SHORE = [[20, 60], [220, 60], [220, 80], [20, 80]]  # its north side lies along y = 80


def hulk(at):
    return ship("Hulk", at, speed=0, **UNARMED)


def desk_for(path, lines):
    desk = Desk(Sources(), seed=1)
    for line in (f"scenario {path}", *lines.split(";")):
        desk.give(REFEREE, line)
    return desk


def captains_go(desk, level):
    """Give the captain's order for Red, and return it with its facts."""
    order = next_order(desk.view(seat_of(0)).game, 0, LEVELS[level])
    return order, desk.give(REFEREE, order).facts


def chance_on_a_leg(at, heading, spread, **perils):
    """Return the chance of a mishap on a leg of 4 cm, for a ship of 10 cm."""
    path = scenario([ship("Anna", at, heading, length=10)], [hulk((200, 170))], **perils)
    game = desk_for(path, "measure rough").referee.game
    anna, level = game.unit("Anna")._replace(covariance=spread), LEVELS["quick"]
    outlook = Outlook(game, anna, Activation("Anna"), level, Stakes(game, level.weights))
    return chance_of_mishap(outlook, anna, (Leg(4),), [anna.at, ahead(anna.at, 4)], 0.0, None)


# With the leg's 0.25 and the 0.25 of setting her down, this makes a sigma of 4 cm north and south.
ALONG_THE_MERIDIAN = Covariance(yy=15.5)
PERILS = {  # where she starts, heading south, so as to go from two sigmas off to one
    "a shore, which her bow meets": (93, {"islands": [{"outline": SHORE}]}),
    "a round island": (93, {"islands": [{"centre": [100, 70], "radius": 10}]}),
    "mines, which her tower meets": (88, {"minefields": [{"outline": SHORE}]}),
    "the edge": (8, {}),
}


@pytest.mark.parametrize("peril", PERILS)
def test_the_chance_of_a_mishap_is_that_of_the_normal_curve(peril):
    y, perils = PERILS[peril]
    assert chance_on_a_leg((100, y), 180, ALONG_THE_MERIDIAN, **perils) == pytest.approx(0.1587 - 0.0228, abs=0.002)


def test_an_error_along_a_shore_is_no_danger():
    assert chance_on_a_leg((100, 93), 180, Covariance(xx=15.5), islands=[{"outline": SHORE}]) == 0


def test_leaving_a_shore_is_no_danger():
    assert chance_on_a_leg((100, 86), 0, ALONG_THE_MERIDIAN, islands=[{"outline": SHORE}]) == 0


@both_levels
@pytest.mark.parametrize("peril", ["islands", "minefields"])
def test_it_draws_away_from_a_peril_that_is_within_its_error(peril, level):
    path = scenario([ship("Anna", (40, 82), 90)], [hulk((230, 82))], **{peril: [{"outline": SHORE}]})
    desk = desk_for(path, "measure rough 4; place Anna 40 82 90; initiative Red")
    _, facts = captains_go(desk, level)
    assert any(isinstance(each, Moved) for each in facts) and not any(isinstance(each, StoppedShort) for each in facts)
    anna = desk.referee.game.unit("Anna")
    assert anna.at.y > 82 and anna.at.heading < 90


@both_levels
@pytest.mark.parametrize("seed", range(len(COASTS)), ids=COASTS)
def test_caution_does_not_keep_it_from_any_kind_of_coast(seed, level):
    trial = trial_from(coast(seed))
    trial = trial._replace(game=trial.game._replace(rough=1.5), captain=level)

    def commander(game, side):
        due = [each for each in game.units if each.needs_measuring]
        if due and game.under_way:
            return Place((due[0].name,), At(Reading(*due[0].at[:2])))
        return next_order(game, side, LEVELS[level])

    referee, tally = fight(trial, 1, (commander, commander)), Tally()
    tally.count(referee)
    assert referee.game.winner == "Red" and not tally.accidents


@both_levels
def test_it_still_fights_when_nobody_measures(level):
    trial = trial_from(coast(0))
    assert fight(trial._replace(game=trial.game._replace(rough=1.5), captain=level), 1).game.winner == "Red"


@both_levels
def test_of_two_like_targets_it_takes_the_one_not_in_doubt(level):
    anna = ship("Anna", (100, 90), 0, speed=0, torpedo=0)
    game = desk_for(scenario([anna], [hulk((10, 10))]), "initiative Red").referee.game
    edge = game.weapons["guns"].edges_on(game.unit("Anna").card)[0]
    # A point less of armour makes the one near the band's edge a slightly better target.
    blue = [
        ship("Near edge", (100 + edge - 0.5, 90), speed=0, armour=3, **UNARMED),
        ship("Plain", (100 - edge + 6, 90), speed=0, armour=4, **UNARMED),
    ]
    for measure, target in (("exact", "Near edge"), ("rough", "Plain")):
        lines = f"measure {measure}; place Anna 100 90 0; initiative Red"
        _, facts = captains_go(desk_for(scenario([anna], blue), lines), level)
        assert [each.target for each in facts if isinstance(each, Shot)] == [target]


@both_levels
def test_its_legs_are_whole_centimetres(level):
    rules = write("rules.yaml", "cm_per_knot: 0.37\n")
    path = scenario([ship("Anna", (40, 40), 0)], [hulk((200, 120))], rules=str(rules))
    order, _ = captains_go(desk_for(path, "measure rough; initiative Red"), level)
    legs = [step.cm for step in order.steps if isinstance(step, Move)]
    assert legs and all(cm == int(cm) for cm in legs)


def test_a_suggestion_says_where_the_model_should_stand():
    path = scenario([ship("Anna", (200, 20), 0) | {"speed": 30}], [hulk((200, 178))])
    assert "She should end up at" not in Game("initiative Red", path).give("suggest Anna").text
    game = Game("measure rough; initiative Red", path)
    text = game.give("suggest Anna").text
    game.give(re.search("write: (.*)", text)[1])
    at = game["Anna"]
    assert f"She should end up at e{240 - at['x']:.0f} s{at['y']:.0f} " in text
