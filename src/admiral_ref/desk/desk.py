"""The `Desk` is the one door to a game. It takes a seat and a line, and returns a reply or a question."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from threading import RLock

from admiral_ref.desk.amending import ReadOrder, amend, attack_to_choose
from admiral_ref.desk.expect import check_expectation
from admiral_ref.desk.history_replies import undo_facts
from admiral_ref.desk.next_step import computer_to_play, lost_positions
from admiral_ref.desk.offers import second_chance
from admiral_ref.desk.opening import After, opening_facts, opening_of
from admiral_ref.desk.permissions import as_from_a_side, origin_of, require_permission
from admiral_ref.desk.queries import answer_query
from admiral_ref.desk.reply import Attempt, Question, Reply
from admiral_ref.desk.settling import Unsettled, first_unsettled, with_answer
from admiral_ref.files.library import Library, configured_sources, in_force, layered, library_for
from admiral_ref.files.saves.sealed_orders import with_cards
from admiral_ref.files.scenario_writer import scenario_text
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.requests import (
    AddShips,
    Amendment,
    Expect,
    ExpectRefusal,
    Fix,
    Open,
    ParsedLine,
    Query,
    ReloadRules,
    Request,
    UndoRedo,
)
from admiral_ref.referee.foresight import NeedConsent, as_foreseen
from admiral_ref.referee.history import Entry
from admiral_ref.referee.referee import Referee
from admiral_ref.referee.replay import Mismatch, export, verify
from admiral_ref.referee.seeds import fresh_seed
from admiral_ref.referee.view import View
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.replies import ExpectedRefusal, GameBegun, OtherRefusal, Stale, TimeProposed
from admiral_ref.rules.facts.words import LevelName
from admiral_ref.rules.machinery.commands import ModuleQuestion
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.rules.model.seats import REFEREE, Known, Seat, known_to, seat_of
from admiral_ref.rules.model.state import Game, Sources
from admiral_ref.rules.orders import Order, word_of
from admiral_ref.rules.turn.setup import Opening
from admiral_ref.views.rulings import ruling_lines
from admiral_ref.views.voice import LANGUAGES


class Desk:
    """Any number of threads may share one. A method that raises `Refusal` or `BadFile` has changed nothing."""

    def __init__(
        self,
        given: Sources,
        *,
        seed: int | None = None,
        roll: bool = True,
        folder: Path = Path(),
        save: Callable[[Known], Path] | None = None,
        after: After | None = None,
        captain: LevelName = "best",
    ) -> None:
        """`given` are the user's files named in the call, and `save` names the file once a game begins."""
        self.given, self.seed, self.roll, self.folder, self.save = given, seed, roll, folder, save
        self.after, self.captain = after, captain
        self.referee: Referee | None = None
        self._last_refusal: dict[Seat, Refusal] = {}
        self._time_proposed: tuple[int, int] | None = None  # by which side, at which revision
        self._lock = RLock()

    @property
    def file(self) -> Path | None:
        return self.referee.journal.path if self.referee and self.referee.journal else None

    def resume(self, path: Path) -> tuple[Fact, ...]:
        """Go on with a saved game. It returns any notices about the file."""
        with self._lock:
            self.referee = Referee.open(path)
            return self.notices()

    def save_as(self, path: Path) -> None:
        with self._lock:
            self._referee().save_as(path)

    def catch_up(self) -> bool:
        """Take in what other programs have written. True if there was any."""
        with self._lock:
            return bool(self.referee and self.referee.catch_up())

    def notices(self) -> tuple[Fact, ...]:
        """About the file, and not yet told."""
        with self._lock:
            return self._reply(REFEREE, ()).facts

    def view(self, seat: Seat) -> View:
        with self._lock:
            return View(self._referee(), seat)

    def give(self, seat: Seat, line: str | ParsedLine) -> Reply:
        """With nobody to ask, a missing die is rolled or refused."""
        reply = self._take(seat, line, asking=False)
        assert isinstance(reply, Reply)
        return reply

    def offer(
        self, seat: Seat, line: str | ParsedLine, version: int | None = None, *, doubting: bool = False
    ) -> Reply | Question:
        """As `give`, from somebody who can be asked. With the `version` of a view, it is meant for that state only."""
        return self._take(seat, line, asking=True, version=version, doubting=doubting)

    def answer(self, question: Question, die: int | None = None) -> Reply | Question:
        """Give the die as it fell, or none to have it rolled. To answer a `NeedConsent` or an `Offer` is to say yes."""
        attempt = question.attempt
        if isinstance(question.need, NeedConsent):
            attempt = attempt._replace(consented=True)
        elif isinstance(question.need, NeedDie):
            attempt = attempt._replace(answers=(*attempt.answers, die))
        with self._serving(attempt.seat), self._writing():
            return self._attempt(attempt)

    def settle(self, question: Question, text: str) -> Reply | Question:
        """Answer a doubt, give a heading or choose an attack. After `NotAnAnswer` the question still stands."""
        attempt, about = question.attempt, question.need
        assert isinstance(about, Unsettled)
        with self._serving(attempt.seat), self._writing():
            game = self._current(attempt).game
            order = with_answer(known_to(game, attempt.seat), attempt.line, about, text)
            return self._attempt(attempt._replace(line=order, settled=(*attempt.settled, about)))

    def computers_turn(self, seat: Seat) -> Reply | Question | None:
        """Its next order, told to that seat. None if it is not its go. It rolls its own dice, unless all are real."""
        with self._serving(seat):
            if computer_to_play(self.view(seat).game) is None:
                return None
            # Only now: the prompt asks after every line, and most games have no computer.
            from admiral_ref.desk.computer import computers_order

            with self._writing():
                game = self.view(seat).game
                if (side := computer_to_play(game)) is None:
                    return None
                order, preface = computers_order(self.view(seat_of(side)).game, side, self.captain)
                result = self._attempt(Attempt(seat, order, game.real_dice, acting_for=seat_of(side)))
                return result._replace(preface=preface)

    @contextmanager
    def holding(self, seat: Seat) -> Iterator[Referee]:
        """For `remote`, whose several calls must all meet the same game."""
        with self._serving(seat):
            yield self._referee()

    def attempt(self, attempt: Attempt) -> Reply | Question:
        """Only while `holding`."""
        return self._attempt(attempt)

    @property
    def time_proposed_by(self) -> int | None:
        """In the loose sequence. Any change to the game ends the proposal."""
        side, revision = self._time_proposed or (None, None)
        return side if self.referee and revision == self.referee.revision else None

    def _both_want_time(self, side: int, referee: Referee) -> bool:
        game = referee.game
        computer_is_done = game.computer == game.sides[1 - side] and not game.waiting(1 - side)
        return game.winner is not None or self.time_proposed_by == 1 - side or computer_is_done

    def _propose_time(self, side: int, referee: Referee) -> Reply:
        self._time_proposed, sides = (side, referee.revision), referee.game.sides
        return Reply((TimeProposed(side=sides[side], other=sides[1 - side]),))

    def refused(self, seat: Seat, refusal: Refusal) -> None:
        """Keep it for that seat's `why`."""
        with self._lock:
            self._last_refusal[seat] = refusal

    def verify(self) -> list[Mismatch]:
        with self._lock:
            return list(verify(self._referee().history))

    def export(self) -> str:
        """The whole game as a script, secrets and all: it is for a file, and for no seat."""
        with self._lock:
            return "\n".join(export(self._referee().history)) + "\n"

    def export_set_up(self, name: str, language: str = "en") -> str:
        with self._lock:
            return scenario_text(self._referee().history.set_up(), name, language)

    def earlier_set_ups(self, name: str) -> Iterator[str]:
        """What `export_set_up` would have given after each line so far, the latest first."""
        with self._lock:
            history = self._referee().history.copy()
        for lines in range(history.set_up_lines(), -1, -1):
            if len((game := history.game_after(lines)).sides) == 2:
                yield from (scenario_text(game, name, language) for language in LANGUAGES)

    def _referee(self) -> Referee:
        """Before the first order, one with an empty table."""
        if self.referee:
            return self.referee
        library = library_for(self.given)
        return Referee(Opening(Game(library.rules, library.sources, seed=fresh_seed(self.seed)).using()))

    @contextmanager
    def _serving(self, seat: Seat) -> Iterator[None]:
        with self._lock:
            try:
                self.catch_up()
                yield
            except Refusal as refusal:
                refusal.notes = self._reply(seat, refusal.notes).facts
                self.refused(seat, refusal)
                raise

    @contextmanager
    def _letting_others_in(self) -> Iterator[None]:
        """Release the lock during long work on a view. A caller that is `holding` the desk still has it."""
        self._lock.release()
        try:
            yield
        finally:
            self._lock.acquire()

    def _writing(self) -> AbstractContextManager[bool]:
        return self.referee.writing() if self.referee else nullcontext(False)

    def _take(
        self, seat: Seat, given: str | ParsedLine, *, asking: bool, version: int | None = None, doubting: bool = False
    ) -> Reply | Question:
        def read() -> ParsedLine | None:
            return parse(given, known_to(self._referee().game, seat)) if isinstance(given, str) else given

        with self._serving(seat):
            line = read()
            # A query takes no lock on the file, which may be read-only.
            with (
                nullcontext(False)
                if isinstance(line, Query | ModuleQuestion | Expect | ExpectRefusal | None)
                else self._writing() as news
            ):
                line = read() if news else line
                return (
                    Reply(blank=True)
                    if line is None
                    else self._attempt(Attempt(seat, line, asking, version, doubting=doubting))
                )

    def _current(self, attempt: Attempt) -> Referee:
        referee = self._referee()
        if attempt.version not in (None, referee.version):
            raise Stale()
        return referee

    def _attempt(self, attempt: Attempt) -> Reply | Question:
        seat, line, referee = attempt.seat, attempt.line, self._current(attempt)
        game = known_to(referee.game, seat)
        require_permission(attempt.acting_for or seat, line, game, referee.history)
        if seat.side is not None and not attempt.acting_for:
            line = as_from_a_side(line, game)
            attempt = attempt._replace(line=line)
            if word_of(line) == "time" and game.loose and not self._both_want_time(seat.side, referee):
                return self._propose_time(seat.side, referee)
        if isinstance(line, Query):
            view, last_refusal = View(referee, seat), self._last_refusal.get(seat)
            with self._letting_others_in():
                answer = answer_query(line, view, last_refusal, self.captain)
            return answer._replace(facts=self._reply(seat, ()).facts)
        if isinstance(line, ModuleQuestion):
            data, facts = line.answer(game)
            return self._reply(seat, ())._replace(data=data, wording=partial(ruling_lines, facts=facts))
        if isinstance(line, Expect):
            check_expectation(line, game, referee.game)
            return Reply()
        if isinstance(line, ExpectRefusal):
            return self._expect_refusal(seat, line)

        asked = attempt._replace(version=referee.version)
        if attempt.doubting and (about := self._unsettled(attempt, referee)):
            return Question(about, False, asked)
        try:
            result = self._change(attempt, line, referee)
        except Refusal as refusal:
            if question := second_chance(asked, refusal, referee, self._read_order(seat)):
                self.refused(seat, refusal)
                return question
            raise
        if isinstance(result, Reply):
            self._last_refusal.pop(seat, None)
            return result
        harmed = {game.unit(each.unit).side for each in result.hazards} if isinstance(result, NeedConsent) else set()
        if seat.side is not None and harmed == {1 - seat.side} and word_of(line) == "time":
            # Whether their ships come to harm is for the other side to say.
            return self._propose_time(seat.side, referee)
        if isinstance(result, NeedDie):
            if not attempt.asking:
                raise result.refusal()
            result = result._replace(facts=tuple(each for each in result.facts if each.known_to(seat)))
        return Question(result, not game.real_dice, attempt._replace(version=self._referee().version))

    def _unsettled(self, attempt: Attempt, referee: Referee) -> Unsettled | None:
        line = attempt.line
        if isinstance(line, Fix):
            return attack_to_choose(line, referee, self._read_order(attempt.seat))
        return (
            None
            if isinstance(line, Request)
            else first_unsettled(as_foreseen(referee.game, attempt.seat), line, attempt.settled)
        )

    def _change(
        self, attempt: Attempt, line: Order | Open | UndoRedo | Amendment | AddShips | ReloadRules, referee: Referee
    ) -> Reply | NeedDie | NeedConsent:
        rolls = self.roll and not attempt.asking if attempt.rolls is None else attempt.rolls
        seat, dice = attempt.seat, DiceSource(attempt.answers, rolls)
        if isinstance(line, Open):
            return self._open(seat, line, dice)
        if isinstance(line, UndoRedo):
            edits = referee.undo_or_redo(line.direction, line.lines)
            return self._reply(seat, undo_facts(View(referee, seat), line.direction, edits))
        if isinstance(line, Amendment):
            facts = amend(line, referee, seat, dice, self._read_order(seat))
            return facts if isinstance(facts, NeedDie) else self._reply(seat, facts)

        order, opened = self._as_order(line, referee.game), list[Fact]()
        if self.referee is None:
            # Tried on the empty table first, so that a refused first line leaves no file behind.
            referee.give(order)
            referee = self._begin(referee.history.opening)
            opened += in_force(referee.game.rules, referee.game.sources)
        before = referee.game
        cautious = attempt.asking and not attempt.consented
        entry = referee.give(order, dice, seat=seat, cautious=cautious, origin=origin_of(attempt))
        if not isinstance(entry, Entry):
            return entry
        facts, number = (*entry.facts, *lost_positions(before, referee.game)), len(referee.history.entries)
        if attempt.acting_for:
            from admiral_ref.desk.computer import without_the_move

            facts = without_the_move(facts, known_to(referee.game, seat))
        return self._reply(seat, (*opened, *facts))._replace(line=number, first_assumes=referee.history.first_assumes())

    def _begin(self, opening: Opening) -> Referee:
        referee = Referee(opening)
        if self.save:
            referee.save_as(self.save(known_to(opening.game, REFEREE)))
        self.referee = referee
        return referee

    def _open(self, seat: Seat, request: Open, dice: DiceSource) -> Reply | NeedDie:
        if self.referee:
            raise GameBegun()
        opening = opening_of(request, self.given, self.folder, self.seed, dice, self.after)
        if isinstance(opening, NeedDie):
            return opening
        return self._reply(seat, (*opening_facts(known_to(self._begin(opening).game, seat)), *opening.facts))

    def _as_order(self, line: Order | AddShips | ReloadRules, game: Game) -> Order:
        if not isinstance(line, AddShips | ReloadRules):
            return line
        # An admiral.yaml may have been written since the game began.
        configured = configured_sources() if isinstance(line, ReloadRules) and line.copy is None else Sources()
        return with_cards(line, game, Library(layered(configured, game.sources, self.given)))

    def _read_order(self, seat: Seat) -> ReadOrder:
        def read(text: str, game: Game) -> Order | None:
            line = parse(text, known_to(game, seat))
            if line is None or (isinstance(line, Request) and not isinstance(line, AddShips | ReloadRules)):
                return None
            require_permission(seat, line, known_to(game, seat), self._referee().history)
            return self._as_order(line, game)

        return read

    def _expect_refusal(self, seat: Seat, request: ExpectRefusal) -> Reply:
        """The order is tried on a copy, so that it changes nothing even if it is accepted."""
        trial = Desk(self.given, seed=self.seed, roll=self.roll, folder=self.folder)
        trial.referee = self.referee.scratch_copy() if self.referee else None
        try:
            trial.give(seat, request.text)
        except Refusal as refusal:
            if refusal.code == request.code:
                return Reply()
            raise OtherRefusal(expected=request.code, actual=refusal.code) from None
        raise ExpectedRefusal(expected=request.code)

    def _reply(self, seat: Seat, facts: Iterable[Fact]) -> Reply:
        notices: list[Fact] = []
        if self.referee and seat.at_keyboard:
            notices, self.referee.notices = self.referee.notices, []
        return Reply(tuple([each for each in (*notices, *facts) if each.known_to(seat)]))
