"""The seats' pages in real browsers, worked by taps."""

import re
from contextlib import ExitStack
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from admiral_ref.views.voice import LANGUAGES, voice_of
from support import ROOT, admiral, scenario, ship, write
from tools import page_types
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

        for player in (red, blue):
            player.sees("60 cm from the west edge, 60 cm from the south, heading N")
            player.go_on("The table is set")
        red.tap("2 Alba", "Keep this order")
        initiative(4, 4)
        red.sees("both roll again")
        # The same die again is no repeat of the first.
        red.die(4)
        red.go_on("Confirm")
        red.sees("Your die showed 4")
        blue.die(2)
        blue.go_on("Confirm")
        red.go_on("Turn the top card", "Keep 20 knots", "Straight on, 20 cm", "End her go")

        blue.tap("Bea*", "Keep 20 knots", "Give her position…")
        # Each figure leads on to the next once the table has no room for another digit.
        blue.key(120100)
        blue.go_on("Confirm", "Attack Anna")
        blue.die(7)
        blue.go_on("Fire")
        # 5 + 7 - 3 at 72 cm.
        table.sees("Anna loses 9 hull")
        referee.tap("Rulings", "Correct line*", "A wrong die*")
        referee.die(6)
        referee.go_on("Confirm", "Correct it")
        red.sees("Anna, hull: from 11 to 12")
        blue.go_on("End her go")

        red.tap("Turn the top card", "Change speed…")
        expect(red.page.locator(".present")).to_have_text("20")
        red.tap(30, "Confirm", "Give her position…")
        red.key(6190)
        # Bea is 59.8 cm off by our figures, and medium range ends at 60.
        red.go_on("Confirm", "Attack Bea")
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
        red.go_on("End her go", "End the turn")
        blue.sees("5 of 20 left")

        # Last turn's order is offered first.
        red.tap("2 Anna", "Keep this order")
        initiative(6, 1)
        red.tap("Turn the top card", "Attack", "Bea*", "About*")
        red.die(8)
        red.tap("Confirm")
        for page in (red, blue, table):
            page.sees("Red wins")

        with red.page.context.expect_page() as opened:
            red.go_on("Read the report")
        expect(opened.value.locator("body.stepping")).to_contain_text("Anna")
        with red.page.expect_download() as saved:
            red.tap("Save the report")
        assert "Red wins" in Path(saved.value.path()).read_text("utf-8")
        referee.tap("Play*", "Undo*")
        referee.sees("The battle is over. Take back its last line")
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
        italy.tap("Fire")
        italy.sees("Ajax loses 9 hull")
        assert italy.taps == 6


def test_her_ruling_is_in_sight_among_many_targets_and_the_sides_may_stop_early(browser):
    anna = ship("Anna", secondary={"coefficient": 2, "die": "d8"})
    path = scenario([anna], [ship(f"Bea{letter}", hull=40) for letter in "abcdefghijk"], modules=["secondaries"])
    with Served(path, "--save", "g.jsonl") as served, phone(browser, served.links["Red"]) as red:
        for line in ("initiative Red", "Anna"):
            served.post("referee", line)
        red.tap("Attack", "Beak*")
        red.key(40)
        red.die(7)
        red.tap("Fire")
        expect(red.page.get_by_text("Beak loses")).to_be_in_viewport()
        red.tap("End her go")
        red.sees("Anna could still attack")
        red.tap("No, go back", "Fleets", "Stop the battle early", "Stop the battle early")
        red.sees("Waiting for Blue to agree")


def test_a_move_with_two_turns_and_a_shot_takes_eight_taps_from_her_card_to_the_end_of_her_go(browser):
    path = scenario([ship("Anna", (60, 60)), ship("Alba", (20, 20))], [ship("Bea", (100, 60))])
    with Served(path, "--models", "--save", "g.jsonl") as served, phone(browser, served.links["Red"]) as red:
        for line in ("deck Red Anna, Alba", "initiative Red", "set Anna speed 30"):
            served.post("referee", line)
        red.go_on("Turn the top card", "Keep 30 knots")
        red.tap("2 turns to port")
        red.go_on("2 turns to port", "Attack Bea")
        red.die(7)
        red.go_on("Fire", "End her go")
        red.sees("Blue to play")
        assert red.taps == 8
    assert orders()[-3:] == ["Anna port port move", "Anna fire Bea roll 7", "Anna done"]


