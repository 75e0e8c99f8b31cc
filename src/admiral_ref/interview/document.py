"""Changing one value in a YAML file's text, and leaving its other lines and all its comments as they are."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from admiral_ref.files.io.faults import BadFile
from admiral_ref.files.io.text import is_file, read_text, split_lines
from admiral_ref.files.io.values import match_name
from admiral_ref.files.io.yaml_tree import LARGEST, parse_yaml
from admiral_ref.interview.dialogue import BadAnswer
from admiral_ref.rules.machinery.scenario_keys import Node

Value = Any  # text, or a list or a mapping of values. None stands for no value
Keys = tuple[str | int, ...]  # the way to a value: keys, and places in lists
Changes = dict[Keys, Value]
_QUOTED = re.compile(r"""(?:^|(?<=[:,\[{-]))\s*(?:"[^"]*"|'(?:[^']|'')*')""")
_STEP = "  "


class Document:
    def __init__(self, path: Path, text: str) -> None:
        self.path, self.text = path, text
        self._root = parse_yaml(text, path)
        self._values = _plain(self._root)

    @classmethod
    def read(cls, path: Path, otherwise: str = "") -> "Document":
        """Read the file, or start from the text `otherwise` if it is missing or empty."""
        text = read_text(path, LARGEST) if is_file(path) else ""
        return cls(path, text if text.strip() else otherwise)

    def get(self, *keys: str | int) -> Value:
        """Return the value under these keys, which the file may have in Italian, or None."""
        value = self._values
        for key in keys:
            found = _own_key(value, key)
            value = None if found is None else value[found]
        return value or None

    def keys(self, table: str) -> list[str]:
        """List the names of a table's rows."""
        return list(rows) if isinstance(rows := self.get(table), dict) else []

    def has(self, key: str) -> bool:
        """Say whether the file has this key, even with nothing after it."""
        return _own_key(self._values, key) is not None

    def changed(self, keys: Keys, value: Value, spelt: Keys, remark: str = "") -> "Document":
        """Return the document with that value set, or removed for None.

        A new entry has the keys `spelt`, and the `remark` above it. Refuse if any other value would change.
        """
        wanted = _with_value(self._values, keys, value, spelt) or {}
        lines = split_lines(self.text.rstrip()) if self.text.strip() else []
        if self._root.pairs is not None:
            _rewrite(lines, self._root, len(lines), keys, wanted, remark)
        newline = "\r\n" if "\r\n" in self.text else "\n"
        with suppress(BadFile):
            if (result := Document(self.path, newline.join([*lines, ""])))._values == wanted:
                return result
        raise BadAnswer("setup.by_hand", file=str(self.path), name=str(spelt[0]))


def one_line(value: Value) -> str:
    """Write a value as YAML on one line."""
    return _scalar(value, "k: {}") if isinstance(value, str) else _within_brackets(value)


def _within_brackets(value: Value) -> str:
    if isinstance(value, dict):
        return (
            "{" + ", ".join(f"{_within_brackets(key)}: {_within_brackets(each)}" for key, each in value.items()) + "}"
        )
    return f"[{', '.join(map(_within_brackets, value))}]" if isinstance(value, list) else _scalar(value, "{{k: {}}}")


def _scalar(text: str, place: str) -> str:
    """Return the text as it is if YAML reads it back so in that place, and else in quotes."""
    with suppress(yaml.YAMLError):
        if yaml.load(place.format(text), yaml.BaseLoader) == {"k": text}:
            return text
    return "'" + text.replace("'", "''") + "'"


def _plain(node: Node) -> Value:
    if node.pairs is not None:
        return {key.text or "": _plain(value) for key, value in node.pairs}
    return node.text if node.items is None else [_plain(each) for each in node.items]


def _own_key(values: Value, key: str | int) -> Any:
    """Return the key as these values spell it, or None if they lack it."""
    if isinstance(key, int):
        return key if isinstance(values, list) and key < len(values) else None
    return next((each for each in values if match_name(each, [key])), None) if isinstance(values, dict) else None


def _with_value(values: Value, keys: Keys, value: Value, spelt: Keys) -> Value:
    """Return a copy of the values with that one set or removed. A table that is left empty is None."""
    if not keys:
        return value
    kind = list if isinstance(keys[0], int) else dict
    own = _own_key(values, keys[0])
    entries = dict(enumerate(values) if kind is list else values) if isinstance(values, kind) else {}
    key = spelt[0] if own is None else own
    entries[key] = _with_value(entries.get(key), keys[1:], value, spelt[1:])
    entries = {key: each for key, each in entries.items() if each is not None}
    return (list(entries.values()) if kind is list else entries) or None


def _rewrite(lines: list[str], parent: Node, end: int, keys: Keys, wanted: Value, remark: str) -> None:
    """Change the lines of the one entry of `parent` that `keys` lead to, so that it has the `wanted` values."""
    children = parent.pairs or [(each, each) for each in parent.items or ()]
    starts = [key.line - 1 for key, _ in children]
    indent = re.split(r"\S", lines[starts[0]])[0] if starts else ""
    before = _plain(parent)
    own, is_list = _own_key(before, keys[0]), isinstance(before, list)
    if own is None:
        key = len(before) if is_list else list(wanted)[-1]
        at = _end_of_content(lines, end) if indent or is_list else end
        gap = [""] if remark and lines and not indent else []
        lines[at:at] = [*gap, *_entry_lines(key, wanted[key], indent, len(keys) > 1, remark)]
        return
    index = own if is_list else list(before).index(own)
    start, end = starts[index], _end_of_content(lines, [*starts, end][index + 1])
    node, is_removed = children[index][1], len(wanted) < len(before)
    is_block = not node.text and node.line - 1 > start and not lines[node.line - 1].lstrip().startswith(("{", "["))
    if keys[1:] and is_block and not is_removed:
        _rewrite(lines, node, end, keys[1:], wanted[own], remark)
        return
    new = [] if is_removed else list(_entry_lines(own, wanted[own], indent, len(keys) > 1, remark * (len(keys) > 1)))
    first, *others = map(_comment_in, lines[start:end])
    if new and first:
        new[0], first = f"{new[0]}  {first}", ""
    if is_removed and start and lines[start - 1].strip() == f"# {remark}":
        start -= 1
    lines[start:end] = [*(indent + each for each in (first, *others) if each and each != f"# {remark}"), *new]


def _entry_lines(key: str | int, value: Value, indent: str, is_table: bool, remark: str) -> Iterator[str]:
    """Yield the lines of an entry. A table has a line for each row."""
    head = "-" if isinstance(key, int) else f"{_within_brackets(key)}:"
    if is_table:
        yield indent + head
        for row, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _entry_lines(row, each, indent + _STEP, False, remark if len(value) == 1 else "")
    else:
        yield from [f"{indent}# {remark}"] if remark else []
        yield f"{indent}{head} {one_line(value)}"


def _end_of_content(lines: list[str], end: int) -> int:
    """Return the index after the last line before `end` that is neither blank nor a comment."""
    return next((at for at in range(end, 0, -1) if lines[at - 1].strip()[:1] not in ("", "#")), 0)


def _comment_in(line: str) -> str:
    found = re.search(r"(?<!\S)#", _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), line))
    return line[found.start() :] if found else ""
