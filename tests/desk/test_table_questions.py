"""The desk asks for a missing range, for a measurement that is due, and about the computer's doubts."""

import json

import pytest

from admiral_ref.desk import computer
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.page import seat_state
from admiral_ref.desk.questions.positions import ships_to_measure
from admiral_ref.desk.remote import Posted
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.requests import AskPosition
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.seats import REFEREE, seat_of
from admiral_ref.rules.model.state import Sources
from admiral_ref.server.room import Room
from admiral_ref.views.voice import voice_of
from support import scenario, ship, write

ENGLISH = voice_of("en")


def desk_with(lines, **more):
    red = [ship("Anna", (100, 50), 90), ship("Cora", (30, 20), 0)]
    blue = [ship("Bea", (120, 110), 90), ship("Dora", (30, 120), 0)]
    # Any move leaves a ship's error over this limit.
    more["rules"] = str(write("r.yaml", "measure_beyond: 0.1"))
    desk = Desk(Sources(), seed=1)
    for line in (f'scenario "{scenario(red, blue, **more)}"', *lines.split(";")):
        desk.give(REFEREE, line)
    return desk


def last_order(desk):
    return desk.view(REFEREE).log()[-1].order


RANGES = {  # the line, the answers, and the shot as it stands
    "the die is given": ("an f be 7", ["64"], "range 64 roll 7"),
    "the range comes before the die": ("an f be", ["64", 7], "range 64 roll 7"),
    "all in one answer": ("an f be", ["64 e 7"], "range 64 end-on roll 7"),
    "in words": ("an f be 7", ["r64 end on"], "range 64 end-on roll 7"),
    "in Italian": ("an f be 7", ["64,5 di punta"], "range 64.5 end-on roll 7"),
    "a figure that is no die": ("an f be 64", ["", 7], "range 64 roll 7"),
}


@pytest.mark.parametrize("case", RANGES)
def test_a_missing_range_is_asked_for(case):
    line, answers, shot = RANGES[case]
    desk = desk_with("tape; sequence loose")
    result = desk.submit(REFEREE, line, "everything")
    assert result.question.text(ENGLISH).startswith("Tape, Anna to Bea?")
    for answer in answers:
        result = desk.answer(result, answer)
    assert last_order(desk) == f"Anna fire Bea {shot}"


@pytest.mark.parametrize("answer", ["", "far", "e", "-3", "64 e nonsense"])
def test_what_is_no_range_is_no_answer(answer):
    desk = desk_with("tape; sequence loose")
    with pytest.raises(Refusal) as refused:
        desk.answer(desk.submit(REFEREE, "an f be 7", "everything"), answer)
    assert refused.value.answers == "tape"


@pytest.mark.parametrize("asks", ["nothing", "essentials"])
def test_a_script_and_a_pipe_are_refused_a_shot_with_no_range(asks):
    with pytest.raises(Refusal) as refused:
        desk_with("tape; sequence loose").submit(REFEREE, "an f be 7", asks)
    assert refused.value.code == "range_needed"


UNDER_WAY = "measure rough; initiative Red; Anna m10 p m10"


@pytest.mark.parametrize(
    ("lines", "ending", "names"),
    [
        (UNDER_WAY, "f be r60 5", []),
        (UNDER_WAY, "done", ["Anna"]),
        (UNDER_WAY, "Bea m5", ["Anna"]),
        (f"{UNDER_WAY}; done", "Bea m5", []),
        (UNDER_WAY, "steady", ["Anna", "Bea", "Cora", "Dora"]),
    ],
)
def test_a_measurement_is_due_once_when_her_go_ends(lines, ending, names):
    desk = desk_with(lines)
    assert sorted(ships_to_measure(desk.give(REFEREE, ending).facts, desk.view(REFEREE).game)) == names


@pytest.mark.parametrize(
    ("answer", "order"), [("e120 s54", "place Anna e120 54"), ("119 54 ne", "place Anna 119 54 45")]
)
def test_the_answer_places_her(answer, order):
    desk = desk_with(f"{UNDER_WAY}; done", table=[240, 180])
    desk.answer(desk.submit(REFEREE, AskPosition("Anna"), "essentials"), answer)
    assert last_order(desk) == order
    assert desk.submit(REFEREE, AskPosition("Anna"), "essentials").blank


