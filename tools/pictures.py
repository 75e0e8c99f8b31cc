"""`python -m tools.pictures` takes the README's pictures from the running program."""

import subprocess
import sys
from base64 import b64encode
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.browser import open_browser
from tools.phone import PHONE, TABLE_SCREEN, phone
from tools.server import Served
from tools.terminal import Terminal

PICTURES = Path(__file__).resolve().parents[1] / "docs" / "pictures"
COLOURS = {"default": "#d8dee9", "cyan": "#7fd3e6", "red": "#ff8f87", "brown": "#ecd07a", "green": "#9ccc8a"}


def cell_html(cell):
    style = f"color:{COLOURS.get(cell.fg, COLOURS['default'])}" + ";font-weight:bold" * cell.bold
    return f'<span style="{style}{";font-style:italic" * cell.italics}">{escape(cell.data)}</span>'


def prompt_html(folder):
    with Terminal("play", "training", "--models", "--lang", "en", "--save", folder / "game.jsonl") as terminal:
        terminal.wait_for("Enter:")
        terminal.enter("4 2", "Italy starts")
        terminal.enter("za v30 2p m f aj", "Tape,", at_end=")")
        terminal.enter("60", "d10?", at_end=")")
        terminal.enter("9", "d6?", at_end=")")
        terminal.enter("3", "has attacked")
        terminal.enter("aj", "can hit")
        screen = terminal.screen
        rows = ("".join(cell_html(screen.buffer[y][x]) for x in range(screen.columns)) for y in range(screen.lines))
        style = "display:inline-block;margin:0;padding:14px;background:#1c2430;font:15px/1.25 monospace"
        return f'<meta charset="utf-8"><pre style="{style}">' + "\n".join(rows) + "</pre>"


def report_page(folder):
    game, page = folder / "battle.jsonl", folder / "report.html"
    battle = ("simulate", "the-narrows", "--games", "1", "--seed", "3", "--save", game)
    for arguments in (battle, ("report", game, "--lang", "en", "-o", page)):
        subprocess.run([sys.executable, "-m", "admiral_ref", *arguments], check=True, capture_output=True)
    return page


def phones_html(browser, folder):
    """Italy's go in the fourth turn of a battle that the captain has played so far."""
    with Served("the-narrows", "--seed", 3, "--lang", "en", "--save", folder / "phones.jsonl") as served:
        while (state := served.state()["state"])["turn"] < 4 or state["to_play"] != "Italy":
            waiting = [
                each["name"] for each in state["units"] if each["side"] == state["to_play"] and not each["acted"]
            ]
            ships = [each["name"] for each in state["units"] if each["name"] in waiting and each["status"] == "afloat"]
            line = {"tactical": "initiative", "time": "time"}.get(state["phase"])
            served.post("referee", line or served.post("referee", f"suggest {ships[0]}")["order"], roll=True)
        seats = ("Italy", PHONE, "light"), ("Britain", PHONE, "dark"), ("table", TABLE_SCREEN, "light")
        images = []
        for seat, size, scheme in seats:
            with phone(browser, served.links[seat], size, color_scheme=scheme) as page:
                if seat == "Italy":
                    page.tap("Giuseppe*", "Keep*", "Further to port")
                    page.settled()
                elif seat == "Britain":
                    page.tap("Map")
                page.page.locator("svg.chart").first.wait_for()
                images.append(b64encode(page.page.screenshot()).decode())
    style = "height:520px;border:7px solid #222;border-radius:20px"
    pictures = "".join(f'<img style="{style}" src="data:image/png;base64,{each}">' for each in images)
    return f'<div style="display:inline-flex;gap:14px;padding:10px">{pictures}</div>'


def main():
    with TemporaryDirectory() as name, open_browser() as browser:
        page = browser.new_page(viewport={"width": 900, "height": 860})
        page.set_content(prompt_html(Path(name)))
        page.locator("pre").screenshot(path=PICTURES / "prompt.png")
        page.goto(report_page(Path(name)).as_uri())
        page.locator("#turn").fill("3")
        page.screenshot(path=PICTURES / "report.png")
        page.set_viewport_size({"width": 1700, "height": 600})
        page.goto("about:blank")
        page.set_content(phones_html(browser, Path(name)))
        page.locator("div").screenshot(path=PICTURES / "phones.png")


if __name__ == "__main__":
    main()
