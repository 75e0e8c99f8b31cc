"""The system's Chromium under Playwright, for the tests and the pictures."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


def find_browser():
    return os.environ.get("ADMIRAL_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)


@contextmanager
def open_browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=OFFLINE)
        yield browser
        browser.close()
