"""One line of text to a typed order or a request. It is hand-written because the names depend on the game."""

from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from typing import Any, TypeVar, cast

from admiral_ref.orders import numbers, requests, vocabulary
from admiral_ref.orders.amendments import read_fix, read_insert, read_swap, read_void
from admiral_ref.orders.card_values import card_field_named, read_card_value
from admiral_ref.orders.comments import without_comment
from admiral_ref.orders.italian import english_for, modules_named
from admiral_ref.orders.keywords import Keywords, keywords_with
from admiral_ref.orders.names import checked_name, fold, roster, words_of
from admiral_ref.orders.positions import read_place
from admiral_ref.orders.requests import AddShips, Amendment, Open, ParsedLine, Query, QueryWord, ReloadRules, Request
from admiral_ref.orders.sides import read_side_name
from admiral_ref.orders.steps import (
    ArgumentReader,
    all_units,
    read_act,
    read_attack,
    read_further_dice,
    read_late_dice,
    units_listed,
)
from admiral_ref.orders.tokens import Cursor, split_copy, split_list, split_once, split_outside_quotes, unquote
from admiral_ref.orders.vocabulary import (
    FIRST_WORDS,
    MODULE_GAME_FIELDS,
    THEN,
    VALUE_WORDS,
    WEAPON_OF_STEP,
)
from admiral_ref.rules import orders
from admiral_ref.rules.facts import language
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.language import Incomplete
from admiral_ref.rules.facts.turn import ModuleOff
from admiral_ref.rules.facts.words import AFLOAT, DRAW, GUNS, TACTICAL, WITHDRAWN, Status, WeaponName
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.modules import MODULES
from admiral_ref.rules.movement.errors import TAPE_CM
from admiral_ref.rules.turn.card_changes import card_value_named
from admiral_ref.rules.turn.corrections import HAS, HIT_COUNTS
from admiral_ref.rules.turn.sequence import card_of

W = TypeVar("W", bound=str)
GAME_FIELDS = ("turn", "phase", "to_play", "winner")
_MAY_THROW = ("next", "steady", "time", "hit", "set", "mark", "unmark")  # further dice, beside a unit's line


def parse(line: str, game: Game, keywords: Keywords | None = None) -> ParsedLine | None:
    """Read a line as an order or a request, by default with the game's keywords, or refuse it. A comment gives None."""
    if keywords:
        return _parse_with_keywords(line, game, keywords)
    try:
        return _parse_with_keywords(line, game, keywords_with(game.modules))
    except Refusal:
        # A module's words count only for a line that can be read in no other way.
        if len(game.switched_on) == len(MODULES.optional):
            raise
    try:
        return _parse_with_keywords(line, game, keywords_with(game.modules, every_order=True))
    except Refusal:
        if needed := _modules_needed(line, game):
            raise ModuleOff(modules=needed) from None
        raise


def _modules_needed(line: str, game: Game) -> list[str]:
    """List the fewest further modules with which the line would be an order or begin a step, or [] if none would do."""

    def parses_with_modules(names: list[str]) -> bool:
        keywords = keywords_with(MODULES.on((*game.switched_on, *names)))
        try:
            _parse_with_keywords(line, game, keywords)
        except Incomplete as refusal:
            return refusal.usage in keywords.steps and refusal.usage not in keywords_with(game.modules).steps
        except Refusal:
            return False
        return True

    needed = [name for name in MODULES.optional if name not in game.switched_on]
    if not parses_with_modules(needed):
        return []
    for name in reversed(needed):
        if parses_with_modules(fewer := [each for each in needed if each != name]):
            needed = fewer
    return needed


def _parse_with_keywords(line: str, game: Game, keywords: Keywords) -> ParsedLine | None:
    text, copy = split_copy(line)
    if "#" in text:
        whole, text = text, without_comment(text, [*(unit.name for unit in game.units), *game.sides])
        copy = copy if text == whole else None
    cursor = Cursor(text, keywords)
    if not cursor.left:
        return None
    word = cursor.keywords.first.get(cursor.key)
    if word is None or _begins_with_unit_name(cursor, game, word):
        return _read_act_or_yielding_order(cursor, game)
    if (
        word in _MAY_THROW
        and game.rules.throws_further_dice
        and (with_dice := _read_with_further_dice(cursor, game, word))
    ):
        return with_dice
    parsed = _read_order_by_keyword(cursor, game, word)
    if copy and isinstance(parsed, Open | AddShips | ReloadRules):
        return parsed._replace(copy=copy)
    return parsed


