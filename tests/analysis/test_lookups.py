"""`damage` and `calc`. By default Zara (coefficient 5, d10) fires at Ajax (armour 3) at long range."""

import json

import pytest

from support import admiral

OPTIONS = {
    "": 9,
    "--speed -7": 9,
    "--speed −7": 9,
    "--speed 25": 8,
    "--target-speed -7": 10,
    "--mod -2": 7,
    "--mod +2": 11,
    "--hull 21": 7,
    "--end-on": 7,
    "--range 60,0": 12,
    "--armour 8": 5,
    "--mark director": 7,
}


@pytest.mark.parametrize("options", OPTIONS)
def test_damage_options(options):
    assert (
        admiral("damage", "zara", "ajax", "--range", 64, "--roll", 7, "--json", *options.split()).json["damage"]
        == OPTIONS[options]
    )


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ("-r 91", "out_of_range"),
        ("-r 9 --torpedo", "no_torpedoes"),
        ("-r 9 --roll 3.5", "bad_roll"),
        ("--roll 3", "range_needed"),
    ],
)
def test_a_refused_look_up(options, code):
    assert admiral("damage", "Zara", "Ajax", "--json", *options.split(), status=1).json["error"]["code"] == code


def test_a_range_must_be_a_number():
    assert "not a number" in admiral("damage", "Zara", "Ajax", "--range", "nan", status=2).err


def test_calc_remembers_what_it_was_told_and_goes_on_after_a_refusal():
    lines = {
        "za f aj r64 7": 9,
        "zara v30 hull 20 f ajax v28 r64 8": 5 + 8 - 3 - 1 - 2 - 1,
        "za f aj r91 7": None,
        "z f a r50 8": 5 + 8 - 1 - 2 - 1,
        "aj t za r15 4": 12 + 4,
        "forget\nza f aj r50 8": 13,
        "coef 4 d8 f armour 6 r40 5": 5,
    }
    answers = admiral("calc", "--json", stdin="\n".join(lines)).out.splitlines()
    assert [json.loads(line).get("damage") for line in answers] == list(lines.values())
