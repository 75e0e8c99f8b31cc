"""Names in a step's formula that are sound, but seldom what their writer means."""

import pytest

from support import admiral, write

SLIPS = {
    "roll >= armour": ["`armour` is the attacker's"],
    "die >= target_armour": ["`die` is the number of its faces"],
    "roll >= attacker_armour": [],
    "roll + armour >= target_armour": [],
    "faces >= target_armour": [],
}


@pytest.mark.parametrize("formula", SLIPS)
def test_check_warns_of_a_likely_slip(formula):
    found = admiral("check", write("rules.yaml", f"guns:\n  heavy: {formula}\n"), "--json").json["warnings"]
    assert [each["line"] for each in found] == [2] * len(SLIPS[formula])
    assert all(text in each["message"] for text, each in zip(SLIPS[formula], found, strict=True))
