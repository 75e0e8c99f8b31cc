"""A campaign's battles and its roster."""

from __future__ import annotations

from itertools import cycle
from typing import TYPE_CHECKING

from admiral_ref.views.blocks import SIDE_STYLES, Block, Grid, Line
from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.json_shapes import CampaignData, MemberData


def campaign_blocks(voice: Voice, found: CampaignData) -> list[Block]:
    """Show the battles won so far, and then each side's ships."""
    wins = [f"{voice.side(side)} {count}" for side, count in found["wins"].items()]
    wins += [voice("campaign.draws", count=found["draws"])] if found["draws"] else []
    battles = [
        [str(number), voice.title(each["name"]) or "-", _result_text(voice, each["winner"])]
        for number, each in enumerate(found["battles"], 1)
    ]
    title = voice("campaign.title", battles=len(battles), wins=", ".join(wins) or None)
    blocks: list[Block] = [Line(title, "bold"), Grid(["", "", ""], battles, (0,))]
    for side, style in zip(dict.fromkeys(each["side"] for each in found["ships"]), cycle(SIDE_STYLES)):
        rows = [_ship_row(voice, each) for each in found["ships"] if each["side"] == side]
        headers = [voice.side(side or ""), "", *map(voice.term, ("hull", "max_speed", "coefficient")), ""]
        blocks += [Line(""), Grid(headers, rows, (2, 3, 4), style)]
    return blocks


def _result_text(voice: Voice, winner: str | None) -> str:
    if winner in (None, "draw"):
        return voice("campaign.drawn" if winner else "campaign.unfinished")
    return voice("campaign.won", side=winner)


def _ship_row(voice: Voice, ship: MemberData) -> list[str]:
    status = voice(f"campaign.{ship['status']}")
    if ship["status"] == "lost":
        return [ship["name"], status, "", "", "", ""]
    others = ship["strengths"] | ({} if ship["admiral"] is None else {"admiral": ship["admiral"]})
    notes = ", ".join(f"{voice.key(name)} {left}" for name, left in others.items())
    hull = f"{ship['hull']}/{ship['max_hull']}"
    return [ship["name"], status, hull, str(ship["max_speed"]), str(ship["coefficient"]), notes]
