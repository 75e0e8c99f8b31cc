"""Install `admiral` for this user, put it on the path, and show it at work. Run it again to update.

pipx does the work. It is fetched into a folder that is thrown away afterwards, since many systems let nothing be
installed beside their own Python. This file keeps to what an old Python can read, so that it can tell it so.
"""

import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 11)


def run(*command):
    subprocess.run([str(each) for each in command], check=True)


def run_quietly(*command):
    """pipx's advice on the path would only worry, so its words are shown only if it fails."""
    done = subprocess.run(
        [str(each) for each in command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False
    )
    if done.returncode:
        sys.stdout.buffer.write(done.stdout)
    done.check_returncode()


def add_what_debian_leaves_out():
    if importlib.util.find_spec("ensurepip"):
        return
    if not shutil.which("apt-get"):
        sys.exit("This Python has no pip. Install your system's package for Python's venv, and run this again.")
    print("Installing python3-venv first. You may be asked for your password.", flush=True)
    as_root = [] if os.geteuid() == 0 else ["sudo"]
    run(*as_root, "apt-get", "update", "-qq")
    run(*as_root, "apt-get", "install", "-y", "-qq", "python3-venv")


def install():
    """It returns where the command is."""
    with tempfile.TemporaryDirectory() as folder:
        run(sys.executable, "-m", "venv", folder)
        python = Path(folder) / ("Scripts" if os.name == "nt" else "bin") / "python"
        run(python, "-m", "pip", "install", "-q", "--disable-pip-version-check", "pipx")
        pipx = [str(python), "-m", "pipx"]
        # Not this Python, which may be in an environment that is deleted tomorrow.
        lasting = getattr(sys, "_base_executable", sys.executable)
        subprocess.run([*pipx, "uninstall", "admiral-ref"], capture_output=True, check=False)
        run_quietly(*pipx, "ensurepath")
        run_quietly(*pipx, "install", "--force", "--python", lasting, HERE)
        where = subprocess.check_output(
            [*pipx, "environment", "--value", "PIPX_BIN_DIR"], env=dict(os.environ, PYTHONIOENCODING="utf-8")
        )
    return Path(where.decode().strip()) / "admiral"


def main():
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("admiral-ref needs Python 3.11 or later. Install the latest Python, and run this again.")
    try:
        add_what_debian_leaves_out()
        print("Installing admiral-ref. It takes a minute or two.", flush=True)
        run(install(), "run", HERE / "examples" / "measured.orders")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"The installation stopped: {error}\nCheck that this computer is online, and run this again.")
    print("\nThat was an example battle. Now, and on any other day, open a new terminal and type: admiral play")


if __name__ == "__main__":
    main()
