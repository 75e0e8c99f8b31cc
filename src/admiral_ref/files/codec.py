"""States as plain JSON values and back, by field name, and the differences between two states."""

import json
import zlib
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cache
from types import UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from admiral_ref.rules.ruleset import Ruleset
from admiral_ref.rules.state import Game

T = TypeVar("T")
Changes = dict[str, Any]
# What decoding raises when the data is not what we wrote.
MALFORMED = (ValueError, TypeError, KeyError, IndexError, AttributeError, RecursionError, ZeroDivisionError)
_SUM = b'{"sum":"%08x",'
SUM_LENGTH = len(_SUM % 0)


def plain(value: Any) -> Any:
    if isinstance(value, tuple):
        if fields := getattr(value, "_fields", None):
            return dict(zip(fields, map(plain, value), strict=True))
        return [plain(each) for each in value]
    if isinstance(value, dict):
        return {str(key): plain(each) for key, each in value.items()}
    if isinstance(value, Ruleset):
        return {name: plain(getattr(value, name)) for name in Ruleset.__dataclass_fields__}
    return str(value) if isinstance(value, Fraction) else value


def build(kind: type[T], data: Any) -> T:
    """The inverse of `plain`. A part that is built already is kept as it is."""
    return cast(T, _builder(cast(Any, kind))(data))


@cache
def _builder(kind: Any) -> Callable[[Any], Any]:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is UnionType or type(None) in arguments:
        inner = _builder(arguments[0])
        return lambda data: None if data is None else inner(data)
    if origin is dict:
        value = _builder(arguments[1])
        return lambda data: {arguments[0](key): value(each) for key, each in data.items()}
    if origin is tuple:
        parts = [_builder(each) for each in arguments if each is not Ellipsis]
        if arguments[-1] is Ellipsis:
            return lambda data: tuple(map(parts[0], data))
        return lambda data: tuple(part(each) for part, each in zip(parts, data, strict=True))
    if kind in (str, int, float, bool, Fraction):
        return cast(Callable[[Any], Any], kind)
    fields = {name: _builder(hint) for name, hint in get_type_hints(kind).items()}
    return lambda data: (
        data if isinstance(data, kind) else kind(**{key: fields[key](each) for key, each in data.items()})
    )


def changes_between(before: Game, after: Game) -> Changes:
    changes = _changed_fields(before._replace(units=after.units), after)
    units = {
        str(index): _changed_fields(before.units[index], unit) if index < len(before.units) else plain(unit)
        for index, unit in enumerate(after.units)
        if index >= len(before.units) or (unit is not before.units[index] and unit != before.units[index])
    }
    return changes | {"units": units} if units else changes


def _changed_fields(before: Any, after: Any) -> Changes:
    pairs = zip(after._fields, before, after, strict=True)
    return {name: plain(new) for name, old, new in pairs if new is not old and new != old}


def apply_changes(game: Game, all_changes: Iterable[Changes]) -> Game:
    """Assign the fields, asking no rule, so a game opens the same whatever has been edited since."""
    state, units = game._asdict(), {str(index): unit._asdict() for index, unit in enumerate(game.units)}
    for changes in all_changes:
        state.update(changes)
        if "units" in changes:
            for index, fields in changes["units"].items():
                units.setdefault(index, {}).update(fields)
    return build(Game, state | {"units": units.values()})


def seal(record: dict[str, Any]) -> bytes:
    """One line of JSON that begins with the checksum of the rest, so that a changed digit cannot pass."""
    body = json.dumps(record, separators=(",", ":"), allow_nan=False).encode("ascii")[1:]
    return _SUM % zlib.crc32(body) + body


def is_sealed(line: bytes) -> bool:
    return line[:SUM_LENGTH] == _SUM % zlib.crc32(line[SUM_LENGTH:])
