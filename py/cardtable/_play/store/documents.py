"""What other layers keep on this device, each under one key: people, progress, the evening."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cardtable._play.store.storage import Storage
from cardtable._record.text import compact_json
from cardtable._rules.refusal import Refusal

T = TypeVar("T")

_DOCUMENT = "doc:"
_WRONG_SHAPE = (ArithmeticError, AttributeError, LookupError, Refusal, TypeError, ValueError)


@dataclass(frozen=True)
class Document(Generic[T]):
    name: str
    read: Callable[[dict[str, Any]], T]  # gets {} in place of what is missing, or makes it raise
    write: Callable[[T], Mapping[str, object]]
    merge: Callable[[T, T], T]  # ours, and a backup's


class Documents:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def get(self, document: Document[T]) -> T:
        return _read(document, self._storage.get_object(_DOCUMENT + document.name))

    def put(self, document: Document[T], value: T) -> None:
        self._put(document.name, document.write(value))

    def stored(self) -> dict[str, dict[str, Any]]:
        """Give every document by its name, those of a newer release too."""
        keys = self._storage.keys(_DOCUMENT)
        return {key.removeprefix(_DOCUMENT): self._storage.get_object(key) for key in keys}

    def merge(self, theirs: Mapping[str, object], known: Iterable[Document[Any]]) -> None:
        """Take in another device's documents. One that we cannot merge only fills a gap."""
        ours, by_name = self.stored(), {document.name: document for document in known}
        for name, entries in theirs.items():
            if not isinstance(entries, dict):
                continue
            if not ours.get(name):
                self._put(name, entries)
            elif document := by_name.get(name):
                self.put(document, document.merge(self.get(document), _read(document, entries)))

    def _put(self, name: str, entries: Mapping[str, object]) -> None:
        self._storage.set(_DOCUMENT + name, compact_json(entries))


def _read(document: Document[T], entries: dict[str, Any]) -> T:
    try:
        return document.read(entries)
    except _WRONG_SHAPE:
        return document.read({})
