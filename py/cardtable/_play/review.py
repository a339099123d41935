"""Looking back on a finished game."""

from importlib import import_module
from itertools import accumulate
from typing import NamedTuple

from cardtable._bots import Search, judge
from cardtable._record import Record
from cardtable._rules.protocol import Onlooker, View

COSTLIEST = 3


class Decision(NamedTuple):
    move_count: int  # moves made before it
    played: str
    better: str
    cost: float


class Review:
    def __init__(self, record: Record) -> None:
        self._record = record
        start = record.rewound(0).position
        self._positions = list(accumulate(record.moves, lambda at, m: at.play(m), initial=start))

    def view(self, move_count: int) -> View:
        return self._positions[move_count].view(Onlooker.ALL_OPEN)

    def scores(self) -> list[list[int]]:
        """List everyone's score at the start and after each move."""
        return [position.scores() for position in self._positions]

    def costliest(self, seat: int) -> Search[list[Decision]]:
        """Find a seat's worst decisions, judged only by what it could know at the time."""
        players = import_module(f"cardtable._bots.{self._record.game}")
        decisions = []
        for count, played in enumerate(self._record.moves):
            position = self._positions[count]
            if position.to_move == seat and len(position.legal_moves()) > 1:
                verdict = yield from judge(players, position.view(seat), played, 0)
                if verdict.cost > 0:
                    decisions.append(Decision(count, played, verdict.better, verdict.cost))
        return sorted(decisions, key=lambda decision: -decision.cost)[:COSTLIEST]
