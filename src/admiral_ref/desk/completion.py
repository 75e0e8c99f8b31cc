"""What may be typed next. It works on the public game, so it cannot give a deck away."""

from contextlib import suppress

from admiral_ref.analysis.targets import prospects
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.names import fold, words_of
from admiral_ref.orders.words import FIRST_WORDS, ITALIAN, STEPS
from admiral_ref.orders.writing import deck_starts, written_name
from admiral_ref.rules.attacks import ready_weapons
from admiral_ref.rules.corrections import SET_FIELDS
from admiral_ref.rules.decide import Outcome, decide
from admiral_ref.rules.facts import Refusal
from admiral_ref.rules.movement import distance_left, turn_refusal
from admiral_ref.rules.orders import Act
from admiral_ref.rules.ruleset import GUNS, TORPEDO
from admiral_ref.rules.state import OPERATIONAL, OVER, TACTICAL, TIME, Game, public

_BY_PHASE = {TACTICAL: ("initiative", "deck"), OPERATIONAL: ("next", "steady"), TIME: ("time",), OVER: ()}
_EVERYDAY = ("undo", "status", "targets", "map", "help")
_PHASE_BOUND = ("scenario", "expect", "side", *(word for words in _BY_PHASE.values() for word in words))
_AFTER = {"sequence": ("loose", "strict"), "dice": ("real", "any"), "rules": ("reload",)}
_TAKE_A_SIDE = ("deck", "initiative", "add", "end", "computer")
_TAKE_A_UNIT = ("place", "set", "hit", "mark", "unmark", "status", "targets", "los", "odds", "suggest", "formation")
_TAPE = ("range", "beam", "end-on", "clear", "mod", "crit")


def completions(text: str, game: Game, language: str) -> list[str]:
    """The words that could stand where the last word of `text` is being typed."""
    game, words = public(game), text.split()
    begun = fold(words.pop()) if words and not text[-1].isspace() else ""
    if deck_starts(text) is not None and len(words) > 1:
        return []
    if words and FIRST_WORDS.get(fold(words[0])) == "force":
        words = words[1:]
    names, keywords = _candidates(words, game, bool(begun))
    units = tuple(unit.name for unit in game.units)
    found = [
        written_name(name, units)
        for name in names
        if any(word.startswith(begun) for word in (fold(name), *words_of(name)))
    ]
    spoken = (ITALIAN.get(word, word) if language == "it" else word for word in keywords)
    return list(dict.fromkeys([*found, *(word for word in spoken if word.startswith(begun))]))


def _candidates(words: list[str], game: Game, begun: bool) -> tuple[list[str], list[str]]:
    if not words:
        others = (
            [word for word in dict.fromkeys(FIRST_WORDS.values()) if word not in _PHASE_BOUND] if begun else _EVERYDAY
        )
        by_phase = (
            ["side"]
            if len(game.sides) < 2
            else [*_BY_PHASE[game.phase], *["time"] * (game.loose and game.phase != OVER)]
        )
        return _next_ships(game), [*_steps(game), *by_phase, *others]
    order = FIRST_WORDS.get(fold(words[0]))
    if order is None:
        return _within_activation(words, game)
    if len(words) == 1 and order in _TAKE_A_SIDE:
        return list(game.sides), []
    if order in _TAKE_A_UNIT and (len(words) == 1 or order in ("los", "formation")):
        return [unit.name for unit in game.units], []
    if order == "set":
        return [], [*SET_FIELDS, *game.rules.timer_names]
    return [], list(game.rules.marker_names if order in ("mark", "unmark") else _AFTER.get(order, ()))


def _next_ships(game: Game) -> list[str]:
    if game.loose and game.phase != OVER:
        return [unit.name for side in (0, 1) for unit in game.waiting(side)]
    side = game._replace(activation=None).side_to_play
    return [] if side is None or game.deck_entered[side] else [unit.name for unit in game.waiting(side)]


def _steps(game: Game) -> list[str]:
    unit, activation, rules = game.active, game.activation, game.rules
    if unit is None or activation is None:
        return []
    weapons = ready_weapons(rules, unit)
    legal = {
        "speed": not activation.speed_changed and not (activation.under_way and rules.speed_first),
        "move": distance_left(rules, unit, activation) > rules.tolerance,
        **dict.fromkeys(("port", "starboard"), turn_refusal(rules, unit, activation, 2 * rules.tolerance) is None),
        "fire": GUNS in weapons,
        "torpedo": TORPEDO in weapons,
    }
    return [*(word for word, allowed in legal.items() if allowed), "at", "done"]


def _within_activation(words: list[str], game: Game) -> tuple[list[str], list[str]]:
    """The line so far is ruled on the side, so that targets are those in sight from where she will be."""
    last = STEPS.get(fold(words[-1]))
    aiming = last in ("fire", "torpedo")
    so_far = " ".join(words[:-1] if aiming else words)
    then: Game | None = None if so_far else game
    with suppress(Refusal):
        order = parse(so_far, game)
        if isinstance(order, Act) and isinstance(
            outcome := decide(game._replace(loose=True, real_dice=False), order), Outcome
        ):
            then = outcome.game
    if then is None or then.active is None:
        return [], []
    if not aiming:
        attacked = any(STEPS.get(fold(word)) in ("fire", "torpedo") for word in words)
        return [], [*(_TAPE if attacked else ()), *_steps(then)]
    weapon = GUNS if last == "fire" else TORPEDO
    if weapon not in ready_weapons(then.rules, then.active):
        return [], []
    return [each.target.name for each in prospects(then, then.active) if each.seen is None or weapon in each.aims], []
