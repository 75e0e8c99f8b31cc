"""Saying where something is: from the nearest edges, by the compass, in a line, or by its corners."""

from collections.abc import Sequence

from admiral_ref.orders import numbers
from admiral_ref.orders.names import Roster, checked_name, fold
from admiral_ref.orders.tokens import Cursor, quote, split_once, unquote
from admiral_ref.orders.vocabulary import COMPASS_HEADINGS, EDGE_WITH_FIGURE
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.language import CornersOrDecimals, Incomplete, NamedTwice, PairWithComma, SameAxis
from admiral_ref.rules.facts.turn import TooMany
from admiral_ref.rules.machinery.commands import TypedArea
from admiral_ref.rules.model.plane import Reading
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.state import MAX_CORNERS
from admiral_ref.rules.orders import At, Place

_AXIS = {"w": "x", "o": "x", "e": "x", "s": "y", "n": "y"}
_EMPTY_PLACE = "-"


def split_off_edge(text: str) -> tuple[str, str]:
    """Split `e40` into its edge and its figure. The edge of a plain number is empty."""
    match = EDGE_WITH_FIGURE.fullmatch(fold(text.strip()))
    return (match[1], match[2]) if match else ("", text)


def reading_of(first: str, second: str) -> Reading:
    """Read two coordinates as a point. A plain number is from the west if it comes first, unless the other is.

    Refuse two coordinates on the same axis.
    """
    (one, x), (other, y) = split_off_edge(first), split_off_edge(second)
    if one and _AXIS[one] == _AXIS.get(other):
        raise SameAxis(first=first, second=second)
    if _AXIS.get(one) == "y" or _AXIS.get(other) == "x":
        one, x, other, y = other, y, one, x
    return Reading(numbers.number(x), numbers.number(y), one == "e", other == "n")


def compass_point(text: str) -> float | None:
    """Return the heading in degrees of a compass point such as `nne`, or None if the text is not one."""
    return COMPASS_HEADINGS.get(fold(text.strip()).replace("-", ""))


def read_position(cursor: Cursor, usage: str) -> At:
    """Read two coordinates and any heading, in degrees or as a compass point. Refuse a pair joined by a comma."""
    first = _take_coordinate(cursor, usage)
    if "," in first and not is_next_a_coordinate(cursor):
        raise PairWithComma(text=first)
    reading = reading_of(first, _take_coordinate(cursor, usage))
    if cursor.is_next_a_number:
        return At(reading, numbers.number(cursor.figure(usage)))
    heading = compass_point(cursor.key)
    if heading is not None:
        cursor.at += 1
    return At(reading, heading)


def read_place(cursor: Cursor, units: Roster) -> Place:
    """Read a `place` order for one unit or a list of them, or refuse the line."""
    start = cursor.at
    try:
        return _read_place_from_last_name(cursor, units, [])
    except Refusal:
        # A comma may follow a single name, so a list is only the second reading.
        cursor.at = start
        names, rest = _leading_names(cursor.rest(), units)
        if not names:
            raise
    return _read_place_from_last_name(Cursor(rest, cursor.keywords), units, names)


def read_area(cursor: Cursor, usage: str, before: Sequence[str] = ()) -> TypedArea:
    """Read an area's name, and its centre and radius or its corners, up to any word in `before`, or refuse the line."""
    name = _read_area_name(cursor)
    figures, commas = [], []
    while cursor.left and cursor.key not in before:
        figures.append(_take_coordinate(cursor, usage))
        commas.append(cursor.is_after_a_comma)
    inner = ["," in each for each in figures]
    if len(figures) == 3 and not (name and all(inner)):
        return TypedArea(name, (reading_of(*figures[:2]),), numbers.positive(figures[2]))
    if len(figures) >= 3 and any(inner) and not (len(figures) >= 6 and all(commas[1:-1:2])):
        raise CornersOrDecimals(text=figures[inner.index(True)])
    if len(figures) < 6 or len(figures) % 2:
        raise Incomplete(usage=usage)
    if len(figures) > 2 * MAX_CORNERS:
        raise TooMany(limit=MAX_CORNERS)
    return TypedArea(name, tuple(map(reading_of, figures[::2], figures[1::2])))


def write_coordinates(reading: Reading) -> str:
    x, y, from_east, from_north = reading
    return f"{'e' if from_east else ''}{numbers.write_number(x)} {'n' if from_north else ''}{numbers.write_number(y)}"


def write_area(area: TypedArea) -> str:
    figures = ", ".join(map(write_coordinates, area.points))
    name, radius = quote(area.name) if area.name else "", numbers.write_number(area.radius) if area.radius else ""
    return " ".join(filter(None, (name, figures, radius)))


def is_next_a_coordinate(cursor: Cursor) -> bool:
    apart = cursor.key in _AXIS and cursor.left > 1 and numbers.looks_numeric(cursor.tokens[cursor.at + 1].key)
    return cursor.is_next_a_number or apart or bool(split_off_edge(cursor.key)[0])


def _take_coordinate(cursor: Cursor, usage: str) -> str:
    """Take one coordinate, joining its edge to its figure if they stand apart, as in `e 40`."""
    edge = cursor.key if cursor.key in _AXIS and cursor.left > 1 else ""
    if edge:
        cursor.at += 1
    return edge + cursor.figure(usage)


def _leading_names(text: str, units: Roster) -> tuple[list[str | None], str]:
    """Return all but the last name of a list, with None for an empty place, and the text from the last name on."""
    names: list[str | None] = []
    while True:
        item, rest = split_once(text, ",")
        has_figures = any(numbers.looks_numeric(split_off_edge(word)[1]) for word in item.split()[1:])
        if rest is None or (has_figures and not units.matches(unquote(item))):
            return names, text
        names.append(None if item == _EMPTY_PLACE else units.one(unquote(item)))
        text = rest


def _read_place_from_last_name(cursor: Cursor, units: Roster, others: list[str | None]) -> Place:
    """Read the rest of a `place` order, whose earlier names are `others`. Refuse a unit that is named twice."""
    names = (*others, cursor.name(units, "place", keep=1))
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise NamedTwice(unit=twice)
    order = Place(names, read_position(cursor, "place"))
    if line := cursor.take_if_one_of("astern", "abreast"):
        gap = numbers.positive(cursor.figure("place")) if cursor.left else order.gap
        order = replace(order, abreast=line == "abreast", gap=gap)
    cursor.finish("place")
    return order


def _read_area_name(cursor: Cursor) -> str:
    words = []
    # In `island Rock E 30 140 6`, the E belongs to the name.
    while cursor.left and (cursor.key in _AXIS or not is_next_a_coordinate(cursor)):
        words.append(cursor.take(""))
    return checked_name(" ".join(words)) if words else ""
