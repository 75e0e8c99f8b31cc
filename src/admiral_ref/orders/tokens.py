"""A line cut into words, and a cursor that reads keywords, numbers and names from it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from admiral_ref.orders import vocabulary
from admiral_ref.orders.keywords import CORE_KEYWORDS, Keywords
from admiral_ref.orders.names import Roster, Words, fold, words_of
from admiral_ref.orders.numbers import looks_numeric
from admiral_ref.orders.vocabulary import EDGE_WITH_FIGURE, KEYWORD_WITH_FIGURE, PLACED_WORDS, YIELDING_SHOT_WORDS
from admiral_ref.rules.facts.language import ExtraWord, Incomplete, OrderTooLong

LONGEST_ORDER = 20_000
# A quote opens only at the start of a word, so that `note 6" guns` needs no care.
_QUOTED = r'(?<![^\s,:])(?:"(?:[^"]|"")*"|“[^”]*”)'
_TOKEN = re.compile(rf"({_QUOTED})|\S+")
_QUOTED_OR = {mark: re.compile(rf"{_QUOTED}|({re.escape(mark)})") for mark in "#,:*"}
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060"))
_COPY = re.compile(r'\scopy\s(\{"sum":.*\})')


def unquoted_indexes_of(text: str, mark: str) -> list[int]:
    return [match.start() for match in _QUOTED_OR[mark].finditer(text) if match[1]]


def split_outside_quotes(text: str, mark: str) -> list[str]:
    cuts = unquoted_indexes_of(text, mark)
    return [text[start + 1 : end].strip() for start, end in zip([-1, *cuts], [*cuts, len(text)], strict=True)]


def split_list(text: str, usage: str) -> list[str]:
    """Split the text at its commas outside quotes, and refuse the line if that gives no item."""
    items = [item for item in split_outside_quotes(text, ",") if item]
    if not items:
        raise Incomplete(usage=usage)
    return items


def split_once(text: str, mark: str) -> tuple[str, str | None]:
    """Split the text at the first mark outside quotes. The second part is None if there is no such mark."""
    cuts = unquoted_indexes_of(text, mark)
    return (text[: cuts[0]].strip(), text[cuts[0] + 1 :].strip()) if cuts else (text.strip(), None)


def split_copy(line: str) -> tuple[str, str | None]:
    """Split a line into its order and `export`'s sealed copy of cards or rules, or None. Refuse an order too long."""
    match = _COPY.search(line)
    head = line[: match.start()] if match else line
    if len(head) > LONGEST_ORDER:
        raise OrderTooLong(limit=LONGEST_ORDER)
    return head.translate(_INVISIBLE).strip(), match[1] if match else None


def first_word(line: str) -> tuple[str, str]:
    """Split a line into its folded first word and the rest as it was typed."""
    word, rest, *_ = *line.split(maxsplit=1), "", ""
    return fold(word), rest.strip()


def unquote(text: str) -> str:
    return text[1:-1].replace('""', '"') if re.fullmatch(_QUOTED, text) else text


def quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'


def _may_end_a_name(key: str) -> bool:
    """Say whether a word such as `raking` or `e40` ends a partial name that would otherwise fit no ship."""
    return key in YIELDING_SHOT_WORDS or EDGE_WITH_FIGURE.fullmatch(key) is not None


class Token(NamedTuple):
    text: str
    key: str  # folded; empty for a quoted word, which is never a keyword
    start: int


class NameMatch(NamedTuple):
    """The names that fit the next words, the index after those words, and whether they give a name in full."""

    names: list[str]
    end: int
    whole: bool


