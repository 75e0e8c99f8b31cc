"""Set-up, the three phases, victory and the referee's own orders. rulings.py has the set-up."""

import pytest

from rulings import Case, EmptyTable, anna, battle, bea, cases, fact, no, refused, rule, says, state, unit
from support import Game, scenario, ship, write

ADMIRALS = {"Anna": {"admiral": 1}, "Cora": {"admiral": 2}, "Bea": {"admiral": 1}}
HOUSE_TIMERS = ["director", "rudder", "fire", "reload", "sinking"]
OF_A_CARD = ["category", "length", "beam", "card_speed", "card_hull", "armour", "card_coefficient", "die", "torpedo"]
OF_A_CARD += ["secondary", "card_planes", "card_mines", "radar", "fixed", "points"]
DECKS = "deck Red Cora, Anna; deck Blue Dora, Bea; initiative Red"


def strict(lines, *checks, **set_up):
    """Make a case that starts in the first tactical phase of the strict sequence."""
    return Case(lines, *checks, start="", **set_up)


INITIATIVE = {
    "the best admiral is added": strict(
        "initiative 3 5",
        says("initiative_roll initiative_roll initiative_won"),
        fact("initiative_roll", side="Red", roll=3, rolled=False, bonus=2, total=5),
        fact("initiative_roll", 1, side="Blue", roll=5, bonus=1, total=6),
        fact("initiative_won", side="Blue", turn=1),
        state(phase="operational", to_play="Blue"),
        units=ADMIRALS,
    ),
    "or all of them": strict(
        "initiative 3 5", fact("initiative_roll", bonus=3), units=ADMIRALS, rules="admiral_value: sum"
    ),
    "or none": strict(
        "initiative 3 4", fact("initiative_roll", bonus=0), units=ADMIRALS, rules="initiative_adds_admiral: no"
    ),
    "a tie goes to the better admiral": strict(
        "initiative 3 4", fact("initiative_tie", high=2, low=1), state(to_play="Red"), units=ADMIRALS
    ),
    "and then to a new roll": strict(
        "initiative 3 3 1 2",
        says("initiative_roll initiative_roll initiative_again initiative_roll initiative_roll initiative_won"),
        state(to_play="Blue"),
    ),
    "which needs its dice": strict(
        "initiative 3 3", refused("die_needed", owner="Red", die="d6", purpose="initiative"), roll=False
    ),
    "both of them": strict("initiative 3", refused("die_needed", owner="Blue"), roll=False),
    "we roll them otherwise": strict("initiative", fact("initiative_roll", rolled=True)),
    "only once a turn": strict("initiative Red; initiative Blue", refused("wrong_phase.tactical", turn=1)),
    "one side's die": strict(
        "initiative Blue 4", says("initiative_die_in"), fact("initiative_die_in", side="Blue", other="Red")
    ),
    "and then the other's": strict(
        "initiative Blue 4; initiative Red 2",
        fact("initiative_roll", side="Red", roll=2),
        fact("initiative_roll", 1, side="Blue", roll=4, rolled=False),
        state(to_play="Blue"),
    ),
    "in either order": strict(
        "initiative Red 4; initiative Blue 2", fact("initiative_roll", roll=4), state(to_play="Red")
    ),
    "a lone die is the missing one": strict("initiative Red 4; initiative 5", state(to_play="Blue")),
    "whichever that is": strict("initiative Blue 4; initiative 5", state(to_play="Red")),
    "a side's die is final": strict(
        "initiative Red 4; initiative Red 5", refused("wrong_phase.die_in", side="Red", other="Blue")
    ),
    "against a pair too": strict("initiative Blue 4; initiative 1 2", refused("wrong_phase", side="Blue", other="Red")),
    "a side's missing die": strict(
        "initiative Blue roll", refused("die_needed", owner="Blue", purpose="initiative"), roll=False
    ),
    "after a tie both give another": strict(
        "initiative Red 4; initiative Blue 4; initiative Blue 1", says("initiative_die_in")
    ),
    "the dice are gone by the next turn": strict(
        "initiative Red 4; initiative Blue 4; initiative Red 4; initiative Blue; steady; time; deck Red Anna, Cora",
        says("deck_entered"),
    ),
    "no side's die once it is settled": strict("initiative Red; initiative Red 4", refused("wrong_phase.tactical")),
}


