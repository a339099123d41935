"""Robot 10's neural network for two players, and the search that uses it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from operator import mul
from random import Random
from typing import NamedTuple, Self

from cardtable._bots.marshal.beliefs import (
    ROUNDS_READ,
    Beliefs,
    PastMove,
    after_clues,
    chances_held,
    past_moves,
)
from cardtable._bots.marshal.rating import (
    TWO_PLAYERS,
    Hand,
    Knowledge,
    Lay,
    Layout,
    LineEnds,
    Opening,
    distinct,
    rate_lays,
    without,
    write_lay,
)
from cardtable._bots.search import Work, within
from cardtable._rules.marshal import HAND_SIZE, Capture, MarshalView

OPTIONS = 20  # the lays that the network rates, of those that look best by the quick rating
_NEXT_OPTIONS = 3  # the same, a round later
_CANDIDATES = 4  # those that are tried out
_TOO_FAR_BEHIND = 1.2
_FIRST_RATING_WEIGHT = 8  # counts as much as this many trials
_MOST_TRIALS = 64


class Network(NamedTuple):
    """A neural network with one hidden layer."""

    neurons: Sequence[Sequence[float]]  # each has a weight for every feature
    output: Sequence[float]  # a weight for every neuron

    @classmethod
    def read(cls, text: str) -> Self:
        """Read a column for each neuron: a line for each feature, and the output's last."""
        *rows, output = ([*map(float, line.split())] for line in text.splitlines())
        return cls(list(zip(*rows, strict=True)), output)

    def activations(self, features: Sequence[float]) -> list[float]:
        return [max(sum(map(mul, neuron, features)), 0.0) for neuron in self.neurons]

    def gain(self, features: Sequence[float]) -> float:
        """Estimate how many more cards than the rival we will win from here on."""
        total: float = sum(map(mul, self.output, self.activations(features)))
        return total


class AfterLay(NamedTuple):
    """A game for two just after one's own lay, as that player knows it."""

    layout: Layout
    kept: Hand
    unseen: Mapping[str, int]
    pile_size: int  # before the draw
    chances: Mapping[str, float]  # for each unseen design, that the rival holds it
    suspected: Mapping[str, float]  # for each design unseen or kept, the rival's belief that we do


def describe(now: AfterLay) -> list[float]:
    """Return the network's inputs, each scaled to about 1. A change needs new training."""
    pile, line_ends = now.pile_size, now.layout.line_ends()
    clock = [1, pile / 40, min(pile, 10) / 10, not pile, pile % 2]
    sizes = [len(now.kept) / 4, len(now.layout.cards) / 15]
    return [
        *clock,
        *sizes,
        *_lines(now),
        *_on_table(now, line_ends),
        *_off_table(now, line_ends),
    ]


def _lines(now: AfterLay) -> list[float]:
    """Sum up the lines that the rival may win, those that it may fear in vain, and our own."""
    safe, risk, exposure, bluff = 1.0, 0.0, 0.0, 0.0
    counted = set()
    for size, design, *_ in now.layout.openings:
        chance = now.chances.get(design, 0)
        exposure += chance * size
        if chance and design not in counted:
            counted.add(design)
            risk += safe * chance * size
            safe *= 1 - chance
            if design not in now.kept:
                bluff += size * (1 - chance) * now.suspected[design]
    threats = [each for each in now.layout.openings if each.design in now.kept]
    dangers = [1 - safe, risk / 2, exposure / 3, bluff / 2]
    return [*dangers, *_first_threat(now, threats, safe), *_second_threat(threats, safe)]


def _first_threat(now: AfterLay, threats: Sequence[Opening], safe: float) -> list[float]:
    if not threats:
        return [0] * 7
    size, design, *_ = threats[0]
    held, unseen = now.kept.count(design), now.unseen.get(design, 0)
    blind_guess = min(1, HAND_SIZE * (held + unseen) / (now.pile_size + HAND_SIZE + 1))
    noticed = [safe * now.suspected[design], safe * blind_guess]
    return [safe, safe * size / 4, (1 - safe) * size / 4, *noticed, not unseen, held > 1]


