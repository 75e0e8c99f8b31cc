"""What the prompt asks on a terminal of 80 x 24, and never asks of a pipe."""

import pytest

from support import Game, admiral, scenario, ship

pytest.importorskip("pexpect", reason="there is no pseudo-terminal on this system")
from tools.terminal import Terminal

ROCK = {"name": "Rock", "centre": [60, 130], "radius": 10}


def game(lines):
    red, blue = [ship("Anna", (100, 50), 90), ship("Cora")], [ship("Bea", (120, 109), 90), ship("Dora")]
    Game(lines, scenario(red, blue, islands=[ROCK]), save="g.jsonl")
    terminal = Terminal("play", "g.jsonl")
    terminal.wait_for("Enter:", at_end=">")
    return terminal


def orders():
    return [line["order"] for line in admiral("log", "g.jsonl", "--json").json]


ROUGH = "sequence loose; measure rough"


@pytest.mark.parametrize(("answer", "cm", "damage"), [("", 59, 10), ("61", 61, 7)])
def test_a_doubt_is_settled_before_the_die_and_stored(answer, cm, damage):
    with game(ROUGH) as terminal:
        terminal.enter("an 120 50 f be", at_end="Tape, Anna to Bea? (Enter: 59; medium ends at 60)")
        terminal.enter("far", "Type the cm", at_end="60)")
        terminal.enter(answer, "Anna's d10?", at_end="it)")
        terminal.enter("5", f"Bea loses {damage} hull")
    assert orders()[-1] == f"Anna at 120 50 fire Bea range {cm} roll 5"


def test_an_answer_that_forbids_the_shot_keeps_the_move():
    with game(f"{ROUGH}; place Bea 130 61 e") as terminal:
        terminal.enter("an 120 50 t be 5", "Side arc or end-on? (b/e)", at_end=")")
        terminal.enter("e", "outside_arc", at_end="Give `Anna at 120 50`? [Y/n]")
        terminal.enter("", "Anna is measured")
        terminal.enter("place bea 70 152 e", "placed")
        terminal.enter("place anna 70 108 e", "Anna is placed")
        terminal.enter("f be", "Does Anna see Bea, past Rock?", at_end=")")
        terminal.enter("n", "no_line_of_sight")
        terminal.enter("f be clear 5", "Bea loses 10 hull")
    assert orders()[3] == "Anna at 120 50"


def test_a_refused_shot_does_not_cost_the_measurement():
    with game(ROUGH) as terminal:
        terminal.enter("an 120 50 f be blocked", "no_line_of_sight", at_end="Give `Anna at 120 50`? [Y/n]")
        terminal.enter("y", "Anna is measured")


def test_headings_are_asked_for_and_a_slip_is_offered():
    with game(ROUGH) as terminal:
        terminal.enter("place cora 45 60", "Cora's heading?", at_end=")")
        terminal.enter("ssw", "w45 s60 ssw")
        terminal.enter("an 119 54", "Anna has turned", at_end="ene)")
        terminal.enter("p", "s54 ene")
        terminal.enter("be 109 140", "swapped", at_end="Give `Bea at 140 109`? [Y/n]")
        terminal.enter("note not an answer", "Note: not an answer")
    assert orders()[2:] == ["place Cora 45 60 202.5", "Anna at 119 54 port", "note not an answer"]


def test_a_pipe_is_asked_none_of_it():
    game(ROUGH).__exit__()
    out = admiral(
        "play", "g.jsonl", stdin="place cora 45 60\nan 119 54\nbe 109 140\nbe 140 109\ntime\nan f be r60 5\n"
    ).out
    assert "?" not in out and len(orders()) == 7


def test_a_fix_that_is_refused_shows_and_offers_the_forced_one():
    with game("tape; initiative Red; Anna f Bea r50 5; Bea f Anna r50 6; Cora") as terminal:
        terminal.enter("fix 3 damage 40", "With `force fix`", "struck out", "Anna hull: 29 -> 40", at_end="[Y/n]")
        terminal.enter("n", at_end="6>")
        assert orders()[2] == "Anna fire Bea range 50 roll 5"
        terminal.enter("fix 3 damage 40", at_end="Give `force fix 3 damage 40`? [Y/n]")
        terminal.enter("y", at_end="6>")
    assert orders()[2].endswith("damage 40")


def test_each_grounding_has_its_question_and_no_other_answer_is_taken_or_lost():
    with game("sequence loose; place Anna 60 105 n; place Cora 60 155 s") as terminal:
        assert "Cora runs" not in terminal.enter("steady", "Anna runs aground", at_end="[Y/n]")
        terminal.enter("note yes", "is kept", at_end="[Y/n]")
        terminal.enter("status anna", "Hull 40 of 40", at_end="[Y/n]")
        terminal.enter("y", "Cora runs aground", at_end="[Y/n]")
        terminal.enter("n", "place Cora", "Note: yes")
    assert orders()[3:] == ["note yes"]


@pytest.mark.parametrize(
    ("answer", "first"), [("", ["tape", "sequence loose"]), ("2", ["tape"]), ("3", ["measure rough 1.5"]), ("4", [])]
)
def test_play_offers_the_tape_first(answer, first):
    with Terminal("play", "training", "--save", "g.jsonl") as terminal:
        terminal.wait_for("1  models run on the tape", at_end=":")
        terminal.enter(answer, "Turn 1")
    assert orders() == first


def test_the_map_fills_the_terminal_and_stays_on_it():
    Game("", "calabria", save="g.jsonl")
    for columns, rows in ((80, 24), (140, 45)):
        with Terminal("play", "g.jsonl", columns=columns, rows=rows) as terminal:
            terminal.wait_for("Enter:", at_end=">")
            screen = terminal.enter("map", "└").splitlines()
        top = next(number for number, row in enumerate(screen) if "┌" in row)
        assert top <= 1 and len(screen[top]) >= columns - 2


def test_the_log_keeps_to_a_row_for_each_line():
    line = "speed 25 move 10 port move 10 port fire Graf Spee range 60 end-on clear mod +1 roll 7"
    Game(f"sequence loose; Achilles {line}", "river-plate", save="g.jsonl")
    with Terminal("log", "g.jsonl") as terminal:
        rows = terminal.wait_for("Spee -").splitlines()
    # 3 + 7 - 3 (long) - 1 (own speed) - 2 (end-on) + 1 is 5, and her armour is under 7.
    assert rows[1:] == ["  2  Achilles v25 m10 p m10 p f Spee r60 end-on clear mod +1 7  → Spee -5"]