@cases(INITIATIVE)
def test_the_initiative(case):
    case.check()


CARDS = {
    "a deck": strict("deck Blue Dora, Bea", fact("deck_entered", side="Blue", cards=2)),
    "it has every unit": strict("deck Red Anna", refused("bad_deck", side="Red", given=1, units=["Anna", "Cora"])),
    "that is in action": strict("hit Cora 40; deck Red Anna", fact("deck_entered", cards=1)),
    "its side's die fixes it": strict(
        "initiative Red 3; deck Red Anna, Cora", refused("wrong_phase.deck_fixed", side="Red")
    ),
    "but not the other's": strict("initiative Red 3; deck Blue Bea, Dora", says("deck_entered")),
    "it comes before the initiative": strict("initiative Red; deck Red Anna, Cora", refused("wrong_phase.tactical")),
    "the top card is turned": strict(
        f"{DECKS}; next", says("card_turned"), fact("card_turned", side="Red", unit="Cora"), state(active="Cora")
    ),
    "then the other side's": strict(f"{DECKS}; next; next", says("ran_on card_turned"), state(active="Dora")),
    "no other may act": strict(f"{DECKS}; Anna", refused("not_top_card", unit="Anna", side="Red")),
    "a late arrival comes last": strict(f"{DECKS}; add Red Zara; Cora; Dora; Anna; Bea; next", state(active="Zara")),
    "a side with no deck is told to play": strict(
        "deck Red Cora, Anna; initiative Blue; next", says("to_play"), fact("to_play", side="Blue")
    ),
    "a deck lasts one turn": strict(f"{DECKS}; steady; time; initiative Red; Anna; Bea", state(active="Bea")),
    "the last card": strict(f"{DECKS}; Cora; Dora; Anna; Bea; next", says("ran_on all_acted"), state(phase="time")),
    "none is left": strict("initiative Red; steady; next", refused("wrong_phase.time")),
    "none is turned before the initiative": strict("next", refused("wrong_phase.initiative", turn=1)),
    "steady follows the decks": strict(
        f"{DECKS}; steady",
        says("held_steady " * 4 + "all_acted"),
        *(fact("held_steady", at, unit=name, cm=20) for at, name in enumerate(("Cora", "Dora", "Anna", "Bea"))),
    ),
    "it ends an open activation first": strict("initiative Red; Anna m5; steady", fact("ran_on", unit="Anna", cm=15)),
    "it needs the initiative": strict("steady", refused("wrong_phase.initiative")),
    "but not in the loose sequence": strict("sequence loose; steady", state(phase="time")),
}


@cases(CARDS)
def test_decks_and_cards(case):
    case.check()


