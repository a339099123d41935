"""How far a seat is ahead of its rivals."""

from collections.abc import Sequence
from math import exp, log


def lead(scores: Sequence[float], seat: int, doubt: float) -> float:
    """Measure the lead over the best rival. Those within `doubt` points of it count in part."""
    if len(scores) == 2:
        return scores[seat] - scores[1 - seat]
    rivals = [*scores[:seat], *scores[seat + 1 :]]
    best = max(rivals)
    if doubt:
        best += doubt * log(sum([exp((score - best) / doubt) for score in rivals]) / len(rivals))
    return scores[seat] - best
