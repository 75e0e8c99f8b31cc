"""Why a line, a cell or an option could not be read."""

from collections.abc import Sequence

from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.words import DiePurpose


class UnknownWord(Refusal, code="bad_order"):
    word: str


class MisspeltWord(Refusal, code="bad_order", variant="guess"):
    word: str
    guess: str

    def advises_referees_order(self) -> bool:
        return self.guess in ("force", "place", "set", "fix", "tape", "steady", "use")


class WithUsage(Refusal):
    usage: str  # the keyword whose form is shown


class Incomplete(WithUsage, code="bad_order", variant="usage"): ...


class ExtraWord(WithUsage, code="bad_order", variant="extra"):
    word: str


class GivenTwice(WithUsage, code="bad_order", variant="twice"):
    word: str


class NobodyToAskAbout(WithUsage, code="no_activation", variant="question"): ...


class SecondDie(Refusal, code="bad_order", variant="bare_number"):
    text: str


class TargetsSpeed(Refusal, code="bad_order", variant="targets_speed", for_referee=True):
    target: str


class StrayShotWord(Refusal, code="bad_order", variant="stray_shot_word"):
    word: str


class UnlistedShip(Refusal, code="unknown_name", variant="unlisted"):
    name: str


class BareS(Refusal, code="bad_order", variant="bare_s"): ...


class SeveralLines(Refusal, code="bad_order", variant="lines"): ...


class OrderTooLong(Refusal, code="bad_order", variant="too_long"):
    limit: int


class UnusableName(Refusal, code="bad_order", variant="name"):
    name: str


class UnusableSideName(Refusal, code="bad_order", variant="side_name"):
    name: str


class SameAxis(Refusal, code="bad_order", variant="same_axis"):
    first: str
    second: str


class NamedTwice(Refusal, code="bad_order", variant="named_twice"):
    unit: str


class CornersOrDecimals(Refusal, code="bad_number", variant="corners"):
    text: str


class UnsoundOutline(Refusal, code="bad_order", variant="outline"): ...


class NotAnAnswer(Refusal, code="bad_order", variant="answer"):
    text: str
    answers: str


class SealBroken(Refusal, code="bad_order", variant="copy"): ...


class BadCell(Refusal, code="bad_order", variant="cell"):
    column: str
    text: str
    choices: Sequence[str]


class RaggedRow(Refusal, code="bad_order", variant="ragged"):
    cells: int
    columns: int
    extra: str


class NotANumber(Refusal, code="bad_number"):
    text: str
    limit: int


class BelowZero(Refusal, code="bad_number", variant="negative"):
    text: str | int


class NotAboveZero(Refusal, code="bad_number", variant="positive"):
    text: str | int


class NotWhole(Refusal, code="bad_number", variant="whole"):
    text: str


class PairWithComma(Refusal, code="bad_number", variant="pair"):
    text: str


class NoCalibreDie(Refusal, code="bad_number", variant="die"):
    text: str | int


class OutOfBounds(Refusal, code="bad_number", variant="range"):
    what: str
    text: float
    low: float
    high: float


class UnknownName(Refusal, code="unknown_name"):
    name: str


class MisspeltName(Refusal, code="unknown_name", variant="guess"):
    name: str
    guess: str


class UnknownSide(Refusal, code="unknown_name", variant="side"):
    name: str
    sides: Sequence[str]


class NameMissing(Refusal, code="unknown_name", variant="empty"): ...


class AmbiguousName(Refusal, code="ambiguous_name"):
    name: str
    matches: Sequence[str]


class BadCard(Refusal):
    """It gives the card's place in the deck, since what was typed is secret."""

    side: str
    place: int
    units: Sequence[str]


class UnknownCard(BadCard, code="unknown_name", variant="deck"): ...


class AmbiguousCard(BadCard, code="ambiguous_name", variant="deck"): ...


class EnemyCard(BadCard, code="bad_deck", variant="enemy"): ...


class NoSuchFace(Refusal, code="bad_roll"):
    value: int
    die: str
    low: int
    high: int


class NotADie(Refusal, code="bad_roll", variant="text"):
    text: str


class SignedDie(Refusal, code="bad_roll", variant="bare_number"):
    text: str


class DieNotGiven(Refusal):
    owner: str
    die: str
    purpose: DiePurpose


class DieNeeded(DieNotGiven, code="die_needed"): ...


class AdmiralDieNeeded(DieNotGiven, code="die_needed", variant="admiral"): ...


class RealDieNeeded(Refusal, code="die_needed", variant="real"): ...


class NoSuchModule(Refusal, code="unknown_name", variant="module"):
    modules: Sequence[str]
