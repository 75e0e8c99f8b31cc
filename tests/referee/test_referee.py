"""The referee's books: versions, undo, the log, other writers, `verify`, and what a seat's view holds."""

import shutil
from pathlib import Path

import pytest

from admiral_ref import Battle, open_game
from admiral_ref.files.io.faults import BadFile
from admiral_ref.referee.referee import Referee
from admiral_ref.referee.replay import differences, verify
from admiral_ref.rules.model.seats import ONLOOKER, REFEREE, REFEREE_ELSEWHERE, known_to, seat_of
from admiral_ref.rules.model.state import Sources
from rulings import Case, Outcome, battle, cases, fact, refused, rule, state
from support import write

SAVE = Path("game.jsonl")


def referee_of(game) -> Referee:
    return (game if isinstance(game, Battle) else game.battle)._desk.referee


def view(game, seat=REFEREE):
    return game.battle._desk.view(seat)


UNDOING = {
    "as far as there are lines": Case("hit Anna 1; undo 9", fact("undone_many", lines=3), state(phase="tactical")),
    "no further": Case("undo 2; undo", refused("nothing_to_undo")),
    "redo brings them back in order": Case(
        "hit Anna 1; hit Bea 1; undo 2; redo 9", fact("redo", line=3), fact("redo", 1, line=4)
    ),
    "and no more": Case("undo; redo; redo", refused("nothing_to_redo")),
    "a fix is undone whole": Case("hit Anna 1; hit Bea 1; fix 3 hit Anna 2; undo", fact("undo_fix", line=3)),
    "the first line can be fixed": Case("fix 1 dice real", state(dice="real", sequence="strict")),
    "there is no line after the last": Case("fix 3 note x", refused("bad_number.line", line=3, lines=2)),
}


@cases(UNDOING)
def test_undo_redo_and_line_numbers(case):
    case.check()


def counts(referee):
    return referee.version, referee.revision, referee.orders_in_a_row


# A line, and after it the version, the revision, and the orders since any undo or correction.
COUNTED = [
    ("hit Anna 1", (1, 1, 1)),
    ("note changes nothing", (1, 2, 2)),
    ("undo", (2, 3, 0)),
    ("redo", (3, 4, 0)),
    ("hit Bea 1", (4, 5, 1)),
    ("fix 1 hit Anna 2", (5, 6, 0)),
    ("hit Bea 1", (6, 7, 1)),
]


@pytest.mark.parametrize("listening", [False, True])
def test_each_record_is_counted_alike_by_its_writer_and_by_a_reader(listening):
    game = battle(start="", save=SAVE)
    reader, heard = Referee.open(SAVE), []
    reader.listener = heard.append if listening else None
    for line, expected in COUNTED:
        game.give(line)
        assert (reader.catch_up(), reader.catch_up()) == (True, False)
        assert counts(referee_of(game)) == counts(reader) == counts(Referee.open(SAVE)) == expected
    assert [(each.revision, each.kind, each.lines) for each in reader.undos] == [(3, "undo", 1)]
    if listening:
        assert [each.kind for each in heard] == ["order", "order", "undo", "redo", "order", "fix", "order"]
        assert [[edit.start for edit in each.edits] for each in heard] == [[0], [1], [1], [1], [2], [0], [3]]


def test_a_listener_hears_of_each_change_made_here():
    game, heard = battle(), []
    referee_of(game).listener = heard.append
    game.give("hit Anna 1; fix 3 hit Anna 2; undo 2; redo")
    assert [(each.revision, each.kind, len(each.edits), each.lines) for each in heard] == [
        (3, "order", 1, 3),
        (4, "fix", 1, 3),
        (5, "undo", 2, 2),
        (6, "redo", 1, 3),
    ]
    seen = view(game)
    assert (seen.version, seen.revision, seen.undos, seen.line_count) == (6, 6, (heard[2],), 3)


def test_a_game_that_is_saved_late_has_its_lines_as_they_stand():
    game = battle("hit Anna 1; hit Anna 2; fix 3 hit Anna 4; hit Bea 1; undo")
    referee = referee_of(game)
    referee.save_as(SAVE)
    assert counts(referee)[1:] == counts(Referee.open(SAVE))[1:] == (4, 4)
    assert game.refusal("redo").code == "nothing_to_redo"
    game.give("undo")
    assert game["Anna"]["hull"] == 36
    assert open_game(SAVE).state() == game.state


