"""Reading a ruleset's formulas, with the tables and card values that they may name."""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from itertools import pairwise
from typing import Any, NamedTuple

from admiral_ref.files.definitions.cards import ENTRY_KEYS
from admiral_ref.files.io.values import ValueReader, key_of, match_key, read_flag, read_span
from admiral_ref.orders.italian import english_for, written
from admiral_ref.orders.names import fold, nearest
from admiral_ref.orders.numbers import plain_minus
from admiral_ref.orders.vocabulary import ITALIAN_FORMULA_WORDS, ITALIAN_KEYS, ITALIAN_SIDES, SPAN_TO
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.formulas import TooManyCases
from admiral_ref.rules.facts.words import RELOAD, SINKING
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.formulas import figures, parsing
from admiral_ref.rules.model.formulas.figures import TARGET
from admiral_ref.rules.model.formulas.formula import Formula, Gives, WrittenTable, table_of
from admiral_ref.rules.model.formulas.parsing import IsWord, Unreadable
from admiral_ref.rules.model.formulas.terms import Figure, exact
from admiral_ref.rules.model.modifiers import UNBOUNDED
from admiral_ref.rules.modules import MODULES

MOST_NAMES, MOST_CELLS, MOST_KEYS = 50, 2000, 3
_ARCS = ("beam", "end-on")
_ATTACKER = "attacker_"
_OF_MODULES = tuple(name for name in MODULES.card_fields if name != "points")
_BUILT_IN = (*figures.SHIP_NAMES, *figures.SHOT_NAMES, *figures.WORKED_NAMES, *figures.SIDE_NAMES, *_OF_MODULES)
_FUNCTIONS_AND_SIGNS = (*parsing.FUNCTIONS, *parsing.KEYWORDS)
_SIGNED = r"([+-]?\d{1,5})"
_SIGNED_SPAN = re.compile(rf"{_SIGNED}(?: ?(?:-|\.\.|{SPAN_TO}) ?{_SIGNED})?")
_NEAR = 0.75
# What each step of a shot gives, and how many of `WORKED_NAMES` are known by then.
_STEPS: dict[str, tuple[Gives, int]] = {
    "may_fire": ("condition", 1),
    "total": ("whole", 2),
    "hits": ("condition", 3),
    "heavy": ("condition", 3),
    "heavy_damage": ("count", 4),
    "light_damage": ("count", 4),
    "critical": ("condition", 4),
}


class Place(NamedTuple):
    """What a formula may use where it stands."""

    names: Collection[str]
    dice: bool = False
    counts: bool = True  # `has`, and in a shot `target_has`


