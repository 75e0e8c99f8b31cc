"""`help` on a page."""

from admiral_ref.rules.model.seats import Known, Seat
from admiral_ref.views.blocks import Block, Line
from admiral_ref.views.voice import Voice

_TOPICS = {
    "side": ("play", "mend", "steps", "side_orders", "questions"),
    "referee": ("play", "mend", "referee", "steps", "side_orders", "referee_orders", "questions"),
    "onlooker": ("questions",),
}


def page_help_blocks(voice: Voice, seat: Seat, game: Known) -> list[Block]:
    """Say what that seat may do, by buttons and by typing."""
    of_modules = [kind.words[0] for module in game.modules for kind in module.steps]
    of_modules += [
        weapon.words[0] for name, weapon in game.weapons.items() if name in game.rules.modules.module_of_weapon
    ]
    lines: list[Block] = []
    for topic in _TOPICS[seat.role]:
        lines.append(Line(voice(f"phone.help.{topic}")))
        if topic == "steps" and of_modules:
            lines.append(Line(voice("phone.help.optional", steps=[f"`{voice.order(each)}`" for each in of_modules])))
    return lines
