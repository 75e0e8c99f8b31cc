"""Orders, corrections, undo and reopening in any order, under any ruleset and optional rules."""

import random
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from admiral_ref.captain.command import next_order
from admiral_ref.desk.completion import completions
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.queries import log_data
from admiral_ref.files.saves.schema import store_game
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.seats import ONLOOKER, REFEREE, seat_of
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.data import english_lines_of, error_data
from admiral_ref.views.voice import LANGUAGES, voice_of
from random_orders import new_desk, random_amendment, random_correction, random_line, verdict
from random_rulesets import formula_rulesets, rulesets
from support import SQUADRONS, WHOLE_BOX

CHANCES = st.integers(0, 10**6).map(random.Random)


def stored(desk):
    return store_game(desk.referee.game)


class InAFolder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self._folder = TemporaryDirectory()
        self.folder = Path(self._folder.name)

    def sources(self, ruleset):
        (self.folder / "rules.yaml").write_text(ruleset)
        return Sources(rules=str(self.folder / "rules.yaml"))

    def teardown(self):
        self._folder.cleanup()


class AnyGame(InAFolder):
    """The model is two stacks of states: those to which `undo` goes back, and those to which `redo` goes on."""

    @initialize(ruleset=rulesets(), scenario=st.sampled_from([SQUADRONS, WHOLE_BOX]))
    def begin(self, ruleset, scenario):
        self.path = self.folder / "game.jsonl"
        self.desk = new_desk(self.sources(ruleset), scenario, save=lambda _: self.path)
        self.now, self.past, self.future = stored(self.desk), [], []

    def give(self, line):
        if verdict(self.desk, line) == "ok":
            self.past, self.now, self.future = [*self.past, self.now], stored(self.desk), []

    @rule(chance=CHANCES)
    def orders(self, chance):
        for _ in range(8):
            self.give(random_line(chance, self.desk.referee.game, forcing=True))

    @rule(chance=CHANCES)
    def correction(self, chance):
        self.give(random_correction(chance, self.desk.referee.game))

    @rule(chance=CHANCES)
    def fix(self, chance):
        line = chance.randint(1, self.desk.view(REFEREE).line_count)
        self.give(f"fix {line} {random_line(chance, self.desk.referee.game_before(line))}")

    @rule(chance=CHANCES)
    def amend(self, chance):
        self.desk.give(REFEREE, random_amendment(chance, self.desk)[0])
        self.past, self.now, self.future = [*self.past, self.now], stored(self.desk), []

    @rule(ruleset=rulesets())
    def reload(self, ruleset):
        self.sources(ruleset)
        self.give("rules reload")

    @rule()
    def undo(self):
        if self.past:
            self.desk.give(REFEREE, "undo")
            self.future.append(self.now)
            self.now = self.past.pop()

    @rule()
    def redo(self):
        assert verdict(self.desk, "redo") == ("ok" if self.future else "nothing_to_redo")
        if self.future:
            self.past.append(self.now)
            self.now = self.future.pop()

    @rule()
    def reopen(self):
        log = log_data(self.desk.view(REFEREE).log())
        self.desk = Desk(Sources())
        self.desk.resume(self.path)
        assert log_data(self.desk.view(REFEREE).log()) == log

    @rule()
    def verify_and_export(self):
        assert self.desk.verify() == []
        again = Desk(Sources(), roll=False)
        for line in self.desk.export().splitlines():
            again.give(REFEREE, line)
        assert stored(again) == self.now

    @invariant()
    def is_as_the_model_says(self):
        assert stored(self.desk) == self.now


class GameOfFormulas(AnyGame):
    """The same, under an owner's formulas and with their further dice."""

    @initialize(ruleset=formula_rulesets(), scenario=st.sampled_from([SQUADRONS, WHOLE_BOX]))
    def begin(self, ruleset, scenario):
        super().begin(ruleset, scenario)

    @rule(ruleset=formula_rulesets() | rulesets())
    def reload(self, ruleset):
        super().reload(ruleset)

    @rule()
    def word_the_log(self):
        for line in ("log all", "status"):
            blocks = self.desk.give(REFEREE, line).blocks
            assert all(blocks(voice_of(language)) for language in LANGUAGES)


