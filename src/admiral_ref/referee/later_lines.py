"""Ruling the lines after a correction again.

A later line is first tried as any order is. In a lenient correction, one that is refused is tried again as
`played`, and what is refused even then is struck out. Its entry stores the order that stands, so that `verify` and
`export` need nothing else, and beside it the order as it was given, which the next correction tries afresh.

Two more keys keep what was played through any number of corrections. `first` is the order before a die or a ship
had to be taken out of it. `still` names the models that did not move in a `steady` or a `time`, where those are not
simply the ships out of action.
"""

from collections.abc import Iterator
from contextlib import suppress

from admiral_ref.files.saves.seal import Stored
from admiral_ref.messages.replies import FixBreaks
from admiral_ref.orders.writing import SEALED_COPY_START, shown, write
from admiral_ref.referee.foresight import require_dice
from admiral_ref.referee.history import Correction, Entry, History
from admiral_ref.referee.past import Past, given_key, order_as_given, order_at_first
from admiral_ref.referee.recasting import among_those_left, renamed, without_the_die
from admiral_ref.rules import orders
from admiral_ref.rules.decide import Decision, decide
from admiral_ref.rules.facts.base import DieRoll, Fact, Refusal
from admiral_ref.rules.facts.corrections import AttackStruck, LeftInPlace, LineStruck, StepStruck, Struck, Voided
from admiral_ref.rules.facts.language import NoSuchFace
from admiral_ref.rules.facts.turn import CardTurned
from admiral_ref.rules.facts.words import AFLOAT
from admiral_ref.rules.machinery.commands import LateDice
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import Act, AsPlayed, Order, bare_order, steps_of, with_bare_order, with_step, word_of

_VOID_ORDER = orders.Note("void")


