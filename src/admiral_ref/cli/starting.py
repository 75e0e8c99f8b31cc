"""Starting or resuming a game, for `play` and `serve`."""

import re
import sys
from contextlib import suppress
from datetime import date
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from admiral_ref.analysis.roster import campaign_data
from admiral_ref.captain.simulation import require_positions
from admiral_ref.cli.asking import PromptAsker
from admiral_ref.cli.games import earlier_battle
from admiral_ref.cli.options import Misuse
from admiral_ref.cli.output import Output
from admiral_ref.cli.readers import Reader
from admiral_ref.desk.desk import Desk
from admiral_ref.files.definitions.library import sources_in_force
from admiral_ref.files.definitions.scenario import bundled_scenarios, load_scenario, prefer_first_claim
from admiral_ref.files.io.faults import BadFile, bad_file
from admiral_ref.files.io.text import files_in, is_file
from admiral_ref.files.saves.journal import looks_like_game
from admiral_ref.files.writer import write_file
from admiral_ref.messages.replies import KeepsItsRules, Resumed, Saving
from admiral_ref.orders.grammar import parse
from admiral_ref.orders.names import fold
from admiral_ref.orders.requests import Open
from admiral_ref.orders.tokens import first_word, quote
from admiral_ref.orders.vocabulary import FIRST_WORDS, QUIT_WORDS
from admiral_ref.rules.facts.words import LevelName
from admiral_ref.rules.model.seats import REFEREE, Known
from admiral_ref.rules.model.state import Game, Sources
from admiral_ref.rules.movement.errors import TAPE_CM
from admiral_ref.rules.orders import ON_TAPE, Measure, Option
from admiral_ref.views.blocks import Line
from admiral_ref.views.terminal.campaign import campaign_blocks

_GAMES_OFFERED = 5
_WayOfPlay = Literal["models", "tape", "loose tape", "exact"]
_WAY_ANSWERS: dict[str, _WayOfPlay] = {
    **dict.fromkeys(("t", "tape", "m", "metro"), "tape"),
    **dict.fromkeys(("", "p", "pos", "positions", "posizioni"), "exact"),
}
_TERMINAL_WAY_ANSWERS: dict[str, _WayOfPlay] = {"": "loose tape", "1": "loose tape", "2": "tape", "4": "exact"}
_TERMINAL_WAY_ANSWERS |= dict.fromkeys(("3", "models", "modelli"), "models")


class StartOptions(NamedTuple):
    """The options with which `play` or `serve` starts or resumes a game."""

    source: str | None
    save: Path | None
    computer: str | None
    captain: LevelName
    models: bool
    tape: bool | None
    after: Path | None
    repair: int | None
    seed: int | None


def start_or_resume(out: Output, reader: Reader, start: StartOptions, given: Sources) -> tuple[Desk, bool]:
    """Start or resume a game, refusing options that conflict. Return its desk, and whether the game is new."""
    source, save, computer, captain, models, tape, after, repair, seed = start
    if computer and tape:
        raise Misuse("computer_on_tape", "--tape")
    if models and tape:
        raise Misuse("either", "--tape", other="--models")

    def announce_new_file(game: Known) -> Path:
        """Choose the saved game's path and return it, telling the user if the file is new."""
        path = save or _unused_game_path(game.name)
        out.tell([Saving(file=str(path))] if not path.exists() else [])
        return path

    desk = Desk(given, seed=seed, save=announce_new_file, after=earlier_battle(after, repair), captain=captain)
    out.follow(desk)
    source = source or (str(save) if save and save.exists() else _choose_source(out, reader))
    resumed = source if source and looks_like_game(Path(source)) else None
    if after and resumed:
        raise Misuse("battle_begun", "--after")
    if resumed:
        _resume(out, desk, Path(resumed), save)
    elif source:
        _start_new(out, desk, reader, source, save, computer)
    elif desk.after:
        out.show(campaign_blocks(out.voice, campaign_data(desk.after.campaign())))
    if models or (tape and not resumed):
        way: _WayOfPlay = "models" if models else "tape"
    else:
        way = "exact" if resumed or computer or tape is False else _ask_way_of_play(out, desk, reader)
    _set_way_of_play(out, desk, way)
    if not source and not reader.has_next:
        out.show(Line(line) for line in out.voice("play.set_up").splitlines())
    if computer:
        game = desk.view(REFEREE).game
        order = _computer_order(game, computer)
        if order.value != game.computer:
            out.show(desk.give(REFEREE, order).blocks(out.voice))
    return desk, not resumed


def mention_setup_once(out: Output, desk: Desk) -> None:
    """Tell somebody at a terminal who plays with none of their own values about `setup`, if they have not been told."""
    game = desk.view(REFEREE).game
    if not (sys.stdin.isatty() and sys.stdout.isatty()) or not game.rules.is_all_ours or game.sources.ships:
        return
    from platformdirs import user_config_path

    told = user_config_path("admiral-ref", appauthor=False) / "setup-mentioned"
    if not is_file(told):
        out.show([Line(out.voice("setup.mention"), "yellow")])
        with suppress(OSError, BadFile):
            told.parent.mkdir(parents=True, exist_ok=True)
            write_file(told, b"", "config")


