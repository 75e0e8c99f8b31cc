"""The grammar of an activation: a unit and her steps."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from admiral_ref.orders import numbers, vocabulary
from admiral_ref.orders.names import Roster, checked_name, fold, nearest, roster
from admiral_ref.orders.positions import is_next_a_coordinate, read_area, read_position
from admiral_ref.orders.sides import read_side_name
from admiral_ref.orders.tokens import Cursor, NameMatch, split_list, split_once, unquote
from admiral_ref.orders.vocabulary import ATTACK_STEPS, KEYWORD_WITH_FIGURE, WEAPON_OF_STEP, YIELDING_SHOT_WORDS
from admiral_ref.rules.facts import language
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.words import Helm, WeaponName
from admiral_ref.rules.machinery.commands import LateDice, ModuleStep, Names, TypedArea
from admiral_ref.rules.machinery.further_dice import GivenDie
from admiral_ref.rules.model.ruleset import CALIBRE_DICE
from admiral_ref.rules.model.state import Game, Unit
from admiral_ref.rules.orders import BARE_WORDS, Act, Attack, Move, Speed, Step, Tape, Turn, WithDice

T = TypeVar("T")


class ArgumentReader(NamedTuple):
    """The rest of a line, from which a module's order or step reads its arguments."""

    cursor: Cursor
    game: Game
    keyword: str

    def positive(self) -> float:
        """Read a number above zero."""
        return numbers.positive(self.cursor.figure(self.keyword))

    def whole(self, least: int) -> int:
        """Read a whole number that is no less than `least`."""
        return numbers.whole(self.cursor.take(self.keyword), least)

    def area(self, before: Sequence[str] = ()) -> TypedArea:
        """Read an area's name and shape, stopping at any word in `before`."""
        return read_area(self.cursor, self.keyword, before)

    def one_of(self, forms: dict[str, T]) -> T:
        """Read one of these words and return what it stands for, or refuse the line."""
        if (found := self.any_of(forms)) is None:
            raise language.Incomplete(usage=self.keyword)
        return found

    def text(self) -> str:
        """Read the next word as it was typed."""
        return self.cursor.take(self.keyword)

    def unit(self) -> str:
        """Read a unit's name, and return it in full."""
        return self.cursor.name(all_units(self.game), self.keyword)

    def side(self, keep: int) -> str:
        """Read a side's name, leaving at least `keep` words after it, and return it in full."""
        return read_side_name(self.cursor, self.game, self.keyword, keep)

    def titled_units(self) -> Names:
        """Read a title and a list of units, as in `Wolves: Lupo, Lince`. Refuse a missing title."""
        title, listed = split_once(self.cursor.rest(), ":")
        if not title:
            raise language.Incomplete(usage=self.keyword)
        return Names(units_listed(self.game, listed or "", self.keyword), checked_name(unquote(title)))

    def any_of(self, forms: dict[str, T]) -> T | None:
        """Take one of these words and return what it stands for, or return None if none comes next."""
        found = forms.get(self.cursor.key)
        if found is not None:
            self.cursor.at += 1
        return found

    def any_die(self) -> int | None:
        """Read a die's result, or return None if no number comes next."""
        return numbers.die(self.text()) if self.cursor.is_next_a_number else None

    def any_unit(self, unless: Sequence[str] = ()) -> str | None:
        """Read a unit's name, or return None if the next word is missing, a number, a keyword or in `unless`."""
        cursor, units = self.cursor, all_units(self.game)
        is_keyword = cursor.key in unless or cursor.keywords.is_step_word(cursor.key)
        if not cursor.left or cursor.is_next_a_number or is_keyword:
            return None
        return cursor.accept(units, cursor.find(units))

    def rest(self) -> str:
        """Read the rest of the line as free text, which must not be missing."""
        return " ".join(unquote(self.cursor.required_rest(self.keyword)).split())


class BareFigures(NamedTuple):
    """How a shot's figures are read when no word comes before them. Two of them are its range and then its die."""

    # Up to this the first of two is refused, as `7 3` may be a die and its critical. It is 0 outside a game.
    highest_die: int = max(CALIBRE_DICE)
    one_is_the_range: bool = False  # and not the die
    pass_over: Callable[[Cursor], object] | None = None  # takes any words between them that are not the shot's


