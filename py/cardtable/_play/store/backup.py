"""Writing all that the device keeps to a backup, and merging one into the device."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from enum import Enum, auto
from math import inf
from typing import Any, NamedTuple

from cardtable._play.store import save
from cardtable._play.store.arrivals import Fate, merge, merge_counted
from cardtable._play.store.device import SAVE_DEPTH, object_in
from cardtable._play.store.documents import Document
from cardtable._play.store.library import CLEARED, COUNTED, DAY, GAME, Library, place_in_list
from cardtable._play.store.save import (
    Summary,
    Unreadable,
    check_format,
    read_entry,
    read_result,
    read_save,
)
from cardtable._play.store.sending import TextFile
from cardtable._record import GameFileError, Record, decode, parse_json
from cardtable._record.parsing import compact_json, typed
from cardtable._rules.refusal import N_, Cause

FORMAT = "cardtable-backup"
VERSION = 1
BACKUP_LIMIT = 20_000_000  # bytes
MOST_GAMES = 50_000  # in one file; a browser holds less than half as many
GAMES_AT_RISK = 5
DAYS_BETWEEN_REMINDERS = 30

_NAMES_THE_FORMAT = re.compile(rb'"format"\s*:\s*"cardtable-(backup|save)"')
_AROUND_A_TEXT = len(",\n  ")
_REMINDER = "reminder"


class BadBackup(Cause):
    TOO_MANY = N_("A backup cannot hold more than {most} games.")


class Backup(NamedTuple):
    """A backup's contents, each as the text that is stored, so that unreadable ones travel too."""

    saves: Sequence[str] = ()
    cleared: Sequence[str] = ()  # results without moves, also of games with real cards
    documents: Mapping[str, str] = {}
    settings: str = "{}"


# Writing


def back_up(library: Library, day: str, limit: int = BACKUP_LIMIT) -> list[TextFile]:
    """Write one file that is named after the day; or several, if one would be too large."""
    stem = f"cardtable-backup-{day}"
    return [
        TextFile(f"{stem}-{number}" if number > 1 else stem, _written(part))
        for number, part in enumerate(_parts(library, limit), start=1)
    ]


def _parts(library: Library, limit: int) -> Iterator[Backup]:
    saves: list[str] = []
    results: list[str] = []
    first = Backup([""], [""], library.documents.texts(), compact_json(library.settings.stored()))
    part, room = first, limit - _size(_written(first))
    for key in library.storage.keys(GAME, CLEARED, COUNTED):
        if (text := library.storage.get(key)) is None:
            continue
        size, count = _size(compact_json(text)) + _AROUND_A_TEXT, len(saves) + len(results)
        if count and (size > room or count == MOST_GAMES):
            yield part._replace(saves=saves, cleared=results)
            part, saves, results = Backup([""], [""]), [], []
            room = limit - _size(_written(part))
        (saves if key.startswith(GAME) else results).append(text)
        room -= size
    yield part._replace(saves=saves, cleared=results)


def _written(backup: Backup) -> str:
    entries = {"format": FORMAT, "version": VERSION, **backup._asdict()}
    return json.dumps(entries, ensure_ascii=False, indent=1)


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def is_reminder_due(library: Library) -> bool:
    """Tell whether enough has been played, and enough time gone, since the last backup or hint."""
    last, now = library.storage.get_object(_REMINDER).get("last"), library.now()
    since = last if isinstance(last, int) and last <= now else 0
    if now - since < DAYS_BETWEEN_REMINDERS * DAY:
        return False
    return sum(summary.updated > since for summary in library.finished()) >= GAMES_AT_RISK


def put_off_reminder(library: Library) -> None:
    library.storage.set(_REMINDER, compact_json({"last": library.now()}))


# Reading


def read_backup(content: bytes | str) -> Backup | None:
    """Read a backup or a single save. Return None for any other kind of file."""
    # Other files have a lower limit, and must meet it before they are parsed.
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if not _NAMES_THE_FORMAT.search(data.replace(b"\0", b"")):
        return None
    text = decode(content, BACKUP_LIMIT)
    text = text[text.find("{") : text.rfind("}") + 1 or None]  # there may be a few words round it
    value = parse_json(text, SAVE_DEPTH)
    kind = value.get("format") if isinstance(value, dict) else None
    if kind == save.FORMAT:
        text = compact_json(value)
        read_save("", text)  # on its own, an unreadable save is simply refused
        return Backup([text])
    return _contents(check_format(value, FORMAT, VERSION)) if kind == FORMAT else None


