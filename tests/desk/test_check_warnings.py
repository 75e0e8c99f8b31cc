"""`check` warns of whatever of ours would work unseen among an owner's rules, and of formulas that may go wrong."""

import re

import pytest

from support import CASES, ROOT, admiral, write

BANDS = "bands: {" + ", ".join(f"d{faces}: {{near: 30, far: 60}}" for faces in (6, 8, 10, 12)) + "}"
TORPEDOES = "torpedoes: {heavy_damage: 2 * torpedo}"
TABLE = "damage_table: {1-10: {light: 1, heavy: 2}, 11+: {light: 3, heavy: 6}}"


def checked(*lines, language="en"):
    return admiral("check", write("r.yaml", "\n".join(["# mine", *lines])), "--json", "--lang", language).json


def modifier(text):
    return f"modifiers: {{mine: {text}}}"


def heavy(formula):
    return f"guns: {{heavy: '{formula}'}}"


# Each file has one warning, on its first line, with these words.
WARNED = {
    "our bounce under a share": (["light_share: 1/2", TORPEDOES], "`bounce_damage: none`"),
    "our bounce under a table": ([TABLE, TORPEDOES], "`damage_table` is not used"),
    "our torpedoes beside a table": ([TABLE, "bounce_damage: none"], "`torpedoes: {heavy_damage: torpedo + roll}`"),
    "our torpedoes beside a formula": (["guns: {heavy_damage: 2}"], "does not rule torpedoes"),
    "our torpedoes beside a product": (["total: multiply"], "does not rule torpedoes"),
    "our planes beside a formula": (["guns: {heavy_damage: 2}", TORPEDOES, "modules: aircraft"], "planes + roll"),
    "a critical keeps our figure": (["criticals: {magazine: {roll: 6, lose_hull: 5}}"], "`repeat_damage: 0`"),
    "a critical keeps our flag": (["criticals: {rudder: {timer: 1}}"], "`no_turns: no`"),
    "a critical keeps our modifier": (["criticals: {director: {roll: 1, timer: 3}}"], "`director: remove`"),
    "a range over our long band": ([modifier("{value: -2, when: {range: 61+}}")], "`long range: remove`"),
    # A d10's short band ends at 30, and its long one begins beyond 60.
    "a range within one calibre": ([modifier("{value: 1, when: {range: 30-60, die: d10}}")], ": short range. "),
    "a formula of the range": ([modifier("-down(range / 20)")], ": short range, long range. "),
    "a speed over two of ours": ([modifier("{value: -1, when: {target_speed: 30+}}")], "fast target, very fast target"),
    "a formula of her own speed": ([modifier("{value: -1, when: speed > 20}")], ": own speed. "),
    "astern is end-on": ([modifier("{value: -1, when: astern}")], ": end-on. "),
    "a formula of her hull": ([modifier("{value: -1, when: hull < card_hull / 2}")], ": crippled. "),
    "a small target": ([modifier("{value: -1, when: {target_category: 1}}")], ": small target. "),
    "the director": ([modifier('-has("director")')], ": director. "),
    "an optional rule's": ([modifier("{value: -1, when: {target_has: evading}}"), "modules: evasion"], "`evading: r"),
    "a second die to hit": (["torpedoes: {hits: d10 >= 5}"], "write `roll`"),
    "heavy as a damage": (["torpedoes: {heavy_damage: heavy + 3}"], "only a yes or a no"),
    "a condition as a count": (["sinking: d6 > category"], "only 0 or 1"),
    "an end to nothing": (["damage_steps: {hurt: {when: hull < 9, lose_speed: 4, timer: 2}}"], "`temporary: yes`"),
    "a marker like smoke": ([modifier("{value: -1, when: {target_has: smok}}")], "Did you mean `smoke`?"),
    "a marker like a critical": ([modifier('-has("ruder")')], "Did you mean `rudder`?"),
    "a marker with a critical in it": ([modifier('-has("ship on fire")')], "Did you mean `fire`?"),
    "a marker like a timer": ([heavy('roll > 5 + target_has("relaod")')], "Did you mean `reload`?"),
    "a marker like a module's": ([modifier("{value: -1, when: {target_has: evadng}}")], "Did you mean `evading`?"),
    "a marker like a step": (
        [modifier("{value: -1, when: {attacker_has: batered}}"), "damage_steps: {battered: {when: hull < 5}}"],
        "Did you mean `battered`?",
    ),
    "a critical that is soon over": ([modifier("{value: 1, when: {target_has: turret}}")], 'target_has("turret")'),
    "one in Italian": ([modifier("{value: 1, when: {target_has: caldaie}}")], 'target_has("boilers")'),
    "the lack of one": ([modifier("{value: 1, when: {attacker_lacks: boilers}}")], 'not attacker_has("boilers")'),
    "a step's fraction": (["torpedoes: {heavy_damage: total / 2}"], "`down(total / 2)`"),
    "a card value's fraction": (["card_values: {bow: coefficient / 2}", heavy("roll > bow")], "card_values.bow may"),
    "an effect's fraction": (["criticals: {turret: {lose_coefficient: d6 / 2}}"], "`down(d6 / 2)`"),
    "a table's fraction": ([modifier("t(armour)"), "tables: {t: {0-3: 1/2, 4+: 1}}"], "`down(t(armour))`"),
    "a divisor of no speed": ([heavy("roll + total / target_speed > 5")], "zero when target_speed = 0,"),
    "a divisor that is a difference": ([heavy("roll / (range - 75) > 1")], "zero when range = 75,"),
    "a divisor that is a count": ([heavy('roll / has("fire") > 1')], 'zero when has("fire") = 0,'),
    "a divisor that is a die": ([heavy("roll / (d6 - 1) > 1")], "guns.heavy can divide by zero"),
    "a guard on the wrong figure": ([heavy("if(speed > 0, 9 / target_armour, 0) > 1")], "target_armour = 0"),
    "a table lacks a band": (["tables: {t: {short: 1, long: 3}}", heavy("roll > t(band)")], "`medium: 0`"),
    "an inner table lacks one": (
        ["tables: {t: {1-3: {short: 1, medium: 2, long: 3}, 4+: {short: 1, medium: 2}}}", heavy("t(category, band)")],
        "no row for long,",
    ),
    "a table has a gap": (["tables: {t: {0-30: 1, 41+: 3}}", heavy("roll > t(range)")], "between 30 and 41"),
    "an unused table": (["tables: {t: {0-30: 1, 31+: 3}}"], "no formula reads the table `t`"),
    "an unused card value": (["card_values: {crew: 0}"], "the card value `crew`"),
    "no hit calls for a critical": (["criticals: {leak: {roll: 1, lose_hull: 1}}", "house: no", BANDS], "rolled: leak"),
    "a formula never calls for one": (["criticals: {turret: {lose_coefficient: 1}}", "guns: {critical: no}"], "turret"),
    "secondary guns with no formula": ([heavy("roll > 4"), "modules: secondaries"], "`secondary: {heavy: roll > 4}`"),
}
SOUND = {
    "the bounce is turned off": ["light_share: 1/2", "bounce_damage: none", TORPEDOES],
    "a formula has no bounce": ["guns: {light_damage: 1}", TORPEDOES],
    "no bounce without the house": ["house: no", BANDS, "light_share: 1/2", TORPEDOES],
    "our effect is turned off": ["criticals: {magazine: {roll: 6, lose_hull: 5, repeat_damage: 0}}"],
    "our criticals are replaced": ["replace: criticals", "criticals: {magazine: {roll: 6, lose_hull: 5}}"],
    "our modifier is removed": ["modifiers: {far: {value: -2, when: {range: 61+}}, long range: remove}"],
    "our modifier is adopted": ["modifiers: {far: {value: -2, when: {range: 61+}}, long range: -3}"],
    "a range within our medium band": [modifier("{value: 1, when: {range: 31-60, die: d10}}")],
    "a speed between ours": [modifier("{value: 1, when: target_speed > 10 and target_speed < 25}")],
    "a modifier of torpedoes": [modifier("{value: -1, weapon: torpedo, when: {range: 11+}}")],
    "a modifier about smoke": [modifier("{value: -1, when: {target_has: smoke, band: long}}")],
    "a critical with a timer": [modifier("{value: 1, when: {target_has: fire}}")],
    "a critical in Italian": [modifier("{value: 1, when: {target_has: incendio}}")],
    "a step with no timer": [
        modifier("{value: 1, when: {target_has: worn}}"),
        "damage_steps: {worn: {when: hull < 5}}",
    ],
    "a rounded fraction": ["torpedoes: {heavy_damage: down(total / 2) + 1}"],
    "a fraction in a condition": [heavy("roll >= target_armour / 2")],
    "a divisor that is never 0": [heavy("roll / category + hull / card_hull + 6 / d6 + 1 / (speed + 1) > 3")],
    "a divisor with a floor": [heavy("roll / max(1, speed) > 1")],
    "a divisor behind an if": [heavy("if(speed = 0, 0, roll / speed) > 1")],
    "a divisor behind may_fire": ["guns: {may_fire: range >= 5, heavy: roll + 30 / range > 5}"],
    "a divisor behind a when": [modifier("{value: up(6 / target_armour), when: {target_armour: 1+}}")],
    "a light hit has armour to meet": ["guns: {light_damage: up(total / target_armour)}", TORPEDOES],
    "her hull is within her card's": [heavy("roll / (card_hull - hull + 1) > 1")],
    "a table of dice": ["tables: {t: {d6: 1, d8: 2, d10: 3, d12: 4}}", heavy("roll > t(faces)")],
    "a band that the formula deals with": ["tables: {t: {short: 1, long: 3}}", heavy('band = "medium" or t(band)')],
    "a band that only one die has": [
        "bands: {d12: {extreme: 150}}",
        "tables: {t: {6-10: {short: 1, medium: 2, long: 3}, 12: {short: 1, medium: 2, long: 3, extreme: 4}}}",
        heavy("roll > t(faces, band)"),
    ],
    "a target's card value": ["card_values: {belt: 0}", heavy("roll > target_belt")],
    "a die calls for a critical": ["criticals: {leak: {roll: 1}}", "house: no", BANDS, "critical_from: {d8: 8}"],
    "secondary guns are off": [heavy("roll > 4")],
}


