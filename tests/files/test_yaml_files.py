"""Scenarios as people write them, and files that would never end."""

import tracemalloc

import pytest

from admiral_ref.files.io.values import read_span
from admiral_ref.rules.model.modifiers import UNBOUNDED
from support import Game, admiral, scenario, ship, write


def with_unit(*lines, more=""):
    """The unit's lines are the file's from 4 on."""
    unit = "\n        ".join(lines)
    return write(
        "s.yaml", f"sides:\n  - name: Red\n    units:\n      - {unit}\n  - name: Blue\n    units: [Ajax]\n{more}"
    )


@pytest.mark.parametrize(
    ("written", "heading"), [("045", 45), ("090", 90), ("22,5", 22.5), ("22.5°", 22.5), ("-90", 270)]
)
def test_headings(written, heading):
    for lines in (
        ["name: Zara", "at: [1, 2]", f"heading: {written}"],
        [f"{{name: Zara, heading: {written}, at: [1, 2]}}"],
    ):
        assert Game("", with_unit(*lines))["Zara"]["heading"] == heading


@pytest.mark.parametrize("name", ["NO", "501", "1e3", "null ship", "2026-01-01"])
def test_a_name_stays_text(name):
    assert Game("", with_unit(f"name: {name}", "class: Soldati"))[name]["hull"] == 17


@pytest.mark.parametrize("card", ["armor: 7, die: D8", "Armour: 7, die: 1d8", "ARMOUR: 7.0, die: 8"])
def test_spellings_of_a_card(card):
    game = Game("sequence loose", with_unit("name: Zara", f"card: {{{card}}}"))
    assert game.give("Zara fire Ajax 1 r9").attack["die"] == "d8"
    assert game.give("Ajax fire Zara 1 r9").attack["armour"] == 7


FAULTS = {
    "a decimal comma in a list": (["name: Zara", "at: [60,5, 20]"], "", ["s.yaml:5:", "decimal comma"]),
    "a repeated key": (["name: Zara", "heading: 1", "Heading: 2"], "", ["line 5 and line 6"]),
    "a misspelt key": (["name: Zara", "card: {hul: 3}"], "", ["s.yaml:5:", "`hull`"]),
    "a tab": (["name: Zara\n\theading: 1"], "", ["s.yaml:5:", "tab"]),
    "a d7": (["name: Zara", "card: {die: d7}"], "", ["s.yaml:5:", "d6, d8, d10, d12"]),
    "thousands": (["name: Zara", "card: {hull: 1.000}"], "", ["s.yaml:5:", "no separator"]),
    "no number": (["name: Zara", "at: [.nan, 1]"], "", ["s.yaml:5:", "must be a number"]),
    "one name twice": (["name: Zara\n      - name: ZÀRA"], "", ["on line 5", "on line 4"]),
    "a misspelt ship": (["name: Zarra"], "", ["s.yaml:4:", "Did you mean Zara?"]),
    "too fast a start": (["name: Zara", "speed: 33"], "", ["from -10 to 32"]),
    "a bow tie": (
        ["Zara"],
        "islands: [{name: Bow, outline: [[0, 0], [9, 9], [9, 0], [0, 9]]}]",
        ["s.yaml:7:", "Bow crosses itself"],
    ),
    "all faults in one run": (
        ["name: Zara", "headng: 1", "admiral: high"],
        "trns: 3",
        ["s.yaml:5:", "s.yaml:6:", "s.yaml:9:"],
    ),
}


@pytest.mark.parametrize("case", FAULTS)
def test_a_fault_is_named_with_its_line(case):
    lines, more, parts = FAULTS[case]
    path = with_unit(*lines, more=more)
    for said in (admiral("check", path, status=2).out, admiral("new", path, "g.jsonl", status=2).err):
        assert all(part in said for part in parts), said


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings_and_line_ends(encoding):
    text = with_unit("name: Köln").read_text("utf-8").replace("\n", "\r\n")
    assert Game("", write("other.yaml", text.encode(encoding)))["Köln"]["hull"] == 33


