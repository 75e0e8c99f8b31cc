"""Cards as a spreadsheet saves them: no edit is lost in silence."""

import pytest

from support import admiral, write


def looked_up(name, sheet):
    result = admiral("ships", name, "--json", "--ships", write("c.csv", sheet))
    return result.json[0], result.err


GARBLED = {
    "Windows": ("Kongo", b"Kong?"),
    "a Mac": ("Kongo", b"Kong_"),
    "a Mac's letters opened on Windows": ("Koln", "Köln".encode("mac_roman").decode("cp1252").encode()),
    "DOS": ("Koln", "Köln".encode("cp850")),
    "UTF-8 opened as a code page": ("Koln", "Köln".encode().decode("cp1252").encode()),
}


@pytest.mark.parametrize("case", GARBLED)
def test_a_name_that_lost_its_accent_is_recognised(case):
    name, saved = GARBLED[case]
    ship, said = looked_up(name, b"name,hull\r" + saved + b",99\r")
    assert ship["hull"] == 99
    assert "c.csv:2: Notice" in said and f"taken for {ship['name']}" in said


def test_a_macs_italian_header():
    assert looked_up("Zara", "nave;velocità\rZara;20".encode("mac_roman"))[0]["speed"] == 20


@pytest.mark.parametrize("header", ["name,hull,hull", "nave;scafo;corazza;hull", "name,name"])
def test_a_repeated_column_is_named(header):
    found = admiral("check", write("c.csv", f"{header}\n"), "--json", status=2).json
    assert found["kind"] == "cards" and "mean the same" in found["faults"][0]["message"]


def test_a_column_of_remarks_is_passed_over_but_a_misspelt_one_is_refused():
    ship, said = looked_up("Zara", "name,Remarks,hull,\nZara,repainted,6.4E+01,stray")
    assert ship["hull"] == 64
    assert "passed over: Remarks" in said and "passed over: #4" in said
    assert "`armour`" in admiral("check", write("c.csv", "name,armur\nZara,6"), status=2).out


def test_a_band_that_is_no_number_is_the_only_fault():
    (fault,) = admiral("check", write("c.csv", "name,short,medium,long\nZara,30,n/a,90"), "--json", status=2).json[
        "faults"
    ]
    assert fault["line"] == 2 and '"n/a"' in fault["message"]


def test_a_length_in_metres_draws_a_warning():
    ship, said = looked_up("Hood", "name,length\nHood,262.3")
    assert ship["length"] == 262.3
    assert "looks like metres" in said and "14.2 cm" in said
    assert len(admiral("check", "c.csv", "--json").json["warnings"]) == 1


@pytest.mark.parametrize("rows", ['Zara,50,,"8 in\nPola,51,,\nAjax,30,,6"', 'Zara,,d12,"8 in guns\nAjax,,d10,guns 6"'])
def test_a_stray_quote_swallows_no_ship(rows):
    assert "c.csv:2: A stray quote" in admiral("check", write("c.csv", f"name,hull,die,notes\n{rows}"), status=2).out


def test_a_note_of_two_lines_is_no_stray_quote():
    assert looked_up("Zara", 'name,hull,notes\nZara,40,"Sunk at Matapan\n28 March, 1941"')[0]["hull"] == 40
