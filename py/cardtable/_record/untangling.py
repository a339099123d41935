"""Undoing what mail, messengers and their scanners do to a text."""

import binascii
import html
import re
from collections.abc import Callable, Iterator, Sequence
from urllib.parse import unquote

# Both are for a pattern's brackets. Persian words and emoji need the joiners.
INVISIBLE = r"\xad\u034f\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff"
JOINERS = r"\u200c\u200d\ufe00-\ufe0f"

_MOST_READINGS = 64
_MOST_CHARACTERS = 3_000_000  # in all readings together

_LAYOUT_TAG = re.compile(r"</?(?:br|wbr|p|div|span|font|pre|code|o:p)\b[^<>]*+>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,16};")
_SOFT_BREAK = re.compile(r"=[ \t]*+\r?\n")
_QUOTED_BYTES = re.compile(r"(?:=[0-9A-F]{2})+")
_MARKDOWN_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")


def readings(text: str, repairs: Sequence[Callable[[str], str]]) -> Iterator[str]:
    """Give the text, then what the repairs make of it in any order, the least changed first.

    Nobody can tell an escape from text that only looks like one, so the caller tries each.
    """
    found = [text]
    yield text
    for reading in found:  # grows on the way
        for repair in repairs:
            if len(found) >= _MOST_READINGS or sum(map(len, found)) > _MOST_CHARACTERS:
                return
            if (repaired := repair(reading)) not in found:
                found.append(repaired)
                yield repaired


def without_percent_escapes(text: str) -> str:
    return unquote(text, errors="surrogateescape")


def without_url_defense(text: str) -> str:
    """Undo Proofpoint's scanner, which writes `-23` or `*` for `#`."""
    if "urldefense.proofpoint.com/v2/" in text:
        return re.sub(r"-(?=[0-9A-F]{2})", "%", text.replace("_", "/"))
    return text.replace("*g", "#g") if "urldefense.com/v3/" in text else text


def without_quoted_printable(text: str) -> str:
    return _QUOTED_BYTES.sub(
        lambda quoted: binascii.a2b_qp(quoted[0]).decode(errors="surrogateescape"),
        _SOFT_BREAK.sub("", text),
    )


def without_html(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), _LAYOUT_TAG.sub("", text))


def without_markdown(text: str) -> str:
    return _MARKDOWN_ESCAPE.sub(r"\1", text)
