"""A go given by its turns under `measure rough`, its error, and when we ask for the tape. rulings.py has the set-up."""

import random
from math import cos, hypot, radians, sin

import pytest

from admiral_ref.rules.model.plane import Position, ahead, distance, turned
from admiral_ref.rules.movement import errors
from rulings import Case, anna, battle, cases, fact, no, refused, says, unit

ROUGH = "measure rough"
PLACED = "measure rough; place Anna 100 50 e"
EAST, NORTH = cos(radians(22.5)), sin(radians(22.5))  # of each cm after one turn to port

# She begins with no run, and needs her length of 10 cm before each turn.
TURNS = {
    "an early turn waits": Case(f"{ROUGH}; Anna p", says("moved turned"), anna(x=110, y=50, heading=67.5)),
    "and so does the next": Case(f"{ROUGH}; Anna p p", anna(x=110 + 10 * EAST, y=50 + 10 * NORTH, heading=45)),
    "also on a line of its own": Case(f"{ROUGH}; Anna p; p", anna(x=110 + 10 * EAST, heading=45)),
    "one that she may make is made at once": Case(f"{ROUGH}; time; Anna p", no("moved"), anna(x=120)),
    "astern": Case(f"{ROUGH}; set Anna speed -10; Anna p", anna(x=90, heading=67.5)),
    "one that she has no room for": Case(f"{ROUGH}; Anna v15 p p", refused("turn_too_soon.no_room", more=10, left=5)),
    "directly after a leg it is checked": Case(f"{ROUGH}; Anna m4 p", refused("turn_too_soon", more=6)),
    "even on the next line": Case(f"{ROUGH}; Anna m4; p", refused("turn_too_soon", more=6)),
    "but not after a shot": Case(f"{ROUGH}; Anna m4 f Bea 1 p", anna(x=110, heading=67.5)),
    "after a point with a heading it is checked": Case(f"{ROUGH}; Anna at 102 50 e p p", refused("turn_too_soon")),
    "one too sharp does not wait": Case(f"{ROUGH}; Anna p 45", refused("turn_too_sharp")),
    "nor one under exact measurement": Case("Anna p", refused("turn_too_soon")),
    "a forced one is made at once": Case(f"{ROUGH}; force Anna p", anna(x=100, heading=67.5)),
    "unless the line leaves its lengths to us": Case(f"{ROUGH}; force Anna p m", anna(x=110 + 10 * EAST)),
    "she may ground before it": Case(
        f"{ROUGH}; island 110 0, 160 0, 160 80, 110 80; Anna p", no("turned"), anna(x=105, heading=90, speed=0)
    ),
    "or leave the table": Case(f"place Anna 235 50 e; {ROUGH}; Anna p m", no("turned"), anna(status="withdrawn")),
    "a line that is played out of turn keeps its course": Case(f"{ROUGH}; played Anna p", anna(x=110)),
    "the rest of her move": Case(f"{ROUGH}; Anna v30 p m", anna(x=110 + 20 * EAST, y=50 + 20 * NORTH)),
    "a shot from its end": Case(f"{ROUGH}; Anna v30 m f Bea 1", fact("shot", range=hypot(30, 40))),
    "with none left it is nothing": Case(f"{ROUGH}; Anna m; m", says(""), anna(x=120)),
}


@cases(TURNS)
def test_the_turns_are_enough(case):
    case.check()


def error(cm, degrees):
    return anna(error_cm=round(cm, 2), error_degrees=round(degrees, 2))


def radius(longest, shortest):
    return longest * (1.96 + 0.49 * (shortest / longest) ** 3)


FRESH = 2.45 * 0.75
ERRORS = {
    "a scenario gives none": Case(ROUGH, error(0, 0)),
    "a heading by eye": Case(f"{ROUGH}; Anna at 120 50 e", error(FRESH, 14)),
    "a coarser tape": Case("measure rough 4; Anna at 120 50 e", error(2.45 * 2, 14)),
    "keeps the errors so far": Case(f"{PLACED}; measure rough 4", error(FRESH, 14)),
    "placed with no heading, she keeps its error": Case(f"{PLACED}; place Anna 50 50", error(FRESH, 14)),
    "a heading that nobody gave": Case(f"{ROUGH}; place Cora 50 50; Cora p", unit("Cora", error_degrees=180)),
    "a leg": Case(f"{ROUGH}; Anna m", error(radius(0.5, radians(20)), 2)),
    # The first leg's degree has carried her for 40 cm, and the second's for 20.
    "two": Case(f"{ROUGH}; time; time", error(radius(radians(hypot(40, 20)), hypot(0.5, 0.5)), 2 * hypot(1, 1))),
    "a turn": Case(f"{ROUGH}; Anna p", error(radius(0.5, radians(10)), 2 * hypot(1, 2.5))),
    "turns on the way to a point": Case(f"{ROUGH}; Anna at 119 54 p p", error(FRESH, 2 * hypot(1, 2.5, 2.5))),
    "none under exact measurement": Case("Anna m10 p", error(0, 0)),
    "which forgets them": Case(f"{PLACED}; measure exact", error(0, 0)),
    "and so does the tape": Case(f"{PLACED}; tape; place Anna 50 50", anna(heading=0, error_degrees=180)),
}


