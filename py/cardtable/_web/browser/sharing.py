"""The ways out of the page and into it: downloads, the share sheet and the clipboard."""

import asyncio
import re
from collections.abc import Awaitable, Sequence
from typing import TypeAlias

from js import URL, File, document, fetch, navigator, setTimeout
from pyodide.ffi import JsException, to_js

from cardtable._play.app.device import Sent
from cardtable._play.store.sending import TextFile
from cardtable._web.browser.dom import options
from cardtable._web.browser.tasks import ignore_if_refused

Attempt: TypeAlias = Awaitable[object] | None  # None where the browser has no such way

_MEDIA_TYPES = {".json": "application/json", ".txt": "text/plain"}

_sheets: set[asyncio.Future[None]] = set()  # those that are open


def save_files(files: Sequence[TextFile]) -> Awaitable[Sent] | None:
    """Let the player keep files. None means that it is done already."""

    def download_all() -> None:
        for file in files:
            download_file(_file(file))

    async def or_download(sharing: Attempt) -> Sent:
        if (shared := await outcome(sharing)) is not Sent.FAILED:
            return shared
        download_all()
        return Sent.DONE

    # In an app on Apple's home screen a download may do nothing, or leave no way back.
    if getattr(navigator, "standalone", False):
        return asyncio.ensure_future(or_download(share_files(files)))
    download_all()
    return None


def download_file(file: File) -> None:
    address = URL.createObjectURL(file)
    link = document.createElement("a")
    link.setAttribute("href", address)
    link.setAttribute("download", file.name)
    link.click()
    setTimeout(URL.revokeObjectURL, 60_000, address)  # Safari reads it late


def _file(file: TextFile) -> File:
    kind = options(type=_MEDIA_TYPES[file.suffix])
    return File.new(to_js([file.text]), file.stem + file.suffix, kind)


# A sheet gets one kind of item, because Safari's targets may keep only the first.
def share_text(text: str) -> Attempt:
    return _share(text=text)


def share_files(files: Sequence[TextFile]) -> Attempt:
    # Chrome's share sheet refuses .json, and the reader does not mind the extension.
    return _share(files=[_file(file._replace(suffix=".txt")) for file in files])


def share_picture(picture: File) -> Attempt:
    return _share(files=[picture])


def is_sheet_open() -> bool:
    return any(not sheet.done() for sheet in _sheets)


# These three ask at once, not in a task: Safari allows them only while it is handling the tap.
def _share(**content: object) -> Attempt:
    if not hasattr(navigator, "share"):
        return None
    sheet = asyncio.ensure_future(ignore_if_refused(navigator.share(options(**content))))
    _sheets.add(sheet)
    sheet.add_done_callback(_sheets.discard)
    return ignore_if_refused(asyncio.shield(sheet))  # the sheet outlives whoever waits for it


def copy(text: str) -> Attempt:
    can = hasattr(navigator, "clipboard")
    return ignore_if_refused(navigator.clipboard.writeText(text)) if can else None


def read_clipboard() -> Awaitable[str] | None:
    can = hasattr(navigator, "clipboard") and hasattr(navigator.clipboard, "readText")
    return ignore_if_refused(navigator.clipboard.readText()) if can else None


async def fetch_text(address: str) -> str:
    """Read one of the site's own files, or raise OSError."""
    try:
        response = await fetch(address)
        if response.ok:
            return await response.text()
    except JsException as error:
        raise OSError(address) from error
    raise OSError(address)


async def outcome(attempt: Attempt) -> Sent:
    if attempt is None:
        return Sent.FAILED
    try:
        await attempt
    except JsException as error:
        # The second is for a sheet that is still open, whose own answer will tell.
        is_dropped = error.name in ("AbortError", "InvalidStateError")
        return Sent.CANCELLED if is_dropped else Sent.FAILED
    return Sent.DONE


def is_iphone_browser() -> bool:
    """Tell whether this is a browser on iOS, whose storage is not the installed app's."""
    # An iPad calls itself a Mac, but only Apple's touch devices have both of these.
    if hasattr(navigator, "standalone") and (navigator.standalone or navigator.maxTouchPoints):
        return not navigator.standalone
    return bool(re.search("iPhone|iPad", navigator.userAgent))
