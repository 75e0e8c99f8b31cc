"""Look-ups for a game that is run on paper. It remembers what it was told of each ship, and nothing else."""

from functools import partial

from admiral_ref.analysis.attack_data import attack_in
from admiral_ref.analysis.lookup import TypedShip, look_up, rule_shot
from admiral_ref.analysis.shot_table import shot_table
from admiral_ref.desk.reply import Reply
from admiral_ref.desk.shot_lines import ShotLineReader, TypedShot
from admiral_ref.files.definitions.library import Library
from admiral_ref.messages.replies import CalcForgotten
from admiral_ref.orders.comments import without_comment
from admiral_ref.orders.names import fold, words_of
from admiral_ref.orders.tokens import Cursor, split_copy
from admiral_ref.orders.vocabulary import CALC_FORGET, QUERY_WORDS
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.terminal import odds
from admiral_ref.views.voice import Voice

_Dice = tuple[int | None, ...]  # the answers to a line's questions. None asks us to roll


class Calculator:
    def __init__(self, library: Library, seed: int) -> None:
        self.library, self._seed = library, seed
        self._reader = ShotLineReader(library)
        self.known, self.names = self._reader.known, self._reader.names

    def handle(self, text: str, answers: _Dice = ()) -> Reply | NeedDie | None:
        """Answer one line of `calc`, or return None for a blank one.

        After a `NeedDie`, give the same text again with the answers so far.
        """
        cursor = Cursor(without_comment(split_copy(text)[0], self.names.whole.values()))
        if not cursor.left:
            return None
        if cursor.left == 1 and cursor.key in CALC_FORGET:
            self.known.clear()
            return Reply((CalcForgotten(),))
        if cursor.left == 1 and QUERY_WORDS.get(cursor.key) in ("help", "status"):
            ships = list(self.known.values()) if QUERY_WORDS[cursor.key] == "status" else []
            return Reply(wording=partial(_status_blocks, ships=ships) if ships else _help_blocks)
        typed = self._reader.read_line(cursor)
        if isinstance(typed, TypedShip):
            self._remember(typed)
            return Reply(wording=partial(_status_blocks, ships=[typed]))
        reply = self._rule_shot(typed, answers)
        if isinstance(reply, Reply):
            self._remember(typed.attacker, typed.target)
        return reply

    def completions(self, text: str) -> list[str]:
        """List the names that hold a word which begins like the last one typed."""
        begun, names = fold(text.rpartition(" ")[2]), self.names.whole.values()
        return [name for name in names if begun and any(word.startswith(begun) for word in words_of(name))]

    def _rule_shot(self, shot: TypedShot, answers: _Dice) -> Reply | NeedDie:
        """Rule the shot, or return the die that it lacks. With no die given at all, answer with its odds."""
        step, tape = shot.attack, shot.attack.tape
        lookup = look_up(
            self.library,
            shot.attacker,
            shot.target,
            step.weapon,
            tape.range,
            tape.end_on,
            tape.mod,
            raking=tape.raking,
            quarter=tape.quarter,
        )
        if step.roll is None:
            table = shot_table(lookup)
            return Reply(data=table.data, wording=partial(odds.damage_blocks, table=table))
        if not answers:
            self._seed += 1
        facts = rule_shot(lookup, step.roll, step.crit, DiceSource(answers, roll=False), self._seed, step.then)
        return facts if isinstance(facts, NeedDie) else Reply(facts, data=attack_in(facts))

    def _remember(self, *ships: TypedShip) -> None:
        self.known |= {words_of(ship.name): ship for ship in ships if ship.name not in ("A", "B")}


def _help_blocks(voice: Voice) -> list[Block]:
    return [Line(line) for line in voice("calc.help").splitlines()]


def _status_blocks(voice: Voice, ships: list[TypedShip]) -> list[Block]:
    lines: list[Block] = []
    for ship in ships:
        said = {"speed": ship.speed, "hull": ship.hull} | (ship.values or {})
        parts = [f"{voice.term(name)} {value}" for name, value in said.items() if value is not None]
        lines.append(Line(f"{ship.name}: {', '.join([*parts, *ship.markers]) or voice('calc.as_on_card')}"))
    return lines
