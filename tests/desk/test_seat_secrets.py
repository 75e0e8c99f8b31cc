"""Two games that differ only in one side's secrets look the same from every other seat, in all that it receives."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import given, settings
from hypothesis import strategies as st

from admiral_ref.desk.desk import Desk
from admiral_ref.desk.remote import Posted
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from admiral_ref.server.room import SEATS, Room
from admiral_ref.views.voice import voice_of
from support import ship

RED, BLUE, ELSEWHERE, TABLE = SEATS
FLEET = ["Bea", "Cleo", "Dora"]
QUESTIONS = "status; map; log all; log Bea; why; why 1; why 2; why 3; targets Bea; suggest Bea; suggest Anna; help"
TRIES = (
    "deck Red Anna, Alba; deck Blue Bea; initiative Red 9; initiative Blue 2; initiative 1 2; initiative; undo; undo 3;"
    "redo 3; Anna; Alba; Anna move 5; done; fire Bea r30; fire Cleo r30 4; Bea move 999; Cleo fire Anna; Dora speed 99;"
    "mine 1; time; hit Bea 1; void 1; fix 1 note tea; swap Bea Cleo from 1; insert 1 note tea; rules reload;"
    "expect areas 1; scenario training; add Red Nonesuch; minefield 9 9 2; tape; sequence loose; end; nonsense"
)
secrets = st.tuples(st.permutations(FLEET), st.integers(1, 6), st.lists(st.integers(150, 230), max_size=2, unique=True))
posts = st.tuples(
    st.sampled_from([RED, ELSEWHERE, TABLE]), st.sampled_from(f"{QUESTIONS};{TRIES}".split(";")), st.booleans()
)


def received(folder, seed, secret, started, lines):
    """Blue's top card is never turned, its die is compared only if it is the same, and nobody nears its mines."""
    deck, die, mines = secret
    fields = [{"centre": [x, 10], "radius": 3, "side": "Blue", "hidden": True} for x in mines]
    sides = [
        {"name": "Red", "units": [ship("Anna", (40, 90)), ship("Alba", (20, 90))]},
        {"name": "Blue", "units": [ship(name, (80 + 9 * number, 90)) for number, name in enumerate(FLEET)]},
    ]
    (path := Path(folder) / f"s{seed}.yaml").write_text(
        json.dumps({"name": "Secrets", "sides": sides, "modules": ["mines"], "minefields": fields})
    )
    desk = Desk(Sources(), seed=seed, save=lambda _: Path(folder) / f"g{seed}.jsonl")
    desk.give(REFEREE, f'scenario "{path}"')
    room, heard = Room(desk, [f"token-{seed}-{number}" for number in range(4)], lambda *news: None), []
    room.publish = lambda version, data: heard.append(data)
    voice = voice_of("en")
    room.order(BLUE, Posted(f"deck Blue {', '.join(deck)}"), "a", voice)
    room.order(BLUE, Posted(f"initiative Blue {die}"), "b", voice)
    if started:
        room.order(ELSEWHERE, Posted("initiative Red"), "c", voice)
        room.order(RED, Posted("Alba done"), "d", voice)
        room.order(ELSEWHERE, Posted("hit Anna 1"), "e", voice)
    for number, (seat, text, ask) in enumerate(lines):
        heard.append(room.order(seat, Posted(text, ask=ask), str(number), voice))
        heard += [room.state(each, voice) for each in (RED, ELSEWHERE, TABLE)]
    return heard


@settings(max_examples=40)
@given(secrets, secrets, st.booleans(), st.lists(posts, min_size=1, max_size=8))
def test_a_seat_learns_nothing_of_another_sides_secrets(one, other, started, lines):
    with TemporaryDirectory() as folder:
        heard = [received(folder, 987654321 + number, each, started, lines) for number, each in enumerate((one, other))]
        assert heard[0] == heard[1]
        everything = b"".join(heard[0]).decode()
        assert not [each for each in (Path(folder).name, "98765432", "token-") if each in everything]


def test_every_line_of_the_property_gives_nothing_away_by_itself(tmp_path):
    both = (FLEET, 1, [160]), (FLEET[::-1], 6, [])
    tries = "Bea move 999; Dora fire Anna; fix 5 Bea move 999; fix 5 Dora fire Anna; undo 9; redo 9"
    lines = [(ELSEWHERE, text, True) for text in f"{QUESTIONS}; {tries}".split(";")]
    one, other = (received(tmp_path, number, each, True, lines) for number, each in enumerate(both))
    assert one == other and b"not_top_card" in b"".join(one)


def test_a_side_does_see_its_own(tmp_path):
    def as_blue(number, secret):
        received(tmp_path, number, secret, False, [])
        (desk := Desk(Sources())).resume(tmp_path / f"g{number}.jsonl")
        return json.loads(Room(desk, "abcd", print).state(BLUE, voice_of("en")))

    assert [len(as_blue(number, (FLEET, 1, mines))["state"]["areas"]) for number, mines in enumerate(([], [160]))] == [
        0,
        1,
    ]
