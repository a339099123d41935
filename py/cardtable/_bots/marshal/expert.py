"""Hard, and its verdict on other players' moves."""

from collections.abc import Sequence
from math import sqrt
from random import Random

from cardtable._bots.effort import within
from cardtable._bots.marshal.beliefs import Beliefs, read_rivals
from cardtable._bots.marshal.board import Board, Lay, read_lay, write_lay
from cardtable._bots.marshal.ending import WIDTHS, best_lay, is_open_ending
from cardtable._bots.marshal.lookahead import try_out
from cardtable._bots.marshal.rating import Rated, distinct, rate_lays, tidiest_first
from cardtable._bots.marshal.weights import Weights, weights_for
from cardtable._bots.protocol import Search, Verdict
from cardtable._rules.marshal.view import MarshalView

_PAUSES = 500
_BIG_TABLE = 54  # beyond this many cards, the work between two pauses grows with the table
_ENDING_FACTOR = 2  # the ending pauses after less work
_CANDIDATES = 5
_HOPELESS = 1.5  # a lay rated this far below the best is not tried out
_GLANCE = 4  # the first rating counts as much as this many re-deals
_CARDS_PER_RATING = 0.3  # as bench/verdicts.py measures it
_CARDS_PER_CROWD_RATING = 0.55  # the weights for more players are smaller
_SMALLEST_MISTAKE = 0.6


def hard(view: MarshalView, rng: Random) -> Search[str]:
    return decide(view, weights_for(len(view.hands)), _pauses(len(view.table)), rng)


def decide(view: MarshalView, weights: Weights, pauses: int, rng: Random) -> Search[str]:
    board, beliefs, rated = yield from _glance(view, weights, rng)
    if is_open_ending(view):
        tries = (best_lay(board, beliefs, rated, width) for width in WIDTHS)
        found = yield from within(pauses * _ENDING_FACTOR, tries)
        _, lay = found[-1] if found else rated[0]
        return write_lay(lay)
    good = [each for each in distinct(rated, _CANDIDATES) if each[0] > rated[0][0] - _HOPELESS]
    ratings = yield from _look_closer(board, beliefs, good, pauses * (len(good) > 1), rng)
    return write_lay(max(ratings, key=lambda lay: sum(ratings[lay])))


def judge(view: MarshalView, played: str, rng: Random) -> Search[Verdict]:
    board, beliefs, rated = yield from _glance(view, weights_for(len(view.hands)), rng)
    own = next(each for each in rated if each[1] == read_lay(played))
    better, cost = None, 0.0
    if is_open_ending(view):
        tries = (_loss_by_the_end(board, beliefs, rated, own, width) for width in WIDTHS)
        if found := (yield from within(_pauses(len(view.table)) * _ENDING_FACTOR // 3, tries)):
            # A narrow search can err, so a loss must show at two widths.
            better, cost = found[-1][0], min(loss for _, loss in found[-2:])
    if better is None:
        better, cost = yield from _likely_loss(board, beliefs, rated, own, rng)
    return Verdict(write_lay(better), cost) if cost >= _SMALLEST_MISTAKE else Verdict(played, 0)


def _pauses(cards: int) -> int:
    return _PAUSES * _BIG_TABLE // max(cards, _BIG_TABLE)


def _glance(
    view: MarshalView, weights: Weights, rng: Random
) -> Search[tuple[Board, Beliefs, list[Rated]]]:
    beliefs = yield from read_rivals(view, weights)
    board = Board.of(view.table, view.capture)
    rated = yield from rate_lays(board, beliefs.outlook)
    return board, beliefs, (yield from tidiest_first(board, rated, rng))


def _look_closer(
    board: Board, beliefs: Beliefs, rated: Sequence[Rated], pauses: int, rng: Random
) -> Search[dict[Lay, list[float]]]:
    """List each lay's ratings: at a glance, and then on the same re-deals as the others."""
    trials = yield from try_out(board, beliefs, [lay for _, lay in rated], pauses, rng)
    return {lay: [value] * _GLANCE + [trial[lay] for trial in trials] for value, lay in rated}


def _loss_by_the_end(
    board: Board, beliefs: Beliefs, rated: Sequence[Rated], own: Rated, width: int | None
) -> Search[tuple[Lay, float]]:
    gain, _ = yield from best_lay(board, beliefs, [own], width)
    best, better = yield from best_lay(board, beliefs, rated, width)
    return better, best - gain


def _likely_loss(
    board: Board, beliefs: Beliefs, rated: Sequence[Rated], own: Rated, rng: Random
) -> Search[tuple[Lay, float]]:
    """Find a better lay and its gain, which is 0 if chance could explain it."""
    rivals = [each for each in distinct(rated, 2) if each[0] > own[0]]
    if not rivals:
        return own[1], 0
    pauses = _pauses(len(board.cards)) // 4
    ratings = yield from _look_closer(board, beliefs, [own, *rivals], pauses, rng)
    better = max(ratings, key=lambda lay: sum(ratings[lay]))
    gains = [a - b for a, b in zip(ratings[better], ratings[own[1]], strict=True)]
    gain = sum(gains) / len(gains)
    error = sqrt(sum((each - gain) ** 2 for each in gains)) / len(gains)
    scale = _CARDS_PER_RATING if len(beliefs.view.hands) == 2 else _CARDS_PER_CROWD_RATING
    return better, gain * scale if gain > 2 * error else 0
