"""One file that holds every saved game."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from cardtable._play.store import save
from cardtable._play.store.arrivals import Fate, merge
from cardtable._play.store.library import Library
from cardtable._record import GameFileError, decode, new_id, parse_json
from cardtable._record.entries import typed
from cardtable._record.text import compact_json

FORMAT = "cardtable-backup"
VERSION = 1
BACKUP_LIMIT = 20_000_000

_NAMES_THE_FORMAT = re.compile(rb'"format"\s*:\s*"cardtable-(backup|save)"')
_AROUND_A_SAVE = len(",\n  ")


class Restored(NamedTuple):
    added: int
    already_here: int
    unreadable: int  # kept as they are, like any save that this release cannot open


def write_backups(library: Library, limit: int = BACKUP_LIMIT) -> list[str]:
    """Write one file; or several, if one would be too large to restore."""
    # Each save goes in as the text that it is stored as, so that unreadable ones travel too.
    texts = [text for text in map(library.text, library.save_ids()) if text is not None]
    parts: list[list[str]] = [[]]
    room = all_room = limit - len(_backup_of([""]))
    for text in texts:
        size = len(compact_json(text).encode(errors="replace")) + _AROUND_A_SAVE
        if size > room and parts[-1]:
            parts.append([])
            room = all_room
        parts[-1].append(text)
        room -= size
    return list(map(_backup_of, parts))


def read_backup(data: bytes) -> list[str] | None:
    """List the saves in a backup, or a single save; None for any other kind of file."""
    # Other files have a lower limit, and must meet it before they are parsed.
    if not _NAMES_THE_FORMAT.search(data.replace(b"\0", b"")):
        return None
    value = parse_json(decode(data, BACKUP_LIMIT), save.DEPTH)
    kind = value.get("format") if isinstance(value, dict) else None
    if kind == save.FORMAT:
        text = compact_json(value)
        save.read_save("", text)  # on its own, an unreadable save is simply refused
        return [text]
    if kind == FORMAT:
        saves = save.open_envelope(value, FORMAT, VERSION).get("saves")
        return [typed("saves", text, str) for text in typed("saves", saves, list)]
    return None


def restore(library: Library, texts: Sequence[str]) -> Restored:
    """Merge saves into the library. None that is here is lost."""
    here = set(map(library.text, library.save_ids()))
    copies_by_id = defaultdict(set)
    for summary in library.summaries():
        copies_by_id[summary.id].add(summary.save_id)

    added = unreadable = 0
    for text in texts:
        if text in here:
            continue
        here.add(text)
        try:
            incoming = save.read_save("", text)
        except GameFileError:
            library.put_text(new_id(), text)
            unreadable += 1
        else:
            arrival = merge(library, incoming, copies_by_id[incoming.record.id])
            copies_by_id[incoming.record.id].add(arrival.save.save_id)
            added += arrival.fate not in (Fate.SAME, Fate.OLDER)
    return Restored(added, len(texts) - added - unreadable, unreadable)


def bring_back(library: Library, save_id: str, text: str) -> None:
    """Undo a deletion. A tab that still had the game open may have saved it again since."""
    if library.text(save_id) is None:
        library.put_text(save_id, text)
    else:
        restore(library, [text])


def _backup_of(texts: list[str]) -> str:
    backup = {"format": FORMAT, "version": VERSION, "saves": texts}
    return json.dumps(backup, ensure_ascii=False, indent=1)
