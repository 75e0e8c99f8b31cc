"""Rulesets for the property tests."""

import json
import random

from hypothesis import strategies as st

from benchmarks.rulesets import random_ruleset

# The odds hold the attacker's state, both speeds and the turn fixed, so these are apart from the changing figures.
CARD = ("armour", "category", "crew", "card_hull / 10", "length / 4", 'navy = "Italy"')
STATE = ("hull / 8", "hull_percent / 30", "light_hits", "heavy_hits", "max_speed / 10", "coefficient", "admiral")
STATE += ('has("fire")', 'has("adrift")', 'has("hurt")', 'has("leak")', 'has("smoke")')
GEOMETRY = ("range / 20", "plunge(range)", 'band = "short"', "ahead", "astern", 'arc = "beam"', "range > 22", "faces")
HISTORY = ("turn", "same_target", "shots_at_target", "attacker_turned", "target_turned", 'target_arc = "end-on"')
HISTORY += ("speed / 10", "target_speed / 10", 'side = "Red"')
SHAPES = ("{} + {}", "{} + {}", "{} - {}", "max({}, {})", "min({}, {})", "if({} > 1, {}, 2)", "nearest({} x {} / 3)")


class FormulaWriter:
    """Writes formulas that always have an answer. If `steady`, they leave out what the odds hold fixed."""

    def __init__(self, chance, steady):
        self.chance, self.steady = chance, steady
        self.of_a_ship = (*CARD, *STATE, *(() if steady else ("speed / 10", 'side = "Red"')))
        of_the_target = (f"target_{name}" for name in (*CARD, *STATE))
        self.of_a_shot = (*CARD, *GEOMETRY, *of_the_target, *(() if steady else (*STATE, *HISTORY)))

    def figure(self, names, dice=0.0):
        def term():
            thrown = ("d2", "d3", "luck(d2)", *(() if self.steady else ("2d6",)))
            return f"({self.chance.choice(thrown if self.chance.random() < dice else (*names, '1', '2', '1/2'))})"

        return self.chance.choice(("{}", *SHAPES)).format(term(), term())

    def condition(self, names, dice=0.0):
        return f"{self.figure(names, dice)} {self.chance.choice(['>=', '>', '<=', '<>'])} {self.chance.randint(1, 4)}"

    def some(self, choices, share=0.5):
        kept = [each for each in choices.items() if self.chance.random() < share]
        return dict(self.chance.sample(kept, len(kept)))

    def steps(self):
        shot = self.of_a_shot
        return self.some(
            {
                "may_fire": f"range > 18 or {self.condition(shot)}",
                "total": f"roll + modifiers + {self.figure(shot, 0.2)}",
                "hits": f"roll > 3 or {self.condition(shot, 0.3)}",
                "heavy": f"roll + {self.figure(shot, 0.2)} >= target_armour",
                "heavy_damage": f"total / 2 + {self.figure(shot, 0.3)}",
                "light_damage": self.figure(shot, 0.3),
                "critical": f"roll >= 5 or {self.condition((*shot, 'heavy', 'total'), 0.2)}",
            }
        )

    def effects(self):
        ship = self.of_a_ship
        counts = ("hull_per_turn", "lose_hull", "lose_speed", "lose_coefficient", "lose_admiral")
        found = {name: self.chance.choice([2, self.figure(ship, 0.4)]) for name in counts}
        found |= dict.fromkeys(("no_turns", "no_guns", "no_torpedoes", "temporary"), "yes") | {"note": "See the manual"}
        found |= {"max_speed": f"5 x {self.figure(ship, 0.3)}", "ends": self.condition(ship, 0.7), "repeat_damage": 1}
        lasting = self.chance.choice([{}, {"stacks": "yes"}, {"timer": 2}, {"timer": self.figure(ship, 0.5)}])
        return self.some(found, 0.3) | lasting | self.some({"wreck": "d3 > hull / 4"}, 0.1)

    def ruleset(self):
        ship, shot = self.of_a_ship, self.of_a_shot
        modifier = {"value": f"-{self.figure(shot)}", "when": self.condition(shot), "weapon": "any"}
        hurt = self.chance.choice([{"hull_percent": "up to 70"}, "hull < card_hull", self.condition(ship)])
        rules = {
            "replace": ["criticals", "modifiers"],
            "card_values": {"crew": "up(category / 2)"},
            "tables": {"plunge": {"0-20": 2, "21-40": 0, "41+": -1}, "luck": {"1": 0, "2": "d2"}},
            "critical_dice": "d4",
            "criticals": {name: {"roll": n, **self.effects()} for n, name in enumerate(("fire", "adrift", "leak"), 1)},
            "damage_steps": {"hurt": {"when": hurt, **self.effects()}}
            | self.some({"battered": {"when": {"heavy_hits": "2+"}, **self.effects()}}),
            "modifiers": self.some({"odd": modifier, "even": {"value": self.figure(shot)}}),
            "guns": self.steps(),
            "torpedoes": self.steps() | self.some({"salvos": "crew"}),
            "secondary": self.steps(),
            "planes": self.steps(),
        }
        rules |= self.some(
            {
                "torpedo_reload": self.figure(CARD if self.steady else ship, 0.4),
                "sinking": self.figure(ship, 0.4),
                "initiative_modifier": "admiral + ships - (fastest < 30)",
                "time_order": ["timers", "fires", "wrecks"],
                **({} if self.steady else {"modules": ["all"]}),
            }
        )
        return json.dumps({key: value for key, value in rules.items() if value}, indent=1)


def formula_ruleset(seed, *, steady=False):
    """Return the text of a ruleset file with formulas of every kind."""
    return FormulaWriter(random.Random(seed), steady).ruleset()


def rulesets():
    return st.randoms().map(random_ruleset)


def formula_rulesets():
    return st.integers(0, 10**6).map(formula_ruleset)
