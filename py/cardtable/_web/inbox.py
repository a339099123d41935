"""The ways in which a game reaches this device: a file, a drop, a link, a paste."""

import re
from collections.abc import Awaitable, Sequence
from typing import TYPE_CHECKING, Any

from js import navigator
from pyodide.ffi import JsException

from cardtable._play.sitting import Sitting
from cardtable._record import FILE_LIMIT, Record, decode, from_link, has_link, loads
from cardtable._web import navigation
from cardtable._web.dom import DomEvent, Element, clone, closest, slot
from cardtable._web.screen import Dialog
from cardtable._web.tasks import may_go_unheard
from cardtable._web.words import _, ngettext

if TYPE_CHECKING:
    from cardtable._web.app import App


class Inbox:
    def __init__(self, app: "App") -> None:
        self._app = app

    def open_link(self, link: str) -> None:
        self._open(from_link(link))
        self._app.notices.keep("app-notice", _is_iphone_browser())

    def on_import(self, picker: Element) -> None:
        if picker.files.length:
            self._app.tasks.start("inbox", self._open_file(picker.files.item(0)))
            picker.value = ""  # or the same file could not be picked twice

    on_restore = on_import

    def on_paste(self, _button: Element) -> None:
        if hasattr(navigator, "clipboard") and hasattr(navigator.clipboard, "readText"):
            self._app.tasks.start(
                "inbox", self._open_clipboard(may_go_unheard(navigator.clipboard.readText()))
            )
        else:
            self._ask_for_text()

    def on_open_text(self, button: Element) -> None:
        self._open_text(slot(button.closest("dialog"), "text").value)

    def when_hashchange(self, _event: DomEvent) -> None:
        if link := navigation.take_link():
            self.open_link(link)

    def when_dragover(self, event: DomEvent) -> None:
        event.preventDefault()  # allows the drop

    def when_drop(self, event: DomEvent) -> None:
        self._take(event, event.dataTransfer)

    def when_paste(self, event: DomEvent) -> None:
        self._take(event, event.clipboardData)

    def _take(self, event: DomEvent, transfer: Any) -> None:
        if transfer.files.length:
            event.preventDefault()
            self._app.tasks.start("inbox", self._open_file(transfer.files.item(0)))
        elif closest(event.target, "input[type=text], textarea") is None:
            event.preventDefault()
            if text := transfer.getData("text/plain") or transfer.getData("text/uri-list"):
                self._open_text(text)

    async def _open_clipboard(self, reading: Awaitable[str]) -> None:
        try:
            text = await reading
        except JsException:  # not allowed
            text = ""
        if not text.strip():
            self._ask_for_text()
            return
        with self._app.answering():
            self._open_text(text)

    def _ask_for_text(self) -> None:
        self._app.show_dialog(Dialog(self._app, clone("paste-dialog")))

    async def _open_file(self, file: Any) -> None:
        from cardtable._play.backup import BACKUP_LIMIT, read_backup

        try:
            content = (await file.slice(0, BACKUP_LIMIT + 1).arrayBuffer()).to_bytes()
        except JsException:
            self._app.notices.tell(_("The file could not be read."), error=True)
            return
        with self._app.answering():
            if (saves := read_backup(content)) is not None:
                self._restore(saves)
            else:
                self._open_text(decode(content, FILE_LIMIT))

    def _open_text(self, text: str) -> None:
        self._open(from_link(text) if has_link(text) else loads(text))

    def _open(self, record: Record) -> None:
        from cardtable._play.arrivals import Outcome, receive

        save, outcome = receive(self._app.library, record)
        self._app.open(Sitting(self._app.library, save))
        if outcome is Outcome.OLDER:
            self._app.notices.tell(_("That was an older copy. Here is the game as it stands."))
        elif outcome is Outcome.DIVERGED:
            self._app.notices.tell(
                _("This copy went differently from the one already here, so both are kept.")
            )

    def _restore(self, saves: Sequence[str]) -> None:
        from cardtable._play.backup import restore

        added, already_here, unreadable = restore(self._app.library, saves)
        report = [ngettext("{count} game restored.", "{count} games restored.", added)]
        if already_here:
            report.append(_("Already here: {count}.", count=already_here))
        if unreadable:
            report.append(_("Kept, but not readable: {count}.", count=unreadable))
        self._app.go_home()
        self._app.notices.tell(" ".join(report))


def _is_iphone_browser() -> bool:
    """There, links never open in the installed app, which has a storage of its own."""
    installed = getattr(navigator, "standalone", None)
    # An iPad calls itself a Mac, but only Apple's touch devices have both of these.
    ipad = installed is not None and navigator.maxTouchPoints > 0
    return not installed and (ipad or bool(re.search("iPhone|iPad", navigator.userAgent)))
