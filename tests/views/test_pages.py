"""The sheets and the report, in a real browser."""

from contextlib import contextmanager
from itertools import combinations
from pathlib import Path
from unicodedata import normalize
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from support import ROOT, SQUADRONS, Game, admiral, scenario, ship, write

HOSTILE = ["<script>alert(1)</script>", "Zara [/]", "[bold] :ship: {0} {{ 7 }} &amp;"]


@contextmanager
def opened(browser, *command, width=1000, name="page.html"):
    """The page that the command writes. It must raise no error and ask for nothing."""
    admiral(*command, "-o", name)
    page, address, troubles = (
        browser.new_page(viewport={"width": width, "height": 800}),
        Path(name).absolute().as_uri(),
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
            seen.append((page.inner_text("#turn-name"), page.locator("li.shot:visible").count()))
        assert seen == [("Turn 1", 3), ("Turn 2", 4), ("Turn 3", 3), ("Turn 4", 1), ("Turn 3", 3)]
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        # Graf Spee hit with 4, 11 and 5, where three d12 average 19.5, and took all of Exeter's 37 but the fire's 2.
        assert page.locator("#ships tr").nth(1).inner_text().split()[-3:] == ["0/44", "3/3", "35"]
        assert page.locator(".luck").first.locator("tr:nth-child(2) td.number").all_inner_texts() == ["20", "19.5"]


def test_a_game_on_the_tape_has_all_but_the_chart(browser):
    admiral("run", ROOT / "examples" / "eight-a-side.orders", "--save", "g.jsonl")
    with opened(browser, "report", "g.jsonl") as page:
        page.click("#forward")
        assert page.locator("li.shot:visible").count() > 5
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
    for command, place in ((["sheets", "scenario.yaml"], ".card h3"), (["report", "g.jsonl"], "#ships .name")):
        with opened(browser, *command) as page:
            assert page.locator(place).first.inner_text() == page.title() == hostile


def test_a_name_is_only_text_in_the_terminal_and_the_svg(hostile):
    for command in (["status"], ["log"], ["map"], ["watch", "--once"], ["play"]):
        assert hostile in admiral(*command, "g.jsonl", stdin="status").out
    assert hostile in admiral("simulate", "scenario.yaml", "--games", 1).out
    admiral("map", "g.jsonl", "-o", "map.svg")
    assert hostile in [each.text for each in ElementTree.parse("map.svg").iter("{http://www.w3.org/2000/svg}text")]


LETTERING = """() => [...document.querySelectorAll("svg text")].flatMap(text => {
    const box = text.getBoundingClientRect(), size = parseFloat(getComputedStyle(text).fontSize);
    const shown = size * text.getScreenCTM().a;
    return box.width ? [[text.textContent, shown, box.left, box.top, box.right, box.bottom]] : [];
})"""


def assert_legible(page, least=0):
    """It returns the texts."""
    texts = page.evaluate(LETTERING)
    assert [text for text, size, *_ in texts if size < least] == []
    covering = [
        (one[0], other[0])
        for one, other in combinations(texts, 2)
        if max(one[2], other[2]) < min(one[4], other[4]) and max(one[3], other[3]) < min(one[5], other[5])
    ]
    assert covering == []
    return [text for text, *_ in texts]


@pytest.mark.parametrize("width", [360, 830, 1280])
@pytest.mark.parametrize("language", ["en", "it"])
def test_the_report_is_legible_at_every_turn(browser, width, language):
    admiral("simulate", "calabria", "--games", 1, "--seed", 1, "--save", "g.jsonl")
    with opened(browser, "report", "g.jsonl", "--lang", language, width=width) as page:
        assert {"Zara", "Warspite", "Nubian", "Conte di Cavour"} <= set(assert_legible(page, 12))
        while page.is_enabled("#forward"):
            page.click("#forward")
            assert_legible(page, 12)
        spilling = (
            "[...document.querySelectorAll('html, table, td, th')].filter(e => e.scrollWidth > e.clientWidth + 1)"
        )
        assert page.evaluate(f"{spilling}.length") == 0


def test_crowded_ships_and_islands_keep_their_names_apart(browser):
    fleets = [
        [ship(f"{side} {n}", (100 + 10 * (n % 3), 90 + n // 3 + y)) for n in range(6)]
        for side, y in (("WWW", 0), ("Blue", 5))
    ]
    islands = [{"name": name, "centre": [x, 70], "radius": 2} for name, x in (("Ponente", 100), ("Levante", 105))]
    Game("", scenario(*fleets, islands=islands), save="g.jsonl")
    names = {each["name"] for each in (*fleets[0], *fleets[1], *islands)}
    for command, name, width in (("report", "p.html", 360), ("map", "m.svg", 1000)):
        with opened(browser, command, "g.jsonl", width=width, name=name) as page:
            # Those that have no room are in the key.
            written = " ".join([*assert_legible(page), *page.locator(".plot-key:visible").all_inner_texts()])
            assert [name for name in names if name not in written] == []


def steps_of(page):
    """Each step's words, and whether it has a chart."""
    steps = []
    for step in range(page.locator(".step").count()):
        page.locator("#turn").fill(str(step))
        steps.append((page.inner_text(".step:visible"), page.is_visible("#chart")))
    return steps


def test_the_report_tells_what_befell_each_ship_in_its_own_turn(browser):
    # Xray is of category 5, so she sinks in the third time phase after she is wrecked.
    turn = "initiative Red; steady; time"
    Game(
        f"set Xray speed 0; {turn}; hit Xray 99; set Bravo hull 9; initiative Red; Alpha aground; force Bravo withdraw;"
        f"steady; time; tape; {turn}; {turn}",
        save="g.jsonl",
    )
    with opened(browser, "report", "g.jsonl") as page:
        _, (first, _), (second, _), _, (fourth, _) = steps = steps_of(page)
        assert [charted for _, charted in steps] == [True, True, True, False, False]
        assert "Xray 70/70" in first and "Bravo 9/" not in first
        for event in (
            "Xray loses 70 hull",
            "Xray is wrecked",
            "hull is set to 9",
            "Alpha runs aground",
            "Bravo withdraws",
        ):
            assert event in second
        assert "Xray sinks" in fourth
        assert page.locator(".fate").all_inner_texts() == ["withdrawn in turn 2", "wrecked in turn 2, sunk in turn 4"]
        assert "damage" not in page.locator("th, .luck td").all_inner_texts()


def test_a_map_of_a_game_on_the_tape_says_why_it_has_no_sea():
    Game("tape", save="g.jsonl")
    assert "No ship has a position" in admiral("map", "g.jsonl", "-o", "m.svg").out
    assert "No ship has a position" in Path("m.svg").read_text("utf-8")


def test_counters_hold_their_names_and_records_have_timers(browser):
    Game('add Italy Abruzzi; add Italy "Motoscafo Armato Silurante 1" class MAS 501', "torpedo-alley", save="g.jsonl")
    with opened(browser, "sheets", "g.jsonl") as page:
        assert page.locator(".counter").count() == 9 + 2
        for counter in page.locator(".counter").all():
            line, name = (counter.locator(each).bounding_box() for each in ("rect", "text"))
            for start, size in (("x", "width"), ("y", "height")):
                assert line[start] <= name[start] and name[start] + name[size] <= line[start] + line[size]
        tally = page.locator(".record").first.locator(".tally span")
        boxes = {each.inner_text().strip(): each.locator("i").count() for each in tally.all()}
        assert boxes.items() >= {"director": 2, "rudder": 2, "fire": 3, "reload": 3, "sinking": 1, "turret": 2}.items()
        assert "Safari" in page.inner_text("#tools")


def test_a_name_cannot_turn_the_screen_round_or_break_the_svg():
    admiral("new", write("s.yaml", SQUADRONS.read_text().replace("Alpha", r'"Al\u202Epha\uFFFE"')), "g.jsonl")
    admiral("map", "g.jsonl", "-o", "m.svg")
    assert "Alpha?" in admiral("status", "g.jsonl").out
    assert "Alpha?" in [each.text for each in ElementTree.parse("m.svg").iter("{http://www.w3.org/2000/svg}text")]
    blank = write("s.yaml", SQUADRONS.read_text().replace("Alpha", r'"\u200B"'))
    assert "must be a name" in admiral("check", blank, status=2).out


def test_a_missions_report_begins_with_its_score(browser):
    mission = {
        "Red": [{"sink": ["Bea"], "points": 10}, {"survive": "all", "points": 3}],
        "Blue": [{"cripple": ["Anna"], "points": 4}],
    }
    fleets = [ship("Anna", (50, 50), category=1)], [ship("Bea", (90, 50)), ship("Berta", (120, 50))]
    path = scenario(*fleets, mission=mission, modules=["smoke", "evasion"], turns=2)
    first, second = "initiative Red; Anna evade smoke done; steady; time", "hit Bea 999; initiative Red; steady; time"
    Game(f"{first}; {second}", path, save="g.jsonl")
    with opened(browser, "report", "g.jsonl", width=360) as page:
        assert page.locator("#score").bounding_box()["y"] < page.locator("#chart").bounding_box()["y"]
        assert [" ".join(each.split()) for each in page.locator(".goals tr").all_inner_texts()] == [
            "Red 13",
            "Sink: Bea Met by Bea 10",
            "Survive: every unit Met by Anna 3",
            "Blue 0",
            "Cripple: Anna Not met 0",
        ]
        assert [each.split() for each in page.locator(".by-turn li").all_inner_texts()] == [
            ["1", "3", "0"],
            ["2", "13", "0"],
        ]
        story, log = (" ".join(page.locator(each).all_text_contents()) for each in (".events", ".log"))
        assert "Bea is wrecked" in story
        assert [(word in story, word in log) for word in ("smoke", "evade")] == [(False, True)] * 2


def test_long_sheets_repeat_headings_and_keep_the_key_with_its_map(browser):
    fleets = [[ship(f"{side}{n}", (10 + 5 * n, y), hull=5) for n in range(30)] for side, y in (("R", 20), ("B", 100))]
    islands = [{"name": "Ponente", "centre": [60, 60], "radius": 15}]
    path = scenario(*fleets, islands=islands, briefing="A long story.\n" * 25)
    with opened(browser, "sheets", path) as page:
        footer = page.inner_text("#reference > .note")
        page.pdf(path="sheets.pdf", format="Letter")
    pages = ["".join(normalize("NFKC", each.extract_text()).split()) for each in PdfReader("sheets.pdf").pages]
    # The island's name is on the map.
    assert {"Ponente" in each for each in pages if "↑northland" in each} == {True}
    # Her row has her name, x, y and heading.
    first, last = (next(each for each in pages if row in each) for row in ("R010200", "R29155200"))
    assert first is not last and "Redxyheading" in first and "Redxyheading" in last
    assert all(each.replace("".join(footer.split()), "") for each in pages)
