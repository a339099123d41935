"""Moving about Marshal's table with the arrow keys."""

from math import dist
from typing import TYPE_CHECKING

from cardtable._rules.marshal.lines import Cell
from cardtable._web.dom import DomEvent, data, focus
from cardtable._web.marshal.grid import cell_of

if TYPE_CHECKING:
    from cardtable._web.marshal.board import MarshalBoard

_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


class Keys:
    def __init__(self, board: "MarshalBoard") -> None:
        self._board = board
        self.cursor: Cell = (0, 0)
        self.in_use = True  # a screen reader may click without a pointer or a key

    def when_pointerdown(self, _event: DomEvent) -> None:
        self.in_use = False

    def when_keydown(self, event: DomEvent) -> None:
        self.in_use = True
        board = self._board
        if event.key == "Escape" and not board.stage.app.has_dialog:
            board.choose(None)
        elif event.key in _ARROWS and board.window.root.contains(event.target):
            event.preventDefault()
            spots = list(board.grid.spots())
            if here := data(event.target, "cell") or data(event.target, "card"):
                self._go(_next_towards(spots, cell_of(here), _ARROWS[event.key]))
            elif spots:
                self._go(min(spots, key=lambda cell: dist(cell, self.cursor)))

    def enter_table(self) -> None:
        self._go(min(self._board.grid.cells, key=lambda cell: dist(cell, self.cursor)))

    def _go(self, cell: Cell) -> None:
        self.cursor = cell
        self._board.window.bring_into_view(cell)
        focus(self._board.grid.spots()[cell])


def _next_towards(spots: list[Cell], start: Cell, direction: Cell) -> Cell:
    """Find the next spot that way, across a gap if need be, so that every island can be reached."""

    def ahead(cell: Cell) -> int:
        return (cell[0] - start[0]) * direction[0] + (cell[1] - start[1]) * direction[1]

    def aside(cell: Cell) -> int:
        return abs((cell[0] - start[0]) * direction[1] + (cell[1] - start[1]) * direction[0])

    onward = [cell for cell in spots if ahead(cell) > 0]
    return min(onward, key=lambda cell: ahead(cell) + 3 * aside(cell), default=start)
