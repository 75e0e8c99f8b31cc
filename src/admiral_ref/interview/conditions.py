"""When a modifier counts, in a manual's plain words: `target at 25-31 knots`, `within 10 cm`, `end-on`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from admiral_ref.files.io.values import match_key, match_name, read_span
from admiral_ref.interview.dialogue import BadAnswer, Dialogue
from admiral_ref.interview.document import Value
from admiral_ref.orders.names import fold
from admiral_ref.orders.numbers import write_number
from admiral_ref.rules.model.modifiers import FLAG_SUBJECTS, UNBOUNDED
from admiral_ref.views.starters import formula_in

# Words that change no meaning.
_FILLER = re.compile(
    r"\b(?:if|when|for|the|a|an|is|are|at|of|in|on|to|with|against|her|its|has|she|ship|doing|making|moving|this|turn"
    r"|se|quando|per|il|lo|la|l|i|un|una|e|di|da|del|dello|della|dell|al|alla|con|contro|va|ha|nave|che|nel|turno)\b|'s\b|'"
)
_TARGET = re.compile(r"\b(?:target|enemy|bersaglio|nemic[oa])\b")
_FIRER = re.compile(
    r"\b(?:own|firer|firing|fires?|attacker|attacking|shooter|propri[oa]|attaccante|tiratore|chi spara|spara|tiro)\b"
)
_AT_A_SHIP = re.compile(
    r"\b(?:(?:fir\w+|shoot\w*|tiro|spara\w*) )?(?:against|contro|(?:at|su) (?:an?|una?)|a (?:una )?nave)\b"
)
_FIRING_AT = re.compile(r"\b(?:fir\w+|shoot\w*|tiro|spara\w*) (?=(?:at|a|su)\b)")  # it tells of neither ship
_MEASURES = {
    "speed": r"speed|knots?|kts?|velocita|nod[oi]",
    "range": r"range|cm|distanza",
    "category": r"category|cat|size|categoria|stazza",
    "hull_percent": r"hull|left|%|scafo",
    "armour": r"armou?r|corazza",
    "shots_at_target": r"shots?|tiri",
}
_CATEGORIES = {
    r"battleships?|battlecruisers?|corazzat[ae]": "5",
    r"heavy cruisers?|incrociator[ei] pesant[ei]": "4",
    r"light cruisers?|incrociator[ei] legger[oi]": "3",
    r"cruisers?|incrociator[ei]": "3-4",
    r"destroyers?|cacciatorpedinier[ei]": "2",
}
_FIGURE = r"(\d+(?:[.,]\d+)?)"
_UNIT = r"( ?(?:cm|knots|kts|nodi|%))?"
# Ways to say a span, and how a ruleset does. `<` is none of a ruleset's.
_SPAN_WORDS = (
    (rf"(?:between|from|tra|fra|da) {_FIGURE} (?:and|to|e|a) {_FIGURE}", r"\1-\2"),
    (
        r"\b(\d+) (?:or|o) (\d+)\b",
        lambda found: f"{found[1]}-{found[2]}" if int(found[2]) == int(found[1]) + 1 else found[0],
    ),
    (rf"{_FIGURE}{_UNIT} (?:or|and|o|e) (?:more|over|above|faster|piu|oltre)\b", r"\1+\2"),
    (rf"{_FIGURE}{_UNIT} (?:or|and|o) (?:less|under|below|slower|meno)\b", r"0-\1\2"),
    (rf"(?:at least|almeno) {_FIGURE}", r"\1+"),
    (rf"(?:within|up to|at most|entro|fino a|al massimo)(?: i)? {_FIGURE}", r"0-\1"),
    (
        r"(?:above|over|beyond|(?:more|faster) than|oltre|sopra|piu di)(?: i)? (\d+)\b",
        lambda found: f"{int(found[1]) + 1}+",
    ),
    (rf"(?:below|under|(?:less|slower) than|sotto|meno di)(?: i| il)? {_FIGURE}", r"<\1"),
)
_SPAN = re.compile(rf"(?<!\w)<?{_FIGURE}(?: ?(?:-|to|a) ?{_FIGURE}|\+)?")
_FOR_EACH = re.compile(r"(.*?)\b(?:per|for each|for every|every|each|ogni)(?: full)?(?: (\d+))?\b(.+)")
_BEFORE_A_MARKER = {r"own marker|segnalino proprio": "attacker_has", r"(?:target )?marker|segnalino": "target_has"}


class Test(NamedTuple):
    """One condition as a formula, and as a key with its value if a ruleset has a key for it."""

    formula: str
    key: str = ""
    value: Value = None


_END_ON = r"end(?:-|.?on)?|punta"  # as it is left without its filler words
_STOPPED = r"stopped|stationary|dead water|ferm[oa]"
_TURNED = r"turn(?:ed|ing)|virat[oa]"
_OF_THE_FIRER = {
    _END_ON: Test('arc = "end-on"', "arc", "end-on"),
    r"beam|broadside|traverso|bordata": Test('arc = "beam"', "arc", "beam"),
    r"(?:over )?bow|ahead|forward|prua": Test("ahead"),
    r"(?:over )?stern|astern|aft|poppa": Test("astern"),
    r"(?:bow|ahead|prua) (?:or|o) (?:stern|astern|poppa)": Test('arc = "end-on"', "arc", "end-on"),
    r"raking|d? ?infilata": Test('target_arc = "end-on"', "target_arc", "end-on"),
    _STOPPED: Test("speed = 0", "attacker_speed", "0"),
    _TURNED: Test("attacker_turned", "attacker_turned", "yes"),
}
_OF_THE_TARGET = {
    rf"{_END_ON}|rak(?:ed|ing)": Test('target_arc = "end-on"', "target_arc", "end-on"),
    _STOPPED: Test("target_speed = 0", "target_speed", "0"),
    _TURNED: Test("target_turned", "target_turned", "yes"),
    r"new|nuovo": Test("not same_target", "same_target", "no"),
    r"same(?: as last)?|stesso(?: precedente| prima)?": Test("same_target", "same_target", "yes"),
    r"already fired": Test("shots_at_target >= 1", "shots_at_target", "1+"),
}


def with_categories(text: str) -> str:
    """Return the text with our categories for its kinds of ship, as in `battleship firing at destroyer`."""
    kinds = "|".join(_CATEGORIES)
    text = re.sub(rf"(?i)\b({kinds}) (?=(?:firing at|against|contro) )", r"own \1, ", text)
    text = re.sub(rf"(?i)\b(?:firing at|against|contro) (?:an? |una? )?(?=(?:{kinds})\b)", ", target ", text)
    for kind, category in _CATEGORIES.items():
        text = re.sub(rf"(?i)\b(?:{kind})\b", f"category {category}", text)
    return text


def with_plain_spans(text: str) -> str:
    """Return the text with its spans written as a ruleset has them, so that `over 30 knots` is `31+ knots`."""
    for pattern, written in _SPAN_WORDS:
        text = re.sub(pattern, written, text.replace("più", "piu"), flags=re.IGNORECASE)
    return text


class ConditionReader:
    """Reads the conditions of one row. Its `name` may tell whose figure is meant, and otherwise the owner is asked."""

    def __init__(self, talk: Dialogue, bands: Sequence[str], name: str) -> None:
        self._talk, self._bands, self._name = talk, bands, fold(name)

    def test_in(self, text: str) -> Test | None:
        """Read one condition, or return None if any word of it is not understood."""
        text = _FIRING_AT.sub("", _AT_A_SHIP.sub("target", fold(text)))
        words = _without(text, _FILLER)
        band_words = _without(words, re.compile(r"\b(?:range|band|distanza|gittata|fascia)\b"))
        if band := match_name(text, self._bands) or match_name(band_words, self._bands):
            return Test(f'band = "{band}"', "band", band)
        if flag := match_key(text, FLAG_SUBJECTS):
            return Test(flag, flag, "yes")
        if re.fullmatch(r"d(?:6|8|10|12)(?: (?:or |o )?d(?:6|8|10|12))*", words):
            dice = re.findall(r"d\d+", words)
            return Test(" or ".join(f"faces = {each[1:]}" for each in dice), "die", dice)
        rest = _without(words, _TARGET, _FIRER)
        could_be_either = re.fullmatch(f"{_STOPPED}|{_TURNED}", rest)
        is_targets = self._is_the_targets(words) if could_be_either else _TARGET.search(words)
        phrases = _OF_THE_TARGET if is_targets else _OF_THE_FIRER
        phrase = next((test for pattern, test in phrases.items() if re.fullmatch(pattern, rest)), None)
        return phrase or _marker_in(text) or self._span_in(text)

    def value_for_each(self, value: str, text: str) -> str | None:
        """Read `per 10 knots of target speed` as a formula of that value, or return None."""
        found = _FOR_EACH.fullmatch(fold(text))
        if not (found and (name := self._figure_in(f"{found[1]} {found[3]}"))):
            return None
        return formula_in(self._talk.voice, f"{value} * down({name} / {found[2]})" if found[2] else f"{value} * {name}")

    def _span_in(self, text: str) -> Test | None:
        """Return the test that a named figure is within the span in the text, or None if it has no usable span."""
        found = _SPAN.search(text)
        span = found and read_span(found[0].removeprefix("<"))
        if not (found and span and (name := self._figure_in(text.replace(found[0], " ", 1)))):
            return None
        low, high = map(write_number, span)
        # These could be points of hull, a list such as `1,2`, or a limit.
        if (name.endswith("percent") and "%" not in text) or (name != "range" and "." in low + high):
            return None
        if found[0].startswith("<"):
            return Test(f"{name} < {low}")
        if name.endswith(("range", "percent")) and low == high != "100":
            return None
        # A figure is rounded up before it meets a span of whole numbers.
        figure = f"up({name})" if name.endswith(("range", "percent")) and "." not in low + high else name
        limits = [f"{figure} >= {low}"] * bool(span[0]) + [f"{figure} <= {high}"] * (span[1] < UNBOUNDED)
        key = f"attacker_{name}" if name in ("speed", "category", "hull_percent") else name
        return Test(" and ".join(limits) or "yes", "" if key == "armour" else key, found[0])

    def _figure_in(self, text: str) -> str | None:
        """Return a formula's name for the figure that these words speak of, or None."""
        words = _without(text.replace("_", " ").replace("%", " % "), _FILLER)
        rest = _without(words, _TARGET, _FIRER).replace("percent", "%").split()
        fitting = (name for name, pattern in _MEASURES.items() if all(re.fullmatch(pattern, each) for each in rest))
        if not (rest and (name := next(fitting, None))):
            return None
        if name in ("range", "shots_at_target"):
            return name
        is_targets = not _FIRER.search(words) if name == "armour" else self._is_the_targets(words)
        return f"target_{name}" if is_targets else name

    def _is_the_targets(self, words: str) -> bool:
        """Say whether the words are about the target and not the firer. Ask if unclear, and refuse all but 1 or 2."""
        for text in (words, self._name):
            if _TARGET.search(text) or _FIRER.search(text):
                return bool(_TARGET.search(text))
        if (answer := self._talk.detail("setup.modifiers.whose")) not in ("1", "2"):
            raise BadAnswer("setup.not_offered", most=2)
        return answer == "1"


def _marker_in(text: str) -> Test | None:
    """Return the test for a marker that the text names, or None if it names none or holds a "not" or an "or"."""
    for words, key in _BEFORE_A_MARKER.items():
        if (found := re.fullmatch(rf"(?:{words}) (\D+)", text)) and not re.search(r"\b(?:no[tn]?|or?)\b", found[1]):
            return Test(f'{key}("{found[1]}")', key, found[1])
    return None


def _without(text: str, *patterns: re.Pattern[str]) -> str:
    for pattern in patterns:
        text = pattern.sub(" ", text)
    return " ".join(text.split())
