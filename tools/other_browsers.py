"""`python -m tools.other_browsers [firefox] [webkit]` plays a turn by taps in each, and looks at its charts.

docs/development/testing.md says what to install. WebKit needs a display, so run it under `xvfb-run`.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import TimeoutException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

from tools.chart_faults import CUT_OFF, DRAWN, chart_faults
from tools.server import Served

CARD = {
    "category": 3,
    "length": 10,
    "beam": 1,
    "armour": 4,
    "hull": 40,
    "speed": 30,
    "coefficient": 5,
    "die": "d10",
    "torpedo": 0,
}
FLEETS = {"Red": {"Anna": [80, 60], "Alba": [20, 20]}, "Blue": {"Bea": [120, 60], "Berta": [170, 20]}}
SCENARIO = {
    "sides": [
        {
            "name": side,
            "units": [{"name": name, "card": CARD, "at": at, "heading": 0, "speed": 20} for name, at in ships.items()],
        }
        for side, ships in FLEETS.items()
    ]
}
FIND = """
const [selector, text] = arguments;
if (document.querySelector("body.settling, body.sending, .shield:not([hidden])")) return null;
const within = document.querySelector("dialog[open]") ?? document;
const found = [...within.querySelectorAll(selector)].find((each) =>
  !each.disabled && each.getClientRects().length
  && (each.getAttribute("aria-label") ?? each.textContent).startsWith(text));
