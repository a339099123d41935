"""A game in a link: the app's address, `#g1=`, and the compressed file."""

import base64
import re
import zlib

from cardtable._record.errors import BadFile, GameFileError
from cardtable._record.reader import FILE_LIMIT, loads
from cardtable._record.record import Record
from cardtable._record.text import check_size, compact_json
from cardtable._record.writer import to_json

_VERSION = 1
_LINK = re.compile(r"(?:#|%23)g([1-9][0-9]{0,8})(?:=|%3[dD]|$)([A-Za-z0-9_-]*)")
# What mail and messengers put into a long line: breaks, quote marks, invisible hints.
_WRAPPING = re.compile(r"[\s>\xad\u200b-\u200f\u2060]+")


def to_link(address: str, record: Record) -> str:
    page = address.partition("#")[0].partition("?")[0]
    packed = zlib.compress(compact_json(to_json(record)).encode(), level=9)
    return f"{page}#g{_VERSION}={base64.urlsafe_b64encode(packed).decode().rstrip('=')}"


def has_link(text: str) -> bool:
    """Tell a message with a link from a game file, which may well mention one."""
    return not text.lstrip("\ufeff \t\r\n").startswith("{") and bool(_links_in(text))


def from_link(text: str) -> Record:
    """Read the last link in a message: in a copied chat, that is the newest."""
    links = _links_in(text)
    if not links:
        raise GameFileError(BadFile.NO_LINK)
    version, payload = links[-1]
    if int(version) > _VERSION:
        raise GameFileError(BadFile.NEWER_VERSION, version=int(version))
    return loads(_inflate(payload))


def _links_in(text: str) -> list[tuple[str, str]]:
    return _LINK.findall(_WRAPPING.sub("", text))


def _inflate(payload: str) -> bytes:
    """Unpack a file. The stream knows its own end, so words that follow it do no harm."""
    whole_bytes = payload[:-1] if len(payload) % 4 == 1 else payload
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(base64.urlsafe_b64decode(f"{whole_bytes}=="), FILE_LIMIT + 1)
    except zlib.error:
        raise GameFileError(BadFile.LINK_CUT_SHORT) from None
    check_size(len(data), FILE_LIMIT)
    if not inflater.eof:
        raise GameFileError(BadFile.LINK_CUT_SHORT)
    return data
