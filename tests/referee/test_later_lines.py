"""What becomes of the later lines when an earlier one is corrected. rulings.py has the set-up.

Unless a case has its own `start`, its first line is line 3.
"""

import shutil

import pytest

from admiral_ref import open_game
from admiral_ref.rules.model.seats import REFEREE
from rulings import Case, EmptyTable, Outcome, anna, battle, bea, cases, fact, no, refused, rule, state, unit
from support import ROOT, Game, scenario, ship, write

STRICT = "note begin; initiative Red"


def line(number, *checks, order=None, flags=None):
    """Check a line of the log as it now stands: its facts, and if they are given, its text and flags."""

    def check(outcome):
        found = outcome.game.battle._desk.view(REFEREE).log()[number - 1]
        assert order in (None, found.order)
        assert flags is None or flags.split() == found.flags
        for each in checks:
            each(Outcome(outcome.game, found.facts))

    return check


def exported(text):
    def check(outcome):
        assert text in outcome.game.battle._desk.export().splitlines()

    return check


PLAIN_FIXES = {
    "a later line keeps its die": Case(
        "hit Anna 1; Anna f Bea 5; fix 3 hit Anna 20", line(4, fact("shot", roll=5, damage=8), flags=""), bea(hull=32)
    ),
    "one that becomes illegal is named": Case(
        "hit Anna 1; note x; Anna m5; fix 3 hit Anna 40",
        refused("out_of_action"),
        fact("fix_breaks", line=5, order="Anna move 5"),
    ),
    "the new line keeps to the sequence": Case("Anna; fix 3 Bea", refused("not_your_go"), start=STRICT),
    "a later line keeps its flags": Case(
        "note a; note b; fix 4 note c; insert 5 note d; note e; void 6; fix 3 note f",
        line(4, flags="fixed"),
        line(5, flags="inserted"),
        line(6, fact("voided"), order="note e", flags="void"),
    ),
    "an inserted line stays so when it is fixed": Case(
        "insert 3 note a; fix 3 note b", line(3, flags="fixed inserted")
    ),
    "a die that is newly needed is asked for": Case(
        "hit Bea 30; Anna f Bea 9; fix 3 hit Bea 1", refused("die_needed", purpose="critical"), roll=False
    ),
    "or rolled, and kept with its line": Case(
        "hit Bea 30; Anna f Bea 9; fix 3 hit Bea 1", line(4, fact("critical", rolled=True))
    ),
    "a line that was let stand still stands": Case(
        "Anna v30; m25; force fix 3 Anna v20; fix 1 sequence loose", anna(x=125), exported('played "Anna" move 25')
    ),
    "a reinforcement keeps her card": Case("note a; add Red Zara; hit Zara 3; fix 3 note b", unit("Zara", hull=40)),
}


@cases(PLAIN_FIXES)
def test_a_plain_fix(case):
    case.check()


STRIKING = {
    "a shot whose new range is out of sight": Case(
        "visibility 30; Anna f Bea r25 5; fix 4 range 35",
        line(4, fact("attack_struck", code="not_sighted")),
        bea(hull=40),
    ),
    "an attack": Case(
        "note a; Anna m5 f Bea 5 m5; force fix 3 hit Bea 40",
        line(4, fact("attack_struck", code="out_of_action", target="Bea"), order="Anna move 5 fire Bea roll 5 move 5"),
        exported("Anna move 5 move 5"),
        anna(x=110),
    ),
    "another step": Case(
        "use smoke; Anna smoke m5; insert 4 Anna f Bea 5",
        line(5, fact("step_struck", code="already_attacked"), flags="struck"),
        anna(x=105),
        cards={"Anna": {"category": 2}},
    ),
    "a whole line": Case(
        "note a; hit Bea 1; force fix 3 hit Bea 40",
        line(4, fact("line_struck", code="out_of_action"), order="hit Bea 1", flags="correction struck"),
        exported("note void"),
    ),
    "it stands again when it can": Case(
        "note a; hit Bea 1; force fix 3 hit Bea 40; fix 3 note b", line(4, no("line_struck")), bea(hull=39)
    ),
    "a line for a ship that never came": Case(
        "add Red Zara; Zara f Bea r40 5; void 3", line(4, fact("line_struck", code="unknown_name")), bea(hull=40)
    ),
    "who may yet come": Case("add Red Zara; Zara f Bea r40 5; void 3; note x; fix 3 add Red Zara", bea(hull=30)),
    "lines after an earlier end": Case(
        "hit Bea 40; hit Dora 1; mark Anna oil; note x; void 6; Anna m1; force fix 4 hit Dora 40",
        line(5, fact("line_struck", code="game_over")),
        line(6, fact("voided"), flags="void"),
        line(7, fact("line_struck", code="game_over")),
        anna(markers={}),
    ),
    "unless the referee went on to undo that end": Case(
        "hit Bea 40; hit Dora 1; mark Anna oil; set Dora hull 9; Anna m1; force fix 4 hit Dora 40",
        anna(x=101, markers={"oil": None}),
        state(winner=None),
    ),
    "lines after the old end stand": Case(
        "note a; end Red; mark Anna oil; void 3", line(5, no("line_struck")), anna(markers={"oil": None})
    ),
    "a figure that the new die lacks is rolled": Case(
        "Anna f Bea r40 10 c1; swap Anna Cora from 3",
        line(3, fact("shot", attacker="Cora", die="d8", rolled=True)),
        cards={"Cora": {"die": "d8"}},
    ),
    "a move keeps its length": Case("Anna v30; m25 p; void 3", anna(x=125, heading=67.5, speed=20), line(4, flags="")),
    "the order of play is not checked": Case(
        "Anna; Bea; Cora; void 4", line(5, no("line_struck")), state(active="Cora"), start=STRICT
    ),
    "a ship with no line holds steady": Case(
        "Anna; Bea; Cora; Dora; time; void 4", bea(x=120), state(turn=2), start=STRICT
    ),
}


