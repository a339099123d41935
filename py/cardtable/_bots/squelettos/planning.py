"""Searches over several turns of Squelettos, for when the deck's order is known."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import inf
from operator import itemgetter
from typing import NamedTuple, TypeAlias

from cardtable._bots.search import Work
from cardtable._bots.squelettos.rating import CardSet, Evaluator, Standing, bit_of
from cardtable._rules.squelettos import CLOSING_VALUE, Card

Deck: TypeAlias = tuple[Card, ...]

_TOO_FAR_BEHIND = 3.0  # a turn that looks this much worse than the best is not searched...
_SMALL_DECK = 7  # ...until the deck is this small
_RIVALS_SLACK = 0.3  # of several rivals, each is taken to play what looks best for itself

_STEPS_PER_WORK = 8  # a step visits a node, lists its turns, or rates a new set of cards


class Plan(NamedTuple):
    """One way to play a whole turn."""

    flips: int
    at: int  # the place of the chosen card among those flipped
    kept: bool  # or else put out


class Best(NamedTuple):
    lead: float
    plan: Plan


# These are plain tuples, because named ones are slow to make.
# The start of a turn: the cards, the top card's place in the ring, the mover, its top, its rival's.
Node: TypeAlias = tuple[CardSet, int, int, int, int]
# The mover's estimated gain, the points that it earns, the plan, and the node that follows.
Turn: TypeAlias = tuple[float, float, Plan, Node]


class TurnStart(NamedTuple):
    """The start of a turn."""

    deck: Deck
    standing: Standing
    mover: int


def plans(deck: Sequence[Card]) -> tuple[Plan, ...]:
    """List every way to play a turn."""
    backgrounds: list[str] = []
    for card in deck:
        if card.background in backgrounds:
            twelves = [each.value == CLOSING_VALUE for each in deck[: len(backgrounds) + 1]]
            return _plans(len(backgrounds), *twelves)
        backgrounds.append(card.background)
    return _plans(len(deck))


@cache
def _plans(safe_flips: int, *twelves: bool) -> tuple[Plan, ...]:
    """List the plans, given which of the cards are 12s if one more flip is a bust."""
    keeps = [Plan(flips, at, True) for flips in range(1, safe_flips + 1) for at in range(flips)]
    busts = [Plan(safe_flips + 1, at, False) for at, is_12 in enumerate(twelves) if not is_12]
    return *keeps, *busts


class Planner:
    """Minimax with alpha-beta pruning, for one seat's lead."""

    def __init__(self, evaluator: Evaluator, seat: int) -> None:
        self._evaluator = evaluator
        self._seat = seat
        self._best_so_far: dict[tuple[Deck, int], Plan] = {}

    def best_of(
        self,
        start: TurnStart,
        options: Sequence[Plan],
        depth: int,
        floor: float = -inf,
        ceiling: float = inf,
    ) -> Work[Best]:
        """Find the mover's best turn, and the seat's lead `depth` turns after it."""
        key = start.deck, start.mover
        # What was best in a shallower search goes first, and so prunes the most.
        first = self._best_so_far.get(key)
        own = start.mover == self._seat
        best, chosen = -inf if own else inf, options[0]
        for plan in sorted(options, key=lambda plan: plan != first):
            lead = yield from self._lead_after(start, plan, depth, floor, ceiling)
            if lead > best if own else lead < best:
                best, chosen = lead, plan
                floor, ceiling = (max(floor, best), ceiling) if own else (floor, min(ceiling, best))
                if floor >= ceiling:
                    break
        self._best_so_far[key] = chosen
        return Best(best, chosen)

    def _lead_after(
        self, start: TurnStart, plan: Plan, depth: int, floor: float, ceiling: float
    ) -> Work[float]:
        (deck, standing, mover), (flips, at, kept) = start, plan
        standing = self._evaluator.after(standing, mover, deck[at], kept)
        if not depth or standing.is_over():
            return standing.lead(self._seat, self._evaluator.totals(standing))
        yield 1
        mover = (mover + 1) % len(standing.tops)
        while standing.tops[mover] == CLOSING_VALUE:
            mover = (mover + 1) % len(standing.tops)
        start = TurnStart(deck[flips:] + deck[:at] + deck[at + 1 : flips], standing, mover)
        promising = self._promising(start)
        if depth == 1:
            return (max if mover == self._seat else min)(promising.values())
        lead, _ = yield from self.best_of(start, list(promising), depth - 1, floor, ceiling)
        return lead

    def _promising(self, start: TurnStart) -> dict[Plan, float]:
        """Find the turns that look good to the mover, the best first, with the seat's lead."""
        deck, standing, mover = start
        leads: dict[tuple[int, bool], tuple[float, float]] = {}
        rated = []
        for plan in plans(deck):
            _, at, kept = plan
            if (at, kept) not in leads:
                after = self._evaluator.after(standing, mover, deck[at], kept)
                totals = self._evaluator.totals(after)
                leads[at, kept] = after.lead(mover, totals), after.lead(self._seat, totals)
            rated.append((*leads[at, kept], plan))
        rated.sort(key=itemgetter(0), reverse=True)
        slack = _TOO_FAR_BEHIND if len(deck) > _SMALL_DECK else inf
        if mover != self._seat and len(standing.tops) > 2:
            slack = _RIVALS_SLACK
        return {plan: lead for theirs, lead, plan in rated if theirs >= rated[0][0] - slack}


