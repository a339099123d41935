"""Sending a game: as a link, a file or a QR code. Where one way fails, the next is offered."""

import re
from enum import Enum, auto
from typing import TYPE_CHECKING, Any

from js import location, navigator
from pyodide.ffi import JsException

from cardtable._play.sitting import Sitting
from cardtable._record import dumps, to_link
from cardtable._web.dom import Element, clone, control, fill, options, slot
from cardtable._web.games import GAMES
from cardtable._web.screen import Dialog
from cardtable._web.words import _

if TYPE_CHECKING:
    from cardtable._web.screens.open_game import OpenGame

_LOCAL_HOST = re.compile(
    r"[^.]*|.*\.(localhost|local|lan|home|home\.arpa|internal)"  # also any IPv6 address
    r"|(0|10|127|169\.254|172\.(1[6-9]|2\d|3[01])|192\.168)(\.\d+)+"
)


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
        # A link to this computer, or this home's network, would not open anywhere else.
        ways = clone("send-file-first" if _LOCAL_HOST.fullmatch(location.hostname) else "send-ways")
        sitting = self._sitting
        seat = sitting.record.position.to_move
        if seat is not None and seat in sitting.people and seat not in sitting.here:
            fill(ways, send=_("Send to {name}", name=sitting.record.players[seat].name))
        return ways

    def on_share(self, _button: Element) -> None:
        dialog = clone("send-dialog")
        slot(dialog, "ways").replaceWith(self.buttons())
        self._app.show_dialog(Dialog(self._app, dialog))

    def on_send_link(self, _button: Element) -> None:
        self._screen.tasks.start("send", self._send_link())

    def on_send_file(self, _button: Element) -> None:
        self._screen.tasks.start("send", self._send_file())

    def on_send_qr(self, _button: Element) -> None:
        self._screen.tasks.start("send", self._show_qr())

    def on_copy_for_app(self, _button: Element) -> None:
        self._screen.tasks.start("send", self._copy_for_app())

    def download(self) -> None:
        from cardtable._web.downloads import download_game

        download_game(self._sitting.record)
        self._sent()

    @property
    def _link(self) -> str:
        return to_link(location.href, self._sitting.record)

    @property
    def _line(self) -> str:
        record = self._sitting.record
        game, seat = _(GAMES[record.game].title), record.position.to_move
        if seat is None:
            return _("{game}: the game is over. See who won!", game=game)
        name, number = record.players[seat].name, len(record.moves) + 1
        return _("{game}, move {number}: {name} is on.", game=game, number=number, name=name)

    async def _send_link(self) -> None:
        message = f"{self._line}\n{self._link}"
        shared = await _share(text=self._line, url=self._link)
        if shared is _Shared.DONE:
            self._sent()
        elif shared is _Shared.FAILED and await _copy(message):
            self._sent(_("The link is copied. Paste it into a message."))
        elif shared is _Shared.FAILED:
            self._show_link(message)

    async def _send_file(self) -> None:
        from cardtable._web.downloads import file_name, make_file

        # Chrome's share sheet refuses .json, and the reader does not mind the extension.
        record = self._sitting.record
        file = make_file(f"{file_name(record)}.txt", dumps(record), "text/plain")
        shared = await _share(text=self._line, files=[file])
        if shared is _Shared.DONE:
            self._sent()
        elif shared is _Shared.FAILED:
            self.download()

    async def _show_qr(self) -> None:
        from cardtable._web.qr import qr_code

        dialog = clone("qr-dialog", line=self._line)
        self._app.show_dialog(Dialog(self._app, dialog))
        try:
            slot(dialog, "code").src = await qr_code(self._link)
        except (ValueError, OSError):
            slot(dialog, "failed").replaceWith(clone("qr-failed"))
            control(dialog, "send-link").focus()
        else:
            slot(dialog, "code").hidden = False
            self._seal()
        slot(dialog, "busy").remove()

    async def _copy_for_app(self) -> None:
        self._app.notices.keep("app-notice", False)
        if await _copy(self._link):
            self._app.notices.tell(_("Copied. Open the Cardtable app and tap Paste."))
        else:
            self._show_link(self._link)

    def _show_link(self, message: str) -> None:
        dialog = clone("link-dialog", link=message)
        self._app.show_dialog(Dialog(self._app, dialog))
        slot(dialog, "link").select()
        self._seal()  # we cannot see it being copied

    def _sent(self, message: str = "") -> None:
        self._app.close_dialog()
        self._seal()
        if message:
            self._app.notices.tell(message)

    def _seal(self) -> None:
        with self._app.answering():
            self._sitting.mark_sent()
            self._screen.draw()


async def _share(**content: Any) -> _Shared:
    if not hasattr(navigator, "share"):
        return _Shared.FAILED
    try:
        await navigator.share(options(**content))
    except JsException as error:
        return _Shared.CANCELLED if error.name == "AbortError" else _Shared.FAILED
    return _Shared.DONE


async def _copy(text: str) -> bool:
    if not hasattr(navigator, "clipboard"):
        return False
    try:
        await navigator.clipboard.writeText(text)
    except JsException:
        return False
    return True
