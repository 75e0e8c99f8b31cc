"""The sheets and the report, in a real browser."""

import os
from contextlib import contextmanager
from pathlib import Path
from unicodedata import normalize
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from support import ROOT, Game, admiral, scenario, ship
from tools.browser import find_browser, open_browser

HOSTILE = ["<script>alert(1)</script>", "Zara [/]", "[bold] :ship: {0} {{ 7 }} &amp;"]


@pytest.fixture(scope="module")
def browser():
    if not find_browser():
        (pytest.fail if os.environ.get("ADMIRAL_REQUIRE_BROWSER") else pytest.skip)("no Chromium, so no page is opened")
    with open_browser() as opened:
        yield opened


@contextmanager
def opened(browser, *command, width=1000):
    """The page that the command writes. It must raise no error and ask for nothing."""
    admiral(*command, "-o", "page.html")
    page, address, troubles = (
        browser.new_page(viewport={"width": width, "height": 800}),
        Path("page.html").absolute().as_uri(),
        [],
    )
    page.on("console", lambda message: troubles.append(message.text))
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url == address or troubles.append(request.url))
    page.goto(address)
    yield page
    page.close()
    assert troubles == []


def filled_boxes_cm(pdf_page):
    sizes = []

    def note(operator, operands, matrix, _):
        if operator == b"re":
            sizes.append(tuple(abs(float(operands[2 + axis]) * matrix[3 * axis]) / 72 * 2.54 for axis in (0, 1)))

    pdf_page.extract_text(visitor_operand_before=note)
    return sizes


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(
    "options", [["--lang", "en"], ["--lang", "it", "--rules", "example"]], ids=["house", "italian example"]
)
def test_printed_sheets(browser, paper, options):
    with opened(browser, "sheets", "calabria", *options) as page:
        cards, records, reference = (
            page.locator(each).all_inner_texts() for each in (".card", ".record", "#reference")
        )
        assert page.locator(".record").first.locator(".box").count() == 65
        assert page.evaluate(
            "[...document.querySelectorAll('.card')].every(card => card.scrollHeight <= card.clientHeight)"
        )
        assert page.locator(".counter svg").first.bounding_box()["width"] / 96 * 2.54 == pytest.approx(10.1, abs=0.02)
        page.pdf(path="sheets.pdf", format=paper)
    pages = PdfReader("sheets.pdf").pages
    assert any(size == pytest.approx((10, 0.4), abs=0.02) for each in pages for size in filled_boxes_cm(each))
    printed = ["".join(normalize("NFKC", each.extract_text()).split()) for each in pages]
    assert len(cards) == len(records) == 16
    for whole in (*cards, *records, *reference):
        lines = ["".join(line.split()) for line in whole.splitlines() if line.strip()]
        assert any(all(line in text for line in lines) for text in printed), whole


@pytest.mark.parametrize("width", [360, 1000])
def test_the_report_steps_through_the_turns(browser, width):
    admiral("run", ROOT / "examples" / "river-plate.orders", "--save", "g.jsonl")
    with opened(browser, "report", "g.jsonl", width=width) as page:
        seen = []
        for button in ["#forward"] * 4 + ["#back"]:
            page.click(button)
            seen.append((page.inner_text("#turn-name"), page.locator(".shots li:visible").count()))
        assert seen == [("Turn 1", 3), ("Turn 2", 4), ("Turn 3", 3), ("Turn 4", 1), ("Turn 3", 3)]
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        # Graf Spee hit with 4, 11 and 5, where three d12 average 19.5, and took all of Exeter's 37 but the fire's 2.
        assert page.locator("#ships tr").nth(1).inner_text().split("\t")[2:5] == ["0/44", "3/3", "35"]
        assert page.locator(".luck").first.locator("td:nth-child(2)").all_inner_texts() == ["20", "19.5"]


def test_a_game_on_the_tape_has_all_but_the_chart(browser):
    admiral("run", ROOT / "examples" / "eight-a-side.orders", "--save", "g.jsonl")
    with opened(browser, "report", "g.jsonl") as page:
        assert [page.locator(each).count() for each in ("#chart", "svg.hulls", "#ships", ".luck", ".log")] == [
            0,
            1,
            1,
            2,
            1,
        ]


@pytest.fixture(params=HOSTILE)
def hostile(request):
    name = request.param
    path = scenario([ship(name, (50, 50))], [ship("Bea", (90, 50))], name=name, briefing=name)
    game = Game("initiative Red", path, save="g.jsonl")
    for line in (f'"{name}" fire Bea 5', f"note {name}"):
        game.battle.order(line)
    return name


def test_a_name_is_only_text_in_the_pages(browser, hostile):
    for command, place in ((["sheets", "scenario.yaml"], ".card h3"), (["report", "g.jsonl"], "#ships td")):
        with opened(browser, *command) as page:
            assert page.locator(place).first.inner_text() == page.title() == hostile


def test_a_name_is_only_text_in_the_terminal_and_the_svg(hostile):
    for command in (["status"], ["log"], ["map"], ["watch", "--once"], ["play"]):
        assert hostile in admiral(*command, "g.jsonl", stdin="status").out
    assert hostile in admiral("simulate", "scenario.yaml", "--games", 1).out
    admiral("map", "g.jsonl", "-o", "map.svg")
    assert hostile in [each.text for each in ElementTree.parse("map.svg").iter("{http://www.w3.org/2000/svg}text")]
