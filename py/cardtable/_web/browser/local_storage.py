"""The browser's localStorage, as a device for saves."""

from collections.abc import Iterator
from contextlib import contextmanager

import js
from pyodide.ffi import JsException

from cardtable._web.browser.dom import or_none


@contextmanager
def _opened() -> "Iterator[js.Storage]":
    try:
        storage = or_none(js.localStorage)  # with site data blocked, even this throws
        if storage is None:
            raise OSError("This browser has no localStorage.")
        yield storage
    except JsException as error:
        raise OSError(str(error)) from error


class LocalStorage:
    def get(self, key: str) -> str | None:
        with _opened() as storage:
            return or_none(storage.getItem(key))

    def set(self, key: str, text: str) -> None:
        with _opened() as storage:
            storage.setItem(key, text)

    def remove(self, key: str) -> None:
        with _opened() as storage:
            storage.removeItem(key)

    def keys(self) -> list[str]:
        with _opened() as storage:
            return js.Object.keys(storage).to_py()


async def ask_to_persist() -> None:
    """Ask the browser not to clear our saves when it runs short of space."""
    if hasattr(js.navigator, "storage"):
        try:
            await js.navigator.storage.persist()
        except JsException:
            return  # saves work without it