@dataclass(slots=True)
class _Entry:
    """What has been found out about a node: its turns, and bounds on the mover's gain."""

    turns: list[Turn]
    estimate: float
    least: float
    most: float
    depth: int = 0


class RingSearch:
    """Robot 10's search for two players: negamax with alpha-beta pruning, for the mover's gain.

    Cards go under the deck in the order in which they came off it, so the deck is a ring that only
    loses cards. Many ways of playing thus lead to the same node, which is searched once.
    """

    def __init__(self, evaluator: Evaluator, start: TurnStart) -> None:
        ring, (cards, tops, _), mover = start
        self._evaluator = evaluator
        self._ring: Deck = ring
        places = [(place, bit_of(card)) for place, card in enumerate(ring)]
        self._round_from = [places[first:] + places[:first] for first in range(len(ring))]
        self._start = cards, 0, mover, tops[mover], tops[1 - mover]
        self._known: dict[Node, _Entry] = {}
        self._future_leads: dict[tuple[CardSet, int, int, int], float] = {}
        self._steps = 0

    def turns(self) -> list[Turn]:
        """List the turns at the start, those that look best first."""
        return self._expand(self._start).turns

    def gain(self, turns: list[Turn], depth: int) -> Work[float]:
        """Look `depth` turns past the best of these. One less than the deck's size solves it."""
        return self._best_of(self._start, turns, depth, -inf, inf)

    def _best_of(
        self, node: Node, turns: list[Turn], depth: int, floor: float, ceiling: float
    ) -> Work[float]:
        """Find the best turn's gain, and move that turn to the front for the next search."""
        solving = depth >= node[0].bit_count() - 1
        estimate = max(map(itemgetter(0), turns))
        best, chosen = -inf, 0
        for at, turn in enumerate(turns):
            # For each point that a turn looks worse, it first gets a search one turn shorter.
            cut = int(estimate - turn[0]) if at and not solving else 0
            gain = turn[0]
            if depth > cut:
                gain = yield from self._gain_by(node, turn, depth - 1 - cut, floor, ceiling)
            if cut and depth and gain > floor:
                gain = yield from self._gain_by(node, turn, depth - 1, floor, ceiling)
            if gain > best:
                best, chosen, floor = gain, at, max(floor, gain)
                if best >= ceiling:
                    break
        turns.insert(0, turns.pop(chosen))
        return best

    def _gain_by(
        self, node: Node, turn: Turn, depth: int, floor: float, ceiling: float
    ) -> Work[float]:
        _, points, _, then = turn
        if then[3] == CLOSING_VALUE:  # both have closed
            return points
        goes_again = then[2] == node[2]
        floor, ceiling = (
            (floor - points, ceiling - points) if goes_again else (points - ceiling, points - floor)
        )
        known = self._known.get(then) or self._expand(then)
        if known.depth >= depth and (known.least >= ceiling or known.least == known.most):
            gain = known.least
        elif known.depth >= depth and known.most <= floor:
            gain = known.most
        elif not depth:
            gain = known.estimate
        else:
            steps, self._steps = self._steps + 1, 0
            yield steps / _STEPS_PER_WORK
            gain = yield from self._best_of(then, known.turns, depth, floor, ceiling)
            known.depth = depth
            known.least = gain if gain > floor else -inf
            known.most = gain if gain < ceiling else inf
        return points + gain if goes_again else points - gain

    def _expand(self, node: Node) -> _Entry:
        cards, first, mover, top, rival_top = node
        places = [each for each in self._round_from[first] if cards & each[1]]
        deck = [self._ring[place] for place, _ in places[:6]]  # the sixth card is always a bust
        turns = []
        for plan in plans(deck):
            flips, at, kept = plan
            card, left = deck[at], cards - places[at][1]
            points = self._evaluator.points(mover, top, card) if kept else 0
            reached = card.value if kept and card.value > top else top
            key = left, mover, reached, rival_top
            future = self._future_leads.get(key)
            if future is None:
                future = self._future_leads[key] = self._future_lead(*key)
            place, _ = places[flips if flips < len(places) else not at]
            if rival_top == CLOSING_VALUE:
                then = left, place, mover, reached, rival_top
            else:
                then = left, place, 1 - mover, rival_top, reached
            turns.append((points + future, points, plan, then))
        turns.sort(key=itemgetter(0), reverse=True)
        self._steps += 1
        estimate = turns[0][0]
        known = self._known[node] = _Entry(turns, estimate, estimate, estimate)
        return known

    def _future_lead(self, cards: CardSet, seat: int, top: int, rival_top: int) -> float:
        """Estimate how many more points than its rival a seat will yet get."""
        self._steps += 1
        tops = (rival_top, top) if seat else (top, rival_top)
        to_come = self._evaluator.still_to_come
        return to_come(cards, tops, seat) - to_come(cards, tops, 1 - seat)
