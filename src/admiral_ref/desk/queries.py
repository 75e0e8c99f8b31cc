"""Lines that change nothing: the manual's questions, answered in `analysis` and worded in `views`, and `expect`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from admiral_ref.analysis.attack_data import attack_in
from admiral_ref.analysis.shot_table import wreck_table
from admiral_ref.analysis.standing import house_card_notes, map_data, overview, state_data, unit_data, unit_report
from admiral_ref.analysis.targets import look_up_attack, sight_data, targets_of
from admiral_ref.desk.reply import Reply
from admiral_ref.files.definitions.library import sources_in_force
from admiral_ref.messages.replies import ExpectFailed, NoSuchLine
from admiral_ref.orders import numbers
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.italian import english_for
from admiral_ref.orders.names import fold, words_of
from admiral_ref.orders.numbers import read_number
from admiral_ref.orders.requests import Expect, Query
from admiral_ref.orders.steps import all_units
from admiral_ref.orders.tokens import unquote
from admiral_ref.orders.vocabulary import WHOLE_LOG
from admiral_ref.orders.writing import write
from admiral_ref.referee.view import LogLine, View
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.corrections import NoSuchField
from admiral_ref.rules.facts.language import NobodyToAskAbout
from admiral_ref.rules.facts.words import LevelName
from admiral_ref.rules.model.plane import swing
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Game, Unit, require_in_action
from admiral_ref.rules.modules import MODULES
from admiral_ref.rules.turn.corrections import HAS, HIT_COUNTS
from admiral_ref.views import explain, log, status
from admiral_ref.views.data import english_lines_of
from admiral_ref.views.phone.help import page_help_blocks
from admiral_ref.views.rulings import ruling_lines
from admiral_ref.views.terminal import odds, plot, targets

if TYPE_CHECKING:
    from admiral_ref.json_shapes import LogLineData

_LOG_LINES = 10
# They cost about as much as an order's reply, however long the game.
_QUICK = ("help", "status", "los")
_AGREE_WITHIN = 0.01 + 1e-9
# A user's marker or timer with one of these names goes before the JSON's key.
_YIELDING_TO_MARKERS = ("points", "squadron", *MODULES.card_counts, *HIT_COUNTS)


def long_query(text: str, game: Known) -> Query | None:
    """Return the question in a line if its answer may take long and needs only the saved game, or else None."""
    with suppress(Refusal):
        if isinstance(line := parse(text, game), Query) and line.word not in _QUICK:
            # A bare `why` is about the seat's last refusal, which is not saved.
            return None if line.word == "why" and not line.argument else line
    return None


def answer_query(query: Query, view: View, refusal: Refusal | None, captain: LevelName) -> Reply:
    """Answer a line such as `status` or `odds`. `refusal` is that seat's last, if it has given no order since."""
    game = view.game
    match query.word:
        case "help" if not (view.seat.at_keyboard or query.argument):
            return Reply(wording=partial(page_help_blocks, seat=view.seat, game=game))
        case "help":
            return Reply(
                wording=partial(explain.help_blocks, topic=query.argument, modules=game.modules, rules=game.rules)
            )
        case "status":
            return _answer_status(query, view)
        case "map":
            return Reply(data=map_data(game), wording=partial(plot.map_blocks, overview=overview(game)))
        case "log":
            lines, names = _log_lines(query.argument, view), tuple(unit.name for unit in game.units)
            return Reply(data=log_data(lines), wording=partial(log.log_blocks, lines=lines, names=names))
        case "why":
            return _answer_why(query, view, refusal)
        case "los":
            sight = sight_data(game, *map(game.unit, query.units))
            return Reply(data=sight, wording=partial(targets.sight_blocks, found=sight))
        case "targets":
            found = targets_of(game, _unit_asked_about(query, game))
            return Reply(data=found.rows, wording=partial(targets.targets_blocks, found=found))
        case "odds":
            assert query.shot is not None
            table = wreck_table(look_up_attack(game, _unit_asked_about(query, game), query.shot))
            return Reply(data=table.data, wording=partial(odds.odds_blocks, table=table, curve=False))
        case "suggest":
            return _answer_suggest(game, _unit_asked_about(query, game), captain)


def _answer_suggest(game: Known, unit: Unit, captain: LevelName) -> Reply:
    from admiral_ref.captain.command import advice
    from admiral_ref.captain.levels import LEVELS

    plan = advice(game, unit, LEVELS[captain])
    wording = partial(explain.plan_blocks, game=game, plan=plan, suggestion=True)
    return Reply(data=english_lines_of(wording), wording=wording, advice=write(plan.order, game))


