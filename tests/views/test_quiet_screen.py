"""What a game shows, and what it leaves to `why`."""

import re

import pytest

from admiral_ref.desk.desk import Desk
from admiral_ref.desk.questions import Pending
from admiral_ref.desk.questions.positions import ships_to_measure
from admiral_ref.rules.facts.combat import RangeInDoubt
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from support import ROOT, Game, admiral, scenario, ship, write

TAPE = "scenario training\ntape\nsequence loose\n"


def rulings(script, *options):
    """The rows under each order."""
    return [part.splitlines()[1:] for part in admiral("run", "-", *options, stdin=script).out.split("\n> ")]


@pytest.mark.parametrize("language", ["en", "it"])
def test_a_plain_shot_takes_three_rows_and_a_crowded_one_wraps(language):
    script = TAPE + "initiative Italy\nnu f lu r20 3\nza v30 done\naj v33 done\nset za hull 5\n"
    script += "za f aj r64 end-on mod +9 7\nwhy\nlu f nu r20 3\nnote end"
    found = rulings(script, "--lang", language)
    first, crowded, why, plain = found[4], found[8], found[9], found[10]
    assert (len(first), len(plain)) == (4, 3)
    _die, *modifiers = re.findall(r"[+-] \d \((\w+)", " ".join(why))
    assert re.findall(r"[+-] \d (\w+)", " ".join(crowded)) == modifiers
    assert max(map(len, crowded + plain)) <= 80
    assert len(re.findall(r"[+-] \d \(", " ".join(why))) == 7


@pytest.mark.parametrize(
    ("rules", "armour", "shot", "reason"),
    [
        ("", 11, "r40 7", "(a d10 can never reach armour 11, so the hit bounces: 1 hull)"),
        ("", 5, "r40 3", "= 8: light damage (3 is below armour 5: it does 4 of the 8)"),
        ("heavy_share: 0.5", 5, "r40 7", "= 12: heavy damage (it does 6 of the 12)"),
        ("damage_table: {1+: {light: 1, heavy: 3}}", 5, "r40 7", "= 12: heavy damage (your table gives 3)"),
        ("guns: {heavy_damage: total + 2}", 5, "r40 7", "= 12: heavy damage (your formula gives 14)"),
        ("", 5, "r40 7", "= 12: heavy damage Bea loses 12"),
    ],
)
def test_a_ruling_says_why_the_damage_is_not_the_total(rules, armour, shot, reason):
    path = scenario([ship("Anna")], [ship("Bea", armour=armour)])
    options = ("--rules", write("rules.yaml", rules)) if rules else ()
    found = rulings(f"scenario {path}\nsequence loose\nAnna fire Bea {shot}", *options)
    assert reason in " ".join(" ".join(found[-1]).split())


def test_the_owners_values_are_listed_by_why_and_ours_among_them_by_the_ruling():
    rules = write("rules.yaml", "source: my manual\nmiss_at: 2")
    ruling, why = map(" ".join, rulings(TAPE + "za f aj r64 7\nwhy", "--rules", rules)[-2:])
    assert ("Yours" in ruling, "Ours (house)" in ruling, "Yours (my manual): miss_at" in why) == (False, True, True)


def test_what_is_assumed_is_said_once_a_game_even_across_commands():
    Game("tape; sequence loose", "training", save="g.jsonl")
    said = [admiral("do", "g.jsonl", line).out for line in ("za f aj r64 7", "aj f za r64 7", "why")]
    assert ["Assumed" in each for each in said] == [True, False, True]
    assert "runs her last" not in said[1]


def test_a_miss_shows_no_total():
    # 5 + 1 - 3 would be 3.
    for out in (admiral("damage", "Zara", "Ajax", 64, 1).out, "\n".join(rulings(TAPE + "za f aj r64 1")[-1])):
        assert "miss" in out and "=" not in out
    assert re.search(r"(?m)^ +1 +- +miss", admiral("damage", "Zara", "Ajax", 64).out)


@pytest.mark.parametrize(
    ("y", "shown"), [(94.03, "44 cm, medium"), (110.04, "60.1 cm, long"), (109.97, "60 cm, medium")]
)
def test_a_range_is_shown_to_the_mm_on_its_own_side_of_an_edge(y, shown):
    path = scenario([ship("Anna", (100, 50), 90)], [ship("Bea", (100, y + 1e-4))])
    assert shown in Game("sequence loose", path).give("Anna fire Bea 5").text


