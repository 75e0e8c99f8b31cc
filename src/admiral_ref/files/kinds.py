"""Telling what a file is from what it holds. Its name decides only where that says nothing."""

import re
from contextlib import suppress
from pathlib import Path

from admiral_ref.files import signatures
from admiral_ref.files.io.decoding import text_stream
from admiral_ref.files.io.faults import BadFile, FileKind
from admiral_ref.files.io.text import is_file, open_bytes, order_lines
from admiral_ref.files.io.usage import recording_usage
from admiral_ref.files.io.values import match_key, nearest_key
from admiral_ref.files.io.yaml_tree import read_yaml
from admiral_ref.files.sheets import card_sheet, shot_sheet
from admiral_ref.files.sheets.sheet import OLD_OFFICE, ZIP, RepeatedColumn
from admiral_ref.files.sheets.sheet_io import open_sheet
from admiral_ref.orders.tokens import first_word
from admiral_ref.orders.vocabulary import FIRST_WORDS, YIELDING_ORDERS
from admiral_ref.rules.machinery.scenario_keys import Node

_HEAD = 20_000
_FIRST_BYTES: dict[bytes, FileKind] = {
    b"%PDF": "pdf",
    b"\x89PNG": "picture",
    b"\xff\xd8\xff": "picture",
    b"GIF8": "picture",
}
_OPENINGS: dict[str, FileKind] = {
    r"<!doctype html|<html": "page",
    r"(<\?xml[^>]*>\s*)?<svg": "chart",
    r'\[\n\{.*"(error|dealt)": ': "json",
}
_BY_SUFFIX: dict[str, FileKind] = {
    ".html": "page",
    ".htm": "page",
    ".svg": "chart",
    ".json": "json",
    ".orders": "script",
}
_YAML_SUFFIXES = (".yaml", ".yml")


def kind_of(path: Path, *, whole: bool = False) -> FileKind:
    """Tell a file's kind from its content. With `whole`, a workbook of several sheets is just a workbook."""
    # Looking at a file does not make it an input. A pipe cannot be looked at without being used up.
    with recording_usage(), suppress(BadFile, OSError):
        if is_file(path):
            with open_bytes(path) as file:
                return _kind_of_content(file.read(_HEAD), path, whole)
    return "unknown"


def kind_to_check(path: Path) -> FileKind:
    """Return the kind of file that the user most likely meant this to be, however faulty it is."""
    kind, suffix = kind_of(path), path.suffix.lower()
    if kind not in ("unknown", "workbook"):
        return kind
    if suffix in _YAML_SUFFIXES:
        return _kind_of_yaml(read_yaml(path), path, guessing=True)
    if kind == "workbook" or (suffix in signatures.SHEET_SUFFIXES and suffix != ".txt"):
        return "cards" if _count_known_columns(path, card_sheet.COLUMNS, "name") else "shots"
    return "game" if suffix == ".jsonl" else "script"


def _kind_of_content(head: bytes, path: Path, whole: bool) -> FileKind:
    """Tell a file's kind from its first bytes, or else from its orders, columns, keys or suffix."""
    if signatures.starts_a_saved_game(head):
        return "game"
    if signed := next((kind for start, kind in _FIRST_BYTES.items() if head.startswith(start)), None):
        return signed
    if head.startswith((ZIP, OLD_OFFICE)):
        return _kind_of_workbook(path, whole) or ("archive" if head.startswith(ZIP) else "old workbook")
    with open_bytes(path) as file:
        text = text_stream(file.read, path).read(_HEAD).lstrip()
    if opening := next((kind for start, kind in _OPENINGS.items() if re.match(start, text, re.IGNORECASE)), None):
        return opening
    if _is_script(text):
        return "script"
    suffix = path.suffix.lower()
    kind: FileKind = "unknown" if suffix in _YAML_SUFFIXES else _kind_of_sheet(path)
    if kind == "unknown":
        with suppress(BadFile):
            kind = _kind_of_yaml(read_yaml(path), path, guessing=False)
    return _BY_SUFFIX.get(suffix, kind) if kind == "unknown" else kind