ACTIVATIONS = {
    "a name opens one": strict("initiative Red; Anna", says("activated"), fact("activated", unit="Anna", left=20)),
    "and again tells what is left": strict("initiative Red; Anna m5; Anna", fact("activated", unit="Anna", left=15)),
    "her name with steps goes on": strict("initiative Red; Anna m5; Anna m5", says("moved"), anna(x=110)),
    "the sides alternate": strict(
        "initiative Red; Anna; Cora", refused("not_your_go", unit="Cora", side="Blue", units=["Bea", "Dora"])
    ),
    "a refusal says when a run-out caused it": strict(
        "initiative Red; place Cora 80 70 e; place Dora 100 50 e; Cora; Bea f Anna 5",
        refused("no_line_of_sight"),
        fact("after_run_out", unit="Cora"),
    ),
    "and not when it would be refused anyway": strict(
        "initiative Red; Anna; Bea m21", refused("move_too_far"), says("")
    ),
    "spare cards are played in a row": strict("hit Dora 40; initiative Blue; Bea; Anna; Cora", state(active="Cora")),
    "once a turn": strict("initiative Red; Anna; Bea; Anna", refused("already_activated", unit="Anna")),
    "not before the initiative": strict("Anna", refused("wrong_phase.initiative", turn=1)),
    "nor steps with no name": strict("m5", refused("wrong_phase.initiative")),
    "they need an open activation": strict("initiative Red; m5", refused("no_activation")),
    "in the loose sequence too": strict("sequence loose; m5", refused("no_activation")),
    "nothing follows done": strict("initiative Red; Anna done m5", refused("no_activation.after_done")),
    "a wreck has no go": strict("hit Anna 40; initiative Red; Anna", refused("out_of_action", status="wreck")),
    "damage ends her go": strict(
        "initiative Red; Anna m5; hit Anna 40", state(active=None, to_play="Blue"), anna(x=105)
    ),
    "the first to act starts a loose turn": strict(
        "sequence loose; Bea", says("initiative_won activated"), fact("initiative_won", side="Blue")
    ),
    "a late shot in it": Case(
        "Anna done; Bea m5; Anna f Bea 5 done", says("ran_on shot hull_lost"), state(active=None)
    ),
    "but no late move": Case("Anna done; Anna f Bea 5 m1", refused("already_activated")),
    "nor a late done": Case("Anna done; Anna done", refused("already_activated")),
    "and none in the strict one": strict("initiative Red; Anna done; Anna f Bea 5", refused("already_activated")),
    "forced, it is an extra": strict(
        "initiative Red; Anna done; Bea m5; force Anna f Bea 5",
        says("forced out_of_turn shot hull_lost"),
        fact("out_of_turn", unit="Anna"),
        state(active="Bea", distance_left=15),
    ),
    "with no distance of its own": strict(
        "initiative Red; Anna done; force Anna m5", fact("overruled", code="move_too_far"), anna(x=125)
    ),
    "nor a change of speed": strict(
        "initiative Red; Anna done; force Anna v25", fact("overruled", code="speed_too_late")
    ),
    "her name alone reopens nothing": strict("initiative Red; Anna done; force Anna; v25", refused("speed_too_late")),
    "nor gives her a new move": strict("initiative Red; Anna done; force Anna", fact("activated", left=0)),
    "before the initiative it spends no attack": strict(
        "force Anna f Bea 5", anna(attacked=False, acted=False), state(phase="tactical")
    ),
    "an extra may win": strict(
        "hit Dora 40; initiative Red; Anna done; Bea; force Anna f Bea damage 40", state(winner="Red", active=None)
    ),
    "steps after the winning shot are dropped": Case(
        "hit Dora 40; Anna f Bea damage 40 m99", says("shot_by_hand hull_lost wrecked won dropped")
    ),
    "a lucky roll of ours excuses no illegal step": Case(
        "hit Dora 40; hit Bea 39; Anna f Bea m99", refused("move_too_far")
    ),
    "done is no loss": Case("hit Dora 40; Anna f Bea damage 40 done", no("dropped")),
    "a run-out that ends the game drops the next line": Case(
        "hit Cora 40; place Anna 230 50 e; Anna; Bea m5", says("ran_on left_table won dropped"), bea(x=100)
    ),
    "and a late shot": Case(
        "hit Cora 40; place Anna 230 50 e; Bea done; Anna; Bea f Anna 5", says("ran_on left_table won dropped")
    ),
    "a name alone loses nothing by it": Case("hit Cora 40; place Anna 230 50 e; Anna; Bea", no("dropped")),
}


@cases(ACTIVATIONS)
def test_activations(case):
    case.check()