_OF_ANY_SHIP = BareFigures()


def all_units(game: Game) -> Roster:
    """Return the roster of every unit's name."""
    return roster(tuple([unit.name for unit in game.units]))


def units_listed(game: Game, text: str, usage: str) -> tuple[str, ...]:
    """Read a list of units with commas between them, and return their names in full."""
    return tuple(all_units(game).one(unquote(item)) for item in split_list(text, usage))


def read_act(cursor: Cursor, game: Game) -> Act | WithDice:
    """Read an activation: a unit's name, which may be left out, and her steps."""
    _spell_out_counted_turns(cursor, game)
    units, name = all_units(game), None
    begins_with_step = cursor.key in cursor.keywords.steps or KEYWORD_WITH_FIGURE.fullmatch(cursor.key)
    if cursor.whole_name(units) or not begins_with_step:
        name = _accept_unit(cursor, units, cursor.find(units))
    actor = game.unit(name) if name else game.active
    steps: list[Step] = []
    then: list[GivenDie] = []
    # Every line of a measured game has a point, so after her name and speed it needs no `at`.
    measuring = bool(game.rough and name and actor and actor.at)
    while cursor.left:
        if measuring and is_next_a_coordinate(cursor) and all(isinstance(step, Speed | ModuleStep) for step in steps):
            steps.append(read_position(cursor, "at"))
        elif cursor.key in vocabulary.THEN:
            cursor.at += 1
            then += read_further_dice(cursor, "then")
        else:
            _refuse_a_stray_shot_word(cursor, steps)
            steps.append(_read_step(cursor, game, actor))
    if game.switched_on:
        # Dice that name what they are for may stand anywhere. At the end they leave the other steps their numbers.
        steps.sort(key=lambda step: isinstance(step, LateDice) and step.meant_for is not None)
    act = Act(name, tuple(steps))
    return WithDice(act, tuple(then)) if then else act


def _spell_out_counted_turns(cursor: Cursor, game: Game) -> None:
    """Put `sb sb sb` in place of `3sb`, unless that may be part of a ship's name or has an angle after it."""
    for at in reversed(range(cursor.at, len(cursor.tokens))):
        token = cursor.tokens[at]
        if counted := vocabulary.COUNTED_TURNS.fullmatch(token.key):
            has_an_angle = any(numbers.looks_numeric(each.key) for each in cursor.tokens[at + 1 : at + 2])
            if not has_an_angle and not any(token.key in fold(unit.name) for unit in game.units):
                cursor.tokens[at : at + 1] = [token._replace(text=counted[2], key=counted[2])] * int(counted[1])


def read_further_dice(cursor: Cursor, usage: str) -> tuple[GivenDie, ...]:
    """Read the dice after `then`. A stored one is followed by `for`, with its ship and its purpose in quotes."""
    dice: list[GivenDie] = []
    while not dice or cursor.is_next_a_number:
        value, label = numbers.die(cursor.take(usage)), cursor.tokens[cursor.at + 1 : cursor.at + 3]
        is_stored = cursor.key in vocabulary.FOR and [each.key for each in label] == ["", ""]
        dice.append(GivenDie(value, label[0].text, label[1].text) if is_stored else GivenDie(value))
        cursor.at += 3 if is_stored else 0
    return tuple(dice)


def read_late_dice(cursor: Cursor, game: Game) -> tuple[LateDice, ...]:
    """Read the dice for modules, such as `mine 4`, that follow an order which ends activations."""
    dice, keywords = [], cursor.keywords
    while (kind := keywords.module_steps.get(keywords.steps.get(cursor.key, ""))) and issubclass(kind, LateDice):
        cursor.at += 1
        dice.append(kind.read(ArgumentReader(cursor, game, kind.words[0])))
    return tuple(dice)


def read_attack(cursor: Cursor, game: Game, actor: Unit | None, weapon: WeaponName) -> Attack:
    usage = ATTACK_STEPS[weapon]
    if not cursor.left:
        raise language.Incomplete(usage=usage)
    units = all_units(game)
    may_be_preposition = cursor.key in vocabulary.BEFORE_A_TARGET and cursor.end_of_partial_name() > cursor.at + 1
    if may_be_preposition and not cursor.find(units).names:
        cursor.at += 1
    found = _find_target(cursor, game, actor, cursor.find)
    if not found.names and (shorter := _find_target(cursor, game, actor, cursor.find_before_end_on)).names:
        found = shorter
    target = _accept_unit(cursor, units, found)
    figures = BareFigures(game.rules.weapon(weapon).faces_on(actor.card)) if actor else _OF_ANY_SHIP
    given: dict[str, Any] = {}
    while read_shot_word(cursor, given, usage, figures):
        pass
    return attack_from(weapon, target, given)