def test_a_writer_first_takes_in_what_another_has_added():
    referee = referee_of(battle(save=SAVE))
    open_game(SAVE).order("hit Anna 1")
    with referee.writing() as news, referee.writing() as again:
        assert (news, again, referee.game.unit("Anna").hull) == (True, False, 39)
    open_game(SAVE).order("hit Anna 1")
    with referee.writing() as news:
        assert news is True


def test_a_scratch_copy_changes_neither_the_game_nor_its_file():
    game = battle("hit Anna 1; hit Anna 2; undo", save=SAVE)
    before, copy = SAVE.read_bytes(), referee_of(game).scratch_copy()
    copy.undo_or_redo("redo", 1)
    assert copy.game.unit("Anna").hull == 37
    copy.undo_or_redo("undo", 2)
    assert (copy.game.unit("Anna").hull, game["Anna"]["hull"], SAVE.read_bytes()) == (40, 39, before)


def test_lines_given_here_are_kept_when_an_older_copy_replaces_the_file():
    game = battle(save=SAVE)
    shutil.copy(SAVE, "older")
    game.give("hit Anna 1")
    referee, watcher, heard = referee_of(game), Referee.open(SAVE), []
    referee.listener, version = heard.append, referee.version
    Path("older").replace(SAVE)
    assert referee.catch_up() and watcher.catch_up()
    notices = Outcome(game, tuple(referee.notices))
    fact("read_again", file=str(SAVE), lines=2)(notices)
    fact("former_game_kept", file="game-before-1.jsonl")(notices)
    assert [each.key for each in watcher.notices] == ["read_again"]
    assert ([each.kind for each in heard], referee.game.unit("Anna").hull) == (["file"], 40)
    assert referee.version > version
    assert Referee.open(Path("game-before-1.jsonl")).game.unit("Anna").hull == 39


def test_a_file_that_is_replaced_by_no_game_is_a_fault_of_that_file():
    referee = referee_of(battle(save=SAVE))
    write("other", "no game\n").replace(SAVE)
    with pytest.raises(BadFile) as bad:
        referee.catch_up()
    first, *causes = bad.value.faults
    assert (first.file, first.line, first.said, bool(causes)) == (str(SAVE), 0, ("game.replaced", {}), True)


def test_a_torn_last_line_is_told_of_and_then_set_aside():
    battle(save=SAVE)
    with SAVE.open("ab") as file:
        file.write(b'{"order": "hi')
    game = battle()
    fact("torn_line", file=str(SAVE))(Outcome(game, game.battle._desk.resume(SAVE)))
    aside = rule(game, "hit Anna 1").facts[0]
    assert (aside.key, Path(aside.file).read_bytes().strip()) == ("torn_set_aside", b'{"order": "hi')


def test_the_log_gives_each_line_its_turn_and_flags():
    game = battle(
        "place Cora 9 9 n; set Cora hull 30; hit Cora 1; add Red Zara; time; Anna f Bea damage 1; Bea aground;"
        " force Anna m1; note one; note two; fix 11 note three; void 12; insert 13 note four"
    )
    assert [(line.number, line.turn, *line.flags) for line in view(game).log()] == [
        (1, 1),
        (2, 1),
        *((number, 1, "correction") for number in (3, 4, 5, 6)),
        (7, 1),
        (8, 2, "correction"),
        (9, 2, "correction"),
        (10, 2, "forced"),
        (11, 2, "fixed"),
        (12, 2, "void"),
        (13, 2, "inserted"),
    ]
    assert [(line.order, line.was) for line in view(game).log(3)] == [
        ("note three", "note one"),
        ("note two", None),
        ("note four", None),
    ]
    game.give("fix 11 note five")
    assert view(game).log(3)[0].order == "note five"
    assert [each.key for each in view(game).facts_of(5)] == ["hull_lost"]


def test_a_units_log_has_the_lines_that_name_her_or_harm_her():
    game = battle(
        "deck Red Anna, Cora; sequence loose; set Anna rudder 3; Anna; m1; Bea; time; Anna; done; Bea f Anna 5;"
        " set Anna fire 1; time; Anna; f Bea r40 1; mark Anna oil; void 15; hit Bea 1",
        start="",
    )
    assert [line.number for line in view(game).log(unit="Anna")] == [3, 4, 5, 8, 9, 10, 11, 12, 13, 14, 15]
    assert [line.number for line in view(game).log(2, "Bea")] == [14, 16]


