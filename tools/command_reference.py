"""`python -m tools.command_reference` writes docs/reference/commands.md from the app itself."""

from pathlib import Path

import typer

from admiral_ref.cli.app import build_app

PAGE = Path(__file__).resolve().parents[1] / "docs" / "reference" / "commands.md"
SHARED = ("--json", "--lang", "--rules", "--ships")


def row(parameter):
    if parameter.param_type_name == "argument":
        name = (parameter.metavar or parameter.name.upper()).strip("[]")
    else:
        name = " ".join(filter(None, [", ".join([*parameter.opts, *parameter.secondary_opts]), parameter.metavar]))
    default = f" Default: {parameter.default}." if parameter.default else ""
    return f"| `{name}` | {parameter.help}{default} |".replace("en|it", r"en\|it")


def usage(name, command):
    words = ["admiral", name]
    for each in command.params:
        if each.param_type_name == "argument":
            word = (each.metavar or each.name.upper()).strip("[]")
            words.append(word if each.required else f"[{word}]")
    return " ".join(words)


def reference():
    commands = typer.main.get_command(build_app()).commands
    table = ["| | |", "|---|---|"]
    lines = ["# Commands", "", "<!-- Written by `python -m tools.command_reference`. Do not edit. -->", ""]
    lines += ["`admiral --version` prints the version. Many commands share these options:", "", *table]
    lines += [row(each) for each in commands["run"].params if each.opts[0] in SHARED]
    for name, command in commands.items():
        shared = [f"`{each.opts[0]}`" for each in command.params if each.opts[0] in SHARED]
        own = [row(each) for each in command.params if each.opts[0] not in SHARED]
        lines += ["", f"## `{usage(name, command)}`", "", f"{command.help} Also takes {', '.join(shared)}.", ""]
        lines += [*table, *own]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8", newline="\n")
