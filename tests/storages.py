"""A browser's storage on CPython: localStorage with a quota and a late disk, and the journal."""

import json

from cardtable._play.store.device import MARK, Memory
from cardtable._play.store.journal import Journaled


class LocalStorage(Memory):
    """It holds `room` characters. When it is full, it still takes a text that is no longer."""

    def __init__(self, room=5_200_000):
        super().__init__()
        self.room = room

    @property
    def used(self):
        return sum(map(len, self.texts)) + sum(map(len, self.texts.values()))

    def set(self, key, text):
        growth = len(text) - len(self.texts[key]) if key in self.texts else len(key + text)
        if growth > 0 and self.used + growth > self.room:
            raise OSError("QuotaExceededError")
        super().set(key, text)


class Journal:
    """One tab's js/journal.js. Unless it is prompt, its answer waits for `reply`."""

    def __init__(self, browser, *, is_prompt):
        self._browser, self.is_prompt = browser, is_prompt
        self.read()

    def read(self):
        rows, mark = self._browser.rows, self._browser.local.texts.get(MARK, "").partition(" ")[0]
        since = int(mark) if mark.isdigit() and len(mark) < 16 else 0
        changes = [row for row in rows.values() if row["stamp"] > since]
        self._found = json.dumps({"changes": changes, "keys": list(rows)})
        self.answer = self._found if self.is_prompt else None

    def reply(self):
        self.answer = self._found

    def write(self, key, text, stamp):
        self._browser.rows[key] = {"key": key, "text": text, "stamp": int(stamp)}


class BrowserStorage:
    """Give each new tab its own backend: `device.storage = browser.open(device.now)`."""

    def __init__(self, room=5_200_000):
        self.local = LocalStorage(room)
        self.rows = {}  # the journal's, which are on the disk at once
        self._on_disk = {}

    def open(self, clock, *, is_prompt=True):
        self.journal = Journal(self, is_prompt=is_prompt)
        return Journaled(self.local, self.journal, clock)

    def flush(self):
        """Write localStorage to the disk, as a browser does every so often."""
        self._on_disk = dict(self.local.texts)

    def kill(self):
        """Lose what localStorage has not flushed. Tabs that were open must not be used again."""
        self.local.texts = dict(self._on_disk)
