"""The `admiral` command. Only the module of the command that was called is imported."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import pairwise
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from admiral_ref import __version__
from admiral_ref.cli.options import Lang, Misuse, with_shared_options
from admiral_ref.cli.output import UNREADABLE
from admiral_ref.cli.streams import guarded_streams
from admiral_ref.views.blocks import harmless
from admiral_ref.views.voice import language_named, system_language, voice_of

COMMANDS = {
    **dict.fromkeys(("play", "serve"), "play"),
    "setup": "setup",
    **dict.fromkeys(("run", "new", "do", "status", "log", "map", "export", "verify"), "games"),
    "watch": "watch",
    **dict.fromkeys(("damage", "odds"), "lookups"),
    "calc": "calc",
    "batch": "batch",
    "simulate": "simulate",
    "skirmish": "skirmish",
    "campaign": "campaign",
    **dict.fromkeys(("ships", "scenarios", "rules"), "browse"),
    "check": "check",
    **dict.fromkeys(("sheets", "report"), "pages"),
}
_SHARED_OPTIONS = ("--lang", "--rules", "--ships")


def build_app(names: Sequence[str] = tuple(COMMANDS), language: str = "en") -> typer.Typer:
    """Build the typer app with only the named commands, and with its help in this language."""
    group, single = TyperGroup, TyperCommand
    if language == "it":
        from admiral_ref.cli.italian import ItalianCommand, ItalianGroup

        group, single = ItalianGroup, ItalianCommand
    # Without rich's markup, which would swallow the brackets in help texts.
    app = typer.Typer(
        cls=group, add_completion=False, no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False
    )
    app.callback()(_admiral)
    for name in names:
        command = getattr(import_module(f"admiral_ref.cli.{COMMANDS[name]}"), f"{name}_command")
        command = with_shared_options(command, has_json=name not in ("play", "setup"))
        # In `do GAME Ajax speed -5`, the -5 is no option.
        app.command(name, cls=single, context_settings={"ignore_unknown_options": name == "do"})(command)
    return app


def run(arguments: Sequence[str] | None = None) -> None:
    """Run the command line, by default the process's own, and exit with its status."""
    arguments = _command_first(list(sys.argv[1:] if arguments is None else arguments))
    language = _language_in(arguments)
    wanted = [] if arguments == ["--version"] else list(COMMANDS)
    if arguments and arguments[0] in COMMANDS:
        wanted = arguments[:1]
        if COMMANDS[arguments[0]] == "lookups":
            arguments = _with_figures_below_zero(arguments)
    with guarded_streams(language):
        app = build_app(wanted, language)
        try:
            status = app(arguments, prog_name="admiral", windows_expand_args=False, standalone_mode=False)
        except typer.Abort:
            status = 1
        except typer.TyperException as error:
            _print_usage_error(error, language)
            status = UNREADABLE
    sys.exit(status or 0)


def _with_figures_below_zero(arguments: list[str]) -> list[str]:
    """Give the -2 of `mod -2` a true minus sign, which is read alike and cannot be taken for an option."""
    return arguments[:1] + [
        f"\N{MINUS SIGN}{word[1:]}" if before.isalpha() and word.startswith("-") and word[1:].isdecimal() else word
        for before, word in pairwise(arguments)
    ]


def _language_in(arguments: list[str]) -> str:
    """Return the language that `--lang` or the system asks for. Help is worded before typer reads that option."""
    words = [part for each in arguments for part in (each.split("=", 1) if each.startswith("--lang=") else [each])]
    named = [language_named(value) for option, value in pairwise(words) if option == "--lang"]
    return (named[-1] if named else None) or system_language()


def _print_usage_error(error: Any, language: str) -> None:
    if isinstance(error, Misuse):
        error.message = error.worded(voice_of(language))
    error.show(said := io.StringIO())
    text = said.getvalue()
    if language == "it":
        from admiral_ref.cli.italian import typer_text_in_italian

        text = typer_text_in_italian(text)
    sys.stderr.write(harmless(text))


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"admiral-ref {__version__}")
        raise typer.Exit


def _admiral(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
    lang: Lang = None,
) -> None:
    """An unofficial referee's assistant for Admiral. Most of its numbers are house values: see `admiral rules`."""


def _command_first(arguments: list[str]) -> list[str]:
    """Move the command before any shared options, so that `--lang it run X` means `run --lang it X`."""
    at = 0
    while at < len(arguments) and (option := arguments[at].partition("="))[0] in (*_SHARED_OPTIONS, "--json"):
        at += 1 if option[1] or option[0] == "--json" else 2
    if at < len(arguments):
        return [*arguments[at : at + 1], *arguments[:at], *arguments[at + 1 :]]
    return [*arguments, "--help"] if at == len(arguments) > 0 and arguments[0].startswith("--lang") else arguments