def _second_threat(threats: Sequence[Opening], safe: float) -> list[float]:
    """Describe the best line that the block of the first would not stop."""
    for each in threats:
        if each.guard != threats[0].guard:
            return [safe, safe * each.size / 4, each.design != threats[0].design]
    return [0] * 3


def _on_table(now: AfterLay, line_ends: Mapping[str, LineEnds]) -> list[float]:
    """Sum up the line ends of designs on the table, by who has their twins or is thought to."""
    sums = [0.0] * 30
    for design in sorted(line_ends.keys() & now.suspected.keys()):
        sides, reach, axes = line_ends[design]
        held, unseen = now.kept.count(design), now.unseen.get(design, 0)
        chance, suspected = now.chances.get(design, 0), now.suspected[design]
        if held:
            shares = {0 if unseen else 4: 1, 8: chance, 12: suspected}
            sums[28] += held > 1
        else:
            shares = {16: chance, 20: 1 - chance, 24: suspected * (1 - chance)}
            sums[29] += (unseen > 1) / 2
        for at, share in shares.items():
            sums[at] += share / 2
            sums[at + 1] += share * sides / 4
            sums[at + 2] += share * reach / 4
            sums[at + 3] += share * axes / 3
    return sums


def _off_table(now: AfterLay, line_ends: Mapping[str, LineEnds]) -> list[float]:
    """Count the other designs still to be laid: in our hand, and elsewhere."""
    last_pairs = pairs = pairs_shared = singles = singles_shared = many_twins = spares = 0.0
    other_pairs = rivals_pairs = rivals_singles = 0.0
    for design in sorted(now.suspected.keys() - line_ends.keys()):
        held, unseen = now.kept.count(design), now.unseen.get(design, 0)
        chance = now.chances.get(design, 0)
        if held > 1:
            last_pairs += not unseen
            pairs += unseen > 0
            pairs_shared += chance
        elif held:
            spares += not unseen
            singles += unseen > 0
            singles_shared += chance
            many_twins += unseen > 1
        elif unseen > 1:
            other_pairs += 1
            rivals_pairs += chance
        else:
            rivals_singles += chance
    return [
        *(last_pairs, pairs, pairs_shared, singles / 2, singles_shared, many_twins),
        *(spares / 2, spares > 0, other_pairs / 5, rivals_pairs / 2, rivals_singles / 2),
    ]


class PlayerState(NamedTuple):
    """A player's hand in a game for two, and what each side can guess of the other's."""

    hand: Hand
    unseen: Mapping[str, int]
    pile_size: int
    odds: Mapping[str, float]  # how readily the rival holds each design
    own_odds: Mapping[str, float]  # the odds that plain clues give the rival about this hand


class Option(NamedTuple):
    """A lay that the network has rated."""

    value: float  # the cards won, and the network's gain
    move: PastMove
    own_odds: Mapping[str, float]
    features: Sequence[float]


def is_trained_for(view: MarshalView) -> bool:
    return len(view.hands) == 2 and view.capture == Capture() and view.pile_size > 0


def choose_by_network(beliefs: Beliefs, work: int, rng: Random) -> Work[str]:
    """Choose among the network's best lays, by trying them out for as long as the work lasts."""
    view = beliefs.view
    layout, state = Layout.of(view.table, view.capture), (yield from state_of(beliefs))
    rated = yield from options(layout, state, OPTIONS, NETWORK)
    good = [each for each in rated[:_CANDIDATES] if each.value > rated[0].value - _TOO_FAR_BEHIND]
    trials = (_trial(beliefs, state, good, rng) for _ in range(_MOST_TRIALS))
    totals = {each.move.lay: each.value * _FIRST_RATING_WEIGHT for each in good}
    for values in (yield from within(work * (len(good) > 1), trials)):
        for lay, value in values.items():
            totals[lay] += value
    return write_lay(max(totals, key=totals.__getitem__))


