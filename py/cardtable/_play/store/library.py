"""The games on this device: saved, counted, cleared and recently deleted ones."""

import re
import time
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from random import Random
from typing import Any, NamedTuple, TypeVar

from cardtable._play.store import migrate
from cardtable._play.store.device import Storage, object_in
from cardtable._play.store.documents import Documents, Settings
from cardtable._play.store.save import (
    Entry,
    Save,
    Summary,
    Unreadable,
    looks_finished,
    read_entry,
    read_result,
    read_revision,
    read_save,
    write_result,
    write_save,
)
from cardtable._record import GameFileError, Player, new_id
from cardtable._record.parsing import compact_json

T = TypeVar("T")

DAY = 24 * 60 * 60 * 1000
DAYS_KEPT = 30  # for a deleted game
KEPT_WHOLE = 50  # finished games that clearing leaves alone
RESERVE = 200_000  # characters, or about a hundred games

GAME = "game:"
COUNTED = "counted:"
CLEARED = "cleared:"
_DELETED = "deleted:"
_DAMAGED = "damaged"
_DAYS = "days"
_OPEN = "open"
_DATED = re.compile(r"([0-9]{1,15}) (.*)", re.DOTALL)


class Deleted(NamedTuple):
    entry: Entry
    text: str
    days_left: int


class Crowding(Enum):
    """What leaves the device short of room."""

    OLD_GAMES = auto()  # and they can be cleared
    GAMES = auto()  # unfinished, recent, unreadable or deleted ones
    OTHER_APPS = auto()  # on the same host
    BLOCKED = auto()  # the browser stores nothing for this site


def now() -> int:
    return time.time_ns() // 1_000_000