TIME_PHASES = {
    "nothing to count": Case(
        "steady; time",
        says("time_phase nothing_counted new_turn"),
        fact("time_phase", turn=1),
        fact("new_turn", turn=2),
        state(turn=2, phase="tactical", to_play=None),
        anna(acted=False),
    ),
    "everybody acts first": strict(
        "initiative Red; Anna; time", refused("wrong_phase.waiting", units=["Cora", "Bea", "Dora"]), says("")
    ),
    "forced, they hold steady": strict("initiative Red; force time", fact("overruled"), bea(x=120)),
    "it needs the initiative": strict("time", refused("wrong_phase.initiative")),
    "wrecks, fires and then timers": Case(
        "set Anna fire 2; hit Dora 40; steady; time",
        says("time_phase counted burning hull_lost counted new_turn"),
        fact("counted", unit="Dora", timer="sinking", phases=1),
        fact("burning", unit="Anna", critical="fire", provenance=["house", ""]),
        fact("counted", 1, unit="Anna", timer="fire", phases=1),
        anna(hull=38),
    ),
    "a timer ends": Case("set Anna rudder 1; time", fact("timer_ended", unit="Anna", timer="rudder"), no("burning")),
    "a wreck sinks": Case(
        "hit Bea 40; mark Bea oil; time; time", fact("sunk", unit="Bea"), bea(status="sunk", timers={}, markers={})
    ),
    "a fire's wreck starts counting next time": Case("hit Bea 38; set Bea fire 3; time", bea(timers={"sinking": 2})),
    "a ship that has left does not burn": Case("set Dora fire 2; Dora withdraw; time", unit("Dora", hull=40)),
    "markers count down, or stay": Case(
        "mark Anna oil; mark Anna flare 3; mark Anna flag 1; time", anna(markers={"oil": None, "flare": 2})
    ),
    "a reminder is set": Case(
        "timer 3 Dawn; timer 1 Dusk",
        fact("reminder_set", text="Dusk", phases=1),
        state(reminders=[{"text": "Dawn", "phases": 3}, {"text": "Dusk", "phases": 1}]),
    ),
    "and comes back": Case(
        "timer 3 Dawn; timer 1 Dusk; time",
        fact("reminder_counted", text="Dawn", phases=2),
        fact("reminder", text="Dusk", phases=0),
        no("nothing_counted"),
        state(reminders=[{"text": "Dawn", "phases": 2}]),
    ),
    "it needs a phase to wait": Case("timer 0 Dusk", refused("bad_number")),
    "none is run once the game is won": Case("hit Cora 40; place Anna 230 50 e; time", no("time_phase"), state(turn=1)),
}


@cases(TIME_PHASES)
def test_the_time_phase(case):
    case.check()


BURNING = "hit Cora 40; hit Anna 38; set Anna fire 2"
VICTORIES = {
    "the last ship is wrecked": Case(
        "hit Bea 40; hit Dora 40", fact("won", side="Red", cause="fleet"), state(phase="over", to_play=None)
    ),
    "or withdraws": Case("hit Anna 40; Cora withdraw", state(winner="Blue")),
    "both in one time phase": Case(
        f"{BURNING}; hit Dora 40; hit Bea 38; set Bea fire 2; time", fact("drawn", side="draw"), state(turn=1)
    ),
    "then nothing more is played": Case("hit Bea 40; hit Dora 40; Anna", refused("game_over")),
    "it is said once": Case("hit Bea 40; hit Dora 40; note well", says("noted"), fact("noted", text="well", phases=0)),
    "a correction resumes it": Case(
        "hit Bea 40; hit Dora 40; set Bea hull 1", says("corrected refloated game_resumed"), state(winner=None, turn=1)
    ),
    "in the next turn, if its time phase was run": Case(f"{BURNING}; time; set Anna hull 5", fact("new_turn", turn=2)),
    "and only that once": Case(f"{BURNING}; time; set Anna hull 5; hit Anna 5; set Anna hull 5", state(turn=2)),
    "the referee's word": Case("Anna; end Blue", fact("won", side="Blue", cause="referee"), state(active=None)),
    "no correction undoes that": Case("end draw; set Bea hull 0; set Dora hull 0", state(winner="draw")),
    "by hull": Case(
        "hit Anna 10; hit Bea 9; end",
        says("score score won"),
        fact("score", side="Red", kept=70, total=80, percent=87.5),
        fact("score", 1, side="Blue", kept=71, total=80, percent=88.8),
        fact("won", side="Blue", cause="score"),
    ),
    "the share counts, not the hull": Case("hit Bea 1; end", state(winner="Red"), cards={"Bea": {"hull": 100}}),
    "a withdrawn ship counts half": Case("hit Cora 5; Cora withdraw; end", fact("score", kept=57.5)),
    "equal shares draw": Case("end", fact("drawn", cause="score")),
    "before the last turn": Case("time", state(winner=None, last_turn=2), keys={"turns": 2}),
    "after it": Case("hit Bea 1; time; time", state(winner="Red", turn=2), no("new_turn"), keys={"turns": 2}),
    "a fleet's loss in it is not scored": Case(f"{BURNING}; time", no("score"), keys={"turns": 1}),
}


