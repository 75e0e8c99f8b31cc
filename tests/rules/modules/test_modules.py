"""A rule meets the core only through its hooks."""

import os
import shutil
from pathlib import Path

import pytest

from admiral_ref.files.definitions.ruleset import house_rules
from admiral_ref.rules.facts.combat import OutOfRange
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.machinery.registry import Registry
from admiral_ref.rules.model.modifiers import HOUSE, Modifier
from admiral_ref.rules.model.ruleset import Ruleset
from support import ROOT, WHOLE_BOX, Game, admiral, process, scenario, ship


@pytest.mark.parametrize("command", ["scenarios", "sheets"])
def test_a_scenarios_modules_are_known_in_a_fresh_process(command):
    shown = process(command, WHOLE_BOX, "--lang", "it", env=os.environ | {"PYTHONUTF8": "1"}).stdout.decode()
    shown += "".join(path.read_text("utf-8") for path in Path().glob("*.html"))
    assert "Uscire a ovest" in shown and "secca" in shown


def test_an_old_game_with_ships_named_smoke_and_use_can_take_it_up():
    shutil.copy(ROOT / "tests" / "released" / "8f4af68" / "names.jsonl", "g.jsonl")
    assert "no difference" in admiral("verify", "g.jsonl").out
    admiral("do", "g.jsonl", "usa tutte")
    assert "no difference" in admiral("verify", "g.jsonl").out


class Dusk(Module):
    name = "dusk"

    def attack_refusal(self, game, attacker, target, weapon, cm):
        return OutOfRange(unit=attacker.name, target=target.name, range=cm, reach=50) if cm and cm > 50 else None

    def amended_aim(self, game, attacker, target, aim, cm):
        return aim.with_modifiers([*aim.modifiers, Modifier("dusk", -2, HOUSE)])


def test_a_module_bears_on_attacks_targets_and_odds_alike():
    path = scenario([ship("Anna", (100, 50), 90)], [ship("Bea", (100, 90), 90), ship("Dora", (90, 105), 90)])
    game, rules = Game("sequence loose", path), house_rules()
    referee = game.battle._desk.referee
    fields = {name: getattr(rules, name) for name in Ruleset.__annotations__}
    rules = Ruleset(**fields | {"modules": Registry([Dusk()])})
    referee.game = referee.game._replace(rules=rules).with_modules("dusk")
    # With -2, a 1 or 2 misses, 3 and 4 do half of 6 and 7, and 5 to 10 do 8 to 13.
    mean = (3 + 4 + sum(range(8, 14))) / 10
    assert [row["expected_damage"] for row in game.give("targets Anna").answer] == [mean, None]
    assert game.give("odds Anna fire Bea").answer["expected_damage"]["value"] == mean
    assert game.refusal("Anna fire Dora 7").code == "out_of_range"
    assert game.give("Anna fire Bea 7").attack["damage"] == 5 + 7 - 2
