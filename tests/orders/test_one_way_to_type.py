"""A shot is typed alike at the prompt, in `calc` and on the command line; and the short forms of the initiative."""

import json
import shlex

import pytest

from admiral_ref.desk.completion import completions
from admiral_ref.desk.desk import Desk
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.writing import shown
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from admiral_ref.rules.orders import Act, Attack, Initiative, Move, Speed, Tape, Turn
from support import Game, admiral, scenario, ship


def state_of(lines="", red=("Zara",), blue=("Ajax", "Exeter"), placed=False):
    """Return the state of a game between plain ships, each with a d10."""
    fleets = [
        [ship(name, (30 + 20 * at, y) if placed else None) for at, name in enumerate(names)]
        for names, y in ((red, 30), (blue, 90))
    ]
    desk = Desk(Sources(), seed=1)
    for line in (f"scenario {scenario(*fleets)}", *lines.split(";")):
        desk.give(REFEREE, line)
    return desk.view(REFEREE).game


SPELT_OUT = {
    "64 7": "range 64 roll 7",
    "64,5 7": "range 64.5 roll 7",
    "64cm 7": "range 64 roll 7",
    "64 cm 7": "range 64 roll 7",
    "8 cm 7": "range 8 roll 7",
    "11 7": "range 11 roll 7",
    "64 roll 7": "range 64 roll 7",
    "7 r64": "range 64 roll 7",
    "r64 e 7": "range 64 end-on roll 7",
    "e 64 7": "range 64 end-on roll 7",
    "64 E 7": "range 64 end-on roll 7",
    "64 7 e": "range 64 end-on roll 7",
    "30 10 c3": "range 30 roll 10 crit 3",
    "30 crit 3 10": "range 30 roll 10 crit 3",
    "64 mod -2 7": "range 64 mod -2 roll 7",
}


@pytest.mark.parametrize("typed", SPELT_OUT)
def test_a_game_reads_the_short_forms(typed):
    game = state_of()
    for before in ("za f aj", "odds za f aj", "force za t ajax"):
        assert parse(f"{before} {typed}", game) == parse(f"{before} {SPELT_OUT[typed]}", game)


@pytest.mark.parametrize("typed", SPELT_OUT)
def test_calc_and_damage_read_them_alike(typed):
    spelt = SPELT_OUT[typed].replace("range", "--range").replace("roll", "--roll").replace("end-on", "--end-on")
    options = spelt.replace("crit", "--crit").replace("mod", "--mod").split()
    expected = admiral("damage", "zara", "ajax", *options, "--json", "--seed", 1).json
    for names in ("zara ajax", "za f aj"):
        assert admiral("damage", *names.split(), *typed.split(), "--json", "--seed", 1).json == expected
    calc = admiral("calc", "--json", "--seed", 1, stdin=f"za f aj {typed}\nza f aj {SPELT_OUT[typed]}\n")
    short, long = map(json.loads, calc.out.splitlines())
    assert short["range"] == long["range"] == expected["range"]
    assert short["total"] == long["total"] == expected["total"]


def test_further_dice_follow_the_range_and_the_die():
    game = state_of()
    assert parse("za f aj 64 7 c3 then 4 5", game) == parse("za f aj r64 roll 7 crit 3 then 4 5", game)


@pytest.mark.parametrize("placed", [False, True])
@pytest.mark.parametrize(
    "slip",
    ["7 3", "10 3", "7 64", "7 e 3", "64 7 3", "r64 7 3", "64 +2", "64 7 r50", "64 7 e beam", "7 e40", "e 40 n 25"],
)
def test_a_slip_is_refused(slip, placed):
    with pytest.raises(Refusal) as refused:
        parse(f"za f aj {slip}", state_of(placed=placed))
    assert refused.value.code == "bad_order"


@pytest.mark.parametrize("command", ["damage", "odds"])
def test_a_look_up_refuses_the_die_before_the_range(command):
    assert admiral(command, "zara", "ajax", 7, 64, "--json", status=None).json["error"]["code"] == "bad_roll"


NAMES = {  # typed after `f`: the target, and whether she is end-on
    "e 64 7": ("Exeter", None),
    "e e 64 7": ("Exeter", True),
    "prinz e 64 7": ("Prinz Eugen", None),
    "prinz eugen e 64 7": ("Prinz Eugen", True),
    "pr e 64 7": ("Prinz Eugen", True),
    "mas 501 64 7": ("MAS 501", None),
    "mas e 64 7": ("MAS 501", True),
    "su e 64 7": ("Exeter", None),
    "suf e 64 7": ("Suffolk", True),
}


@pytest.mark.parametrize("typed", NAMES)
def test_a_name_goes_before_end_on(typed):
    target, end_on = NAMES[typed]
    game = state_of(blue=("Exeter" if target == "Exeter" else "Prinz Eugen", "MAS 501", "Suffolk"))
    assert parse(f"za f {typed}", game) == Act("Zara", (Attack("guns", target, 7, tape=Tape(64, end_on)),))


def test_e_after_a_point_is_still_east():
    game = state_of("measure rough", placed=True)
    assert parse("za f aj 7 at e 40 20 e", game) == parse("za f aj 7 at e40 20 90", game)


def test_a_fix_takes_the_range_and_the_die():
    played = "initiative Red; Alpha f Xray"
    assert Game(f"{played} r30 2; fix last 50 e 3").state == Game(f"{played} r50 end-on 3").state


