"""What is wrong with a file, and where."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from admiral_ref.rules.facts.base import Fact, Refusal

FaultKey = Literal[
    "game.empty",
    "game.not_a_game",
    "game.utf16",
    "game.later_version",
    "game.later_release",
    "game.damaged_header",
    "game.damaged",
    "game.out_of_order",
    "game.shrunk",
    "game.busy",
    "game.read_only",
    "game.unwritable",
    "game.exists",
    "file.missing",
    "file.names_missing",
    "file.named_here",
    "file.unreadable",
    "file.unwritable",
    "file.exists",
    "file.too_big",
    "file.binary",
    "file.workbook",
    "yaml.syntax",
    "yaml.tab",
    "yaml.two_documents",
    "yaml.alias",
    "yaml.too_deep",
    "yaml.too_many",
    "yaml.repeated",
    "yaml.unknown_key",
    "yaml.unknown_key.guess",
    "yaml.missing",
    "value.empty",
    "value.mapping",
    "value.list",
    "value.text",
    "value.name",
    "value.number",
    "value.whole",
    "value.thousands",
    "value.range",
    "value.choice",
    "value.share",
    "value.span",
    "value.dice",
    "value.point",
    "value.decimal_comma",
    "value.too_many",
    "value.each_once",
    "bands.overlap",
    "bands.gap",
    "bands.none",
    "table.gap",
    "table.overlap",
    "critical.overlap",
    "critical.unreachable",
    "critical.needs_timer",
    "critical.reserved",
    "cards.incomplete",
    "cards.incomplete.guess",
    "cards.empty_folder",
    "scenario.missing",
    "scenario.two_sides",
    "scenario.same_name",
    "scenario.island",
    "scenario.outline",
    "sheet.no_header",
    "sheet.repeated",
    "sheet.long_line",
    "sheet.open_quote",
    "sheet.ragged",
    "sheet.titles",
    "sheet.unused_column",
    "sheet.unread",
]


class Fault(NamedTuple):
    file: str
    line: int  # 0 for the file as a whole
    said: tuple[FaultKey, dict[str, Any]] | Fact | Refusal  # a ruling may be a file's fault too


class BadFile(Exception):
    """A file that cannot be used, with all the faults that one reading found."""

    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(faults, key=lambda fault: (fault.file, fault.line))


def bad_file(file: object, key: FaultKey, line: int = 0, /, **figures: Any) -> BadFile:
    return BadFile([Fault(str(file), line, (key, figures))])


def system_fault(file: object, error: OSError, key: FaultKey = "file.unreadable") -> BadFile:
    if isinstance(error, FileNotFoundError) and key == "file.unreadable":
        key = "file.missing"
    return bad_file(file, key, reason=error.strerror or str(error))
