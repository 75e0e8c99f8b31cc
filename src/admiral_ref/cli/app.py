"""The `admiral` command. Only the module of the command that was called is imported."""

import codecs
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from admiral_ref import __version__
from admiral_ref.views.blocks import in_ascii

COMMANDS = {
    "play": "play",
    **dict.fromkeys(("run", "new", "do", "status", "log", "map", "export", "verify"), "games"),
    "watch": "watch",
    **dict.fromkeys(("damage", "odds"), "lookups"),
    "calc": "calc",
    "batch": "batch",
    "simulate": "simulate",
    **dict.fromkeys(("ships", "scenarios", "rules", "check"), "browse"),
    **dict.fromkeys(("sheets", "report"), "pages"),
}
_SHARED_OPTIONS = ("--lang", "--rules", "--ships")


def build_app(names: Sequence[str] = tuple(COMMANDS)) -> typer.Typer:
    # Without rich's markup, which would swallow the brackets in help texts.
    app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback()(_admiral)
    for name in names:
        command = getattr(import_module(f"admiral_ref.cli.{COMMANDS[name]}"), f"{name}_command")
        # In `do GAME Ajax speed -5`, the -5 is no option.
        app.command(name, context_settings={"ignore_unknown_options": name == "do"})(command)
    return app


def run(arguments: Sequence[str] | None = None) -> None:
    arguments = _command_first(list(sys.argv[1:] if arguments is None else arguments))
    _survive_any_encoding()
    wanted = arguments[:1] if arguments and arguments[0] in COMMANDS else () if arguments == ["--version"] else COMMANDS
    try:
        try:
            build_app(tuple(wanted))(arguments, prog_name="admiral", windows_expand_args=False)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"admiral-ref {__version__}")
        raise typer.Exit


def _admiral(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """An unofficial referee's assistant for Admiral. Most of its numbers are house values: see `admiral rules`."""


def _command_first(arguments: list[str]) -> list[str]:
    """Let `admiral --lang it run X` mean `admiral run --lang it X`."""
    at = 0
    while at < len(arguments) and (option := arguments[at].partition("="))[0] in (*_SHARED_OPTIONS, "--json"):
        at += 1 if option[1] or option[0] == "--json" else 2
    return [*arguments[at : at + 1], *arguments[:at], *arguments[at + 1 :]] if at < len(arguments) else arguments


def _survive_any_encoding() -> None:
    def stand_in(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return in_ascii(error.object[error.start : error.end]), error.end

    codecs.register_error("admiral-ascii", stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="admiral-ascii")
