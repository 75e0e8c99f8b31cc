"""The table's edge. A unit whose tower ends a leg beyond it is withdrawn."""

from admiral_ref.rules.facts.movement import Hazard
from admiral_ref.rules.facts.words import AFLOAT, WITHDRAWN
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module
from admiral_ref.rules.model.plane import Position, ahead, room_to_edge, room_to_edges
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.modules.edge.wording import WORDING


class LeftTable(Hazard, key="left_table", tone="alarm", cites="edge_withdraws withdrawn_share"): ...


class Edge(Module):
    name = "edge"
    role = "always"
    wording = WORDING

    def run_before_harm(self, game: Game, at: Position, length: float) -> float | None:
        """Return how many cm of the leg lie on the table, or None if it ends there or the edge withdraws nobody."""
        end = ahead(at, length)
        if not game.rules.edge_withdraws or room_to_edge(game.table, end) >= -game.rules.tolerance:
            return None
        share = 1.0
        for start, to, size in zip(at, end, game.table, strict=False):
            if not 0 <= to <= size:
                share = min(share, (min(max(to, 0), size) - start) / (to - start)) if to != start else 0.0
        return abs(length) * max(0.0, share)

    def after_leg(self, draft: Draft, start: Position) -> None:
        """Withdraw the active unit if her leg ended off the table, under rules by which the edge withdraws her."""
        unit, rules = draft.active, draft.rules
        if unit.at is None or room_to_edge(draft.game.table, unit.at) >= -rules.tolerance:
            return
        if rules.edge_withdraws and unit.status == AFLOAT:
            before, after = (room_to_edges(draft.game.table, at) for at in (start, unit.at))
            # By a corner she may be beyond two, and has left over the one that she crossed first.
            crossed = {edge: max(0.0, before[edge]) for edge in after if after[edge] < -rules.tolerance}
            first = min(crossed, key=lambda edge: crossed[edge] / (crossed[edge] - after[edge]))
            draft.put(unit._replace(status=WITHDRAWN).with_tally(left_by=first))
            draft.say(LeftTable(unit=unit.name))
