"""The working copy on which one order is ruled. A refusal throws it away, so a line is all or nothing."""

from typing import Any, NamedTuple

from admiral_ref.rules.dice import as_fallen, roll
from admiral_ref.rules.facts import Fact, Refusal
from admiral_ref.rules.ruleset import Dice, Ruleset
from admiral_ref.rules.state import Activation, Game, Unit

_SPARE_DICE = 10**12  # further along the seed's dice than any game goes


class NeedDie(NamedTuple):
    """The order is legal but lacks a die."""

    owner: str
    purpose: str  # `guns`, `torpedo`, `critical`, `initiative` or `admiral`
    dice: Dice
    facts: tuple[Fact, ...] = ()  # what the line does, as far as that is known

    def refusal(self) -> Refusal:
        """For when there is nobody to ask, and we may not roll."""
        key = "die_needed.admiral" if self.purpose == "admiral" else "die_needed"
        return Refusal(key, owner=self.owner, die=self.dice.label, purpose=self.purpose)


class Supply(NamedTuple):
    """Where the dice that an order leaves out come from."""

    answers: tuple[int | None, ...] = ()  # to the questions so far; None asks us to roll that one
    roll: bool = True  # whether we roll the rest unasked
    seen: range = range(0)  # places among the seed's dice that other lines have shown already


class Thrown(NamedTuple):
    value: int
    rolled: bool  # by the program


class Draft:
    def __init__(self, game: Game, supply: Supply, *, hold_run_out: bool = False) -> None:
        self.game = game
        self.facts: list[Fact] = []
        self.forced = False
        self.need: NeedDie | None = None
        self.rolled = False
        self.dropped = False
        self.ran_out: str | None = None
        self.hold_run_out = hold_run_out
        self._answers = list(supply.answers)
        self._supply = supply

    @property
    def rules(self) -> Ruleset:
        return self.game.rules

    @property
    def activation(self) -> Activation:
        assert self.game.activation is not None
        return self.game.activation

    @property
    def active(self) -> Unit:
        return self.game.unit(self.activation.unit)

    def say(self, code: str, /, **figures: Any) -> None:
        self.facts.append(Fact(code, figures))

    def credit(self, *settings: str) -> None:
        """Say which of these settings, just used, are the user's own."""
        for name in settings:
            mark = self.rules.marks[name]
            if mark.kind == "user":
                note = Fact("yours", {"name": name, "source": mark.source})
                if note not in self.facts:
                    self.facts.append(note)

    def update(self, **fields: Any) -> None:
        self.game = self.game._replace(**fields)

    def update_activation(self, **fields: Any) -> None:
        self.update(activation=self.activation._replace(**fields))

    def put(self, unit: Unit) -> Unit:
        name = unit.name
        self.update(units=tuple([unit if each.name == name else each for each in self.game.units]))
        return unit

    def forbid(self, refusal: Refusal) -> None:
        """A limit that `force` lifts."""
        if not self.forced:
            raise refusal
        self.say("overruled", code=refusal.code)

    def throw(self, typed: int | None, dice: Dice, owner: str, purpose: str) -> Thrown | None:
        """Use a die. None means that it is missing, and the caller goes on as if nothing came of it."""
        if self.need:
            return None
        may_roll = self._supply.roll
        if typed is None and self._answers:
            typed, may_roll = self._answers.pop(0), True
        if typed is not None:
            thrown = Thrown(as_fallen(typed, dice), False)
        elif may_roll and not self.game.real_dice:
            place = self.game.dice_used
            thrown = Thrown(roll(self.game.seed, place + _SPARE_DICE * (place in self._supply.seen), dice), True)
            self.rolled = True
        else:
            self.need = NeedDie(owner, purpose, dice)
            return None
        self.update(dice_used=self.game.dice_used + dice.number)
        return thrown
