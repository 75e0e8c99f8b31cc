"""The list of modules, and tables of all that they declare. The other layers are driven from these tables."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

from admiral_ref.rules.machinery.hooks import Module, Slot
from admiral_ref.rules.model.points import POINTS
from admiral_ref.rules.model.settings import CORE_SETTINGS, Kind, Setting
from admiral_ref.rules.model.state import CARD_FIELDS, CardField
from admiral_ref.rules.model.weapons import CORE_WEAPONS


class Registry:
    def __init__(self, modules: Iterable[Module]) -> None:
        self.all: tuple[Module, ...] = ()
        self.add(*modules)

    def add(self, *modules: Module) -> None:
        """Add modules after the others. Call it before importing a layer above `rules`, as those copy the tables."""
        every = self.all = (*self.all, *modules)
        self.always = tuple(each for each in every if each.role == "always")
        self.optional = tuple(each.name for each in every if each.role == "optional")
        self.settings: dict[str, Setting[Any]] = {each.name: each for module in every for each in module.settings}
        self.slots: dict[str, Slot[Any]] = {each.key: each for module in every for each in module.slots}
        # A slot that is not here is hidden from every seat.
        self.slot_filters = {key: slot.seen_by for key, slot in self.slots.items() if slot.seen_by}
        fields = (POINTS, *(each for module in every for each in module.card_fields))
        by_row = sorted(fields, key=lambda each: each.row)
        self.card_fields: dict[str, CardField[Any]] = {each.name: each for each in by_row}
        self.card_counts = {name: each for name, each in self.card_fields.items() if each.counts}
        self.module_of_weapon = {kind.name: module.name for module in every for kind in module.weapons}
        # In the order of their values on a card.
        kinds, rows = (kind for module in every for kind in module.weapons), [*CARD_FIELDS, *self.card_fields]
        in_order = sorted(kinds, key=lambda kind: rows.index(kind.card_values[0]))
        self.weapons = {kind.name: kind for kind in (*CORE_WEAPONS, *in_order)}
        self.on, self.overriding = cache(self._modules_in_use), cache(self._modules_overriding)

    def setting_kinds(self) -> dict[str, Kind[Any]]:
        """Return the kind of every setting by its name, with those of the plain game first."""
        modules = (*self.always, *self.all)
        return CORE_SETTINGS | {setting.name: setting.kind for module in modules for setting in module.settings}

    def wording(self, language: str) -> dict[str, str]:
        """Return every module's texts in that language, by key."""
        return {key: text for module in self.all for key, text in module.wording.get(language, {}).items()}

    def _modules_in_use(self, names: tuple[str, ...]) -> tuple[Module, ...]:
        """Return the modules in use when these are switched on, in the order in which their hooks are asked."""
        wanted = {*names, *(shared for each in self.all if each.name in names for shared in each.needs)}
        return tuple(each for each in self.all if each.role == "always" or each.name in wanted)

    def _modules_overriding(self, names: tuple[str, ...], hook: Callable[..., object]) -> tuple[Module, ...]:
        return tuple(each for each in self.on(names) if getattr(type(each), hook.__name__) is not hook)
