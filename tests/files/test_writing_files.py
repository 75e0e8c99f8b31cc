"""No command destroys a file, or leaves half of one."""

import errno
import os
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from support import ROOT, SQUADRONS, Game, admiral, write

SHOTS = "attacker,target,range,roll\nZara,Ajax,64,7\n"
WRITERS = {  # each with the kind that it writes
    "sheets training": "page.html",
    "report g.jsonl": "page.html",
    "map g.jsonl": "chart.svg",
    "export g.jsonl": "export.orders",
    "export g.jsonl --scenario": "scenario.yaml",
    "batch shots.csv": "results.csv",
    "batch shots.csv --json": "results.json",
    "rules": None,
    "ships Zara": None,
}
OWN_FILES = {
    "rules.yaml": "cm_per_knot: 2",
    "cards.yaml": "ships: {Zara: {hull: 50}}",
    "cards.csv": "name,hull\nZara,50",
    "notes.txt": "Bring the tape.",
    "budget.csv": "item,price\ndice,3",
}


@pytest.fixture(autouse=True)
def _files():
    Game("initiative Red", save="g.jsonl")
    for name, text in (OWN_FILES | {"shots.csv": SHOTS}).items():
        write(name, text)


def folder():
    return {path.name: path.read_bytes() for path in Path().iterdir() if path.suffix != ".lock"}


@pytest.mark.parametrize("command", WRITERS)
def test_only_an_earlier_output_or_an_empty_file_is_written_over(command):
    for other, name in WRITERS.items():
        if name:
            admiral(*other.split(), "-o", name)
    before = folder()
    for name in before.keys() - {WRITERS[command], *["shots.csv"] * (command == "batch shots.csv")}:
        assert admiral(*command.split(), "-o", name, status=2).err.startswith(f"{name}: ")
    assert folder() == before
    for name in filter(None, [WRITERS[command], write("empty", ""), os.devnull]):
        admiral(*command.split(), "-o", name)
    assert Path("empty").stat().st_size


def test_an_input_is_not_written_over_even_if_it_is_empty_of_our_keys_or_has_another_name():
    write("own.html", "name: Mine")
    os.link("own.html", "link.html")
    for name in ("own.html", "link.html"):
        assert "reads that file" in admiral("sheets", "training", "--rules", "own.html", "-o", name, status=2).err
    assert Path("own.html").read_text() == "name: Mine"


def test_a_name_of_another_format_is_refused():
    before = folder()
    assert "Save as PDF" in admiral("sheets", "training", "-o", "sheets.pdf", status=2).err
    for command in (
        "map g.jsonl -o m.png",
        "batch shots.csv -o r.ods",
        "rules -o r.xlsx",
        "batch shots.csv --json -o r.xlsx",
    ):
        assert "End its name with" in admiral(*command.split(), status=2).err
    assert folder() == before


def test_batch_keeps_the_titles_of_its_own_sheet():
    admiral("batch", write("s.csv", "Club night,,,\n\n" + SHOTS), "-o", "s.csv")
    assert Path("s.csv").read_text().splitlines()[:2] == ["Club night,,,", ""]


def failing(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


@pytest.mark.parametrize(
    "command",
    [
        "play g.jsonl --save copy.jsonl",
        "simulate training --games 1 --save s.jsonl",
        "rules -o r.yaml",
        "batch shots.csv -o shots.csv",
    ],
)
def test_a_full_disk_leaves_no_file_and_spoils_none(command, monkeypatch):
    before = folder()
    monkeypatch.setattr("admiral_ref.files.writer._sync", failing(errno.ENOSPC))
    assert "No space left" in admiral(*command.split(), status=2).err
    assert folder() == before


def test_a_file_that_excel_holds_is_named_so(monkeypatch):
    before = folder()
    monkeypatch.setattr("os.replace", failing(errno.EACCES))
    assert "close it in Excel" in admiral("batch", "shots.csv", "-o", "shots.csv", status=2).err
    assert folder() == before


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows keeps others from an open file")
def test_on_windows_a_file_that_is_open_is_named_so():
    with open("shots.csv"):
        assert "close it in Excel" in admiral("batch", "shots.csv", "-o", "shots.csv", status=2).err


def test_a_mac_is_asked_to_flush_its_drive(monkeypatch):
    game, asked = Game("", save="h.jsonl"), []
    import filelock  # noqa: F401  it must meet the real module

    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, what: asked.append(what)))
    game.give("note x")
    assert asked == [51]


