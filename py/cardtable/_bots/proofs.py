"""What the provers of every game offer: exact answers about puzzles, by exhaustive search.

Unlike a robot, a prover is given the whole position, since an ending is played with open cards.
"""

from collections.abc import Hashable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple, Protocol

from cardtable._bots.search import Search
from cardtable._rules.protocol import Position


class Kind(StrEnum):
    TAKE = "take"  # the goal is the points that one move wins
    SAFE = "safe"  # the goal is 0: the cards that an unseen card could win next
    FORK = "fork"  # the goal is the cards that the next turn is sure to win
    ENDING = "ending"  # the goal is the final lead


class Task(NamedTuple):
    """What a puzzle asks of the seat whose turn it is."""

    kind: Kind
    goal: int


@dataclass(frozen=True, slots=True)
class Attempt:
    """The result of a move against the best defence."""

    solves: bool  # in an ending: the goal can still be forced
    reached: int  # counted as the goal is
    reply: str | None = None  # the rival's best move with any unseen card, if that matters


@dataclass(frozen=True, slots=True)
class Clue:
    """The steps of a hint for a puzzle, from what to look for to the whole move."""

    look_for: str  # in English, to be translated
    marks: frozenset[Hashable]  # the cards that it speaks of: cells in Marshal, else the cards
    card: str  # to lay, or to end the turn with
    move: str


class Prover(Protocol):
    """A game's `proof` module. Each function gets a position of that game."""

    def hardest(self, position: Any, kind: Kind) -> Search[Task | None]:
        """Find the highest goal of a kind that can be reached, if there is one."""

    def attempt(self, position: Any, task: Task, move: str) -> Search[Attempt]:
        """Try a move, or raise IllegalMove."""

    def solutions(self, position: Any, task: Task) -> Search[list[str]]:
        """List every move that solves a task."""

    def defend(self, position: Any) -> Search[str]:
        """Find a perfect move in an ending, for whichever seat is on."""

    def clue(self, position: Any, task: Task) -> Search[Clue]:
        """Return a hint that leads to a solution, or raise Unsolvable."""

    def missed(self, position: Any, played: str) -> Search[Task | None]:
        """Find a puzzle that a move of a real game failed to solve."""


class Unsolvable(ValueError):
    def __init__(self, task: Task) -> None:
        super().__init__(f"No move solves this {task.kind} puzzle with a goal of {task.goal}.")


def seat_on(position: Position) -> int:
    if position.to_move is None:
        raise ValueError("The game is over, so there is nothing to prove.")
    return position.to_move


def lead_of(position: Position, seat: int) -> int:
    scores = position.scores()
    if len(scores) != 2:
        raise ValueError("Only a game for two has an ending that can be proved.")
    return scores[seat] - scores[1 - seat]


def points_won(position: Position, move: str) -> int:
    seat = seat_on(position)
    return position.play(move).scores()[seat] - position.scores()[seat]