@cases(ERRORS)
def test_her_error(case):
    case.check()


@pytest.mark.parametrize("helms", [[0], [-1, 1], [1, 1, 0, 0, -1, 0, 1, 1]])
def test_the_error_holds_a_model_19_times_in_20(helms):
    chance, ship = random.Random(1), battle(ROUGH).battle._desk.referee.game.unit("Anna")

    def sail(noise):
        at = Position(100, 50, 90)
        for helm in helms:
            at = turned(at, 22.5 * helm + noise(2.5) * helm + noise(1))
            at = ahead(at, 20 + noise(0.5))
        return at

    legs = [(90 + 22.5 * sum(helms[: number + 1]), 20) for number in range(len(helms))]
    ours, cm = sail(lambda sigma: 0), errors.error_after(ship, legs).cm
    within = sum(distance(ours, sail(lambda sigma: chance.gauss(0, sigma))) <= cm for _ in range(2000))
    assert 0.93 < within / 2000 < 0.97


# On a heading by eye, her error is 5.1 cm after one go and 9.8 after two. She then stands at (140, 50).
DUE = f"{PLACED}; time; initiative Red; Anna done"
ASKING = {
    "not within 8 cm": Case(f"{PLACED}; Anna done", no("measurement_due"), anna(needs_measuring=False)),
    "nor before her go ends": Case(f"{PLACED}; time; Anna m", no("measurement_due"), anna(needs_measuring=False)),
    "at its end": Case(DUE, fact("measurement_due", unit="Anna"), anna(needs_measuring=True)),
    "which may be another's line": Case(f"{PLACED}; time; Anna m; Bea", fact("measurement_due", unit="Anna")),
    "and again if it was put off": Case(f"{DUE}; time; Anna done", fact("measurement_due")),
    "never of a ship just measured": Case("measure rough 10; Anna at 120 50 done", no("measurement_due")),
    "`place` answers": Case(f"{DUE}; place Anna 140 50", anna(needs_measuring=False, heading=90)),
    "so does her name, once she has acted": Case(f"{DUE}; Anna 140 53", anna(y=53, needs_measuring=False)),
    "in her next go a point is her move": Case(f"{DUE}; time; Anna 160 50", fact("measured_roughly"), anna(acted=True)),
    "and so is a forced one": Case(f"{DUE}; force Anna at 140 53", fact("measured_roughly")),
    "exact measurement needs none": Case(f"{DUE}; measure exact", anna(needs_measuring=False)),
}


@cases(ASKING)
def test_we_ask_for_a_measurement(case):
    case.check()


# After 20 cm, her heading's variance is 7 x 7 + 1, and each degree has carried her aside by 20 cm's worth of it.
ASIDE = radians(20)
PER_CM = 50 * ASIDE / (50 * ASIDE**2 + 2 * 0.75**2)
CORRECTIONS = {
    "found to port of her course": Case(
        f"{PLACED}; time; place Anna 120 53",
        anna(x=120, y=53, heading=90 - round(3 * PER_CM, 1)),
        fact("heading_corrected", before=90, heading=83),
    ),
    "astern it is the other way": Case(
        f"{PLACED}; set Anna speed -10; time; time; place Anna 80 53", fact("heading_corrected", heading=97)
    ),
    "further along says nothing": Case(f"{PLACED}; time; place Anna 122 50", anna(heading=90), says("placed")),
    "a heading that is given stands": Case(f"{PLACED}; time; place Anna 120 53 e", anna(heading=90)),
    "a ship that has not run keeps hers": Case(f"{PLACED}; Anna at 120 50; place Anna 120 53", anna(heading=90)),
    "as does one set down far away": Case(f"{PLACED}; time; place Anna 120 75", anna(heading=90)),
    "and any under exact measurement": Case("time; place Anna 120 53", anna(heading=90)),
}


@cases(CORRECTIONS)
def test_a_measurement_corrects_her_heading(case):
    case.check()
