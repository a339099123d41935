"""Libraries with many games, little room, or a calendar."""

from dataclasses import replace

from devices import Device, advanced, dealt, saved

from cardtable._play.store.library import DAY
from cardtable._record import new_id

OVER = advanced(dealt())


class SmallDevice(Device):
    def __init__(self, room):
        super().__init__()
        self.room = room

    @property
    def used(self):
        return sum(len(key) + len(text) for key, text in self.texts.items())

    def set(self, key, text):
        growth = len(text) - len(self.texts[key]) if key in self.texts else len(key + text)
        self._check(growth > 0 and self.used + growth > self.room)
        super().set(key, text)


class Clock:
    def __init__(self):
        self.days, self._ticks = 20_000, 0

    def __call__(self):
        self._ticks += 1
        return self.days * DAY + self._ticks


def finished_games(library, count, **choices):
    return [library.add(saved(replace(OVER, id=new_id()), **choices)) for _ in range(count)]


def drained(steps):
    try:
        while True:
            next(steps)
    except StopIteration as done:
        return done.value
