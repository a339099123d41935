"""Which part of the table is in view. Screen points are measured from the middle of the window."""

from collections.abc import Collection
from dataclasses import dataclass

from cardtable._rules.marshal.lines import Cell

_LARGEST_FITTED, _LARGEST = 132.0, 220.0  # pixels for one cell
_MARGIN = 6
_HEADROOM = 0  # the coach speaks over the top of the table


@dataclass(slots=True)
class Camera:
    x: float = 0  # the point of the table, in cells, that is in the middle of the window
    y: float = 0
    cell_size: float = _LARGEST_FITTED
    width: float = 1  # of the window
    height: float = 1
    bounds: tuple[int, int, int, int] = (0, 0, 0, 0)  # left, top, right, bottom

    def frame(self, cells: Collection[Cell]) -> None:
        xs, ys = [x for x, _ in cells], [y for _, y in cells]
        self.bounds = min(xs), min(ys), max(xs), max(ys)

    def fit(self) -> None:
        left, top, right, bottom = self.bounds
        self.cell_size = self._fitted_size()
        self.x = (left + right) / 2
        self.y = (top + bottom) / 2 - _HEADROOM / 2 / self.cell_size

    def pan(self, dx: float, dy: float) -> None:
        """Move the table by so many pixels, but never out of sight."""
        left, top, right, bottom = self.bounds
        slack = _HEADROOM / self.cell_size + 0.5
        self.x = min(max(self.x - dx / self.cell_size, left - slack), right + slack)
        self.y = min(max(self.y - dy / self.cell_size, top - slack), bottom + slack)

    def zoom(self, factor: float, x: float = 0, y: float = 0) -> None:
        """Zoom so that the table stays put under a point of the screen."""
        table_x, table_y = self.to_table(x, y)
        self.cell_size = min(max(self.cell_size * factor, self._fitted_size() / 2), _LARGEST)
        self.x, self.y = table_x, table_y
        self.pan(x, y)

    def bring_into_view(self, cell: Cell) -> None:
        x, y = self.to_screen(cell)
        room_x, room_y = (self.width - self.cell_size) / 2, (self.height - self.cell_size) / 2
        self.pan(min(max(x, -room_x), room_x) - x, min(max(y, _HEADROOM - room_y), room_y) - y)

    def to_screen(self, cell: Cell) -> tuple[float, float]:
        return (cell[0] - self.x) * self.cell_size, (cell[1] - self.y) * self.cell_size

    def to_table(self, x: float, y: float) -> tuple[float, float]:
        return self.x + x / self.cell_size, self.y + y / self.cell_size

    def _fitted_size(self) -> float:
        left, top, right, bottom = self.bounds
        across = (self.width - 2 * _MARGIN) / (right - left + 1)
        down = (self.height - 2 * _MARGIN - _HEADROOM) / (bottom - top + 1)
        return max(min(across, down, _LARGEST_FITTED), 1)
