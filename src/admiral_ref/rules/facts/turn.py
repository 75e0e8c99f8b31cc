"""What is said of set-up, the three phases and the end of a game."""

from collections.abc import Sequence

from admiral_ref.rules.facts.base import DieRoll, Fact, Refusal, UnitFact, UnitRefusal
from admiral_ref.rules.facts.words import Ending, RefusalCode, Status

_INITIATIVE_RULES = "initiative initiative_die initiative_adds_admiral admiral_value"


class Enlisted(Fact, key="enlisted"):
    side: str
    units: Sequence[str]


class Formed(Fact, key="formed", cites="start_speed start_rounding"):
    units: Sequence[str]
    knots: int


class TableSet(Fact, key="table_set"):
    x: float
    y: float


class AdmiralRolled(DieRoll, key="admiral_rolled"):
    unit: str
    die: str
    value: int


class OddTable(Fact, key="warn_table", tone="caution"):
    size: str
    smallest: str
    largest: str


class StartsOffTable(UnitFact, key="warn_off_table", tone="caution"): ...


class StartsOnLand(UnitFact, key="warn_on_island", tone="caution"):
    island: str


class DeckEntered(Fact, key="deck_entered", cites="deck"):
    side: str
    cards: int


class InitiativeRoll(DieRoll, key="initiative_roll", cites=_INITIATIVE_RULES):
    side: str
    bonus: int
    total: int


class InitiativeTie(Fact, key="initiative_tie"):
    high: int
    low: int


class InitiativeDieIn(Fact, key="initiative_die_in", cites="initiative"):
    side: str
    other: str


class InitiativeAgain(Fact, key="initiative_again", cites="reroll_adds_admiral"): ...


class InitiativeWon(Fact, key="initiative_won", tone="headline", cites=_INITIATIVE_RULES):
    side: str
    turn: int


class CardTurned(Fact, key="card_turned", tone="headline", cites="deck"):
    side: str
    unit: str


class SharedCardTurned(Fact, key="shared_card_turned", tone="headline", cites="deck"):
    side: str
    card: str
    units: Sequence[str]


class Removed(UnitFact, key="removed"): ...


class CarriedOver(UnitFact, key="carried_over"):
    hull: int
    of: int


class AdmiralLeft(UnitFact, key="admiral_left"):
    """What a ship of the campaign has left of an Admiral Value that she has lost, wholly or in part."""

    admiral: int


class CampaignSoFar(Fact, key="campaign_so_far", tone="aside"):
    """What a battle's opening must keep of the earlier ones, beside their ships."""

    number: int  # of this battle
    battles: Sequence[str]
    winners: Sequence[str | None]  # of each of those
    lost: dict[str, str]  # the side of each ship that was lost


class LeftOut(Fact, key="left_out"):
    units: Sequence[str]


class NoneCarriedOver(Fact, key="none_carried_over", tone="caution"): ...


class Resting(UnitFact, key="resting", tone="aside"):
    """A ship of the campaign that is not in this battle, as she was left."""

    side: str
    hull: int
    of: int
    max_speed: int
    coefficient: int
    strengths: dict[str, int]  # what is left of each strength that her card counts


class LostEarlier(Fact, key="lost_earlier", tone="aside"):
    """Ships that the campaign has lost, and that this scenario does not name."""

    units: Sequence[str]


class StepLost(Fact, key="step_lost", tone="caution"):
    code: RefusalCode


class DiceUnused(Fact, key="dice_unused", detail=True): ...


class Activated(UnitFact, key="activated", cites="alternate"):
    left: float


class OutOfTurn(UnitFact, key="out_of_turn"): ...


class ToPlay(Fact, key="to_play", cites="alternate"):
    side: str


class AllActed(Fact, key="all_acted", cites="alternate"): ...


class StepsDropped(Fact, key="dropped", tone="caution"): ...


class DroppedAground(Fact, key="dropped_aground", tone="caution"): ...


class AfterRunOut(UnitFact, key="after_run_out"): ...


class TimePhaseBegun(Fact, key="time_phase", tone="headline", cites="time_order"):
    turn: int


class Counted(UnitFact, key="counted", detail=True):
    timer: str
    phases: int


class TimerEnded(UnitFact, key="timer_ended", detail=True):
    timer: str


class NothingCounted(Fact, key="nothing_counted", detail=True): ...


class NewTurn(Fact, key="new_turn", tone="headline"):
    turn: int


class GameEnded(Fact):
    side: str
    cause: Ending


class Won(GameEnded, key="won", tone="headline", cites="fleet"): ...


class Drawn(GameEnded, key="drawn", tone="headline", cites="fleet"): ...


class GameResumed(Fact, key="game_resumed"): ...


class TooMany(Refusal, code="bad_order", variant="too_many"):
    limit: int


class NameTaken(Refusal, code="bad_order", variant="name_taken"):
    name: str


class SidesFull(Refusal, code="bad_order", variant="sides_full"):
    sides: Sequence[str]


class MixedFormation(Refusal, code="bad_order", variant="mixed_formation"): ...


class NoSides(Refusal, code="wrong_phase", variant="no_sides"): ...


class NoInitiativeYet(Refusal, code="wrong_phase", variant="initiative", for_referee=True):
    turn: int


class InitiativeSettled(Refusal, code="wrong_phase", variant="tactical", for_referee=True):
    turn: int


class DieIsIn(Refusal, code="wrong_phase", variant="die_in"):
    side: str
    other: str


class DeckIsFixed(Refusal, code="wrong_phase", variant="deck_fixed"):
    side: str


class NoCardLeft(Refusal, code="wrong_phase", variant="time"): ...


class StillToAct(Refusal, code="wrong_phase", variant="waiting", for_referee=True):
    units: Sequence[str]


class NoShipLeft(Refusal, code="out_of_action", variant="campaign"):
    units: Sequence[str]


class TooLateToRemove(Refusal, code="wrong_phase", variant="remove", for_referee=True): ...


class LastOfHerSide(UnitRefusal, code="bad_order", variant="last_unit"): ...


class SetUpOver(Refusal, code="wrong_phase", variant="set_up", for_referee=True): ...


class BadDeck(Refusal, code="bad_deck"):
    side: str
    given: int
    units: Sequence[str]


class NotYourGo(UnitRefusal, code="not_your_go", for_referee=True):
    side: str
    units: Sequence[str]


class SharedGo(NotYourGo, code="not_your_go", variant="shared", for_referee=True): ...


class NotTopCard(UnitRefusal, code="not_top_card"):
    side: str


class AlreadyActivated(UnitRefusal, code="already_activated", for_referee=True): ...


class NoActivation(Refusal, code="no_activation"): ...


class StepAfterDone(Refusal, code="no_activation", variant="after_done"): ...


class OutOfAction(UnitRefusal, code="out_of_action", for_referee=True):
    status: Status


class GameOver(Refusal, code="game_over"): ...


class NotAble(UnitRefusal):
    """A module's refusal of what a unit cannot do. Each module has its own kinds, which say why."""


class ModuleOff(Refusal, code="module_off", for_referee=True):
    modules: Sequence[str]
