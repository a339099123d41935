"""The address bar and the Back button.

Home is the first of our entries in the browser's history, and each step away from it has one above
it. They are added on the way in, never on the way back: Chromium would skip such an entry, and
leave the app. Entries outlast the app's own back buttons, so at home Back passes over those left.
A link opened in the running app makes the browser add another, so each is marked with its height.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import Enum, auto

from js import URL, history, location

from cardtable._web.browser.dom import options


class Travel(Enum):
    BACK = auto()
    FORWARD = auto()
    LINK = auto()


class BackButton:
    """Keeps one history entry for each step away from home."""

    def __init__(self, home: object) -> None:
        self._home = home
        self._trail: list[object] = []  # where Back leads, from the last step to the next
        self._is_travelling = False
        self._height: int = getattr(history.state, "height", 0)
        self._game = self.game_in_entry
        self._mark()

    @property
    def game_in_entry(self) -> str:
        """The save that this tab had open here, since another tab may open a different one."""
        return getattr(history.state, "game", "")

    def remember_game(self, save_id: str | None) -> None:
        if self._game != (save_id or ""):
            self._game = save_id or ""
            self._mark()

    def screen_shown(self, back: object) -> None:
        """`back` is the place that this screen leads back to, or None at home."""
        trail = [] if back is None else self._trail or [self._home]
        if back is not None:
            trail = trail[: trail.index(back) + 1] if back in trail else [*trail, back]
        self._trail = trail
        self._reach(len(trail))

    def dialog_opened(self) -> None:
        self._reach(len(self._trail) + 1)

    @contextmanager
    def travelling(self) -> Iterator[Travel]:
        """Surround the answer to a popstate event, and tell what that was for."""
        self._is_travelling = True
        try:
            yield self._follow()
        finally:
            self._is_travelling = False

    def _reach(self, depth: int) -> None:
        while self._height < depth and not self._is_travelling:
            history.pushState(None, "")
            self._height += 1
            self._mark()

    def _follow(self) -> Travel:
        before, height = self._height, getattr(history.state, "height", None)
        if height is None:
            self._height += 1
            self._mark()
            return Travel.LINK
        self._height = height
        if height >= before:
            return Travel.FORWARD
        self._mark()
        return Travel.BACK

    def _mark(self) -> None:
        game = self._game if self._height else ""
        history.replaceState(options(height=self._height, game=game), "")


def leave_app() -> None:
    history.back()


def take_link(has_link: Callable[[str], bool]) -> str | None:
    """Return the link to a game that is in the address bar, and take it out of there."""
    link = location.href
    if not has_link(location.hash):
        return None
    history.replaceState(history.state, "", location.pathname + location.search)
    return link


def forget_language() -> None:
    """Drop `?lang=`, which would overrule the player's choice at the next load."""
    address = URL.new(location.href)
    address.searchParams.delete("lang")
    history.replaceState(history.state, "", address.href)
