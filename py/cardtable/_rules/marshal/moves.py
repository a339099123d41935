"""How Marshal's moves are written, and the events that they cause."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from cardtable._rules.marshal.cards import COPIES, BadDeck
from cardtable._rules.marshal.lines import Cell, Table, free_cells
from cardtable._rules.protocol import Event
from cardtable._rules.refusal import AnyGame, IllegalMove

_MOVE = re.compile(r"([a-z-]+)@(0|-?[1-9][0-9]{0,8}),(0|-?[1-9][0-9]{0,8})")


@dataclass(frozen=True, slots=True)
class Laid(Event):
    design: str
    cell: Cell


@dataclass(frozen=True, slots=True)
class Won(Event):
    cards: Table  # the card just laid comes first


@dataclass(frozen=True, slots=True)
class Drew(Event):
    pass


def write_move(design: str, cell: Cell) -> str:
    return f"{design}@{cell[0]},{cell[1]}"


def read_move(move: str) -> tuple[str, Cell]:
    match = _MOVE.fullmatch(move)
    if not match:
        raise IllegalMove(AnyGame.NOT_A_MOVE, move=move)
    if match[1] not in COPIES:
        raise IllegalMove(BadDeck.UNKNOWN_DESIGN, name=match[1])
    return match[1], (int(match[2]), int(match[3]))


def moves_for(hand: Iterable[str], table: Table) -> list[str]:
    cells = free_cells(table)
    return [write_move(design, cell) for design in sorted(set(hand)) for cell in cells]
