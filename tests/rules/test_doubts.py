"""Close calls under `measure exact`, and doubts under `measure rough`. rulings.py has the set-up."""

from math import cos, radians, sin

import pytest

from admiral_ref.rules.facts.combat import RangeInDoubt
from rulings import Case, battle, cases, fact, no, refused, says

HIT = "shot hull_lost"


def bea_at(bearing, cm):
    """Place Bea so far from Anna, at a bearing to port of Anna's bow."""
    return f"place Bea {100 + cm * cos(radians(bearing)):.4f} {50 + cm * sin(radians(bearing)):.4f} e"


CLOSE_CALLS = {
    "0.5 cm inside a band": Case(
        "place Bea 100 109.5 e; Anna f Bea 5", fact("close_range", range=59.5, edge=60, weapon="guns", target="Bea")
    ),
    "0.6 inside": Case("place Bea 100 109.4 e; Anna f Bea 5", says(HIT)),
    "0.5 beyond her reach": Case("place Bea 100 140.5 e; Anna f Bea 5", refused("out_of_range"), says("close_range")),
    "the tape settles it": Case("place Bea 100 110 e; Anna f Bea r60 5", says(HIT)),
    "the limit of sight is an edge": Case("visibility 40.2; Anna f Bea 5", fact("close_range", edge=40.2)),
    "an edge beyond it is none": Case(
        "visibility 50; place Bea 100 110 e; Anna f Bea 5", refused("not_sighted"), says("")
    ),
    "nor is a limit beyond her reach": Case(
        "visibility 100; place Bea 100 150 e; Anna f Bea 5", refused("out_of_range"), says("")
    ),
    "one that is her reach is said once": Case(
        "visibility 90; place Bea 100 140 e; Anna f Bea 5", says(f"{HIT} close_range")
    ),
    # At 40 cm, 0.5 cm is 0.72 degrees.
    "just in a side arc": Case(
        f"{bea_at(45.7, 40)}; Anna f Bea 5",
        fact("close_arc", bearing=314.3, word="end-on", weapon="guns", target="Bea"),
    ),
    "just outside it": Case(f"{bea_at(44.3, 40)}; Anna f Bea 5", fact("close_arc", word="beam")),
    "well inside": Case(f"{bea_at(45.8, 40)}; Anna f Bea 5", says(HIT)),
    "planes have no arc": Case(
        f"use aircraft; {bea_at(45, 40)}; Anna planes Bea 5", no("close_arc"), cards={"Anna": {"planes": 1}}
    ),
    "but they have a reach": Case(
        "use aircraft; place Bea 100 170 e; place Anna 100 20 e; Anna planes Bea 5",
        fact("close_range", edge=150, weapon="planes"),
        cards={"Anna": {"planes": 1}},
    ),
    "0.5 cm clear of an island": Case(
        "island Rock 105.5 70 5; Anna f Bea 5", fact("close_clear", blocker="Rock", weapon="guns", target="Bea")
    ),
    "0.6 clear": Case("island Rock 105.6 70 5; Anna f Bea 5", says(HIT)),
    "0.4 into it": Case(
        "island Rock 104.6 70 5; Anna f Bea 5", refused("no_line_of_sight"), fact("close_blocked", blocker="Rock")
    ),
    "on the other hand": Case(
        "island Rock 95.4 70 5; Anna f Bea 5", refused("no_line_of_sight"), says("close_blocked")
    ),
    "0.6 into it": Case("island Rock 104.4 70 5; Anna f Bea 5", refused("no_line_of_sight"), says("")),
    "barely past one, but squarely through another": Case(
        "island 104.8 70 5; island 100 80 2; Anna f Bea 5", refused("no_line_of_sight"), says("")
    ),
    "0.4 clear of a bow": Case("place Cora 94.6 70 e; Anna f Bea 5", fact("close_clear", blocker="Cora")),
    "a line from west to east": Case(
        "place Bea 140 50 n; place Cora 120 55.4 n; Anna f Bea 5", fact("close_clear", blocker="Cora")
    ),
    "a slanting line": Case(
        f"{bea_at(60, 40)}; island Rock {110 + 5.4 * sin(radians(60)):.3f} {50 + 20 * sin(radians(60)) - 2.7:.3f} 5;"
        " Anna f Bea 5",
        fact("close_clear", blocker="Rock"),
    ),
    "a hull over her own tower is none": Case("place Cora 100 50.5 e; Anna f Bea 5", says(HIT)),
    "nor over the target's": Case("place Cora 100 89.5 e; Anna f Bea 5", says(HIT)),
    "but an island there is": Case("island 100 90 1; Anna f Bea 5", refused("no_line_of_sight")),
    "forced, it is still said": Case("island 104.6 70 5; force Anna f Bea 5", fact("close_blocked")),
}