def test_a_shot_left_unfired_and_leaving_the_table_each_ask_first(browser, served):
    served.post("referee", "Zara")
    with phone(browser, served.links["Italy"]) as italy:
        italy.go_on("Keep", "She has moved")
        italy.tap("End her go")
        italy.sees("Zara has not fired")
        italy.go_on("No, go back")
        italy.tap("Move")
        italy.page.get_by_text("More").tap()
        italy.tap("Leave the table")
        italy.sees("Does Zara leave the table for good?")
        assert orders()[-1] == "Zara"
        italy.tap("Leave the table")
        italy.sees("Britain to play")
    assert orders()[-1] == "Zara withdraw"


def test_entering_her_position_again_corrects_it(browser):
    path = scenario([ship("Anna", (60, 60))], [ship("Bea", (200, 150))])
    with (
        Served(path, "--models", "--save", "g.jsonl") as served,
        phone(browser, served.links["Red"], locale="it") as red,
    ):
        for line in ("initiative Red", "Anna"):
            served.post("referee", line)
        for button, figures in (("Indica la posizione…", "6479"), ("Correggi la posizione…", "63,579")):
            red.tap("Movimento", button)
            red.key(figures)
            red.sees(figures[:-2])
            red.tap("Più a dritta", "Conferma")
            red.settled()
        anna = served.state()["state"]["units"][0]
    assert (anna["x"], anna["y"], anna["heading"]) == (63.5, 79, pytest.approx(22.5, abs=5))
    assert [each for each in orders() if " at " in each] == [orders()[-1]]


def test_a_reload_keeps_a_deck_and_a_shot_and_says_what_is_gone(browser):
    with Served("training", "--tape", "--save", "g.jsonl") as served, phone(browser, served.links["Italy"]) as italy:
        italy.tap("The table is set", "2 Lupo")
        italy.page.reload()
        italy.go_on("Keep this order")
        italy.settled()
        served.post("referee", "initiative Italy")
        italy.tap("Turn the top card", "Change speed…")
        italy.page.reload()
        italy.sees('what you had entered for "Change speed" is gone')
        italy.tap("Ajax*", "Torpedoes")
        italy.key(12)
        italy.die(1)
        italy.page.reload()
        italy.go_on("Fire")
        italy.settled()
    assert orders()[-1] == "Lupo torpedo Ajax range 12 roll 1"


def test_back_closes_a_sheet_and_stays_in_the_game(browser, served):
    with phone(browser, served.links["Italy"]) as italy:
        italy.tap("Zara*", "Ajax*")
        for _ in range(3):
            italy.page.go_back()
            expect(italy.large).to_contain_text("Keep")


