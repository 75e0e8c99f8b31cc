"""The seats' links and their QR codes, in the terminal."""

from __future__ import annotations

from itertools import zip_longest
from typing import TYPE_CHECKING

import segno

from admiral_ref.views.blocks import Block, Line, Picture
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import ServingData

Row = list[tuple[str, str]]  # of text and its style

# The light squares are drawn, and the colours are given, so that it scans under any theme.
_INK = "bright_white on black"
_HALVES = {(0, 0): "█", (0, 1): "▀", (1, 0): "▄", (1, 1): " "}
# For an encoding without those. Colours fill each square, and letters stand in where there are no colours.
_LIGHT, _DARK_INK = ("  ", "on bright_white"), "black on black"
# This letter is tall enough to scan, which # is not, and Windows' console shows its byte in cp1252 as a full block.
_DARK, _DARK_IN_ASCII = "ÛÛ", "@@"
_BORDER = 4  # squares, as the standard asks
_GAP = "   "


def qr_rows(link: str, encoding: str) -> list[Row]:
    """Draw a link's QR code in characters that the encoding has."""
    rows = list(segno.make(link, error="l", micro=False).matrix_iter(border=_BORDER))
    if not _can_encode(encoding, "".join(_HALVES.values())):
        dark = (_DARK if _can_encode(encoding, _DARK) else _DARK_IN_ASCII, _DARK_INK)
        return [[dark if square else _LIGHT for square in row] for row in rows]
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=[0] * len(rows))
    return [[("".join(_HALVES[each] for each in zip(upper, lower, strict=True)), _INK)] for upper, lower in pairs]


def _can_encode(encoding: str, text: str) -> bool:
    return text.encode(encoding, "ignore").decode(encoding) == text


def invitation_blocks(
    voice: Voice, serving: ServingData, computer: str | None, width: int, encoding: str
) -> list[Block]:
    """Show the server's address, and each seat's link and QR code. The players' come last, to stay on the screen."""
    first, second, referee, table = serving["seats"]
    others = [(voice("phone.seat.onlooker"), table["link"]), (voice("phone.seat.referee"), referee["link"])]
    sides = [(voice.side(each["seat"]), each["link"]) for each in (first, second) if each["seat"] != computer]
    blocks: list[Block] = [Line(voice("serve.at", url=serving["url"]), "bold"), Line(voice("serve.trouble"))]
    if serving["other_urls"]:
        blocks.append(Line(voice("serve.others", urls=serving["other_urls"])))
    for seats in (others, sides):
        codes = {link: qr_rows(link, encoding) for _, link in seats}
        abreast = sum(_width_in_columns(code) + len(_GAP) for code in codes.values()) <= width + len(_GAP)
        for group in [seats] if abreast else [[each] for each in seats]:
            picture = _codes_side_by_side([(name, codes[link]) for name, link in group])
            blocks += [Line(""), picture, Picture([[(f"{name}: {link}", "")] for name, link in group])]
    return blocks


def _width_in_columns(code: list[Row]) -> int:
    return sum(len(text) for text, _ in code[0])


def _codes_side_by_side(codes: list[tuple[str, list[Row]]]) -> Picture:
    size = _width_in_columns(codes[0][1])
    titles = [(_GAP.join(name[:size].center(size) for name, _ in codes), "bold")]
    across = zip(*(code for _, code in codes), strict=True)
    return Picture([titles, *([part for row in rows for part in (*row, (_GAP, ""))][:-1] for rows in across)])
