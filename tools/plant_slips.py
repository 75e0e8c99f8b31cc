"""`python -m tools.plant_slips` spoils a copy of the source, one line at a time, and says what caught each slip."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]

# The file, its text, and what that becomes.
MISSPELT = {
    "a status, compared": ("rules/turn/time_phase.py", "unit.status != WRECK", 'unit.status != "wrek"'),
    "a status, assigned": ("rules/movement/legs.py", "status=WITHDRAWN", 'status="withdrawen"'),
    "a phase": ("rules/turn/sequence.py", "draft.game.phase == TIME", 'draft.game.phase == "times"'),
    "a weapon": ("analysis/targets.py", "game.rules.weapons[GUNS]", 'game.rules.weapons["gun"]'),
    "a severity": ("rules/combat/shot.py", "hit.severity != MISS", 'hit.severity != "missed"'),
    "a refusal's code": ("rules/facts/movement.py", 'code="cannot_turn"', 'code="cant_turn"'),
    "a code, compared": ("orders/grammar.py", 'refusal.code != "unknown_name"', 'refusal.code != "unknown_names"'),
    "a fact's key": ("rules/facts/combat.py", 'key="speed_lost"', 'key="speed_loss"'),
    "a figure, given": ("rules/combat/damage.py", "knots=rules.torpedo_knots", "knot=rules.torpedo_knots"),
    "a figure, in a sentence": ("views/wording/it.py", "{coefficient}", "{coeficient}"),
    "a JSON key, written": ("analysis/standing.py", '"max_hull":', '"maxhull":'),
    "a JSON key, read": ("views/targets.py", 'row["can_torpedo"]', 'row["can_torpedoe"]'),
}
BROKEN = {
    "wrecks_block": ("rules/combat/sight.py", "rules.wrecks_block", "True"),
    "friends_block": ("rules/combat/sight.py", "rules.friends_block", "True"),
    "carry_run": ("rules/turn/sequence.py", "rules.carry_run", "True"),
    "turn_again": ("rules/movement/legs.py", "rules.turn_again", "True"),
    "full_move": ("rules/movement/legs.py", "rules.full_move", "True"),
    "speed_first": ("rules/movement/legs.py", "rules.speed_first", "True"),
    "edge_withdraws": ("rules/modules/edge/__init__.py", "rules.edge_withdraws", "True"),
    "torpedo_needs_sight": ("rules/model/weapons.py", "rules.torpedo_needs_sight", "True"),
    "admiral_value": ("rules/turn/tactical.py", 'game.rules.admiral_value == "sum"', "False"),
}
LEAKS = {
    "the seed": ("rules/model/seats.py", "name=game.name,", "name=game.name, seed=game.seed,"),
    "a deck": ("rules/model/seats.py", "if seat.side == 0 else ()", "if seat.side != 1 else ()"),
}
# The quickest to fail go first.
CHECKS = {
    "mypy": ["mypy"],
    "the tests": ["pytest", "-xq", *(f"tests/test_{name}.py" for name in ("wording", "desk", "settings")), "tests"],
}


def caught_by(copy):
    environment = os.environ | {"PYTHONPATH": str(copy / "src"), "PYTHONDONTWRITEBYTECODE": "1"}
    for name, command in CHECKS.items():
        done = subprocess.run([sys.executable, "-m", *command], cwd=copy, env=environment, capture_output=True)
        if done.returncode:
            return name
    return None


def main():
    with TemporaryDirectory() as folder:
        copy = Path(folder) / "copy"
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".git", ".venv", "__pycache__"))
        if check := caught_by(copy):
            sys.exit(f"With no slip at all, {check} failed.")
        missed = 0
        for name, (file, sound, slip) in (MISSPELT | BROKEN | LEAKS).items():
            path = copy / "src" / "admiral_ref" / file
            text = path.read_text("utf-8")
            if sound not in text:
                sys.exit(f"{file} no longer has `{sound}`.")
            path.write_text(text.replace(sound, slip, 1), "utf-8")
            check = caught_by(copy)
            path.write_text(text, "utf-8")
            missed += check is None
            print(f"{name}: {check or 'MISSED'}", flush=True)
    sys.exit(int(missed > 0))


if __name__ == "__main__":
    main()