def log_data(lines: Sequence[LogLine]) -> list[LogLineData]:
    """Return lines of the log as JSON."""
    return [
        {
            "line": line.number,
            "turn": line.turn,
            "order": line.order,
            "marks": line.flags,
            "was": line.was,
            "attack": attack_in(line.facts),
            "text": english_lines_of(partial(ruling_lines, facts=line.facts)),
        }
        for line in lines
    ]


def _log_lines(argument: str, view: View) -> list[LogLine]:
    """Return the lines that `log` asks for by its argument: all, the last so many, or those about one unit."""
    if argument.lower() in WHOLE_LOG:
        return view.log()
    if not argument or (numbers.looks_numeric(argument) and " " not in argument):
        return view.log(numbers.whole(argument, 1) if argument else _LOG_LINES)
    return view.log(unit=all_units(view.game).one(unquote(argument)))


def _unit_asked_about(query: Query, game: Known) -> Unit:
    """Return the unit that a question names, or else the active one. Refuse it if there is none in action."""
    unit = game.unit(query.units[0]) if query.units else game.active
    if unit is None:
        raise NobodyToAskAbout(usage=query.word)
    return require_in_action(unit)


def _answer_status(query: Query, view: View) -> Reply:
    """Answer `status` for the unit named, or else for the whole game."""
    game = view.game
    if query.units:
        unit = game.unit(query.units[0])
        return Reply(
            data=unit_data(game, unit), wording=partial(status.unit_blocks, game=game, report=unit_report(game, unit))
        )
    # Only the seat at the keyboard knows which files are in force.
    found, notes = overview(game), sources_in_force(game.rules, game.sources) if view.seat.at_keyboard else ()
    notes = (*house_card_notes(game), *notes)
    return Reply(
        data=state_data(game), wording=lambda voice: [*status.status_blocks(voice, found), *ruling_lines(voice, notes)]
    )


def _answer_why(query: Query, view: View, refusal: Refusal | None) -> Reply:
    """Explain the line numbered, or else the seat's last refusal or the last line. Refuse a line not yet played."""
    line = view.line_count
    if query.argument:
        line, refusal = numbers.whole(query.argument, 1), None
        if line > view.line_count:
            raise NoSuchLine(line=line, lines=view.line_count)
    facts = view.facts_of(line) if line else ()
    wording = partial(explain.why_blocks, rules=view.game_after(line).rules, facts=facts, refusal=refusal)
    return Reply(data=english_lines_of(wording), wording=wording)


def check_expectation(expect: Expect, game: Known, with_secrets: Game) -> None:
    """Raise `ExpectFailed` unless the JSON of the game or the unit has the value that an `expect` line states."""
    if expect.unit is None:
        known: dict[str, object] = {**state_data(game), "areas": 0}
        for module in game.modules:
            known |= module.expectations(with_secrets)
        known |= {f"score {side}": None for side in game.sides if f"score {side}" not in known}
    else:
        unit = unit_data(game, game.unit(expect.unit))
        counts = {**dict.fromkeys((*game.timer_names, *game.marker_names), 0), **unit["markers"], **unit["timers"]}
        known = {**counts, **unit, **{name: counts[name] for name in _YIELDING_TO_MARKERS if name in counts}}
        del known["markers"], known["timers"], known["card_values"], known["has"]
        known |= {name: counts[name] for name in ("has", "card_values") if name in counts}
        known |= unit["card_values"]
        if expect.field.startswith(HAS):
            states = dict.fromkeys((*game.rules.critical_named, *counts), 0) | game.unit(expect.unit).states
            known = {HAS + name: count for name, count in states.items()}
    field = "max_speed" if expect.field == "max" else expect.field
    if field not in known:
        raise NoSuchField(word=field, fields=list(known))
    actual = known[field]
    if not _agrees(field, expect.value, actual):
        shown = "none" if actual is None else str(actual).lower() if isinstance(actual, bool) else str(actual)
        raise ExpectFailed(what=f"{expect.unit or ''} {field}".strip(), expected=expect.value, actual=shown)


def _agrees(field: str, expected: str, actual: Any) -> bool:
    """Say whether a typed value matches the actual one: words in either language, and numbers to within 0.01."""
    if actual is None:
        return fold(expected) in ("none", "null") or english_for(expected, ["none"]) is not None
    if isinstance(actual, str | bool):
        return words_of(expected) == words_of(str(actual)) or english_for(expected, [str(actual)]) is not None
    number = read_number(expected)
    if number is None:
        return False
    return bool(abs(swing(number, actual) if field == "heading" else number - actual) <= _AGREE_WITHIN)
