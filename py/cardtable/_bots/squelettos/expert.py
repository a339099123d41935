"""Hard, and its verdict on other players' moves."""

from random import Random

from cardtable._bots.effort import within
from cardtable._bots.protocol import Search, Verdict
from cardtable._bots.squelettos.first_pass import rate_moves
from cardtable._bots.squelettos.planning import Moment, Planner, Turn, turns
from cardtable._bots.squelettos.prospects import Prospects
from cardtable._bots.squelettos.seat import Seat
from cardtable._bots.squelettos.weights import Weights, weights_for
from cardtable._rules.squelettos.moves import FLIP, KEEP, PUT_OUT, write_choice
from cardtable._rules.squelettos.view import SquelettosView

_PAUSES = 700
_POINTS_PER_RATING = 1.0  # as bench/verdicts.py measures it
_SMALLEST_MISTAKE = 0.5


def hard(view: SquelettosView, rng: Random) -> Search[str]:  # noqa: ARG001 - it needs no luck
    return decide(view, weights_for(len(view.piles)), _PAUSES)


def decide(view: SquelettosView, weights: Weights, pauses: int) -> Search[str]:
    moves = view.legal_moves()
    if len(moves) == 1:
        return moves[0]
    seat, prospects = Seat.on(view).number, Prospects(view, weights)
    yield
    if view.unflipped:
        rated = yield from rate_moves(view, prospects, seat)
        return max(rated, key=rated.__getitem__)
    planner = Planner(prospects, seat)
    moment, options = _this_turn(view, prospects, seat)
    tries = (planner.best_of(moment, list(options), depth) for depth in range(len(moment.deck)))
    _, turn = (yield from within(pauses, tries))[-1]
    return options[turn]


def judge(view: SquelettosView, played: str, rng: Random) -> Search[Verdict]:  # noqa: ARG001
    if len(view.legal_moves()) == 1:
        return Verdict(played, 0)
    seat, prospects = Seat.on(view).number, Prospects(view, weights_for(len(view.piles)))
    yield
    if view.unflipped:
        rated = yield from rate_moves(view, prospects, seat)
        better = max(rated, key=rated.__getitem__)
        cost = rated[better] - rated[played]
    else:
        better, cost = yield from _loss_ahead(view, prospects, seat, played)
    cost *= _POINTS_PER_RATING
    return Verdict(better, cost) if cost >= _SMALLEST_MISTAKE else Verdict(played, 0)


def _this_turn(
    view: SquelettosView, prospects: Prospects, seat: int
) -> tuple[Moment, dict[Turn, str]]:
    """Go back to the turn's start, and list the ways still open to end it, with their next move."""
    deck, shown = view.flipped + view.under, len(view.flipped)
    options = {
        (flips, at, kept): (
            FLIP if flips > shown else write_choice(KEEP if kept else PUT_OUT, deck[at])
        )
        for flips, at, kept in turns(deck)
        if flips >= shown
    }
    return Moment(deck, prospects.now, seat), options


def _loss_ahead(
    view: SquelettosView, prospects: Prospects, seat: int, played: str
) -> Search[tuple[str, float]]:
    planner = Planner(prospects, seat)
    moment, options = _this_turn(view, prospects, seat)
    own = [turn for turn, move in options.items() if move == played]
    others = [turn for turn in options if turn not in own]

    def compare(depth: int) -> Search[tuple[str, float]]:
        lead, _ = yield from planner.best_of(moment, own, depth)
        best, turn = yield from planner.best_of(moment, others, depth, floor=lead)
        return options[turn], best - lead

    found = yield from within(_PAUSES // 3, map(compare, range(len(moment.deck))))
    # A search errs at its horizon, so a loss must show at two depths.
    return found[-1][0], min(loss for _, loss in found[-2:])
