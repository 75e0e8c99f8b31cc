"""A bare `fix` asks which line and what happened, shows what would change, and then makes one correction."""

import pytest

from admiral_ref.desk.desk import Desk
from admiral_ref.desk.questions import Pending
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.seats import REFEREE, seat_of
from admiral_ref.rules.model.state import Sources
from admiral_ref.views.voice import voice_of
from support import scenario, ship

FOUGHT = "tape; sequence loose; Anna f Bea r50 5; Bea f Anna r50 6; Cora f Dora r40 4"
SAILED = "measure rough; sequence loose; Anna at 120 50 f Bea r59 5; Bea m10 p m10; place Cora 30 30 n"


def desk_with(lines, **more):
    red = [ship("Anna", (100, 50), 90), ship("Cora", (30, 20), 0)]
    blue = [ship("Bea", (120, 109), 90), ship("Dora", (30, 120), 0)]
    desk = Desk(Sources(), seed=1)
    for line in (f'scenario "{scenario(red, blue, **more)}"', *lines.split(";")):
        desk.give(REFEREE, line)
    return desk


def talk(desk, line, *answers):
    result = desk.submit(REFEREE, line, "everything")
    for answer in answers:
        result = desk.answer(result, answer)
    return result


def screen(pending, language="en"):
    voice = voice_of(language)
    return "\n".join([*(each.text for each in pending.question.describe(voice).before), pending.question.text(voice)])


def choice(desk, line, words):
    """The number in that line's menu of the first entry with these words."""
    return next(row.split()[0] for row in screen(talk(desk, f"fix {line}")).splitlines()[1:] if words in row)


def orders(desk):
    return [line.order for line in desk.view(REFEREE).log()]


MISTAKES = {  # the game, the line, the menu's words, the answers, and then some lines of the log by number
    "a die": (FOUGHT, 3, "wrong die", ["7"], {3: "Anna fire Bea range 50 roll 7"}),
    "a range and arc": (FOUGHT, 3, "wrong range", ["70 e"], {3: "Anna fire Bea range 70 end-on roll 5"}),
    "a target": (FOUGHT, 3, "wrong target", ["do"], {3: "Anna fire Dora range 50 roll 5"}),
    "a target at another range": (FOUGHT, 3, "wrong target", ["do r30"], {3: "Anna fire Dora range 30 roll 5"}),
    "a ship that no later line names": (FOUGHT, 4, "wrong ship", ["dora", "n"], {4: "Dora fire Anna range 50 roll 6"}),
    "two ships from here on": (
        FOUGHT,
        3,
        "wrong ship",
        ["co", "y"],
        {3: "Cora fire Bea range 50 roll 5", 4: "Bea fire Cora range 50 roll 6", 5: "Anna fire Dora range 40 roll 4"},
    ),
    "her forgotten speed": (FOUGHT, 4, "forgotten before", ["v25"], {4: "Bea speed 25"}),
    "a forgotten go": (FOUGHT, 4, "forgotten after", ["do f co r40 3"], {5: "Dora fire Cora range 40 roll 3"}),
    "the whole line": (FOUGHT, 5, "something else", ["t do r10 2"], {5: "Cora torpedo Dora range 10 roll 2"}),
    "a point": (SAILED, 3, "wrong position", ["119 50"], {3: "Anna at 119 50 fire Bea range 59 roll 5"}),
    "a move": (SAILED, 4, "wrong move", ["m10 sb m10"], {4: "Bea move 10 starboard move 10"}),
    "a point for a move": (SAILED, 4, "wrong move", ["140 109"], {4: "Bea at 140 109"}),
    "a placing keeps its heading": (SAILED, 5, "wrong position", ["35 30"], {5: "place Cora 35 30 0"}),
    "the initiative": ("tape; initiative 6 1", 2, "wrong initiative", ["1 6"], {2: "initiative 1 6"}),
    "a critical's die": (
        "tape; sequence loose; Anna f Bea r50 10 crit 1",
        3,
        "for the critical",
        ["2"],
        {3: "Anna fire Bea range 50 roll 10 crit 2"},
    ),
    "a mine's die": (
        "use mines; tape; sequence loose; Anna mine 1",
        4,
        "ran into",
        ["2"],
        {4: "Anna mine 2"},
    ),
}


@pytest.mark.parametrize("case", MISTAKES)
def test_each_mistake_is_mended_on_a_yes_and_undone_in_one_step(case):
    lines, number, words, answers, expected = MISTAKES[case]
    desk = desk_with(lines)
    before, version = orders(desk), desk.view(REFEREE).version
    asked = talk(desk, f"fix {number}", choice(desk, number, words), *answers)
    assert "With this correction:" in screen(asked) and "Con questa correzione:" in screen(asked, "it")
    assert desk.view(REFEREE).version == version
    assert [each.key for each in desk.answer(asked, "").facts] == ["correction_made"]
    assert {at: orders(desk)[at - 1] for at in expected} == expected
    assert desk.verify() == []
    desk.give(REFEREE, "undo")
    assert orders(desk) == before


