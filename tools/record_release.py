"""Store what a release wrote and answered, for tests/test_released.py to hold every later release to.

    PATH/TO/THAT/RELEASES/python -m tools.record_release tests/released/COMMIT EMPTY-FOLDER

The saved games name the folder, so give it a plain name such as /club. The files in COMMIT/inputs say what to do:

    files.make      commands that write files, all of which are kept
    NAME.calls      the arguments of `serve`, and then a seat on each line, with any JSON for it to post
    NAME.more       orders to go on with, in the saved game NAME.jsonl
    NAME.commands   commands whose answers are kept
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from contextlib import chdir, contextmanager
from pathlib import Path

from tools.server import Served

VIEWS = ("status", "log", "map", "verify", "watch --once", "report -o report.html")
# Only our own page reads these, so they are not promised.
PAGE_KEYS = ("page", "lines")


def run(*arguments):
    command = [sys.executable, "-m", "admiral_ref", *arguments]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", check=False)


def make(*arguments):
    if (done := run(*arguments)).returncode:
        sys.exit(f"{shlex.join(arguments)}: {done.stderr}")


def answer(*arguments):
    done = run(*arguments, "--json")
    return {"arguments": arguments, "stdin": "", "status": done.returncode, "printed": json.loads(done.stdout)}


def lines_of(path):
    return path.read_text("utf-8").splitlines() if path.exists() else []


def http_answers(calls):
    """Serve a new game, make each call in that file, and yield what it was answered."""
    arguments, *lines = lines_of(calls)
    with Served(*arguments.split(), "--save", f"{calls.stem}.jsonl") as server:
        for line in lines:
            seat, _, body = line.partition(" ")
            request = ("POST", "/api/order", json.loads(body)) if body else ("GET", "/api/state")
            status, reply = server.call(seat, *request)
            yield {
                "call": line,
                "status": status,
                "printed": {key: reply[key] for key in reply if key not in PAGE_KEYS},
            }


def game_answers(game):
    yield from (answer(*view.split(), game.name) for view in VIEWS)
    yield from (answer("do", game.name, line) for line in lines_of(game.with_suffix(".more")))
    yield from (answer(view, game.name) for view in ("log", "verify"))


def store_answers(path, answers):
    path.write_text("".join(json.dumps(each) + "\n" for each in answers), "utf-8")


@contextmanager
def fresh_copy(store, folder):
    """Work in a folder that holds the inputs and the files that have been kept so far, and remove it afterwards."""
    shutil.copytree(store / "inputs", folder)
    shutil.copytree(store, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("inputs"))
    with chdir(folder):
        yield
    shutil.rmtree(folder)


def main(store, folder):
    os.environ["ADMIRAL_LANG"] = "en"
    inputs = store / "inputs"
    if folder.exists():
        folder.rmdir()
    with fresh_copy(store, folder):
        for line in lines_of(inputs / "files.make"):
            make(*shlex.split(line))
        for calls in inputs.glob("*.calls"):
            store_answers(store / f"{calls.stem}.replies", http_answers(calls))
        for game in folder.glob("*.jsonl"):
            make("export", game.name, "-o", f"{game.stem}.export")
        for file in folder.iterdir():
            if not (inputs / file.name).exists() and file.suffix not in (".lock", ".links"):
                shutil.copy(file, store)
    for game in store.glob("*.jsonl"):
        with fresh_copy(store, folder):
            store_answers(game.with_suffix(".answers"), game_answers(folder / game.name))
    for commands in inputs.glob("*.commands"):
        with fresh_copy(store, folder):
            answers = (answer(*shlex.split(line)) for line in lines_of(commands))
            store_answers(store / f"{commands.stem}.answers", answers)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
