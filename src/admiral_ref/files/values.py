"""Typed values from a tree of text. A fault is noted and reading goes on, so one run finds them all."""

import re
from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar, cast

from admiral_ref.files.faults import BadFile, Fault, FaultKey
from admiral_ref.files.usage import give_notice
from admiral_ref.orders.italian import english_for, written
from admiral_ref.orders.names import LONGEST_NAME, fold, is_usable_name, nearest, words_of
from admiral_ref.orders.numbers import plain_minus, read_dice, read_number
from admiral_ref.orders.vocabulary import (
    ITALIAN_KEYS,
    NO_IN_FILES,
    OR_LESS,
    OR_MORE,
    OTHER_SPELLINGS,
    SPAN_TO,
    UP_TO,
    YES_IN_FILES,
)
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.modifiers import UNBOUNDED
from admiral_ref.rules.model.plane import Point
from admiral_ref.rules.model.settings import LARGEST_NUMBER

MOST_FAULTS = 200
_FIGURE = r"(\d+(?:[.,]\d+)?)"
_SPANS = (
    (rf"{_FIGURE} ?(?:-|\.\.|{SPAN_TO}) ?{_FIGURE}", "both"),
    (rf"{_FIGURE} ?(?:\+|{OR_MORE})", "low"),
    (rf"(?:{UP_TO}) {_FIGURE}", "high"),
    (rf"{_FIGURE} (?:{OR_LESS})", "high"),
    (_FIGURE, "one"),
)
W = TypeVar("W", bound=str)
Span = tuple[float, float]


@lru_cache(maxsize=1024)
def key_of(text: str) -> str:
    key = "_".join(words_of(text.replace("_", " ")))
    return OTHER_SPELLINGS.get(key, key)


def known_as(text: str | None, words: Collection[str]) -> str | None:
    """The one of our keys or values that the text is, in either language."""
    key = key_of(text or "")
    return key if key in words else english_for(key, words)


def our_name(text: str, names: Collection[str], beside: Collection[str] = ()) -> str | None:
    """The band, modifier or critical that it names. `beside` are the file's other names in that table.

    Beside the English name, as in `fire: remove` and `incendio: …`, an Italian one is the user's own.
    """
    if exact := next((name for name in names if key_of(name) == key_of(text)), None):
        return exact
    english = english_for(text, names)
    return None if english is None or key_of(english) in map(key_of, beside) else english


def nearest_key(text: str, keys: Collection[str], cutoff: float = 0.6) -> str | None:
    return nearest(key_of(text), [*keys, *(written(key, ITALIAN_KEYS) for key in keys)], cutoff)


def is_none(node: Node) -> bool:
    return node.blank or bool(known_as(node.text, ["none"]))


def is_removal(node: Node) -> bool:
    return bool(known_as(node.text, ["remove", "none"]))


def read_flag(text: str) -> bool | None:
    """Read a yes or a no in either language, or return None. An apostrophe may stand for an accent, as in `si'`."""
    word = _unaccented(text)
    return True if word in YES_IN_FILES else False if word in NO_IN_FILES else None


def _unaccented(text: str) -> str:
    return re.sub(r"(?<=[aeiou])['’`](?![a-z])", "", fold(text))


def read_span(text: str) -> Span | None:
    """`4`, `1-10`, `25+`, `25 or more` or `up to 50`."""
    text = " ".join(plain_minus(_unaccented(text)).removesuffix("cm").removesuffix("%").split())
    for pattern, kind in _SPANS:
        if match := re.fullmatch(pattern, text):
            figures = [float(each.replace(",", ".")) for each in match.groups()]
            low, high = (0.0 if kind == "high" else figures[0]), (UNBOUNDED if kind == "low" else figures[-1])
            return (low, high) if low <= high and max(figures) <= LARGEST_NUMBER else None
    return None


