"""Rulesets with some of their settings changed, for the property tests and the captain's trials."""

from admiral_ref.rules.modules import MODULES

SETTINGS = MODULES.setting_kinds()

# Settings whose whole range would leave no game to play. The others are drawn by their kind.
_PLAYABLE = {
    "tolerance": ["0.000001", "0.1", "1"],
    "cm_per_knot": ["0.5", "1.5"],
    "max_turn": ["10", "45", "90"],
    "turn_run": ["0.5", "2"],
    "side_arc": ["30", "120", "180"],
    "torpedo_range": ["8", "45"],
    "lit_factor": ["1", "3"],
    "squadron_category": ["5"],
    "critical_dice": ["d6", "d8"],
}
_BY_SHAPE = {
    "number": ["0.5", "2", "10"],
    "whole": ["1", "2", "5"],
    "whole or none": ["none", "0", "3"],
    "share": ["0", "1/4", "2/3", "1"],
    "flag": ["yes", "no"],
    "die": ["d4", "d10"],
    "size": ["[100, 100]"],
}
_TABLES = [
    "",
    "modifiers: {murk: {value: -20, when: {range: 22+}}}",
    "modifiers: {point blank: {value: 4, weapon: any, when: {range: 0-12}}}",
    "damage_steps: {hurt: {when: {hull_percent: 0-60}, lose_speed: 4}, done for: {when: {heavy_hits: 3+}, wreck: yes}}",
    "modifiers: {raked: {value: 2, when: {target_arc: end-on}}, again: {value: 1, when: {same_target: yes}}}",
    "criticals: {director: {no_guns: yes}}",
]


def _value(chance, name, kind):
    if kind.shape == "each once":
        return f"[{', '.join(chance.sample(kind.choices, len(kind.choices)))}]"
    return chance.choice(_PLAYABLE.get(name) or kind.choices or _BY_SHAPE[kind.shape])


def random_ruleset(chance):
    """The text of a ruleset file."""
    names = chance.sample(list(SETTINGS), chance.randint(0, 16))
    lines = [f"{name}: {_value(chance, name, SETTINGS[name])}" for name in names]
    some = chance.sample(MODULES.optional, chance.randint(0, len(MODULES.optional)))
    lines.append(f"modules: [{', '.join(chance.choice((some, ['all'])))}]")
    return "\n".join([*lines, chance.choice(_TABLES)])
