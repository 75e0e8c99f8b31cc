"""Reading the values that only a scenario has: places on its table, shapes, and the names of its sides and units."""

from admiral_ref.files.io.values import ValueReader, is_none, match_key
from admiral_ref.orders.names import roster, words_of
from admiral_ref.orders.positions import reading_of, split_off_edge
from admiral_ref.orders.sides import sides_named
from admiral_ref.orders.steps import all_units
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.language import UnknownSide
from admiral_ref.rules.machinery.scenario_keys import SHAPE_KEYS, Node
from admiral_ref.rules.model.geometry import is_sound_outline, outlined_area
from admiral_ref.rules.model.plane import Point
from admiral_ref.rules.model.state import MAX_CORNERS, Area, Game

_WIDEST_IN_DEGREES = 8


class ScenarioValueReader(ValueReader):
    is_none, same_name = staticmethod(is_none), staticmethod(words_of)

    def says(self, node: Node, word: str) -> bool:
        """Say whether the value is that word, in either language."""
        return bool(match_key(node.text, [word]))

    def place(self, game: Game, node: Node, what: str) -> Point:
        """Read a point, which may be measured from any edges of the table."""
        texts = [part.text or "" for part in self.pair(node)]
        if len(texts) != 2 or not any(split_off_edge(text)[0] for text in texts):
            return self.point(node, what)
        try:
            return reading_of(*texts).on(game.table)
        except Refusal as refusal:
            self.fault(node, refusal)
            return 0.0, 0.0

    def shape(self, game: Game, node: Node, fields: dict[str, Node], name: str) -> Area | None:
        """Read a circle or an outline from the fields of an island or an area, or note a fault and return None."""
        faults, given = len(self.faults), fields.keys() & SHAPE_KEYS[1:]
        if given == {"centre", "radius"}:
            centre = self.place(game, fields["centre"], "centre")
            return Area(name, centre, self.number(fields["radius"], "radius", 1e-9))
        if given == {"outline"}:
            outline = [self.place(game, item, "outline") for item in self._corner_nodes(fields["outline"], name)]
            if len(self.faults) == faults and is_sound_outline(outline):
                if _looks_like_degrees(outline):
                    self.notice(node, "scenario.degrees", name=name, x=outline[0][0], y=outline[0][1])
                return outlined_area(name, outline)
        if len(self.faults) == faults:
            self.fault(node, "scenario.outline" if given == {"outline"} else "scenario.island", name=name)
        return None

    def side(self, game: Game, node: Node) -> int | None:
        """Read a side's name, and return its number, or note a fault and return None."""
        found = sides_named(game, self.text(node, "side"))
        if len(found) != 1:
            self.fault(node, UnknownSide(name=(node.text or "")[:60], sides=list(game.sides)))
            return None
        return game.side_number(found[0])

    def units(self, game: Game, node: Node, what: str, among: list[str]) -> list[tuple[Node, str]]:
        """Read units, each with its node. Those `among` go first for a part of a name. `all` gives no unit."""
        everyone, likely = all_units(game), roster(tuple(among))
        if self.says(node, "all") and words_of(node.text or "") not in likely.whole:
            return []
        found = []
        for item in self.one_or_more(node, what):
            words = words_of(text := self.text(item, what))
            try:
                # As elsewhere in a file, a name that is cut short would too easily pass for another ship's.
                name = everyone.whole.get(words) or everyone.one(text, likely.runs(words) or everyone.runs(words))
                found.append((item, name))
            except Refusal as refusal:
                self.fault(item, refusal)
        if node.blank or node.items == []:
            self.fault(node, "value.empty", what=what)
        return found

    def _corner_nodes(self, node: Node, name: str) -> list[Node]:
        """List an outline's corners, which GeoJSON nests under `coordinates`. For several rings, note a fault."""
        node = next((value for key, value in node.pairs or () if key.text == "coordinates"), node)
        while node.items and node.items[0].items and node.items[0].items[0].items is not None:
            if len(node.items) > 1:
                self.fault(node, "scenario.rings", name=name, count=len(node.items))
                return []
            node = node.items[0]
        return self.items(node, "outline", MAX_CORNERS)


def _looks_like_degrees(outline: list[Point]) -> bool:
    """Say whether an outline is so small, and its figures so fine, that they seem longitudes and latitudes."""
    xs, ys = zip(*outline, strict=True)
    width = max(max(xs) - min(xs), max(ys) - min(ys))
    on_the_globe = max(map(abs, xs)) <= 180 and max(map(abs, ys)) <= 90
    too_fine = any(round(each, 1) != each for each in (*xs, *ys))
    return on_the_globe and (width < 1 or (too_fine and width < _WIDEST_IN_DEGREES))
