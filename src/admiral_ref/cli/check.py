"""`check`: all that is wrong or doubtful in one of the user's files."""

import os
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from admiral_ref.cli.output import REFUSED, UNREADABLE, Output
from admiral_ref.files.definitions.scenario import bundled_scenarios
from admiral_ref.files.signatures import CONFIG_NAME
from admiral_ref.rules.model.state import Sources


def check_command(
    out: Output,
    given: Sources,
    file: Annotated[
        str, typer.Argument(help="A scenario, ruleset, cards, admiral.yaml, script, sheet or saved game.")
    ] = CONFIG_NAME,
) -> None:
    """Validate a file, and list all its faults."""
    from admiral_ref.desk.file_check import check_file
    from admiral_ref.views.terminal.check import findings_blocks, findings_data

    path = Path(file) if os.path.exists(file) else bundled_scenarios().get(file, Path(file))
    findings = check_file(path, given)
    out.result(findings_data(file, findings), partial(findings_blocks, file=file, findings=findings))
    if findings.faults:
        raise typer.Exit(REFUSED if findings.readable else UNREADABLE)
