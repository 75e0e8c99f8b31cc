"""The page's own words for rulings and refusals, where the prompt's would tell a player to type something."""

import re
from collections.abc import Iterable
from copy import copy
from functools import cache

from admiral_ref.rules.facts.base import Refusal
from admiral_ref.views.blocks import Block, Grid, Line, harmless, plain_lines
from admiral_ref.views.phone.shapes import LinePart
from admiral_ref.views.rulings import refusal_text
from admiral_ref.views.voice import Voice, voice_of

_OWN = "phone.say."
_TONES = {"bold": "head", "bold red": "alarm", "red": "alarm", "yellow": "caution", "dim": "aside"}
# Only a typed line meets these, so their advice on typing stays.
_OF_TYPING = ("bad_order", "bad_number", "bad_deck", "unknown_name", "ambiguous_name", "range_needed", "arc_needed")


@cache
def _own_sentences(language: str) -> dict[str, str]:
    return {key.removeprefix(_OWN): text for key, text in voice_of(language).wording.items() if key.startswith(_OWN)}


def page_voice(voice: Voice) -> Voice:
    """Return the voice with each sentence `phone.say.KEY` in place of `KEY`, and with positions in full."""
    own = copy(voice)
    own.wording = voice.wording | _own_sentences(voice.language)
    own.spells_out_places = True
    return own


def lines_part(blocks: Iterable[Block]) -> list[LinePart]:
    """Turn blocks of text into the JSON that a page draws."""
    parts: list[LinePart] = []
    for block in blocks:
        if isinstance(block, Line):
            parts.append({"text": harmless(block.text), "tone": _TONES.get(block.style, ""), "indent": block.indent})
        elif isinstance(block, Grid):
            parts.append({"headers": list(block.headers), "rows": [list(row) for row in block.rows]})
        else:
            parts.append({"text": harmless("\n".join(plain_lines([block]))), "tone": "plot", "indent": 0})
    return parts


def sentences_of(text: str) -> list[str]:
    return re.split(r"(?<=[.!?]) +", text)


def page_refusal_lines(voice: Voice, refusal: Refusal, *, to_a_side: bool) -> list[Line]:
    """Word a refusal with the way out that a page has, in place of any order to type."""
    text = refusal_text(voice, refusal)
    if refusal.code in _OF_TYPING:
        is_the_referees = to_a_side and refusal.advises_referees_order()
        return [Line(text), *([Line(voice("phone.ask_the_referee"))] if is_the_referees else [])]
    first, *rest = sentences_of(text)
    keys = (f"phone.way_out.{refusal.key}", f"phone.way_out.{refusal.code}")
    way_out = [voice(key) for key in keys if key in voice.wording][:1]
    return [Line(" ".join([first, *(each for each in rest if "`" not in each), *way_out]))]