class ValueReader:
    def __init__(self, file: object) -> None:
        self.file = str(file)
        self.faults: list[Fault] = []
        self.notices = 0

    def fault(self, node: Node, key: FaultKey | Refusal, /, **figures: Any) -> None:
        self.faults.append(Fault(self.file, node.line, key if isinstance(key, Refusal) else (key, figures)))
        if len(self.faults) >= MOST_FAULTS:
            self.finish()

    def notice(self, node: Node, key: FaultKey, /, **figures: Any) -> None:
        """The file can be used, but may not do what its writer thinks."""
        self.notices += 1
        if self.notices <= MOST_FAULTS:
            give_notice(Fault(self.file, node.line, (key, figures)))

    def finish(self) -> None:
        if self.faults:
            raise BadFile(self.faults)

    def wrong(self, node: Node, key: FaultKey, what: str, /, **figures: Any) -> None:
        shown = node.text if node.text is not None else "[...]" if node.items is not None else "{...}"
        self.fault(node, key, what=what, text=shown[:60], **figures)

    def entries(self, node: Node | None, what: str) -> list[tuple[Node, Node]]:
        """A mapping whose keys the user chooses."""
        if node is None or node.blank:
            return []
        if node.pairs is None:
            self.wrong(node, "value.mapping", what)
            return []
        seen: dict[str, tuple[Node, Node]] = {}
        merged: list[Node] = []
        for key, value in node.pairs:
            if key.text == "<<":
                merged += value.items or [value]
            elif not key.text or not (folded := key_of(key.text)):
                self.wrong(key, "value.text", what)
            elif folded in seen:
                self.fault(key, "yaml.repeated", name=key.text, first=seen[folded][0].line, second=key.line)
            else:
                seen[folded] = key, value
        for key, value in (pair for other in merged for pair in self.entries(other, what)):
            seen.setdefault(key_of(key.text or ""), (key, value))
        return list(seen.values())

    def fields(
        self, node: Node | None, what: str, known: Collection[str], needed: Iterable[str] = ()
    ) -> dict[str, Node]:
        """A mapping with the keys that we know."""
        found: dict[str, Node] = {}
        lines: dict[str, int] = {}
        meant = set()
        own = {id(key) for key, _ in (node and node.pairs) or ()}
        for key, value in self.entries(node, what):
            name = known_as(key.text, known)
            if name in found:
                # In both languages. One that was only merged in gives way.
                if id(key) in own:
                    self.fault(key, "yaml.repeated", name=key.text, first=lines[name], second=key.line)
            elif name:
                found[name], lines[name] = value, key.line
            else:
                guess = nearest_key(key.text or "", known)
                meant.add(known_as(guess, known))
                code: FaultKey = "yaml.unknown_key.guess" if guess else "yaml.unknown_key"
                self.fault(key, code, name=key.text, guess=guess, what=what, known=list(known)[:16])
        missing = [name for name in needed if name not in found and name not in meant]
        if node and missing and (node.pairs is not None or node.blank):
            self.fault(node, "yaml.missing", what=what, names=missing)
        return found

    def items(self, node: Node | None, what: str, most: int = LARGEST_NUMBER) -> list[Node]:
        if node is None or node.blank:
            return []
        if node.items is None:
            self.wrong(node, "value.list", what)
        elif len(node.items) > most:
            self.fault(node, "value.too_many", what=what, limit=most)
        else:
            return node.items
        return []

    def one_or_more(self, node: Node | None, what: str) -> list[Node]:
        return [node] if node and node.text and not node.blank else self.items(node, what)

    def text(self, node: Node | None, what: str) -> str:
        if node is not None and node.text is None:
            self.wrong(node, "value.text", what)
        return (node.text or "").strip() if node else ""

    def name(self, node: Node | None, what: str) -> str:
        if node is None:
            return ""
        name = " ".join((node.text or "").split())
        if not is_usable_name(name):
            self.wrong(node, "value.name", what, limit=LONGEST_NAME)
            return ""
        return name

    def number(self, node: Node, what: str, low: float = -LARGEST_NUMBER, high: float = LARGEST_NUMBER) -> float:
        value = read_number(node.text or "")
        if value is None:
            self.wrong(node, "value.number", what)
        elif not low <= value <= high:
            self.wrong(node, "value.range", what, low=low, high=high)
        else:
            return value
        return max(low, min(high, 1))

    def whole(self, node: Node, what: str, low: int = 0, high: int = 10_000) -> int:
        value = self.number(node, what, low, high)
        if re.fullmatch(r"[1-9]\d?[.,]\d{3}", node.text or ""):
            self.wrong(node, "value.thousands", what)
        elif value != int(value):
            self.wrong(node, "value.whole", what)
        return int(value)

    def flag(self, node: Node, what: str) -> bool:
        flag = read_flag(node.text or "")
        if flag is None:
            self.wrong(node, "value.choice", what, choices=["yes", "no"])
        return bool(flag)

    def choice(self, node: Node, what: str, choices: Collection[W]) -> W:
        chosen = cast(W | None, our_name(node.text or "", choices))
        if chosen is None:
            self.wrong(node, "value.choice", what, choices=list(choices))
        return chosen or next(iter(choices), cast(W, ""))

    def share(self, node: Node, what: str, most: int = 1) -> Fraction:
        text = (node.text or "").replace(",", ".").replace(" ", "")
        if re.fullmatch(r"\d{1,4}/[1-9]\d{0,3}|\d{0,4}\.?\d{1,6}%?", text):
            share = Fraction(text.rstrip("%")) / (100 if text.endswith("%") else 1)
            if share <= most:
                return share
        self.wrong(node, "value.share", what, most=most)
        return Fraction(1)

    def die(self, node: Node, what: str, allowed: Collection[int]) -> int:
        count, faces = read_dice(node.text or "") or (0, 0)
        if count != 1 or faces not in allowed:
            self.wrong(node, "value.choice", what, choices=[f"d{each}" for each in allowed])
            return 6
        return faces

    def span(self, node: Node, what: str) -> Span | None:
        span = read_span(node.text or "")
        if span is None:
            self.wrong(node, "value.span", what)
        return span

    @staticmethod
    def pair(node: Node) -> list[Node]:
        """The parts of what should be two figures, in a list or in one text."""
        if node.items is not None:
            return node.items
        return [Node(node.line, each) for each in re.split(r"\s*[;x×]\s*|,?\s+", (node.text or "").strip())]

    def point(self, node: Node, what: str, low: float = -LARGEST_NUMBER) -> Point:
        parts = self.pair(node)
        if len(parts) != 2:
            texts = ",".join(part.text or "" for part in parts)
            ambiguous = "," in texts and len(parts) <= 4
            self.fault(node, "value.decimal_comma" if ambiguous else "value.point", what=what, text=texts[:60])
            return max(low, 0.0), max(low, 0.0)
        return self.number(parts[0], what, low), self.number(parts[1], what, low)
