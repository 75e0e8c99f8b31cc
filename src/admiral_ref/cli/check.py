"""`check`: all that is wrong or doubtful in one of the user's files."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from admiral_ref.cli.output import REFUSED, UNREADABLE, Output
from admiral_ref.files.definitions.scenario import bundled_scenarios
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.blocks import Line
from admiral_ref.views.data import fault_data
from admiral_ref.views.rulings import fault_text

if TYPE_CHECKING:
    from admiral_ref.json_shapes import CheckData


def check_command(
    out: Output,
    given: Sources,
    file: Annotated[str, typer.Argument(help="A scenario, ruleset, cards, admiral.yaml, script, sheet or saved game.")],
) -> None:
    """Validate a file, and list all its faults."""
    from admiral_ref.desk.file_check import check_file

    path = Path(file) if os.path.exists(file) else bundled_scenarios().get(file, Path(file))
    kind, faults, warnings, readable = check_file(path, given)
    lines = [Line(fault_text(out.voice, each), "red") for each in faults]
    lines += [Line(fault_text(out.voice, each), "yellow") for each in warnings]
    verdict = "check.faults" if faults else "check.doubts" if warnings else "check.sound"
    lines.append(Line(out.voice(verdict, file=file, kind=f"{kind} file", faults=len(faults)), "bold"))
    found: CheckData = {
        "file": file,
        "kind": kind,
        "ok": not faults,
        "faults": [fault_data(each) for each in faults],
        "warnings": [fault_data(each) for each in warnings],
    }
    out.result(found, lambda _: lines)
    if faults:
        raise typer.Exit(REFUSED if readable else UNREADABLE)
