"""Our own keys in the device's storage, kept in memory for as long as it refuses them."""

import zlib
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from cardtable._record import GameFileError, parse_json
from cardtable._record.parsing import DEPTH

PREFIX = "cardtable:"
PROBE = PREFIX + "probe"
MARK = PREFIX + "mark"  # the journal changes it along with any other key
DOCUMENT = "doc:"
ASIDE = "~"
SAVE_DEPTH = DEPTH + 1  # a game file's limit, and the save round it


def object_in(text: str | None) -> dict[str, Any]:
    """Read a stored JSON object. Anything else gives an empty one."""
    with suppress(GameFileError):
        if text and isinstance(value := parse_json(text, SAVE_DEPTH), dict):
            return value
    return {}


def key_aside(key: str, text: str) -> str:
    """Return the key that keeps a text when another takes its place. Equal texts get the same."""
    return f"{key.partition(ASIDE)[0]}{ASIDE}{zlib.crc32(text.encode(errors='replace')):08x}"


class Backend(Protocol):
    """A store of text that other tabs and other apps use too. Every call may raise OSError."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def keys(self) -> list[str]: ...


class Memory:
    """A backend that keeps nothing beyond this run."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        return self.texts.get(key)

    def set(self, key: str, text: str) -> None:
        self.texts[key] = text

    def remove(self, key: str) -> None:
        self.texts.pop(key, None)

    def keys(self) -> list[str]:
        return list(self.texts)


class _Refused(NamedTuple):
    text: str
    replaces: str | None  # what the device held when it refused
    precious: bool


class Storage:
    """Our keys. It never raises: a refused write is kept in memory, and tried again."""

    def __init__(self, device: Backend) -> None:
        self._device = device
        self._refused: dict[str, _Refused] = {}
        self._changes = 0

    @property
    def version(self) -> tuple[str, int] | None:
        """A value that changes whenever any tab changes a key. None if there is no telling."""
        mark = self._stored(MARK.removeprefix(PREFIX))
        return (mark, self._changes) if mark else None

    def get(self, key: str) -> str | None:
        if key in self._refused:
            self._yield_to_other_tabs()
        return self._refused[key].text if key in self._refused else self._stored(key)

    def get_object(self, key: str) -> dict[str, Any]:
        return object_in(self.get(key))

    def set(self, key: str, text: str, *, precious: bool = False) -> None:
        """Store a text. A precious one is something that the player would miss."""
        self._changes += 1
        self._write(key, text, precious=precious)
        if key not in self._refused:
            self.retry()

    def remove(self, key: str) -> None:
        self._changes += 1
        self._refused.pop(key, None)
        with suppress(OSError):
            self._device.remove(PREFIX + key)
        self.retry()

    def keys(self, *starts: str) -> list[str]:
        """List the keys that begin with any of these."""
        self._yield_to_other_tabs()
        stored = []
        with suppress(OSError):
            stored = [key[len(PREFIX) :] for key in self._device.keys() if key.startswith(PREFIX)]  # noqa: SIM118
        return sorted(key for key in {*stored, *self._refused} if key.startswith(starts))

    def unsaved(self) -> list[str]:
        """List the precious keys that closing the page would lose."""
        return [key for key, refused in self._refused.items() if refused.precious]

    def retry(self) -> None:
        """Offer the device again what it has refused, the precious first."""
        self._yield_to_other_tabs()
        for key, refused in sorted(self._refused.items(), key=lambda item: not item[1].precious):
            self._write(key, refused.text, precious=refused.precious)

    def has_room(self, characters: int) -> bool:
        """Tell by trying whether so many characters fit, since no browser tells its limit."""
        try:
            self._device.set(PROBE, "x" * characters)
            self._device.remove(PROBE)
        except OSError:
            return False
        return True

    def sizes(self) -> tuple[int, int]:
        """Count the characters that we have on the device, and those of other apps."""
        sizes = {True: 0, False: 0}
        with suppress(OSError):
            for key in self._device.keys():  # noqa: SIM118
                sizes[key.startswith(PREFIX)] += len(key) + len(self._device.get(key) or "")
        return sizes[True], sizes[False]

    def _stored(self, key: str) -> str | None:
        try:
            return self._device.get(PREFIX + key)
        except OSError:
            return None

    def _write(self, key: str, text: str, *, precious: bool) -> None:
        try:
            self._device.set(PREFIX + key, text)
        except OSError:
            self._refused[key] = _Refused(text, self._stored(key), precious)
        else:
            self._refused.pop(key, None)

    def _yield_to_other_tabs(self) -> None:
        """Where another tab has found room for its own text, put ours aside if it is precious."""
        for key, refused in list(self._refused.items()):
            if self._stored(key) in (None, refused.replaces):
                continue
            del self._refused[key]
            if refused.precious and self._stored(key) != refused.text:
                self._refused[key_aside(key, refused.text)] = refused._replace(replaces=None)