def test_a_hidden_tab_drops_its_stream_and_catches_up_when_shown(browser, served):
    hide = """(hidden) => {
      Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with phone(browser, served.links["Italy"]) as italy:
        with italy.page.expect_response("**/api/events*"):
            italy.page.reload()
        with italy.page.expect_event("requestfailed", lambda request: "events" in request.url):
            italy.page.evaluate(hide, True)
        served.post("referee", "Zara")
        italy.page.evaluate(hide, False)
        expect(italy.large).to_contain_text("Keep")


def test_a_history_that_throws_and_a_fault_in_drawing_are_never_taken_for_a_lost_order(browser, served):
    with phone(browser, served.links["referee"]) as referee:
        referee.page.evaluate("history.pushState = history.replaceState = () => { throw new Error(); }; 0")
        referee.tap("Type")
        referee.page.fill("#order", "hit Ajax 3")
        referee.tap("Send")
        referee.sees("30 of 33 left")
        referee.tap("Play*")
        referee.page.route("**/api/state*", lambda route: route.fulfill(json={"version": 99, "page": {"seat": ""}}))
        referee.tap("Zara*")
        referee.sees("could not be drawn")
        referee.settled()
        expect(referee.page.locator("#notice")).to_be_empty()
        referee.troubles.clear()
    assert orders()[-2:] == ["hit Ajax 3", "Zara"]


def test_rulings_go_back_to_the_first_line(browser, served):
    for number in range(35):
        served.post("referee", f"note number {number}", version=None)
    with phone(browser, served.links["Italy"]) as italy:
        italy.tap("Rulings", "Back to the first line")
        italy.sees("1 · tape")


def test_a_squadron_and_the_referees_orders_need_no_typing(browser):
    path = scenario([ship("Anna", (60, 60), category=1), ship("Alba", (60, 40), category=1)], [ship("Bea", (200, 150))])
    with Served(path, "--save", "g.jsonl") as served, phone(browser, served.links["referee"]) as referee:
        referee.go_on("The table is set")
        referee.page.get_by_text("The referee's orders").tap()
        referee.tap("Optional rules…", "Squadrons", "Mines", "Confirm", "Form a squadron*", "Anna", "Alba", "Confirm")
        referee.tap("Visibility…")
        referee.key(40)
        referee.tap("Confirm", "No limit to sight", "Add a minefield…")
        referee.key(9)
        referee.go_on("Next")
        referee.key(805)
        referee.tap("Confirm", "Fleets", "Bea*", "Correct her mines…")
        referee.key(2)
        referee.tap("Confirm")
        referee.sees("Minefields to lay: 2")
    assert [each.replace('"', "") for each in orders()] == [
        "use squadrons, mines",
        "squadron Squadron 1: Anna, Alba",
        "visibility 40",
        "visibility none",
        "minefield 9 80 5",
        "set Bea mines 2",
    ]


def test_a_phone_that_goes_offline_says_so_and_catches_up_with_its_typing_kept(browser, served):
    served.post("referee", "Zara")
    with phone(browser, served.links["Italy"]) as italy:
        italy.tap("Type")
        italy.page.fill("#order", "targets Lu")
        italy.tap("Play*", "Ajax*")
        italy.key(64)
        italy.die(7)
        italy.page.context.set_offline(True)
        italy.tap("Fire")
        italy.sees("No connection")
        italy.sees('No answer yet to "Zara fires at Ajax"')
        served.post("referee", "hit Ajax 3")
        italy.page.context.set_offline(False)
        italy.sees('"Zara fires at Ajax" was not carried out')
        italy.sees("The game changed in the meantime")
        italy.tap("Fire")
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


def test_the_pages_come_back_after_the_server_is_killed(browser, served):
    with phone(browser, served.links["Italy"]) as italy, phone(browser, served.links["table"], TABLE_SCREEN) as table:
        italy.tap("Zara*")
        table.sees("Zara is active")
        italy.go_on("Keep", "She has moved")
        served.kill()
        italy.sees("No connection")
        admiral("do", "g.jsonl", "hit Ajax 3")
        with Served("g.jsonl", port=served.port):
            table.sees("30 of 33 left")
            expect(italy.page.locator("#offline")).to_be_hidden()
            italy.tap("End her go")
            italy.sees("Zara has not fired")
            italy.tap("End her go")
            table.sees("Britain to play")


def test_names_and_notes_stay_text(browser):
    name = '<img src=x onerror="alert(1)">'
    path = scenario([ship(name, (40, 40))], [ship("Bea &amp; {0}", (80, 40))], name="<script>alert(2)</script>")
    with Served(path, "--save", "g.jsonl") as served, phone(browser, served.links["Red"]) as red:
        for line in ("initiative Red", "note <b>tea</b>"):
            served.post("referee", line)
        red.sees("<b>tea</b>")
        red.tap(f"{name}*", "Attack", "Bea &amp; {0}*")
        red.die(5)
        red.tap("Fire")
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


def test_the_scripts_types_are_the_servers():
    assert page_types.PATH.read_text("utf-8") == page_types.declarations()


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
        red.tap("Anna*", "Keep 20 knots", "Further to starboard")
        red.go_on("1 turn to starboard", "End her go")
        red.sees("work out her heading")
        red.key(6479)
        red.tap("Confirm")
        red.sees("Anna is placed")
        anna = served.state()["state"]["units"][0]
    # She ran 10 cm north and 10 on 22.5°, to 63.8 79.2. A heading by eye would be 14° out.
    assert (anna["x"], anna["y"], anna["needs_measuring"]) == (64, 79, False)
    assert anna["heading"] == pytest.approx(22.5, abs=1) and anna["error_degrees"] < 7
