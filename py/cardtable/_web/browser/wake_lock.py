"""Keeping the screen on while players think."""

from contextlib import suppress
from typing import TYPE_CHECKING

from js import document, navigator
from pyodide.ffi import JsException

if TYPE_CHECKING:
    from js import WakeLockSentinel


class WakeLock:
    def __init__(self) -> None:
        self._wanted = False
        self._lock: WakeLockSentinel | None = None

    async def hold(self, wanted: bool) -> None:
        """Call this again when the page comes back into view: hiding it releases the lock."""
        self._wanted = wanted
        with suppress(JsException):  # refused on a low battery, say
            lock = self._lock
            missing = lock is None or lock.released
            if wanted and missing and hasattr(navigator, "wakeLock") and not document.hidden:
                lock = await navigator.wakeLock.request("screen")
                if self._lock is None or self._lock.released:
                    self._lock = lock
            if lock is not None and (lock is not self._lock or not self._wanted):
                await lock.release()
