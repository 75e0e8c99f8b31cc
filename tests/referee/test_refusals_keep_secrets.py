"""A refusal or a question leaves no trace, so it must not depend on hidden mines or on the program's next die."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from admiral_ref.desk.desk import Desk
from admiral_ref.desk.page import posted_data
from admiral_ref.desk.remote import Posted, submit_posted
from admiral_ref.desk.reply import Reply
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.seats import REFEREE, seat_of
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.voice import voice_of
from random_orders import random_step
from support import scenario

ITALY = seat_of(0)
ON_HER_WAY = {"centre": [50, 28], "radius": 3, "side": "Blue", "hidden": True}


def battle(seed=1, hidden=(), lines="note tea"):
    """Zara heads east at 25 knots, towards a known minefield and then an island. Ajax lies off her beam."""
    path = scenario(
        [{"name": "Zara", "at": [40, 28], "heading": 90, "speed": 25}],
        [{"name": "Ajax", "at": [55, 42], "heading": 90}, {"name": "Nubian", "at": [70, 10], "heading": 90}],
        modules="all",
        islands=[{"centre": [72, 28], "radius": 3}],
        minefields=[{"name": "Known", "centre": [61, 28], "radius": 2}, *hidden],
    )
    desk = Desk(Sources(), seed=seed)
    for line in (f'scenario "{path}"', "initiative Red", *lines.split(";")):
        desk.give(REFEREE, line)
    return desk


def answer(desk, text, **options):
    """Return all that Zara's side is told if its line leaves no trace, and None if the line is carried out."""
    try:
        result = submit_posted(desk, ITALY, Posted(text, **options))
    except Refusal as refusal:
        result = refusal
    if isinstance(result, Reply):
        assert desk.verify() == []
        desk.give(REFEREE, "undo")
        return None
    return posted_data(desk.view(ITALY), result, voice_of("en"))


LINES = [
    "za m15 mine 6 f aj",
    "za m15 mine 6",
    "za m22 mine 1",
    "za m15 mine 6 4 f aj",
    "za m15 f aj 9",
    "za m15 m10 mine 1",
    "za m15 m8 mine 1 f aj 3",
    "za m15 done",
    "za f aj secondary aj r10 m999",
    "za f aj secondary aj r10 99",
    "za f aj secondary aj r10",
    "za m22 m3",
]


@pytest.mark.parametrize("options", [{}, {"ask": True}, {"roll": True}, {"ask": True, "roll": True}], ids=str)
def test_these_lines_get_the_same_answer_whatever_the_secrets(options):
    games = [battle(seed, hidden, "set aj hull 8") for seed in range(8) for hidden in ([], [ON_HER_WAY])]
    for line in LINES:
        first, *others = (answer(desk, line, **options) for desk in games)
        assert all(each == first for each in others), line


@settings(max_examples=40)
@given(st.integers(0, 10**6))
def test_games_that_differ_only_in_hidden_mines_or_the_seed_give_a_side_the_same_refusals(seed):
    chance = random.Random(seed)
    fields = [
        ON_HER_WAY | {"centre": [chance.randint(42, 62), 28], "side": chance.choice(["Red", "Blue"])} for _ in "ab"
    ]
    hulls = "; ".join(f"set {name} hull {chance.randint(1, 14)}" for name in ("za", "aj", "nu"))
    lines = f"{hulls}; dice {chance.choice(['any', 'any', 'real'])}; measure {chance.choice(['exact', 'rough'])}"
    games = [battle(seed, [], lines), battle(seed + 1, [], lines), battle(seed, fields, lines)]
    known = games[0].view(ITALY).game
    for _ in range(15):
        steps = [chance.choice(["m6", "m12", random_step(chance, known, known.unit("Zara"))]) for _ in range(3)]
        line = " ".join(["Zara", *steps[: chance.randint(1, 3)]])
        answers = [chance.choice([None, "", True, 1, 6]) for _ in range(chance.randint(0, 2))]
        options = {"ask": chance.random() < 0.5, "roll": chance.random() < 0.5, "answers": answers}
        told = [answer(desk, line, **options) for desk in games]
        for each in filter(None, told):
            # A side's own hidden fields are no secret from it.
            del each["state"]["areas"]
        assert told[0] == told[1] == told[2], (line, options)


def test_a_step_that_our_die_makes_impossible_is_dropped_and_not_spent():
    # At short range any die of Zara's takes Ajax's last hull point.
    desk = battle(lines="set aj hull 1")
    reply = desk.give(REFEREE, "za f aj secondary aj r10 m5")
    assert "dropped, and is not spent" in reply.blocks(voice_of("en"))[-1].text
    zara = desk.referee.game.unit("Zara")
    assert (zara.fired, zara.at.x, desk.verify()) == (("guns",), 45, [])


def test_a_lucky_die_excuses_no_illegal_step_in_a_fix():
    desk = battle(lines="hit nu 17; set aj hull 1; za")
    with pytest.raises(Refusal) as refused:
        desk.give(REFEREE, "fix 4 za f aj m999")
    assert refused.value.code == "move_too_far"


def test_the_keyboard_may_still_give_a_hidden_field_only_its_first_die():
    desk = battle(hidden=[ON_HER_WAY], lines="dice real; za m15 mine 6")
    assert desk.referee.game.unit("Zara").max_speed == 32 - 2
