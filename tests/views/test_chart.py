"""The chart and the table screen, as the real page draws them in a browser."""

import json
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from admiral_ref.desk.desk import Desk
from admiral_ref.desk.page import seat_state
from admiral_ref.rules.model.seats import ONLOOKER, REFEREE, seat_of
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.voice import voice_of
from support import ROOT, Game, admiral, scenario, ship
from tools.chart_faults import CUT_OFF, DRAWN, chart_faults
from tools.phone import PHONE, TABLE_SCREEN, phone
from tools.server import Served

SCENARIOS = sorted(each.stem for each in (ROOT / "data" / "scenarios").glob("*.yaml"))


class Showing:
    """A seat's page, which is answered from any game that it is given in place of the server's."""

    def __init__(self, page, seat):
        self.page, self.seat, self.state = page, seat, None
        self.svg = page.locator("svg.chart")
        page.route("**/api/state*", lambda route: route.fulfill(json=self.state) if self.state else route.continue_())

    def show(self, desk, language="en"):
        self.state = json.loads(json.dumps(seat_state(desk, self.seat, voice_of(language))))
        drawn = "new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"
        self.page.evaluate(f"async () => {{ await (await import('./session.js')).refresh(); await {drawn}; }}")

    def view(self):
        return [float(each) for each in self.svg.get_attribute("viewBox").split()]

    def faults(self):
        return chart_faults(self.svg.evaluate(DRAWN), 20 if self.seat == ONLOOKER else 14)

    def labels(self):
        return {each["text"]: each for each in self.svg.evaluate(DRAWN)["labels"]}


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Served("training", "--models", "--save", tmp_path_factory.mktemp("chart") / "g.jsonl") as server:
        yield server


@contextmanager
def showing(browser, link, seat, size):
    with phone(browser, link, size) as opened:
        if size is PHONE:
            opened.tap("Map")
        expect(opened.page.locator("svg.chart")).to_be_visible()
        yield Showing(opened.page, seat)


@pytest.fixture(scope="module")
def table(browser, served):
    with showing(browser, served.links["table"], ONLOOKER, TABLE_SCREEN) as page:
        yield page


@pytest.fixture(scope="module")
def player(browser, served):
    with showing(browser, served.links["Italy"], seat_of(0), PHONE) as page:
        yield page


@pytest.fixture
def fresh_player(browser, served):
    with showing(browser, served.links["Italy"], seat_of(0), PHONE) as page:
        yield page


def desk_of(lines="", path=None):
    if path:
        Game(lines, path, save="g.jsonl")
    desk = Desk(Sources())
    desk.resume(Path("g.jsonl"))
    return desk


def moments(name, every_line=False):
    """Yield a desk at a simulated battle's last line, and then back at the start of each turn, or at every line."""
    admiral("simulate", name, "--games", 1, "--seed", 1, "--save", "g.jsonl")
    desk = desk_of()
    entries = desk.referee.history.entries
    stops = [0, *(n for n, each in enumerate(entries, 1) if every_line or "turn" in each.changes), len(entries)]
    for lines in sorted(set(stops), reverse=True):
        if lines < len(entries):
            desk.referee.undo_or_redo("undo", len(entries) - lines)
            desk.referee.undos.clear()
        yield desk


def assert_whole(table):
    """The table screen shows every word of the latest ruling, and cuts nothing off."""
    assert table.page.evaluate(CUT_OFF) == []
    shown = table.page.inner_text(".screen-news")
    for news in table.state["page"]["screen"]["news"][:1]:
        assert [line for line in news["lines"] if line["text"].replace("`", "").strip() not in shown] == []


@pytest.mark.parametrize("name", SCENARIOS)
def test_every_turn_of_a_battle_can_be_read(player, table, name):
    for desk in moments(name):
        player.show(desk)
        table.show(desk)
        assert player.faults() + table.faults() == [], table.state["page"]["headline"]
        assert_whole(table)


def test_the_table_screen_at_eight_a_side(table):
    """It is tried at each line of the battle, in Italian since that is longer."""
    places, views = set(), {}
    for desk in moments("calabria", every_line=True):
        table.show(desk, "it")
        assert_whole(table)
        sizes = table.page.locator(".screen-name b").evaluate_all("all => all.map(e => getComputedStyle(e).fontSize)")
        assert len(sizes) == 16 and min(float(each.removesuffix("px")) for each in sizes) >= 20
        places.add(str(table.svg.bounding_box()))
        views.setdefault(table.state["page"]["turn"], set()).add(str(table.view()))
    # The frame may widen twice in a turn, and no more.
    assert len(places) == 1 and max(map(len, views.values())) <= 3
    last_row = table.page.locator(".screen-fleet li").last.bounding_box()
    assert last_row["y"] + last_row["height"] > 0.95 * 720
    speeds = [int(each.split()[0]) for each in table.page.locator(".screen-state").all_inner_texts()]
    assert speeds == [unit.speed for unit in desk.referee.game.units]