@cases(VICTORIES)
def test_victory(case):
    case.check()


WORDS = {
    "an unknown field lists those that there are": Case(
        "set Anna paint 3",
        refused(
            "bad_order", fields=["hull", "speed", "max", "coefficient", "admiral", "status", *HOUSE_TIMERS, *OF_A_CARD]
        ),
    ),
    "hull": Case("set Anna hull 12", says("corrected"), fact("corrected", unit="Anna", field="hull", value=12)),
    "up to her card's": Case("hit Anna 5; set Anna hull 40", anna(hull=40)),
    "not over it": Case("set Anna hull 41", refused("bad_number.hull", unit="Anna", hull=41, limit=40)),
    "nor below zero": Case("set Anna hull -1", refused("bad_number.negative", text=-1)),
    "none is a wreck": Case("set Anna hull 0", anna(status="wreck", hull=0, timers={"sinking": 2})),
    "a wreck stays as she is": Case("hit Anna 40; time; set Anna hull 0", anna(timers={"sinking": 1})),
    "a sunk ship is refloated": Case(
        "hit Anna 40; time; time; set Anna hull 3", fact("refloated", unit="Anna"), anna(status="afloat", acted=False)
    ),
    "her card waits once all are turned": Case("hit Anna 40; steady; set Anna hull 3", state(phase="time")),
    "and she has no second go": Case("Anna done; hit Anna 40; set Anna hull 3", anna(acted=True)),
    "speed keeps to her maximum": Case("set Anna speed 31", refused("over_max_speed")),
    "a wreck has none": Case("hit Anna 40; set Anna speed 1", refused("out_of_action")),
    "coefficient": Case("set Anna coefficient 0", anna(coefficient=0)),
    "admiral": Case("set Anna admiral 3", anna(admiral=3)),
    "a timer is put out": Case("set Anna fire 2; set Anna reload 1; set Anna fire 0", anna(timers={"reload": 1})),
    "a wreck has no other": Case("hit Anna 40; set Anna fire 2", refused("out_of_action")),
    "her sinking": Case("hit Anna 40; set Anna sinking 5", anna(timers={"sinking": 5})),
    "at once": Case("hit Anna 40; set Anna sinking 0", anna(status="sunk")),
    "or not yet": Case("hit Anna 40; time; time; set Anna sinking 1", anna(status="wreck")),
    "only a wreck sinks": Case("set Anna sinking 1", refused("bad_order.not_a_wreck", unit="Anna")),
    "nor one that has left": Case("Cora withdraw; set Cora sinking 1", refused("bad_order.not_a_wreck")),
    "zero does nothing to another": Case("set Anna sinking 0", anna(status="afloat")),
    "withdrawn": Case("set Anna status withdrawn", anna(status="withdrawn")),
    "and back": Case("Cora withdraw; set Cora status afloat", fact("refloated"), unit("Cora", status="afloat")),
    "afloat already": Case("set Anna status afloat", says("corrected")),
    "a wreck needs hull": Case("hit Anna 40; set Anna status afloat", refused("bad_order.status", unit="Anna")),
    "mines": Case("use mines; Anna lay; set Anna mines 5", anna(mines=5), cards={"Anna": {"mines": 2}}),
    "planes": Case("use aircraft; set Anna planes 1", anna(planes=1), cards={"Anna": {"planes": 3}}),
    "only if she has some": Case("use aircraft; set Anna planes 1", refused("bad_order.field", word="planes")),
    "a wreck cannot be hit": Case("hit Anna 40; hit Anna 1", refused("out_of_action")),
    "a marker": Case(
        "mark Anna oil", fact("marked", unit="Anna", marker="oil", phases=0), fact("marker_unused", marker="oil")
    ),
    "for a while": Case("mark Anna oil 2", fact("marked_for", phases=2), anna(markers={"oil": 2})),
    "one that a modifier asks for": Case(
        "mark Anna oil", says("marked"), rules="modifiers: {x: {value: 1, when: {target_has: oil}}}"
    ),
    "or a module": Case("use evasion; mark Anna evading", says("marked")),
    "removed": Case("mark Anna oil; unmark Anna oil", says("unmarked"), anna(markers={})),
    "if she has it": Case("unmark Anna oil", refused("bad_order.no_marker", unit="Anna", marker="oil")),
    "a timer is no marker": Case("mark Anna fire", refused("bad_order.marker_is_timer", unit="Anna", marker="fire")),
    "nor is a module's": Case("use aircraft; mark Anna rearm", refused("bad_order.marker_is_timer")),
    "the tape": Case("end Red; tape", says("on_tape"), anna(x=None)),
    "strict": Case("sequence strict", says("option_strict"), state(sequence="strict")),
    "loose": strict("sequence loose", says("option_loose"), state(sequence="loose")),
    "real dice": Case("dice real", says("option_real"), state(dice="real")),
    "any dice": Case("dice real; dice any", says("option_any"), state(dice="any")),
    "the computer": Case("computer Blue", fact("computer_commands", side="Blue")),
    "and no more": Case("computer Blue; computer none", says("computer_off")),
    "modules": Case(
        "use smoke, night", fact("modules_on", modules=["smoke", "night"]), state(modules=["smoke", "night"])
    ),
}


