"""What the miners of both games hand in."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import NamedTuple

from cardtable._bots.proofs import Kind, Task
from cardtable._rules.protocol import Deal, Position


class Shelf(NamedTuple):
    """So many puzzles of one motif, with so many cards to look at."""

    kind: Kind
    motif: str
    count: int
    sizes: range
    beginner: bool = False


class Moment(NamedTuple):
    """A position of a played game, and how it came about."""

    deal: Deal
    moves: tuple[str, ...]
    position: Position


@dataclass(frozen=True)
class Find:
    """A proved puzzle."""

    moment: Moment
    task: Task
    motif: str
    size: int  # the cards to look at
    turns: int  # to think ahead, the solver's first included
    shapes: frozenset[Hashable]  # two puzzles that share one are too alike
