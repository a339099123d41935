"""The deals whose cards have lain open in the review. Playing one of them again is practice."""

from dataclasses import replace
from typing import Any
from zlib import crc32

from cardtable._play.store.documents import Document
from cardtable._play.store.library import Library
from cardtable._play.store.save import Save
from cardtable._record import Record

_KEPT = 200  # nobody remembers a deal for longer


def _read(entries: dict[str, Any]) -> list[int]:
    return [int(deal) for deal in entries.get("deals", [])]


def _joined(earlier: list[int], later: list[int]) -> list[int]:
    return [*(deal for deal in earlier if deal not in later), *later][-_KEPT:]


SEEN_DEALS = Document("seen-deals", _read, lambda deals: {"deals": deals}, _joined)


def note_seen(library: Library, record: Record) -> None:
    documents = library.documents
    documents.put(SEEN_DEALS, _joined(documents.get(SEEN_DEALS), [_checksum(record)]))


def practice_if_seen(library: Library, save: Save) -> Save:
    """Look at a game that is about to be played, however it came to be here."""
    record = save.record
    if record.position.to_move is None or record.seen_deal:
        return save
    if _checksum(record) not in library.documents.get(SEEN_DEALS):
        return save
    return library.store(replace(save, record=record.as_seen_deal()))


def _checksum(record: Record) -> int:
    return crc32(repr(sorted(record.deal.items())).encode())
