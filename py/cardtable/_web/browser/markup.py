"""Cloning templates and filling them in. Text only ever goes in as text."""

import pkgutil
from functools import cache
from typing import cast

from js import HTMLTemplateElement, document

from cardtable._web.browser.dom import Element, slot, speech, the


@cache
def _prototype(language: str, template: str) -> Element:
    parsed = cast("HTMLTemplateElement", document.createElement("template"))
    text = pkgutil.get_data("cardtable", f"locales/{language}/{template}.html") or b""
    parsed.innerHTML = text.decode()
    return document.importNode(the(parsed.content, "*"), True)


def clone(template: str, /, **texts: str) -> Element:
    return fill(_prototype(speech.language, template).cloneNode(True), **texts)


def fill(root: Element, /, **texts: str) -> Element:
    for name, text in texts.items():
        slot(root, name).textContent = text
    return root


def picture(art: str) -> Element:
    return mark(clone("picture"), art=art)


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


def aria(element: Element, /, **states: bool) -> None:
    for name, state in states.items():
        element.setAttribute(f"aria-{name}", "true" if state else "false")


def enable(element: Element, enabled: bool) -> None:
    """Unlike `disabled`, this keeps the focus, and lets a tap be told why it does nothing."""
    if not (enabled and element.hasAttribute("data-resting")):  # the guard will enable it
        aria(mark(element, resting=False), disabled=not enabled)
