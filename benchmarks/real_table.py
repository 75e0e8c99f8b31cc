"""The captain's battles as the truth, typed again as people measure. The seeds are fixed, so the figures repeat."""

import random
from collections import Counter
from contextlib import suppress
from itertools import groupby

from admiral_ref.captain.command import next_order
from admiral_ref.desk.desk import Desk
from admiral_ref.orders.grammar import parse
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.combat import Shot, doubts_among
from admiral_ref.rules.model.plane import ahead, room_to_edge
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from admiral_ref.rules.orders import Act, Attack, Move, Speed, Tape, Turn
from benchmarks.measuring import Figure, plain_scenarios

SEEDS = range(100, 130)  # for each bundled scenario. The errors' figures were chosen on the seeds below 24
TAPE_SIGMA, TEMPLATE_SIGMA, EYE_SIGMA = 0.7, 2.5, 6
BY_TEMPLATE, NOT_MEASURED = 3 / 4, 1 / 4
TOO_LONG = 15


class Retyping:
    """One battle on two desks: the truth, and a referee's under `measure rough`."""

    def __init__(self, scenario, seed, counts):
        self.chance, self.counts = random.Random(f"{scenario} {seed}"), counts
        self.truth, self.typed = Desk(Sources(), seed=seed), Desk(Sources(), seed=seed)
        self.both(f"scenario {scenario}")
        self.typed.give(REFEREE, "measure rough")

    def both(self, line):
        for desk in (self.truth, self.typed):
            desk.give(REFEREE, line)

    def fight(self):
        while (game := self.truth.view(REFEREE).game).winner is None and game.turn <= 20:
            if game.side_to_play is None:
                self.both("time" if game.under_way else "initiative")
            else:
                self.activation(next_order(game, game.side_to_play))
            if fates(self.truth) != fates(self.typed):
                self.counts["battles that went another way"] += 1
                return

    def activation(self, order):
        self.both(Act(order.unit, tuple(step for step in order.steps if isinstance(step, Speed))))
        steps = [step for step in order.steps if isinstance(step, Move | Turn | Attack)]
        straight = all(isinstance(step, Move) for step in steps)
        if straight and steps:
            self.try_too_long()
        measured, refused = not straight or self.chance.random() >= NOT_MEASURED, False
        for is_shot, part in groupby(steps, key=lambda step: isinstance(step, Attack)):
            if self.truth.referee.game.active is None:
                break
            if is_shot:
                self.shoot(*part)
            else:
                refused |= self.sail(tuple(part), measured)
        if measured and not all(isinstance(step, Attack) for step in steps):
            self.counts["moves"] += 1
        self.counts["refused"] += refused
        if self.truth.referee.game.active:
            if not any(isinstance(step, Attack) for step in steps) and measured:
                self.compare_targets()
            self.both("done")

    def sail(self, steps, measured):
        """True if the measured move was refused."""
        self.truth.give(REFEREE, Act(None, steps))
        if not measured:
            return False
        at, turns = self.truth.referee.game.active.at, [step for step in steps if isinstance(step, Turn)]
        line = f"at {self.read(at)}"
        if turns and self.chance.random() < BY_TEMPLATE:
            line += f" {turns[0].direction} {22.5 * len(turns) + self.chance.gauss(0, TEMPLATE_SIGMA):.0f}"
        elif turns:
            line += f" {22.5 * round((at.heading + self.chance.gauss(0, EYE_SIGMA)) / 22.5)}"
        try:
            self.typed.give(REFEREE, line)
        except Refusal:
            self.typed.give(REFEREE, f"force {line}")
            return True
        return False

    def read(self, at):
        return " ".join(f"{round(each + self.chance.gauss(0, TAPE_SIGMA))}" for each in at[:2])

    def try_too_long(self):
        game, unit = self.typed.referee.game, self.truth.referee.game.active
        point = ahead(unit.at, unit.speed + TOO_LONG * (-1 if unit.speed < 0 else 1))
        if game.active.leeway.cm <= game.rough and room_to_edge(game.table, point) > 0:
            self.counts["too long"] += 1
            with suppress(Refusal):
                decide(game, parse(f"at {self.read(point)}", game))
                self.counts["too long, accepted"] += 1

    def compare_targets(self):
        true, typed = (
            {row["target"]: row for row in desk.give(REFEREE, "targets").data} for desk in (self.truth, self.typed)
        )
        for name, row in true.items():
            if row["band"] or typed[name]["band"]:
                differs = {
                    "range": row["band"] != typed[name]["band"],
                    "arc": row["arc"] != typed[name]["arc"],
                    "sight": bool(row["blocker"]) != bool(typed[name]["blocker"]),
                }
                self.counts["rows"] += 1
                self.counts["rows wrong"] += any(differs.values())
                self.counts["rows wrong, unsaid"] += any(
                    differs[each] and each not in typed[name]["doubts"] for each in differs
                )

    def shoot(self, step):
        """Then the table settles it, so that both games go on alike."""
        self.compare_targets()
        try:
            doubts = doubts_among(decide(self.typed.referee.game, Act(None, (step,))).facts)
        except Refusal as refusal:
            doubts = doubts_among(refusal.notes)
        self.counts.update(["shots", *doubts, *(["shots in doubt"] if doubts else [])])
        shot = next(each for each in self.truth.give(REFEREE, Act(None, (step,))).facts if isinstance(each, Shot))
        tape = Tape(shot.range, shot.end_on, clear=True)
        self.typed.give(REFEREE, Act(None, (Attack(step.weapon, step.target, shot.roll, shot.crit, tape),)))


def fates(desk):
    return [(unit.status, unit.hull, unit.speed) for unit in desk.referee.game.units]


def tally(seeds):
    counts = Counter()
    for scenario in plain_scenarios():
        for seed in seeds:
            Retyping(scenario, seed, counts).fight()
    return counts


def measure(folder):
    counts = tally(SEEDS)

    def percent(name, part, whole, **target):
        return Figure(f"% {name}", 100 * counts[part] / counts[whole], f"{counts[part]} of {counts[whole]}", **target)

    yield percent("of honest moves refused", "refused", "moves", at_most=1)
    yield percent("of moves 15 cm too long accepted", "too long, accepted", "too long", at_most=5)
    yield percent("of targets wrong", "rows wrong", "rows")
    yield percent("of targets wrong and not in doubt", "rows wrong, unsaid", "rows", at_most=1)
    yield percent("of shots in doubt", "shots in doubt", "shots", at_most=50)
    yield from (percent(f"of shots with a doubt of {each}", each, "shots") for each in ("range", "arc", "sight"))
    yield Figure("battles in which our reckoning harmed a ship", counts["battles that went another way"], at_most=0)