def test_a_view_stays_as_it_was_and_knows_the_set_up():
    game = battle("hit Anna 1; hit Anna 2; initiative Red; hit Anna 4", start="")
    seen = view(game)
    game.give("hit Anna 8")
    hulls = [each.unit("Anna").hull for each in (seen.game_after(0), seen.game_after(1), seen.set_up(), seen.game)]
    assert (hulls, seen.line_count) == ([40, 39, 37, 33], 4)
    assert view(battle("hit Anna 1; sequence loose; time; hit Anna 2", start="")).set_up().unit("Anna").hull == 39
    assert view(battle("hit Anna 1", start="")).set_up().unit("Anna").hull == 39


def test_a_side_is_reminded_of_its_own_last_deck():
    def decks():
        return [view(game, seat).last_deck() for seat in (seat_of(0), seat_of(1), REFEREE)]

    game = battle("sequence loose; deck Red Cora, Anna", start="")
    assert decks() == [("Cora", "Anna"), (), ()]
    game.give("time")
    assert decks() == [("Cora", "Anna"), (), ()]
    game.give("deck Red Anna, Cora; deck Blue Dora, Bea; time; note later")
    assert decks() == [("Anna", "Cora"), ("Dora", "Bea"), ()]
    game.give("time")
    assert decks() == [(), (), ()]


def test_only_the_first_shot_with_an_assumed_arc_says_so():
    desk = battle().battle._desk
    lines = "Anna f Bea 5", "Bea f Cora r40 beam 5", "Cora f Bea r40 5", "note x", "Dora f Anna r40 5"
    assert [desk.give(REFEREE, line).is_first_assumed_shot for line in lines] == [False, False, True, False, False]


def test_a_seat_knows_all_but_the_secrets_of_others():
    game = referee_of(battle("use all; Anna m1")).game._replace(
        sources=Sources("mine.yaml"),
        name="Battle",
        table=(200.0, 150.0),
        turn=3,
        deck_entered=(True, True),
        die_entered=(True, True),
        initiative_dice=(3, 4),
        initiative_tied=True,
        winner="Red",
        ended_by="score",
        real_dice=True,
        rough=1.5,
        computer="Blue",
        decks=(("Anna",), ("Bea",)),
        shared_go=("Anna",),
    )
    public = game._replace(seed=0, sources=Sources(), initiative_dice=(0, 0), decks=((), ()))
    assert known_to(game, ONLOOKER) == known_to(game, REFEREE_ELSEWHERE) == public
    assert known_to(game, REFEREE) == public._replace(sources=game.sources)
    assert known_to(game, seat_of(0)) == public._replace(initiative_dice=(3, 0), decks=(("Anna",), ()))
    assert known_to(game, seat_of(1)) == public._replace(initiative_dice=(0, 4), decks=((), ("Bea",)))


@pytest.mark.parametrize(
    ("lines", "changes"),
    [
        ("hit Anna 3", [("Anna", "hull", 40, 37)]),
        ("dice real", [(None, "real_dice", False, True)]),
        ("add Red Zara", [("Zara", "status", None, "afloat")]),
        ("timer 2 Dusk", [(None, "reminders", [], [["Dusk", 2]])]),
        ("set Anna light_hits 1", []),
    ],
)
def test_the_differences_between_two_games_are_told_field_by_field(lines, changes):
    game = battle()
    before = view(game).game
    game.give(lines)
    after = view(game).game
    assert [(each.unit, each.field, each.before, each.after) for each in differences(before, after)] == changes
    assert [(each.unit, each.field, each.after, each.before) for each in differences(after, before)] == changes


@pytest.mark.parametrize(("shift", "fields"), [(1e-8, []), (1e-5, ["at"])])
def test_the_last_digits_of_a_sine_are_no_difference(shift, fields):
    game = view(battle()).game
    anna, *others = game.units
    moved = game._replace(units=(anna._replace(at=anna.at._replace(x=100 + shift)), *others))
    assert [each.field for each in differences(game, moved)] == fields


def test_verify_reports_each_line_that_is_now_ruled_otherwise_and_no_other():
    history = referee_of(battle("hit Anna 1; hit Anna 2; hit Anna 4; Anna f Bea 5; hit Anna 8")).history
    for line, order in {3: 'hit "Anna" 9', 4: '"Anna" move 99', 6: '"Anna" fire "Bea"'}.items():
        history.entries[line - 1].stored.update(order=order, plain=order)
    found = list(verify(history))
    assert [(each.line, each.order, each.refusal and each.refusal.code) for each in found] == [
        (3, 'hit "Anna" 9', None),
        (4, '"Anna" move 99', "move_too_far"),
        (6, '"Anna" fire "Bea"', "die_needed"),
    ]
    assert [[(one.before, one.after) for one in each.differences] for each in found] == [[(39, 31)], [], []]
