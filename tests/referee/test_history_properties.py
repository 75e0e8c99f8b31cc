"""Undo, saving, export and fix, over any run of orders."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from admiral_ref.desk.desk import Desk
from admiral_ref.orders.writing import in_italian
from admiral_ref.referee.replay import export, verify
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.log import log_blocks
from admiral_ref.views.voice import voice_of
from random_orders import CLOSE_QUARTERS, new_desk, random_amendment, random_line, verdict

SEEDS = st.integers(0, 10**6)


def played(seed):
    chance, desk = random.Random(seed), new_desk()
    for _ in range(60):
        verdict(desk, random_line(chance, desk.referee.game, forcing=True))
    return desk


def typed_afresh(lines):
    """None if one is refused. No die is rolled."""
    desk = Desk(Sources(), roll=False)
    return desk if all(verdict(desk, line) == "ok" for line in lines) else None


@given(SEEDS)
def test_undoing_everything_gives_the_start_and_redoing_the_end(seed):
    desk = played(seed)
    end, lines = desk.referee.game, len(desk.referee.history.entries)
    desk.give(REFEREE, f"undo {lines}")
    assert desk.referee.game == desk.referee.history.opening.game
    desk.give(REFEREE, f"redo {lines}")
    assert desk.referee.game == end


@given(SEEDS)
def test_export_then_run_gives_the_same_state(seed):
    desk = played(seed)
    assert typed_afresh(export(desk.referee.history)).referee.game[1:] == desk.referee.game[1:]
    assert typed_afresh(map(in_italian, export(desk.referee.history))).referee.game[1:] == desk.referee.game[1:]
    assert list(verify(desk.referee.history)) == []


@settings(max_examples=15)
@given(SEEDS)
def test_closing_and_opening_after_every_order_changes_nothing(seed):
    chance, straight = random.Random(seed), new_desk()
    with TemporaryDirectory() as folder:
        path = Path(folder) / "game.jsonl"
        new_desk(save=lambda _: path)
        for _ in range(50):
            line = random_line(chance, straight.referee.game, forcing=True)
            line = chance.choice([line] * 8 + ["undo", "undo 2", "redo", f"fix {chance.randint(1, 12)} {line}"])
            reopened = Desk(Sources())
            reopened.resume(path)
            assert verdict(reopened, line) == verdict(straight, line)
            # All but the ruleset, which compares by identity.
            assert reopened.referee.game[1:] == straight.referee.game[1:]
    for voice in map(voice_of, ("en", "it")):
        logs = [log_blocks(voice, desk.view(REFEREE).log()) for desk in (reopened, straight)]
        assert logs[0] == logs[1]


@given(SEEDS)
def test_fix_gives_the_game_that_was_typed_rightly(seed):
    chance, desk = random.Random(seed), played(seed)
    desk.roll = False
    for _ in range(6):
        script, before = list(export(desk.referee.history)), desk.referee.game
        number = chance.randint(len(CLOSE_QUARTERS), len(desk.referee.history.entries))
        old, line = script[number + 1], random_line(chance, desk.referee.game_before(number))
        script[number + 1] = line = old.replace("roll ", "mod +1 roll ") if "roll " in old else line
        rightly = typed_afresh(script)
        assert (verdict(desk, f"fix {number} {line}") == "ok") == bool(rightly)
        assert desk.referee.game[1:] == (rightly.referee.game if rightly else before)[1:]


@settings(max_examples=120)
@given(SEEDS)
def test_a_lenient_correction_is_accepted_agrees_with_its_export_and_is_undone(seed):
    chance, desk = random.Random(seed), played(seed)
    for _ in range(4):
        before, script = desk.referee.game, desk.export()
        line, _ = random_amendment(chance, desk)
        desk.give(REFEREE, line)
        assert desk.verify() == []
        assert typed_afresh(desk.export().splitlines()).referee.game[1:] == desk.referee.game[1:]
        desk.give(REFEREE, "undo")
        assert (desk.referee.game, desk.export()) == (before, script)
        desk.give(REFEREE, "redo")


@settings(max_examples=80)
@given(SEEDS)
def test_it_gives_the_game_that_could_have_been_typed(seed):
    chance, desk = random.Random(seed), played(seed)
    for _ in range(8):
        line, script = random_amendment(chance, desk)
        if rightly := typed_afresh(script):
            desk.give(REFEREE, line)
            # A ship that was taken for a wreck was not moved on the table. And typed afresh, the name of a
            # ship that was never added may fit her sister, as Soldati does Soldati B.
            struck = (each.code for entry in desk.referee.history.entries for each in entry.struck)
            if "played without" not in desk.export() and "unknown_name" not in struck:
                assert desk.referee.game[1:] == rightly.referee.game[1:]
            desk.give(REFEREE, "undo")