class Cursor:
    """A line's words, and the index `at` of the next one to be read."""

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
        """Count the words that are still to be read."""
        return len(self.tokens) - self.at

    @property
    def key(self) -> str:
        """Return the next word folded, without taking it. It is empty at the end, and for a quoted word."""
        return self.tokens[self.at].key if self.left else ""

    @property
    def is_next_a_number(self) -> bool:
        return looks_numeric(self.key)

    def copy(self) -> "Cursor":
        """Return a cursor at the same word, with which to look ahead."""
        ahead = Cursor("", self.keywords)
        ahead.text, ahead.tokens, ahead.at = self.text, list(self.tokens), self.at
        return ahead

    def take(self, usage: str) -> str:
        """Take the next word. If there is none, refuse the line and show the form of the keyword `usage`."""
        if not self.left:
            raise Incomplete(usage=usage)
        self.at += 1
        return self.tokens[self.at - 1].text

    def figure(self, usage: str) -> str:
        """Take the next word, and pass over a unit of measure that stands after it, as in `move 10 cm`."""
        text = self.take(usage)
        if self.key in vocabulary.UNITS_OF_MEASURE or self.key == "o":
            self.at += 1
        return text

    def take_if_one_of(self, *allowed: str) -> str | None:
        """Take the next word if it is a form of one of these `PLACED_WORDS`, and return which, or else None."""
        word = PLACED_WORDS.get(self.key)
        if word not in allowed:
            return None
        self.at += 1
        return word

    @property
    def is_after_a_comma(self) -> bool:
        last = self.tokens[self.at - 1]
        return self.text[last.start + len(last.text) :].lstrip().startswith(",")

    def rest(self) -> str:
        """Take the rest of the line, as it was typed."""
        text = self.text[self.tokens[self.at].start :] if self.left else ""
        self.at = len(self.tokens)
        return text

    def required_rest(self, usage: str) -> str:
        """Take the rest of the line, and refuse the line if there is none."""
        if not self.left:
            raise Incomplete(usage=usage)
        return self.rest()

    def finish(self, usage: str) -> None:
        """Refuse the line if any word is left unread."""
        if self.left:
            raise ExtraWord(word=self.tokens[self.at].text, usage=usage)

    def split_joined(self) -> None:
        """Split the next word in two if it joins a keyword to a figure, so that `v25` reads as `v 25`."""
        if joined := KEYWORD_WITH_FIGURE.fullmatch(self.key):
            start, word = self.tokens[self.at].start, "crit" if joined[1] == "c" else joined[1]
            self.tokens[self.at : self.at + 1] = [Token(word, word, start), Token(joined[2], joined[2], start)]

    def words(self, end: int) -> Words:
        """Return the folded words from here up to the index `end`, without taking them."""
        return tuple(word for token in self.tokens[self.at : end] for word in words_of(token.text))

    def typed(self, end: int) -> str:
        """Return the words from here up to the index `end` as they were typed, without taking them."""
        return " ".join(token.text for token in self.tokens[self.at : end])

    def end_of_partial_name(self, stops: Callable[[str], bool] | None = None) -> int:
        """Return the index at which a partial name ends: that of the next keyword, number or quoted word."""
        end, stops = self.at + 1, stops or self.keywords.is_step_word
        while self.key and end < len(self.tokens):
            key = self.tokens[end].key
            if not key or stops(key) or looks_numeric(key):
                break
            end += 1
        return end

    def whole_name(self, names: Roster, keep: int = 0) -> NameMatch | None:
        """Find the longest full name that comes next and leaves `keep` words, without taking it, or return None."""
        last = min(self.at + (names.longest + 2 if self.key else 1), len(self.tokens) - keep)
        for end in range(last, self.at, -1):
            if name := names.whole.get(self.words(end)):
                return NameMatch([name], end, True)
        return None

    def find(self, names: Roster, stops: Callable[[str], bool] | None = None) -> NameMatch:
        """Find the names that fit the next words, where only steps can follow, without taking them."""
        whole, end = self.whole_name(names), self.end_of_partial_name(stops)
        if whole and whole.end >= end:
            return whole
        partial = names.partial(self.words(end))
        if not partial and (later := [at for at in range(self.at + 1, end) if _may_end_a_name(self.tokens[at].key)]):
            end, partial = later[0], names.partial(self.words(later[0]))
            partial = [] if whole and whole.end >= end else partial
        return whole if whole and not partial else NameMatch(partial, end, False)

    def find_before_end_on(self, names: Roster, stops: Callable[[str], bool] | None = None) -> NameMatch:
        """Find a target's name again, where it fitted no ship, taking an `e` after it for `end-on`."""
        ends_a_name = stops or self.keywords.is_step_word
        return self.find(names, lambda key: key == vocabulary.END_ON_SHORT or ends_a_name(key))

    def accept(self, names: Roster, found: NameMatch) -> str:
        """Take the words of a match and return its name. Refuse it unless exactly one name fits."""
        name = names.one(self.typed(found.end), found.names)
        self.at = found.end
        return name

    def name(self, names: Roster, usage: str, keep: int = 0) -> str:
        """Take the next name, leaving `keep` words, and return it in full. Refuse it unless exactly one name fits."""
        whole = self.whole_name(names, keep)
        # In `hit MAS 501`, the 501 is hers, and the amount is missing.
        if self.left <= keep or (not whole and self.whole_name(names)):
            raise Incomplete(usage=usage)
        longest = min(self.end_of_partial_name(), len(self.tokens) - keep)
        shorter = (NameMatch(names.partial(self.words(end)), end, False) for end in range(longest, self.at, -1))
        found = whole or next((each for each in shorter if each.names), None)
        return self.accept(names, found or NameMatch([], longest, False))
