"""Workbooks: read like their CSV, and written with text as text."""

import csv
import io
import re
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook, load_workbook
from openpyxl.chart import BarChart

from support import ROOT, admiral, write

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
    texts = ["=1+1", "+39 06", "007", "#N/A", "a\x07bell", "_x0041_", "due\nrighe"]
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
ROW = b'<row r="%d"><c r="%s"><v>1</v></c></row></sheetData>'
REFUSED = {
    "a bomb": (SHEET, lambda xml: xml + b" " * 101_000_000, "limit of 20 MB, or 100 MB"),
    "too many strings": ("xl/sharedStrings.xml", lambda _: b" " * 21_000_000, "limit of 20 MB"),
    "too many rows": (SHEET, lambda xml: xml.replace(b"</sheetData>", ROW % (100_101, b"A100101")), "100000 rows"),
    "the last cell": (SHEET, lambda xml: xml.replace(b'r="E3"', b'r="XFD1048576"'), "row 1048576 and column 16384"),
    "the last cell, spelt otherwise": (
        SHEET,
        lambda xml: xml.replace(b'r="E3"', b"s='0' r='xfd1048576'"),
        "row 1048576",
    ),
    "an endless row": (SHEET, lambda xml: xml.replace(b"</row>", b"<c/>" * 40_000 + b"</row>"), "200 columns"),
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


def test_an_office_file_that_is_no_workbook_is_named():
    path = write(
        "s.xls", saved("xls").read_bytes().replace("Workbook".encode("utf-16-le"), "Document".encode("utf-16-le"))
    )
    assert "Save it as .xlsx" in admiral("batch", path, status=2).err
    assert "Save it as .xlsx" in admiral("check", path, status=2).out


# LibreOffice saved one workbook in each format. It has a hidden sheet of shots, a visible one, and one of cards.
FORMATS = ["xlsx", "ods", "xls"]


def saved(suffix):
    return write(f"club.{suffix}", (ROOT / "tests" / "files" / "workbooks" / f"club.{suffix}").read_bytes())


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_gives_the_same_shots(suffix):
    result = admiral("batch", saved(suffix), "--json", status=1)
    assert admiral("batch", "-", "--json", stdin=saved(suffix).read_bytes(), status=1).json == result.json
    # ROWS with a mod of 1 merged over both; #N/A for a die; two rows alike, with "" for a mod; a date for a range.
    assert [row["total"] for row in result.json] == [9 + 1, 7 + 1, None, 9, 9, None]
    assert [row["note"] for row in result.json[:2]] == ["1941-03-28", "#DIV/0!"]
    assert ':7: Refused (bad_roll): No die shows "#N/A"' in result.err and ":10: Refused (bad_number)" in result.err
    assert '"Shots" is read, and not: Cards, Old.' in result.err and "not copied: Club night\n" in result.err
    assert admiral("check", saved(suffix), "--json", status=1).json["kind"] == "shots"


@pytest.mark.parametrize("suffix", FORMATS)
def test_every_format_gives_the_same_cards(suffix):
    cards = [admiral("ships", name, "--ships", saved(suffix), "--json").json[0] for name in ("Zara", "Pola", "Ajax")]
    assert [(card["armour"], card["hull"]) for card in cards] == [(9, 50), (9, 51), (3, 52)]


def test_a_folder_gives_one_of_the_formats_of_a_sheet():
    cards = re.compile(rb'<table:table table:name="(Old|Shots)".*?</table:table>(?=<table:table )', re.DOTALL)
    write("cards/club.ods", with_part(saved("ods"), "content.xml", lambda xml: cards.sub(b"", xml)).read_bytes())
    assert admiral("ships", "Zara", "--ships", "cards", "--json").json[0]["hull"] == 50
    workbook("cards/club.xlsx", [["name", "hull"], ["Zara", 60]])
    result = admiral("ships", "Zara", "--ships", "cards", "--json")
    assert result.json[0]["hull"] == 60 and "club.ods: Notice" in result.err


@pytest.mark.parametrize("suffix", ["ods", "xls"])
def test_the_other_formats_are_never_written_over(suffix):
    path = saved(suffix)
    before = path.read_bytes()
    assert ".csv, .xlsx" in admiral("batch", path, "-o", path, status=2).err
    misnamed = write("misnamed.xlsx", before)
    assert "another name" in admiral("batch", misnamed, "-o", misnamed, status=2).err
    assert "another name" in admiral("batch", path, "-o", misnamed, status=2).err
    assert path.read_bytes() == misnamed.read_bytes() == before


@pytest.mark.parametrize("suffix", FORMATS)
def test_a_workbook_that_is_cut_short_is_refused(suffix):
    path = write(f"cut.{suffix}", saved(suffix).read_bytes()[:5000])
    assert "as .xlsx or as CSV" in admiral("batch", path, status=2).err


ODS_ROWS = {
    "a million rows": (1_000_000, 1000, b"", "over the limit of 1500000 cells"),
    "a long text in each": (1000, 100, b"a" * 2000, "100 MB unpacked"),
}


@pytest.mark.parametrize("case", ODS_ROWS)
def test_repeats_in_an_ods_count_towards_the_limits(case):
    rows, columns, text, message = ODS_ROWS[case]
    row = (
        b'<table:table-row table:number-rows-repeated="%d">'
        b'<table:table-cell office:value-type="string" table:number-columns-repeated="%d">'
        b"<text:p>%s</text:p></table:table-cell></table:table-row>"
    ) % (rows, columns, text)
    path = with_part(
        saved("ods"), "content.xml", lambda xml: xml.replace(b"<table:table-row", row + b"<table:table-row", 1)
    )
    assert message in admiral("batch", path, status=2).err


def test_an_ods_formula_that_was_never_worked_out_is_no_empty_cell():
    worked_out = re.compile(rb'(table:formula="of:=3\+4").*?</table:table-cell>', re.DOTALL)
    path = with_part(saved("ods"), "content.xml", lambda xml: worked_out.sub(rb"\1/>", xml))
    assert ':4: Refused (bad_roll): No die shows "=3+4"' in admiral("batch", path, status=1).err


def test_an_error_with_no_formula_is_no_empty_cell():
    path = workbook("s.xlsx", [HEADER, ["Zara", "Ajax", 64, "#REF!"]])
    assert 'No die shows "#REF!"' in admiral("batch", path, status=1).err


def test_strict_open_xml_is_read_but_not_filled_in():
    path = workbook("s.xlsx", [HEADER, *ROWS])

    def strict(xml):
        ordinary = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006"
        return re.sub(ordinary, rb"purl.oclc.org/ooxml/\1", xml)

    for part in ("_rels/.rels", "xl/workbook.xml", "xl/_rels/workbook.xml.rels", "xl/styles.xml", SHEET):
        with_part(path, part, strict)
    assert damages(path) == DAMAGE
    assert "another format" in admiral("batch", path, "-o", path, status=2).err


def test_cells_with_a_prefix_and_no_addresses_are_read():
    def plainer(xml):
        return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", re.sub(rb' r="\w+"', b"", xml)).replace(b"xmlns=", b"xmlns:x=")

    path = with_part(workbook("s.xlsx", [HEADER, *ROWS, ["Zara", "Ajax", 64, "#N/A"]]), SHEET, plainer)
    assert [row["damage"] for row in admiral("batch", path, "--json", status=1).json] == [*DAMAGE, None]


def test_an_export_of_google_sheets_is_filled_in():
    drawing = b'<?xml version="1.0"?>\r\n<xdr:wsDr xmlns:xdr="http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing"/>'
    link = (
        b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"><Relationship Id="rId1" '
        b'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/drawing" '
        b'Target="../drawings/drawing1.xml"/></Relationships>'
    )
    path = with_part(workbook("s.xlsx", [HEADER, *ROWS]), "xl/drawings/drawing1.xml", lambda _: drawing)
    with_part(path, "xl/worksheets/_rels/sheet1.xml.rels", lambda _: link)
    admiral("batch", path, "-o", path)
    assert [row[8] for row in values(path)] == ["damage", *DAMAGE]


def merged(rows, ranges):
    cells = "".join(f'<mergeCell ref="{each}"/>' for each in ranges.split())
    after = f"</sheetData><mergeCells>{cells}</mergeCells>".encode()
    return with_part(workbook("s.xlsx", rows), SHEET, lambda xml: xml.replace(b"</sheetData>", after))


# Zara's 5 + 7 - 3 makes 9 before the mod.
NAMES, SHOT = ["attacker", "target", "range", "roll", "mod"], ["Zara", "Ajax", 64, 7]
MERGES = {
    "a mod over two rows of three": ([NAMES, [*SHOT, 2], SHOT, SHOT], "E2:E3", [11, 11, 9]),
    "an attacker and her die": ([NAMES, SHOT, [None, "Ajax", 64, None, 1]], "A2:A3 D2:D3", [9, 10]),
    "a mod down the whole column": ([NAMES, [*SHOT, 2], [], SHOT], "E2:E1048576", [11, 11]),
    "a heading down the whole column": ([NAMES, SHOT, SHOT], "E1:E1048576", [9, 9]),
    "a shot that is two rows tall": ([NAMES, SHOT, [], [*SHOT, 1]], "A2:A3 B2:B3 C2:C3 D2:D3", [9, 10]),
    "a value hidden under the merge": ([NAMES, [*SHOT, 2], [*SHOT, 5]], "E2:E3", [11, 11]),
    "a title over two rows": ([["Club night"], [], NAMES, SHOT], "A1:E2", [9]),
    "a heading that begins above the others": ([[*[None] * 4, "mod"], NAMES[:4], [*SHOT, 2]], "E1:E2", [11]),
    "a header of two rows": (
        [[*NAMES[:3], "the referee's"], [None, None, "cm", "roll", "mod"], [*SHOT, 2]],
        "A1:A2 B1:B2 D1:E1",
        [11],
    ),
    "a column that is two wide": ([["attacker", None, *NAMES[1:]], ["Zara", None, *SHOT[1:]]], "A1:B1 A2:B2", [9]),
}


@pytest.mark.parametrize("case", MERGES)
def test_a_merged_cell_is_read_as_it_is_shown(case):
    rows, ranges, totals = MERGES[case]
    assert [row["total"] for row in admiral("batch", merged(rows, ranges), "--json").json] == totals


def test_a_note_that_is_merged_into_one_of_our_columns_stays_a_note():
    path = merged([[*NAMES[:4], "note", "mod"], [*SHOT, 2]], "E2:F2")
    assert [row["total"] for row in admiral("batch", path, "--json").json] == [9]


def test_a_text_box_on_a_cell_is_no_part_of_it():
    path = write("s.ods", (ROOT / "tests" / "files" / "workbooks" / "club.ods").read_bytes())
    plain = admiral("batch", path, "--seed", 1, status=None).out
    box = b"<draw:frame><draw:text-box><text:p>hello</text:p></draw:text-box></draw:frame>"
    with_part(path, "content.xml", lambda xml: re.sub(rb"<text:p>(mod|Zara)</text:p>", rb"\g<0>" + box, xml))
    assert box in ZipFile(path).read("content.xml")
    assert admiral("batch", path, "--seed", 1, status=None).out == plain


def test_a_cell_merged_across_two_of_our_columns_is_in_both():
    path = merged([[*NAMES[:4], "speed", "target_speed"], [*SHOT, 20]], "E2:F2")
    (row,) = admiral("batch", path, "--json").json
    assert (row["speed"], row["target_speed"]) == (20, 20)


@pytest.mark.parametrize("case", ["a mod over two rows of three", "an attacker and her die", "a header of two rows"])
def test_a_workbook_with_merged_cells_is_filled_in_and_can_be_read_again(case):
    rows, ranges, totals = MERGES[case]
    path = merged(rows, ranges)
    for _ in range(2):
        admiral("batch", path, "-o", path)
        assert [row[6] for row in values(path) if row[6]] == ["total", *totals]


def test_whole_merged_columns_are_read_but_not_filled_in():
    path = merged([HEADER, *ROWS], "M1:P1048576")
    assert damages(path) == DAMAGE
    assert "too many merged" in admiral("batch", path, "-o", path, status=2).err


def test_a_large_sheet_that_is_not_read_does_not_matter():
    path = workbook("s.xlsx", [HEADER, *ROWS], [["mine"]])
    with_part(path, "xl/worksheets/sheet2.xml", lambda xml: xml.replace(b'r="A1"', b'r="XFD1048576"'))
    assert damages(path) == DAMAGE
