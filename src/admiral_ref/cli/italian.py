"""The command line's help and complaints in Italian. typer words its own part in English, so that is replaced after."""

import re
from typing import Any

from typer.core import TyperCommand, TyperGroup

from admiral_ref.rules.modules import MODULES
from admiral_ref.views.wording.it_help import FRAME, HELP, PLACEHOLDERS

_OF_MODULES = MODULES.wording("it")
ITALIAN_HELP = HELP | {
    text: _OF_MODULES.get(key, text) for key, text in MODULES.wording("en").items() if key.startswith("option.")
}


def typer_text_in_italian(text: str) -> str:
    for english, italian in FRAME.items():
        text = re.sub(english, italian, text, flags=re.MULTILINE)
    return text


def _translate_help(command: Any, context: Any) -> None:
    """Put the help of a command, its options and its subcommands in Italian. A second call does no harm."""
    for each in (command, *command.get_params(context), *getattr(command, "commands", {}).values()):
        each.help = ITALIAN_HELP.get(each.help, each.help)
        if hasattr(each, "metavar"):
            each.metavar = PLACEHOLDERS.get(each.metavar or each.name, each.metavar)


class ItalianCommand(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _translate_help(self, ctx)
        return super().parse_args(ctx, args)

    def get_help(self, ctx: Any) -> str:
        return typer_text_in_italian(super().get_help(ctx))


class ItalianGroup(TyperGroup):
    def get_help(self, ctx: Any) -> str:
        _translate_help(self, ctx)
        return typer_text_in_italian(super().get_help(ctx))
