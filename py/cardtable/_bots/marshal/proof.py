"""Marshal's prover, which answers questions about puzzles by exhaustive search.

The searches leave out only moves that equal one that they try. The cards that a seat has not seen
are counted before it draws.
"""

from collections.abc import Collection, Container, Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

from cardtable._bots.marshal.rating import Hand, without
from cardtable._bots.proofs import Attempt, Clue, Kind, Task, Unsolvable, lead_of, seat_on
from cardtable._bots.search import Search
from cardtable._rules.marshal import (
    DIRECTIONS,
    Capture,
    Cell,
    MarshalPosition,
    Table,
    captured,
    free_cells,
    read_move,
    write_move,
)
from cardtable._rules.refusal import N_

UNBOUNDED = 1000  # more cards than any deck holds

ONE_IN = 5  # a puzzle is solved by at most one in so many of its first moves
_SHORT_ENDING = 4  # cards in both hands: quick to solve on any table
_LONG_ENDING = 5  # quick to solve on a small one
_SMALL_TABLE = 16

_LOOK_FOR = {
    Kind.TAKE: N_("Look for a twin at the end of a line."),
    Kind.SAFE: N_("Which line could someone else win?"),
    # Translators: a hint. The player must prepare a line that is sure to be won on the next turn.
    Kind.FORK: N_("Build a line that nobody can block."),
    Kind.ENDING: N_("Who holds twins of the cards on the table?"),
}


class Move(NamedTuple):
    design: str
    cell: Cell


class Gain(NamedTuple):
    cards: int
    lay: Move | None


class _Option(NamedTuple):
    lay: Move
    won: Collection[Cell]


@dataclass(frozen=True, slots=True)
class Lines:
    """The table, with the rule by which its lines are won."""

    table: Table
    capture: Capture

    def wins(self, designs: Container[str]) -> dict[Move, list[Cell]]:
        """Find the lays of these designs that win, each with the cells that it wins."""
        table, wins = self.table, {}
        for twin, design in table.items():
            if design not in designs:
                continue
            for dx, dy in DIRECTIONS:
                if self.capture.ends_only and (twin[0] - dx, twin[1] - dy) in table:
                    continue
                x, y, between = twin[0] + dx, twin[1] + dy, 0
                while (x, y) in table:
                    x, y, between = x + dx, y + dy, between + 1
                if between >= self.capture.fewest_between and (
                    won := captured(table, design, (x, y), self.capture)
                ):
                    wins[Move(design, (x, y))] = won
        return wins

    def biggest_win(self, designs: Container[str]) -> Gain:
        wins = self.wins(designs)
        lay = max(wins, key=lambda lay: len(wins[lay]), default=None)
        return Gain(len(wins[lay]) if lay else 0, lay)

    def won_by(self, lay: Move) -> list[Cell]:
        return captured(self.table, lay.design, lay.cell, self.capture)

    def after(self, lay: Move, won: Collection[Cell]) -> Self:
        table = {**self.table, lay.cell: lay.design}
        for cell in won:
            del table[cell]
        return type(self)(table, self.capture)

    def lays(self, designs: Collection[str], later: Container[str]) -> Iterator[_Option]:
        """Go through the lays of some designs, the likeliest to be best first.

        Designs that nobody lays `later` differ only in what they win now, so of those that win
        nothing on a cell, one stands for all.
        """
        wins = self.wins(designs)
        for lay in sorted(wins, key=lambda lay: -len(wins[lay])):
            yield _Option(lay, wins[lay])
        blocks = {
            (x + dx, y + dy)
            for (x, y), design in self.table.items()
            if design in later
            for dx, dy in DIRECTIONS
        }
        spent = [design for design in sorted(designs) if design not in later]
        live = [design for design in sorted(set(designs)) if design in later]
        for cell in sorted(free_cells(self.table), key=lambda cell: cell not in blocks):
            for design in spent:
                if (design, cell) not in wins:
                    yield _Option(Move(design, cell), ())
                    break
            for design in live:
                if (design, cell) not in wins:
                    yield _Option(Move(design, cell), ())


