"""The first screen, `status`, the map, and positions as they are typed."""

import io
import re

import pytest
from rich.console import Console

from admiral_ref.desk.desk import Desk
from admiral_ref.files.definitions.scenario import bundled_scenarios
from admiral_ref.files.definitions.scenario_summaries import bundled_summaries
from admiral_ref.referee.view import LogLine
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.log import log_blocks
from admiral_ref.views.terminal.printing import draw
from admiral_ref.views.voice import voice_of
from support import Game, admiral, scenario, ship, write
from tools.summarise_scenarios import described

ROCK = {"name": "Rock", "centre": [124.5, 50], "radius": 5}
LANGUAGES = pytest.mark.parametrize("language", ["en", "it"])


def at_80_columns(language, *lines):
    """The rows that a terminal shows for the last line."""
    desk, screen = Desk(Sources(), seed=1), io.StringIO()
    reply = [desk.give(REFEREE, line) for line in lines][-1]
    console = Console(file=screen, width=80, height=24, force_terminal=True, color_system=None)
    draw(console, reply.screen(voice_of(language).for_game(desk.view(REFEREE).game)))
    return screen.getvalue().splitlines()


@pytest.mark.parametrize(
    ("language", "typed", "shown"),
    [
        ("en", "64.4 95.2 70", "w64 n25 ene"),
        ("en", "140.3 12 355", "e40 s12 n"),
        ("it", "64.4 95.2 270", "o64 n25 ovest"),
        ("it", "140.3 12 310", "e40 s12 no"),
    ],
)
def test_a_measured_position_is_shown_from_the_nearer_edges(language, typed, shown):
    # The table is 180 x 120.
    Game("measure rough", "training", save="g.jsonl")
    assert admiral("do", "g.jsonl", f"place Zara {typed}", "--lang", language).out.strip().endswith(shown)
    assert shown in " ".join(admiral("status", "g.jsonl", "--lang", language).out.split())


@LANGUAGES
def test_every_position_that_is_shown_can_be_typed_back(language):
    game = Game("measure rough", "training")
    for point in range(16):
        x, y, heading = 12 + 10 * point, 20 if point % 2 else 105, 22.5 * point
        rows = at_80_columns(language, "scenario training", "measure rough", f"place Zara {x} {y} {heading}")
        game.give(f"place Zara {rows[0].partition(': ')[2]}")
        assert [game["Zara"][key] for key in ("x", "y", "heading")] == [x, y, heading]


def test_json_and_exact_games_keep_their_figures():
    game = Game("", "training", save="g.jsonl")
    assert "x 64.4, y 95.2, heading 70°" in admiral("do", "g.jsonl", "place Zara 64.4 95.2 70").out
    game.give("measure rough")
    assert "x 64.4, y 95.2, heading 70°" in admiral("log", "g.jsonl", "--json").json[0]["text"][0]


def test_status_gives_an_error_only_for_a_ship_that_needs_measuring():
    path = scenario([ship("Anna", (20, 50), 90)], [ship("Bea", (20, 150), 90)])
    opening = f"scenario {path}", "measure rough", "sequence loose", "Anna done"
    assert "±" not in "".join(at_80_columns("en", *opening, "status"))
    # Eight moves by reckoning are well past the 8 cm at which we ask.
    rows = at_80_columns("en", *opening, *["time"] * 8, "place Bea 20 150 90", "status")
    assert [row.split()[0] for row in rows if re.search(r"measure her ±\d+$", row)] == ["Anna"]


@LANGUAGES
@pytest.mark.parametrize("name", ["calabria", "mers-el-kebir", "matapan-mission"])
def test_the_fleets_line_up_and_a_flagship_stays_with_her_value(language, name):
    first_side = next(iter(bundled_summaries()[name].ships))
    rows = at_80_columns(language, f"scenario {name}", f"initiative {first_side}", "status")
    assert max(map(len, rows)) <= 80
    assert len({row.index("/") + len(re.search(r"/(\d+)", row)[1]) for row in rows if re.search(r"\d/\d", row)}) == 1
    flagships = sum(unit["admiral"] > 0 for unit in Game("", name).state["units"])
    assert len(re.findall(r"(?:flagship|ammiraglia) \d", "\n".join(rows))) == flagships > 0


