"""Saying where a ship is. The table is 240 x 180."""

import pytest

from support import Game, admiral, scenario, ship


def fleet(lines=""):
    path = scenario([ship(name) for name in ("Zara", "Fiume", "Pola", "MAS 501")], [ship("Nelson"), ship("Void")])
    return Game(f"sequence loose; {lines}", path)


def where(game, name):
    return pytest.approx((game[name]["x"], game[name]["y"], game[name]["heading"]), abs=0.01)


POINTS = {
    "60 20 45": (60, 20, 45),
    "e40 n25 90": (200, 155, 90),
    "n25 e40 90": (200, 155, 90),
    "s25 w40 n": (40, 25, 0),
    "o40 S25 s": (40, 25, 180),
    "40 n25 ssw": (40, 155, 202.5),
    "n25 40 sso": (40, 155, 202.5),
    "25 e40 no": (200, 25, 315),
    "e 40,5 n 25cm ovest": (199.5, 155, 270),
    "60 20 w": (60, 20, 270),
    "60 20 o": (60, 20, 0),
    "60 20 45 o": (60, 20, 45),
    "60, 20, nord-est": (60, 20, 45),
}


@pytest.mark.parametrize("order", ["place za", "za at"])
@pytest.mark.parametrize("point", POINTS)
def test_a_point_and_a_heading(order, point):
    assert where(fleet(f"{order} {point}"), "Zara") == POINTS[point]


@pytest.mark.parametrize("point", ["e40 w25", "n40 s25", "o1 w2"])
def test_two_edges_of_one_axis_are_refused(point):
    assert "same way" in fleet().refusal(f"place za {point}").message


def test_a_compass_point_is_read_only_after_a_point():
    game = fleet("place ne 60 60 e")
    assert game.refusal("za s").code == "bad_order"
    assert game.give("za at 60 20 e f ne r40 5").attack["target"] == "Nelson"


def test_an_edge_is_kept_as_it_was_measured():
    game = fleet("table 240 180; place za e40 n25 n; fix 2 table 200 150")
    assert where(game, "Zara") == (160, 125, 0)


LINES = {
    "za, fi, po 60 50 n": [(60, 50), (60, 35), (60, 20)],
    "za,fi,po 60,5 50 e astern 12": [(60.5, 50), (48.5, 50), (36.5, 50)],
    "za, fi, po 60 50 n abreast 12": [(60, 50), (72, 50), (84, 50)],
    "za, fi, po e40 n25 s di-fronte": [(200, 155), (185, 155), (170, 155)],
    "mas 501, za, -, fi, po 60, 90 w in-fila 10": [(70, 90), (90, 90), (100, 90)],
}


@pytest.mark.parametrize("line", LINES)
def test_a_line_of_ships(line):
    game = fleet(f"place {line}")
    assert [(game[name]["x"], game[name]["y"]) for name in ("Zara", "Fiume", "Pola")] == LINES[line]
    assert game["Pola"]["heading"] == game["Zara"]["heading"]


def test_a_line_names_each_ship_once_and_warns_if_it_leaves_the_table():
    assert "twice" in fleet().refusal("place za, zara 60 20 n").message
    assert "Pola starts off the table" in fleet().give("place za, fi, po 60 20 n").text


def test_no_heading_draws_a_warning_only_if_she_has_none():
    game = fleet()
    assert ["no heading" in game.give("place fi 45 60").text for _ in range(2)] == [True, False]


ISLANDS = {
    "Rock 100 80, 120 80, 120 100": {"name": "Rock", "outline": [[100, 80], [120, 80], [120, 100]]},
    "100 80 120 80 120 100": {"name": "#1", "outline": [[100, 80], [120, 80], [120, 100]]},
    "Old Man 100,5 80, e120 80, 120 n80": {"name": "Old Man", "outline": [[100.5, 80], [120, 80], [120, 100]]},
    "Rock 30 140 6": {"name": "Rock", "centre": [30, 140], "radius": 6},
    '"E 4" 30,5 140 6': {"name": "E 4", "centre": [30.5, 140], "radius": 6},
    "100,80 120,80 12,5": {"name": "#1", "centre": [100.8, 120.8], "radius": 12.5},
}


@pytest.mark.parametrize("island", ISLANDS)
def test_an_island(island):
    game = fleet(f"note first; island {island}; fix 2 note ruled again")
    assert game.give("map").answer["islands"] == [ISLANDS[island]]


@pytest.mark.parametrize(
    "corners",
    [
        "100,80 120,80 120,100",
        "1 2,3 4,5 6,7 8,9 10",
        "1,2 3,4 5,6 7,8 9,1 2,3",
        "0 0, 9 9, 9 0, 0 9",
        "1 2, 3 4",
        "1 2 3 4 5",
    ],
)
def test_an_island_that_is_unclear_or_unsound_is_refused(corners):
    assert fleet().refusal(f"island Rock {corners}").code in ("bad_number", "bad_order")


def test_a_scenario_takes_edges_and_compass_points():
    red = [ship("Anna") | {"at": ["n25", "e40"], "heading": "ssw"}, ship("Cora") | {"at": "o40 s25", "heading": "NO"}]
    game = Game("", scenario(red, [ship("Bea")], table=[200, 150]))
    assert (where(game, "Anna"), where(game, "Cora")) == ((160, 125, 202.5), (40, 25, 315))
    bad = scenario([ship("Anna") | {"at": ["e40", "w25"]}], [ship("Bea")])
    assert "scenario.yaml:1: " in admiral("check", bad, status=2).out


def test_new_words_leave_old_lines_as_they_were():
    path = scenario(
        [ship(name) for name in ("Void", "Swap", "Measure", "Beamish")], [ship("Blocked"), ship("La Copertana")]
    )
    game = Game("sequence loose", path)
    assert [game.give(name) and game.state["active"] for name in ("void", "swap", "measure m5")] == [
        "Void",
        "Swap",
        "Measure",
    ]
    assert game.give("f la coperta r20 5").attack["target"] == "La Copertana"
    assert game.give("void f blocked r20 5").attack["target"] == "Blocked"
    assert "Beamish is active" in game.give("fix 6 beam").text
    assert "struck out" in game.give("void 6").text