def test_a_fix_of_a_turns_first_shot_is_no_initiative():
    played = "sequence loose; Alpha f Xray"
    assert Game(f"{played} r30 2; fix last 50 3").state == Game(f"{played} r50 3").state


WORDS_AND_OPTIONS = {
    "zara v30 hull 20 f ajax v10 hull 9 64 7": "zara ajax 64 7 --speed 30 --hull 20 --target-speed 10 --target-hull 9",
    "zara v30 ajax 64 v -5 7": "zara ajax 64 7 --speed 30 --target-speed -5",
    "zara ajax r64": "zara ajax 64",
    "zara ajax e 64": "zara ajax 64 --end-on",
    "zara ajax e 7 --range 64": "zara ajax 64 7 --end-on",
    "zara ajax r64 --roll 7 --mod -1": "zara ajax 64 7 --mod -1",
    "graf spee f ajax 64 2": "'graf spee' ajax 64 2",
    "ajax 'graf spee' e 40 2": "ajax 'graf spee' 40 2 --end-on",
    "ajax t zara 4": "ajax zara --torpedo --roll 4",
    "zara mark director f ajax 64 7": "zara ajax 64 7 --mark director",
    "coef 5 d10 f armour 3 64 7": "A B 64 7 --coefficient 5 --die d10 --armour 3",
    "zara Nowhere e 64 7 --armour 3": "zara Nowhere 64 7 --armour 3 --end-on",
}


@pytest.mark.parametrize("words", WORDS_AND_OPTIONS)
def test_words_mean_what_the_options_do(words):
    one, other = (
        admiral("damage", *shlex.split(each), "--json", "--seed", 1).json for each in (words, WORDS_AND_OPTIONS[words])
    )
    assert one == other


@pytest.mark.parametrize("words", ["zara f ajax 64", "zara ajax r64", "zara ajax 64 7"])
def test_odds_takes_the_words_too(words):
    assert admiral("odds", *words.split(), "--json").json == admiral("odds", "zara", "ajax", "-r", 64, "--json").json


@pytest.mark.parametrize(
    ("words", "option"),
    [
        ("zara ajax r64 7 --range 50", "--range"),
        ("zara ajax r64 7 --roll 5", "--roll"),
        ("zara v20 f ajax 64 7 --speed 25", "--speed"),
        ("zara ajax 64 beam 7 --end-on", "--end-on"),
        ("ajax f zara 15 4 --torpedo", "--torpedo"),
    ],
)
def test_a_word_and_an_option_may_not_both_say_it(words, option):
    assert option in admiral("damage", *words.split(), status=2).err


@pytest.mark.parametrize("typed", ["4 2", "4, 2", "init 4 2", "INIZ 4 2"])
def test_short_forms_of_the_initiative(typed):
    assert parse(typed, state_of()) == Initiative((4, 2))


def test_bare_dice_are_the_initiative_only_when_it_is_due():
    assert Game("initiative Red").refusal("4 2").code == "unknown_name"
    assert Game().refusal("4").code == "unknown_name"
    assert Game().refusal("64 7").code == "bad_roll"


def test_a_ship_goes_before_the_short_initiative():
    game = state_of(red=("Initio", "4 2"))
    assert parse("init v10", game) == Act("Initio", (Speed(10),))
    assert parse("4 2", game) == Act("4 2", ())
    assert parse("init 4 2", game) == Initiative((4, 2))


def test_one_sides_die_stays_hidden_after_init():
    assert shown("init Red 4") == "init Red ..."


def test_completion_knows_the_short_forms():
    assert completions("init ", state_of(), "en") == ["Red", "Blue"]
    assert "crit" in completions("za f aj 64 e 2 ", state_of("initiative Red"), "en")


def test_a_move_with_no_figure_needs_rough_measuring():
    steps = (Speed(30), Turn("port"), Turn("port"), Move(None), Attack("guns", "Ajax", 7))
    assert parse("za v30 p p m f aj 7", state_of("measure rough", placed=True)) == Act("Zara", steps)
    with pytest.raises(Refusal):
        parse("za m", state_of(placed=True))


@pytest.mark.parametrize("step", ["v30", "m 5", "nonsense 3"])
def test_odds_refuses_a_step_before_the_shot(step):
    assert Game().refusal(f"odds Alpha {step} f Xray 64 7").code == "bad_order"


def test_a_ship_called_m_goes_before_a_move_with_no_figure():
    game = state_of("measure rough", red=("Played", "M"), placed=True)
    assert parse("played m done", game) == parse('played "M" done', game)


COUNTED = {
    "za v30 3sb m f aj 7": "za v30 sb sb sb m f aj 7",
    "za 2P 2dx": "za p p sb sb",
    "za f aj 7 2sx": "za f aj 7 p p",
    "za f aj 2p": "za f aj p p",
    "za 45 38 2p": "za 45 38 p p",
    "2p m": "p p m",
}


@pytest.mark.parametrize("typed", COUNTED)
def test_turns_may_be_counted(typed):
    game = state_of("measure rough; initiative Red; za", placed=True)
    assert parse(typed, game) == parse(COUNTED[typed], game)


def test_a_count_of_turns_yields_to_a_name_and_takes_no_angle():
    game = state_of(blue=("Escort 2P", "Escort 3P"))
    assert parse("za f escort 2p r40 5", game) == parse('za f "Escort 2P" r40 5', game)
    with pytest.raises(Refusal):
        parse("za 2sb 10", game)