def _read_order_by_keyword(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    cursor.at += 1
    kind = cursor.keywords.module_orders.get(word)
    parsed = kind.read(ArgumentReader(cursor, game, word)) if kind else _READERS[word](cursor, game, word)
    cursor.finish(word)
    return parsed


def _read_with_further_dice(cursor: Cursor, game: Game, word: str) -> orders.WithDice | None:
    """Read an order that ends with `then` and some dice, or return None if it does not."""
    pairs = enumerate(pairwise(cursor.tokens), 1)
    at = next((at for at, (one, other) in pairs if one.key in THEN and numbers.looks_numeric(other.key)), None)
    if at is None:
        return None
    order = _read_order_by_keyword(Cursor(cursor.text[: cursor.tokens[at - 1].start], cursor.keywords), game, word)
    cursor.at = at
    dice = read_further_dice(cursor, "then")
    cursor.finish("then")
    return orders.WithDice(cast(orders.Order, order), dice)


def _read_act_or_yielding_order(cursor: Cursor, game: Game) -> ParsedLine:
    """Read the line as an activation, the initiative's dice or an order that yields to names, or else refuse it."""
    word = cursor.keywords.yielding.get(cursor.key)
    if word and not cursor.find(all_units(game)).names:
        return _read_order_by_keyword(cursor, game, word)
    try:
        act = read_act(cursor, game)
    except Refusal as as_an_act:
        if _is_bare_initiative(cursor, game):
            return orders.Initiative(tuple(numbers.die(token.text) for token in cursor.tokens))
        if word is None:
            raise
        names_a_unit = cursor.at > 0
        try:
            return _read_order_by_keyword(Cursor(cursor.text, cursor.keywords), game, word)
        except Refusal as as_an_order:
            raise as_an_act if names_a_unit else as_an_order from None
    if word and orders.Move(None) in orders.steps_of(act):
        # In `played m done` the `m` may be a ship, and that reading goes before a move with no figure.
        with suppress(Refusal):
            return _read_order_by_keyword(Cursor(cursor.text, cursor.keywords), game, word)
    return act


def _is_bare_initiative(cursor: Cursor, game: Game) -> bool:
    """Say whether the line is just dice, as in `4 2`, when the initiative is due and no ship is acting."""
    is_due = game.phase == TACTICAL and game.activation is None
    return is_due and len(cursor.tokens) > 1 and all(token.key.isdecimal() for token in cursor.tokens)


def _begins_with_unit_name(cursor: Cursor, game: Game, word: str) -> bool:
    """Say whether the first word names a ship, such as Fine or Time, as long as the order can still be written."""
    named = cursor.whole_name(all_units(game))
    if not named:
        return False
    step_follows = cursor.left > 1 and cursor.keywords.is_step_word(cursor.tokens[1].key)
    return named.end > 1 or cursor.key != word or (step_follows and word not in ("force", "note", "odds", "help"))


def _read_value_word(cursor: Cursor, usage: str, *allowed: W) -> W:
    """Take the next word and return which `allowed` value it is a form of, or raise `Incomplete` if none."""
    word = next((each for each in allowed if each == VALUE_WORDS.get(cursor.key)), None)
    if word is None:
        raise Incomplete(usage=usage)
    cursor.at += 1
    return word


def _field_named(text: str, game: Game) -> str:
    """Return our name for a field of `set` or `expect`. A timer of the ruleset goes before our translations."""
    timers, (first, _, rest) = game.timer_names, text.partition(" ")
    if fold(first) in vocabulary.HAS and rest and not roster(timers).whole.get(words_of(text)):
        states = (*game.rules.critical_named, *timers, *game.marker_names)
        return HAS + (roster(states).whole.get(words_of(rest)) or english_for(rest, states) or fold(rest))
    if (own := "_".join(words_of(text.replace("_", " ")))) in game.rules.card_values:
        return own
    named = roster(timers).whole.get(words_of(text)) or VALUE_WORDS.get(fold(text)) or english_for(text, timers)
    if named:
        return named
    if any(name == fold(text) for unit in game.units for name, _ in unit.markers):
        return fold(text)
    return english_for(text, (*HIT_COUNTS, *MODULES.card_counts, "points", "squadron", "salvos")) or fold(text)


def _read_scenario(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    return Open(unquote(cursor.required_rest(word)), None)


def _read_deck(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    side = read_side_name(cursor, game, word, keep=1 if cursor.left > 1 else 0)
    units = [unit for unit in game.units if unit.side == game.sides.index(side)]
    own, names = roster(tuple({name: None for unit in units for name in (unit.name, card_of(game, unit))})), []
    for place, item in enumerate(split_list(cursor.rest(), word), 1):
        found = own.matches(unquote(item))
        if len(found) != 1:
            # What was typed is as secret as the card that it stands for.
            figures: dict[str, Any] = {"side": side, "place": place, "units": list(own.whole.values())}
            if found:
                raise language.AmbiguousCard(**figures)
            is_enemy = all_units(game).matches(unquote(item))
            raise language.EnemyCard(**figures) if is_enemy else language.UnknownCard(**figures)
        names.append(found[0])
    return orders.Deck(side, tuple(names))


def _read_initiative(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    named = cursor.whole_name(roster(game.sides))
    after_name = len(cursor.tokens) - named.end if named else None
    # Two figures are a pair of dice, even where a side is called by the first.
    figures = all(numbers.looks_numeric(token.text) and token.key for token in cursor.tokens[cursor.at :])
    if cursor.left and (not cursor.is_next_a_number or after_name == 0 or (after_name == 1 and not figures)):
        side = read_side_name(cursor, game, word)
        if cursor.keywords.shot_words.get(cursor.key) == "roll":
            cursor.at += 1
        elif not cursor.is_next_a_number:
            return orders.Initiative(side=side)
        return orders.InitiativeDie(side, numbers.die(cursor.take(word)) if cursor.left else None)
    return orders.Initiative(tuple(numbers.die(cursor.take(word)) for _ in range(cursor.left)))


def _read_bare_order(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    """Read `next`, `steady`, `time` or `tape`, which take nothing but any dice that modules ask for."""
    dice = read_late_dice(cursor, game) if word != "tape" else ()
    return orders.Bare(orders.BARE_WORDS[word].word, dice) if dice else orders.BARE_WORDS[word]


def _read_place(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    return read_place(cursor, all_units(game))


def _read_set(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    unit = cursor.name(all_units(game), word, keep=2)
    is_guns = cursor.left > 2 and cursor.tokens[-2].key.isdecimal() and cursor.tokens[-1].key.startswith("d")
    typed = " ".join(cursor.take(word) for _ in range(cursor.left - 1 - is_guns))
    field = _field_named(typed, game)
    if field == "status":
        status: Status = _read_value_word(cursor, word, AFLOAT, WITHDRAWN)
        return orders.Set(unit, field, status)
    if field not in (*game.timer_names, *game.rules.card_values):
        field = card_field_named(typed, game) or field
    if name := card_value_named(game, field):
        return orders.Set(unit, field, read_card_value(cursor, name))
    return orders.Set(unit, field, numbers.whole(cursor.take(word)))


def _read_remove(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    return orders.Remove(cursor.name(all_units(game), word))


def _read_hit(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    return orders.Hit(cursor.name(all_units(game), word, keep=1), numbers.whole(cursor.take(word), 0))


def _read_note(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    return orders.Note(ArgumentReader(cursor, game, word).rest())


def _read_force(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    # Any number of them is one, which also keeps the nesting shallow.
    while FIRST_WORDS.get(cursor.key) == word:
        cursor.at += 1
    inner = parse(cursor.rest(), game, cursor.keywords)
    if isinstance(inner, Amendment):
        return inner._replace(forced=True) if isinstance(inner, requests.Fix) else inner
    if inner is None or isinstance(inner, Request):
        raise Incomplete(usage=word)
    return orders.Force(inner)


def _read_end(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    if VALUE_WORDS.get(cursor.key) == DRAW and not cursor.whole_name(roster(game.sides)):
        return orders.End(_read_value_word(cursor, word, DRAW))
    return orders.End(read_side_name(cursor, game, word) if cursor.left else None)


def _read_undo_or_redo(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    lines = numbers.whole(cursor.take(word), 1) if cursor.left else 1
    return requests.UndoRedo("undo" if word == "undo" else "redo", lines)


def _read_expect(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    first = VALUE_WORDS.get(cursor.key, cursor.key)
    named = cursor.whole_name(all_units(game), keep=2)
    if first == "refusal":
        cursor.at += 1
        code, colon, order = cursor.rest().partition(":")
        if not colon or not order.strip() or FIRST_WORDS.get(Cursor(order).key) == word:
            raise Incomplete(usage=word)
        return requests.ExpectRefusal(fold(code.strip()), order.strip())
    start, of_a_module = cursor.at, MODULE_GAME_FIELDS.get(cursor.key)
    try:
        unit = None if first in GAME_FIELDS and not named else cursor.name(all_units(game), word, keep=2)
        length = cursor.left - 1 if cursor.key in vocabulary.HAS and cursor.left > 2 else 1
        field = _field_named(" ".join(cursor.take(word) for _ in range(length)), game)
    except Refusal:
        # Only as a second reading, since `expect score hull 5` names any ship called Scorer.
        if of_a_module is None:
            raise
        cursor.at, unit = start + 1, None
        field = of_a_module + (f" {read_side_name(cursor, game, word, keep=1)}" if of_a_module == "score" else "")
    return requests.Expect(unit, field, unquote(cursor.required_rest(word)))


def _parse_new_ship(text: str, usage: str) -> requests.Candidate:
    """Read one ship of a `side` or `add` line as `NAME [class CLASS] [*ADMIRAL]`, or refuse it."""
    text, *stars = split_outside_quotes(text, "*")
    cursor = Cursor(text)
    name, ship_class = text, None
    for token in cursor.tokens[1:-1]:
        if VALUE_WORDS.get(token.key) == "class":
            name, ship_class = text[: token.start].strip(), unquote(text[token.start + len(token.text) :].strip())
            break
    if len(stars) > 1 or not name:
        raise Incomplete(usage=usage)
    return requests.Candidate(checked_name(unquote(name)), ship_class, numbers.whole(stars[0], 0) if stars else 0)


def _read_side_or_add(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    """Read `side NAME: SHIPS` or `add SIDE SHIPS`, as a request to find those ships' cards."""
    if word == "add":
        side, ships = read_side_name(cursor, game, word, keep=1), cursor.rest()
    else:
        parts = split_outside_quotes(cursor.rest(), ":")
        if len(parts) != 2:
            raise Incomplete(usage=word)
        side, ships = checked_name(unquote(parts[0])), parts[1]
        if words_of(side) in ((DRAW,), ("none",), *roster(game.sides).whole):
            raise language.UnusableSideName(name=side)
    candidates = tuple(_parse_new_ship(item, word) for item in split_list(ships, word))
    return AddShips(side, candidates, word == "side", None)


def _read_formation(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    return orders.Formation(units_listed(game, cursor.rest(), word))


def _read_use_modules(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    typed = [name for item in split_list(cursor.rest(), word) for name in item.split()]
    return orders.Use(tuple(dict.fromkeys(name for each in typed for name in modules_named(each))))


def _read_table_size(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    width = numbers.positive(cursor.figure(word))
    if cursor.key in ("x", "×"):
        cursor.at += 1
    return orders.Table(width, numbers.positive(cursor.figure(word)))


def _read_dice_sequence_or_computer(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    if word == "dice":
        return orders.Option("dice", _read_value_word(cursor, word, "real", "any"))
    if word == "sequence":
        return orders.Option("sequence", _read_value_word(cursor, word, "loose", "strict"))
    if VALUE_WORDS.get(cursor.key) == "none":
        cursor.at += 1
        return orders.Option("computer", None)
    return orders.Option("computer", read_side_name(cursor, game, word))


def _read_measure(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    how = cursor.take_if_one_of("rough", "exact")
    if how is None:
        raise Incomplete(usage=word)
    if how == "exact":
        return orders.Measure(0.0)
    return orders.Measure(numbers.positive(cursor.figure(word)) if cursor.left else TAPE_CM)


def _read_as_played(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    left_out: tuple[str, ...] = ()
    if cursor.take_if_one_of("without"):
        names, text = split_once(cursor.rest(), ":")
        left_out = units_listed(game, names, word)
    else:
        text = cursor.rest()
    # Once is enough, which also keeps the nesting shallow.
    inner = parse(text or "", game, cursor.keywords.without_yielding_order(word))
    if inner is None or isinstance(inner, Request):
        raise Incomplete(usage=word)
    return orders.AsPlayed(inner, left_out)


def _read_mark_or_unmark(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    unit = cursor.name(all_units(game), word, keep=1)
    parts = [cursor.take(word)]
    while cursor.left and not cursor.is_next_a_number:
        parts.append(cursor.take(word))
    name = fold(checked_name(unquote(" ".join(parts))))
    if word == "unmark":
        return orders.Marker(unit, name, None)
    return orders.Marker(unit, name, numbers.whole(cursor.take(word), 1) if cursor.left else 0)


def _read_rules_reload(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    _read_value_word(cursor, word, "reload")
    return ReloadRules(None)


def _read_query_about_units(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    units = all_units(game)
    if word == "los":
        return Query("los", (cursor.name(units, word, keep=1), cursor.name(units, word)))
    return Query(cast(QueryWord, word), (cursor.name(units, word),) if cursor.left else ())


def _read_odds(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    """Read `odds TARGET …` for the active unit, or `odds` and a whole attack: `odds za f aj r64`."""
    steps = cursor.keywords.steps
    attacks = [at for at, token in enumerate(cursor.tokens[:-1]) if steps.get(token.key) in WEAPON_OF_STEP]
    actor = game.active
    weapon: WeaponName = GUNS
    if attacks:
        if attacks[0] > cursor.at:
            actor = game.unit(cursor.name(all_units(game), word, keep=len(cursor.tokens) - attacks[0]))
        if cursor.at < attacks[0]:
            raise language.ExtraWord(word=cursor.take(word), usage=word)
        weapon = WEAPON_OF_STEP[steps[fold(cursor.take(word))]]
    if not cursor.left:
        raise Incomplete(usage=word)
    return Query("odds", (actor.name,) if actor else (), read_attack(cursor, game, actor, weapon))


def _read_query_without_units(cursor: Cursor, game: Game, word: str) -> ParsedLine:
    return Query(cast(QueryWord, word), argument=cursor.rest() if word in ("log", "why", "help") else "")


_READERS: dict[str, Callable[[Cursor, Game, str], ParsedLine]] = {
    "scenario": _read_scenario,
    "deck": _read_deck,
    "initiative": _read_initiative,
    **dict.fromkeys(("next", "steady", "time", "tape"), _read_bare_order),
    "place": _read_place,
    "set": _read_set,
    "remove": _read_remove,
    "hit": _read_hit,
    "note": _read_note,
    "force": _read_force,
    "end": _read_end,
    **dict.fromkeys(("undo", "redo"), _read_undo_or_redo),
    "expect": _read_expect,
    **dict.fromkeys(("side", "add"), _read_side_or_add),
    "formation": _read_formation,
    "use": _read_use_modules,
    "table": _read_table_size,
    **dict.fromkeys(("sequence", "dice", "computer"), _read_dice_sequence_or_computer),
    "measure": _read_measure,
    "played": _read_as_played,
    "fix": read_fix,
    "void": read_void,
    "insert": read_insert,
    "swap": read_swap,
    **dict.fromkeys(("mark", "unmark"), _read_mark_or_unmark),
    "rules": _read_rules_reload,
    **dict.fromkeys(("status", "targets", "los", "suggest"), _read_query_about_units),
    "odds": _read_odds,
    **dict.fromkeys(("map", "log", "why", "help"), _read_query_without_units),
}
