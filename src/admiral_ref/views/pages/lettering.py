"""How much room a text takes on a chart, and the short tag that stands for a name where there is too little."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

# In sizes of the font, as Arial and its kin have them. A chart draws any other face to these widths.
ASCENT, HEIGHT = 0.93, 1.18
_WIDTHS = {
    letter: width
    for width, letters in {
        0.22: "ijl'’|",
        0.28: "ftI .,:;!/[]",
        0.33: 'r-()"',
        0.5: "cksvxyzJ",
        0.56: "abdeghnopquL0123456789#?_†",
        0.6: "FTZ+<=>~",
        0.67: "ABEKPSVXY&",
        0.72: "wCDHNRU",
        0.78: "GOQ",
        0.83: "mM",
        0.96: "W@%…",
    }.items()
    for letter in letters
}


@lru_cache(1024)
def text_width(text: str) -> float:
    """Estimate how wide the text is drawn, in sizes of the font."""

    def width(letter: str) -> float:
        is_wide = unicodedata.east_asian_width(letter) in "WF"
        return _WIDTHS.get(letter) or (1.0 if is_wide else 0.74 if letter.isupper() else 0.6)

    return round(sum(width(each) for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each)), 2)


def tags_for(names: Sequence[str]) -> list[str]:
    """Give each name a short tag of its own, such as Za for Zara. A name that is added changes no earlier tag."""
    tags: dict[str, str] = {}
    for name in names:
        tag = next(each for each in _possible_tags(name) if each.casefold() not in tags)
        tags[tag.casefold()] = tag
    return list(tags.values())


def _possible_tags(name: str) -> Iterator[str]:
    first, *rest = [letter for letter in name if letter.isalnum()] or ["?"]
    first = first.upper()
    if rest and rest[-1].isdigit():
        yield first + rest[-1]
    yield from (first + letter.lower() for letter in rest)
    yield first
    yield from (f"{first}{number}" for number in count(2))
