"""The table's edge. A unit whose tower ends a leg beyond it is withdrawn."""

from admiral_ref.rules.facts.movement import Hazard
from admiral_ref.rules.facts.words import AFLOAT, WITHDRAWN
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.plane import Position, room_to_edge
from admiral_ref.rules.modules.edge.wording import WORDING


class LeftTable(Hazard, key="left_table", tone="alarm", behind="edge_withdraws withdrawn_share"): ...


class Edge(Module):
    name = "edge"
    wording = WORDING

    def after_leg(self, draft: Draft, start: Position) -> None:
        unit, rules = draft.active, draft.rules
        off_table = unit.at and room_to_edge(draft.game.table, unit.at) < -rules.tolerance
        if off_table and rules.edge_withdraws and unit.status == AFLOAT:
            draft.put(unit._replace(status=WITHDRAWN))
            draft.say(LeftTable(unit=unit.name))


MODULE = Edge()
