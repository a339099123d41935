"""Marshal's ten robots, and the searches of robot 9, which the coach uses too."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import dist, inf
from random import Random
from typing import NamedTuple

from cardtable._bots.marshal.beliefs import Beliefs, Hands, even_chances, read_rivals, study_rivals
from cardtable._bots.marshal.network import choose_by_network, is_trained_for
from cardtable._bots.marshal.rating import (
    TWO_PLAYERS,
    Hand,
    Knowledge,
    Lay,
    Layout,
    Rated,
    Weights,
    central_first,
    distinct,
    place,
    rate_lays,
    weights_for,
    without,
    write_lay,
)
from cardtable._bots.search import Work, lead, within
from cardtable._rules.marshal import Laid, MarshalView, Won

_WORK = 500
_CHAMPION_WORK = 2400
STUDY_WORK = 600  # of robot 10, on the rivals' moves
_BIG_TABLE = 54  # beyond this many cards, each piece of work grows with the table
ENDING_FACTOR = 2  # the ending's pieces of work are smaller
_CANDIDATES = 5
_TOO_FAR_BEHIND = 1.5  # a lay rated this far below the best is not tried out
_QUICK_RATING_WEIGHT = 4  # the first rating counts as much as this many re-deals

_MOST_REDEALS = 40
_DOUBT_PER_CARD = 1 / 6  # with many cards to come, any rival may yet be the best

WIDTHS = (1, 2, 3, 6, None)  # the lays tried on each turn; None tries all, and solves the game


class Novice(NamedTuple):
    """Robots 1 to 3: takes the biggest line that it notices, or else lays at random."""

    follows: float  # the chance of following a line past each card between the twins
    inattention: float = 0  # the chance of not looking for lines at all

    def choose(self, view: MarshalView, rng: Random) -> Work[str]:
        layout = Layout.of(view.table, view.capture)
        yield 1
        away = self.inattention and rng.random() < self.inattention
        captures = {} if away else layout.captures(view.hand)
        for lay in sorted(captures, key=lambda lay: -len(captures[lay])):
            if rng.random() < self.follows ** (len(captures[lay]) - 2):
                return write_lay(lay)
        return write_lay(Lay(rng.choice(sorted(view.hand)), rng.choice(layout.free)))


class Amateur(NamedTuple):
    """Robots 4 to 8: plays by the quick rating, but may forget cards or overlook dangers."""

    weights: Weights
    memory: float  # the chance of recalling that a card has been won, and so is in no hand
    caution: float  # the chance of thinking of a design that a rival might hold
    looks_at: int | None = None  # only so many free cells, the nearest to the last card laid

    def choose(self, view: MarshalView, rng: Random) -> Work[str]:
        unseen = view.unseen() + Counter(
            design
            for events in view.history
            for event in events
            if isinstance(event, Won)
            for design in event.cards.values()
            if rng.random() > self.memory
        )
        chances = even_chances(unseen, held=sum(view.hand_sizes) - len(view.hand))
        watched = {design: p for design, p in chances.items() if rng.random() < self.caution}
        yield 1
        layout = Layout.of(view.table, view.capture)
        rated = yield from rate_lays(layout, Knowledge(view.hand, unseen, watched, self.weights))
        in_sight = self._in_sight(view, layout)
        rated = [each for each in rated if each.lay.cell in in_sight]
        yield 1
        return write_lay((yield from central_first(layout, rated, rng))[0].lay)

    def _in_sight(self, view: MarshalView, layout: Layout) -> set[int]:
        last = view.history[-1][0] if view.history else None
        if self.looks_at is None or not isinstance(last, Laid):
            return set(layout.free)
        nearest = sorted(layout.free, key=lambda cell: dist(place(cell), last.cell))
        return set(nearest[: self.looks_at])


class QuickRatings(NamedTuple):
    layout: Layout
    beliefs: Beliefs
    rated: list[Rated]  # every lay, the best first


def hard(view: MarshalView, rng: Random) -> Work[str]:
    """Robot 9: counts cards, estimates the rivals' hands, and looks a round ahead."""
    return decide(view, weights_for(len(view.hands)), work_for(len(view.table)), rng)


def decide(view: MarshalView, weights: Weights, work: int, rng: Random) -> Work[str]:
    return (yield from pick((yield from read_rivals(view, weights)), work, rng))


def pick(beliefs: Beliefs, work: int, rng: Random) -> Work[str]:
    """Choose a move by searching an open ending, or else by trying the best lays on re-deals."""
    layout, _, rated = yield from _rate_quickly_with(beliefs, rng)
    if is_open_ending(beliefs.view):
        tries = (best_lay(layout, beliefs, rated, width) for width in WIDTHS)
        found = yield from within(work * ENDING_FACTOR, tries)
        _, lay = found[-1] if found else rated[0]
        return write_lay(lay)
    good = candidates(rated)
    ratings = yield from rate_on_redeals(layout, beliefs, good, work * (len(good) > 1), rng)
    return write_lay(max(ratings, key=lambda lay: sum(ratings[lay])))


def candidates(rated: Sequence[Rated]) -> list[Rated]:
    """Return the few best lays, which are worth trying out."""
    floor = rated[0].value - _TOO_FAR_BEHIND
    return [each for each in distinct(rated, _CANDIDATES) if each.value > floor]


