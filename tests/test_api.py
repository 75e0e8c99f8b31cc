"""The four jobs from Python: each gives its command's JSON."""

import csv
from itertools import count, islice
from pathlib import Path
from types import MappingProxyType

import pytest

import admiral_ref
from admiral_ref import FileError, Refused, open_scenario, resolve_batch, resolve_shot, shot_odds, simulate
from admiral_ref.referee.referee import Referee
from support import ROOT, admiral

SHOTS = ROOT / "examples" / "shots.csv"
SHOT = {"attacker": "Zara", "target": "Ajax", "range": 50, "roll": 5}  # 5 + 5, and heavy against armour 3


def flags(options):
    """The command's options for these arguments."""
    for name, value in options.items():
        flag = "--" + name.rstrip("_").replace("_", "-")
        yield from (
            [flag] if value is True else (f"{flag}={each}" for each in (value if isinstance(value, list) else [value]))
        )


LOOK_UPS = [
    ("Zara", "Ajax", {"range": 64, "hull": 10, "target_hull": 5, "mark": ["director"], "target_mark": ["fire"]}),
    ("Mine", "Yours", {"range": 30, "coefficient": 4, "die": "d12", "armour": 6, "category": 2, "target_speed": 0}),
    ("Zara", "Ajax", {"range": 12.5, "torpedo": True, "tubes": 9, "mod": -1}),
    ("Bismarck", "Ajax", {"range": 20, "secondary": True, "stern": True, "raking": True, "rules": "example"}),
    ("Ark Royal", "Bismarck", {"planes": True}),
]


@pytest.mark.parametrize(("attacker", "target", "options"), LOOK_UPS)
def test_a_look_up_is_its_command(attacker, target, options):
    def command(name, **more):
        return admiral(name, attacker, target, "--json", *flags(options | more)).json

    assert resolve_shot(attacker, target, roll=6, seed=1, **options) == command("damage", roll=6, seed=1)
    assert shot_odds(attacker, target, turns=0, **options) == command("damage")
    assert shot_odds(attacker, target, turns=3, **options) == command("odds", turns=3)


def test_the_odds_of_several_ships_at_every_band():
    options = {"turns": 2, "with_": ["Fiume", "Pola"]}
    assert shot_odds("Zara", "Ajax", **options) == admiral("odds", "Zara", "Ajax", "--json", *flags(options)).json


@pytest.mark.parametrize("options", [{}, {"running": True}, {"totals": True}, {"running": True, "totals": True}])
def test_a_batch_is_its_command(options):
    expected = admiral("batch", SHOTS, "--json", "--seed", 1, *flags(options), status=None).json
    with open(SHOTS, encoding="utf-8") as file:
        assert list(resolve_batch(csv.DictReader(file), seed=1, **options)) == expected
    assert list(resolve_batch(SHOTS, seed=1, **options)) == expected


def test_a_batch_reads_no_row_before_it_is_asked_for():
    numbers = count()
    results = resolve_batch((SHOT | {"id": number} for number in numbers), running=True)
    assert [(row["id"], row["hull_left"]) for row in islice(results, 2)] == [(0, 33 - 10), (1, 33 - 20)]
    assert next(numbers) == 2


def test_rows_may_have_their_own_keys_and_python_values():
    rows = [SHOT, SHOT | {"End on": True, "attacker_has": ["director"], "mod": float("nan"), "speed": None}, {}]
    plain, worse, empty = resolve_batch(rows)
    assert plain == SHOT | {
        "crit": None,
        "total": 10,
        "severity": "heavy",
        "damage": 10,
        "critical": None,
        "error": None,
    }
    assert worse["total"] == 10 - 2 - 2
    assert empty["error"].startswith("unknown_name")
    assert "total" not in SHOT


def test_simulate_is_its_command():
    options = {"games": 3, "seed": 1, "within": 1, "max_turns": 4, "change": ["set Zara armour 7"]}
    found = simulate("training", save="third.jsonl", game=3, **options)
    assert found == admiral("simulate", "training", "--json", "--jobs", 1, *flags(options)).json
    assert admiral_ref.open_game("third.jsonl").state()["turn"] > 1


RULES = MappingProxyType({"modifiers": {"luck": {"value": 3, "when": "always"}}, "friends_block": False})
CARDS = [
    {"ships": {"Zara": {"coefficient": 9}}},
    {"Zara": {"coefficient": 9}},
    [
        {"name": "Zara", "coefficient": 1},
        {"classes": {"Zara": {"coefficient": 9}}, "ships": {"Zara": {"coefficient": 9}}},
    ],
]


@pytest.mark.parametrize("ships", CARDS)
def test_rules_and_ships_may_be_mappings(ships):
    given, total = {"rules": RULES, "ships": ships}, 9 + 5 + 3
    assert resolve_shot("Zara", "Ajax", 50, roll=5, **given)["total"] == total
    assert shot_odds("Zara", "Ajax", 50, turns=0, **given)["faces"][4]["total"] == total
    assert next(resolve_batch([SHOT], **given))["total"] == total
    open_scenario("training", save="game.jsonl", **given).order("initiative Italy")
    assert admiral_ref.open_game("game.jsonl").order("Zara fire Ajax 5 r50").attack["total"] == total


