"""A batch with hulls, markers and expected damage; as one battle; and its totals."""

import csv
import io
import json
import random
from pathlib import Path

import openpyxl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from admiral_ref import resolve_batch
from admiral_ref.desk.desk import Desk
from admiral_ref.files.definitions.library import given_sources
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.formulas import FurtherDie
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.movement.speeds import speed_choices
from random_rulesets import formula_ruleset
from support import admiral, write

# Zara has coefficient 5 and a d10. Ajax has armour 3 and hull 33. At 50 cm nothing modifies Zara's shot, so from a
# roll of 3 she does 5 + roll.
SHOT = {"attacker": "Zara", "target": "Ajax", "range": 50, "roll": 5}
REPLY = {"attacker": "Ajax", "target": "Zara", "range": 40, "roll": 6}
TORPEDO = {"attacker": "Ajax", "target": "Zara", "range": 10, "roll": 1, "weapon": "torpedo"}


def sheet_of(rows):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(dict.fromkeys(key for row in rows for key in row)))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def batch(rows, *options):
    return admiral("batch", "-", "--json", *options, stdin=sheet_of(rows), status=None)


def column(name, rows, *options):
    """Each row's error code, or else its value in that column."""
    return [row["error"].partition(":")[0] if row["error"] else row[name] for row in batch(rows, *options).json]


OWN_RULES = """
modifiers:
  raked: {value: 3, when: {target_arc: end-on}}
  in a squall: {value: -1, when: {target_has: rain squall}}
  lit: {value: 2, when: {target_has: lit}}
  beaten: {value: 4, when: {target_hull_percent: 0-50}}
  crowded: {value: -1, when: {shots_at_target: 1+}}
"""
ALONE = {
    "nothing said": ({"attacker_hull": "", "raking": ""}, 10),
    "crippled": ({"attacker_hull": 10}, 10 - 2),
    "no director": ({"attacker_has": "Director"}, 10 - 2),
    "a beaten target": ({"target_hull": 16}, 10 + 4),
    "just over half": ({"target_hull": 17}, 10),
    "raking": ({"raking": "sì"}, 10 + 3),
    "not raking": ({"raking": "no"}, 10),
    "spaces": ({"target_has": "fire rain squall lit"}, 10 - 1 + 2),
    "commas": ({"target_has": "lit,rain squall, fire"}, 10 - 1 + 2),
    "Italian headings": ({"Scafo attaccante": 10, "infilata": 1}, 10 - 2 + 3),
    "no hull": ({"target_hull": 0}, "bad_number"),
    "half a point": ({"attacker_hull": 2.5}, "bad_number"),
    "perhaps raking": ({"raking": "perhaps"}, "bad_order"),
    "an unreadable should_be": ({"should_be": "ten"}, "bad_number"),
}


@pytest.mark.parametrize("case", ALONE)
@pytest.mark.parametrize("options", [(), ("--running",)], ids=["alone", "running"])
def test_a_row_gives_its_ships_state(case, options):
    cells, expected = ALONE[case]
    assert column("damage", [SHOT | cells], "--rules", write("own.yaml", OWN_RULES), *options) == [expected]


def test_a_hit_that_wrecks_her_throws_for_no_critical():
    assert column("critical", [SHOT | {"roll": 10, "crit": 3, "target_hull": hull} for hull in (16, 15)]) == [
        "fire",
        None,
    ]


def test_a_row_that_is_not_as_it_should_be_keeps_its_result():
    result = batch([SHOT | {"should_be": each} for each in (10, "", 0)])
    assert [(row["damage"], row["error"]) for row in result.json] == [
        *[(10, None)] * 2,
        (10, "expect_failed: The damage should be 0, but it is 10."),
    ]
    assert result.status == 1 and "<stdin>:4: Refused (expect_failed)" in result.err


@pytest.mark.parametrize(
    ("heading", "hint"),
    [
        ("hull", "`attacker_hull` or `target_hull`?"),
        ("Target markers", "mean `target_has`?"),
        ("taget_hull", "mean `target_hull`?"),
        ("expected", "`should_be`"),
        ("turn", "--running"),
    ],
)
def test_a_column_that_only_looks_like_ours_is_passed_through(heading, hint):
    result = batch([SHOT | {heading: 1}])
    assert (result.json[0][heading], result.json[0]["damage"]) == ("1", 10)
    assert hint in result.err


