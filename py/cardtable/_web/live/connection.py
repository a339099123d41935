"""A WebRTC data channel straight to another browser on the same network. No server is asked."""

import asyncio
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import js
from pyodide.ffi import JsException

from cardtable._web.browser.dom import options
from cardtable._web.browser.tasks import Tasks, ignore_if_refused

_POLL = 0.05  # seconds
_GATHERING = 3  # seconds; the device's own addresses come at once
_LAST_WORDS = 2  # seconds for what has been sent to get out
_MOST_UNSENT = 200_000  # bytes


class Connection:
    """One end of a data channel. `describe` opens it, and fails there without WebRTC."""

    _peer: "js.RTCPeerConnection"

    def __init__(
        self,
        apply: Callable[[Callable[[], object]], None],
        opened: Callable[[], object],
        heard: Callable[[str], object],
    ) -> None:
        self._apply, self._opened, self._heard = apply, opened, heard
        self._channel: js.RTCDataChannel | None = None
        self._is_shut = False
        self._tasks = Tasks()

    @property
    def is_closed(self) -> bool:
        return self._is_shut or (self._channel is not None and self._channel.readyState == "closed")

    def describe(self, offer: str | None, done: Callable[[str], object]) -> None:
        async def describe() -> None:
            try:
                description = await self._own_description(offer)
            except (AttributeError, JsException):  # WebRTC can be switched off
                description = ""
            self._apply(partial(done, description))

        self._tasks.start("describe", describe())

    def accept(self, answer: str) -> None:
        ignore_if_refused(self._peer.setRemoteDescription(options(type="answer", sdp=answer)))

    def add_candidates(self, candidates: Sequence[str]) -> None:
        for candidate in candidates:
            ignore_if_refused(self._peer.addIceCandidate(options(candidate=candidate, sdpMid="0")))

    def send(self, text: str) -> None:
        channel = self._channel
        if channel and channel.readyState == "open" and channel.bufferedAmount < _MOST_UNSENT:
            with suppress(JsException):
                channel.send(text)

    def close(self) -> None:
        self._tasks.cancel("describe")
        channel, self._channel, self._is_shut = self._channel, None, True
        if channel:
            channel.onopen = channel.onmessage = None
            # One that is not open yet must not open, with nobody at this end.
            delay = _LAST_WORDS if channel.readyState == "open" else 0
            self._tasks.later("close", delay, self._peer.close)

    async def _own_description(self, offer: str | None) -> str:
        peer = self._peer = js.RTCPeerConnection.new(options(iceServers=[]))
        self._channel = peer.createDataChannel("table", options(negotiated=True, id=0))
        self._channel.onopen = lambda _event: self._apply(self._opened)
        self._channel.onmessage = self._received
        if offer:
            await peer.setRemoteDescription(options(type="offer", sdp=offer))
        await peer.setLocalDescription()
        give_up = time.monotonic() + _GATHERING
        while peer.iceGatheringState != "complete" and time.monotonic() < give_up:  # noqa: ASYNC110
            await asyncio.sleep(_POLL)
        return peer.localDescription.sdp

    def _received(self, event: "js.MessageEvent") -> None:
        if isinstance(text := event.data, str):
            self._apply(partial(self._heard, text))