def test_save_updates_the_scenario_that_it_wrote_and_no_other():
    def ships():
        return [unit["name"] for unit in admiral("scenarios", "mine.yaml", "--json").json["units"]]

    admiral("play", "--save", "s.jsonl", stdin="side A: zara\nside B: ajax\nsave mine\nadd A pola\nsave mine")
    assert ships() == ["Zara", "Pola", "Ajax"]
    admiral("play", "s.jsonl", "--lang", "it", stdin="add B york\nsave mine")
    assert ships() == ["Zara", "Pola", "Ajax", "York"]
    write("mine.yaml", Path("mine.yaml").read_text("utf-8") + "briefing: An edit\n")
    shutil.copy(SQUADRONS, "other.yaml")
    before = folder()
    assert admiral("play", "s.jsonl", stdin="save mine\nsave other\nsave rules").out.count("exists already") == 3
    assert folder() == before


SET_UPS = [
    "set Zara max 40; set Zara speed 40",
    "set Zara max 12; set Zara hull 7; set Zara coefficient 0; set Zara admiral 500",
    "set Lupo speed -3; island 5 5 0.001; place Ajax -4 400 359.9999",
    "add Italy null class Soldati; add Italy Escort #1 class Jervis; formation null, Lupo; set Lupo max 0",
]


@pytest.mark.parametrize("lines", SET_UPS)
def test_a_set_up_that_we_write_is_read_as_it_was(lines):
    def units(game):
        return {unit["name"]: unit | {"heading": round(unit["heading"] or 0) % 360} for unit in game.state["units"]}

    game = Game(lines, "training", save="h.jsonl")
    admiral("export", "h.jsonl", "--scenario", "-o", "s.yaml")
    assert units(Game("", "s.yaml")) == units(game)


def test_what_a_scenario_cannot_hold_is_still_written_soundly():
    Game("force set Zara speed 90; force set Ajax hull 500; hit Lupo 99; table 0.5 0.5", "training", save="h.jsonl")
    admiral("export", "h.jsonl", "--scenario", "-o", "s.yaml")
    assert Game("", "s.yaml")["Zara"]["speed"] == 32


KINDS = {
    "g.jsonl": "a saved game",
    str(SQUADRONS): "a scenario",
    "rules.yaml": "a ruleset",
    "cards.yaml": "a file of cards",
    "cards.csv": "a file of cards",
    "shots.csv": "a sheet of shots",
    str(ROOT / "examples" / "river-plate.orders"): "a script of orders",
    str(ROOT / "docs" / "pictures" / "prompt.png"): "a picture",
    "page.html": "a web page",
}
READERS = {
    "status": "a saved game",
    "simulate": "a scenario",
    "rules --rules": "a ruleset",
    "ships --ships": "a file of cards",
    "batch": "a sheet of shots",
    "run": "a script of orders",
}


@pytest.mark.parametrize("command", READERS)
def test_a_file_of_the_wrong_kind_is_named_in_one_line(command):
    admiral("sheets", "g.jsonl", "-o", "page.html")
    for name, kind in KINDS.items():
        if kind != READERS[command] and (command, kind) != ("simulate", "a saved game"):
            (said,) = admiral(*command.split(), name, status=2).err.splitlines()
            assert f"This is {kind}, not {READERS[command]}." in said


def test_an_export_is_a_script():
    admiral("export", "g.jsonl", "-o", "e.txt")
    assert admiral("check", "e.txt", "--json").json["kind"] == "script"
