"""What a seat's page is sent, and corrections by agreement, with no browser."""

import json
from math import cos, radians, sin

import pytest

from admiral_ref.desk.desk import Desk
from admiral_ref.desk.remote import Posted
from admiral_ref.rules.model.seats import ONLOOKER, REFEREE, REFEREE_ELSEWHERE, seat_of
from admiral_ref.rules.model.state import Sources
from admiral_ref.server.room import Room
from admiral_ref.views.voice import voice_of
from support import scenario, ship

RED, BLUE = seat_of(0), seat_of(1)


class Table:
    """A game with its seats' pages. A ship has 20 of 30 knots, is 10 cm long, and fires with 5 + d10."""

    def __init__(self, red, blue, *lines, **keys):
        self.desk = Desk(Sources(), seed=1)
        for line in (f'scenario "{scenario(red, blue, **keys)}"', *lines):
            self.desk.give(REFEREE, line)
        self.room = Room(self.desk, "abcd", lambda *ruling: None)

    def page(self, seat):
        return json.loads(self.room.state(seat, voice_of("en")))["page"]

    def post(self, seat, text="", **more):
        return json.loads(self.room.order(seat, Posted(text, ask=True, **more), None, voice_of("en")))

    def go(self, seat=RED):
        return self.page(seat)["task"]["go"]

    def buttons(self):
        return {each["label"]: each for stage in self.go()["stages"] for each in (*stage["actions"], *stage["more"])}

    def hull(self, name):
        return self.desk.referee.game.unit(name).hull


def text_of(*parts):
    return " ".join(line["text"] for part in parts for line in part["lines"])


@pytest.mark.parametrize("measure", ["rough", "exact"])
def test_each_track_ends_where_its_order_takes_her(measure):
    lines = (f"measure {measure}", "initiative Red", "Anna speed 25")
    table = Table([ship("Anna", (60, 60))], [ship("Bea", (200, 150))], *lines)
    tracks = table.go()["tracks"]
    # 25 cm leave room for a turn after 10 cm and after 20.
    assert [each["label"] for each in tracks] == [
        *("2 turns to port", "1 turn to port", "Straight on, 25 cm", "1 turn to starboard", "2 turns to starboard")
    ]
    one, two = radians(22.5), radians(45)
    end = [60 + 10 * sin(one) + 5 * sin(two), 70 + 10 * cos(one) + 5 * cos(two)]
    assert tracks[-1]["points"][-1] == pytest.approx(end, abs=0.01)
    for track in tracks:
        anna = table.post(RED, track["order"])["state"]["units"][0]
        assert [anna["x"], anna["y"]] == pytest.approx(track["points"][-1], abs=0.01)
        assert table.post(RED, "undo")["ok"]


def test_targets_come_nearest_first_and_say_why_there_is_no_shot():
    blue = [ship("Far", (60, 170)), ship("Hid", (20, 60)), ship("Dark", (110, 60)), ship("Lit", (60, 5))]
    islands = [{"name": "Rock", "centre": [40, 60], "radius": 5}]
    lines = ("set Lit fire 2", "set Anna reload 2", "initiative Red", "Anna")
    table = Table([ship("Anna", (60, 60), radar=45)], blue, *lines, islands=islands, visibility=30)
    rows = {each["unit"]["name"]: f"{each['lie']}: {each['summary']}" for each in table.go()["targets"]}
    assert list(rows) == ["Hid", "Dark", "Lit", "Far"]
    assert rows["Hid"].endswith("behind Rock") and rows["Dark"].endswith("not sighted beyond 45 cm")
    assert "lit: seen from 60 cm" in rows["Lit"] and "to hit" in rows["Lit"]
    assert "out of range" in rows["Far"]
    hint = table.go()["stages"][2]["hint"]
    assert "tubes are ready after 2 time phases" in hint and "Her radar sees 45 cm" in hint
    assert table.page(RED)["fleets"][1]["units"][3]["condition"] == "fire: 2 time phases left"


def test_on_the_tape_an_area_is_crossed_by_name_with_its_own_strength_and_once():
    field = {"name": "Strong", "centre": [100, 100], "radius": 3, "strength": 9}
    lines = ("tape", "initiative Blue", "Bea barrage port", "Anna")
    table = Table([ship("Anna", hull=90)], [ship("Bea", torpedo=8)], *lines, minefields=[field], modules=["barrage"])
    for label, strength in (("She crossed barrage #1", 8), ("She crossed Strong", 9)):
        hull, order = table.hull("Anna"), table.buttons()[label]["order"]
        assert table.post(RED, order, answers=[6, 4])["ok"]
        assert table.hull("Anna") == hull - strength - 4
        assert label not in table.buttons()
        assert table.post(RED, order, answers=[6, 4])["error"]["code"] == "not_able"
    assert table.desk.verify() == []


def test_with_positions_a_known_field_has_no_button():
    field = {"centre": [60, 70], "radius": 3}
    table = Table(
        [ship("Anna", (60, 60))], [ship("Bea", (9, 9))], "measure rough", "initiative Red", "Anna", minefields=[field]
    )
    assert [label for label in table.buttons() if "crossed" in label] == []
    assert all(each["warning"] for each in table.go()["tracks"])


