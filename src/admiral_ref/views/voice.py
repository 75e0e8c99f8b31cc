"""Codes and figures to sentences in one language.

In a wording, `{name}` is a figure, `{name:+}` a signed number and `{name:#thing}` a count with its noun.
A letter translates it: `t` a term, `o` an order, `s` a side, `n` a battle's name, `k` a file's key, `c` its value,
`a` an area's name, `f` what a formula works out, and `w` the step of a weapon.
In Italian, `s+` gives a side its article, and `s+di` a preposition too.
"""

import os
import re
from collections.abc import Callable
from copy import copy
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from admiral_ref.orders import italian
from admiral_ref.orders.vocabulary import ITALIAN_CHOICES, ITALIAN_HOUSE_NAMES, ITALIAN_KEYS, ITALIAN_SIDES
from admiral_ref.rules.facts.words import Origin
from admiral_ref.rules.modules import MODULES

if TYPE_CHECKING:
    from admiral_ref.rules.model.plane import Point
    from admiral_ref.rules.model.state import Game

LANGUAGES = ("en", "it")
TOPICS = ("advice", "setup")  # each has a file of wording, loaded when a key that begins so is first needed
_MOST_LISTED = 24
_ITALIAN_ON_WINDOWS = 0x10


class Voice:
    """The wording of one language. Call it with a key and figures to get a sentence."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.spells_out_places = False  # for players, who never type a position
        self._game: Callable[[], Game | None] = lambda: None
        core = import_module(f"admiral_ref.views.wording.{language}").WORDING
        self.wording: dict[str, str] = core | MODULES.wording(language)

    def __call__(self, key: str, /, **figures: Any) -> str:
        wrapped = {name: _Figure(self, value) for name, value in figures.items()}
        if key not in self.wording and (topic := key.partition(".")[0]) in TOPICS:
            self.wording |= import_module(f"admiral_ref.views.wording.{topic}").WORDING[self.language]
        return self.wording[key].format_map(wrapped)

    def following(self, game: "Callable[[], Game | None]") -> "Voice":
        """Return this voice for a screen, where positions are worded to suit the game that `game` returns."""
        voice = copy(self)
        voice._game = game
        return voice

    def for_game(self, game: "Game") -> "Voice":
        """Return this voice with positions worded to suit that game."""
        return self.following(lambda: game)

    @property
    def measured_table(self) -> "Point | None":
        """Return the table's size under `measure rough`. It is None otherwise, and for JSON, which follows no game."""
        game = self._game()
        return game.table if game and game.rough else None

    def term(self, word: str) -> str:
        """Translate one of our own words. A user's word, which we cannot know, stays as it is."""
        return self.wording.get(f"term.{word}", word)

    def area(self, name: str) -> str:
        """Translate the name that we gave an area, such as `smoke #2`. A user's name stays as it is."""
        kind, mark, number = name.partition(" #")
        return self.wording.get(f"area.{kind}", kind) + mark + number

    def side(self, name: str) -> str:
        """Translate the name of a bundled side or navy. A user's name stays as it is."""
        return self._translated(name, ITALIAN_SIDES)

    def key(self, word: str) -> str:
        """Translate a key as a user would write it in a file. One within another has a dot: `guns.total`."""
        return ".".join(
            self._translated(each, ITALIAN_KEYS, ITALIAN_CHOICES, ITALIAN_HOUSE_NAMES) for each in word.split(".")
        )

    def formula(self, key: str) -> str:
        """Say in words what the formula of that key works out, such as `fire (hull lost)`."""
        owner, _, part = key.rpartition(".")
        what = self.wording.get(f"works_out.{part}", part)
        return f"{self.term(owner)} ({what})" if owner else what

    def choice(self, word: str) -> str:
        """Translate a value as a user would write it in a file: here `beam` is an arc, and not a width."""
        return self._translated(word, ITALIAN_CHOICES, ITALIAN_HOUSE_NAMES, ITALIAN_KEYS)

    def title(self, name: str) -> str:
        """Translate a bundled scenario's title, of which a game keeps only the English."""
        if self.language == "en":
            return name
        from admiral_ref.files.definitions.scenario import bundled_titles

        return bundled_titles(self.language).get(name, name)

    def _translated(self, word: str, *tables: dict[str, str]) -> str:
        return italian.written(word, *tables) if self.language == "it" else word

    def order(self, text: str) -> str:
        """Translate the keywords of a written order."""
        from admiral_ref.orders.writing import in_italian

        if self.language != "it":
            return text
        # The dice of a risk are stored with the name that we gave its area.
        return re.sub(r'(?<=" in ")[^"]+', lambda name: self.area(name[0]), in_italian(text))

    def number(self, value: float) -> str:
        """Write a number to one decimal, as on a tape. One with two decimals, or a tiny one, keeps its digits."""
        usual = 1 if abs(value) >= 0.05 else 3
        decimals = 2 if abs(round(value, 2) - value) < 1e-9 else usual
        text = f"{value:.{decimals}f}".rstrip("0").rstrip(".")
        return self._with_decimal_mark("0" if text == "-0" else text)

    @staticmethod
    def beside(value: float, limit: float) -> float:
        """Round a value for showing beside a limit, but never so that 60.04 shows as the 60 which it is over."""
        shown = value if abs(round(value, 2) - value) < 1e-9 else round(value, 1)
        return round(limit + 0.1, 2) if value > limit + 1e-6 and shown <= limit + 1e-9 else shown

    def rounded(self, value: float, decimals: int = 1) -> str:
        """Write a number with exactly this many decimals."""
        return self._with_decimal_mark(f"{round(value, decimals) + 0.0:.{decimals}f}")

    def percent(self, share: float) -> str:
        """Write a share as a percentage, but never 0% for what can happen, nor 100% for what can fail."""
        if 0 < share < 0.0005 or 0.9995 <= share < 1:
            return self._with_decimal_mark("<0.1%" if share < 0.5 else ">99.9%")
        return self._with_decimal_mark(f"{100 * share:.1f}".removesuffix(".0")) + "%"

    def provenance(self, kind: Origin, source: str = "") -> str:
        """Word a value's mark: printed, reading, house, or the user's own with its source."""
        return self("mark.user", source=source) if kind == "user" else self.term(kind)

    def _with_decimal_mark(self, text: str) -> str:
        return text.replace(".", self.wording["decimal_mark"])


