"""Looking several turns ahead, once every card has been seen and the deck's order is known."""

from collections.abc import Iterator, Sequence
from math import inf
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from cardtable._bots.protocol import Search
from cardtable._bots.squelettos.prospects import Prospects, Standing
from cardtable._rules.squelettos.cards import CLOSING_VALUE, Card

Deck: TypeAlias = tuple[Card, ...]
Turn: TypeAlias = tuple[int, int, bool]  # cards flipped, the place of the one chosen, is it kept

_HOPELESS = 3.0  # a turn that looks this much worse than the best is not searched...
_SMALL_DECK = 7  # ...until the deck is this small
_CROWD_SLACK = 0.3  # of several rivals, each is taken to play what looks best for itself


class Moment(NamedTuple):
    """The start of a turn."""

    deck: Deck
    standing: Standing
    mover: int


def turns(deck: Deck) -> Iterator[Turn]:
    """List every way to play a turn."""
    backgrounds = []
    for flips, card in enumerate(deck, 1):
        if card.background in backgrounds:
            yield from ((flips, at, False) for at in range(flips) if not deck[at].closes)
            return
        backgrounds.append(card.background)
        for at in range(flips):
            yield flips, at, True


class Planner:
    """Minimax with alpha-beta pruning, for one seat's lead."""

    def __init__(self, prospects: Prospects, seat: int) -> None:
        self._prospects = prospects
        self._seat = seat
        self._best_so_far: dict[tuple[Deck, int], Turn] = {}

    def best_of(
        self,
        moment: Moment,
        options: Sequence[Turn],
        depth: int,
        floor: float = -inf,
        ceiling: float = inf,
    ) -> Search[tuple[float, Turn]]:
        """Find the mover's best turn, and the seat's lead `depth` turns after it."""
        key = moment.deck, moment.mover
        # What was best in a shallower search goes first, and so prunes the most.
        first = self._best_so_far.get(key)
        own = moment.mover == self._seat
        best, chosen = -inf if own else inf, options[0]
        for turn in sorted(options, key=lambda turn: turn != first):
            lead = yield from self._lead_after(moment, turn, depth, floor, ceiling)
            if lead > best if own else lead < best:
                best, chosen = lead, turn
                floor, ceiling = (max(floor, best), ceiling) if own else (floor, min(ceiling, best))
                if floor >= ceiling:
                    break
        self._best_so_far[key] = chosen
        return best, chosen

    def _lead_after(
        self, moment: Moment, turn: Turn, depth: int, floor: float, ceiling: float
    ) -> Search[float]:
        (deck, standing, mover), (flips, at, kept) = moment, turn
        standing = self._prospects.after(standing, mover, deck[at], kept)
        if not depth or standing.is_over():
            return standing.lead(self._seat, self._prospects.totals(standing))
        yield
        mover = (mover + 1) % len(standing.tops)
        while standing.tops[mover] == CLOSING_VALUE:
            mover = (mover + 1) % len(standing.tops)
        moment = Moment(deck[flips:] + deck[:at] + deck[at + 1 : flips], standing, mover)
        promising = self._promising(moment)
        if depth == 1:
            return (max if mover == self._seat else min)(promising.values())
        lead, _ = yield from self.best_of(moment, list(promising), depth - 1, floor, ceiling)
        return lead

    def _promising(self, moment: Moment) -> dict[Turn, float]:
        """Find the turns that look good to the mover, the best first, with the seat's lead."""
        deck, standing, mover = moment
        leads: dict[tuple[int, bool], tuple[float, float]] = {}
        rated = []
        for turn in turns(deck):
            _, at, kept = turn
            if (at, kept) not in leads:
                after = self._prospects.after(standing, mover, deck[at], kept)
                totals = self._prospects.totals(after)
                leads[at, kept] = after.lead(mover, totals), after.lead(self._seat, totals)
            rated.append((*leads[at, kept], turn))
        rated.sort(key=itemgetter(0), reverse=True)
        slack = _HOPELESS if len(deck) > _SMALL_DECK else inf
        if mover != self._seat and len(standing.tops) > 2:
            slack = _CROWD_SLACK
        return {turn: lead for theirs, lead, turn in rated if theirs >= rated[0][0] - slack}
