"""What may be wrong with a line of the log, and the amendment that the right figure makes of each."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from admiral_ref.desk.amending import ReadOrder, cannot_be_void, read_as_hers, ship_of
from admiral_ref.desk.questions.positions import read_point
from admiral_ref.desk.questions.shots import tape_words
from admiral_ref.orders import numbers
from admiral_ref.orders.positions import is_next_a_coordinate
from admiral_ref.orders.requests import Amendment, Fix, Insert, Swap, Void
from admiral_ref.orders.steps import all_units, read_attack
from admiral_ref.orders.tokens import Cursor, quote, unquote
from admiral_ref.orders.vocabulary import COUNTED_TURNS
from admiral_ref.orders.writing import deck_secret_index, write
from admiral_ref.referee.past import order_as_given
from admiral_ref.referee.recasting import renamed
from admiral_ref.referee.referee import Referee
from admiral_ref.rules import orders
from admiral_ref.rules.facts.language import NotAnAnswer
from admiral_ref.rules.machinery.commands import LateDice
from admiral_ref.rules.machinery.further_dice import GivenDie
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.orders import Act, At, Attack, Move, Order, Speed, Step, Turn, bare_order, steps_of, with_step


class EitherAmendment(NamedTuple):
    """The two ways to put the right ship in a line: in it alone, or in the later lines too."""

    alone: Fix
    onwards: Swap


class Mistake(NamedTuple):
    """One thing that may be wrong with a line."""

    key: str  # it is listed as `fix.KEY`, and its figure is asked for with `ask.fix.KEY`
    figures: dict[str, Any]
    mend: Callable[[str], Amendment | EitherAmendment]  # from the answer, which it may refuse
    needs_answer: bool = True
    is_secret: bool = False


class LoggedLine:
    """A line of the log, with the game as it stood before it."""

    def __init__(self, number: int, referee: Referee, read: ReadOrder) -> None:
        self.number, self.referee, self.read = number, referee, read
        self.game, self.entry = referee.game_before(number), referee.history.entries[number - 1]
        self.order = order_as_given(self.entry, self.game)
        self.bare = bare_order(self.order)
        self.named = ship_of(self.entry, self.game)
        active = self.game.active if isinstance(self.bare, Act) else None
        self.ship = self.named or (active.name if active else None)

    def mistakes(self) -> list[Mistake]:
        """List what may be wrong with the line, the likeliest first."""
        mistakes = [] if self.entry.is_void else [*self._dice(), *self._shots(), *self._ships(), *self._positions()]
        if not (self.entry.is_void or cannot_be_void(self.entry, self.game)):
            mistakes.append(Mistake("never", {}, lambda _: Void(self.number), needs_answer=False))
        mistakes.append(Mistake("before", {}, partial(self._forgotten, self.number)))
        if self.number < len(self.referee.history.entries):
            mistakes.append(Mistake("after", {}, partial(self._forgotten, self.number + 1)))
        return [*mistakes, Mistake("other", {}, partial(Fix, self.number))]

    def _fix(self, order: Order) -> Fix:
        return Fix(self.number, write(order, self.game, quoted=True))

    def _fix_step(self, at: int, step: Step) -> Fix:
        return self._fix(with_step(self.order, at, step))

    def _attacks(self) -> list[tuple[int, Attack]]:
        return [(at, step) for at, step in enumerate(steps_of(self.order)) if isinstance(step, Attack)]

    def _dice(self) -> Iterator[Mistake]:
        for nth, (at, step) in enumerate(self._attacks()):
            for word in ("roll", "crit", "damage"):
                if (was := getattr(step, word)) is not None:
                    figures = {"was": was, "weapon": step.weapon, "target": step.target}
                    yield Mistake(word, figures, partial(self._figure_of_attack, nth, word))
            yield from _further_dice(step.then, partial(self._further_dice_of_attack, at, step))
        yield from _further_dice(orders.further_dice_of(self.order), self._further_dice_of_line)
        late = self.bare.dice if isinstance(self.bare, orders.Bare) else steps_of(self.order)
        for at, dice in enumerate(late):
            for field, was in vars(dice).items() if isinstance(dice, LateDice) else ():
                if isinstance(was, int):
                    yield Mistake("late", {"was": was}, partial(self._late_die, at, field))
        if isinstance(self.bare, orders.Initiative):
            was = self.bare.side or " ".join(map(str, self.bare.dice))
            yield Mistake("initiative", {"was": was}, lambda text: Fix(self.number, f"initiative {text}"))
        elif isinstance(die := self.bare, orders.InitiativeDie):
            yield Mistake("own_die", {"side": die.side}, partial(self._own_die, die.side), is_secret=True)

    def _own_die(self, side: str, text: str) -> Fix:
        return self._fix(orders.InitiativeDie(side, numbers.die(text)))

    def _figure_of_attack(self, nth: int, word: str, text: str) -> Fix:
        figure = numbers.whole(text, 0) if word == "damage" else numbers.die(text)
        return Fix(self.number, f"{word} {figure}", attack=nth)

    def _further_dice_of_attack(self, at: int, step: Attack, dice: tuple[GivenDie, ...]) -> Fix:
        return self._fix_step(at, replace(step, then=dice))

    def _further_dice_of_line(self, dice: tuple[GivenDie, ...]) -> Fix:
        return self._fix(orders.with_further_dice(self.order, dice))

    def _late_die(self, at: int, field: str, text: str) -> Fix:
        change: dict[str, Any] = {field: numbers.die(text)}
        if not isinstance(bare := self.bare, orders.Bare):
            return self._fix_step(at, replace(steps_of(self.order)[at], **change))
        dice = (*bare.dice[:at], replace(bare.dice[at], **change), *bare.dice[at + 1 :])
        return self._fix(orders.with_bare_order(self.order, replace(bare, dice=dice)))

    def _shots(self) -> Iterator[Mistake]:
        for nth, (at, step) in enumerate(self._attacks()):
            figures = {"was": step.tape.range, "target": step.target}
            yield Mistake("range" if step.tape.range is not None else "our_range", figures, partial(self._range, nth))
            yield Mistake("target", figures, partial(self._target, at, step))

    def _range(self, nth: int, text: str) -> Fix:
        return Fix(self.number, tape_words(text), attack=nth)

    def _target(self, at: int, step: Attack, text: str) -> Fix:
        """Return the fix for another target. The tape and the dice stay, but for any that follow her name."""
        cursor = Cursor(text)
        new = read_attack(cursor, self.game, self.game.unit(self.ship) if self.ship else None, step.weapon)
        cursor.finish("fix")
        kept = replace(step, target=new.target, tape=step.tape if new.tape == orders.Tape() else new.tape)
        return self._fix_step(at, kept if new.roll is None else replace(kept, roll=new.roll, crit=new.crit))

    def _ships(self) -> Iterator[Mistake]:
        name = self.named
        if isinstance(self.bare, orders.Set | orders.Hit | orders.Marker):
            name = self.bare.unit
        elif isinstance(self.bare, orders.Place) and len(self.bare.units) == 1:
            name = self.bare.units[0]
        if name:
            yield Mistake("ship", {"was": name}, partial(self._ship, name))

    def _ship(self, wrong: str, text: str) -> Fix | EitherAmendment:
        """Return the fix to the typed ship, with a swap on offer if later lines name either. Refuse the same ship."""
        right = all_units(self.game).one(unquote(text))
        if right == wrong:
            raise NotAnAnswer(text=text, answers="ship")
        other = {wrong: right, right: wrong}
        order = renamed(self.order, lambda name: other.get(name, name), str)
        # A line that only turned her card has no name to change.
        alone = self._fix(Act(right) if order == self.order else order)
        is_named_later = self._is_named_later(wrong) or self._is_named_later(right)
        return EitherAmendment(alone, Swap(self.number, (wrong, right))) if is_named_later else alone

    def _is_named_later(self, name: str) -> bool:
        """Say whether any later order but a deck names the ship."""
        records = (each.stored for each in self.referee.history.entries[self.number :])
        texts = (record.get("given", [record["order"]])[0] for record in records)
        return any(quote(name) in text for text in texts if deck_secret_index(text) is None)

    def _positions(self) -> Iterator[Mistake]:
        moves = [step for step in steps_of(self.order) if isinstance(step, Speed | Move | Turn | At)]
        if isinstance(place := self.bare, orders.Place):
            yield Mistake("position", {}, lambda text: self._fix(replace(place, at=_moved(place.at, text))))
        elif moves:
            yield Mistake("position" if any(isinstance(step, At) for step in moves) else "move", {}, self._move)

    def _move(self, text: str) -> Fix:
        """Return the fix in which the answer replaces her last point or her whole move. Refuse one that is no move."""
        steps, cursor = steps_of(self.order), Cursor(text)
        is_a_point = is_next_a_coordinate(cursor) and not COUNTED_TURNS.fullmatch(cursor.key)
        points = [(at, step) for at, step in enumerate(steps) if isinstance(step, At)]
        if points:
            with suppress(NotAnAnswer):
                return self._fix_step(points[-1][0], _moved(points[-1][1], text))
        typed = read_as_hers(f"at {text}" if is_a_point else text, self.ship, self.game, self.read)
        new = steps_of(typed) if typed else ()
        if not new or not all(isinstance(step, Speed | Move | Turn | At) for step in new):
            raise NotAnAnswer(text=text, answers="move")
        speeds = [step for step in new if isinstance(step, Speed)] or [s for s in steps if isinstance(s, Speed)]
        way = [step for step in new if not isinstance(step, Speed)]
        old_way = [at for at, step in enumerate(steps) if isinstance(step, Move | Turn | At)]
        rest = list(steps)
        if way:
            first = old_way[0] if old_way else 0
            rest = [*steps[:first], *way, *(step for at, step in enumerate(steps) if at >= first and at not in old_way)]
        assert isinstance(self.bare, Act)
        act = Act(self.bare.unit, (*speeds, *(step for step in rest if not isinstance(step, Speed))))
        return self._fix(orders.with_bare_order(self.order, act))

    def _forgotten(self, number: int, text: str) -> Insert:
        """Return the insertion of the order as that line. Steps with no name are for this line's ship."""
        game = self.referee.game_before(number)
        order = read_as_hers(text, self.ship, game, self.read)
        is_hers = order is not None and isinstance(bare_order(order), Act)
        return Insert(number, write(order, game, quoted=True) if order and is_hers else text)


def _further_dice(dice: tuple[GivenDie, ...], fix: Callable[[tuple[GivenDie, ...]], Fix]) -> Iterator[Mistake]:
    """Yield a mistake for each of a formula's dice that is in use. `fix` is given them all, with that one changed."""

    def mend(at: int, text: str) -> Fix:
        return fix((*dice[:at], dice[at]._replace(value=numbers.die(text)), *dice[at + 1 :]))

    for at, die in enumerate(dice):
        if die.purpose and not die.is_idle:
            figures = {"was": die.value, "unit": die.unit, "formula": die.purpose.rpartition(" ")[0]}
            yield Mistake("further", figures, partial(mend, at))


def _moved(old: At, text: str) -> At:
    """Return the point in the text, with the old one's heading unless it gives another."""
    new = read_point(text)
    return replace(new, heading=old.heading) if new.heading is None else new