def test_the_map_frames_the_ships_and_names_the_islands_near_them():
    far = {"name": "Faraway", "centre": [20, 170], "radius": 5}
    path = scenario([ship("Anna", (100, 50), 90)], [ship("Bea", (110, 60))], islands=[ROCK, far])
    rows = at_80_columns("en", f"scenario {path}", "map")
    text = " ".join(" ".join(rows).split())
    west, south, east, north = map(int, re.search(r"Showing \((\d+) (\d+)\) to \((\d+) (\d+)\)", text).groups())
    assert 0 < west <= 80 and 130 <= east < 240 and 0 < south <= 30 and 80 <= north < 165
    assert all(name in text for name in ("Anna", "Bea", "Rock")) and "Faraway" not in text
    assert len(rows) < 24 and max(map(len, rows)) <= 80
    whole = admiral("scenarios", path).out
    assert "Faraway" in whole and "Showing" not in whole


@pytest.mark.parametrize("name", bundled_scenarios())
def test_a_summary_agrees_with_its_scenario_and_the_manual(name):
    """If not, run `python -m tools.summarise_scenarios`."""
    summary = bundled_summaries()[name]._asdict()
    assert summary == described(name) | {"median_turns": summary["median_turns"]}


@LANGUAGES
@pytest.mark.parametrize("games", [0, 1, 6])
def test_the_first_screen_fits_a_small_terminal(language, games):
    for number in range(games):
        write(f"the-run-for-montevideo-2026-01-01-{number}.jsonl", "")
    rows = admiral("play", "--lang", language).out.splitlines()
    assert len(rows) <= 23 and max(map(len, rows)) < 80
    battles = [row for row in rows if re.search(r"\d (v|-) ", row)]
    assert len(battles) == 20 and re.search("(Training|Addestramento)  ", battles[0])
    assert sum(bool(re.search("one-sided|impari", row)) for row in battles) == 3


@pytest.mark.parametrize(
    ("games", "answer", "title"),
    [
        (0, "1", "Calabria"),
        (0, "8", "Training"),
        (0, "9", "Barents Sea"),
        (2, "3", "Calabria"),
        (0, "river", "River Plate"),
        (0, "\ntraining", "Training"),
        (0, "montevideo", "The Run for Montevideo"),
        (0, "Training Ground", "Training Ground"),
    ],
)
def test_a_battle_is_chosen_by_its_number_name_or_title(games, answer, title):
    for number in range(games):
        write(f"old-{number}.jsonl", "")
    out = admiral("play", "--save", "g.jsonl", stdin=f"{answer}\n").out
    assert f"\n{title}, on a table" in out
    assert not answer.isdigit() or f"{answer} {title} " in out


@pytest.mark.parametrize(("answer", "orders"), [("", []), ("t", ["tape"])])
def test_a_pipe_is_not_given_the_loose_sequence(answer, orders):
    admiral("play", "training", "--save", "g.jsonl", stdin=f"{answer}\n")
    assert [line["order"] for line in admiral("log", "g.jsonl", "--json").json] == orders


def measured_screen(lines):
    path = scenario([ship("Anna of the Long Name", (60, 60), 90)], [ship("Bea", (90, 100))])
    return admiral("play", path, "--models", stdin="initiative Red\n" + lines).out


def test_a_measured_go_takes_one_row_and_why_has_each_leg():
    go, _, why = measured_screen("anna p m\nwhy\n").partition("> why")
    # Her length of 10 cm east, and the other 10 on 67.5°, is 79.2 63.8.
    assert "moves 10 cm, 22.5° port, 10 cm: w79 s64 ene" in go
    assert "turns 22.5° to port" in why and "turns 22.5° to port" not in go


def test_a_shortened_row_of_the_log_keeps_a_bare_m_apart():
    line = LogLine(3, 1, "Anna port move fire Bea roll 7 move 5", None, [], ())
    assert log_blocks(voice_of("en"), [line])[0].short.split(maxsplit=1)[1] == "Anna p m f Bea 7 m5"
