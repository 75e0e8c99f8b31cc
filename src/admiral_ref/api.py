"""The public Python API. Orders are the text of the order language, and data is the JSON of the commands."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_args

from admiral_ref.analysis.attack_data import attack_in
from admiral_ref.analysis.lookup import TypedShip, look_up, rule_shot
from admiral_ref.analysis.standing import state_data
from admiral_ref.desk.desk import Desk
from admiral_ref.files.definitions.library import given_sources, library_for
from admiral_ref.files.io.faults import BadFile
from admiral_ref.orders import numbers
from admiral_ref.orders.requests import Open
from admiral_ref.referee.foresight import require_dice
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.language import BadCell
from admiral_ref.rules.facts.words import GUNS, TORPEDO, Quarter
from admiral_ref.rules.machinery.draft import DiceSource
from admiral_ref.rules.machinery.further_dice import GivenDie
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.views.data import english_lines_of, error_data, fault_data


class Refused(Exception):
    """The order was not carried out, and nothing changed. `code` is stable, and `message` may improve."""

    def __init__(self, code: str, message: str, doubts: Sequence[str] = ()) -> None:
        super().__init__(code, message)
        self.code, self.message, self.doubts = code, message, list(doubts)

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class FileError(Exception):
    """A file could not be read or written. The text has a line for each fault."""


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
        with _public_errors():
            reply = self._desk.give(REFEREE, line)
        return Ruling("\n".join(english_lines_of(reply.blocks)), _attack_data(reply.facts), reply.data, reply.advice)

    def state(self) -> dict[str, Any]:
        """Return the same data as `admiral status --json`."""
        with _public_errors():
            self._desk.catch_up()
        return dict(state_data(self._desk.view(REFEREE).game))


def open_scenario(
    scenario: str | Path,
    *,
    seed: int | None = None,
    save: str | Path | None = None,
    roll: bool = True,
    rules: str | Path | None = None,
    ships: Sequence[str | Path] = (),
) -> Battle:
    """Start a game from a bundled scenario or a file. With `save` it is kept in that new file."""
    name_the_file = None if save is None else lambda _: Path(save)
    desk = Desk(given_sources(rules, ships), seed=seed, roll=roll, save=name_the_file)
    with _public_errors():
        desk.give(REFEREE, Open(str(scenario), None))
    return Battle(desk)


def open_game(path: str | Path, *, roll: bool = True) -> Battle:
    """Go on with a saved game. Every accepted order is written to it."""
    desk = Desk(given_sources(None, ()), roll=roll)
    with _public_errors():
        desk.resume(Path(path))
    return Battle(desk)


def resolve_shot(
    attacker: str,
    target: str,
    range: float,
    *,
    roll: int | None = None,
    crit: int | None = None,
    speed: int | None = None,
    target_speed: int | None = None,
    hull: int | None = None,
    end_on: bool = False,
    quarter: Quarter | None = None,
    then: Sequence[int] = (),
    torpedo: bool = False,
    mod: int = 0,
    seed: int | None = None,
    rules: str | Path | None = None,
    ships: Sequence[str | Path] = (),
) -> dict[str, Any]:
    """Rule one shot with no game, as `admiral damage --roll N --json` does. Dice left out are rolled.

    Raise `Refused` for bad input or a shot that the rules forbid, and `FileError` for a file that cannot be used.
    """
    with _public_errors():
        if quarter not in (None, *get_args(Quarter)):
            raise BadCell(column="quarter", text=str(quarter), choices=get_args(Quarter))
        library = library_for(given_sources(rules, ships))
        pair = TypedShip(attacker, speed, hull), TypedShip(target, target_speed)
        distance = numbers.length(numbers.write_number(range))
        lookup = look_up(library, *pair, TORPEDO if torpedo else GUNS, distance, end_on or None, mod, quarter=quarter)
        dice = (None if each is None else numbers.die(str(each)) for each in (roll, crit))
        further = tuple(GivenDie(numbers.die(str(each))) for each in then)
        facts = rule_shot(lookup, next(dice), next(dice), DiceSource(), fresh_seed(seed), further)
    return _attack_data(require_dice(facts)) or {}


def _attack_data(facts: tuple[Fact, ...]) -> dict[str, Any] | None:
    """Return the JSON of the attack in these facts, or None if they hold none."""
    attack = attack_in(facts)
    return dict(attack) if attack else None


@contextmanager
def _public_errors() -> Iterator[None]:
    """Turn a refusal raised in the block into `Refused`, and a bad file into `FileError`."""
    try:
        yield
    except Refusal as refusal:
        raise Refused(**error_data(refusal)) from None
    except BadFile as bad:
        raise FileError("\n".join(fault_data(fault)["message"] for fault in bad.faults)) from None
