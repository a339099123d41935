"""What the computer players of every game offer."""

from collections.abc import Generator
from random import Random
from typing import Any, Protocol, TypeAlias, TypeVar

from cardtable._bots.advice import Comparison, Hint, Verdict
from cardtable._rules.protocol import View
from cardtable._rules.refusal import AnyGame, IllegalMove

T = TypeVar("T")

# What a game's players do: a computation that yields how much it has done since it last yielded.
# 1 is roughly a tenth of a millisecond. Limits count this, and the pauses follow from it.
Work: TypeAlias = Generator[float, None, T]
# What the page gets: work that pauses at least every millisecond or so, to let the page draw.
Search: TypeAlias = Generator[None, None, T]


class Players(Protocol):
    """A game's package. Each function gets that game's view, of the seat that is on."""

    def choose(self, view: Any, rung: int, rng: Random) -> Work[str]: ...

    def advise(self, view: Any, rng: Random, only_if: str | None = None) -> Work[str]:
        """Find a hint's move. Once it is sure not to be `only_if`, any other move will do."""

    def explain(self, view: Any, move: str) -> Work[Hint]: ...

    def judge(self, view: Any, played: str, rng: Random) -> Work[Verdict]: ...

    def compare(self, view: Any, played: str, better: str) -> Work[Comparison]: ...

    def as_watched(self, view: Any) -> View:
        """Leave out the secrets that are not on the screen while the seat chooses."""


def dice(view: View, seed: int) -> Random:
    """Make the chances for one decision, so that one seed can serve a whole game."""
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
