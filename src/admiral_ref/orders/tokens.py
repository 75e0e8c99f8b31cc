"""A line cut into words, and a cursor that reads keywords, numbers and names from it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from admiral_ref.orders.keywords import CORE_KEYWORDS, Keywords
from admiral_ref.orders.names import Roster, Words, fold, words_of
from admiral_ref.orders.numbers import looks_numeric
from admiral_ref.orders.vocabulary import FROM_EDGE, JOINED, PLACED_WORDS, UNITS, YIELDING_SHOT_WORDS
from admiral_ref.rules.facts.language import ExtraWord, Incomplete, OrderTooLong

LONGEST_ORDER = 20_000
# A quote opens only at the start of a word, so that `note 6" guns` needs no care.
_QUOTED = r'(?<![^\s,:])(?:"(?:[^"]|"")*"|“[^”]*”)'
_TOKEN = re.compile(rf"({_QUOTED})|\S+")
_QUOTED_OR = {mark: re.compile(rf"{_QUOTED}|({re.escape(mark)})") for mark in "#,:*"}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_COPY = re.compile(r'\scopy\s(\{"sum":.*\})')


def marks_in(text: str, mark: str) -> list[int]:
    """Where it stands outside quotes."""
    return [match.start() for match in _QUOTED_OR[mark].finditer(text) if match[1]]


def split_at(text: str, mark: str) -> list[str]:
    cuts = marks_in(text, mark)
    return [text[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)]


def split_once(text: str, mark: str) -> tuple[str, str | None]:
    """At the first mark that is not in quotes, if there is one."""
    cut = next(iter(marks_in(text, mark)), None)
    return (text.strip(), None) if cut is None else (text[:cut].strip(), text[cut + 1 :].strip())


def split_copy(line: str) -> tuple[str, str | None]:
    """The order, and the sealed copy of cards or rules that `export` puts after it."""
    match = _COPY.search(line)
    head = line[: match.start()] if match else line
    if len(head) > LONGEST_ORDER:
        raise OrderTooLong(limit=LONGEST_ORDER)
    return head.translate(_INVISIBLE).strip(), match[1] if match else None


def first_word(line: str) -> tuple[str, str]:
    """It folded, and the rest as typed."""
    word, rest, *_ = *line.split(maxsplit=1), "", ""
    return fold(word), rest.strip()


def unquote(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _is_yielding_word(key: str) -> bool:
    return key in YIELDING_SHOT_WORDS or FROM_EDGE.fullmatch(key) is not None


class Token(NamedTuple):
    text: str
    key: str  # folded; empty for a quoted word, which is never a keyword
    start: int


class Found(NamedTuple):
    names: list[str]
    end: int
    whole: bool


class Cursor:
    def __init__(self, text: str, keywords: Keywords = CORE_KEYWORDS) -> None:
        self.text, self.keywords = text, keywords
        self.at = 0
        self.tokens: list[Token] = []
        for match in _TOKEN.finditer(text):
            if match[1]:
                self.tokens.append(Token(unquote(match[1]), "", match.start()))
            elif word := match[0].rstrip(","):
                self.tokens.append(Token(word, fold(word), match.start()))

    @property
    def left(self) -> int:
        return len(self.tokens) - self.at

    @property
    def key(self) -> str:
        return self.tokens[self.at].key if self.left else ""

    @property
    def on_number(self) -> bool:
        return looks_numeric(self.key)

    def take(self, usage: str) -> str:
        """The next word. `usage` is the keyword whose form to show if there is none."""
        if not self.left:
            raise Incomplete(usage=usage)
        self.at += 1
        return self.tokens[self.at - 1].text

    def figure(self, usage: str) -> str:
        """As `take`, passing over a unit that stands apart, as in `move 10 cm`."""
        text = self.take(usage)
        if self.key in UNITS or self.key == "o":
            self.at += 1
        return text

    def placed_word(self, *allowed: str) -> str | None:
        """Take the next word if it is one of these."""
        word = PLACED_WORDS.get(self.key)
        self.at += word in allowed
        return word if word in allowed else None

    @property
    def after_comma(self) -> bool:
        """Whether a comma follows the word just read."""
        last = self.tokens[self.at - 1]
        return self.text[last.start + len(last.text) :].lstrip().startswith(",")

    def rest(self) -> str:
        text = self.text[self.tokens[self.at].start :] if self.left else ""
        self.at = len(self.tokens)
        return text

    def finish(self, usage: str) -> None:
        if self.left:
            raise ExtraWord(word=self.tokens[self.at].text, usage=usage)

    def split_joined(self) -> None:
        """Read `v25` as `v 25`."""
        if joined := JOINED.fullmatch(self.key):
            start, word = self.tokens[self.at].start, "crit" if joined[1] == "c" else joined[1]
            self.tokens[self.at : self.at + 1] = [Token(word, word, start), Token(joined[2], joined[2], start)]

    def words(self, end: int) -> Words:
        return tuple(word for token in self.tokens[self.at : end] for word in words_of(token.text))

    def typed(self, end: int) -> str:
        return " ".join(token.text for token in self.tokens[self.at : end])

    def span(self, stops: Callable[[str], bool] | None = None) -> int:
        """Where a partial name ends: before the next keyword or number."""
        end, stops = self.at + 1, stops or self.keywords.is_step_word
        while self.key and end < len(self.tokens):
            key = self.tokens[end].key
            if not key or stops(key) or looks_numeric(key):
                break
            end += 1
        return end

    def whole_name(self, names: Roster, keep: int = 0) -> Found | None:
        last = min(self.at + (names.longest + 2 if self.key else 1), len(self.tokens) - keep)
        for end in range(last, self.at, -1):
            if name := names.whole.get(self.words(end)):
                return Found([name], end, True)
        return None

    def find(self, names: Roster, stops: Callable[[str], bool] | None = None) -> Found:
        """The name that comes next, where only steps can follow it."""
        whole, end = self.whole_name(names), self.span(stops)
        if whole and whole.end >= end:
            return whole
        partial = names.partial(self.words(end))
        if not partial and (later := [at for at in range(self.at + 1, end) if _is_yielding_word(self.tokens[at].key)]):
            end, partial = later[0], names.partial(self.words(later[0]))
            partial = [] if whole and whole.end >= end else partial
        return whole if whole and not partial else Found(partial, end, False)

    def accept(self, names: Roster, found: Found) -> str:
        name = names.one(self.typed(found.end), found.names)
        self.at = found.end
        return name

    def name(self, names: Roster, usage: str, keep: int = 0) -> str:
        """The name that comes next, where at least `keep` other words follow it."""
        whole = self.whole_name(names, keep)
        # In `hit MAS 501`, the 501 is hers, and the amount is missing.
        if self.left <= keep or (not whole and self.whole_name(names)):
            raise Incomplete(usage=usage)
        longest = min(self.span(), len(self.tokens) - keep)
        shorter = (Found(names.partial(self.words(end)), end, False) for end in range(longest, self.at, -1))
        found = whole or next((each for each in shorter if each.names), None)
        return self.accept(names, found or Found([], longest, False))
