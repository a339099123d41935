"""What other layers keep on this device, each under one key: people, progress, the evening."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cardtable._play.store.storage import Storage, object_in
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
        with suppress(*_WRONG_SHAPE):
            return document.read(self._storage.get_object(_DOCUMENT + document.name))
        return document.read({})

    def put(self, document: Document[T], value: T) -> None:
        self._put(document.name, document.write(value))

    def texts(self) -> dict[str, str]:
        """Give every document by its name, those of a newer release too."""
        keys = self._storage.keys(_DOCUMENT)
        return {key.removeprefix(_DOCUMENT): self._storage.get(key) or "" for key in keys}

    def merge(self, theirs: Mapping[str, str], known: Iterable[Document[Any]]) -> None:
        """Take in another device's documents. One that we cannot merge only fills a gap."""
        by_name = {document.name: document for document in known}
        for name, text in theirs.items():
            if not (entries := object_in(text)):
                continue
            if not self._storage.get_object(_DOCUMENT + name):
                self._put(name, entries)
            elif document := by_name.get(name):
                with suppress(*_WRONG_SHAPE):
                    self.put(document, document.merge(self.get(document), document.read(entries)))

    def _put(self, name: str, entries: Mapping[str, object]) -> None:
        self._storage.set(_DOCUMENT + name, compact_json(entries))
