"""The table in the form that is quickest to think about: numbered cells, and the open lines."""

from collections.abc import Container, Iterator, Sequence
from typing import Self, TypeAlias

from cardtable._rules.marshal.lines import Capture, Cell, Table
from cardtable._rules.marshal.moves import read_move, write_move

_COLUMN = 1024  # more than twice the longest line, so no two cells share a number
STEPS = (1, -1, _COLUMN, -_COLUMN)
JUST_LAID = ""  # stands for whichever design is laid

Lay: TypeAlias = tuple[str, int]  # a design and a cell
# A line that a design would win: its size, the design, the cell to lay it on, the step from
# there into the line, and the guard, which is the free cell at the line's other end.
Opening: TypeAlias = tuple[int, str, int, int, int]


def number(cell: Cell) -> int:
    return cell[0] * _COLUMN + cell[1]


def place(cell: int) -> Cell:
    x = round(cell / _COLUMN)
    return x, cell - x * _COLUMN


def read_lay(move: str) -> Lay:
    design, cell = read_move(move)
    return design, number(cell)


def write_lay(lay: Lay) -> str:
    design, cell = lay
    return write_move(design, place(cell))


class Board:
    """A table that never changes, with its free cells and its openings, the biggest first."""

    __slots__ = ("_runs", "capture", "cards", "free", "openings")

    def __init__(self, cards: dict[int, str], capture: Capture) -> None:
        self.cards = cards
        self.capture = capture
        # For each step and free cell, the unbroken run of designs that starts there.
        self._runs: dict[int, dict[int, list[str]]] = {step: {} for step in STEPS}
        for step in (1, _COLUMN):
            forwards, backwards = self._runs[step], self._runs[-step]
            for first in cards:
                if first - step not in cards:
                    run, cell = [], first
                    while cell in cards:
                        run.append(cards[cell])
                        cell += step
                    forwards[first - step], backwards[cell] = run, run[::-1]
        self.free = sorted({cell for runs in self._runs.values() for cell in runs}) or [0]
        self.openings = sorted(self._find_openings(), reverse=True)

    @classmethod
    def of(cls, table: Table, capture: Capture) -> Self:
        return cls({number(cell): design for cell, design in table.items()}, capture)

    def _find_openings(self) -> Iterator[Opening]:
        fewest = self.capture.fewest_between
        for step, runs in self._runs.items():
            for cell, run in runs.items():
                if len(run) <= fewest:
                    continue
                guard = cell + step * (len(run) + 1)
                if not self.capture.ends_only:
                    for between in range(fewest, len(run)):
                        yield between + 2, run[between], cell, step, guard
                elif cell - step not in self.cards:
                    yield len(run) + 1, run[-1], cell, step, guard

    def openings_after(
        self, cell: int, before: Sequence[Opening], wanted: Container[str]
    ) -> list[Opening]:
        """Update the openings of the wanted designs for a card that stays on a cell."""
        fewest, ends_only = self.capture.fewest_between, self.capture.ends_only
        if ends_only:
            after = [o for o in before if o[2] != cell and o[4] != cell and o[2] - o[3] != cell]
        else:
            after = [o for o in before if o[2] != cell]
        for step in STEPS:
            ahead = self._runs[step].get(cell, ())
            behind = len(self._runs[-step].get(cell, ()))
            if len(ahead) + behind < fewest:
                continue
            mouth, guard = cell - step * (behind + 1), cell + step * (len(ahead) + 1)
            if not ends_only:
                for between, design in enumerate((JUST_LAID, *ahead), behind):
                    if between >= fewest and design in wanted:
                        after.append((between + 2, design, mouth, step, guard))
            elif mouth - step not in self.cards:
                design = ahead[-1] if ahead else JUST_LAID
                if design in wanted:
                    after.append((len(ahead) + behind + 2, design, mouth, step, guard))
        after.sort(reverse=True)
        return after

    def captures(self, designs: Container[str]) -> dict[Lay, set[int]]:
        """Find the lays of these designs that win, each with the cells that it wins."""
        won: dict[Lay, set[int]] = {}
        for size, design, cell, step, _ in self.openings:
            if design in designs:
                won.setdefault((design, cell), set()).update(range(cell, cell + size * step, step))
        return won

    def most_won(self, designs: Container[str]) -> int:
        return max(map(len, self.captures(designs).values()), default=0)

    def after(self, lay: Lay) -> tuple["Board", int]:
        """Return the board after a lay, and how many cards that won."""
        design, cell = lay
        cards = {**self.cards, cell: design}
        won = self.captures((design,)).get(lay, ())
        for taken in won:
            del cards[taken]
        return Board(cards, self.capture), len(won)
