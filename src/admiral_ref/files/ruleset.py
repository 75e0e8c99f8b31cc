"""Reading a ruleset: the house files, and over it whatever the user's file changes."""

from functools import cache, partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from admiral_ref.files.bands import read_bands
from admiral_ref.files.effects import (
    CRITICAL_KEYS,
    MODIFIER_KEYS,
    check_rolls,
    read_critical,
    read_damage_step,
    read_modifier,
    warn_of_twins,
)
from admiral_ref.files.expecting import expecting
from admiral_ref.files.settings import read_modules, read_setting
from admiral_ref.files.signatures import CORE_RULESET_KEYS, ruleset_keys
from admiral_ref.files.text import bundled
from admiral_ref.files.values import ValueReader, is_none, is_removal, key_of, known_as, our_name, read_span
from admiral_ref.files.yaml_tree import parse_yaml, read_yaml
from admiral_ref.orders.italian import english_for, written
from admiral_ref.orders.names import nearest
from admiral_ref.orders.vocabulary import HOUSE_NAMES
from admiral_ref.rules.facts.words import RELOAD, SINKING, Origin
from admiral_ref.rules.machinery.scenario_keys import Node
from admiral_ref.rules.model.modifiers import SUBJECTS, Modifier, Provenance
from admiral_ref.rules.model.ruleset import CALIBRE_DICE, CATEGORIES, Critical, DamageRow, DamageStep, Ruleset
from admiral_ref.rules.model.settings import CORE_SETTINGS
from admiral_ref.rules.modules import MODULES

_OURS: tuple[Origin, ...] = ("printed", "reading", "house")
_NEVER = 1000
_MOST_ENTRIES = 200


def house_text() -> str:
    """The core's house values. A module has its own."""
    return bundled("rules", "house.yaml").read_text("utf-8")


@cache
def house_rules() -> Ruleset:
    path = bundled("rules", "house.yaml")
    return _Reader(path, parse_yaml(house_text(), path), None).read()


def read_ruleset(path: Path, *, fussy: bool = False) -> Ruleset:
    """`fussy` also gives notice of what may well be meant, and would be a nuisance at every use."""
    with expecting(path, "ruleset"):
        return _Reader(path, read_yaml(path), house_rules()).read(fussy=fussy)


