"""The seats' pages under an owner's formulas, in real browsers."""

from contextlib import contextmanager

from playwright.sync_api import expect

from support import CASES, admiral, write
from tools.phone import phone
from tools.server import Served

FLEETS = CASES / "manual" / "fleets.yaml"


@contextmanager
def serving(*lines, options=()):
    with Served(FLEETS, *options, "--save", "g.jsonl") as served:
        for line in lines:
            served.post("referee", line)
        yield served


def last_order():
    return admiral("log", "g.jsonl", "--json").json[-1]["order"]


def throw(player, question, face):
    player.sees(question)
    player.settled()
    player.die(face)
    player.tap("Confirm")


def test_a_shot_asks_for_each_further_die_and_says_what_it_is_for(browser):
    with serving("initiative Red", "Bravo") as served, phone(browser, served.links["Red"]) as red:
        red.sees("Torpedo salvos left: 2")
        red.tap("Yankee*", "Torpedoes")
        red.key(15)
        red.die(6)
        red.tap("Fire")
        faces = red.page.get_by_role("group", name="The sum of the 2d6").get_by_role("button")
        expect(faces).to_have_text([*map(str, range(2, 13)), "Roll for me"])
        throw(red, "Bravo: throw 2d6 for torpedoes (damage), and add them up", 4)
        throw(red, "A critical!", 3)
        throw(red, "Yankee: throw a d6 for boilers (knots lost)", 5)
        # 6 + 4 hull. Her 32 knots lose the printed 2, and then 5.
        red.sees("Yankee loses 10 hull")
        red.sees("Yankee now makes 25 knots at most")
    assert last_order() == "Bravo torpedo Yankee range 15 roll 6 crit 3 then 4 5"


def test_a_shot_that_is_end_on_asks_whether_over_the_bow_or_the_stern(browser):
    with serving("initiative Red", "Alpha") as served, phone(browser, served.links["Red"]) as red:
        red.sees("bow 3, stern 1, penetration 2")
        red.tap("Xray*")
        red.key(20)
        red.tap("Over bow or stern")
        red.die(8)
        red.tap("Fire")
        red.sees("Is Xray over Alpha's bow or her stern?")
        red.tap("Over the stern")
        # 1 for her stern guns + 8 - 1 for Xray's 16 knots.
        red.sees("Xray loses 8 hull")
    assert last_order() == "Alpha fire Xray range 20 stern roll 8"


def test_the_time_phase_asks_for_its_dice(browser):
    lines = ("initiative Red", "set Alpha has fire 1", "set Alpha has bridge 1", "steady")
    with serving(*lines) as served, phone(browser, served.links["Red"]) as red:
        red.tap("End the turn")
        throw(red, "Alpha: throw a d3 for fire (hull lost)", 2)
        throw(red, "Alpha: throw a d6 for fire (whether it ends)", 4)
        red.sees("Alpha: fire ends")
        red.tap("Fleets")
        red.sees("Hull 38 of 40")
        red.sees("Her card goes to the bottom of the next deck")
    assert last_order() == "time then 2 4"


def test_a_target_that_may_fire_withholds_is_set_apart_with_the_reason(browser):
    places = ("place Alpha 60 60 0", "place Xray 64 60 0", "place Yankee 30 60 0")
    with serving(*places, "initiative Red", "Alpha") as served, phone(browser, served.links["Red"]) as red:
        red.tap("Attack")
        expect(red.large).to_have_text("Attack Yankee")
        expect(red.page.locator("li.target").first).to_contain_text("your rules forbid it")
        red.tap("Xray*")
        red.key(4)
        red.die(8)
        red.tap("Fire")
        red.sees("It needs range 4 >= 5")


def test_a_d100_has_a_keypad_and_a_note_stays_text(browser):
    rules = write(
        "r.yaml",
        "card_values: {penetration: 0, stern: 0, crew: 0, salvos: 0}\nguns: {heavy_damage: down(d100 / 4)}\n"
        "damage_steps: {holed: {when: heavy_hits > 0, note: <img src=x onerror=alert(1)>}}",
    )
    with (
        serving("initiative Red", "Alpha", options=("--rules", rules)) as served,
        phone(browser, served.links["Red"]) as red,
    ):
        red.tap("Yankee*")
        red.key(20)
        red.die(6)
        red.tap("Fire")
        red.sees("Alpha: throw a d100 for guns (damage)")
        red.key(101)
        expect(red.button("Confirm")).to_be_disabled()
        red.tap("Roll for me")
        expect(red.button("Confirm")).to_be_enabled()
        red.key(47)
        red.tap("Confirm")
        red.sees("Yankee loses 11 hull")
        red.sees("<img src=x onerror=alert(1)>")
