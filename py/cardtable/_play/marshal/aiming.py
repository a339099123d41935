"""Working out which cell a pointer means. Points are on the table, and measured in cells."""

from math import dist

from cardtable._play.marshal.arrangement import Arrangement
from cardtable._rules.marshal.lines import Cell

FINGER = 44  # pixels: a free cell can be hit from this wide a circle, however small it is drawn
_TOO_SMALL = 24  # under this, a fingertip covers several cells
_BULLSEYE = 1.5  # a tap this near the middle of a cell means it, however small it is


def cell_under(cards: Arrangement, point: tuple[float, float], size: float, width: float) -> Cell:
    """Find the free cell within reach of a point, or else whatever cell the point is in."""
    if not cards.table:
        return cards.free[0]
    exact = round(point[0]), round(point[1])
    if exact in cards.table and (size >= FINGER or not width):
        return exact
    nearest = min(cards.free, key=lambda cell: dist(cell, point))
    return nearest if dist(nearest, point) <= max(0.8, FINGER / 2 / size) else exact


def is_in_doubt(cell: Cell, point: tuple[float, float], size: float, width: float) -> bool:
    """Tell whether a finger of this width may have meant another cell."""
    miss = dist(cell, point) * size
    sure = miss <= _BULLSEYE or (width <= size and miss <= size / 2)
    return bool(width) and size < _TOO_SMALL and not sure
