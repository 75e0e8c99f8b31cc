"""Who may give what, and each side's own initiative die."""

from typing import get_args

import pytest

from admiral_ref.desk.desk import Desk
from admiral_ref.desk.permissions import PERMISSIONS, _permission_key
from admiral_ref.messages.replies import TimeProposed
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.requests import AskPosition, GuidedFix, ParsedLine, Query, QueryWord
from admiral_ref.rules import orders
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.machinery.commands import ModuleOrder, ModuleQuestion
from admiral_ref.rules.model.seats import ONLOOKER, REFEREE, REFEREE_ELSEWHERE, seat_of
from admiral_ref.rules.model.state import Sources
from admiral_ref.rules.modules import MODULES
from support import Game, admiral, scenario, ship, write

ITALY, BRITAIN = seat_of(0), seat_of(1)
SEATS = {"I": ITALY, "B": BRITAIN, "R": REFEREE_ELSEWHERE, "T": ONLOOKER}
# By reference/phones.md: the seats that may give each line. It is Italy's go, and its last line was `Zara speed 25`.
ALLOWED = {
    **dict.fromkeys(("status", "targets Ajax", "los Zara Ajax", "odds Ajax", "map", "log", "why", "help"), "IBRT"),
    "score": "IBRT",
    **dict.fromkeys(("suggest Zara", "Zara move 5", "fire Ajax r60 4", "done", "next", "undo"), "IR"),
    **dict.fromkeys(("deck Italy Zara, Lupo", "initiative Italy 3", "squadron Wolves: Lupo"), "IR"),
    **dict.fromkeys(("deck Britain Ajax, Nubian", "initiative Britain 3", "suggest Ajax"), "BR"),
    **dict.fromkeys(("Ajax move 5", "fire Ajax mod +1", "fire Ajax damage 3", "force Zara move 99"), "R"),
    **dict.fromkeys(("time", "steady", "tape", "initiative 1 2", "initiative Italy", "redo", "undo 2", "end"), "R"),
    **dict.fromkeys(("place Zara 9 9 0", "set Zara hull 9", "hit Zara 1", "mark Zara lit", "note tea"), "R"),
    **dict.fromkeys(("fix 2 initiative Britain", "void 3", "insert 1 note tea", "swap Zara Lupo from 1"), "R"),
    **dict.fromkeys(("sequence loose", "dice real", "computer Britain", "measure rough", "use smoke"), "R"),
    **dict.fromkeys(("add Italy Pola", "formation Zara, Lupo", "table 200 200", "rules reload"), "R"),
    **dict.fromkeys(("island 9 9 2", "shoal 9 9 2", "minefield 9 9 2", "visibility 40", "timer 2 tea"), "R"),
    **dict.fromkeys(('played "Zara" move 5', "remove Lupo", "award Italy 5 the strait"), "R"),
    **dict.fromkeys(("scenario training", "expect turn 1", "expect refusal bad_order: x"), ""),
    'rules reload copy {"sum": "0"}': "",
}


def desk_with(lines):
    desk = Desk(Sources(), seed=1)
    for line in f"scenario training; {lines}".split(";"):
        desk.give(REFEREE, line)
    return desk


def verdict(desk, seat, line):
    try:
        desk.give(seat, line)
    except Refusal as refusal:
        return refusal.code
    return "ok"


def on_italys_go():
    desk = desk_with("use all; initiative Italy")
    desk.give(ITALY, "Zara speed 25")
    return desk


@pytest.mark.parametrize("line", ALLOWED)
def test_each_seat_may_give_only_its_own(line):
    allowed = [name for name, seat in SEATS.items() if verdict(on_italys_go(), seat, line) != "not_your_seat"]
    assert "".join(allowed) == ALLOWED[line]


def test_every_kind_of_order_has_a_stated_permission_and_a_case():
    of_modules = {kind.words[0] for module in MODULES.all for kind in module.orders}
    bare = set(orders.BARE_WORDS) - {"done", "withdraw", "aground"}  # those three are steps
    classes = set(get_args(ParsedLine)) - {orders.Bare, orders.WithDice, Query, ModuleOrder, ModuleQuestion}
    assert PERMISSIONS.keys() == classes | bare | of_modules | set(get_args(QueryWord))
    game = on_italys_go().referee.game
    # The desk makes the first two from `add` and `rules reload`, and the prompt the others, so no line parses as one.
    typed = {_permission_key(parse(line, game)) for line in ALLOWED}
    assert PERMISSIONS.keys() - typed == {orders.Enlist, orders.Reload, GuidedFix, AskPosition}


