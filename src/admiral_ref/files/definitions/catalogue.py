"""Every ship and class that we know: the bundled ones, and the user's over them."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from admiral_ref.files.definitions.cards import (
    CARD_KEYS,
    ENTRY_KEYS,
    CardRules,
    build_card,
    missing_fields,
    read_card_values,
    value_of,
)
from admiral_ref.files.expecting import expecting
from admiral_ref.files.io.faults import BadFile, Fault, FaultKey, bad_file
from admiral_ref.files.io.text import MEGABYTE, bundled, files_in, garbled_forms, precedence_list, read_text
from admiral_ref.files.io.usage import give_notice
from admiral_ref.files.io.values import ValueReader, match_key
from admiral_ref.files.io.yaml_tree import GivenFile, parse_yaml, read_yaml
from admiral_ref.files.signatures import CARD_FILE_KEYS, SHEET_SUFFIXES
from admiral_ref.orders.names import Roster, Words, nearest, words_of
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.state import Card

_WORKBOOK_SUFFIXES = (".xlsx", ".ods", ".xls")
# A class as tools/derive_cards.py writes it, and within that its list of ships.
_CLASS_ENTRY = re.compile(r"\n(  \S.*\n    ships: \[([^\]]*)\](?:\n    .*)*)")

Entry = tuple[str, Words]  # "ship" or "class", and its name


class Ship(NamedTuple):
    """A ship, or a class under its own name."""

    name: str
    ship_class: str
    navy: str
    kind: str
    card: Card


class OwnEntry(NamedTuple):
    """One entry of a user's file of cards, for `check` to point at."""

    file: str
    line: int
    ship: Ship  # as the entry left her
    is_class: bool
    names_her_class: bool
    values: dict[str, Any]  # all that it gives
    changed: dict[str, int]  # the line of each value that is not as it was before
    sisters: Sequence[str] = ()  # the ships that a class lists


class Catalogue:
    """Ships and classes by name. An entry in `yielding` gives up a short name to any other that it also fits."""

    own_entries: Sequence[OwnEntry] = ()

    def __init__(self, ships: dict[Words, Ship], classes: dict[Words, Ship], yielding: Iterable[Entry] = ()) -> None:
        self.ships, self.classes, self.yielding = ships, classes, set(yielding)

    @cached_property
    def _rosters(self) -> list[list[tuple[Roster, dict[Words, Ship]]]]:
        """Return the names with first claim, then those that yield, each as a roster of ships and one of classes."""
        return [
            [
                (
                    Roster(each.name for words, each in table.items() if ((kind, words) in self.yielding) == yields),
                    table,
                )
                for kind, table in (("ship", self.ships), ("class", self.classes))
            ]
            for yields in (False, True)
        ]

    def named(self, name: str) -> Ship | None:
        """Return the ship, or else the class, of this whole name, or None. A class with first claim goes first."""
        words = words_of(name)
        if ("ship", words) in self.yielding and ("class", words) not in self.yielding and words in self.classes:
            return self.classes[words]
        return self.ships.get(words) or self.classes.get(words)

    def matches(self, text: str, *, cut_short: bool = True) -> list[Ship]:
        """List the best fits for the text. Whole names go before parts of names, and ships before classes."""
        if whole := self.named(text):
            return [whole]
        for rosters in self._rosters:
            for search in (Roster.runs, Roster.cut_short) if cut_short else (Roster.runs,):
                for names, entries in rosters:
                    if found := search(names, words_of(text)):
                        return [entries[words_of(name)] for name in found]
        return []

    def find(self, text: str) -> Ship:
        """Return the one ship or class that the text names, or raise a refusal if there are none or several."""
        found = self.matches(text)
        if len(found) != 1:
            preferred, others = (rosters[0][0] for rosters in self._rosters)
            names = others if nearest(text, others.whole.values(), 0.8) else preferred
            names.one(text, [ship.name for ship in found])
        return found[0]

    def find_class(self, text: str) -> Ship:
        """Return the class of this whole name, or else the one ship or class that the text names."""
        return self.classes.get(words_of(text)) or self.find(text)

    def with_navies_on_cards(self) -> "Catalogue":
        """Return the catalogue with each ship's navy and type on her card, for a formula that asks."""
        ships, classes = (
            {
                words: each._replace(card=each.card._replace(navy=each.navy, kind=each.kind))
                for words, each in table.items()
            }
            for table in (self.ships, self.classes)
        )
        catalogue = Catalogue(ships, classes, self.yielding)
        catalogue.own_entries = self.own_entries
        return catalogue

    def sisters_left_out(self) -> Iterator[Fault]:
        """Yield a notice for each entry that changes only the ship that her class is named after."""
        given = {(each.is_class, each.ship.name) for each in self.own_entries}
        for entry in self.own_entries:
            name = entry.ship.name
            if entry.changed and name == entry.ship.ship_class and not (entry.names_her_class or (True, name) in given):
                of_her_class = (each.name for each in self.ships.values() if each.ship_class == name)
                if sisters := [each for each in of_her_class if (False, each) not in given]:
                    key: FaultKey = "advice.sisters.sheet" if _is_sheet(Path(entry.file)) else "advice.sisters"
                    yield Fault(entry.file, entry.line, (key, {"name": name, "sisters": sisters}))

    def guess(self, text: str) -> str | None:
        """Return the name of the ship or class that is spelt most like the text, or None."""
        return nearest(text, (each.name for each in (*self.classes.values(), *self.ships.values())))


