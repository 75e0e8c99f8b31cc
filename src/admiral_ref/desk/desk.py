"""The `Desk` reads a line, gets whatever files and dice it needs, and hands it to the referee."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Protocol, TypeVar

from admiral_ref.desk.expect import check_expectation
from admiral_ref.desk.questions import answer
from admiral_ref.desk.reply import Reply
from admiral_ref.files.copies import resolve
from admiral_ref.files.journal import opening_from
from admiral_ref.files.library import Library, configured_sources, in_force, layered, library_for
from admiral_ref.files.scenario import load_scenario
from admiral_ref.orders.grammar import Line, parse
from admiral_ref.orders.requests import Expect, ExpectRefusal, Fix, Muster, Open, Question, Request, Reread, Travel
from admiral_ref.orders.writing import shown
from admiral_ref.referee.history import Edit
from admiral_ref.referee.referee import NeedConsent, Referee
from admiral_ref.referee.replay import differences
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.rules.draft import NeedDie, Supply
from admiral_ref.rules.facts import Fact, Refusal, fact
from admiral_ref.rules.orders import Order
from admiral_ref.rules.setup import Opening, open_game
from admiral_ref.rules.state import Game, Sources

T = TypeVar("T")
_MOST_LISTED = 12
_BOOKKEEPING = ("next_side", "run", "ended_by")  # changes that would mean nothing to the players


class Asker(Protocol):
    """Someone at a prompt. Either method raises to drop the line."""

    def die(self, need: NeedDie, *, may_roll: bool) -> int | None:
        """The die as it fell, or None to have it rolled."""

    def consent(self, hazards: tuple[Fact, ...]) -> None: ...


class Desk:
    def __init__(
        self,
        given: Sources,
        *,
        seed: int | None = None,
        roll: bool = True,
        folder: Path = Path(),
        save: Callable[[Game], Path] | None = None,
        asker: Asker | None = None,
    ) -> None:
        """`given` are the user's files named in the call, and `save` names the file once a game begins."""
        self.given, self.seed, self.roll, self.folder, self.save, self.asker = given, seed, roll, folder, save, asker
        self.referee: Referee | None = None
        self.last_refusal: Refusal | None = None

    @property
    def game(self) -> Game:
        return self.referee.game if self.referee else self._blank_game()

    def resume(self, path: Path) -> Reply:
        self.referee = Referee.open(path)
        return self._reply(in_force(self.game.rules, self.game.sources))

    def handle(self, text: str) -> Reply | None:
        """None for an empty line. Raises `Refusal` or `BadFile`, and then nothing has changed."""
        try:
            if self.referee:
                self.referee.catch_up()
            line = parse(text, self.game)
            return None if line is None else self.carry_out(line)
        except Refusal as refusal:
            self.last_refusal = refusal
            raise

    def carry_out(self, line: Line) -> Reply:
        if isinstance(line, Question):
            history = self.referee.history if self.referee else None
            return answer(line, self.game, history, self.last_refusal)._replace(facts=self._reply(()).facts)
        if isinstance(line, Expect):
            check_expectation(line, self.game)
            return Reply()
        if isinstance(line, ExpectRefusal):
            return self._expect_refusal(line)
        if isinstance(line, Open):
            reply = self._open(line)
        elif isinstance(line, Travel):
            reply = self._travel(line)
        elif isinstance(line, Fix):
            reply = self._fix(line)
        else:
            reply = self._give(self._as_order(line, self.game))
        self.last_refusal = None
        return reply

    def _blank_game(self) -> Game:
        library = library_for(self.given)
        return Game(library.rules, library.sources)

    def _begin(self, opening: Opening) -> Referee:
        referee = Referee(opening)
        if self.save:
            referee.save_as(self.save(opening.game))
        self.referee = referee
        return referee

    def _seeded(self, game: Game) -> Game:
        return game._replace(seed=fresh_seed(self.seed))

    def _open(self, request: Open) -> Reply:
        if self.referee:
            raise Refusal("wrong_phase.scenario")
        if request.copy:
            opening = opening_from(request.copy.encode(), "scenario saved copy", 0)
            opening = opening if self.seed is None else opening._replace(game=self._seeded(opening.game))
        else:
            scenario = load_scenario(request.scenario, self.given, self.folder)
            seeded = self._seeded(scenario.game)
            opening = self._with_dice(lambda supply: open_game(seeded, scenario.roll_admirals, supply))
        game = self._begin(opening).game
        fleets = (
            fact("enlisted", side=name, units=[u.name for u in game.in_action(side)])
            for side, name in enumerate(game.sides)
        )
        title = fact("opened", name=game.name, x=game.table[0], y=game.table[1])
        last_turn = [fact("last_turn", turn=game.last_turn)] if game.last_turn else []
        return self._reply((title, *fleets, *last_turn, *in_force(game.rules, game.sources), *opening.facts))

    def _as_order(self, line: Order | Muster | Reread, game: Game) -> Order:
        if not isinstance(line, Muster | Reread):
            return line
        if isinstance(line, Reread) and line.copy is None:
            # An admiral.yaml may have been written since the game began.
            return resolve(line, game, Library(layered(configured_sources(), game.sources, self.given)))
        return resolve(line, game, Library(layered(game.sources, self.given)))

    def _give(self, order: Order) -> Reply:
        opened: tuple[Fact, ...] = ()
        if (referee := self.referee) is None:
            # Tried on a blank game first, so that a refused first line leaves no file behind.
            opening = Opening(self._seeded(self.game))
            Referee(opening).give(order)
            referee, opened = self._begin(opening), in_force(opening.game.rules, opening.game.sources)
        cautious = self.asker is not None
        while isinstance(entry := self._with_dice(partial(referee.give, order, cautious=cautious)), NeedConsent):
            assert self.asker is not None
            self.asker.consent(entry.hazards)
            cautious = False
        return self._reply((*opened, *entry.facts))._replace(line=len(referee.history.entries))

    def _with_dice(self, attempt: Callable[[Supply], T | NeedDie]) -> T:
        answers: tuple[int | None, ...] = ()
        while isinstance(result := attempt(Supply(answers, self.roll and self.asker is None)), NeedDie):
            if self.asker is None:
                raise result.refusal()
            answers += (self.asker.die(result, may_roll=not self.game.real_dice),)
        return result

    def _travel(self, request: Travel) -> Reply:
        if self.referee is None:
            raise Refusal(f"nothing_to_{request.direction}")
        edits = self.referee.travel(request.direction, request.lines)
        facts = [
            fact(
                f"{request.direction}_fix" if edit.removed else request.direction,
                line=edit.start + 1,
                order=shown(edit.added[0].text),
            )
            for edit in edits[:_MOST_LISTED]
        ]
        if len(edits) > len(facts):
            facts.append(fact("and_more", count=len(edits) - len(facts)))
        if len(edits) > 1 and request.direction == "undo":
            facts.append(fact("undone_many", lines=len(edits)))
        return self._reply(tuple(facts))

    def _fix(self, request: Fix) -> Reply:
        referee = self.referee or Referee(Opening(self.game))
        then, old = referee.game_before(request.line), referee.game
        line = parse(request.text, then)
        if line is None or (isinstance(line, Request) and not isinstance(line, Muster | Reread)):
            raise Refusal("bad_order.usage", usage="fix")
        edit = self._with_dice(partial(referee.fix, request.line, self._as_order(line, then)))
        first = edit.added[0]
        facts = [
            fact("fixed", line=request.line, order=shown(first.text), was=shown(edit.removed[0].text)),
            *first.facts,
        ]
        facts += _later_shots_changed(edit)
        changes = [
            fact("changed", **each._asdict())
            for each in differences(old, referee.game)
            if each.field not in _BOOKKEEPING
        ]
        return self._reply((*facts, fact("now_changed" if changes else "nothing_changed"), *changes))

    def _expect_refusal(self, request: ExpectRefusal) -> Reply:
        """The order is tried on a copy, so that it changes nothing even if it is accepted."""
        trial = Desk(self.given, seed=self.seed, roll=self.roll, folder=self.folder)
        if self.referee:
            trial.referee = self.referee.scratch_copy()
        try:
            trial.handle(request.text)
        except Refusal as refusal:
            if refusal.code == request.code:
                return Reply()
            raise Refusal("expect_failed.other", expected=request.code, actual=refusal.code) from None
        raise Refusal("expect_failed.accepted", expected=request.code)

    def _reply(self, facts: tuple[Fact, ...]) -> Reply:
        if self.referee is None:
            return Reply(facts)
        notices, self.referee.notices = self.referee.notices, []
        return Reply((*notices, *facts))


def _later_shots_changed(edit: Edit) -> list[Fact]:
    def damage(facts: tuple[Fact, ...]) -> list[int]:
        return [figures["amount"] for code, figures in facts if code == "hull_lost"]

    return [
        fact(
            "line_changed",
            line=number,
            order=shown(new.text),
            before=sum(damage(old.facts)),
            after=sum(damage(new.facts)),
        )
        for number, (old, new) in enumerate(zip(edit.removed, edit.added, strict=True), edit.start + 1)
        if number > edit.start + 1 and damage(old.facts) != damage(new.facts)
    ]
