"""Ruling the lines after a correction again.

A later line is first tried as any order is. In a lenient correction, one that is refused is tried again as
`played`, and what is refused even then is struck out. Its entry stores the order that stands, so that `verify` and
`export` need nothing else, and beside it the order as it was given, which the next correction tries afresh.
"""

from collections.abc import Iterator
from contextlib import suppress

from admiral_ref.files.saves.seal import Stored
from admiral_ref.files.saves.sealed_orders import copy_for
from admiral_ref.orders.writing import SEALED, shown, write
from admiral_ref.referee.history import Entry, History
from admiral_ref.referee.past import Past, order_as_given
from admiral_ref.referee.recasting import among_those_left, renamed, without_the_die
from admiral_ref.rules.decide import Decision, decide
from admiral_ref.rules.facts.base import DieCast, Refusal
from admiral_ref.rules.facts.corrections import AttackStruck, LineStruck, StepStruck, Struck, Voided
from admiral_ref.rules.facts.language import NoSuchFace
from admiral_ref.rules.facts.replies import FixBreaks
from admiral_ref.rules.facts.turn import CardTurned
from admiral_ref.rules.facts.words import AFLOAT
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import (
    DONE,
    Act,
    AsPlayed,
    Attack,
    Note,
    Order,
    bare_order,
    steps_of,
    with_bare_order,
    with_step,
    word_of,
)

_NOTHING = Note("void")


class ShortOfADie(Exception):
    def __init__(self, need: NeedDie) -> None:
        self.need = need


