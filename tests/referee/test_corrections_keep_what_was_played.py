"""A correction does what it says, and loses nothing that was played."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from admiral_ref.desk.desk import Desk
from admiral_ref.desk.page import posted_data
from admiral_ref.desk.remote import Posted, submit_posted
from admiral_ref.rules.facts.language import NotAnAnswer
from admiral_ref.rules.machinery.dice import roll
from admiral_ref.rules.model.seats import REFEREE, REFEREE_ELSEWHERE
from admiral_ref.rules.model.settings import Dice
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.voice import voice_of
from random_orders import new_desk, random_line, verdict
from support import SQUADRONS, WHOLE_BOX, admiral


def play(lines, **options):
    desk = Desk(Sources(), **{"seed": 1} | options)
    give(desk, lines)
    return desk


def give(desk, lines):
    """Return the last line's reply as text, once `verify` agrees with the game."""
    reply = [desk.give(REFEREE, line) for line in lines.split(";")][-1]
    assert desk.verify() == []
    return " ".join(line.text for line in reply.blocks(voice_of("en")))


def unit(desk, name):
    return desk.referee.game.unit(name)


CRUISERS = "side Italy: zara, fiume; side Britain: ajax, orion"
STAYS_WITH_HER = {
    "another ship was active": "sequence loose; za; fi f aj r50 5; fix 5 f or r50 5",
    "nobody was active": "sequence loose; note tea; fi f aj r50 5; fix 5 f or r50 5",
    "an enemy was active": "initiative Britain; aj; fi f aj r50 5; fix 5 f or r50 5",
    "forced": "sequence loose; za; fi f aj r50 5; force fix 5 f or r50 5",
    "the line was void": "sequence loose; za; fi f aj r50 5; void 5; fix 5 f or r50 5",
    "the line turned her card": "deck Italy fiume, zara; initiative Italy; next; fix 5 f or r50 5",
}


@pytest.mark.parametrize("case", STAYS_WITH_HER)
def test_a_fix_with_no_name_stays_with_the_lines_ship(case):
    desk = play(f"{CRUISERS}; {STAYS_WITH_HER[case]}")
    assert "Fiume fires at Orion" in give(desk, "why 5")
    assert [unit(desk, name).hull for name in ("Ajax", "Orion")] == [33, 33 - (5 + 5)]


TORPEDO = "side Italy: zara; side Britain: ajax; measure rough; place za 50 50 e; place aj 50 69 e; initiative Britain"


@pytest.mark.parametrize(("tape", "back"), [("range 21", "r19"), ("end-on", "beam"), ("blocked", "clear")])
@pytest.mark.parametrize("force", ["", "force "])
def test_a_shot_that_the_tape_forbids_is_struck_out_and_not_spent(force, tape, back):
    desk = play(f"{TORPEDO}; aj v25 t za 5")
    struck = unit(desk, "Zara")
    reply = give(desk, f"{force}fix last {tape}")
    assert "is struck out" in reply and "not spent" in reply
    assert (unit(desk, "Zara").hull, unit(desk, "Zara").max_speed) == (43, 32)
    assert (unit(desk, "Ajax").speed, unit(desk, "Ajax").timers) == (25, ())
    assert "fires at Zara" in give(desk, "f za 1")
    give(desk, f"undo; fix last {back}")
    assert unit(desk, "Zara") == struck


def test_a_whole_new_line_or_a_wrong_die_is_still_refused():
    desk = play(f"{TORPEDO}; aj t za 5")
    assert [verdict(desk, line) for line in ("fix 7 t za r21 5", "fix 7 roll 9")] == ["out_of_range", "bad_roll"]


@pytest.mark.parametrize(
    "between", ["note tea", "note tea; fix 5 note coffee", "insert 5 note tea; void 5", "fix 4 r29"]
)
def test_a_die_that_a_swap_replaced_comes_back(between):
    desk = play("side Italy: Zara, Lupo; side Britain: Ajax; initiative Italy; za f aj r30 8")
    assert "the program rolled it" in give(desk, "swap za lupo from 4")
    rolled = unit(desk, "Ajax").hull
    give(desk, f"{between}; force fix 3 initiative Italy" if "fix" in between else between)
    assert unit(desk, "Ajax").hull == rolled
    assert "rolled" not in give(desk, "swap lupo za from 4")
    assert unit(desk, "Ajax").hull == 33 - (5 + 8 + 2)


def test_a_struck_shot_is_kept_when_its_line_newly_meets_mines():
    desk = play("scenario training; sequence loose; Zara m15 f Ajax r25 5")
    give(desk, "insert 2 set Ajax hull 0; insert 2 minefield 55 28 3; void 3")
    assert unit(desk, "Ajax").hull == 33 - (5 + 5 + 2)


@pytest.mark.parametrize(("correction", "hull"), [("void 5", 33 - 12 - 6), ("fix 6 roll 1", 0), ("fix 6 roll 9", 0)])
def test_a_step_that_our_die_overtook_is_tried_again_after_a_correction(correction, hull):
    # This seed's first die is a 5, which does 12 at short range. A 1 does 4, and the secondary guns' 3 does 6.
    seed = next(each for each in range(99) if roll(each, 0, Dice(1, 10)) == 5)
    desk = play(
        f"{CRUISERS}; use secondaries; sequence loose; set aj hull 5; za f aj r30 secondary aj r10 3 m5", seed=seed
    )
    assert "range 10 roll 3 move 5" in give(desk, "log 1") and unit(desk, "Zara").fired == ("guns",)
    give(desk, correction)
    assert unit(desk, "Ajax").hull == hull
    assert ("secondary" in unit(desk, "Zara").fired) == (correction != "fix 6 roll 9")


