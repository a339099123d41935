"""What the device keeps besides games: documents, such as the people, and its settings."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar, cast

from cardtable._play.store import migrate
from cardtable._play.store.device import ASIDE, DOCUMENT, SAVE_DEPTH, Storage, key_aside
from cardtable._record import GameFileError
from cardtable._record.parsing import compact_json, parse_json, typed

T = TypeVar("T")
K = TypeVar("K")
_Member = TypeVar("_Member", str, int)
Json: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Document(Generic[T]):
    """A value under one key. It is shared between its readers, so nobody changes it in place."""

    name: str
    read: Callable[[Json], T]  # {} gives the empty value; anything wrong raises GameFileError
    write: Callable[[T], Mapping[str, object]]  # with a `version`, unless that is 1
    merge: Callable[[T, T], T]  # commutative, associative and idempotent


def union(ours: Mapping[K, T], theirs: Mapping[K, T], join: Callable[[T, T], T]) -> dict[K, T]:
    """Merge two mappings, in the order of their keys. `join` merges the values that both have."""
    both = {key: join(ours[key], theirs[key]) for key in ours.keys() & theirs.keys()}
    return dict(sorted({**ours, **theirs, **both}.items()))


def _growing_set(name: str, key: str, kind: type[_Member]) -> Document[frozenset[_Member]]:
    def read(stored: Json) -> frozenset[_Member]:
        return frozenset(typed(key, each, kind) for each in typed(key, stored.get(key, []), list))

    return Document(name, read, lambda members: {key: sorted(members)}, frozenset.union)


# The ids of the games after which an evening was ended.
EVENINGS = _growing_set("evenings", "ended_with", str)
# The checksums of the deals that have been shown with all cards open.
SEEN_DEALS = _growing_set("seen-deals", "deals", int)


class Documents:
    """Reads, writes and merges documents. An unreadable text is put aside, not overwritten."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._last_read: dict[str, tuple[str, Any, bool]] = {}
        self.has_put_aside = False  # until the player has been told

    def get(self, document: Document[T]) -> T:
        """Return the stored value, or as much of it as can be read."""
        return self._current(document)[0]

    def put(self, document: Document[T], value: T) -> None:
        key = DOCUMENT + document.name
        if not self._current(document)[1]:
            old = self._storage.get(key) or ""
            self._storage.set(key_aside(key, old), old, precious=True)
            self.has_put_aside = True
        self._storage.set(key, compact_json(document.write(value)), precious=True)

    def texts(self) -> dict[str, str]:
        """Return every document by its name, also those put aside and those of newer releases."""
        keys = self._storage.keys(DOCUMENT)
        return {key.removeprefix(DOCUMENT): self._storage.get(key) or "" for key in keys}

    def tidy(self, known: Iterable[Document[Any]]) -> None:
        """Put aside what cannot be read, and merge back what has been put aside and now can."""
        keys = self._storage.keys(DOCUMENT)
        for document in known:
            value, is_whole = self._current(document)
            if not is_whole:
                self.put(document, value)
            for key in keys:
                if not key.startswith(DOCUMENT + document.name + ASIDE):
                    continue
                value, is_whole = _read(document, self._storage.get(key) or "{}")
                if is_whole:
                    self._merge(document, value)
                    self._storage.remove(key)

    def take_in(self, theirs: Mapping[str, str], known: Iterable[Document[Any]]) -> None:
        """Merge another device's documents. What this release cannot read is kept as it is."""
        by_name = {document.name: document for document in known}
        for name, text in migrate.documents(theirs).items():
            key = DOCUMENT + name
            if document := by_name.get(name.partition(ASIDE)[0]):
                value, is_whole = _read(document, text)
                self._merge(document, value)
                if is_whole:
                    continue
            if document or self._storage.get(key) not in (None, text):
                key = key_aside(key, text)
            if self._storage.get(key) is None and self._storage.has_room(len(key + text)):
                self._storage.set(key, text)

    def _merge(self, document: Document[T], theirs: T) -> None:
        ours = self.get(document)
        if document.write(merged := document.merge(ours, theirs)) != document.write(ours):
            self.put(document, merged)

    def _current(self, document: Document[T]) -> tuple[T, bool]:
        text = self._storage.get(DOCUMENT + document.name) or "{}"
        last = self._last_read.get(document.name)
        if last is None or last[0] != text:
            last = self._last_read[document.name] = (text, *_read(document, text))
        return last[1:]


def _read(document: Document[T], text: str) -> tuple[T, bool]:
    """Return what can be read of a text, and whether that is all of it."""

    def is_readable(entries: object) -> bool:
        try:
            document.read(typed(document.name, entries, dict))
        except GameFileError:
            return False
        return True

    stored: Json = {}
    try:
        stored = typed(document.name, parse_json(text, SAVE_DEPTH), dict)
        newest = document.write(document.read({})).get("version", 1)
        if typed("version", stored.get("version", 1), int) > cast("int", newest):
            return document.read({}), False
        stored = migrate.document(document.name, stored)
        return document.read(stored), True
    except GameFileError:
        part = _readable_part(stored, is_readable)
        return document.read(part if is_readable(part) else {}), False


def _readable_part(entries: Json, is_readable: Callable[[Json], bool]) -> Json:
    """Drop the entries that spoil a JSON object, so that one child's damage costs no other's."""
    kept: Json = {}
    version = {key: entries[key] for key in ("version",) if key in entries}
    for key, value in entries.items():

        def fits(part: object, key: str = key) -> bool:
            return is_readable(version | {key: part})

        if fits(value):
            kept[key] = value
        elif isinstance(value, dict) and fits(part := _readable_part(value, fits)):
            kept[key] = part
    return kept


# Settings

_SETTINGS = "settings"
_VERSION = 1


class _Setting(Generic[T]):
    """One setting. Writing it keeps the others, which another tab or release may have set."""

    def __init__(self, default: T) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, settings: "Settings", owner: type) -> T:
        value = settings.stored().get(self._name)
        return value if isinstance(value, type(self._default)) else self._default

    def __set__(self, settings: "Settings", value: T) -> None:
        settings.store(settings.stored() | {self._name: value})


class Settings:
    """The player's choices. Reading or setting an attribute reads or writes storage."""

    language = _Setting("")  # empty: follow the browser
    theme = _Setting("")  # light or dark; empty: follow the browser
    sound = _Setting(default=True)
    aloud = _Setting(default=False)
    fast = _Setting(default=False)
    flat = _Setting(default=False)
    learned = _Setting[list[object]]([])  # games that no longer need their lesson offered
    setups = _Setting[dict[str, object]]({})  # the last set-up of each game

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self._last_read: tuple[str | None, Json] = None, {}

    def mark_learned(self, game: str) -> None:
        if game not in self.learned:
            self.learned = [*self.learned, game]

    def stored(self) -> Json:
        if (text := self.storage.get(_SETTINGS)) != self._last_read[0]:
            self._last_read = text, migrate.settings(self.storage.get_object(_SETTINGS))
        return self._last_read[1]

    def store(self, entries: Json) -> None:
        self.storage.set(_SETTINGS, json.dumps({"version": _VERSION, **entries}))

    def take_in(self, theirs: Json) -> None:
        """Take another device's settings where this one has made no choice of its own."""
        merged = dict(self.stored())
        for name, value in migrate.settings(theirs).items():
            match merged.setdefault(name, value), value:
                case list(ours), list(more):
                    merged[name] = ours + [each for each in more if each not in ours]
                case dict(ours), dict(more):
                    merged[name] = more | ours
        if merged != self.stored():
            self.store(merged)
