"""An unknown key draws a suggestion only when it is near, and in the file's language."""

import pytest

from support import admiral, write


def fault(text, *options):
    said = admiral("check", write("r.yaml", text), *options, status=2).out.splitlines()
    assert len(said) == 2
    return said[0]


SLIPS = {
    "modifers: {}": "modifiers",
    "cm_per_knots: 2": "cm_per_knot",
    "torpedo_relaod: 2": "torpedo_reload",
    "reload: 2\ncm_per_knot: 1": "torpedo_reload",
    "modifiers: {x: {value: 1, wehn: always}}": "when",
    "modifiers: {x: {value: 1, when: {armor: 5}}}": "target_armour",
    "ships: {Ajax: {armur: 5}}": "armour",
    "ships: {Ajax: {coef: 5}}": "coefficient",
    "cm_per_nodi: 2": "cm_per_nodo",
    "ships: {Ajax: {hull: 5, coraza: 5}}": "armour",
    "navi: {Ajax: {scafo: 5, armur: 5}}": "corazza",
    "navi: {Ajax: {coefficent: 5}}": "coefficiente",
}


@pytest.mark.parametrize("text", SLIPS)
def test_a_slip_is_put_right(text):
    assert fault(text).endswith(f"Did you mean `{SLIPS[text]}`?")


NO_SLIPS = {
    "light_rounding: down\ncm_per_knot: 1": "light_damage: down(total / 2)",
    "no_torpedoes: yes\ncm_per_knot: 1": "the effect of a critical",
    "torpedo_damage: 5\ncm_per_knot: 1": "may be a formula",
    "modifiers: {x: {value: 1, armour: 5}}": "when: target_armour >= 5",
    "modifiers: {x: {value: 1, when: {speed: 5}}}": "Any other condition is a formula",
    "criticals: {fire: {no_radar: yes}}": "under `note`",
    "damage_steps: {x: {when: {speed: 0}}}": "when: hull <= card_hull / 3",
    "guns: {rounding: down}": "within a step's formula",
    "ships: {Ajax: {crew: 5}}": "card_values: {crew: 0}",
}


@pytest.mark.parametrize("text", NO_SLIPS)
def test_a_key_that_is_near_none_is_told_how_to_say_it(text):
    assert NO_SLIPS[text] in fault(text) and "Did you mean" not in fault(text)
    assert "sconosciuta" in fault(text, "--lang", "it")
