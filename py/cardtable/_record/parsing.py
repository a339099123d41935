"""Turns bytes from anywhere into checked JSON values, or raises the reason for refusing them."""

import json
import re
import zlib
from collections.abc import Collection
from itertools import accumulate
from typing import Any, TypeVar

from cardtable._rules.refusal import N_, Cause, Refusal

T = TypeVar("T")


class GameFileError(Refusal):
    """This is not a game that this release can open."""

    @property
    def needs_update(self) -> bool:
        """Whether it seems to come from a newer release, and not to be damaged."""
        reasons = [detail for detail in self.details.values() if isinstance(detail, Refusal)]
        return any(refusal.cause.needs_update for refusal in (self, *reasons))


class BadFile(Cause):
    TOO_BIG = N_("The file is larger than {megabytes} MB.")
    TOO_DEEP = N_("The file is nested deeper than {most} levels.")
    NOT_UNICODE = N_("The file is not valid Unicode text.")
    EMPTY = N_("The file is empty.")
    NOT_A_GAME = N_("This is not a Cardtable game.")
    DAMAGED = N_("The file is cut short or damaged at line {line}.")
    KEY_TWICE = N_("The entry “{key}” is given twice.")
    BAD_NUMBER = N_("The number {number} is too large or not finite.")

    MISSING = N_("The entry “{key}” is missing.")
    WRONG_TYPE = N_("The entry “{key}” holds the wrong type of value: {value}.")
    WRONG_VALUE = N_("The entry “{key}” cannot be {value} in this game.")
    BAD_NAME = N_("A name must have 1 to {most} characters, and no control characters.")
    BAD_HEAD_START = N_("A head start must give each player a whole number from 0 to {most}.")
    TOO_MANY_EXTRAS = N_("The file holds more than {kilobytes} kB of extra entries.")
    # Translators: {reason} is a whole sentence.
    ILLEGAL_MOVE = N_("Move {number} cannot be played: {reason}")

    NEWER_VERSION = N_("This needs the newer format version {version}, so update the app.")

    NO_LINK = N_("There is no link to a game in this text.")
    LINK_CUT_SHORT = N_("The link is cut short or damaged, so ask for the game as a file.")
    TEXT_DAMAGED = N_("The game’s text is cut short or damaged, so ask for it as a file.")
    # Translators: an app replaced the "straight" quotation marks that the text needs.
    CURLY_QUOTES = N_("Curly quotes have spoilt the game’s text, so ask for it as a file.")
    RICH_TEXT = N_("The game was saved as formatted text (RTF), so ask for it as a link.")


DEPTH = 20
LARGEST_NUMBER = 2**53  # beyond it, JavaScript would not keep a whole number's value

_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}
_BETWEEN_BRACKETS = re.compile(r"[^\[\]{}]+")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def decode(data: str | bytes, limit: int) -> str:
    """The text of a file of at most `limit` bytes.

    A byte that is not UTF-8 becomes a lone surrogate. `parse_json` refuses those, so they do harm
    only within the game, and not in the words around it.
    """
    raw = data.encode(errors="surrogatepass") if isinstance(data, str) else data
    if len(raw) > limit:
        raise _if_ours(raw, _too_big(limit))
    try:
        text = (
            data
            if isinstance(data, str)
            else raw.decode(json.detect_encoding(raw), "surrogateescape")
        )
    except UnicodeDecodeError:
        raise _if_ours(raw, GameFileError(BadFile.NOT_UNICODE)) from None
    return text.lstrip("\ufeff")


def _if_ours(raw: bytes, refusal: GameFileError) -> GameFileError:
    """Return this refusal for a file that looks like ours, and "not a game" for a photo."""
    is_ours = re.search(rb"cardtable-|#g\d=[\w-]{20}", raw.replace(b"\0", b""))
    return refusal if is_ours else GameFileError(BadFile.NOT_A_GAME)


def _too_big(limit: int) -> GameFileError:
    return GameFileError(BadFile.TOO_BIG, megabytes=limit // 1_000_000)


def inflate(packed: bytes, limit: int) -> bytes:
    """Unpack a link's zlib stream. It knows its own end, so what follows it does no harm."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(packed, limit + 1)
    except zlib.error:
        raise GameFileError(BadFile.LINK_CUT_SHORT) from None
    if len(data) > limit:
        raise _too_big(limit)
    if not inflater.eof:
        raise GameFileError(BadFile.LINK_CUT_SHORT)
    return data


def parse_json(text: str, depth: int = DEPTH) -> object:
    """Parse JSON, and refuse all that two parsers might read differently."""
    if not text.strip():
        raise GameFileError(BadFile.EMPTY)
    # Python's parser recurses, and a browser's stack is small.
    if _is_deeper(text, depth):
        raise GameFileError(BadFile.TOO_DEEP, most=depth)
    try:
        value = json.loads(
            text,
            object_pairs_hook=_without_repeats,
            parse_int=_whole_number,
            parse_float=_number,
            parse_constant=_number,
        )
    except json.JSONDecodeError as error:
        if text.lstrip().startswith("{") or '"cardtable-' in text:
            raise GameFileError(BadFile.DAMAGED, line=error.lineno) from None
        raise GameFileError(BadFile.NOT_A_GAME) from None
    _check_unicode(text)
    if _ESCAPED_SURROGATE.search(text):
        _check_unicode(compact_json(value))  # the parser has joined the pairs; the rest stand alone
    return value


def compact_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _check_unicode(text: str) -> None:
    try:
        text.encode()
    except UnicodeEncodeError:
        raise GameFileError(BadFile.NOT_UNICODE) from None


def _is_deeper(text: str, depth: int) -> bool:
    unescaped = text.replace("\\\\", "").replace('\\"', "")
    outside_strings = "".join(unescaped.split('"')[::2])
    brackets = _BETWEEN_BRACKETS.sub("", outside_strings)
    return any(level > depth for level in accumulate(map(_STEP.__getitem__, brackets)))


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    entries: dict[str, object] = {}
    for key, value in pairs:
        if key in entries:
            raise GameFileError(BadFile.KEY_TWICE, key=key)
        entries[key] = value
    return entries


def _number(digits: str) -> float:
    number = float(digits)
    if not abs(number) <= LARGEST_NUMBER:  # put this way round, it catches NaN too
        raise GameFileError(BadFile.BAD_NUMBER, number=digits)
    return number


def _whole_number(digits: str) -> int:
    # float() takes any length, where int() raises, but it rounds.
    if int(_number(digits)) != int(digits):
        raise GameFileError(BadFile.BAD_NUMBER, number=digits)
    return int(digits)


def plain(word: str) -> str:
    """A key, card or move as Cardtable writes it: in lower case, with no spaces."""
    return "".join(word.split()).lower()


def typed(key: str, value: object, kind: type[T]) -> T:
    """The value of `key`, if it is of this type. `True` does not count as a number."""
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
