"""The grid: where a card may go, and what it wins there."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self, TypeAlias

from cardtable._rules.protocol import HouseRules

Cell: TypeAlias = tuple[int, int]  # x grows to the right, y downwards
Table: TypeAlias = Mapping[Cell, str]

MIDDLE: Cell = (0, 0)
DIRECTIONS: tuple[Cell, ...] = ((1, 0), (-1, 0), (0, 1), (0, -1))
HOUSE_RULES: Mapping[str, tuple[str | bool, ...]] = {
    "capture": ("ends", "between"),
    "pairs": (False, True),
}


@dataclass(frozen=True, slots=True)
class Capture:
    """How twins capture, under the house rules."""

    ends_only: bool = True
    fewest_between: int = 1

    @classmethod
    def under(cls, rules: HouseRules) -> Self:
        return cls(rules.get("capture") != "between", 0 if rules.get("pairs") else 1)


def is_free(table: Table, cell: Cell) -> bool:
    """Tell whether a card may be laid on this cell."""
    if not table:
        return cell == MIDDLE
    x, y = cell
    return cell not in table and any((x + dx, y + dy) in table for dx, dy in DIRECTIONS)


def free_cells(table: Table) -> list[Cell]:
    if not table:
        return [MIDDLE]
    return sorted({(x + dx, y + dy) for x, y in table for dx, dy in DIRECTIONS} - table.keys())


def run_from(table: Table, cell: Cell, direction: Cell) -> list[Cell]:
    """List the unbroken run of cards that starts beside a cell, nearest first."""
    (x, y), (dx, dy) = cell, direction
    run = []
    while (x + dx, y + dy) in table:
        x, y = x + dx, y + dy
        run.append((x, y))
    return run


def past_run(table: Table, cell: Cell, direction: Cell) -> Cell:
    """Find the first free cell in one direction from a card."""
    x, y = [cell, *run_from(table, cell, direction)][-1]
    return x + direction[0], y + direction[1]


def _to_farthest_twin(
    table: Table, design: str, cell: Cell, direction: Cell
) -> tuple[list[Cell], list[Cell]]:
    """Return the run up to its farthest twin, and the cards that keep the two from being ends."""
    run = run_from(table, cell, direction)
    reach = len(run)
    while reach and table[run[reach - 1]] != design:
        reach -= 1
    behind = (cell[0] - direction[0], cell[1] - direction[1])
    return run[:reach], run[reach : reach + 1] + ([behind] if behind in table else [])


def captured(table: Table, design: str, cell: Cell, capture: Capture) -> list[Cell]:
    """List the cells won by laying a design on a free cell, that cell first."""
    won = []
    for direction in DIRECTIONS:
        line, in_the_way = _to_farthest_twin(table, design, cell, direction)
        if len(line) > capture.fewest_between and not (capture.ends_only and in_the_way):
            won += line
    return [cell, *won] if won else []


@dataclass(frozen=True, slots=True)
class NearMiss:
    """Twins in one line that won nothing. With no card in the way, none lay between them."""

    twins: frozenset[Cell]
    in_the_way: frozenset[Cell]


def near_miss(table: Table, cell: Cell, capture: Capture) -> NearMiss | None:
    """Explain why a card that stayed on the table did not win with a twin in its line."""
    twins: set[Cell] = set()
    blockers: set[Cell] = set()
    for direction in DIRECTIONS:
        line, in_the_way = _to_farthest_twin(table, table[cell], cell, direction)
        twins.update(line[-1:])
        if len(line) > capture.fewest_between:
            blockers.update(in_the_way)
    return NearMiss(frozenset({cell, *twins}), frozenset(blockers)) if twins else None