def work_for(cards: int, work: int = _WORK) -> int:
    """Return the work allowed with so many cards on the table."""
    return work * _BIG_TABLE // max(cards, _BIG_TABLE)


def rate_quickly(view: MarshalView, weights: Weights, rng: Random) -> Work[QuickRatings]:
    return (yield from _rate_quickly_with((yield from read_rivals(view, weights)), rng))


def _rate_quickly_with(beliefs: Beliefs, rng: Random) -> Work[QuickRatings]:
    layout = Layout.of(beliefs.view.table, beliefs.view.capture)
    rated = yield from rate_lays(layout, beliefs.knowledge)
    return QuickRatings(layout, beliefs, (yield from central_first(layout, rated, rng)))


def rate_on_redeals(
    layout: Layout, beliefs: Beliefs, rated: Sequence[Rated], work: int, rng: Random
) -> Work[dict[Lay, list[float]]]:
    """List each lay's ratings: the quick one, and one for each re-deal, the same for all."""
    trials = yield from _redeal_trials(layout, beliefs, [lay for _, lay in rated], work, rng)
    return {
        lay: [value] * _QUICK_RATING_WEIGHT + [trial[lay] for trial in trials]
        for value, lay in rated
    }


def _redeal_trials(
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
    view, (hand, unseen_now, chances_now, weights) = beliefs.view, beliefs.knowledge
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
            theirs = Knowledge(hands[mover], hidden, even_chances(hidden, held_by_others), weights)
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
    promise, _ = (yield from rate_lays(layout, Knowledge(kept, unseen, chances, weights)))[0]
    return promise + lead(scores, seat, doubt=(view.pile_size + len(kept)) * _DOUBT_PER_CARD)


def is_open_ending(view: MarshalView) -> bool:
    """Tell whether both hands of a game for two are known, because the pile is gone."""
    return len(view.hands) == 2 and not view.pile_size


def best_lay(
    layout: Layout, beliefs: Beliefs, rated: Sequence[Rated], width: int | None
) -> Work[Rated]:
    """Find the lay that gains most on the rival by the last card."""
    hand, other = beliefs.knowledge.hand, tuple(Counter(beliefs.knowledge.unseen).elements())
    first = distinct(rated, 2 * width + 1) if width else rated
    return _best_of(layout, hand, other, first, width, -inf, inf)


def _best_of(
    layout: Layout,
    hand: Hand,
    other: Hand,
    rated: Sequence[Rated],
    width: int | None,
    floor: float,
    ceiling: float,
) -> Work[Rated]:
    """Search by negamax, for gains between the floor and the ceiling."""
    best, chosen = -inf, rated[0].lay
    for _, lay in rated:
        after, won = layout.after(lay)
        yield 1
        kept = without(hand, lay.design)
        reply = yield from _gain(after, other, kept, width, won - ceiling, won - max(floor, best))
        if won - reply > best:
            best, chosen = won - reply, lay
        if best >= ceiling:
            break
    return Rated(best, chosen)


def _gain(
    layout: Layout, hand: Hand, other: Hand, width: int | None, floor: float, ceiling: float
) -> Work[float]:
    if not other:
        return layout.most_won(hand)
    held = {*hand, *other}
    if len(held) == len(hand) + len(other) and held.isdisjoint(layout.cards.values()):
        return 0  # no twins are left
    knowledge = Knowledge(hand, Counter(other), dict.fromkeys(other, 1.0), TWO_PLAYERS)
    rated = yield from rate_lays(layout, knowledge)
    tried = distinct(rated, width) if width else rated
    gain, _ = yield from _best_of(layout, hand, other, tried, width, floor, ceiling)
    return gain


def champion(view: MarshalView, rng: Random) -> Work[str]:
    """Robot 10: studies the rivals' moves, works longer, and uses the network where it can."""
    weights, work = weights_for(len(view.hands)), work_for(len(view.table), _CHAMPION_WORK)
    if not view.pile_size:
        return (yield from decide(view, weights, work, rng))
    beliefs = yield from study_rivals(view, weights, work_for(len(view.table), STUDY_WORK), rng)
    if not is_trained_for(view):
        return (yield from pick(beliefs, work, rng))
    return (yield from choose_by_network(beliefs, work, rng))


_GREEDY = Weights(capture=2, threat=0.6, own_side=0.1)
_CAREFUL = _GREEDY._replace(risk=-1.5)

# By rung. weaknesses.py says in a child's words how each one errs.
ROBOTS: Mapping[int, Callable[[MarshalView, Random], Work[str]]] = {
    1: Novice(follows=0.58, inattention=0.33).choose,
    2: Novice(follows=0.77, inattention=0.33).choose,
    3: Novice(follows=0.77).choose,
    4: Amateur(_GREEDY._replace(capture=100), memory=1, caution=0).choose,
    5: Amateur(_CAREFUL, memory=0, caution=0.7, looks_at=12).choose,
    6: Amateur(_CAREFUL, memory=0, caution=0.9).choose,
    7: Amateur(_CAREFUL, memory=0.8, caution=0.95).choose,
    8: Amateur(_CAREFUL, memory=1, caution=1).choose,
    9: hard,
    10: champion,
}


def choose(view: MarshalView, rung: int, rng: Random) -> Work[str]:
    return ROBOTS[rung](view, rng)
