"""What the captain makes of land, missions and the optional rules. benchmarks/ measures it over many more battles."""

import re

import pytest

from admiral_ref.captain.command import next_order
from admiral_ref.captain.estimates import chance_of_at_least
from admiral_ref.captain.levels import LEVELS
from admiral_ref.captain.lines_of_fire import hidden
from admiral_ref.captain.simulation import Tally, fight
from admiral_ref.rules.model.geometry import outlined_area
from admiral_ref.rules.model.seats import known_to, seat_of
from admiral_ref.rules.model.state import Area
from benchmarks.tables import COASTS, coast, trial_from, trial_of
from support import Game, admiral, scenario, ship

both_levels = pytest.mark.parametrize("level", LEVELS)
UNARMED = {"die": "none", "coefficient": 0, "torpedo": 0}
WALL = [[110, 0], [130, 0], [130, 130], [110, 130]]


def hulk(at):
    return ship("Hulk", at, speed=0, **UNARMED)


def fought(path, level, number=1):
    referee, tally = fight(trial_of(path)._replace(captain=level), number), Tally()
    tally.count(referee)
    assert not tally.accidents
    return referee


def orders_of(referee):
    return "\n".join(entry.text for entry in referee.history.entries)


def advice(red, blue, lines="initiative Red", **more):
    game = Game(lines, scenario(red, blue, **more))
    return game, game.give("suggest Anna")


@both_levels
def test_it_rounds_a_cape(level):
    pola, henry = {"name": "Pola", "at": [70, 40], "heading": 90}, {"name": "Patrick Henry", "at": [170, 40]}
    path = scenario([pola], [henry | {"heading": 180}], islands=[{"outline": WALL}])
    found = admiral("simulate", path, "--games", 3, "--seed", 1, "--jobs", 1, "--captain", level, "--json").json
    assert (found["wins"]["Red"], found["captain"]) == (3, level)


@both_levels
@pytest.mark.parametrize("seed", range(len(COASTS)), ids=COASTS)
def test_it_arrives_on_each_kind_of_coast(seed, level):
    assert fight(trial_from(coast(seed))._replace(captain=level), 1).game.winner == "Red"


@both_levels
def test_it_backs_out_of_a_dock_too_narrow_to_turn_in(level):
    dock = [[20, 70], [80, 70], [80, 82], [30, 82], [30, 98], [80, 98], [80, 110], [20, 110]]
    path = scenario([ship("Anna", (45, 90), 270) | {"speed": 0}], [hulk((220, 90))], islands=[{"outline": dock}])
    referee = fought(path, level)
    assert referee.game.winner == "Red" and "speed -" in orders_of(referee)


@both_levels
@pytest.mark.parametrize("peril", ["shoals", "minefields"])
def test_it_goes_round_a_shoal_or_a_minefield(peril, level):
    anna = ship("Anna", (70, 40), 90, die="d6", torpedo=0)
    referee = fought(scenario([anna], [hulk((200, 40))], **{peril: [{"outline": WALL}]}), level)
    assert referee.game.winner == "Red" and "mine" not in orders_of(referee)


@both_levels
def test_a_minefield_hidden_from_it_changes_no_order(level):
    def order(**more):
        path = scenario([ship("Anna", (40, 90), 90)], [ship("Bea", (200, 90))], modules=["mines"], **more)
        game = Game("initiative Red", path).battle._desk.referee.game
        return next_order(known_to(game, seat_of(0)), 0, LEVELS[level])

    field = {"centre": [68, 90], "radius": 6, "hidden": True}
    assert order(minefields=[field | {"side": "Blue"}]) == order() != order(minefields=[field | {"side": "Red"}])


@both_levels
def test_it_runs_a_convoy_round_a_cape_for_its_edge(level):
    mission = {"Red": [{"exit": "all", "edge": "east", "points": 10}], "Blue": [{"sink": "all", "points": 10}]}
    convoy = [ship(name, (60, y), 90, speed=15, **UNARMED) for name, y in (("Anna", 40), ("Alba", 60))]
    game = fought(
        scenario(convoy, [hulk((20, 20))], islands=[{"outline": WALL}], mission=mission, turns=25), level
    ).game
    assert game.winner == "Red" and [unit.tally.left_by for unit in game.units[:2]] == ["east", "east"]


