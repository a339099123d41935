"""Reading the coach's advice in Marshal's own terms."""

from cardtable._play.protocol import Advice
from cardtable._rules.marshal.lines import Cell
from cardtable._rules.marshal.moves import read_move


def advised_design(advice: Advice) -> str:
    return read_move(advice.move)[0] if advice.move else advice.card


def advised_cells(advice: Advice) -> list[Cell]:
    moves = filter(None, (advice.could_follow, advice.move))
    return [*map(cell_of, advice.marks), *(read_move(move)[1] for move in moves)]


def cell_of(key: str) -> Cell:
    x, y = key.split(",")
    return int(x), int(y)
