"""Robot 10, who plans much further ahead than hard."""

from random import Random

from cardtable._bots.effort import within
from cardtable._bots.protocol import Work
from cardtable._bots.squelettos import expert
from cardtable._bots.squelettos.duel import Duel
from cardtable._bots.squelettos.prospects import Prospects
from cardtable._bots.squelettos.seat import Seat
from cardtable._bots.squelettos.weights import CROWD, OPENING, PLANNING, Weights
from cardtable._rules.squelettos.view import SquelettosView

_WORK = 3000


def champion(view: SquelettosView, _rng: Random) -> Work[str]:
    if len(view.piles) > 2:
        return expert.decide(view, CROWD, _WORK)
    return decide(view, OPENING, PLANNING, _WORK)


def decide(view: SquelettosView, opening: Weights, planning: Weights, work: int) -> Work[str]:
    """Choose a move in a game for two."""
    if view.unflipped or len(view.legal_moves()) == 1:
        return (yield from expert.decide(view, opening, work))
    prospects = Prospects(view, planning)
    yield 1
    start, options = expert.this_turn(view, prospects, Seat.on(view).number)
    duel = Duel(prospects, start)
    turns = duel.turns(len(view.flipped))
    tries = (duel.best_plan(turns, depth) for depth in range(len(start.deck)))
    return options[(yield from within(work, tries))[-1]]
