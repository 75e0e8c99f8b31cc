"""Look-ups for a game that is run on paper. It remembers what it was told of each ship, and nothing else."""

from collections.abc import Collection
from functools import partial
from typing import Any

from admiral_ref.analysis.attack_data import attack_in
from admiral_ref.analysis.lookup import TypedShip, look_up, rule_shot
from admiral_ref.analysis.shot_table import shot_table
from admiral_ref.desk.reply import Reply
from admiral_ref.files.definitions.library import Library
from admiral_ref.messages.replies import CalcForgotten
from admiral_ref.orders import numbers
from admiral_ref.orders.comments import without_comment
from admiral_ref.orders.keywords import CORE_KEYWORDS
from admiral_ref.orders.names import Roster, Words, fold, words_of
from admiral_ref.orders.steps import attack_from, read_shot_word
from admiral_ref.orders.tokens import Cursor, split_copy
from admiral_ref.orders.vocabulary import (
    CALC_CARD_WORDS,
    CALC_FORGET,
    CORE_ORDER_WORDS,
    MODULE_ATTACKS,
    QUERY_WORDS,
    STEP_WORDS,
    VALUE_WORDS,
    WEAPON_OF_STEP,
    YIELDING_SHOT_WORDS,
)
from admiral_ref.rules.facts.combat import SeenBlocked
from admiral_ref.rules.facts.language import ExtraWord, Incomplete
from admiral_ref.rules.facts.words import WeaponName
from admiral_ref.rules.machinery.draft import DiceSource, NeedDie
from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.terminal import odds
from admiral_ref.views.voice import Voice

_Dice = tuple[int | None, ...]  # the answers to a line's questions. None asks us to roll


def _is_die(key: str) -> bool:
    """Say whether a word is a kind of die, such as `d10`."""
    return key.startswith("d") and numbers.read_dice(key) is not None


def _is_keyword(key: str) -> bool:
    """Say whether a word has a meaning in `calc`, and so ends a ship's name."""
    told = key in CALC_CARD_WORDS or VALUE_WORDS.get(key) == "hull" or CORE_ORDER_WORDS.get(key) in ("mark", "unmark")
    return told or key in MODULE_ATTACKS or CORE_KEYWORDS.is_step_word(key) or _is_die(key)


def _read_details(cursor: Cursor, ship: TypedShip, shot: dict[str, Any] | None, owners: Collection[str]) -> TypedShip:
    """Read the speed, hull, card values and markers that follow a ship's name, and return her with them.

    After a target, the dice and the tape's words go into `shot`. `owners` names the ruleset's own card values.
    """
    while cursor.left:
        if cursor.key in owners and not (shot is not None and cursor.key in YIELDING_SHOT_WORDS):
            name, cursor.at = cursor.key, cursor.at + 1
            ship = ship._replace(values=(ship.values or {}) | {name: numbers.whole(cursor.take("calc"))})
            continue
        cursor.split_joined()
        key, values = cursor.key, ship.values or {}
        if (
            not _is_keyword(key)
            or key in MODULE_ATTACKS
            or (CORE_KEYWORDS.is_step_word(key) and STEP_WORDS.get(key) != "speed")
        ):
            if shot is None or not read_shot_word(cursor, shot, "calc"):
                break
            continue
        cursor.at += 1
        if _is_die(key):
            ship = ship._replace(values=values | {"die": numbers.whole(key[1:])})
        elif key in CALC_CARD_WORDS:
            ship = ship._replace(values=values | {CALC_CARD_WORDS[key]: numbers.whole(cursor.take("calc"), 0)})
        elif key in CORE_ORDER_WORDS:
            marker = cursor.take("calc").lower()
            others = tuple(each for each in ship.markers if each != marker)
            ship = ship._replace(markers=(*others, marker) if CORE_ORDER_WORDS[key] == "mark" else others)
        elif key in STEP_WORDS:
            ship = ship._replace(speed=numbers.whole(cursor.figure("calc")))
        else:
            ship = ship._replace(hull=numbers.whole(cursor.take("calc"), 1))
    return ship


