"""The captain's battles, moved by a simulated hand and typed as turns. The seeds are fixed, so the figures repeat.

The captain plans on the positions that we believe. A model is measured only when we ask, which is two pulls of the
tape. A shot in doubt is one pull: the tape laid between the two towers gives the range, and shows the arc and the line
of sight, as it does in a game on the tape alone.
"""

import random
from collections import Counter

from admiral_ref.captain.command import next_order
from admiral_ref.desk.desk import Desk
from admiral_ref.rules.combat.sighting import sight_target
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.combat import doubts_among
from admiral_ref.rules.facts.movement import Leg, MeasurementDue, StoppedShort, Turned
from admiral_ref.rules.facts.words import AFLOAT
from admiral_ref.rules.model.geometry import area_across
from admiral_ref.rules.model.plane import ahead, distance, room_to_edge, turned
from admiral_ref.rules.model.records import replace
from admiral_ref.rules.model.seats import REFEREE, known_to, seat_of
from admiral_ref.rules.model.state import Sources
from admiral_ref.rules.modules.areas import ZONES
from admiral_ref.rules.movement import legs
from admiral_ref.rules.movement.perils import first_shore
from admiral_ref.rules.orders import DONE, Act, Attack, Move, Tape, Turn
from benchmarks.measuring import Figure, plain_scenarios

SEEDS = range(100, 112)  # for each scenario. The doubts' figures were chosen on the seeds below 20
WITH_MINES = ("mers-el-kebir", "pantelleria")
LEG_CM, LEG_DEGREES, TURN_DEGREES, COORDINATE_CM = 0.5, 1.0, 2.5, 0.7  # one sigma each
TURNS_CHECKED, LAST_TURN = range(1, 7), 12


