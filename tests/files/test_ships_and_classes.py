"""A row changes one ship or her whole class, and says so where one name is both."""

import openpyxl
import pytest

from support import admiral, write

LEANDERS = ("Leander", "Achilles", "Ajax", "Neptune", "Orion")  # each with 33 hull


def hulls(path):
    result = admiral("ships", "Britain", "--ships", path, "--json")
    by_name = {ship["name"]: ship["hull"] for ship in result.json}
    return [by_name[name] for name in LEANDERS], result.err


def test_a_row_for_the_name_ship_names_the_sisters_left_out():
    found, said = hulls(write("c.csv", "name,hull\nLeander,20\nAjax,21"))
    assert found == [20, 33, 21, 33, 33]
    assert "c.csv:2: Notice" in said and "sisters Achilles, Neptune, Orion." in said
    (notice,) = admiral("check", "c.csv", "--json").json["notices"]
    assert notice["line"] == 2


def test_in_yaml_only_check_names_them():
    assert hulls(write("c.yaml", "ships:\n  Leander: {hull: 20}")) == ([20, 33, 33, 33, 33], "")
    assert "c.yaml:2: Notice: this changes only the ship Leander" in admiral("check", "c.yaml").out


PLAIN = {
    "name,class,hull\n,Leander,20": [20] * 5,
    "class,hull\nLeander,20": [20] * 5,
    "nome;classe;scafo\nAjax;;25\n;leander;20": [20, 20, 25, 20, 20],
    "name,class,hull\nLeander,,25\n,Leander,20": [25, 20, 20, 20, 20],
    "name,class,hull\nLeander,Leander,20": [20, 33, 33, 33, 33],
    "name,hull\nLeander,33": [33] * 5,
    "name,hull\nTribal,20": [33] * 5,
    "class,category,length,beam,speed,hull,armour,coefficient,die,torpedo\nLeander,3,9,1,30,20,2,2,d8,4": [20] * 5,
}


@pytest.mark.parametrize("sheet", PLAIN)
def test_a_sheet_that_is_plain_about_it_draws_no_notice(sheet):
    assert hulls(write("c.csv", sheet)) == (PLAIN[sheet], "")
    assert "(cards): no faults" in admiral("check", "c.csv").out


def test_a_workbook_or_a_list_may_have_only_classes():
    book = openpyxl.Workbook()
    book.active.append(["class", "hull"]), book.active.append(["Leander", 20])
    book.save("c.xlsx")
    assert hulls("c.xlsx") == hulls(write("c.yaml", "- {class: Leander, hull: 20}")) == ([20] * 5, "")


REFUSED = {
    "name,class,hull\n,Ajax,20": "Ajax under `name`, or Leander under `class`",
    "name,class,hull\n,Leandr,20": "Did you mean Leander?",
    "name,class,hull\n,,20": "Missing from ships: name",
    # The first column holds her name, so the row must not change her class.
    "vessel,class,hull\nAjax,Leander,20": "Missing: name",
}


@pytest.mark.parametrize("sheet", REFUSED)
def test_a_row_that_names_no_class_is_refused(sheet):
    assert REFUSED[sheet] in admiral("ships", "--ships", write("c.csv", sheet), status=2).err
