"""Questions. They change nothing, and see only the public game."""

from functools import partial

from admiral_ref.analysis.lookup import Lookup
from admiral_ref.analysis.targets import prospects
from admiral_ref.desk.reply import Reply
from admiral_ref.files.library import in_force
from admiral_ref.orders import numbers
from admiral_ref.orders.requests import Question
from admiral_ref.referee.history import History
from admiral_ref.rules.attacks import aim_at, sight_target
from admiral_ref.rules.facts import Fact, Refusal
from admiral_ref.rules.state import AFLOAT, Game, Unit, public
from admiral_ref.views import data, explain, log, odds, plot, status, targets
from admiral_ref.views.rulings import ruling_lines

_LOG_LINES = 10


def answer(question: Question, game: Game, history: History | None, refusal: Refusal | None) -> Reply:
    game, word = public(game), question.word
    if word == "help":
        return Reply(view=partial(explain.help_blocks, topic=question.argument))
    if word == "status":
        return _status(question, game)
    if word == "map":
        return Reply(data=data.map_data(game), view=partial(plot.map_blocks, game=game))
    if word == "log":
        lines = log.log_lines(history) if history else []
        if question.argument.lower() not in ("all", "tutto"):
            lines = lines[-(numbers.whole(question.argument, 1) if question.argument else _LOG_LINES) :]
        return Reply(data=log.log_data(lines), view=partial(log.log_blocks, lines=lines))
    if word == "why":
        return _why(question, game, history, refusal)
    if word == "los":
        found = targets.sight_data(game, *map(game.unit, question.units))
        return Reply(data=found, view=partial(targets.sight_blocks, found=found))
    unit = _subject(question, game)
    if word == "targets":
        rows = targets.targets_data(game, unit, prospects(game, unit))
        return Reply(data=rows, view=partial(targets.targets_blocks, game=game, unit=unit, rows=rows))
    return _odds(question, game, unit) if word == "odds" else _suggest(game, unit)


def _subject(question: Question, game: Game) -> Unit:
    unit = game.unit(question.units[0]) if question.units else game.active
    if unit is None:
        raise Refusal("no_activation.question", usage=question.word)
    if unit.status != AFLOAT:
        raise Refusal("out_of_action", unit=unit.name, status=unit.status)
    return unit


def _status(question: Question, game: Game) -> Reply:
    if question.units:
        unit = game.unit(question.units[0])
        return Reply(data=data.unit_data(game, unit), view=partial(status.unit_blocks, game=game, unit=unit))
    notes = in_force(game.rules, game.sources)
    return Reply(
        data=data.state_data(game), view=lambda voice: [*status.status_blocks(voice, game), *ruling_lines(voice, notes)]
    )


def _why(question: Question, game: Game, history: History | None, refusal: Refusal | None) -> Reply:
    entries = history.entries if history else []
    facts: tuple[Fact, ...] = entries[-1].facts if entries else ()
    if question.argument:
        line = numbers.whole(question.argument, 1)
        if history is None or line > len(entries):
            raise Refusal("bad_number.line", line=line, lines=len(entries))
        facts, game, refusal = entries[line - 1].facts, history.game_after(line), None
    view = partial(explain.why_blocks, rules=game.rules, facts=facts, refusal=refusal)
    return Reply(data=data.text_of(view), view=view)


def _odds(question: Question, game: Game, unit: Unit) -> Reply:
    assert question.shot is not None
    shot, target = question.shot, game.unit(question.shot.target)
    if target.status != AFLOAT:
        raise Refusal("out_of_action", unit=target.name, status=target.status)
    lookup = Lookup(game.rules, unit, target, shot.weapon, None, shot.tape.end_on, shot.tape.mod, ())
    if shot.tape.range is not None or (unit.at and target.at):
        seen = sight_target(game, unit, target, shot.tape)
        lookup = lookup._replace(range=seen.range, end_on=seen.end_on)
        lookup.aim(seen.range)
        aim_at(game.rules, unit, target, shot.weapon, seen)
    found = odds.odds_data(lookup, None)
    return Reply(data=found, view=partial(odds.odds_blocks, lookup=lookup, found=found, curve=False))


def _suggest(game: Game, unit: Unit) -> Reply:
    from admiral_ref.analysis.captain import plan

    if unit.at is None:
        raise Refusal("range_needed.captain", units=[unit.name])
    view = partial(explain.plan_blocks, game=game, plan=plan(game, unit), suggestion=True)
    return Reply(data=data.text_of(view), view=view)
