"""Base classes that are frozen dataclasses to mypy, and something lighter at run time.

A real one takes half a millisecond to make, and every command that opens a game would make thirty.
"""

from inspect import get_annotations
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(kw_only_default=True, frozen_default=True)
class IdentityRecord:
    """A record that is made by keyword and equals only itself, so that it is quick to compare and to hash."""

    def __init__(self, **fields: object) -> None:
        for name, value in fields.items():
            setattr(self, name, value)


@dataclass_transform(frozen_default=True)
class Record:
    """A record that equals any other of its class with the same fields."""

    _defaults: ClassVar[dict[str, Any]] = {}

    def __init_subclass__(cls) -> None:
        fields = (name for name, kind in get_annotations(cls).items() if not str(kind).startswith("typing.ClassVar"))
        cls._defaults = cls._defaults | {name: getattr(cls, name, None) for name in fields}

    def __init__(self, *values: object, **named: object) -> None:
        self.__dict__ = fields = self._defaults | named
        fields.update(zip(self._defaults, values))  # noqa: B905 (the keyword is slow)

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and self.__dict__ == other.__dict__

    def __hash__(self) -> int:
        return hash(tuple(self.__dict__.values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.__dict__})"


def with_fast_replace(kind: type[T]) -> type[T]:
    """Give a long named tuple a faster `_replace`, since ruling an order makes dozens of changes."""
    places, new = {name: place for place, name in enumerate(vars(kind)["_fields"])}, tuple.__new__

    def _replace(self: Any, /, **changes: object) -> Any:
        values = [*self]
        for name in changes:
            values[places[name]] = changes[name]
        return new(type(self), values)

    setattr(kind, "_replace", _replace)  # noqa: B010 (mypy keeps the usual signature)
    return kind


if TYPE_CHECKING:
    from dataclasses import replace as replace
else:

    def replace(record, /, **changes):
        """Return a copy of the record with those fields changed."""
        return type(record)(**record.__dict__ | changes)
