"""What the computer players of every game offer."""

from collections.abc import Generator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol, TypeAlias, TypeVar

T = TypeVar("T")

# A fixed amount of work that pauses every millisecond or so, to let the page draw.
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

    def easy(self, view: Any, rng: Random) -> Search[str]: ...

    def medium(self, view: Any, rng: Random) -> Search[str]: ...

    def hard(self, view: Any, rng: Random) -> Search[str]: ...

    def explain(self, view: Any, move: str) -> Search[Hint]: ...

    def judge(self, view: Any, played: str, rng: Random) -> Search[Verdict]: ...


def finish(search: Search[T]) -> T:
    """Run a search to its end without a pause."""
    while True:
        try:
            next(search)
        except StopIteration as done:
            result: T = done.value
            return result