class FormulaReader:
    """Reads one file's formulas. For a bad one it notes a fault, and returns None."""

    def __init__(
        self, reader: ValueReader, top: dict[str, Node], bands: Collection[str], ours: Collection[str]
    ) -> None:
        """Read the file's tables and card values. `ours` has those of our criticals and timers that it keeps."""
        self.reader, self._bands, self._ours = reader, bands, ours
        self.lines: dict[str, Node] = {}  # of each formula, by its key
        self.tables: dict[str, WrittenTable] = {}
        self._cells, self._faulty_tables = 0, set[str]()
        declared = self._named_entries(top.get("card_values"), "card_values", ())
        self._own_names = [name for name, _ in declared]
        for name, node in self._named_entries(top.get("tables"), "tables", self._own_names):
            faults, rows = len(reader.faults), self._read_table(node, name, 1)
            if len(reader.faults) == faults:
                self.tables[name] = rows
            else:
                self._faulty_tables.add(name)
        self.card_values: dict[str, Formula | None] = {}
        for name, node in declared:
            place = Place((*figures.PRINTED_NAMES, *self.card_values), counts=False)
            is_required = match_key(node.text, ["required"])
            self.card_values[name] = None if is_required else self.read(node, f"card_values.{name}", "whole", place)

    def of_a_ship(self, *, dice: bool) -> Place:
        return Place((*figures.SHIP_NAMES, *_OF_MODULES, *self._own_names), dice)

    def of_a_shot(self, known: Iterable[str] = (), *, dice: bool) -> Place:
        """Return the place of a shot's formula, by which these of `WORKED_NAMES` are known."""
        ship = self.of_a_ship(dice=dice).names
        return Place((*ship, *(TARGET + name for name in ship), *figures.SHOT_NAMES, *known), dice)

    def of_a_step(self, step: str) -> tuple[Gives, Place]:
        """Return what a weapon's formula for that step gives, and its place."""
        if step == "salvos":
            return "count", Place([name for name in self.of_a_ship(dice=False).names if name != "side"])
        gives, known = _STEPS[step]
        return gives, self.of_a_shot(figures.WORKED_NAMES[:known], dice=step != "may_fire")

    @staticmethod
    def of_the_initiative() -> Place:
        return Place(figures.SIDE_NAMES, counts=False)

    def read(self, node: Node, key: str, gives: Gives, place: Place) -> Formula | None:
        """Read a formula for that place, or return None if it is faulty. `key` says where it stands: `guns.total`."""
        text = " ".join((node.text or "").split())
        if node.text is None or node.blank:
            self.reader.fault(node, "value.empty" if node.blank else "formula.not_text", what=key)
            return None
        try:
            meanings = self._meanings(text)
            called = {meanings.get(token.text, token.text.lower()) for token in parsing.tokens_of(text)}
            if called & self._faulty_tables:
                return None
            formula = Formula(
                key, gives, text, meanings, {name: self.tables[name] for name in sorted(called & self.tables.keys())}
            )
            self._check(formula, place)
        except Unreadable as error:
            self.reader.fault(
                node, "formula", what=key, text=text[:80], problem=(f"formula.{error.problem}", error.figures)
            )
        except Refusal as refusal:
            self.reader.fault(node, refusal)
        else:
            self.lines[key] = node
            return formula
        return None

    def _meanings(self, text: str) -> dict[str, str]:
        """Return our spelling of each name and quoted word in the text that is typed otherwise."""
        found = {}
        for kind, typed, _ in parsing.tokens_of(text):
            if kind == "name" and (name := self._name_meant(typed)) != typed.lower():
                found[typed] = name
            elif kind == "word" and (word := self._word_meant(typed[1:-1].strip())) != typed[1:-1].strip().casefold():
                found[typed] = word
        return found

    def _name_meant(self, typed: str) -> str:
        """Return our name for a name in either language. The file's own names go first."""
        key, own = key_of(typed), (*self._own_names, *self.tables, *self._faulty_tables)
        if key in (*own, *_FUNCTIONS_AND_SIGNS):
            return key
        # A figure goes before a function, as `velocita_massima` is also the Italian for a scenario's `max`.
        if name := match_key(key, _BUILT_IN) or match_key(key, (*_FUNCTIONS_AND_SIGNS, "die")):
            return "faces" if name == "die" else name
        words = key.split("_")
        for role in (TARGET, _ATTACKER):
            rest = [word for word in words if not match_key(word, [role[:-1]])]
            ship = self.of_a_ship(dice=False).names
            if len(rest) < len(words) and (name := match_key("_".join(rest), ship)):
                return name if role == _ATTACKER else TARGET + name
        return key or typed.lower()

    def _word_meant(self, typed: str) -> str:
        """Return our spelling of a band, an arc, a critical, a marker or a navy."""
        word, known = " ".join(fold(typed).split()), (*self._bands, *self._ours, *_ARCS)
        same = next((each for each in known if key_of(each) == key_of(word)), None)
        return same or (english_for(word, (*known, *ITALIAN_SIDES)) or word).casefold()

    def _check(self, formula: Formula, place: Place) -> None:
        """Raise what is wrong with a formula in that place. One with no name is worked out, to find any fault in it."""
        for name in formula.names:
            if ":" in name:
                if not place.counts or (name.startswith(TARGET) and "range" not in place.names):
                    raise Unreadable("not_here", word=name.partition(":")[0])
            elif name not in place.names:
                raise self._unknown_name(name, formula, place)
        if formula.dice and not place.dice:
            raise Unreadable("no_dice")
        for term in formula.root.walk():
            if isinstance(term, IsWord) and isinstance(figure := term.parts[0], Figure):
                choices = self._bands if figure.name == "band" else _ARCS if figure.name.endswith("arc") else None
                if choices and term.word.forms.isdisjoint(choices):
                    raise Unreadable("no_such_word", word=term.word.number, choices=list(choices))
        if not formula.names and formula.dice < 4:
            with suppress(TooManyCases):
                formula.chances({})

    def _unknown_name(self, name: str, formula: Formula, place: Place) -> Unreadable:
        typed = next((word for word, meant in formula.meanings.items() if meant == name), name)
        if name in (*self.tables, *parsing.FUNCTIONS):
            return Unreadable("needs_brackets", word=typed)
        if name.removeprefix(TARGET) in (*_BUILT_IN, *self._own_names):
            return Unreadable("not_here", word=typed)
        spellings = [*place.names, *(written(each, ITALIAN_FORMULA_WORDS, ITALIAN_KEYS) for each in place.names)]
        guess = nearest(name, spellings, _NEAR)
        return Unreadable("unknown_name.guess" if guess else "unknown_name", word=typed, guess=guess)

    def _named_entries(self, node: Node | None, what: str, taken: Collection[str]) -> list[tuple[str, Node]]:
        """Read the card values or the tables, noting a fault for a name that a formula could not use."""
        found, entries = [], self.reader.entries(node, what)
        if node and len(entries) > MOST_NAMES:
            self.reader.fault(node, "value.too_many", what=what, limit=MOST_NAMES)
        for key, value in entries[:MOST_NAMES]:
            name = key_of(key.text or "")
            is_ours = name in (*_BUILT_IN, *taken, *self._bands, RELOAD, SINKING, "status") or match_key(
                name, (*_FUNCTIONS_AND_SIGNS, *ENTRY_KEYS)
            )
            if len(name) > 60 or [token.kind for token in parsing.tokens_of(name)] != ["name"]:
                self.reader.wrong(key, "formula.bad_name", what)
            elif is_ours or name.startswith((TARGET, _ATTACKER)):
                self.reader.wrong(key, "formula.name_taken", what)
            else:
                found.append((name, value))
        return found

    def _read_table(self, node: Node, what: str, depth: int) -> WrittenTable:
        """Read a table's rows, noting any faults. Each is a span or a word, with a figure, dice or another table."""
        reader, rows, keys = self.reader, [], []
        if not node.pairs or depth > MOST_KEYS:
            reader.fault(node, "formula.table", what=what, limit=MOST_KEYS)
            return []
        faults = len(reader.faults)
        for key, value in node.pairs:
            self._cells += 1
            if self._cells > MOST_CELLS:
                reader.fault(key, "value.too_many", what="tables", limit=MOST_CELLS)
                reader.finish()
            span, typed = _span_of_a_row(key.text or ""), (key.text or "").strip()
            if not span and not typed[:1].isalpha():
                reader.wrong(key, "value.span", what)
            words = [] if span else sorted({self._word_meant(typed), typed.casefold()})
            cell = self._read_table(value, what, depth + 1) if value.text is None else self._read_cell(value, what)
            rows.append([*(str(exact(each)) for each in span or (0, 0)), words, cell])
            keys.append(key)
        if len(reader.faults) == faults:
            self._check_rows(rows, keys, what)
        return rows

    def _read_cell(self, node: Node, what: str) -> str:
        """Read a figure or some dice, and return its text. As in a printed table, a dash is 0."""
        text = plain_minus(node.text or "").strip()
        if text in ("-", "—") or (text.isalpha() and read_flag(text) is not None):
            return "1" if read_flag(text) else "0"
        if any(token.kind in ("name", "word") and token.text != "x" for token in parsing.tokens_of(text[:100])):
            self.reader.wrong(node, "formula.cell", what)
        else:
            self.read(node, f"tables.{what}", "whole", Place((), dice=True, counts=False))
        return text

    def _check_rows(self, rows: WrittenTable, keys: list[Node], what: str) -> None:
        """Note a fault for a row that is not like the first, or that covers a figure or a word of another."""

        def shape(row: list[Any]) -> object:
            return bool(row[2]), None if isinstance(row[3], str) else table_of(row[3]).keys_are_words

        if odd := next((key for key, row in zip(keys, rows, strict=True) if shape(row) != shape(rows[0])), None):
            self.reader.wrong(odd, "formula.odd_row", what)
            return
        in_order = sorted(zip(rows, keys, strict=True), key=lambda each: (each[0][2], exact(each[0][0])))
        for (one, first), (other, second) in pairwise(in_order):
            if set(one[2]) & set(other[2]) or (not one[2] and exact(other[0]) <= exact(one[1])):
                self.reader.wrong(second, "formula.rows_overlap", what, other=first.text)


def _span_of_a_row(text: str) -> tuple[float, float] | None:
    """Read a row's key as its lowest and highest figures, or return None. A die is its faces, and yes is 1."""
    text = " ".join(plain_minus(fold(text)).split())
    if text in ("yes", "no", "si"):
        return (0.0, 0.0) if text == "no" else (1.0, 1.0)
    if signed := _SIGNED_SPAN.fullmatch(re.sub(r"^d(?=\d+$)", "", text)):
        low, high = float(signed[1]), float(signed[2] or signed[1])
        return (low, high) if low <= high else None
    span = read_span(
        text.replace("-", "", 1) if (is_negative := bool(re.search(r"(?<![\d ])-\d|\D -\d", text))) else text
    )
    if span and is_negative:
        return (-span[0], UNBOUNDED) if span[1] == UNBOUNDED else (-UNBOUNDED, -span[1])
    is_up_to = span and span[0] == 0 and not text.startswith(("0-", "0 -", "0+"))
    return (-UNBOUNDED, span[1]) if span and is_up_to else span