def test_doubtful_cells_are_named_with_their_rows():
    said = batch([SHOT | {"target_hull": 50}, SHOT | {"target_has": "fier"}]).err.splitlines()
    assert said[0].startswith("<stdin>:2: ") and "33" in said[0]
    assert said[1].startswith("<stdin>:3: ") and "fier" in said[1]


FIRE = SHOT | {"roll": 9, "crit": 3}  # 14, and then 2 in each of three time phases
MISS = SHOT | {"mod": -9}
BATTLES = {
    "damage adds up to a wreck": ([SHOT] * 5 + [REPLY], [23, 13, 3, 0, "out_of_action", "out_of_action"]),
    "any name of hers will do": ([SHOT, SHOT | {"target": "aj"}], [23, 13]),
    "a magazine doubles the hit": ([FIRE | {"crit": 6}], [33 - 28]),
    "a fire burns by the turn": ([FIRE, *(MISS | {"turn": turn} for turn in (1, 2, "", 999))], [19, 19, 17, 17, 13]),
    "the first row may be of any turn": ([FIRE | {"turn": 0}, MISS | {"turn": 2}], [19, 15]),
    "time passes for a bad row too": ([FIRE, SHOT | {"range": 99, "turn": 2}, MISS], [19, "out_of_range", 17]),
    "a fire may wreck her": ([FIRE | {"target_hull": 16}, SHOT | {"turn": 2}], [2, "out_of_action"]),
    "a turn cannot go back": ([SHOT | {"turn": 2}, SHOT | {"turn": 1}, SHOT], [23, "bad_order", 13]),
    "her speed stays": ([SHOT | {"target_speed": 0}, SHOT], [33 - 12, 33 - 24]),
    "a bad row changes nothing": ([SHOT | {"target_speed": 0, "target_hull": 5, "roll": 11}, SHOT], ["bad_roll", 23]),
    "a hull corrects her": ([SHOT, SHOT | {"target_hull": 30}, SHOT], [23, 20, 10]),
    "a hull refloats her, stopped": ([SHOT | {"target_hull": 1}, SHOT | {"target_hull": 15}], [0, 15 - 12]),
    "a given fire burns": (
        [MISS | {"target_has": "fire"}, MISS | {"turn": 2, "target_has": "fire"}, MISS | {"turn": 9}],
        [33, 31, 27],
    ),
    "she cannot fire at herself": ([SHOT | {"target": "Zara"}], ["friendly_target"]),
}


@pytest.mark.parametrize("case", BATTLES)
def test_a_running_batch_keeps_the_hulls(case):
    rows, expected = BATTLES[case]
    assert column("hull_left", rows, "--running") == expected


def test_a_hurt_ship_shoots_worse():
    # Crippled is -2, and a turret takes 2 of her coefficient.
    rows = [REPLY, SHOT, REPLY, FIRE | {"crit": 4, "target_hull": 30}, REPLY]
    unhurt, _, hurt, _, crippled = column("total", rows, "--running")
    assert (hurt, crippled) == (unhurt, unhurt - 2 - 2)


def test_tubes_reload_by_the_turn():
    phases = admiral("rules", "--json").json["settings"]["torpedo_reload"]["value"]
    rows = [TORPEDO | {"turn": turn} for turn in (1, phases, phases + 1)]
    assert column("severity", rows, "--running") == ["heavy", "reloading", "heavy"]


def test_a_marker_lasts_for_its_row_and_shots_are_counted_for_their_turn():
    rows = [SHOT | {"target_has": "lit", "target_hull": 33}, SHOT | {"target_hull": 33}, SHOT | {"turn": 2}]
    assert column("damage", rows, "--running", "--rules", write("own.yaml", OWN_RULES)) == [10 + 2, 10 - 1, 10]


TALLIED = [SHOT, MISS, SHOT | {"should_be": 1}, SHOT | {"attacker": "Pola", "range": 99}, SHOT, SHOT, SHOT]


