"""Real touch events, sent to the browser as a touch screen would."""

import time

# A tap ends in the browser's click, unless the page has answered it before.
COUNT_TAPS = """
    window.taps = 0;
    addEventListener("click", () => taps++);
    addEventListener("touchend", (event) => (taps += event.defaultPrevented));
"""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Fingers:
    def __init__(self, page):
        self._page = page
        page.evaluate(COUNT_TAPS)
        self._session = page.context.new_cdp_session(page)

    def down(self, *points, radius=1):
        """Name every finger that is on the screen, the new ones last."""
        self._send("touchStart", points, radius)

    def move(self, *points):
        self._send("touchMove", points)

    def up(self):
        self._send("touchEnd", ())

    def cancel(self):
        self._send("touchCancel", ())

    def tap(self, point, radius=1, at=None, held=0.05):
        """Lifted by its own clock, so that no delay makes it a long press."""
        now, taps = at or time.time(), self._page.evaluate("taps")
        self._send("touchStart", [point], radius, timestamp=now)
        self._send("touchEnd", (), timestamp=now + held)
        self._page.wait_for_function("before => taps > before", arg=taps)

    def rest(self, point, seconds):
        """Stay down for so long by the touch screen's own clock."""
        # An event's time is never before its page's start.
        self._page.wait_for_function(f"performance.now() > {seconds * 1000}")
        now = time.time()
        self._send("touchStart", [point], timestamp=now - seconds)
        self._send("touchEnd", (), timestamp=now)

    def tap_beside(self, resting, point, resting_radius=1):
        """Tap with a second finger, while the first stays down."""
        self._send("touchStart", [resting, point], first_radius=resting_radius)
        lifted = [{"id": 1, "x": point[0], "y": point[1]}]
        self._session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": lifted})

    def carry(self, start, end, radius=1):
        """Drag, and stay on the screen."""
        self.down(start, radius=radius)
        self.move(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2))
        self.move(end)

    def flick(self, start, end):
        """Drag fast by the touch screen's own clock, and let go while moving."""
        began = time.time() - 0.1
        self._send("touchStart", [start], timestamp=began)
        for step in range(1, 9):
            point = [a + (b - a) * step / 8 for a, b in zip(start, end, strict=True)]
            self._send("touchMove", [point], timestamp=began + step / 100)
        self._send("touchEnd", (), timestamp=began + 0.085)

    def _send(self, kind, points, radius=1, first_radius=None, **more):
        radii = [first_radius or radius, *[radius] * len(points)]
        touches = [
            {"id": finger, "x": x, "y": y, "radiusX": radii[finger], "radiusY": radii[finger]}
            for finger, (x, y) in enumerate(points)
        ]
        event = {"type": kind, "touchPoints": touches, **more}
        self._session.send("Input.dispatchTouchEvent", event)
