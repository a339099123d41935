"""Which positions of Marshal make good puzzles, and of which motif."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from dataclasses import replace
from itertools import product

from cardtable._bots import finish
from cardtable._bots.marshal import proof
from cardtable._bots.marshal.proof import Move
from cardtable._bots.marshal.rating import without
from cardtable._bots.proofs import Kind, Task, lead_of, seat_on
from cardtable._rules.marshal import (
    Cell,
    MarshalPosition,
    Won,
    free_cells,
    near_miss,
    read_move,
    write_move,
)
from mining import marshal_games
from mining.finds import Find, Moment, Shelf
from mining.marshal_games import cards_held, hand_of, is_cross, is_readable, lines_of

NAME = "marshal"
PROVER = proof
play = marshal_games.play
SHELVES = (
    Shelf(Kind.TAKE, "line", 10, range(2, 5), beginner=True),
    Shelf(Kind.TAKE, "line", 5, range(5, 7), beginner=True),
    Shelf(Kind.TAKE, "long-line", 5, range(4, 7), beginner=True),
    Shelf(Kind.TAKE, "false-twin", 4, range(3, 7), beginner=True),
    Shelf(Kind.TAKE, "bigger-line", 5, range(3, 7), beginner=True),
    Shelf(Kind.TAKE, "long-line", 3, range(8, 13)),
    Shelf(Kind.TAKE, "false-twin", 4, range(8, 13)),
    Shelf(Kind.TAKE, "bigger-line", 6, range(8, 14)),
    Shelf(Kind.TAKE, "cross", 7, range(4, 14)),
    Shelf(Kind.SAFE, "block", 11, range(2, 9)),
    Shelf(Kind.SAFE, "right-card", 6, range(3, 10)),
    Shelf(Kind.SAFE, "double-block", 4, range(3, 11)),
    Shelf(Kind.SAFE, "take-away", 5, range(4, 11)),
    Shelf(Kind.SAFE, "leave-the-bait", 4, range(4, 11)),
    Shelf(Kind.FORK, "two-twins", 7, range(2, 11)),
    Shelf(Kind.FORK, "one-twin", 6, range(2, 11)),
    Shelf(Kind.FORK, "take-first", 6, range(5, 13)),
    Shelf(Kind.FORK, "no-block", 4, range(2, 11)),
    Shelf(Kind.ENDING, "right-line", 4, range(4, 11)),
    Shelf(Kind.ENDING, "block", 6, range(3, 12)),
    Shelf(Kind.ENDING, "set-up", 7, range(3, 12)),
    Shelf(Kind.ENDING, "greed-loses", 16, range(3, 14)),
)

_MOST_SOLUTIONS = 6
_CLOSEST_LEADS = range(1, 5)


def examine(moment: Moment, kind: Kind, wanted: Callable[[str, int], bool]) -> Find | None:
    position = moment.position
    is_ending = not position.pile
    if is_ending != (kind == Kind.ENDING) or not is_readable(position):
        return None
    if not any(wanted(motif, len(position.table)) for motif in _likely_motifs(position, kind)):
        return None
    task = finish(proof.hardest(position, kind))
    if task is None or (is_ending and task.goal not in _CLOSEST_LEADS):
        return None
    found = finish(proof.solutions(position, task))
    if len(found) > min(_MOST_SOLUTIONS, len(position.legal_moves()) / proof.ONE_IN):
        return None
    solutions = [Move(*read_move(move)) for move in found]
    motif, size = _MOTIFS[kind](position, task, solutions), len(position.table)
    if not motif or not wanted(motif, size):
        return None
    if kind in (Kind.SAFE, Kind.FORK) and not _needs_no_memory(position, task, found):
        return None
    turns = {Kind.TAKE: 1, Kind.SAFE: 2, Kind.FORK: 3}.get(kind, cards_held(position))
    return Find(moment, task, motif, size, turns, frozenset(_shapes(position, kind, solutions)))


def _likely_motifs(position: MarshalPosition, kind: Kind) -> list[str]:
    """Tell at a glance what a position may hold, to spare most of the searches."""
    lines, hand, seat = lines_of(position), hand_of(position), seat_on(position)
    wins = lines.wins(hand)
    if kind == Kind.TAKE:
        crosses = any(map(is_cross, wins.values()))
        return ["cross"] if crosses else ["bigger-line", "long-line", "false-twin", "line"]
    if kind == Kind.SAFE:
        dangers = len(lines.wins(position.view(seat).unseen()))
        if wins:
            return ["take-away", "leave-the-bait"] if 0 < dangers <= 3 else []
        return {1: ["block", "right-card"], 2: ["double-block"]}.get(dangers, [])
    if kind == Kind.FORK:
        left = [lines.after(lay, won).wins(without(hand, lay.design)) for lay, won in wins.items()]
        if wins:
            return ["take-first"] if max(map(len, left)) > 1 else []
        threats = (lines.after(Move("", cell), ()).wins(hand) for cell in free_cells(lines.table))
        two = any(len({lay.design for lay in lays}) > 1 for lays in threats)
        return ["two-twins"] if two else ["one-twin", "no-block"]
    lead = lead_of(position, seat)
    if not wins:
        return ["block", "set-up"] if -6 < lead < 5 else []
    if not -9 < lead < 4:
        return []
    move = write_move(*lines.biggest_win(hand).lay)
    greedy = finish(proof.attempt(position, Task(kind, 1), move)).reached
    return ["greed-loses"] if -7 < greedy < 0 else ["right-line"] * (len(wins) > 1 and greedy > 0)


def _needs_no_memory(position: MarshalPosition, task: Task, solutions: list[str]) -> bool:
    """Tell whether the answer is the same if won cards are forgotten, or the next one is drawn."""
    won = [e for events in position.history for e in events if isinstance(e, Won)]
    forgotten = Counter(position.dots) + Counter(d for e in won for d in e.cards.values())
    drawn = Counter(position.dots) - Counter(position.pile[:1])
    return all(
        finish(proof.hardest(other, task.kind)) == task
        and finish(proof.solutions(other, task)) == solutions
        for other in (replace(position, dots=forgotten), replace(position, dots=drawn))
    )


def _take_motif(position: MarshalPosition, task: Task, solutions: list[Move]) -> str | None:
    wins = lines_of(position).wins(hand_of(position))
    if len(solutions) > 1:
        return None
    if is_cross(wins[solutions[0]]):
        return "cross"
    if len(wins) > 1:
        return "bigger-line"
    if task.goal >= 5:
        return "long-line"
    for design, cell in product(set(hand_of(position)), free_cells(position.table)):
        miss = near_miss({**position.table, cell: design}, cell, position.capture)
        if miss and miss.in_the_way and design != solutions[0].design:
            return "false-twin"
    return "line"


def _safe_motif(position: MarshalPosition, _task: Task, solutions: list[Move]) -> str | None:
    lines, hand = lines_of(position), hand_of(position)
    dangers = lines.wins(position.view(seat_on(position)).unseen())
    wins = lines.wins(hand)
    if not dangers or any(len(wins.get(lay, ())) > len(lines.table) - 1 for lay in solutions):
        return None  # nothing to fear, or nothing left to fear for
    if all(lay in wins for lay in solutions):
        return "take-away" if len(wins) > len(solutions) else None
    if wins:
        return "leave-the-bait" if wins.keys().isdisjoint(solutions) else None
    if len(dangers) > 1:
        return "double-block"
    designs = {lay.design for lay in solutions}
    return "right-card" if len(designs) == 1 else "block"


def _fork_motif(position: MarshalPosition, _task: Task, solutions: list[Move]) -> str | None:
    lines, hand = lines_of(position), hand_of(position)
    wins = lines.wins(hand)
    if len(solutions) > 3:
        return None
    if wins:
        return "take-first" if len(wins) > 1 and all(lay in wins for lay in solutions) else None
    threats = lines.after(solutions[0], ()).wins(without(hand, solutions[0].design))
    if len(threats) < 2:
        return "no-block" if threats else None
    return "two-twins" if len({lay.design for lay in threats}) > 1 else "one-twin"


def _ending_motif(position: MarshalPosition, task: Task, solutions: list[Move]) -> str | None:
    lines, seat = lines_of(position), seat_on(position)
    wins = lines.wins(hand_of(position))
    if len(solutions) > 3:
        return None
    if not wins:
        return "block" if lines.wins(position.hands[1 - seat]) else "set-up"
    most = max(map(len, wins.values()))
    biggest = [lay for lay in wins if len(wins[lay]) == most]
    leads = [finish(proof.attempt(position, task, write_move(*lay))).reached for lay in biggest]
    if max(leads) < 0:
        return "greed-loses"
    return "right-line" if len(wins) > len(solutions) and max(leads) == task.goal else None


_MOTIFS = {
    Kind.TAKE: _take_motif,
    Kind.SAFE: _safe_motif,
    Kind.FORK: _fork_motif,
    Kind.ENDING: _ending_motif,
}


def _shapes(
    position: MarshalPosition, kind: Kind, solutions: Collection[Move]
) -> Iterator[Hashable]:
    """Describe the outline with the cells that solve it, and the table with the twins in hand."""
    outline = dict.fromkeys(position.table, 0) | {lay.cell: 1 for lay in solutions}
    yield kind, _upright(outline)
    on_table, held = Counter(position.table.values()), Counter(hand_of(position))
    yield _upright({cell: (on_table[d], held[d]) for cell, d in position.table.items()})


def _upright(marks: Mapping[Cell, Hashable]) -> Hashable:
    """Pick the same one of the eight ways to turn and mirror some cells, however they lie."""
    ways = []
    for across, down, swap in product((1, -1), (1, -1), (1, -1)):
        cells = [(x * across, y * down)[::swap] for x, y in marks]
        left, top = map(min, zip(*cells, strict=True))
        moved = [(x - left, y - top) for x, y in cells]
        ways.append(tuple(sorted(zip(moved, marks.values(), strict=True))))
    return min(ways)