UNDO = {  # the referee's lines, then Italy's, and whether Italy may take the last back
    "a leg": ("initiative Italy", "Zara; move 5", True),
    "its deck": ("", "deck Italy Zara, Lupo", True),
    "the choice of a squadron's ship": (
        "add Italy Lince; squadron Wolves: Lupo, Lince; deck Italy Wolves, Zara; initiative Italy",
        "next; Lince",
        True,
    ),
    "a shot": ("initiative Italy", "Zara; fire Ajax r60 4", False),
    "its initiative die": ("", "initiative Italy 4", False),
    "a card turned by next": ("deck Italy Zara, Lupo; initiative Italy", "next", False),
    "a card turned by her name": ("deck Italy Zara, Lupo; initiative Italy", "Zara move 5", False),
    "the referee's line for its ship": ("initiative Italy; Zara move 5", "", False),
    "the referee's correction": ("initiative Italy; Zara move 5; fix 2 Zara move 6", "", False),
}


@pytest.mark.parametrize("case", UNDO)
def test_a_side_takes_back_only_a_harmless_line_of_its_own(case):
    referees, italys, allowed = UNDO[case]
    desk = desk_with(referees)
    for line in italys.split(";"):
        desk.give(ITALY, line)
    assert verdict(desk, BRITAIN, "undo") == "not_your_seat"
    assert verdict(desk, ITALY, "undo") == ("ok" if allowed else "not_your_seat")


def test_a_go_lasts_until_its_side_ends_it():
    desk = desk_with("deck Britain Ajax, Nubian; initiative Italy; Zara")
    assert [verdict(desk, BRITAIN, line) for line in ("Ajax", "next", "done")] == ["not_your_seat"] * 3
    desk.give(ITALY, "next")
    assert desk.referee.game.active is None
    desk.give(BRITAIN, "next")
    assert desk.referee.game.active.name == "Ajax"


def test_in_the_loose_sequence_time_needs_both_sides():
    desk = desk_with("sequence loose")
    assert [verdict(desk, *each) for each in ((BRITAIN, "Ajax"), (ITALY, "Zara"))] == ["ok", "not_your_seat"]
    turns = []
    # Italy's wish lapses when Britain plays on.
    for seat, line in (
        (BRITAIN, "done"),
        (ITALY, "time"),
        (ITALY, "time"),
        (BRITAIN, "Nubian done"),
        (BRITAIN, "time"),
    ):
        desk.give(seat, line)
        turns.append(desk.referee.game.turn)
    desk.give(ITALY, "time")
    assert (turns, desk.referee.game.turn) == ([1] * 5, 2)


def test_a_side_is_not_asked_whether_the_others_ship_sails_off():
    desk = desk_with("sequence loose; place Lupo 175 46 90")
    desk.give(ITALY, "time")
    assert isinstance(desk.submit(BRITAIN, "time", "essentials").facts[0], TimeProposed)
    assert [each.unit for each in desk.submit(ITALY, "time", "essentials").question.cause.hazards] == ["Lupo"]


def duel(lines="", **more):
    return Game(lines, scenario([ship("Anna") | {"admiral": 1}], [ship("Bea") | {"admiral": 1}]), **more)


def test_a_sides_die_is_final_hidden_and_fixes_its_deck():
    game = duel("initiative Red 4", save="g.jsonl")
    assert [game.verdict(line) for line in ("initiative Red 5", "deck Red Anna", "initiative 1 2")] == [
        "wrong_phase"
    ] * 3
    assert game.verdict("deck Blue Bea") == "ok"
    assert "4" not in game.give("log").text + game.give("why").text + game.give("undo; redo").text
    assert "Red: 4 + 1" in game.give("initiative Blue 5").text
    assert game.state["to_play"] == "Blue"
    admiral("verify", "g.jsonl")
    assert admiral("run", "-", "--json", stdin=admiral("export", "g.jsonl").out).json["state"] == game.state


def test_a_correction_to_one_die_says_who_now_starts():
    game = duel("initiative Red 4; initiative Blue 3")
    assert "Blue starts" in game.give("fix 1 initiative Red 1").text
    assert game.verdict("void 2") != "ok"


def test_a_tie_is_rolled_again_with_the_decks_still_fixed():
    game = duel("initiative Red 4; initiative Blue 4")
    assert (game.state["phase"], game.verdict("deck Blue Bea")) == ("tactical", "wrong_phase")
    game.give("initiative Blue 1; initiative 2")
    assert game.state["to_play"] == "Red"
    assert game.give("steady; time; deck Blue Bea").text


def test_a_second_roll_leaves_out_the_admirals_where_the_ruleset_says_so():
    game = duel(
        "initiative Red 4; initiative Blue 4; initiative Red 2", rules=write("r.yaml", "reroll_adds_admiral: no")
    )
    assert "Red: 2 + 0" in game.give("initiative Blue 1").text


def test_a_sides_whole_name_is_read_first():
    game = Game("", write("s.yaml", "sides: [{name: Force 2, units: [Zara]}, {name: Force, units: [Ajax]}]"))
    game.give("initiative Force 2")
    assert game.state["to_play"] == "Force 2"
    game.give("undo; initiative Force 2 1; initiative Force 6")
    assert game.state["to_play"] == "Force"


def test_the_computer_answers_with_its_own_die():
    out = admiral("play", "training", "--computer", "Britain", "--seed", 1, stdin="iniziativa Italia 6\n").out
    assert "Italy: 6 + 2" in out and "Italy starts" in out
