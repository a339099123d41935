"""Trying lays out against hands that the rivals might hold."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from cardtable._bots.effort import within
from cardtable._bots.marshal.beliefs import Beliefs, Hands, even_chances
from cardtable._bots.marshal.board import Board, Lay
from cardtable._bots.marshal.rating import Outlook, rate_lays, without
from cardtable._bots.protocol import Search
from cardtable._bots.standing import lead

_MOST_REDEALS = 40
_DOUBT_PER_CARD = 1 / 6  # with many cards to come, any rival may yet be the best


def try_out(
    board: Board, beliefs: Beliefs, lays: Sequence[Lay], pauses: int, rng: Random
) -> Search[list[dict[Lay, float]]]:
    """Rate all the lays on one re-deal after another, for as long as the pauses last."""

    def trial() -> Search[dict[Lay, float]]:
        hands = beliefs.redeal(rng)
        ratings = {}
        for lay in lays:
            ratings[lay] = yield from _round(board, beliefs, hands, lay)
        return ratings

    return within(pauses, (trial() for _ in range(_MOST_REDEALS)))


def _round(board: Board, beliefs: Beliefs, hands: Hands, lay: Lay) -> Search[float]:
    """Play a lay and each rival's best reply, and rate the turn that then comes round."""
    view, (hand, unseen_now, chances_now, weights) = beliefs.view, beliefs.outlook
    seat = len(view.history) % len(hands)
    kept, unseen = without(hand, lay[0]), Counter(unseen_now)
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
            _, lay = (yield from rate_lays(board, theirs))[0]
            unseen[lay[0]] -= 1
        board, won = board.after(lay)
        # With a turn to come, count a capture as the rating of that turn will.
        scores[mover] += won + (weights.capture if won and kept else 0)
        yield
    if not kept:
        return lead(scores, seat, doubt=0)
    chances = {
        design: 1 - (1 - chance) ** (unseen[design] / unseen_now[design])
        for design, chance in chances_now.items()
        if unseen[design]
    }
    promise, _ = (yield from rate_lays(board, Outlook(kept, unseen, chances, weights)))[0]
    return promise + lead(scores, seat, doubt=(view.pile_size + len(kept)) * _DOUBT_PER_CARD)
