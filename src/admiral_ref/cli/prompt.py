"""The referee's prompt: read a line, rule it, show the ruling, and let the computer have its go."""

from collections.abc import Callable
from contextlib import suppress

from admiral_ref.analysis.options import options_of
from admiral_ref.analysis.standing import overview
from admiral_ref.cli.asking import Declined, PromptAsker
from admiral_ref.cli.keeping import PromptFiles
from admiral_ref.cli.output import Output
from admiral_ref.cli.readers import Reader
from admiral_ref.desk.completion import completions
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.next_step import computer_to_play, next_step
from admiral_ref.desk.questions import Asks, Pending
from admiral_ref.desk.questions.positions import ships_to_measure
from admiral_ref.desk.reply import Reply
from admiral_ref.files.io.faults import BadFile
from admiral_ref.messages.replies import LineDropped
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.names import fold, roster
from admiral_ref.orders.requests import AskPosition, Query
from admiral_ref.orders.sides import sides_named
from admiral_ref.orders.tokens import first_word, unquote
from admiral_ref.orders.vocabulary import LINKS_WORDS, QUIT_WORDS, SAVE_WORDS
from admiral_ref.orders.writing import deck_secret_index
from admiral_ref.referee.view import View
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.movement import MeasurementDue
from admiral_ref.rules.facts.turn import NotYourGo, StillToAct
from admiral_ref.rules.model.geometry import warm_up
from admiral_ref.rules.model.seats import REFEREE
from admiral_ref.rules.orders import DONE, Act, word_of
from admiral_ref.views.blocks import Fitted, Line
from admiral_ref.views.rulings import fact_text, refusal_lines
from admiral_ref.views.status import panel_lines

_HISTORY_LINES = 200
_ROWS_UNDER_A_MAP = 3  # the header, what Enter does, and the prompt


