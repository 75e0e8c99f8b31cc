"""How each kind of fact is shown, and which rules `why` gives for it. No sentence is pinned here."""

import re
from importlib import import_module
from typing import get_args

import pytest

from admiral_ref.rules.facts import words
from admiral_ref.rules.facts.base import FACTS, REFUSALS, Tone
from admiral_ref.rules.modules import MODULES
from admiral_ref.views.explain import FIXED_RULES
from admiral_ref.views.voice import voice_of

for part in ("combat", "corrections", "language", "movement", "turn"):
    import_module(f"admiral_ref.rules.facts.{part}")
for part in ("captain", "replies", "skirmish"):
    import_module(f"admiral_ref.messages.{part}")
EVERY_MODULE = MODULES.all


def keys_where(test):
    return {key for key, kind in FACTS.items() if test(kind)}


def test_every_fact_has_a_known_tone_and_every_refusal_a_plain_key():
    assert {kind.tone for kind in FACTS.values()} == set(get_args(Tone))
    assert {type(flag) for kind in FACTS.values() for flag in (kind.detail, kind.event)} == {bool}
    assert [key for key in (*FACTS, *REFUSALS) if not re.fullmatch(r"[a-z_]+(\.[a-z_]+)?", key)] == []


def test_lasting_harm_is_an_alarm():
    harm = "wrecked sunk destroyed critical damage_step aground aground_reported left_table risk_struck"
    assert keys_where(lambda kind: kind.tone == "alarm") >= set(harm.split())


def test_whatever_the_referee_should_check_is_a_caution():
    others = """heading_guessed stopped_short step_lost dropped dropped_aground overruled line_struck attack_struck
        step_struck voided now_struck now_part_struck reminder mines_revealed torn_line torn_set_aside read_again
        former_game_kept not_given odds_cut_short undone_many computer_will_wait corrected_from"""
    warnings = {key for key in FACTS if key.startswith(("warn_", "close_", "doubt_"))}
    assert keys_where(lambda kind: kind.tone == "caution") >= warnings | set(others.split())


def test_the_course_of_the_game_is_in_headlines_and_its_sources_are_asides():
    course = (
        "opened initiative_won card_turned shared_card_turned time_phase new_turn won drawn side_scores would_change"
    )
    sources = "yours assumed_speed tape_assumes rules_house rules_own cards_own config_used"
    assert keys_where(lambda kind: kind.tone == "headline") >= set(course.split())
    assert keys_where(lambda kind: kind.tone == "aside") >= set(sources.split())


def test_a_consequence_stands_under_its_cause():
    consequences = """yours hull_lost wrecked damage_step sunk critical burning no_critical crit_unused timer_started
        coefficient_lost speed_lost torpedoed warn_tape warn_speed assumed_speed assumed_card heading_guessed
        dice_unused counted timer_ended nothing_counted line_changed now_struck now_part_struck stands_again
        would_need_die tape_assumes changed reminder reminder_counted spared destroyed blast mines_revealed
        goal_set goal_scores area_lasts area_counted area_gone planes_lost"""
    doubts = {key for key in FACTS if key.startswith(("close_", "doubt_"))}
    details = keys_where(lambda kind: kind.detail)
    assert details >= doubts | set(consequences.split())
    assert details.isdisjoint({"shot", "moved", "turned", "time_phase"})


def test_a_report_lists_what_the_modules_did():
    deeds = """damage_step destroyed visibility visibility_none risk_passed risk_struck mines_revealed
        area_added barrage_launched mines_laid planes_lost"""
    events = keys_where(lambda kind: kind.event)
    assert events >= set(deeds.split())
    assert events.isdisjoint({"moved", "area_counted", "smoke_made", "area_gone", "evades"})


# A rule, and the facts and refusals for which `why` must give it.
REASONS = {
    "alternate": "activated to_play all_acted",
    "aground_speed_share": "aground aground_reported",
    "areas": "area_added area_counted",
    "barrage": "barrage_launched",
    "blast_die": "blast",
    "close_call": "close_range close_arc close_blocked close_clear",
    "cm_per_knot": "moved ran_on held_steady",
    "critical_dice": "critical no_critical",
    "deck": "deck_entered card_turned shared_card_turned",
    "doubt": "doubt_range doubt_arc doubt_sight measure_rough",
    "edge_withdraws": "withdrew left_table",
    "evasion": "evades not_able.evade_late not_able.evade_jammed",
    "evasion_speed": "not_able.evade_slow",
    "fleet": "won drawn",
    "fort": "not_able.fixed",
    "fort_damage": "spared destroyed",
    "fort_target": "not_able.ashore",
    "hidden": "mines_revealed",
    "initiative": "initiative_roll initiative_die_in initiative_won",
    "last_word": "overruled placed voided corrected",
    "lay_radius": "mines_laid not_able.no_mines",
    "max_turn": "turned",
    "measured": "measured",
    "mission": "side_scores",
    "night": "visibility visibility_none not_sighted not_able.night",
    "one_attack": "shot_by_hand",
    "overlap": "warn_overlap",
    "planes": "not_able.no_planes",
    "planes_lost_at": "planes_lost",
    "planes_range": "out_of_range.planes",
    "planes_rearm": "reloading.planes",
    "played": "line_struck attack_struck step_struck",
    "reckoning": "stopped_short",
    "reroll_adds_admiral": "initiative_again",
    "risk": "risk_passed risk_struck not_able.no_barrage",
    "rough": "measured_roughly heading_guessed",
    "score": "score",
    "secondary": "no_guns.secondary out_of_range.secondary",
    "sinking": "wrecked sunk",
    "smoke": "smoke_made no_line_of_sight.smoke",
    "smoke_category": "not_able.smoke_category",
    "smoke_uses": "not_able.smoke_used",
    "speed_change": "speed",
    "squadron": "squadron not_able.squadron_taken not_able.squadron_side wrong_phase.squadron",
    "squadron_category": "not_able.squadron_category",
    "squadron_most": "not_able.squadron_size",
    "start_speed": "formed",
    "time_order": "time_phase",
}


def test_why_gives_the_rule_behind_each_ruling():
    kinds = FACTS | REFUSALS
    assert [(key, rule) for rule in REASONS for key in REASONS[rule].split() if rule not in kinds[key].cites] == []


def test_every_law_of_a_module_is_marked_as_ours():
    assert {FIXED_RULES[name] for module in EVERY_MODULE for name in module.fixed_rules} == {"house"}


@pytest.mark.parametrize(
    ("kind", "members"),
    [
        ("Status", [words.AFLOAT, words.WRECK, words.SUNK, words.WITHDRAWN]),
        ("Phase", [words.TACTICAL, words.OPERATIONAL, words.TIME, words.OVER]),
        ("Outcome", [words.MISS, words.LIGHT, words.HEAVY, "critical"]),
    ],
)
def test_a_closed_set_holds_its_named_words(kind, members):
    assert list(get_args(getattr(words, kind))) == members


@pytest.mark.parametrize("kind", ["Edge", "Helm", "Arc", "Assumption"])
def test_every_word_that_a_ruling_shows_is_translated(kind):
    assert {f"term.{word}" in voice_of("it").wording for word in get_args(getattr(words, kind))} == {True}


def test_the_words_that_a_module_offers_to_complete_are_its_own():
    offered = {each.words[0]: each.followed_by for module in EVERY_MODULE for each in (*module.orders, *module.steps)}
    assert {word: after for word, after in offered.items() if after != ()} == {
        "barrage": ("port", "starboard"),
        "visibility": ("none",),
        "withdraw": ("north", "south", "east", "west"),
    }
