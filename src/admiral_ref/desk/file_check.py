"""`admiral check`: tell what kind of file it is, and read it as that command would."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from admiral_ref.analysis.batch import Batch
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.script import play_script
from admiral_ref.files import card_sheet, catalogue, ruleset, scenario, shot_sheet
from admiral_ref.files.faults import BadFile, Fault
from admiral_ref.files.library import CONFIG_NAME, Library, configured_sources, library_for, read_config
from admiral_ref.files.saves.journal import looks_like_game
from admiral_ref.files.sheet import Sheet
from admiral_ref.files.text import LARGEST_SCRIPT, open_bytes, read_text
from admiral_ref.files.values import MOST_FAULTS, key_of
from admiral_ref.files.yaml_tree import read_yaml
from admiral_ref.orders.names import nearest
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.state import Sources
from admiral_ref.rules.turn.setup import berth_warnings, table_warnings


class Findings(NamedTuple):
    kind: str
    faults: list[Fault]
    warnings: list[Fault]
    readable: bool = True  # its faults are refused orders or bad rows, and no more


def check_file(path: Path, given: Sources) -> Findings:
    findings = Findings("file", [], [])
    try:
        findings = findings._replace(kind=_kind_of(path))
        _CHECKS[findings.kind](path, given, findings)
    except BadFile as bad:
        return findings._replace(faults=[*findings.faults, *bad.faults], readable=False)
    return findings


def _kind_of(path: Path) -> str:
    suffix = path.suffix.lower()
    if looks_like_game(path):
        return "game"
    if suffix in (".yaml", ".yml"):
        return _kind_of_yaml(path)
    if suffix in catalogue.SHEET_SUFFIXES:
        for kind, columns, needed in (
            ("shots", shot_sheet.COLUMNS, ["attacker"]),
            ("cards", card_sheet.COLUMNS, ["name"]),
        ):
            with suppress(BadFile), open_bytes(path) as stream:
                Sheet(stream, path, columns, needed)
                return kind
        if suffix != ".txt":
            return "shots"
    return "script"


def _kind_of_yaml(path: Path) -> str:
    """By its keys, allowing for misspelt ones, which are just what the user wants found."""
    root = read_yaml(path)
    values = {key_of(key.text or ""): value for key, value in root.pairs or ()}
    names_files = all(node.text or all(item.text for item in node.items or [node]) for node in values.values())
    if path.name == CONFIG_NAME or (values and values.keys() <= {"rules", "ships"} and names_files):
        return "config"
    if root.items is not None:
        return "cards"
    kinds = {"ruleset": ruleset.KEYS, "scenario": scenario.KEYS, "cards": catalogue.FILE_KEYS}
    if "sides" in values:
        return "scenario"
    if values.keys() & {"ships", "classes"} and values.keys() <= {*catalogue.FILE_KEYS}:
        return "cards"
    return max(
        kinds,
        key=lambda kind: sum(
            2 if key in kinds[kind] else bool(nearest(key, kinds[kind], 0.8)) for key in list(values)[:50]
        ),
    )


def _game(path: Path, given: Sources, findings: Findings) -> None:
    findings.warnings.extend(Fault(str(path), 0, notice) for notice in Desk(given).resume(path))


def _scenario(path: Path, given: Sources, findings: Findings) -> None:
    read = scenario.read_scenario(path, configured_sources(), given)
    for warning in (
        *table_warnings(read.game),
        *(each for unit in read.game.units for each in berth_warnings(read.game, unit)),
    ):
        findings.warnings.append(Fault(str(path), read.lines.get(warning.figures.get("unit", ""), 0), warning))


def _ruleset(path: Path, given: Sources, findings: Findings) -> None:
    ruleset.read_ruleset(path)


def _cards(path: Path, given: Sources, findings: Findings) -> None:
    sources = library_for(given).sources
    others = (each for each in sources.ships if Path(each) != path.absolute())
    _ = Library(sources._replace(ships=(*others, str(path)))).catalogue


def _config(path: Path, given: Sources, findings: Findings) -> None:
    library = Library(read_config(path))
    _ = library.rules, library.catalogue


def _script(path: Path, given: Sources, findings: Findings) -> None:
    desk = Desk(given, seed=0, folder=path.parent)
    for played in play_script(desk, read_text(path, LARGEST_SCRIPT), str(path), keep_going=True):
        if isinstance(played.result, Refusal) and _note(findings, path, played.number or 0, played.result):
            return


def _shots(path: Path, given: Sources, findings: Findings) -> None:
    with open_bytes(path) as stream:
        sheet = Sheet(stream, path, shot_sheet.COLUMNS, shot_sheet.NEEDED)
        findings.warnings.extend(shot_sheet.header_warnings(sheet))
        for _, result in Batch(sheet, library_for(given), seed=0).rows():
            if isinstance(result, Refusal) and _note(findings, path, sheet.line, result):
                return


def _note(findings: Findings, path: Path, line: int, refusal: Refusal) -> bool:
    """True when there are too many faults to go on."""
    findings.faults.append(Fault(str(path), line, refusal))
    return len(findings.faults) >= MOST_FAULTS


_CHECKS = {
    "game": _game,
    "scenario": _scenario,
    "ruleset": _ruleset,
    "cards": _cards,
    "config": _config,
    "script": _script,
    "shots": _shots,
}
