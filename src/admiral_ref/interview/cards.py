"""The owner's workbook of cards: a row for each class, and cards that are typed a line each."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from admiral_ref.files.definitions.cards import CardRules, build_card, missing_fields, read_card_values
from admiral_ref.files.definitions.catalogue import Ship, bundled_catalogue
from admiral_ref.files.io.faults import BadFile
from admiral_ref.files.io.text import is_file, open_bytes
from admiral_ref.files.io.usage import recording_usage
from admiral_ref.files.io.values import ValueReader, match_key
from admiral_ref.files.sheets.card_sheet import COLUMNS
from admiral_ref.files.sheets.sheet import column_key
from admiral_ref.files.sheets.workbook.reader import Worksheet
from admiral_ref.files.sheets.workbook.writer import write_changed_workbook, write_workbook
from admiral_ref.files.writer import writing
from admiral_ref.interview.dialogue import BadAnswer, Declined, Dialogue
from admiral_ref.interview.rows import is_admiral_value
from admiral_ref.orders.italian import english_for
from admiral_ref.orders.names import Words, checked_name, fold, words_of
from admiral_ref.orders.vocabulary import CALC_CARD_WORDS
from admiral_ref.rules.combat.house_cards import values_lacking
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.ruleset import Ruleset
from admiral_ref.rules.model.state import CARD_FIELDS, FIGHTING_FIELDS
from admiral_ref.views.blocks import Line

Row = dict[str, str]  # its cells that are not empty, by our names for their columns
_REAL_FIELDS = ("speed", "category", "length", "beam")
_FIGURES_IN_ORDER = re.compile(r"(?i)(?<= )\d+ \d+ \d+ (?:d\d+|-|none|nessuno)(?: (?:-?\d+|-))*(?= |$)")
_CELL = re.compile(r"(?i)d?\d+(?:[.,]\d+)?|-\d*|none|nessuno")
_ADMIRAL = "admiral"  # a printed card may have it, but we keep it in the scenario
_OTHER_NAMES = {
    **dict.fromkeys(("size", "stazza"), "category"),
    **dict.fromkeys(("knots", "nodi", "vel"), "speed"),
    **dict.fromkeys(("torpedoes", "torp"), "torpedo"),
    **dict.fromkeys(("calibre", "caliber", "calibro"), "die"),
    "coeff": "coefficient",
}
_LIKE = re.compile(r"(?i) (?:like|come) (.+)")


class _Contents(NamedTuple):
    sheet: Worksheet
    rows: dict[tuple[bool, Words], tuple[int, Row]]  # with its line, by `_identity`
    last_line: int


class CardBook:
    def __init__(self, path: Path, talk: Dialogue) -> None:
        self.path, self._talk, self._catalogue = path, talk, bundled_catalogue()
        self._order: list[str] = []  # of a typed card's figures, once a heading has given it

    def rows(self, rules: Ruleset) -> list[Row]:
        return [row for _, row in self._read(rules).rows.values()] if is_file(self.path) else []

    def take(self, text: str, rules: Ruleset) -> None:
        """Write a typed card, or else a blank row for each class of the navies and ships that the text names."""
        text = " ".join(re.sub(r"[;|]", " ", text).split())
        if order := _heading_in(text, rules):
            self._order = order
            self._talk.say("setup.cards.order", "cyan", names=[self._heading(each, rules) for each in order])
            return
        name, values = _split_card(text, self._order, rules)
        if values.pop(_ADMIRAL, "0") != "0":
            self._talk.say("setup.cards.admiral", "yellow")
        if values:
            self._take_card(checked_name(name), values, rules)
            return
        classes = dict.fromkeys(each for name in text.split(",") if name.strip() for each in self._classes_named(name))
        self.write([self._class_row(each) for each in classes], rules)
        self._talk.say("setup.cards.rows", "cyan", file=str(self.path), names=list(classes))

    def write(self, rows: Iterable[Row], rules: Ruleset) -> None:
        """Save these rows and any column the rules need. Ask before changing a filled cell; a no raises `Declined`."""
        if not is_file(self.path):
            names = ("class", "name", *FIGHTING_FIELDS, *rules.card_values, *_REAL_FIELDS, "source", "notes")
            with writing(self.path, "cards") as file:
                write_workbook(
                    file, self.path, [[self._heading(each, rules) for each in names]], range(2, len(names) - 2)
                )
        sheet, present, last_line = self._read(rules)
        columns, cells = dict(sheet.columns), dict[tuple[int, int], str]()

        def column(name: str) -> int:
            if name not in columns:
                columns[name] = max(len(sheet.header) - 1, *columns.values()) + 1
                cells[sheet.header_line, columns[name]] = self._heading(name, rules)
            return columns[name]

        for name in rules.card_values:
            column(name)
        for row in rows:
            line, old = present.get(self._identity(row), (last_line + 1, {}))
            new = {key: each for key, each in row.items() if each != old.get(key) and not (old and key == "notes")}
            lost = [f"{self._heading(key, rules)} {old[key]}" for key in new if key in old]
            if lost and not self._talk.agrees("setup.replace", file=str(self.path), old=[_name_of(row), *lost]):
                raise Declined
            cells |= {(line, column(key)): each for key, each in new.items()}
            last_line = max(line, last_line)
        if cells:
            self._save(sheet, cells, rules)

    def _save(self, sheet: Worksheet, cells: dict[tuple[int, int], str], rules: Ruleset) -> None:
        """Write the cells to the workbook. Raise `BadAnswer` if it has changed meanwhile or must be edited by hand."""
        if self._read(rules).sheet.data != sheet.data:
            raise BadAnswer("setup.cards.changed", file=str(self.path))
        with writing(self.path, "cards", "anything") as file:
            try:
                write_changed_workbook(file, sheet, cells)
            except BadFile:
                raise BadAnswer("setup.cards.by_hand", file=str(self.path)) from None

    def _read(self, rules: Ruleset) -> _Contents:
        names = {column_key(name): name for name in rules.card_values} | COLUMNS
        rows = {}
        with recording_usage(), open_bytes(self.path) as stream:
            sheet = Worksheet(stream, self.path, names, ["name"])
            last_line = sheet.line
            for cells in sheet.rows():
                row = {name: cell for name, at in sheet.columns.items() if (cell := cells[at].strip())}
                rows[self._identity(row)], last_line = (sheet.line, row), sheet.line
        return _Contents(sheet, rows, last_line)

    def _identity(self, row: Row) -> tuple[bool, Words]:
        """Return whether a row is for a whole class, and the name of that class or of its ship."""
        words = words_of(_name_of(row))
        return "name" not in row or (words in self._catalogue.classes and words not in self._catalogue.ships), words

    def _heading(self, name: str, rules: Ruleset) -> str:
        return name if name in rules.card_values else self._talk.voice.key(name)

    def _class_row(self, name: str) -> Row:
        """Return a class's blank row. It has no `name` if that would be read as the one ship which is so called."""
        sisters = [ship.name for ship in self._catalogue.ships.values() if ship.ship_class == name]
        row = {"class": name, "notes": ", ".join(sisters)}
        return row if words_of(name) in self._catalogue.ships else row | {"name": name}

    def _classes_named(self, text: str) -> list[str]:
        """List the classes of the navy that the text names, or else its one class. Raise `BadAnswer` if neither."""
        classes = self._catalogue.classes.values()
        navy = words_of(english_for(text, {each.navy for each in classes}) or text)
        of_navy = [each.name for each in classes if each.navy and words_of(each.navy) == navy]
        if not of_navy and re.search(r"\d \S*\d", text):
            raise BadAnswer("setup.cards.bad", text=text.strip())
        if not (of_navy or self._catalogue.matches(text) or self._catalogue.guess(text)):
            raise BadAnswer("setup.cards.unknown", name=text.strip())
        return of_navy or [self._catalogue.find_class(text.strip()).ship_class]

    def _take_card(self, name: str, values: Row, rules: Ruleset) -> None:
        """Write a ship's or a class's card to the workbook, and say so. Refuse an unlisted name that lacks figures."""
        catalogue, talk = self._catalogue, self._talk
        model = catalogue.find_class(values.pop("class")) if "class" in values else None
        figures = _read_figures(values, rules)
        before = next((row for row in self.rows(rules) if words_of(_name_of(row)) == words_of(name)), {})
        is_new = model or not missing_fields(figures | {"torpedo": 0}) or before
        fits = [] if is_new else catalogue.matches(name, cut_short=False)
        listed = catalogue.classes.get(words_of(name)) or catalogue.named(name) or (fits[0] if len(fits) == 1 else None)
        if listed is None:
            if not is_new:
                raise BadAnswer(
                    "setup.cards.unlisted",
                    name=name,
                    lacking=[self._heading(each, rules) for each in missing_fields(figures | {"torpedo": 0})],
                    guess=[each.name for each in fits[:4]] or catalogue.guess(name),
                )
            row = {"name": name} | ({"class": model.ship_class} if model else {} if before else {"torpedo": "0"})
            self._write_ship(row | values, rules)
            talk.say("setup.cards.new", "cyan", name=name)
            listed = model
        elif words_of(listed.name) in catalogue.classes:
            row = self._class_row(listed.name)
            self.write([row | values], rules)
            talk.say("setup.cards.class", "cyan", name=listed.name, ships=row["notes"])
        else:
            row = {"class": listed.ship_class, "name": listed.name}
            self._write_ship(row | values, rules)
            talk.say("setup.cards.ship", "cyan", name=listed.name, sisters=listed.ship_class)
        self._talk.show(
            [Line(", ".join(f"{self._heading(key, rules)} {each}" for key, each in values.items()), "cyan", 1)]
        )
        self._say_what_she_lacks(listed, row, rules)

    def _write_ship(self, row: Row, rules: Ruleset) -> None:
        # Her class goes first, or a row for it that came later would undo hers.
        self.write([*([self._class_row(row["class"])] if "class" in row else []), row], rules)

    def _say_what_she_lacks(self, model: Ship | None, row: Row, rules: Ruleset) -> None:
        rows = self._read(rules).rows
        of_class = rows.get((True, words_of(model.ship_class if model else "")), (0, {}))[1]
        cells = of_class | rows[self._identity(row)][1]
        figures = _read_figures(
            {key: each for key, each in cells.items() if key in (*CARD_FIELDS, *rules.card_values)}, rules
        )
        if (model or not missing_fields(figures)) and (
            lacking := values_lacking(rules, build_card(model.card if model else None, figures, self.path.name))
        ):
            self._talk.say("setup.cards.lacks", "yellow", names=[self._heading(each, rules) for each in lacking])


