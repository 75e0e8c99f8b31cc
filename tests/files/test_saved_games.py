"""Nothing is lost: not to a crash, a full disk, a second writer or an editor."""

import errno
import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest

import admiral_ref
from admiral_ref.files.saves.seal import seal
from support import ADMIRAL, SQUADRONS, Game, admiral, write

LINES = ["initiative 6 1", "Alpha fire Xray 7 r50", "note città", "undo", "move 5"]


@pytest.fixture
def saved():
    Game(";".join(LINES), save="g.jsonl")
    return Path("g.jsonl")


def state_of(path):
    return admiral_ref.open_game(path).state()


def notes_in(path):
    return [line["order"] for line in admiral("log", path, "--json").json if line["order"].startswith("note")]


def test_new_do_status_log_and_verify():
    admiral("new", SQUADRONS, "g.jsonl")
    admiral("do", "g.jsonl", "initiative 6 1")
    admiral("do", "g.jsonl", "set", "Alpha", "speed", "0")
    admiral("do", "g.jsonl", "Alpha", "speed", "-5")
    assert admiral("do", "g.jsonl", "port", "--json", status=1).json["error"]["code"] == "turn_too_soon"
    assert admiral("status", "g.jsonl", "--json").json["units"][0]["speed"] == -5
    assert "  3  Alpha speed -5" in admiral("log", "g.jsonl").out
    assert "no difference" in admiral("verify", "g.jsonl").out


@pytest.mark.parametrize(
    "command",
    [["new", "training"], ["run", "-", "--save"], ["play", "training", "--save"], ["sheets", "training", "-o"]],
)
def test_a_game_is_never_overwritten(saved, command):
    before = saved.read_bytes()
    admiral(*command, saved, stdin="scenario training", status=2)
    assert saved.read_bytes() == before


def test_reopened_in_the_middle_of_an_activation():
    lines = "deck Red Bravo, Alpha; deck Blue Yankee, Xray; initiative Blue; hit Yankee 99; set Yankee sinking 0"
    Game(f"{lines}; next; next; move 7.5", save="g.jsonl")
    battle = admiral_ref.open_game("g.jsonl")
    assert (battle.state()["active"], battle.state()["distance_left"]) == ("Bravo", 24 - 7.5)
    assert "top card: Alpha" in battle.order("next").text


def test_a_file_cut_at_any_byte_opens_with_every_complete_order(saved):
    whole = saved.read_bytes()
    states = [Game(";".join(LINES[:count])).state for count in range(len(LINES) + 1)]
    for size in range(whole.index(b"\n"), len(whole)):
        # A record is complete even without its line end.
        complete = whole[: size + 1].count(b"\n") - 1
        assert state_of(write("cut.jsonl", whole[:size])) == states[complete], size


@pytest.mark.parametrize("cut", [1, 20])
def test_play_goes_on_after_a_cut(saved, cut):
    whole = saved.read_bytes()
    saved.write_bytes(whole[:-cut])
    assert ("incomplete" in admiral("status", saved).err) == (cut > 1)
    admiral("do", saved, "move 1")
    assert state_of(saved)["distance_left"] == (14 if cut == 1 else 19)
    assert [path.read_bytes() for path in Path().glob("*.torn-1")] == [whole[:-cut].split(b"\n")[-1]] * (cut > 1)


DAMAGE = {
    "a changed digit": (lambda data: data.replace(b'"hull":64', b'"hull":65', 1), "g.jsonl:3: This line is damaged"),
    "rubbish in the middle": (lambda data: data.replace(b"\n", b"\nrubbish\n", 1), "g.jsonl:2: This line is damaged"),
    "a deleted line": (lambda data: b"\n".join(data.split(b"\n")[:1] + data.split(b"\n")[2:]), "missing or repeated"),
    "an empty file": (lambda data: b"", "empty"),
    "a later version": (lambda data: data.replace(b'"version":2', b'"version":3', 1), "Upgrade"),
    "no game": (lambda data: b"scenario training\n", "not a saved game"),
    "endless nesting": (lambda data: b"[" * 100_000, "not a saved game"),
}


@pytest.mark.parametrize("case", DAMAGE)
def test_a_damaged_game_is_refused_and_untouched(saved, case):
    spoil, message = DAMAGE[case]
    saved.write_bytes(data := spoil(saved.read_bytes()))
    assert message in admiral("do", saved, "note x", status=2).err
    assert saved.read_bytes() == data


def test_crlf_and_a_byte_order_mark_do_no_harm(saved):
    before = state_of(saved)
    saved.write_bytes(b"\xef\xbb\xbf" + saved.read_bytes().replace(b"\n", b"\r\n"))
    assert state_of(saved) == before
    admiral("do", saved, "note later")
    assert notes_in(saved) == ["note later"]


def test_a_game_needs_none_of_its_files():
    files = (
        write("s.yaml", SQUADRONS.read_text()),
        write("r.yaml", "cm_per_knot: 2"),
        write("c.yaml", "ships: {Zara: {hull: 50}}"),
    )
    before = Game("add Red Zara; initiative Red", files[0], rules=files[1], ships=[files[2]], save="g.jsonl").state
    for path in files:
        path.unlink()
    assert state_of("g.jsonl") == before
    assert admiral("do", "g.jsonl", "Alpha done", "--json").json["state"]["units"][0]["x"] == 60 + 2 * 20
    admiral("verify", "g.jsonl")


