"""Limits on a search, counted in its pauses, so that a slow device finds the same move."""

from collections.abc import Iterable

from cardtable._bots.protocol import Search, T


def within(pauses: int, attempts: Iterable[Search[T]]) -> Search[list[T]]:
    """Run searches in turn until the pauses are spent, and list what the finished ones found."""
    found: list[T] = []
    for attempt in attempts:
        try:
            while pauses > 0:
                next(attempt)
                pauses -= 1
                yield
        except StopIteration as done:
            found.append(done.value)
        else:
            break
    return found
