"""The app: one screen, perhaps a dialog over it, some notices, and the one way that they change.

Each of the three is a panel, which says in plain data what it shows and which actions it offers.
Whoever draws the app, a browser or a test, reads the panels again after each `App.do`.
"""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar, cast

from cardtable._play.app import routes
from cardtable._play.app.device import Device, PickedFile
from cardtable._play.app.routes import Route
from cardtable._play.family.people import People
from cardtable._play.family.stats import Scorebook
from cardtable._play.protocol import Job, Text
from cardtable._play.store.device import Storage
from cardtable._play.store.library import Library
from cardtable._rules.refusal import Refusal

if TYPE_CHECKING:
    from cardtable._play.table.commands import Command
    from cardtable._play.table.session import Session

Handler: TypeAlias = Callable[[], object]


class Choice(NamedTuple):
    """An action with a control for each of several values, such as the faces to tap."""

    values: Collection[str]
    choose: Callable[[str], object]


class Field(NamedTuple):
    """An action that takes whatever has been typed, or a slider's value, at each change."""

    enter: Callable[[str], object]


class Upload(NamedTuple):
    """An action that takes files."""

    take: Callable[[Sequence[PickedFile]], object]


# By the `data-action` of their controls. One that is not on offer just now is listed as None.
Actions: TypeAlias = Mapping[str, Handler | Choice | Field | Upload | None]


class Shown(NamedTuple):
    """All that it takes to draw a panel."""

    template: str
    view: object
    offers: Mapping[str, bool | frozenset[str]]  # by action: whether, or with which values


class Panel:
    """A screen, a dialog or a notice."""

    template: str

    def view(self) -> object:
        """Return what the template shows, as immutable plain data."""
        return None

    def actions(self) -> Actions:
        return {}

    def jobs(self) -> Iterator[Job[Handler]]:
        """Yield the work that is due. Each job ends in a change to make."""
        return iter(())

    def refresh(self) -> None:
        """Catch up with what has been stored. Also called when the page comes back into view."""

    def hide(self) -> None:
        """Called when the page goes out of view."""

    def leave(self) -> None:
        """Called when it is no longer shown, for any reason: release a camera or the like."""

    def closed(self) -> None:
        """Called when the player has closed this dialog, but not when another replaces it."""


class FixedPanel(Panel):
    """A dialog or a notice that does not change while it is shown."""

    def __init__(self, template: str, view: object = None, actions: Actions | None = None) -> None:
        self.template, self._view, self._actions = template, view, actions or {}

    def view(self) -> object:
        return self._view

    def actions(self) -> Actions:
        return self._actions


class Screen(Panel):
    """A panel that fills the page, and that a route leads to."""

    back: Route | None = routes.Home()  # None: Back leaves the app
    session: "Session | None" = None  # of the game that it shows
    keeps_awake = False
    may_reload = False  # a reload would cost the player nothing

    def __init__(self, app: "App", route: Route) -> None:
        self.app, self.route = app, route

    def enter(self) -> None:
        """Called once this is the app's screen."""

    def send(self, command: "Command") -> None:
        """Take a command from the board, if this screen has one."""

    def refuse(self, refusal: Refusal) -> None:
        self.app.tell(self.app.explain(refusal), error=True)


class Service:
    """A part of the app that outlasts its screens. `App.service` makes one of each kind."""

    def __init__(self, app: "App") -> None:
        self.app = app

    @property
    def holds_update(self) -> bool:
        """Whether a reload would lose something now."""
        return False

    def notices(self) -> Iterator[Panel]:
        """Yield the notices whose cause lasts, each with a template of its own."""
        return iter(())

    def jobs(self) -> Iterator[Job[Handler]]:
        return iter(())

    def screen_changed(self) -> None:
        """Called after each change of screen."""

    def refresh(self) -> None:
        """Catch up with what another tab has stored."""


S = TypeVar("S", bound=Service)


class MessageView(NamedTuple):
    texts: tuple[Text, ...]
    is_error: bool

    @property
    def role(self) -> str:
        return "alert" if self.is_error else "status"


