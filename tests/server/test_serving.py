"""`serve` on other people's laptops: their adapters, encodings, event loops and sleep. All of those are mocked."""

import asyncio
import io
import warnings
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from threading import Thread
from types import SimpleNamespace

import ifaddr
import pytest
import zxingcpp
from rich.console import Console
from rich.text import Text

from admiral_ref.cli.output import Output
from admiral_ref.cli.serving import serving
from admiral_ref.desk import desk as desks
from admiral_ref.files.saves.links import read_links
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from admiral_ref.server.addresses import addresses, lacks_a_network, listen
from admiral_ref.server.app import Service
from admiral_ref.server.host import staying_awake
from admiral_ref.views.blocks import Picture
from admiral_ref.views.terminal.invitation import qr_rows
from admiral_ref.views.terminal.printing import console_on, draw
from tools.server import LET_IT_SLEEP, LOOPBACK

LONGEST_LINK = f"http://192.168.100.100:65535/#{'x' * 22}"


@pytest.fixture
def plug_in(monkeypatch):
    """Mock the adapters, each as `NAME ADDRESS`. One with `!` is unplugged, and Windows' are `NAME/DESCRIPTION`."""

    def mock(text):
        adapters, states = [], {}
        for each in f"lo 127.0.0.1, {text}".strip(", ").split(", "):
            names, ip = each.removeprefix("!").rsplit(" ", 1)
            name, _, description = names.partition("/")
            ips = [ifaddr.IP(("fe80::1", 0, 1), 64, name), ifaddr.IP(ip, 24, name)]
            adapters.append(ifaddr.Adapter(name, description or name, ips))
            states[name] = SimpleNamespace(isup=not each.startswith("!"))
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
        monkeypatch.setattr("psutil.net_if_stats", lambda: states)

    return mock


@pytest.fixture
def desk():
    desk = desks.Desk(Sources(), save=lambda _: Path("g.jsonl"))
    desk.give(REFEREE, "scenario training")
    return desk


@pytest.fixture
def serve(desk, monkeypatch):
    """Serve in this process as if with no `--host`, but listen on the loopback address alone."""
    monkeypatch.setattr("admiral_ref.cli.serving.listen", lambda *_: listen(LOOPBACK, 0, 0))
    for name, value in LET_IT_SLEEP.items():
        monkeypatch.setenv(name, value)
    return lambda out: serving(out, desk, None, None, False, print)


OTHERS = [
    "bridge100 192.168.2.1",
    "podman0 10.88.0.1",
    "lxcbr0 10.0.3.1",
    "docker0 172.17.0.1",
    "br0 192.168.0.4",
    "utun3 10.8.0.2",
    "eth0 192.168.1.5",
    "!eth0 192.168.1.5",
    "!wlan1 192.168.0.7",
    "eth1 169.254.3.3",
    "Ethernet 2/VirtualBox Host-Only Ethernet Adapter 192.168.56.1",
    "Local Area Connection* 2/Microsoft Wi-Fi Direct Virtual Adapter 192.168.137.1",
]


@pytest.mark.parametrize("address", ["172.20.10.2", "192.168.8.20"])
@pytest.mark.parametrize("wifi", ["wlp2s0", "en0", "Wi-Fi/Intel(R) AX201", "WLAN/Realtek 8822CE"])
def test_the_wifi_comes_before_any_other_adapter(plug_in, wifi, address):
    for other in OTHERS:
        plug_in(f"{other}, {wifi} {address}")
        assert (addresses(None)[0], lacks_a_network(None)) == (address, False), other


NETWORKS = {  # the adapters, the addresses offered before the loopback, and whether we say that there is no network
    "a cable beside bridges": ("lxcbr0 10.0.3.1, eth0 172.20.10.2", ["172.20.10.2", "10.0.3.1"], False),
    "an unplugged adapter": ("!eth0 192.168.1.5, usb0 172.20.10.2", ["172.20.10.2"], False),
    "nothing": ("", [], True),
    "only an unplugged one": ("!eth0 192.168.1.5", [], True),
    "no router": ("en0 169.254.3.3, bridge100 192.168.64.1", ["192.168.64.1", "169.254.3.3"], True),
}


@pytest.mark.parametrize("case", NETWORKS)
def test_the_addresses_offered(plug_in, case):
    adapters, offered, lacking = NETWORKS[case]
    plug_in(adapters)
    assert (addresses(None), lacks_a_network(None)) == ([*offered, LOOPBACK], lacking)
    assert (addresses("10.0.0.5"), lacks_a_network("10.0.0.5")) == (["10.0.0.5"], False)


def test_it_says_when_there_is_no_network(plug_in, serve, capsys):
    plug_in("!eth0 192.168.1.5")
    with serve(Output("en")):
        assert "on no network" in capsys.readouterr().err


def scanned(rows):
    """Decode the codes in rows of squares, of which the dark are true."""
    scale, width = 4, max(map(len, rows))
    lines = (
        bytes(0 if dark else 255 for dark in row for _ in range(scale)).ljust(width * scale, b"\xff") for row in rows
    )
    pixels = b"".join(line * scale for line in lines)
    image = memoryview(pixels).cast("B", (len(rows) * scale, width * scale))
    return sorted(each.text for each in zxingcpp.read_barcodes(image))