def test_totals_add_up_the_rows():
    result = admiral("batch", "-", "--totals", stdin=sheet_of(TALLIED), status=1)
    assert result.out.split() == ["ship,shots,hits,dealt,taken", "Zara,6,5,50,0", "Ajax,0,0,0,50", "Pola,0,0,0,0"]
    assert "<stdin>:5: Refused (out_of_range)" in result.err
    zara, ajax, _ = batch(TALLIED, "--totals", "--running").json
    assert (zara["shots"], zara["dealt"], zara["status"]) == (5, 40, "afloat")
    assert ajax == {"ship": "Ajax", "shots": 0, "hits": 0, "dealt": 0, "taken": 40, "hull": 0, "status": "wreck"}


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.json"])
def test_totals_replace_an_earlier_result_but_never_their_sheet(name):
    path, as_json = write("s.csv", sheet_of([SHOT])), ["--json"] * name.endswith("json")
    for options in ([], ["--totals"], ["--totals", "--running"], []):
        admiral("batch", path, "-o", name, *options, *as_json)
    admiral("batch", path, "--totals", "-o", path, status=2)
    assert Path(path).read_bytes() == sheet_of([SHOT]).encode()


def test_a_workbook_gets_both_sheets_and_can_be_filled_in_again():
    admiral("batch", "-", "--running", "--totals", "-o", "out.xlsx", stdin=sheet_of([SHOT, SHOT]))
    for _ in range(2):
        shots, totals = ([*sheet.values] for sheet in openpyxl.load_workbook("out.xlsx"))
        assert [row[shots[0].index("hull_left")] for row in shots[1:]] == [23, 13]
        assert totals[2] == ("Ajax", 0, 0, 0, 20, 13, "afloat")
        admiral("batch", "out.xlsx", "--running", "--totals", "-o", "out.xlsx")


def test_a_users_own_sheet_of_totals_is_kept():
    book = openpyxl.Workbook()
    book.active.append(list(SHOT)), book.active.append(list(SHOT.values()))
    book.create_sheet("Totals").append(["mine"])
    book.save("s.xlsx")
    for _ in range(2):
        admiral("batch", "s.xlsx", "--totals", "-o", "s.xlsx")
    assert [sheet["A1"].value for sheet in openpyxl.load_workbook("s.xlsx")] == ["attacker", "mine", "ship"]


def test_every_die_of_a_battle_is_written_back():
    rules = write("own.yaml", "criticals:\n  fire: {roll: 3, timer: 3, hull_per_turn: d3, lose_hull: d2}")
    options = ("batch", "-", "--running", "--rules", rules)
    sheet = sheet_of([FIRE, MISS | {"turn": 3, "roll": ""}])
    once = admiral(*options, stdin=sheet)
    first, second = csv.DictReader(io.StringIO(once.out))
    dice = [int(die) for die in (first["further_dice"], *second["time_dice"].split())]
    assert (len(dice), int(second["hull_left"])) == (3, 19 - sum(dice))
    assert admiral(*options, "--no-roll", stdin=once.raw).raw == once.raw
    rows = [FIRE, FIRE | {"further_dice": 1}, MISS | {"turn": 2}, MISS | {"turn": 2, "time_dice": 3}]
    assert column("hull_left", rows, "--running", "--no-roll", "--rules", rules) == ["die_needed", 18, "die_needed", 15]


SHIPS = ["Zara", "Exeter", "Trento", "Ajax"]


