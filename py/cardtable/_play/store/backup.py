"""One file that holds all that this device keeps, and when to suggest making one."""

import json
import re
import time
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from cardtable._play.store import save
from cardtable._play.store.catalogue import CLEARED, GAME
from cardtable._play.store.library import DAY, Library
from cardtable._play.store.sending import TextFile
from cardtable._play.store.settings import Settings
from cardtable._play.store.storage import SAVE_DEPTH
from cardtable._play.store.values import open_envelope
from cardtable._record import decode, parse_json
from cardtable._record.entries import typed
from cardtable._record.text import compact_json

FORMAT = "cardtable-backup"
VERSION = 1
BACKUP_LIMIT = 20_000_000
GAMES_AT_RISK = 5
DAYS_OF_PEACE = 30

_NAMES_THE_FORMAT = re.compile(rb'"format"\s*:\s*"cardtable-(backup|save)"')
_AROUND_A_TEXT = len(",\n  ")
_REMINDER = "reminder"


class Backup(NamedTuple):
    """Everything is the text that it is stored as, so that what is unreadable travels too."""

    saves: Sequence[str] = ()
    cleared: Sequence[str] = ()
    documents: Mapping[str, str] = {}
    settings: str = "{}"


def back_up(library: Library, limit: int = BACKUP_LIMIT) -> list[TextFile]:
    """Write one file; or several, if one would be too large to restore."""
    stem = f"cardtable-backup-{time.strftime('%Y-%m-%d')}"
    put_off_reminder(library)
    return [
        TextFile(f"{stem}-{number}" if number > 1 else stem, _written(part))
        for number, part in enumerate(_parts(library, limit), start=1)
    ]


def read_backup(content: bytes | str) -> Backup | None:
    """Read a backup or a single save; None for any other kind of file."""
    # Other files have a lower limit, and must meet it before they are parsed.
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if not _NAMES_THE_FORMAT.search(data.replace(b"\0", b"")):
        return None
    text = decode(content, BACKUP_LIMIT)
    if isinstance(content, str):  # pasted, perhaps with a few words round it
        text = text[text.find("{") : text.rfind("}") + 1 or None]
    value = parse_json(text, SAVE_DEPTH)
    kind = value.get("format") if isinstance(value, dict) else None
    if kind == save.FORMAT:
        text = compact_json(value)
        save.read_save("", text)  # on its own, an unreadable save is simply refused
        return Backup([text])
    return _contents(open_envelope(value, FORMAT, VERSION)) if kind == FORMAT else None


def is_reminder_due(library: Library) -> bool:
    """Tell whether enough has been played, and enough time gone, since the last backup or hint."""
    last, now = library.storage.get_object(_REMINDER).get("last"), library.now()
    since = last if isinstance(last, int) and last <= now else 0
    at_risk = sum(summary.updated > since for summary in library.catalogue.finished())
    return at_risk >= GAMES_AT_RISK and now - since >= DAYS_OF_PEACE * DAY


def put_off_reminder(library: Library) -> None:
    library.storage.set(_REMINDER, compact_json({"last": library.now()}))


def _contents(entries: Mapping[str, object]) -> Backup:
    saves = [typed("saves", text, str) for text in typed("saves", entries.get("saves"), list)]
    # The first release ignores the other keys, so whatever else is in them must do no harm.
    cleared, documents, settings = map(entries.get, ("cleared", "documents", "settings"))
    cleared = cleared if isinstance(cleared, list) else []
    documents = documents if isinstance(documents, dict) else {}
    return Backup(
        saves,
        [text for text in cleared if isinstance(text, str)],
        {name: text for name, text in documents.items() if isinstance(text, str)},
        settings if isinstance(settings, str) else "{}",
    )


def _parts(library: Library, limit: int) -> Iterator[Backup]:
    storage = library.storage
    texts: dict[str, list[str]] = {GAME: [], CLEARED: []}
    settings = compact_json(Settings(storage).stored())
    part = Backup(texts[GAME], texts[CLEARED], library.documents.texts(), settings)
    room = limit - _size(_written(part._replace(saves=[""], cleared=[""])))
    for kind in (GAME, CLEARED):
        for text in map(storage.get, storage.keys(kind)):
            if text is None:
                continue
            size = _size(compact_json(text)) + _AROUND_A_TEXT
            if size > room and (part.saves or part.cleared):
                yield part
                texts = {GAME: [], CLEARED: []}
                part = Backup(texts[GAME], texts[CLEARED])
                room = limit - _size(_written(Backup([""], [""])))
            texts[kind].append(text)
            room -= size
    yield part


def _written(backup: Backup) -> str:
    entries = {"format": FORMAT, "version": VERSION, **backup._asdict()}
    return json.dumps(entries, ensure_ascii=False, indent=1)


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))