class _Reader:
    def __init__(self, path: Path, root: Node, base: Ruleset | None) -> None:
        self.check, self.base = ValueReader(path), base
        self.top = self.check.fields(root, "ruleset", ruleset_keys())
        self.module_settings: dict[str, Any] = {}
        self.name = self.check.name(self.top.get("name"), "name") or path.name
        self.source = self.check.text(self.top.get("source"), "source") or path.name
        self.renamed_a_band = False
        self.provenance = dict(base.provenance) if base else {}
        self.replaced = {
            self.check.choice(item, "replace", ("bands", "modifiers", "criticals"))
            for item in self.check.one_or_more(self.top.get("replace"), "replace")
        }

    def read(self, *, fussy: bool = False) -> Ruleset:
        values: dict[str, Any] = {}
        for key, kind in CORE_SETTINGS.items():
            node = self._value(key)
            values[key] = read_setting(self.check, node, key, kind) if node else self.base and self.base.setting(key)
        for key in self.top:
            if key not in CORE_RULESET_KEYS and (node := self._value(key)):
                self.module_settings[key] = read_setting(self.check, node, key, MODULES.settings[key].kind)
        bands = self._bands()
        band_names = {band.name for each in bands.values() for band in each}
        criticals, lines = self._named("criticals", CRITICAL_KEYS, read_critical)
        check_rolls(self.check, criticals, lines, values["critical_dice"], self.top.get("critical_dice"))
        steps = self._damage_steps(criticals)
        timers = [
            *(each.name for each in (*criticals, *(step.effects for step in steps)) if each.timer),
            RELOAD,
            SINKING,
        ]
        reader = partial(read_modifier, bands=band_names, timers=timers)
        modifiers, lines = self._named("modifiers", MODIFIER_KEYS, reader)
        # Under our bands' Italian names, a modifier of the user's may have become the twin of ours.
        if (fussy or self.renamed_a_band) and not self.check.faults:
            warn_of_twins(self.check, modifiers, lines)
        values |= {name: self._numbered(name) for name in ("critical_from", "sinking")}
        damage_table = self._damage_table()
        uses = read_modules(self.check, self.top.get("modules"))
        self.check.finish()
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
            **values,
        )

    def _with_provenance(self, node: Node, what: str) -> tuple[Node, Provenance]:
        """A mapping's other keys, and its provenance. Only a house file may call a value anything but the user's."""
        provenance, rest = Provenance("user", self.source), []
        for key, value in self.check.entries(node, what):
            if known_as(key.text, ["source"]):
                provenance = Provenance("user", self.check.text(value, "source") or self.source)
            elif not known_as(key.text, ["mark"]):
                rest.append((key, value))
            elif self.base is None:
                provenance = Provenance(self.check.choice(value, "mark", _OURS))
        return Node(node.line, pairs=rest), provenance

    def _value(self, key: str) -> Node | None:
        """A setting stands bare, or as `{value: …, source: …}`."""
        node = self.top.get(key)
        if node is None:
            return None
        if node.text == "":
            self.check.fault(node, "value.empty", what=key)
            return None
        self.provenance[key] = Provenance("user", self.source)
        if node.pairs is None:
            return node
        node, self.provenance[key] = self._with_provenance(node, key)
        if key == "damage_table" and not any(known_as(name.text, ["value"]) for name, _ in node.pairs or ()):
            return node
        return self.check.fields(node, key, ["value", "source"], ["value"]).get("value")

    def _bands(self) -> dict[int, Any]:
        bands = dict(self.base.bands) if self.base and "bands" not in self.replaced else {}
        for key, value in self.check.entries(self.top.get("bands"), "bands"):
            die = self.check.die(key, "bands", CALIBRE_DICE)
            value, provenance = self._with_provenance(value, f"d{die}")
            before, ours = bands.get(die, ()), self._tested_by_the_house()
            self.renamed_a_band |= any(english_for(name.text or "", ours) for name, _ in value.pairs or ())
            bands[die] = read_bands(self.check, value.pairs or [], before, provenance, f"d{die}", ours)
        if missing := [f"d{die}" for die in CALIBRE_DICE if die not in bands or not (bands[die] or self.check.faults)]:
            self.check.fault(self.top.get("bands") or self.top["replace"], "yaml.missing", what="bands", names=missing)
        return bands

    def _tested_by_the_house(self) -> list[str]:
        """The bands and criticals that our modifiers go on asking for, even where the user replaces that table."""
        if self.base is None or "modifiers" in self.replaced:
            return []
        tested = (word for each in self.base.modifiers for test in each.when for word in test.words)
        return [*self.base.band_names, *tested]

    def _named(self, table: str, keys: tuple[str, ...], reader: Any) -> tuple[tuple[Any, ...], dict[str, Node]]:
        """Modifiers or criticals: a new name adds one, a known name changes it, and `remove` drops it."""
        kept = getattr(self.base, table) if self.base and table not in self.replaced else ()
        entries, lines = {key_of(each.name): each for each in kept}, {}
        given = self.check.entries(self.top.get(table), table)
        ours = [*(each.name for each in kept), *(self._tested_by_the_house() if table == "criticals" else ())]
        beside, seen = [key.text or "" for key, _ in given[:_MOST_ENTRIES]], dict[str, int]()
        for key, value in given:
            name = self.check.name(key, table)
            if key_of(name) not in entries and (english := our_name(name, ours, beside)):
                name = name if _is_another(entries.get(key_of(english)), value) else english
            if name in seen:
                self.check.fault(key, "yaml.repeated", name=key.text, first=seen[name], second=key.line)
            seen[name] = key.line
            before = entries.get(key_of(name))
            if table == "modifiers" and not before and self._changes_a_modules(name, value):
                continue
            spellings = [form for each in kept for form in (each.name, written(each.name, HOUSE_NAMES))]
            guess = nearest(name, spellings, 0.8) if kept and not before else None
            if guess and english_for(name, ours) and not value.pairs:
                self.check.fault(key, "yaml.repeated", name=key.text, first=self.top[table].line, second=key.line)
                continue
            if is_removal(value):
                if entries.pop(key_of(name), None) is None:
                    self.check.wrong(key, "value.choice", table, choices=[each.name for each in kept])
                continue
            if value.text and table == "modifiers":
                value = Node(value.line, pairs=[(Node(value.line, "value"), value)])
            value, provenance = self._with_provenance(value, name)
            needed = keys[: 2 if table == "modifiers" else 1]
            if guess and not {known_as(k.text, keys) for k, _ in value.pairs or ()}.issuperset(needed):
                self.check.fault(key, "yaml.unknown_key.guess", name=name, guess=guess, what=table)
                continue
            fields = self.check.fields(Node(key.line, pairs=value.pairs), name, keys, () if before else needed)
            entries[key_of(name)] = entry = reader(self.check, name, fields, before, provenance)
            lines[entry.name] = key
        if len(entries) > _MOST_ENTRIES:
            self.check.fault(self.top[table], "value.too_many", what=table, limit=_MOST_ENTRIES)
        return tuple(entries.values()), lines

    def _changes_a_modules(self, name: str, node: Node) -> bool:
        """With no conditions of its own, a modifier under the name of a module's only gives that one another value."""
        if any(known_as(key.text, ["when"]) for key, _ in node.pairs or ()):
            return False
        modifiers = (each for module in MODULES.all for each in module.own_modifiers)
        found = next((each for each in modifiers if key_of(name) in map(key_of, (each.name, each.italian))), None)
        if found:
            key, kind, _ = found.value
            self.top[key] = Node(node.line, "0") if is_removal(node) else node
            if value := self._value(key):
                self.module_settings[key] = read_setting(self.check, value, name, kind)
        return found is not None

    def _damage_steps(self, criticals: tuple[Critical, ...]) -> tuple[DamageStep, ...]:
        given = self.check.entries(self.top.get("damage_steps"), "damage_steps")
        if len(given) > _MOST_ENTRIES:
            self.check.fault(self.top["damage_steps"], "value.too_many", what="damage_steps", limit=_MOST_ENTRIES)
        steps = []
        for key, value in given[:_MOST_ENTRIES]:
            name = self.check.name(key, "damage_steps")
            value, provenance = self._with_provenance(value, name)
            steps.append(read_damage_step(self.check, name, Node(key.line, pairs=value.pairs), provenance, criticals))
        return tuple(steps)

    def _numbered(self, table: str) -> dict[int, int]:
        """`critical_from` by die, or `sinking` by category."""
        values: dict[int, int] = dict(getattr(self.base, table, {}))
        if table in self.top:
            node, provenance = self._with_provenance(self.top[table], table)
            for key, value in node.pairs or ():
                if table == "sinking":
                    index = self.check.whole(key, "category", CATEGORIES[0], CATEGORIES[-1])
                    self.provenance[f"{table}.{index}"] = provenance
                else:
                    index = self.check.die(key, table, CALIBRE_DICE)
                    self.provenance[f"{table}.d{index}"] = provenance
                never = table == "critical_from" and is_none(value)
                values[index] = _NEVER if never else self.check.whole(value, table, 1, _NEVER)
        return values

    def _damage_table(self) -> tuple[DamageRow, ...]:
        what, node = "damage_table", self._value("damage_table")
        if node is None or is_none(node):
            return ()
        rows = []
        for key, value in self.check.entries(node, what):
            fields = self.check.fields(value, what, ("light", "heavy"), ("light", "heavy"))
            damage = [self.check.whole(fields[name], name) if name in fields else 0 for name in ("light", "heavy")]
            if span := self.check.span(key, what):
                rows.append((span, key, DamageRow(span[1], damage[0], damage[1])))
        rows.sort(key=lambda row: row[0])
        if rows and rows[0][0][0] > 1:
            self.check.fault(rows[0][1], "table.gap", low=1, high=rows[0][0][0] - 1)
        for ((_, end), _, _), ((start, _), key, _) in pairwise(rows):
            if start <= end:
                self.check.fault(key, "table.overlap", total=start)
            elif start > end + 1:
                self.check.fault(key, "table.gap", low=end + 1, high=start - 1)
        return tuple(row for _, _, row in rows)


def _is_another(ours: Modifier | Critical | None, node: Node) -> bool:
    """Whether an entry under the Italian name of ours is whole, in English keys, and plainly about something else.

    Such a file was valid before we read Italian, and keeps its meaning.
    """
    given = {key_of(key.text or ""): value for key, value in node.pairs or ()}
    if isinstance(ours, Modifier) and {"value", "when"} <= given.keys():
        subjects = {key_of(key.text or "") for key, _ in given["when"].pairs or ()}
        return subjects <= set(SUBJECTS) and subjects.isdisjoint(test.subject for test in ours.when)
    if isinstance(ours, Critical) and "roll" in given:
        spans = (read_span(each.text or "") for each in given["roll"].items or [given["roll"]])
        return not any(span and span[0] <= roll <= span[1] for span in spans for roll in ours.rolls)
    return False