def play_on_the_tape(seed, rules):
    """Play a random game. Return it as rows, each with the target's hull after it, and every ship's last state."""
    chance, desk, rows, time_dice = random.Random(seed), Desk(given_sources(rules, ()), seed=seed), [], []

    def give(line):
        return [fact.roll for fact in desk.give(REFEREE, line).facts if isinstance(fact, FurtherDie)]

    def fire(attacker, target, cm, step="fire", arc=""):
        row = {"attacker": attacker, "target": target, "range": cm, "turn": desk.referee.game.turn}
        row |= {"roll": chance.randint(1, 8), "crit": chance.randint(1, 4), "raking": chance.random() < 0.2}
        row |= {"weapon": step.replace("fire", "guns"), "end_on": arc, "mod": chance.randint(-4, 2)}
        row["speed"] = chance.randint(*speed_choices(desk.referee.game.rules, desk.referee.game.unit(attacker)))
        words = f"{row['roll']} crit {row['crit']} r{cm} mod {row['mod']} {arc} {'raking' * row['raking']}"
        try:
            row["further_dice"] = give(f"{attacker} speed {row['speed']} {step} {target} {words}")
        except Refusal:
            return
        rows.append((row | {"time_dice": time_dice[:]}, desk.referee.game.unit(target).hull))
        time_dice.clear()

    for line in ("side West: Zara", "side East: Exeter", "add West Trento", "add East Ajax", "sequence loose"):
        give(line)
    # A sheet's ships have no admirals. This `set` must not bring on a damage step that asks for none.
    for name in SHIPS[:2]:
        give(f"set {name} admiral 0")
    assume(not any(unit.tally.steps_taken for unit in desk.referee.game.units))
    # Time phases take the ships as the sheet first names them, and these two shots name them in the game's order.
    fire("Zara", "Exeter", 25), fire("Trento", "Ajax", 25)
    assume(len(rows) == 2 and desk.referee.game.winner is None)
    units = desk.referee.game.units
    for _ in range(8):
        time_dice += give("time")
        played = len(rows)
        for attacker in chance.sample(SHIPS, 4):
            game = desk.referee.game
            if game.winner is None and game.unit(attacker).hull:
                target = chance.choice(game.in_action(1 - game.unit(attacker).side)).name
                step = chance.choice(["fire", "fire", "torpedo"])
                fire(
                    attacker,
                    target,
                    chance.randint(1, 60 if step == "fire" else 20),
                    step,
                    chance.choice(["", "", "bow", "stern"]),
                )
        units = desk.referee.game.units if len(rows) > played else units
        if desk.referee.game.winner is not None or len(rows) == played:
            break
    return rows, {unit.name: (unit.hull, unit.status) for unit in units}


@pytest.mark.parametrize("rules", ["house", "house-formulas", "example", "random formulas"])
@settings(max_examples=12)
@given(st.integers(0, 10**6))
def test_a_game_on_the_tape_gives_the_same_hulls_as_a_sheet(rules, seed):
    if rules == "random formulas":
        rules = write("random.yaml", formula_ruleset(seed))
    played, at_the_end = play_on_the_tape(seed, rules)
    rows, options = [row for row, _ in played], {"running": True, "no_roll": True, "rules": rules}
    found = [(row["hull_left"], row["error"]) for row in resolve_batch(rows, **options)]
    assert found == [(hull, None) for _, hull in played]
    totals = resolve_batch(rows, totals=True, **options)
    assert {each["ship"]: (each["hull"], each["status"]) for each in totals} == at_the_end


@pytest.mark.parametrize("rules", ["house", "house-formulas", "example", 1, 2, 3, 4])
def test_rows_that_share_an_aim_are_ruled_as_each_would_be_alone(rules):
    chance = random.Random(1)
    if isinstance(rules, int):
        own = json.loads(formula_ruleset(rules))
        names = ["faces", 'band = "long"', "ahead", 'arc = "beam"', "armour", "target_category", "card_hull / 9"]
        term = lambda: f"({chance.choice(names)})"  # noqa: E731
        rules = {"card_values": own["card_values"], "guns": {"total": f"roll + modifiers + {term()} + crew"}}
        rules["modifiers"] = {"odd": {"value": f"{term()} - {term()}", "when": {"target_speed": "10+"}}}
    ships = ["Zara", "Pola", "Ajax", "Trento", "Hood"]
    choices = {"attacker": ships, "target": ships, "range": [0, 15, 25, 50, 80], "roll": [3, 8, 9], "crit": [3]}
    choices |= {"speed": [0, 26], "target_speed": [0, 9, 26], "end_on": ["", "", "bow", "stern", "yes"], "mod": [0, 2]}
    rows = [{key: chance.choice(values) for key, values in choices.items()} for _ in range(1500)]
    # A row that says anything of raking is put to the rules in full.
    shared, alone = (resolve_batch([row | more for row in rows], rules=rules) for more in ({}, {"raking": "no"}))
    assert [row | {"raking": "no"} for row in shared] == list(alone)