class _BundledCatalogue(Catalogue):
    """Our own cards, read when first needed. A look-up by a ship's whole name reads only her class."""

    def __init__(self) -> None:
        """Leave the tables unset, for `__getattr__` to fill."""

    def __getattr__(self, name: str) -> Any:
        """Read all our cards when one of the tables is first asked for, and return that table."""
        if name not in vars(Catalogue({}, {})):
            raise AttributeError(name)
        navies = [_read_bundled(path, text) for path, text in _bundled_texts().items()]
        ships = {words: ship for navy in navies for words, ship in navy.ships.items()}
        classes = {words: ship for navy in navies for words, ship in navy.classes.items()}
        first_ships, other_ships, first_classes = (
            [words_of(name) for name in precedence_list(each)] for each in ("ships", "other-ships", "classes")
        )
        self.ships = {words: ships[words] for words in (*first_ships, *other_ships, *ships)}
        self.classes = {words: classes[words] for words in (*first_classes, *classes)}
        self.yielding = {("ship", words) for words in ships.keys() - first_ships}
        self.yielding |= {("class", words) for words in classes.keys() - first_classes}
        return getattr(self, name)

    def named(self, name: str) -> Ship | None:
        """Return the ship or class of this whole name, or None, reading as few cards as possible."""
        if "ships" not in vars(self) and (excerpt := _excerpts_by_ship().get(name.lower())):
            return _read_bundled(*excerpt).ships[words_of(name)]
        return super().named(name)


@cache
def _bundled_texts() -> dict[Path, str]:
    return {path: read_text(path, MEGABYTE) for path in files_in(bundled("ships"), ".yaml")}


@cache
def _excerpts_by_ship() -> dict[str, tuple[Path, str]]:
    """Map each of our ships, by her name in lower case, to her file and the part of it that makes her card."""
    excerpts = {}
    for path, text in _bundled_texts().items():
        head, exceptions = "".join(text.partition("\nclasses:\n")[:2]), text.partition("\nships:\n")[2]
        for entry, names in _CLASS_ENTRY.findall(text):
            for name in map(str.strip, names.split(",")):
                excerpts[name.lower()] = path, text if name in exceptions else head + entry
    return excerpts


@cache
def _read_bundled(path: Path, text: str) -> Catalogue:
    """Return the cards in the text, which is all or part of one of our files."""
    catalogue = Catalogue({}, {})
    _CardFileReader(catalogue, path, CardRules(), own=False).read(parse_yaml(text, path))
    return catalogue


@cache
def bundled_catalogue() -> Catalogue:
    return _BundledCatalogue()


def catalogue_with_own_cards(files: Sequence[str], rules: CardRules) -> Catalogue:
    """Return the bundled catalogue with the cards in these files or folders laid over it, or raise their faults."""
    base = bundled_catalogue()
    catalogue, faults = Catalogue(dict(base.ships), dict(base.classes), base.yielding), []
    for path, root in (
        (path, each.root if isinstance(each, GivenFile) else None) for each in files for path in _card_files(Path(each))
    ):
        try:
            with expecting(path, "cards"):
                reader = _CardFileReader(catalogue, path, rules, own=True)
                reader.read(root)
                catalogue.own_entries = (*catalogue.own_entries, *reader.entries)
        except BadFile as bad:
            faults += bad.faults
    if faults:
        raise BadFile(faults)
    for notice in catalogue.sisters_left_out():
        # In YAML she stands under `ships`, which is plain enough for every use but `check`.
        if _is_sheet(Path(notice.file)):
            give_notice(notice)
    return catalogue


