"""`python -m tools.page_types` writes the shapes of the phones' JSON as TypeScript, for `tsc` to check the script."""

from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from admiral_ref import json_shapes
from admiral_ref.server.posts import FIELD_TYPES
from admiral_ref.views.phone import shapes

PATH = Path(__file__).parents[1] / "src/admiral_ref/server/static/payload.d.ts"
PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
ALIASES = {"LinePart": shapes.LinePart, "Field": shapes.Field}
# Of the promised JSON, the script reads only these keys.
READ = {
    "SeatState": (json_shapes.SeatStateData, "version page"),
    "Posted": (json_shapes.PostedData, "version ok error question lines order"),
    "Question": (json_shapes.QuestionData, "kind text choices forms die low high may_roll"),
    "ErrorData": (json_shapes.ErrorData, "code message"),
}
BY_HAND = """\
interface Posted { answer?: unknown }
interface Failure { ok: false; error: ErrorData }
type Answer = string | number | boolean | null;
"""


def declarations():
    names = {shape: name for name, (shape, _) in READ.items()}
    waiting, written = list(names), []

    def type_of(hint):
        origin, arguments = get_origin(hint), get_args(hint)
        if alias := next((name for name, each in ALIASES.items() if each == hint), None):
            return alias
        if origin is Literal:
            return " | ".join(f'"{each}"' for each in arguments)
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(type_of, arguments)))
        if origin is list:
            return f"Array<{type_of(arguments[0])}>"
        if is_typeddict(hint) and hint not in names:
            names[hint] = hint.__name__
            waiting.append(hint)
        return names.get(hint) or PLAIN[hint]

    aliases = [f"type {name} = {' | '.join(map(type_of, get_args(each)))};\n" for name, each in ALIASES.items()]
    while waiting:
        shape = waiting.pop(0)
        name, hints = names[shape], get_type_hints(shape)
        keys = READ[name][1].split() if name in READ else hints
        rows = (f"  {key}{'?' * (key in shape.__optional_keys__)}: {type_of(hints[key])};\n" for key in keys)
        written.append(f"interface {name} {{\n{''.join(rows)}}}\n")
    posted = (
        f"  {key}?: {' | '.join(PLAIN.get(each, 'Array<Answer>') for each in kinds)} | null;\n"
        for key, kinds in FIELD_TYPES.items()
    )
    heading = "// Written by `python -m tools.page_types`, from the shapes that mypy checks. Do not edit it.\n"
    return "\n".join([heading, "".join(aliases) + BY_HAND, f"interface Post {{\n{''.join(posted)}}}\n", *written])


if __name__ == "__main__":
    PATH.write_text(declarations(), "utf-8", newline="\n")
