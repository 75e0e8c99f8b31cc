"""The HTTP calls of a real `admiral serve`, on the loopback address."""

import json
import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from admiral_ref.server.host import MOST_FROM_ONE_ADDRESS
from admiral_ref.server.streams import MOST_FOR_A_SEAT, Streams
from support import ADMIRAL, ROOT, admiral, write
from tools.server import LET_IT_SLEEP, LOOPBACK, Served


@pytest.fixture
def served():
    with Served("training", "--tape", "--save", "g.jsonl", "--seed", 987654321) as running:
        yield running


def code(reply):
    return reply["error"] and reply["error"]["code"]


def hull(reply, name):
    return next(unit["hull"] for unit in reply["state"]["units"] if unit["name"] == name)


def test_each_seat_has_a_private_link_and_the_state_of_status(served):
    assert list(served.tokens) == ["Italy", "Britain", "referee", "table"]
    # 22 letters of base 64 hold 128 bits.
    assert len(set(served.tokens.values())) == 4 and min(map(len, served.tokens.values())) >= 22
    for seat, token in served.tokens.items():
        found = served.state(seat)
        assert (found["seat"], found["state"]) == (seat, admiral("status", "g.jsonl", "--json").json)
        assert served.links[seat] == f"{served.first_line['url']}/#{token}"
        assert token not in Path("g.jsonl").read_text() + admiral("export", "g.jsonl").out
    assert os.name == "nt" or stat.S_IMODE(Path("g.jsonl.links").stat().st_mode) == 0o600


def test_with_no_token_nothing_is_learnt(served):
    calls = (("GET", "/api/state"), ("GET", "/api/events"), ("POST", "/api/order"), ("GET", "/api/other"))
    replies = [served.call(token, *call) for token in (None, "wrong", "é") for call in calls]
    assert all(each == replies[0] for each in replies) and replies[0][0] == 401
    assert [served.call(None, "GET", path)[0] for path in ("/../app.py", "/%2e%2e%2fapp.py", "/g.jsonl")] == [404] * 3


def test_the_page_has_its_policy(served):
    with closing(served.request(None, "GET", "/")) as page:
        assert "script-src 'self';" in page.headers["Content-Security-Policy"]
        assert page.headers["Referrer-Policy"] == "no-referrer"


def test_a_missing_die_is_refused_rolled_or_asked_for(served):
    served.post("referee", "initiative Italy")
    before = served.state()
    assert code(served.post("Italy", "Zara fire Ajax r64")) == "die_needed"
    asked = served.post("Italy", "Zara fire Ajax r64", ask=True, id="shot")
    assert (asked["ok"], asked["question"]["die"], asked["version"]) == (False, "d10", before["version"])
    assert served.post("Italy", "Zara fire Ajax r64", ask=True, id="shot", answers=[9])["question"]["die"] == "d6"
    ruled = served.post("Italy", "Zara fire Ajax r64", ask=True, id="shot", answers=[9, 3])
    # 5 + 9 - 3 at long range.
    assert (ruled["ok"], ruled["attack"]["critical"], hull(ruled, "Ajax")) == (True, "fire", 33 - 11)
    served.post("Italy", "done")
    assert served.post("Britain", "Ajax fire Zara r30", roll=True)["attack"]["roll"] in range(1, 9)


def test_a_grounding_is_asked_about():
    with Served("the-narrows", "--save", "g.jsonl") as served:
        name = served.state()["state"]["units"][0]["name"]
        for line in (f"place {name} 100 90 90", "initiative Italy"):
            served.post("referee", line)
        assert served.post("Italy", f"{name} done", ask=True)["question"]["kind"] == "grounding"
        assert not served.post("Italy", f"{name} done", ask=True, answers=[False])["ok"]
        assert served.post("Italy", f"{name} done", ask=True, answers=[True])["state"]["units"][0]["speed"] == 0


