"""Translates messages, and writes numbers, dates and lists as the player's language does."""

import gettext
import pkgutil
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from io import BytesIO
from typing import TYPE_CHECKING

from js import Intl, document, navigator
from pyodide.ffi import to_js

from cardtable._play.protocol import Detail, Text
from cardtable._web.browser import late
from cardtable._web.browser.dom import data, find_all, html, options, speech, the

if TYPE_CHECKING:
    from js import Formatter

SOURCE_LANGUAGE = "en"
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_REGION = re.compile(r"-([A-Za-z]{2}|\d{3})\b")


def languages() -> dict[str, str]:
    """Map the tag of each language in this build to its own name."""
    markups = find_all(document, "template[id^=markup-]")
    return {markup.id.removeprefix("markup-"): data(markup, "name") for markup in markups}


def language() -> str:
    return speech.language


async def switch_language(tag: str) -> None:
    """Raise OSError if the language cannot be loaded."""
    await late.load(f"language-{tag}")
    speech.language = html.lang = tag
    speech.direction = html.dir = data(the(document, f"#markup-{tag}"), "dir")


def _(message: str, /, **values: Detail) -> str:
    """Translate a message, and fill it in."""
    if not message:
        return ""  # under which a catalogue keeps its header
    return _fill(_catalogue(speech.language).gettext(message), values)


def translate(message: str) -> str:
    return _(message)


def ngettext(singular: str, plural: str, count: int, /, **values: Detail) -> str:
    message = _catalogue(speech.language).ngettext(singular, plural, abs(count))
    return _fill(message, {"count": count, **values})


def worded(remark: Text | None) -> str:
    if remark is None:
        return ""
    details = dict(remark.details)
    if remark.plural and isinstance(count := details.pop("count", None), int):
        return ngettext(remark.text, remark.plural, count, **details)
    return _(remark.text, **details)


def number(value: int) -> str:
    return _number(speech.language, value)


def signed(value: int) -> str:
    return _number(speech.language, value, signDisplay="exceptZero")


def percent(share: float) -> str:
    return _number(speech.language, round(share, 2), style="percent")


def date(milliseconds: int) -> str:
    formatter = _intl("date", speech.language, dateStyle="medium", timeStyle="short")
    return str(formatter.format(float(milliseconds)))


def listed(names: Iterable[str]) -> str:
    return _listed(speech.language, *map(isolated, names))


def _fill(message: str, values: dict[str, Detail]) -> str:
    return _PLACEHOLDER.sub(lambda found: _detail(values.get(found[1], "")), message)


def _detail(value: Detail) -> str:
    if isinstance(value, tuple):
        return listed(value)
    return number(value) if isinstance(value, int) else isolated(value)


def isolated(text: str) -> str:
    """Keep a name in one script from reordering a sentence in another."""
    return text if text.isascii() and speech.direction == "ltr" else f"\u2068{text}\u2069"


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == SOURCE_LANGUAGE:
        return gettext.NullTranslations()
    compiled = pkgutil.get_data("cardtable", f"locales/{language}/LC_MESSAGES/cardtable.mo")
    return gettext.GNUTranslations(BytesIO(compiled or b""))


@cache
def _intl(kind: str, language: str, **settings: str) -> "Formatter":
    kinds = {"date": Intl.DateTimeFormat, "list": Intl.ListFormat, "number": Intl.NumberFormat}
    region = _REGION.search(navigator.language)  # a British browser gets British dates
    locale = f"{language.partition('-')[0]}-{region[1]}" if region else language
    if language == "ar":  # its sentences have the digits that are on the cards, in every region
        locale += "-u-nu-latn"
    return kinds[kind].new(locale, options(**settings))


@lru_cache(maxsize=512)
def _listed(language: str, *names: str) -> str:
    return str(_intl("list", language).format(to_js(names)))


@lru_cache(maxsize=512)
def _number(language: str, value: float, **settings: str) -> str:
    return str(_intl("number", language, **settings).format(value))
