"""The real prompt, on a pseudo-terminal of 80 x 24."""

import re

import pytest

from support import SQUADRONS, Game, admiral

pytest.importorskip("pexpect", reason="there is no pseudo-terminal on this system")
from tools.terminal import Terminal

CTRL_C, CTRL_D, UP = "\x03", "\x04", "\x1b[A"


def state():
    return admiral("status", "g.jsonl", "--json").json


def test_a_whole_game_with_a_restart():
    with Terminal("play", "--save", "g.jsonl") as terminal:
        terminal.wait_for("8 Training", at_end="Which?")
        terminal.enter("training", "run on the tape", at_end=":")
        terminal.enter("t", "Enter: roll for initiative")
        terminal.enter("", "Italy's d6?", at_end=")")
        terminal.enter("4 2", "Italy to play", "Britain, to act: Ajax, Nubian")
        terminal.enter("za f aj r64 7", "24 of 33 left", "Britain to play next", "21 cm left", "may turn after 9.9 cm")
        assert "d8?" not in terminal.enter("aj f za r99", "out_of_range")
        terminal.enter("aj f za r40", "Ajax's d8?", at_end=")")
        terminal.enter("9", "shows 1 to 8", at_end=")")
        terminal.enter("5", "35 of 43 left")
        terminal.enter("lu t nu r10", "Lupo's d8?", at_end=")")
        terminal.press(CTRL_C, "The line is dropped", at_end=">")
        terminal.press("half a line" + CTRL_C, at_end="5>")
        terminal.press(CTRL_D, "The game is saved")
        assert terminal.exit_status() == 0
    with Terminal("play") as terminal:
        terminal.wait_for("1 g.jsonl", at_end="Which?")
        terminal.enter("1", "Enter: Ajax is done")
        terminal.press(UP, at_end="5> Ajax fire Zara range 40 roll 5")
        terminal.press(CTRL_C, at_end="5>")
        terminal.enter("lu t nu r10 8", "1 of 17 left")
        terminal.enter("", "Enter: activate Nubian")
        terminal.enter("", "Nubian is active")
        terminal.enter("", "Enter: the time phase")
        terminal.enter("", "Turn 2 begins")
        for line in ("initiative italy", "za f aj r20 8", "nu", "lu f nu r20 6", "aj", "time", "initiative italy"):
            terminal.enter(line, f"> {line}")
        terminal.enter("za f aj r20 8", "game over: Italy wins")
    assert [unit["hull"] for unit in state()["units"]] == [35, 11, 0, 0]


def test_completion_offers_what_is_legal_and_leaves_the_panel_in_sight():
    Game("place Xray 60 90; place Yankee 60 120; initiative Red", save="g.jsonl")
    with Terminal("play", "g.jsonl", NO_COLOR="1") as terminal:
        terminal.wait_for("Red to play", at_end=">")
        panel, _, menu = terminal.press("\t", "steady").rpartition(">")
        assert "Blue, to act: Xray, Yankee" in panel
        assert "Bravo" in menu and "Xray" not in menu
        # Xray hides Yankee, so she is the only target.
        terminal.press("al\t", "> Alpha")
        assert "Yankee" not in terminal.press("f \t", "> Alpha f Xray").rpartition(">")[2]
        assert not re.search(r"\x1b\[[0-9;]*3[1-7]m", terminal.everything)


@pytest.mark.parametrize("language", ["en", "it"])
def test_help_fits_one_screen_with_the_panel(language):
    Game("initiative Red; Alpha", save="g.jsonl")
    with Terminal("play", "g.jsonl", "--lang", language) as terminal:
        terminal.wait_for("Alpha", at_end=">")
        assert "4 2" in terminal.enter("help", "Ctrl-D").splitlines()[0]


def test_a_deck_is_never_on_the_screen_or_in_the_history():
    with Terminal("play", SQUADRONS, "--positions", "--save", "g.jsonl") as terminal:
        terminal.wait_for("tactical", at_end=">")
        terminal.enter("deck red", "hidden", at_end=":")
        terminal.enter("brav, alph", "Red's deck of 2 cards")
        terminal.press("deck blue yank, xra", at_end="deck blue *********")
        terminal.enter("", "Blue's deck of 2 cards")
        terminal.press(UP * 3 + CTRL_C, at_end=">")
        assert not re.search("brav|alph|yank|xra", terminal.everything)
        terminal.enter("initiative red", "Enter: turn Red's top card")
        terminal.enter("", "top card: Bravo")


def test_watch_follows_the_game_and_never_writes(tmp_path):
    game = Game("initiative Italy", "calabria", save="g.jsonl")
    with Terminal("watch", "g.jsonl") as terminal:
        terminal.wait_for("Italy to play", "Corazziere", "Mohawk", "┌")
        game.give("Zara fire Orion 7 r50 beam clear")
        data = (tmp_path / "g.jsonl").read_bytes()
        terminal.wait_for("Orion loses 12 hull")
        terminal.press(CTRL_C)
        assert terminal.exit_status() == 0
    assert (tmp_path / "g.jsonl").read_bytes() == data


def test_a_batch_shows_its_progress(tmp_path):
    (tmp_path / "s.csv").write_text("attacker,target,range,roll\n" + "Zara,Ajax,64,7\n" * 5000)
    with Terminal("batch", "s.csv", "-o", "out.csv") as terminal:
        terminal.wait_for("5000 rows", "Wrote")
        assert "Resolving" in terminal.everything


def pasted(*lines):
    return "\x1b[200~" + "\r".join(lines) + "\x1b[201~"


def test_pasted_lines_are_given_one_by_one_until_a_refusal():
    with Terminal("play", "training", "--tape", "--save", "g.jsonl", rows=50) as terminal:
        terminal.wait_for("tactical", at_end=">")
        lines = [
            "initiative Italy  # turn 1",
            "",
            "Zara f Ajax r64",
            "7",
            "Ajax f Zara r40",
            "Lupo f Ajax r99 1",
            "time",
        ]
        # The die that the paste leaves out is asked for, and the next order is not taken for it.
        terminal.enter(pasted(*lines, "deck Italy lu, za", ""), "24 of 33 left", "Ajax's d8?", at_end=")")
        screen = terminal.enter("5", "out_of_range", "Not given, 2 lines")
        assert "  time\n  deck ..." in screen and "lu, za" not in terminal.everything
    assert [unit["hull"] for unit in state()["units"]] == [35, 11, 24, 17]


def test_pasted_lines_at_calc():
    with Terminal("calc", rows=50) as terminal:
        terminal.wait_for(at_end=">")
        terminal.enter(
            pasted("za f aj r64 7", "za f aj r40 7", "za f aj r99 7", "za v9"), "24 of", "21 of", "Not given"
        )
