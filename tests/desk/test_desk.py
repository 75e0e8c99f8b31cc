"""One desk for every seat and thread, whose questions hold nothing and go stale."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import admiral_ref
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.questions import Pending
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.seats import ONLOOKER, REFEREE, seat_of
from admiral_ref.rules.model.state import Game as State
from admiral_ref.rules.model.state import Sources
from support import Game, admiral, write

ITALY, BRITAIN = seat_of(0), seat_of(1)


def desk_with(lines, given=None, **options):
    desk = Desk(given or Sources(), seed=987654321, **options)
    for line in f"scenario training; {lines}".split(";"):
        desk.give(REFEREE, line)
    return desk


def verdict(call, *arguments):
    try:
        call(*arguments)
    except Refusal as refusal:
        return refusal.code
    return "ok"


@pytest.mark.parametrize("save", [None, "g.jsonl"])
def test_threads_share_one_battle(save):
    battle = admiral_ref.open_scenario("training", save=save)
    battle.order("force set Ajax hull 1000")
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(battle.order, ["hit Ajax 1", "status"] * 200))
    finally:
        sys.setswitchinterval(interval)
    for each in [battle] + [admiral_ref.open_game(save) for _ in range(bool(save))]:
        assert each.state()["units"][2]["hull"] == 1000 - 200


def test_a_question_changes_nothing_until_it_is_answered():
    desk = desk_with("initiative Italy")
    before = desk.view(REFEREE).game
    question = desk.submit(REFEREE, "Zara fire Ajax r64", "essentials")
    assert isinstance(question, Pending)
    assert desk.view(REFEREE).game == before
    desk.answer(question, 7)
    # 5 + 7 - 3 at long range.
    assert desk.view(REFEREE).game.unit("Ajax").hull == 33 - 9
    assert verdict(desk.answer, question, 7) == "stale"


@pytest.mark.parametrize(
    ("meanwhile", "answer"), [("Lupo", "stale"), ("undo", "stale"), ("note tea", "ok"), ("status", "ok")]
)
def test_a_die_is_not_used_for_another_ship(meanwhile, answer):
    desk = desk_with("sequence loose; Zara", save=lambda _: Path("g.jsonl"))
    question = desk.submit(REFEREE, "fire Ajax r40", "essentials")
    admiral("do", "g.jsonl", meanwhile)
    assert verdict(desk.answer, question, 4) == answer
    assert (desk.view(REFEREE).game.unit("Ajax").hull == 33) == (answer == "stale")


def test_a_side_stacks_its_own_deck_and_alone_knows_it():
    desk = desk_with("")
    assert verdict(desk.give, BRITAIN, "deck Italy Lupo, Zara") == "not_your_seat"
    desk.give(ITALY, "deck Italy Lupo, Zara")
    decks = [desk.view(seat).game.decks[0] for seat in (ITALY, BRITAIN, ONLOOKER, REFEREE)]
    assert decks == [("Lupo", "Zara"), (), (), ()]


def test_no_seat_knows_the_seed_and_only_the_keyboard_knows_the_files():
    desk = desk_with("initiative", Sources(rules=str(write("my-club.yaml", "name: Club"))))
    for seat in (REFEREE, ITALY, ONLOOKER):
        game = desk.view(seat).game
        assert (game.seed, game.dice_used) == (0, 0)
        assert bool(game.sources.rules) == (seat == REFEREE)


def test_a_field_of_the_game_is_hidden_unless_it_is_named():
    desk = desk_with("")
    desk.referee.game = whole = State(desk.referee.game.rules, *[object()] * (len(State._fields) - 1))._replace(
        slots=(("a secret", 1),)
    )
    known = desk.view(ONLOOKER).game
    hidden = {name for name in State._fields if getattr(known, name) is not getattr(whole, name)}
    assert hidden == {"sources", "time_done", "decks", "initiative_dice", "seed", "dice_used", "slots"}
    assert known.slots == ()


def test_why_is_about_that_seats_own_refusal():
    desk = desk_with("initiative Italy")
    verdict(desk.give, ITALY, "Zara move 99")
    told = ["move_too_far" in " ".join(desk.give(seat, "why").data) for seat in (ITALY, BRITAIN)]
    assert told == [True, False]


def test_an_attack_by_hand_has_every_key():
    game = Game("sequence loose", "training")
    thrown, by_hand = game.give("Zara fire Ajax r64 7").attack, game.give("Ajax fire Zara damage 5").attack
    assert by_hand.keys() == thrown.keys()
    assert (by_hand["damage"], by_hand["roll"], by_hand["modifiers"]) == (5, None, [])


@pytest.mark.parametrize("attack", ["Zara fire Lupo r20", "Ajax fire Zara r20", "Zara fire Ajax r200"])
def test_odds_are_refused_where_the_attack_would_be(attack):
    game = Game("sequence loose; Ajax fire Zara damage 1", "training")
    assert game.refusal(f"odds {attack}").code == game.refusal(f"{attack} 3").code