def _is_sheet(path: Path) -> bool:
    return path.suffix.lower() in SHEET_SUFFIXES


def _card_files(path: Path) -> list[Path]:
    """List the files of cards in a folder, or the path alone if it is no folder. Raise `BadFile` if it has none."""
    if not os.path.isdir(path):
        return [path]
    files = files_in(path, ".yaml", ".yml", ".csv", ".tsv", *_WORKBOOK_SUFFIXES)
    for workbook in [each for each in files if each.suffix.lower() in _WORKBOOK_SUFFIXES]:
        from admiral_ref.files.kinds import kind_of

        # Of a sheet that is saved in several formats, only one is read.
        preferred = (".csv", *_WORKBOOK_SUFFIXES[: _WORKBOOK_SUFFIXES.index(workbook.suffix.lower())])
        if any(workbook.with_suffix(each) in files for each in preferred) or kind_of(workbook) != "cards":
            files.remove(workbook)
            give_notice(Fault(str(workbook), 0, ("cards.passed_over", {})))
    if not files:
        raise bad_file(path, "cards.empty_folder")
    return files


class _CardFileReader:
    def __init__(self, catalogue: Catalogue, path: Path, rules: CardRules, *, own: bool) -> None:
        self.catalogue, self.path, self.rules, self.own = catalogue, path, rules, own
        self.reader, self.is_sheet = ValueReader(path), _is_sheet(path)
        self.entries: list[OwnEntry] = []

    def read(self, root: Node | None = None) -> None:
        """Add the file's cards to the catalogue, or those of `root` if it is already parsed. Raise any faults."""
        if self.is_sheet:
            from admiral_ref.files.sheets.card_sheet import read_card_sheet

            root = read_card_sheet(self.reader, self.path, self.rules.band_names, self.rules.owners_values)
        root = root or read_yaml(self.path)
        if root.items is not None:
            root = Node(root.line, pairs=[(Node(root.line, "ships"), root)])
        top = self.reader.fields(root, "cards", CARD_FILE_KEYS)
        self.navy = self.reader.text(top.get("navy"), "navy")
        self.source = self.reader.text(top.get("source"), "source") or self.path.name
        for table in ("classes", "ships"):
            for key, entry, is_class in self._read_entries(top.get(table), table):
                if name := self.reader.name(key, "name"):
                    self._add_entry(self._restore_name(name, key), key, entry, is_class=is_class)
        self.reader.finish()

    def _restore_name(self, name: str, node: Node) -> str:
        """Return the known name that a spreadsheet's code page has garbled into this one, or else the name as it is."""
        if not self.own or (name.isascii() and "?" not in name and "_" not in name) or self.catalogue.named(name):
            return name
        if meant := self._garbled_names.get(words_of(name)):
            self.reader.notice(node, "cards.garbled", name=name, meant=meant)
        elif "?" in name or "\ufffd" in name:
            self.reader.notice(node, "cards.lost_letter", name=name)
        return meant or name

    @cached_property
    def _garbled_names(self) -> dict[Words, str]:
        """Map each garbled form of a known accented name to that name."""
        known = (each.name for each in (*self.catalogue.classes.values(), *self.catalogue.ships.values()))
        return {words_of(form): name for name in known if not name.isascii() for form in garbled_forms(name)}

    def _read_entries(self, node: Node | None, table: str) -> Iterator[tuple[Node, Node, bool]]:
        """Yield each entry's name and body, and whether it is a class, from a mapping by name or from a list.

        In a list, one with a `class` and no `name` is that class. Those go first, so that a ship's own values win.
        """
        if node and node.items is not None:
            named, classes = [], []
            for item in node.items:
                given = {match_key(key.text, ["name", "class"]): value for key, value in item.pairs or ()}
                if "name" in given:
                    named.append((given["name"], item))
                elif "class" in given:
                    classes.append((given["class"], item))
                else:
                    self.reader.fault(item, "yaml.missing", what=table, names=["name"])
            for key, entry in self.reader.entries(Node(node.line, pairs=classes), table):
                words = words_of(key.text or "")
                if words not in self.catalogue.classes and (ship := self.catalogue.ships.get(words)):
                    self.reader.fault(key, "advice.not_a_class", name=ship.name, other=ship.ship_class)
                else:
                    yield key, entry, True
            node = Node(node.line, pairs=named)
        yield from ((key, entry, table == "classes") for key, entry in self.reader.entries(node, table))

    def _add_entry(self, name: str, key: Node, entry: Node, *, is_class: bool) -> None:
        """Add one ship or class to the catalogue, or change the one of that name."""
        reader, catalogue, words = self.reader, self.catalogue, words_of(name)
        faults, keys = len(reader.faults), (*ENTRY_KEYS, *self.rules.owners_values)
        fields = reader.fields(entry, name, (*keys, "ships") if is_class else keys)
        fields |= reader.fields(fields.get("card"), "card", (*CARD_KEYS, *self.rules.owners_values))
        source = reader.text(fields.get("source"), "source") or self.source
        values = read_card_values(reader, fields, self.rules, source)
        ship_class = self._restore_name(reader.text(fields.get("class"), "class"), key)
        self._drop_replaced_entries(words, is_class, values, ship_class)
        is_class = is_class or (words not in catalogue.ships and words in catalogue.classes)
        before = (catalogue.classes if is_class else catalogue.ships).get(words)
        template = before
        if ship_class and not (before and words_of(before.ship_class) == words_of(ship_class)):
            template = catalogue.classes.get(words_of(ship_class)) or catalogue.named(ship_class)
        if template is None and (missing := missing_fields(values)):
            if len(reader.faults) == faults:
                guess = catalogue.guess(ship_class or name)
                code: FaultKey = "cards.incomplete.guess" if guess else "cards.incomplete"
                reader.fault(key, code, name=ship_class or name, guess=guess, missing=missing)
            return

        given, names_her_class = values, bool(ship_class)
        changes = {
            field: each for field, each in values.items() if not template or each != value_of(template.card, field)
        }
        if self.is_sheet and "source" not in fields and self.rules.house:
            # A sheet usually starts as a copy of our values, which must not pass for the manual's.
            values = changes
        name = before.name if before else name
        ship_class = template.ship_class if template else ship_class or name
        ship = Ship(
            name,
            name if is_class else ship_class,
            reader.text(fields.get("navy"), "navy") or self.navy or (template.navy if template else ""),
            reader.text(fields.get("type"), "type") or (template.kind if template else ""),
            self._build_card(template.card if template else None, values, source),
        )
        (catalogue.classes if is_class else catalogue.ships)[words] = ship
        sisters = self._add_sisters(ship, fields.get("ships"), values if before else None, source) if is_class else []
        if self.own:
            lines = {field: fields.get(field, key).line for field in changes}
            self.entries.append(OwnEntry(reader.file, key.line, ship, is_class, names_her_class, given, lines, sisters))

    def _drop_replaced_entries(self, words: Words, is_class: bool, values: dict[str, Any], ship_class: str) -> None:
        """Remove our yielding ship or class of this name, if the user's entry defines an unrelated one."""
        if not self.catalogue.yielding or (missing_fields(values) and not ship_class):
            return
        tables = {"class": self.catalogue.classes} | ({} if is_class else {"ship": self.catalogue.ships})
        ours = {kind: table[words] for kind, table in tables.items() if (kind, words) in self.catalogue.yielding}
        is_a_copy = any(
            not missing_fields(values) and build_card(each.card, values) == each.card for each in ours.values()
        )
        if not is_a_copy and not any(words_of(each.ship_class) == words_of(ship_class) for each in ours.values()):
            for kind in ours:
                self.catalogue.yielding.remove((kind, words))
                del tables[kind][words]

    def _add_sisters(self, model: Ship, names: Node | None, changes: dict[str, Any] | None, source: str) -> list[str]:
        """Apply a class's changed values to its ships in the catalogue, and add and list the ships that it names."""
        ships, added = self.catalogue.ships, []
        if changes:
            for words, ship in list(ships.items()):
                if ship.ship_class == model.name:
                    ships[words] = ship._replace(card=self._build_card(ship.card, changes, source))
        for item in self.reader.one_or_more(names, "ships"):
            if name := self.reader.name(item, "ships") if self.own else item.text:
                ships[words_of(name)] = Ship(name, *model[1:])
                self.catalogue.yielding.discard(("ship", words_of(name)))
                added.append(name)
        return added

    def _build_card(self, base: Card | None, values: dict[str, Any], source: str) -> Card:
        return build_card(base, values, source if self.own else None)