def spoil(lines: Lines, unseen: Collection[str], hand: Hand, floor: int = 0) -> Search[Gain]:
    """Find the rival's lay that leaves a hand least to win. Stop at one that leaves the floor."""
    best = Gain(0, None)
    for tried, (lay, won) in enumerate(lines.lays(unseen, hand)):
        if not tried % 16:
            yield
        left = lines.after(lay, won).biggest_win(hand).cards
        if best.lay is None or left < best.cards:
            best = Gain(left, lay)
            if left <= floor:
                break
    return best


def play_out(
    lines: Lines, hand: Hand, other: Hand, floor: int = -UNBOUNDED, ceiling: int = UNBOUNDED
) -> Search[Gain]:
    """Find what a hand gains on the other by the last card, by negamax with alpha-beta cuts.

    The gain is exact between the floor and the ceiling, and otherwise on the right side of them.
    """
    if not hand:
        return Gain(0, None)
    yield
    held = hand + other
    twins = {design for design in held if held.count(design) > 1}
    # Which card is laid decides which is kept, and that matters if it has a twin on the table.
    later = {*other, *twins}
    if len(hand) > 1:
        later.update(design for design in lines.table.values() if design in hand)
    if twins.isdisjoint(hand) and set(hand).isdisjoint(lines.table.values()):
        ceiling = min(ceiling, 0)  # this hand will never win a card
        floor = min(floor, ceiling - 1)
    best = Gain(-UNBOUNDED, None)
    for lay, won in lines.lays(hand, later):
        after, kept, gain = lines.after(lay, won), without(hand, lay.design), len(won)
        if kept:
            window = gain - ceiling, gain - max(floor, best.cards)
            gain -= (yield from play_out(after, other, kept, *window)).cards
        else:
            gain -= after.biggest_win(other).cards
        if gain > best.cards:
            best = Gain(gain, lay)
            if gain >= ceiling:
                break
    return best


class _Turn:
    """The seat whose turn it is, and what each of its lays would lead to."""

    def __init__(self, position: MarshalPosition) -> None:
        self.position = position
        self.seat = seat_on(position)
        self.hand = position.hands[self.seat]
        self.lines = Lines(position.table, position.capture)
        self.unseen = position.view(self.seat).unseen()
        self.lays = [Move(*read_move(move)) for move in position.legal_moves()]

    def rival_hand(self) -> Hand:
        if len(self.position.hands) != 2 or self.position.pile:
            raise ValueError("An ending is for two players, once the pile is gone.")
        return self.position.hands[1 - self.seat]

    def gain_of(self, kind: Kind, lay: Move, goal: int | None = None) -> Search[Gain]:
        """Find what a lay reaches, and the reply. With a goal, tell only if that is reached."""
        yield
        won = self.lines.won_by(lay)
        after, kept = self.lines.after(lay, won), without(self.hand, lay.design)
        match kind:
            case Kind.TAKE:
                return Gain(len(won), None)
            case Kind.SAFE:
                return after.biggest_win(self.unseen)
            case Kind.FORK:
                return (yield from spoil(after, self.unseen, kept, goal - 1 if goal else 0))
            case Kind.ENDING:
                lead = lead_of(self.position, self.seat) + len(won)
                window = () if goal is None else (lead - goal, lead - goal + 1)
                reply = yield from play_out(after, self.rival_hand(), kept, *window)
                return Gain(lead - reply.cards, reply.lay)

    def solves(self, task: Task, lay: Move) -> Search[bool]:
        return _meets(task, (yield from self.gain_of(task.kind, lay, task.goal)).cards)

    def first_solution(self, task: Task) -> Search[Move | None]:
        for lay in self.lays:
            if (yield from self.solves(task, lay)):
                return lay
        return None


def _meets(task: Task, reached: int) -> bool:
    return reached <= task.goal if task.kind == Kind.SAFE else reached >= task.goal


