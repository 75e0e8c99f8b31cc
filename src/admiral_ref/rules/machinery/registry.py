"""The list of modules. An optional one is imported when it is first needed, so a plain game pays nothing for it."""

from collections.abc import Callable, Iterable
from importlib import import_module
from threading import RLock
from typing import Any, Literal, TypeVar

from admiral_ref.rules.facts.words import WeaponName
from admiral_ref.rules.machinery.hooks import Module, Slot
from admiral_ref.rules.model.seats import Seat
from admiral_ref.rules.model.settings import CORE_SETTINGS, Kind, Setting
from admiral_ref.rules.model.state import Card

T = TypeVar("T")
# A shared module has no name for users. It is on whenever one that needs it is.
Role = Literal["always", "optional", "shared"]
_Hook = Callable[..., object]


class _Hooked(dict[tuple[tuple[str, ...], _Hook], tuple[Module, ...]]):
    def __init__(self, registry: "Registry") -> None:
        self._registry = registry

    def __missing__(self, key: tuple[tuple[str, ...], _Hook]) -> tuple[Module, ...]:
        names, hook = key
        self[key] = tuple(each for each in self._registry.on(names) if getattr(type(each), hook.__name__) is not hook)
        return self[key]


class Registry:
    def __init__(self, package: str, roles: dict[str, Role], by_card: dict[str, str]) -> None:
        """`by_card` has the values of a card that switch a module on."""
        self._package, self._roles, self._by_card = package, roles, by_card
        self.optional = tuple(name for name, role in roles.items() if role == "optional")
        self.hooked = _Hooked(self)
        self.slot_filters: dict[str, Callable[[Any, Seat], Any]] = {}  # a slot that is not here is hidden from all
        self._loaded: dict[str, Module] = {}
        self._on: dict[tuple[str, ...], tuple[Module, ...]] = {}
        self._listeners: list[Callable[[Module], object]] = []
        self._lock = RLock()
        self.always = self.on(())

    def named(self, name: str) -> Module:
        with self._lock:
            if name not in self._loaded:
                module: Module = import_module(f"{self._package}.{name}").MODULE
                self.slot_filters |= {slot.key: slot.seen_by for slot in module.slots if slot.seen_by}
                self._loaded[name] = module
                for listener in self._listeners:
                    listener(module)
            return self._loaded[name]

    def on(self, names: tuple[str, ...]) -> tuple[Module, ...]:
        """Those in use when these are switched on, in the order in which their hooks are asked."""
        if names not in self._on:
            wanted = {*names, *(shared for name in names for shared in self.named(name).needs)}
            listed = (name for name, role in self._roles.items() if role == "always" or name in wanted)
            self._on[names] = tuple(map(self.named, listed))
        return self._on[names]

    def every(self) -> tuple[Module, ...]:
        return self.on(self.optional)

    def when_loaded(self, listener: Callable[[Module], object]) -> None:
        """It hears of those that are loaded already too."""
        with self._lock:
            self._listeners.append(listener)
            for module in self._loaded.values():
                listener(module)

    def needed_by(self, card: Card) -> list[str]:
        return [module for field, module in self._by_card.items() if getattr(card, field)]

    def setting(self, name: str) -> Setting[Any]:
        return self._find(name, lambda module: ((each.name, each) for each in module.settings))

    def slot(self, key: str) -> Slot[Any]:
        return self._find(key, lambda module: ((each.key, each) for each in module.slots))

    def with_weapon(self, name: WeaponName) -> Module:
        return self._find(name, lambda module: ((each, module) for each in module.attacks))

    def setting_kinds(self) -> dict[str, Kind[Any]]:
        """The core's, and every module's."""
        modules = (*self.always, *self.every())
        return CORE_SETTINGS | {setting.name: setting.kind for module in modules for setting in module.settings}

    def _find(self, key: str, entries: Callable[[Module], Iterable[tuple[str, T]]]) -> T:
        """It raises KeyError only once every module has been asked."""
        for every in (False, True):
            for module in self.every() if every else tuple(self._loaded.values()):
                for name, found in entries(module):
                    if name == key:
                        return found
        raise KeyError(key)
