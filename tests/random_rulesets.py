"""Rulesets with some of their settings changed, for the property tests."""

from hypothesis import strategies as st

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


def _values(name, kind):
    if kind.shape == "each once":
        return st.permutations(kind.choices).map(lambda order: f"[{', '.join(order)}]")
    return st.sampled_from(_PLAYABLE.get(name) or kind.choices or _BY_SHAPE[kind.shape])


@st.composite
def rulesets(draw):
    """The text of a ruleset file."""
    names = draw(st.lists(st.sampled_from(list(SETTINGS)), max_size=16, unique=True))
    lines = [f"{name}: {draw(_values(name, SETTINGS[name]))}" for name in names]
    modules = draw(st.lists(st.sampled_from(MODULES.optional), unique=True) | st.just(["all"]))
    lines.append(f"modules: [{', '.join(modules)}]")
    return "\n".join([*lines, draw(st.sampled_from(_TABLES))])
