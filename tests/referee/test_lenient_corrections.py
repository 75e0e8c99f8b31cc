"""`fix N roll`, `force fix`, `void`, `insert` and `swap`. All ships have the plain CARD, so at 50 cm a 5 does 10."""

from pathlib import Path

import pytest

from support import Game, admiral, scenario, ship

TURN = "initiative Red; Anna f Bea r50 5; Bea f Cora r50 6; Cora f Dora r50 7; Dora f Anna r50 8 crit 2"


def battle(lines=TURN, placed=False, **options):
    def unit(name, x, y, **values):
        return ship(name, (x, y) if placed else None, 90, **values)

    path = scenario(
        [unit("Anna", 20, 50), unit("Cora", 20, 30)], [unit("Bea", 20, 100), unit("Dora", 20, 120, die="d8")]
    )
    Path("g.jsonl").unlink(missing_ok=True)
    return Game(lines, path, save="g.jsonl", **options)


def hulls(game):
    """Of Anna, Cora, Bea and Dora, once `verify` and `export` are seen to agree."""
    assert "no difference" in admiral("verify", "g.jsonl").out
    assert (
        admiral("run", "-", "--no-roll", "--json", stdin=admiral("export", "g.jsonl").out).json["state"] == game.state
    )
    return [unit["hull"] for unit in game.state["units"]]


def marks(game):
    return {line["line"]: line["marks"] for line in game.give("log all").answer if line["marks"]}


CORRECTIONS = {
    "note nothing": [27, 29, 30, 28],
    "fix 2 roll 8": [27, 29, 27, 28],
    "fix 2 8": [27, 29, 27, 28],
    "fix 2 r62": [27, 29, 40 - 7, 28],
    "fix 2 r62 end-on": [27, 29, 40, 28],
    "fix 2 roll 9 crit 6": [27, 40 - 9, 40 - 2 * 14, 28],  # crippled, Bea fires with -2
    "fix 2 damage 1": [27, 29, 39, 28],
    "correggi ultimo dado 5": [30, 29, 30, 28],
    "void 2": [27, 29, 40, 28],
    "cancella 3": [27, 40, 30, 28],
    "force fix 2 Cora f Dora r50 5": [27, 29, 40, 30],
    "insert 3 hit Bea 20": [27, 40 - 9, 10, 28],
    "inserisci 6 hit Bea 1": [27, 29, 29, 28],
    "swap Anna Cora from 4": [40, 16, 30, 40],
    "scambia Anna Cora da 2": [29, 27, 30, 28],
}


@pytest.mark.parametrize("correction", CORRECTIONS)
def test_a_correction_and_its_undo(correction):
    game = battle()
    before = game.state
    game.give(correction)
    assert hulls(game) == CORRECTIONS[correction]
    game.give("undo")
    assert game.state == before


def test_what_a_plain_fix_cannot_do_in_the_strict_sequence():
    lines = """side Italy: zara, fiume, pola
    side Britain: warspite, ajax, orion
    initiative 1 6
    war f za r60 4
    za f aj r50 5
    aj f fi r50 5
    fi f or r50 5
    or
    po f or r50 4
    expect refusal not_your_go: fix 5 note void
    swap za fi from 5
    void 5
    expect aj hull 33
    steady
    time"""
    assert admiral("run", "-", "--json", stdin=lines).json["state"]["turn"] == 2


def test_a_void_line_keeps_its_number_and_can_be_given_again():
    game = battle(f"{TURN}; void 3")
    line = game.give("log all").answer[2]
    assert (line["line"], line["order"], line["marks"], line["attack"]) == (
        3,
        "Bea fire Cora range 50 roll 6",
        ["void"],
        None,
    )
    game.give("fix 3 roll 5")
    assert (hulls(game)[1], marks(game)) == (30, {3: ["fixed"]})


@pytest.mark.parametrize("line", [1, 2, 3, 5])
def test_a_side_initiative_or_time_line_cannot_be_void(line):
    script = f"side A: zara\nside B: ajax\ninitiative A\nsteady\ntime\nexpect refusal bad_order: void {line}\nvoid 4"
    assert admiral("run", "-", "--json", stdin=script).json["state"]["turn"] == 2


def test_an_attack_by_or_at_a_wreck_is_struck_and_the_rest_of_its_line_stands():
    game = battle("initiative Red; Anna; Bea m5 f Anna r50 6 done; Cora v25 f Bea r50 7; Dora", placed=True)
    ruling = game.give("insert 3 hit Bea 40").text
    assert ruling.count("struck out") == 2
    assert (hulls(game), game["Cora"]["speed"], game["Bea"]["x"]) == ([40, 40, 0, 40], 25, 25)
    assert marks(game) == {3: ["correction", "inserted"], 4: ["struck"], 5: ["struck"]}
    assert game.give("force fix 3 hit Bea 1").text.count("stands again") == 2
    assert hulls(game) == [29, 40, 40 - 1 - 11, 40]  # at 25 knots, Cora fires with -1


def test_lines_after_an_earlier_end_are_struck_until_it_is_put_right():
    game = battle(f"hit Dora 40; {TURN.rpartition(';')[0].replace('Dora', 'Bea')}; time; hit Anna 1; note dusk")
    game.give("force fix 3 damage 40")
    assert (game.state["winner"], game.state["turn"], hulls(game)) == ("Red", 1, [40, 40, 0, 0])
    assert [line for line in marks(game) if "struck" in marks(game)[line]] == [4, 5, 6, 7, 8]
    game.give("fix 3 roll 5")
    assert (game.state["winner"], game.state["turn"], hulls(game)) == (None, 2, [39, 29, 18, 0])


