"""The browser, as the device that the app runs on."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from random import SystemRandom
from typing import TYPE_CHECKING, TypeVar, cast

import js
import pyodide_js
from pyodide.ffi import JsException, to_js
from pyscript import config

from cardtable._play.app.device import CameraUser, Done, Sent
from cardtable._play.store.device import Backend
from cardtable._play.store.journal import Journaled
from cardtable._play.store.library import now
from cardtable._play.store.sending import TextFile
from cardtable._web.browser import sharing, words
from cardtable._web.browser.dom import data, html, or_none
from cardtable._web.browser.history import forget_language
from cardtable._web.browser.late import add_bundle
from cardtable._web.browser.motion import is_still
from cardtable._web.browser.tasks import Tasks
from cardtable._web.browser.updates import Updates
from cardtable._web.browser.voice import has_voice

if TYPE_CHECKING:
    from cardtable._play.live.pairing import Connection

T = TypeVar("T")

_installing = asyncio.Lock()  # the QR code library


class Browser:
    """A `Device`. The protocol says what each member does."""

    words = words

    def __init__(self, apply: Callable[[Callable[[], object]], None]) -> None:
        """`apply` makes a change in the app, and draws what follows."""
        self._apply = apply
        self._tasks = Tasks()
        self._updates = Updates(partial(apply, lambda: None))
        self.storage = open_storage()
        self.random = SystemRandom()
        self.version = data(html, "version")
        self.may_lose_storage = False  # until the browser has answered
        self._then(_may_be_cleared(), partial(setattr, self, "may_lose_storage"))

    @property
    def address(self) -> str:
        return js.location.href

    @property
    def language(self) -> str:
        return words.language()

    @property
    def languages(self) -> dict[str, str]:
        return words.languages()

    @property
    def has_voice(self) -> bool:
        return has_voice()

    @property
    def reduces_motion(self) -> bool:
        return is_still()

    @property
    def is_offline_ready(self) -> bool:
        return self._updates.offline_ready

    @property
    def is_update_waiting(self) -> bool:
        return self._updates.waiting

    @property
    def has_separate_app(self) -> bool:
        return sharing.is_iphone_browser()

    def now(self) -> int:
        return now()

    def update(self) -> None:
        self._updates.take_over()

    def protect_storage(self) -> None:
        self._tasks.start("persist", _ask_to_persist())

    def switch_language(self, tag: str, done: Done) -> None:
        async def switch() -> Sent:
            try:
                await words.switch_language(tag)
            except OSError:
                return Sent.FAILED
            forget_language()
            return Sent.DONE

        self._then(switch(), done)

    def share_text(self, text: str, done: Done) -> None:
        if not sharing.is_sheet_open():
            self._then(sharing.outcome(sharing.share_text(text)), done)

    def share_file(self, file: TextFile, done: Done) -> None:
        if not sharing.is_sheet_open():
            self._then(sharing.outcome(sharing.share_files([file])), done)

    def save_files(self, files: Sequence[TextFile], done: Done) -> None:
        if not sharing.is_sheet_open():
            self._then(sharing.save_files(files) or asyncio.sleep(0, Sent.DONE), done)

    def copy(self, text: str, done: Done) -> None:
        self._then(sharing.outcome(sharing.copy(text)), done)

    def read_clipboard(self, done: Callable[[str], object]) -> None:
        reading = sharing.read_clipboard()  # at once: Safari allows it only inside the tap

        async def read() -> str:
            try:
                return await reading if reading else ""
            except JsException:
                return ""

        self._then(read(), done)

    def draw_qr(self, text: str, done: Callable[[str | None], object]) -> None:
        async def draw() -> str | None:
            try:
                return await qr_code(text)
            except (ValueError, OSError):
                return None

        self._then(draw(), done)

    # The code for these two is in the second bundle, as are the screens that ask for them.

    def connect(self, opened: Callable[[], object], heard: Callable[[str], object]) -> "Connection":
        kind = import_module("cardtable._web.live.connection").Connection
        return cast("Connection", kind(self._apply, opened, heard))

    def open_camera(self, which: str, user: CameraUser) -> Callable[[], object]:
        kind = import_module("cardtable._web.live.camera").Camera
        return cast("Callable[[], object]", kind(self._apply, which, user).close)

    def _then(self, work: Awaitable[T], done: Callable[[T], object]) -> None:
        async def wait() -> None:
            result = await work
            self._tasks.cancel(id(work))  # which only forgets it, since nothing more is awaited
            self._apply(partial(done, result))

        self._tasks.start(id(work), wait())


# Storage


class LocalStorage:
    """A `Backend` for saves."""

    def __init__(self) -> None:
        self._storage: js.Storage | None = None

    def get(self, key: str) -> str | None:
        return or_none(self._do(lambda storage: storage.getItem(key)))

    def set(self, key: str, text: str) -> None:
        self._do(lambda storage: storage.setItem(key, text))

    def remove(self, key: str) -> None:
        self._do(lambda storage: storage.removeItem(key))

    def keys(self) -> list[str]:
        return self._do(lambda storage: js.Object.keys(storage).to_py())

    def _do(self, use: "Callable[[js.Storage], T]") -> T:
        try:
            if self._storage is None:
                self._storage = or_none(js.localStorage)  # with site data blocked, even this throws
            if self._storage is None:
                raise OSError("This browser has no localStorage.")
            return use(self._storage)
        except JsException as error:
            raise OSError(str(error)) from error


def open_storage() -> Backend:
    return Journaled(LocalStorage(), js.journal, now)


async def _may_be_cleared() -> bool:
    """Tell whether the browser takes itself to be free to delete our saves."""
    try:
        return not (hasattr(js.navigator, "storage") and await js.navigator.storage.persisted())
    except JsException:
        return True


async def _ask_to_persist() -> None:
    """Ask the browser not to clear our saves when it runs short of space."""
    if hasattr(js.navigator, "storage"):
        with suppress(JsException):  # saves work without it
            await js.navigator.storage.persist()


# QR codes


async def qr_code(text: str) -> str:
    """Return the `data:` address of an SVG picture.

    Raises ValueError if the text is too long for a QR code, and OSError if segno cannot be loaded.
    """
    async with _installing:
        if find_spec("segno") is None:
            await _install_segno()
    import segno

    # The lowest level of error correction gives the largest dots, and a screen has no smudges.
    code = segno.make_qr(text, error="L", encoding="utf-8")
    return code.svg_data_uri(light="white", omitsize=True)


async def _install_segno() -> None:
    files = {name: js.URL.new(url, js.location.href).href for name, url in config["qr"].items()}
    try:
        await add_bundle("qr", files["library"])

        # loadPackage reports a failure without raising it; the import below raises.
        quiet = {"messageCallback": js.console.debug, "errorCallback": js.console.warn}
        await pyodide_js.loadPackage(files["micropip"], to_js(quiet))
        import micropip

        await micropip.install(files["segno"], deps=False)
    except Exception as error:
        raise OSError(f"The QR code library could not be loaded: {error}") from error
