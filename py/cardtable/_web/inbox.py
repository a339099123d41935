"""The ways in which a game reaches this device: a file, a drop, a link, a paste."""

from collections.abc import Awaitable, Sequence

from js import DataTransfer, Event, File
from pyodide.ffi import JsException

from cardtable._play.store.arrivals import Fate, receive
from cardtable._play.store.backup import BACKUP_LIMIT, read_backup, restore
from cardtable._play.store.library import Library
from cardtable._record import FILE_LIMIT, decode, from_link, has_link, loads
from cardtable._web.browser.dom import Control, closest, field
from cardtable._web.browser.events import Actions, Listeners
from cardtable._web.browser.history import take_link
from cardtable._web.browser.markup import clone
from cardtable._web.browser.sharing import is_iphone_browser, read_clipboard
from cardtable._web.browser.tasks import Tasks
from cardtable._web.browser.words import _, ngettext
from cardtable._web.page import routes
from cardtable._web.page.shell import Shell


class Inbox:
    def __init__(self, shell: Shell, library: Library) -> None:
        self._shell = shell
        self._page = shell.page
        self._library = library
        self._tasks = Tasks()
        self.actions: Actions = {
            "import": self._pick,
            "restore": self._pick,
            "paste": lambda _button: self._tasks.start("open", self._paste(read_clipboard())),
        }
        self.listeners: Listeners = {
            "hashchange": self._address_changed,
            "dragover": lambda event: event.preventDefault(),  # allows the drop
            "drop": lambda event: self._take(event, event.dataTransfer),
            "paste": lambda event: self._take(event, event.clipboardData),
        }

    def open_link_in_address(self) -> bool:
        if link := take_link(has_link):
            self._open(link)
            self._page.notices.keep("app-notice", is_iphone_browser())
        return bool(link)

    def _address_changed(self, _event: Event) -> None:
        self.open_link_in_address()

    def _pick(self, picker: Control) -> None:
        if picker.files.length:
            self._tasks.start("open", self._open_file(next(iter(picker.files))))
            picker.value = ""  # or the same file could not be picked twice

    def _take(self, event: Event, transfer: DataTransfer) -> None:
        if transfer.files.length:
            event.preventDefault()
            self._tasks.start("open", self._open_file(next(iter(transfer.files))))
        elif closest(event.target, "input[type=text], textarea") is None:
            event.preventDefault()
            if text := transfer.getData("text/plain") or transfer.getData("text/uri-list"):
                self._open(text)

    async def _paste(self, reading: Awaitable[str] | None) -> None:
        try:
            text = await reading if reading else ""
        except JsException:  # not allowed
            text = ""
        if text.strip():
            with self._shell.explaining_refusals():
                self._open(text)
        else:
            dialog = clone("paste-dialog")
            pasted = field(dialog, "text")
            self._page.dialogs.open(dialog, {"open-text": lambda _button: self._open(pasted.value)})

    async def _open_file(self, file: File) -> None:
        try:
            content = (await file.slice(0, BACKUP_LIMIT + 1).arrayBuffer()).to_bytes()
        except JsException:
            self._page.notices.tell(_("The file could not be read."), error=True)
            return
        with self._shell.explaining_refusals():
            if (saves := read_backup(content)) is not None:
                self._restore(saves)
            else:
                self._open(decode(content, FILE_LIMIT))

    def _open(self, text: str) -> None:
        save, fate = receive(self._library, from_link(text) if has_link(text) else loads(text))
        self._page.go(routes.Resume(save.save_id))
        if fate is Fate.OLDER:
            self._page.notices.tell(_("That was an older copy. Here is the game as it stands."))
        elif fate is Fate.DIVERGED:
            self._page.notices.tell(
                _("This copy went differently from the one already here, so both are kept.")
            )

    def _restore(self, saves: Sequence[str]) -> None:
        added, already_here, unreadable = restore(self._library, saves)
        report = [ngettext("{count} game restored.", "{count} games restored.", added)]
        if already_here:
            report.append(_("Already here: {count}.", count=already_here))
        if unreadable:
            report.append(_("Kept, but not readable: {count}.", count=unreadable))
        self._page.go(routes.Home())
        self._page.notices.tell(" ".join(report))
