"""A seat's page in a browser the size of a phone, worked by taps alone."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TABLE_SCREEN = {"viewport": {"width": 1280, "height": 720}}
expect.set_options(timeout=20_000)


class Phone:
    def __init__(self, page):
        self.page, self.taps, self.troubles = page, 0, []
        page.on("pageerror", lambda error: self.troubles.append(error))
        page.on("console", lambda said: "Failed to load" in said.text or self.troubles.append(said.text))
        page.on("dialog", lambda dialog: (self.troubles.append(dialog.message), dialog.dismiss()))

    def button(self, name):
        """A name that ends in `*` is its beginning. While a sheet is open, only that can be tapped."""
        pattern = re.compile("^" + re.escape(name.removesuffix("*")) + "$" * (not name.endswith("*")))
        reachable = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        return reachable.get_by_role("button", name=pattern).first

    def tap(self, *names):
        for name in names:
            self.button(str(name)).tap()
            self.taps += 1

    @property
    def large(self):
        """The large button: the open sheet's, or else the one at the foot of the page."""
        return self.page.locator("dialog[open] .primary, body:not(:has(dialog[open])) #dock .primary")

    def go_on(self, *labels):
        """Tap the large button once it has each of these labels in turn."""
        for label in labels:
            expect(self.large).to_contain_text(label)
            self.large.tap()
            self.taps += 1

    def key(self, figure):
        for digit in str(figure):
            self.page.locator("dialog .keys").get_by_role("button", name=digit, exact=True).tap()
            self.taps += 1

    def die(self, face):
        self.page.locator(".dice").last.get_by_role("button", name=str(face), exact=True).tap()
        self.taps += 1

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def settled(self):
        expect(self.page.locator("body.settling, body.sending")).to_have_count(0)
        expect(self.page.locator(".shield:not([hidden])")).to_have_count(0)


@contextmanager
def phone(browser, link, size=PHONE, **options):
    """It must raise no error, and ask for nothing from elsewhere."""
    context = browser.new_context(**size, **options)
    opened = Phone(context.new_page())
    origin = link.partition("#")[0]
    context.on("request", lambda request: request.url.startswith(origin) or opened.troubles.append(request.url))
    opened.page.goto(link)
    try:
        yield opened
    finally:
        context.close()
    assert opened.troubles == []
