"""Reading the coach's advice in Marshal's own terms."""

from collections.abc import Collection
from itertools import count

from cardtable._play.protocol import Advice
from cardtable._rules.marshal.lines import DIRECTIONS, Cell
from cardtable._rules.marshal.moves import read_move


def advised_design(advice: Advice) -> str:
    return read_move(advice.move)[0] if advice.move else advice.card


def advised_cells(advice: Advice) -> list[Cell]:
    moves = filter(None, (advice.could_follow, advice.move))
    return [*map(cell_of, advice.marks), *(read_move(move)[1] for move in moves)]


def lines_in(cells: Collection[Cell]) -> list[tuple[Cell, Cell]]:
    """Join cells into rows and columns, each given by its ends. A lone cell is both of its own."""
    lines = []
    for x, y in sorted(cells):
        for dx, dy in ((1, 0), (0, 1)):
            length = next(n for n in count(1) if (x + n * dx, y + n * dy) not in cells) - 1
            if length and (x - dx, y - dy) not in cells:
                lines.append(((x, y), (x + length * dx, y + length * dy)))
        if not any((x + dx, y + dy) in cells for dx, dy in DIRECTIONS):
            lines.append(((x, y), (x, y)))
    return lines


def cell_of(key: str) -> Cell:
    x, y = key.split(",")
    return int(x), int(y)
