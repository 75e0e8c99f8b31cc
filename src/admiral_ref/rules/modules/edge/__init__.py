"""The table's edge. A unit whose tower ends a leg beyond it is withdrawn."""

from admiral_ref.rules.facts.movement import Hazard
from admiral_ref.rules.facts.words import AFLOAT, WITHDRAWN
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.plane import Position, ahead, room_to_edge
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.modules.edge.wording import WORDING


class LeftTable(Hazard, key="left_table", tone="alarm", behind="edge_withdraws withdrawn_share"): ...


class Edge(Module):
    name = "edge"
    wording = WORDING

    def harms(self, game: Game, at: Position, length: float) -> float | None:
        end = ahead(at, length)
        if not game.rules.edge_withdraws or room_to_edge(game.table, end) >= -game.rules.tolerance:
            return None
        shares = (
            (min(max(to, 0), size) - start) / (to - start) if to != start else float(0 <= to <= size)
            for start, to, size in zip(at, end, game.table, strict=False)
        )
        return abs(length) * min(1.0, max(0.0, min(shares)))

    def after_leg(self, draft: Draft, start: Position) -> None:
        unit, rules = draft.active, draft.rules
        off_table = unit.at and room_to_edge(draft.game.table, unit.at) < -rules.tolerance
        if off_table and rules.edge_withdraws and unit.status == AFLOAT:
            draft.put(unit._replace(status=WITHDRAWN))
            draft.say(LeftTable(unit=unit.name))


MODULE = Edge()
