"""Brings back what localStorage has lost, to a dead battery or to a script that cleared it.

Each change gets a rising stamp, and goes to a journal that reaches the disk at once. localStorage
holds the last stamp as its mark. It loses only its latest changes, and the mark with them, so
whatever the journal has beyond the mark is exactly what was lost.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple, Protocol

from cardtable._play.store.device import (
    DOCUMENT,
    MARK,
    PREFIX,
    PROBE,
    Backend,
    key_aside,
    object_in,
)
from cardtable._record.parsing import compact_json

_STAMP = re.compile(r"[0-9]{1,15}")
_MOST_PENDING = 100  # keys; a journal that is silent for longer is not waited for


class Journal(Protocol):
    """Keeps the last change of each key. It may be slow to answer, or never do so."""

    @property
    def answer(self) -> str | None:
        """None until it is known; then JSON with the changes beyond the mark, and all its keys."""

    def read(self) -> None:
        """Drop the answer and find a new one. At the start, the journal does so by itself."""

    def write(self, key: str, text: str | None, stamp: float) -> None: ...


class _Change(NamedTuple):
    stamp: int
    key: str
    text: str | None  # None: it was removed


class _Mark(NamedTuple):
    stamp: int
    pending: dict[str, int]  # keys that changed, and when, while the journal had not answered

    @property
    def latest(self) -> int:
        return max([self.stamp, *self.pending.values()])


class Journaled:
    """A backend that is kept in step with a journal."""

    def __init__(self, device: Backend, journal: Journal, clock: Callable[[], int]) -> None:
        self._device, self._journal, self._now = device, journal, clock
        self._in_step = False
        self._has_mark = False

    def get(self, key: str) -> str | None:
        if self._in_step and (text := self._device.get(key)) is not None:
            return text
        self._catch_up()
        return self._device.get(key)

    def keys(self) -> list[str]:
        self._catch_up()
        return self._device.keys()

    def set(self, key: str, text: str) -> None:
        self._catch_up()
        self._device.set(key, text)
        self._note(key, text)

    def remove(self, key: str) -> None:
        self._catch_up()
        if self._device.get(key) is not None:
            self._device.remove(key)
            self._note(key, None)

    def _note(self, key: str, text: str | None) -> None:
        if key == PROBE:
            return
        mark = self._mark()
        stamp = self._stamp_after(mark.latest)
        if not self._in_step and len(mark.pending) < _MOST_PENDING:
            # The journal may yet hold lost changes, so the mark stays. They are older than this.
            with suppress(OSError):
                self._device.set(MARK, f"{mark.stamp} {compact_json(mark.pending | {key: stamp})}")
                return
        # Moving the mark forgets what is pending, also another tab's, so the journal gets it now.
        self._copy(self._texts(mark.pending.keys() - {key}) | {key: text}, stamp)

    def _catch_up(self) -> None:
        if self._has_mark and not self._mark().stamp:  # localStorage has been cleared under us
            self._in_step = self._has_mark = False
            self._journal.read()
        if self._in_step or (answer := self._journal.answer) is None:
            return
        self._in_step = True
        mark, found = self._mark(), json.loads(answer)
        changes = [change for change in _changes_in(found["changes"]) if change.stamp > mark.stamp]
        lost = [change for change in changes if change.stamp > mark.pending.get(change.key, 0)]
        for change in sorted(lost, key=self._growth):  # on a full device, make room first
            self._redo(change.key, change.text)
        # A document that has changed meanwhile lacks what was lost. Put aside, that gets merged.
        for _stamp, key, text in set(changes).difference(lost):
            if text and key.startswith(PREFIX + DOCUMENT):
                self._redo(key_aside(key, text), text)
        unknown = set(filter(_is_ours, self._device.keys())).difference(map(str, found["keys"]))
        changed = mark.pending.keys() - {change.key for change in lost}
        self._has_mark = mark.stamp > 0
        if changes or unknown or changed:
            latest = max([mark.latest, *(each.stamp for each in changes)])
            self._copy(self._texts(unknown | changed), self._stamp_after(latest))

    def _redo(self, key: str, text: str | None) -> None:
        with suppress(OSError):
            if text is None:
                self._device.remove(key)
            else:
                self._device.set(key, text)

    def _texts(self, keys: Iterable[str]) -> dict[str, str | None]:
        return {key: self._device.get(key) for key in keys}

    def _copy(self, texts: Mapping[str, str | None], stamp: int) -> None:
        """Give the journal these keys' texts, and move the mark to that change."""
        for key, text in texts.items():
            self._journal.write(key, text, float(stamp))
        self._move_mark(stamp)

    def _stamp_after(self, latest: int) -> int:
        return max(self._now(), latest + 1)  # a clock may be set back

    def _growth(self, change: _Change) -> int:
        return len(change.text or "") - len(self._device.get(change.key) or "")

    def _mark(self) -> _Mark:
        stamp, _space, rest = (self._device.get(MARK) or "").partition(" ")
        noted = object_in(rest).items()
        pending = {key: at for key, at in noted if _is_ours(key) and _is_stamp(at)}
        return _Mark(int(stamp) if _STAMP.fullmatch(stamp) else 0, pending)

    def _move_mark(self, stamp: int) -> None:
        with suppress(OSError):  # then changes are made a second time, which does no harm
            self._device.set(MARK, str(stamp))
            self._has_mark = True


def _changes_in(rows: list[dict[str, object]]) -> list[_Change]:
    changes = []
    for row in rows:
        match {"text": None} | row:  # JSON leaves out what JavaScript has as undefined
            case {"stamp": int(stamp), "key": str(key), "text": str() | None as text}:
                changes.append(_Change(stamp, key, text))
    return [change for change in changes if _is_stamp(change.stamp) and _is_ours(change.key)]


def _is_stamp(value: object) -> bool:
    return isinstance(value, int) and bool(_STAMP.fullmatch(str(value)))


def _is_ours(key: str) -> bool:
    return key.startswith(PREFIX) and key not in (MARK, PROBE)