def test_an_escort_screens_her_convoy():
    mission = {"Red": [{"exit": ["Maria"], "edge": "east", "points": 30}], "Blue": [{"sink": ["Maria"], "points": 30}]}
    red = [ship("Anna", (100, 60), 90), ship("Maria", (110, 40), 90, speed=12, **UNARMED)]
    assert "screens Maria" in advice(red, [ship("Bea", (120, 170), 180)], mission=mission, turns=14)[1].text


def test_it_withdraws_a_cripple_when_that_scores():
    # With 4 hull she is nearly sure to be sunk, for 20 points. Her friend is out of everybody's reach.
    red, blue = [ship("Anna", (15, 90)) | {"hull": 4}, ship("Alba", (230, 10))], [ship("Bea", (50, 90))]
    mission = {"Red": [{"sink": "all", "points": 5}], "Blue": [{"sink": "all", "points": 20}]}
    game, ruling = advice(red, blue, mission=mission, turns=3)
    assert re.search("(fire|torpedo) Bea.* withdraw west$", ruling.order)
    game.give(ruling.order)
    assert game["Anna"]["status"] == "withdrawn"


def test_its_last_ship_does_not_leave_and_so_lose():
    assert "withdraw" not in advice([ship("Anna", (15, 90)) | {"hull": 4}], [ship("Bea", (50, 90))], turns=3)[1].order


def test_a_leader_hides_behind_land_in_the_last_turn():
    # She keeps 40 of 40 against 30 of 40, and has no guns. Only cover can hold that lead.
    red, blue = [ship("Anna", (100, 62), 0, **UNARMED)], [ship("Bea", (150, 90), speed=0) | {"hull": 30}]
    game, ruling = advice(red, blue, islands=[{"centre": [115, 90], "radius": 9}], turns=1)
    assert game.give("los Bea Anna").answer["clear"] and "out of sight of Bea" in ruling.text
    assert not game.give(f"{ruling.order}; los Bea Anna").answer["clear"]


def test_it_closes_when_behind_and_keeps_away_when_ahead():
    def range_after(hull, enemy_hull):
        red, blue = [ship("Anna", (40, 90)) | {"hull": hull}], [ship("Bea", (175, 90)) | {"hull": enemy_hull}]
        game, ruling = advice(red, blue, turns=2)
        return game.give(f"{ruling.order}; los Anna Bea").answer["range"]

    assert range_after(30, 40) < 135 <= range_after(40, 30)


def test_it_makes_smoke_when_it_cannot_answer():
    red = [ship("Anna", (100, 90), category=2, **UNARMED)]
    game, ruling = advice(red, [ship("Bea", (140, 90))], modules=["smoke"])
    assert "make smoke" in ruling.text and not game.give(f"{ruling.order}; los Bea Anna").answer["clear"]


@pytest.mark.parametrize(("modifier", "evades"), [(-6, True), (0, False)])
def test_it_evades_only_if_the_rulesets_figures_make_it_pay(modifier, evades, tmp_path):
    (rules := tmp_path / "r.yaml").write_text(f"modules: [evasion]\nevading_modifier: {modifier}\nevasion_miss_at: 0")
    path = scenario([ship("Anna", (100, 90), coefficient=1, torpedo=0)], [ship("Bea", (150, 90), coefficient=9)])
    assert ("evade" in Game("initiative Red", path, rules=rules).give("suggest Anna").order) == evades


def test_it_fires_its_secondaries_beside_its_main_guns():
    red = [ship("Anna", (100, 90), torpedo=0, secondary={"coefficient": 2, "die": "d8"})]
    order = advice(red, [ship("Bea", (130, 100), hull=200)], modules=["secondaries"])[1].order
    assert "fire Bea" in order and "secondary Bea" in order


def test_a_second_shot_waits_for_a_first_that_may_sink_its_target():
    red = [ship("Anna", (100, 90), torpedo=0, secondary={"coefficient": 2, "die": "d8"})]
    _, ruling = advice(red, [ship("Bea", (130, 100)) | {"hull": 3}], modules=["secondaries"])
    assert ruling.order.count("Bea") == 1 and ruling.order.endswith("Bea") and "Ask again" in ruling.text


def test_it_launches_a_barrage_at_an_enemy_that_it_cannot_see():
    red, blue = [ship("Anna", (100, 80), die="none", speed=12)], [ship("Bea", (112, 82), category=5, speed=9)]
    assert "barrage" in advice(red, blue, modules=["barrage"], visibility=2)[1].order


def test_it_lays_mines_before_a_pursuer():
    red = [ship("Anna", (100, 90), mines=2, **UNARMED)]
    assert " lay" in advice(red, [ship("Bea", (100, 72), category=5)], modules=["mines"])[1].order


