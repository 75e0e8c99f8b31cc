"""Reading a scenario's points, and its shapes: islands, and the areas that are written like them."""

from admiral_ref.files.values import ValueReader
from admiral_ref.files.yaml_tree import Node
from admiral_ref.orders.positions import reading_of, without_edge
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.geometry import is_sound_outline, outlined_area
from admiral_ref.rules.model.plane import Point
from admiral_ref.rules.model.state import MAX_CORNERS, Area

SHAPE_KEYS = ("name", "outline", "centre", "radius")
_WIDEST_IN_DEGREES = 8


class PlaceReader:
    def __init__(self, check: ValueReader, table: Point) -> None:
        self.check, self.table = check, table

    def point(self, node: Node, what: str) -> Point:
        texts = [part.text or "" for part in self.check.pair(node)]
        if len(texts) != 2 or not any(without_edge(text)[0] for text in texts):
            return self.check.point(node, what)
        try:
            return reading_of(*texts).on(self.table)
        except Refusal as refusal:
            self.check.fault(node, refusal)
            return 0.0, 0.0

    def shape(self, node: Node, fields: dict[str, Node], name: str) -> Area | None:
        check, faults = self.check, len(self.check.faults)
        shape = fields.keys() & SHAPE_KEYS[1:]
        if shape == {"centre", "radius"}:
            return Area(name, self.point(fields["centre"], "centre"), check.number(fields["radius"], "radius", 1e-9))
        if shape == {"outline"}:
            outline = [self.point(item, "outline") for item in self._corners(fields["outline"], name)]
            if len(check.faults) == faults and is_sound_outline(outline):
                if _looks_like_degrees(outline):
                    check.notice(node, "scenario.degrees", name=name, x=outline[0][0], y=outline[0][1])
                return outlined_area(name, outline)
        if len(check.faults) == faults:
            check.fault(node, "scenario.outline" if shape == {"outline"} else "scenario.island", name=name)
        return None

    def _corners(self, node: Node, name: str) -> list[Node]:
        """GeoJSON puts the corners in a list of rings, which may be in a list of polygons, under `coordinates`."""
        node = next((value for key, value in node.pairs or () if key.text == "coordinates"), node)
        while node.items and node.items[0].items and node.items[0].items[0].items is not None:
            if len(node.items) > 1:
                self.check.fault(node, "scenario.rings", name=name, count=len(node.items))
                return []
            node = node.items[0]
        return self.check.items(node, "outline", MAX_CORNERS)


def _looks_like_degrees(outline: list[Point]) -> bool:
    """A speck of an island, with figures finer than any tape, all of which could be a longitude and a latitude."""
    xs, ys = zip(*outline, strict=True)
    width = max(max(xs) - min(xs), max(ys) - min(ys))
    on_the_globe = max(map(abs, xs)) <= 180 and max(map(abs, ys)) <= 90
    too_fine = any(round(each, 1) != each for each in (*xs, *ys))
    return on_the_globe and (width < 1 or (too_fine and width < _WIDEST_IN_DEGREES))
