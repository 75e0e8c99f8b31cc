"""The seats' pages in real browsers, worked by taps."""

import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from admiral_ref.views.voice import LANGUAGES, voice_of
from support import ROOT, admiral, scenario, ship, write
from tools.phone import TABLE_SCREEN, phone
from tools.phone_states import states
from tools.server import Served

TOO_SMALL = """() => {
  const shown = (each) => each.checkVisibility() && each.getClientRects().length;
  const size = (each) => parseFloat(getComputedStyle(each).fontSize) * (each.getScreenCTM?.().a ?? 1);
  const written = (each) => [...each.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
  const all = [...document.body.querySelectorAll(":not(title)")].filter(shown);
  const narrowest = (each) => Math.min(each.getBoundingClientRect().width, each.getBoundingClientRect().height);
  return [
    ...all.filter((each) => written(each) && size(each) < 13.99),
    ...all.filter((each) => each.matches("button, input, summary") && narrowest(each) < 43.99),
    ...all.filter((each) => each.matches("body > *") && each.scrollWidth > each.clientWidth + 1),
  ].map((each) => each.outerHTML.slice(0, 120));
}"""


def orders():
    return [each["order"] for each in admiral("log", "g.jsonl", "--json").json]


def test_two_phones_and_the_table_screen_play_a_whole_game(browser):
    red = [ship("Anna", (60, 60), hull=20), ship("Alba", (20, 150), die="none", torpedo=0)]
    path = scenario(red, [ship("Bea", (120, 80), 0, hull=20)], turns=3)
    with Served(path, "--models", "--save", "g.jsonl") as served, ExitStack() as stack:
        red, blue, referee = (
            stack.enter_context(phone(browser, served.links[each])) for each in ("Red", "Blue", "referee")
        )
        table = stack.enter_context(phone(browser, served.links["table"], TABLE_SCREEN))

        def initiative(*dice):
            for player, die in zip((red, blue), dice, strict=True):
                player.die(die)
                player.tap("Confirm")

        red.tap("2 Alba", "Keep this order")
        initiative(4, 4)
        red.sees("both roll again")
        initiative(5, 2)
        red.tap("Turn the top card", "Run 20 cm*")

        blue.tap("Bea*", "Give her position…")
        blue.key(120)
        blue.tap("y:*")
        blue.key(100)
        blue.tap("Confirm", "Anna*")
        blue.die(7)
        blue.tap("Confirm")
        # 5 + 7 - 3 at 72 cm.
        table.sees("Anna loses 9 hull")
        referee.tap("Rulings", "Change the die")
        referee.die(6)
        referee.tap("Confirm")
        red.sees("Anna loses 8 hull")
        blue.tap("End her go")

        red.tap("Turn the top card", "Speed*", 30, "Confirm", "Give her position…")
        red.key(61)
        red.tap("y:*")
        red.key(90)
        # Bea is 59.8 cm off by our figures, and medium range ends at 60.
        red.tap("Confirm", "Bea*")
        red.sees("Please measure from Anna to Bea")
        red.key(59)
        red.tap("Confirm")
        red.die(9)
        red.tap("Confirm")
        red.sees("A critical!")
        red.die(3)
        red.tap("Confirm")
        # 5 + 9 - 1 for her own speed, and then 2 for the fire.
        table.sees("Bea loses 13 hull")
        red.tap("End her go", "End the turn")
        table.sees("5/20")

        # Last turn's order is offered first.
        red.tap("2 Anna", "Keep this order")
        initiative(6, 1)
        red.tap("Turn the top card", "Bea*")
        red.tap("About*")
        red.die(8)
        red.tap("Confirm")
        for page in (red, blue, table):
            page.sees("Red wins")
    assert "Anna fire Bea range 59 roll 9 crit 3" in orders()
    admiral("verify", "g.jsonl")


@pytest.fixture
def served():
    with Served("training", "--tape", "--save", "g.jsonl") as running:
        running.post("referee", "initiative Italy")
        yield running


def test_a_shot_on_the_tape_takes_six_taps(browser, served):
    with phone(browser, served.links["Italy"]) as italy:
        italy.tap("Zara*", "Ajax*")
        italy.key(64)
        italy.die(7)
        italy.tap("Confirm")
        italy.sees("Ajax loses 9 hull")
        assert italy.taps == 6


def test_a_double_tap_acts_once_even_where_another_button_takes_its_place(browser, served):
    for line in ("Zara", "Ajax", "Lupo", "Nubian"):
        served.post("referee", line)
    with phone(browser, served.links["Britain"]) as britain:
        box = britain.button("End her go").bounding_box()
        # The second follows the first at once, and the third comes the moment that End the turn has appeared.
        britain.page.clock.install()
        britain.page.clock.pause_at(4e9)
        britain.page.mouse.dblclick(box["x"] + 50, box["y"] + 20)
        britain.sees("End the turn")
        britain.page.mouse.click(box["x"] + 50, box["y"] + 20)
        britain.page.clock.resume()
        britain.settled()
    assert orders()[-2:] == ["Nubian", "Nubian done"]


