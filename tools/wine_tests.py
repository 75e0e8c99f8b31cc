"""`python -m tools.wine_tests [PYTEST OPTIONS]` runs the tests on Windows' own Python, under Wine.

It needs Debian's `wine`, `wine64` and `binutils`, `micromamba` and `uv`. What it builds is kept in `.wine-tests/`, or
in the folder that ADMIRAL_WINE names. Delete that after changing the dependencies.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HOME = Path(os.environ.get("ADMIRAL_WINE") or ROOT / ".wine-tests")
PYTHON = HOME / "python"
PACKAGES = PYTHON / "Lib" / "site-packages"
VERSION = "3.12"
WINE = os.environ | {
    "WINEPREFIX": str(HOME / "prefix"),
    "WINEDEBUG": "-all",
    # NumPy needs functions that only Microsoft's own C library has. A crash must end the run, and open no debugger.
    "WINEDLLOVERRIDES": "ucrtbase=n,b;winedbg.exe=d",
    "LC_ALL": "C.UTF-8",
}
# Wine has this function, but it fails.
SITE_CUSTOMIZE = "import _winapi\n\ndel _winapi.CopyFile2\n"
# python-calamine gets random bytes from a library that Wine 8 lacks. An older function does the same job.
RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"


def as_windows_sees(path):
    return "Z:" + str(path).replace("/", "\\")


def build():
    shutil.rmtree(PYTHON, ignore_errors=True)
    HOME.mkdir(parents=True, exist_ok=True)
    create = ["micromamba", "create", "-qy", "-p", PYTHON, "-c", "conda-forge", "--platform", "win-64"]
    subprocess.run([*create, f"python={VERSION}"], check=True)
    # To Windows, `lib` and `Lib` are one folder. And Wine cannot answer the questions that `_wmi` asks.
    for stray in (PYTHON / "lib", PYTHON / "DLLs" / "_wmi.pyd"):
        if stray.exists():
            stray.rename(PYTHON / f"aside-{stray.name}")
    install = ["uv", "pip", "install", "-q", "--python-platform", "x86_64-pc-windows-msvc", "--python-version", VERSION]
    subprocess.run([*install, "--target", PACKAGES, "-r", ROOT / "pyproject.toml", "--extra", "test"], check=True)
    subprocess.run(["winecfg", "-v", "win10"], env=WINE, check=True)
    exports = HOME / "bcryptprimitives.def"
    exports.write_text(RANDOM_BYTES, "utf-8")
    link = ["ld", "-m", "i386pep", "--shared", "--entry=0", "-o", PYTHON / "bcryptprimitives.dll", exports]
    subprocess.run(link, check=True)
    (PACKAGES / "sitecustomize.py").write_text(SITE_CUSTOMIZE, "utf-8")


def main():
    if missing := [name for name in ("wine", "ld", "micromamba", "uv") if not shutil.which(name)]:
        sys.exit(f"Install these first: {', '.join(missing)}")
    if not (PACKAGES / "sitecustomize.py").exists():
        build()
    paths = {"PYTHONPATH": as_windows_sees(ROOT / "src"), "WINEPATH": as_windows_sees(PYTHON / "Library" / "bin")}
    command = ["wine", PYTHON / "python.exe", "-m", "pytest", "-p", "no:cacheprovider", *sys.argv[1:]]
    # Through pipes, since Windows' Python cannot start on every kind of Unix handle.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, env=WINE | paths, **pipes) as tests:
        tests.stdin.close()
        while chunk := tests.stdout.read1():
            sys.stdout.buffer.write(chunk)
            sys.stdout.flush()
    sys.exit(tests.returncode)


if __name__ == "__main__":
    main()
