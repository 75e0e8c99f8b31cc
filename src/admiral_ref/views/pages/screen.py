"""What the table screen shows beside its chart. `server/static/screen.js` has the same shapes."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypedDict

from admiral_ref.views.voice import Voice

if TYPE_CHECKING:
    from admiral_ref.referee.view import View


class ScreenFleet(TypedDict):
    name: str


class Screen(TypedDict):
    fleets: list[ScreenFleet]


def screen_part(voice: Voice, view: View, scores: dict[str, int] | None) -> Screen | None:
    """Describe the table screen, or return None for any other seat."""
    if view.seat.role != "onlooker":
        return None
    return {"fleets": [{"name": voice.side(name)} for name in view.game.sides]}