def test_an_old_version_is_stale_but_not_by_the_other_sides_deck_or_die(served):
    start = served.state()["version"]
    for seat, line in (("Italy", "deck Italy Lupo, Zara"), ("Britain", "deck Britain Ajax, Nubian")):
        assert served.post(seat, line, version=start)["ok"]
    assert code(served.post("Italy", "deck Italy Zara, Lupo", version=start)) == "stale"
    for seat in ("Italy", "Britain"):
        assert served.post(seat, f"initiative {seat} 3", version=start + 2)["ok"]
    served.post("referee", "note tea")
    assert code(served.post("Italy", "next", version=start + 4)) == "stale"
    assert served.state()["state"]["active"] is None


def test_an_id_acts_once_even_from_several_phones_at_once(served):
    version = served.state()["version"]
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: served.post("referee", "hit Ajax 1", id=7, version=version), range(6)))
    served.post("referee", "hit Zara 1")
    assert replies == [served.post("referee", "hit Ajax 1", id=7)] * 6 and hull(served.state(), "Ajax") == 32
    assert code(served.post("Italy", "hit Ajax 1", id=7)) == "not_your_seat"


def test_every_change_has_one_event_whoever_made_it(served):
    events, start = served.events("Britain"), served.state()["version"]
    served.post("Italy", "deck Italy Lupo, Zara")
    served.post("Italy", "deck Italy Zara")
    admiral("do", "g.jsonl", "hit Ajax 1")
    admiral("do", "g.jsonl", "undo")
    heard = [next(events) for _ in range(3)]
    assert [(each["version"] - start, each["kind"]) for each in heard] == [(1, "order"), (2, "order"), (3, "undo")]
    assert "hit Ajax 1" in served.state("Britain")["page"]["feed"][0]["full"][0]["text"]


def test_a_killed_server_loses_nothing_and_keeps_its_links(served):
    first = served.post("referee", "hit Ajax 3", id="last")
    served.kill()
    with Served("g.jsonl") as again:
        assert again.tokens == served.tokens
        repeated = again.post("referee", "hit Ajax 3", id="last")
        assert (repeated["version"], repeated["text"], hull(repeated, "Ajax")) == (first["version"], first["text"], 30)
    with Served("g.jsonl", "--new-links") as renewed:
        assert renewed.call(served.tokens["Italy"], "GET", "/api/state")[0] == 401


# Each with Ajax's hull afterwards, of 33. Line 1 is the `tape`.
CHANGES = [
    ("hit Ajax 1", 32),
    ("hit Ajax 2", 30),
    ("insert 2 hit Ajax 5", 25),
    ("fix 3 hit Ajax 4", 22),
    ("void 2", 27),
    ("swap Ajax Nubian from 4", 29),
    ("undo", 27),
    ("undo", 22),
    ("redo", 27),
    ("hit Ajax 7", 20),
    ("undo", 27),
]


def test_every_kind_of_change_is_made_once_even_after_a_restart(served):
    for number, (order, left) in enumerate(CHANGES):
        assert hull(served.post("referee", order, id=number, version=None), "Ajax") == left, order
    served.kill()
    saved = Path("g.jsonl").read_bytes()
    with Served("g.jsonl") as again:
        for number, (order, _) in enumerate(CHANGES):
            reply = again.post("referee", order, id=number, version=None)
            assert (reply["ok"], hull(reply, "Ajax"), bool(reply["text"])) == (True, 27, True), order
    assert Path("g.jsonl").read_bytes() == saved


@pytest.mark.parametrize(("sample", "ids"), [("receipts-on-orders.jsonl", 2), ("receipts.jsonl", len(CHANGES))])
def test_stored_receipts_still_count(sample, ids):
    """Both samples hold all of CHANGES. The first is from a release that kept a receipt only with an order."""
    shutil.copy(ROOT / "tests" / "formats" / "2" / sample, "g.jsonl")
    with Served("g.jsonl") as served:
        replies = [served.post("referee", order, id=n, version=None) for n, (order, _) in enumerate(CHANGES[:ids])]
    assert {(each["ok"], each["version"], hull(each, "Ajax")) for each in replies} == {(True, 1 + len(CHANGES), 27)}


