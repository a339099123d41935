"""What the searches of both games share: generators that count their work, and the lead.

Limits and pauses count work and not time, so that every device finds the same move.
"""

from collections.abc import Generator, Iterable, Sequence
from math import exp, log
from random import Random
from typing import TypeAlias, TypeVar

from cardtable._rules.protocol import View
from cardtable._rules.refusal import AnyGame, IllegalMove

T = TypeVar("T")

# A computation that yields how much work it has done since it last yielded. 1 is roughly a tenth of
# a millisecond.
Work: TypeAlias = Generator[float, None, T]
# A computation that yields after each unit of work, so that the page can draw meanwhile.
Search: TypeAlias = Generator[None, None, T]

_WORK_PER_PAUSE = 1


def dice(view: View, seed: int) -> Random:
    """Return the random numbers for one decision. One seed serves a whole game."""
    if view.to_move is None:
        raise IllegalMove(AnyGame.GAME_OVER)
    if view.seat != view.to_move:
        raise ValueError("Only the view of the seat that is on can be played from.")
    return Random(f"{seed} {len(view.history)}")


def finish(search: Search[T] | Work[T]) -> T:
    """Run a search to its end without a pause."""
    while True:
        try:
            next(search)
        except StopIteration as done:
            result: T = done.value
            return result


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
    """Turn work into a search that pauses whenever enough has been done."""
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


def lead(scores: Sequence[float], seat: int, doubt: float) -> float:
    """Measure the lead over the best rival. Those within `doubt` points of it count in part."""
    if len(scores) == 2:
        return scores[seat] - scores[1 - seat]
    rivals = [*scores[:seat], *scores[seat + 1 :]]
    best = max(rivals)
    if doubt:
        best += doubt * log(sum([exp((score - best) / doubt) for score in rivals]) / len(rivals))
    return scores[seat] - best
