"""`admiral check`: tell what kind of file it is, and read it as that command would."""

from pathlib import Path
from typing import NamedTuple

from admiral_ref.analysis.batch import Batch, speed_warnings
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.script import play_script
from admiral_ref.files.definitions import ruleset, scenario
from admiral_ref.files.definitions.library import Library, configured_sources, library_for, read_config
from admiral_ref.files.expecting import require_kind
from admiral_ref.files.io.faults import BadFile, Fault
from admiral_ref.files.io.text import LARGEST_SCRIPT, open_bytes, read_text
from admiral_ref.files.io.usage import recording_usage
from admiral_ref.files.io.values import MOST_FAULTS
from admiral_ref.files.kinds import kind_to_check
from admiral_ref.files.sheets import shot_sheet
from admiral_ref.files.sheets.sheet_io import open_sheet
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.state import Sources
from admiral_ref.rules.turn.setup import opening_warnings

_CHECKED_KINDS = ("game", "ruleset", "cards", "config", "scenario", "script", "shots")


class Findings(NamedTuple):
    kind: str
    faults: list[Fault]
    warnings: list[Fault]
    readable: bool = True  # its faults are refused orders or bad rows, and no more


def check_file(path: Path, given: Sources) -> Findings:
    """Read a file as whatever kind it seems to be, and return its faults and warnings."""
    findings = Findings("file", [], [])
    with recording_usage() as usage:
        try:
            kind = kind_to_check(path)
            if kind not in _CHECKED_KINDS:
                require_kind(path, "shots" if kind == "old workbook" else "unknown")
            findings = findings._replace(kind=kind)
            _read_as_its_kind(path, given, findings)
        except BadFile as bad:
            findings = findings._replace(faults=[*findings.faults, *bad.faults], readable=False)
    return findings._replace(warnings=[*usage.fresh_notices(), *findings.warnings])


def _read_as_its_kind(path: Path, given: Sources, findings: Findings) -> None:
    """Read the file, and add to the findings. Raise `BadFile` if it cannot be read."""
    match findings.kind:
        case "game":
            findings.warnings.extend(Fault(str(path), 0, notice) for notice in Desk(given).resume(path))
        case "ruleset":
            ruleset.read_ruleset(path, fussy=True)
        case "cards":
            sources = library_for(given).sources
            others = (each for each in sources.ships if Path(each) != path.absolute())
            _ = Library(sources._replace(ships=(*others, str(path)))).catalogue
        case "config":
            library = Library(read_config(path))
            _ = library.rules, library.catalogue
        case "scenario":
            _check_scenario(path, given, findings)
        case "script":
            _check_script(path, given, findings)
        case "shots":
            _check_shots(path, given, findings)


def _check_scenario(path: Path, given: Sources, findings: Findings) -> None:
    read = scenario.read_scenario(path, configured_sources(), given)
    for warning in opening_warnings(read.game):
        findings.warnings.append(Fault(str(path), read.lines.get(warning.figures.get("unit", ""), 0), warning))


def _check_script(path: Path, given: Sources, findings: Findings) -> None:
    desk = Desk(given, seed=0, folder=path.parent)
    for played in play_script(desk, read_text(path, LARGEST_SCRIPT), str(path), keep_going=True):
        if isinstance(played.result, Refusal) and _add_fault(findings, path, played.number or 0, played.result):
            return


def _check_shots(path: Path, given: Sources, findings: Findings) -> None:
    with open_bytes(path) as stream:
        sheet = open_sheet(stream, path, shot_sheet.COLUMNS, shot_sheet.NEEDED)
        findings.warnings.extend(shot_sheet.header_warnings(sheet))
        batch = Batch(sheet, library_for(given), seed=0)
        for _, result in batch.rows():
            if isinstance(result, Refusal) and _add_fault(findings, path, sheet.line, result):
                break
        findings.warnings.extend(speed_warnings(batch))


def _add_fault(findings: Findings, path: Path, line: int, refusal: Refusal) -> bool:
    """Add a refusal to the faults, and say whether there are now too many to go on."""
    findings.faults.append(Fault(str(path), line, refusal))
    return len(findings.faults) >= MOST_FAULTS
