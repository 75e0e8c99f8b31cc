"""The seats' links and their QR codes, in the terminal."""

from __future__ import annotations

from itertools import zip_longest
from typing import TYPE_CHECKING

import segno

from admiral_ref.views.blocks import Block, Line, Picture
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import ServingData

# The light squares are drawn, and the colours are given, so that it scans under any theme.
_INK = "bright_white on black"
_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
_GAP = "   "


def qr_rows(link: str) -> list[str]:
    rows = list(segno.make(link, error="l", micro=False).matrix_iter(border=2))
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return ["".join(_HALVES[each] for each in zip(upper, lower, strict=True)) for upper, lower in pairs]


def invitation_blocks(voice: Voice, serving: ServingData, computer: str | None, width: int) -> list[Block]:
    """The players' codes come last, where they stay on the screen."""
    first, second, referee, table = serving["seats"]
    others = [(voice("phone.seat.onlooker"), table["link"]), (voice("phone.seat.referee"), referee["link"])]
    sides = [(voice.side(each["seat"]), each["link"]) for each in (first, second) if each["seat"] != computer]
    blocks: list[Block] = [Line(voice("serve.at", url=serving["url"]), "bold"), Line(voice("serve.trouble"))]
    if serving["other_urls"]:
        blocks.append(Line(voice("serve.others", urls=serving["other_urls"])))
    for seats in (others, sides):
        abreast = len(seats) * (len(qr_rows(seats[0][1])[0]) + len(_GAP)) <= width + len(_GAP)
        for group in [seats] if abreast else [[each] for each in seats]:
            blocks += [Line(""), _codes(group), Picture([[(f"{name}: {link}", "")] for name, link in group])]
    return blocks


def _codes(seats: list[tuple[str, str]]) -> Picture:
    codes = [qr_rows(link) for _, link in seats]
    size = len(codes[0][0])
    titles = [(_GAP.join(name[:size].center(size) for name, _ in seats), "bold")]
    rows = ([part for row in across for part in ((row, _INK), (_GAP, ""))][:-1] for across in zip(*codes, strict=True))
    return Picture([titles, *rows])
