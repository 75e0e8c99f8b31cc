"""The way to a wreck in icepool: our peer for speed, and the tests' independent check."""

from fractions import Fraction

import icepool


def wreck_chances(shot, hull, turns, burn=2, reload=1):
    """`shot` is a die of (damage, time phases of the fire that it lights)."""

    def one_turn(state, hit):
        left, fire = state[0] - hit[0], hit[1] or state[1]
        left -= burn if fire else 0
        return (left, max(0, fire - 1)) if left > 0 else (0, 0)

    states, chances = icepool.Die([(hull, 0)]), []
    for turn in range(turns):
        states = icepool.map(one_turn, states, icepool.Die([(0, 0)]) if turn % reload else shot, star=False)
        chances.append(Fraction(states.quantity((0, 0)), states.denominator()))
    return chances


def house_shot(coefficient, faces, modifiers, armour):
    """Sections "Guns" and "Damage" of docs/reference/rules.md, written afresh."""

    def hit(die, critical):
        total = coefficient + die + modifiers
        if die + modifiers <= 0:
            return 0, 0
        if die < armour:
            return 1 if faces < armour else (total + 1) // 2, 0
        if die < {6: 6, 8: 8, 10: 9, 12: 11}[faces]:
            return total, 0
        return total * (2 if critical == 6 else 1), 3 if critical == 3 else 0

    return icepool.map(hit, icepool.d(faces), icepool.d6)
