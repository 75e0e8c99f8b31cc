"""Typed values from a tree of text. A fault is noted and reading goes on, so one run finds them all."""

import re
from collections.abc import Collection, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar, cast

from admiral_ref.files.io.faults import BadFile, Fault, FaultKey
from admiral_ref.files.io.usage import give_notice
from admiral_ref.orders import vocabulary
from admiral_ref.orders.italian import english_for, written
from admiral_ref.orders.names import LONGEST_NAME, fold, is_usable_name, nearest, words_of
from admiral_ref.orders.numbers import plain_minus, read_dice, read_number
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.modifiers import UNBOUNDED
from admiral_ref.rules.model.plane import Point
from admiral_ref.rules.model.settings import LARGEST_NUMBER

MOST_FAULTS = 200
_FIGURE = r"(\d+(?:[.,]\d+)?)"
_SPANS = (
    (rf"{_FIGURE} ?(?:-|\.\.|{vocabulary.SPAN_TO}) ?{_FIGURE}", "both"),
    (rf"{_FIGURE} ?(?:\+|{vocabulary.OR_MORE})", "low"),
    (rf"(?:{vocabulary.UP_TO}) {_FIGURE}", "high"),
    (rf"{_FIGURE} (?:{vocabulary.OR_LESS})", "high"),
    (_FIGURE, "one"),
)
W = TypeVar("W", bound=str)
Span = tuple[float, float]


@lru_cache(maxsize=1024)
def key_of(text: str) -> str:
    """Normalise a key to lower-case words joined by underscores, in our own spelling."""
    key = "_".join(words_of(text.replace("_", " ")))
    return vocabulary.OTHER_SPELLINGS.get(key, key)


def match_key(text: str | None, words: Collection[str]) -> str | None:
    """Return the one of `words` that the text is, in either language, or None."""
    key = key_of(text or "")
    return key if key in words else english_for(key, words)


def match_name(text: str, names: Collection[str], beside: Collection[str] = ()) -> str | None:
    """Return the one of `names` that the text is, in either language, or None.

    An Italian name whose English is in `beside`, the file's other names in that table, is the user's own.
    """
    if exact := next((name for name in names if key_of(name) == key_of(text)), None):
        return exact
    english = english_for(text, names)
    return None if english is None or key_of(english) in map(key_of, beside) else english


def nearest_key(text: str, keys: Collection[str], cutoff: float) -> str | None:
    """Return the key, in English or Italian, that is spelt most like the text, or None."""
    return nearest(key_of(text), [*keys, *(written(key, vocabulary.ITALIAN_KEYS) for key in keys)], cutoff)


def is_none(node: Node) -> bool:
    """Say whether the value is blank, or the word `none` in either language."""
    return node.blank or bool(match_key(node.text, ["none"]))


def is_removal(node: Node) -> bool:
    """Say whether the value is the word `remove` or `none`, in either language."""
    return bool(match_key(node.text, ["remove", "none"]))


def read_flag(text: str) -> bool | None:
    """Read a yes or a no in either language, or return None. An apostrophe may stand for an accent, as in `si'`."""
    word = _unaccented(text)
    return (
        word in vocabulary.YES_IN_FILES if word in vocabulary.YES_IN_FILES or word in vocabulary.NO_IN_FILES else None
    )


def _unaccented(text: str) -> str:
    folded = fold(text)
    return folded if {"'", "’", "`"}.isdisjoint(folded) else re.sub(r"(?<=[aeiou])['’`](?![a-z])", "", folded)


def read_span(text: str) -> Span | None:
    """Return the low and high ends of `4`, `1-10`, `25+`, `25 or more` or `up to 50`, or None for other text."""
    text = " ".join(plain_minus(_unaccented(text)).removesuffix("cm").removesuffix("%").split())
    for pattern, kind in _SPANS:
        if match := re.fullmatch(pattern, text):
            figures = [float(each.replace(",", ".")) for each in match.groups()]
            low, high = (0.0 if kind == "high" else figures[0]), (UNBOUNDED if kind == "low" else figures[-1])
            return (low, high) if low <= high and max(figures) <= LARGEST_NUMBER else None
    return None


