"""The manual's questions, which change nothing. Each is answered in `analysis`, and then worded in `views`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from admiral_ref.analysis.attack_data import attack_in
from admiral_ref.analysis.shot_table import wreck_table
from admiral_ref.analysis.standing import map_data, overview, state_data, unit_data, unit_report
from admiral_ref.analysis.targets import look_up_attack, sight_data, targets_of
from admiral_ref.desk.reply import Reply
from admiral_ref.files.definitions.library import sources_in_force
from admiral_ref.messages.replies import NoSuchLine
from admiral_ref.orders import numbers
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.requests import Query
from admiral_ref.orders.steps import all_units
from admiral_ref.orders.tokens import unquote
from admiral_ref.orders.vocabulary import WHOLE_LOG
from admiral_ref.orders.writing import write
from admiral_ref.referee.view import LogLine, View
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.language import NobodyToAskAbout
from admiral_ref.rules.facts.words import LevelName
from admiral_ref.rules.model.seats import Known
from admiral_ref.rules.model.state import Unit, require_in_action
from admiral_ref.views import explain, log, status
from admiral_ref.views.data import english_lines_of
from admiral_ref.views.rulings import ruling_lines
from admiral_ref.views.terminal import odds, plot, targets

if TYPE_CHECKING:
    from admiral_ref.json_shapes import LogLineData

_LOG_LINES = 10
# They cost about as much as an order's reply, however long the game.
_QUICK = ("help", "status", "los")


def long_query(text: str, game: Known) -> Query | None:
    """Return the question in a line, if its answer may take long and needs only the saved game."""
    with suppress(Refusal):
        if isinstance(line := parse(text, game), Query) and line.word not in _QUICK:
            # A bare `why` is about the seat's last refusal, which is not saved.
            return None if line.word == "why" and not line.argument else line
    return None


def answer_query(query: Query, view: View, refusal: Refusal | None, captain: LevelName) -> Reply:
    """Answer a line such as `status` or `odds`. `refusal` is that seat's last, if it has given no order since."""
    game = view.game
    match query.word:
        case "help":
            return Reply(wording=partial(explain.help_blocks, topic=query.argument, modules=game.modules))
        case "status":
            return _answer_status(query, view)
        case "map":
            return Reply(data=map_data(game), wording=partial(plot.map_blocks, overview=overview(game)))
        case "log":
            lines = _log_lines(query.argument, view)
            return Reply(
                data=log_data(lines),
                wording=partial(log.log_blocks, lines=lines, names=tuple(unit.name for unit in game.units)),
            )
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
    game = view.game
    if query.units:
        unit = game.unit(query.units[0])
        return Reply(
            data=unit_data(game, unit), wording=partial(status.unit_blocks, game=game, report=unit_report(game, unit))
        )
    # Only the seat at the keyboard knows which files are in force.
    found, notes = overview(game), sources_in_force(game.rules, game.sources) if view.seat.at_keyboard else ()
    return Reply(
        data=state_data(game), wording=lambda voice: [*status.status_blocks(voice, found), *ruling_lines(voice, notes)]
    )


def _answer_why(query: Query, view: View, refusal: Refusal | None) -> Reply:
    line = view.line_count
    if query.argument:
        line, refusal = numbers.whole(query.argument, 1), None
        if line > view.line_count:
            raise NoSuchLine(line=line, lines=view.line_count)
    facts = view.facts_of(line) if line else ()
    wording = partial(explain.why_blocks, rules=view.game_after(line).rules, facts=facts, refusal=refusal)
    return Reply(data=english_lines_of(wording), wording=wording)
