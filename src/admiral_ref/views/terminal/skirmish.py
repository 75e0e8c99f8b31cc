"""A skirmish's texts, and its fleets on the screen."""

from typing import TYPE_CHECKING, Any

from admiral_ref.views.blocks import SIDE_STYLES, Block, Grid, Line
from admiral_ref.views.voice import Voice, voice_of

if TYPE_CHECKING:
    from admiral_ref.json_shapes import SkirmishData


def skirmish_texts(found: "SkirmishData", turns: int) -> dict[str, Any]:
    """Return a skirmish's name and briefing in both languages, so that its file is the same whoever writes it."""
    one, other = (side["navy"] for side in found["sides"])

    def texts(voice: Voice) -> dict[str, str]:
        return {
            "name": voice("skirmish.name", one=one, other=other, seed=found["seed"]),
            "briefing": voice("skirmish.briefing", points=found["points"], turns=turns),
            "departures": voice("skirmish.departures"),
        }

    return {**texts(voice_of("en")), "it": texts(voice_of("it"))}


def skirmish_fleet_blocks(voice: Voice, found: "SkirmishData") -> list[Block]:
    one, other = (side["navy"] for side in found["sides"])
    title = voice("skirmish.title", one=one, other=other, points=found["points"], seed=found["seed"])
    blocks: list[Block] = [Line(title, "bold")]
    for side, style in zip(found["sides"], SIDE_STYLES, strict=True):
        rows = [[unit["name"], unit["type"], str(unit["points"])] for unit in side["units"]]
        rows.append([voice("skirmish.total"), "", str(side["points"])])
        blocks += [Line(""), Grid([voice.side(side["name"]), "", voice("short.points")], rows, (2,), style)]
    return [*blocks, Line(""), Line(voice("skirmish.note"), "dim")]