class Prompt:
    def __init__(self, out: Output, desk: Desk, reader: Reader) -> None:
        self.out, self.desk, self.reader = out, desk, reader
        self.asker = PromptAsker(out, reader, desk)
        self.files = PromptFiles(out, desk, reader)
        self.under_a_map = False
        self.show_links: Callable[[], object] = lambda: out.show([Line(out.voice("serve.no_links"))])
        # The active ship, if her measurement was put off, and whether that was with Enter and not with an order.
        self._put_off: tuple[str, bool] | None = None
        reader.renumber = self._prompt_text
        out.rows_below = _ROWS_UNDER_A_MAP

    @property
    def view(self) -> View:
        return self.desk.view(REFEREE)

    def run(self, with_both_sides: Callable[[], None] | None = None) -> None:
        """Read and rule lines until the referee leaves. Call `with_both_sides` once the game has two sides."""
        view = self.view
        self.reader.remember(line.order for line in view.log(_HISTORY_LINES))
        if self.reader.interactive and any(unit.at for unit in view.game.units):
            warm_up()
        if view.game.computer:
            self._ask_and_show(self.desk.give(REFEREE, Query("map")))
        if computer_to_play(view.game) is not None:
            self.reader.push_back("")
        while True:
            if with_both_sides and len(self.view.game.sides) == 2:
                with_both_sides()
                with_both_sides = None
            if not self._read_and_rule_line():
                break
        self.reader.stop_the_paste()
        self.files.show_how_to_resume()

    def panel(self, width: int) -> list[Line]:
        """Return the lines of the status panel, ending with what Enter would do."""
        game, voice = self.view.game, self.out.voice
        lines = panel_lines(voice, overview(game), options_of(game), width) if game.sides else []
        return [*(lines[:1] if self.under_a_map else lines), Line(fact_text(voice, next_step(game).promise), "dim")]

    def _prompt_text(self) -> str:
        """Return the prompt: the number that the order will have in the log, so that `fix` needs no look at it."""
        return f"{self.view.line_count + 1}> "

    def _read_and_rule_line(self) -> bool:
        """Read and rule one line. Return False when it is time to leave."""
        try:
            line = self.reader.read(self._prompt_text(), panel=self.panel, completions=self._completions_for)
        except EOFError:
            return False
        except KeyboardInterrupt:
            return self.reader.interactive
        if fold(line.strip()) in QUIT_WORDS:
            return False
        given = False
        try:
            if self.carry_out_line(line):
                given = True
                self._let_the_computer_play()
            return True
        except EOFError:
            self.out.tell([LineDropped()])
            return False
        except KeyboardInterrupt:
            self.out.tell([LineDropped()])
        except Declined:
            pass
        except Refusal as refusal:
            self.desk.remember_refusal(REFEREE, refusal)
            self.out.show(refusal_lines(self.out.voice, refusal))
        except BadFile as bad:
            self.out.show(self.out.fault_lines(bad))
            if self.files.offer_to_write_again(bad):
                if not given:
                    self.reader.push_back(line)
                return True
        self.reader.stop_the_paste()
        return True

    def carry_out_line(self, line: str) -> bool:
        """Carry out a typed line, and say whether the computer may now have its go."""
        word, rest = first_word(line)
        self.under_a_map = False
        if word in SAVE_WORDS:
            self.files.save_scenario(unquote(rest))
            return False
        if (
            word in LINKS_WORDS
            and not rest
            and not roster(tuple(each.name for each in self.view.game.units)).matches(word)
        ):
            self.show_links()
            return False
        secret = deck_secret_index(line)
        if secret and len(sides := sides_named(self.view.game, line[secret:])) == 1:
            line += " " + self.reader.read(self.out.voice("ask.deck", side=sides[0]) + " ", hidden=True)
        if line.strip():
            # After an undo the computer waits for Enter, or nobody could go back past its move.
            return bool(self._ask_and_show(self._submit(line)).line)
        view = self.view
        if order := next_step(view.game).order:
            # Enter does what the panel promised, or nothing.
            self._ask_and_show(self.desk.submit(REFEREE, order, "essentials", version=view.version))
        return True

    def _submit(self, line: str) -> Reply | Pending:
        """Submit the line. In a solo game, a next ship or `time` first ends the last go, and lets the computer play."""
        asks: Asks = "everything" if self.reader.interactive else "essentials"
        try:
            return self.desk.submit(REFEREE, line, asks)
        except (NotYourGo, StillToAct):
            game = self.view.game
            next_side, order = game.side_to_draw, parse(line, game)
            computer_is_next = next_side is not None and game.sides[next_side] == game.computer
            if not (computer_is_next and (isinstance(order, Act) or word_of(order) == "time")):
                raise
        if game.active and computer_to_play(game) is None:
            self._ask_and_show(self.desk.submit(REFEREE, Act(None, (DONE,)), "essentials"))
        self._let_the_computer_play()
        if self._has_order_waiting:
            self.out.tell([LineDropped()])
            raise Declined
        return self.desk.submit(REFEREE, line, asks)

    def _let_the_computer_play(self) -> None:
        """Give the computer's orders until its go is over, or until an order is typed in place of an answer."""
        while not self._has_order_waiting and (
            result := self.desk.computers_turn(REFEREE, sees_the_table=self.reader.interactive)
        ):
            self._ask_and_show(result)

    @property
    def _has_order_waiting(self) -> bool:
        return self.reader.interactive and self.reader.has_next

    def _ask_and_show(self, result: Reply | Pending) -> Reply:
        """Ask any questions that hold up a line, show its reply, ask for any measurements, and return the reply."""
        reply = self.asker.ask_until_ruled(result)
        # An undo or a correction may tell of goes that ended long ago.
        to_measure = ships_to_measure(reply.facts, self.view.game) if reply.line and self._may_ask else []
        told = tuple(each for each in reply.facts if not (to_measure and isinstance(each, MeasurementDue)))
        blocks = reply._replace(facts=told).screen(self.out.voice)
        self.out.show(blocks)
        self.under_a_map = any(isinstance(each, Fitted) for each in blocks)
        self._ask_for_measurements(self._without_one_put_off(to_measure))
        return reply

    @property
    def _may_ask(self) -> bool:
        """Say whether a person is there to be asked, with no order of theirs already waiting."""
        return self.reader.interactive and not (self.reader.has_next or self.reader.has_pasted_order)

    def _without_one_put_off(self, names: list[str]) -> list[str]:
        """Leave out a ship that was put off in this go. One passed over for her own `done` is asked for again."""
        if self._put_off is None:
            return names
        (put_off, with_enter), active = self._put_off, self.view.game.active
        if active and active.name == put_off:
            return names
        self._put_off = None
        return [name for name in names if name != put_off] if with_enter or active else names

    def _ask_for_measurements(self, names: list[str]) -> None:
        """Ask where each ship stands. An order or Ctrl-C in place of an answer puts off all the rest."""
        with suppress(KeyboardInterrupt):
            for name in names:
                if self._may_ask:
                    reply = self._ask_and_show(self.desk.submit(REFEREE, AskPosition(name), "essentials"))
                    if reply.blank and (active := self.view.game.active) and active.name == name:
                        self._put_off = name, not self.reader.has_next

    def _completions_for(self, text: str) -> list[str]:
        return completions(text, self.view.game, self.out.voice.language)