def test_an_id_counts_at_another_server_of_the_game(served):
    with Served("g.jsonl") as second:
        served.post("referee", "hit Ajax 3", id="one", version=None)
        assert hull(second.post("referee", "hit Ajax 3", id="one", version=None), "Ajax") == 30


@pytest.mark.parametrize("options", [[], ["--new-links"]], ids=str)
def test_a_second_server_leaves_the_links_alone(served, options):
    links = Path("g.jsonl.links").read_bytes()
    second = Served("g.jsonl", *options, port=None)
    assert b"already serving" in second.process.stderr.readline()
    second.kill()
    assert second.port != served.port and (second.tokens == served.tokens) == (not options)
    assert Path("g.jsonl.links").read_bytes() == links
    served.kill()
    with Served("g.jsonl", port=None) as again:
        assert again.links == served.links


@pytest.mark.parametrize("while_served", [True, False])
def test_no_version_is_used_twice_when_an_older_copy_is_put_back(served, while_served):
    served.post("Britain", "deck Britain Ajax, Nubian")
    older = Path("g.jsonl").read_bytes()
    assert [served.post("referee", "hit Ajax 1")["version"] for _ in range(3)] == [3, 4, 5]
    if while_served:
        write("g.jsonl", older)
        assert served.state()["version"] == served.post("table", "log all")["version"] == 6
    served.kill()
    write("g.jsonl", older)
    with Served("g.jsonl") as again:
        assert (again.state()["version"], hull(again.state(), "Ajax")) == (6, 33)
        for order in ("note tea", "deck Italy Lupo, Zara"):
            assert {code(again.post("referee", order, version=old)) for old in range(6)} == {"stale"}
        assert again.post("referee", "hit Ajax 2", version=6)["version"] == 7
    admiral("do", "g.jsonl", "note tea")
    with Served("g.jsonl") as again:
        assert again.state()["version"] == 8


@pytest.mark.parametrize("text", ["", "[]", '{"revision": "9", "records": 1, "checksum": 0}', "x" * 500])
def test_with_a_damaged_note_of_the_version_the_records_are_counted(text):
    admiral("new", "training", "g.jsonl")
    admiral("do", "g.jsonl", "note tea")
    write("g.jsonl.version", text)
    with Served("g.jsonl") as served:
        assert served.state()["version"] == 1


def test_long_questions_are_answered_as_at_the_keyboard():
    with Served("training", "--captain", "best", "--save", "g.jsonl") as served:
        for order in ("deck Italy Lupo, Zara", "hit Ajax 3", "initiative Italy", "next"):
            served.post("referee", order)
            for question in ("log all", "why 1", "map", "targets Zara", "suggest Zara"):
                reply, typed = served.post("referee", question), admiral("do", "g.jsonl", question, "--json").json
                assert (reply["answer"], reply["version"]) == (typed["answer"], served.state()["version"]), question
        assert code(refused := served.post("Britain", "suggest Zara")) == "not_your_seat"
        assert refused["error"]["message"] in " ".join(served.post("Britain", "why")["text"])
        first = served.post("Italy", "log", id="log")
        served.post("referee", "note tea")
        assert served.post("Italy", "log", id="log") == first


def answerers(served):
    """On Windows, a launcher may stand before each."""
    found = psutil.Process(served.process.pid).children(recursive=True)
    return [each for each in found if "admiral_ref.server.answerer" in each.cmdline()]


def test_a_question_that_stalls_holds_up_no_other_seat_and_is_answered_in_the_end(served):
    served.post("Italy", "log all")
    stalled = answerers(served)
    assert stalled
    for each in stalled:
        each.suspend()
    with ThreadPoolExecutor(1) as pool:
        try:
            asked = pool.submit(served.post, "Italy", "log all", version=None)
            assert [hull(served.post("referee", "hit Ajax 1"), "Ajax") for _ in range(3)] == [32, 31, 30]
            assert not asked.done()
        finally:
            for each in reversed(stalled):
                each.kill()
        assert len(asked.result()["answer"]) == 4
    assert len(served.post("Italy", "log all")["answer"]) == 4