class App:
    """What one tab shows, with the store and the services behind it."""

    screen: Screen

    def __init__(self, device: Device, router: Callable[["App", Route], Screen | Route]) -> None:
        """`router` gives a route's screen, or another route if there is nothing to show there."""
        self.device, self.words = device, device.words
        self.library = Library(Storage(device.storage), device.now, device.random)
        self.settings = self.library.settings
        self.people = People(self.library, self.words.translate, self.words.number)
        self.scorebook = Scorebook(self.library, self.people)
        self.dialog: Panel | None = None
        self.message: MessageView | None = None  # until it is dismissed, or the screen changes
        self.bookmark: str | None = None  # where a reload of this tab comes back to
        self._router = router
        self._services: dict[type[Service], Service] = {}
        self._dismissed: set[str] = set()  # templates of notices
        self.screen = self._screen_for(routes.Home())

    # What a browser or a test calls.

    def do(self, change: Handler) -> None:
        """Make a change. Every tap, arrival and finished job comes through here."""
        try:
            change()
        except Refusal as refusal:
            self.open(None)
            self.screen.refuse(refusal)
        if (bookmark := routes.bookmark(self.screen.route)) != self.bookmark:
            self.bookmark = self.library.open_save = bookmark
        if self._can_update() and self._can_reload_unnoticed():
            self.device.update()

    def act(self, panel: Panel, name: str, value: str | Sequence[PickedFile] = "") -> None:
        """Carry an action out. One that is no longer on offer does nothing."""
        match self.actions_of(panel)[name]:
            case Choice(values, choose):
                if isinstance(value, str) and value in values:
                    choose(value)
            case Field(enter):
                enter(cast("str", value))
            case Upload(take):
                take(cast("Sequence[PickedFile]", value))
            case handler if handler:
                handler()

    def actions_of(self, panel: Panel) -> Actions:
        """Return a panel's own actions, with `back`, `close` or `dismiss` as its kind has."""
        if panel is self.screen:
            return {"back": self.back if self.screen.back else None, **panel.actions()}
        if panel is self.dialog:
            return {"close": self.close, **panel.actions()}
        return {"dismiss": partial(self._dismissed.add, panel.template), **panel.actions()}

    def shown(self, panel: Panel) -> Shown:
        offers = {
            name: frozenset(action.values) if isinstance(action, Choice) else action is not None
            for name, action in self.actions_of(panel).items()
        }
        return Shown(panel.template, panel.view(), offers)

    def notices(self) -> list[Panel]:
        lasting = [notice for service in self._each_service() for notice in service.notices()]
        if self._can_update() and not self._can_reload_unnoticed():
            lasting.append(FixedPanel("update-notice", None, {"update": self.device.update}))
        self._dismissed &= {notice.template for notice in lasting}
        notices = [notice for notice in lasting if notice.template not in self._dismissed]
        if self.message:
            notices.append(FixedPanel("notice", self.message, {"dismiss": self.tell}))
        return notices

    def jobs(self, *, is_covered: bool = False) -> list[Job[Handler]]:
        """List the work that is due. A screen's waits while anything covers the screen."""
        panels = [self.dialog] if self.dialog else [] if is_covered else [self.screen]
        owners: list[Panel | Service] = [*panels, *self._each_service()]
        return [job._replace(key=(owner, job.key)) for owner in owners for job in owner.jobs()]

    def resume(self, bookmark: str | None) -> None:
        """Go back to where this tab was. If that fails, the next start does not try again."""
        if bookmark:
            self.library.open_save = None
            self.go(routes.from_bookmark(bookmark))

    def refresh(self) -> None:
        """Catch up with whatever has been stored behind the screen's back."""
        for service in self._each_service():
            service.refresh()
        self.screen.refresh()
        if self.dialog:
            self.dialog.refresh()

    def hide(self) -> None:
        """Take note that the page has gone out of view."""
        self.screen.hide()
        if self.dialog:
            self.dialog.hide()

    # What screens and services call.

    def go(self, route: Route) -> None:
        left, self.screen, self.message = self.screen, self._screen_for(route), None
        self.open(None)
        left.leave()
        for service in self._each_service():
            service.screen_changed()
        self.screen.enter()

    def to(self, route: Route) -> Handler:
        """Return the action that goes to a route."""
        return partial(self.go, route)

    def back(self) -> None:
        if self.dialog:
            self.close()
        elif self.screen.back:
            self.go(self.screen.back)

    def open(self, dialog: Panel | None) -> None:
        left, self.dialog = self.dialog, dialog
        if left:
            left.leave()

    def close(self) -> None:
        if dialog := self.dialog:
            self.open(None)
            dialog.closed()

    def tell(self, *texts: Text, error: bool = False) -> None:
        """Show a message in place of the last one. With no texts, show none."""
        self.message = MessageView(texts, error) if texts else None

    def explain(self, refusal: Refusal) -> Text:
        details = {
            name: self.words.worded(self.explain(detail)) if isinstance(detail, Refusal) else detail
            for name, detail in refusal.details.items()
        }
        return Text(refusal.cause.value, details)

    def service(self, kind: type[S]) -> S:
        if kind not in self._services:
            self._services[kind] = kind(self)
        return cast("S", self._services[kind])

    def _each_service(self) -> list[Service]:
        return list(self._services.values())  # one may start another

    def _screen_for(self, route: Route) -> Screen:
        found = self._router(self, route)
        return found if isinstance(found, Screen) else self._screen_for(found)

    def _can_update(self) -> bool:
        is_held = any(service.holds_update for service in self._each_service())
        return self.device.is_update_waiting and not is_held

    def _can_reload_unnoticed(self) -> bool:
        return self.screen.may_reload and self.dialog is None
