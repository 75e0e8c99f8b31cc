"""`admiral check`: tell what kind of file it is, and read it as that command would."""

import os
from pathlib import Path

from admiral_ref.analysis.batch import Batch
from admiral_ref.desk.checks.checked_rules import CheckedRules
from admiral_ref.desk.checks.review import Review, review_rules, with_cards, with_examples
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.script import play_script
from admiral_ref.files.definitions import ruleset, scenario
from admiral_ref.files.definitions.library import Library, configured_sources, has_own_rules, library_for, read_config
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


class Findings:
    def __init__(self) -> None:
        self.kind = "file"
        self.faults: list[Fault] = []
        self.warnings: list[Fault] = []
        self.notices: list[Fault] = []  # what may well be meant, and so casts no doubt on the file
        self.readable = True  # its faults are refused orders, bad rows or examples, and no more
        self.review: Review | None = None


def check_file(path: Path, given: Sources) -> Findings:
    """Read a file as whatever kind it seems to be, and return its faults and warnings."""
    findings = Findings()
    with recording_usage() as usage:
        try:
            kind = kind_to_check(path)
            if kind not in _CHECKED_KINDS:
                require_kind(path, "shots" if kind == "old workbook" else "unknown")
            findings.kind = kind
            _read_as_its_kind(path, given, findings)
        except BadFile as bad:
            findings.faults += bad.faults
            findings.readable = False
    # A row that leaves out her sisters may be meant so.
    told = usage.fresh_notices()
    findings.notices = [
        each for each in told if isinstance(each.said, tuple) and each.said[0] == "advice.sisters.sheet"
    ]
    findings.warnings[:0] = [each for each in told if each not in findings.notices]
    if review := findings.review:
        findings.faults += review.replays.faults if review.replays else ()
        findings.warnings += review.warnings
        findings.notices += [each for each in review.notices if each not in findings.notices]
    return findings


def _read_as_its_kind(path: Path, given: Sources, findings: Findings) -> None:
    """Read the file, and add to the findings. Raise `BadFile` if it cannot be read."""
    match findings.kind:
        case "game":
            findings.warnings.extend(Fault(str(path), 0, notice) for notice in Desk(given).resume(path))
        case "ruleset":
            _check_ruleset(path, given, findings)
        case "cards":
            sources = library_for(given).sources
            others = (each for each in sources.ships if Path(each) != path.absolute())
            _check_cards(Library(sources._replace(ships=(*others, str(path)))), findings)
        case "config":
            _check_config(read_config(path), findings)
        case "scenario":
            _check_scenario(path, given, findings)
        case "script":
            _check_script(path, given, findings)
        case "shots":
            _check_shots(path, given, findings)


def _check_ruleset(path: Path, given: Sources, findings: Findings) -> None:
    """Review a ruleset with the cards that a game under it would have.

    Faults in the cards are only warnings, unless `--ships` or the ruleset's examples need them: then raise `BadFile`.
    """
    checked = CheckedRules(str(path), ruleset.read_ruleset_file(path, fussy=True))
    findings.review = review_rules(checked)
    try:
        _add_cards_and_examples(checked, library_for(given).sources, findings)
    except BadFile as bad:
        if given.ships or "examples" in checked.top:
            raise
        # The cards of an admiral.yaml may be meant for another ruleset, and nothing here needs them.
        findings.warnings += bad.faults


def _check_config(sources: Sources, findings: Findings) -> None:
    if not has_own_rules(sources):
        _check_cards(Library(sources), findings)
        return
    checked = CheckedRules(sources.rules or "", ruleset.read_ruleset_file(Path(sources.rules or ""), fussy=True))
    findings.review = review_rules(checked)
    _add_cards_and_examples(checked, sources, findings)


def _add_cards_and_examples(checked: CheckedRules, sources: Sources, findings: Findings) -> None:
    assert findings.review
    library = Library(sources._replace(rules=os.path.abspath(checked.file)))
    library.rules = checked.rules
    findings.review = with_examples(with_cards(findings.review, library), library, checked)


def _check_cards(library: Library, findings: Findings) -> None:
    findings.review = with_cards(Review(library.rules, [], []), library)


def _check_scenario(path: Path, given: Sources, findings: Findings) -> None:
    read = scenario.read_scenario(path, configured_sources(), given)
    for warning in opening_warnings(read.game):
        findings.warnings.append(Fault(str(path), read.lines.get(warning.figures.get("unit", ""), 0), warning))


def _check_script(path: Path, given: Sources, findings: Findings) -> None:
    """Play the script with the dice of seed 0, and add each refusal to the faults."""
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
            if result.error and _add_fault(findings, path, sheet.line, result.error):
                break
        findings.warnings.extend(batch.rules.warnings())


def _add_fault(findings: Findings, path: Path, line: int, refusal: Refusal) -> bool:
    """Add a refusal to the faults, and say whether there are now too many to go on."""
    findings.faults.append(Fault(str(path), line, refusal))
    return len(findings.faults) >= MOST_FAULTS