@pytest.mark.parametrize(("word", "hidden"), [("si'", True), ("SI’", True), ("sì", True), ("no", False)])
def test_an_apostrophe_may_stand_for_an_accent(word, hidden):
    path = with_unit("Zara", more=f"minefields:\n  - {{centre: [50, 50], radius: 5, side: Red, nascosto: {word}}}\n")
    assert len(Game("", path).state["areas"]) == (0 if hidden else 1)


def test_a_span_may_end_in_an_apostrophe():
    assert read_span("25 o piu'") == (25, UNBOUNDED)


def test_islands_may_share_an_edge():
    islands = [{"outline": [[x, 40], [x + 9, 40], [x + 9, 60], [x, 60]]} for x in (41, 50)]
    game = Game("initiative Red; Anna done", scenario([ship("Anna", (50, 20))], [ship("Bea")], islands=islands))
    assert game["Anna"]["y"] == pytest.approx(35)


def test_check_warns_of_a_bad_berth_and_an_odd_table():
    path = scenario(
        [ship("Anna", (50, 50))], [ship("Bea", (50, 52))], table=[90, 90], islands=[{"centre": [50, 44], "radius": 2}]
    )
    messages = " ".join(each["message"] for each in admiral("check", path, "--json").json["warnings"])
    assert all(part in messages for part in ("90 x 90", "Anna starts on the island", "overlaps Bea"))


ENDLESS = {
    "aliases": (
        "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 11)),
        "200000 values",
    ),
    "a cycle": ("sides: &a [*a]", "alias"),
    "nesting": ("sides: " + "[" * 10_000 + "]" * 10_000, "20 levels"),
    "a fleet": ("sides: [{name: A, units: [" + "Zara, " * 501 + "]}, {name: B, units: [Ajax]}]", "limit of 500"),
}


@pytest.mark.parametrize("case", ENDLESS)
def test_endless_yaml_is_refused(case):
    text, message = ENDLESS[case]
    assert message in admiral("new", write("s.yaml", text), "g.jsonl", status=2).err


@pytest.mark.parametrize("name", ["big.yaml", "big.orders", "big.csv", "big.jsonl"])
def test_a_gigabyte_line_is_refused_without_being_read(name):
    path = write(name, "x" * 200_000)
    with path.open("r+b") as file:
        file.truncate(10**9)
    tracemalloc.start()
    said = admiral("check", path, status=2).out
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    path.unlink()
    assert "limit" in said or "not a saved game" in said
    assert peak < 100e6


SQUARE = "[[40, 40], [60, 40], [60, 60], [40, 60], [40, 40]]"


@pytest.mark.parametrize(
    "outline", [f"[{SQUARE}]", f"[[{SQUARE}]]", f'{{"type": "Polygon", "coordinates": [{SQUARE}]}}']
)
def test_an_outline_from_geojson_is_read(outline):
    path = with_unit("name: Zara", "at: [50, 50]", more=f"islands: [{{outline: {outline}}}]")
    assert "Zara starts on the island" in admiral("check", path).out


def test_an_outline_in_degrees_or_with_holes_is_named_so():
    malta = "[[[14.32, 35.97], [14.57, 35.85], [14.42, 35.82]]]"
    path = with_unit("Zara", more=f"islands: [{{outline: {malta}}}]")
    assert "degrees of longitude" in admiral("new", path, "g.jsonl").err
    path = with_unit("Zara", more=f"islands: [{{outline: [{SQUARE}, {SQUARE}]}}]")
    assert "GeoJSON with 2 rings" in admiral("check", path, status=2).out


@pytest.mark.parametrize("path", [r"C:\Users\me\rules.yaml", r"C:\data\rules.yaml", r"C:\new\rules.yaml"])
def test_a_windows_path_in_double_quotes_gets_a_hint(path):
    said = admiral("check", with_unit("Zara", more=f'rules: "{path}"'), status=2).out
    assert said.startswith("s.yaml:7: ") and "backslash" in said
