"""The referee's prompt: read a line, rule it, show the ruling, and let the computer have its go."""

from pathlib import Path

from admiral_ref.analysis.captain import plan
from admiral_ref.analysis.simulation import command
from admiral_ref.cli.asking import Dropped, PromptAsker
from admiral_ref.cli.output import Output
from admiral_ref.cli.readers import Reader
from admiral_ref.desk.completion import completions
from admiral_ref.desk.desk import Desk
from admiral_ref.desk.next_step import computer_to_play, next_step
from admiral_ref.desk.reply import Reply
from admiral_ref.files.faults import BadFile
from admiral_ref.files.scenario_writer import scenario_text
from admiral_ref.files.text import write_new
from admiral_ref.orders.grammar import sides_named
from admiral_ref.orders.names import fold
from admiral_ref.orders.tokens import first_word, unquote
from admiral_ref.orders.words import LEAVING, SAVING
from admiral_ref.orders.writing import deck_starts, shown
from admiral_ref.rules.facts import Refusal, fact
from admiral_ref.rules.geometry import warm_up
from admiral_ref.rules.orders import Act, Order
from admiral_ref.rules.state import TACTICAL, public
from admiral_ref.views.blocks import Line
from admiral_ref.views.explain import plan_blocks
from admiral_ref.views.rulings import refusal_lines
from admiral_ref.views.status import panel_lines

_HISTORY_LINES = 200


class Prompt:
    def __init__(self, out: Output, desk: Desk, reader: Reader) -> None:
        self.out, self.desk, self.reader = out, desk, reader

    def run(self) -> None:
        referee = self.desk.referee
        if referee:
            self.reader.remember(shown(entry.text) for entry in referee.history.entries[-_HISTORY_LINES:])
        if self.reader.interactive and any(unit.at for unit in self.desk.game.units):
            warm_up()
        if computer_to_play(self.desk.game) is not None:
            self.reader.push_back("")
        while self._one_line():
            pass
        if (referee := self.desk.referee) and referee.journal:
            self.out.tell([fact("left", file=str(referee.journal.path))])

    def panel(self, width: int) -> list[Line]:
        game, voice = public(self.desk.game), self.out.voice
        code, figures = next_step(game).promise
        return [*(panel_lines(voice, game, width) if game.sides else ()), Line(voice(code, **figures), "dim")]

    def _one_line(self) -> bool:
        """False when it is time to leave."""
        # The number that the order will have in the log, so that `fix` needs no look at it.
        number = len(self.desk.referee.history.entries) + 1 if self.desk.referee else 1
        try:
            line = self.reader.read(f"{number}> ", panel=self.panel, completions=self._completions)
        except EOFError:
            return False
        except KeyboardInterrupt:
            return self.reader.interactive
        if fold(line.strip()) in LEAVING:
            return False
        try:
            self.take(line)
        except EOFError:
            self.out.tell([fact("line_dropped")])
            return False
        except (KeyboardInterrupt, Dropped):
            self.out.tell([fact("line_dropped")])
        except Refusal as refusal:
            self.desk.last_refusal = refusal
            self.out.show(refusal_lines(self.out.voice, refusal))
        except BadFile as bad:
            self.out.show(self.out.fault_lines(bad))
        return True

    def take(self, line: str) -> None:
        if isinstance(self.desk.asker, PromptAsker):
            self.desk.asker.spare.clear()
        word, rest = first_word(line)
        if word in SAVING:
            self._save_scenario(unquote(rest))
            return
        secret = deck_starts(line)
        if secret and len(sides := sides_named(self.desk.game, line[secret:])) == 1:
            line += " " + self.reader.read(self.out.voice("ask.deck", side=sides[0]) + " ", hidden=True)
        if line.strip():
            reply = self.desk.handle(line)
        else:
            order = next_step(public(self.desk.game)).order
            reply = self.desk.carry_out(order) if order else None
        if reply:
            self.out.show(reply.blocks(self.out.voice))
        # After an undo the computer waits for Enter, or nobody could go back past its move.
        if not line.strip() or (reply and reply.line):
            self._let_the_computer_play()

    def _completions(self, text: str) -> list[str]:
        return completions(text, self.desk.game, self.out.voice.language)

    def _let_the_computer_play(self) -> None:
        while (side := computer_to_play(game := public(self.desk.game))) is not None:
            if game.phase == TACTICAL or game.active is None:
                order = (
                    command(game, side)
                    if game.phase == TACTICAL or game.deck_entered[side]
                    else Act(game.waiting(side)[0].name)
                )
            else:
                chosen = plan(game, game.active)
                self.out.show(plan_blocks(self.out.voice, game, chosen, suggestion=False))
                order = chosen.order
            reply = self._for_the_computer(order)
            # Its legs and turns were just put in words, so only where she ends up is told again.
            moves = [each for each in reply.facts if each.code in ("speed", "moved", "turned")]
            self.out.tell(each for each in reply.facts if each not in moves)
            if moves and game.active and (at := self.desk.game.unit(game.active.name).at):
                self.out.tell([fact("ends_at", unit=game.active.name, to=list(at))])

    def _for_the_computer(self, order: Order) -> Reply:
        """The program rolls the computer's dice, unless the table has said that all dice are real."""
        asker = self.desk.asker
        self.desk.asker = asker if self.desk.game.real_dice else None
        try:
            return self.desk.carry_out(order)
        finally:
            self.desk.asker = asker

    def _save_scenario(self, name: str) -> None:
        referee = self.desk.referee
        if referee is None or len(referee.game.sides) < 2:
            raise Refusal("wrong_phase.no_sides")
        if not name:
            raise Refusal("bad_order.usage", usage="save")
        path = Path(name if name.lower().endswith((".yaml", ".yml")) else f"{name}.yaml")
        write_new(path, scenario_text(referee.history.set_up(), path.stem).encode())
        self.out.written(path)