@cases(CLOSE_CALLS)
def test_close_calls(case):
    case.check()


# A ship that is placed after `measure rough` has sigmas of 0.75 cm and 7 degrees, and 1.6 of them are in doubt.
# The scenario's have none.
ROUGH = "measure rough"
BOTH = "measure rough; place Anna 100 50 e"
RANGES = {
    "with no errors there is no doubt": Case(f"place Bea 100 110 e; {ROUGH}; Anna f Bea 5", says(HIT)),
    "the target's error alone": Case(
        f"{ROUGH}; place Bea 100 111.1 e; Anna f Bea 5",
        fact("doubt_range", unit="Anna", target="Bea", weapon="guns", range=61.1, edge=60, band="medium"),
    ),
    "and beyond it": Case(f"{ROUGH}; place Bea 100 111.3 e; Anna f Bea 5", says(HIT)),
    "the attacker's alone": Case(f"{ROUGH}; place Anna 100 61.1 e; Anna f Bea 5", fact("doubt_range", band="short")),
    "both make 1.7 cm": Case(f"{BOTH}; place Bea 100 108.4 e; Anna f Bea 5", fact("doubt_range")),
    "and no more": Case(f"{BOTH}; place Bea 100 108.2 e; Anna f Bea 5", says(HIT)),
    # After one leg east, 2.2 sigmas are 1.1 cm along her course and 0.77 across it.
    "a reckoned ship, across her course": Case(f"place Bea 120 110.7; {ROUGH}; Anna m f Bea 5", fact("doubt_range")),
    "and no further across": Case(f"place Bea 120 110.8; {ROUGH}; Anna m f Bea 5", no("doubt_range")),
    "but further along it": Case(f"place Bea 181 50; {ROUGH}; Anna m f Bea 5", fact("doubt_range")),
    "only the nearest edge": Case(
        "measure rough 20; place Bea 100 100 e; Anna f Bea beam clear 5",
        says(f"{HIT} doubt_range"),
        fact("doubt_range", edge=60),
    ),
    "an edge that changes nothing": Case(
        f"{BOTH}; place Bea 100 91 e; Anna f Bea 5", says(HIT), rules="modifiers: {x: {value: 0, when: {range: 0-40}}}"
    ),
    "the end of a modifier's range": Case(
        f"{BOTH}; place Bea 100 91 e; Anna f Bea 5",
        fact("doubt_range", edge=40, band=None),
        rules="modifiers: {x: {value: 1, when: {range: 0-40}}}",
    ),
    "and its start": Case(
        f"{BOTH}; Anna f Bea 5", fact("doubt_range", edge=40), rules="modifiers: {x: {value: 1, when: {range: 41+}}}"
    ),
    "even if only end-on": Case(
        f"{BOTH}; Anna f Bea 5",
        fact("doubt_range"),
        rules="modifiers: {x: {value: 1, when: {range: 41+, arc: end-on}}}",
    ),
    "a torpedo's reach": Case(
        f"{BOTH}; place Bea 100 71 e; Anna t Bea 5", refused("out_of_range"), fact("doubt_range", edge=20, band=None)
    ),
    "the limit of sight": Case(f"{BOTH}; visibility 41; Anna f Bea 5", fact("doubt_range", edge=41)),
    "on the tape there is none": Case(f"{BOTH}; Anna f Dora r60 5", says(HIT)),
    # The tape may differ by both errors and four fresh ones: 1.84 + 3.68 + 6 cm.
    "a tape within the errors": Case(f"measure rough 3; place Bea 100 90 e; {BOTH}; Anna f Bea r51.5 5", says(HIT)),
    "a tape far off": Case(
        f"measure rough 3; place Bea 100 90 e; {BOTH}; Anna f Bea r51.6 5", fact("warn_tape", tape=51.6, ours=40)
    ),
    "also when it is refused": Case(f"{BOTH}; Anna f Bea r400 5", refused("out_of_range"), says("warn_tape")),
    "never under exact measurement": Case("Anna f Bea r5 5", says(HIT)),
}