@pytest.mark.parametrize("case", WARNED)
def test_a_warning_has_its_line_and_the_way_out(case):
    lines, words = WARNED[case]
    found = checked(*lines)
    (warning,) = found["warnings"]
    assert found["ok"] and (warning["file"], warning["line"]) == ("r.yaml", 2)
    assert words in warning["message"]
    assert admiral("check", "r.yaml", "--lang", "it").out.startswith("r.yaml:2: Attenzione: ")


@pytest.mark.parametrize("case", SOUND)
def test_no_warning_is_given(case):
    assert checked(*SOUND[case])["warnings"] == []


@pytest.mark.parametrize("path", [CASES / "manual" / "rules.yaml", ROOT / "data" / "rules" / "house-formulas.yaml"])
def test_a_careful_ruleset_has_nothing_to_mend(path):
    found = admiral("check", path, "--json").json
    assert (found["faults"], found["warnings"], found["notices"]) == ([], [], [])


@pytest.mark.parametrize("language", ["en", "it"])
def test_the_lines_that_a_warning_gives_end_it(language):
    said = admiral("check", write("r.yaml", TABLE), "--lang", language).out
    lines = re.findall(r"(?:Write|Scrivi) `(.*?)`", said)
    assert len(lines) == 2
    assert checked(TABLE, *lines)["warnings"] == []


def test_a_marker_like_no_other_name_is_listed_and_casts_no_doubt():
    found = checked("modifiers:", "  lit: {value: 1, when: {target_has: starshell}}", '  blind: -has("dazzled")')
    assert [(each["line"], re.findall('"(.*)"', each["message"])) for each in found["notices"]] == [
        (3, ["starshell"]),
        (4, ["dazzled"]),
    ]
    assert "no faults" in admiral("check", "r.yaml").out


def test_only_check_warns():
    assert admiral("damage", "Zara", "Ajax", 64, 7, "--rules", write("r.yaml", TABLE)).err == ""