def test_a_side_may_fix_only_the_point_that_it_has_just_given():
    table = Table([ship("Anna", (60, 60))], [ship("Bea", (90, 80))], "measure rough", "initiative Red", "Anna at 60 80")
    for seat, line in (
        (BLUE, "fix 3 Anna at 61 80"),
        (RED, "fix 3 Anna at 61 80 fire Bea 9"),
        (RED, "fix 2 Anna at 61 80"),
    ):
        assert table.post(seat, line)["error"]["code"] == "not_your_seat"
    assert table.post(RED, "fix 3 Anna at 61 80")["ok"]
    assert table.post(RED, "fire Bea range 29 beam clear 5")["ok"]
    # Her shot was ruled from that point, so now the other side has a say.
    assert table.post(RED, "fix 3 Anna at 60 80")["error"]["code"] == "not_your_seat"
    assert table.buttons()["Correct her position…"]["corrects"] == 3


@pytest.fixture
def shot():
    """Line 2 does 5 + 7 damage, at medium range."""
    blue = [ship("Bea", hull=40), ship("Bice", hull=40)]
    return Table([ship("Anna"), ship("Alba")], blue, "initiative Red", "Anna fire Bea range 40 roll 7 done")


def test_a_correction_waits_for_the_other_side_through_later_orders(shot):
    assert "Bea, hull: from 28 to 30" in text_of(shot.post(BLUE, correct=2, answers=["1", "5"]))
    assert shot.post(BLUE, correct=2, answers=["1", "5", True])["ok"]
    assert shot.post(BLUE, "Bice")["ok"] and shot.hull("Bea") == 28
    proposal = shot.page(RED)["proposal"]
    assert (proposal["role"], shot.page(BLUE)["proposal"]["role"]) == ("decides", "waits")
    for seat in (BLUE, ONLOOKER):
        assert shot.post(seat, accept=proposal["number"])["error"]["code"] == "not_your_seat"
    assert shot.post(RED, accept=proposal["number"])["ok"] and shot.hull("Bea") == 30
    assert shot.post(RED, accept=proposal["number"])["error"]["code"] == "stale"
    assert all("Bea, hull: from 28 to 30" in text_of(*shot.page(seat)["news"]) for seat in (RED, BLUE))


def test_a_ruling_that_was_corrected_is_marked_and_no_other(shot):
    shot.post(BLUE, "Bice fire Alba range 40 roll 4 done")
    assert shot.post(REFEREE_ELSEWHERE, correct=2, answers=["1", "5", True])["ok"]
    told = [text_of(each) for each in shot.page(RED)["news"]]
    assert [each.startswith("No longer stands") for each in told if " fires " in each][:2] == [True, False]


def test_the_battle_ends_early_when_both_sides_agree(shot):
    assert not shot.post(ONLOOKER, end=True)["ok"]
    assert shot.post(RED, end=True)["ok"]
    assert shot.post(BLUE, decline=shot.page(BLUE)["proposal"]["number"])["ok"]
    assert shot.page(RED)["proposal"]["title"] == "Blue would play on"
    shot.post(RED, end=True)
    number = shot.page(BLUE)["proposal"]["number"]
    assert not shot.post(RED, accept=number)["ok"] and shot.desk.referee.game.winner is None
    assert shot.post(BLUE, accept=number)["ok"]
    assert (shot.page(RED)["task"]["kind"], shot.page(RED)["proposal"]) == ("over", None)


def test_against_the_computer_the_battle_ends_at_once():
    table = Table([ship("Anna")], [ship("Bea")], "computer Blue", "initiative Red")
    assert table.post(RED, end=True)["ok"] and table.page(RED)["task"]["kind"] == "over"


def test_a_goal_that_was_not_met_says_so():
    mission = {"Red": [{"cripple": ["Bea"], "points": 12}]}
    table = Table([ship("Anna")], [ship("Bea")], "initiative Red", "end", modules=["missions"], mission=mission)
    page = table.page(RED)
    assert page["fleets"][0]["goals"][-1]["text"] == "Not met"
    assert "Cripple: not met" in text_of(*page["news"])


def test_a_position_is_spelt_out():
    table = Table([ship("Anna", (60, 60))], [ship("Bea", (9, 9))], "measure rough", "initiative Red", "Anna move")
    assert "60 cm from the west edge, 80 cm from the south, heading N" in text_of(*table.page(RED)["news"])


def test_a_declined_correction_changes_nothing_and_its_proposer_is_told(shot):
    shot.post(BLUE, correct=2, answers=["never", True])
    number = shot.page(RED)["proposal"]["number"]
    assert shot.post(RED, decline=number)["ok"]
    assert shot.page(RED)["proposal"] is None and "declined" in shot.page(BLUE)["proposal"]["title"]
    assert not shot.post(RED, accept=number)["ok"] and shot.hull("Bea") == 28


def test_a_proposal_lapses_with_an_undo(shot):
    shot.post(BLUE, correct=2, answers=["never", True])
    shot.post(REFEREE_ELSEWHERE, "undo")
    assert shot.page(RED)["proposal"] is None


