"""Lines that the rules do not decide: they need files or the game's history, or change nothing."""

from typing import NamedTuple

from admiral_ref.rules.orders import Attack


class Open(NamedTuple):
    scenario: str
    copy: str | None


class Travel(NamedTuple):
    direction: str  # `undo` or `redo`
    lines: int


class Fix(NamedTuple):
    line: int
    text: str  # it is read against the game as it stood before that line


class Expect(NamedTuple):
    unit: str | None
    field: str
    value: str


class ExpectRefusal(NamedTuple):
    code: str
    text: str


class Question(NamedTuple):
    word: str
    units: tuple[str, ...] = ()
    shot: Attack | None = None
    argument: str = ""


class Candidate(NamedTuple):
    name: str
    ship_class: str | None
    admiral: int


class Muster(NamedTuple):
    """`side` or `add`, before the cards are looked up."""

    side: str
    candidates: tuple[Candidate, ...]
    new_side: bool
    copy: str | None


class Reread(NamedTuple):
    """`rules reload`, before the files are read."""

    copy: str | None


Request = Open | Travel | Fix | Expect | ExpectRefusal | Question | Muster | Reread
