"""A new rule is one folder and one line. This adds docs/smoke to a copy of the package, and plays with it."""

import json
import os
import shutil
from pathlib import Path

import pytest

from admiral_ref.files.ruleset import house_rules
from admiral_ref.rules.facts.turn import NotAble
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.modifiers import HOUSE, Modifier
from admiral_ref.rules.model.ruleset import Ruleset
from support import ROOT, Game, process, scenario, ship, write


@pytest.fixture(scope="module")
def with_smoke(tmp_path_factory):
    root = tmp_path_factory.mktemp("copy")
    modules = root / "src" / "admiral_ref" / "rules" / "modules"
    shutil.copytree(ROOT / "src", root / "src")
    shutil.copytree(ROOT / "data", root / "data")
    shutil.copytree(ROOT / "docs" / "smoke", modules / "smoke")
    listed = modules / "__init__.py"
    listed.write_text(listed.read_text().replace('"reminders",', '"reminders",\n    "smoke",'))

    def run(*arguments, stdin=""):
        environment = os.environ | {"PYTHONPATH": str(root / "src"), "PYTHONUTF8": "1"}
        done = process(*arguments, input=stdin.encode(), env=environment)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode()

    return run


SCRIPT = """scenario scenario.yaml
sequence loose
expect refusal bad_order: Anna move 1 smoke
use smoke
Anna smoke
expect refusal already_attacked: fire Bea 5
expect refusal not_able: Cora smoke
expect refusal no_line_of_sight: Bea fire Anna 5
why
"""


def test_smoke_blocks_sight_is_saved_and_drawn_and_clears(with_smoke):
    still = {"speed": 0}
    scenario([ship("Anna", (100, 50), 90) | still, ship("Cora")], [ship("Bea", (100, 90), 90) | still])
    rules = write("r.yaml", "smoke_radius: 15")
    assert "[yours: r.yaml] Smoke has a radius of 15 cm" in with_smoke(
        "run", "-", "--save", "g.jsonl", "--rules", rules, stdin=SCRIPT
    )
    assert "~~~" in with_smoke("map", "g.jsonl")
    with_smoke("map", "g.jsonl", "-o", "m.svg")
    assert '<circle class="smoke" cx="100.0" cy="130.0" r="15.0"/>' in Path("m.svg").read_text("utf-8")
    assert "clears" not in with_smoke("do", "g.jsonl", "time")
    assert "Il fumo di Anna si dirada" in with_smoke("do", "g.jsonl", "time", "--lang", "it")
    # A stopped target gives +2.
    assert json.loads(with_smoke("do", "g.jsonl", "Bea fire Anna 5", "--json"))["attack"]["damage"] == 5 + 5 + 2
    assert "no difference" in with_smoke("verify", "g.jsonl")


def test_an_old_game_with_ships_named_smoke_and_use_can_take_it_up(with_smoke):
    shutil.copy(ROOT / "tests" / "released" / "8f4af68" / "names.jsonl", "g.jsonl")
    assert "no difference" in with_smoke("verify", "g.jsonl")
    with_smoke("do", "g.jsonl", "usa smoke")
    assert "no difference" in with_smoke("verify", "g.jsonl")


class Dusk(Module):
    name = "dusk"

    def attack_refusal(self, game, attacker, target, weapon, cm):
        return NotAble(unit=attacker.name, step="fire") if cm > 50 else None

    def modifiers(self, game, attacker, target, weapon, cm):
        return [Modifier("dusk", -2, HOUSE)]


def test_a_module_bears_on_attacks_targets_and_odds_alike():
    path = scenario([ship("Anna", (100, 50), 90)], [ship("Bea", (100, 90), 90), ship("Dora", (90, 105), 90)])
    game, rules = Game("sequence loose", path), house_rules()
    referee = game.battle._desk.referee
    referee.game = referee.game._replace(
        rules=Ruleset(
            **{name: getattr(rules, name) for name in Ruleset.__annotations__} | {"modules": (*rules.modules, Dusk())}
        )
    )
    # With -2, a 1 or 2 misses, 3 and 4 do half of 6 and 7, and 5 to 10 do 8 to 13.
    mean = (3 + 4 + sum(range(8, 14))) / 10
    assert [row["expected_damage"] for row in game.give("targets Anna").answer] == [mean, None]
    assert game.give("odds Anna fire Bea").answer["expected_damage"]["value"] == mean
    assert game.refusal("Anna fire Dora 7").code == "not_able"
    assert game.give("Anna fire Bea 7").attack["damage"] == 5 + 7 - 2
