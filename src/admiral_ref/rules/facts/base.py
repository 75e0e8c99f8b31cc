"""What the rules answer: facts and refusals, each a class with declared figures. Only the views word them.

To mypy they are frozen dataclasses. They are not real ones, because making two hundred of those would
double the time that a command takes to start.
"""

from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self, dataclass_transform

from admiral_ref.rules.facts.words import RefusalCode

if TYPE_CHECKING:
    from admiral_ref.rules.model.seats import Seat

Tone = Literal["plain", "headline", "alarm", "caution", "aside"]
FACTS: dict[str, type["Fact"]] = {}
REFUSALS: dict[str, type["Refusal"]] = {}


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Fact:
    """One thing that happened. Saved games keep its key and figures, so those are plain JSON values."""

    key: ClassVar[str]
    tone: ClassVar[Tone]
    detail: ClassVar[bool]  # it belongs under the fact before it
    cites: ClassVar[list[str]]  # the settings and fixed rules that `why` gives for it
    event: ClassVar[bool]  # a module's fact that a report lists in its turn

    def __init_subclass__(
        cls, key: str = "", tone: Tone = "plain", detail: bool = False, cites: str = "", event: bool = False
    ) -> None:
        """Register a kind of fact under its key. One with no key only holds figures that several share."""
        cls.key, cls.tone, cls.detail, cls.cites, cls.event = key, tone, detail, cites.split(), event
        if key and FACTS.setdefault(key, cls) is not cls:
            raise TypeError(f"two facts have the key {key}")

    def __init__(self, **figures: object) -> None:
        self.__dict__ = figures

    @property
    def figures(self) -> dict[str, Any]:
        return self.__dict__

    def known_to(self, seat: "Seat") -> bool:
        """Say whether the seat may be told this fact. Every seat may, unless the fact holds a secret."""
        return True

    def __eq__(self, other: object) -> bool:
        return type(self) is type(other) and self.__dict__ == other.__dict__

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.__dict__})"


class UnitFact(Fact):
    unit: str


class DieRoll(Fact):
    """A fact that reports a die."""

    roll: int
    rolled: bool  # by the program


@dataclass_transform(kw_only_default=True, frozen_default=True)
class Refusal(Exception):
    """An order that cannot be carried out. Its code is stable, and one code may have several wordings."""

    code: ClassVar[RefusalCode]
    key: ClassVar[str]
    cites: ClassVar[list[str]]  # what `why` gives for it, if not what it gives for its code
    exceeds: ClassVar[tuple[str, ...]] = ()  # the name of a figure, and then those whose sum it is over
    for_referee: ClassVar[bool]  # its wording advises an order that only the referee may give
    notes: tuple[Fact, ...] = ()
    at_step: int | None = None  # which of the line's steps was refused
    offered: str | None = None  # an order that would do what was meant

    def __init_subclass__(
        cls,
        code: RefusalCode | None = None,
        variant: str = "",
        cites: str = "",
        exceeds: str = "",
        for_referee: bool = False,
    ) -> None:
        """Register a kind of refusal under its code. One with no code only holds figures that several share."""
        cls.cites, cls.exceeds = cites.split(), tuple(exceeds.split()) or cls.exceeds
        cls.for_referee = for_referee
        if code:
            cls.code, cls.key = code, f"{code}.{variant}" if variant else code
            if REFUSALS.setdefault(cls.key, cls) is not cls:
                raise TypeError(f"two refusals have the key {cls.key}")

    def __init__(self, **figures: object) -> None:
        self.__dict__ = figures

    @property
    def figures(self) -> dict[str, Any]:
        return {name: value for name, value in self.__dict__.items() if name not in ("notes", "at_step", "offered")}

    def advises_referees_order(self) -> bool:
        return self.for_referee

    def with_notes(self, *notes: Fact) -> Self:
        """Add these notes to the refusal, and return it."""
        self.notes += notes
        return self

    def of_step(self, number: int) -> Self:
        """Record which of the line's steps was refused, and return the refusal."""
        self.at_step = number
        return self

    def __str__(self) -> str:
        return f"{self.key} {self.figures}"


class UnitRefusal(Refusal):
    unit: str
