"""What goes on beside the screens: other tabs, a full device, new releases, staying awake."""

from js import Event, PageTransitionEvent, document

from cardtable._play.store.backup import read_backup, restore
from cardtable._play.store.library import Library
from cardtable._play.store.storage import Storage
from cardtable._web.browser.events import Listeners
from cardtable._web.browser.tasks import Tasks
from cardtable._web.browser.updates import Updates
from cardtable._web.browser.wake_lock import WakeLock
from cardtable._web.page.shell import Shell


class Upkeep:
    def __init__(self, shell: Shell, storage: Storage, library: Library) -> None:
        self._shell = shell
        self._storage = storage
        self._library = library
        self._tasks = Tasks()
        self._wake_lock = WakeLock()
        self.updates = Updates(self.refresh)
        self.listeners: Listeners = {
            "visibilitychange": self._shown_or_hidden,
            "storage": self._stored_elsewhere,
            "pageshow": self._page_shown,
        }

    def refresh(self) -> None:
        self._storage.retry()
        with self._shell.explaining_refusals():
            self._shell.screen.refresh()
        self.screen_changed()

    def restore(self, content: bytes | str) -> bool:
        """Restore a backup; or tell that this is none."""
        saves = read_backup(content.encode() if isinstance(content, str) else content)
        if saves is not None:
            restore(self._library, saves)
            self.refresh()
        return saves is not None

    def screen_changed(self) -> None:
        screen, page = self._shell.screen, self._shell.page
        self._tasks.start("wake", self._wake_lock.hold(screen.keeps_awake))
        # Taking over reloads the page, which would lose whatever lives only in memory.
        safe = self.updates.waiting and not self._library.unsaved
        unnoticed = screen.may_reload and not page.dialogs.is_open
        if safe and unnoticed:
            self.updates.take_over()
        page.notices.keep("update-notice", safe and not unnoticed)

    def warn_if_unsaved(self) -> None:
        unsaved, notices = bool(self._library.unsaved), self._shell.page.notices
        notices.keep("unsaved-notice", unsaved)
        if unsaved:
            notices.keep("update-notice", False)

    def _shown_or_hidden(self, _event: Event) -> None:
        if document.hidden:
            self._shell.screen.hidden()
        self.refresh()

    def _stored_elsewhere(self, _event: Event) -> None:
        self._shell.page.switches.apply_theme()
        self._storage.retry()
        # A hidden tab follows when it is shown, or it would use up the replay that another shows.
        if not document.hidden:
            self.refresh()

    def _page_shown(self, event: PageTransitionEvent) -> None:
        if event.persisted:  # a page in the back-forward cache has missed all storage events
            self.refresh()
