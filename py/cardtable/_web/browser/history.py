"""The address bar and the Back button.

Home is the first of our entries in the browser's history, and everything else shares one above it.
Back takes that away, the app takes one step back, and puts it there again if it needs it. A link
opened in the running app makes the browser add another, so each entry is marked with its height.
"""

from collections.abc import Callable
from enum import Enum, auto

from js import URL, history, location

from cardtable._web.browser.dom import options


class Travel(Enum):
    BACK = auto()
    FORWARD = auto()
    LINK = auto()


class BackButton:
    def __init__(self) -> None:
        self._height: int = getattr(history.state, "height", 0)
        self._game = self.game_in_entry
        self._mark()

    @property
    def game_in_entry(self) -> str:
        """The save that this tab had open here, since another tab may open a different one."""
        return getattr(history.state, "game", "")

    def remember_game(self, save_id: str | None) -> None:
        self._game = save_id or ""
        self._mark()

    def leave_home(self) -> None:
        if self._height == 0:
            history.pushState(None, "")
            self._height = 1
        self._mark()

    def follow(self) -> Travel:
        """Tell what a popstate event was for."""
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
