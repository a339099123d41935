"""The app: it holds what all screens share, and shows one of them at a time."""

from collections.abc import Iterator
from contextlib import contextmanager

from js import document

from cardtable._play.library import Library
from cardtable._play.save import Save
from cardtable._play.settings import Settings
from cardtable._play.sitting import Phase, Sitting
from cardtable._play.storage import Storage
from cardtable._rules.refusal import Refusal
from cardtable._web import navigation
from cardtable._web.dom import DomEvent, Element, find, mark, page
from cardtable._web.events import Events
from cardtable._web.guard import Guard
from cardtable._web.inbox import Inbox
from cardtable._web.local_storage import LocalStorage, ask_to_persist
from cardtable._web.notices import Notices
from cardtable._web.screen import Dialog, Screen
from cardtable._web.screens.home import Home
from cardtable._web.sound import Speaker
from cardtable._web.switches import Switches
from cardtable._web.tasks import Tasks
from cardtable._web.updates import Updates
from cardtable._web.wake_lock import WakeLock


class App:
    def __init__(self) -> None:
        self._storage = Storage(LocalStorage())
        self.library = Library(self._storage)
        self.settings = Settings(self._storage)
        self.notices = Notices()
        self.guard = Guard()
        self.speaker = Speaker(self.settings)
        self.tasks = Tasks()
        self.inbox = Inbox(self)
        self.switches = Switches(self)
        self.updates = Updates(self.refresh)
        self.dialog: Dialog | None = None
        self._trail = navigation.Trail()
        self._wake_lock = WakeLock()
        self._events = Events(self._parts, around=self.answering)
        # The loader has drawn the home screen, and a tap or a file may be waiting in it.
        self.screen: Screen = Home(self, document.getElementById("screen").firstElementChild)

    def start(self) -> None:
        home = self.screen
        with self.answering():
            if link := navigation.take_link():
                self.inbox.open_link(link)
            elif slot := self._trail.game_in_entry or self.library.open_slot:
                self._return_to(slot)
        mark(page, ready=True, resuming=False)
        if self.screen is home:
            home.enter()
            if tapped := find(home.root, "[data-tapped]"):
                mark(tapped, tapped=False).click()
            self.inbox.on_import(find(home.root, "input[data-action=import]"))

    def show(self, screen: Screen) -> None:
        self.close_dialog()
        self.notices.clear()
        if _sitting_of(screen) is not _sitting_of(self.screen):
            self.notices.keep("app-notice", False)  # it offers to copy the game that we leave
        self.screen.tasks.cancel_all()
        self.screen = screen
        document.getElementById("screen").replaceChildren(screen.root)
        if not isinstance(screen, Home):
            self._trail.leave_home()
        self._events.watch(screen.root)
        screen.enter()
        self.guard.arm()
        self._keep_awake()

    def go_home(self) -> None:
        self.note_open_game(None)
        self.show(Home(self))
        self._offer_update()

    def begin(self, save: Save) -> None:
        self.open(Sitting(self.library, self.library.add(save)))

    def resume(self, slot: str) -> None:
        if save := self.library.load(slot):
            self.open(Sitting(self.library, save))

    def _return_to(self, slot: str) -> None:
        """Open the game that was open. If it is gone or unreadable, do not try again."""
        try:
            self.resume(slot)
        finally:
            if isinstance(self.screen, Home):
                self.note_open_game(None)

    def open(self, sitting: Sitting) -> None:
        from cardtable._web.screens.result import Result
        from cardtable._web.screens.table import Table

        self.show((Result if sitting.phase is Phase.OVER else Table)(self, sitting))
        if sitting.library is self.library:
            self.note_open_game(sitting.save.slot)
            self.tasks.start("persist", ask_to_persist())
        self._offer_update()

    def note_open_game(self, slot: str | None) -> None:
        self.library.open_slot = slot
        self._trail.remember_game(slot)

    def show_dialog(self, dialog: Dialog) -> None:
        self.close_dialog()
        self.dialog = dialog
        document.getElementById("overlay").replaceChildren(dialog.root)
        dialog.root.showModal()
        self._trail.leave_home()

    def close_dialog(self) -> None:
        if self.dialog:
            self.dialog.root.close()  # gives the focus back
            self.dialog.root.remove()
            self.dialog = None

    @property
    def has_dialog(self) -> bool:
        return self.dialog is not None and bool(self.dialog.root.open)  # Escape closes it unasked

    def refresh(self) -> None:
        self._storage.retry()
        with self.answering():
            self.screen.refresh()
        self._offer_update()

    @contextmanager
    def answering(self) -> Iterator[None]:
        """Surround whatever may change a game: explain a refusal, and warn if nothing is saved."""
        try:
            yield
        except Refusal as refusal:
            self.close_dialog()
            self.screen.refuse(refusal)
        unsaved = bool(self.library.unsaved)
        self.notices.keep("unsaved-notice", unsaved)
        if unsaved:
            self.notices.keep("update-notice", False)

    def _parts(self) -> list[object]:
        return [self.dialog, *self.screen.parts(), self.inbox, self.switches, self.notices, self]

    def _keep_awake(self) -> None:
        self.tasks.start("wake", self._wake_lock.hold(self.screen.keeps_awake))

    def _offer_update(self) -> None:
        # Taking over reloads the page, which would lose whatever lives only in memory.
        safe = self.updates.waiting and not self.library.unsaved
        at_home = isinstance(self.screen, Home) and self.screen.is_idle and not self.has_dialog
        if safe and at_home:
            self.updates.take_over()
        self.notices.keep("update-notice", safe and not at_home)

    def on_update(self, _button: Element) -> None:
        self.updates.take_over()

    def on_home(self, _button: Element) -> None:
        self.go_home()

    def on_back(self, _button: Element) -> None:
        self.screen.back()

    def on_close(self, _button: Element) -> None:
        self.close_dialog()

    def on_backup(self, _button: Element) -> None:
        from cardtable._web.downloads import download_backup

        download_backup(self.library)

    def on_rescue(self, button: Element) -> None:
        """Export what could not be saved: the open game, or else all of them."""
        sitting = _sitting_of(self.screen)
        is_open = sitting is not None and sitting.save.slot in self.library.unsaved
        self._events.act("export" if is_open else "backup", button)

    def when_click(self, event: DomEvent) -> None:
        if self.dialog and event.target == self.dialog.root:  # only its backdrop can be hit
            self.close_dialog()

    def when_animationend(self, event: DomEvent) -> None:
        if event.target.hasAttribute("data-flying"):
            event.target.remove()

    def when_visibilitychange(self, _event: DomEvent) -> None:
        self._keep_awake()
        self.refresh()

    def when_storage(self, _event: DomEvent) -> None:
        self.switches.apply_theme()
        self._storage.retry()
        # A hidden tab follows when it is shown, or it would use up the replay that another shows.
        if not document.hidden:
            self.refresh()

    def when_pageshow(self, event: DomEvent) -> None:
        if event.persisted:  # a page in the back-forward cache has missed all storage events
            self.refresh()

    def when_popstate(self, _event: DomEvent) -> None:
        step, at_home = self._trail.follow(), isinstance(self.screen, Home)
        if step is navigation.Step.BACK:
            if self.has_dialog:
                self.close_dialog()
            elif at_home:
                navigation.leave_app()
            else:
                self.screen.back()
        elif step is navigation.Step.FORWARD and at_home and self._trail.game_in_entry:
            self._return_to(self._trail.game_in_entry)
        if not isinstance(self.screen, Home):
            self._trail.leave_home()


def _sitting_of(screen: Screen) -> Sitting | None:
    return getattr(screen, "sitting", None)


def start() -> None:
    App().start()
