"""What must hold after any run of orders."""

import random
import re

from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from admiral_ref.analysis.standing import state_data
from admiral_ref.desk.desk import Desk
from admiral_ref.orders.vocabulary import FIRST_WORDS, SHOT_WORDS, STEP_WORDS
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.plane import Position
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from admiral_ref.rules.modules.islands import ISLANDS
from admiral_ref.views.rulings import refusal_text
from admiral_ref.views.voice import voice_of
from random_orders import new_desk, random_line, verdict
from support import SQUADRONS

SEEDS = st.integers(0, 10**6)


def random_play(desk, seed, lines=80):
    chance = random.Random(seed)
    for _ in range(lines):
        before = desk.referee.game
        yield before, verdict(desk, random_line(chance, before))


@given(SEEDS)
def test_a_refused_order_changes_nothing(seed):
    desk = new_desk()
    for before, code in random_play(desk, seed):
        assert code == "ok" or desk.referee.game == before


@given(SEEDS)
def test_some_legal_order_exists_until_the_game_is_over(seed):
    desk = new_desk()
    for _ in random_play(desk, seed):
        if (phase := desk.referee.game.phase) != "over":
            assert verdict(desk, {"tactical": "initiative", "operational": "steady", "time": "time"}[phase]) == "ok"
            desk.give(REFEREE, "undo")


@given(SEEDS)
def test_hull_speed_and_timers_stay_within_their_limits(seed):
    desk = new_desk()
    for _ in random_play(desk, seed):
        for unit in desk.referee.game.units:
            assert 0 <= unit.hull <= unit.card.hull
            assert -(unit.max_speed // 3) <= unit.speed <= unit.max_speed
            assert (unit.hull == 0) == (unit.status in ("wreck", "sunk"))
            assert (unit.status == "wreck") == (unit.timer("sinking") > 0)
            assert unit.hull or not unit.speed
            assert all(1 <= phases <= 12 for _, phases in unit.timers)


@given(SEEDS)
def test_los_targets_and_fire_agree(seed):
    desk = new_desk()
    for _ in random_play(desk, seed, 40):
        if (unit := desk.referee.game.active) and unit.at:
            for row in (row for row in desk.give(REFEREE, "targets").data if row["range"] is not None):
                assert desk.give(REFEREE, f"los {unit.name} {row['target']}").data["blocker"] == row["blocker"]
                for weapon in ("fire", "torpedo"):
                    code = verdict(desk, f"{weapon} {row['target']} 1")
                    assert (code == "ok") == row[f"can_{weapon}"]
                    assert row["blocker"] if code == "no_line_of_sight" else not (row["blocker"] and code == "ok")
                    if code == "ok":
                        desk.give(REFEREE, "undo")


def mirrored(x, y, heading):
    return 240 - x, y, -heading % 360


def quarter_turned(x, y, heading):
    return y, 240 - x, (heading + 90) % 360


def moved_table(desk, move):
    game = desk.referee.game
    islands = [
        each._replace(centre=move(*each.centre, 0)[:2], outline=tuple(move(*p, 0)[:2] for p in each.outline))
        for each in ISLANDS.of(game)
    ]
    units = [unit._replace(at=Position(*move(*unit.at))) for unit in game.units]
    desk.referee.game = ISLANDS.put(game, tuple(islands))._replace(
        units=tuple(units), table=(240, 180) if move is mirrored else (180, 240)
    )
    return desk


def moved_line(line, move):
    def measured(match):
        x, y, heading = move(float(match[2]), float(match[3]), float(match[4] or 0))
        return f"{match[1]} {x:.4f} {y:.4f}" + f" {heading:.4f}" * bool(match[4])

    line = re.sub(r"\b(at|place \D+) ([-\d.]+) ([-\d.]+)(?: ([-\d.]+))?", measured, line)
    swap = {"port": "starboard", "starboard": "port"} if move is mirrored else {}
    return " ".join(swap.get(word, word) for word in line.split())


@given(SEEDS, st.sampled_from([mirrored, quarter_turned]))
def test_turning_or_mirroring_the_table_changes_no_ruling(seed, move):
    chance, one, other = random.Random(seed), new_desk(), moved_table(new_desk(), move)
    for _ in range(80):
        line = random_line(chance, one.referee.game)
        assert verdict(one, line) == verdict(other, moved_line(line, move)), line
        for here, there in zip(
            state_data(one.referee.game)["units"], state_data(other.referee.game)["units"], strict=True
        ):
            if here["x"] is not None:
                assert move(here["x"], here["y"], 0)[:2] == approx((there["x"], there["y"]), abs=1e-3)
            assert here | dict.fromkeys(("x", "y", "heading")) == there | dict.fromkeys(("x", "y", "heading"))


WORDS = [
    *FIRST_WORDS,
    *STEP_WORDS,
    *SHOT_WORDS,
    *["Alpha", "Xray", "Red", "1", "7"] * 12,
    "0",
    "-3",
    "2,5",
    '"',
    '""',
    ",",
    ":",
    "*",
    "²",
    "hull",
]


@given(
    st.lists(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=6).map(" ".join), min_size=30, max_size=60)
)
def test_any_text_gets_a_ruling_or_a_refusal_in_words(lines):
    desk = Desk(Sources(), seed=1)
    for line in (f'scenario "{SQUADRONS}"', "initiative 6 1", "Alpha", *lines):
        try:
            desk.give(REFEREE, line)
        except Refusal as refusal:
            assert refusal_text(voice_of("it"), refusal)
        assert desk.give(REFEREE, "why").blocks(voice_of("it"))