class LaterLines:
    """Rules again, one by one, the lines that follow a correction."""

    def __init__(self, history: History, correction: Correction, dice_source: DiceSource) -> None:
        self.history, self.correction, line = history, correction, correction.line
        self.later = history.entries[line - 1 :]
        replaced = 1 if correction.kind == "fix" else 0  # the replaced line's dice are free to be used again
        self.game, last = history.game_after(line - 1), history.game_after(len(history.entries))
        self.past = Past.at(self.game, last)
        self.added: list[Entry] = []
        self.number = 0  # the index in `later` of the line that comes next
        self.answers, self.dice_source = dice_source.answers, dice_source
        if any(isinstance(each, DieRoll) and each.rolled for entry in self.later[replaced:] for each in entry.facts):
            seen = range(history.game_after(line - 1 + replaced).dice_used, last.dice_used)
            self.dice_source = dice_source._replace(seen=seen)
        self.swap = dict(zip(correction.swapped, reversed(correction.swapped), strict=True))
        self.lost_before = self.past.out_of_action()  # nobody can have been taken for one of these
        self.replacement: dict[str, str] = {}  # the unit that a fix names takes over the rest of that activation

    def run(self) -> list[Entry]:
        """Rule all the remaining old lines again, and return the new entries."""
        while self.number < len(self.later):
            if self._game_ended_sooner():
                self._rule_lines_after_the_end()
            else:
                self._rule_next_line()
        return self.added

    def _orders_from(self, number: int) -> Iterator[Order]:
        """Yield the old orders from that index in `later` to the end of their turn."""
        for old in self.later[number:]:
            with suppress(Refusal):
                yield bare_order(old.order_in(self.past.with_old_names(self.game)))
            if "turn" in old.changes:
                return

    def _game_ended_sooner(self) -> bool:
        """Say whether the corrected game is over at a line at which the old one was still being played."""
        if self.game.winner is None or self.number == len(self.later):
            return False
        return self.later[self.number].is_struck_whole or (self.correction.lenient and not self.past.over)

    def _rule_lines_after_the_end(self) -> None:
        """Keep the lines after the game's new end if all can stand, as after a refloating, or else strike them all."""
        before, kept = (self.game, self.past, self.answers, self.number), len(self.added)
        while self._game_ended_sooner():
            old = self.later[self.number]
            self._rule_next_line()
            if old.is_struck_whole or self.added[-1].is_struck_whole:
                break
        else:
            return
        self.game, self.past, self.answers, self.number = before
        del self.added[kept:]
        while self._game_ended_sooner():
            old = self.later[self.number]
            self._strike(old, Voided() if old.is_void else LineStruck(code="game_over"))
            self._advance_past_line(old)

    def _rule_next_line(self) -> None:
        """Rule the next old line again. If it is refused, strike it out when lenient, or else refuse the correction."""
        old = self.later[self.number]
        lenient = self.correction.lenient or old.needed_leniency
        try:
            if old.is_void:
                self._strike(old, Voided())
            elif lenient:
                self._rule_leniently(old)
            else:
                self._rule_strictly(old)
        except Refusal as refusal:
            if not lenient:
                line = self.correction.line + len(self.added)
                raise refusal.with_notes(FixBreaks(line=line, order=shown(old.as_given))) from None
            self._strike(old, LineStruck(code=refusal.code))
        self._advance_past_line(old)

    def _advance_past_line(self, old: Entry) -> None:
        self.past, self.number = self.past.after(old.changes), self.number + 1
        if self.past.active not in self.replacement:
            self.replacement = {}

    def _rule_strictly(self, old: Entry) -> None:
        """Rule an old line as any order is ruled and keep it, or raise its refusal."""
        old_names = self.past.with_old_names(self.game)
        stored = old.order_in(old_names)
        decision = self._decide(self._with_new_names(stored))
        known = kept_keys(old) | self._first_key(self._first_order(old, old_names))
        if _is_steady_or_time(stored):
            # After a plain fix, a ship that is no longer a wreck has moved like any other.
            known |= self._still_key(self._still_models(old, old_names) & set(_names_out_of_action(self.game)))
        self._keep(decision, known | (_stored_text(old) if decision.order == stored else {}))

    def _rule_leniently(self, old: Entry) -> None:
        """Rule an old line as it was played at the table, and keep it with whatever is impossible struck out."""
        old_names = self.past.with_old_names(self.game)
        was, first = order_as_given(old, old_names), self._first_order(old, old_names)
        given, known = self._with_new_names(was), kept_keys(old)
        if isinstance(act := bare_order(was), Act) and act.unit:
            self.replacement = {}
        if self.swap and given != was:
            known["was"] = old.as_given
        if first and self._dice_fit(first):
            given, first = first, None
        given = self._for_the_same_unit(given, old)
        possible, unmoved = among_those_left(given, self.game), self._units_not_to_move(given, old, old_names)
        try:
            decision, struck, lost_a_die = self._rule_what_is_possible(possible, unmoved)
        except Refusal as refusal:
            decision, struck, lost_a_die = Decision(self.game, (), _VOID_ORDER), [LineStruck(code=refusal.code)], False
        known |= self._first_key(first or (given if lost_a_die or possible != given else None))
        if struck or isinstance(decision.order, AsPlayed):
            known |= self._given_key_with_dice(with_unit(given, self._meant_unit()), decision.order, whole=not struck)
        elif decision.order == was and not old.needed_leniency:
            known |= _stored_text(old)
        notes: list[Fact] = [*struck]
        if _is_steady_or_time(given):
            known |= self._still_key(self._still_models(old, old_names))
            if unmoved and not struck:
                notes.append(LeftInPlace(units=list(unmoved)))
        self._keep(decision._replace(facts=(*decision.facts, *notes)) if notes else decision, known)

    def _rule_what_is_possible(self, order: Order, unmoved: tuple[str, ...]) -> tuple[Decision, list[Struck], bool]:
        """Rule the order without what is impossible. Return the decision, what was struck, and if a die was dropped.

        Raise the refusal if it is of the whole order, so that no step can be struck.
        """
        struck: list[Struck] = []
        played, lost_a_die = bool(unmoved), False
        while True:
            try:
                tried = AsPlayed(with_unit(order, self._meant_unit()), unmoved) if played else order
                return self._decide(tried), struck, lost_a_die
            except Refusal as refusal:
                reduced = without_the_die(order, refusal, self.game.rules) if isinstance(refusal, NoSuchFace) else order
                if reduced != order:
                    order, lost_a_die = reduced, True
                elif not played:
                    played = True
                elif refusal.at_step is None:
                    raise
                else:
                    step, code = steps_of(order)[refusal.at_step], refusal.code
                    if isinstance(step, orders.Attack):
                        struck.append(AttackStruck(code=code, target=step.target))
                    else:
                        struck.append(StepStruck(code=code))
                    order, played = with_step(order, refusal.at_step), False

    def _first_order(self, old: Entry, old_names: Game) -> Order | None:
        """Return the line's order from before a correction took a die or a ship out of it, or None if none did."""
        first = order_at_first(old, old_names)
        return self._with_new_names(first) if first else None

    def _first_key(self, first: Order | None) -> Stored:
        """Return the stored key `first` for this order, or no key for None."""
        return {"first": write(first, self.game, quoted=True)} if first else {}

    def _dice_fit(self, order: Order) -> bool:
        """Try the order with no die of ours. Return False only if it is refused for a figure that a die cannot show."""
        try:
            decide(self.game, AsPlayed(with_unit(order, self._meant_unit())), DiceSource(roll=False))
        except Refusal as refusal:
            return not isinstance(refusal, NoSuchFace)
        return True

    def _with_new_names(self, order: Order) -> Order:
        """Return the order with the correction's swap of units, and any change of the sides' names, applied."""
        old, new = self.past.sides, self.game.sides
        if old == new and not self.swap:
            return order
        sides = {was: now for was, now in zip(old, new, strict=False) if was not in new and now not in old}
        # A deck holds only its own side's ships, whoever was taken for an enemy.
        are_enemies = len({unit.side for unit in self.past.all_units.values() if unit.name in self.swap}) > 1
        swap = {} if are_enemies and isinstance(bare_order(order), orders.Deck) else self.swap
        return renamed(order, lambda name: swap.get(name, name), lambda name: sides.get(name, name))

    def _meant_unit(self) -> str | None:
        """Name the unit to which the next old line belongs if it names none, or return None if none was active."""
        name = self.past.active
        return self.replacement.get(name, self.swap.get(name, name)) if name else None

    def _for_the_same_unit(self, order: Order, old: Entry) -> Order:
        """Return the order, changed if need be so that a line with no name stays with the ship that it was for."""
        if word_of(order) != "next":
            meant, active = self._meant_unit(), self.game.activation
            return order if active and active.unit == meant else with_unit(order, meant)
        turned = next((self.swap.get(each.unit, each.unit) for each in old.facts if isinstance(each, CardTurned)), None)
        with suppress(Refusal):
            now = self._decide(order).game.activation
            if (now.unit if now else None) == turned or not self._cards_matter():
                return order
        if turned:
            return Act(turned)
        return Act(None, (orders.DONE,)) if self.game.activation else order

    def _cards_matter(self) -> bool:
        """Say whether turning another card would move a model that was not moved, or move one twice."""
        plays_on = any(isinstance(each, Act) for each in self._orders_from(self.number + 1))
        return plays_on or _names_out_of_action(self.game) != self.past.out_of_action()

    def _units_not_to_move(self, order: Order, old: Entry, old_names: Game) -> tuple[str, ...]:
        """Name the units that this line would move, though their models were wrecks or were being moved."""
        if not _is_steady_or_time(order):
            active, names = self.game.activation, _played_without(old, old_names)
            return (active.unit,) if active and active.unit in (self.swap.get(name, name) for name in names) else ()
        still, waiting = self._still_models(old, old_names), (*self.game.waiting(0), *self.game.waiting(1))
        return tuple(unit.name for unit in waiting if unit.at and unit.speed and unit.name in still)

    def _still_models(self, old: Entry, old_names: Game) -> set[str]:
        """Name the models that did not move on the table when this `steady` or `time` was first given."""
        names = old.stored.get("still", (*_played_without(old, old_names), *self.past.out_of_action()))
        return {name if name in self.lost_before else self.swap.get(name, name) for name in names}

    def _still_key(self, names: set[str]) -> Stored:
        """Return the stored key `still` for these names, or no key if they are just the units out of action."""
        return {} if names == set(_names_out_of_action(self.game)) else {"still": sorted(names)}

    def _decide(self, order: Order) -> Decision:
        """Rule the order, taking only as many of the correction's answers as it needs."""
        for taken in range(len(self.answers) + 1):
            decision = decide(self.game, order, self.dice_source._replace(answers=self.answers[:taken]))
            if not isinstance(decision, NeedDie):
                self.answers = self.answers[taken:]
                break
        return require_dice(decision)

    def _given_key_with_dice(self, order: Order, standing: Order, *, whole: bool) -> Stored:
        """Return the stored key `given`: the order with any dice newly thrown. `whole` says that none was struck."""
        given, stands = bare_order(order), bare_order(standing)
        if isinstance(given, Act) and isinstance(stands, Act):
            if whole:
                given = stands
            elif not any(isinstance(step, LateDice) for step in given.steps):
                given = Act(given.unit, (*given.steps, *(step for step in stands.steps if isinstance(step, LateDice))))
        then = orders.further_dice_of(standing) or orders.further_dice_of(order)
        return given_key(orders.with_further_dice(with_bare_order(order, given), then), self.game)

    def _strike(self, old: Entry, reason: Voided | LineStruck) -> None:
        """Keep an old line as one that does nothing, with the reason and the order as it was given."""
        given = old.stored.get("given") or [old.stored["order"], old.text.partition(SEALED_COPY_START)[0]]
        known = kept_keys(old, "keywords", "first") | {"given": given}
        with suppress(Refusal):
            old_names = self.past.with_old_names(self.game)
            order = self._with_new_names(order_as_given(old, old_names))
            if self.swap:
                first = self._first_order(old, old_names)
                known = kept_keys(old) | given_key(order, self.game) | self._first_key(first)
            if _is_steady_or_time(order):
                known |= self._still_key(self._still_models(old, old_names))
        known |= {"void": True} if isinstance(reason, Voided) else {}
        self._keep(Decision(self.game, (reason,), _VOID_ORDER), known)

    def _keep(self, decision: Decision, known: Stored) -> None:
        """Add an entry for the decision, with the stored keys in `known`, and go on from its game."""
        self.added.append(Entry(ruled=(self.game, decision), known=known))
        self.game = decision.game