def _is_script(text: str) -> bool:
    """Say whether the text begins with an order, and has a `scenario` or a `side` line."""
    words = [first_word(line)[0] for line in order_lines(text)]
    orders = [FIRST_WORDS.get(word) or YIELDING_ORDERS.get(word) for word in words]
    return bool(orders and orders[0]) and ("scenario" in orders or "side" in orders)


def _kind_of_workbook(path: Path, whole: bool) -> FileKind | None:
    """Return `shots`, `cards` or plain `workbook` by its columns, or None if the file is no workbook."""
    from admiral_ref.files.sheets.workbook.reader import count_xlsx_sheets, is_workbook

    if not is_workbook(path):
        return None
    kind = "unknown" if whole and count_xlsx_sheets(path) != 1 + _has_totals(path) else _kind_of_sheet(path)
    return "workbook" if kind == "unknown" else kind


def _kind_of_sheet(path: Path) -> FileKind:
    if _count_known_columns(path, shot_sheet.COLUMNS, "attacker") > 1 or _has_totals(path):
        return "shots"
    has_cards = _count_known_columns(path, card_sheet.COLUMNS, "name") > 1 or card_sheet.lists_only_classes(path)
    return "cards" if has_cards else "unknown"


def _has_totals(path: Path) -> bool:
    """Say whether some sheet of the file has the totals of a batch."""
    return _count_known_columns(path, {name: name for name in shot_sheet.TOTALS}, "dealt") == len(shot_sheet.TOTALS)


def _count_known_columns(path: Path, names: dict[str, str], needed: str) -> int:
    """Count the columns of ours in the header, even if one is there twice."""
    try:
        with open_bytes(path) as stream:
            return len(open_sheet(stream, path, names, [needed]).columns)
    except RepeatedColumn as repeated:
        return repeated.columns
    except BadFile:
        return 0


def _kind_of_yaml(root: Node, path: Path, *, guessing: bool) -> FileKind:
    """Tell a YAML file's kind from its keys. `guessing` allows for misspelt ones, and always picks a kind."""
    if path.name == signatures.CONFIG_NAME:
        return "config"
    if root.items is not None:
        named = any(match_key(key.text, ["name"]) for item in root.items[:50] for key, _ in item.pairs or ())
        return "cards" if named or guessing else "unknown"
    pairs = [(key.text or "", value) for key, value in (root.pairs or ())[:100]]
    names_files = all(node.text or all(item.text for item in node.items or [node]) for _, node in pairs)
    if pairs and names_files and all(match_key(key, signatures.CONFIG_KEYS) for key, _ in pairs):
        return "config"
    if any(match_key(key, ["sides"]) for key, _ in pairs):
        return "scenario"
    has_cards = any(match_key(key, ["ships", "classes"]) for key, _ in pairs)
    if has_cards and all(match_key(key, signatures.CARD_FILE_KEYS) for key, _ in pairs):
        return "cards"

    keys_of: dict[FileKind, tuple[str, ...]] = {
        "ruleset": signatures.ruleset_keys(),
        "scenario": signatures.scenario_keys(),
        "cards": signatures.CARD_FILE_KEYS,
    }

    def score(kind: FileKind) -> int:
        """Give the kind 2 points for each of its keys in the file, and when guessing 1 for each that is misspelt."""
        keys = keys_of[kind]
        others = [key for key, _ in pairs if not match_key(key, keys)]
        misspelt = [key for key in others if guessing and nearest_key(key, keys, 0.8)]
        return 2 * (len(pairs) - len(others)) + len(misspelt)

    best = max(keys_of, key=score)
    # A key such as `name` stands in any file.
    has_own_key = any(sum(bool(match_key(key, keys)) for keys in keys_of.values()) == 1 for key, _ in pairs)
    return best if guessing or has_own_key else "unknown"
