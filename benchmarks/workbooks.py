"""A long workbook against the last release that read it with openpyxl, and three awkward ones against their limits."""

import csv
import sys
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook

from admiral_ref.files.sheets.sheet_io import open_sheet
from admiral_ref.files.sheets.shot_sheet import COLUMNS, NEEDED
from admiral_ref.orders.numbers import read_number
from benchmarks.against import ROOT, check_out, output
from benchmarks.batch import sheet
from benchmarks.measuring import Figure, peak_memory, time_ratio

RELEASE = "4cc5859"
ROWS = 100_000
# Each prints its processor time last, which other programs on the machine hardly change.
READ = f"""
import sys, time
start = time.process_time()
assert count_rows(sys.argv[1]) == {ROWS}
print(time.process_time() - start)
"""
OUR_READER = "from benchmarks.workbooks import count_rows"
# The release has no such benchmark, so this names its modules as they were then.
RELEASES_READER = """
from admiral_ref.files import sheet, shot_sheet
def count_rows(path):
    return sum(1 for _ in sheet.open_sheet(open(path, "rb"), "", shot_sheet.COLUMNS, shot_sheet.NEEDED).rows())
"""
COMMAND = """
import contextlib, runpy, time
with contextlib.suppress(SystemExit):
    runpy.run_module("admiral_ref", run_name="__main__")
print(time.process_time())
"""
# What takes the place of the end of the sheet's rows.
AWKWARD = {
    "whole columns merged": b'</sheetData><mergeCells><mergeCell ref="M1:Q1048576"/></mergeCells>',
    "four million empty cells in a row": b'<row r="5">' + b'<c s="0"/>' * 4_000_000 + b"</row></sheetData>",
    "a cell at XFD1048576": b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>',
}


def count_rows(path):
    with open(path, "rb") as file:
        return sum(1 for _ in open_sheet(file, "", COLUMNS, NEEDED).rows())


def workbook(folder, rows):
    book, path = Workbook(), folder / f"{rows}.xlsx"
    with open(sheet(folder, rows), newline="", encoding="utf-8") as file:
        for row in csv.reader(file):
            book.active.append([cell or None if (number := read_number(cell)) is None else number for cell in row])
    book.save(path)
    return path


def awkward(folder, ending):
    path = folder / "awkward.xlsx"
    with ZipFile(workbook(folder, 3)) as plain, ZipFile(path, "w", ZIP_DEFLATED) as changed:
        for name in plain.namelist():
            changed.writestr(name, plain.read(name).replace(b"</sheetData>", ending))
    return path


def processor_time(tree, code, *arguments):
    return float(output(tree, (sys.executable, "-c", code, *map(str, arguments))).split()[-1])


def measure(folder):
    release, long = check_out(RELEASE, folder / "release"), workbook(folder, ROWS)
    results = {release: folder / "theirs.csv", ROOT: folder / "ours.csv"}
    readers = {release: RELEASES_READER, ROOT: OUR_READER}
    jobs = {
        "reading": (lambda tree: processor_time(tree, readers[tree] + READ, long), {"at_least": 3}),
        "batch to CSV": (
            lambda tree: processor_time(tree, COMMAND, "batch", long, "--seed", 1, "-o", results[tree]),
            {},
        ),
    }
    for name, (job, target) in jobs.items():
        best = map(min, zip(*[(job(release), job(ROOT)) for _ in range(3)], strict=True))
        yield time_ratio(f"100,000 rows, {name}: {RELEASE} / now", *best, **target)
    assert results[release].read_bytes() == results[ROOT].read_bytes()

    for name, ending in AWKWARD.items():
        path = awkward(folder, ending)
        fill = "batch", str(path), "-o", str(path)
        yield Figure(f"{name}, filled in place: seconds", processor_time(ROOT, COMMAND, *fill), at_most=2)
        yield Figure(f"{name}: MB", peak_memory((sys.executable, "-c", COMMAND, *fill)) / 1e6, at_most=200)
