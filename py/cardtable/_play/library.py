"""The saved games on this device."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self

from cardtable._play.save import Save, Summary, read_revision, read_save, read_summary, write_save
from cardtable._play.storage import Storage
from cardtable._record import BadFile, GameFileError, new_id

_GAME = "game:"
_OPEN = "open"
_NEEDS_UPDATE = (
    BadFile.NEWER_VERSION,
    BadFile.UNKNOWN_GAME,
    BadFile.UNKNOWN_LEVEL,
    BadFile.UNKNOWN_RULE,
)


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A save that is damaged, or from a newer release. It is left exactly as it is."""

    slot: str
    is_newer: bool

    @classmethod
    def of(cls, slot: str, error: GameFileError) -> Self:
        return cls(slot, error.cause in _NEEDS_UPDATE)


def _place_in_list(entry: Summary | Unreadable) -> tuple[int, int]:
    if isinstance(entry, Unreadable):
        return 1, 0
    return 2 if entry.to_move is None else 0, -entry.updated


def _now() -> int:
    return time.time_ns() // 1_000_000


class Library:
    def __init__(self, storage: Storage, clock: Callable[[], int] = _now) -> None:
        self.now = clock
        self._storage = storage
        self._listed: dict[str, tuple[str, Summary | Unreadable]] = {}  # by slot, with its text
        self._last_stored = "", ""  # a revision and its text, which need not be parsed again

    @property
    def unsaved(self) -> list[str]:
        """The slots that the device has refused, and that closing the page would lose."""
        return [key.removeprefix(_GAME) for key in self._storage.unsaved()]

    @property
    def open_slot(self) -> str | None:
        """The game to return to when the page loads."""
        return self._storage.get(_OPEN)

    @open_slot.setter
    def open_slot(self, slot: str | None) -> None:
        if slot is None:
            self._storage.remove(_OPEN)
        elif slot != self.open_slot:
            self._storage.set(_OPEN, slot)

    def slots(self) -> list[str]:
        return [key.removeprefix(_GAME) for key in self._storage.keys(_GAME)]

    def text(self, slot: str) -> str | None:
        return self._storage.get(_GAME + slot)

    def put_text(self, slot: str, text: str) -> None:
        self._storage.set(_GAME + slot, text, precious=True)

    def delete(self, slot: str) -> None:
        self._storage.remove(_GAME + slot)
        self._listed.pop(slot, None)

    def _entry(self, slot: str) -> Summary | Unreadable | None:
        text = self.text(slot)
        if text is None:
            return None
        if slot not in self._listed or self._listed[slot][0] != text:
            try:
                self._listed[slot] = text, read_summary(slot, text)
            except GameFileError as error:
                self._listed[slot] = text, Unreadable.of(slot, error)
        return self._listed[slot][1]

    def entries(self) -> list[Summary | Unreadable]:
        """List the saves: unfinished games, unreadable ones, finished ones; the latest first."""
        return sorted(filter(None, map(self._entry, self.slots())), key=_place_in_list)

    def summaries(self) -> list[Summary]:
        return [entry for entry in self.entries() if isinstance(entry, Summary)]

    def load(self, slot: str) -> Save | None:
        """Replay a save, or raise GameFileError."""
        text = self.text(slot)
        if text is None:
            return None
        try:
            return read_save(slot, text)
        except GameFileError as error:
            self._listed[slot] = text, Unreadable.of(slot, error)
            raise

    def is_overtaken(self, save: Save) -> bool:
        """Tell whether another tab has written this game since we read it."""
        text = self.text(save.slot)
        if text is None or (save.revision, text) == self._last_stored:
            return False
        return read_revision(text) != save.revision

    def add(self, save: Save) -> Save:
        """Store a game in a slot of its own."""
        now = self.now()
        dated = replace(save, created=save.created or now, updated=save.updated or now)
        return self.store(replace(dated, slot=new_id()))

    def store(self, save: Save) -> Save:
        save = replace(save, revision=new_id())
        text = write_save(save)
        self.put_text(save.slot, text)
        self._last_stored = save.revision, text
        return save
