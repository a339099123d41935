"""The ways out of the page and into it: downloads, the share sheet and the clipboard."""

import re
from collections.abc import Awaitable
from enum import Enum, auto
from typing import TypeAlias

from js import URL, File, document, fetch, navigator, setTimeout
from pyodide.ffi import JsException, to_js

from cardtable._web.browser.dom import options
from cardtable._web.browser.tasks import ignore_if_refused

Attempt: TypeAlias = Awaitable[object] | None  # None where the browser has no such way


class Sent(Enum):
    DONE = auto()
    CANCELLED = auto()
    FAILED = auto()


def make_file(name: str, text: str, media_type: str) -> File:
    return File.new(to_js([text]), name, options(type=media_type))


def download(stem: str, text: str) -> None:
    address = URL.createObjectURL(make_file(f"{stem}.json", text, "application/json"))
    link = document.createElement("a")
    link.setAttribute("href", address)
    link.setAttribute("download", f"{stem}.json")
    link.click()
    setTimeout(URL.revokeObjectURL, 60_000, address)  # Safari reads it late


# These three ask at once, not in a task: Safari allows them only while it is handling the tap.
def share(**content: object) -> Attempt:
    can = hasattr(navigator, "share")
    return ignore_if_refused(navigator.share(options(**content))) if can else None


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
        return Sent.CANCELLED if error.name == "AbortError" else Sent.FAILED
    return Sent.DONE


def is_iphone_browser() -> bool:
    """There, links never open in the installed app, which has a storage of its own."""
    # An iPad calls itself a Mac, but only Apple's touch devices have both of these.
    if hasattr(navigator, "standalone") and (navigator.standalone or navigator.maxTouchPoints):
        return not navigator.standalone
    return bool(re.search("iPhone|iPad", navigator.userAgent))
