"""Changing an earlier line: the new line itself, before the later ones are ruled again."""

from itertools import takewhile
from typing import Literal, NamedTuple

from admiral_ref.files.saves.seal import Stored
from admiral_ref.orders.writing import SEALED
from admiral_ref.referee.history import Entry, History
from admiral_ref.referee.later_lines import LaterLines, ShortOfADie, kept_keys, naming
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.corrections import Voided
from admiral_ref.rules.facts.turn import StillToAct
from admiral_ref.rules.machinery.draft import OUT_OF_TURN, DiceSource, NeedDie
from admiral_ref.rules.model.state import require_in_action
from admiral_ref.rules.orders import (
    Act,
    AsPlayed,
    At,
    Move,
    Order,
    Turn,
    bare_order,
    steps_of,
)


class Correction(NamedTuple):
    kind: Literal["fix", "void", "insert", "swap"]
    line: int
    order: Order | None = None  # the new line of a fix or an insertion
    lenient: bool = True  # no later line can refuse it
    swapped: tuple[str, ...] = ()
    stands: bool = False  # the new line is one that was let stand, with other dice or tape


def corrected_lines(history: History, correction: Correction, dice_source: DiceSource) -> list[Entry] | NeedDie:
    """All the entries from its line on."""
    try:
        return _Correcting(history, correction, dice_source).run()
    except ShortOfADie as missing:
        return missing.need


class _Correcting(LaterLines):
    def __init__(self, history: History, correction: Correction, dice_source: DiceSource) -> None:
        kind, line, _, lenient, swapped, _ = self.correction = correction
        super().__init__(history, line, dice_source, lenient=lenient, swapped=swapped, own=kind == "fix")

    def run(self) -> list[Entry]:
        self._change_the_line()
        return super().run()

    def _change_the_line(self) -> None:
        kind, order = self.correction.kind, self.correction.order
        if kind == "insert" and order:
            self._own_line(order, {"inserted": True}, self._interrupted(order))
        elif kind != "swap":
            old = self.later.pop(0)
            self.past = self.past.after(old.changes)
            if order is None:
                self._strike(old, Voided())
                return
            self._own_line(order, kept_keys(old) | {"was": old.as_given.partition(SEALED)[0]})
            if self.past.active and self.game.activation:
                self.heir = {self.past.active: self.game.activation.unit}

    def _interrupted(self, order: Order) -> tuple[str, ...]:
        """The active unit, if this is another's line and hers go on to move her. She must not run out first."""
        act, active = bare_order(order), self.past.active
        if not (isinstance(act, Act) and active and act.unit not in (None, active)):
            return ()
        hers = takewhile(lambda each: isinstance(each, Act) and each.unit in (None, active), self._orders_from(0))
        return (active,) * any(isinstance(step, Move | Turn | At) for each in hers for step in steps_of(each))

    def _own_line(self, order: Order, known: Stored, interrupted: tuple[str, ...] = ()) -> None:
        """It must be legal, though in a lenient correction it may be out of turn."""
        stands = self.correction.stands
        if not interrupted:
            try:
                self._keep(self._decide(order), known)
                return
            except Refusal as refusal:
                if not (stands or (self.correction.lenient and _is_out_of_turn(refusal))):
                    raise
        order = naming(order, self.game.activation.unit if self.game.activation else None)
        if isinstance(act := bare_order(order), Act) and act.unit and not stands:
            require_in_action(self.game.unit(act.unit))
        decision = self._decide(AsPlayed(order, interrupted))
        for each in decision.waived:
            if not (stands or _is_out_of_turn(each)):
                raise each
        self._keep(decision, known | self._given(order, decision.order))


def _is_out_of_turn(refusal: Refusal) -> bool:
    return refusal.code in OUT_OF_TURN or isinstance(refusal, StillToAct)
