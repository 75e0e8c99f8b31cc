"""Options that several commands share, so that each has one name and one meaning."""

from collections.abc import Callable
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from admiral_ref.cli.output import Output
from admiral_ref.orders import numbers
from admiral_ref.rules.facts.base import Refusal
from admiral_ref.rules.facts.language import OutOfBounds
from admiral_ref.rules.facts.words import LevelName
from admiral_ref.views.rulings import refusal_text
from admiral_ref.views.voice import LANGUAGES, Voice, language_named

T = TypeVar("T")


class Misuse(typer.BadParameter):
    """A wrong option. Its cause is a refusal, or the NAME of the wording `misuse.NAME` with its figures."""

    def __init__(self, cause: Refusal | str, option: str | None = None, **figures: object) -> None:
        super().__init__(str(cause), param_hint=option)
        self.cause, self.figures = cause, figures

    def worded(self, voice: Voice) -> str:
        if isinstance(self.cause, Refusal):
            return refusal_text(voice, self.cause)
        return voice(f"misuse.{self.cause}", **self.figures)


def option_parser(read: Callable[[str], T]) -> Callable[[Any], T]:
    """Wrap a reader of the order language as an option's parser, so that a refusal becomes a usage error."""

    def parse(text: Any) -> T:
        try:
            return read(str(text))
        except Refusal as refusal:
            raise Misuse(refusal) from None

    return parse


def whole_number_option(text: str, *names: str) -> Any:
    """Declare a typer option that takes a whole number. `text` is its help."""
    return typer.Option(*names, parser=option_parser(numbers.whole), metavar="N", help=text)


def _read_repair_percent(text: str) -> int:
    """Read a whole percentage, with or without `%`, and refuse one outside 0 to 100."""
    if not 0 <= (percent := numbers.whole(text.removesuffix("%"))) <= 100:
        raise OutOfBounds(what="--repair", text=percent, low=0, high=100)
    return percent


def _read_language_code(name: str) -> str:
    """Return the code of the language named, or raise a usage error."""
    if language := language_named(name):
        return language
    raise Misuse("choices", choices=LANGUAGES)


Json = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else, on standard output.")]
Lang = Annotated[
    str | None,
    typer.Option(
        "--lang",
        parser=_read_language_code,
        metavar="en|it",
        help="The language. Default: ADMIRAL_LANG, else the system's.",
    ),
]
Rules = Annotated[str | None, typer.Option("--rules", metavar="FILE", help="Your own ruleset, or `house` for ours.")]
Ships = Annotated[
    list[str] | None,
    typer.Option(
        "--ships", metavar="PATH", help="Your own cards: a YAML file, a spreadsheet, or a folder. May be repeated."
    ),
]
Captain = Annotated[
    LevelName, typer.Option("--captain", help="The computer's level. `best` looks further ahead, and takes longer.")
]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="Repeat the dice that the program rolls.")]
NoRoll = Annotated[bool, typer.Option("--no-roll", help="Refuse a missing die instead of rolling it.")]
Save = Annotated[Path | None, typer.Option("--save", metavar="GAME", help="Keep the game in this new file.")]
Earlier = Annotated[
    Path | None, typer.Option("--after", metavar="GAME", help="Ships start as they ended that saved game.")
]
Repair = Annotated[
    int | None,
    typer.Option(
        "--repair",
        parser=option_parser(_read_repair_percent),
        metavar="PERCENT",
        help="With --after: the share of lost hull that is mended.",
    ),
]
Out = Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")]
GameFile = Annotated[Path, typer.Argument(metavar="GAME", help="A saved game.")]
ScenarioName = Annotated[str, typer.Argument(metavar="SCENARIO", help="A bundled scenario's name, or a file.")]


def with_shared_options(command: Callable[..., None], *, has_json: bool) -> Callable[..., None]:
    """Wrap a command for typer: `out` is made from --lang and --json, and any `given` from --rules and --ships."""
    parameters = signature(command).parameters
    reads_sources = "given" in parameters

    def call(*, rules: Rules = None, ships: Ships = None, lang: Lang = None, as_json: Json = False, **own: Any) -> None:
        with Output(lang, as_json) as out:
            if reads_sources:
                # Imported late, since `--version` needs none of it.
                from admiral_ref.files.definitions.library import given_sources

                own["given"] = given_sources(rules, ships or ())
            command(out, **own)

    is_offered = {"rules": reads_sources, "ships": reads_sources, "lang": True, "as_json": has_json}
    shared = [each for name, each in signature(call).parameters.items() if is_offered.get(name)]
    kept = [each for name, each in parameters.items() if name not in ("out", "given")]
    vars(call)["__signature__"] = Signature([*kept, *shared])
    call.__doc__ = command.__doc__
    return call
