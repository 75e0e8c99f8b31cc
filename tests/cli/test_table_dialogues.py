"""A bare `fix`, a missing range and a due measurement, on a terminal of 80 x 24 and on a pipe."""

import pytest

from support import Game, admiral, scenario, ship, write

pytest.importorskip("pexpect", reason="there is no pseudo-terminal on this system")
from tools.terminal import Terminal

ROUGH = "measure rough; initiative Red"


def save(lines):
    red = [ship("Anna", (100, 50), 90), ship("Cora", (30, 20), 0)]
    blue = [ship("Bea", (120, 109), 90), ship("Dora", (30, 120), 0)]
    # Any move leaves a ship's error over this limit.
    Game(lines, scenario(red, blue, rules=str(write("r.yaml", "measure_beyond: 0.1"))), save="g.jsonl")


def game(lines, *more):
    save(lines)
    terminal = Terminal("play", "g.jsonl", *more)
    terminal.wait_for(at_end=">")
    return terminal


def orders():
    return [line["order"] for line in admiral("log", "g.jsonl", "--json").json]


def test_a_range_is_asked_for_and_a_die_is_fixed():
    with game("tape; sequence loose") as terminal:
        terminal.enter("an f be", "Tape, Anna to Bea?", at_end="end-on)")
        terminal.enter("50", at_end="rolls it)")
        terminal.enter("5", "Bea loses 10 hull", at_end="4>")
        terminal.enter("fix", "3  Anna fire Bea", at_end="(Enter: 3; q leaves)")
        terminal.enter("", "1  a wrong die: the 5", at_end="(Enter leaves)")
        terminal.enter("1", at_end="The right die?")
        terminal.enter("7", "Bea hull: 30 -> 28", at_end="[Y/n]")
        terminal.enter("", "Corrected.", at_end="4>")
        terminal.enter("fix an", at_end="q leaves)")
        terminal.enter("note instead", "Nothing is changed.", at_end="5>")
    assert orders()[2:] == ["Anna fire Bea range 50 roll 7", "note instead"]


def test_a_fix_is_left_in_italian_and_a_hidden_die_is_not_echoed():
    with game("tape; initiative Red 5", "--lang", "it") as terminal:
        terminal.enter("correggi", at_end="q esce)")
        terminal.enter("", "un dado sbagliato", at_end="(Invio esce)")
        terminal.enter("1", at_end="(nascosto)?")
        screen = terminal.enter("3", "(nascosto)? ...", at_end="[S/n]")
        terminal.enter("n", "Non cambia nulla.")
    assert " 3" not in screen.partition("(nascosto)")[2]


def test_a_measurement_is_asked_for_once_and_may_be_given_put_off_or_passed_over():
    with game(ROUGH) as terminal:
        terminal.enter("an m20 done", "Measure Anna", at_end="Enter: later)")
        terminal.enter("4 2", "from where we have Anna", at_end="Enter: later)")
        terminal.enter("121 50", "Anna is placed", at_end="5>")
        terminal.enter("be m10", at_end="6>")
        terminal.enter("co m10", "Measure Bea", at_end="Enter: later)")
        terminal.enter("", at_end="7>")
        terminal.enter("steady", "Measure Cora", at_end="Enter: later)")
        terminal.enter("note instead", at_end="9>")
    assert "Measure Dora" not in terminal.everything
    assert orders()[3:] == ["place Anna 121 50", "Bea move 10", "Cora move 10", "steady", "note instead"]


def test_a_ship_is_measured_as_soon_as_her_move_is_over_and_is_not_asked_for_twice_in_a_go():
    with game(ROUGH) as terminal:
        terminal.enter("an m", "Measure Anna", at_end="Enter: later)")
        terminal.enter("121 50", "Anna is placed", at_end="5>")
        terminal.enter("be m", "Measure Bea", at_end="Enter: later)")
        terminal.enter("", at_end="6>")
        terminal.enter("done", "To be measured: Bea", at_end="7>")
        terminal.enter("co m", "Measure Cora", at_end="Enter: later)")
        screen = terminal.enter("do m5", "To be measured: Cora, Bea", at_end="9>")
    assert screen.count("Measure Cora") == 1
    assert orders()[2:] == ["Anna move", "place Anna 121 50", "Bea move", "done", "Cora move", "Dora move 5"]


def test_her_own_done_in_place_of_the_answer_does_not_put_it_off():
    with game(ROUGH) as terminal:
        terminal.enter("an m", "Measure Anna", at_end="Enter: later)")
        terminal.enter("done", "later) done", at_end="Enter: later)")
        terminal.enter("121 50", "Anna is placed", at_end="6>")


def test_the_computers_ship_is_measured_and_an_order_in_place_of_the_answer_comes_before_its_go():
    with game(f"computer Blue; {ROUGH}") as terminal:
        terminal.enter("an m20 done", "Measure Anna", at_end="Enter: later)")
        terminal.enter("undo", "Undone", at_end="4>")
        terminal.enter("an m20 done", at_end="Enter: later)")
        screen = terminal.enter("", at_end=")")
        # Enter takes our word for any doubt.
        while not any(f"Measure {name}" in screen for name in ("Bea", "Dora")):
            screen = terminal.enter("", at_end=")")
        terminal.enter("", at_end="7>")
    assert len(orders()) == 6


def test_a_pipe_is_asked_nothing_and_loses_no_line():
    save(ROUGH)
    lines = "an m20 done\nnote one\ntape\nbe f an 7\nnote two\nfix\nnote three\n"
    out = admiral("play", "g.jsonl", stdin=lines).out
    assert "?" not in out and "range_needed" in out
    assert orders()[3:] == ["note one", "tape", "note two", "note three"]
