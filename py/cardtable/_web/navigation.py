"""The address bar and the Back button.

Home is one entry in the browser's history, and everything else shares a second one above it.
Back takes that away, the app takes one step back, and puts it there again if it needs it.
"""

from js import URL, history, location

from cardtable._record import has_link
from cardtable._web.dom import or_none

_INSIDE = "inside"


def leave_home() -> None:
    if or_none(history.state) is None:
        history.pushState(_INSIDE, "")


def remember_game(slot: str | None) -> None:
    """Note which game this tab has open, since another tab may open a different one."""
    if or_none(history.state) is not None:
        history.replaceState(slot or _INSIDE, "")


def remembered_game() -> str | None:
    state = history.state
    return state if isinstance(state, str) and state != _INSIDE else None


def went_back() -> bool:
    """Tell Back from the other reasons for a popstate event: Forward, and a link to a game."""
    return or_none(history.state) is None and not location.hash


def leave_app() -> None:
    history.back()


def take_link() -> str | None:
    """Return the link to a game that is in the address bar, and take it out of there."""
    link = str(location.href)
    if not has_link(location.hash):
        return None
    history.replaceState(history.state, "", location.pathname + location.search)
    return link


def forget_language() -> None:
    """Drop `?lang=`, which would overrule the player's choice at the next load."""
    address = URL.new(location.href)
    address.searchParams.delete("lang")
    history.replaceState(history.state, "", address.href)
