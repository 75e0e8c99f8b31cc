"""The rules that meet the core only through its hooks. Each is a folder here, and one line of this list."""

from importlib import import_module

from admiral_ref.rules.machinery.hooks import Module

# The hooks are asked in this order.
_NAMES = (
    "islands",
    "reminders",
    "edge",
    "last_turn",
)
MODULES: tuple[Module, ...] = tuple(import_module(f"{__name__}.{name}").MODULE for name in _NAMES)
