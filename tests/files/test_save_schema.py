"""The keys of a saved game are a promise, whatever the classes are called."""

import json
import shutil
from pathlib import Path

import pytest

from admiral_ref.files.saves import schema
from admiral_ref.files.saves.seal import seal
from admiral_ref.rules.facts.base import FACTS
from admiral_ref.rules.model.forms import Fields
from admiral_ref.rules.model.modifiers import HOUSE, Condition, Modifier, ModifierIndex
from admiral_ref.rules.model.settings import GUNS_OR_NONE, GunValues
from admiral_ref.rules.model.state import Loss, Tally
from admiral_ref.rules.modules import MODULES
from support import ROOT, Game, admiral

# A key may be added here. None may be renamed or taken out without a step in upgrade.py.
KEYS = {
    "PROVENANCE": "kind source",
    "BAND": "name edge mark",
    "CONDITION": "subject spans words",
    "MODIFIER": "name value mark weapon when formulas",
    "CRITICAL": "name rolls mark timer hull_per_turn no_turns no_guns lose_coefficient lose_speed lose_hull "
    "repeat_damage wreck max_speed no_torpedoes lose_admiral note stacks temporary formulas still_ours",
    "DAMAGE_ROW": "up_to light heavy",
    "RULESET_TABLES": "name marks bands modifiers criticals damage_table critical_from sinking damage_steps modules "
    "house formulas card_values",
    "DAMAGE_STEP": "when effects light_hits heavy_hits hull_percent",
    "PLAIN_CARD": "category length beam speed hull armour coefficient die torpedo bands sources navy type",
    "POSITION": "x y heading",
    "POSITION_ERROR": "cm degrees",
    "COVARIANCE": "xx xy yy xh yh hh legs",
    "UNIT": "name side card hull speed max_speed coefficient status at run timers markers acted fired admiral "
    "formation model overrides error needs_measuring tally starting_hull covariance measurement_due",
    "ACTIVATION": "unit moved speed_changed under_way turned measured allowance spent slack pace after_a_leg",
    "SOURCES": "rules ships config",
    "GAME": "rules sources name table sides units turn under_way next_side activation deck_entered winner ended_by "
    "time_done loose real_dice rough computer decks seed dice_used modules shared_go "
    "die_entered initiative_dice initiative_tied",
}
SLOTS = "islands reminders areas risks_run squadrons visibility mission awards last_turn"
CARD_FIELDS = "secondary planes mines radar fixed points"
TABLES = {name: each for name, each in vars(schema).items() if isinstance(each, Fields)}
PINNED_FACTS = ROOT / "tests" / "formats" / "facts.txt"


def records(path):
    return [json.loads(line) for line in Path(path).read_text().splitlines()]


def rewrite(path, lines):
    Path(path).write_bytes(b"".join(seal({k: v for k, v in each.items() if k != "sum"}) + b"\n" for each in lines))


def stored_facts():
    """One line for each fact that a game can hold: its key and its figures."""
    stored = {key: kind for key, kind in FACTS.items() if not kind.__module__.startswith("admiral_ref.messages")}
    for key, kind in sorted(stored.items()):
        own = (vars(base).get("__annotations__", ()) for base in kind.__mro__[:-2])
        yield " ".join([key, *sorted({name for names in own for name in names} - {"doubt"})])


def test_the_stored_keys():
    assert {name: " ".join(table.by_key) for name, table in TABLES.items()} == KEYS
    assert (" ".join(MODULES.slots), " ".join(MODULES.card_fields)) == (SLOTS, CARD_FIELDS)
    assert GUNS_OR_NONE.form.store(GunValues(3, 8)) == {"coefficient": 3, "die": 8}


def test_a_tally_is_one_text_whatever_the_names():
    tally = Tally(1, 2, ("a;b", "c"), (("mines", -1),), 3, 4, (("X: 5%, é", 3), ("Y", 4)), 5, 6, "south")
    text = "1 2 3 4 5 6;X%3A 5%25%2C %C3%A9:3,Y:4;mines:-1;a%3Bb,c;south"
    assert (schema.TALLY.store(tally), schema.TALLY.load(text)) == (text, tally)
    assert schema.TALLY.load("0 1 0 0 0 0") == Tally(heavy_hits=1)
    struck = Tally(lasting=(("fire", 2),), suffered=("a;b",), ceilings=(("adrift", 0),), knots_held=30)
    struck = struck._replace(losses=(Loss("a:b, c", 4, 0), Loss("fire", 0, 2)), shortfall=(3, 0))
    text = "0 0 0 0 0 0;;;;;fire:2;a%3Bb;adrift:0;30;a%3Ab%2C%20c:4:0,fire:0:2;3 0"
    assert (schema.TALLY.store(struck), schema.TALLY.load(text)) == (text, struck)


def test_the_stored_facts():
    assert list(stored_facts()) == PINNED_FACTS.read_text().splitlines()


@pytest.mark.parametrize("name", sorted(TABLES.keys() - {"RULESET_TABLES"}))
def test_every_field_of_a_class_is_stored(name):
    table = TABLES[name]
    assert {field for field, _ in table.by_key.values()} == set(table.make._fields) - {"slots", "extras"}


def test_a_setting_that_a_game_lacks_takes_its_house_value():
    Game("initiative Italy", "training", save="g.jsonl")
    header, *lines = records("g.jsonl")
    for name in ("max_turn", "withdrawn_share"):
        del header["state"]["rules"][name]
        header["state"]["rules"]["marks"].pop(name, None)
    rewrite("g.jsonl", [header, *lines])
    assert admiral("do", "g.jsonl", "Zara m10 port", "--json").json["state"]["units"][0]["heading"] == 90 - 22.5
    assert "[printed] A turn is at most 22.5°" in admiral("do", "g.jsonl", "why").out


def test_a_stored_order_quotes_its_names_and_the_log_does_not():
    Game("initiative Italy; za f aj r64 7", "training", save="g.jsonl")
    assert records("g.jsonl")[-1]["order"] == '"Zara" fire "Ajax" range 64 roll 7'
    assert admiral("log", "g.jsonl", "--json").json[-1]["order"] == "Zara fire Ajax range 64 roll 7"


def test_a_line_added_to_an_old_game_says_its_version():
    shutil.copy(ROOT / "tests" / "formats" / "1" / "game.jsonl", ".")
    admiral("do", "game.jsonl", "note later")
    found = records("game.jsonl")
    assert (found[0]["version"], found[-2].get("version"), found[-1]["version"]) == (1, None, 2)


@pytest.mark.parametrize("place", ["field", "word"])
def test_what_this_release_does_not_know_is_refused_whole(place):
    Game("hit Ajax 1", "training", save="g.jsonl")
    header, line = records("g.jsonl")
    line["changes"]["units"]["2"] |= {"mines": 3} if place == "field" else {"status": "beached"}
    rewrite("g.jsonl", [header, line])
    assert "Upgrade admiral-ref" in admiral("status", "g.jsonl", status=2).err


def test_an_unknown_condition_never_counts_as_true():
    with pytest.raises(ValueError, match="moonlight"):
        ModifierIndex((Modifier("night", -2, HOUSE, when=(Condition("moonlight"),)),))
