"""Changing an earlier line: the new line itself, before the later ones are ruled again."""

from itertools import takewhile

from admiral_ref.files.saves.schema import apply_changes
from admiral_ref.files.saves.seal import Stored
from admiral_ref.orders.writing import SEALED_COPY_START
from admiral_ref.referee.history import Edit, Entry
from admiral_ref.referee.later_lines import LaterLines, kept_keys, with_unit
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.corrections import Voided
from admiral_ref.rules.facts.turn import StillToAct
from admiral_ref.rules.facts.words import RefusalCode
from admiral_ref.rules.machinery.draft import OUT_OF_TURN, DiceSource
from admiral_ref.rules.model.state import require_in_action
from admiral_ref.rules.orders import Act, AsPlayed, At, Move, Order, Turn, bare_order, steps_of

_TAPE_REFUSALS: tuple[RefusalCode, ...] = ("out_of_range", "outside_arc", "no_line_of_sight", "not_sighted")
# These belong to a line's place in the file, or to the correction that wrote it.
_PLACE_KEYS = ("sum", "n", "version", "swapped")


class Correcting(LaterLines):
    """One correction in progress: the changed line, and then all the later ones ruled again."""

    def run(self) -> list[Entry]:
        """Make the correction, and return the new entries from its line on. The history is not changed."""
        if not self.swap:
            self._change_the_line()
            return super().run()
        pair = sorted(self.swap)
        last = next((edit for edit in reversed(self.history.done) if edit.removed), None)
        if last and last.start == self.correction.line - 1 and last.added[0].stored.get("swapped") == pair:
            self._reverse_swap(last)
        first, *rest = super().run()
        return [Entry(first.stored | {"swapped": pair}), *rest]

    def _reverse_swap(self, swap: Edit) -> None:
        """Put back the lines that the same swap replaced. Any that were given since remain to be swapped."""
        for entry in swap.added:
            self._advance_past_line(entry)
        records = (old.stored for old in swap.removed)
        self.added = [Entry({key: record[key] for key in record if key not in _PLACE_KEYS}) for record in records]
        self.game = apply_changes(self.game, [entry.changes for entry in self.added])

    def _change_the_line(self) -> None:
        """Insert, void or replace the line that the correction names."""
        kind, order = self.correction.kind, self.correction.order
        if kind == "insert" and order:
            self._rule_new_line(order, {"inserted": True}, self._interrupted_unit(order))
        else:
            old = self.later.pop(0)
            self.past = self.past.after(old.changes)
            if order is None:
                self._strike(old, Voided())
                return
            known = kept_keys(old) | {"was": old.as_given.partition(SEALED_COPY_START)[0]}
            self._rule_fixed_line(order, known | self._first_key(self.correction.first))
            if self.past.active and self.game.activation:
                self.replacement = {self.past.active: self.game.activation.unit}

    def _rule_fixed_line(self, order: Order, known: Stored) -> None:
        """Rule and keep the new line of a fix, or refuse it. A shot that the tape forbids may be struck out instead."""
        try:
            self._rule_new_line(order, known)
        except Refusal as refusal:
            was_struck_before = self.correction.stands and refusal.code != "bad_roll"
            if not (self.correction.in_part and (refusal.code in _TAPE_REFUSALS or was_struck_before)):
                raise
            try:
                decision, struck, _ = self._rule_what_is_possible(order, ())
            except Refusal:
                raise refusal from None
            given = with_unit(order, self.game.active.name if self.game.active else None)
            known |= self._given_key_with_dice(given, decision.order, whole=not struck)
            self._keep(decision._replace(facts=(*decision.facts, *struck)), known)

    def _interrupted_unit(self, order: Order) -> tuple[str, ...]:
        """Name the active unit if the inserted order is another's and her later lines move her: she has no run-out.

        In any other case the tuple is empty.
        """
        act, active = bare_order(order), self.past.active
        if not (isinstance(act, Act) and active and act.unit not in (None, active)):
            return ()
        her_lines = takewhile(lambda each: isinstance(each, Act) and each.unit in (None, active), self._orders_from(0))
        moves_on = any(isinstance(step, Move | Turn | At) for each in her_lines for step in steps_of(each))
        return (active,) if moves_on else ()

    def _rule_new_line(self, order: Order, known: Stored, interrupted: tuple[str, ...] = ()) -> None:
        """Rule and keep the corrected line, or refuse it if illegal. In a lenient correction it may be out of turn."""
        stands = self.correction.stands
        if not interrupted:
            try:
                # A lucky roll of ours must not excuse the illegal steps that it would cut off.
                decide(self.game, order, DiceSource(roll=False))
                self._keep(self._decide(order), known)
                return
            except Refusal as refusal:
                if not (stands or (self.correction.lenient and _is_out_of_turn(refusal))):
                    raise
        order = with_unit(order, self.game.activation.unit if self.game.activation else None)
        if isinstance(act := bare_order(order), Act) and act.unit and not stands:
            require_in_action(self.game.unit(act.unit))
        decision = self._decide(AsPlayed(order, interrupted))
        for each in decision.waived:
            if not (stands or _is_out_of_turn(each)):
                raise each
        self._keep(decision, known | self._given_key_with_dice(order, decision.order, whole=True))


def _is_out_of_turn(refusal: Refusal) -> bool:
    return refusal.code in OUT_OF_TURN or isinstance(refusal, StillToAct)
