"""What is wrong with a file, and where."""

import os
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

from admiral_ref.rules.facts.base import Fact, Refusal

ForeignKind = Literal["json", "pdf", "picture", "workbook", "old workbook", "archive", "unknown"]
FileKind = Literal["game", "scenario", "ruleset", "cards", "config", "script", "shots", "page", "chart", ForeignKind]
FaultKey = Literal[
    "game.empty",
    "game.not_a_game",
    "game.utf16",
    "game.later_version",
    "game.later_release",
    "game.damaged_header",
    "game.damaged",
    "game.out_of_order",
    "game.gone",
    "game.replaced",
    "game.long_line",
    "game.busy",
    "links.damaged",
    "own.no_navy",
    "serve.cannot_listen",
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
    "file.mac_roman",
    "file.in_use",
    "file.is_input",
    "file.holds_other",
    "file.wrong_kind",
    "file.wrong_suffix",
    "file.no_pdf",
    "file.old_workbook",
    "file.backslash",
    "workbook.damaged",
    "workbook.too_big",
    "workbook.too_long",
    "workbook.too_wide",
    "workbook.too_many_cells",
    "workbook.long_cell",
    "workbook.other_sheets",
    "workbook.not_in_place",
    "workbook.other_format",
    "workbook.mostly_empty",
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
    "critical.stacks_with_timer",
    "critical.reserved",
    "formula",
    "formula.not_text",
    "formula.bad_name",
    "formula.name_taken",
    "formula.table",
    "formula.cell",
    "formula.odd_row",
    "formula.rows_overlap",
    "formula.and_setting",
    "cards.incomplete",
    "cards.incomplete.guess",
    "cards.empty_folder",
    "cards.unread",
    "cards.garbled",
    "cards.lost_letter",
    "cards.metres",
    "cards.passed_over",
    "modifiers.same_conditions",
    "scenario.missing",
    "scenario.two_sides",
    "scenario.same_name",
    "scenario.island",
    "scenario.goal",
    "scenario.goal_side",
    "scenario.side_lost",
    "scenario.outline",
    "scenario.rings",
    "scenario.degrees",
    "sheet.no_header",
    "sheet.late_header",
    "sheet.stray_quote",
    "sheet.own_column",
    "sheet.more_notices",
    "sheet.repeated",
    "sheet.long_line",
    "sheet.open_quote",
    "sheet.ragged",
    "sheet.titles",
    "sheet.unused_column",
    "sheet.either_column",
    "sheet.only_running",
    "sheet.not_a_mapping",
    "sheet.unread",
    "advice.key.ruleset",
    "advice.key.modifier",
    "advice.key.condition",
    "advice.key.step_condition",
    "advice.key.effect",
    "advice.key.weapon",
    "advice.key.card",
    "advice.not_a_class",
    "advice.sisters",
    "advice.sisters.sheet",
    "advice.far_figure",
    "advice.far_figure.ours",
    "advice.bounce",
    "advice.partly_ours",
    "advice.our_modifier",
    "advice.our_damage",
    "advice.doubled",
    "advice.secondary",
    "advice.never_rolled",
    "advice.marker",
    "advice.marker.guess",
    "advice.never_has",
    "advice.always_lacks",
    "advice.own_armour",
    "advice.die_or_roll",
    "advice.further_die",
    "advice.heavy_is_known",
    "advice.condition_as_count",
    "advice.loss_stays",
    "advice.rounding",
    "advice.by_zero",
    "advice.by_zero.dice",
    "advice.table.lacks",
    "advice.table.gap",
    "advice.unused.table",
    "advice.unused.card_value",
    "advice.example.no_result",
    "advice.example.not_a_shot",
    "advice.example.no_roll",
    "advice.example.differs",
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
    """Return a `BadFile` error with one fault, for the caller to raise."""
    return BadFile([Fault(str(file), line, (key, figures))])


def system_fault(file: object, error: OSError, key: FaultKey = "file.unreadable") -> BadFile:
    """Return the `BadFile` error that explains an operating system's error to the user."""
    is_file = isinstance(file, os.PathLike | str) and os.path.isfile(file)
    if isinstance(error, FileNotFoundError) and key == "file.unreadable":
        key = "file.missing"
    elif isinstance(error, PermissionError) and key in ("file.unreadable", "file.unwritable") and is_file:
        # Windows says no more than this of a file that Excel has open.
        key = "file.in_use"
    return bad_file(file, key, reason=error.strerror or str(error))
