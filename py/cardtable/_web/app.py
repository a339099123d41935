"""Starts the app in the browser, and tells it what happens round it: tabs, links, Back."""

from functools import partial

from js import DataTransfer, Event, PageTransitionEvent, StorageEvent, document

from cardtable._play.app import router, routes
from cardtable._play.app.inbox import Inbox, holds_invitation
from cardtable._play.store.device import MARK, PROBE
from cardtable._record import has_link
from cardtable._web.browser import late
from cardtable._web.browser.device import Browser
from cardtable._web.browser.dom import closest, control, find, html, set_data
from cardtable._web.browser.history import BackButton, Travel, leave_app, take_link
from cardtable._web.browser.tasks import Tasks
from cardtable._web.page.shell import Shell

_SETTLING = 0.03  # seconds, in which one tap in another tab has had all its events


class _Tab:
    def __init__(self) -> None:
        self._tasks, self._back_button = Tasks(), BackButton(home=routes.Home())
        self._app = router.start(Browser(lambda change: self._shell.apply(change)))  # noqa: PLW0108
        self._inbox = self._app.service(Inbox)
        self._shell: Shell = Shell(self._app, self._back_button)
        self._shell.listen(
            {
                "popstate": self._travelled,
                "hashchange": lambda _event: self._open_link_in_address(),
                "dragover": lambda event: event.preventDefault(),  # allows the drop
                "drop": lambda event: self._take(event, event.dataTransfer),
                "paste": lambda event: self._take(event, event.clipboardData),
                "visibilitychange": self._shown_or_hidden,
                "storage": self._stored_elsewhere,
                "pageshow": self._page_shown,
            }
        )

    def start(self) -> None:
        shell, home = self._shell, self._shell.display
        tapped, picker = find(home.root, "[data-tapped]"), control(home.root, "import")
        bookmark = self._back_button.game_in_entry or self._app.library.open_save
        if not self._open_link_in_address() and bookmark:
            shell.do(partial(self._app.resume, bookmark))
        set_data(html, ready=True, resuming=False)
        self._tasks.start("load", late.load_ahead("rest"))
        shell.speaker.get_ready()
        if shell.display is home:
            shell.act(picker)
            shell.apply(self._app.screen.enter)
            if tapped:
                tapped.click()

    def _open_link_in_address(self) -> bool:
        if link := take_link(lambda text: holds_invitation(text) or has_link(text)):
            self._shell.do(partial(self._inbox.open_link, link))
        return bool(link)

    def _take(self, event: Event, transfer: DataTransfer) -> None:
        if transfer.files.length:
            event.preventDefault()
            self._shell.read_files(list(transfer.files), self._inbox.open_files)
        elif closest(event.target, "input[type=text], textarea") is None:
            event.preventDefault()
            if text := transfer.getData("text/plain") or transfer.getData("text/uri-list"):
                self._shell.do(partial(self._inbox.open_text, text))

    def _travelled(self, _event: Event) -> None:
        app, shell = self._app, self._shell
        with self._back_button.travelling() as travel:
            if travel is Travel.BACK and shell.dialogs.is_open:
                shell.close_dialog()
            elif travel is Travel.BACK and app.screen.back is None:
                leave_app()
            elif travel is Travel.BACK:
                shell.do(app.back)
            elif travel is Travel.FORWARD and app.screen.back is None:
                shell.do(partial(app.resume, self._back_button.game_in_entry))

    def _shown_or_hidden(self, _event: Event) -> None:
        if document.hidden:
            self._shell.hush()
            self._shell.apply(self._app.hide)
        else:
            self._shell.apply(self._app.refresh)
            self._shell.keep_awake()

    def _stored_elsewhere(self, event: StorageEvent) -> None:
        # A hidden tab follows when it is shown, or it would use up the replay that another shows.
        # Two tabs would answer each other's marks and probes for ever.
        if not document.hidden and event.key not in (MARK, PROBE):
            self._tasks.later("follow", _SETTLING, partial(self._shell.apply, self._app.refresh))

    def _page_shown(self, event: PageTransitionEvent) -> None:
        if event.persisted:  # a page in the back-forward cache has missed all storage events
            self._shell.apply(self._app.refresh)


def start() -> None:
    _Tab().start()
