"""YAML as a tree of raw text with line numbers.

An ordinary load would turn `045` into 37 and `NO` into false, and drop a repeated key. Building the
tree from the parser's events also lets us stop at once when a file nests or repeats without end.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import yaml

from admiral_ref.files.io.faults import bad_file
from admiral_ref.files.io.text import MEGABYTE, read_text, split_lines
from admiral_ref.orders.vocabulary import ITALIAN_KEYS
from admiral_ref.rules.machinery.scenario_keys import Node

LARGEST = 2 * MEGABYTE
DEEPEST = 20
MOST_VALUES = 200_000
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_PROSE_KEYS = ("source", ITALIAN_KEYS["source"], "note", ITALIAN_KEYS["note"])
_SPACES = dict.fromkeys(map(ord, "\xa0\u202f\u2028\u2029\x85"), " ") | dict.fromkeys(map(ord, "\ufeff\u200b"))


def read_yaml(path: Path) -> Node:
    return parse_yaml(read_text(path, LARGEST), path)


def parse_yaml(text: str, name: object) -> Node:
    """Parse one YAML document into a tree of nodes, or raise a fault against the file `name`."""
    text = text if text.isascii() else text.translate(_SPACES)
    try:
        documents = [each for each in _TreeBuilder(name).documents(yaml.parse(text, _LOADER)) if not each.blank]
    except yaml.YAMLError as error:
        mark, lines = getattr(error, "problem_mark", None), split_lines(text)
        line = min(mark.line + 1, len(lines)) if mark else 0
        for number, content in enumerate(lines[: line + 1], 1):
            if re.match(r" *\t\s*[^\s#]", content) or (number == line and "\t" in content):
                raise bad_file(name, "yaml.tab", number) from None
        problem = getattr(error, "problem", None) or getattr(error, "reason", "")
        if "nesting" in str(problem):
            # The parser looks ahead, and may meet its own limit before we meet ours.
            raise bad_file(name, "yaml.too_deep", line, limit=DEEPEST) from None
        if "double-quoted" in str(error) or "quoted scalar" in str(error):
            begun = getattr(getattr(error, "context_mark", None), "line", line - 1)
            if "\\" in "".join(lines[begun : begun + 1]):
                raise bad_file(name, "file.backslash", begun + 1) from None
        raise bad_file(name, "yaml.syntax", line, problem=problem) from None
    if len(documents) > 1:
        raise bad_file(name, "yaml.two_documents", documents[1].line)
    return documents[0] if documents else Node(1, pairs=[])


class GivenFile(str):
    """The name that stands for a ruleset or cards which a program gave as a mapping, with what a file would hold."""

    root: Node


def given_file(name: str, content: Mapping[Any, Any]) -> GivenFile:
    """Return the mapping as a file of that name. Raise `BadFile` if it nests without end."""

    def node(value: object, depth: int) -> Node:
        if depth > DEEPEST:
            raise bad_file(name, "yaml.too_deep", limit=DEEPEST)
        if isinstance(value, Mapping):
            return Node(0, pairs=[(Node(0, str(key)), node(each, depth + 1)) for key, each in value.items()])
        if isinstance(value, Iterable) and not isinstance(value, str | bytes):
            return Node(0, items=[node(each, depth + 1) for each in value])
        if isinstance(value, bool):
            return Node(0, "yes" if value else "no")
        return Node(0, "" if value is None else str(value))

    file = GivenFile(name)
    file.root = node(content, 0)
    return file


class _TreeBuilder:
    def __init__(self, name: object) -> None:
        self._name = name
        self._anchors: dict[str, Node] = {}
        self._values = 0

    def documents(self, events: Iterator[Any]) -> Iterator[Node]:
        """Yield the root node of each document in the parser's events."""
        self._events = events
        for event in events:
            if isinstance(event, yaml.NodeEvent):
                yield self._build_node(event, 0)

    def _build_node(self, event: Any, depth: int) -> Node:
        """Build the node that begins at this event. Raise `BadFile` for a bad alias, or a tree too deep or too big."""
        line, kind, before = event.start_mark.line + 1, type(event), self._values
        self._values += 1
        if kind is yaml.ScalarEvent:
            node = Node(line, event.value)
        elif kind is yaml.AliasEvent:
            # An anchor is known only once it is complete, so a cycle finds none.
            if event.anchor not in self._anchors:
                raise bad_file(self._name, "yaml.alias", line, name=event.anchor)
            node = self._anchors[event.anchor]
            self._values += node.size
        elif depth >= DEEPEST:
            raise bad_file(self._name, "yaml.too_deep", line, limit=DEEPEST)
        else:
            children, gaps, end = list[Node](), list[int](), 0
            while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
                gaps.append(inner.start_mark.index - end)
                end = end if getattr(inner, "value", None) == "" else inner.end_mark.index
                children.append(self._build_node(inner, depth + 1))
            if kind is yaml.SequenceStartEvent:
                node = Node(line, items=children)
            else:
                pairs = list(zip(children[::2], children[1::2], strict=True))
                node = Node(line, pairs=_rejoin_split_values(pairs, gaps[::2]) if event.flow_style else pairs)
            node.size = self._values - before
        if self._values > MOST_VALUES:
            raise bad_file(self._name, "yaml.too_many", line, limit=MOST_VALUES)
        if event.anchor and kind is not yaml.AliasEvent:
            self._anchors[event.anchor] = node
        return node


def _rejoin_split_values(pairs: list[tuple[Node, Node]], gaps: list[int]) -> list[tuple[Node, Node]]:
    """Rejoin values such as `22,5`, `manual, p. 14` and `max(1, d6)`, which YAML cuts at the comma in braces."""
    joined: list[tuple[Node, Node]] = []
    for (key, value), gap in zip(pairs, gaps, strict=True):
        if joined and value.text == "" and key.text and (head := joined[-1][1].text):
            name = joined[-1][0]
            goes_on = (name.text or "").lower() in _PROSE_KEYS or head.count("(") > head.count(")")
            if goes_on or (key.text[0].isdigit() and head[-1].isdigit()):
                joined[-1] = name, Node(key.line, head + (", " if goes_on and gap > 1 else ",") + key.text)
                continue
        joined.append((key, value))
    return joined
