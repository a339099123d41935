"""The saved games on this device."""

import time
from collections.abc import Callable
from dataclasses import replace

from cardtable._play.store.save import Save, read_revision, read_save, read_summary, write_save
from cardtable._play.store.storage import Storage
from cardtable._play.store.summary import Summary, Unreadable
from cardtable._record import GameFileError, new_id

_GAME = "game:"
_OPEN = "open"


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
        self._listed: dict[str, tuple[str, Summary | Unreadable]] = {}  # by id, with its text
        self._last_stored = "", ""  # a revision and its text, which need not be parsed again

    @property
    def unsaved(self) -> list[str]:
        """The saves that the device has refused, and that closing the page would lose."""
        return [key.removeprefix(_GAME) for key in self._storage.unsaved()]

    @property
    def open_save(self) -> str | None:
        """The game to return to when the page loads."""
        return self._storage.get(_OPEN)

    @open_save.setter
    def open_save(self, save_id: str | None) -> None:
        if save_id is None:
            self._storage.remove(_OPEN)
        elif save_id != self.open_save:
            self._storage.set(_OPEN, save_id)

    def save_ids(self) -> list[str]:
        return [key.removeprefix(_GAME) for key in self._storage.keys(_GAME)]

    def text(self, save_id: str) -> str | None:
        return self._storage.get(_GAME + save_id)

    def put_text(self, save_id: str, text: str) -> None:
        self._storage.set(_GAME + save_id, text, precious=True)

    def delete(self, save_id: str) -> None:
        self._storage.remove(_GAME + save_id)
        self._listed.pop(save_id, None)

    def _entry(self, save_id: str) -> Summary | Unreadable | None:
        text = self.text(save_id)
        if text is None:
            return None
        if save_id not in self._listed or self._listed[save_id][0] != text:
            try:
                self._listed[save_id] = text, read_summary(save_id, text)
            except GameFileError as error:
                self._listed[save_id] = text, Unreadable(save_id, error.needs_update)
        return self._listed[save_id][1]

    def entries(self) -> list[Summary | Unreadable]:
        """List the saves: unfinished games, unreadable ones, finished ones; the latest first."""
        return sorted(filter(None, map(self._entry, self.save_ids())), key=_place_in_list)

    def summaries(self) -> list[Summary]:
        return [entry for entry in self.entries() if isinstance(entry, Summary)]

    def load(self, save_id: str) -> Save | None:
        """Replay a save, or raise GameFileError."""
        text = self.text(save_id)
        if text is None:
            return None
        try:
            return read_save(save_id, text)
        except GameFileError as error:
            self._listed[save_id] = text, Unreadable(save_id, error.needs_update)
            raise

    def is_overtaken(self, save: Save) -> bool:
        """Tell whether another tab has written this game since we read it."""
        text = self.text(save.save_id)
        if text is None or (save.revision, text) == self._last_stored:
            return False
        return read_revision(text) != save.revision

    def add(self, save: Save) -> Save:
        """Store a game under an id of its own."""
        now = self.now()
        dated = replace(save, created=save.created or now, updated=save.updated or now)
        return self.store(replace(dated, save_id=new_id()))

    def store(self, save: Save) -> Save:
        save = replace(save, revision=new_id())
        text = write_save(save)
        self.put_text(save.save_id, text)
        self._last_stored = save.revision, text
        return save