def _find_target(cursor: Cursor, game: Game, actor: Unit | None, find: Callable[[Roster], NameMatch]) -> NameMatch:
    """Find the ships that the next words name, preferring the actor's enemies."""
    found = find(all_units(game))
    if actor and (cursor.key or not found.whole):
        enemy = find(roster(tuple([unit.name for unit in game.units if unit.side != actor.side])))
        if enemy.names and (enemy.end >= found.end or not found.names):
            return enemy
    return found


def attack_from(weapon: WeaponName, target: str, given: dict[str, Any]) -> Attack:
    """Build an attack from the parts that `read_shot_word` has put in `given`."""
    return amended(Attack(weapon, target), given)


def amended(step: Attack, given: dict[str, Any]) -> Attack:
    """Return the attack with the parts that `read_shot_word` has put in `given` in place of its own."""
    tape, sight = step.tape, given.get("sight")
    tape = Tape(
        given.get("range", tape.range),
        given.get("arc", tape.end_on),
        tape.clear if sight is None else sight,
        given.get("mod", tape.mod),
        tape.blocked if sight is None else not sight,
        given.get("raking", tape.raking),
        given.get("quarter") if "arc" in given else tape.quarter,
    )
    by_hand = given.get("damage", None if "roll" in given else step.damage)
    roll, crit = given.get("roll", step.roll), given.get("crit", step.crit)
    return Attack(step.weapon, step.target, roll, crit, tape, by_hand, given.get("then", step.then))


def read_shot_word(cursor: Cursor, given: dict[str, Any], usage: str, figures: BareFigures = _OF_ANY_SHIP) -> bool:
    """Read one die or tape measurement into `given`, and say whether one came next. Refuse one given twice.

    Every shot is read here: in a game, in a `fix`, in `calc` and on the command line.
    """
    cursor.split_joined()
    word = cursor.keywords.shot_words.get(cursor.key) or YIELDING_SHOT_WORDS.get(cursor.key)
    if cursor.key == vocabulary.END_ON_SHORT:
        word = "end-on"
    elif cursor.words(cursor.at + 2) in vocabulary.END_ON_APART and not word:
        word = "end-on"
        cursor.at += 1
    if word:
        cursor.at += 1
    elif cursor.is_next_a_number:
        word = _meaning_of_bare_figure(cursor, given, usage, figures)
    else:
        return False

    value: object = True
    if word in ("bow", "stern"):
        if given.setdefault("quarter", word) != word or not given.setdefault("arc", True):
            raise language.GivenTwice(word="arc", usage=usage)
        return True
    if word == "end-on" and "quarter" in given:
        return True
    if word == "then":
        value = read_further_dice(cursor, "then")
    elif word in ("beam", "end-on"):
        word, value = "arc", word == "end-on"
    elif word in ("clear", "blocked"):
        word, value = "sight", word == "clear"
    elif word == "range":
        value = numbers.length(cursor.figure(usage))
    elif word in ("roll", "crit"):
        value = numbers.die(cursor.take(usage))
    elif word != "raking":
        value = numbers.whole(cursor.take(usage), 0 if word == "damage" else None)
    if word in given:
        raise language.GivenTwice(word=word, usage=usage)
    given[word] = value
    return True


def _meaning_of_bare_figure(cursor: Cursor, given: dict[str, Any], usage: str, figures: BareFigures) -> str:
    """Return `range` or `roll` for the figure that comes next, without taking it. Refuse one that can be neither."""
    typed = cursor.tokens[cursor.at].text
    if "roll" in given:
        raise language.SecondDie(text=typed)
    if _is_signed(typed):
        raise language.SignedDie(text=typed)
    if "range" not in given and _is_the_range(cursor.copy(), usage, figures):
        return "range"
    if cursor.key.endswith("cm"):
        raise language.SignedDie(text=typed)
    return "roll"