def test_it_keeps_dark_rather_than_show_itself_for_a_feeble_shot():
    # Her radar finds Bea, whose armour her d6 cannot pierce. Lit, she would be seen from 60 cm.
    red = [ship("Anna", (100, 90), die="d6", coefficient=1, torpedo=0, radar=45, speed=0)]
    blue = [ship("Bea", (143, 90), armour=9, coefficient=9, speed=0)]
    assert "guns silent" in advice(red, blue, visibility=30)[1].text


def test_best_stacks_last_the_ship_whose_shot_improves_by_waiting():
    # Bea is under Alba's guns already. Anna has no shot until Bea, who runs straight at her, has moved.
    red = [ship("Anna", (100, 20), speed=0, torpedo=0), ship("Alba", (120, 120), speed=0, torpedo=0)]
    path = scenario(red, [ship("Bea", (100, 115), 180) | {"speed": 30}])
    game = known_to(Game("", path).battle._desk.referee.game, seat_of(0))
    assert [next_order(game, 0, level).units for level in LEVELS.values()] == [("Alba", "Anna")] * 2


def test_a_certain_wreck_is_no_more_than_certain():
    assert chance_of_at_least(tuple((5, 1 / 9) for _ in range(9)), 1) == 1


SCREENS = {
    "a circle": Area("", (10, 0), 2),
    "a convex outline": outlined_area("", [(8, -2), (12, -2), (12, 2), (8, 2)]),
    "a hollow outline": outlined_area("", [(8, -2), (12, -2), (9, 0), (12, 2), (8, 2)]),
}


@pytest.mark.parametrize("screen", SCREENS)
def test_its_estimate_of_what_is_hidden(screen):
    behind, before, beside, opposite = 20 + 1j, 5 + 0j, 20 + 8j, -20 + 0j
    assert hidden([SCREENS[screen]], 0j, [behind, before, beside, opposite]) == [True, False, False, False]


@both_levels
@pytest.mark.parametrize("knots", [8, 11, 14])
@pytest.mark.parametrize(("at", "heading"), [((45, 44), 270), ((30, 100), 315), ((60, 20), 225)])
def test_a_slow_ship_comes_round_on_an_empty_table(at, heading, knots, level):
    path = scenario([ship("Anna", at, heading, speed=knots)], [hulk((175, 40))], table=[180, 120])
    assert fought(path, level).game.winner == "Red"


def test_a_penalty_is_no_reason_to_leave_or_to_hold_fire():
    mission = {"Red": [{"sink": "all", "points": 10}, {"exit": "all", "edge": "east", "points": -30}]}
    order = advice([ship("Anna", (225, 90))], [hulk((185, 90))], mission=mission, turns=5)[1].order
    assert "Hulk" in order and "withdraw" not in order


def test_it_does_not_leave_by_an_edge_that_is_harmless(tmp_path):
    (rules := tmp_path / "r.yaml").write_text("edge_withdraws: no")
    game = Game("initiative Red", scenario([ship("Anna", (235, 90), 90)], [hulk((20, 90))]), rules=rules)
    assert "withdraw" not in game.give("suggest Anna").order


def test_its_last_ship_takes_a_draw_for_a_loss():
    mission = {"Red": [{"exit": "all", "edge": "east", "points": 10}], "Blue": [{"survive": "all", "points": 10}]}
    game, ruling = advice([ship("Anna", (215, 90))], [hulk((20, 20))], mission=mission, turns=1)
    game.give(ruling.order)
    assert game.state["winner"] == "draw"


def test_it_fights_on_where_land_closes_its_edge():
    mission = {"Red": [{"exit": "all", "edge": "east", "points": 50}, {"sink": "all", "points": 1}]}
    wall = {"outline": [[225, 0], [240, 0], [240, 180], [225, 180]]}
    path = scenario([ship("Anna", (170, 90), 90)], [hulk((30, 90))], mission=mission, islands=[wall])
    assert fought(path, "quick").game.units[1].hull == 0


def test_it_does_not_leave_through_mines_while_there_is_time():
    mission, field = {"Red": [{"exit": "all", "edge": "east", "points": 10}]}, {"centre": [236, 60], "radius": 2}
    path = scenario(
        [ship("Anna", (231, 60), **UNARMED)], [hulk((20, 20))], mission=mission, minefields=[field], turns=12
    )
    referee = fought(path, "quick")
    assert referee.game.units[0].tally.left_by == "east" and "mine" not in orders_of(referee)