@cases(RANGES)
def test_doubts_of_range(case):
    case.check()


ARCS = {
    # The target's 1.2 cm are 1.72 degrees at 40 cm.
    "the target's error alone": Case(
        f"{ROUGH}; {bea_at(46.6, 40)}; Anna f Bea 5",
        fact("doubt_arc", unit="Anna", target="Bea", weapon="guns", bearing=313.4, word="end-on"),
    ),
    "and beyond it": Case(f"{ROUGH}; {bea_at(46.8, 40)}; Anna f Bea 5", says(HIT)),
    # With her own 1.72 and the 11.2 degrees of her heading, they make 11.46.
    "her heading's error": Case(f"{BOTH}; {bea_at(33.6, 40)}; Anna f Bea 5", fact("doubt_arc", word="beam")),
    "and beyond that": Case(f"{BOTH}; {bea_at(33.5, 40)}; Anna f Bea 5", says(HIT)),
    # After one leg, the degree that turns her bow also carries her 0.35 cm aside. Seen from 20 cm at 45 degrees off
    # the bow, that adds 0.71 to it, and off the stern takes as much away. The leg's length gives 1.01 either way.
    "on the bow her errors add up to 4.4": Case(f"place Bea 135 63; {ROUGH}; Anna m f Bea 5", fact("doubt_arc")),
    "on the quarter they cancel to 2.3": Case(f"place Bea 105 63; {ROUGH}; Anna m f Bea 5", no("doubt_arc")),
    "with no errors, not even on the limit": Case(f"{bea_at(45, 40)}; {ROUGH}; Anna f Bea 5", says(HIT)),
    "within their errors of each other, any arc": Case(f"{ROUGH}; {bea_at(90, 1.1)}; Anna f Bea 5", fact("doubt_arc")),
    "just beyond her reach, both are asked": Case(
        f"{BOTH}; {bea_at(45, 91)}; Anna f Bea 5", refused("out_of_range"), says("doubt_range doubt_arc")
    ),
    "a torpedo that may be in its arc": Case(
        f"{BOTH}; {bea_at(40, 15)}; Anna t Bea 5", refused("outside_arc"), says("doubt_arc")
    ),
    "one that surely is not": Case(f"{BOTH}; {bea_at(10, 19)}; Anna t Bea 5", refused("outside_arc"), says("")),
    "guns that are surely end-on may still fire": Case(
        f"{BOTH}; {bea_at(10, 60)}; Anna f Bea 8", says(f"{HIT} doubt_range")
    ),
}


@cases(ARCS)
def test_doubts_of_arc(case):
    case.check()