@cases(WORDS)
def test_the_referees_word(case):
    case.check()


SET_UP = {
    "a formation": strict(
        "formation Anna, Cora",
        fact("formed", units=["Anna", "Cora"], knots=16),
        anna(speed=16),
        cards={"Cora": {"speed": 25}},
    ),
    "a wreck in it stays stopped": strict("hit Cora 40; formation Anna, Cora", unit("Cora", speed=0)),
    "of one side": strict("formation Anna, Bea", refused("bad_order.mixed_formation")),
    "before the initiative": Case("formation Anna, Cora", refused("wrong_phase.set_up")),
    "of the first turn": Case("time; formation Anna, Cora", refused("wrong_phase.set_up")),
    "the smallest table": strict("table 180 120", says("table_set"), fact("table_set", x=180, y=120)),
    "the largest": strict("table 180 240", says("table_set")),
    "too small": strict(
        "table 119 180", fact("warn_table", size="119 x 180", smallest="120 x 180", largest="240 x 180")
    ),
    "too large": strict("table 241 180", says("table_set warn_table")),
    "edges follow it": strict("table 200 180; place Anna e10 n20 n", anna(x=190, y=160)),
    "a reinforcement": Case(
        "add Blue Zara", says("enlisted"), fact("enlisted", side="Blue", units=["Zara"]), unit("Zara", acted=False)
    ),
    "one after the last card waits": Case("steady; add Blue Zara", state(phase="time")),
    "a fort brings its module": Case(
        "use smoke; add Blue Faro class Heavy Fort", fact("modules_on", modules=["forts"])
    ),
    "there are two sides": strict("side Green: Zara", refused("bad_order.sides_full", sides=["Red", "Blue"])),
    "one ship placed": strict("place Anna 250 50 n", says("placed"), fact("placed", unit="Anna", to=[250, 50, 0])),
    "a line astern": strict("place Anna, -, Cora 50 50 e", unit("Cora", x=20, y=50, heading=90)),
    "abreast": strict("place Anna, Cora 50 50 e abreast 12", unit("Cora", x=50, y=38)),
    "a line off the table": strict("place Anna, Cora 14.9 50 e", fact("warn_off_table", unit="Cora")),
    "or on its edge": strict("place Anna, Cora 15 50 e", says("placed placed")),
    "a bow on land": strict(
        "island Rock 57 50 2; place Anna, Cora 50 50 e", fact("warn_on_island", unit="Anna", island="Rock")
    ),
    "a stern on land": strict("island 28 50 2; place Anna, Cora 50 50 e", fact("warn_on_island", unit="Cora")),
    "both clear": strict("island 57.1 50 2; island 27.9 50 2; place Anna, Cora 50 50 e", says("placed placed")),
    "a line over another ship": strict("place Anna, Cora 100 90 e", fact("warn_overlap", unit="Anna", others=["Bea"])),
    "a rough set-up warns of one ship too": strict("measure rough; place Anna 250 50 n", fact("warn_off_table")),
    "but not in play": Case("measure rough; place Anna 250 50 n", says("placed")),
    "nor in a later turn": Case("measure rough; time; place Anna 250 50 n", says("placed")),
    "a round island": strict("island 30 40 5", fact("island_added", island="#1", x=30, y=40, radius=5)),
    "an outline": strict(
        "island 30 40 5; island 10 10, 30 10, 30 20", fact("island_outlined", island="#2", x=20, y=15, corners=3)
    ),
}


