"""Sending a game: as a link, a file or a QR code. Where one way fails, the next is offered."""

from collections.abc import Awaitable
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, TypeAlias

from js import location, navigator
from pyodide.ffi import JsException

from cardtable._play.sending import file_name, link_travels
from cardtable._play.sitting import Sitting
from cardtable._record import Record, dumps, to_link
from cardtable._web.dom import Element, clone, control, fill, options, slot
from cardtable._web.games import GAMES
from cardtable._web.screen import Dialog
from cardtable._web.tasks import may_go_unheard
from cardtable._web.words import _, listed

if TYPE_CHECKING:
    from cardtable._web.screens.open_game import OpenGame

_Attempt: TypeAlias = Awaitable[object] | None  # None where the browser has no such way


class _Shared(Enum):
    DONE = auto()
    CANCELLED = auto()
    FAILED = auto()


class Outbox:
    def __init__(self, screen: "OpenGame", sitting: Sitting) -> None:
        self._screen = screen
        self._app = screen.app
        self._sitting = sitting

    def buttons(self) -> Element:
        """Make the three ways of sending, the best one first."""
        ways = clone("send-ways" if link_travels(location.hostname) else "send-file-first")
        if seats := self._sitting.send_to:
            names = listed(self._sitting.record.players[seat].name for seat in seats)
            fill(ways, send=_("Send to {name}", name=names))
        return ways

    def on_share(self, _button: Element) -> None:
        dialog = clone("send-dialog")
        slot(dialog, "ways").replaceWith(self.buttons())
        self._app.show_dialog(Dialog(self._app, dialog))

    def on_send_link(self, _button: Element) -> None:
        link, line = self._link(), self._line()
        sharing = _share(text=line, url=link)
        self._screen.tasks.start("send", self._send_link(sharing, f"{line}\n{link}"))

    def on_send_file(self, _button: Element) -> None:
        from cardtable._web.downloads import make_file

        # Chrome's share sheet refuses .json, and the reader does not mind the extension.
        record = self._record()
        file = make_file(f"{file_name(record)}.txt", dumps(record), "text/plain")
        self._screen.tasks.start("send", self._send_file(_share(text=self._line(), files=[file])))

    def on_send_qr(self, _button: Element) -> None:
        self._screen.tasks.start("send", self._show_qr(self._link()))

    def on_copy_for_app(self, _button: Element) -> None:
        link = self._link()
        self._app.notices.keep("app-notice", False)
        copied = _("Copied. Open the Cardtable app and tap Paste.")
        self._screen.tasks.start("send", self._send_copy(_copy(link), link, copied))

    def download(self) -> None:
        from cardtable._web.downloads import download_game

        download_game(self._record())
        self._sent()

    def _record(self) -> Record:
        self._sitting.check_current()  # or a stale tab might send a move that is undone
        return self._sitting.record

    def _link(self) -> str:
        return to_link(location.href, self._record())

    def _line(self) -> str:
        record = self._sitting.record
        game, seat = _(GAMES[record.game].title), record.position.to_move
        if seat is None:
            return _("{game}: the game is over. See who won!", game=game)
        name, number = record.players[seat].name, len(record.moves) + 1
        return _("{game}, move {number}: {name} is on.", game=game, number=number, name=name)

    async def _send_link(self, sharing: _Attempt, message: str) -> None:
        shared = await _outcome(sharing)
        if shared is _Shared.DONE:
            self._sent()
        elif shared is _Shared.FAILED:
            copied = _("The link is copied. Paste it into a message.")
            await self._send_copy(_copy(message), message, copied)

    async def _send_copy(self, copying: _Attempt, message: str, copied: str) -> None:
        if await _outcome(copying) is _Shared.DONE:
            self._sent()
            self._app.notices.tell(copied)
        else:
            dialog = clone("link-dialog", link=message)
            self._app.show_dialog(Dialog(self._app, dialog))
            slot(dialog, "link").select()
            self._seal()  # we cannot see it being copied

    async def _send_file(self, sharing: _Attempt) -> None:
        shared = await _outcome(sharing)
        if shared is _Shared.DONE:
            self._sent()
        elif shared is _Shared.FAILED:
            with self._app.answering():
                self.download()
                self._app.notices.tell(_("The game is downloaded. Add the file to a message."))

    async def _show_qr(self, link: str) -> None:
        from cardtable._web.qr import qr_code

        dialog = clone("qr-dialog", line=self._line())
        self._app.show_dialog(Dialog(self._app, dialog))
        try:
            slot(dialog, "code").src = await qr_code(link)
        except (ValueError, OSError):
            slot(dialog, "failed").replaceWith(clone("qr-failed"))
            control(dialog, "send-link").focus()
        else:
            slot(dialog, "code").hidden = False
            if self._app.has_dialog and dialog.isConnected:  # or nobody can have scanned it
                self._seal()
        slot(dialog, "busy").remove()

    def _sent(self) -> None:
        self._app.close_dialog()
        self._seal()

    def _seal(self) -> None:
        with self._app.answering():
            self._sitting.mark_sent()
            self._screen.draw()


# These two ask at once, not in a task: Safari allows them only while it is handling the tap.
def _share(**content: Any) -> _Attempt:
    return (
        may_go_unheard(navigator.share(options(**content))) if hasattr(navigator, "share") else None
    )


def _copy(text: str) -> _Attempt:
    return (
        may_go_unheard(navigator.clipboard.writeText(text))
        if hasattr(navigator, "clipboard")
        else None
    )


async def _outcome(attempt: _Attempt) -> _Shared:
    if attempt is None:
        return _Shared.FAILED
    try:
        await attempt
    except JsException as error:
        return _Shared.CANCELLED if error.name == "AbortError" else _Shared.FAILED
    return _Shared.DONE
