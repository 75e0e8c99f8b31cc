"""Turning the number of a likely answer, or a typed formula, into changes to the ruleset."""

import re

from admiral_ref.files.io.values import key_of
from admiral_ref.interview.answers import WEAPONS
from admiral_ref.interview.dialogue import BLANK, BadAnswer, Dialogue
from admiral_ref.interview.document import Changes, Document, Value
from admiral_ref.interview.questions import Question, Template
from admiral_ref.interview.rows import as_meant
from admiral_ref.views.starters import formula_in
from admiral_ref.views.voice import LANGUAGES, voice_of

_CARD_VALUES = ("bow", "stern", "penetration", "salvos")  # those that a likely answer may use
_BY_ARC = "if(ahead, bow, if(astern, stern, coefficient))"


def choice_in(text: str, question: Question) -> tuple[Template, list[str]]:
    """Return an answer's template, and what was typed after its number for the blanks. Refuse a number not offered."""
    first, *rest = text.split()
    is_numbered = first.isdecimal() and all(
        re.fullmatch(r"[\d.,]*d?\d+(?:\+\d+)?|\d+\+", each.lower()) for each in rest
    )
    if is_numbered and 1 <= int(first) <= len(question.choices):
        return question.choices[int(first) - 1], rest
    # A small number that is not on the list is more likely a slip than a figure of the manual's.
    if is_numbered and (question.names or int(first) < 10):
        raise BadAnswer("setup.not_offered", most=len(question.choices))
    assert question.typed
    return question.typed, []


def changes_for(talk: Dialogue, document: Document, question: Question, text: str) -> Changes:
    """Return the changes that an answer makes, with any card value that it needs. Ask for what goes in its blanks."""
    voice, (template, given) = talk.voice, choice_in(text, question)
    dice = re.findall(r"(?i)\b\d*d\d+\b", text) if template.get("torpedo_die") and template is question.typed else []
    if (
        len(dice) == 1
        and dice[0].lower().startswith(("d", "1d"))
        and not re.search(r"\b(?:roll|die|tiro|dado)\b", text)
    ):
        # The one die that is named is the attack's own, and no further one.
        text, given = text.replace(dice[0], formula_in(voice, "roll")), [dice[0].removeprefix("1")]
    filled = talk.blanks(str(list(template.values())), given)
    declared = {name: _declared_as(document, name) for name in _CARD_VALUES}
    changes: Changes = dict.fromkeys(question.owned)

    def spelt(word: re.Match[str]) -> str:
        if BLANK.fullmatch(name := word[0]):
            figure = re.sub(r"(?<=\d)\+$", "", filled[name])
            figure = f"d{figure}" if name == "D" and figure.isdecimal() else figure
            return figure if word.string == name or re.fullmatch(r"[\w.,]+", figure) else f"({figure})"
        if name not in declared:
            return formula_in(voice, name)
        if not (own := declared[name]):
            own = voice(f"setup.value.{name}")
            changes["card_values", own] = voice.choice("required")
        return own

    def written(value: Value, key: str) -> Value:
        if isinstance(value, dict):
            return {name: written(each, key) for name, each in value.items()}
        if value == "F":
            return as_meant(voice, text) if key.startswith(WEAPONS) and key != "torpedo_reload" else _figure(text)
        if key.startswith("guns.") and declared["bow"] and declared["stern"]:
            value = value.replace("coefficient", _BY_ARC)
        value = re.sub(r"\b[A-Za-z]\w*", spelt, value)
        return (value if question.names else _figure(value)) or None

    changes |= {tuple(key.split(".")): written(value, key) for key, value in template.items()}
    return changes


def _figure(text: str) -> str:
    """Return a typed figure as a setting takes it, so that `1/2 cm` and `1 cm per 2 knots` are 0.5."""
    share = re.fullmatch(
        r"(\d{1,4})(?:/| ?cm (?:per|for|(?:for |per )?every|(?:per )?ogni) )([1-9]\d{0,3})\s*(?:cm|knots|nodi)?", text
    )
    return f"{int(share[1]) / int(share[2]):g}" if share else text


def _declared_as(document: Document, name: str) -> str | None:
    """Return the name under which the file has that card value, in either language, or None."""
    spellings = [voice_of(each)(f"setup.value.{name}") for each in LANGUAGES]
    return next((key_of(each) for each in document.keys("card_values") if key_of(each) in spellings), None)
