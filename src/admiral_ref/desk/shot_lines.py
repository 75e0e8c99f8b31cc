"""Reading a shot that belongs to no game: a line of `calc`, or the words after `admiral damage` and `admiral odds`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from admiral_ref.analysis.lookup import TypedShip
from admiral_ref.files.definitions.library import Library
from admiral_ref.orders import numbers
from admiral_ref.orders.keywords import CORE_KEYWORDS
from admiral_ref.orders.names import Roster, Words, words_of
from admiral_ref.orders.steps import BareFigures, attack_from, read_shot_word
from admiral_ref.orders.tokens import Cursor, NameMatch, quote
from admiral_ref.orders.vocabulary import (
    CALC_CARD_WORDS,
    CORE_ORDER_WORDS,
    MODULE_ATTACKS,
    STEP_WORDS,
    VALUE_WORDS,
    WEAPON_OF_STEP,
    YIELDING_SHOT_WORDS,
)
from admiral_ref.rules.facts.combat import SeenBlocked
from admiral_ref.rules.facts.language import ExtraWord, Incomplete
from admiral_ref.rules.facts.words import GUNS, WeaponName
from admiral_ref.rules.orders import Attack


class TypedShot(NamedTuple):
    """What the user said of two ships, and of one's shot at the other."""

    attacker: TypedShip
    target: TypedShip
    attack: Attack
    names_its_weapon: bool = True


def _is_die(key: str) -> bool:
    """Say whether a word is a kind of die, such as `d10`."""
    return key.startswith("d") and numbers.read_dice(key) is not None


def _is_keyword(key: str) -> bool:
    """Say whether a word has a meaning in `calc`, and so ends a ship's name."""
    told = key in CALC_CARD_WORDS or VALUE_WORDS.get(key) == "hull" or CORE_ORDER_WORDS.get(key) in ("mark", "unmark")
    return told or key in MODULE_ATTACKS or CORE_KEYWORDS.is_step_word(key) or _is_die(key)


def _weapon_named(key: str) -> WeaponName | None:
    return WEAPON_OF_STEP.get(STEP_WORDS.get(key) or MODULE_ATTACKS.get(key, ""))


class ShotLineReader:
    """Reads ships and shots by the names in a library. A ship in `known` starts as she is there."""

    def __init__(self, library: Library) -> None:
        self._catalogue = catalogue = library.catalogue
        self._owners = [name for name in library.rules.card_values if not _is_keyword(name)]
        self.names = Roster(each.name for each in (*catalogue.classes.values(), *catalogue.ships.values()))
        self.known: dict[Words, TypedShip] = {}

    def read_line(self, cursor: Cursor) -> TypedShot | TypedShip:
        """Read a line of `calc`: a shot, or just a ship and what is said of her."""
        attacker = self._read_details(cursor, self._read_ship(cursor, "A"))
        if not cursor.left:
            return attacker
        weapon = self._read_weapon(cursor)
        return self._read_shot(cursor, attacker, weapon, self._read_ship(cursor, "B", is_target=True))

    def read_arguments(self, arguments: Sequence[str], *, has_range: bool, takes_a_die: bool) -> TypedShot:
        """Read a command's words as a line of `calc`, in which `f` may be left out after an attacker of one word.

        Names are not checked, since options may give an unlisted ship her card. A single bare figure is the range,
        unless an option `has_range`, or the command `takes_a_die` and the weapon is named as in `calc`.
        """
        cursor = Cursor(" ".join(word if word.split() == [word] else quote(word) for word in arguments))
        names_weapon = any(_weapon_named(token.key) for token in cursor.tokens[1:-1])
        if names_weapon:
            attacker = self._read_details(cursor, self._read_ship(cursor, "A", checked=False))
            weapon = self._read_weapon(cursor)
        else:
            attacker, weapon = self._read_details(cursor, TypedShip(cursor.take("calc"))), GUNS
        target = self._read_ship(cursor, "B", is_target=True, checked=False)
        one_is_the_range = not has_range and not (takes_a_die and names_weapon)
        shot = self._read_shot(cursor, attacker, weapon, target, one_is_the_range=one_is_the_range)
        if shot.attack.damage is not None:
            raise ExtraWord(word="damage", usage="calc")
        return shot._replace(names_its_weapon=names_weapon)

    def _read_weapon(self, cursor: Cursor) -> WeaponName:
        weapon, typed = _weapon_named(cursor.key), cursor.take("calc")
        if weapon is None:
            raise ExtraWord(word=typed, usage="calc")
        return weapon

    def _read_shot(
        self,
        cursor: Cursor,
        attacker: TypedShip,
        weapon: WeaponName,
        target: TypedShip,
        *,
        one_is_the_range: bool = False,
    ) -> TypedShot:
        """Read the target's details and the shot's, in any order, after her name. Refuse a shot marked as blocked."""
        figures = BareFigures(0, one_is_the_range, lambda ahead: self._read_details(ahead, target, is_target=True))
        given: dict[str, Any] = {}
        target = self._read_details(cursor, target, is_target=True)
        while read_shot_word(cursor, given, "calc", figures):
            target = self._read_details(cursor, target, is_target=True)
        cursor.finish("calc")
        attack = attack_from(weapon, target.name, given)
        if attack.tape.blocked:
            raise SeenBlocked(unit=attacker.name, target=target.name)
        return TypedShot(attacker, target, attack)

    def _read_details(self, cursor: Cursor, ship: TypedShip, *, is_target: bool = False) -> TypedShip:
        """Read any speed, hull, card values and markers that come next, and return the ship with them."""
        while cursor.left:
            if cursor.key in self._owners and not (is_target and cursor.key in YIELDING_SHOT_WORDS):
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
                break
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

    def _read_ship(self, cursor: Cursor, unnamed: str, *, is_target: bool = False, checked: bool = True) -> TypedShip:
        """Read a ship's name, and return what is known of her. Those named before go first, so `a` will do for Ajax.

        A ship given by bare values is called `unnamed`. If `checked`, refuse an unlisted one that has no values.
        """
        if not cursor.left:
            raise Incomplete(usage="calc")
        if cursor.key in CALC_CARD_WORDS or cursor.key in self._owners or _is_die(cursor.key):
            return TypedShip(unnamed)
        rosters = self.names, Roster(ship.name for ship in self.known.values())
        listed, familiar = (cursor.find(names, self._ends_a_name) for names in rosters)
        is_unlisted = checked and _has_values(cursor, listed)
        if is_target and not (listed.names or familiar.names or is_unlisted):
            listed, familiar = (cursor.find_before_end_on(names, self._ends_a_name) for names in rosters)
        if len(familiar.names) == 1 and familiar.end >= listed.end and (familiar.whole or not listed.whole):
            cursor.at = familiar.end
            return self.known[words_of(familiar.names[0])]
        name, cursor.at = cursor.typed(listed.end), listed.end
        if checked and (not _has_values(cursor, listed) or len(self._catalogue.matches(name)) == 1):
            name = self._catalogue.find(name).name
        return self.known.get(words_of(name), TypedShip(name))

    def _ends_a_name(self, key: str) -> bool:
        return _is_keyword(key) or key in self._owners


def _has_values(cursor: Cursor, name: NameMatch) -> bool:
    """Say whether a value of a card is typed soon after the name."""
    return any(token.key in CALC_CARD_WORDS for token in cursor.tokens[name.end : name.end + 5])