BLOCKED = refused("no_line_of_sight")
BEA = "measure rough 3.75; place Bea 100 90 e"  # the line may be 3 cm aside at her end, and not at all at Anna's
ANNA = "measure rough 3.75; place Anna 100 50 e"
CORA = "measure rough 3.75; place Cora"
SIGHT = {
    "clear by less than the target's error there": Case(
        f"{BEA}; island Rock 103.1 80 1; Anna f Bea 5",
        fact("doubt_sight", unit="Anna", target="Bea", weapon="guns", blocker="Rock", blocked=False),
    ),
    "clear by more": Case(f"{BEA}; island 103.4 80 1; Anna f Bea 5", says(HIT)),
    "near the attacker that error counts less": Case(f"{BEA}; island 101.9 60 1; Anna f Bea 5", says(HIT)),
    "but it counts": Case(f"{BEA}; island 101.7 60 1; Anna f Bea 5", fact("doubt_sight")),
    "and her own counts more": Case(f"{ANNA}; island 103.1 60 1; Anna f Bea 5", fact("doubt_sight")),
    "up to its share": Case(f"{ANNA}; island 103.4 60 1; Anna f Bea 5", says(HIT)),
    "blocked by less than the error": Case(
        f"{BEA}; island Rock 103.6 70 5; Anna f Bea 5", BLOCKED, fact("doubt_sight", blocker="Rock", blocked=True)
    ),
    "blocked by more": Case(f"{BEA}; island 103.4 70 5; Anna f Bea 5", BLOCKED, says("")),
    "likewise on the other hand": Case(f"{BEA}; island 96.4 70 5; Anna f Bea 5", BLOCKED, says("doubt_sight")),
    "one sure blocker settles it": Case(f"{BEA}; island 105 60 5; island 100 75 5; Anna f Bea 5", BLOCKED, says("")),
    "and leaves no doubt of range": Case(
        f"{ROUGH}; place Bea 100 110 e; island 100 75 5; Anna f Bea 5", BLOCKED, says("")
    ),
    "the blocker is named before a near miss": Case(
        f"{BEA}; island Rock 104.9 70 5; island Other 94.9 80 5; Anna f Bea 5",
        BLOCKED,
        fact("doubt_sight", blocker="Rock"),
    ),
    "a far island does not hide a near one": Case(
        f"{BEA}; island 112 60 5; island Rock 105.1 70 5; Anna f Bea 5", fact("doubt_sight", blocker="Rock")
    ),
    "a shore within the target's error of her": Case(
        f"{BEA}; island 80 88, 120 88, 120 120, 80 120; Anna f Bea 5", BLOCKED, says("doubt_sight")
    ),
    "or within the attacker's": Case(
        f"{ANNA}; island 80 52, 120 52, 120 20, 80 20; Anna f Bea 5", BLOCKED, says("doubt_sight")
    ),
    "with no errors a graze is sure": Case(f"{ROUGH}; island 105 70 5; Anna f Bea 5", BLOCKED, says("")),
    "a hull has her own error": Case(f"{CORA} 107.9 70 e; Anna f Bea 5", fact("doubt_sight", blocker="Cora")),
    "which adds to the line's": Case(f"{BEA}; place Cora 108.3 70 e; Anna f Bea 5", fact("doubt_sight")),
    "and no more than it": Case(f"{CORA} 108.1 70 e; Anna f Bea 5", says(HIT)),
    # Along the line, 11.2 degrees swing her ends by 1 cm, which makes 3.15 cm with her 3.
    "along the line her ends swing": Case(f"{CORA} 103.6 70 n; Anna f Bea 5", fact("doubt_sight")),
    "by so much": Case(f"{CORA} 103.7 70 n; Anna f Bea 5", says(HIT)),
    "a hull squarely across": Case(f"{CORA} 100 70 e; Anna f Bea 5", BLOCKED, says("")),
    "one that may cover a tower": Case(f"{CORA} 100 86.6 e; Anna f Bea 5", BLOCKED, says("doubt_sight")),
    "one that surely does not": Case(f"{CORA} 100 86.3 e; Anna f Bea 5", BLOCKED, says("")),
    "the table's word settles it": Case(f"{BEA}; island 105 70 5; Anna f Bea clear 5", says(HIT)),
    "and so does force, for sight alone": Case(
        f"{ROUGH}; place Bea 100 110 e; island 105 70 5; force Anna f Bea 5", no("doubt_sight"), fact("doubt_range")
    ),
    "a torpedo that needs no sight": Case(
        f"{ROUGH}; place Bea 100 70 e; island 100 60 5; Anna t Bea 5",
        no("doubt_sight"),
        fact("doubt_range"),
        rules="torpedo_needs_sight: no",
    ),
}


@cases(SIGHT)
def test_doubts_of_sight(case):
    case.check()


@pytest.mark.parametrize(
    ("lines", "card", "doubts"),
    [
        ("place Bea 100 71 e", {}, ["range"]),
        ("place Bea 100 71 e", {"torpedo": 0}, []),
        ("place Bea 100 71 e", {"die": "none"}, ["range"]),
        (bea_at(45, 40), {}, ["arc"]),
        (bea_at(45, 40), {"die": "none"}, []),
        (bea_at(45, 91), {}, ["range", "arc"]),
        (bea_at(45, 95), {}, []),
        ("place Bea 100 110 e; island 100 75 5", {}, ["range"]),
    ],
)
def test_targets_lists_the_doubts_of_each_weapon_that_may_reach(lines, card, doubts):
    assert battle(f"{BOTH}; {lines}", cards={"Anna": card}).give("targets Anna").answer[0]["doubts"] == doubts


@pytest.mark.parametrize(
    ("ours", "edge", "offered"),
    [
        (58.4, 60, 58),
        (60, 60, 60),
        (60.3, 60, 61),
        (61.6, 60, 62),
        (22.5, 22.5, 22),
        (22.6, 22.7, 22.7),
        (22.3, 22.2, 23),
    ],
)
def test_the_range_that_is_offered_for_a_doubt_is_whole_and_on_our_side_of_the_edge(ours, edge, offered):
    assert RangeInDoubt(range=ours, edge=edge).taped == offered
