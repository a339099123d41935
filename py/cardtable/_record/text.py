"""From bytes that anyone may have written to plain JSON values, within limits."""

import json
import re
import zlib
from itertools import accumulate

from cardtable._record.errors import BadFile, GameFileError

DEPTH = 20
LARGEST_NUMBER = 2**53  # beyond it, JavaScript would not keep a whole number's value

_BYTE_ORDER_MARK = "\ufeff"
_HEAD = 4096  # enough of a file to tell what kind it is
_FILE_START = re.compile(r'[\ufeff\s]*+\{\s*+(?:"|$)')
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_MOST_STRAY_CONTROLS = 3
_STEP = {"[": 1, "{": 1, "]": -1, "}": -1}
_BETWEEN_BRACKETS = re.compile(r"[^\[\]{}]+")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise GameFileError(BadFile.TOO_BIG, megabytes=limit // 1_000_000)


def decode(data: str | bytes, limit: int) -> str:
    """Return the text of a file of at most `limit` bytes, in UTF-8 or UTF-16."""
    if is_binary(data):
        raise GameFileError(BadFile.NOT_A_GAME)
    try:
        return _decode(data, limit).lstrip(_BYTE_ORDER_MARK)
    except GameFileError:
        # A remark on size or Unicode helps only where the file is meant to be ours.
        head = decode_loosely(data[:_HEAD])
        if starts_as_file(head) or '"cardtable-' in head:
            raise
        raise GameFileError(BadFile.NOT_A_GAME) from None


def decode_loosely(data: str | bytes) -> str:
    """Leave what cannot be read as surrogates, which `decode` refuses if they are in the game."""
    if not isinstance(data, str):
        encoding = _encoding_of(data)
        if encoding == "utf-8":
            data = data.decode(encoding, "surrogateescape")
        else:
            data = data[: len(data) // 2 * 2].decode(encoding, "surrogatepass")
    return data.lstrip(_BYTE_ORDER_MARK)


def starts_as_file(text: str) -> bool:
    return bool(_FILE_START.match(text))


def is_binary(data: str | bytes) -> bool:
    head = decode_loosely(data[:_HEAD])
    controls = len(_CONTROL.findall(head))
    return head.startswith("%PDF-") or (
        controls > _MOST_STRAY_CONTROLS and not starts_as_file(head)
    )


def inflate(packed: bytes, limit: int) -> bytes:
    """Unpack a link's zlib stream. It knows its own end, so what follows it does no harm."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(packed, limit + 1)
    except zlib.error:
        raise GameFileError(BadFile.LINK_CUT_SHORT) from None
    check_size(len(data), limit)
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
    _as_utf8(text)
    if _ESCAPED_SURROGATE.search(text):
        _as_utf8(compact_json(value))  # the parser has joined the pairs; any left stand alone
    return value


def compact_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _decode(data: str | bytes, limit: int) -> str:
    check_size(len(data), limit)
    if isinstance(data, str):
        check_size(len(_as_utf8(data)), limit)
        return data
    try:
        return data.decode(_encoding_of(data))
    except UnicodeDecodeError:
        raise GameFileError(BadFile.NOT_UNICODE) from None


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
