"""One thing to do at the table: a step of a lesson, or a puzzle."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from cardtable._bots import Search
from cardtable._play.path.judges import Judge
from cardtable._play.protocol import Advice
from cardtable._play.table.model import Goal
from cardtable._record import Record, from_json
from cardtable._record.record import FORMAT, VERSION
from cardtable._rules.protocol import Deal, Position


class Exercise(NamedTuple):
    record: Record  # the seat that is on is the pupil's
    goal: Goal
    judge: Judge
    is_shown: bool = False  # a hand points the way
    danger: Advice = Advice()  # what it shows besides the move
    spell: Callable[[Hashable], str] = str  # how advice names what a clue marks
    defend: Callable[[Position], Search[str]] | None = None  # only an ending is played out


def staged(game: str, deal: Deal, moves: Iterable[str]) -> Record:
    """Make a game for two that has come so far."""
    return from_json(
        {
            "format": FORMAT,
            "version": VERSION,
            "id": "lesson",
            "game": game,
            "players": [{"name": "A"}, {"name": "B"}],
            **{key: list(cards) for key, cards in deal.items()},
            "moves": list(moves),
        }
    )
