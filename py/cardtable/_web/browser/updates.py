"""The page's side of js/service-worker.js: readiness for offline use, and new releases."""

import asyncio
import contextlib
from collections.abc import Callable

import js
from pyodide.ffi import JsException, create_proxy

from cardtable._web.browser.dom import data, html, or_none

TAKE_OVER = "take-over"


class Updates:
    """Follows the service worker, and calls `on_change` when one of its two flags changes."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._release = data(html, "release")
        self.offline_ready = False  # a whole release is on this device
        self.waiting = False  # and so is a newer one than this page's
        self._reloading = False
        self._controller_is_newer = False
        self._registration: js.ServiceWorkerRegistration | None = None
        self._looking: asyncio.Task[None] | None = None
        self._ask_again = create_proxy(self._ask_workers)
        # Plain http has no service workers, and with site data blocked even looking throws.
        with contextlib.suppress(AttributeError, JsException):
            workers = js.navigator.serviceWorker
            workers.addEventListener("controllerchange", create_proxy(self._on_new_controller))
            workers.onmessage = create_proxy(self._on_answer)
            look = create_proxy(self._look_for_release)
            js.document.addEventListener("visibilitychange", look)
            js.window.addEventListener("online", look)
            self._look_for_release()

    def take_over(self) -> None:
        """Reload the page as the release that is waiting."""
        if not self.waiting or self._reloading:
            return
        self._reloading = True
        if self._registration and (worker := or_none(self._registration.waiting)):
            worker.postMessage(TAKE_OVER)
        else:
            js.location.reload()  # Another tab has let it take over already.

    def _look_for_release(self, _event: object = None) -> None:
        if not js.document.hidden or self._looking is None:
            self._looking = asyncio.ensure_future(self._register())

    async def _register(self) -> None:
        with contextlib.suppress(JsException):  # Offline, perhaps. There is always a next time.
            # Each time, because a first download that fails takes the registration with it.
            self._registration = await js.navigator.serviceWorker.register("sw.js")
            if self._registration:
                self._registration.addEventListener("updatefound", self._ask_again)
                self._ask_workers()
                await self._registration.update()

    def _ask_workers(self, _event: object = None) -> None:
        """Each worker answers with the name of its release, once it has all of it."""
        if (registration := self._registration) is None:
            return
        if installing := or_none(registration.installing):
            installing.addEventListener("statechange", self._ask_again)
        for worker in (or_none(registration.active), or_none(registration.waiting)):
            if worker:
                worker.postMessage(self._release)

    def _on_new_controller(self, _event: object) -> None:
        if self._reloading:
            js.location.reload()
        else:
            self._controller_is_newer = True
            self._ask_workers()

    def _on_answer(self, event: "js.MessageEvent") -> None:
        if (registration := self._registration) is None:
            return
        worker, is_ours = event.source, event.data == self._release
        before = self.offline_ready, self.waiting
        if (waiting := or_none(registration.waiting)) and worker == waiting:
            if is_ours:
                waiting.postMessage(TAKE_OVER)  # This page came straight from the server.
            else:
                self.waiting = True
        elif worker == registration.active:
            self.offline_ready = True
            self.waiting |= self._controller_is_newer and not is_ours
        if (self.offline_ready, self.waiting) != before:
            self._on_change()
