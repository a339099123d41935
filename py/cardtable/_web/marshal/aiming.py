"""Working out which cell a pointer means."""

from math import dist
from typing import TYPE_CHECKING

from cardtable._rules.marshal.lines import MIDDLE, Cell
from cardtable._web.dom import Box, DomEvent, data
from cardtable._web.marshal.grid import cell_of
from cardtable._web.marshal.window import Point, point_of

if TYPE_CHECKING:
    from cardtable._web.marshal.board import MarshalBoard

_FINGER = 44  # pixels: a free cell can be hit from this wide a circle, however small it is drawn
_TOO_SMALL = 24  # under this, a fingertip covers several cells
_BULLSEYE = 1.5  # a tap this near the middle of a cell means it, however small it is


def contact_width(event: DomEvent) -> float:
    """Measure how wide a pointer is. A mouse or a pen has no width to speak of."""
    return max(1.0, float(event.width)) if event.pointerType == "touch" else 0


def cell_under(board: "MarshalBoard", point: Point, contact: float) -> Cell:
    """Find the free cell within reach of a point, or else whatever cell the point is in."""
    if not board.grid.table:
        return MIDDLE
    x, y = board.window.to_table(point)
    exact, size = (round(x), round(y)), board.window.camera.cell_size
    if exact in board.grid.table and (size >= _FINGER or not contact):
        return exact
    nearest = min(board.grid.cells, key=lambda cell: dist(cell, (x, y)), default=exact)
    return nearest if dist(nearest, (x, y)) <= max(0.8, _FINGER / 2 / size) else exact


def aim(
    board: "MarshalBoard", cell: Cell, point: Point, contact: float, start: Box | None = None
) -> None:
    """Lay the card; but if a finger may have meant another cell, bring the table closer."""
    window, size = board.window, board.window.camera.cell_size
    miss = dist(cell, window.to_table(point)) * size
    sure = miss <= _BULLSEYE or (contact <= size and miss <= size / 2)
    if contact and size < _TOO_SMALL and board.has_choice and not sure:
        window.zoom_to(_FINGER * 1.25, point)
        window.bring_into_view(cell)
    else:
        board.lay(cell, start)


class Taps:
    def __init__(self, board: "MarshalBoard") -> None:
        self._board = board
        self._contact = 0.0
        self._point: Point = (0, 0)  # where it came down: a click's point is rounded and nudged

    def when_pointerdown(self, event: DomEvent) -> None:
        self._point, self._contact = point_of(event), contact_width(event)

    def when_click(self, event: DomEvent) -> None:
        board, point, contact = self._board, self._point, self._contact
        if not board.window.root.contains(event.target):
            return
        key = data(event.target, "cell")
        if key and not event.detail:  # from a key or a screen reader
            board.lay(cell_of(key))
        elif event.detail and not board.window.panned:
            aim(board, cell_of(key) if key else cell_under(board, point, contact), point, contact)
