"""Listening to the page, through one proxy: one that is handed to the browser is never freed."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypedDict

import js
from pyodide.ffi import create_proxy

from cardtable._web.browser.dom import Control, Element, options

# What each control does, by its `data-action`.
Actions: TypeAlias = Mapping[str, Callable[[Control], object]]

_ON_THE_WINDOW = {"storage", "popstate", "hashchange", "pageshow"}


class Listeners(TypedDict, total=False):
    """What is done with each kind of event that no control stands for."""

    pointerdown: "Callable[[js.PointerEvent], None]"
    pointermove: "Callable[[js.PointerEvent], None]"
    pointerup: "Callable[[js.PointerEvent], None]"
    pointercancel: "Callable[[js.PointerEvent], None]"
    touchmove: "Callable[[js.Event], None]"
    wheel: "Callable[[js.WheelEvent], None]"
    contextmenu: "Callable[[js.Event], None]"
    keydown: "Callable[[js.KeyboardEvent], None]"
    paste: "Callable[[js.ClipboardEvent], None]"
    dragover: "Callable[[js.DragEvent], None]"
    drop: "Callable[[js.DragEvent], None]"
    animationend: "Callable[[js.AnimationEvent], None]"
    scroll: "Callable[[js.Event], None]"
    visibilitychange: "Callable[[js.Event], None]"
    storage: "Callable[[js.StorageEvent], None]"
    popstate: "Callable[[js.Event], None]"
    hashchange: "Callable[[js.Event], object]"
    pageshow: "Callable[[js.PageTransitionEvent], None]"


def together(*tables: Mapping[str, Any]) -> dict[str, Any]:
    """Join tables of handlers. No name may have two, so their order cannot matter."""
    joined: dict[str, Any] = {}
    for table in tables:
        if twice := joined.keys() & table.keys():
            raise ValueError(f"two handlers for {sorted(twice)}")
        joined |= table
    return joined


def after_each_tap(call: Callable[[], None]) -> None:
    """Call this inside each tap or key press, once the page's other listeners have had it."""
    listener = create_proxy(lambda _event: call())
    for kind in ("touchend", "click", "change", "keydown"):
        js.window.addEventListener(kind, listener, options(passive=True))


class Events:
    """Passes the page's events to one handler, and changes of size to another."""

    def __init__(self, handle: "Callable[[js.Event], None]", resized: Callable[[], None]) -> None:
        self._listener = create_proxy(handle)
        self._kinds: set[str] = set()
        self._sizes = js.ResizeObserver.new(create_proxy(lambda _entries, _observer: resized()))

    def listen_to(self, kinds: Iterable[str]) -> None:
        """Listen to these and no others: a listener for `touchmove` or `wheel` slows scrolling."""
        before, self._kinds = self._kinds, set(kinds)
        for kind in before ^ self._kinds:
            target = js.window if kind in _ON_THE_WINDOW else js.document
            how = options(passive=False, capture=kind == "scroll")  # which does not bubble
            if kind in before:
                target.removeEventListener(kind, self._listener, how)
            else:
                target.addEventListener(kind, self._listener, how)

    def listen_once(self, element: Element, kind: str) -> None:
        """For an event that does not bubble."""
        element.addEventListener(kind, self._listener, options(once=True))

    def watch_size_of(self, element: Element | None) -> None:
        self._sizes.disconnect()
        if element is not None:
            self._sizes.observe(element)