@cases(STRIKING)
def test_only_what_has_become_impossible_is_struck_out(case):
    case.check()


WRECKED = "force fix 3 hit Anna 40"
MODELS = {
    "her legs and turns": Case(f"note a; force Anna m10 sb 90 m5; {WRECKED}", anna(x=110, y=45, heading=180)),
    "astern": Case(f"note a; force Anna v-1 m1; {WRECKED}", anna(x=99)),
    "stopped, she goes ahead": Case(f"note a; force Anna v0 m1; {WRECKED}", anna(x=101)),
    "a measured point": Case(
        f"note a; Anna at 118 55 70; {WRECKED}", line(4, fact("placed", unit="Anna", to=[118, 55, 70]))
    ),
    "with the heading that she had by then": Case(
        f"note a; Anna m10 p at 119 54; {WRECKED}", anna(x=119, heading=67.5)
    ),
    "but not her shot": Case(f"note a; Anna m5 f Bea 5; {WRECKED}", anna(x=105, status="wreck"), bea(hull=40)),
    "nor her smoke": Case(
        "use smoke; Anna smoke; insert 4 hit Anna 40", state(areas=[]), cards={"Anna": {"category": 2}}
    ),
    "if she did not move, nothing is said": Case(f"note a; Anna v25; {WRECKED}", line(4, no("placed"))),
    "her line ends the last one's go": Case(f"note a; Bea; Anna m1; {WRECKED}", bea(x=120), state(active=None)),
    "no longer a wreck, she stays where she lay": Case(
        "hit Anna 40; time; set Anna hull 5; set Anna speed 5; time; void 3",
        anna(x=105),
        exported('played without "Anna": time'),
    ),
    "through a later correction too": Case(
        "hit Anna 40; steady; void 3; fix 1 sequence loose", anna(x=100), bea(x=120)
    ),
    "on the tape there is no model to keep": Case("hit Cora 40; time; void 3", exported("time")),
}


@cases(MODELS)
def test_the_models_did_move_as_they_were_played(case):
    case.check()


NEW_LINES = {
    "out of turn": Case("Anna; insert 4 Cora f Bea r40 5", bea(hull=30), start=STRICT),
    "a time phase with ships still to act": Case("Anna; insert 4 time", state(turn=2), start=STRICT),
    "but not before the initiative": Case("note a; insert 2 Anna m1", refused("wrong_phase"), start=STRICT),
    "nor too far": Case("Anna; insert 4 Cora m21", refused("move_too_far"), start=STRICT),
    "nor by a wreck": Case("hit Bea 40; Anna m1; m1; insert 5 Bea m1", refused("out_of_action")),
    "another's line inside a move does not end it": Case(
        "Anna m5; m5; insert 4 Bea m5", anna(x=110), bea(x=120), state(active="Anna", distance_left=10)
    ),
    "whether her next line names her or not": Case("Anna m5; Anna at 110 50; insert 4 Bea m5", state(distance_left=10)),
    "it does if she moved no more": Case("Anna m5; Bea m1; Anna f Bea r40 5; insert 4 Cora m5", anna(x=120)),
    "her own line is part of her move": Case("Anna m5; m5; insert 4 m2", anna(x=112), exported("move 2")),
    "a shot that stood may have another die": Case(
        "Anna v30; m25 f Bea r40 5; void 3; fix 4 roll 7", anna(x=125), bea(hull=28)
    ),
}


