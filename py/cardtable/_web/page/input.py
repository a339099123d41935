"""Takes each event to its one handler, and holds the one rule for double presses.

The second half of a double tap or a double Enter never acts on what the first half brought up or
moved. So for a moment after a press, whatever lies under that spot, or has the focus, rests.
A control that is meant to be pressed again and again says so with `data-repeats`.

A broad or long-resting contact is a hand that lies on the screen, and no input.
"""

from collections.abc import Callable
from itertools import product
from math import dist
from typing import Any, NamedTuple, Protocol, cast

from js import (
    Event,
    EventTarget,
    KeyboardEvent,
    MouseEvent,
    MutationObserver,
    PointerEvent,
    document,
)
from pyodide.ffi import create_proxy

from cardtable._web.browser.dom import (
    Control,
    Element,
    closest,
    enable,
    find,
    find_all,
    html,
    options,
    or_none,
    set_data,
)
from cardtable._web.browser.events import Events, Listeners, together
from cardtable._web.browser.tasks import Tasks
from cardtable._web.page.dialogs import Dialogs
from cardtable._web.page.display import Display

_CLICKED = "button:not([data-gestures]), label, summary"
_TYPED = "input[type=text]:not([data-on-enter]), input[type=range], textarea"
_REST = 0.3  # seconds
_LONGEST_PRESS = 3  # seconds; a small child may well take two
_BROADEST_FINGER = 90  # pixels
_SAME_SPOT = 40  # pixels; four probes this far apart meet every control that a finger can hit
_PROBES = tuple(product((-18, 18), repeat=2))
_CHANGES = options(childList=True, subtree=True, attributeFilter=["data-resting"])
_CONTROLS = "button:not([data-cell]), summary, a, label, [role=application]"


def is_broad(event: PointerEvent) -> bool:
    """Tell whether a contact is too wide for a fingertip."""
    return max(event.width, event.height) > _BROADEST_FINGER


class Target(Protocol):
    """What the events are for."""

    dialogs: Dialogs

    @property
    def display(self) -> Display[object]: ...

    def act(self, control: Control) -> None: ...

    def close_dialog(self) -> None: ...


class Input:
    """Filters the page's events, and passes on those that count."""

    def __init__(self, shell: Target) -> None:
        self._shell = shell
        self._guard = Guard()
        self._has_tapped = False  # said of the finger that lifted last
        self._uses_keys = False
        self.last_touch: tuple[float, float] | None = None
        self.events = Events(self._handle, lambda: shell.display.resized())  # noqa: PLW0108
        self._always: dict[str, Any] = {}
        self._listeners: dict[str, Any] = {}  # those, and the screen's
        # These look at an event first, and tell whether it may go on to its listener.
        self._gates: dict[str, Callable[[Any], bool | None]] = {
            "pointerdown": self._pointer_down,
            "pointerup": self._pointer_up,
            "pointercancel": self._guard.pointer_cancelled,
            "touchend": self._touch_end,
            "keydown": self._key_down,
            "click": self._click,
            "change": self._change,
            "input": self._type,
            "close": self._dialog_closed,
            "focusin": lambda _event: self._guard.cover_focus(),
        }

    def listen_always(self, listeners: Listeners) -> None:
        self._always = together(self._always, listeners)
        self.follow(self._shell.display)

    def follow(self, display: Display[object]) -> None:
        self._listeners = together(self._always, display.listeners)
        self.events.listen_to(self._listeners.keys() | self._gates.keys())
        self.events.watch_size_of(find(display.root, "[data-slot=board]"))

    def _handle(self, event: Event) -> None:
        kind = event.type
        if (kind not in self._gates or self._gates[kind](event)) and kind in self._listeners:
            self._listeners[kind](event)

    def _pointer_down(self, event: PointerEvent) -> bool:
        if is_broad(event):
            return False
        self._show_focus(uses_keys=False)
        self._shell.display.finish_drawing()
        self._guard.pointer_down(event)
        return not self._guard.is_ignored

    def _pointer_up(self, event: PointerEvent) -> bool:
        is_tap = self._guard.pointer_up(event)
        if not self._guard.is_ignored:
            self.last_touch = event.clientX, event.clientY
        # While another finger rests on the screen, a browser makes no click of a tap.
        self._has_tapped = is_tap and event.isPrimary
        if is_tap and not self._has_tapped and (control := closest(event.target, _CLICKED)):
            control.click()
            self._guard.is_ignored = True  # should one come after all
        return True

    def _show_focus(self, *, uses_keys: bool) -> None:
        """A browser would also show it after a reload, and after a tap that brings no click."""
        if uses_keys != self._uses_keys:
            self._uses_keys = uses_keys
            set_data(html, keys=uses_keys)

    def _touch_end(self, event: Event) -> None:
        """Answer a finger as it lifts: the browser's own click would come a frame later."""
        has_tapped, self._has_tapped = self._has_tapped, False
        if self._guard.was_a_hand and event.cancelable:
            event.preventDefault()  # its click might come only after the next finger is down
        if has_tapped and event.cancelable and closest(event.target, "[data-at-once]"):
            event.preventDefault()
            if control := closest(event.target, _CLICKED):
                self._shell.act(cast("Control", control))
            self._guard.clicked()

    def _key_down(self, event: KeyboardEvent) -> bool:
        self.last_touch = None
        self._show_focus(uses_keys=True)
        self._shell.display.finish_drawing()
        return self._guard.admits_key(event)

    def _click(self, event: MouseEvent) -> None:
        if event.detail and self._guard.is_ignored:
            event.preventDefault()
            return
        # A board follows fingers itself, so its buttons take only keys' and screen readers' clicks.
        buttons = "button[data-action]" + (":not([data-gestures])" if event.detail else "")
        if event.target == self._shell.dialogs.frame:  # only its backdrop can be hit
            self._shell.close_dialog()
        elif button := closest(event.target, buttons):
            event.preventDefault()  # or a form's button would load the page anew
            self._shell.act(cast("Control", button))
        self._guard.clicked()

    def _change(self, event: Event) -> None:
        control = cast("Control | None", closest(event.target, f"[data-action]:not({_TYPED})"))
        if control:
            # Only the app ticks a box: it may refuse, and would then draw nothing.
            control.checked = control.hasAttribute("checked")
            self._shell.act(control)
            if control.hasAttribute("data-on-enter"):
                control.value = ""

    def _type(self, event: Event) -> None:
        if control := closest(event.target, f"[data-action]:is({_TYPED})"):
            self._shell.act(cast("Control", control))

    def _dialog_closed(self, _event: Event) -> None:
        if not self._shell.dialogs.is_open:
            self._shell.close_dialog()


