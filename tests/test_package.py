"""The program as a process, and its public Python names."""

import os
import shlex
import signal
import subprocess
import sys
import threading
import tomllib

import pytest

import admiral_ref
from support import ADMIRAL, ROOT, admiral, process, write


def test_version():
    assert process("--version").stdout.decode().strip() == f"admiral-ref {admiral_ref.__version__}"


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_narrow_encoding_is_no_crash(encoding):
    script = "scenario training\nadd Italy Kongō\ninitiative Italy\nZara m10 p\nmap\nodds Ajax\nport".encode()
    done = process("run", "-", input=script, env=os.environ | {"PYTHONIOENCODING": encoding})
    assert b"Kongo" in done.stdout
    assert done.stderr.startswith(b"<stdin>:7: Refused (turn_too_soon)")


@pytest.mark.parametrize(
    "command", [["ships"], ["ships", "--json"], ["batch", "s.csv"], ["run", "s.orders"]], ids=" ".join
)
def test_a_closed_pipe_is_no_crash(command):
    write("s.csv", "attacker,target,range,roll\n" + "Zara,Ajax,64,7\n" * 20_000)
    write("s.orders", "scenario training\n" + "status\n" * 500)
    with subprocess.Popen([*ADMIRAL, *command], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
        running.stdout.readline()
        running.stdout.close()
        assert running.stderr.read() == b""


def test_a_look_up_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *ADMIRAL[1:], "damage", "Zara", "Ajax"]
    imported = subprocess.run(command, capture_output=True, check=True).stderr.decode().split()
    assert "typer" in imported
    assert not {"shapely", "numpy", "prompt_toolkit", "jinja2", "filelock", "pydantic", "openpyxl"} & set(imported)


@pytest.mark.parametrize("command", ["run", "status", "batch", "check", "sheets", "simulate", "play"])
@pytest.mark.parametrize("path", ["missing.file", "."])
def test_a_file_that_cannot_be_read_exits_2(command, path):
    result = admiral(command, path, status=2)
    assert (result.err or result.out).startswith(f"{path}: ")


def test_the_public_names():
    promised = {"Battle", "FileError", "Refused", "Ruling", "__version__", "open_game", "open_scenario", "resolve_shot"}
    promised |= {"resolve_batch", "shot_odds", "simulate"}
    promised |= {"AttackData", "BatchRowData", "EveryBandData", "OneBandData", "SimulationData", "TotalsData"}
    assert set(admiral_ref.__all__) == promised
    assert all(getattr(admiral_ref, name) for name in promised)


def test_resolve_shot_is_the_damage_command():
    attack = admiral_ref.resolve_shot("za", "aj", 64, roll=7, speed=25, mod=1)
    assert attack == admiral("damage", "za", "aj", "-r", 64, "--roll", 7, "--speed", 25, "--mod", 1, "--json").json
    assert attack["damage"] == 5 + 7 - 3 - 1 + 1


def test_the_api_raises_only_its_own_errors():
    with pytest.raises(admiral_ref.Refused, match="bad_number"):
        admiral_ref.resolve_shot("Zara", "Ajax", float("nan"), roll=7)
    with pytest.raises(admiral_ref.FileError, match="not a saved game"):
        admiral_ref.open_game(ROOT / "LICENSE")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a device that is always full")
@pytest.mark.parametrize(
    "call",
    [
        *(f"{command} >/dev/full" for command in ("ships", "damage Zara Ajax --json", "batch s.csv", "--help", "calc")),
        *(f"{command} >&-" for command in ("ships", "batch s.csv")),
        *(f"{command} <&-" for command in ("run -", "batch", "play training", "calc")),
    ],
)
def test_a_full_or_closed_stream_is_one_line(call):
    write("s.csv", "attacker,target,range,roll\nZara,Ajax,64,7\n")
    done = subprocess.run(f"{shlex.join(ADMIRAL)} {call}", shell=True, capture_output=True, input=b"", check=False)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1), done.stderr


@pytest.mark.parametrize(
    ("command", "line", "prompts"),
    [
        (["play", "training", "--tape"], "initiative", ["2> ", "rolls it) "]),
        (["calc"], "za f aj r20 9", ["calc> ", "rolls it) "]),
    ],
)
def test_on_a_pipe_the_prompt_comes_before_the_answer(command, line, prompts):
    with subprocess.Popen([*ADMIRAL, *command], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as running:
        giving_up = threading.Timer(60, running.kill)
        giving_up.start()
        seen = b""
        for prompt in prompts:
            while not seen.endswith(prompt.encode()):
                seen += (more := running.stdout.read(1))
                assert more, seen
            running.stdin.write(line.encode() + b"\n")
        running.communicate()
        giving_up.cancel()


SPAWNING = """
import multiprocessing, os, signal, time
from admiral_ref.cli.app import run

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)
    multiprocessing.set_start_method("spawn")
    run(["simulate", "calabria", "--games", "100000", "--jobs", "2"])
else:
    # A worker that is still starting when Ctrl-C comes.
    time.sleep(1)
    print("starting", flush=True)
    time.sleep(30)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to a single group of processes")
def test_ctrl_c_among_spawned_workers_is_one_line():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, write("spawning.py", SPAWNING)], start_new_session=True, **pipes) as running:
        running.stdout.readline()
        os.killpg(running.pid, signal.SIGINT)
        assert (running.communicate(timeout=60)[1], running.returncode) == (b"Stopped by Ctrl-C.\n", 130)


def test_shapely_is_one_that_works_with_numpy_2():
    assert "shapely>=2.0.4" in tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