class ValueReader:
    """A reader of one file's nodes. For a bad value it notes a fault that names `what`, and returns a stand-in."""

    def __init__(self, file: object) -> None:
        self.file = str(file)
        self.faults: list[Fault] = []
        self.notices = 0
        self._italian_lead = 0  # how many more of the keys so far were in Italian than in English

    def fault(self, node: Node, key: FaultKey | Refusal, /, **figures: Any) -> None:
        """Note a fault on the node's line. Raise them all once there are too many."""
        self.faults.append(Fault(self.file, node.line, key if isinstance(key, Refusal) else (key, figures)))
        if len(self.faults) >= MOST_FAULTS:
            self.finish()

    def notice(self, node: Node, key: FaultKey, /, **figures: Any) -> None:
        """Warn that the file, though usable, may not do at this node what its writer thinks."""
        self.notices += 1
        if self.notices <= MOST_FAULTS:
            give_notice(Fault(self.file, node.line, (key, figures)))

    def finish(self) -> None:
        """Raise the faults noted so far, if there are any."""
        if self.faults:
            raise BadFile(self.faults)

    def wrong(self, node: Node, key: FaultKey, what: str, /, **figures: Any) -> None:
        """Note a fault that quotes the node's bad value."""
        brackets = "{...}" if node.items is None else "[...]"
        self.fault(node, key, what=what, text=brackets if node.text is None else node.text[:60], **figures)

    def entries(self, node: Node | None, what: str) -> list[tuple[Node, Node]]:
        """Read a mapping whose keys the user chooses, and return its pairs, with any that `<<` merges in."""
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
        """Read a mapping into its values by our English keys, noting a fault for each unknown or missing key."""
        found: dict[str, Node] = {}
        lines: dict[str, int] = {}
        unknown = []
        own = {id(key) for key, _ in node.pairs or ()} if node else set()
        for key, value in self.entries(node, what):
            name = match_key(key.text, known)
            if name in found:
                # In both languages. One that was only merged in gives way.
                if id(key) in own:
                    self.fault(key, "yaml.repeated", name=key.text, first=lines[name], second=key.line)
            elif name:
                found[name], lines[name] = value, key.line
                self._italian_lead += -1 if name == key_of(key.text or "") else 1
            else:
                unknown.append((key, value))
        meant = [self._unknown_key(key, value, what, known) for key, value in unknown]
        missing = [name for name in needed if name not in found and name not in meant]
        if node and missing and (node.pairs is not None or node.blank):
            self.fault(node, "yaml.missing", what=what, names=missing)
        return found

    def _unknown_key(self, key: Node, value: Node, what: str, known: Collection[str]) -> str | None:
        """Note the fault of an unknown key, and return the key that was meant, or None if none is near."""
        from admiral_ref.files.io.unknown_keys import key_meant, way_out

        in_italian = self._italian_lead > 0 if self._italian_lead else None
        meant, guess = key_meant(key.text or "", known, in_italian) or (None, None)
        # With no value, it is most likely the rest of one that a comma has cut.
        code: FaultKey = "yaml.unknown_key.guess" if guess else "yaml.unknown_key" if value.blank else way_out(known)
        self.fault(key, code, name=key.text, guess=guess, what=what, known=list(known)[:16])
        return meant

    def items(self, node: Node | None, what: str, most: int = LARGEST_NUMBER) -> list[Node]:
        """Read a list of no more than `most` items. A missing or faulty one gives an empty list."""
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
        """Read a list, or a single value as a list of one."""
        return [node] if node and node.text and not node.blank else self.items(node, what)

    def text(self, node: Node | None, what: str) -> str:
        """Read a text without its outer spaces. A missing or faulty one gives an empty string."""
        if node is not None and node.text is None:
            self.wrong(node, "value.text", what)
        return (node.text or "").strip() if node else ""

    def name(self, node: Node | None, what: str) -> str:
        """Read a usable name, with single spaces. A missing or faulty one gives an empty string."""
        if node is None:
            return ""
        name = " ".join((node.text or "").split())
        if not is_usable_name(name):
            self.wrong(node, "value.name", what, limit=LONGEST_NAME)
            return ""
        return name

    def number(self, node: Node, what: str, low: float = -LARGEST_NUMBER, high: float = LARGEST_NUMBER) -> float:
        """Read a number from `low` to `high`, or note a fault and return a stand-in."""
        value = read_number(node.text or "")
        if value is None:
            self.wrong(node, "value.number", what)
        elif not low <= value <= high:
            self.wrong(node, "value.range", what, low=low, high=high)
        else:
            return value
        return max(low, min(high, 1))

    def whole(self, node: Node, what: str, low: int = 0, high: int = 10_000) -> int:
        """Read a whole number from `low` to `high`, or note a fault and return a stand-in."""
        value = self.number(node, what, low, high)
        if re.fullmatch(r"[1-9]\d?[.,]\d{3}", node.text or ""):
            self.wrong(node, "value.thousands", what)
        elif value != int(value):
            self.wrong(node, "value.whole", what)
        return int(value)

    def flag(self, node: Node, what: str) -> bool:
        """Read a yes or a no, or note a fault and return False."""
        flag = read_flag(node.text or "")
        if flag is None:
            self.wrong(node, "value.choice", what, choices=["yes", "no"])
        return bool(flag)

    def choice(self, node: Node, what: str, choices: Collection[W]) -> W:
        """Read one of the choices in either language, or note a fault and return the first."""
        chosen = cast(W | None, match_name(node.text or "", choices))
        if chosen is None:
            self.wrong(node, "value.choice", what, choices=list(choices))
        return chosen or next(iter(choices), cast(W, ""))

    def share(self, node: Node, what: str, most: int = 1) -> Fraction:
        """Read a fraction, a decimal or a percentage up to `most`, or note a fault and return 1."""
        text = (node.text or "").replace(",", ".").replace(" ", "")
        if re.fullmatch(r"\d{1,4}/[1-9]\d{0,3}|\d{0,4}\.?\d{1,6}%?", text):
            share = Fraction(text.rstrip("%")) / (100 if text.endswith("%") else 1)
            if share <= most:
                return share
        self.wrong(node, "value.share", what, most=most)
        return Fraction(1)

    def die(self, node: Node, what: str, allowed: Collection[int]) -> int:
        """Read one die such as `d8` and return its faces, or note a fault and return 6."""
        count, faces = read_dice(node.text or "") or (0, 0)
        if count != 1 or faces not in allowed:
            self.wrong(node, "value.choice", what, choices=[f"d{each}" for each in allowed])
            return 6
        return faces

    def span(self, node: Node, what: str) -> Span | None:
        """Read a range such as `1-10` as its two ends, or note a fault and return None."""
        span = read_span(node.text or "")
        if span is None:
            self.wrong(node, "value.span", what)
        return span

    @staticmethod
    def pair(node: Node) -> list[Node]:
        """Split what should be two figures, in a list or in one text, into its parts."""
        if node.items is not None:
            return node.items
        return [Node(node.line, each) for each in re.split(r"\s*[;x×]\s*|,?\s+", (node.text or "").strip())]

    def point(self, node: Node, what: str, low: float = -LARGEST_NUMBER) -> Point:
        """Read two numbers of at least `low`, or note a fault and return a stand-in."""
        parts = self.pair(node)
        if len(parts) != 2:
            texts = ",".join(part.text or "" for part in parts)
            ambiguous = "," in texts and len(parts) <= 4
            self.fault(node, "value.decimal_comma" if ambiguous else "value.point", what=what, text=texts[:60])
            return max(low, 0.0), max(low, 0.0)
        return self.number(parts[0], what, low), self.number(parts[1], what, low)
