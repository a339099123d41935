"""What a screen is, and what it may use."""

from collections.abc import Callable
from typing import NamedTuple

from cardtable._rules.refusal import Refusal
from cardtable._web.browser.dom import Element, find, focus
from cardtable._web.browser.events import Actions, Listeners
from cardtable._web.browser.sound import Speaker
from cardtable._web.browser.tasks import Tasks
from cardtable._web.browser.voice import Voice
from cardtable._web.browser.words import explain
from cardtable._web.page import routes
from cardtable._web.page.dialogs import Dialogs
from cardtable._web.page.notices import Notices
from cardtable._web.page.switches import Switches


class Page(NamedTuple):
    go: Callable[[routes.Route], None]
    dialogs: Dialogs
    notices: Notices
    speaker: Speaker
    voice: Voice
    switches: Switches


class Screen:
    keeps_awake = False
    back: routes.Route | None = routes.Home()  # None: Back leaves the app

    def __init__(self, page: Page, root: Element) -> None:
        self.page = page
        self.root = root
        self.tasks = Tasks()  # they end with the screen, so none can act on a later one
        self.actions: Actions = {}
        self.listeners: Listeners = {}

    @property
    def may_reload(self) -> bool:
        """Whether a reload would cost the player nothing."""
        return False

    def enter(self) -> None:
        """Called once the root is in the page."""
        if heading := find(self.root, "h1[tabindex]"):
            focus(heading)

    def finish_drawing(self) -> None:
        """Called before each press, which must not meet a half-drawn screen."""

    def resized(self) -> None:
        """Called when the screen's `[data-slot=board]` has changed its size."""

    def hidden(self) -> None:
        """Called when the page goes out of view."""

    def refresh(self) -> None:
        """Catch up with what another tab, or the app, has changed."""

    def refuse(self, refusal: Refusal) -> None:
        self.page.notices.tell(explain(refusal), error=True)