def test_a_ships_log_has_just_her_lines():
    game = Game(
        "sequence loose; za m5; f aj r64 7; nu; lu f nu r20 3; hit za 1; aj f za r64 2", "training", save="g.jsonl"
    )
    assert [line["line"] for line in game.give("log zara").answer] == [2, 3, 6, 7]
    assert len(admiral("log", "g.jsonl").out.splitlines()) == 7
    assert [row.split()[0] for row in admiral("log", "g.jsonl", "lupo").out.splitlines()] == ["5"]


def test_a_suggestion_is_made_only_when_it_is_near():
    game = Game("sequence loose; add Italy Fiume; add Britain Jervis", "training")
    assert "Did you mean" not in game.refusal("smoke je").message
    assert "Did you mean Fiume?" in game.refusal("fuime m5").message


def test_in_a_solo_game_naming_my_next_ship_lets_the_computer_go_first():
    out = admiral(
        "play",
        "training",
        "--computer",
        "Britain",
        "--save",
        "g.jsonl",
        "--seed",
        1,
        stdin="initiative Italy\nza m5\nlu m5\n",
    ).out
    assert out.index("┌") < out.index("Italy starts") and "Refused" not in out
    state = admiral("status", "g.jsonl", "--json").json
    assert (state["active"], sum(unit["acted"] for unit in state["units"])) == ("Lupo", 3)


def test_so_does_the_time_phase():
    lines = "initiative Italy\nza m5\nlu m5\ntime\n"
    out = admiral("play", "training", "--computer", "Britain", "--seed", 1, stdin=lines).out
    assert (out.count("\nMove "), "Turn 2 begins" in out) == (2, True)


def test_range_and_die_may_follow_the_target():
    assert admiral("damage", "Zara", "Ajax", "64,5", 7, "--json").json["damage"] == 5 + 7 - 3
    assert admiral("odds", "Zara", "Ajax", 64, "--json").json["range"] == 64
    assert "twice" in admiral("damage", "Zara", "Ajax", 64, "--range", 50, status=2).err


def test_calc_takes_a_criticals_die_from_the_next_line_only_if_it_is_one():
    out = admiral("calc", "--seed", 1, stdin="za f aj r64 10\n3\nza f aj r64 10\nza f aj r64 7\n").out
    assert re.findall(r"Critical on Ajax, d6 \d.*", out)[0] == "Critical on Ajax, d6 3: fire (house)"
    assert (out.count("rolled by the program"), out.count("Zara fires")) == (1, 3)


def test_no_ship_covers_another_on_the_map():
    fleets = [[ship(f"{side} number {n}x", (100 + n % 4, 90 + n // 4)) for n in range(12)] for side in ("Red", "Blue")]
    Game("", scenario(*fleets), save="g.jsonl")
    assert admiral("map", "g.jsonl").out.count("↑") == 24


def test_the_manual_gives_the_keystrokes_of_the_measured_example():
    """Its tape words and points are typed as at the prompt: only when asked, and Enter alone where we had it right."""
    desk, keys, activations, to_measure = Desk(Sources()), 0, 0, []
    for line in (ROOT / "examples" / "measured.orders").read_text("utf-8").splitlines():
        if not (line := line.partition("#")[0].strip()):
            continue
        typed, answers = re.sub(r" (r\d+|beam|end-on)\b", "", line), 0
        result = desk.submit(REFEREE, typed, "everything")
        while isinstance(result, Pending):
            if isinstance(doubt := result.question.cause, RangeInDoubt):
                told, own = re.search(r" r(\d+)", line)[1], f"{doubt.taped:.0f}"
            else:
                told, own = re.search(" (b)eam| (e)nd-on", line)[0][1], "be"[doubt.word == "beam"]
            keys, answers = keys + 1 + len(told) * (told != own), answers + 1
            result = desk.answer(result, told)
        assert answers == len(line.split()) - len(typed.split()), line
        if line.startswith("place"):
            _, name, typed = line.split(maxsplit=2)
            assert to_measure.pop(0).lower().startswith(name)
        assert to_measure == [], line
        game = desk.view(REFEREE).game
        to_measure = [] if game.winner else ships_to_measure(result.facts, game)
        if not line.startswith(("scenario", "measure")):
            keys += len(typed) + 1
            activations += not re.match(r"\d|time|place", line)
    manual = " ".join((ROOT / "docs" / "reference" / "positions.md").read_text("utf-8").split())
    assert f"| {keys} | {activations} | **{keys / activations:.1f}** |" in manual, (keys, activations)
    assert keys / activations <= 20
