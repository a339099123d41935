"""One file that holds every saved game."""

import json
import re
from collections import defaultdict
from typing import NamedTuple

from cardtable._play import save
from cardtable._play.arrivals import Outcome, merge
from cardtable._play.library import Library
from cardtable._record import GameFileError, decode, new_id, parse_json
from cardtable._record.entries import typed
from cardtable._record.text import compact_json

FORMAT = "cardtable-backup"
VERSION = 1
BACKUP_LIMIT = 20_000_000

_STARTS_AS_ONE = re.compile(rb'[^{]{0,99}\{\s*"format"\s*:\s*"cardtable-(backup|save)"')


class Restored(NamedTuple):
    added: int
    already_here: int
    unreadable: int  # kept as they are, like any save that this release cannot open


def write_backup(library: Library) -> str:
    # Each save goes in as the text that it is stored as, so that unreadable ones travel too.
    texts = [text for text in map(library.text, library.slots()) if text is not None]
    return json.dumps(
        {"format": FORMAT, "version": VERSION, "saves": texts}, ensure_ascii=False, indent=1
    )


def is_backup(data: bytes) -> bool:
    """Tell a backup, or a single save, from a game file before either is parsed."""
    return bool(_STARTS_AS_ONE.match(data[:400].replace(b"\0", b"")))


def restore(library: Library, data: str | bytes) -> Restored:
    """Merge a backup into the library, or raise GameFileError and change nothing."""
    texts = _saves_in(parse_json(decode(data, BACKUP_LIMIT), save.DEPTH))
    here = set(map(library.text, library.slots()))
    slots_by_id = defaultdict(set)
    for summary in library.summaries():
        slots_by_id[summary.id].add(summary.slot)

    added = unreadable = 0
    for text in texts:
        if text in here:
            continue
        try:
            incoming = save.read_save("", text)
        except GameFileError:
            library.put_text(new_id(), text)
            unreadable += 1
        else:
            arrival = merge(library, incoming, slots_by_id[incoming.record.id])
            slots_by_id[incoming.record.id].add(arrival.save.slot)
            added += arrival.outcome not in (Outcome.SAME, Outcome.OLDER)
    return Restored(added, len(texts) - added - unreadable, unreadable)


def _saves_in(value: object) -> list[str]:
    if isinstance(value, dict) and value.get("format") == save.FORMAT:
        text = compact_json(value)
        save.read_save("", text)  # on its own, an unreadable save is simply refused
        return [text]
    saves = save.open_envelope(value, FORMAT, VERSION).get("saves")
    return [typed("saves", text, str) for text in typed("saves", saves, list)]