def hardest(position: MarshalPosition, kind: Kind) -> Search[Task | None]:
    turn, goal = _Turn(position), 0
    match kind:
        case Kind.TAKE:
            goal = turn.lines.biggest_win(turn.hand).cards
        case Kind.SAFE:
            task = Task(kind, 0)
            return task if (yield from turn.first_solution(task)) else None
        case Kind.FORK:
            for lay in turn.lays:
                goal = max(goal, (yield from turn.gain_of(kind, lay, goal + 1)).cards)
        case Kind.ENDING:
            lead = lead_of(position, turn.seat)
            best = yield from play_out(turn.lines, turn.hand, turn.rival_hand(), -lead)
            goal = lead + best.cards
    return Task(kind, goal) if goal > 0 else None


def attempt(position: MarshalPosition, task: Task, move: str) -> Search[Attempt]:
    position.play(move)  # refuses an illegal move
    reached, reply = yield from _Turn(position).gain_of(task.kind, Move(*read_move(move)))
    return Attempt(_meets(task, reached), reached, write_move(*reply) if reply else None)


def solutions(position: MarshalPosition, task: Task) -> Search[list[str]]:
    turn, found = _Turn(position), []
    for lay in turn.lays:
        if (yield from turn.solves(task, lay)):
            found.append(write_move(*lay))  # noqa: PERF401 (a comprehension cannot pause)
    return found


def defend(position: MarshalPosition) -> Search[str]:
    turn = _Turn(position)
    best = yield from play_out(turn.lines, turn.hand, turn.rival_hand())
    assert best.lay  # whoever is on holds a card
    return write_move(*best.lay)


def clue(position: MarshalPosition, task: Task) -> Search[Clue]:
    turn = _Turn(position)
    lay = yield from turn.first_solution(task)
    if lay is None:
        raise Unsolvable(task)
    marks = _marks(turn, task.kind, lay)
    return Clue(_LOOK_FOR[task.kind], marks, lay.design, write_move(*lay))


def _marks(turn: _Turn, kind: Kind, solution: Move) -> frozenset[Cell]:
    """Find the twins that matter: those at the far ends of the lines, or else all of them."""
    lines = turn.lines
    if kind in (Kind.FORK, Kind.ENDING):
        held = turn.hand + (turn.rival_hand() if kind == Kind.ENDING else ())
        return frozenset(cell for cell, design in lines.table.items() if design in held)
    wins = lines.wins(turn.unseen) if kind == Kind.SAFE else {solution: lines.won_by(solution)}
    return frozenset(
        cell for lay, won in wins.items() for cell in won if lines.table.get(cell) == lay.design
    )


def missed(position: MarshalPosition, played: str) -> Search[Task | None]:
    position.play(played)  # refuses an illegal move
    turn, lay = _Turn(position), Move(*read_move(played))
    for kind in (yield from _kinds_to_ask(turn, lay)):
        task = yield from hardest(position, kind)
        if task and not (yield from turn.solves(task, lay)):
            found = yield from solutions(position, task)
            if len(found) * ONE_IN <= len(turn.lays):
                return task
    return None


def _kinds_to_ask(turn: _Turn, played: Move) -> Search[list[Kind]]:
    """Leave out the kinds that a move had a good reason to pass over."""
    position = turn.position
    for_two, small = len(position.hands) == 2, len(position.table) <= _SMALL_TABLE
    held = sum(map(len, position.hands))
    if for_two and 1 < held <= (_LONG_ENDING if small else _SHORT_ENDING):
        return [Kind.ENDING]
    won = len(turn.lines.won_by(played))
    sure = (yield from turn.gain_of(Kind.FORK, played)).cards if for_two else 0
    if won + sure:
        return [Kind.TAKE] if won + sure < turn.lines.biggest_win(turn.hand).cards else []
    if not small:
        return [Kind.TAKE]
    return [Kind.TAKE, Kind.FORK, Kind.SAFE] if for_two else [Kind.TAKE, Kind.SAFE]