class Calculator:
    def __init__(self, library: Library, seed: int) -> None:
        self.library, self._seed = library, seed
        self.known: dict[Words, TypedShip] = {}
        catalogue = library.catalogue
        self._owners = [name for name in library.rules.card_values if not _is_keyword(name)]
        self.names = Roster(each.name for each in (*catalogue.classes.values(), *catalogue.ships.values()))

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
        attacker = _read_details(cursor, self._read_ship(cursor, "A"), None, self._owners)
        if not cursor.left:
            self._remember(attacker)
            return Reply(wording=partial(_status_blocks, ships=[attacker]))
        word = STEP_WORDS.get(cursor.key) or MODULE_ATTACKS.get(cursor.key)
        if word not in WEAPON_OF_STEP:
            raise ExtraWord(word=cursor.take("calc"), usage="calc")
        cursor.at += 1
        given: dict[str, Any] = {}
        target = _read_details(cursor, self._read_ship(cursor, "B"), given, self._owners)
        cursor.finish("calc")
        reply = self._rule_shot(attacker, target, WEAPON_OF_STEP[word], given, answers)
        if isinstance(reply, Reply):
            self._remember(attacker, target)
        return reply

    def completions(self, text: str) -> list[str]:
        """List the names that hold a word which begins like the last one typed."""
        begun, names = fold(text.rpartition(" ")[2]), self.names.whole.values()
        return [name for name in names if begun and any(word.startswith(begun) for word in words_of(name))]

    def _rule_shot(
        self, attacker: TypedShip, target: TypedShip, weapon: WeaponName, given: dict[str, Any], answers: _Dice
    ) -> Reply | NeedDie:
        """Rule the shot, or return the die that it lacks. With no die given at all, answer with its odds."""
        step = attack_from(weapon, target.name, given)
        tape = step.tape
        if tape.blocked:
            raise SeenBlocked(unit=attacker.name, target=target.name)
        lookup = look_up(
            self.library,
            attacker,
            target,
            weapon,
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

    def _ends_a_name(self, key: str) -> bool:
        return _is_keyword(key) or key in self._owners

    def _remember(self, *ships: TypedShip) -> None:
        self.known |= {words_of(ship.name): ship for ship in ships if ship.name not in ("A", "B")}

    def _read_ship(self, cursor: Cursor, unnamed: str) -> TypedShip:
        """Read a ship's name, and return what is known of her. Those named before go first, so `a` will do for Ajax."""
        if not cursor.left:
            raise Incomplete(usage="calc")
        if cursor.key in CALC_CARD_WORDS or cursor.key in self._owners or _is_die(cursor.key):
            return TypedShip(unnamed)
        listed = cursor.find(self.names, self._ends_a_name)
        familiar = cursor.find(Roster(ship.name for ship in self.known.values()), self._ends_a_name)
        if len(familiar.names) == 1 and familiar.end >= listed.end and (familiar.whole or not listed.whole):
            cursor.at = familiar.end
            return self.known[words_of(familiar.names[0])]
        name, cursor.at = cursor.typed(listed.end), listed.end
        has_values = any(token.key in CALC_CARD_WORDS for token in cursor.tokens[cursor.at : cursor.at + 5])
        if not has_values or len(self.library.catalogue.matches(name)) == 1:
            name = self.library.catalogue.find(name).name
        return self.known.get(words_of(name), TypedShip(name))


def _help_blocks(voice: Voice) -> list[Block]:
    return [Line(line) for line in voice("calc.help").splitlines()]


def _status_blocks(voice: Voice, ships: list[TypedShip]) -> list[Block]:
    lines: list[Block] = []
    for ship in ships:
        said = {"speed": ship.speed, "hull": ship.hull} | (ship.values or {})
        parts = [f"{voice.term(name)} {value}" for name, value in said.items() if value is not None]
        lines.append(Line(f"{ship.name}: {', '.join([*parts, *ship.markers]) or voice('calc.as_on_card')}"))
    return lines
