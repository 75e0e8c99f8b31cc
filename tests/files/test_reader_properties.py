"""Any text is read or refused, and never brings a traceback. A batch gives back every row and every cell."""

import csv
import io
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

import admiral_ref
from admiral_ref.orders import vocabulary
from admiral_ref.orders.vocabulary import ITALIAN_HOUSE_NAMES, ITALIAN_KEYS
from support import ROOT, SQUADRONS, Game, admiral, write

ODD = [*"\"'#,;:*[]{}&|-\\\n\r\t\0 ", "\ufeff", "\u202e", "“", "1e999", "6.4E+01", "-0", "22,5", "<<", "- ", ": ", "²"]
YAML_FILES = [SQUADRONS, ROOT / "data/rules/example.yaml", ROOT / "examples/own-ships.yaml"]
SHEETS = [
    (ROOT / "examples" / "shots.csv").read_text("utf-8"),
    "name;class;hull;short;medium\nZara;;50;35;70\nA;Lupo;;;\n",
]


def spoilt(samples, vocabulary):
    """A sample with a few pieces cut out and others put in, or anything at all."""
    piece = st.sampled_from(ODD) | st.sampled_from(vocabulary) | st.text(max_size=3)
    edits = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 8), piece), max_size=4)

    def edit(text, edits):
        for place, cut, new in edits:
            at = int(place * len(text))
            text = text[:at] + new + text[at + cut :]
        return text.encode("utf-8", "replace")

    return st.builds(edit, st.sampled_from(samples), edits) | st.binary(max_size=40)


@given(
    spoilt(
        [path.read_text("utf-8") for path in YAML_FILES],
        [*ITALIAN_KEYS, *ITALIAN_HOUSE_NAMES, "scafo", "navi", "togli"],
    )
)
def test_any_yaml_is_read_or_refused(data):
    path = write("f.yaml", data)
    for command in (["check"], ["scenarios"], ["rules", "--rules"], ["ships", "Zara", "--ships"]):
        result = admiral(*command, path, status=None)
        assert result.status == 0 or (result.status in (1, 2) and "f.yaml" in result.out + result.err)


@given(spoilt(SHEETS, ["attacker", "range", "Damage", "sep=", "name", "Zara", "n/a"]))
def test_any_sheet_is_read_or_refused(data):
    path = write("f.csv", data)
    for command in (["check"], ["batch"], ["batch", "--json"], ["ships", "Zara", "--ships"]):
        result = admiral(*command, path, status=None)
        assert result.status == 0 or (result.status in (1, 2) and b"f.csv" in result.raw + result.err.encode())


KEYWORDS = [
    *vocabulary.FIRST_WORDS,
    *vocabulary.YIELDING_ORDERS,
    *vocabulary.STEP_WORDS,
    *vocabulary.SHOT_WORDS,
    *vocabulary.VALUE_WORDS,
]
WORD = (
    st.sampled_from([*KEYWORDS, *ODD])
    | st.sampled_from(["Alpha", "Xray", "Red", "#1", "1", "60"])
    | st.text(max_size=4)
)


@given(st.lists(st.lists(WORD, max_size=6).map(" ".join), min_size=20, max_size=20))
def test_any_order_is_ruled_or_refused(lines):
    game = Game("add Red Escort #1 class Jervis; initiative Red; Alpha")
    for line in lines:
        before = game.state
        with suppress(admiral_ref.Refused):
            game.battle.order(line)
            continue
        assert game.state == before


NOTE = st.text('ab ,;"\n\r#é', max_size=8)
ROW = st.tuples(NOTE, st.sampled_from(["Zara", "Nobody"]), st.just("Ajax"), st.sampled_from(["64", "99", ""]), NOTE)


@given(st.lists(ROW, max_size=8), st.sampled_from(",;\t"))
def test_a_batch_gives_back_every_row_and_cell(rows, delimiter):
    sheet = io.StringIO(newline="")
    csv.writer(sheet, delimiter=delimiter).writerows([("first", "attacker", "target", "range", "last"), *rows])
    result = admiral("batch", "-", "--json", stdin=sheet.getvalue(), status=None)
    assert [(row["first"], row["last"]) for row in result.json] == [(row[0], row[4]) for row in rows]


@given(st.lists(st.text('ab "', max_size=5), max_size=6))
def test_quotes_typed_by_hand_lose_no_row(notes):
    sheet = "attacker,target,range,note\n" + "".join(f"Zara,Ajax,64,{note}\n" for note in notes)
    result = admiral("batch", "-", "--json", stdin=sheet, status=None)
    assert len(result.json) == len(notes) if result.status == 0 else "quote" in result.err
