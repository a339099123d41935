"""Limits and pauses, counted in work and not in time, so that every device finds the same move."""

from collections.abc import Iterable

from cardtable._bots.protocol import Search, T, Work

_WORK_PER_PAUSE = 1


def within(work: float, attempts: Iterable[Work[T]]) -> Work[list[T]]:
    """Run searches in turn until the work is spent, and list what the finished ones found."""
    found: list[T] = []
    for attempt in attempts:
        try:
            while work > 0:
                done = next(attempt)
                work -= done
                yield done
        except StopIteration as end:
            found.append(end.value)
        else:
            break
    return found


def paced(work: Work[T]) -> Search[T]:
    """Pause whenever enough has been done. This changes no result."""
    since_pause = 0.0
    while True:
        try:
            since_pause += next(work)
        except StopIteration as end:
            result: T = end.value
            return result
        if since_pause >= _WORK_PER_PAUSE:
            since_pause = 0
            yield