def _name_of(row: Row) -> str:
    return row.get("name") or row.get("class", "")


def _heading_in(text: str, rules: Ruleset) -> list[str]:
    """Return the fields that a heading row names, or [] if it is no heading. Raise `BadAnswer` at an unknown one."""
    words = [word for word in re.findall(r"[^\W\d]\w*", text) if not match_key(word, ("name", "ship", "class"))]
    fields = [_field_named(word, rules) for word in words]
    if re.search(r"\d", text) or sum(map(bool, fields)) < 3:
        return []
    if not all(fields):
        raise BadAnswer("setup.cards.no_such_column", name=words[fields.index(None)])
    return list(filter(None, fields))


def _split_card(text: str, order: Sequence[str], rules: Ruleset) -> tuple[str, Row]:
    """Split a typed card into its name and cells (figures in order, named ones, `like CLASS`). Refuse any left over."""
    values = Row()
    if like := _LIKE.search(text):
        text, values["class"] = text[: like.start()], like[1]
    words = text.split()
    while len(words) > 2 and (key := _field_named(words[-2], rules)):
        values[key], words = words[-1].lower(), words[:-2]
    text, figures = " ".join(words), words[-len(order) :]
    if order and len(words) > len(order) and all(map(_CELL.fullmatch, figures)):
        text = " ".join(words[: -len(order)])
    elif not order and (found := _FIGURES_IN_ORDER.search(text)):
        order, figures = (*FIGHTING_FIELDS, *rules.card_values), found[0].split()
        if rest := [*figures[len(order) :], *text[found.end() :].split()]:
            raise BadAnswer("setup.cards.bad", text=" ".join(rest))
        text = text[: found.start()]
    else:
        figures = []
    values = dict(zip(order, map(str.lower, figures), strict=False)) | values
    return text, {key: "0" if each == "-" else each for key, each in values.items()}


def _field_named(word: str, rules: Ruleset) -> str | None:
    if is_admiral_value(word):
        return _ADMIRAL
    named = match_key(word, (*rules.card_values, *CARD_FIELDS))
    return named or CALC_CARD_WORDS.get(word.lower()) or _OTHER_NAMES.get(fold(word))


def _read_figures(cells: Row, rules: Ruleset) -> dict[str, object]:
    """Read a card's cells as the workbook will be read, and raise any fault in them."""
    reader = ValueReader("")
    figures = read_card_values(reader, {key: Node(0, each) for key, each in cells.items()}, CardRules.of(rules), "")
    reader.finish()
    return figures