def test_a_killed_server_leaves_no_process_at_work(served):
    served.post("Italy", "log all")
    started = answerers(served)
    assert started
    served.kill()
    # Nobody may be there to collect one that has ended.
    for _ in range(300):
        with suppress(psutil.NoSuchProcess):
            if all(each.status() == psutil.STATUS_ZOMBIE for each in psutil.wait_procs(started, timeout=0.1)[1]):
                return
    pytest.fail("a process is still running")


def test_the_computer_plays_by_itself_but_waits_after_an_undo():
    with Served("training", "--computer", "Britain", "--captain", "quick", "--save", "g.jsonl") as served:
        events = served.events("Italy")
        served.post("referee", "initiative Britain", version=None)
        while served.state()["state"]["to_play"] != "Italy":
            next(events)
        served.post("referee", "undo")
        assert served.state("Italy")["page"]["task"]["kind"] == "computer"
        assert served.post("Italy", "", computer=True, id="play")["state"]["to_play"] == "Italy"
        version = served.post("referee", "undo")["version"]
    # To let it play is a change too, and so is made once.
    with Served("g.jsonl") as again:
        assert again.post("Italy", "", computer=True, id="play", version=None)["version"] == version


BAD_BODIES = {
    "no JSON": (b"Zara", 400),
    "not UTF-8": (b'{"order": "\xff"}', 400),
    "a list": (b"[]", 400),
    "deep": (b"[" * 60_000, 400),
    "a long figure": (b'{"order": "status", "version": ' + b"9" * 5000 + b"}", 400),
    "a wrong type": (b'{"order": "status", "version": "1"}', 400),
    "two lines": (b'{"order": "note a\\nend"}', 400),
    "half a letter": (b'{"order": "note \\ud800"}', 200),
    "an odd answer": (b'{"order": "initiative", "ask": true, "answers": [NaN, 1e400]}', 200),
    "too large": (b'{"order": "' + b"x" * 66_000 + b'"}', 413),
    "too large, in chunks": (iter([b" " * 33_000] * 2), 413),
}


def test_no_reply_is_a_traceback(served):
    found = {name: served.call("referee", "POST", "/api/order", body)[0] for name, (body, _) in BAD_BODIES.items()}
    assert found == {name: status for name, (_, status) in BAD_BODIES.items()}
    admiral("verify", "g.jsonl")


def test_a_lost_file_is_told_with_no_path(served):
    Path("g.jsonl").rename("elsewhere")
    status, reply = served.call("referee", "POST", "/api/order", {"order": "note tea", "id": 1})
    assert status == 503 and "g.jsonl" not in json.dumps(reply)
    Path("elsewhere").rename("g.jsonl")
    assert served.post("referee", "note tea", id=1)["ok"]


def test_a_seat_may_send_fifty_orders_a_second(monkeypatch):
    from admiral_ref.server import posts

    now, pace = [0.0], posts.Pace()
    monkeypatch.setattr(posts, "time", SimpleNamespace(monotonic=lambda: now[0]))
    assert [pace.allows_another() for _ in range(52)] == [True] * 50 + [False] * 2
    now[0] = 1.0
    assert pace.allows_another()


def test_a_flood_gets_429_and_spares_the_other_seats(served):
    call = f"POST /api/order HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {served.tokens['Italy']}\r\n"
    with socket.create_connection((LOOPBACK, served.port)) as line:
        line.sendall(f"{call}Content-Length: 2\r\n\r\n[]".encode() * 400 + f"{call}Connection: close\r\n\r\n".encode())
        assert b"HTTP/1.1 429" in line.makefile("rb").read()
    assert served.post("Britain", "status")["ok"]


