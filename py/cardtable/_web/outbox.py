"""Sending a game: as a link, a file or a QR code. Where one way fails, the next is offered."""

from js import location

from cardtable._play.games import GAMES
from cardtable._play.store.sending import covering_line, game_file
from cardtable._play.table.commands import HoldOut, MarkSent, Send
from cardtable._play.table.dealer import Dealer
from cardtable._record import Record, to_link
from cardtable._web.browser.dom import Control, control, field, slot
from cardtable._web.browser.events import Actions
from cardtable._web.browser.markup import clone
from cardtable._web.browser.qr import qr_code
from cardtable._web.browser.sharing import Attempt, Sent, copy, download, make_file, outcome, share
from cardtable._web.browser.tasks import Tasks
from cardtable._web.browser.words import _
from cardtable._web.page.shell import Shell


class Outbox:
    def __init__(self, shell: Shell, dealer: Dealer, send: Send, tasks: Tasks) -> None:
        self._shell = shell
        self._dialogs, self._notices = shell.page.dialogs, shell.page.notices
        self._dealer = dealer
        self._send = send
        self._tasks = tasks
        self.actions: Actions = {
            "export": lambda _button: self._download(),
            "send-link": self._share_link,
            "send-file": self._share_file,
            "send-qr": self._hold_out_code,
            "copy-for-app": self._copy_for_app,
        }

    def _share_link(self, _button: Control) -> None:
        link, line = self._link(), self._line()
        self._tasks.start("send", self._after_link(share(text=line, url=link), f"{line}\n{link}"))

    def _share_file(self, _button: Control) -> None:
        # Chrome's share sheet refuses .json, and the reader does not mind the extension.
        stem, text = game_file(self._record())
        file = make_file(f"{stem}.txt", text, "text/plain")
        self._tasks.start("send", self._after_file(share(text=self._line(), files=[file])))

    def _hold_out_code(self, _button: Control) -> None:
        link = self._link()
        self._send(HoldOut())
        self._tasks.start("send", self._show_code(link))

    def _copy_for_app(self, _button: Control) -> None:
        link = self._link()
        self._notices.keep("app-notice", False)
        copied = _("Copied. Open the Cardtable app and tap Paste.")
        self._tasks.start("send", self._after_copy(copy(link), link, copied))

    def _download(self) -> None:
        download(*game_file(self._record()))
        self._sent()

    def _record(self) -> Record:
        self._dealer.check_current()  # or a stale tab might send a move that is undone
        return self._dealer.save.record

    def _link(self) -> str:
        return to_link(location.href, self._record())

    def _line(self) -> str:
        record = self._dealer.save.record
        line = covering_line(record)
        return _(line.text, game=_(GAMES[record.game].title), **line.details)

    async def _after_link(self, sharing: Attempt, message: str) -> None:
        shared = await outcome(sharing)
        if shared is Sent.DONE:
            self._sent()
        elif shared is Sent.FAILED:
            copied = _("The link is copied. Paste it into a message.")
            await self._after_copy(copy(message), message, copied)

    async def _after_copy(self, copying: Attempt, message: str, copied: str) -> None:
        if await outcome(copying) is Sent.DONE:
            self._sent()
            self._notices.tell(copied)
        else:
            dialog = clone("link-dialog", link=message)
            self._dialogs.open(dialog)
            field(dialog, "link").select()
            self._seal()  # we cannot see it being copied

    async def _after_file(self, sharing: Attempt) -> None:
        shared = await outcome(sharing)
        if shared is Sent.DONE:
            self._sent()
        elif shared is Sent.FAILED:
            with self._shell.explaining_refusals():
                self._download()
                self._notices.tell(_("The game is downloaded. Add the file to a message."))

    async def _show_code(self, link: str) -> None:
        dialog = clone("qr-dialog", line=self._line())
        self._dialogs.open(dialog)
        try:
            slot(dialog, "code").setAttribute("src", await qr_code(link))
        except (ValueError, OSError):
            slot(dialog, "failed").replaceWith(clone("qr-failed"))
            control(dialog, "send-link").focus()
        else:
            slot(dialog, "code").hidden = False
            if self._dialogs.is_open and dialog.isConnected:  # or nobody can have scanned it
                self._seal()
        slot(dialog, "busy").remove()

    def _sent(self) -> None:
        self._dialogs.close()
        self._seal()

    def _seal(self) -> None:
        with self._shell.explaining_refusals():
            self._send(MarkSent())