@pytest.mark.parametrize("rest", ["Dora; Cora; time", "steady; time", "sequence loose; time"])
def test_a_unit_that_is_no_longer_a_wreck_stays_where_she_lay(rest):
    game = battle(f"hit Bea 30; initiative Red; Anna f Bea r50 5; {rest}; initiative Red; steady; time", placed=True)
    assert game["Bea"]["status"] == "sunk"
    game.give("force fix 3 roll 4; force fix 1 hit Bea 29")
    assert (hulls(game)[2], game["Bea"]["x"], game["Dora"]["x"]) == (11 - 5, 20, 60)
    game.give("initiative Red; steady")
    assert game["Bea"]["x"] == 40


def test_a_unit_with_no_line_holds_steady_and_moves_are_not_checked_again():
    game = battle(
        "initiative Red; Anna v30; Bea m10 p; Cora; Dora; time; initiative Red; Anna v30 m30 done", placed=True
    )
    game.give("void 3; force fix 2 Anna v10")
    assert (hulls(game), game["Bea"]["x"], game["Anna"]["x"]) == ([40] * 4, 40, 20 + 10 + 30)


def test_a_line_with_no_name_stays_with_its_ship_or_follows_a_fix():
    game = battle("initiative Red; Anna done; Bea; Cora; f Dora r50 7")
    assert "Cora" in game.give("void 4; why 5").text.partition("fires")[0]
    game = battle("initiative Red; Anna; f Dora r50 7")
    assert "Cora" in game.give("force fix 2 Cora; why 3").text.partition("fires")[0]


def test_a_die_that_is_newly_needed_is_like_any_other():
    lines = "initiative Blue; Bea f Anna r50 9 crit 1; Anna; Dora"
    assert battle(lines, roll=False).refusal("swap Bea Dora from 2").code == "die_needed"
    game = battle(lines)
    game.give("swap Bea Dora from 2")
    attack = game.give("log all").answer[1]["attack"]
    assert (attack["attacker"], attack["die"]) == ("Dora", "d8") and 1 <= attack["roll"] <= 8


def test_orders_for_a_unit_that_no_longer_exists_are_struck():
    script = """side A: zara, soldati, soldati
    side B: ajax
    place soldati, soldati b, zara 60 90 n
    deck A soldati b, zara, soldati
    initiative A
    next
    f ajax r10 3
    ajax f soldati b r20 3
    force fix 1 side Italia: zara, soldati
    expect ajax hull 33
    expect soldati hull 17
    expect zara y 60
    force fix 1 side Italia: zara, soldati, soldati
    log all"""
    found = admiral("run", "-", "--json", "--save", "g.jsonl", stdin=script).json
    assert [line["attack"] and line["attack"]["target"] for line in found["orders"][-1]["answer"][-2:]] == [
        "Ajax",
        "Soldati B",
    ]
    assert "no difference" in admiral("verify", "g.jsonl").out


def test_the_new_line_itself_must_be_possible_though_it_may_be_out_of_turn():
    game = battle("initiative Red; Anna; Bea; Cora")
    assert game.refusal("insert 3 Dora m99").code == "move_too_far"
    assert game.refusal("force fix 3 Bea f Anna r99 5").code == "out_of_range"
    assert "no attack" in game.refusal("fix 2 roll 5").message
    game.give("insert 4 Anna f Bea r50 5")
    assert hulls(game)[2] == 30


def test_a_deck_stays_secret_through_every_correction():
    game = battle("note first; deck Red Cora, Anna; initiative Red")
    told = [
        game.give(line).text
        for line in ("insert 1 deck Blue Dora, Bea", "swap Anna Cora from 1", "void 3", "log all", "log Dora", "undo 3")
    ]
    assert not {"Cora,", "Anna,", "Dora,"} & set(" ".join(told[:1] + told[2:]).split())


DECKS = "deck Red Anna, Cora; deck Blue Bea, Dora; initiative Red; next"


def test_next_turns_the_card_that_it_turned_on_the_table():
    game = battle(f"{DECKS}; f Bea damage 4; next; next; next; m10; time", placed=True)
    game.give("force fix 5 damage 40")
    assert (hulls(game)[2], game["Dora"]["x"]) == (0, 40)
    game = battle(f"{DECKS}; f Bea damage 40; next; next; done; time", placed=True)
    game.give("void 5")
    assert (hulls(game)[2], game["Bea"]["x"], game["Dora"]["x"]) == (40, 20, 40)


def test_a_fix_passes_on_no_line_after_the_old_ship_is_named_again():
    game = battle("sequence loose; Anna v25; Anna m5; f Dora r50 7; force fix 2 Cora v25")
    assert game.give("log all").answer[-1]["attack"]["attacker"] == "Anna"


def test_a_swap_reaches_the_lines_that_are_struck_out():
    game = battle("hit Dora 40; initiative Red; Anna f Bea r50 5; Bea f Anna r50 5; Cora f Bea r50 6")
    game.give("force fix 3 damage 40; swap Anna Cora from 3; fix 3 roll 5")
    assert hulls(game) == [40, 30, 40 - 10 - 11, 0]


def test_a_line_that_is_put_into_another_ships_move_does_not_lengthen_it():
    game = battle("initiative Red; Anna m5; m5; done; insert 3 Bea f Anna r50 5", placed=True)
    assert (hulls(game)[0], game["Anna"]["x"], game["Bea"]["x"]) == (30, 40, 40)
    game.give("force fix 1 initiative Blue")
    assert (hulls(game)[0], game["Anna"]["x"], game["Bea"]["x"]) == (30, 40, 40)


def test_a_swap_with_an_older_wreck_does_not_stop_the_other_ship():
    game = battle("hit Bea 40; initiative Red; steady; swap Bea Dora from 2", placed=True)
    assert (hulls(game)[2], game["Dora"]["x"]) == (0, 40)