def _is_the_range(ahead: Cursor, usage: str, figures: BareFigures) -> bool:
    """Say whether the bare figure that comes next is the range, by reading on to the shot's next one or its end."""
    start, typed = ahead.at, ahead.figure(usage)
    may_be_a_die = ahead.at == start + 1 and typed.isdecimal() and 1 <= numbers.number(typed) <= figures.highest_die
    later: dict[str, Any] = {}
    # A fault further on is refused when the real reading comes to it.
    with suppress(Refusal):
        while ahead.left:
            if figures.pass_over:
                figures.pass_over(ahead)
            if ahead.is_next_a_number or not read_shot_word(ahead, later, usage):
                break
    die_follows = "roll" in later or (ahead.is_next_a_number and not _is_signed(ahead.key))
    return (die_follows or figures.one_is_the_range) and not may_be_a_die and "range" not in later


def _is_signed(figure: str) -> bool:
    return numbers.plain_minus(figure)[0] in "+-"


def _refuse_a_stray_shot_word(cursor: Cursor, steps: list[Step]) -> None:
    """Explain a range or a die that has been parted from its attack, where a step should come next."""
    if cursor.key in cursor.keywords.steps:
        return
    joined, typed = KEYWORD_WITH_FIGURE.fullmatch(cursor.key), cursor.tokens[cursor.at].text
    of_a_shot = cursor.key in cursor.keywords.shot_words or (joined and joined[1] not in cursor.keywords.steps)
    match steps:
        case [*_, Attack(target=target), Speed()] if of_a_shot or cursor.is_next_a_number:
            raise language.TargetsSpeed(target=target)
        case _ if of_a_shot:
            raise language.StrayShotWord(word=typed)


def _read_step(cursor: Cursor, game: Game, actor: Unit | None) -> Step:
    cursor.split_joined()
    keywords = cursor.keywords
    word, typed = keywords.steps.get(cursor.key), cursor.take("")
    if word is None:
        raise _unknown_word_refusal(typed, keywords.steps | keywords.shot_words)
    if word == "s":
        raise language.BareS()
    if word == "speed":
        return Speed(numbers.whole(cursor.figure(word)))
    if word == "move":
        has_no_figure = not cursor.left or keywords.is_step_word(cursor.key) or cursor.key in vocabulary.THEN
        return Move(None if game.rough and has_no_figure else numbers.length(cursor.figure(word)))
    if word in ("port", "starboard"):
        helm: Helm = "port" if word == "port" else "starboard"
        return Turn(helm, numbers.positive(cursor.figure(word)) if cursor.is_next_a_number else None)
    if word == "at":
        return read_position(cursor, word)
    if word in WEAPON_OF_STEP:
        return read_attack(cursor, game, actor, WEAPON_OF_STEP[word])
    if word in keywords.module_steps:
        return keywords.module_steps[word].read(ArgumentReader(cursor, game, word))
    return BARE_WORDS[word]


def _accept_unit(cursor: Cursor, units: Roster, found: NameMatch) -> str:
    """Take the one unit found, or refuse. A mistyped keyword is told from a mistyped name, as the way out differs."""
    if not found.names and cursor.key:
        keywords = cursor.keywords
        later_words, first_words = keywords.steps | keywords.shot_words, keywords.steps | keywords.first
        for end in range(found.end - 1, cursor.at, -1):
            if units.partial(cursor.words(end)) and _keyword_spelt_like(cursor.tokens[end].text, later_words):
                raise _unknown_word_refusal(cursor.tokens[end].text, later_words)
        first = cursor.tokens[cursor.at].text
        like_a_name = nearest(first, units.whole.values(), 0.7)
        if cursor.at == 0 and not like_a_name and _keyword_spelt_like(first, first_words):
            raise _unknown_word_refusal(first, first_words)
    return cursor.accept(units, found)


def _keyword_spelt_like(word: str, keywords: dict[str, str]) -> str | None:
    return nearest(word, (form for form in keywords if len(form) > 2 and form.isalpha()), 0.74)


def _unknown_word_refusal(word: str, keywords: dict[str, str]) -> Refusal:
    guess = None if word.lower() in keywords else _keyword_spelt_like(word, keywords)
    return language.MisspeltWord(word=word, guess=guess) if guess else language.UnknownWord(word=word)