def test_streams_and_connections_are_capped_and_silent_ones_delay_nobody(served):
    with ExitStack() as held:
        streams = [served.request("table", "GET", "/api/events") for _ in range(MOST_FOR_A_SEAT + 1)]
        assert [held.enter_context(each).status for each in streams] == [200] * MOST_FOR_A_SEAT + [429]
        stalled = held.enter_context(socket.create_connection((LOOPBACK, served.port)))
        stalled.sendall(b"POST /api/order HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n")
        assert served.post("referee", "note tea")["ok"]
        for _ in range(MOST_FROM_ONE_ADDRESS):
            last = held.enter_context(socket.create_connection((LOOPBACK, served.port), timeout=30))
        assert last.recv(12) == b"HTTP/1.1 503"


def test_a_page_that_reads_nothing_is_dropped_and_one_that_returns_replaces_itself():
    streams = Streams()
    asleep, stalled = streams.open("seat", "a"), streams.open("seat", "b")
    awake = streams.open("seat", "a")
    for version in range(1000):
        streams.publish(version, b"{}")
        assert awake.queue.get_nowait()
    assert [(each.queue.qsize(), each.queue.get_nowait()) for each in (asleep, stalled)] == [(1, None)] * 2


@pytest.mark.skipif(os.name == "nt", reason="a test cannot press Ctrl-C for one process alone")
def test_ctrl_c_stops_it_cleanly_with_pages_connected():
    # A suite that runs in the background ignores Ctrl-C, and the server would inherit that.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with Served("training", "--save", "g.jsonl") as served:
        signal.signal(signal.SIGINT, before)
        events = served.events("Italy")
        assert served.post("Italy", "log all")["ok"]
        served.process.send_signal(signal.SIGINT)
        assert list(events) == []
        assert (served.process.communicate(timeout=30), served.process.returncode) == ((b"", b""), 0)


def test_a_port_in_use_and_damaged_links_say_what_to_do(served):
    assert "--port 0" in admiral("serve", "g.jsonl", "--host", LOOPBACK, "--port", served.port, status=2).err
    write("g.jsonl.links", "{")
    assert "--new-links" in admiral("serve", "g.jsonl", "--host", LOOPBACK, "--port", 0, status=2).err


def test_the_phones_rulings_appear_beside_the_prompt(monkeypatch):
    pytest.importorskip("pexpect", reason="there is no pseudo-terminal on this system")
    from http.client import HTTPConnection

    from tools.terminal import Terminal

    for name, value in LET_IT_SLEEP.items():
        monkeypatch.setenv(name, value)
    options = ("--tape", "--serve", "--host", LOOPBACK, "--port", 0, "--save", "g.jsonl")
    with Terminal("play", "training", *options) as terminal:
        terminal.wait_for("Britain: http://", at_end="2>")
        terminal.press("note half", at_end="2> note half")
        links = json.loads(Path("g.jsonl.links").read_text())
        with closing(HTTPConnection(LOOPBACK, links["port"])) as phone:
            token = {"Authorization": f"Bearer {links['tokens'][0]}"}
            phone.request("POST", "/api/order", json.dumps({"order": "deck Italy Lupo, Zara"}), token)
            assert phone.getresponse().status == 200
        assert "Lupo, Zara" not in terminal.wait_for("2> deck ...", "face down", at_end="3> note half")
        terminal.press("\rlinks\r")
        assert links["tokens"][1] in terminal.wait_for("Britain: http://", at_end="4>")
        terminal.press("\x04")
        assert terminal.exit_status() == 0


@pytest.mark.parametrize("command", [["play", "--help"], ["--help"]], ids=" ".join)
def test_no_other_command_imports_the_server(command):
    run = subprocess.run([sys.executable, "-X", "importtime", *ADMIRAL[1:], *command], capture_output=True, check=True)
    assert "typer" in (imported := set(run.stderr.decode().split()))
    assert not {"starlette", "uvicorn", "segno", "ifaddr", "psutil", "wakepy"} & imported
