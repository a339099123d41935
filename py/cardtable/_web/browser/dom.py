"""Finding, making and marking elements."""

import pkgutil
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeVar, cast

from js import HTMLTemplateElement, Object, document, loader
from pyodide.ffi import jsnull, to_js

if TYPE_CHECKING:
    from js import Control as Control  # noqa: PLC0414
    from js import Element as Element  # noqa: PLC0414
    from js import EventTarget, Parent
    from pyodide.ffi import JsNull, JsValue
else:
    Control = Element = object  # the types are in stubs/js.pyi


T = TypeVar("T")

html = document.documentElement

_PARSER = cast("HTMLTemplateElement", document.createElement("template"))
_PARSED = _PARSER.content


class Speech:
    """The page's language. A browser's translator changes `<html lang>`, so that cannot tell."""

    language: str = loader.language
    direction: str = loader.direction


speech = Speech()


class Box(NamedTuple):
    """Where something is on the screen."""

    x: float  # of its centre
    y: float
    width: float
    height: float

    def holds(self, x: float, y: float) -> bool:
        return abs(x - self.x) <= self.width / 2 and abs(y - self.y) <= self.height / 2


def box_of(element: Element) -> Box:
    rect = element.getBoundingClientRect()
    width, height = rect.width, rect.height
    return Box(rect.left + width / 2, rect.top + height / 2, width, height)


def or_none(value: "T | JsNull") -> T | None:
    return None if value is jsnull else cast("T", value)


def options(**entries: object) -> "JsValue":
    """Make the plain object that a browser function takes."""
    return to_js(entries, dict_converter=Object.fromEntries)


def find(root: "Parent", selector: str) -> Element | None:
    return or_none(root.querySelector(selector))


def find_all(root: "Parent", selector: str) -> list[Element]:
    return list(root.querySelectorAll(selector))


def the(root: "Parent", selector: str) -> Element:
    """Find what the markup is known to have."""
    if (found := find(root, selector)) is None:
        raise LookupError(selector)
    return found


def slot(root: Element, name: str) -> Element:
    return the(root, f"[data-slot={name}]")


def control(root: Element, action: str) -> Control:
    return cast("Control", the(root, f"[data-action={action}]"))


def closest(target: "EventTarget", selector: str) -> Element | None:
    # An event can also be aimed at the document, which has no `closest`.
    return (
        or_none(cast("Element", target).closest(selector)) if hasattr(target, "closest") else None
    )


def data(target: "EventTarget", name: str) -> str:
    """Read a data attribute of an element, or of the nearest one round it that has it."""
    holder = closest(target, f"[data-{name}]")
    return "" if holder is None else str(holder.getAttribute(f"data-{name}"))


def focus(element: Element) -> None:
    element.focus(options(preventScroll=True))


def template_source(template: str) -> str:
    """Return a template's markup in the page's language."""
    return _source(speech.language, template)


@cache
def _source(language: str, template: str) -> str:
    return (pkgutil.get_data("cardtable", f"locales/{language}/{template}.html") or b"").decode()


def parse(markup: str) -> Element:
    """Return the element that markup from a template stands for."""
    _PARSER.innerHTML = markup
    return the(_PARSED, "*")


def clone(template: str) -> Element:
    """Return a new element from a template that has nothing to fill in."""
    return parse(template_source(template))


def set_data(element: Element, /, **values: str | int | bool | None) -> Element:
    """Set data attributes. True sets a bare one; False and None take it away."""
    for key, value in values.items():
        name = f"data-{key.replace('_', '-')}"
        if value is None or value is False:
            element.removeAttribute(name)
        else:
            element.setAttribute(name, "" if value is True else str(value))
    return element


def aria(element: Element, /, **states: bool) -> None:
    for name, state in states.items():
        element.setAttribute(f"aria-{name}", "true" if state else "false")


def enable(element: Element, enabled: bool) -> None:
    """Unlike `disabled`, this keeps the focus, and lets a tap be told why it does nothing."""
    if not (enabled and element.hasAttribute("data-resting")):  # the guard will enable it
        aria(set_data(element, resting=False), disabled=not enabled)
