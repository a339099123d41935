"""What this device remembers apart from its games."""

import json
from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from cardtable._play.store.storage import Storage

VERSION = 1
_KEY = "settings"

T = TypeVar("T")


class _Setting(Generic[T]):
    """Read and written one at a time, so that other tabs' and newer releases' settings survive."""

    def __init__(self, default: T) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, settings: "Settings", owner: type) -> T:
        value = settings.stored().get(self._name)
        return value if isinstance(value, type(self._default)) else self._default

    def __set__(self, settings: "Settings", value: T) -> None:
        stored = {"version": VERSION, **settings.stored(), self._name: value}
        settings.storage.set(_KEY, json.dumps(stored))


class Settings:
    language = _Setting("")  # empty: follow the browser
    theme = _Setting("")  # light or dark; empty: follow the browser
    sound = _Setting(default=True)
    aloud = _Setting(default=False)
    fast = _Setting(default=False)
    flat = _Setting(default=False)
    learned = _Setting[list[object]]([])  # games that no longer need their lesson offered
    setups = _Setting[dict[str, object]]({})  # the last set-up of each game

    def __init__(self, storage: Storage) -> None:
        self.storage = storage

    def stored(self) -> dict[str, Any]:
        return self.storage.get_object(_KEY)

    def fill_in(self, theirs: Mapping[str, object]) -> None:
        """Take from another device's settings whatever has not been chosen on this one."""
        merged = self.stored()
        for name, value in theirs.items():
            match merged.setdefault(name, value), value:
                case list(ours), list(more):
                    merged[name] = ours + [each for each in more if each not in ours]
                case dict(ours), dict(more):
                    merged[name] = more | ours
        if merged != self.stored():
            self.storage.set(_KEY, json.dumps(merged))

    def mark_learned(self, game: str) -> None:
        if game not in self.learned:
            self.learned = [*self.learned, game]
