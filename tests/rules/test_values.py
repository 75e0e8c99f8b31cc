"""What the rules are built of: shares, dice, points, stored forms, records and the limits of settings."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import sqrt
from typing import ClassVar, NamedTuple

import pytest

from admiral_ref.files.definitions.ruleset import house_rules, read_ruleset
from admiral_ref.files.io.faults import BadFile
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.facts.turn import NewTurn, NoInitiativeYet, TimePhaseBegun
from admiral_ref.rules.machinery.dice import roll
from admiral_ref.rules.model import forms
from admiral_ref.rules.model.modifiers import HOUSE, Condition, Modifier, ModifierIndex, Provenance
from admiral_ref.rules.model.points import POINTS, exact_points, points_of
from admiral_ref.rules.model.records import Record, replace
from admiral_ref.rules.model.ruleset import share_of
from admiral_ref.rules.model.settings import Dice, ways_to_roll
from admiral_ref.rules.model.state import Card
from admiral_ref.rules.modules import MODULES
from admiral_ref.rules.modules.aircraft import PLANES
from support import write


@pytest.mark.parametrize(
    ("amount", "share", "rounded"),
    [(30, "1/3", (10, 10, 10)), (31, "1/3", (10, 10, 11)), (32, "1/3", (10, 11, 11)), (5, "3/2", (7, 8, 8))],
)
def test_a_share_is_rounded_down_to_the_nearest_or_up(amount, share, rounded):
    assert tuple(share_of(amount, Fraction(share), way) for way in ("down", "nearest", "up")) == rounded


def test_our_dice_show_every_face_and_two_are_the_next_two():
    singles = [roll(7, used, Dice(1, 6)) for used in range(60)]
    assert set(singles) == {1, 2, 3, 4, 5, 6}
    assert [roll(7, used, Dice(2, 6)) for used in range(9)] == [sum(singles[at : at + 2]) for at in range(9)]
    assert singles != [roll(8, used, Dice(1, 6)) for used in range(60)]


@pytest.mark.parametrize("dice", [Dice(1, 6), Dice(3, 4)])
def test_the_ways_to_each_sum_are_those_of_every_roll(dice):
    assert ways_to_roll(dice) == Counter(map(sum, product(range(1, dice.faces + 1), repeat=dice.number)))


def test_a_seed_is_the_one_chosen_or_else_new():
    seeds = {fresh_seed() for _ in range(9)}
    assert (fresh_seed(0), len(seeds)) == (0, 9)
    assert max(seeds) < 2**48 and fresh_seed(size=1) < 256


def test_points_follow_the_manuals_formula():
    card = PLANES.put(Card(4, 10, 1, speed=34, hull=40, armour=5, coefficient=6, die=10, torpedo=8), 3)
    worth = sqrt(40 * (5 + 34 / 8.5 + 5.5) * (10 * (6 + 1.7) + 2.2 * 8 + 5 * 3)) / 5.7
    assert (exact_points(card), points_of(card)) == (pytest.approx(worth), 44)  # 44.2
    assert points_of(card._replace(hull=41)) == 45  # 44.8
    assert points_of(PLANES.put(card._replace(die=0, torpedo=0), 0)) == 1
    assert [(exact_points(POINTS.put(card, own)), points_of(POINTS.put(card, own))) for own in (0, 7)] == [
        (1, 0),
        (7, 7),
    ]


class Buoy(NamedTuple):
    name: str
    height: float = 2.0
    lit: bool = False


BUOY = forms.Fields(Buoy, {"tall": "height"}, "lit", name=forms.TEXT, tall=forms.NUMBER, lit=forms.FLAG)


@pytest.mark.parametrize(
    ("form", "value", "stored"),
    [
        (forms.FRACTION, Fraction(2, 3), "2/3"),
        (forms.or_none(forms.FRACTION), None, None),
        (forms.or_none(forms.FRACTION), Fraction(0), "0"),
        (forms.COUNTDOWNS, (("fire", 2),), [["fire", 2]]),
        (forms.pair_of(forms.FRACTION, forms.POINT), (Fraction(1), (2.0, 3.0)), ["1", [2.0, 3.0]]),
        (forms.table_of(int, forms.FRACTION), {6: Fraction(1, 2)}, {"6": "1/2"}),
        (forms.one_of(("up", "down")), "down", "down"),
        (BUOY.form, Buoy("A"), {"name": "A", "tall": 2.0}),
        (BUOY.form, Buoy("A", 3.0, True), {"name": "A", "tall": 3.0, "lit": True}),
    ],
)
def test_a_value_is_stored_as_plain_json_and_read_back(form, value, stored):
    assert (form.store(value), form.load(stored)) == (stored, value)


def test_only_the_fields_that_differ_are_stored_as_changes():
    assert BUOY.store_changes(Buoy("A", 2.0), Buoy("A", float("2"), True)) == {"lit": True}
    assert BUOY.load({"name": "A"}) == Buoy("A")
    with pytest.raises(ValueError):
        forms.one_of(("up",)).load("sideways")


class Signal(Record):
    kind: ClassVar[str] = "flag"
    text: str
    times: int = 1


class Lamp(Signal): ...


def test_records_are_equal_by_their_class_and_fields():
    assert Signal("A") == Signal(text="A", times=1) == replace(Signal("B"), text="A")
    assert Signal("A", 2) != Signal("A") != Lamp("A")
    assert len({hash(each) for each in (Signal("A"), Signal("A", 1), Signal("B"))}) == 2
    assert repr(Lamp("A")) == "Lamp({'text': 'A', 'times': 1})"


def test_facts_are_equal_by_their_class_and_figures():
    assert NewTurn(turn=1) == NewTurn(turn=1) != NewTurn(turn=2) != TimePhaseBegun(turn=2)
    assert repr(NewTurn(turn=1)) == "NewTurn({'turn': 1})"
    refusal = NoInitiativeYet(turn=1).with_notes(NewTurn(turn=1)).with_notes(NewTurn(turn=2)).of_step(0)
    assert (refusal.figures, len(refusal.notes), str(refusal)) == ({"turn": 1}, 2, "wrong_phase.initiative {'turn': 1}")


def test_no_two_facts_or_refusals_share_a_key():
    with pytest.raises(TypeError, match="new_turn"):
        type("Twin", (NewTurn,), {}, key="new_turn")
    with pytest.raises(TypeError, match=r"wrong_phase\.initiative"):
        type("Twin", (NoInitiativeYet,), {}, code="wrong_phase", variant="initiative")


def test_a_condition_that_nothing_answers_is_an_error():
    with pytest.raises(ValueError, match="tide"):
        ModifierIndex((Modifier("x", 1, HOUSE, when=(Condition("tide"),)),))


def test_a_provenance_cites_its_source_only_if_it_has_one():
    assert (HOUSE.data, Provenance("user", "p. 6").data) == ({"source": "house"}, {"source": "user", "cited": "p. 6"})


def test_a_rulesets_names_for_bands_timers_and_markers():
    assert house_rules().timer_names == ("director", "rudder", "fire", "reload", "sinking")
    text = (
        "bands: {d12: {extreme: 150}, d6: {short: remove}}\nmodifiers: {x: {value: 1, when: {target_has: [oil, fire]}}}"
    )
    rules = read_ruleset(write("rules.yaml", text))
    assert (rules.band_names, rules.marker_names) == (("short", "medium", "long", "extreme"), ("oil",))


@pytest.mark.parametrize("name", MODULES.optional)
def test_a_module_brings_the_shared_ones_that_it_needs(name):
    shared = {"smoke": ["areas"], "shoals": ["areas"], "mines": ["areas", "risks"], "barrage": ["areas", "risks"]}
    in_order = ["islands", "reminders", *shared.get(name, []), name, "edge", "last_turn"]
    assert [module.name for module in MODULES.on((name,))] == in_order


# A ruleset that opens today must always open, so these limits may widen and never narrow. Both ends are allowed.
LIMITS = {
    (0, 1): "start_speed admiral_share astern_speed aground_hull_share short_move withdrawn_share evasion_share"
    " cripple_share",
    (0, 2): "speed_change",
    (0, 5): "smoke_category squadron_category",
    (0, 100): "aground_speed_share heavy_share light_share close_call",
    (0, 180): "slack_degrees",
    (0, 1000): "slack_cm bounce_damage torpedo_least_damage torpedo_knots torpedo_reload smoke_uses evasion_miss_at"
    " risk_from mine_strength lay_astern planes_lost_at planes_least_damage planes_rearm",
    (1e-9, 1): "tolerance",
    (0.01, 100): "cm_per_knot",
    (0.1, 100): "turn_run",
    (0.1, 1000): "smoke_radius lay_radius barrage_width barrage_length",
    (0.1, 10_000): "torpedo_range planes_range",
    (1, 5): "grounds_from",
    (1, 100): "lit_factor",
    (1, 180): "max_turn side_arc",
    (1, 1000): "smoke_timer evasion_speed barrage_timer planes_critical_from squadron_fewest squadron_most",
    (-1000, 1000): "miss_at torpedo_miss_at evading_modifier own_evasion_modifier radar_modifier",
}


@pytest.mark.parametrize(("name", "low", "high"), [(name, *ends) for ends in LIMITS for name in LIMITS[ends].split()])
def test_a_setting_takes_any_value_within_its_limits(name, low, high):
    for value in (low, high):
        assert read_ruleset(write("rules.yaml", f"{name}: {value:.9f}".rstrip("0").rstrip("."))).setting(name) == value
    for value in (0 if 0 < low < 1 else low - 1, high + 1):
        with pytest.raises(BadFile):
            read_ruleset(write("rules.yaml", f"{name}: {value}"))
