"""What may be typed next. It works on what the seat knows, so it cannot give a deck away."""

from contextlib import suppress

from admiral_ref.analysis.options import options_of
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.italian import written
from admiral_ref.orders.keywords import keywords_with
from admiral_ref.orders.names import fold, words_of
from admiral_ref.orders.steps import all_units
from admiral_ref.orders.tokens import quote
from admiral_ref.orders.vocabulary import (
    FIRST_WORDS,
    HAS,
    ITALIAN_KEYWORDS,
    ITALIAN_SIDES,
    WEAPON_OF_STEP,
    YIELDING_ORDERS,
)
from admiral_ref.orders.writing import deck_secret_index, written_name
from admiral_ref.rules.decide import Decision, decide
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.words import OPERATIONAL, OVER, TACTICAL, TIME, Phase
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Game
from admiral_ref.rules.orders import Act
from admiral_ref.rules.turn.card_changes import card_fields_to_set
from admiral_ref.rules.turn.corrections import SET_FIELDS
from admiral_ref.views.explain import formula_words, owners_fields

_BY_PHASE: dict[Phase, tuple[str, ...]] = {
    TACTICAL: ("initiative", "deck"),
    OPERATIONAL: ("next", "steady"),
    TIME: ("time",),
    OVER: (),
}
_FIRST = FIRST_WORDS | {form: word for form, word in YIELDING_ORDERS.items() if word != "played"}
_EVERYDAY = ("undo", "status", "targets", "map", "help")
_PHASE_BOUND = ("scenario", "expect", "side", *(word for words in _BY_PHASE.values() for word in words))
_AFTER = {
    "sequence": ("loose", "strict"),
    "dice": ("real", "any"),
    "rules": ("reload",),
    "measure": ("rough", "exact"),
    "fix": ("last",),
}
_TAKE_A_SIDE = ("deck", "initiative", "add", "end", "computer")
_TAKE_A_UNIT = ("place", "set", "hit", "mark", "unmark", "status", "targets", "odds", "suggest", "log")
_TAKE_UNITS = ("los", "formation", "swap")
_TAPE = ("range", "beam", "end-on", "clear", "blocked", "mod", "crit")
_IN_ITALIAN = ITALIAN_KEYWORDS | dict([HAS])


def completions(text: str, game: Known, language: str) -> list[str]:
    """List the words that could stand where the last word of `text` is being typed. A deck's cards get none."""
    words = text.split()
    begun = fold(words.pop()) if words and not text[-1].isspace() else ""
    if deck_secret_index(text) is not None and len(words) > 1:
        return []
    if words and FIRST_WORDS.get(fold(words[0])) == "force":
        words = words[1:]
    names, keywords = _candidates(words, game, bool(begun))
    if language == "it" and names == list(game.sides):
        names = [written(name, ITALIAN_SIDES) for name in names]
    units = tuple(unit.name for unit in game.units)
    found = [
        written_name(name, units, keywords_with(game.modules))
        for name in names
        if any(word.startswith(begun) for word in (fold(name), *words_of(name)))
    ]
    # The owner's name for a card value may also be a word of ours, such as `bow`.
    theirs = game.rules.card_values if words and _FIRST.get(fold(words[0])) == "set" else ()
    spoken = (_IN_ITALIAN.get(word, word) if language == "it" and word not in theirs else word for word in keywords)
    return list(dict.fromkeys([*found, *(word for word in spoken if fold(word).startswith(begun))]))


def _candidates(words: list[str], game: Game, begun: bool) -> tuple[list[str], list[str]]:
    """Return the names and the keywords that may follow these words. `begun` says that a letter has been typed."""
    keywords = keywords_with(game.modules)
    first = _FIRST | {form: word for form, word in keywords.yielding.items() if word in keywords.module_orders}
    if not words:
        others = [word for word in dict.fromkeys(first.values()) if word not in _PHASE_BOUND] if begun else _EVERYDAY
        by_phase = list(_BY_PHASE[game.phase]) if len(game.sides) == 2 else ["side"]
        if len(game.sides) == 2 and game.loose and game.phase != OVER:
            by_phase.append("time")
        steps = options.step_keywords() if (options := options_of(game)) else []
        return _next_ships(game), [*steps, *by_phase, *others]
    order = first.get(fold(words[0]))
    if order is None or (fold(words[0]) not in FIRST_WORDS and all_units(game).matches(words[0])):
        return _within_activation(words, game)
    if len(words) == 1 and order in _TAKE_A_SIDE:
        return list(game.sides), []
    if order in _TAKE_UNITS or (len(words) == 1 and order in _TAKE_A_UNIT):
        return [unit.name for unit in game.units], []
    if order == "set":
        return [], _fields_to_set(words, game)
    if order == "time" and len(words) == 1:
        return [], [word for word in formula_words(game.rules) if word == "then"]
    if order == "use":
        return [], [*(name for name in game.rules.modules.optional if name not in game.switched_on), "all"]
    if order == "squadron" and any(word.endswith(":") for word in words):
        return [unit.name for unit in game.units], []
    if order in keywords.module_orders:
        return [], list(keywords.module_orders[order].followed_by)
    return [], list(game.marker_names if order in ("mark", "unmark") else _AFTER.get(order, ()))


def _fields_to_set(words: list[str], game: Game) -> list[str]:
    """List what may follow these words of `set`: a field, or after `has` the name of an effect or a marker."""
    rules = game.rules
    if len(words) > 2 and fold(words[-1]) in HAS:
        return [quote(name) if " " in name else name for name in (*rules.critical_named, *game.marker_names)]
    has = [word for word in formula_words(rules) if word == "has"]
    return [*SET_FIELDS, *game.timer_names, *has, *owners_fields(rules), *card_fields_to_set(rules)]


def _next_ships(game: Game) -> list[str]:
    """List the ships that could be activated next, as far as that gives no deck away."""
    if game.loose and game.phase != OVER:
        return [unit.name for side in (0, 1) for unit in game.waiting(side)]
    if mates := game.rest_of_the_go:
        return [unit.name for unit in mates]
    side = game._replace(activation=None).side_to_play
    return [] if side is None or game.deck_entered[side] else [unit.name for unit in game.waiting(side)]


def _within_activation(words: list[str], game: Game) -> tuple[list[str], list[str]]:
    """Return the names and the keywords that may come next in a unit's line.

    The line so far is ruled on the side, so that targets are those in sight from where she will be.
    """
    keywords = keywords_with(game.modules)
    last = keywords.steps.get(fold(words[-1]))
    if last in keywords.module_steps and (following := keywords.module_steps[last].followed_by):
        return [], list(following)
    aiming = last in WEAPON_OF_STEP
    so_far = " ".join(words[:-1] if aiming else words)
    then: Game | None = None if so_far else game
    with suppress(Refusal):
        order = parse(so_far, game)
        outcome = decide(game._replace(loose=True, real_dice=False), order) if isinstance(order, Act) else None
        if isinstance(outcome, Decision):
            then = outcome.game
    if then is None or (options := options_of(then)) is None:
        return [], []
    if not aiming:
        attacked = any(keywords.steps.get(fold(word)) in WEAPON_OF_STEP for word in words)
        of_a_shot = [*_TAPE, *(word for word in formula_words(game.rules) if word != "has")]
        return [], [*(of_a_shot if attacked else ()), *options.step_keywords()]
    weapon = WEAPON_OF_STEP[last or ""]
    return [each.target.name for each in options.prospects() if each.allows(weapon)], []
