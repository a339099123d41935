"""The lines that the coach speaks of, in the spelling of moves."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from cardtable._bots.marshal.layout import Lay, Layout, place


class Line(NamedTuple):
    lay: Lay  # that would win it
    cards: frozenset[int]  # the cells of the cards that lie in it now

    @property
    def size(self) -> int:
        return len(self.cards) + 1

    @property
    def cells(self) -> frozenset[int]:
        return self.cards | {self.lay.cell}


def open_lines(layout: Layout, designs: Container[str]) -> list[Line]:
    """List the lines that these designs would win, the biggest first."""
    lines: dict[tuple[Lay, int], Line] = {}
    for size, design, cell, stride, _ in layout.openings:
        if design in designs:
            cards = frozenset(range(cell + stride, cell + size * stride, stride))
            # Of several twins in one direction, the farthest counts.
            lines.setdefault((Lay(design, cell), stride), Line(Lay(design, cell), cards))
    return list(lines.values())


def each_once(lines: Iterable[Line]) -> list[Line]:
    """Count a line only once if it can be won from both ends."""
    return list({line.cards: line for line in lines}.values())


def spell(cells: Iterable[int]) -> tuple[str, ...]:
    return tuple(f"{x},{y}" for x, y in sorted(map(place, cells)))
