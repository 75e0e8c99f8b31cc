"""Matching names without case or accents: whole, then a run of whole words, then one cut short."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from admiral_ref.rules.facts.language import AmbiguousName, MisspeltName, UnknownName, UnusableName

Words = tuple[str, ...]
LONGEST_NAME = 100
CLOSE_MATCH = 0.75  # as alike as two names of four letters that differ in one
_DIVIDERS = re.compile(r"[\s'`\-.,()]+")
_TYPOGRAPHIC_DIVIDERS = dict.fromkeys(map(ord, "’‘ʼ´‐‑–—−"), " ")
_BLANKS = "\u115f\u1160\u2800"  # to Unicode they are letters and a symbol
# Letters that carry their accent in the stroke, which Unicode does not take apart.
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "´": "'"})


def fold(text: str) -> str:
    """Return the text in lower case and without accents."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_STROKED))
    return "".join(each for each in letters if not unicodedata.combining(each)).casefold()


@lru_cache(maxsize=4096)
def words_of(text: str) -> Words:
    """Split a name into its folded words, at spaces and punctuation."""
    folded = fold(text)
    return tuple(filter(None, _DIVIDERS.split(folded if folded.isascii() else folded.translate(_TYPOGRAPHIC_DIVIDERS))))


def is_usable_name(name: str) -> bool:
    has_control = any(unicodedata.category(each) in ("Cc", "Cs", "Zl", "Zp") for each in name)
    shows = any(unicodedata.category(each)[0] not in "CZM" for each in "".join(words_of(name)).strip(_BLANKS))
    return shows and len(name) <= LONGEST_NAME and not has_control


def checked_name(text: str) -> str:
    """Return a new name with single spaces, or refuse it if it is blank, too long or has control characters."""
    name = " ".join(text.split())
    if not is_usable_name(name):
        raise UnusableName(name=name[:40])
    return name


def nearest(word: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the choice spelt most like the word, or None. One word of a longer choice must be a close match."""
    from difflib import get_close_matches

    whole = {" ".join(words_of(choice)): choice for choice in choices}
    parts = {part: choice for name, choice in whole.items() for part in name.split()}
    typed = " ".join(words_of(word[:LONGEST_NAME]))
    candidates = [*whole, *get_close_matches(typed, parts, n=1, cutoff=max(cutoff, CLOSE_MATCH))]
    close = get_close_matches(typed, candidates, n=1, cutoff=cutoff)
    return (parts | whole)[close[0]] if close else None


class Roster:
    """A set of names, to be found from the whole or a part of one."""

    def __init__(self, names: Iterable[str]) -> None:
        self.whole = {words_of(name): name for name in names}
        self.longest = max(map(len, self.whole), default=0)

    def runs(self, words: Words) -> list[str]:
        """List the names that hold these whole words in a row."""
        size = len(words)
        return [
            name
            for own, name in self.whole.items()
            if size and words[0] in own and any(own[at : at + size] == words for at in range(len(own)))
        ]

    def cut_short(self, words: Words) -> list[str]:
        """List the names that hold these words in a row, where the last may be only the start of a word."""
        # A lone number is far more likely a die than the beginning of MAS 501.
        if not words or (len(words) == 1 and words[0].isdigit()):
            return []
        first, last = words[:-1], words[-1]
        return [
            name
            for own, name in self.whole.items()
            if any(
                own[at].startswith(last) and own[at - len(first) : at] == first for at in range(len(first), len(own))
            )
        ]

    def partial(self, words: Words) -> list[str]:
        """List the names that hold these whole words, or else those that do with the last word cut short."""
        return self.runs(words) or self.cut_short(words)

    def matches(self, text: str) -> list[str]:
        """List the name that the text gives in full, or else all those that it gives in part."""
        words = words_of(text)
        return [self.whole[words]] if words in self.whole else self.partial(words)

    def one(self, text: str, found: list[str] | None = None) -> str:
        """Return the only name that fits the text, or the only one already `found`. Refuse none, or several."""
        found = self.matches(text) if found is None else found
        if len(found) > 1:
            raise AmbiguousName(name=text, matches=found)
        if not found:
            guess = nearest(text, self.whole.values())
            raise MisspeltName(name=text, guess=guess) if guess else UnknownName(name=text)
        return found[0]


@lru_cache(maxsize=64)
def roster(names: tuple[str, ...]) -> Roster:
    """Return a cached `Roster` of these names."""
    return Roster(names)
