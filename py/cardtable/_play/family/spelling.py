"""When two names are the same name."""

import unicodedata
from functools import lru_cache

from cardtable._record import shown_name

# Arabic keyboards have another yeh and kaf than Persian ones, and other digits. A tatweel only
# stretches a word.
_LOOK_ALIKE = str.maketrans("يىك٠١٢٣٤٥٦٧٨٩ı’", "ییک۰۱۲۳۴۵۶۷۸۹i'", "ـ\u034f")

# What the first release called those who typed no name. Its files do not say that they had not.
_GIVEN_BY_THE_FIRST_RELEASE = (
    ("Fox", "Róka", "روباه"),
    ("Panda", "پاندا"),
    ("Frog", "Béka", "قورباغه"),
    ("Rabbit", "Nyuszi", "خرگوش"),
    ("Lion", "Oroszlán", "شیر"),
    ("Penguin", "Pingvin", "پنگوئن"),
    ("Pig", "Malac", "خوک"),
    ("Koala", "کوالا"),
)


@lru_cache(maxsize=256)
def folded(name: str) -> str:
    """Spell a name so that all that look like it are equal. Accents still count."""
    seen = "".join(filter(_is_seen, shown_name(name)))
    lower = unicodedata.normalize("NFKC", seen).replace("İ", "i").casefold()
    return " ".join(unicodedata.normalize("NFKC", lower.translate(_LOOK_ALIKE)).split())


def picture_called(name: str) -> int | None:
    """Find the picture that this is the name of, in any language of the first release."""
    for token, names in enumerate(_GIVEN_BY_THE_FIRST_RELEASE):
        if folded(name) in map(folded, names):
            return token
    return None


def _is_seen(character: str) -> bool:
    return unicodedata.category(character) != "Cf" and not "\ufe00" <= character <= "\ufe0f"
