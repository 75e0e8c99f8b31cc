"""Store what a release wrote and answered, for tests/test_released.py to hold every later release to.

    python tools/record_release.py PATH/TO/THAT/RELEASES/admiral tests/released/COMMIT EMPTY-FOLDER

It plays the files in COMMIT/inputs. The saved games name the folder, so give it a plain name such as /club.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

LOOK_UPS = """
damage Zara Ajax --range 64 --roll 7
damage Bismarck Hood --range 75 --roll 12 --crit 6 --speed 26 --target-speed 0 --hull 30 --end-on --mod 1
damage Soldati Zara --range 18 --roll 5 --torpedo
damage Zara Ajax --range 10 --roll 9 --seed 1 --rules club-edited.yaml --ships cards.yaml --target-mark smoke
damage Mine Yours --coefficient 4 --die d8 --armour 9 --range 40 --roll 5
damage Zara Ajax --range 64
damage Zara Ajax
damage Soldati Zara --torpedo
damage Zara Ajax --range 91 --roll 7
odds Zara Ajax --range 64 --turns 4
odds Ajax Soldati --turns 2
odds Soldati Zara --torpedo --turns 7
batch shots.csv --seed 1
simulate training --games 6 --seed 1 --jobs 1
simulate torpedo-alley --games 2 --seed 1 --jobs 1
ships Zara --ships cards.yaml
ships Leander
scenarios training
scenarios the-narrows
rules
rules --rules club-edited.yaml
check names.yaml
check bad.yaml
check shots.csv
run river-plate.orders --seed 1
run questions.orders --seed 1 --keep-going
new training new.jsonl --seed 1
sheets training -o sheets.html
status missing.jsonl
"""
CALC = "zara v30 hull 20 f ajax v28 r64 7\naj t za r15\nza f nobody\n"
VIEWS = ("status", "log", "map", "verify", "watch --once", "report -o report.html")


class Recorder:
    def __init__(self, command, folder):
        self.command, self.folder = command, folder

    def run(self, *arguments, stdin=""):
        environment = os.environ | {"ADMIRAL_LANG": "en"}
        options = {"cwd": self.folder, "env": environment, "input": stdin, "capture_output": True, "encoding": "utf-8"}
        return subprocess.run([self.command, *arguments], check=False, **options)

    def give(self, *arguments):
        done = self.run(*arguments)
        if done.returncode:
            sys.exit(done.stderr)

    def answer(self, *arguments, stdin=""):
        done = self.run(*arguments, "--json", stdin=stdin)
        printed = [json.loads(each) for each in done.stdout.splitlines()] if stdin else json.loads(done.stdout)
        return {"arguments": arguments, "stdin": stdin, "status": done.returncode, "printed": printed}

    def lines(self, name):
        return (self.folder / name).read_text("utf-8").splitlines()


def play_games(recorder):
    folder = recorder.folder
    for name in ("names", "decks"):
        recorder.give("run", f"{name}.orders", "--seed", "7", "--save", f"{name}.jsonl")
    own = "--rules", "club.yaml", "--ships", "cards.yaml"
    recorder.give("run", "reloaded.orders", "--seed", "7", "--save", "reloaded.jsonl", *own)
    shutil.copy(folder / "club-edited.yaml", folder / "club.yaml")
    for line in recorder.lines("reloaded.later"):
        recorder.give("do", "reloaded.jsonl", line)
    return "names", "decks", "reloaded"


def main(command, store, folder):
    shutil.copytree(store / "inputs", folder, dirs_exist_ok=True)
    recorder, groups = Recorder(command, folder), {}
    for name in play_games(recorder):
        game = f"{name}.jsonl"
        recorder.give("export", game, "-o", f"{name}.export")
        for file in (game, f"{name}.export"):
            shutil.copy(folder / file, store)
        groups[name] = [
            *(recorder.answer(*view.split(), game) for view in VIEWS),
            *(recorder.answer("do", game, line) for line in recorder.lines(f"{name}.more")),
            *(recorder.answer(view, game) for view in ("log", "verify")),
        ]
    groups["look-ups"] = [recorder.answer(*shlex.split(line)) for line in LOOK_UPS.strip().splitlines()]
    groups["look-ups"].append(recorder.answer("calc", "--seed", "1", stdin=CALC))
    for name, answers in groups.items():
        (store / f"{name}.answers").write_text("".join(json.dumps(each) + "\n" for each in answers), "utf-8")


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
