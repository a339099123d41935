"""The verdict on a move."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from cardtable._bots.effort import within
from cardtable._bots.marshal.beliefs import Beliefs
from cardtable._bots.marshal.ending import WIDTHS, best_lay, is_open_ending
from cardtable._bots.marshal.expert import ENDING_FACTOR, glance, look_closer, work_for
from cardtable._bots.marshal.layout import Lay, Layout, read_lay, write_lay
from cardtable._bots.marshal.rating import Rated, distinct
from cardtable._bots.marshal.weights import weights_for
from cardtable._bots.protocol import Verdict, Work
from cardtable._rules.marshal.view import MarshalView

_CARDS_PER_RATING = 0.3  # as bench/verdicts.py measures it
_CARDS_PER_CROWD_RATING = 0.55  # the weights for more players are smaller
_SMALLEST_MISTAKE = 0.6


class _Loss(NamedTuple):
    better: Lay
    cost: float


def judge(view: MarshalView, played: str, rng: Random) -> Work[Verdict]:
    layout, beliefs, rated = yield from glance(view, weights_for(len(view.hands)), rng)
    own = next(each for each in rated if each.lay == read_lay(played))
    better, cost = None, 0.0
    if is_open_ending(view):
        tries = (_loss_by_the_end(layout, beliefs, rated, own, width) for width in WIDTHS)
        if found := (yield from within(work_for(len(view.table)) * ENDING_FACTOR // 3, tries)):
            # A narrow search can err, so a loss must show at two widths.
            better, cost = found[-1].better, min(loss for _, loss in found[-2:])
    if better is None:
        better, cost = yield from _likely_loss(layout, beliefs, rated, own, rng)
    return Verdict(write_lay(better), cost) if cost >= _SMALLEST_MISTAKE else Verdict(played, 0)


def _loss_by_the_end(
    layout: Layout, beliefs: Beliefs, rated: Sequence[Rated], own: Rated, width: int | None
) -> Work[_Loss]:
    gain, _ = yield from best_lay(layout, beliefs, [own], width)
    best, better = yield from best_lay(layout, beliefs, rated, width)
    return _Loss(better, best - gain)


def _likely_loss(
    layout: Layout, beliefs: Beliefs, rated: Sequence[Rated], own: Rated, rng: Random
) -> Work[_Loss]:
    """Find a better lay and its gain, which is 0 if chance could explain it."""
    rivals = [each for each in distinct(rated, 2) if each.value > own.value]
    if not rivals:
        return _Loss(own.lay, 0)
    work = work_for(len(layout.cards)) // 4
    ratings = yield from look_closer(layout, beliefs, [own, *rivals], work, rng)
    better = max(ratings, key=lambda lay: sum(ratings[lay]))
    gains = [a - b for a, b in zip(ratings[better], ratings[own.lay], strict=True)]
    gain = sum(gains) / len(gains)
    error = sqrt(sum((each - gain) ** 2 for each in gains)) / len(gains)
    scale = _CARDS_PER_RATING if len(beliefs.view.hands) == 2 else _CARDS_PER_CROWD_RATING
    return _Loss(better, gain * scale if gain > 2 * error else 0)
