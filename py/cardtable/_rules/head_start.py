"""The house rule that every game has: points that a player has from the deal."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from cardtable._rules.protocol import HouseRules

HEAD_START = "head_start"
HEAD_START_POINTS = range(51)


def head_start_under(rules: HouseRules, seats: int) -> tuple[int, ...]:
    points = rules.get(HEAD_START)
    return points if isinstance(points, tuple) else (0,) * seats


def with_head_start(rules: HouseRules, points: Sequence[int]) -> HouseRules:
    """Set the head start. One of all zeros is left out, so that equal rules compare equal."""
    others = {name: choice for name, choice in rules.items() if name != HEAD_START}
    return {**others, HEAD_START: tuple(points)} if any(points) else others


def add_head_start(earned: Iterable[int], head_start: Iterable[int]) -> list[int]:
    return [points + start for points, start in zip_longest(earned, head_start, fillvalue=0)]