def test_enter_takes_the_last_line_and_the_figure_may_follow_the_choice():
    desk = desk_with(FOUGHT)
    talk(desk, "correggi", "", "1 6", "y")
    assert orders(desk)[-1] == "Cora fire Dora range 40 roll 6"


def test_a_ship_has_only_her_lines_listed():
    shown = screen(talk(desk_with(FOUGHT), "fix an"))
    assert "Cora" not in shown and "Enter: 4" in shown


def test_only_what_fits_the_line_is_offered():
    desk = desk_with(f"{FOUGHT}; time")
    assert [row.split(maxsplit=1)[1] for row in screen(talk(desk, "fix 6")).splitlines()[1:-1]] == [
        "something was forgotten before it",
        "something else: type the line again",
    ]
    assert "position" not in screen(talk(desk, "fix 3"))


def test_a_line_that_never_happened_gives_back_its_damage():
    desk = desk_with(FOUGHT)
    talk(desk, "fix 3", choice(desk, 3, "never"), "y")
    assert desk.view(REFEREE).game.unit("Bea").hull == 40


def test_a_fix_that_breaks_a_later_line_is_made_lenient_and_says_so():
    desk = desk_with("tape; sequence loose; Anna f Bea damage 5; Bea f Anna r50 6")
    asked = talk(desk, "fix 3", "1", "40")
    assert "struck out" in screen(asked)
    desk.answer(asked, "y")
    assert desk.view(REFEREE).game.unit("Anna").hull == 40


@pytest.mark.parametrize("answers", [["q"], ["", ""], ["", "1", ""], ["", "1", "q"], ["", "1", "6", "n"]])
def test_it_can_be_left_at_each_question(answers):
    desk = desk_with(FOUGHT)
    before = orders(desk)
    assert talk(desk, "fix", *answers).blank
    assert orders(desk) == before


@pytest.mark.parametrize(
    ("answers", "reason", "question"),
    [(["99"], "99", "Which line?"), (["", "0"], "from the list", "What happened?"), (["", "1", "11"], "d10", "die?")],
)
def test_a_bad_answer_is_explained_and_asked_again(answers, reason, question):
    first, again = screen(talk(desk_with(FOUGHT), "fix", *answers)).splitlines()
    assert reason in first and question in again


def test_a_die_of_ours_is_not_shown_before_the_yes():
    desk = desk_with(FOUGHT)
    asked = talk(desk, "fix", "", "1", "10")
    assert "depends on Cora's d6" in screen(asked)
    assert desk.answer(asked, "y").question.kind == "die"


def test_no_deck_and_no_hidden_die_is_shown():
    desk = desk_with("tape; deck Red Cora, Anna; deck Blue Dora, Bea; initiative Red 5")
    shown = screen(talk(desk, "fix")) + screen(talk(desk, "fix 2")) + screen(talk(desk, "fix 4"))
    assert "Cora" not in shown and "Dora" not in shown and "Red 5" not in shown
    assert talk(desk, "fix 4", "1").question.is_secret
    assert "Red 3" not in screen(talk(desk, "fix 4", "1", "3"))
    forgotten = choice(desk, 4, "forgotten before")
    assert "hidden card or die" in screen(talk(desk, "fix 4", forgotten, "initiative Blue 1"))


def test_a_preview_turns_no_card():
    desk = desk_with("tape; deck Red Cora, Anna; deck Blue Dora, Bea; initiative Red; next; note over")
    shown = screen(talk(desk, "fix 6", choice(desk, 6, "forgotten before"), "next"))
    assert "hidden card or die" in shown and "Dora" not in shown


@pytest.mark.parametrize(("seat", "asks"), [(REFEREE, "nothing"), (REFEREE, "essentials"), (seat_of(0), "everything")])
@pytest.mark.parametrize(("line", "code"), [("fix", "bad_order"), ("fix Anna", "bad_number")])
def test_a_script_a_pipe_and_a_phone_are_refused(seat, asks, line, code):
    with pytest.raises(Refusal) as refused:
        desk_with(FOUGHT).submit(seat, line, asks)
    assert refused.value.code == code


def test_the_questions_go_stale_when_the_game_moves_on():
    desk = desk_with(FOUGHT)
    asked = talk(desk, "fix", "", "1", "6")
    assert isinstance(asked, Pending)
    desk.give(REFEREE, "undo")
    with pytest.raises(Refusal) as refused:
        desk.answer(asked, "y")
    assert refused.value.code == "stale"
