"""The `Desk` is the way to a game. A seat submits a line, and answers any questions about it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import cached_property, partial
from pathlib import Path
from threading import RLock
from typing import TYPE_CHECKING

from admiral_ref.desk.amending import amend
from admiral_ref.desk.history_replies import undo_facts
from admiral_ref.desk.next_step import computer_to_play, lost_position_warnings
from admiral_ref.desk.opening import EarlierBattle, empty_table, opening_facts, opening_of
from admiral_ref.desk.permissions import as_from_a_side, require_permission
from admiral_ref.desk.queries import answer_query, check_expectation
from admiral_ref.desk.questions import Answer, Asks, Pending, Submission, first_question
from admiral_ref.desk.questions.offers import computers_order_without_the_shot, with_point_as_meant
from admiral_ref.desk.reply import Reply
from admiral_ref.files.definitions import library
from admiral_ref.files.definitions.scenario_writer import scenario_text
from admiral_ref.files.saves.sealed_orders import resolve_request
from admiral_ref.messages.replies import (
    CorrectionMade,
    ExpectedRefusal,
    GameBegun,
    OtherRefusal,
    Stale,
    TimeProposed,
    TryLine,
)
from admiral_ref.orders import requests
from admiral_ref.orders.amendments import read_guided_fix
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.requests import AddShips, Expect, ExpectRefusal, ParsedLine, Query, ReloadRules, Request
from admiral_ref.orders.writing import write
from admiral_ref.referee.campaigns import with_veterans
from admiral_ref.referee.foresight import NeedConsent, NeedsAnswer
from admiral_ref.referee.referee import Referee
from admiral_ref.referee.replay import Mismatch, export, verify
from admiral_ref.referee.view import View
from admiral_ref.rules.facts.base import Fact, Refusal
from admiral_ref.rules.facts.turn import LeftOut
from admiral_ref.rules.facts.words import LevelName
from admiral_ref.rules.machinery.commands import ModuleQuestion
from admiral_ref.rules.machinery.draft import DiceSource
from admiral_ref.rules.model.seats import REFEREE, REFEREE_ELSEWHERE, Known, Seat, known_to, seat_of
from admiral_ref.rules.model.state import Game, Sources
from admiral_ref.rules.orders import Act, Enlist, Order, Place, bare_order, word_of
from admiral_ref.rules.turn.setup import Opening
from admiral_ref.views.blocks import Line
from admiral_ref.views.rulings import ruling_lines
from admiral_ref.views.voice import LANGUAGES, Voice

if TYPE_CHECKING:
    from admiral_ref.desk.proposals import Proposals
    from admiral_ref.files.definitions.scenario import Scenario


class Desk:
    """Takes seats' lines for one game, from any thread. A method that raises `Refusal` or `BadFile` changes nothing."""

    def __init__(
        self,
        given: Sources,
        *,
        seed: int | None = None,
        roll: bool = True,
        folder: Path = Path(),
        save: Callable[[Known], Path] | None = None,
        after: EarlierBattle | None = None,
        captain: LevelName = "best",
    ) -> None:
        """Take the user's files that were `given` in the call. `save` names the saved game once it begins."""
        self.given, self.seed, self.roll, self.folder, self.save = given, seed, roll, folder, save
        self.after, self.captain = after, captain
        self.referee: Referee | None = None
        self._last_refusal: dict[Seat, Refusal] = {}
        self._time_proposed: tuple[int, int] | None = None  # by which side, at which revision
        self._lock = RLock()
        self.scenario: Scenario | None = None  # that was opened here, for its briefing

    @cached_property
    def proposals(self) -> "Proposals":
        # Imported late: only the phones propose.
        from admiral_ref.desk.proposals import Proposals

        return Proposals()

    @property
    def file(self) -> Path | None:
        return self.referee.journal.path if self.referee and self.referee.journal else None

    def resume(self, path: Path) -> tuple[Fact, ...]:
        """Go on with a saved game, and return any notices about its file."""
        with self._lock:
            self.referee = Referee.open(path)
            return self.notices()

    def save_as(self, path: Path) -> None:
        with self._lock:
            self._referee().save_as(path)

    def catch_up(self) -> bool:
        """Take in what other programs have written, and say whether there was any."""
        with self._lock:
            return bool(self.referee and self.referee.catch_up())

    def notices(self) -> tuple[Fact, ...]:
        """Return, and forget, the notices about the saved game's file that have not yet been told."""
        with self._lock:
            return self._reply(REFEREE, ()).facts

    def view(self, seat: Seat) -> View:
        """Return the game as it now stands, as the seat may know it."""
        with self._lock:
            return View(self._referee(), seat)

    def submit(
        self, seat: Seat, line: str | ParsedLine, asks: Asks, *, version: int | None = None, roll: bool | None = None
    ) -> Reply | Pending:
        """Carry out a line, or return its first question.

        With the `version` of a view, it is meant for that state only. `roll` says whether missing dice are rolled
        unasked, which by default they are only where nobody can be asked.
        """
        with self.holding(seat) as referee:
            parsed = _read_line(line, seat, asks, referee.game) if isinstance(line, str) else line
            # A query takes no lock on the file, which may be read-only.
            only_reads = isinstance(parsed, Query | ModuleQuestion | Expect | ExpectRefusal | None)
            with nullcontext(False) if only_reads else referee.writing() as news:
                if news and isinstance(line, str):
                    parsed = _read_line(line, seat, asks, referee.game)
                if parsed is None:
                    return Reply(blank=True)
                dice = DiceSource(roll=(self.roll and asks == "nothing") if roll is None else roll)
                return self._dispatch(Submission(seat, parsed, asks, dice, version), referee)

    def answer(self, pending: Pending, answer: Answer) -> Reply | Pending:
        """Carry out the line with the answer in it, or return its next question.

        None gives the same question again if it has no default. An answer that leaves nothing to do has a blank reply.
        """
        question, submission, _ = pending
        if answer is None and not question.has_default:
            return pending
        with self.holding(submission.seat) as referee, referee.writing():
            if submission.version == referee.version:
                answered = question.apply(answer, submission, known_to(referee.game, submission.seat))
                if answered is None:
                    return Reply(blank=True)
                submission = answered
            return self._dispatch(submission._replace(answered=(*submission.answered, question.cause)), referee)

    def give(self, seat: Seat, line: str | ParsedLine) -> Reply:
        """Carry out a line without asking anything, and return the reply. A missing die is rolled or refused."""
        reply = self.submit(seat, line, "nothing")
        assert isinstance(reply, Reply)
        return reply

    def computers_turn(self, seat: Seat, *, sees_the_table: bool = False) -> Reply | Pending | None:
        """Submit the computer's next order, and return the seat's reply or question, or None if it is not its go.

        A seat that `sees_the_table` is asked to settle the computer's doubts, before any die is rolled.
        """
        with self.holding(seat) as referee:
            if computer_to_play(known_to(referee.game, seat)) is None:
                return None
            # Imported late: the prompt asks after every line, and most games have no computer.
            from admiral_ref.desk.computer import computers_order

            with referee.writing():
                game = known_to(referee.game, seat)
                if (side := computer_to_play(game)) is None:
                    return None
                order, preface = computers_order(self.view(seat_of(side)).game, side, self.captain)
                asks: Asks = "essentials" if game.real_dice else "nothing"
                if sees_the_table and game.rough:
                    asks = "everything"
                dice = DiceSource(roll=self.roll and not game.real_dice)
                result = self._dispatch(Submission(seat, order, asks, dice, acting_for=seat_of(side)), referee)
                return result._replace(preface=preface)

    @property
    def time_proposed_by(self) -> int | None:
        """Return the side that has proposed the time phase since the game last changed, if any."""
        side, revision = self._time_proposed or (None, None)
        return side if self.referee and revision == self.referee.revision else None

    def _other_side_agrees_to_time(self, side: int, referee: Referee) -> bool:
        """Say whether the other side has proposed the time phase too, or its agreement is not needed."""
        game = referee.game
        computer_is_done = game.computer == game.sides[1 - side] and not game.waiting(1 - side)
        return game.winner is not None or self.time_proposed_by == 1 - side or computer_is_done

    def _propose_time(self, side: int, referee: Referee) -> Reply:
        """Note that the side wants the time phase, and return the reply that says so."""
        self._time_proposed, sides = (side, referee.revision), referee.game.sides
        return Reply((TimeProposed(side=sides[side], other=sides[1 - side]),))

    def remember_refusal(self, seat: Seat, refusal: Refusal) -> None:
        """Keep the refusal for that seat's `why`."""
        with self._lock:
            self._last_refusal[seat] = refusal

    def verify(self) -> list[Mismatch]:
        """Rule every line afresh, and list those that come out differently."""
        with self._lock:
            return list(verify(self._referee().history))

    def export(self) -> str:
        """Return the whole game as a script. It holds every secret, so it is for a file and for no seat."""
        with self._lock:
            return "\n".join(export(self._referee().history)) + "\n"

    def export_set_up(self, name: str, language: str = "en") -> str:
        """Return the game's set-up as the text of a scenario with that name."""
        with self._lock:
            return scenario_text(self._referee().history.set_up(), name, language)

    def earlier_set_ups(self, name: str) -> Iterator[str]:
        """Yield what `export_set_up` would have given after each line so far, the latest first."""
        with self._lock:
            history = self._referee().history.copy()
        for lines in range(history.set_up_lines(), -1, -1):
            if len((game := history.game_after(lines)).sides) == 2:
                yield from (scenario_text(game, name, language) for language in LANGUAGES)

    def _referee(self) -> Referee:
        """Return the game's referee or, before the first order, one with an empty table."""
        return self.referee or Referee(empty_table(self.given, self.seed, self.after))

    @contextmanager
    def holding(self, seat: Seat) -> Iterator[Referee]:
        """Lock the desk, catch up with the file and yield the referee. Keep any refusal for the seat's `why`."""
        with self._lock:
            try:
                self.catch_up()
                yield self._referee()
            except Refusal as refusal:
                refusal.notes = self._reply(seat, refusal.notes).facts
                self.remember_refusal(seat, refusal)
                raise

    @contextmanager
    def _letting_others_in(self) -> Iterator[None]:
        """Release the lock during long work on a view. A caller that is `holding` the desk still has it."""
        self._lock.release()
        try:
            yield
        finally:
            self._lock.acquire()

    def _dispatch(self, submission: Submission, referee: Referee) -> Reply | Pending:
        """Answer the submission, carry it out or return its question. Refuse it if it is stale or not permitted."""
        seat, line = submission.seat, submission.line
        if submission.version not in (None, referee.version):
            raise Stale()
        game = known_to(referee.game, seat)
        require_permission(submission.acting_for or seat, line, game, referee.history)
        if seat.side is not None and not submission.acting_for:
            line = as_from_a_side(line, game)
            if word_of(line) == "time" and game.loose and not self._other_side_agrees_to_time(seat.side, referee):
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
        return self._change_or_ask(submission._replace(line=line, version=referee.version), referee)

    def _change_or_ask(self, submission: Submission, referee: Referee) -> Reply | Pending:
        """Carry out a line that changes the game, or return the first question that it needs, or raise its refusal."""
        seat, line, game = submission.seat, submission.line, referee.game

        def ask_about(*causes: object) -> Pending | None:
            question = first_question(causes, submission, referee, partial(self._read_order, seat))
            return Pending(question, submission) if question else None

        if submission.follow_up:
            return Pending(submission.follow_up, submission._replace(follow_up=None))
        if isinstance(line, requests.Dialogue):
            return ask_about(line) or Reply(blank=True)
        if submission.asks == "everything" and (pending := ask_about(line, *_unasked_facts(submission, referee))):
            return pending
        try:
            reply = self._change_game(submission, referee)
        except Refusal as refusal:
            if rest := computers_order_without_the_shot(submission, refusal):
                result = self._change_or_ask(submission._replace(line=rest), referee)
                return result._replace(preface=partial(_holds_fire_lines, refusal=refusal))
            if submission.asks != "everything":
                if meant := with_point_as_meant(line, refusal):
                    refusal.with_notes(TryLine(order=write(meant, game)))
            elif pending := ask_about(refusal):
                self.remember_refusal(seat, refusal)
                return pending
            raise
        except NeedsAnswer as lacking:
            if isinstance(need := lacking.need, NeedConsent):
                harmed = {game.unit(each.unit).side for each in need.hazards}
                if seat.side is not None and harmed == {1 - seat.side} and word_of(line) == "time":
                    # Whether their ships come to harm is for the other side to say.
                    return self._propose_time(seat.side, referee)
            elif submission.asks == "nothing":
                raise need.refusal() from None
            pending = ask_about(need)
            assert pending
            return pending
        self._last_refusal.pop(seat, None)
        return reply

    def _change_game(self, submission: Submission, referee: Referee) -> Reply:
        """Carry out an order, an undo, a redo, a correction or the opening of a scenario, and return the reply."""
        seat, line, dice = submission.seat, submission.line, submission.dice
        assert not isinstance(line, Query | ModuleQuestion | Expect | ExpectRefusal | requests.Dialogue)
        if isinstance(line, requests.Open):
            return self._open_scenario(seat, line, dice)
        if isinstance(line, requests.UndoRedo):
            edits = referee.undo_or_redo(line.direction, line.lines)
            return self._reply(seat, undo_facts(View(referee, seat), line.direction, edits))
        if isinstance(line, requests.Amendment):
            facts = amend(line, referee, seat, dice, partial(self._read_order, seat))
            return self._reply(seat, [CorrectionMade()] if facts == submission.previewed else facts)

        order, opened = self._as_order(line, referee.game), list[Fact]()
        if self.referee is None:
            # Tried on the empty table first, so that a refused first line leaves no file behind.
            referee.give(order)
            referee = self._begin_game(referee.history.opening)
            opened += library.sources_in_force(referee.game.rules, referee.game.sources)
        before = referee.game
        has_consent = any(isinstance(each, NeedConsent) for each in submission.answered)
        cautious = submission.asks != "nothing" and not has_consent
        # A side may undo only a line that is marked as its own.
        origin = None if seat.side is None or submission.acting_for else {"by": seat.side}
        entry = referee.give(order, dice, seat=seat, cautious=cautious, origin=origin)
        if isinstance(order, Enlist) and order.left_out:
            opened.append(LeftOut(units=order.left_out))
        facts, number = (*entry.facts, *lost_position_warnings(before, referee.game)), len(referee.history.entries)
        if submission.acting_for:
            from admiral_ref.desk.computer import without_the_move

            facts = without_the_move(facts, known_to(referee.game, seat))
        return self._reply(seat, (*opened, *facts))._replace(
            line=number, is_first_assumed_shot=referee.history.is_first_assumed_shot()
        )

    def _begin_game(self, opening: Opening) -> Referee:
        """Start the desk's game from the opening, save it if it is to be saved, and return its referee."""
        referee = Referee(opening)
        if self.save:
            referee.save_as(self.save(known_to(opening.game, REFEREE)))
        self.referee = referee
        return referee

    def _open_scenario(self, seat: Seat, request: requests.Open, dice: DiceSource) -> Reply:
        """Start the game from a scenario and return its briefing, or refuse if a game has begun."""
        if self.referee:
            raise GameBegun()
        opening, self.scenario = opening_of(request, self.given, self.folder, self.seed, dice, self.after)
        return self._reply(seat, (*opening_facts(known_to(self._begin_game(opening).game, seat)), *opening.facts))

    def _as_order(self, line: Order | AddShips | ReloadRules, game: Game) -> Order:
        """Return the line as an order, looking up any cards or rules that it calls for."""
        if not isinstance(line, AddShips | ReloadRules):
            return line
        # An admiral.yaml may have been written since the game began.
        configured = library.configured_sources() if isinstance(line, ReloadRules) and line.copy is None else Sources()
        in_force = library.Library(library.combine_sources(configured, game.sources, self.given))
        order = resolve_request(line, game, in_force)
        if isinstance(order, Enlist) and line.copy is None:
            return with_veterans(order, self._referee().history.opening)
        return order

    def read_as_referee(self, text: str, game: Game) -> Order | None:
        """Parse an agreed correction's text with the rights of the referee's page. Return None if it is no order."""
        return self._read_order(REFEREE_ELSEWHERE, text, game)

    def _read_order(self, seat: Seat, text: str, game: Game) -> Order | None:
        """Parse a correction's text as an order, or return None if it is none. Refuse one the seat may not give."""
        line = parse(text, known_to(game, seat))
        if line is None or (isinstance(line, Request) and not isinstance(line, AddShips | ReloadRules)):
            return None
        require_permission(seat, line, known_to(game, seat), self._referee().history)
        return self._as_order(line, game)

    def _expect_refusal(self, seat: Seat, request: ExpectRefusal) -> Reply:
        """Check that the order is refused with that code. It is tried on a copy, and changes nothing."""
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
        """Return a reply with the facts that the seat may know, after any untold notices if it is at the keyboard."""
        notices: list[Fact] = []
        if self.referee and seat.at_keyboard:
            notices, self.referee.notices = self.referee.notices, []
        return Reply(tuple([each for each in (*notices, *facts) if each.known_to(seat)]))


def _read_line(text: str, seat: Seat, asks: Asks, game: Game) -> ParsedLine | None:
    """Parse a seat's line. Where a person at the keyboard can be asked, `fix` needs nothing after it."""
    known = known_to(game, seat)
    try:
        return parse(text, known)
    except Refusal:
        if asks == "everything" and seat.at_keyboard and (guided := read_guided_fix(text, known)):
            return guided
        raise


def _holds_fire_lines(voice: Voice, refusal: Refusal) -> list[Line]:
    return [Line(voice("ask.computer_holds_fire", code=refusal.code), "yellow")]


def _unasked_facts(submission: Submission, referee: Referee) -> list[Fact]:
    """Try a move or a shot with no die of ours, and list the facts not yet asked about. Other lines give none."""
    if isinstance(line := submission.line, Request) or not isinstance(bare_order(line), Act | Place):
        return []
    try:
        facts = referee.foresight.trial(submission.seat, referee.game, line).facts
    except Refusal as refusal:
        facts = refusal.notes
    return [each for each in facts if each not in submission.answered]
