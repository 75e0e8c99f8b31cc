"""One line of text to a typed order or a request. It is hand-written because the names depend on the game."""

from collections.abc import Callable

from admiral_ref.orders import numbers
from admiral_ref.orders.names import fold, is_usable_name, roster, words_of
from admiral_ref.orders.requests import (
    Candidate,
    Expect,
    ExpectRefusal,
    Fix,
    Muster,
    Open,
    Question,
    Request,
    Reread,
    Travel,
)
from admiral_ref.orders.steps import all_units, read_act, read_attack, read_position, side_units
from admiral_ref.orders.tokens import Cursor, split_at, split_copy, unquote
from admiral_ref.orders.words import FIRST_WORDS, SIDES, STEPS, VALUES, is_step_word
from admiral_ref.rules import orders
from admiral_ref.rules.facts import Refusal
from admiral_ref.rules.orders import Order
from admiral_ref.rules.ruleset import GUNS, TORPEDO
from admiral_ref.rules.state import DRAW, Game

GAME_FIELDS = ("turn", "phase", "to_play", "winner")
Line = Order | Request


def parse(line: str, game: Game) -> Line | None:
    """None for a line with nothing but a comment."""
    text, copy = split_copy(line)
    cursor = Cursor(text)
    if not cursor.left:
        return None
    word = FIRST_WORDS.get(cursor.key)
    if word is None or _names_a_unit(cursor, game, word):
        return read_act(cursor, game)
    cursor.at += 1
    parsed = _READERS[word](cursor, game, word)
    cursor.finish(word)
    if copy and isinstance(parsed, Open | Muster | Reread):
        return parsed._replace(copy=copy)
    return parsed


def _names_a_unit(cursor: Cursor, game: Game, word: str) -> bool:
    """A ship called Fine or Time goes before the order, as long as the order can still be written."""
    named = cursor.whole_name(all_units(game))
    if not named:
        return False
    step_follows = (
        cursor.left > 1 and is_step_word(cursor.tokens[1].key) and word not in ("force", "note", "odds", "help")
    )
    return named.end > 1 or cursor.key != word or step_follows


def sides_named(game: Game, text: str) -> list[str]:
    sides = roster(game.sides)
    return sides.matches(text) or sides.matches(SIDES.get(fold(text.strip()), ""))


def _keyword(cursor: Cursor, usage: str, *allowed: str) -> str:
    word = VALUES.get(cursor.key)
    if word is None or word not in allowed:
        raise Refusal("bad_order.usage", usage=usage)
    cursor.at += 1
    return word


def _side(cursor: Cursor, game: Game, usage: str, keep: int = 0) -> str:
    try:
        return cursor.name(roster(game.sides), usage, keep)
    except Refusal as refusal:
        if refusal.code != "unknown_name":
            raise
        if not game.sides:
            raise Refusal("wrong_phase.no_sides") from None
    name = cursor.take(usage)
    if name_in_italian := sides_named(game, name):
        return name_in_italian[0]
    # If a deck's side was left out, that word is its top card.
    raise Refusal("unknown_name.side", name="..." if usage == "deck" else name, sides=list(game.sides))


def _list(text: str, usage: str) -> list[str]:
    items = [item for item in split_at(text, ",") if item]
    if not items:
        raise Refusal("bad_order.usage", usage=usage)
    return items


def _new_name(text: str) -> str:
    name = " ".join(unquote(text).split())
    if not is_usable_name(name):
        raise Refusal("bad_order.name", name=name[:40])
    return name


def _field(text: str, game: Game) -> str:
    """A timer of the ruleset's goes before our own translations."""
    timers = roster(game.rules.timer_names).whole
    return timers.get(words_of(text)) or VALUES.get(fold(text), fold(text))


def _scenario(cursor: Cursor, game: Game, word: str) -> Line:
    if not cursor.left:
        raise Refusal("bad_order.usage", usage=word)
    return Open(unquote(cursor.rest()), None)


def _deck(cursor: Cursor, game: Game, word: str) -> Line:
    side = _side(cursor, game, word, keep=int(cursor.left > 1))
    own, names = side_units(game, game.sides.index(side)), []
    for place, item in enumerate(_list(cursor.rest(), word), 1):
        found = own.matches(unquote(item))
        if len(found) != 1:
            # What was typed is as secret as the card that it stands for.
            key = "ambiguous_name.deck" if found else "unknown_name.deck"
            if not found and all_units(game).matches(unquote(item)):
                key = "bad_deck.enemy"
            raise Refusal(key, side=side, place=place, units=list(own.whole.values()))
        names.append(found[0])
    return orders.Deck(side, tuple(names))


