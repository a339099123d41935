"""Looking back on a finished game."""

from itertools import accumulate
from typing import Any, NamedTuple

from cardtable._bots import Search, judge
from cardtable._play.games import GAMES
from cardtable._play.protocol import Advice, Remark, Scene
from cardtable._play.store.save import Save
from cardtable._play.table.model import Model, Phase
from cardtable._play.table.present import seats_of
from cardtable._rules.protocol import Onlooker
from cardtable._rules.refusal import N_

COSTLIEST = 3


class Decision(NamedTuple):
    move_count: int  # moves made before it
    played: str
    better: str
    cost: float


class Review:
    def __init__(self, save: Save) -> None:
        self._record = record = save.record
        self._people = frozenset(save.people)
        start = record.rewound(0).position
        self._positions = list(accumulate(record.moves, lambda at, m: at.play(m), initial=start))
        self.seats = tuple(seat._replace(here=False, may_peek=False) for seat in seats_of(save))
        self.move_count = len(record.moves)

    def model(self, move_count: int, decision: Decision | None = None) -> Model[Any]:
        """Show the game after so many moves, with all cards open."""
        view = self._positions[move_count].view(Onlooker.ALL_OPEN)
        count = {"number": move_count, "total": self.move_count}
        prompt = Remark(N_("Move {number} of {total}"), count)
        if decision:
            prompt = Remark(N_("Before move {number}"), {"number": move_count + 1})
        return Model(
            game=self._record.game,
            seats=self.seats,
            arrangement=GAMES[self._record.game].presenter().arrange(Scene(view, self._people)),
            phase=Phase.OVER,
            move_count=move_count,
            to_move=view.to_move,
            shown=self._record.moves[:move_count],
            on=view.to_move,
            prompt=prompt,
            why_wait=Remark(N_("Tap “Play on from here” to try another move.")),
            advice=Advice(decision.better) if decision else None,
        )

    def scores(self) -> list[list[int]]:
        """List everyone's score at the start and after each move."""
        return [position.scores() for position in self._positions]

    def costliest(self, seat: int) -> Search[list[Decision]]:
        """Find a seat's worst decisions, judged only by what it could know at the time."""
        decisions, robots = [], GAMES[self._record.game].robots()
        for count, played in enumerate(self._record.moves):
            position = self._positions[count]
            if position.to_move == seat and len(position.legal_moves()) > 1:
                verdict = yield from judge(robots, position.view(seat), played)
                if verdict.cost > 0:
                    decisions.append(Decision(count, played, verdict.better, verdict.cost))
        return sorted(decisions, key=lambda decision: -decision.cost)[:COSTLIEST]
