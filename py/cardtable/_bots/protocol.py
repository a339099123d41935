"""What the computer players of every game offer."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol, TypeAlias, TypeVar

T = TypeVar("T")

# What a game's players do: a computation that yields how much it has done since it last yielded.
# 1 is roughly a tenth of a millisecond. Limits count this, and the pauses follow from it.
Work: TypeAlias = Generator[float, None, T]
# What the page gets: work that pauses at least every millisecond or so, to let the page draw.
Search: TypeAlias = Generator[None, None, T]


@dataclass(frozen=True, slots=True)
class Hint:
    move: str
    reason: str  # an English template, to be translated and then filled with the details
    details: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Verdict:
    better: str  # the move played, if none was clearly better
    cost: float  # in points of lead that the seat could expect


class Players(Protocol):
    """A game's package. Each function gets that game's view, of the seat that is on."""

    def choose(self, view: Any, rung: int, rng: Random) -> Work[str]: ...

    def explain(self, view: Any, move: str) -> Work[Hint]: ...

    def judge(self, view: Any, played: str, rng: Random) -> Work[Verdict]: ...


def finish(search: Search[T] | Work[T]) -> T:
    """Run a search to its end without a pause."""
    while True:
        try:
            next(search)
        except StopIteration as done:
            result: T = done.value
            return result