if (!found) return null;
found.scrollIntoView({ block: "nearest" });
const box = found.getBoundingClientRect();
return [box.x + box.width / 2, box.y + box.height / 2];
"""
WATCH = """
window.troubles = [];
for (const kind of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  addEventListener(kind, (event) => troubles.push(String(event.message ?? event.reason ?? event.violatedDirective)));
}
"""


def program(*names):
    return next(filter(None, map(shutil.which, names)), None) or sys.exit(f"Put {names[0]} on the PATH.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = program("firefox-esr", "firefox")
    options.set_preference("intl.accept_languages", "en")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    found = [
        *Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"),
        *Path("/usr/libexec").glob("webkit2gtk-*/MiniBrowser"),
    ]
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(found[0]) if found else program("MiniBrowser")
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


# WebKit's driver has no touch, so its taps are a mouse's.
BROWSERS = {"firefox": (firefox, "touch"), "webkit": (webkit, "mouse")}


class Window:
    def __init__(self, driver, pointer):
        self.driver, self.pointer = driver, pointer

    def open(self, link, width=360, height=640):
        """Open the link with so much room for the page, or the least that the browser allows."""
        self.driver.get("about:blank")
        self.driver.set_window_size(width + 200, height + 200)
        self.driver.get(link)
        spare = self.driver.execute_script("return [innerWidth, innerHeight]")
        self.driver.set_window_size(2 * width + 200 - spare[0], 2 * height + 200 - spare[1])
        self.driver.execute_script(WATCH)

    def wait(self, what, script, *arguments):
        waiting = WebDriverWait(self.driver, 20, 0.1)
        try:
            return waiting.until(lambda driver: driver.execute_script(script, *arguments))
        except TimeoutException:
            page = self.driver.execute_script("return document.body.innerText")
            raise AssertionError(f"the page never had {what}:\n{page}") from None

    def tap(self, *labels, among="button"):
        """Touch the screen where each button is, so that whatever lay over it would take the tap."""
        for label in labels:
            x, y = self.wait(f"a button {label!r}", FIND, among, str(label))
            actions = ActionBuilder(self.driver, mouse=PointerInput(self.pointer, "finger"), duration=0)
            actions.pointer_action.move_to_location(round(x), round(y)).pointer_down().pointer_up()
            actions.perform()

    def sees(self, text):
        self.wait(repr(text), "return document.body.innerText.includes(arguments[0])", text)

    def check(self, least_size, picture=None):
        """Fail if the page has raised an error, or its chart has a fault."""
        shown = "[...document.querySelectorAll('svg.chart')].find((each) => each.getBoundingClientRect().width)"
        drawn = self.wait("a chart", f"const svg = {shown}; return svg && ({DRAWN})(svg)")
        if picture:
            self.driver.execute_script(f"{shown}.scrollIntoView({{ block: 'center' }})")
            self.photograph(picture)
        faults = chart_faults(drawn, least_size) + self.driver.execute_script(f"return [...troubles, ...({CUT_OFF})()]")
        assert not faults, faults

    def photograph(self, path):
        if self.pointer == "touch":
            self.driver.save_screenshot(str(path))
        else:
            # WebKit's driver takes none without a GPU, so ImageMagick takes the whole display, once it is painted.
            time.sleep(2)
            subprocess.run([program("import"), "-window", "root", path], check=True)


def play_a_turn(red, blue, folder, picture):
    (path := folder / "duel.yaml").write_text(json.dumps(SCENARIO))
    with Served(path, "--models", "--lang", "en", "--save", folder / "duel.jsonl") as served:
        for window, side, die in ((red, "Red", 5), (blue, "Blue", 2)):
            window.open(served.links[side])
            window.tap("The table is set", "Keep this order", die, "Confirm")
        for window, track, target in ((red, "2 turns to starboard", "Bea"), (blue, "1 turn to port", "Anna")):
            window.tap("Turn the top card", "Keep 20 knots")
            window.tap(track, among=".way circle")
            window.tap(track, f"Attack {target}", among="#dock button")
            window.tap(7, "Fire")
            window.sees(f"{target} loses")
            window.tap("End her go")
        for window in (red, blue):
            window.tap("Turn the top card", "Keep 20 knots", "Straight on", "End her go", among="#dock button")
        blue.tap("End the turn")
        red.sees("Turn 2")
        units = served.state()["state"]["units"]
        assert [each["name"] for each in units if each["hull"] < CARD["hull"]] == ["Anna", "Bea"], units

        # WebKit throws if a page writes its history at each of so many keys.
        blue.tap("Type")
        blue.driver.find_element("id", "order").send_keys("status" + " " * 120 + "Anna" + webdriver.Keys.ENTER)
        blue.sees("Anna (Red)")
        for window in (red, blue):
            window.tap("Map", "Whole table", "Zoom in", "The action")
        red.check(14)
        blue.check(14, picture("turn"))


def look_at_a_fleet_action(window, folder, picture):
    game, report = folder / "fleets.jsonl", folder / "report.html"
    for command in (
        ("simulate", "pantelleria", "--games", "1", "--seed", "1", "--save", game),
        ("report", game, "-o", report),
    ):
        subprocess.run([sys.executable, "-m", "admiral_ref", *command], check=True, capture_output=True)
    window.open(report.as_uri())
    for _ in range(3):
        window.tap("Next turn")
        window.check(14, picture("report"))
    with Served(game, "--lang", "en") as served:
        window.open(served.links["table"], 1280, 720)
        window.sees("wins")
        window.check(20, picture("table"))


def try_browser(name, pictures):
    start, pointer = BROWSERS[name]

    def picture(what):
        return pictures and pictures / f"{name}-{what}.png"

    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        red, blue = (Window(stack.enter_context(start()), pointer) for _ in range(2))
        play_a_turn(red, blue, Path(folder), picture)
        width = red.driver.execute_script("return innerWidth")
        look_at_a_fleet_action(blue, Path(folder), picture)
        print(f"{name} {red.driver.capabilities['browserVersion']}: played a turn at {width} px, and found no fault")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("browsers", nargs="*", help="firefox or webkit, and by default both")
    parser.add_argument("--pictures", type=Path, metavar="FOLDER", help="keep screenshots there")
    given = parser.parse_args()
    if unknown := set(given.browsers) - set(BROWSERS):
        parser.error(f"no such browser: {', '.join(unknown)}")
    if given.pictures:
        given.pictures.mkdir(parents=True, exist_ok=True)
    os.environ |= {"SE_OFFLINE": "true", "ADMIRAL_LANG": "en"}
    for name in given.browsers or BROWSERS:
        try_browser(name, given.pictures)


if __name__ == "__main__":
    main()