def test_the_table_screen_announces_corrections(table):
    path = scenario([ship("Anna", (60, 60))], [ship("Bea", (100, 60), hull=30)])
    desk = desk_of("initiative Red; Anna fire Bea 5 done", path)
    table.show(desk)
    before = table.page.inner_text(".side1 .screen-name span")
    for line in ("fix 2 roll 6", "note tea"):
        desk.give(REFEREE, line)
        table.show(desk)
        said, after = (table.page.inner_text(each) for each in (".correction:visible", ".side1 .screen-name span"))
        # One more on the die is one more of damage.
        assert "Line 2" in said and "Bea" in said and int(after[:-3]) == int(before[:-3]) - 1
    desk.give(REFEREE, "undo")
    table.show(desk)
    assert "note tea" in table.page.inner_text(".screen-ruling.correction:first-child")


def close_action():
    """Two ships in the north-east of a large table, and an island far from them."""
    islands = [{"name": "Ponente", "centre": [40, 40], "radius": 30}]
    path = scenario([ship("Anna", (180, 140))], [ship("Bea", (200, 140))], islands=islands, table=[240, 180])
    return desk_of("initiative Red", path)


def test_the_chart_frames_the_action_and_zooms_and_pans(fresh_player):
    desk, page = close_action(), fresh_player.page
    fresh_player.show(desk)
    x, y, width, height = home = fresh_player.view()
    # The chart's y runs down, from the north edge.
    assert x < 180 and x + width > 200 and y < 40 < y + height and width < 80
    page.get_by_role("button", name="Whole table").tap()
    x, y, width, height = fresh_player.view()
    assert x < 0 and y < 0 and x + width > 240 and y + height > 180
    assert fresh_player.faults() == []
    left, top, right, bottom = fresh_player.labels()["Ponente"]["edges"]
    island = fresh_player.svg.locator("circle.land").bounding_box()
    assert island["x"] < left < right < island["x"] + island["width"]
    assert island["y"] < top < bottom < island["y"] + island["height"]
    assert "land" in page.inner_text(".plot-key")

    page.get_by_role("button", name="The action").tap()
    page.get_by_role("button", name="Zoom in").tap()
    x, _, width, _ = fresh_player.view()
    assert width == pytest.approx(home[2] / 2) and 14 <= fresh_player.labels()["Anna"]["size"] < 16
    box = fresh_player.svg.bounding_box()
    page.mouse.move(200, box["y"] + 100)
    page.mouse.down()
    page.mouse.move(200 - box["width"] / 4, box["y"] + 100, steps=3)
    page.mouse.up()
    moved = fresh_player.view()
    assert moved[0] == pytest.approx(x + width / 4, abs=0.2)
    desk.give(REFEREE, "Anna move 10")
    fresh_player.show(desk)
    assert fresh_player.view() == pytest.approx(moved, abs=0.01)


def test_two_fingers_zoom(fresh_player):
    fresh_player.show(close_action())
    width, y = fresh_player.view()[2], fresh_player.svg.bounding_box()["y"] + 150
    browser = fresh_player.page.context.new_cdp_session(fresh_player.page)
    for kind, apart in (("touchStart", 40), ("touchMove", 60), ("touchMove", 80), ("touchEnd", 0)):
        fingers = [{"x": 180 + way * apart, "y": y, "id": way + 1} for way in (-1, 1) if apart]
        browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert fresh_player.view()[2] == pytest.approx(width / 2, rel=0.02)


def test_a_tap_picks_the_nearest_track(fresh_player):
    fresh_player.show(close_action())
    ends = {"port": [170, 160], "straight": [180, 163], "starboard": [190, 160]}
    tracks = [{"id": name, "label": name, "points": [[180, 140], [180, 150], end]} for name, end in ends.items()]
    draw = """async ([svg, tracks]) => {
      const onPick = (id) => window.picked.push(id);
      window.picked = [];
      document.querySelector(".plot").replaceWith((await import("./chart.js")).chartView(svg, { tracks, onPick }));
    }"""
    page = fresh_player.page
    page.evaluate(draw, [fresh_player.state["page"]["chart"], tracks])
    for name in ends:
        end = page.get_by_role("button", name=name, exact=True).bounding_box()
        page.touchscreen.tap(end["x"] - 5, end["y"] + 5)
    page.get_by_role("button", name="port", exact=True).press("Enter")
    assert page.evaluate("picked") == [*ends, "port"]


def test_ships_on_one_spot_share_a_tag_and_a_wreck_keeps_her_name(player):
    red = [ship("Anna", (100, 90)), ship("Alba", (100, 90))]
    desk = desk_of("hit Bea 999", scenario(red, [ship("Bea", (140, 90)), ship("Berta", (120, 60))]))
    player.show(desk)
    assert player.faults() == []
    assert {"An+", "Bea†", "Berta"} <= set(player.labels())
    key = player.page.inner_text(".plot-key")
    assert "An+ Anna, Alba" in key and "† wreck" in key