def test_verify_lists_what_an_older_release_ruled_differently(saved):
    lines = saved.read_bytes().splitlines()
    record = json.loads(lines[2])
    del record["sum"]
    record["changes"]["units"]["2"]["hull"] = 60
    saved.write_bytes(b"\n".join([*lines[:2], seal(record), *lines[3:]]))
    (difference,) = admiral("verify", saved, "--json", status=1).json["differences"]
    # 5 + 7 is light against armour 9, so Xray loses 6 of her 70.
    assert (difference["line"], difference["fields"]) == (
        2,
        [{"unit": "Xray", "field": "hull", "saved": 60, "fresh": 64}],
    )
    assert state_of(saved)["units"][2]["hull"] == 60


def test_twenty_writers_at_once_lose_nothing(saved):
    writers = [subprocess.Popen([*ADMIRAL, "do", saved, f"note {n}"], stdout=subprocess.DEVNULL) for n in range(20)]
    assert [writer.wait(120) for writer in writers] == [0] * 20
    assert sorted(notes_in(saved)) == sorted(f"note {n}" for n in range(20))


@pytest.mark.parametrize("shown", [1, 7, 40])
def test_a_killed_process_loses_no_order_that_it_showed(saved, shown):
    script = write("notes.txt", "".join(f"note {n}\n" for n in range(3000)))
    with (
        script.open() as lines,
        subprocess.Popen([*ADMIRAL, "play", saved], stdin=lines, stdout=subprocess.PIPE) as player,
    ):
        seen = 0
        while seen < shown:
            seen += next(player.stdout).startswith(b"Note:")
        player.kill()
        seen += player.stdout.read().count(b"Note:")
    assert notes_in(saved)[:seen] == [f"note {n}" for n in range(seen)]
    admiral("do", saved, "note more")


def test_a_full_disk_leaves_the_game_as_it_was(saved, monkeypatch):
    def write_half(file, data):
        file.write(data[: len(data) // 2])
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    battle, data = admiral_ref.open_game(saved), saved.read_bytes()
    before = battle.state()
    with monkeypatch.context() as patch:
        patch.setattr("admiral_ref.files.saves.journal.write_through", write_half)
        with pytest.raises(admiral_ref.FileError, match="could not be saved"):
            battle.order("move 1")
    assert (battle.state(), saved.read_bytes()) == (before, data)
    battle.order("move 1")
    assert state_of(saved)["distance_left"] == 14


def test_a_read_only_game_can_be_read_but_not_played(saved):
    data = saved.read_bytes()
    saved.chmod(0o444)
    assert "read-only" in admiral("do", saved, "move 1", status=2).err
    assert saved.read_bytes() == data
    assert "Alpha" in admiral("status", saved).out


def test_a_game_can_be_continued_in_a_copy(saved):
    data = saved.read_bytes()
    admiral("play", saved, "--save", "copy.jsonl", stdin="move 1")
    assert (state_of("copy.jsonl")["distance_left"], saved.read_bytes()) == (14, data)


@pytest.mark.parametrize("padding", [0, 30], ids=["short", "long"])
def test_a_game_that_is_replaced_while_open_is_read_again(padding):
    notes = "note " + "x" * 10_000
    games = [
        Game(";".join([f"hit Xray {hull}", *[notes] * padding, "note last"]), save=f"{hull}.jsonl") for hull in (11, 12)
    ]
    ours, other = Path("11.jsonl"), Path("12.jsonl").read_bytes()
    assert len(other) == ours.stat().st_size
    ours.write_bytes(other)
    assert "was replaced" in games[0].give("hit Xray 1").text
    assert games[0]["Xray"]["hull"] == state_of(ours)["units"][2]["hull"] == 70 - 12 - 1
    assert state_of("11-before-1.jsonl")["units"][2]["hull"] == 70 - 11


def test_a_longer_copy_or_one_with_crlf_is_read_again():
    game = Game("hit Xray 1", save="g.jsonl")
    write("copy.jsonl", Path("g.jsonl").read_bytes())
    admiral("do", "copy.jsonl", "hit Xray 20")
    write("g.jsonl", Path("copy.jsonl").read_bytes().replace(b"\n", b"\r\n"))
    game.give("hit Xray 3")
    assert state_of("g.jsonl")["units"][2]["hull"] == 70 - 24
    assert not list(Path().glob("*before*"))


@pytest.mark.parametrize(("spoil", "kept_in"), [(Path.unlink, "g.jsonl"), (lambda path: write(path, "x"), "g-1.jsonl")])
@pytest.mark.parametrize("then", ["note second\ny\n", "note second\n", ""])
def test_the_prompt_offers_to_write_a_lost_game_again(saved, spoil, kept_in, then):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "errors": "replace"}
    with subprocess.Popen([*ADMIRAL, "play", saved], **pipes) as player:
        print("note first", file=player.stdin, flush=True)
        while "Note: first" not in player.stdout.readline():
            assert player.poll() is None
        # At the next prompt it has let go of the file, which Windows insists on.
        player.stdout.read(1)
        spoil(saved)
        assert "Write it again" in player.communicate(then, 60)[0]
    assert notes_in(kept_in) == ["note first", "note second"][: 1 + bool(then)]


def test_a_first_line_over_the_limit_is_refused_with_the_limit(saved):
    write(saved, saved.read_bytes()[:100] + b" " * 16_000_000)
    assert "limit of 16 MB" in admiral("status", saved, status=2).err


def test_the_way_back_can_be_pasted():
    out = admiral("play", "training", "--tape", "--save", "club night.jsonl").out
    assert shlex.split(out.splitlines()[-1]) == ["admiral", "play", "club night.jsonl"]
