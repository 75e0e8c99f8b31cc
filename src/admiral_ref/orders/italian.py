"""Translating our names, keys and values to and from Italian.

An English word is always read first, and so is a name that the user has given to something of their own.
"""

from collections.abc import Collection
from functools import lru_cache

from admiral_ref.orders.names import fold, words_of
from admiral_ref.orders.vocabulary import (
    ITALIAN_CHOICES,
    ITALIAN_FORMULA_WORDS,
    ITALIAN_HOUSE_NAMES,
    ITALIAN_KEYS,
    ITALIAN_SIDES,
)
from admiral_ref.rules.facts.language import NoSuchModule
from admiral_ref.rules.modules import MODULES

# The article of each side's name, to which a preposition is joined.
_ARTICLES = {
    **dict.fromkeys(("italia", "asse", "inghilterra"), "l'"),
    **dict.fromkeys(("regno unito", "giappone"), "il"),
    **dict.fromkeys(("germania", "francia", "norvegia", "gran bretagna"), "la"),
    **dict.fromkeys(("alleati", "stati uniti", "italiani", "inglesi", "americani"), "gli"),
    **dict.fromkeys(("britannici", "tedeschi", "francesi", "giapponesi", "norvegesi"), "i"),
}
_TABLES = (ITALIAN_KEYS, ITALIAN_CHOICES, ITALIAN_HOUSE_NAMES, ITALIAN_SIDES, ITALIAN_FORMULA_WORDS)
_PREPOSITION_STEMS = {"di": "de", "a": "a"}
_ENDINGS = {"il": "l", "la": "lla", "l'": "ll'", "gli": "gli", "i": "i"}
# Nobody remembers whether a key has one of these.
_LITTLE_WORDS = ("del", "dell", "della", "dei", "di", "l", "il", "la")


def written(word: str, *tables: dict[str, str]) -> str:
    """Return a word's Italian from the first table that has it. Any other word stays as it is."""
    return next((table[word].partition("|")[0] for table in tables if word in table), word)


def with_article(side: str, preposition: str = "") -> str:
    """Give a side's Italian name its article, after any preposition: `all'Asse`. An unknown name has none."""
    article = _ARTICLES.get(fold(side), "")
    if article and preposition in _PREPOSITION_STEMS:
        before = _PREPOSITION_STEMS[preposition] + _ENDINGS[article]
    else:
        before = f"{preposition} {article}".strip()
    return before + side if article == "l'" else f"{before} {side}".lstrip()


def english_for(text: str, among: Collection[str]) -> str | None:
    """Return the English word in `among` that the Italian text means, whatever its words' order, or None."""
    words = _sorted_words_but_articles(text)
    found = [word for word in among if words in _italian_forms(word)]
    return min(found, key=lambda word: _italian_forms(word)[words], default=None)


def modules_named(text: str) -> tuple[str, ...]:
    """Return the optional module that the text names in either language, or every one for `all`, or refuse it."""
    if (name := fold(text)) in MODULES.optional:
        return (name,)
    if name == "all" or english_for(name, ["all"]):
        return MODULES.optional
    if english := english_for(name, MODULES.optional):
        return (english,)
    raise NoSuchModule(modules=MODULES.optional)


def without_italian_repeats(words: Collection[str]) -> list[str]:
    """List the words, leaving out any that is only the Italian for another of them."""
    return [word for word in words if len(words) == 1 or not english_for(word, words)]


@lru_cache(maxsize=2048)
def _sorted_words_but_articles(text: str) -> tuple[str, ...]:
    return tuple(sorted(word for word in words_of(text.replace("_", " ")) if word not in _LITTLE_WORDS))


@lru_cache(maxsize=2048)
def _italian_forms(word: str) -> dict[tuple[str, ...], tuple[int, int]]:
    """Map each Italian form of a word to its place in our tables, which settles a form with two meanings."""
    forms: dict[tuple[str, ...], tuple[int, int]] = {}
    for number, table in enumerate(_TABLES):
        for form in table[word].split("|") if word in table else ():
            forms.setdefault(_sorted_words_but_articles(form), (number, list(table).index(word)))
    return forms
