"""The camera, as a reader of QR codes. Its picture goes into the page's `video[data-camera]`."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import cast

import js
from pyodide.ffi import JsException, create_proxy, to_js
from pyscript import config

from cardtable._play.app.device import CameraUser
from cardtable._play.app.screens.pairing import NoCamera
from cardtable._rules.refusal import Refusal
from cardtable._web.browser.dom import find, options
from cardtable._web.browser.tasks import Tasks, ignore_if_refused

_BETWEEN_LOOKS = 0.2  # seconds; a look holds up the page for some tens of milliseconds
_MUTED_LOOKS = 15  # in a row. An iPhone may mute a camera for a moment as it starts.
_ERRORS = {
    "NotAllowedError": NoCamera.REFUSED,
    "NotReadableError": NoCamera.STOPPED,  # another app has it
    "AbortError": NoCamera.STOPPED,
}


class Camera:
    def __init__(
        self, apply: Callable[[Callable[[], object]], None], which: str, user: CameraUser
    ) -> None:
        self._apply, self._user = apply, user
        self._stream = asyncio.ensure_future(ignore_if_refused(_open(which)))
        self._tasks = Tasks()
        self._tasks.start("scan", self._scan())

    def close(self) -> None:
        self._tasks.cancel_all()
        self._stream.add_done_callback(_stop)  # the player may not have answered yet

    async def _scan(self) -> None:
        try:
            stream = await asyncio.shield(self._stream)
            [track] = stream.getTracks()
            await self._report(track.getSettings())
            _show(stream)
            await self._look(stream, await _reader())
        except Refusal as refusal:
            self._apply(partial(self._user.failed, refusal.cause))

    async def _report(self, settings: object) -> None:
        devices = await js.navigator.mediaDevices.enumerateDevices()
        cameras = [each.deviceId for each in devices if each.kind == "videoinput"]
        own, facing = getattr(settings, "deviceId", ""), getattr(settings, "facingMode", "")
        self._apply(partial(self._user.opened, own, facing, cameras))

    async def _look(self, stream: "js.MediaStream", reader: "js.BarcodeDetector") -> None:
        """Read codes until the camera stops. Safari then ends its track, and Chrome mutes it."""
        [track], muted = stream.getTracks(), 0
        while track.readyState == "live" and muted < _MUTED_LOOKS:
            await asyncio.sleep(_BETWEEN_LOOKS)
            muted = muted + 1 if track.muted else 0
            codes = []
            if video := _show(stream):
                with suppress(JsException):  # there is no picture yet
                    codes = [code.rawValue for code in await reader.detect(video)]
            if codes:
                self._apply(partial(self._user.saw, codes))
        raise Refusal(NoCamera.STOPPED)


def _show(stream: "js.MediaStream") -> "js.HTMLVideoElement | None":
    """Put the picture into the page, where a redraw may have replaced the element."""
    video = cast("js.HTMLVideoElement | None", find(js.document, "video[data-camera]"))
    if video and video.srcObject != stream:
        video.srcObject, video.muted = stream, True
        ignore_if_refused(video.play())
    return video


async def _open(which: str) -> "js.MediaStream":
    if not hasattr(js.navigator, "mediaDevices"):  # as on plain http
        raise Refusal(NoCamera.MISSING)
    is_side = which in ("user", "environment")
    choice = {"facingMode": which} if is_side else {"deviceId": {"exact": which}}
    try:
        wanted = options(video={**choice, "width": 1280, "height": 720})
        return await js.navigator.mediaDevices.getUserMedia(wanted)
    except JsException as error:
        raise Refusal(_ERRORS.get(error.name, NoCamera.MISSING)) from error


def _stop(opening: "asyncio.Future[js.MediaStream]") -> None:
    if opening.exception() is None:
        for track in opening.result().getTracks():
            track.stop()


async def _reader() -> "js.BarcodeDetector":
    files = config["scanner"]
    try:
        if not hasattr(js, "BarcodeDetectionAPI"):
            await _run_script(files["script"])
        # Left to itself, it would fetch its WebAssembly from a CDN.
        await js.BarcodeDetectionAPI.prepareZXingModule(
            options(overrides={"locateFile": _where_zxing_is}, fireImmediately=True)
        )
    except (AttributeError, JsException) as error:
        if hasattr(js, "BarcodeDetectionAPI"):
            js.BarcodeDetectionAPI.purgeZXingModule()  # or it would remember its failure
        raise Refusal(NoCamera.NO_READER) from error
    return js.BarcodeDetectionAPI.BarcodeDetector.new(options(formats=to_js(["qr_code"])))


@create_proxy
def _where_zxing_is(_file: str, _folder: str) -> str:
    return js.URL.new(config["scanner"]["zxing"], js.location.href).href


async def _run_script(address: str) -> None:
    script = js.document.createElement("script")
    script.setAttribute("src", address)

    def start(resolve: "Callable[[js.Event], object]", _reject: object) -> None:
        script.addEventListener("load", resolve)
        script.addEventListener("error", resolve)
        js.document.documentElement.append(script)

    await js.Promise.new(start)
    script.remove()
