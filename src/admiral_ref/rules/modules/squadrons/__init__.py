"""Squadrons: small ships that share one card, and so one go."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Self

from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.turn import NotAble
from admiral_ref.rules.facts.words import TACTICAL
from admiral_ref.rules.machinery.commands import Arguments, ModuleOrder, Names
from admiral_ref.rules.machinery.draft import Draft
from admiral_ref.rules.machinery.hooks import Module, Slot, seen_by_all
from admiral_ref.rules.machinery.scenario_keys import Node, ScenarioKey, ScenarioValues
from admiral_ref.rules.model.forms import TEXT, list_of, pair_of
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.settings import Setting, whole_setting
from admiral_ref.rules.model.state import Game, Unit, require_in_action
from admiral_ref.rules.modules.squadrons.wording import WORDING

FEWEST = Setting("squadron_fewest", whole_setting(1), 2)
MOST = Setting("squadron_most", whole_setting(1), 4)
CATEGORY = Setting("squadron_category", whole_setting(0, 5), 2)
# Each member, with her squadron.
SQUADRONS = Slot[tuple[tuple[str, str], ...]]("squadrons", list_of(pair_of(TEXT, TEXT)), (), seen_by_all)


class Squadron(Fact, key="squadron", cites="squadron squadron_fewest squadron_most squadron_category"):
    name: str
    units: Sequence[str]


class InSquadron(Fact, key="in_squadron"):
    name: str


class WrongNumber(NotAble, code="not_able", variant="squadron_size", cites="squadron_fewest squadron_most"):
    fewest: int
    most: int


class TooLarge(NotAble, code="not_able", variant="squadron_category", cites="squadron_category"):
    limit: int


class Taken(NotAble, code="not_able", variant="squadron_taken", cites="squadron", for_referee=True):
    name: str


class OtherSide(NotAble, code="not_able", variant="squadron_side", cites="squadron"): ...


class NameInUse(NotAble, code="not_able", variant="squadron_name"): ...


class AfterTheDeck(Refusal, code="wrong_phase", variant="squadron", cites="squadron"): ...


def squadron_refusals(game: Game, name: str, members: Sequence[Unit]) -> Iterator[Refusal]:
    """Yield the refusals of such a squadron that `force` lifts, and raise those that it cannot."""
    rules, joined = game.rules, dict(SQUADRONS.of(game))
    for unit in members:
        if unit.side != members[0].side:
            raise OtherSide(unit=unit.name)
        if unit.name in joined:
            raise Taken(unit=unit.name, name=joined[unit.name])
        if unit.card.category > CATEGORY.of(rules):
            yield TooLarge(unit=unit.name, limit=CATEGORY.of(rules))
    if not FEWEST.of(rules) <= len(members) <= MOST.of(rules):
        yield WrongNumber(unit=name, fewest=FEWEST.of(rules), most=MOST.of(rules))
    if name.casefold() in (each.casefold() for each in (*joined.values(), *(unit.name for unit in game.units))):
        raise NameInUse(unit=name)


def squadrons_in(game: Game) -> dict[str, list[Unit]]:
    """List each squadron's ships, without any that a campaign has left out of this battle."""
    units, members = {unit.name: unit for unit in game.units}, dict[str, list[Unit]]()
    for member, name in SQUADRONS.of(game):
        if member in units:
            members.setdefault(name, []).append(units[member])
    return members


def with_squadron(game: Game, name: str, members: Sequence[Unit]) -> Game:
    return SQUADRONS.put(game, (*SQUADRONS.of(game), *((unit.name, name) for unit in members)))


class FormSquadron(ModuleOrder):
    words = ("squadron", "squadriglia")
    given_by = "owner"
    names: Names

    @classmethod
    def read(cls, arguments: Arguments) -> Self:
        return cls(arguments.titled_units())

    def arguments(self) -> tuple[Names]:
        return (self.names,)

    def renamed(self, unit: Callable[[str], str]) -> Self:
        return type(self)(self.names._replace(units=tuple(map(unit, self.names.units))))

    def carry_out(self, draft: Draft) -> None:
        """Form the squadron. Refuse members that do not qualify, or a side whose deck can no longer be stacked."""
        game, (units, name) = draft.game, self.names
        members = [require_in_action(game.unit(each)) for each in dict.fromkeys(units)]
        for refusal in squadron_refusals(game, name, members):
            draft.forbid(refusal)
        side = members[0].side
        if game.phase != TACTICAL or game.deck_entered[side] or not game.may_stack(side):
            draft.forbid(AfterTheDeck())
        draft.switch_on("squadrons")
        draft.game = with_squadron(draft.game, name, members)
        draft.say(Squadron(name=name, units=[unit.name for unit in members]))


def _read_squadrons(game: Game, read: ScenarioValues, node: Node) -> Game:
    """Return the game with the squadrons that a scenario's units name, noting a fault for any that is not allowed."""
    nodes = {unit.text or "": squadron for unit, squadron in node.pairs or ()}
    by_name: dict[Hashable, tuple[str, list[Unit]]] = {}
    for unit, squadron in nodes.items():
        if name := read.name(squadron, "squadron"):
            by_name.setdefault(read.same_name(name), (name, []))[1].append(game.unit(unit))
    for name, members in by_name.values():
        try:
            for refusal in squadron_refusals(game, name, members):
                raise refusal
        except NotAble as refusal:
            read.fault(nodes.get(refusal.unit) or nodes[members[0].name], refusal)
        game = with_squadron(game, name, members)
    return game


def _write_squadrons(game: Game) -> dict[str, str]:
    """Name each ship's squadron. One that a scenario may not have, such as the last ship of two, is left out."""
    unformed = SQUADRONS.put(game, ())
    return {
        unit.name: name
        for name, members in squadrons_in(game).items()
        if not any(squadron_refusals(unformed, name, members))
        for unit in members
    }


class Squadrons(Module):
    name = "squadrons"
    settings = (FEWEST, MOST, CATEGORY)
    slots = (SQUADRONS,)
    scenario_keys = (ScenarioKey("squadron", _read_squadrons, _write_squadrons, names_units=True, of_a_unit=True),)
    orders = (FormSquadron,)
    fixed_rules = ("squadron",)
    wording = WORDING

    def card_of(self, game: Game, unit: Unit) -> str | None:
        for member, name in SQUADRONS.of(game):
            if member == unit.name:
                return name
        return None

    def briefing(self, game: Known) -> Iterable[Fact]:
        return [Squadron(name=name, units=[unit.name for unit in units]) for name, units in squadrons_in(game).items()]

    def status_notes(self, game: Known) -> Iterable[Fact]:
        return self.briefing(game)

    def unit_notes(self, game: Known, unit: Unit) -> Iterable[Fact]:
        return [InSquadron(name=name)] if (name := self.card_of(game, unit)) else []

    def unit_data(self, game: Known, unit: Unit) -> Mapping[str, object]:
        return {"squadron": self.card_of(game, unit)}
