"""Libraries with many games, little room, or a calendar."""

from dataclasses import replace

from devices import advanced, dealt, saved

from cardtable._play.store.library import DAY
from cardtable._record import new_id

OVER = advanced(dealt())


class Clock:
    def __init__(self):
        self.days, self._ticks = 20_000, 0

    def __call__(self):
        self._ticks += 1
        return int(self.days * DAY) + self._ticks


def finished_games(library, count, **choices):
    return [library.add(saved(replace(OVER, id=new_id()), **choices)) for _ in range(count)]


def drained(steps):
    try:
        while True:
            next(steps)
    except StopIteration as done:
        return done.value


ODD = [None, True, -1, 1e99, "", "x", [], [[]], [None] * 9, {}, {"toString": 1}, float("nan")]


def spoilt(value):
    """Each way to put one odd value into this one."""
    yield from ODD
    if isinstance(value, dict):
        yield from (value | {key: odd} for key in value for odd in spoilt(value[key]))
    elif isinstance(value, list) and value:
        yield from ([odd, *value[1:]] for odd in spoilt(value[0]))
