"""Two games that differ only in the order of their unturned cards must look the same."""

from pathlib import Path

import pytest

from admiral_ref.desk.completion import completions
from admiral_ref.desk.desk import Desk
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from support import Game, admiral

DECKS = ["Ajax, Exeter, Achilles", "Achilles, Ajax, Exeter"]
QUESTIONS = ["status", "log all", "why", "why 1", "map", "targets Ajax", "suggest Ajax", "Exeter", "undo 2", "redo 2"]


def script(deck):
    lines = ["scenario river-plate", f"deck Britain {deck}", f"fix 1 mazzo Britain {deck}", "initiative Britain"]
    return "\n".join(
        [*lines, *QUESTIONS, f"force deck Britain {deck}", f"expect refusal bad_deck: deck Britain {deck}"]
    )


@pytest.mark.parametrize(
    "command", [["run", "-", "--keep-going"], ["run", "-", "--keep-going", "--json"], ["play"]], ids=" ".join
)
def test_no_ruling_or_refusal_gives_the_order_away(command):
    outputs = []
    for deck in DECKS:
        outputs.append(admiral(*command, "--save", "g.jsonl", stdin=script(deck), status=None))
        Path("g.jsonl").unlink()
    assert outputs[0] == outputs[1]
    assert "not_top_card" in outputs[0].out + outputs[0].err


def test_no_view_of_a_saved_game_gives_it_away(monkeypatch, tmp_path):
    views = []
    for seed, deck in enumerate(DECKS):
        (tmp_path / deck).mkdir()
        monkeypatch.chdir(tmp_path / deck)
        Game(f"deck Britain {deck}; initiative Britain", "river-plate", save="g.jsonl", seed=seed)
        commands = (["status"], ["log"], ["map"], ["watch", "--once"], ["verify"], ["report", "-o", "r.html"])
        shown = [admiral(*command, "g.jsonl", *form) for command in commands for form in ([], ["--json"])]
        desk = Desk(Sources())
        desk.resume(Path("g.jsonl"))
        offered = [
            completions(text, desk.view(REFEREE).game, "en")
            for text in ("", "a", "Exeter ", "Ajax f ", "deck Britain ")
        ]
        views.append((shown, offered, Path("r.html").read_bytes()))
    assert views[0] == views[1]


@pytest.mark.parametrize(
    "deck", ["Exeter, Achilles", "Exeter, Achilles, Ajxa", "Exeter, Achilles, A", "Exeter, Achilles, Spee"]
)
def test_a_refused_deck_is_not_repeated(deck):
    result = admiral("run", "-", stdin=f"scenario river-plate\ndeck Britain {deck}", status=1)
    assert "Exeter, Achilles" not in result.out + result.err


@pytest.mark.parametrize("start", ["dekc Britain", "deck", "mazo Inglesi"])
def test_nor_is_a_mistyped_one(start):
    result = admiral("run", "-", stdin=f"scenario river-plate\n{start} achil, exet, aj", status=1)
    assert "achil" not in result.out + result.err


def test_a_deck_can_be_fixed_hidden_too():
    lines = "mazzo italia\nzar, lup\nfix 1 deck italy\nlup, zar\ninitiative italia\nnext\n"
    out = admiral("play", "training", "--positions", stdin=lines).out
    assert "top card: Lupo" in out
    assert "lup" not in out