def test_enter_puts_it_off_and_a_point_far_from_hers_is_not_believed():
    desk = desk_with(f"{UNDER_WAY}; done")
    asked = desk.submit(REFEREE, AskPosition("Anna"), "essentials")
    with pytest.raises(Refusal) as refused:
        asked.question.read("4 2")
    assert refused.value.code == "unreachable"
    assert desk.answer(asked, "").blank
    assert last_order(desk) == "done" and desk.view(REFEREE).game.unit("Anna").needs_measuring


def pads(desk, side):
    return [pad["order"] for pad in seat_state(desk, seat_of(side), ENGLISH)["page"]["task"]["measure"]]


def post(desk, side, text):
    room = Room(desk, "abcd", lambda *ruling: None)
    return json.loads(room.receive(seat_of(side), Posted(text, ask=True), None, ENGLISH))


def test_her_side_measures_her_on_its_phone_during_the_enemys_go():
    desk = desk_with(f"{UNDER_WAY}; Bea")
    assert (pads(desk, 0), pads(desk, 1)) == (['"Anna" at'], [])
    assert post(desk, 1, "Anna at 119 54")["error"]["code"] == "not_your_seat"
    assert post(desk, 0, "Anna at 119 54 fire Bea")["error"]["code"] == "not_your_seat"
    assert post(desk, 0, "Anna at 119 54")["ok"]
    assert pads(desk, 0) == [] and desk.view(REFEREE).game.active.name == "Bea"


def test_the_player_measures_the_computers_ship_on_a_phone():
    desk = desk_with(f"computer Red; {UNDER_WAY}; done")
    assert pads(desk, 1) == ['"Anna" at']
    assert post(desk, 1, "Anna at 119 54")["ok"]


def computer_fires(monkeypatch, order):
    desk = desk_with("measure rough; computer Red; initiative Red; Anna")
    monkeypatch.setattr(computer, "computers_order", lambda game, *_: (parse(order, game), lambda voice: ["the move"]))
    return desk


def test_the_computers_doubt_is_settled_after_its_move_is_told_and_before_its_die(monkeypatch):
    # From 120 50 the range to Bea is 60 cm, where the band ends.
    desk = computer_fires(monkeypatch, "move 20 fire Bea done")
    asked = desk.computers_turn(REFEREE, sees_the_table=True)
    assert (asked.question.kind, asked.preface(ENGLISH)) == ("range", ["the move"])
    assert desk.referee.game.dice_used == 0
    desk.answer(asked, "61")
    assert last_order(desk).startswith("move 20 fire Bea range 61 roll")


@pytest.mark.parametrize("ending", ["", "done"])
def test_an_answer_that_forbids_its_shot_leaves_the_move_and_ends_its_go(monkeypatch, ending):
    desk = computer_fires(monkeypatch, f"move 20 fire Bea {ending}")
    reply = desk.answer(desk.computers_turn(REFEREE, sees_the_table=True), "170")
    assert "holds its fire (out of range)" in reply.preface(ENGLISH)[0].text
    assert (last_order(desk), desk.referee.game.dice_used) == ("move 20 done", 0)
    assert desk.computers_turn(REFEREE, sees_the_table=True) is None


def test_with_nobody_at_the_table_the_computer_asks_nothing(monkeypatch):
    desk = computer_fires(monkeypatch, "move 20 fire Bea done")
    assert desk.computers_turn(REFEREE).line == 5


def test_the_call_to_measure_one_ship_is_no_part_of_the_next_ships_line():
    desk = desk_with(f"{UNDER_WAY}; Bea move 5")
    assert "Bea move 5" not in [line.order for line in desk.view(REFEREE).log(unit="Anna")]
    facts = desk.give(REFEREE, f"fix {desk.view(REFEREE).line_count} Bea move 6").facts
    assert (
        "measurement_due" not in [each.key for each in facts] and desk.view(REFEREE).game.unit("Anna").needs_measuring
    )
