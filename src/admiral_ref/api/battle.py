"""A game in progress, as an object."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from admiral_ref.analysis.attack_data import attack_in
from admiral_ref.analysis.standing import state_data
from admiral_ref.api.arguments import FileOrMapping, Ships, sources_of
from admiral_ref.api.errors import public_errors
from admiral_ref.desk.desk import Desk
from admiral_ref.files.definitions.library import given_sources
from admiral_ref.orders.requests import Open
from admiral_ref.rules.facts.base import Fact
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.views.data import english_lines_of


@dataclass(frozen=True)
class Ruling:
    """What came of an order: the ruling in English, the attack if it made one, and a question's answer."""

    text: str
    attack: dict[str, Any] | None = None
    answer: Any = None
    order: str | None = None  # what `suggest` advises, ready to be given


class Battle:
    """A game in progress. Get one from `open_scenario` or `open_game`. Threads may share it."""

    def __init__(self, _desk: Desk) -> None:
        self._desk = _desk

    def order(self, line: str) -> Ruling:
        """Give one line of the order language, and return its ruling. Raise `Refused` if it cannot be carried out."""
        with public_errors():
            reply = self._desk.give(REFEREE, line)
        return Ruling("\n".join(english_lines_of(reply.blocks)), _attack_data(reply.facts), reply.data, reply.advice)

    def state(self) -> dict[str, Any]:
        """Return the same data as `admiral status --json`."""
        with public_errors():
            self._desk.catch_up()
        return dict(state_data(self._desk.view(REFEREE).game))


def open_scenario(
    scenario: str | Path,
    *,
    seed: int | None = None,
    save: str | Path | None = None,
    roll: bool = True,
    rules: FileOrMapping | None = None,
    ships: Ships = (),
) -> Battle:
    """Start a game from a bundled scenario or a file. With `save` it is kept in that new file."""
    name_the_file = None if save is None else lambda _: Path(save)
    with public_errors():
        desk = Desk(sources_of(rules, ships), seed=seed, roll=roll, save=name_the_file)
        desk.give(REFEREE, Open(str(scenario), None))
    return Battle(desk)


def open_game(path: str | Path, *, roll: bool = True) -> Battle:
    """Go on with a saved game. Every accepted order is written to it."""
    desk = Desk(given_sources(None, ()), roll=roll)
    with public_errors():
        desk.resume(Path(path))
    return Battle(desk)


def _attack_data(facts: tuple[Fact, ...]) -> dict[str, Any] | None:
    """Return the JSON of the attack in these facts, or None if they hold none."""
    attack = attack_in(facts)
    return dict(attack) if attack else None
