"""Sheets of shots, as spreadsheets save them."""

import csv
import io
import random
from pathlib import Path

import pytest

from admiral_ref.files.definitions.catalogue import bundled_catalogue
from support import Game, admiral, write

CLEAN = "attacker,target,range,roll,end_on\nZara,Köln,64.5,7,\nKöln,Zara,25,4,yes\n"
ITALIAN = "Attaccante;Bersaglio;Distanza;Dado;Di punta\r\nZara;Köln;64,5;7;\r\nKöln;Zara;25;4;sì\r\n"
# 5 + 7 - 3 is heavy against armour 3, and 3 + 4 + 2 - 2 is light against 5.
RESULTS = [(9, "heavy", 9, None), (7, "light", 4, None)]
SHEETS = {
    "clean": CLEAN,
    **{encoding: ITALIAN.encode(encoding) for encoding in ("cp1252", "utf-8-sig", "utf-16")},
    "sep=": "sep=;\r\n" + ITALIAN,
    "a title and empty rows": "Club night, round 2;;;;\n;;;;\n" + ITALIAN.replace("\r\n", "\r\n;;;;\n\n"),
    "tabs": CLEAN.replace(",", "\t"),
    "CR": CLEAN.replace("\n", "\r"),
    "odd headers": CLEAN.replace("attacker,target,range,roll,end_on", " ATTACKER ,Target,Range (cm),roll,End On"),
    "short rows and 7.0": CLEAN.replace("7,\n", "7.0\n"),
    "a quoted decimal comma": CLEAN.replace("64.5", '"64,5"'),
    **{f"end-on as {word}": CLEAN.replace("yes", word) for word in ("1", "TRUE", "x", "VERO", "si'", "SI’")},
}


def results(*arguments, **options):
    rows = admiral("batch", *arguments, "--json", **options).json
    return [(row["total"], row["severity"], row["damage"], row["error"]) for row in rows]


def rows_of(result):
    return list(csv.DictReader(io.StringIO(result.out, newline="")))


@pytest.mark.parametrize("form", SHEETS)
def test_every_form_gives_the_clean_result_and_can_be_read_again(form):
    assert results(write("s.csv", SHEETS[form])) == results("-", stdin=SHEETS[form]) == RESULTS
    once = admiral("batch", "s.csv").raw
    assert admiral("batch", "-", stdin=once).raw == once


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8-sig", "utf-16"])
def test_a_sheet_goes_back_in_its_own_dialect(encoding):
    path = write("s.csv", ITALIAN.encode(encoding))
    admiral("batch", path, "-o", path)
    added = [";crit;total;severity;damage;critical;error", ";;9;heavy;9;;", ";;7;light;4;;"]
    expected = "".join(f"{line}{more}\r\n" for line, more in zip(ITALIAN.splitlines(), added, strict=True))
    assert path.read_bytes() == expected.encode(encoding)


BAD_ROWS = {
    "Zarra,Ajax,64,7,": "unknown_name",
    ",Ajax,64,7,": "unknown_name",
    "Admiral,Ajax,64,7,": "ambiguous_name",
    "Zara,Ajax,91,7,": "out_of_range",
    "Zara,Ajax,nan,7,": "bad_number",
    "Zara,Ajax,,7,": "range_needed",
    "Zara,Ajax,64,11,": "bad_roll",
    "Zara,Ajax,64,7,maybe": "bad_order",
    "Zara,Ajax,64,5,7,x": "bad_order",
    "MAS 501,Ajax,10,1,": "no_guns",
}


def test_a_bad_row_gets_its_error_and_the_others_are_resolved():
    result = admiral("batch", "-", stdin=CLEAN + "\n".join([*BAD_ROWS, *BAD_ROWS, "Zara,Ajax,64,7"]), status=1)
    assert [row["error"].partition(":")[0] for row in rows_of(result)] == ["", "", *[*BAD_ROWS.values()] * 2, ""]
    assert rows_of(result)[-1]["damage"] == "9"
    assert "<stdin>:4: " in result.err


def test_rolled_dice_are_written_back_and_the_seed_repeats_them():
    sheet = "attacker,target,range\n" + "Zara,Ajax,50\n" * 300
    first, again, other = (admiral("batch", "-", "--seed", seed, stdin=sheet) for seed in (1, 1, 2))
    assert first.raw == again.raw != other.raw
    assert {int(row["roll"]) for row in rows_of(first)} == set(range(1, 11))
    assert all(bool(row["crit"]) == bool(row["critical"]) == (int(row["roll"]) >= 9) for row in rows_of(first))
    assert admiral("batch", "-", "--no-roll", stdin=first.raw).raw == first.raw


FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t=1", "-"]
HARMLESS = ["-2", "+2", "-2.5", "a=b", "end-on", 'a "quote", a comma', "two\nlines", "old\rMac"]


@pytest.mark.parametrize("cell", FORMULAS + HARMLESS)
def test_a_passed_through_cell_stays_text(cell):
    quoted = '"' + cell.replace('"', '""') + '"'
    (row,) = rows_of(admiral("batch", "-", stdin=f"attacker,target,range,roll,=note\nZara,Ajax,64,7,{quoted}\n"))
    assert row["'=note"] == ("'" + cell if cell in FORMULAS else cell)


UNREADABLE = {
    b"PK\x03\x04 a workbook": "save it as .xlsx or as CSV",
    b"attacker,target,rnage\n": "Missing: range",
    b"attacker,target,range,distanza\n": "mean the same",
    b'attacker,target,range\n"Zara,Ajax,64\nZara,Ajax,64\n': "s.csv:2: A quote",
    b"": "No header",
}


