"""Keeping the screen on while players think."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from typing import TYPE_CHECKING

from js import document, navigator
from pyodide.ffi import JsException, create_proxy

from cardtable._web.browser.dom import options

if TYPE_CHECKING:
    from js import WakeLockSentinel


class WakeLock:
    def __init__(self) -> None:
        self._wanted = False
        self._lock: WakeLockSentinel | None = None
        self._asking: asyncio.Future[None] | None = None
        self._on_tap = create_proxy(lambda _event: self._ask())

    async def hold(self, wanted: bool) -> None:
        """Call this again when the page comes back into view: hiding it releases the lock."""
        self._wanted = wanted
        if wanted:
            self._ask()
        elif lock := self._lock:
            self._lock = None
            with suppress(JsException):
                await lock.release()

    def _ask(self) -> None:
        is_held = self._lock is not None and not self._lock.released
        can = hasattr(navigator, "wakeLock") and not document.hidden
        if self._wanted and can and not is_held and self._asking is None:
            self._asking = asyncio.ensure_future(self._keep(navigator.wakeLock.request("screen")))

    async def _keep(self, request: "Awaitable[WakeLockSentinel]") -> None:
        try:
            self._lock = await request
        except JsException:  # Safari grants it only in a tap, and a resumed game has had none
            document.addEventListener("pointerup", self._on_tap, options(once=True))
        self._asking = None
        if not self._wanted:
            await self.hold(False)