@cases(SET_UP)
def test_setting_up(case):
    case.check()


def test_a_scenario_opens_with_a_warning_for_each_bad_berth():
    red, blue = [ship("Anna", (-1, 50)), ship("Cora", (50, 50))], [ship("Bea", (50, 52)), ship("Dora", (90, 90))]
    path = scenario(red, blue, table=[300, 180], islands=[{"centre": [90, 90], "radius": 1}], turns=3)
    outcome = rule(EmptyTable(), f"scenario {path}")
    for check in (
        fact("last_turn", turn=3),
        fact("warn_table"),
        fact("warn_off_table", unit="Anna"),
        fact("warn_overlap", unit="Bea", others=["Cora"]),
        fact("warn_on_island", unit="Dora"),
    ):
        check(outcome)


def test_an_admiral_is_rolled_as_the_game_opens():
    path = scenario([ship("Anna") | {"admiral": "roll"}], [ship("Bea")])
    outcome = rule(EmptyTable(), f"scenario {path}")
    value = (next(each.roll for each in outcome.facts if each.key == "admiral_rolled") + 1) // 2
    fact("admiral_rolled", unit="Anna", die="d6", rolled=True, value=value)(outcome)
    anna(admiral=value)(outcome)
    refused("die_needed.admiral", owner="Anna", die="d6", purpose="admiral")(
        rule(EmptyTable(roll=False), f"scenario {path}")
    )


def test_play_needs_two_sides_with_different_names():
    game = EmptyTable()
    rule(game, "side Red: Zara*2")
    refused("wrong_phase.no_sides")(rule(game, "initiative"))
    refused("bad_order")(rule(game, "side Red: Ajax"))
    assert (game.state["winner"], game["Zara"]["admiral"], game["Zara"]["speed"]) == (None, 2, 21)


@pytest.mark.parametrize(
    ("card", "lines", "values"),
    [
        ("hull: 50", "hit Zara 3", {"hull": 47}),
        ("hull: 3", "hit Zara 3", {"hull": 1}),
        ("hull: 50", "hit Zara 43", {"hull": 0}),
        ("coefficient: 7", "set Zara coefficient 3", {"coefficient": 5}),
        ("coefficient: 1", "set Zara coefficient 3", {"coefficient": 0}),
        ("speed: 22", "set Zara max 30", {"max_speed": 20, "speed": 20}),
    ],
)
def test_a_reloaded_card_keeps_the_damage_taken(card, lines, values):
    """Zara's card has hull 43, coefficient 5 and speed 32."""
    game = Game(lines, "training", ships=[write("ships.yaml", "ships: {Zara: {hull: 43}}")])
    write("ships.yaml", f"ships: {{Zara: {{{card}}}}}")
    outcome = rule(game, "rules reload")
    fact("reloaded", cards=1, rules="House rules")(outcome)
    unit("Zara", **values)(outcome)


@pytest.mark.parametrize(
    ("limit", "most", "order"),
    [
        ("turn.setup.MAX_FLEET", 3, "add Red Ship{} class Zara"),
        ("modules.islands.MAX_ISLANDS", 1, "island {} 5 1"),
        ("modules.areas.MAX_ZONES", 1, "shoal {} 5 1"),
    ],
)
def test_a_game_holds_so_many_and_no_more(limit, most, order, monkeypatch):
    game = battle(keys={"minefields": [{"centre": [9, 9], "radius": 1, "side": "Red", "hidden": True}]})
    monkeypatch.setattr(f"admiral_ref.rules.{limit}", most)
    game.give(order.format(1))
    refused("bad_order.too_many", limit=most)(rule(game, order.format(2)))


def test_a_reloaded_ruleset_switches_its_modules_on():
    game = battle(rules="name: Mine")
    write("rules.yaml", "modules: [smoke]")
    fact("modules_on", modules=["smoke"])(rule(game, "rules reload"))