def test_a_phone_that_goes_offline_says_so_and_catches_up_with_its_typing_kept(browser, served):
    served.post("referee", "Zara")
    with phone(browser, served.links["Italy"]) as italy:
        italy.tap("Type")
        italy.page.fill("#order", "targets Lu")
        italy.tap("Play*", "Ajax*")
        italy.key(64)
        italy.die(7)
        italy.page.context.set_offline(True)
        italy.tap("Confirm")
        italy.sees("No connection")
        italy.sees("The laptop did not answer")
        served.post("referee", "hit Ajax 3")
        italy.page.context.set_offline(False)
        expect(italy.page.locator("#offline")).to_be_hidden()
        italy.tap("Confirm")
        italy.sees("The game has changed in the meantime")
        italy.tap("Confirm")
        italy.sees("21 of 33 left")
        italy.page.reload()
        italy.tap("Type")
        assert italy.page.input_value("#order") == "targets Lu"


def test_a_silent_connection_is_noticed_within_five_seconds(browser, served):
    with phone(browser, served.links["Italy"]) as italy:
        held = []
        italy.page.route("**/api/events*", lambda route: held.append(route))
        italy.page.clock.install()
        italy.page.reload()
        italy.sees("Which ship acts?")
        italy.page.clock.run_for(4900)
        expect(italy.page.locator("#offline")).to_be_visible(timeout=500)
        for route in held:
            route.abort()


def test_an_answer_that_is_lost_on_its_way_back_does_not_count_twice(browser, served):
    with phone(browser, served.links["referee"]) as referee:
        referee.page.route("**/api/order*", lambda route: (route.fetch(), route.abort()), times=1)
        referee.tap("Type")
        referee.page.fill("#order", "hit Ajax 3")
        referee.tap("Send")
        referee.sees("The laptop did not answer")
        expect(referee.page.locator("#offline")).to_be_hidden()
        referee.tap("Send")
        referee.sees("30 of 33 left")
    assert orders().count("hit Ajax 3") == 1


def test_the_pages_come_back_after_the_server_is_killed(browser, served):
    with phone(browser, served.links["Italy"]) as italy, phone(browser, served.links["table"], TABLE_SCREEN) as table:
        italy.tap("Zara*")
        table.sees("Zara is active")
        served.kill()
        italy.sees("No connection")
        admiral("do", "g.jsonl", "hit Ajax 3")
        with Served("g.jsonl", port=served.port):
            table.sees("30/33")
            expect(italy.page.locator("#offline")).to_be_hidden()
            italy.tap("End her go")
            table.sees("Britain to play")


def test_names_and_notes_stay_text(browser):
    name = '<img src=x onerror="alert(1)">'
    path = scenario([ship(name, (40, 40))], [ship("Bea &amp; {0}", (80, 40))], name="<script>alert(2)</script>")
    with Served(path, "--save", "g.jsonl") as served, phone(browser, served.links["Red"]) as red:
        for line in ("initiative Red", "note <b>tea</b>"):
            served.post("referee", line)
        red.sees("<b>tea</b>")
        red.tap(f"{name}*", "Bea &amp; {0}*")
        red.die(5)
        red.tap("Confirm", "Map")
        red.sees("Bea &amp; {0} loses")
        assert red.page.locator("main img, main script").count() == 0


@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("it", "dark")])
def test_every_state_is_accessible_and_large_enough(browser, language, scheme):
    faults = {}
    for name, page in states(browser, Path(), language):
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page).response["violations"]
        serious = [
            (each["id"], each["nodes"][0]["html"]) for each in found if each["impact"] in ("serious", "critical")
        ]
        faults[name] = serious + page.evaluate(TOO_SMALL)
    assert len(faults) > 25
    assert {name: each for name, each in faults.items() if each} == {}


def test_the_script_asks_only_for_words_that_there_are():
    script = "".join(each.read_text("utf-8") for each in (ROOT / "src/admiral_ref/server/static").glob("*.js"))
    asked = set(re.findall(r'say\("(\w+)"', script))
    assert len(asked) > 30
    for language in LANGUAGES:
        assert {f"tap.{each}" for each in asked} <= voice_of(language).wording.keys()


def test_a_go_is_tapped_as_turns_and_she_is_measured_when_we_ask(browser):
    rules = str(write("r.yaml", "measure_beyond: 1"))
    path = scenario([ship("Anna", (60, 60))], [ship("Bea", (200, 150))], rules=rules)
    with Served(path, "--models", "--save", "g.jsonl") as served, phone(browser, served.links["Red"]) as red:
        served.post("referee", "initiative Red")
        red.tap("Anna*", "↱ Starboard*", "Run 10 cm*", "Where is Anna?")
        red.sees("work out her heading")
        red.key(64)
        red.tap("y:*")
        red.key(79)
        red.tap("Confirm")
        red.sees("Anna is placed")
        anna = served.state()["state"]["units"][0]
    # She ran 10 cm north and 10 on 22.5°, to 63.8 79.2. A heading by eye would be 14° out.
    assert (anna["x"], anna["y"], anna["needs_measuring"]) == (64, 79, False)
    assert anna["heading"] == pytest.approx(22.5, abs=1) and anna["error_degrees"] < 7