def state_of(beliefs: Beliefs) -> Work[PlayerState]:
    view, (hand, unseen, *_) = beliefs.view, beliefs.knowledge
    own_odds = dict.fromkeys([*unseen, *hand], 1.0)
    for seat, past in past_moves(view, ROUNDS_READ):
        yield 1
        if seat == view.seat:
            own_odds = after_clues(own_odds, past, TWO_PLAYERS)
    [odds] = beliefs.odds.values()
    return PlayerState(hand, unseen, view.pile_size, odds, own_odds)


def options(layout: Layout, state: PlayerState, most: int, network: Network) -> Work[list[Option]]:
    """Have the network rate the lays that look best by the quick rating, the best first."""
    hand, unseen, pile_size, odds, _ = state
    chances = chances_held(unseen, odds, pile_size)
    rated = yield from rate_lays(layout, Knowledge(hand, unseen, chances, TWO_PLAYERS))
    found = yield from rate(layout, state, [lay for _, lay in distinct(rated, most)], network)
    return sorted(found, key=lambda option: -option.value)


def rate(
    layout: Layout, state: PlayerState, lays: Sequence[Lay], network: Network
) -> Work[list[Option]]:
    hand, unseen, pile_size, odds, own_odds_before = state
    chances = chances_held(unseen, odds, pile_size)
    found = []
    for lay in lays:
        move, kept = _playing(layout, lay, pile_size), without(hand, lay.design)
        own_odds = after_clues(own_odds_before, move, TWO_PLAYERS)
        # For all that we know, the rival misses these cards, and one of them is our next.
        suspected = chances_held(
            _changed(unseen, kept, ()), own_odds, pile_size and pile_size + len(kept)
        )
        features = describe(AfterLay(move.after, kept, unseen, pile_size, chances, suspected))
        found.append(Option(move.won + network.gain(features), move, own_odds, features))
        yield 3
    return found


def _trial(
    beliefs: Beliefs, state: PlayerState, candidates: Sequence[Option], rng: Random
) -> Work[dict[Lay, float]]:
    """Guess the rival's hand and our draw, and rate each lay after its reply and our next lay."""
    [rival] = beliefs.odds
    theirs = beliefs.redeal(rng)[rival]
    pile = _changed(state.unseen, (), theirs)
    drawn = rng.choice(list(Counter(pile).elements()))
    pile_size = state.pile_size - 1
    values = {}
    for _, move, own_odds, _ in candidates:
        hand = tuple(sorted((*without(state.hand, move.lay.design), drawn)))
        hidden = _changed(pile, hand, [drawn])
        knowledge = Knowledge(
            theirs, hidden, chances_held(hidden, own_odds, pile_size), TWO_PLAYERS
        )
        _, lay = (yield from rate_lays(move.after, knowledge))[0]
        reply = _playing(move.after, lay, pile_size)
        unseen = _changed(state.unseen, (), [drawn, lay.design])
        odds = after_clues(state.odds, reply, TWO_PLAYERS)
        yield 2
        then = PlayerState(hand, unseen, max(pile_size - 1, 0), odds, own_odds)
        best, *_ = yield from options(reply.after, then, _NEXT_OPTIONS, NETWORK)
        values[move.lay] = move.won - reply.won + best.value
    return values


def _playing(layout: Layout, lay: Lay, pile_size: int) -> PastMove:
    after, won = layout.after(lay)
    return PastMove(lay, layout, won, after, drew=pile_size > 0)


def _changed(cards: Mapping[str, int], more: Sequence[str], less: Sequence[str]) -> dict[str, int]:
    copies = dict(cards)
    for design in more:
        copies[design] = copies.get(design, 0) + 1
    for design in less:
        copies[design] -= 1
    return {design: count for design, count in sorted(copies.items()) if count}