class TwoGames(InAFolder):
    """They differ in the seed, and in the order of the cards that Red has not turned. All dice are typed."""

    OTHERS = (REFEREE, ONLOOKER, seat_of(1))

    @initialize(ruleset=rulesets())
    def begin(self, ruleset):
        self.desks = [new_desk(self.sources(ruleset), seed=seed, roll=False) for seed in (1, 2)]

    @property
    def game(self):
        return self.desks[0].referee.game

    def answer_alike(self, seat, *lines):
        def answer(desk, line):
            try:
                reply = desk.give(seat, line)
            except Refusal as refusal:
                return error_data(refusal)
            return reply.data, english_lines_of(reply.blocks)

        assert answer(self.desks[0], lines[0]) == answer(self.desks[1], lines[-1])

    @rule()
    def stack_the_deck(self):
        if not self.game.deck_entered[0] and self.game.under_way:
            self.answer_alike(REFEREE, "steady")
            self.answer_alike(REFEREE, "time")
        names = [unit.name for unit in self.game.in_action(0)]
        self.answer_alike(REFEREE, *(f"deck Red {', '.join(deck)}" for deck in (names, names[::-1])))
        self.answer_alike(REFEREE, "initiative Blue")

    @rule(chance=CHANCES, seat=st.sampled_from(OTHERS))
    def orders(self, chance, seat):
        for _ in range(6):
            line = random_line(chance, self.game)
            if not self.turns_a_card(line):
                self.answer_alike(seat, line)

    def turns_a_card(self, line):
        """Playing Red's card is the one way in which it may come to light."""
        red = (unit.name for unit in self.game.units if unit.side == 0)
        return self.game.deck_entered[0] and line.startswith(("next", "steady", "time", *red))

    @rule(line=st.sampled_from(["undo", "undo 3", "redo"]))
    def undo_or_redo(self, line):
        self.answer_alike(REFEREE, line)

    @rule(chance=CHANCES, seat=st.sampled_from(OTHERS))
    def questions(self, chance, seat):
        one, other = (unit.name for unit in chance.sample(self.game.units, 2))
        for line in ("status", "map", "log all", "why", f"targets {one}", f"suggest {one}", f"los {one} {other}"):
            self.answer_alike(seat, line)
        for text in ("", f"{one} fire ", "deck Red "):
            first, second = (completions(text, desk.view(seat).game, "en") for desk in self.desks)
            assert first == second

    @invariant()
    def look_the_same(self):
        for seat in self.OTHERS:
            first, second = (store_game(desk.view(seat).game) for desk in self.desks)
            assert first == second


TestAnyGame, TestTwoGames = AnyGame.TestCase, TwoGames.TestCase
TestAnyGame.settings = TestTwoGames.settings = settings(max_examples=25, stateful_step_count=25)
TestGameOfFormulas = GameOfFormulas.TestCase
TestGameOfFormulas.settings = settings(max_examples=12, stateful_step_count=25)


@settings(max_examples=50)
@given(rulesets() | formula_rulesets(), st.integers(0, 1000), st.sampled_from([SQUADRONS, WHOLE_BOX]))
def test_the_captain_gives_no_order_that_is_refused(ruleset, seed, scenario):
    with TemporaryDirectory() as folder:
        (Path(folder) / "rules.yaml").write_text(ruleset)
        desk = new_desk(Sources(rules=f"{folder}/rules.yaml"), scenario, seed=seed)
    while (game := desk.referee.game).winner is None and game.turn < 5:
        side = game.side_to_play
        if side is None:
            assert verdict(desk, "time" if game.under_way else "initiative") == "ok"
        else:
            assert verdict(desk, next_order(desk.view(seat_of(side)).game, side)) == "ok"
