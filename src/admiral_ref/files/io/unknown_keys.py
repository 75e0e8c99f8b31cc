"""What to say of a key that a file may not have: the key that was meant, or else how to say such a thing."""

from collections.abc import Collection

from admiral_ref.files.io.faults import FaultKey
from admiral_ref.orders.italian import written
from admiral_ref.orders.names import LONGEST_NAME, words_of
from admiral_ref.orders.vocabulary import ITALIAN_KEYS, OTHER_SPELLINGS

_SHORT_WORD, _SHORTEST_ABBREVIATION = 5, 3
# Each part of a file in which a formula could say more, known by a key that only it takes.
_WAYS_OUT: dict[str, FaultKey] = {
    "cm_per_knot": "advice.key.ruleset",
    "weapon": "advice.key.modifier",
    "target_armour": "advice.key.condition",
    "light_hits": "advice.key.step_condition",
    "lose_hull": "advice.key.effect",
    "may_fire": "advice.key.weapon",
    "armour": "advice.key.card",
}


def way_out(known: Collection[str]) -> FaultKey:
    """Return the wording's key of the advice on an unknown key. `known` tells which part of a file it is in."""
    return next((sentence for key, sentence in _WAYS_OUT.items() if key in known), "yaml.unknown_key")


def key_meant(text: str, known: Collection[str], in_italian: bool | None) -> tuple[str, str] | None:
    """Return the known key that the text is a slip for, and its spelling in the file's language, or None.

    A slip is a wrong letter or two, or a part of just one key. With no language, the nearer spelling is kept.
    """
    typed = _words(text[:LONGEST_NAME])
    spellings = [(key, form) for key in known for form in (key, *ITALIAN_KEYS.get(key, key).split("|"))]
    letters = "_".join(typed)
    most = 1 if len(letters) <= _SHORT_WORD else 2
    forms = ((each, "_".join(_words(each[1]))) for each in spellings)
    slips = {each: _slips_between(letters, form) for each, form in forms if abs(len(form) - len(letters)) <= most}
    found = sorted((each for each in slips if slips[each] <= most), key=slips.__getitem__)
    if not found:
        found = [each for each in spellings if _is_part_of(typed, _words(each[1]))]
        if len(dict(found)) != 1:
            return None
    key, form = found[0]
    return key, written(key, ITALIAN_KEYS) if (form != key if in_italian is None else in_italian) else key


def _words(key: str) -> tuple[str, ...]:
    return tuple(OTHER_SPELLINGS.get(word, word) for word in words_of(key.replace("_", " ")))


def _is_part_of(typed: tuple[str, ...], words: tuple[str, ...]) -> bool:
    """Say whether the typed words are the key's in another order, or some of them in a row, perhaps cut short."""

    def fits(part: str, word: str) -> bool:
        return part == word or (len(part) >= _SHORTEST_ABBREVIATION and word.startswith(part))

    starts = range(len(words) - len(typed) + 1)
    return sorted(typed) == sorted(words) or any(all(map(fits, typed, words[at:])) for at in starts)


def _slips_between(one: str, other: str) -> int:
    """Count the letters to add, drop, change or swap with a neighbour, to turn one text into the other."""
    rows = [list(range(len(other) + 1))]
    for i, letter in enumerate(one, 1):
        row = [i]
        for j, wanted in enumerate(other, 1):
            row.append(min(rows[-1][j] + 1, row[-1] + 1, rows[-1][j - 1] + (letter != wanted)))
            if i > 1 and j > 1 and (letter, one[i - 2]) == (other[j - 2], wanted):
                row[-1] = min(row[-1], rows[-2][j - 2] + 1)
        rows.append(row)
    return rows[-1][-1]