class Library:
    """All that one tab reads and stores. Every call looks at storage, which other tabs share."""

    def __init__(
        self, storage: Storage, clock: Callable[[], int] = now, random: Random | None = None
    ) -> None:
        self.storage, self.now, self.random = storage, clock, random or Random()
        migrate.device(storage, self.random)
        self.documents, self.settings = Documents(storage), Settings(storage)
        self._read: dict[str, tuple[str, Entry]] = {}  # by key: a text, and what it was read as
        self._lists: dict[str, tuple[object, list[Any]]] = {}  # by name, with storage's version
        self._last_stored = "", ""  # a revision and its text, which need not be parsed again
        self._damaged = storage.get_object(_DAMAGED)  # keys whose summaries hide their damage

    def new_id(self) -> str:
        return new_id(self.random)

    @property
    def unsaved(self) -> list[str]:
        """What the device has refused, and closing the page would lose: save ids and other keys."""
        return [key.removeprefix(GAME) for key in self.storage.unsaved()]

    @property
    def open_save(self) -> str | None:
        """The game to return to when the page loads."""
        return self.storage.get(_OPEN)

    @open_save.setter
    def open_save(self, save_id: str | None) -> None:
        if save_id is None:
            self.storage.remove(_OPEN)
        elif save_id != self.open_save:
            self.storage.set(_OPEN, save_id)

    # One game

    def add(self, save: Save) -> Save:
        """Store a game under a new save id."""
        at = self.now()
        dated = replace(save, created=save.created or at, updated=save.updated or at)
        return self.store(replace(dated, save_id=self.new_id()))

    def store(self, save: Save) -> Save:
        save = replace(save, revision=self.new_id())
        text = write_save(save)
        self.put_text(save.save_id, text)
        self._last_stored = save.revision, text
        return save

    def load(self, save_id: str) -> Save | None:
        """Replay a save, or raise GameFileError. A summary that disagrees is rebuilt."""
        if (text := self.text(save_id)) is None:
            return None
        try:
            save = read_save(save_id, text)
        except GameFileError:
            if isinstance(self.summary(save_id), Summary):
                self._note_damage(GAME + save_id)
            raise
        if self.summary(save_id) != save.summary():
            self.put_text(save_id, write_save(save))
        return save

    def load_if_readable(self, save_id: str) -> Save | None:
        with suppress(GameFileError):
            return self.load(save_id)
        return None

    def is_overtaken(self, save: Save) -> bool:
        """Tell whether another tab has written this game since we read it."""
        text = self.text(save.save_id)
        if text is None or (save.revision, text) == self._last_stored:
            return False
        return read_revision(text) != save.revision

    def text(self, save_id: str) -> str | None:
        return self.storage.get(GAME + save_id)

    def put_text(self, save_id: str, text: str) -> None:
        self.storage.set(GAME + save_id, text, precious=True)

    def discard(self, save_id: str) -> None:
        """Remove a save that nobody will miss. It does not go to the recently deleted ones."""
        self.storage.remove(GAME + save_id)

    def store_counted(
        self,
        *,
        game: str,
        players: Sequence[Player],
        scores: Sequence[int],
        head_start: Sequence[int],
        deck_size: int,
        cards: Mapping[str, object],
        save_id: str | None = None,
    ) -> Summary:
        """Store the result of a game with real cards. With a save id, correct that one."""
        save_id = save_id or self.new_id()
        old = self._entry(COUNTED + save_id)
        summary = Summary(
            save_id=save_id,
            updated=old.updated if isinstance(old, Summary) else self.now(),
            id=save_id,
            game=game,
            players=tuple(players),
            move_count=0,
            to_move=None,
            scores=tuple(scores),
            practice=False,
            head_start=tuple(head_start) or (0,) * len(players),
            deck_size=deck_size,
            here=frozenset(range(len(players))),
            cards=cards,
            corrections=old.corrections + 1 if isinstance(old, Summary) else 0,
        )
        self.storage.set(COUNTED + save_id, write_result(summary), precious=True)
        return summary

    def _note_damage(self, key: str) -> None:
        still_here = filter(self.storage.get, self.storage.get_object(_DAMAGED))
        self._damaged = dict.fromkeys([*still_here, key], True)
        self.storage.set(_DAMAGED, compact_json(self._damaged))
        self._read.pop(key, None)

    # Lists

    def summary(self, save_id: str) -> Entry | None:
        """Return what the list says of a saved or a counted game."""
        return self._entry(GAME + save_id) or self._entry(COUNTED + save_id)

    def save_ids(self) -> list[str]:
        return [key.removeprefix(GAME) for key in self.storage.keys(GAME)]

    def entries(self) -> list[Entry]:
        """List unfinished games, unreadable ones and finished ones, each the latest first."""
        return self._listed("entries", lambda: self._entries(self.storage.keys(GAME, COUNTED)))

    def summaries(self) -> list[Summary]:
        """List the saves that can be opened, in the same order."""
        readable = (entry for entry in self.entries() if isinstance(entry, Summary))
        return [summary for summary in readable if not summary.is_counted]

    def unfinished(self) -> list[Summary]:
        """List the unfinished games, the latest first. It is quick: no finished one is parsed."""

        def read() -> list[Summary]:
            keys, text = self.storage.keys(GAME), self.storage.get
            entries = self._entries(key for key in keys if not looks_finished(text(key) or ""))
            return [e for e in entries if isinstance(e, Summary) and e.to_move is not None]

        return self._listed("unfinished", read)

    def latest(self) -> Summary | None:
        """Return the unfinished game that was played last."""
        return next(iter(self.unfinished()), None)

    def finished(self) -> list[Summary]:
        """List the finished games, the latest first, with counted and cleared ones."""

        def read() -> list[Summary]:
            entries = self._entries(self.storage.keys(GAME, COUNTED, CLEARED))
            over = [each for each in entries if isinstance(each, Summary) and each.to_move is None]
            whole = {summary.outcome for summary in over if not summary.cleared}
            return [each for each in over if not (each.cleared and each.outcome in whole)]

        return self._listed("finished", read)

    def read_ahead(self) -> Generator[None, None, None]:
        """Read every game, one a step, so that the next list comes at once."""
        for key in self.storage.keys(GAME, COUNTED, CLEARED):
            self._entry(key)
            yield

    def _listed(self, name: str, read: Callable[[], list[T]]) -> list[T]:
        """Return a list, and read it again only if storage has changed: every tap asks."""
        version = self.storage.version
        if version is None or name not in self._lists or self._lists[name][0] != version:
            self._lists[name] = version, read()
        return list(self._lists[name][1])

    def _entries(self, keys: Iterable[str]) -> list[Entry]:
        return sorted(filter(None, map(self._entry, keys)), key=place_in_list)

    def _entry(self, key: str) -> Entry | None:
        if (text := self.storage.get(key)) is None:
            self._read.pop(key, None)
            return None
        if key not in self._read or self._read[key][0] != text:
            read = read_entry if key.startswith(GAME) else read_result
            save_id = key.partition(":")[2]
            try:
                if key in self._damaged:
                    read_save(save_id, text)
                self._read[key] = text, read(save_id, text)
            except GameFileError as error:
                self._read[key] = text, Unreadable(save_id, error.needs_update)
        return self._read[key][1]

    # Recently deleted

    def delete(self, save_id: str) -> None:
        """Move a saved or a counted game to the recently deleted ones."""
        for key in (GAME + save_id, COUNTED + save_id):
            if (text := self.storage.get(key)) is not None:
                # In this order, a full device gives the room to a game that waits to be saved.
                self.storage.remove(key)
                since = max(self.now(), self._days_of_use()[0])
                self.storage.set(_DELETED + save_id, f"{since} {text}")

    def has_deleted(self) -> bool:
        return bool(self._listed("deleted keys", lambda: self.storage.keys(_DELETED)))

    def deleted(self) -> list[Deleted]:
        """List the deleted games, the last deleted first."""

        def read(save_id: str, since: int, text: str) -> Deleted:
            entry = (read_result if "cards" in object_in(text) else read_entry)(save_id, text)
            return Deleted(entry, text, max(1, DAYS_KEPT - max(0, self.now() - since) // DAY))

        def read_all() -> list[Deleted]:
            kept = sorted(self._deleted().items(), key=lambda item: -item[1][0])
            return [read(save_id, *dated) for save_id, dated in kept]

        return self._listed("deleted", read_all)

    def forget(self, save_id: str) -> None:
        """Drop a deleted game for good."""
        self.storage.remove(_DELETED + save_id)

    def forget_old(self) -> None:
        """Drop the games whose time was up on two days of use, since one day's clock may lie."""
        today, (earlier, last) = self.now(), self._days_of_use()
        if abs(today - last) >= DAY:  # not just the next date, which one evening may reach
            earlier = last
            self.storage.set(_DAYS, compact_json({"earlier": earlier, "last": today}))
        kept = self._deleted()
        for key in self.storage.keys(_DELETED):
            save_id = key.removeprefix(_DELETED)
            if save_id not in kept or min(earlier, today) - kept[save_id][0] >= DAYS_KEPT * DAY:
                self.forget(save_id)

    def _deleted(self) -> dict[str, tuple[int, str]]:
        """Return by save id when each game was deleted, and its text."""
        return {
            key.removeprefix(_DELETED): (int(dated[1]), dated[2])
            for key in self.storage.keys(_DELETED)
            if (dated := _DATED.fullmatch(self.storage.get(key) or ""))
        }

    def _days_of_use(self) -> tuple[int, int]:
        """Return a moment of each of the last two days on which old games were looked for."""
        match self.storage.get_object(_DAYS):
            case {"earlier": int(earlier), "last": int(last)} if 0 <= earlier < 10**15:
                return earlier, last
        return 0, 0

    # Room

    def is_short_of_room(self) -> bool:
        return not self.storage.has_room(RESERVE)

    def crowding(self) -> Crowding:
        ours, others = self.storage.sizes()
        if not ours and not others:
            return Crowding.BLOCKED
        if self._old_games():
            return Crowding.OLD_GAMES
        return Crowding.GAMES if ours >= others else Crowding.OTHER_APPS

    def clear_old_games(self) -> Generator[float, None, int]:
        """Keep only the results of old finished games. Yields the share done, and counts them."""
        old, cleared = self._old_games(), 0
        for done, summary in enumerate(reversed(old)):
            yield done / len(old)
            if self.summary(summary.save_id) == summary:  # no other tab has changed it
                self.storage.remove(GAME + summary.save_id)  # first, or a full device would refuse
                self.storage.set(CLEARED + summary.save_id, write_result(summary), precious=True)
                cleared += 1
        return cleared

    def _old_games(self) -> list[Summary]:
        finished = [each for each in self.summaries() if each.to_move is None]
        open_save = self.open_save
        return [s for s in finished[KEPT_WHOLE:] if not s.is_unsent and s.save_id != open_save]


def place_in_list(entry: Entry) -> tuple[int, int, str, str]:
    """Return the sort key: unfinished, unreadable, then finished games, each the latest first."""
    if isinstance(entry, Unreadable):
        return 1, 0, "", entry.save_id
    return 2 if entry.to_move is None else 0, -entry.updated, entry.id, entry.save_id