@pytest.mark.parametrize(
    ("mistake", "form", "figures", "hulls"),
    [
        ("A wrong target", "Bice", "", (40, 28)),
        ("It never happened", None, "", (40, 40)),
        # Long range is 3 off.
        ("A wrong range", "", "70", (31, 40)),
    ],
)
def test_the_referee_corrects_by_the_buttons_that_are_offered(shot, mistake, form, figures, hulls):
    def choose(answers, label):
        forms = shot.post(REFEREE_ELSEWHERE, correct=2, answers=answers)["question"]["forms"]
        return next(each["order"] for each in forms if each["label"].startswith(label))

    answers = [choose([], mistake)]
    if form is not None:
        answers.append(choose(answers, form) + figures)
    assert shot.post(REFEREE_ELSEWHERE, correct=2, answers=[*answers, True])["ok"]
    assert (shot.hull("Bea"), shot.hull("Bice")) == hulls


def test_a_forgotten_shot_is_put_in_without_typing():
    table = Table([ship("Anna")], [ship("Bea", hull=40)], "initiative Red", "Anna", "Anna done", "Bea")
    form = table.post(REFEREE_ELSEWHERE, correct=3, answers=["before"])["question"]["forms"][0]
    assert (form["label"], [each["word"] for each in form["fields"]]) == ("Anna fires at Bea", ["range", "roll"])
    assert table.post(REFEREE_ELSEWHERE, correct=3, answers=["before", f"{form['order']} range 40 roll 7", True])["ok"]
    assert table.hull("Bea") == 28


def test_every_question_about_every_line_of_a_battle_has_a_way_to_answer():
    lines = (
        *("use all", "deck Red Anna, Alba", "initiative Red 5", "initiative Blue 2", "next", "speed 25", "port move"),
        *("fire Bea 9 crit 3", "Bea at 100 100", "next", "done", "place Alba 20 42", "time"),
    )
    red = [ship("Anna", (60, 60)), ship("Alba", (20, 20))]
    table = Table(red, [ship("Bea", (100, 80), hull=60)], "measure rough", *lines)
    for line in range(1, len(lines) + 2):
        for mistake in table.post(BLUE, correct=line)["question"]["forms"]:
            question = table.post(BLUE, correct=line, answers=[mistake["order"]])["question"]
            assert question["forms"] or question["choices"], (line, mistake)


def test_trying_a_correction_tells_a_side_no_secret():
    def preview(centre, deck, answers):
        field = {"centre": centre, "radius": 4, "side": "Blue", "hidden": True, "strength": 9}
        blue, keys = [ship("Bea", (200, 150)), ship("Bice", (200, 100))], {"minefields": [field]} if centre else {}
        lines = (f"deck Blue {deck}", "initiative Red", "Anna move 5 done")
        return Table([ship("Anna", (60, 60), category=5)], blue, *lines, **keys).post(RED, correct=3, answers=answers)

    turn = ["move", "move 10 starboard move 10"]
    assert preview([65, 80], "Bea, Bice", turn) == preview([150, 20], "Bea, Bice", turn)
    assert preview(None, "Bea, Bice", ["other", "Bea"]) == preview(None, "Bice, Bea", ["other", "Bea"])


def test_the_news_runs_from_the_seats_last_order(shot):
    for seat, line in ((BLUE, "Bea fire Anna range 40 roll 5 done"), (RED, "Alba done"), (BLUE, "Bice done")):
        shot.post(seat, line)
    for line in ("hit Alba 1", "hit Alba 2", "hit Alba 3", "undo", "set Alba fire 1"):
        shot.post(REFEREE_ELSEWHERE, line)
    shot.post(BLUE, "time")
    told = text_of(*shot.page(RED)["news"])
    assert "Bea fires" not in told
    assert told.index("loses 1 hull") < told.index("loses 2 hull") < told.index("hit Alba 3") < told.index("Turn 2")


def test_only_its_owner_is_told_of_a_hidden_field_and_as_a_secret():
    field = {"name": "Trap", "centre": [9, 9], "radius": 3, "side": "Blue", "hidden": True, "timer": 2}
    table = Table([ship("Anna", (60, 60))], [ship("Bea", (200, 150))], minefields=[field])
    assert table.page(BLUE)["areas"] == ["Trap (minefield) · 2 time phases left · secret: only your side knows of it"]
    assert "Trap" not in json.dumps([table.page(RED), table.page(REFEREE_ELSEWHERE), table.room.report(voice_of("en"))])


def test_refusals_and_help_speak_of_what_the_seat_can_do(shot):
    shot.post(BLUE, "Bea fire Anna range 40 roll 5")
    for line in ("fire Anna range 40 roll 5", "initiative Blue 3", "void 2"):
        said = text_of(shot.post(BLUE, line))
        assert "Rulings" in said and "referee" not in said and "`" not in said
    assert "`set`" in text_of(shot.post(REFEREE_ELSEWHERE, "help"))
    assert "`set`" not in text_of(shot.post(BLUE, "help")) and "`next`" not in text_of(shot.post(ONLOOKER, "help"))
