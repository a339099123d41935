"""Saying things in the player's language."""

import gettext
import pkgutil
from collections.abc import Iterable
from functools import cache, lru_cache
from io import BytesIO
from typing import Any

from js import Intl, document
from pyodide.ffi import to_js

from cardtable._rules.refusal import Refusal
from cardtable._web.dom import data, find_all, options, page

SOURCE_LANGUAGE = "en"


def languages() -> dict[str, str]:
    """Map the tag of each language in this build to its own name."""
    markups = find_all(document, "template[id^=markup-]")
    return {markup.id.removeprefix("markup-"): data(markup, "name") for markup in markups}


def switch_language(language: str) -> None:
    page.lang = language
    page.dir = data(document.getElementById(f"markup-{language}"), "dir")


def _(message: str, /, **values: str | int | Refusal) -> str:
    """Translate a message, and fill it in."""
    return _fill(_catalogue(page.lang).gettext(message), values)


def ngettext(singular: str, plural: str, count: int, /, **values: str | int) -> str:
    message = _catalogue(page.lang).ngettext(singular, plural, abs(count))
    return _fill(message, {"count": count, **values})


def explain(refusal: Refusal) -> str:
    return _(refusal.cause.value, **refusal.details)


def number(value: int) -> str:
    return _number(page.lang, value)


def signed(value: int) -> str:
    return _number(page.lang, value, signDisplay="exceptZero")


def percent(share: float) -> str:
    return _number(page.lang, round(share, 2), style="percent")


def date(milliseconds: int) -> str:
    formatter = _intl("DateTimeFormat", page.lang, dateStyle="medium", timeStyle="short")
    return str(formatter.format(float(milliseconds)))


def listed(names: Iterable[str]) -> str:
    return str(_intl("ListFormat", page.lang).format(to_js([_isolated(name) for name in names])))


def _fill(message: str, values: dict[str, str | int | Refusal]) -> str:
    return message.format_map({name: _worded(value) for name, value in values.items()})


def _worded(value: str | int | Refusal) -> str:
    if isinstance(value, Refusal):
        return explain(value)
    return number(value) if isinstance(value, int) else _isolated(value)


def _isolated(text: str) -> str:
    """Keep a name in one script from reordering a sentence in another."""
    return text if text.isascii() and page.dir == "ltr" else f"\u2068{text}\u2069"


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    compiled = pkgutil.get_data("cardtable", f"locales/{language}/LC_MESSAGES/cardtable.mo")
    return gettext.GNUTranslations(BytesIO(compiled or b""))


@cache
def _intl(kind: str, language: str, **settings: str) -> Any:
    return getattr(Intl, kind).new(language, options(**settings))


@lru_cache(maxsize=512)
def _number(language: str, value: float, **settings: str) -> str:
    return str(_intl("NumberFormat", language, **settings).format(value))
