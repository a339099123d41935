"""The verdict on a move."""

from random import Random

from cardtable._bots.effort import within
from cardtable._bots.protocol import Verdict, Work
from cardtable._bots.squelettos.expert import WORK, this_turn
from cardtable._bots.squelettos.first_pass import rate_moves
from cardtable._bots.squelettos.planning import Planner
from cardtable._bots.squelettos.prospects import Prospects
from cardtable._bots.squelettos.seat import Seat
from cardtable._bots.squelettos.weights import weights_for
from cardtable._rules.squelettos.view import SquelettosView

_POINTS_PER_RATING = 1.0  # as bench/verdicts.py measures it
_SMALLEST_MISTAKE = 0.5


def judge(view: SquelettosView, played: str, rng: Random) -> Work[Verdict]:  # noqa: ARG001
    if len(view.legal_moves()) == 1:
        return Verdict(played, 0)
    seat, prospects = Seat.on(view).number, Prospects(view, weights_for(len(view.piles)))
    yield 1
    if view.unflipped:
        rated = yield from rate_moves(view, prospects, seat)
        better = max(rated, key=rated.__getitem__)
        cost = rated[better] - rated[played]
    else:
        loss = yield from _loss_ahead(view, prospects, seat, played)
        better, cost = loss.better, loss.cost
    cost *= _POINTS_PER_RATING
    return Verdict(better, cost) if cost >= _SMALLEST_MISTAKE else Verdict(played, 0)


def _loss_ahead(
    view: SquelettosView, prospects: Prospects, seat: int, played: str
) -> Work[Verdict]:
    planner = Planner(prospects, seat)
    moment, options = this_turn(view, prospects, seat)
    own = [plan for plan, move in options.items() if move == played]
    others = [plan for plan in options if plan not in own]

    def compare(depth: int) -> Work[Verdict]:
        lead, _ = yield from planner.best_of(moment, own, depth)
        best, plan = yield from planner.best_of(moment, others, depth, floor=lead)
        return Verdict(options[plan], best - lead)

    found = yield from within(WORK // 3, map(compare, range(len(moment.deck))))
    # A search errs at its horizon, so a loss must show at two depths.
    return Verdict(found[-1].better, min(each.cost for each in found[-2:]))