class Battle:
    """One battle: a referee's desk under `measure rough`, and where the models really stand."""

    def __init__(self, scenario, seed, counts):
        self.chance, self.counts = random.Random(f"{scenario} {seed}"), counts
        self.desk = Desk(Sources(), seed=seed)
        self.give(f"scenario {scenario}")
        self.give("measure rough")
        self.models = {unit.name: unit.at for unit in self.game.units}
        self.mishaps = set()
        self.met, self.met_by_plan = set(), set()  # minefields, in this go

    @property
    def game(self):
        return self.desk.referee.game

    def give(self, order):
        return self.desk.give(REFEREE, order).facts

    def fight(self):
        while (game := self.game).winner is None and game.turn <= LAST_TURN:
            if game.side_to_play is not None:
                self.activation(next_order(known_to(game, seat_of(game.side_to_play)), game.side_to_play))
            elif game.under_way:
                self.check_errors()
                self.give("time")
            else:
                self.give("initiative")
        self.counts["models"] += sum(unit.max_speed > 0 or unit.status != AFLOAT for unit in game.units)
        self.counts["mishaps"] += len({name for name, _ in self.mishaps})
        self.counts.update(kind for _, kind in self.mishaps)

    def check_errors(self):
        for unit in self.game.units:
            if unit.status == AFLOAT and unit.speed:
                self.counts["checked", self.game.turn] += 1
                self.counts["within", self.game.turn] += distance(unit.at, self.models[unit.name]) <= unit.error.cm

    def activation(self, order):
        if self.game.active is None:
            self.counts["activations"] += 1
            self.give(Act(order.unit))
            self.met_by_plan, self.met = set(), set()
        name, steps = order.unit, order.steps
        for step, following in zip(steps, (*steps[1:], None), strict=True):
            if self.game.active is None:
                break
            if isinstance(step, Attack):
                # A plan that waits to see a shot's result would ask for the lost shot again.
                if not self.shoot(step) and following is None:
                    self.take(name, DONE)
            elif not (isinstance(step, Move) and isinstance(following, Turn) and self.is_implied(step)):
                # The rest of a plan cannot stand once she has met what it did not foresee.
                try:
                    self.take(name, self.as_typed(step))
                except Refusal:
                    self.counts["steps refused"] += 1
                    self.take(name, DONE)
        if self.game.active is None and self.met - self.met_by_plan:
            self.mishaps.add((name, "met a mine"))

    def is_implied(self, leg):
        """True if it is just the run that the turn after it would make anyway."""
        return abs(leg.cm - legs.run_before_turn(self.game, self.game.active, self.game.activation)) < 1e-6

    def as_typed(self, step):
        left = legs.distance_left(self.game.rules, self.game.active, self.game.activation)
        return Move() if isinstance(step, Move) and step.cm and abs(step.cm - left) < 1e-6 else step

    def take(self, name, step):
        """Type a step, move the model as the ruling says, and answer what we ask."""
        before = self.game
        facts = self.give(Act(None, (step,)))
        is_short = any(isinstance(each, StoppedShort) for each in facts)
        for fact in facts:
            if isinstance(fact, Leg):
                self.push(before, name, self.whole_leg(before, step) if is_short else fact.cm)
            elif isinstance(fact, Turned):
                angle = -fact.angle if fact.direction == "port" else fact.angle
                self.models[name] = turned(self.models[name], angle + self.chance.gauss(0, TURN_DEGREES))
        unit = self.game.unit(name)
        if unit.status == AFLOAT and (is_short or any(isinstance(each, MeasurementDue) for each in facts)):
            self.measure(name)

    @staticmethod
    def whole_leg(game, step):
        """The model runs all of a leg, though we stopped her short."""
        unit, activation = game.active, game.activation
        if isinstance(step, Turn):
            cm = legs.run_before_turn(game, unit, activation)
        else:
            cm = getattr(step, "cm", None) or legs.distance_left(game.rules, unit, activation)
        return legs.way_of(unit.speed) * cm

    def push(self, game, name, cm):
        unit, start = game.unit(name), turned(self.models[name], self.chance.gauss(0, LEG_DEGREES))
        length = cm + self.chance.gauss(0, LEG_CM)
        if shore := first_shore(game, unit, start, length):
            length = legs.way_of(length) * shore[0]
        end = self.models[name] = ahead(start, length)
        planned = ahead(unit.at, cm)
        self.met |= mines_across(game, unit, start, end)
        self.met_by_plan |= mines_across(game, unit, unit.at, planned)
        afloat = self.game.unit(name).status == AFLOAT
        if shore:
            self.mishaps.add((name, "grounded"))
            if afloat and self.game.active and self.game.active.speed:
                self.give("aground")
            elif afloat:
                self.give(f'set "{name}" speed 0')
        elif room_to_edge(game.table, end) < 0 and afloat:
            if room_to_edge(game.table, planned) >= 0:
                self.mishaps.add((name, "left the table"))
            self.give(f'set "{name}" status withdrawn')

    def measure(self, name):
        x, y = (round(each + self.chance.gauss(0, COORDINATE_CM)) for each in self.models[name][:2])
        self.counts["positions"] += 1
        self.give(f'place "{name}" {x} {y}')

    def shoot(self, step):
        """Count what we have wrong, and fire with any doubts settled by the table. False if that forbids it."""
        game = self.game
        try:
            doubts = doubts_among(decide(game, Act(None, (step,))).facts)
        except Refusal as refusal:
            doubts = doubts_among(refusal.notes)
        table = game._replace(units=tuple(unit._replace(at=self.models[unit.name]) for unit in game.units))
        ours, true = (sight_target(each, each.active, each.unit(step.target)) for each in (game, table))
        weapon = game.weapons[step.weapon]
        edges = weapon.edges_on(game.active.card)
        wrong = {
            "range": any((ours.range > edge + 1e-6) != (true.range > edge + 1e-6) for edge in edges),
            "arc": not weapon.from_above and ours.end_on != true.end_on,
            "sight": weapon.needs_sight and bool(ours.sight.blocker) != bool(true.sight.blocker),
        }
        self.counts.update(["shots", *doubts])
        self.counts["shots in doubt"] += bool(doubts)
        self.counts["wrong, unsaid"] += any(wrong[each] and each not in doubts for each in wrong)
        tape = Tape(
            range=round(true.range, 1) if "range" in doubts else None,
            end_on=true.end_on if "arc" in doubts else None,
            clear="sight" in doubts and not true.sight.blocker,
            blocked="sight" in doubts and bool(true.sight.blocker),
        )
        try:
            self.give(Act(None, (replace(step, tape=tape),)))
        except Refusal:
            return False
        return True


def mines_across(game, unit, start, end):
    known = ZONES.of(known_to(game, seat_of(unit.side)))
    fields = [zone for zone in known if zone.kind == "minefield" and zone.shape]
    return {zone.name for zone in fields if area_across([zone.shape], start, end, 0.0)}


def tally(seeds):
    counts = Counter()
    for scenario in (*plain_scenarios(), *WITH_MINES):
        for seed in seeds:
            Battle(scenario, seed, counts).fight()
    return counts


def figures(counts):
    def percent(name, part, whole, **target):
        return Figure(f"% {name}", 100 * counts[part] / counts[whole], f"{counts[part]} of {counts[whole]}", **target)

    pulls = 2 * counts["positions"] + counts["shots in doubt"]
    detail = f"{counts['positions']} positions and {counts['shots in doubt']} shots in {counts['activations']} goes"
    yield Figure("pulls of the tape in an activation", pulls / counts["activations"], detail, at_most=1)
    yield Figure("the same on the tape alone", counts["shots"] / counts["activations"])
    yield percent("of shots wrong and not in doubt", "wrong, unsaid", "shots", at_most=1)
    yield from (percent(f"of shots with a doubt of {each}", each, "shots") for each in ("range", "arc", "sight"))
    for turn in TURNS_CHECKED:
        name = f"of models within their error in turn {turn}"
        yield percent(name, ("within", turn), ("checked", turn), at_least=90, at_most=99)
    yield percent("of models that had a mishap", "mishaps", "models", at_most=1)
    yield from (
        percent(f"of models that {each}", each, "models") for each in ("grounded", "met a mine", "left the table")
    )


def measure(folder):
    yield from figures(tally(SEEDS))
