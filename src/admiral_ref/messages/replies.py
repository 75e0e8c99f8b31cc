"""What is said around the rulings: of files, the history, the seats and the prompt. None of it is saved."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.movement import Positioned
from admiral_ref.rules.facts.words import RefusalCode, WeaponName

if TYPE_CHECKING:
    from admiral_ref.rules.model.seats import Seat


class Opened(Fact, key="opened", tone="headline"):
    name: str
    x: float
    y: float


class HouseRulesInForce(Fact, key="rules_house", tone="aside"): ...


class ForTheKeyboard(Fact):
    """A path on this computer is no business of a seat that is elsewhere."""

    def known_to(self, seat: "Seat") -> bool:
        return seat.at_keyboard


class NamesFile(ForTheKeyboard):
    file: str


class OwnRulesInForce(NamesFile, key="rules_own", tone="aside"):
    name: str


class OnlyOwnRulesInForce(OwnRulesInForce, key="rules_only_own", tone="aside"): ...


class OwnCardsInForce(ForTheKeyboard, key="cards_own", tone="aside"):
    files: Sequence[str]


class ConfigUsed(NamesFile, key="config_used", tone="aside"): ...


class Saving(NamesFile, key="saving"): ...


class Resumed(NamesFile, key="resumed"):
    lines: int


class LeftGame(ForTheKeyboard, key="left"): ...


class TornLine(NamesFile, key="torn_line", tone="caution"): ...


class TornSetAside(NamesFile, key="torn_set_aside", tone="caution"): ...


class ReadAgain(NamesFile, key="read_again", tone="caution"):
    lines: int


class FormerGameKept(NamesFile, key="former_game_kept", tone="caution"): ...


class NotGiven(Fact, key="not_given", tone="caution"):
    lines: int


class OddsCutShort(Fact, key="odds_cut_short", tone="caution"):
    turns: int


class OddsTooHard(Refusal, code="bad_number", variant="odds"):
    turns: int


class BattleSaved(NamesFile, key="battle_saved"):
    number: int


class KeepsItsRules(Fact, key="keeps_its_rules"): ...


class LineDropped(Fact, key="line_dropped"): ...


class CalcForgotten(Fact, key="calc_forgotten"): ...


class OfLine(Fact):
    line: int
    order: str


class Undone(OfLine, key="undo"): ...


class Redone(OfLine, key="redo"): ...


class FixUndone(OfLine, key="undo_fix"): ...


class FixRedone(OfLine, key="redo_fix"): ...


class AndMore(Fact, key="and_more"):
    count: int


class UndoneMany(Fact, key="undone_many", tone="caution"):
    lines: int


class Fixed(OfLine, key="fixed"):
    was: str


class FixBreaks(OfLine, key="fix_breaks"): ...


class LineChanged(OfLine, key="line_changed", detail=True):
    before: int
    after: int


class LineRolled(OfLine, key="line_rolled", tone="caution", detail=True):
    rolls: Sequence[int]


class LineLeftInPlace(OfLine, key="line_left_in_place", tone="caution", detail=True):
    units: Sequence[str]


class AttackNotSpent(Fact, key="attack_not_spent", detail=True): ...


class FirstAttackChanged(Fact, key="first_attack_changed", tone="caution"):
    line: int
    weapon: WeaponName
    target: str


class LineVoided(OfLine, key="line_voided"): ...


class LineInserted(OfLine, key="line_inserted"): ...


class Swapped(Fact, key="swapped"):
    line: int
    unit: str
    other: str
    lines: int  # that name either


class NowStruck(OfLine):
    code: RefusalCode


class LineNowStruck(NowStruck, key="now_struck", tone="caution", detail=True): ...


class PartNowStruck(NowStruck, key="now_part_struck", tone="caution", detail=True): ...


class StepNowStruck(NowStruck, key="now_step_struck", tone="caution", detail=True): ...


class StandsAgain(OfLine, key="stands_again", detail=True): ...


class WouldChange(Fact, key="would_change", tone="headline"): ...


class CorrectionMade(Fact, key="correction_made"): ...


class WouldNeedDie(Fact, key="would_need_die", detail=True):
    owner: str
    die: str


class TryLine(Fact, key="try_line"):
    order: str


class TapeAssumes(Fact, key="tape_assumes", tone="aside", detail=True): ...


class TapeAssumesNoQuarter(Fact, key="tape_assumes_no_quarter", tone="aside", detail=True): ...


class LineKept(Fact, key="line_kept"):
    order: str


class NowChanged(Fact, key="now_changed"): ...


class NothingChanged(Fact, key="nothing_changed"): ...


class Changed(Fact, key="changed", detail=True):
    """A field of the game or of a unit, by its stored name and with its stored values."""

    unit: str | None
    field: str
    before: Any
    after: Any


class Sailed(Positioned, key="sailed"):
    """A ship's legs and turns in a row, as a measured game's screen has them."""

    way: str


class EndsAt(Positioned, key="ends_at"): ...


class ComputerWillWait(Fact, key="computer_will_wait", tone="caution"):
    units: Sequence[str]


class EnterSetUp(Fact, key="enter_set_up"): ...


class EnterOver(Fact, key="enter_over"): ...


class EnterComputer(Fact, key="enter_computer"):
    side: str


class EnterInitiative(Fact, key="enter_initiative"):
    sides: Sequence[str]


class EnterRunOut(Fact, key="enter_run_out"):
    unit: str
    cm: float


class EnterDone(Fact, key="enter_done"):
    unit: str


class EnterDoneAndCard(Fact, key="enter_done_and_card"):
    unit: str
    side: str


class EnterDoneAndComputer(Fact, key="enter_done_and_computer"):
    unit: str


class EnterCard(Fact, key="enter_card"):
    side: str


class EnterActivate(Fact, key="enter_activate"):
    unit: str


class EnterTime(Fact, key="enter_time"): ...


class EnterSteadyAndTime(Fact, key="enter_steady_and_time"): ...


class GameBegun(Refusal, code="wrong_phase", variant="scenario"): ...


class OfLineRefusal(Refusal):
    line: int
    order: str


class NoSuchLine(Refusal, code="bad_number", variant="line"):
    line: int
    lines: int


class NoAttackYet(Refusal, code="bad_order", variant="no_last"): ...


class NoAttackInLine(OfLineRefusal, code="bad_order", variant="no_attack"): ...


class CannotBeVoid(OfLineRefusal, code="bad_order", variant="not_void", for_referee=True): ...


class NothingToFix(Refusal, code="bad_order", variant="no_lines"): ...


class NothingOfHersToFix(Refusal, code="bad_order", variant="no_lines_of_hers"):
    unit: str


class FarFromOurs(Refusal, code="unreachable", variant="far_from_ours", for_referee=True):
    unit: str
    cm: int
    point: str


class NothingToUndo(Refusal, code="nothing_to_undo"): ...


class NothingToRedo(Refusal, code="nothing_to_redo"): ...


class ExpectFailed(Refusal, code="expect_failed"):
    what: str
    expected: str
    actual: str


class DamageDiffers(Refusal, code="expect_failed", variant="damage"):
    expected: int
    actual: int


class DieNeededInCell(Refusal, code="die_needed", variant="cell"):
    owner: str
    die: str
    formula: str
    column: str


class TurnGoesBack(Refusal, code="bad_order", variant="turn"):
    turn: int
    now: int


class FiresAtHerself(Refusal, code="friendly_target", variant="herself"):
    unit: str


class RowOutOfAction(Refusal, code="out_of_action", variant="row"):
    unit: str
    status: str


class BeyondHerHull(Fact, key="beyond_her_hull", tone="caution"):
    unit: str
    hull: int
    limit: int


class ExpectedRefusal(Refusal, code="expect_failed", variant="accepted"):
    expected: str


class OtherRefusal(Refusal, code="expect_failed", variant="other"):
    expected: str
    actual: RefusalCode


class GameIsDecided(Refusal, code="game_over", variant="simulate"): ...


class NotAChange(Refusal, code="bad_order", variant="change", for_referee=True): ...


class SourcesUnused(Refusal, code="bad_order", variant="sources_unused"): ...


class InChange(Fact, key="in_change"):
    order: str


class FoughtFrom(Fact, key="fought_from", tone="aside"):
    turn: int


class CaptainNeedsPositions(Refusal, code="range_needed", variant="captain", for_referee=True):
    units: Sequence[str]


class ComputerIsLost(Refusal, code="range_needed", variant="own_ship", for_referee=True):
    unit: str


class ComputerIsBlind(Refusal, code="range_needed", variant="enemy", for_referee=True):
    unit: str
    enemy: str


class Stale(Refusal, code="stale"): ...


class NotYourSeat(Refusal, code="not_your_seat"): ...


class OnlyWatching(Refusal, code="not_your_seat", variant="table"): ...


class OnlyAtTheKeyboard(Refusal, code="not_your_seat", variant="keyboard"): ...


class NotYoursToUndo(Refusal, code="not_your_seat", variant="undo"): ...


class TheirGo(Refusal, code="not_your_seat", variant="go"):
    side: str


class CardsRemain(Refusal, code="not_your_seat", variant="time"): ...


class TurnTheCardFirst(Refusal, code="not_top_card", variant="elsewhere"):
    side: str


class LineDeclined(Refusal, code="unreachable", variant="declined"):
    unit: str


class CorrectedFrom(Fact, key="corrected_from", tone="caution"):
    line: int


class TimeProposed(Fact, key="time_proposed"):
    side: str
    other: str


class HitsTaken(Fact, key="hits_taken"):
    light: int
    heavy: int


class CardValues(Fact, key="card_values"):
    values: Sequence[tuple[str, int]]  # the owner's, each with its name


class OurCard(Fact, key="our_card", tone="caution"): ...


class CardLacks(Fact, key="card_lacks", tone="caution"):
    names: Sequence[str]


class SpeedCeiling(Fact, key="speed_ceiling"):
    effect: str
    knots: int
    full: int  # her maximum with no ceiling
