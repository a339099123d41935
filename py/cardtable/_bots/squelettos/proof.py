"""The prover of Squelettos, which answers questions about puzzles by exhaustive search.

A `take` is one move, so it is a choice among the flipped cards. An ending is for two players, with
the deck open, and is searched a whole turn at a time.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple, Self

from cardtable._bots.proofs import (
    Attempt,
    Clue,
    Kind,
    Task,
    Unsolvable,
    lead_of,
    points_won,
    seat_on,
)
from cardtable._bots.search import Search
from cardtable._rules.refusal import N_
from cardtable._rules.squelettos import (
    CLOSING_VALUE,
    FLIP,
    KEEP,
    PUT_OUT,
    Card,
    SquelettosPosition,
    highest,
    read_choice,
    tally_card,
    the_one,
    write_choice,
)

_MOST_POINTS = 3  # for one card: it stays, follows on and is of the family
_SHORT_DECK = {1: 9, 2: 7}  # the cards of an ending that is quick to solve, by the open series

_LOOK_FOR = {
    Kind.TAKE: N_("Look for the next number, and for your family."),
    Kind.ENDING: N_("Which cards can you still use, and in what order?"),
}


class SolvedTurn(NamedTuple):
    """A way to play a turn, and what follows if both seats play perfectly from there."""

    gain: int  # on the rival, by the end of the game
    turns: int  # until then
    flips: int  # the cards that lie flipped when the turn ends
    verb: str
    card: Card

    def next_move(self, flipped: int) -> str:
        return FLIP if flipped < self.flips else write_choice(self.verb, self.card)


class _Series(NamedTuple):
    family: str
    top: int


class _Start(NamedTuple):
    """All that the rest of the game depends on, as a turn starts."""

    deck: tuple[Card, ...]
    own: _Series
    rival: _Series

    @classmethod
    def of(cls, position: SquelettosPosition) -> Self:
        if len(position.piles) != 2:
            raise ValueError("An ending is for two players.")
        series = list(map(_Series, position.families, map(highest, position.piles)))
        seat = seat_on(position)
        deck = position.flipped + position.unflipped + position.under
        return cls(deck, series[seat], series[1 - seat])


def solve_turn(position: SquelettosPosition) -> Search[list[SolvedTurn]]:
    """List every way to finish this turn: the best first, and of equals the shortest."""
    found = yield from _solve(_Start.of(position), len(position.flipped), {})
    return sorted(found, key=_rank)


def _rank(turn: SolvedTurn) -> tuple[int, ...]:
    return -turn.gain, turn.turns, turn.flips


def _solve(
    start: _Start, flipped: int, known: dict[_Start, SolvedTurn]
) -> Search[list[SolvedTurn]]:
    yield
    deck, own, rival = start
    alone, found = rival.top == CLOSING_VALUE, []
    for flips, verb in _stops(deck, flipped):
        for place, card in enumerate(deck[:flips]):
            if verb == PUT_OUT and card.closes:
                continue
            points, series = (_points(own, card), _raised(own, card)) if verb == KEEP else (0, own)
            if alone and series.top == CLOSING_VALUE:
                found.append(SolvedTurn(points, 1, flips, verb, card))
                continue
            left = deck[flips:] + deck[:place] + deck[place + 1 : flips]
            then = _Start(left, series, rival) if alone else _Start(left, rival, series)
            if then not in known:
                known[then] = min((yield from _solve(then, 0, known)), key=_rank)
            best = known[then]
            gain = points + best.gain if alone else points - best.gain
            found.append(SolvedTurn(gain, best.turns + 1, flips, verb, card))
    return found


def _stops(deck: tuple[Card, ...], flipped: int) -> Iterator[tuple[int, str]]:
    """Go through the numbers of flips that a turn can end on, each with how it ends."""
    backgrounds = set()
    for flips, card in enumerate(deck, 1):
        if card.background in backgrounds:
            yield flips, PUT_OUT
            return
        backgrounds.add(card.background)
        if flips >= flipped:
            yield flips, KEEP


@cache
def _points(series: _Series, card: Card) -> int:
    return tally_card(series.family, series.top, card).points


def _raised(series: _Series, card: Card) -> _Series:
    return _Series(series.family, card.value) if card.value > series.top else series


def _reach(position: SquelettosPosition, kind: Kind) -> Search[dict[str, int]]:
    """Work out what each legal move reaches."""
    seat = seat_on(position)
    if kind == Kind.TAKE:
        return {move: points_won(position, move) for move in position.legal_moves()}
    if kind != Kind.ENDING:
        raise ValueError(f"Squelettos has no {kind} puzzles.")
    lead = lead_of(position, seat)
    reached: dict[str, int] = {}
    for turn in (yield from solve_turn(position)):
        reached.setdefault(turn.next_move(len(position.flipped)), lead + turn.gain)
    return reached


def hardest(position: SquelettosPosition, kind: Kind) -> Search[Task | None]:
    goal = max((yield from _reach(position, kind)).values())
    return Task(kind, goal) if goal > 0 else None


def attempt(position: SquelettosPosition, task: Task, move: str) -> Search[Attempt]:
    after = position.play(move)
    reached = (yield from _reach(position, task.kind))[move]
    answers = task.kind == Kind.ENDING and after.to_move not in (None, position.to_move)
    # Every turn starts with a flip. `defend` plays the rest of it.
    return Attempt(reached >= task.goal, reached, FLIP if answers else None)


def solutions(position: SquelettosPosition, task: Task) -> Search[list[str]]:
    reached = yield from _reach(position, task.kind)
    return [move for move in position.legal_moves() if reached[move] >= task.goal]


def defend(position: SquelettosPosition) -> Search[str]:
    best, *_ = yield from solve_turn(position)
    return best.next_move(len(position.flipped))


def clue(position: SquelettosPosition, task: Task) -> Search[Clue]:
    seat = seat_on(position)
    pile = position.piles[seat]
    if task.kind == Kind.ENDING:
        best, *_ = yield from solve_turn(position)
        if lead_of(position, seat) + best.gain < task.goal:
            raise Unsolvable(task)
        deck = position.flipped + position.unflipped + position.under
        marks = frozenset(card for card in deck if card.value > highest(pile))
        move = best.next_move(len(position.flipped))
        return Clue(_LOOK_FOR[task.kind], marks, str(best.card), move)
    keeps = [move for move in (yield from solutions(position, task)) if move != FLIP]
    if not keeps:
        raise Unsolvable(task)
    one = the_one(position.families[seat])
    marks = frozenset({one, max(pile, key=lambda card: card.value, default=one)})
    return Clue(_LOOK_FOR[task.kind], marks, str(read_choice(keeps[0])[1]), keeps[0])


def missed(position: SquelettosPosition, played: str) -> Search[Task | None]:
    position.play(played)  # refuses an illegal move
    kind = Kind.ENDING if _is_known_ending(position) else Kind.TAKE
    reached = yield from _reach(position, kind)
    goal = max(reached.values())
    if goal <= max(0, reached[played]):
        return None
    if kind == Kind.ENDING:
        return Task(kind, goal)
    # To wait for a better card, or to climb less for fewer points, can be wise.
    if played == FLIP:
        return Task(kind, goal) if goal == _MOST_POINTS else None
    lowest = min(read_choice(move)[1].value for move in reached if reached[move] == goal)
    top = highest(position.piles[seat_on(position)])
    return Task(kind, goal) if lowest <= max(top + 1, read_choice(played)[1].value) else None


def _is_known_ending(position: SquelettosPosition) -> bool:
    """Tell whether the deck is short, and its order has been seen."""
    if len(position.piles) != 2 or position.unflipped:
        return False
    cards = len(position.flipped) + len(position.under)
    return cards <= _SHORT_DECK[len(position.seats_in_play())]
