"""The working copy on which one order is ruled. A refusal throws it away, so a line is all or nothing."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeVar, get_args

from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.combat import OwnSettingUsed
from admiral_ref.rules.facts.corrections import ModulesOn, Overruled
from admiral_ref.rules.facts.formulas import FurtherDiceUnused, FurtherDie, FurtherDieNeeded, NoSuchFurtherFace, Worked
from admiral_ref.rules.facts.language import AdmiralDieNeeded, DieNeeded, NoSuchFace
from admiral_ref.rules.facts.words import DiePurpose, MovementCode, RefusalCode
from admiral_ref.rules.machinery.dice import checked_roll, roll
from admiral_ref.rules.machinery.further_dice import FurtherDice, GivenDie
from admiral_ref.rules.machinery.hooks import Slot
from admiral_ref.rules.machinery.late_dice import LateDiceOfALine
from admiral_ref.rules.model.settings import Dice
from admiral_ref.rules.model.state import Activation, Game, Unit

if TYPE_CHECKING:
    from admiral_ref.rules.model.formulas.formula import Formula

T = TypeVar("T")
FURTHER = "further"  # the purpose of a die within a formula
_SPARE_DICE = 10**12  # further along the seed's dice than any game goes
_SILENT_DICE = 10**15
_NO_LATE_DICE = LateDiceOfALine()  # it is never changed: a game with no module on has no use for one

OUT_OF_TURN: frozenset[RefusalCode] = frozenset(("not_your_go", "not_top_card", "already_activated"))
# What is not checked again once the models have moved.
_AS_PLAYED = OUT_OF_TURN | frozenset[RefusalCode](("wrong_phase", *get_args(MovementCode)))


class NeedDie(NamedTuple):
    """The order is legal but lacks a die."""

    owner: str
    purpose: DiePurpose
    dice: Dice
    facts: tuple[Fact, ...] = ()  # what the line does, as far as that is known
    formula: str = ""  # the key of the one that throws it

    def refusal(self) -> Refusal:
        """Return the refusal to give when nobody can be asked and we may not roll."""
        if self.formula:
            return FurtherDieNeeded(owner=self.owner, die=self.dice.label, formula=self.formula)
        kind = AdmiralDieNeeded if self.purpose == "admiral" else DieNeeded
        return kind(owner=self.owner, die=self.dice.label, purpose=self.purpose)


class DiceSource(NamedTuple):
    """Where the dice that an order leaves out come from."""

    answers: tuple[int | None, ...] = ()  # to the questions so far; None asks us to roll that one
    roll: bool = True  # whether we roll the rest unasked
    seen: range = range(0)  # places among the seed's dice that other lines have shown already


class Thrown(NamedTuple):
    value: int
    rolled: bool  # by the program


class DieMissing(Exception):
    """A formula lacks a die, and the draft has noted the need."""


class Draft:
    """A game in the course of one order, with the facts so far and the source of its dice."""

    def __init__(self, game: Game, dice_source: DiceSource, *, hold_run_out: bool = False, brief: bool = False) -> None:
        self.game, self.rules = game, game.rules
        self.facts: list[Fact] = []
        self.forced = False
        self.played = False
        self.waived: list[Refusal] = []  # because it was played
        self.need: NeedDie | None = None
        self.ran_out: str | None = None  # a unit whose move was run out in the course of this line
        self.hold_run_out = hold_run_out
        self.brief = brief  # nobody reads the ruling, so it need not tell of moves, doubts or hulls that touch
        self.late = _NO_LATE_DICE
        self.further: FurtherDice | None = None
        self.hampered: str | None = None  # a unit that was slowed or damaged by a die thrown in the course of this line
        self._answers = list(dice_source.answers)
        self._dice_source = dice_source

    @property
    def activation(self) -> Activation:
        assert self.game.activation is not None
        return self.game.activation

    @activation.setter
    def activation(self, activation: Activation) -> None:
        self.game = self.game._replace(activation=activation)

    @property
    def active(self) -> Unit:
        game = self.game
        assert game.activation is not None
        return game.unit(game.activation.unit)

    def say(self, *facts: Fact) -> None:
        """Add facts to the ruling."""
        self.facts += facts

    def credit(self, *settings: str) -> None:
        """Add a note to the ruling for each of these settings, just used, that is the user's own."""
        for name in () if self.rules.is_all_ours else settings:
            kind, source = self.game.rules.provenance_of(name)
            if kind == "user" and (note := OwnSettingUsed(name=name, source=source)) not in self.facts:
                self.say(note)

    def switch_on(self, *modules: str) -> None:
        """Switch on these modules and any that the ruleset or a card calls for, and say which were off."""
        before = self.game.switched_on
        self.game = self.game.with_modules(*modules)
        if added := self.game.switched_on[len(before) :]:
            self.say(ModulesOn(modules=added))

    def keep(self, slot: Slot[T], value: T) -> None:
        """Store a module's value in its slot of the game."""
        self.game = slot.put(self.game, value)

    def put(self, unit: Unit, activation: Activation | None = None) -> Unit:
        """Replace the game's unit of the same name with this one, and the activation if one is given. Return her."""
        game = self.game
        units = list(game.units)
        for at, each in enumerate(units):
            if each.name == unit.name:
                units[at] = unit
                break
        self.game = game._replace(units=tuple(units), activation=activation or game.activation)
        return unit

    def forbid(self, refusal: Refusal) -> None:
        """Raise the refusal, unless the order is forced or its models have already moved."""
        if self.forced:
            self.say(Overruled(code=refusal.code))
        elif self.played and refusal.code in _AS_PLAYED:
            self.waived.append(refusal)
        else:
            raise refusal

    @property
    def needs_no_initiative(self) -> bool:
        """Say whether units may move before the initiative: in the loose sequence, or in a line marked `played`."""
        return self.game.loose or self.played

    def throw(self, typed: int | None, dice: Dice, owner: str, purpose: DiePurpose) -> Thrown | None:
        """Return the typed die, the next answer or a roll of ours. If there is none, note the need and return None."""
        if self.need:
            # Whether a figure is refused must not hang on the die that is missing.
            if typed is not None:
                checked_roll(typed, dice)
            return None
        may_roll = self._dice_source.roll
        if typed is None and self._answers:
            typed, may_roll = self._answers.pop(0), True
        if typed is not None:
            thrown = Thrown(checked_roll(typed, dice), False)
        elif may_roll and not self.game.real_dice:
            used = self.game.dice_used
            place = used + _SPARE_DICE if used in self._dice_source.seen else used
            thrown = Thrown(roll(self.game.seed, place, dice), True)
        else:
            self.need = NeedDie(owner, purpose, dice)
            return None
        self.game = self.game._replace(dice_used=self.game.dice_used + dice.number)
        return thrown

    def throw_in_silence(self, typed: int | None, dice: Dice, occasion: int) -> Thrown:
        """Throw a secret die. It asks nobody and uses up no other die, so nothing shows that it was thrown."""
        if typed is not None:
            return Thrown(checked_roll(typed, dice), False)
        return Thrown(roll(self.game.seed, _SILENT_DICE + occasion, dice), True)

    def work(self, formula: "Formula", figures: Mapping[str, object], owner: str) -> int:
        """Work out a formula, throwing its dice for that owner, and say the working. Raise `DieMissing` for a need."""
        from admiral_ref.rules.model.formulas.terms import Working

        working = Working(lambda dice: self._throw_further(dice, owner, formula.key))
        result = formula.result(figures, working)
        self.say(Worked(formula=formula.key, parts=formula.shown(figures, working), result=result))
        return result

    def work_for(self, formula: "Formula", unit: Unit, if_missing: T) -> int | T:
        """Work out a formula of one ship. If it lacks a die, return `if_missing` so that the line can be checked."""
        try:
            return self.work(formula, self.rules.ship_figures.of(unit, formula.names, self.game.sides), unit.name)
        except DieMissing:
            return if_missing

    def _throw_further(self, dice: Dice, owner: str, formula: str) -> int:
        """Throw and record a formula's further dice. If they must be asked for, set `need` and raise `DieMissing`."""
        if self.need:
            raise DieMissing()
        self.further = further = self.further or FurtherDice()
        purpose = f"{formula} {dice.label}"
        try:
            thrown = self.throw(further.take(owner, purpose), dice, owner, FURTHER)
        except NoSuchFace as refusal:
            raise NoSuchFurtherFace(**refusal.figures, formula=formula) from None
        if thrown is None:
            self.need = NeedDie(owner, FURTHER, dice, formula=formula)
            raise DieMissing()
        further.thrown.append(GivenDie(thrown.value, owner, purpose))
        self.say(FurtherDie(unit=owner, formula=formula, die=dice.label, roll=thrown.value, rolled=thrown.rolled))
        return thrown.value

    def further_dice_used(self) -> tuple[GivenDie, ...]:
        """Return the further dice as the order is to keep them, and say any that were typed for nothing."""
        if self.further is None:
            return ()
        if self.further.unused and not self.need:
            self.say(FurtherDiceUnused(dice=self.further.unused))
        return self.further.completed()