class _Tap(NamedTuple):
    spot: tuple[float, float]
    rests_until: float  # on the clock of events


class Guard:
    """Decides which presses count."""

    def __init__(self) -> None:
        self.is_ignored = False  # said of the last contact: it is a second tap, or a resting hand
        self.was_a_hand = False  # said of the contact that lifted last
        self._down: dict[int, tuple[tuple[float, float], float]] = {}  # where and when, by pointer
        self._pressed: tuple[float, float] | str | None = None  # a spot or a key, while it rests
        self._is_covered = False  # the controls there have been told
        self._tap: _Tap | None = None
        self._repeats: Element | None = None
        self._tasks = Tasks()
        self._changes = MutationObserver.new(create_proxy(lambda _records, _observer: self.cover()))

    def pointer_down(self, event: PointerEvent) -> None:
        spot, time = (event.clientX, event.clientY), event.timeStamp
        self._down[event.pointerId] = spot, time
        if self._tap and time < self._tap.rests_until:  # though a busy page may deliver it late
            self._pressed, self._is_covered = self._tap.spot, False
        near = isinstance(self._pressed, tuple) and dist(self._pressed, spot) < _SAME_SPOT
        if near and not self._is_covered:
            self._start_rest()
        control = _control_round(event.target) if near else None
        self.is_ignored = near and (control is None or control.matches("[aria-disabled=true]"))
        if not self.is_ignored:
            self._tap = None
            self._release()

    def pointer_up(self, event: PointerEvent) -> bool:
        """Tell whether this ends a tap that counts."""
        down = self._down.pop(event.pointerId, None)
        spot, time = (event.clientX, event.clientY), event.timeStamp
        self.was_a_hand = False
        if down is None or is_broad(event):
            self.is_ignored = self.was_a_hand = True
            return False
        if dist(down[0], spot) >= _SAME_SPOT:
            return False
        if time - down[1] > 1000 * _LONGEST_PRESS and event.pointerType == "touch":
            self.is_ignored = self.was_a_hand = True
        if self.is_ignored:
            return False
        self._tap = _Tap(spot, time + 1000 * _REST)
        self._rest(spot, event.target)
        return True

    def pointer_cancelled(self, event: PointerEvent) -> bool:
        self._down.pop(event.pointerId, None)
        return True

    def admits_key(self, event: KeyboardEvent) -> bool:
        presses = event.key in ("Enter", " ") and closest(event.target, "input, textarea") is None
        repeats = self._repeats is not None and event.target == self._repeats
        if presses and (event.repeat or event.key == self._pressed) and not repeats:
            event.preventDefault()
            return False
        self._tap = None
        self._release()
        if presses:
            self._rest(event.key, event.target)
        return True

    def clicked(self) -> None:
        """Finding what lies under a tap reads the layout, so it waits until the frame is out."""
        if isinstance(self._pressed, str):
            self._start_rest()
        elif self._pressed is not None:
            self._tasks.after_paint("rest", self._start_rest)

    def _start_rest(self) -> None:
        """The rest is counted from when the press has been handled, however long that took."""
        self._tasks.later("rest", _REST, self._release)
        self.cover()

    def cover(self) -> None:
        """Let the controls say that they rest, including those that have been drawn since."""
        if self._pressed is None:
            return
        self._changes.disconnect()  # which forgets the changes so far
        if isinstance(self._pressed, str):
            resting = [find(document, ":is(button, summary, a):focus")]
        else:
            x, y = self._pressed
            hits = (or_none(document.elementFromPoint(x + dx, y + dy)) for dx, dy in _PROBES)
            resting = [_control_round(hit) for hit in hits if hit is not None]
        for control in filter(None, resting):
            if control != self._repeats and not control.matches("[aria-disabled=true]"):
                enable(control, False)
                set_data(control, resting=True)
        self._changes.observe(document, _CHANGES)
        self._is_covered = True

    def cover_focus(self) -> None:
        if isinstance(self._pressed, str):
            self.cover()

    def _rest(self, pressed: tuple[float, float] | str, target: EventTarget) -> None:
        self._pressed, self._repeats = pressed, closest(target, "[data-repeats]")
        self._tasks.later("rest", _REST, self._release)

    def _release(self) -> None:
        if self._pressed is not None:
            self._pressed, self._is_covered = None, False
            self._tasks.cancel_all()
            self._changes.disconnect()
            for control in find_all(document, "[data-resting]"):
                enable(set_data(control, resting=False), True)


def _control_round(target: EventTarget) -> Element | None:
    control = closest(target, _CONTROLS)
    return find(control, "input") if control is not None and control.matches("label") else control
