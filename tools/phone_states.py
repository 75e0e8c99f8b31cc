"""`python -m tools.phone_states FOLDER [LANGUAGE]` photographs every state of a page, light and dark."""

import sys
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from admiral_ref.views.voice import LANGUAGES, voice_of
from tools.browser import open_browser
from tools.phone import TABLE_SCREEN, phone
from tools.server import Served


class Tour:
    """Servers and seats for a walk through the page in one language."""

    def __init__(self, stack, browser, folder, language):
        self.stack, self.browser, self.folder, self.language = stack, browser, folder, language

    def word(self, key):
        return voice_of(self.language).wording[key].partition("{")[0] + "*"

    def serve(self, name, *options):
        saved = self.folder / f"{name}-{self.language}.jsonl"
        return self.stack.enter_context(Served(name, "--save", saved, "--seed", 1, *options))

    def sit(self, served, seat, *size):
        return self.stack.enter_context(phone(self.browser, served.links[seat], *size, locale=self.language))

    def tap(self, player, *names):
        """A name with a dot in it is the key of a button's wording."""
        player.tap(*(self.word(each) if "." in each else each for each in names))

    def after(self, player, name, *taps):
        self.tap(player, *taps)
        player.page.locator("nav button, .table-screen, #offline:not([hidden])").first.wait_for()
        player.settled()
        return name, player.page


def on_the_tape(tour):
    after, served = tour.after, tour.serve("training", "--tape")
    italy = tour.sit(served, "Italy")
    yield after(italy, "deck", "tap.set_up_done", "2 Lupo")
    tour.tap(italy, "tap.deck_done")
    italy.die(4)
    yield after(italy, "initiative")
    yield after(italy, "waiting", "tap.confirm")
    served.post("referee", "initiative Britain 1")
    italy.button(tour.word("phone.turn_card")).wait_for()
    yield after(italy, "card")
    yield after(italy, "ship-on-tape", "phone.turn_card")
    yield after(italy, "speed", "phone.change_speed")
    yield after(italy, "move-on-tape", "tap.close", "phone.keep_speed")
    yield after(italy, "attack-on-tape", "phone.has_moved")
    yield after(italy, "unfired", "tap.done")
    tour.tap(italy, "tap.not_yet", "Ajax*")
    italy.key(99)
    italy.die(6)
    yield after(italy, "shot-on-tape")
    yield after(italy, "refusal", "tap.fire")
    tour.tap(italy, "tap.erase")
    yield after(italy, "critical", "tap.fire")
    italy.die(3)
    yield after(italy, "ruling", "tap.confirm")
    yield after(italy, "rulings", "tap.log")
    yield after(italy, "why", "tap.why")
    yield after(italy, "what-happened", "tap.close", "tap.correct")
    italy.page.locator("dialog .item").first.tap()
    italy.die(5)
    yield after(italy, "preview", "tap.confirm")
    yield after(italy, "proposed", "phone.fix.propose")
    britain = tour.sit(served, "Britain")
    yield after(britain, "proposal")
    yield after(britain, "corrected", "tap.accept")
    tour.tap(italy, "tap.type")
    italy.page.fill("#order", "help")
    yield after(italy, "help", "tap.send")
    served.post("referee", "steady")
    yield after(italy, "time", "tap.play")
    served.kill()
    italy.sees(tour.word("tap.offline")[:-1])
    yield after(italy, "offline")


def with_positions(tour):
    after, served = tour.after, tour.serve("training-ground", "--models")
    italy, referee = tour.sit(served, "Italy"), tour.sit(served, "referee")
    yield after(italy, "set-up")
    served.post("referee", "initiative Italy")
    italy.button("Raimondo*").wait_for()
    yield after(italy, "pick")
    yield after(italy, "speed-step", "Raimondo*")
    yield after(italy, "tracks", "phone.keep_speed", "tap.to_port")
    tour.tap(italy, "phone.position")
    italy.key(8636)
    yield after(italy, "position")
    yield after(italy, "targets", "tap.confirm")
    yield after(italy, "shot-measured", "Nubian*")
    # Medium range ends at 50 cm.
    served.post("referee", "place Nubian 86 86 90")
    tour.tap(italy, "tap.close")
    italy.sees("50 cm")
    tour.tap(italy, "Nubian*")
    if italy.page.locator("dialog .segments").count():
        tour.tap(italy, "tap.next")
    yield after(italy, "doubt")
    yield after(italy, "fleets", "tap.close", "tap.fleets")
    yield after(italy, "map", "tap.map")
    served.post("Italy", "fire Ajax r50 beam clear 7")
    referee.page.get_by_text(tour.word("tap.referee")[:-1]).tap()
    yield after(referee, "referee")
    yield after(referee, "minefield", "phone.referee.minefield")
    yield after(tour.sit(served, "table", TABLE_SCREEN), "table")
    for line in ("set Eagle hull 3", "end"):
        served.post("referee", line)
    tour.tap(italy, "tap.play")
    italy.button(tour.word("tap.report_read")).wait_for()
    yield after(italy, "over")


def by_night(tour):
    served = tour.serve("savo-island")
    for line in ("initiative Japan", "Chokai"):
        served.post("referee", line)
    japan = tour.sit(served, "Japan")
    yield tour.after(japan, "evade")
    yield tour.after(japan, "night", "tap.attack")


def against_the_computer(tour):
    after, served = tour.after, tour.serve("the-narrows", "--computer", "Britain")
    for line in ("initiative Italy", "sequence loose"):
        served.post("referee", line, version=None)
    first = served.state()["state"]["units"][0]["name"]
    served.post("referee", f"place {first} 96 90 90", version=None)
    italy = tour.sit(served, "Italy")
    yield after(italy, "aground-track", f"{first}*", "phone.keep_speed")
    italy.page.locator("summary").last.tap()
    yield after(italy, "advice", "phone.suggest")
    tour.tap(italy, "tap.close")
    italy.large.tap()
    yield after(italy, "grounding")
    tour.tap(italy, "phone.it_is_so")
    italy.settled()
    served.post("referee", "done", version=None)
    italy.button(tour.word("tap.moved_it")).wait_for()
    yield after(italy, "computers-move")
    yield after(italy, "ticked", "tap.moved_it")
    stranger = phone(tour.browser, served.first_line["url"] + "/#wrong", locale=tour.language)
    yield after(tour.stack.enter_context(stranger), "no-seat")


def states(browser, folder, language):
    """Each state's name, with the page that is in it."""
    for walk in (on_the_tape, with_positions, by_night, against_the_computer):
        with ExitStack() as stack:
            yield from walk(Tour(stack, browser, folder, language))


def main(into, *languages):
    with TemporaryDirectory() as folder, open_browser() as browser:
        for language in languages or LANGUAGES:
            for number, (name, page) in enumerate(states(browser, Path(folder), language), 1):
                for scheme in ("light", "dark"):
                    page.emulate_media(color_scheme=scheme)
                    page.screenshot(path=Path(into) / f"{language}-{scheme}-{number:02}-{name}.png")


if __name__ == "__main__":
    main(*sys.argv[1:])
