"""Taking typed values out of a JSON object, and forgiving the way that words are spelled."""

from collections.abc import Collection
from typing import Any, TypeVar

from cardtable._record.errors import BadFile, GameFileError
from cardtable._record.text import compact_json

T = TypeVar("T")


def plain(word: str) -> str:
    """Spell a fixed word as it is written: in lower case, with no spaces."""
    return "".join(word.split()).lower()


def typed(key: str, value: object, kind: type[T]) -> T:
    if not isinstance(value, kind) or (isinstance(value, bool) and kind is not bool):
        raise GameFileError(BadFile.WRONG_TYPE, key=key, value=_quoted(value))
    return value


def wrong_value(key: str, value: object) -> GameFileError:
    return GameFileError(BadFile.WRONG_VALUE, key=key, value=_quoted(value))


def _quoted(value: object) -> str:
    try:
        return compact_json(value)
    except (TypeError, ValueError):  # a Python caller can hand in more than JSON has
        return type(value).__name__


class Entries:
    """A JSON object: the keys that we know, and the extras that we only pass on."""

    def __init__(self, name: str, value: object, known: Collection[str]) -> None:
        given: dict[Any, object] = typed(name, value, dict)
        self.known: dict[str, object] = {}
        self.extras: dict[str, object] = {}
        for key, entry in given.items():
            word = plain(typed(name, key, str))
            # "Moves" stands for "moves", but next to it, it is some other program's key.
            if word not in known or (word != key and word in given):
                self.extras[key] = entry
            elif word in self.known:
                raise GameFileError(BadFile.KEY_TWICE, key=word)
            else:
                self.known[word] = entry

    def required(self, key: str, kind: type[T]) -> T:
        if key not in self.known:
            raise GameFileError(BadFile.MISSING, key=key)
        return typed(key, self.known[key], kind)

    def optional(self, key: str, kind: type[T]) -> T | None:
        return self.required(key, kind) if key in self.known else None

    def words(self, key: str) -> tuple[str, ...]:
        return tuple(plain(typed(key, word, str)) for word in self.required(key, list))
