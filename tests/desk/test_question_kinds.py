"""A new kind of question is one class and its wording, and a tap on a phone is ruled only a few times."""

import json
import sys

import pytest

from admiral_ref.cli.output import Output
from admiral_ref.cli.prompt import Prompt
from admiral_ref.cli.readers import Reader
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.questions import Description, Question, base
from admiral_ref.desk.remote import Posted
from admiral_ref.orders.steps import amended
from admiral_ref.rules.decide import decide
from admiral_ref.rules.facts.combat import RangeNeeded
from admiral_ref.rules.facts.language import NotAnAnswer
from admiral_ref.rules.model.seats import REFEREE, seat_of
from admiral_ref.rules.model.state import Sources
from admiral_ref.rules.orders import steps_of, with_step
from admiral_ref.server.room import Room
from admiral_ref.views.voice import voice_of
from support import scenario, ship

RED, ENGLISH = seat_of(0), voice_of("en")
ON_THE_TAPE = [ship("Anna")], [ship("Bea")]


def room_with(lines, red, blue, **more):
    desk = Desk(Sources(), seed=1)
    for line in (f'scenario "{scenario(red, blue, **more)}"', *lines.split(";")):
        desk.give(REFEREE, line)
    return Room(desk, "abcd", lambda *ruling: None)


def post(room, text, *answers):
    return json.loads(room.receive(RED, Posted(text, ask=True, answers=answers), None, ENGLISH))


@pytest.fixture
def _missing_range(monkeypatch):
    monkeypatch.setattr(base, "KINDS", list(base.KINDS))
    monkeypatch.setitem(ENGLISH.wording, "ask.distance", "How far is {target}?")

    class MissingRange(Question, about=RangeNeeded, kind="distance"):
        @classmethod
        def raised_by(cls, cause, submission, referee, read):
            return cls((cause.at_step, steps_of(submission.order)))

        def describe(self, voice):
            number, steps = self.cause
            return Description(self.kind, {"target": steps[number].target}, [("10", "Point-blank")])

        def apply(self, answer, submission, game):
            number, steps = self.cause
            if not str(answer).isdigit():
                raise NotAnAnswer(text=str(answer), answers="range")
            told = amended(steps[number], {"range": float(answer)})
            return submission._replace(line=with_step(submission.order, number, told))


@pytest.mark.usefixtures("_missing_range")
def test_a_new_kind_is_asked_and_answered_at_the_prompt(monkeypatch, capsys):
    desk, asked, typed = room_with("initiative Red", *ON_THE_TAPE).desk, [], iter(["far", "40", "4"])
    monkeypatch.setattr("builtins.input", lambda prompt: asked.append(prompt) or next(typed))
    with Output("en") as out:
        reader = Reader(out)
        reader.interactive = True
        Prompt(out, desk, reader).carry_out_line("Anna fire Bea")
    assert asked == ["How far is Bea? ", "How far is Bea? ", "Anna's d10? (Enter rolls it) "]
    assert "Type the cm on the tape." in " ".join(capsys.readouterr().out.split())
    assert desk.view(REFEREE).log()[-1].order == "Anna fire Bea range 40 roll 4"


@pytest.mark.usefixtures("_missing_range")
def test_a_new_kind_is_asked_and_answered_on_a_phone():
    room = room_with("initiative Red", *ON_THE_TAPE)
    assert post(room, "Anna fire Bea")["question"] == {
        "kind": "distance",
        "text": "How far is Bea?",
        "choices": [{"label": "Point-blank", "answer": "10"}],
    }
    assert post(room, "Anna fire Bea", 40)["question"]["kind"] == "die"
    assert post(room, "Anna fire Bea", 40, 4)["ok"]
    assert room.desk.view(REFEREE).log()[-1].order == "Anna fire Bea range 40 roll 4"


def test_without_that_kind_the_line_is_refused():
    assert post(room_with("initiative Red", *ON_THE_TAPE), "Anna fire Bea")["error"]["code"] == "range_needed"


@pytest.mark.parametrize(
    ("line", "told"), [("Bea", False), ("Anna", False), ("plcae Anna 1 1", True), ("stauts", False)]
)
def test_a_side_is_told_when_the_advice_is_for_the_referee(line, told):
    room = room_with("initiative Red; Anna done; Bea done", *ON_THE_TAPE)
    assert (post(room, line)["lines"][-1]["text"] == "Only the referee can give that.") == told


HIDDEN_MINES = {"modules": "all", "minefields": [{"centre": [20, 20], "radius": 3, "side": "Blue", "hidden": True}]}
# From 120 50 the range to Bea is 59 cm, so after a measured move the edge of the band at 60 is in doubt.
TAPS = {  # how positions are kept, the line, and the answer of each tap after the first
    "a move": ("exact", "Anna move 10", []),
    "a shot with its die": ("exact", "Anna fire Bea roll 4", []),
    "a shot whose die is asked for": ("exact", "Anna fire Bea", [4]),
    "a shot whose die we roll": ("exact", "Anna fire Bea", [None]),
    "a doubt and then a die": ("rough", "Anna at 120 50 fire Bea", ["61", 4]),
    "a doubt and then our roll": ("rough", "Anna at 120 50 fire Bea", ["", None]),
    "ending a go": ("exact", "Anna done", []),
}


@pytest.mark.parametrize("more", [{}, HIDDEN_MINES], ids=["plain", "every module and hidden mines"])
@pytest.mark.parametrize("case", TAPS)
def test_a_tap_and_the_page_that_follows_call_decide_at_most_three_times(case, more):
    measure, line, answers = TAPS[case]
    fleets = [ship("Anna", (100, 50), 90)], [ship("Bea", (120, 109), 90)]
    room = room_with(f"measure {measure}; initiative Red; Anna", *fleets, **more)
    for given in range(len(answers) + 1):
        calls = []
        # By its code, since each module has its own name for the function.
        sys.setprofile(lambda frame, event, _, calls=calls: calls.append((event, frame.f_code)))
        try:
            reply = post(room, line, *answers[:given])
            room.state(RED, ENGLISH)
        finally:
            sys.setprofile(None)
        assert 1 <= calls.count(("call", decide.__code__)) <= 3
        assert reply["ok"] == (given == len(answers))