def _initiative(cursor: Cursor, game: Game, word: str) -> Line:
    named = cursor.whole_name(roster(game.sides))
    if cursor.left and (not cursor.on_number or (named and named.end == len(cursor.tokens))):
        return orders.Initiative(side=_side(cursor, game, word))
    return orders.Initiative(tuple(numbers.die(cursor.take(word)) for _ in range(cursor.left)))


def _bare(cursor: Cursor, game: Game, word: str) -> Line:
    return orders.Bare(word)


def _place(cursor: Cursor, game: Game, word: str) -> Line:
    return orders.Place(cursor.name(all_units(game), word, keep=1), read_position(cursor, word))


def _set(cursor: Cursor, game: Game, word: str) -> Line:
    unit = cursor.name(all_units(game), word, keep=2)
    field = _field(" ".join(cursor.take(word) for _ in range(cursor.left - 1)), game)
    if field == "status":
        return orders.Set(unit, field, _keyword(cursor, word, "afloat", "withdrawn"))
    return orders.Set(unit, field, numbers.whole(cursor.take(word)))


def _hit(cursor: Cursor, game: Game, word: str) -> Line:
    return orders.Hit(cursor.name(all_units(game), word, keep=1), numbers.whole(cursor.take(word), 0))


def _note(cursor: Cursor, game: Game, word: str) -> Line:
    phases = numbers.whole(cursor.take(word), 1) if word == "timer" else 0
    if not cursor.left:
        raise Refusal("bad_order.usage", usage=word)
    return orders.Note(" ".join(unquote(cursor.rest()).split()), phases)


def _force(cursor: Cursor, game: Game, word: str) -> Line:
    # Any number of them is one, which also keeps the nesting shallow.
    while FIRST_WORDS.get(cursor.key) == word:
        cursor.at += 1
    inner = parse(cursor.rest(), game)
    if inner is None or isinstance(inner, Request):
        raise Refusal("bad_order.usage", usage=word)
    return orders.Force(inner)


def _end(cursor: Cursor, game: Game, word: str) -> Line:
    if VALUES.get(cursor.key) == DRAW and not cursor.whole_name(roster(game.sides)):
        return orders.End(_keyword(cursor, word, DRAW))
    return orders.End(_side(cursor, game, word) if cursor.left else None)


def _travel(cursor: Cursor, game: Game, word: str) -> Line:
    return Travel(word, numbers.whole(cursor.take(word), 1) if cursor.left else 1)


def _expect(cursor: Cursor, game: Game, word: str) -> Line:
    first = VALUES.get(cursor.key, cursor.key)
    named = cursor.whole_name(all_units(game), keep=2)
    if first == "refusal":
        cursor.at += 1
        code, colon, order = cursor.rest().partition(":")
        if not colon or not order.strip() or FIRST_WORDS.get(Cursor(order).key) == word:
            raise Refusal("bad_order.usage", usage=word)
        return ExpectRefusal(fold(code.strip()), order.strip())
    unit = None if first in GAME_FIELDS and not named else cursor.name(all_units(game), word, keep=2)
    field = _field(cursor.take(word), game)
    if not cursor.left:
        raise Refusal("bad_order.usage", usage=word)
    return Expect(unit, field, unquote(cursor.rest()))


def _candidate(text: str, usage: str) -> Candidate:
    text, *stars = split_at(text, "*")
    cursor = Cursor(text)
    name, ship_class = text, None
    for token in cursor.tokens[1:-1]:
        if VALUES.get(token.key) == "class":
            name, ship_class = text[: token.start].strip(), unquote(text[token.start + len(token.text) :].strip())
            break
    if len(stars) > 1 or not name:
        raise Refusal("bad_order.usage", usage=usage)
    return Candidate(_new_name(name), ship_class, numbers.whole(stars[0], 0) if stars else 0)


def _muster(cursor: Cursor, game: Game, word: str) -> Line:
    if word == "add":
        side, ships = _side(cursor, game, word, keep=1), cursor.rest()
    else:
        parts = split_at(cursor.rest(), ":")
        if len(parts) != 2:
            raise Refusal("bad_order.usage", usage=word)
        side, ships = _new_name(parts[0]), parts[1]
        if words_of(side) in ((DRAW,), ("none",), *roster(game.sides).whole):
            raise Refusal("bad_order.side_name", name=side)
    return Muster(side, tuple(_candidate(item, word) for item in _list(ships, word)), word == "side", None)