@cases(NEW_LINES)
def test_a_new_line_must_be_possible_in_itself(case):
    case.check()


SWAP = "swap Anna Cora from 3"
SMALL = {"Anna": {"category": 2}, "Cora": {"category": 2}}
SWAPS = {
    "a hit": Case(f"hit Anna 3; {SWAP}", unit("Cora", hull=37), anna(hull=40), line(3, order="hit Cora 3")),
    "a value": Case(f"set Cora hull 3; {SWAP}", anna(hull=3)),
    "a marker": Case(f"mark Cora oil; {SWAP}", anna(markers={"oil": None})),
    "a line of ships": Case(f"place Anna, -, Cora 50 50 e; {SWAP}", anna(x=20), unit("Cora", x=50)),
    "a target": Case(f"Bea f Anna r40 5; {SWAP}", unit("Cora", hull=30)),
    "steps with no name": Case(f"Anna; f Bea r40 5; {SWAP}", line(4, fact("shot", attacker="Cora"))),
    "not an earlier line": Case("hit Anna 3; hit Anna 4; swap Anna Cora from 4", anna(hull=37)),
    "nor another ship's": Case(f"hit Bea 3; {SWAP}", line(3, flags="correction")),
    "a void line": Case(f"hit Anna 3; void 3; {SWAP}", line(3, order="hit Cora 3")),
    "a formation": Case(
        "add Red Zara; formation Anna, Zara; swap Anna Cora from 2",
        unit("Zara", speed=10),
        cards={"Cora": {"speed": 15}},
        start="",
    ),
    "a deck": Case("deck Red Anna, Cora; initiative Red; next; swap Anna Cora from 1", state(active="Cora"), start=""),
    "a squadron": Case(
        "add Red Lupo; squadron W: Anna, Lupo; swap Anna Cora from 2", unit("Cora", squadron="W"), cards=SMALL, start=""
    ),
    "the dice of her own leg": Case(
        "minefield 110 50 2; place Anna 100 50 e; Anna m15 mine 4 5; swap Anna Cora from 4",
        unit("Cora", hull=29),
        roll=False,
    ),
    "whose barrage it was": Case(
        "use barrage; Anna barrage port; Dora mine Anna 4 5; swap Anna Cora from 4", unit("Dora", hull=25)
    ),
    "whose dice they were": Case(
        "minefield 110 50 2; place Anna 100 50 e; place Cora 100 9 e; steady mine 4 5; swap Anna Cora from 4",
        unit("Cora", hull=29),
        anna(hull=40),
        roll=False,
    ),
}


@cases(SWAPS)
def test_a_swap_reaches_every_name_in_a_line(case):
    case.check()


DECKS = "deck Red Anna, Cora; deck Blue Bea, Dora; initiative Red"
CARDS = {
    "a swap gives the turned card to the other ship": Case(
        f"{DECKS}; next; m5; swap Anna Cora from 4", state(active="Cora"), anna(x=100), start=""
    ),
    "next turns the card that was played": Case(
        f"{DECKS}; next; m5; force fix 1 deck Red Cora, Anna", anna(x=105), state(active="Anna"), start=""
    ),
    "unless nothing came of it": Case(
        f"{DECKS}; next; force fix 1 deck Red Cora, Anna", state(active="Cora"), start=""
    ),
    "it turns none where none was turned": Case(
        "note a; initiative Red; Anna; next; Dora m1; force fix 1 deck Blue Bea, Dora", bea(acted=False), start=""
    ),
    "a deck loses a ship that is gone": Case(
        f"note a; {DECKS}; next; force fix 1 hit Anna 40", line(2, fact("deck_entered", cards=1)), start=""
    ),
    "and gains one that has come": Case(
        f"note a; {DECKS}; force fix 1 add Red Zara", line(2, fact("deck_entered", cards=3)), start=""
    ),
    "a formation goes on without her": Case(
        "add Red Zara; formation Anna, Zara, Cora; void 1", line(2, fact("formed", units=["Anna", "Cora"])), start=""
    ),
    "a line of ships keeps her place": Case(
        "add Red Zara; place Anna, Zara, Cora 50 50 e; void 1", unit("Cora", x=20), start=""
    ),
    "unless it is the last": Case("add Red Zara; place Cora, Zara 50 50 e; void 1", unit("Cora", x=50), start=""),
}


