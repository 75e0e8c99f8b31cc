"""Every large button of a whole battle, tapped twice or with its reply lost. Each must count exactly once."""

import pytest
from playwright.sync_api import expect

from support import admiral, scenario, ship
from tools.phone import phone
from tools.server import Served

# Runs in the page, where no delay of the test's can stretch the gap. A finger meets whatever lies at that point.
TWICE = """async (button, gap) => {
  const {x, y, width, height} = button.getBoundingClientRect();
  const tap = () => document.elementFromPoint(x + width / 2, y + height / 2).dispatchEvent(
    new MouseEvent("click", {bubbles: true, clientX: x + width / 2, clientY: y + height / 2}));
  const later = new Promise((resolve) => setTimeout(resolve, gap));
  tap();
  await later;
  tap();
}"""


def orders():
    return [each["order"] for each in admiral("log", "g.jsonl", "--json").json]


def twice(gap):
    def press(player, gives_an_order):
        player.large.evaluate(TWICE, gap)

    return press


def with_its_reply_lost(player, gives_an_order):
    if not gives_an_order:
        return player.large.tap()
    lost = []
    player.page.route("**/api/order*", lambda route: (lost.append(route.fetch().json()), route.abort()), times=1)
    player.large.tap()
    player.sees("No answer yet")
    player.settled()
    assert len(lost) == 1
    if lost[0]["ok"] and not player.page.locator("dialog[open]").count():
        player.sees("arrived, and counted once")
    expect(player.page.get_by_text("was not carried out")).to_have_count(0)


@pytest.fixture(params=[twice(150), twice(600), with_its_reply_lost], ids=["150 ms", "600 ms", "reply lost"])
def walker(request):
    """Make a function that presses a player's large buttons in turn. A label that ends in `!` sends something."""

    def walk(player, *labels):
        for label in labels:
            expect(player.large).to_contain_text(label.removesuffix("!"))
            player.settled()
            request.param(player, label.endswith("!"))
            player.settled()

    return walk


def test_a_turn_on_the_tape_with_a_correction_by_agreement(browser, walker):
    path = scenario([ship("Anna"), ship("Alba")], [ship("Bea", hull=40), ship("Bice")], turns=1)
    with Served(path, "--save", "g.jsonl") as served, phone(browser, served.links["Red"]) as red:
        walker(red, "The table is set", "Keep this order!")
        red.die(6)
        walker(red, "Confirm!")
        served.post("Blue", "initiative Blue 1")
        walker(red, "Turn the top card!", "Keep 20 knots", "She has moved", "Choose her target")
        red.tap("Bea*")
        # No digit may have come from a second tap.
        red.key(40)
        red.die(9)
        walker(red, "Fire!")
        red.die(3)
        walker(red, "Confirm!")
        red.tap("Rulings", "Correct line*", "A wrong range*")
        red.key(41)
        walker(red, "Confirm!", "Propose it!")
        proposal = served.state("Blue")["page"]["proposal"]
        served.post("Blue", "", accept=proposal["number"])
        red.tap("Play*")
        walker(red, "End her go!")
        served.post("Blue", "Bea done")
        walker(red, "Turn the top card!")
        red.tap("Change speed…", 25)
        walker(red, "Confirm!", "She has moved")
        red.tap("End her go")
        walker(red, "No, go back")
        for side, line in (("Red", "done"), ("Blue", "Bice done")):
            served.post(side, line)
        walker(red, "End the turn!")
        with red.page.context.expect_page() as opened:
            walker(red, "Read the report")
        expect(opened.value.locator("body")).to_contain_text("Anna")
        assert len(red.page.context.pages) == 2
    assert orders() == [
        *("deck ...", "initiative Red ...", "initiative Blue ...", "next"),
        *("Anna fire Bea range 41 roll 9 crit 3", "Anna done", "Bea done", "next", "Alba speed 25"),
        *("done", "Bice done", "time"),
    ]


def test_a_turn_with_positions_against_the_computer(browser, walker):
    path = scenario([ship("Anna", (60, 60))], [ship("Bea", (100, 80), die="none", torpedo=0)])
    with Served(path, "--computer", "Blue", "--save", "g.jsonl") as served, phone(browser, served.links["Red"]) as red:
        for line in ("initiative Red", "Anna"):
            served.post("referee", line, version=None)
        before = len(orders())
        red.tap("Attack")
        walker(red, "Attack Bea")
        red.die(5)
        walker(red, "Fire!", "On with her move", "Straight on, 20 cm!")
        red.tap("Rulings", f"Correct line {before + 1}", "A wrong die*")
        red.die(6)
        walker(red, "Confirm!", "Correct it!")
        red.tap("Play*")
        walker(red, "End her go!")
        red.sees("Move Bea:")
        served.post("referee", "undo", version=None)
        walker(red, "Let it play!", "I have moved its model")
        expect(red.large).to_have_text("End the turn")
    assert orders()[before : before + 3] == ["Anna fire Bea roll 6", "Anna move 20", "Anna done"]
    assert len(orders()) == before + 5


def test_an_order_on_its_way_at_a_reload_is_followed_up(browser):
    with (
        Served("training", "--tape", "--save", "g.jsonl") as served,
        phone(browser, served.links["referee"]) as referee,
    ):
        referee.page.route("**/api/order*", lambda route: (route.fetch(), route.abort()))
        referee.tap("Type")
        referee.page.fill("#order", "hit Ajax 3")
        referee.tap("Send")
        referee.sees('No answer yet to "hit Ajax 3"')
        referee.page.reload()
        referee.page.unroute_all(behavior="ignoreErrors")
        referee.sees('"hit Ajax 3" arrived, and counted once')
    assert orders().count("hit Ajax 3") == 1