def kept_keys(old: Entry, *more: str) -> Stored:
    """Return the old entry's stored keys that outlast a correction: `was`, `inserted` and any in `more`."""
    return {key: old.stored[key] for key in ("was", "inserted", *more) if key in old.stored}


def _is_steady_or_time(order: Order) -> bool:
    return word_of(bare_order(order)) in ("steady", "time")


def _names_out_of_action(game: Game) -> list[str]:
    return [unit.name for unit in game.units if unit.status != AFLOAT]


def _played_without(old: Entry, old_names: Game) -> tuple[str, ...]:
    """Name the units that an old `played without ...` line left unmoved."""
    stored = old.order_in(old_names) if old.stored["order"].startswith("played without") else None
    return stored.unmoved if isinstance(stored, AsPlayed) else ()


def _stored_text(old: Entry) -> Stored:
    """Return the keys that hold the line's text, to save writing the same order again."""
    return {key: old.stored[key] for key in ("order", "plain", "keywords") if key in old.stored}


def with_unit(order: Order, unit: str | None) -> Order:
    """Return the order with the unit's name put in, if it is a line of steps that names nobody."""
    bare = bare_order(order)
    return with_bare_order(order, Act(unit, bare.steps)) if isinstance(bare, Act) and not bare.unit and unit else order