@cases(CARDS)
def test_cards_and_orders_for_several_ships(case):
    case.check()


@pytest.mark.parametrize(
    ("lines", "check"),
    [
        ("initiative Red", state(to_play="Green")),
        ("initiative Red 6; initiative Blue 1", state(to_play="Green")),
        ("deck Red Zara", line(3, fact("deck_entered", side="Green"))),
        ("add Red Pola", unit("Pola", side="Green")),
        ("end Red", state(winner="Green")),
        ("end Blue", state(winner="Blue")),
        ("computer Red", line(3, fact("computer_commands", side="Green"))),
    ],
)
def test_a_side_that_is_renamed_keeps_its_later_lines(lines, check):
    game = EmptyTable()
    game.give(f"side Red: Zara; side Blue: Ajax; {lines}")
    check(rule(game, "fix 1 side Green: Zara"))


def test_each_later_line_takes_only_the_answers_that_it_asks_for():
    # Under this ruleset both shots miss a battered Bea. Once she is whole, each hits and calls for a critical.
    rules = "modifiers: {small: {value: -20, when: {target_hull_percent: up to 20}}}"
    game = battle("hit Bea 35; Anna f Bea 9; Cora f Bea r40 9", rules=rules)
    desk = game.battle._desk
    desk.answer(desk.answer(desk.submit(REFEREE, "fix 3 note none", "essentials"), 1), 2)
    assert game["Bea"]["timers"] == {"director": 2, "rudder": 2}


@cases({name: case for table in (STRIKING, MODELS, NEW_LINES, SWAPS, CARDS) for name, case in table.items()})
def test_a_further_correction_that_changes_nothing_leaves_every_line_as_it_stands(case):
    def standing():
        log = game.battle._desk.view(REFEREE).log()
        return game.state, [(each.order, each.was, each.flags) for each in log if each.order != "note first"]

    before, _, last = case.lines.rpartition(";")
    game = battle(before, **case.set_up)
    rule(game, last)
    stood = standing()
    game.give("insert 1 note first")
    assert standing() == stood


def test_a_critical_that_the_rules_no_longer_have_is_thrown_again_and_the_shots_die_is_kept():
    game = battle(rules="name: Mine")
    write("rules.yaml", "critical_dice: d8")
    game.give("rules reload; Anna f Bea 9 c8")
    line(4, fact("shot", roll=9, rolled=False), fact("critical", die="d6", rolled=True))(rule(game, "void 3"))


def test_a_struck_line_keeps_names_that_could_be_misread():
    path = scenario([ship("Anna")], [ship("Alfa"), ship("Alfa 2")])
    game = Game('sequence loose; note a; Anna f "Alfa" 2 r40; force fix 2 hit "Alfa" 40; fix 2 note b', path)
    assert (game["Alfa"]["hull"], game["Alfa 2"]["hull"]) == (36, 40)


def test_a_struck_line_does_not_pass_to_a_ship_whose_name_is_like_that_of_one_who_is_gone():
    game = battle("add Blue Dor class Zara; Anna f Dor r40 5; void 3; fix 1 sequence loose")
    assert game["Dora"]["hull"] == 40


@pytest.mark.parametrize("dice", ["initiative 8 1", "initiative Red 8"])
def test_an_initiative_die_that_the_rules_no_longer_have_is_thrown_again(dice):
    game = battle(start="", rules="name: Mine", roll=False)
    write("rules.yaml", "initiative_die: d8")
    game.give(f"rules reload; {dice}")
    refused("die_needed", die="d6", purpose="initiative")(rule(game, "void 1"))


@pytest.mark.parametrize("correction", ["fix 2 initiative Red", "force fix 2 initiative Red", "void 5"])
def test_an_older_releases_lines_keep_their_meaning_through_corrections(correction):
    """Its ships have names, such as Void and Swap, that became words of the orders later."""
    shutil.copy(ROOT / "tests" / "released" / "8f4af68" / "names.jsonl", "game.jsonl")
    game = open_game("game.jsonl")
    game.order(correction)
    assert "nothing_changed" in [each.key for each in game._desk.give(REFEREE, "force fix 2 initiative Red").facts]
    assert game._desk.verify() == []
