"""Excel's workbooks: read like their CSV, and written with text as text."""

import csv
import io
import re
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.chart import BarChart

from support import admiral, write

HEADER = ["attacker", "target", "range", "roll", "end_on"]
# 5 + 7 - 3 is heavy against armour 3, and 3 + 4 + 2 - 2 is light against 5.
ROWS, DAMAGE = [["Zara", "Köln", 64.5, 7, False], ["Köln", "Zara", 25.0, "4", True]], [9, 4]


def workbook(name, *sheets):
    book = Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sheet {number}")
        for row in rows:
            sheet.append(row)
    book.save(name)
    return Path(name)


def values(name, sheet=0):
    return [list(row) for row in load_workbook(name).worksheets[sheet].values]


def with_part(path, part, change):
    with ZipFile(path) as old:
        parts = {name: old.read(name) for name in old.namelist()}
    with ZipFile(path, "w", ZIP_DEFLATED) as new:
        for name, data in (parts | {part: change(parts.get(part))}).items():
            new.writestr(name, data)
    return path


def damages(*arguments, **options):
    return [row["damage"] for row in admiral("batch", *arguments, "--json", **options).json]


def test_a_workbook_is_read_like_its_csv():
    path = workbook("s.xlsx", [["About"]], [["Club night"], [], HEADER, ROWS[0], [], [*ROWS[1], "no heading"]])
    assert damages(path) == damages("-", stdin=path.read_bytes()) == DAMAGE
    result = admiral("batch", path)
    assert [row["damage"] for row in csv.DictReader(io.StringIO(result.out))] == ["9", "4"]
    assert "no heading" in result.out and 'only the sheet "Sheet 2" is read, and not: Sheet 1' in result.err
    admiral("batch", path, "-o", "it.csv", "--lang", "it")
    assert "Zara;Köln;64,5;7" in Path("it.csv").read_text("utf-8-sig")


def test_a_wrong_declared_size_loses_no_row():
    path = with_part(
        workbook("s.xlsx", [HEADER, *ROWS]), "xl/worksheets/sheet1.xml", lambda x: x.replace(b"A1:E3", b"A1")
    )
    assert damages(path) == DAMAGE


def test_a_formula_gives_its_value_and_is_never_taken_for_an_empty_cell():
    path = workbook("s.xlsx", [HEADER, ["Zara", "Ajax", 64, "=3+4"]])
    assert "s.xlsx:2: Refused (bad_roll)" in admiral("batch", path, status=1).err
    with_part(path, "xl/worksheets/sheet1.xml", lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>7</v>", xml))
    assert damages(path) == [9]


def test_a_written_workbook_has_numbers_as_numbers_and_text_as_text():
    texts = ["=1+1", "+39 06", "007", "#N/A", "a\x07bell", "due\nrighe"]
    sheet = "attacker,target,range,roll,note\n" + "".join(f'Zara,Ajax,"64,5",7,"{text}"\n' for text in texts)
    admiral("batch", "-", "-o", "out.xlsx", stdin=sheet)
    rows = list(load_workbook("out.xlsx").active.iter_rows(min_row=2))
    assert [cell.value for cell in rows[0]][:9] == ["Zara", "Ajax", 64.5, 7, "=1+1", None, 9, "heavy", 9]
    assert {row[4].data_type for row in rows} == {"s"}
    admiral("batch", "out.xlsx", "-o", "again.xlsx")
    assert values("again.xlsx") == values("out.xlsx")
    assert [row["note"] for row in admiral("batch", "again.xlsx", "--json").json] == texts


def test_its_own_workbook_is_filled_in_and_keeps_all_else():
    day = datetime(1941, 3, 28)
    path = workbook("s.xlsx", [["Title"], [*HEADER, "when"], [*ROWS[0], day], [], [*ROWS[1], 12]], [["mine"]])
    admiral("batch", path, "-o", path)
    rows = values(path)
    assert (rows[0][0], rows[2][5], rows[4][5], values(path, 1)) == ("Title", day, 12, [["mine"]])
    assert [row[9] for row in rows] == [None, "damage", 9, None, 4]
    before = path.read_bytes()
    admiral("batch", write("other.csv", "attacker,target,range\nZara,Ajax,9"), "-o", path, status=2)
    assert path.read_bytes() == before


@pytest.mark.parametrize("add", [lambda sheet: sheet.add_chart(BarChart()), lambda sheet: sheet.append(["=1"])])
def test_a_workbook_with_a_chart_or_a_formula_is_not_written_into(add):
    book = load_workbook(path := workbook("s.xlsx", [HEADER, *ROWS]))
    add(book.active)
    book.save(path)
    before = path.read_bytes()
    assert "another name" in admiral("batch", path, "-o", path, status=2).err
    assert path.read_bytes() == before


@pytest.mark.parametrize("language", ["en", "it"])
def test_cards_go_through_a_workbook(language):
    admiral("ships", "Kongo", "--write", "k.xlsx", "--lang", language)
    book = load_workbook("k.xlsx")
    book.active["F2"] = 99
    Path("cards").mkdir()
    book.save("cards/k.xlsx")
    write("cards/~$k.xlsx", b"\0Excel's lock"), write("cards/._k.yaml", b"\0\5\26\7")
    assert admiral("ships", "Kongo", "--ships", "cards", "--json").json[0]["hull"] == 99
    assert admiral("check", "cards/k.xlsx", "--json").json["kind"] == "cards"


SHEET = "xl/worksheets/sheet1.xml"
REFUSED = {
    "a bomb": (SHEET, lambda xml: xml + b" " * 101_000_000, "limit of 20 MB, or 100 MB"),
    "too many strings": ("xl/sharedStrings.xml", lambda _: b" " * 21_000_000, "limit of 20 MB"),
    "too many rows": (SHEET, lambda xml: xml.replace(b"</sheetData>", b"<row></row>" * 100_200), "100000 rows"),
    "too wide": (SHEET, lambda xml: xml.replace(b'r="E2"', b'r="XFD2"'), "s.xlsx:2: The sheet is over"),
    "entities": (SHEET, lambda xml: b'<!DOCTYPE a [<!ENTITY a "b">]>' + xml, "damaged"),
    "cut short": (SHEET, lambda xml: xml[:-200], "damaged"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_workbook_past_a_limit_or_damaged_is_refused(case):
    part, change, message = REFUSED[case]
    path = with_part(workbook("s.xlsx", [HEADER, *ROWS]), part, change)
    assert message in admiral("batch", path, "-o", "out.xlsx", status=2).err
    assert not Path("out.xlsx").exists()


def test_an_old_workbook_is_named():
    assert "Save it as .xlsx" in admiral("batch", write("s.xls", b"\xd0\xcf\x11\xe0" + bytes(600)), status=2).err