def _resume(out: Output, desk: Desk, path: Path, save: Path | None) -> None:
    """Resume a saved game at the desk and say so. With another path in `save`, go on in a copy there."""
    out.tell(desk.resume(path))
    view = desk.view(REFEREE)
    out.tell(sources_in_force(view.game.rules, view.game.sources))
    if save and not (save.exists() and save.samefile(path)):
        desk.save_as(save)
    out.tell([Resumed(file=str(save or path), lines=view.line_count)])
    if desk.given.rules or desk.given.ships:
        out.tell([KeepsItsRules()])


def _start_new(out: Output, desk: Desk, reader: Reader, source: str, save: Path | None, computer: str | None) -> None:
    """Open a scenario at the desk, asking for any dice, and show its briefing. Refuse a `save` that already exists."""
    if save and save.exists():
        raise bad_file(save, "game.exists")
    if computer:
        # Before there is a saved game to leave behind.
        _computer_order(load_scenario(source, desk.given).game, computer)
    opened = PromptAsker(out, reader, desk).ask_until_ruled(desk.submit(REFEREE, Open(source, None), "essentials"))
    out.show(opened.blocks(out.voice))


def _ask_way_of_play(out: Output, desk: Desk, reader: Reader) -> _WayOfPlay:
    """Ask how positions are to be kept, and return the choice. A pipe is asked only whether to keep a scenario's.

    It is `exact` if a line is already waiting, or if the answer is no choice, which is then read as an order.
    """
    placed = desk.view(REFEREE).game.has_positions
    if reader.has_next or not (reader.interactive or placed):
        return "exact"
    if reader.interactive:
        out.show(Line(line) for line in out.voice("play.ways").splitlines())
    answer = reader.read(out.voice("play.which_way" if reader.interactive else "play.tape_question") + " ")
    way = (_WAY_ANSWERS | _TERMINAL_WAY_ANSWERS if reader.interactive else _WAY_ANSWERS).get(fold(answer.strip()))
    if way is None:
        reader.push_back(answer)
    return way or "exact"


def _set_way_of_play(out: Output, desk: Desk, way: _WayOfPlay) -> None:
    """Give any orders that are needed to put the game on the tape, in the loose sequence or on measured positions."""
    game = desk.view(REFEREE).game
    if way in ("tape", "loose tape") and game.has_positions:
        out.show(desk.give(REFEREE, ON_TAPE).blocks(out.voice))
    if way == "loose tape":
        out.show(desk.give(REFEREE, Option("sequence", "loose")).blocks(out.voice))
    elif way == "models" and not game.rough:
        out.show(desk.give(REFEREE, Measure(TAPE_CM)).blocks(out.voice))
        out.show(Line(line) for line in out.voice("play.measuring").splitlines())


def _computer_order(game: Game, side: str) -> Option:
    """Return the order that gives the side to the computer. Refuse if the game has no positions."""
    order = parse(f"computer {quote(side)}", game)
    assert isinstance(order, Option)
    require_positions(game)
    return order


def _choose_source(out: Output, reader: Reader) -> str | None:
    """Ask which saved game or scenario to play, and return its name. Raise `EOFError` if the user quits.

    None means a new set-up: one was asked for, or the answer is an order, which is left to be read.
    """
    from admiral_ref.files.definitions.scenario_summaries import bundled_summaries
    from admiral_ref.views.terminal.menu import menu_picture

    voice, summaries = out.voice, bundled_summaries()
    latest = sorted(files_in(Path(), ".jsonl"), key=lambda each: each.stat().st_mtime, reverse=True)
    saved = [str(path) for path in latest[:_GAMES_OFFERED]]
    battles = {name: summaries[name] for name in bundled_scenarios()}
    out.show([menu_picture(voice, saved, battles, prefer_first_claim(list(battles)))])
    offered, titles = [*saved, *battles], {name: each.titles[voice.language] for name, each in battles.items()}
    by_number = {str(number): name for number, name in enumerate(offered, 1)}
    while True:
        answer = reader.read(voice("play.which") + " ").strip()
        word = first_word(answer)[0]
        if word in QUIT_WORDS:
            raise EOFError
        if word in ("n", "new", "nuova"):
            return None
        if word in FIRST_WORDS:
            reader.push_back(answer)
            return None
        matching = [name for name in offered if answer and fold(answer) in fold(name)]
        matching = [answer] if answer in matching else prefer_first_claim(matching)
        if answer in by_number or (answer and is_file(Path(answer))):
            return by_number.get(answer, answer)
        matching = matching or _battles_titled(answer, titles)
        if len(matching) == 1:
            return matching[0]
        out.show([Line(voice("play.not_offered", most=len(offered)), "red")])


def _battles_titled(text: str, titles: dict[str, str]) -> list[str]:
    """List the battles whose whole title is the text, or else those whose title holds it."""
    holding = [name for name, title in titles.items() if text and fold(text) in fold(title)]
    return [name for name in holding if fold(titles[name]) == fold(text)] or prefer_first_claim(holding)


def _unused_game_path(title: str) -> Path:
    """Return a path that no file has, made of the game's title and today's date."""
    stem = f"{re.sub('[^a-z0-9]+', '-', fold(title)).strip('-')[:40] or 'game'}-{date.today()}"
    names = (Path(f"{stem}{'' if number == 1 else f'-{number}'}.jsonl") for number in count(1))
    return next(name for name in names if not name.exists())
