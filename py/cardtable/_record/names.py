"""A player's name as it may be shown. The file keeps it as it is."""

import re
import unicodedata

# Embeddings, overrides and isolates: a name needs none, and one left open reaches beyond it.
_TURNING = re.compile(r"[\u202a-\u202e\u2066-\u2069]")
_NEW_PARAGRAPH = re.compile(r"[\u2028\u2029]")  # ends the isolate that a sentence puts a name in
# Letters, symbols and unassigned code points that fonts draw as nothing.
_INKLESS = re.compile(
    r"[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\ufffc\U0001d159\U000e0000-\U000e0fff]"
)


def shown_name(name: str) -> str:
    """Drop what could turn the words around a name round. One that would look blank gives ""."""
    if name.isascii() and name.isalnum():  # as most are, and each move asks
        return name
    shown = _NEW_PARAGRAPH.sub(" ", _TURNING.sub("", name)).strip()
    return shown if any(map(_has_ink, shown)) else ""


def _has_ink(character: str) -> bool:
    blank = unicodedata.category(character) in ("Cc", "Cf", "Mn", "Me", "Zs")
    return not blank and not _INKLESS.match(character)