_STYLES = {
    "t": Voice.term,
    "o": Voice.order,
    "s": Voice.side,
    "k": Voice.key,
    "c": Voice.choice,
    "n": Voice.title,
    "a": Voice.area,
    "f": Voice.formula,
}


class _Figure:
    """A figure of a sentence, which formats itself in the styles that the module's docstring lists."""

    __slots__ = ("value", "voice")

    def __init__(self, voice: Voice, value: Any) -> None:
        self.voice, self.value = voice, value

    def __format__(self, style: str) -> str:
        value, voice = self.value, self.voice
        if style == "w":
            return voice(f"word.{value}")
        if isinstance(value, str) and style.startswith("s+"):
            return italian.with_article(voice.side(value), style.removeprefix("s+"))
        if isinstance(value, str):
            return _STYLES[style](voice, value) if style in _STYLES else value
        if isinstance(value, list | tuple):
            listed = [format(_Figure(voice, each), style) for each in value[:_MOST_LISTED]]
            return ", ".join(listed) + (", ..." if len(value) > _MOST_LISTED else "")
        if value is None:
            return "-"
        if style.startswith("#"):
            singular, plural = voice.wording[f"count.{style[1:]}"].split("|")
            return f"{value} {singular if abs(value) == 1 else plural}"
        return voice.number(value) if isinstance(value, float) else format(value, "+" if style == "+" else "")


@cache
def voice_of(language: str) -> Voice:
    return Voice(language)


def language_named(name: str) -> str | None:
    """Return the code of the language that a name such as `it_IT.UTF-8` or `Italiano` means, or None."""
    return name[:2].lower() if name[:2].lower() in LANGUAGES else None


def system_language() -> str:
    """Return the language that `ADMIRAL_LANG` or the system asks for, or else English."""
    if chosen := language_named(os.environ.get("ADMIRAL_LANG", "")):
        return chosen
    # LANGUAGE lists preferences, as in `fr:it:en`, and goes first. A script turns it off with LC_ALL=C.
    preferred = filter(None, map(language_named, os.environ.get("LANGUAGE", "").split(":")))
    if os.environ.get("LC_ALL") not in ("C", "POSIX") and (chosen := next(preferred, None)):
        return chosen
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if setting := os.environ.get(variable):
            return language_named(setting) or "en"
    if os.name == "nt":
        import ctypes

        primary = ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF  # type: ignore[attr-defined,unused-ignore]
        return "it" if primary == _ITALIAN_ON_WINDOWS else "en"
    return "en"