def squares(text, encoding):
    """Turn printed codes back into squares. A half block is drawn where its square is light."""
    if encoding in ("cp1252", "ascii"):
        return [[each in "Û@" for each in line[::2]] for line in text.splitlines()]
    return [[each not in light for each in line] for line in text.splitlines() for light in ("█▀", "█▄")]


@pytest.mark.parametrize("encoding", ["utf-8", "cp850", "cp1252", "ascii"])
def test_each_seats_code_scans_from_a_capture(plug_in, serve, encoding):
    plug_in("podman0 10.88.0.1, wlan0 172.20.10.2")
    out, capture = Output("en"), io.TextIOWrapper(io.BytesIO(), encoding)
    out.console = console_on(capture)
    with serve(out):
        capture.seek(0)
        text, links = capture.read(), read_links(Path("g.jsonl"), renew=False)
    assert scanned(squares(text, encoding)) == sorted(f"http://172.20.10.2:{links.port}/#{t}" for t in links.tokens)
    assert "--host" in text


@pytest.mark.parametrize(("encoding", "abreast", "height"), [("utf-8", 2, 19), ("cp1252", 1, 37)])
def test_a_code_has_a_border_of_four_and_fits_a_small_terminal(encoding, abreast, height):
    lines = ["".join(text for text, _ in row) for row in qr_rows(LONGEST_LINK, encoding)]
    assert abreast * (len(lines[0]) + 3) - 3 <= 80 and len(lines) == height
    dark = [(x, y) for y, row in enumerate(squares("\n".join(lines), encoding)) for x, each in enumerate(row) if each]
    # A code of version 3 has 29 squares a side.
    assert [(min(each), max(each)) for each in zip(*dark, strict=True)] == [(4, 4 + 29 - 1)] * 2


def test_in_a_cp1252_terminal_the_backgrounds_alone_make_the_code():
    console = Console(
        file=io.StringIO(), force_terminal=True, color_system="standard", legacy_windows=False, no_color=False
    )
    draw(console, [Picture(qr_rows(LONGEST_LINK, "cp1252"))])
    lines = Text.from_ansi(console.file.getvalue()).split()
    rows = [
        [line.get_style_at_offset(console, x).bgcolor.number == 0 for x in range(0, len(line), 2)] for line in lines
    ]
    assert scanned(rows) == [LONGEST_LINK]


def test_it_serves_on_a_selector_loop_and_says_nothing_of_a_dropped_connection(plug_in, serve, monkeypatch, caplog):
    loops, words = [], Service._words

    async def noting_the_loop(service, request):
        loops.append(loop := asyncio.get_running_loop())
        for error in (ConnectionResetError(), ValueError()):
            loop.call_exception_handler({"message": type(error).__name__, "exception": error})
        return await words(service, request)

    plug_in("")
    monkeypatch.setattr(Service, "_words", noting_the_loop)
    # By these, uvicorn would get the system's usual loop.
    monkeypatch.setattr("asyncio.events.new_event_loop", None)
    monkeypatch.setattr("uvicorn.Config.get_loop_factory", None, raising=False)
    with (
        serve(Output("en")),
        closing(HTTPConnection(LOOPBACK, read_links(Path("g.jsonl"), renew=False).port, 30)) as phone,
    ):
        phone.request("GET", "/words.json")
        assert phone.getresponse().status == 200
    assert [type(each) for each in loops] == [asyncio.SelectorEventLoop]
    assert caplog.messages == ["ValueError"]


def test_the_laptop_is_kept_awake_only_while_it_serves(plug_in, serve, monkeypatch):
    import wakepy

    plug_in("")
    monkeypatch.delenv("WAKEPY_FORCE_FAILURE")
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    with serve(Output("en")):
        assert [(mode.name, mode.active) for mode in wakepy.global_modes()] == [("keep.running", True)]
    assert wakepy.global_modes() == []


@pytest.mark.parametrize("failing", ["on entering", "on leaving"])
def test_a_failure_to_stay_awake_is_silent_and_hides_no_other(monkeypatch, recwarn, failing):
    @contextmanager
    def running(on_fail):
        warnings.warn("unknown platform", stacklevel=1)
        if failing == "on leaving":
            yield
        raise RuntimeError

    monkeypatch.setattr("wakepy.keep.running", running)
    with pytest.raises(KeyError), staying_awake():
        raise KeyError
    assert not recwarn


def test_a_question_at_the_prompt_lets_an_order_through(desk, monkeypatch):
    answer_query, phone = desks.answer_query, Thread(target=desk.give, args=(REFEREE, "note during"))

    def slowly(*arguments):
        phone.start()
        phone.join(30)
        assert not phone.is_alive()
        return answer_query(*arguments)

    desk.give(REFEREE, "note before")
    monkeypatch.setattr(desks, "answer_query", slowly)
    assert [each["order"] for each in desk.give(REFEREE, "log all").data] == ["note before"]
    assert desk.view(REFEREE).line_count == 2


def test_the_last_lines_of_the_log_know_their_turn(desk):
    for line in ("sequence loose", "time", "note a", "time", "note b", "note c"):
        desk.give(REFEREE, line)
    turns = [1, 1, 2, 2, 3, 3]
    for last in range(1, 8):
        assert [line.turn for line in desk.view(REFEREE).log(last)] == turns[-last:]
