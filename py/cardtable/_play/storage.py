"""Our own keys in the device's storage, kept in memory for as long as it refuses them."""

from contextlib import suppress
from typing import NamedTuple, Protocol

from cardtable._record import new_id

PREFIX = "cardtable:"


class Device(Protocol):
    """A store of text that other tabs and other apps use too. Every call may raise OSError."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, text: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def keys(self) -> list[str]: ...


class Memory:
    """A device that forgets."""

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


class Storage:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._refused: dict[str, _Refused] = {}

    def get(self, key: str) -> str | None:
        stored = self._stored(key)
        refused = self._refused.get(key)
        if refused is None:
            return stored
        if stored in (None, refused.replaces):
            return refused.text
        # Another tab found room for its own text. Ours makes way, but is not dropped.
        self._refused[f"{key}-{new_id()}"] = _Refused(self._refused.pop(key).text, None)
        return stored

    def set(self, key: str, text: str) -> None:
        if self._write(key, text):
            self._retry()

    def remove(self, key: str) -> None:
        self._refused.pop(key, None)
        with suppress(OSError):
            self._device.remove(PREFIX + key)
        self._retry()

    def keys(self, start: str) -> list[str]:
        stored = []
        with suppress(OSError):
            stored = [key[len(PREFIX) :] for key in self._device.keys() if key.startswith(PREFIX)]  # noqa: SIM118
        return sorted(key for key in {*stored, *self._refused} if key.startswith(start))

    def unsaved(self, start: str) -> bool:
        """Tell whether closing the page would lose one of these keys."""
        return any(key.startswith(start) for key in self._refused)

    def _stored(self, key: str) -> str | None:
        with suppress(OSError):
            return self._device.get(PREFIX + key)
        return None

    def _write(self, key: str, text: str) -> bool:
        try:
            self._device.set(PREFIX + key, text)
        except OSError:
            self._refused[key] = _Refused(text, self._stored(key))
            return False
        self._refused.pop(key, None)
        return True

    def _retry(self) -> None:
        for key, refused in list(self._refused.items()):
            if self.get(key) == refused.text:
                self._write(key, refused.text)