def _contents(entries: Mapping[str, object]) -> Backup:
    saves = typed("saves", entries.get("saves"), list)
    # The other keys are optional, and damage there must not cost the games.
    cleared, documents, settings = map(entries.get, ("cleared", "documents", "settings"))
    cleared = cleared if isinstance(cleared, list) else []
    documents = documents if isinstance(documents, dict) else {}
    if max(len(saves) + len(cleared), len(documents)) > MOST_GAMES:
        raise GameFileError(BadBackup.TOO_MANY, most=MOST_GAMES)
    return Backup(
        [typed("saves", text, str) for text in saves],
        [text for text in cleared if isinstance(text, str)],
        {name: text for name, text in documents.items() if isinstance(text, str)},
        settings if isinstance(settings, str) else "{}",
    )


# Restoring

_LISTING = 0.1  # the share of the work that comes before any game is replayed
_FROM_A_BACKUP = "restored"  # marks a result whose game this device has never had, or cleared


class Restored(Enum):
    """What became of one game in a backup."""

    ADDED = auto()
    CONTINUED = auto()  # it was here, and the backup has more of it
    ALREADY_HERE = auto()
    NO_ROOM = auto()
    NEWER = auto()  # these two are kept as they are
    JUNK = auto()


class Restoration:
    """Takes any number of backups, a small step at a time, and counts what is really stored."""

    def __init__(self, library: Library, documents: Iterable[Document[Any]] = ()) -> None:
        self._library, self._storage, self._documents = library, library.storage, documents
        self.counts = Counter[Restored]()
        self._junk: list[str] = []  # save ids
        self._unreadable_texts: set[str | None] = set()
        self._refused_length = inf  # a game as long need not be replayed only to be refused

    def take(self, backup: Backup) -> Generator[float, None, None]:
        """Yield the share that is done."""
        library, self._refused_length = self._library, inf
        library.documents.take_in(backup.documents, self._documents)
        library.settings.take_in(object_in(backup.settings))
        for _step in library.read_ahead():
            yield 0
        unreadable = (entry for entry in library.entries() if isinstance(entry, Unreadable))
        self._unreadable_texts = {library.text(entry.save_id) for entry in unreadable}
        listed = []
        for done, text in enumerate(backup.saves):
            listed.append((read_entry("", text), text))
            yield _LISTING * done / len(backup.saves)
        # If not all fits, it is the oldest games and the junk that stay out.
        listed.sort(key=lambda pair: (isinstance(pair[0], Unreadable), place_in_list(pair[0])))
        games = [(entry, text) for entry, text in listed if isinstance(entry, Summary)]
        others = (
            self._keep_as_it_is(text, is_newer=entry.is_newer)
            for entry, text in listed
            if isinstance(entry, Unreadable)
        )
        stages = self._games(games), self._results(backup.cleared), others
        total = len(backup.saves) + len(backup.cleared)
        for done, outcome in enumerate(outcome for stage in stages for outcome in stage):
            if outcome:
                self.counts[outcome] += 1
            yield min(1, _LISTING + (1 - _LISTING) * done / total)
        for _step in library.read_ahead():
            yield 1
        yield 1

    def remove_junk(self) -> None:
        """Remove the damaged saves that came in. The backup still has them."""
        while self._junk:
            self._library.discard(self._junk.pop())

    def _games(self, games: Sequence[tuple[Summary, str]]) -> Iterator[Restored | None]:
        library, here, arriving = self._library, defaultdict(list), defaultdict(list)
        for summary in library.summaries():
            here[summary.id].append(summary.save_id)
        for summary, text in games:
            arriving[summary.id].append((summary, text))
        cleared = {each.outcome: each for each in library.finished() if each.cleared}
        for game_id, versions in arriving.items():
            texts = set(map(library.text, here[game_id]))
            copies, unread = _Copies(), here[game_id]
            for summary, text in versions:
                result = cleared.get(summary.outcome)
                if text in texts or (result and not self._is_from_a_backup(result)):
                    yield self._already_here(result, summary)
                    continue
                while unread:
                    if stored := library.load_if_readable(unread.pop()):
                        copies.add(stored.save_id, stored.record)
                    yield None
                if result and result.updated < summary.updated:
                    text = _changed(text, updated=result.updated)  # noqa: PLW2901
                if (outcome := self._game(text, copies)) is not Restored.NO_ROOM:
                    texts.add(text)
                if result and outcome in (Restored.ADDED, Restored.CONTINUED):
                    self._storage.remove(CLEARED + cleared.pop(result.outcome).save_id)
                    outcome = Restored.CONTINUED  # its result was here already
                yield outcome

    def _game(self, text: str, copies: "_Copies") -> Restored:
        if not copies and len(text) >= self._refused_length:
            return Restored.NO_ROOM
        try:
            incoming = read_save("", text)
        except GameFileError as error:
            return self._keep_as_it_is(text, is_newer=error.needs_update)
        closest = copies.closest_to(incoming.record)
        before = {save_id: self._library.text(save_id) for save_id in closest}
        stored, fate, *_rest = merge(self._library, incoming, closest)
        fits = self._fits(GAME + stored.save_id, text, before.get(stored.save_id))
        if fate in (Fate.SAME, Fate.OLDER):
            return Restored.ALREADY_HERE
        if not fits:
            return Restored.NO_ROOM
        copies.add(stored.save_id, stored.record)
        return Restored.CONTINUED if fate is Fate.CONTINUED else Restored.ADDED

    def _results(self, texts: Iterable[str]) -> Iterator[Restored | None]:
        here = {summary.outcome: summary for summary in self._library.finished()}
        for text in texts:
            save_id = self._library.new_id()
            result = read_result(save_id, text)
            if isinstance(result, Unreadable):  # no list would show it, so nobody could remove it
                yield None
            elif result.is_counted:
                before = self._storage.get(key := COUNTED + result.id)
                if not merge_counted(self._library, result):
                    yield Restored.ALREADY_HERE
                elif self._fits(key, text, before):
                    yield Restored.ADDED if before is None else Restored.CONTINUED
                else:
                    yield Restored.NO_ROOM
            elif result.outcome in here:
                yield self._already_here(here[result.outcome], result)
            elif self._put(CLEARED + save_id, _changed(text, **{_FROM_A_BACKUP: True})):
                here[result.outcome] = result
                yield Restored.ADDED
            else:
                yield Restored.NO_ROOM

    def _already_here(self, ours: Summary | None, theirs: Summary) -> Restored:
        """Give our copy of a finished game the earlier date, so that both devices agree."""
        if ours:
            key = (CLEARED if ours.cleared else GAME) + ours.save_id
            text = self._storage.get(key) or ""
            if theirs.updated < object_in(text).get("updated", 0):
                self._storage.set(key, _changed(text, updated=theirs.updated), precious=True)
        return Restored.ALREADY_HERE

    def _is_from_a_backup(self, result: Summary) -> bool:
        """Tell whether a result was restored, not cleared here. Only then may its game return."""
        return _FROM_A_BACKUP in self._storage.get_object(CLEARED + result.save_id)

    def _keep_as_it_is(self, text: str, *, is_newer: bool) -> Restored:
        if text in self._unreadable_texts:
            return Restored.ALREADY_HERE
        save_id = self._library.new_id()
        if len(text) >= self._refused_length or not self._put(GAME + save_id, text):
            return Restored.NO_ROOM
        self._unreadable_texts.add(text)
        self._library.load_if_readable(save_id)  # which tells the list, should it look sound
        if is_newer:
            return Restored.NEWER
        self._junk.append(save_id)
        return Restored.JUNK

    def _put(self, key: str, text: str) -> bool:
        self._storage.set(key, text, precious=True)
        return self._fits(key, text, None)

    def _fits(self, key: str, text: str, before: str | None) -> bool:
        """Tell whether the device took a write. If not, undo it: the backup still has that game."""
        if key not in self._storage.unsaved():
            return True
        if before is None:
            self._storage.remove(key)
        else:
            self._storage.set(key, before, precious=True)
        self._refused_length = min(self._refused_length, len(text))
        return False


def _changed(text: str, **entries: object) -> str:
    return compact_json(object_in(text) | entries)


class _Copies:
    """The saves of one game, by their moves. A new copy is compared with one of them, not all."""

    def __init__(self) -> None:
        self._passing: dict[tuple[str, tuple[str, ...]], str] = {}
        self._lengths: dict[str, int] = {}

    def __bool__(self) -> bool:
        return bool(self._lengths)

    def add(self, save_id: str, record: Record) -> None:
        start = _start_of(record)
        self._lengths[save_id] = len(record.moves)
        for count in range(len(record.moves)):
            self._passing.setdefault((start, record.moves[:count]), save_id)
        self._passing[start, record.moves] = save_id

    def closest_to(self, record: Record) -> list[str]:
        """Name the copy that has all of these moves, or else the longest that they continue."""
        start = _start_of(record)
        for count in range(len(record.moves), -1, -1):
            save_id = self._passing.get((start, record.moves[:count]))
            if save_id and count in (len(record.moves), self._lengths[save_id]):
                return [save_id]
        return []


def _start_of(record: Record) -> str:
    return repr((record.game, record.rules, record.deal, len(record.players)))
