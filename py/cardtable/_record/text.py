"""From bytes that anyone may have written to plain JSON values, within limits."""

import json
import re
from itertools import accumulate

from cardtable._record.errors import BadFile, GameFileError

LARGEST_NUMBER = 2**53  # beyond it, JavaScript would not keep a whole number's value

_BYTE_ORDER_MARK = "\ufeff"
_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}
_BETWEEN_BRACKETS = re.compile(r"[^\[\]{}]+")
_MAYBE_SURROGATE = re.compile(r"[\ud800-\udfff]|\\u[dD][89a-fA-F]")


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise GameFileError(BadFile.TOO_BIG, megabytes=limit // 1_000_000)


def decode(data: str | bytes, limit: int) -> str:
    """Return the text of a file of at most `limit` bytes, in UTF-8 or UTF-16."""
    check_size(len(data), limit)
    if isinstance(data, str):
        check_size(len(_as_utf8(data)), limit)
        return data.lstrip(_BYTE_ORDER_MARK)
    try:
        return data.decode(_encoding_of(data)).lstrip(_BYTE_ORDER_MARK)
    except UnicodeDecodeError:
        raise GameFileError(BadFile.NOT_UNICODE) from None


def parse_json(text: str, depth: int = 20) -> object:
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
    if _MAYBE_SURROGATE.search(text):
        _as_utf8(compact_json(value))  # the parser has joined the pairs; any left stand alone
    return value


def compact_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _as_utf8(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:
        raise GameFileError(BadFile.NOT_UNICODE) from None


def _encoding_of(data: bytes) -> str:
    # JSON starts with an ASCII character, so without a mark a zero byte gives UTF-16 away.
    if data.startswith((b"\xfe\xff", b"\0")):
        return "utf-16-be"
    if data.startswith(b"\xff\xfe") or data[1:2] == b"\0":
        return "utf-16-le"
    return "utf-8"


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
    # float() copes with any length but rounds, so both have their say.
    if int(_number(digits)) != int(digits):
        raise GameFileError(BadFile.BAD_NUMBER, number=digits)
    return int(digits)
