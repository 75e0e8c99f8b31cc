"""`play` as a plain line reader."""

import re

from support import ROOT, SQUADRONS, admiral


def play(lines, *arguments):
    result = admiral("play", *arguments, "--save", "g.jsonl", stdin=lines)
    return result.out, admiral("status", "g.jsonl", "--json").json


def test_dice_are_read_from_the_next_line_and_a_last_line_needs_no_end():
    _, state = play("initiative 6 1\r\nAlpha fire Xray r50\r\n11\r\n8\r\nmove 3", SQUADRONS)
    assert (state["units"][2]["hull"], state["distance_left"]) == (70 - 7, 17)


def test_an_order_in_place_of_a_die_is_not_lost():
    out, state = play("initiative 6 1\nAlpha fire Xray r50\nXray move 3\n", SQUADRONS)
    assert "rolled by the program" in out
    assert state["active"] == "Xray"


def test_real_dice_are_never_rolled():
    out, state = play("dice real\ninitiative 6 1\nAlpha fire Xray r50\n\n", SQUADRONS)
    assert "All dice are real in this game" in out
    assert state["active"] is None


def test_it_asks_before_a_grounding():
    lines = "place Alpha 135 90\ninitiative 6 1\nAlpha done\nn\nstatus Alpha\nAlpha done\ny\n"
    out, state = play(lines, SQUADRONS)
    assert out.count("By our positions, Alpha runs aground on Rock") == 2
    assert "Hull 40 of 40" in out
    assert state["units"][0]["hull"] == 30


def test_a_set_up_is_saved_as_a_scenario():
    lines = "n\nside Italia: veneto*2, zara, soldati, soldati\nside UK: barham, koln\nformation barham, koln\n"
    _, state = play(lines + "island 90 90 5\nplace zara 20 30 045\nsave mine\n")
    assert [unit["speed"] for unit in state["units"]] == [20, 21, 25, 25, 15, 15]
    assert admiral("new", "mine.yaml", "again.jsonl", "--json").json == state


def test_the_questions_answer_in_words():
    set_up = "place Yankee 60 70\nisland 20 20 9\nhit Bravo 99\ninitiative 6 1\n"
    out, _ = play(set_up + "Alpha\ntargets\nodds Yankee\nmap\nf ya 2\nwhy\n", SQUADRONS)
    # At short range, 1 and 2 are light (4 and 5), and 3 to 10 are heavy (10 to 17): 117 in ten faces.
    assert re.search(r"Yankee +30 +short +side arc +- +11.7", out)
    assert re.search(r"Xray +100 +out of range", out)
    assert "11.70 (117/10)" in out
    assert all(sign in out for sign in ("→A", "xB", "##"))
    assert "[printed] A die below the target's armour" in out
    assert "[house] Light damage is 1/2" in out


def test_the_keystrokes_in_the_manual_are_those_of_the_example():
    script = (ROOT / "examples" / "eight-a-side.orders").read_text("utf-8")
    keys = sum(len(line) + 1 for line in script.partition("# Turn 1")[2].splitlines()[1:] if line and line[0] != "#")
    manual = " ".join((ROOT / "docs" / "reference" / "positions.md").read_text("utf-8").split())
    assert f"| {keys} | 32 | **{keys / 32:.1f}** |" in manual
    assert keys / 32 <= 14
