"""Reading a ruleset: the house files, and over it whatever the user's file changes."""

from collections.abc import Iterable
from contextlib import nullcontext
from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from admiral_ref.files.definitions import effects
from admiral_ref.files.definitions.bands import read_bands
from admiral_ref.files.definitions.settings import read_module_names, read_setting
from admiral_ref.files.expecting import expecting
from admiral_ref.files.io.text import bundled
from admiral_ref.files.io.values import ValueReader, is_none, is_removal, key_of, match_key, match_name, read_span
from admiral_ref.files.io.yaml_tree import GivenFile, parse_yaml, read_yaml
from admiral_ref.files.signatures import CORE_RULESET_KEYS, ruleset_keys
from admiral_ref.orders.italian import english_for, written
from admiral_ref.orders.names import nearest
from admiral_ref.orders.vocabulary import ITALIAN_HOUSE_NAMES
from admiral_ref.rules.facts.words import RELOAD, SINKING, TORPEDO, Origin
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.modifiers import SUBJECTS, Modifier, Provenance
from admiral_ref.rules.model.ruleset import CALIBRE_DICE, CATEGORIES, Critical, DamageRow, DamageStep, Ruleset
from admiral_ref.rules.model.settings import CORE_SETTINGS
from admiral_ref.rules.model.state import owners_field
from admiral_ref.rules.model.weapons import Steps, Weapon
from admiral_ref.rules.modules import MODULES

if TYPE_CHECKING:
    from admiral_ref.files.definitions.formulas import FormulaReader, Place
    from admiral_ref.rules.model.formulas.formula import Formula, Gives

_BUNDLED_ORIGINS: tuple[Origin, ...] = ("printed", "reading", "house")
_NEVER = 1000
_MOST_ENTRIES = 200
_DONE_WITHOUT = ("miss_at", "bounce_damage")  # under `house: no`


def house_text() -> str:
    """Return the YAML text of the core's house rules. Each module declares its own values."""
    return bundled("rules", "house.yaml").read_text("utf-8")


@cache
def house_rules() -> Ruleset:
    path = bundled("rules", "house.yaml")
    return _RulesetReader(path, parse_yaml(house_text(), path), None).read()


def read_ruleset(path: Path, *, fussy: bool = False) -> Ruleset:
    """Read a user's ruleset over the house rules. `fussy` adds notices that would be a nuisance at every use."""
    return read_ruleset_file(path, fussy=fussy).rules


def read_given_ruleset(file: GivenFile) -> Ruleset:
    return _RulesetReader(Path(file), file.root, house_rules()).read()


class RulesetFile(NamedTuple):
    """A ruleset with the nodes that it was read from, for `check` to name their lines."""

    rules: Ruleset
    top: dict[str, Node]  # by key
    # Each formula by its key, and each entry as `modifiers.NAME`, `criticals.NAME` or `damage_steps.NAME`.
    lines: dict[str, Node]


def read_ruleset_file(path: Path, *, fussy: bool = False, text: str | None = None) -> RulesetFile:
    """Read a user's ruleset as `read_ruleset` does, or this text in its place."""
    with expecting(path, "ruleset") if text is None else nullcontext():
        reader = _RulesetReader(path, read_yaml(path) if text is None else parse_yaml(text, path), house_rules())
        return RulesetFile(reader.read(fussy=fussy), reader.top, reader.lines)


