"""Opening a long game, as a whole process."""

from admiral_ref.desk.desk import Desk
from admiral_ref.files.saves.seal import seal
from admiral_ref.referee.referee import Referee
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.model.state import Sources
from benchmarks.measuring import ADMIRAL, Figure, peak_memory, process_times, time_ratio

RED = ("Zara", "Fiume", "Pola", "Gorizia", "Trento", "Trieste", "Bolzano", "Roma")
BLUE = ("Kent", "Berwick", "Cornwall", "Suffolk", "Norfolk", "York", "Exeter", "Hood")


def endless_battle():
    """Eight a side on the tape. Every activation moves and hits, and the referee mends the hulls."""
    yield f"side Red: {', '.join(RED)}"
    yield f"side Blue: {', '.join(BLUE)}"
    while True:
        yield "initiative Red"
        for red, blue in zip(RED, BLUE, strict=True):
            yield f"{red} move 14 port fire {blue} range 50 4"
            yield f"{blue} fire {red} range 50 3"
        yield "time"
        yield from (f"set {name} hull 30" for name in (*RED, *BLUE))


def saved_game(folder, orders):
    """Written in one go, since a flush to the disk for each order would take minutes."""
    desk, path = Desk(Sources(), seed=1), folder / f"{orders}.jsonl"
    for line, _ in zip(endless_battle(), range(orders), strict=False):
        desk.give(REFEREE, line)
    history = desk.referee.history
    Referee(history.opening).save_as(path)
    with open(path, "ab") as file:
        file.writelines(seal({"n": n} | entry.stored) + b"\n" for n, entry in enumerate(history.entries, 1))
    return (*ADMIRAL, "status", path)


def measure(folder):
    commands = [saved_game(folder, orders) for orders in (2, 5_000, 50_000)]
    new, long, longest = process_times(*commands, rounds=15)
    yield time_ratio("5,000 orders / a new game", long, new, at_most=2)
    yield time_ratio("50,000 orders / 5,000", longest, long, at_most=10)
    yield Figure("time per order at 50,000 / at 5,000", (longest - new) / (10 * (long - new)))
    new, long, longest = map(peak_memory, commands)
    detail = f"{longest / 1e6:.0f} MB against {long / 1e6:.0f} MB; a new game takes {new / 1e6:.0f} MB"
    yield Figure("memory at 50,000 orders / at 5,000", longest / long, detail, at_most=10)