@pytest.mark.parametrize("between", ["note tea", "note tea; fix 6 note coffee"])
def test_a_model_that_moved_is_not_stopped_by_a_fate_that_a_correction_gave_her(between):
    desk = play("scenario training; sequence loose; Lupo v32 m5 p m5 p done; time; time; time")
    before = desk.referee.game.units
    give(desk, f"swap Lupo Ajax from 2; {between}; swap Lupo Ajax from 2")
    assert desk.referee.game.units == before


@pytest.mark.parametrize("fix", ["fix", "force fix"])
def test_a_wreck_that_a_fix_made_and_unmade_has_moved_all_along(fix):
    desk = play("scenario training; sequence loose; hit Lupo 1; time; time")
    give(desk, f"{fix} 2 hit Lupo 11; force fix 2 hit Lupo 2")
    assert unit(desk, "Lupo").at.x == 24 + 2 * 21


def test_a_model_that_lay_as_a_wreck_is_said_not_to_have_moved():
    desk = play("scenario training; sequence loose; hit Lupo 11; time")
    assert "does not move those that were out of action when it was played: Lupo" in give(desk, "void 2")
    assert "not moved: Lupo" in give(desk, "log 1")
    give(desk, "fix 1 sequence loose")
    assert unit(desk, "Lupo").at.x == 24


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.sampled_from([SQUADRONS, WHOLE_BOX]), st.booleans())
def test_the_same_swap_twice_restores_the_game(seed, scenario, decks):
    chance, desk = random.Random(seed), new_desk(scenario=scenario)
    for _ in range(50):
        game = desk.referee.game
        for side in range(2 * (decks and not game.under_way)):
            fleet = [each.name for each in game.in_action(side)]
            verdict(desk, f"deck {game.sides[side]} {', '.join(chance.sample(fleet, len(fleet)))}")
        verdict(desk, "next" if decks and chance.random() < 0.3 else random_line(chance, game, forcing=True))
    for _ in range(3):
        before, script = desk.referee.game, desk.export()
        one, other = (each.name for each in chance.sample(before.units[:4], 2))
        line = chance.randint(1, len(desk.referee.history.entries))
        desk.give(REFEREE, f"swap {one} {other} from {line}")
        desk.give(REFEREE, f"swap {other} {one} from {line}")
        assert (desk.referee.game, desk.export()) == (before, script)


def test_a_swap_is_taken_back_after_a_restart_and_lines_given_since_are_swapped_once():
    script = "scenario training\nsequence loose\nza f aj r30 8"
    admiral("run", "-", "--save", "g.jsonl", stdin=script)
    for line in ("swap za lu from 2", "hit za 2", "swap za lu from 2"):
        state = admiral("do", "g.jsonl", line, "--json").json["state"]
    assert [each["hull"] for each in state["units"]] == [43, 11 - 2, 33 - (5 + 8 + 2), 17]
    assert "no difference" in admiral("verify", "g.jsonl").out


# At 20 cm the secondary guns do 1 + the die to Nubian, and at 50 the main guns 5 + the die to Ajax.
TWO_ATTACKS = (
    "side Italy: Zara; side Britain: Ajax, Nubian; use secondaries; initiative Italy;za secondary nu r20 5 f aj r50 7"
)


def hulls(desk):
    return unit(desk, "Nubian").hull, unit(desk, "Ajax").hull


def test_in_a_script_a_fix_changes_the_first_attack_and_says_so():
    desk = play(TWO_ATTACKS)
    assert "the first is changed: secondary at Nubian" in give(desk, "fix 5 roll 6")
    assert hulls(desk) == (17 - 7, 33 - 12)


@pytest.mark.parametrize(("answer", "expected"), [("", (10, 21)), ("1", (10, 21)), ("2", (11, 22))])
def test_the_prompt_asks_which_attack(answer, expected):
    desk = play(TWO_ATTACKS)
    pending = desk.submit(REFEREE, "fix last roll 6", "everything")
    assert "1 secondary at Nubian, 2 guns at Ajax" in pending.question.text(voice_of("en"))
    with pytest.raises(NotAnAnswer):
        desk.answer(pending, "3")
    desk.answer(pending, answer)
    assert hulls(desk) == expected


def test_a_phone_asks_which_attack():
    desk = play(TWO_ATTACKS)
    asked = submit_posted(desk, REFEREE_ELSEWHERE, Posted("fix 5 roll 8", ask=True))
    question = posted_data(desk.view(REFEREE_ELSEWHERE), asked, voice_of("en"))["question"]
    assert (question["kind"], [each["answer"] for each in question["choices"]]) == ("attack", ["1", "2"])
    submit_posted(desk, REFEREE_ELSEWHERE, Posted("fix 5 roll 8", ask=True, answers=[2]))
    assert hulls(desk) == (11, 33 - 13)
