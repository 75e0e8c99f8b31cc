"""The program as a process, and its public Python names."""

import os
import subprocess
import sys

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
    assert not {"shapely", "numpy", "prompt_toolkit", "jinja2", "filelock", "pydantic"} & set(imported)


@pytest.mark.parametrize("command", ["run", "status", "batch", "check", "sheets", "simulate", "play"])
@pytest.mark.parametrize("path", ["missing.file", "."])
def test_a_file_that_cannot_be_read_exits_2(command, path):
    result = admiral(command, path, status=2)
    assert (result.err or result.out).startswith(f"{path}: ")


def test_the_public_names():
    promised = {"Battle", "FileError", "Refused", "Ruling", "__version__", "open_game", "open_scenario", "resolve_shot"}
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
