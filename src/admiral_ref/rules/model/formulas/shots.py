"""The formulas that bear on one weapon's shots: its steps, and the modifiers that have any."""

from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from admiral_ref.rules.model.formulas import figures as names
from admiral_ref.rules.model.formulas.figures import TARGET, ShipFigures, side_word
from admiral_ref.rules.model.formulas.formula import Formula
from admiral_ref.rules.model.formulas.terms import Figures, Value, exact
from admiral_ref.rules.model.modifiers import Modifier, Situation, arc_name

if TYPE_CHECKING:
    from admiral_ref.rules.model.state import Unit

_MOST_REMEMBERED = 4096


class _RememberedModifier(dict[Any, Modifier | None]):
    """A modifier with formulas, and what it comes to by the figures that it uses: None if nothing."""

    def __init__(self, modifier: Modifier) -> None:
        self.modifier, self.names = modifier, modifier.names
        self.key_in: Callable[[Figures], Any] = itemgetter(*self.names) if self.names else lambda _: ()

    def __missing__(self, key: Any) -> Modifier | None:
        """Work out and remember the modifier for these figures, which is None if it does not apply."""
        if len(self) >= _MOST_REMEMBERED:
            self.clear()
        values = (key,) if len(self.names) == 1 else key
        worked = self[key] = self.modifier.under(dict(zip(self.names, values, strict=True)))
        return worked


class ShotFormulas:
    """Gathers the figures that a weapon's formulas ask for, and works out its modifiers."""

    def __init__(self, steps: Iterable[Formula], modifiers: Iterable[Modifier], ships: ShipFigures) -> None:
        steps, self._modifiers = list(steps), {each.name: _RememberedModifier(each) for each in modifiers}
        of_steps = dict.fromkeys(name for step in steps for name in step.names if name not in names.WORKED_NAMES)
        self.step_names = tuple(of_steps)
        self.names = {*of_steps, *(name for each in self._modifiers.values() for name in each.names)}
        of_ships = sorted(self.names - set(names.SHOT_NAMES))
        self._of_attacker = [(name, ships.reader(name)) for name in of_ships if not name.startswith(TARGET)]
        self._of_target = [(name, ships.reader(name[len(TARGET) :])) for name in of_ships if name.startswith(TARGET)]
        self.asks_the_situation = not self.names.isdisjoint((*names.SITUATION_NAMES, "side", "target_side"))
        self.asks_the_quarter = not self.names.isdisjoint(("ahead", "astern"))
        self.asks_a_speed = not self.names.isdisjoint(("speed", "target_speed"))
        self.throws_dice = any(step.dice for step in steps)
        self.may_fail = any(step.may_fail for step in steps)
        formulas = (*steps, *(formula for each in self._modifiers.values() for formula in each.modifier.formulas))
        self.range_limits = {limit for each in formulas for limit in each.limits_of("range")}
        self._unit_keys = [self._plan_of_a_key(each) for each in (self._of_attacker, self._of_target)]

    def figures(
        self, attacker: "Unit", target: "Unit", faces: int, band: str, cm: float, end_on: bool, situation: Situation
    ) -> dict[str, Value]:
        """Return the figures of a shot, with the target neither ahead nor astern."""
        found = {"faces": faces, "band": band, "arc": arc_name(end_on), "ahead": False, "astern": False}
        for name, read in self._of_attacker:
            found[name] = read(attacker)
        for name, read in self._of_target:
            found[name] = read(target)
        if self.range_limits:
            found["range"] = exact(float(cm))
        if self.asks_the_situation:
            found |= situation._asdict() | {"target_arc": arc_name(situation.raking)}
            found |= {"side": side_word(situation.sides, attacker), "target_side": side_word(situation.sides, target)}
        return found

    def worked_modifiers(self, modifiers: tuple[Modifier, ...], figures: Figures) -> tuple[Modifier, ...]:
        """Return those of the modifiers that apply, each with its value for these figures."""
        found, remembered = [], self._modifiers
        for modifier in modifiers:
            if not modifier.formulas or (table := remembered.get(modifier.name)) is None:
                found.append(modifier)
            elif worked := table[table.key_in(figures)]:
                found.append(worked)
        return tuple(found)

    def key_of(self, unit: "Unit", *, is_target: bool) -> tuple[object, ...]:
        """Return all that the formulas make of a unit, so that two with the same key may share their estimates."""
        readers, raw, alone = self._unit_keys[is_target]
        figures = {name: read(unit) for name, read in readers}
        worked = [each[each.key_in(figures)] for each in alone]
        return (*[figures[name] for name in raw], *[each and each.value for each in worked])

    def _plan_of_a_key(
        self, readers: list[tuple[str, names.Reader]]
    ) -> tuple[list[tuple[str, names.Reader]], list[str], list[_RememberedModifier]]:
        """Return a unit's readers, her figures that meet others' in some formula, and the modifiers of hers alone."""
        hers = {name for name, _ in readers}
        alone = [each for each in self._modifiers.values() if (hers - {"side", "target_side"}).issuperset(each.names)]
        others = (each for each in self._modifiers.values() if not any(each is one for one in alone))
        return readers, sorted(hers & {*self.step_names, *(name for each in others for name in each.names)}), alone
