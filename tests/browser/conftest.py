"""Real Chromium on the built site. A console error or a request to another host fails the test."""

import os
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from tables import PATIENT_COACH

import chromium
from hosting import Host

# Only a failing test waits this long.
PATIENCE_MS = int(os.environ.get("CARDTABLE_PATIENCE", "60")) * 1000
expect.set_options(timeout=PATIENCE_MS)
LAUNCH = chromium.launch_options(chromium.SHORT_LIVED)
# A click close after another would be the second half of a double click, and be lost.
# Playwright holds a click back and tries again if its control is not what the pointer hits.
NO_DOUBLE_CLICKS = """{
  const [frame, later] = [requestAnimationFrame, setTimeout]; // before a test replaces the clock
  let last, held;
  addEventListener("pointerdown", ({ target, pointerType, x, y }) => {
    const control = target.closest?.("button, summary, a, label") ?? target;
    const isNear = last && Math.hypot(x - last.x, y - last.y) < 40;
    const isTooSoon = isNear || control.matches?.("[data-resting], label:has([data-resting])");
    held = pointerType === "mouse" && isTooSoon ? control : null;
    held?.style.setProperty("pointer-events", "none");
  }, true);
  addEventListener("pointerup", ({ target, x, y }) => {
    if (held) return held.style.removeProperty("pointer-events");
    const spot = (last = target.closest?.("[data-repeats]") ? null : { x, y });
    frame(() => later(() => last === spot && (last = null), 300));
  }, true);
}"""
# A page is laid out and can be tapped, but its pixels are slow and wait for `driver.set_painted`.
UNPAINTED = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`html:not(.painted) { &, dialog, dialog::backdrop { opacity: 0 !important } }`);
  document.adoptedStyleSheets.push(sheet);
}"""


class Problems:
    """What went wrong in any page of the test."""

    def __init__(self):
        self.seen = []
        self._expected = []

    def expect(self, pattern):
        """Let the errors pass that this test causes on purpose."""
        self._expected.append(pattern)

    def unexpected(self):
        return [text for text in self.seen if not any(re.search(p, text) for p in self._expected)]

    def watch(self, context):
        context.on("console", self._on_console)
        context.on("weberror", lambda web: self.seen.append(f"Uncaught: {web.error}"))
        context.on("request", self._on_request)

    def _on_console(self, message):
        if message.type == "error":
            self.seen.append(f"{message.text} ({message.location['url']})")

    def _on_request(self, request):
        if urlsplit(request.url).hostname not in {None, "127.0.0.1"}:
            self.seen.append(f"A request to another host: {request.url}")


@pytest.fixture(scope="session")
def url(site):
    """The site's address, which has a sub-path."""
    with Host() as shared:
        yield shared.publish(site, "games/cardtable/")


@pytest.fixture(scope="session")
def browser(playwright):
    with playwright.chromium.launch(**LAUNCH) as running:
        yield running


@pytest.fixture
def problems():
    found = Problems()
    yield found
    assert found.unexpected() == []


@pytest.fixture
def is_sealed_off():
    """Whether the browser runs in a network of its own. Anywhere else it gets no WebRTC."""
    return False


@pytest.fixture
def new_context(request, playwright, browser, problems, is_sealed_off):
    """Makes a device with storage of its own, from Playwright's context options.

    With `profile`, a folder, it is a whole browser: close it and start it again on that folder.
    """
    contexts = []
    if "host" in request.fixturenames:
        request.getfixturevalue("host")  # So that it outlives the pages, which would miss it.

    def make(profile=None, **options):
        options = {"locale": "en-GB", "viewport": {"width": 810, "height": 1080}} | options
        if profile:
            launch = playwright.chromium.launch_persistent_context
            context = launch(profile, **LAUNCH, **options)
        else:
            context = browser.new_context(**options)
        context.set_default_timeout(PATIENCE_MS)
        for script in (NO_DOUBLE_CLICKS, PATIENT_COACH, UNPAINTED):
            context.add_init_script(script)
        if not is_sealed_off:
            context.add_init_script("delete window.RTCPeerConnection")
        problems.watch(context)
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def visit(url):
    """Loads the app in a page, and waits until it is ready. `address` may be relative to `url`."""

    def load(page, address=""):
        page.goto(address if "://" in address else url + address)
        page.wait_for_selector("html[data-ready], html[data-failed]", state="attached")
        assert page.locator("html[data-ready]").count(), page.locator("#screen").text_content()
        return page

    return load


@pytest.fixture
def page(new_context):
    """A blank page on a new device: `visit(page)` opens the app."""
    return new_context().new_page()