def _formation(cursor: Cursor, game: Game, word: str) -> Line:
    return orders.Formation(tuple(all_units(game).one(unquote(item)) for item in _list(cursor.rest(), word)))


def _island(cursor: Cursor, game: Game, word: str) -> Line:
    x, y = numbers.number(cursor.figure(word)), numbers.number(cursor.figure(word))
    return orders.AddIsland(x, y, numbers.positive(cursor.figure(word)))


def _table(cursor: Cursor, game: Game, word: str) -> Line:
    width = numbers.positive(cursor.figure(word))
    cursor.at += cursor.key in ("x", "×")
    return orders.Table(width, numbers.positive(cursor.figure(word)))


def _option(cursor: Cursor, game: Game, word: str) -> Line:
    if word != "computer":
        return orders.Option(
            word, _keyword(cursor, word, *(("real", "any") if word == "dice" else ("loose", "strict")))
        )
    if VALUES.get(cursor.key) == "none":
        cursor.at += 1
        return orders.Option(word, None)
    return orders.Option(word, _side(cursor, game, word))


def _fix(cursor: Cursor, game: Game, word: str) -> Line:
    line = numbers.whole(cursor.take(word).rstrip(":"), 1)
    if not cursor.left:
        raise Refusal("bad_order.usage", usage=word)
    return Fix(line, cursor.rest())


def _marker(cursor: Cursor, game: Game, word: str) -> Line:
    unit = cursor.name(all_units(game), word, keep=1)
    parts = [cursor.take(word)]
    while cursor.left and not cursor.on_number:
        parts.append(cursor.take(word))
    name = fold(_new_name(" ".join(parts)))
    if word == "unmark":
        return orders.Marker(unit, name, None)
    return orders.Marker(unit, name, numbers.whole(cursor.take(word), 1) if cursor.left else 0)


def _rules(cursor: Cursor, game: Game, word: str) -> Line:
    _keyword(cursor, word, "reload")
    return Reread(None)


def _about_units(cursor: Cursor, game: Game, word: str) -> Line:
    units = all_units(game)
    if word == "los":
        return Question(word, (cursor.name(units, word, keep=1), cursor.name(units, word)))
    return Question(word, (cursor.name(units, word),) if cursor.left else ())


def _odds(cursor: Cursor, game: Game, word: str) -> Line:
    """`odds TARGET …` for the active unit, or `odds` and a whole attack: `odds za f aj r64`."""
    attacks = [at for at, token in enumerate(cursor.tokens[:-1]) if STEPS.get(token.key) in ("fire", "torpedo")]
    actor, weapon = game.active, GUNS
    if attacks:
        if attacks[0] > cursor.at:
            actor = game.unit(cursor.name(all_units(game), word, keep=len(cursor.tokens) - attacks[0]))
        weapon = GUNS if STEPS.get(fold(cursor.take(word))) == "fire" else TORPEDO
    if not cursor.left:
        raise Refusal("bad_order.usage", usage=word)
    return Question(word, (actor.name,) if actor else (), read_attack(cursor, game, actor, weapon))


def _question(cursor: Cursor, game: Game, word: str) -> Line:
    return Question(word, argument=cursor.rest() if word in ("log", "why", "help") else "")


_READERS: dict[str, Callable[[Cursor, Game, str], Line]] = {
    "scenario": _scenario,
    "deck": _deck,
    "initiative": _initiative,
    **dict.fromkeys(("next", "steady", "time", "tape"), _bare),
    "place": _place,
    "set": _set,
    "hit": _hit,
    **dict.fromkeys(("timer", "note"), _note),
    "force": _force,
    "end": _end,
    **dict.fromkeys(("undo", "redo"), _travel),
    "expect": _expect,
    **dict.fromkeys(("side", "add"), _muster),
    "formation": _formation,
    "island": _island,
    "table": _table,
    **dict.fromkeys(("sequence", "dice", "computer"), _option),
    "fix": _fix,
    **dict.fromkeys(("mark", "unmark"), _marker),
    "rules": _rules,
    **dict.fromkeys(("status", "targets", "los", "suggest"), _about_units),
    "odds": _odds,
    **dict.fromkeys(("map", "log", "why", "help"), _question),
}