class LaterLines:
    def __init__(
        self,
        history: History,
        line: int,
        dice_source: DiceSource,
        *,
        lenient: bool,
        swapped: tuple[str, ...],
        own: bool,
    ) -> None:
        """With `own`, the first of them is replaced, and its dice are free to be used again."""
        self.line, self.lenient, self.later = line, lenient, history.entries[line - 1 :]
        self.game, last = history.game_after(line - 1), history.game_after(len(history.entries))
        self.past = Past.at(self.game, last)
        self.added: list[Entry] = []
        self.number = 0  # of the later line that comes next
        self.answers, self.dice_source = dice_source.answers, dice_source
        if any(isinstance(each, DieCast) and each.rolled for entry in self.later[own:] for each in entry.facts):
            seen = range(history.game_after(line - 1 + own).dice_used, last.dice_used)
            self.dice_source = dice_source._replace(seen=seen)
        self.swap = dict(zip(swapped, reversed(swapped), strict=True))
        self.lost_before = self.past.out_of_action()  # nobody can have been taken for one of these
        self.heir: dict[str, str] = {}  # a fix that names another unit passes the rest of that activation to her

    def run(self) -> list[Entry]:
        while self.number < len(self.later):
            if self._ends_earlier():
                self._after_the_end()
            else:
                self._rule_again()
        return self.added

    def _orders_from(self, number: int) -> Iterator[Order]:
        """The old lines, to the end of this turn."""
        for old in self.later[number:]:
            with suppress(Refusal):
                yield bare_order(old.order_in(self.past.stage(self.game)))
            if "turn" in old.changes:
                return

    def _ends_earlier(self) -> bool:
        """Whether the game is now over at a line at which it was still being played."""
        if self.game.winner is None or self.number == len(self.later):
            return False
        return self.later[self.number].is_struck_whole or (self.lenient and not self.past.over)

    def _after_the_end(self) -> None:
        """Such lines stand only if all of them can, as where the referee went on to refloat the last ship."""
        before, kept = (self.game, self.past, self.answers, self.number), len(self.added)
        while self._ends_earlier():
            old = self.later[self.number]
            self._rule_again()
            if old.is_struck_whole or self.added[-1].is_struck_whole:
                break
        else:
            return
        self.game, self.past, self.answers, self.number = before
        del self.added[kept:]
        while self._ends_earlier():
            old = self.later[self.number]
            self._strike(old, Voided() if old.is_void else LineStruck(code="game_over"))
            self._pass(old)

    def _rule_again(self) -> None:
        old = self.later[self.number]
        lenient = self.lenient or old.needed_leniency
        try:
            if old.is_void:
                self._strike(old, Voided())
            elif lenient:
                self._let_stand(old)
            else:
                stored = old.order_in(self.past.stage(self.game))
                decision = self._decide(self._recast(stored))
                self._keep(decision, kept_keys(old) | (_written(old) if decision.order == stored else {}))
        except Refusal as refusal:
            if not lenient:
                line = self.line + len(self.added)
                raise refusal.noting(FixBreaks(line=line, order=shown(old.as_given))) from None
            self._strike(old, LineStruck(code=refusal.code))
        self._pass(old)

    def _pass(self, old: Entry) -> None:
        self.past, self.number = self.past.after(old.changes), self.number + 1
        if self.past.active not in self.heir:
            self.heir = {}

    def _let_stand(self, old: Entry) -> None:
        stage = self.past.stage(self.game)
        was = order_as_given(old, stage)
        given, known = self._recast(was), kept_keys(old)
        if isinstance(act := bare_order(was), Act) and act.unit:
            self.heir = {}
        if self.swap and given != was:
            known["was"] = old.as_given
        given = self._for_the_same_unit(given, old)
        try:
            decision, struck = self._as_far_as_it_can(
                among_those_left(given, self.game), self._lying(given, old, stage)
            )
        except Refusal as refusal:
            decision, struck = Decision(self.game, (), _NOTHING), [LineStruck(code=refusal.code)]
        if struck or isinstance(decision.order, AsPlayed):
            known |= self._given(naming(given, self._meant_unit()), decision.order)
        elif decision.order == was and not old.needed_leniency:
            known |= _written(old)
        self._keep(decision._replace(facts=(*decision.facts, *struck)) if struck else decision, known)

    def _as_far_as_it_can(self, order: Order, lying: tuple[str, ...]) -> tuple[Decision, list[Struck]]:
        struck: list[Struck] = []
        played = bool(lying)
        while True:
            try:
                return self._decide(AsPlayed(naming(order, self._meant_unit()), lying) if played else order), struck
            except Refusal as refusal:
                if (
                    isinstance(refusal, NoSuchFace)
                    and (less := without_the_die(order, refusal, self.game.rules)) != order
                ):
                    order = less
                elif not played:
                    played = True
                elif refusal.at_step is None:
                    raise
                else:
                    step, code = steps_of(order)[refusal.at_step], refusal.code
                    struck.append(
                        AttackStruck(code=code, target=step.target)
                        if isinstance(step, Attack)
                        else StepStruck(code=code)
                    )
                    order, played = with_step(order, refusal.at_step), False

    def _recast(self, order: Order) -> Order:
        old, new = self.past.sides, self.game.sides
        if old == new and not self.swap:
            return order
        sides = {was: now for was, now in zip(old, new, strict=False) if was not in new and now not in old}
        return renamed(order, lambda name: self.swap.get(name, name), lambda name: sides.get(name, name))

    def _meant_unit(self) -> str | None:
        """Whose steps a line with no name has."""
        name = self.past.active
        return name and self.heir.get(name, self.swap.get(name, name))

    def _for_the_same_unit(self, order: Order, old: Entry) -> Order:
        """A line that names nobody stays with the ship for which it was played."""
        if word_of(order) != "next":
            meant, active = self._meant_unit(), self.game.activation
            return order if active and active.unit == meant else naming(order, meant)
        turned = next((self.swap.get(each.unit, each.unit) for each in old.facts if isinstance(each, CardTurned)), None)
        with suppress(Refusal):
            now = self._decide(order).game.activation
            if (now and now.unit) == turned or not self._cards_matter():
                return order
        if turned:
            return Act(turned)
        return Act(None, (DONE,)) if self.game.activation else order

    def _cards_matter(self) -> bool:
        """Whether turning another card than before would move a model that was not moved, or move one twice."""
        out_of_action = [unit.name for unit in self.game.units if unit.status != AFLOAT]
        plays_on = any(isinstance(each, Act) for each in self._orders_from(self.number + 1))
        return plays_on or out_of_action != self.past.out_of_action()

    def _lying(self, order: Order, old: Entry, stage: Game) -> tuple[str, ...]:
        """Units that this line would move, though their models lay on the table as wrecks or were being moved."""
        stored = old.order_in(stage) if old.stored["order"].startswith("played without") else None
        names = list(stored.lying if isinstance(stored, AsPlayed) else ())
        if word_of(bare_order(order)) not in ("steady", "time"):
            active = self.game.activation
            return (active.unit,) if active and active.unit in (self.swap.get(name, name) for name in names) else ()
        names += self.past.out_of_action()
        lying = {name if name in self.lost_before else self.swap.get(name, name) for name in names}
        waiting = (unit for side in (0, 1) for unit in self.game.waiting(side))
        return tuple(unit.name for unit in waiting if unit.at and unit.speed and unit.name in lying)

    def _decide(self, order: Order) -> Decision:
        """It takes from the answers to all the lines only as many as this one asks for."""
        taken = 0
        while isinstance(
            decision := decide(self.game, order, self.dice_source._replace(answers=self.answers[:taken])), NeedDie
        ):
            if taken == len(self.answers):
                raise ShortOfADie(decision)
            taken += 1
        self.answers = self.answers[taken:]
        return decision

    def _given(self, order: Order, standing: Order) -> Stored:
        """In quotes, and for the log. It takes up any die that the line has newly thrown."""
        if (
            len(steps_of(order)) == len(steps_of(standing))
            and type(bare_order(order)) is type(bare_order(standing)) is Act
        ):
            order = with_bare_order(order, bare_order(standing))
        return {"given": [write(order, self.game, quoted=True) + copy_for(order), write(order, self.game)]}

    def _strike(self, old: Entry, reason: Voided | LineStruck) -> None:
        given = old.stored.get("given") or [old.stored["order"], old.text.partition(SEALED)[0]]
        known = kept_keys(old, "keywords") | {"given": given}
        if self.swap:
            with suppress(Refusal):
                order = self._recast(order_as_given(old, self.past.stage(self.game)))
                known = kept_keys(old) | self._given(order, _NOTHING)
        known |= {"void": True} if isinstance(reason, Voided) else {}
        self._keep(Decision(self.game, (reason,), _NOTHING), known)

    def _keep(self, decision: Decision, known: Stored) -> None:
        self.added.append(Entry(ruled=(self.game, decision), known=known))
        self.game = decision.game


def kept_keys(old: Entry, *more: str) -> Stored:
    return {key: old.stored[key] for key in ("was", "inserted", *more) if key in old.stored}


def _written(old: Entry) -> Stored:
    """Its text, to save writing the same order again."""
    return {key: old.stored[key] for key in ("order", "plain", "keywords") if key in old.stored}


def naming(order: Order, unit: str | None) -> Order:
    bare = bare_order(order)
    return with_bare_order(order, Act(unit, bare.steps)) if isinstance(bare, Act) and not bare.unit and unit else order
