"""From the browser's events to methods.

The page is listened to once, and each event is offered to the parts that are showing. A control
marked `data-action="play-here"` calls `on_play_here(control)` of the first part that has it. Any
other event, say `pointerdown`, calls `when_pointerdown(event)` of every part that has it.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager

from js import ResizeObserver, document, window
from pyodide.ffi import create_proxy

from cardtable._web.dom import DomEvent, Element, closest, data, find, options

_ON_THE_DOCUMENT = (
    *("click", "change", "input", "keydown", "paste", "dragover", "drop", "wheel", "contextmenu"),
    *("pointerdown", "pointermove", "pointerup", "pointercancel"),
    *("animationend", "visibilitychange"),
)
_ON_THE_WINDOW = ("storage", "popstate", "hashchange", "pageshow")
# The event on which each kind of control acts.
_CONTROLS = {
    "click": "button[data-action]",
    "change": "input[data-action], select[data-action]",
}


class Events:
    """There is one of these, since a proxy that is handed to the browser is never freed."""

    def __init__(
        self, parts: Callable[[], list[object]], around: Callable[[], AbstractContextManager[None]]
    ) -> None:
        self._parts = parts
        self._around = around
        self._sizes = ResizeObserver.new(create_proxy(self._resized))
        self._listener = create_proxy(self._handle)
        for target, kinds in ((document, _ON_THE_DOCUMENT), (window, _ON_THE_WINDOW)):
            for kind in kinds:
                target.addEventListener(kind, self._listener, options(passive=False))

    def watch(self, screen: Element) -> None:
        """Give a screen's board, if it has one, the events that would slow other screens down."""
        self._sizes.disconnect()
        if board := find(screen, "[data-slot=board]"):
            self._sizes.observe(board)
            screen.addEventListener("touchmove", self._listener, options(passive=False))

    def act(self, action: str, control: Element) -> None:
        self._call(self._handlers(f"on_{action.replace('-', '_')}")[:1], control)

    def _handle(self, event: DomEvent) -> None:
        kind = event.type
        control = closest(event.target, _CONTROLS[kind]) if kind in _CONTROLS else None
        if control is None:
            self._call(self._handlers(f"when_{kind}"), event)
        elif not control.hasAttribute("data-resting"):
            self.act(data(control, "action"), control)

    def _resized(self, entries: object, _observer: object) -> None:
        for handler in self._handlers("when_resized"):
            handler(entries)

    def _handlers(self, name: str) -> list[Callable[[object], None]]:
        return [getattr(part, name) for part in self._parts() if hasattr(part, name)]

    def _call(self, handlers: list[Callable[[object], None]], argument: object) -> None:
        if handlers:
            with self._around():
                for handler in handlers:
                    handler(argument)
