"""Cloning templates and filling them in. Text only ever goes in as text."""

from functools import cache
from typing import Any, NamedTuple, TypeAlias

from js import Object, document
from pyodide.ffi import jsnull, to_js

Element: TypeAlias = Any
DomEvent: TypeAlias = Any

page: Element = document.documentElement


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


def or_none(value: Any) -> Any:
    return None if value is jsnull else value


def options(**entries: object) -> Any:
    """Make the plain object that a browser function takes."""
    return to_js(entries, dict_converter=Object.fromEntries)


@cache
def _prototype(language: str, template: str) -> Element:
    markup = document.getElementById(f"markup-{language}").content
    return document.importNode(markup.getElementById(template).content.firstElementChild, True)


def clone(template: str, /, **texts: str) -> Element:
    return fill(_prototype(page.lang, template).cloneNode(True), **texts)


def fill(root: Element, /, **texts: str) -> Element:
    for name, text in texts.items():
        slot(root, name).textContent = text
    return root


def find(root: Element, selector: str) -> Element | None:
    return or_none(root.querySelector(selector))


def find_all(root: Element, selector: str) -> list[Element]:
    return list(root.querySelectorAll(selector))


def slot(root: Element, name: str) -> Element:
    return root.querySelector(f"[data-slot={name}]")


def control(root: Element, action: str) -> Element:
    return root.querySelector(f"[data-action={action}]")


def closest(element: Element, selector: str) -> Element | None:
    # An event can also be aimed at the document, which has no `closest`.
    return or_none(element.closest(selector)) if hasattr(element, "closest") else None


def data(element: Element, name: str) -> str:
    return or_none(element.getAttribute(f"data-{name}")) or ""


def mark(element: Element, /, **values: str | int | bool | None) -> Element:
    """Set data attributes. True sets a bare one; False and None take it away."""
    for key, value in values.items():
        name = f"data-{key.replace('_', '-')}"
        if value is None or value is False:
            element.removeAttribute(name)
        else:
            element.setAttribute(name, "" if value is True else str(value))
    return element


def label(element: Element, text: str) -> Element:
    element.setAttribute("aria-label", text)
    return element


def enable(element: Element, enabled: bool) -> None:
    """Unlike `disabled`, this keeps the focus, and lets a tap be told why it does nothing."""
    element.setAttribute("aria-disabled", "false" if enabled else "true")
    element.removeAttribute("data-resting")


def focus(element: Element) -> None:
    element.focus(options(preventScroll=True))
