"""Trying lays out against hands that the rivals might hold."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from cardtable._bots.effort import within
from cardtable._bots.lead import lead
from cardtable._bots.marshal.beliefs import Beliefs, Hands, even_chances
from cardtable._bots.marshal.layout import Lay, Layout
from cardtable._bots.marshal.rating import Outlook, rate_lays, without
from cardtable._bots.protocol import Work

_MOST_REDEALS = 40
_DOUBT_PER_CARD = 1 / 6  # with many cards to come, any rival may yet be the best


def try_out(
    layout: Layout, beliefs: Beliefs, lays: Sequence[Lay], work: int, rng: Random
) -> Work[list[dict[Lay, float]]]:
    """Rate all the lays on one re-deal after another, for as long as the work lasts."""

    def trial() -> Work[dict[Lay, float]]:
        hands = beliefs.redeal(rng)
        ratings = {}
        for lay in lays:
            ratings[lay] = yield from _round(layout, beliefs, hands, lay)
        return ratings

    return within(work, (trial() for _ in range(_MOST_REDEALS)))


def _round(layout: Layout, beliefs: Beliefs, hands: Hands, lay: Lay) -> Work[float]:
    """Play a lay and each rival's best reply, and rate the turn that then comes round."""
    view, (hand, unseen_now, chances_now, weights) = beliefs.view, beliefs.outlook
    seat = len(view.history) % len(hands)
    kept, unseen = without(hand, lay.design), Counter(unseen_now)
    held_by_others = sum(view.hand_sizes) - len(hand)
    scores: list[float] = list(view.scores)
    for mover in [*range(seat, len(hands)), *range(seat)]:
        if not hands[mover]:
            break
        if mover != seat:
            hidden = unseen.copy()
            hidden.update(kept)
            hidden.subtract(hands[mover])
            theirs = Outlook(hands[mover], hidden, even_chances(hidden, held_by_others), weights)
            _, lay = (yield from rate_lays(layout, theirs))[0]
            unseen[lay.design] -= 1
        layout, won = layout.after(lay)
        # With a turn to come, count a capture as the rating of that turn will.
        scores[mover] += won + (weights.capture if won and kept else 0)
        yield 1
    if not kept:
        return lead(scores, seat, doubt=0)
    chances = {
        design: 1 - (1 - chance) ** (unseen[design] / unseen_now[design])
        for design, chance in chances_now.items()
        if unseen[design]
    }
    promise, _ = (yield from rate_lays(layout, Outlook(kept, unseen, chances, weights)))[0]
    return promise + lead(scores, seat, doubt=(view.pile_size + len(kept)) * _DOUBT_PER_CARD)