@pytest.mark.parametrize("data", UNREADABLE)
def test_an_unreadable_sheet_is_refused_and_the_old_output_kept(data):
    admiral("batch", "-", "-o", "out.csv", stdin=CLEAN)
    old = Path("out.csv").read_bytes()
    assert UNREADABLE[data] in admiral("batch", write("s.csv", data), "-o", "out.csv", status=2).err
    assert Path("out.csv").read_bytes() == old


@pytest.mark.parametrize("rules", ["house", "example"])
def test_batch_damage_and_fire_agree_on_random_shots(rules):
    chance, ships = random.Random(1), list(bundled_catalogue().ships.values())
    for _ in range(120):
        one, other = chance.sample(ships, 2)
        weapon, end_on = chance.choice(["guns", "guns", "torpedo"]), chance.random() < 0.3
        distance, roll, crit = (
            chance.randint(1, 25 if weapon == "torpedo" else 60),
            chance.randint(1, one.card.die or 8),
            chance.randint(2, 6),
        )
        speed, target_speed, mod = (
            chance.randint(0, one.card.speed),
            chance.randint(0, other.card.speed),
            chance.randint(-2, 2),
        )
        cells = {
            "range": distance,
            "roll": roll,
            "crit": crit,
            "speed": speed,
            "target_speed": target_speed,
            "mod": mod,
        }

        row = {"attacker": one.name, "target": other.name, "weapon": weapon, "end_on": int(end_on)} | cells
        sheet = f"{','.join(row)}\n{','.join(map(str, row.values()))}"
        (batch,) = admiral("batch", "-", "--json", "--rules", rules, stdin=sheet, status=None).json
        options = [f"--{name.replace('_', '-')}={value}" for name, value in cells.items()]
        options += ["--end-on"] * end_on + ["--torpedo"] * (weapon == "torpedo")
        lookup = admiral("damage", one.name, other.name, "--json", "--rules", rules, *options, status=None).json
        game = Game(f'add Red A class "{one.name}"; add Blue B class "{other.name}"; initiative Red', rules=rules)
        game.give(f"set A speed {speed}; set B speed {target_speed}")
        line = f"A {weapon[0].replace('g', 'f')} B {roll} crit {crit} r{distance} mod {mod} {'end-on' * end_on}"

        if batch["error"]:
            assert batch["error"].partition(":")[0] == lookup["error"]["code"] == game.verdict(line)
        else:
            fired = game.give(line).attack
            assert all(batch[key] == lookup[key] == fired[key] for key in ("total", "severity", "damage", "critical"))


def test_columns_that_are_only_passed_through_are_named():
    said = admiral("batch", "-", stdin="attacker,target,range,rol,Arco\nZara,Ajax,64,7,di punta\n").err
    assert "Did you mean `roll`?" in said
    assert "only passed through: Arco" in said


STRAY_QUOTES = [
    'Pola,Perth,30,5,"8 in\nPola,Perth,30,6,straddle\nPola,Perth,30,7,6" hit',
    'Pola,Perth,30,5,"8 in\nPola,Perth,30,7,6"',
    'Pola,Perth,30,5,"8 in\nPola,Perth,,6,6"',
    'Pola,Perth,,5,"8 in\nPola,Perth,,7,6" hit',
]


@pytest.mark.parametrize("rows", STRAY_QUOTES)
def test_a_stray_quote_swallows_no_row(rows):
    path = write("s.csv", f"attacker,target,range,roll,note\nPola,Perth,30,1,\n{rows}\n")
    assert "s.csv:3: A stray quote" in admiral("batch", path, status=2).err
    in_the_header = write("h.csv", 'attacker,target,range,roll,"note\n' + rows.replace('"8', "8"))
    assert "h.csv:1: " in admiral("batch", in_the_header, status=2).err


def test_a_true_cell_of_several_lines_is_read_anywhere():
    sheet = '"my\nnote",attacker,target,"range\n(cm)",roll,more\n"two, or\nthree",Zara,Ajax,64,7,"a,b\nc,d,e,f,g"\n'
    (row,) = admiral("batch", "-", "--json", stdin=sheet).json
    assert (row["my\nnote"], row["damage"], row["more"]) == ("two, or\nthree", 9, "a,b\nc,d,e,f,g")


def test_a_column_of_the_users_own_is_kept_and_ours_takes_another_name():
    once = admiral("batch", "-", stdin="attacker,target,range,roll,Damage,total\nZara,Ajax,64,7,my guess,old\n")
    (row,) = rows_of(once)
    assert (row["Damage"], row["admiral_damage"], row["total"]) == ("my guess", "9", "9")
    assert 'your column "Damage" is kept' in once.err
    again = admiral("batch", "-", stdin=once.raw)
    assert again.raw == once.raw
    (data,) = admiral("batch", "-", "--json", stdin=once.raw).json
    assert (data["Damage"], data["damage"]) == ("my guess", 9)


def test_a_speed_beyond_her_limits_is_named_with_its_row():
    # Pola makes 32 knots, and 10 astern.
    rows = "".join(f"Pola,Perth,30,5,{speeds}\n" for speeds in ("32,", "90,", "-10,", "-11,", ",60"))
    said = admiral("batch", "-", stdin="attacker,target,range,roll,speed,target_speed\n" + rows).err
    assert [line.split(": ")[0] for line in said.splitlines()] == ["<stdin>:3", "<stdin>:5", "<stdin>:6"]


def test_a_number_in_a_spreadsheets_notation():
    assert results("-", stdin="attacker,target,range,roll\nZara,Ajax,6.4E+01,7.00E+00") == RESULTS[:1]


def test_a_late_header_is_refused_with_the_limit():
    assert results("-", stdin="title\n" * 99 + CLEAN) == RESULTS
    assert "first 100 lines" in admiral("batch", "-", stdin="title\n" * 100 + CLEAN, status=2).err