class _RulesetReader:
    def __init__(self, path: Path, root: Node, base: Ruleset | None) -> None:
        self.reader, self.base = ValueReader(path), base
        self.top = self.reader.fields(root, "ruleset", ruleset_keys())
        self.module_settings: dict[str, Any] = {}
        self.name = self.reader.name(self.top.get("name"), "name") or path.name
        self.source = self.reader.text(self.top.get("source"), "source") or path.name
        self.renamed_a_band = False
        self.provenance = dict(base.provenance) if base else {}
        self.replaced = {
            self.reader.choice(item, "replace", ("bands", "modifiers", "criticals"))
            for item in self.reader.one_or_more(self.top.get("replace"), "replace")
        }
        self.lines: dict[str, Node] = {}
        self.formulas: dict[str, Formula] = {}
        self._band_names: set[str] = set()
        self._formula_reader: FormulaReader | None = None
        self.house = self.reader.flag(self.top["house"], "house") if "house" in self.top else True
        if not self.house:
            self.replaced = {"bands", "modifiers", "criticals"}

    def formula_reader(self) -> "FormulaReader":
        """Return the reader of this file's formulas, which is loaded only for a file that has any."""
        if self._formula_reader is None:
            from admiral_ref.files.definitions.formulas import FormulaReader

            kept = self.base.criticals if self.base and "criticals" not in self.replaced else ()
            ours = [*(each.name for each in kept), *self._names_in_house_modifiers(), RELOAD, SINKING]
            self._formula_reader = FormulaReader(self.reader, self.top, sorted(self._band_names), ours)
            self.lines = self._formula_reader.lines = self._formula_reader.lines | self.lines
        return self._formula_reader

    def read(self, *, fussy: bool = False) -> Ruleset:
        """Build the ruleset, or raise `BadFile` with all its faults. `fussy` also warns of duplicate modifiers."""
        bands = self._read_bands_by_die()
        band_names = self._band_names = {band.name for each in bands.values() for band in each}
        values = self._read_settings()
        card_values = self.formula_reader().card_values if self.top.keys() & {"card_values", "tables"} else {}
        self._read_other_formulas()
        criticals, lines = self._read_named("criticals", effects.CRITICAL_KEYS, effects.read_critical)
        effects.check_rolls(self.reader, criticals, lines, values["critical_dice"], self.top.get("critical_dice"))
        steps = self._read_damage_steps(criticals)
        with_effects = (*criticals, *(step.effects for step in steps))
        timers = [*(each.name for each in with_effects if each.does("timer")), RELOAD, SINKING]
        read = partial(effects.read_modifier, bands=band_names, timers=timers)
        modifiers, lines = self._read_named("modifiers", effects.MODIFIER_KEYS, read)
        # Under our bands' Italian names, a modifier of the user's may have become the twin of ours.
        if (fussy or self.renamed_a_band) and not self.reader.faults:
            effects.warn_of_duplicates(self.reader, modifiers, lines)
        values |= {name: self._read_number_table(name) for name in ("critical_from", "sinking")}
        damage_table = self._read_damage_table()
        uses = read_module_names(self.reader, self.top.get("modules"))
        self.reader.finish()
        return Ruleset(
            modules=MODULES,
            module_settings=self.module_settings,
            uses=uses,
            damage_steps=steps,
            name=self.name,
            provenance=self.provenance,
            bands=bands,
            modifiers=modifiers,
            criticals=criticals,
            damage_table=damage_table,
            house=self.house,
            formulas=self.formulas,
            card_values=card_values,
            owners_fields={name: owners_field(name) for name in card_values},
            **values,
        )

    def _read_settings(self) -> dict[str, Any]:
        """Return the core's single values by key, and keep those of the modules."""
        values: dict[str, Any] = {}
        for key, kind in CORE_SETTINGS.items():
            node = self._setting_node(key)
            if node and key == "torpedo_reload" and effects.is_a_formula(node):
                self._read_formula(node, key, "count", self.formula_reader().of_a_ship(dice=True))
                values[key] = 0
            elif node:
                values[key] = read_setting(self.reader, node, key, kind)
            elif not self.house and key in _DONE_WITHOUT:
                values[key], self.provenance[key] = None, Provenance("user", self.source)
            else:
                values[key] = self.base.setting(key) if self.base else None
        for key in self.top:
            if key not in CORE_RULESET_KEYS and (node := self._setting_node(key)):
                self.module_settings[key] = read_setting(self.reader, node, key, MODULES.settings[key].kind)
        return values

    def _read_formula(self, node: Node, key: str, gives: "Gives", place: "Place") -> None:
        if formula := self.formula_reader().read(node, key, gives, place):
            self.formulas[key] = formula

    def _read_other_formulas(self) -> None:
        """Read the steps of each weapon, the modifier of the initiative, and any formula for `sinking`."""
        for kind in MODULES.weapons.values():
            if kind.key_of() in self.top:
                self._read_steps(kind, self.top[kind.key_of()])
        if node := self._setting_node(key := "initiative_modifier"):
            self._read_formula(node, key, "whole", self.formula_reader().of_the_initiative())
            self._refuse_older_settings(node, key, ["initiative_adds_admiral"])
        given = self.top.get(SINKING, Node(0, pairs=[]))
        is_one_value = given.text or any(match_key(key.text, ["value"]) for key, _ in given.pairs or ())
        if is_one_value and not given.blank and (node := self._setting_node(SINKING)):
            self._read_formula(node, SINKING, "count", self.formula_reader().of_a_ship(dice=True))

    def _read_steps(self, kind: type[Weapon], node: Node) -> None:
        """Read a weapon's formulas. Each may have its own `source`, or take that of the weapon or of the file."""
        node, provenance = self._split_provenance(node, kind.key_of())
        steps = (*Steps._fields, *(["salvos"] if kind.name == TORPEDO else []))
        for step, value in self.reader.fields(node, kind.key_of(), steps).items():
            key, formulas = kind.key_of(step), self.formula_reader()
            self.provenance[key] = provenance
            if any(match_key(name.text, ["value"]) for name, _ in value.pairs or ()):
                value, self.provenance[key] = self._split_provenance(value, key)
                value = self.reader.fields(value, key, ["value"])["value"]
            self._read_formula(value, key, *formulas.of_a_step(step))
            if not kind.own_coefficient:
                self._refuse_older_settings(value, key, kind.step_settings.get(step, ()))

    def _refuse_older_settings(self, node: Node, key: str, settings: Iterable[str]) -> None:
        for name in settings:
            if name in self.top:
                self.reader.fault(node, "formula.and_setting", what=key, name=name, other=self.top[name].line)

    def _split_provenance(self, node: Node, what: str) -> tuple[Node, Provenance]:
        """Return a mapping without its `source` and `mark`, and its provenance. Only a house file's mark counts."""
        provenance, rest = Provenance("user", self.source), []
        for key, value in self.reader.entries(node, what):
            if match_key(key.text, ["source"]):
                provenance = Provenance("user", self.reader.text(value, "source") or self.source)
            elif not match_key(key.text, ["mark"]):
                rest.append((key, value))
            elif self.base is None:
                provenance = Provenance(self.reader.choice(value, "mark", _BUNDLED_ORIGINS))
        return Node(node.line, pairs=rest), provenance

    def _setting_node(self, key: str) -> Node | None:
        """Return a setting's value, bare or from `{value: …, source: …}`, or None. Record its provenance."""
        node = self.top.get(key)
        if node is None:
            return None
        if node.text == "":
            self.reader.fault(node, "value.empty", what=key)
            return None
        self.provenance[key] = Provenance("user", self.source)
        if node.pairs is None:
            return node
        node, self.provenance[key] = self._split_provenance(node, key)
        if key == "damage_table" and not any(match_key(name.text, ["value"]) for name, _ in node.pairs or ()):
            return node
        return self.reader.fields(node, key, ["value", "source"], ["value"]).get("value")

    def _read_bands_by_die(self) -> dict[int, Any]:
        """Read each die's range bands on top of the base ruleset's, and note a fault if any die has none."""
        bands = dict(self.base.bands) if self.base and "bands" not in self.replaced else {}
        for key, value in self.reader.entries(self.top.get("bands"), "bands"):
            die = self.reader.die(key, "bands", CALIBRE_DICE)
            value, provenance = self._split_provenance(value, f"d{die}")
            before, ours = bands.get(die, ()), self._names_in_house_modifiers()
            self.renamed_a_band |= any(english_for(name.text or "", ours) for name, _ in value.pairs or ())
            bands[die] = read_bands(self.reader, value.pairs or [], before, provenance, f"d{die}", ours)
        if missing := [f"d{die}" for die in CALIBRE_DICE if die not in bands or not (bands[die] or self.reader.faults)]:
            self.reader.fault(
                self.top.get("bands") or self.top.get("replace") or self.top["house"],
                "yaml.missing",
                what="bands",
                names=missing,
            )
        return bands

    def _names_in_house_modifiers(self) -> list[str]:
        """List the bands and criticals that our modifiers still test, even where the user replaces that table."""
        if self.base is None or "modifiers" in self.replaced:
            return []
        tested = (word for each in self.base.modifiers for test in each.when for word in test.words)
        return [*self.base.band_names, *tested]

    def _read_named(self, table: str, keys: tuple[str, ...], read: Any) -> tuple[tuple[Any, ...], dict[str, Node]]:
        """Read the modifiers or the criticals, and return them with the key's node of each that the file gives.

        A new name adds an entry, a known name changes it, and `remove` drops it.
        """
        kept = getattr(self.base, table) if self.base and table not in self.replaced else ()
        entries, lines = {key_of(each.name): each for each in kept}, {}
        given = self.reader.entries(self.top.get(table), table)
        ours = [*(each.name for each in kept), *(self._names_in_house_modifiers() if table == "criticals" else ())]
        beside, seen = [key.text or "" for key, _ in given[:_MOST_ENTRIES]], dict[str, int]()
        for key, value in given:
            name = self.reader.name(key, table)
            if key_of(name) not in entries and (english := match_name(name, ours, beside)):
                name = name if _is_unrelated_entry(entries.get(key_of(english)), value) else english
            if name in seen:
                self.reader.fault(key, "yaml.repeated", name=key.text, first=seen[name], second=key.line)
            seen[name] = key.line
            before = entries.get(key_of(name))
            if table == "modifiers" and not before and self._override_module_modifier(name, value):
                continue
            spellings = [form for each in kept for form in (each.name, written(each.name, ITALIAN_HOUSE_NAMES))]
            guess = nearest(name, spellings, 0.8) if kept and not before else None
            if guess and english_for(name, ours) and not value.pairs:
                self.reader.fault(key, "yaml.repeated", name=key.text, first=self.top[table].line, second=key.line)
                continue
            if is_removal(value):
                if entries.pop(key_of(name), None) is None:
                    self.reader.wrong(key, "value.choice", table, choices=[each.name for each in kept])
                continue
            # A bare figure under a name that we lack is more likely a slip than a modifier of every shot.
            is_bare_figure = bool(value.text) and not effects.is_a_formula(value)
            if value.text and table == "modifiers":
                value = Node(value.line, pairs=[(Node(value.line, "value"), value)])
            value, provenance = self._split_provenance(value, name)
            needed: tuple[str, ...] = ("value", "when") if table == "modifiers" else ("roll",)
            if guess and not {match_key(k.text, keys) for k, _ in value.pairs or ()}.issuperset(needed):
                self.reader.fault(key, "yaml.unknown_key.guess", name=name, guess=guess, what=table)
                continue
            needed = () if before else needed if is_bare_figure else needed[:1]
            fields = self.reader.fields(Node(key.line, pairs=value.pairs), name, keys, needed)
            entries[key_of(name)] = entry = read(self.reader, self.formula_reader, name, fields, before, provenance)
            lines[entry.name] = self.lines[f"{table}.{entry.name}"] = key
        if len(entries) > _MOST_ENTRIES:
            self.reader.fault(self.top[table], "value.too_many", what=table, limit=_MOST_ENTRIES)
        return tuple(entries.values()), lines

    def _override_module_modifier(self, name: str, node: Node) -> bool:
        """Set the value of a module's modifier, if the entry has its name and no conditions. Say whether it did."""
        if any(match_key(key.text, ["when"]) for key, _ in node.pairs or ()):
            return False
        figure = next((value for key, value in node.pairs or () if match_key(key.text, ["value"])), node)
        if effects.is_a_formula(figure) and not is_removal(figure):
            return False
        modifiers = (each for module in MODULES.all for each in module.own_modifiers)
        found = next((each for each in modifiers if key_of(name) in map(key_of, (each.name, each.italian))), None)
        if found:
            key, kind, _ = found.value
            self.top[key] = Node(node.line, "0") if is_removal(node) else node
            if value := self._setting_node(key):
                self.module_settings[key] = read_setting(self.reader, value, name, kind)
        return found is not None

    def _read_damage_steps(self, criticals: tuple[Critical, ...]) -> tuple[DamageStep, ...]:
        given = self.reader.entries(self.top.get("damage_steps"), "damage_steps")
        if len(given) > _MOST_ENTRIES:
            self.reader.fault(self.top["damage_steps"], "value.too_many", what="damage_steps", limit=_MOST_ENTRIES)
        steps = []
        for key, value in given[:_MOST_ENTRIES]:
            name = self.reader.name(key, "damage_steps")
            value, provenance = self._split_provenance(value, name)
            entry = Node(key.line, pairs=value.pairs)
            steps.append(effects.read_damage_step(self.reader, self.formula_reader, name, entry, provenance, criticals))
            self.lines[f"damage_steps.{steps[-1].effects.name}"] = key
        return tuple(steps)

    def _read_number_table(self, table: str) -> dict[int, int]:
        """Read `critical_from` by die, or `sinking` by category, over the house values."""
        values: dict[int, int] = dict(getattr(self.base, table, {}))
        if table == "critical_from" and not self.house:
            values = dict.fromkeys(values, _NEVER)
            self.provenance |= {f"{table}.d{die}": Provenance("user", self.source) for die in values}
        if table in self.top and table not in self.provenance:
            node, provenance = self._split_provenance(self.top[table], table)
            for key, value in node.pairs or ():
                if table == "sinking":
                    index = self.reader.whole(key, "category", CATEGORIES[0], CATEGORIES[-1])
                    self.provenance[f"{table}.{index}"] = provenance
                else:
                    index = self.reader.die(key, table, CALIBRE_DICE)
                    self.provenance[f"{table}.d{index}"] = provenance
                never = table == "critical_from" and is_none(value)
                values[index] = _NEVER if never else self.reader.whole(value, table, 1, _NEVER)
        return values

    def _read_damage_table(self) -> tuple[DamageRow, ...]:
        """Read the damage table's rows in order of total, noting a fault for each gap or overlap. It may be empty."""
        what, node = "damage_table", self._setting_node("damage_table")
        if node is None or is_none(node):
            return ()
        rows = []
        for key, value in self.reader.entries(node, what):
            fields = self.reader.fields(value, what, ("light", "heavy"), ("light", "heavy"))
            damage = [self.reader.whole(fields[name], name) if name in fields else 0 for name in ("light", "heavy")]
            if span := self.reader.span(key, what):
                rows.append((span, key, DamageRow(span[1], damage[0], damage[1])))
        rows.sort(key=lambda row: row[0])
        if rows and rows[0][0][0] > 1:
            self.reader.fault(rows[0][1], "table.gap", low=1, high=rows[0][0][0] - 1)
        for ((_, end), _, _), ((start, _), key, _) in pairwise(rows):
            if start <= end:
                self.reader.fault(key, "table.overlap", total=start)
            elif start > end + 1:
                self.reader.fault(key, "table.gap", low=end + 1, high=start - 1)
        return tuple(row for _, _, row in rows)


def _is_unrelated_entry(ours: Modifier | Critical | None, node: Node) -> bool:
    """Say whether an entry under the Italian name of ours is whole, in English keys, and about something else.

    Its author chose the name for an entry of their own, so it must not change ours.
    """
    given = {key_of(key.text or ""): value for key, value in node.pairs or ()}
    if isinstance(ours, Modifier) and {"value", "when"} <= given.keys():
        subjects = {key_of(key.text or "") for key, _ in given["when"].pairs or ()}
        return subjects <= set(SUBJECTS) and subjects.isdisjoint(test.subject for test in ours.when)
    if isinstance(ours, Critical) and "roll" in given:
        spans = (read_span(each.text or "") for each in given["roll"].items or [given["roll"]])
        return not any(span and span[0] <= roll <= span[1] for span in spans for roll in ours.rolls)
    return False