def test_a_simulation_takes_mappings_to_other_processes():
    one, two = (
        simulate("training", games=2, seed=1, jobs=jobs, rules={"miss_at": 99, "torpedo_miss_at": 99}, max_turns=2)
        for jobs in (1, 2)
    )
    assert one == two and not any(ship["damage_dealt"] for ship in one["ships"])


BAD_CALLS = {
    "bad_number": [
        lambda: simulate("training", games=0),
        lambda: simulate("training", within=-1),
        lambda: simulate("training", games=2, game=3),
        lambda: shot_odds("Zara", "Ajax", 50, turns=-1),
        lambda: resolve_shot("Zara", "Ajax", 50, speed=2.5),
        lambda: resolve_shot("Zara", "Ajax", 50, die=7),
    ],
    "bad_order": [
        lambda: simulate("training", captain="nelson"),
        lambda: resolve_shot("Ajax", "Zara", 10, torpedo=True, planes=True),
        lambda: resolve_shot("Zara", "Ajax", 50, bow=True, quarter="stern"),
    ],
    "die_needed": [lambda: resolve_shot("Zara", "Ajax", 50, no_roll=True)],
    "range_needed": [lambda: resolve_shot("Zara", "Ajax", roll=5)],
    "<rules>: .*mis_at": [lambda: resolve_batch([], rules={"mis_at": 1})],
    "<ships>: .*armour": [lambda: shot_odds("Zara", "Ajax", ships={"Zara": {"armour": "thick"}})],
    "<rows>:2: ": [
        lambda: list(resolve_batch([SHOT, ["Zara"]])),
        lambda: list(resolve_batch([SHOT, SHOT | {"dado": 1}])),
    ],
}


@pytest.mark.parametrize(("message", "call"), [(key, call) for key, calls in BAD_CALLS.items() for call in calls])
def test_a_bad_call_raises_one_of_our_errors(message, call):
    with pytest.raises(FileError if message.startswith("<") else Refused, match=message):
        call()


def test_the_manuals_sweep_plots_a_bar_for_each_armour(capsys):
    page = (ROOT / "docs" / "development" / "scripting.md").read_text("utf-8")
    code = page.partition("### Sweeping a value")[2].split("```")[1].removeprefix("python")
    exec(code.replace("games=200", "games=1"))
    bars = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert [bar[1] for bar in bars] == ["1", "3", "5", "7", "9"]
    assert all(bar[2] in ("0%", "#" * 40) for bar in bars)


def test_cards_given_with_a_saved_game_need_a_change_to_take_them_up():
    open_scenario("training", save="game.jsonl")
    options, ships = {"games": 1, "seed": 1, "max_turns": 1}, {"Zara": {"armour": 9}}
    for given in ({"ships": ships}, {"rules": "example"}, {"ships": ships, "change": "use smoke"}):
        with pytest.raises(Refused, match='change="rules reload"'):
            simulate("game.jsonl", **options, **given)
    simulate("game.jsonl", ships=ships, change="rules reload", save="fought.jsonl", **options)
    assert Referee.open(Path("fought.jsonl")).game.unit("Zara").card.armour == 9


def test_a_switch_may_be_a_text():
    assert [resolve_shot(**SHOT, end_on=text)["total"] for text in ("no", "False", "", "sì")] == [10, 10, 10, 10 - 2]
    assert resolve_shot(**SHOT, torpedo="no", bow="no", raking="no") == resolve_shot(**SHOT)
    assert next(resolve_batch([SHOT], totals="no"))["total"] == 10
    with pytest.raises(Refused, match='end_on is "perhaps"'):
        resolve_shot(**SHOT, end_on="perhaps")


def test_a_row_keeps_the_callers_values_and_her_own_damage():
    mine = SHOT | {"end_on": True, "target_has": ["fire"], "damage": "my guess"}
    row = next(resolve_batch([mine]))
    assert {key: row[key] for key in mine} == mine
    assert row["admiral_damage"] == resolve_shot(**SHOT, end_on=True, target_mark="fire")["damage"]
    assert next(resolve_batch([row])) == row
    again = next(resolve_batch([next(resolve_batch([SHOT])) | {"roll": 6}]))
    assert again["damage"] == 11 and "admiral_damage" not in again


def test_a_sheet_in_utf_8_keeps_our_accents():
    sheet = "attacker,target,range,roll,should_be,nota\nZara,Ajax,50,5,8,{0}\nZara,Ajax,500,5,,{0}\n"
    accented, plain = (
        admiral("batch", "--lang", "it", stdin=sheet.format(note).encode(), status=1).out for note in ("però", "ok")
    )
    assert " è " in accented
    assert plain.isascii() and "invece risulta 10" in plain
