"""Looks at a screen in several sizes: for broken text, covered controls and an unseen focus."""

from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from driver import set_painted
from tour import LONGEST_NAME


class Look(NamedTuple):
    width: int
    height: int
    text: int = 100  # per cent, as set in the browser

    def __str__(self):
        return f"{self.width}×{self.height} at {self.text}%"


class Inspector:
    def __init__(self, page):
        self._page = page
        self._tools = page.context.new_cdp_session(page)
        self._look = None
        script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
        page.add_init_script(script)
        page.evaluate(script)

    def through(self, looks):
        """Takes each look, from the end of the list at which the page was left."""
        for look in looks[::-1] if self._look == looks[-1] else looks:
            if look != self._look:
                self.take(look)
            yield look

    def take(self, look):
        self._look = look
        self._tools.send("Page.setFontSizes", {"fontSizes": {"standard": 16 * look.text // 100}})
        self._page.set_viewport_size({"width": look.width, "height": look.height})
        self._page.evaluate("inspector.settled()")

    @contextmanager
    def painting(self):
        set_painted(self._page, is_painted=True)
        yield
        set_painted(self._page, is_painted=False)

    def layout(self):
        return self._page.evaluate("name => inspector.layout(name)", LONGEST_NAME)

    def unseen_focus(self):
        """The focus must change as many pixels as a line round the control has, and clearly."""
        page, found = self._page, []
        if not (count := page.evaluate("inspector.newKinds()")):
            return found
        page.keyboard.press("Shift")
        with self.painting():
            for _ in range(count):
                place = page.evaluate("inspector.nextPlace()")
                before = self.photograph(place["clip"])
                page.evaluate("inspector.focus()")
                changed, edge = (
                    self.contrasting(before, self.photograph(place["clip"])),
                    place["edge"],
                )
                if changed < edge:
                    found.append(f"focus unseen: {place['name']}: {changed} of {edge:.0f} px")
        return found

    def photograph(self, box):
        clip = {**box, "width": max(box["width"], 1), "height": max(box["height"], 1), "scale": 1}
        how = {"clip": clip, "optimizeForSpeed": True}
        return self._tools.send("Page.captureScreenshot", how)["data"]

    def contrasting(self, one, other):
        return self._page.evaluate("pictures => inspector.contrasting(pictures)", [one, other])
