"""`python -m tools.phone_states FOLDER` photographs every state of a page: light and dark, in both languages."""

import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from admiral_ref.views.voice import voice_of
from tools.browser import open_browser
from tools.phone import TABLE_SCREEN, phone
from tools.server import Served


def states(browser, folder, language):
    """Each state's name, with the page that is in it."""

    def word(key):
        return voice_of(language).wording[key].partition("{")[0] + "*"

    with ExitStack() as stack:

        def serve(name, *options):
            return stack.enter_context(
                Served(name, "--save", folder / f"{name}-{language}.jsonl", "--seed", 1, *options)
            )

        def sit(served, seat, *size):
            return stack.enter_context(phone(browser, served.links[seat], *size, locale=language))

        def after(page, name, *taps):
            page.tap(*taps)
            page.page.locator("nav button, .fleet, #offline:not([hidden])").first.wait_for()
            page.settled()
            return name, page.page

        served = serve("training", "--tape")
        italy = sit(served, "Italy")
        yield after(italy, "deck", "2 Lupo")
        italy.tap(word("tap.deck_done"))
        italy.die(4)
        yield after(italy, "initiative")
        yield after(italy, "waiting", word("tap.confirm"))
        served.post("referee", "initiative Britain 1")
        italy.button(word("phone.turn_card")).wait_for()
        yield after(italy, "card")
        yield after(italy, "ship-on-tape", word("phone.turn_card"))
        yield after(italy, "speed", word("tap.speed_range"))
        italy.tap(word("tap.close"), "Ajax*")
        italy.key(99)
        italy.die(6)
        yield after(italy, "shot-on-tape")
        yield after(italy, "refusal", word("tap.confirm"))
        italy.tap(word("tap.erase"))
        yield after(italy, "critical", word("tap.confirm"))
        italy.die(3)
        yield after(italy, "ruling", word("tap.confirm"))
        yield after(italy, "fleets", word("tap.fleets"))
        yield after(italy, "rulings", word("tap.log"))
        yield after(italy, "why", word("tap.why"))
        italy.tap(word("tap.close"), word("tap.type"))
        italy.page.fill("#order", "status")
        yield after(italy, "typed", word("tap.send"))
        referee = sit(served, "referee")
        yield after(referee, "referee", word("tap.log"))
        served.post("referee", "steady")
        yield after(italy, "time", word("tap.play"))
        served.post("referee", "end Italy")
        italy.page.locator("#dock:empty").wait_for(state="attached")
        yield after(italy, "over")
        served.kill()
        italy.sees(word("tap.offline")[:-1])
        yield after(italy, "offline")

        served = serve("training-ground", "--models")
        served.post("referee", "initiative Italy")
        italy = sit(served, "Italy")
        italy.button("Raimondo*").wait_for()
        yield after(italy, "pick")
        yield after(italy, "ship-measured", "Raimondo*")
        italy.tap(word("tap.position"))
        italy.key(86)
        italy.tap("y:*")
        italy.key(36)
        yield after(italy, "position")
        italy.tap(word("tap.confirm"))
        yield after(italy, "shot-measured", "Nubian*")
        # Medium range ends at 50 cm.
        served.post("referee", "place Nubian 86 86 90")
        italy.tap(word("tap.close"))
        italy.sees("50 cm")
        yield after(italy, "doubt", "Nubian*")
        yield after(italy, "map", word("tap.close"), word("tap.map"))
        served.post("Italy", "fire Ajax r50 beam clear 7")
        yield after(sit(served, "table", TABLE_SCREEN), "table")

        served = serve("the-narrows", "--computer", "Britain")
        for line in ("initiative Italy", "sequence loose"):
            served.post("referee", line, version=None)
        first = served.state()["state"]["units"][0]["name"]
        served.post("referee", f"place {first} 96 90 90", version=None)
        italy = sit(served, "Italy")
        yield after(italy, "ship-exact", f"{first}*")
        italy.page.locator("summary").last.tap()
        yield after(italy, "advice", word("phone.suggest"))
        italy.tap(word("tap.close"))
        italy.page.locator("#dock button").tap()
        italy.button(word("phone.it_is_so")).wait_for()
        yield after(italy, "grounding")
        italy.tap(word("phone.it_is_so"))
        italy.button(word("phone.time")).wait_for()
        served.post("referee", "undo")
        italy.button(word("tap.computer")).wait_for()
        yield after(italy, "computer")
        served.post("referee", "redo")
        yield after(sit(served, "referee"), "referee-plays")
        served = serve("mers-el-kebir", "--tape")
        served.post("referee", "initiative 2 5")
        yield after(sit(served, "table", TABLE_SCREEN), "table-on-tape")
        stranger = stack.enter_context(phone(browser, served.first_line["url"] + "/#wrong", locale=language))
        yield after(stranger, "no-seat")


def main(into):
    with TemporaryDirectory() as folder, open_browser() as browser:
        for language in ("en", "it"):
            for number, (name, page) in enumerate(states(browser, Path(folder), language), 1):
                for scheme in ("light", "dark"):
                    page.emulate_media(color_scheme=scheme)
                    page.screenshot(path=Path(into) / f"{language}-{scheme}-{number:02}-{name}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
