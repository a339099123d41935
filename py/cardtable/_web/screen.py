"""What all screens and dialogs have in common."""

from typing import TYPE_CHECKING

from cardtable._rules.refusal import Refusal
from cardtable._web.dom import Element, clone, find, focus, slot
from cardtable._web.tasks import Tasks
from cardtable._web.words import explain

if TYPE_CHECKING:
    from cardtable._web.app import App


class Screen:
    keeps_awake = False

    def __init__(self, app: "App", root: Element) -> None:
        self.app = app
        self.root = root
        self.tasks = Tasks()  # they end with the screen, so none can act on a later one

    def parts(self) -> list[object]:
        return [self]

    def enter(self) -> None:
        """Called once the root is in the page."""
        if heading := find(self.root, "h1[tabindex]"):
            focus(heading)

    def back(self) -> None:
        self.app.go_home()

    def refresh(self) -> None:
        """Catch up with what another tab, or the app, has changed."""

    def refuse(self, refusal: Refusal) -> None:
        self.app.notices.tell(explain(refusal), error=True)


class Dialog:
    def __init__(self, app: "App", content: Element) -> None:
        self.app = app
        self.root = clone("dialog")
        slot(self.root, "title").replaceWith(content.firstElementChild)
        slot(self.root, "content").replaceWith(content)