# Printed by `bench/train.py --games 6000 --seed 0` on CPython 3.11.7.
NETWORK = Network.read("""\
  0.16  0.26 -0.22 -0.13 -0.15 -0.03 -0.04  0.11 -0.03  0.02 -0.18 -0.07 -0.21 -0.19  0.08  0.23
 -0.32  0.57 -0.08  0.29 -0.35  0.07 -0.56  0.18 -0.60  0.47 -0.40  0.19 -0.39  0.33 -0.23  0.61
 -0.14  0.16  0.25  0.07 -0.01 -0.15 -0.16  0.03 -0.17 -0.01 -0.17  0.37  0.06  0.31 -0.17  0.03
  0.17  0.84 -0.36  0.26  0.42  0.27  0.27  0.09 -0.08 -0.00  0.06 -0.06 -0.05 -0.83 -0.47  0.31
 -0.38  0.05 -0.10  0.19 -0.02  0.07 -0.37  0.31 -0.48  0.45 -0.32  0.35 -0.33  0.12 -0.07  0.09
 -0.13 -0.07 -0.11 -0.05  0.17  0.04 -0.15  0.23 -0.05  0.36  0.04 -0.13  0.18  0.21  0.18 -0.09
  0.30 -0.01 -0.74 -0.25  0.12 -0.16  0.00 -0.29 -0.30 -0.11 -0.36 -0.20 -0.07 -0.32 -0.75 -0.16
 -0.05 -0.11  0.32 -0.31  0.04 -0.17  0.19  0.17  0.25  0.25 -0.06 -0.58 -0.08  0.32 -0.27 -0.24
  0.16 -0.33 -0.14 -0.27  0.44 -0.15  0.48 -0.06  0.40 -0.01  0.21 -0.56  0.12  0.09 -0.30 -0.42
  0.06 -0.15  0.10 -0.16  0.27  0.10  0.09 -0.06 -0.08 -0.31  0.01 -0.41 -0.23  0.07 -0.26 -0.25
 -0.00  0.05  0.10  0.34  0.30 -0.16 -0.48  0.02  0.28  0.31 -0.52  0.35  0.02 -0.11  0.37  0.22
 -0.14  0.12  0.33 -0.05  0.11  0.20  0.01 -0.07 -0.04 -0.07  0.31  0.16 -0.18 -0.55  0.23  0.06
 -0.21  0.12  0.05  0.26  0.06  0.19  0.08 -0.15  0.01 -0.08  0.45  0.29  0.03 -0.49  0.11  0.08
 -0.21  0.33  0.32  0.00  0.00 -0.22 -0.14 -0.32  0.01 -0.48  0.24  0.15 -0.32  0.04  0.41  0.29
  0.13  0.04  0.42  0.08  0.05 -0.03  0.20  0.39  0.46  0.10  0.25 -0.32 -0.11 -0.45  0.30 -0.05
 -0.01  0.13  0.08 -0.07  0.04  0.31  0.10  0.18  0.14  0.14 -0.02 -0.24  0.14 -0.47  0.10 -0.04
 -0.09  0.37  0.23 -0.12 -0.52  0.01  0.04 -0.58 -0.50  0.15  0.09  0.04 -0.07  0.26  0.10  0.29
 -0.01  0.41  0.00 -0.09  0.06 -0.02 -0.11  0.36 -0.03  0.73 -0.40 -0.25 -0.11 -0.21  0.34  0.09
  0.05  0.21 -0.19  0.15 -0.17 -0.26  0.14  0.26 -0.14 -0.46 -0.08  0.06  0.18 -0.24  0.35  0.21
 -0.19  0.60  0.16  0.69 -0.15 -0.07 -0.61  0.75  0.00  0.51 -0.54 -0.03 -0.08 -0.06  0.50  0.52
 -0.12 -0.06 -0.27 -0.03 -0.18 -0.12  0.06  0.07  0.30 -0.04  0.16 -0.19 -0.08 -0.25  0.08  0.00
  0.08 -0.09 -0.41 -0.10  0.08  0.04  0.07 -0.09 -0.03  0.09 -0.19 -0.14  0.07  0.10 -0.16 -0.11
 -0.05  0.33 -0.44  0.14 -0.19 -0.07  0.07  0.10 -0.20  0.21 -0.15  0.29 -0.33  0.23 -0.26  0.30
 -0.05  0.04  0.07 -0.01 -0.15 -0.26 -0.11 -0.07 -0.01  0.21  0.13 -0.01  0.12  0.04  0.00  0.10
 -0.22  0.38 -0.28  0.15 -0.14  0.18  0.07  0.34  0.07 -0.10 -0.03  0.13 -0.22  0.51 -0.25  0.35
 -0.17  0.14 -0.35  0.11 -0.33 -0.04  0.08 -0.28 -0.43  0.14 -0.06  0.30 -0.07 -0.22  0.13 -0.07
 -0.12  0.23 -0.45  0.31 -0.34 -0.25  0.13  0.15 -0.09  0.22 -0.14  0.10 -0.10  0.46 -0.22  0.07
 -0.14  0.27 -0.11  0.42 -0.32  0.05  0.06 -0.06 -0.11  0.20  0.13  0.43 -0.04 -0.17 -0.07  0.09
  0.02  0.30 -0.48  0.03 -0.23 -0.20  0.18  0.13 -0.17 -0.03 -0.12  0.28  0.02  0.26 -0.24  0.18
  0.38 -0.25 -0.11 -0.05  0.11  0.16  0.28 -0.40  0.23 -0.05  0.01 -0.27 -0.08 -0.06 -0.21 -0.40
  0.08 -0.15 -0.17  0.09  0.03 -0.06 -0.05 -0.08  0.44  0.14  0.04  0.18 -0.24  0.08 -0.19 -0.05
  0.10 -0.04 -0.04 -0.30 -0.07 -0.02 -0.13 -0.54  0.36  0.28 -0.11 -0.05 -0.14 -0.14  0.13 -0.13
  0.09  0.01 -0.32  0.06  0.13  0.25  0.28 -0.28  0.38 -0.07  0.29  0.17 -0.08 -0.08 -0.09 -0.06
  0.22 -0.12  0.01 -0.17 -0.02 -0.06 -0.09  0.05 -0.19  0.23 -0.45 -0.43  0.19 -0.32 -0.06 -0.38
  0.10 -0.09 -0.24 -0.18 -0.19 -0.08 -0.13  0.05  0.19  0.29 -0.13 -0.32  0.04 -0.04 -0.23 -0.16
 -0.07 -0.31 -0.12  0.02 -0.22  0.12  0.20  0.18 -0.04  0.19  0.27 -0.16  0.01 -0.31  0.10 -0.26
  0.15 -0.08 -0.16 -0.17  0.02  0.09  0.20  0.37  0.02  0.31 -0.18 -0.21 -0.10 -0.20 -0.08 -0.15
  0.21 -0.21 -0.50 -0.46 -0.08 -0.60  0.39 -0.17  0.21 -0.35  0.35 -0.08  0.28  0.22  0.06 -0.34
  0.14  0.24 -0.32 -0.27 -0.11 -0.45  0.09 -0.07  0.22 -0.43 -0.05 -0.09  0.09 -0.02 -0.14  0.22
  0.06  0.18 -0.22 -0.45 -0.11 -0.58  0.09 -0.26  0.11  0.12  0.08 -0.32  0.06 -0.07 -0.02  0.12
 -0.10  0.04 -0.34 -0.21  0.13 -0.47  0.11 -0.19  0.36 -0.28  0.36 -0.20  0.22  0.03  0.20 -0.08
 -0.00  0.22 -0.30  0.14 -0.32  0.15  0.16  0.04 -0.13  0.08  0.17 -0.07 -0.17 -0.04 -0.35  0.14
  0.12 -0.05  0.07 -0.16  0.05  0.16 -0.12  0.07 -0.13 -0.19  0.04  0.06 -0.10 -0.05 -0.09  0.03
  0.05 -0.11 -0.17 -0.11  0.14 -0.09  0.01 -0.04  0.26  0.11 -0.10 -0.08  0.15 -0.07 -0.23  0.12
 -0.02  0.14  0.02  0.05  0.11  0.18  0.27 -0.07 -0.11 -0.24 -0.15  0.06 -0.02 -0.18 -0.23  0.18
  0.11 -0.11 -0.21  0.11 -0.01  0.05 -0.26 -0.07 -0.08 -0.12 -0.01  0.01 -0.15  0.19  0.16  0.06
 -0.09 -0.03  0.23 -0.29 -0.07 -0.04 -0.31 -0.10 -0.05  0.06 -0.04 -0.03 -0.06  0.19  0.28  0.03
  0.06 -0.23  0.02  0.24  0.19  0.15 -0.28 -0.28  0.08  0.18 -0.07  0.05 -0.05 -0.05  0.18  0.05
 -0.19 -0.24  0.01 -0.26 -0.03  0.33 -0.19  0.00 -0.22  0.07 -0.24 -0.02  0.01 -0.11 -0.16 -0.03
  0.05  0.16 -0.09  0.14 -0.11 -0.00  0.08  0.35 -0.01 -0.02 -0.34  0.53 -0.38  0.50  0.23 -0.07
  0.28 -0.21 -0.01 -0.07  0.04 -0.11  0.34  0.07  0.23 -0.51 -0.31  0.04  0.26  0.05  0.17  0.08
 -0.29  0.42 -0.18  0.32 -0.51 -0.63 -0.99  0.65 -0.01  0.86  0.20  0.46 -0.60  0.02  0.35  0.09
 -0.01  0.21 -0.28  0.05  0.11 -0.22  0.09  0.45  0.09  0.22  0.06  0.16  0.01  0.42  0.26  0.29
  0.25 -0.28  0.08 -0.25  0.34  0.30  0.42  0.21  0.28  0.62  0.14 -0.37  0.38 -0.15  0.48 -0.55
 -0.13  0.04  0.15  0.15  0.11  0.23 -0.19  0.16 -0.16  0.51 -0.06 -0.25  0.11  0.22 -0.09  0.26
  0.24 -0.27 -0.03  0.20  0.12  0.18  0.26  0.06  0.36  0.08  0.30 -0.02  0.33  0.08  0.14  0.04
 -0.26  0.12  0.12 -0.14  0.11  0.02  0.08 -0.02  0.14  0.12 -0.10  0.01 -0.15 -0.21  0.10  0.30
 -0.03  0.05 -0.34 -0.08  0.12 -0.21  0.12  0.14 -0.19  0.28  0.01  0.10  0.20 -0.33  0.20 -0.23
 -0.11  0.04 -0.08 -0.04 -0.26 -0.65 -0.04  0.23 -0.22  0.12 -0.19  0.00 -0.24 -0.06  0.11 -0.12
 -0.16  0.28  0.20  0.23 -0.05 -0.29 -0.22 -0.07 -0.29 -0.22 -0.11  0.28  0.06  0.28 -0.21  0.23
  0.56 -0.27  0.20 -0.03  0.43 -0.39  0.56 -0.36  0.50 -1.50  0.63  0.08  0.30 -0.16  0.41 -0.06
  0.28 -0.21 -0.08 -1.05  0.10 -1.85  0.59 -0.03  0.62 -0.42  0.42 -0.11  0.26  0.24 -0.21 -0.40
 -0.61  0.75 -0.83  0.82 -0.58  1.42 -0.87  0.78 -0.96  1.15 -1.13  0.59 -0.71  0.81 -1.08  0.61
""")
