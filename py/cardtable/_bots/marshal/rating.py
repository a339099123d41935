"""A quick rating of every move in Marshal, without search.

It is a weighted sum of the cards that the move wins, and of the table and hand that it leaves.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from math import hypot
from random import Random
from typing import NamedTuple, Self, TypeAlias

from cardtable._bots.search import Work
from cardtable._rules.marshal import Capture, Cell, Table, read_move, write_move

Hand: TypeAlias = tuple[str, ...]
_OPENINGS_PER_PAUSE = 800
_ALIKE = 1e-9  # ratings this close differ only by rounding
_COLUMN = 1024  # more than twice the longest line, so no two cells share a number
STRIDES = (1, -1, _COLUMN, -_COLUMN)  # from a cell to its four neighbours
JUST_LAID = ""  # stands for whichever design is laid


class Weights(NamedTuple):
    """What a rating adds to the number of cards won, and the strength of two clues."""

    capture: float = 0  # winning any line now
    # The lines that rivals may win.
    risk: float = 0  # for each card of their best, on average
    any_risk: float = 0
    exposure: float = 0  # for each card of all of them
    # The lines that this hand could win next turn, if no rival wins one first.
    threat: float = 0  # for each card of the best
    any_threat: float = 0
    second_threat: float = 0  # for each card of the best that the same block would not stop
    any_second_threat: float = 0
    late_threat: float = 0  # for each card of the best, if a rival does win one first
    # Each free side of a card on the table, by where its twins are.
    own_side: float = 0
    shared_side: float = 0
    rival_side: float = 0
    unseen_side: float = 0
    # The cards kept in the hand.
    pair: float = 0
    last_pair: float = 0  # no other copy is unseen
    twin_on_table: float = 0
    twin_unseen: float = 0
    twins_unseen: float = 0
    # How many times the odds double that a rival holds a design...
    passed: float = 0  # ...whose line it left lying
    opened: float = 0  # ...for which it opened a line


TWO_PLAYERS = Weights(
    capture=4.47,
    risk=-2.2,
    any_risk=-0.38,
    exposure=-0.17,
    threat=0.15,
    any_threat=1.23,
    second_threat=0.63,
    any_second_threat=0.98,
    late_threat=0.1,
    own_side=0.14,
    shared_side=0.12,
    rival_side=-0.29,
    unseen_side=-0.01,
    pair=-0.57,
    last_pair=1.27,
    twin_on_table=0.65,
    twin_unseen=0.63,
    twins_unseen=-0.23,
    passed=-3.47,
    opened=1.14,
)
# Printed by `bench/tune.py marshal more --against medium --deals 3000 --seed 0` on CPython 3.11.7.
MORE_PLAYERS = Weights(
    capture=5.1,
    risk=-1.92,
    any_risk=0.33,
    exposure=-0.18,
    threat=-0.15,
    any_threat=1.85,
    second_threat=0.93,
    any_second_threat=1.25,
    late_threat=-0.05,
    own_side=0.16,
    shared_side=0.15,
    rival_side=-0.1,
    unseen_side=-0.11,
    pair=-0.8,
    last_pair=1.8,
    twin_on_table=0.57,
    twin_unseen=0.99,
    twins_unseen=0.27,
    passed=-2.7,
    opened=1.0,
)


def weights_for(seats: int) -> Weights:
    return TWO_PLAYERS if seats == 2 else MORE_PLAYERS


class Lay(NamedTuple):
    """A move: a design, and the number of the cell to lay it on."""

    design: str
    cell: int


class Opening(NamedTuple):
    """A line that a design would win."""

    size: int
    design: str
    cell: int  # where to lay it
    stride: int  # from there into the line
    guard: int  # the free cell at the line's other end


class LineEnds(NamedTuple):
    """Where the copies of one design on the table could end a line."""

    sides: int  # that are free
    reach: int  # the most cards in a row from one of them
    axes: int  # of the two, those along which one more card would open such a line


def number(cell: Cell) -> int:
    """Return a cell as one integer, so that a step to a neighbour is an addition."""
    return cell[0] * _COLUMN + cell[1]


def place(cell: int) -> Cell:
    """Return the coordinates of a numbered cell."""
    x = round(cell / _COLUMN)
    return x, cell - x * _COLUMN


def read_lay(move: str) -> Lay:
    design, cell = read_move(move)
    return Lay(design, number(cell))


def write_lay(lay: Lay) -> str:
    return write_move(lay.design, place(lay.cell))


class Layout:
    """An immutable table with numbered cells, its free cells and its openings, biggest first."""

    __slots__ = ("_runs", "capture", "cards", "free", "openings")

    def __init__(self, cards: dict[int, str], capture: Capture) -> None:
        self.cards = cards
        self.capture = capture
        # For each stride and free cell, the unbroken run of designs that starts there.
        self._runs: dict[int, dict[int, list[str]]] = {stride: {} for stride in STRIDES}
        for stride in (1, _COLUMN):
            forwards, backwards = self._runs[stride], self._runs[-stride]
            for first in cards:
                if first - stride not in cards:
                    run, cell = [], first
                    while cell in cards:
                        run.append(cards[cell])
                        cell += stride
                    forwards[first - stride], backwards[cell] = run, run[::-1]
        self.free = sorted({cell for runs in self._runs.values() for cell in runs}) or [0]
        self.openings = sorted(self._find_openings(), reverse=True)

    @classmethod
    def of(cls, table: Table, capture: Capture) -> Self:
        return cls({number(cell): design for cell, design in table.items()}, capture)

    def _find_openings(self) -> Iterator[Opening]:
        fewest = self.capture.fewest_between
        for stride, runs in self._runs.items():
            for cell, run in runs.items():
                if len(run) <= fewest:
                    continue
                guard = cell + stride * (len(run) + 1)
                if not self.capture.ends_only:
                    for between in range(fewest, len(run)):
                        yield Opening(between + 2, run[between], cell, stride, guard)
                elif cell - stride not in self.cards:
                    yield Opening(len(run) + 1, run[-1], cell, stride, guard)

    def openings_after(
        self, cell: int, before: Sequence[Opening], wanted: Container[str]
    ) -> list[Opening]:
        """Update the openings of the wanted designs for a card that stays on a cell."""
        fewest, ends_only = self.capture.fewest_between, self.capture.ends_only
        if ends_only:
            after = [o for o in before if cell not in (o.cell, o.guard, o.cell - o.stride)]
        else:
            after = [o for o in before if o.cell != cell]
        for stride in STRIDES:
            ahead = self._runs[stride].get(cell, ())
            behind = len(self._runs[-stride].get(cell, ()))
            if len(ahead) + behind < fewest:
                continue
            mouth, guard = cell - stride * (behind + 1), cell + stride * (len(ahead) + 1)
            if not ends_only:
                for between, design in enumerate((JUST_LAID, *ahead), behind):
                    if between >= fewest and design in wanted:
                        after.append(Opening(between + 2, design, mouth, stride, guard))
            elif mouth - stride not in self.cards:
                design = ahead[-1] if ahead else JUST_LAID
                if design in wanted:
                    after.append(Opening(len(ahead) + behind + 2, design, mouth, stride, guard))
        after.sort(reverse=True)
        return after

    def captures(self, designs: Container[str]) -> dict[Lay, set[int]]:
        """Find the lays of these designs that win, each with the cells that it wins."""
        won: dict[Lay, set[int]] = {}
        for size, design, cell, stride, _ in self.openings:
            if design in designs:
                line = range(cell, cell + size * stride, stride)
                won.setdefault(Lay(design, cell), set()).update(line)
        return won

    def line_ends(self) -> dict[str, LineEnds]:
        """Return the line ends of each design that has a free side."""
        lengths: dict[str, list[int]] = {}
        axes: dict[str, set[int]] = {}
        for stride, runs in self._runs.items():
            for cell, run in runs.items():
                lengths.setdefault(run[0], []).append(len(run))
                if cell + stride * (len(run) + 2) not in self.cards:
                    axes.setdefault(run[0], set()).add(abs(stride))
        return {
            design: LineEnds(len(found), max(found), len(axes.get(design, ())))
            for design, found in lengths.items()
        }

    def most_won(self, designs: Container[str]) -> int:
        return max(map(len, self.captures(designs).values()), default=0)

    def after(self, lay: Lay) -> tuple["Layout", int]:
        """Return the layout after a lay, and how many cards that won."""
        design, cell = lay
        cards = {**self.cards, cell: design}
        won = self.captures((design,)).get(lay, ())
        for taken in won:
            del cards[taken]
        return Layout(cards, self.capture), len(won)


class Rated(NamedTuple):
    value: float
    lay: Lay


class Knowledge(NamedTuple):
    """A player's hand, its estimate of the unseen cards, and the weights that it rates by."""

    hand: Hand
    unseen: Mapping[str, int]
    chances: Mapping[str, float]  # for each unseen design, that a rival holds it
    weights: Weights


def without(hand: Hand, design: str) -> Hand:
    at = hand.index(design)
    return hand[:at] + hand[at + 1 :]


def rate_lays(layout: Layout, knowledge: Knowledge) -> Work[list[Rated]]:
    """Rate all legal lays, the best first."""
    yield 1
    hand, _, chances, weights = knowledge
    cards = layout.cards
    wanted = {JUST_LAID, *hand, *chances}
    openings = [opening for opening in layout.openings if opening.design in wanted]
    captures = layout.captures(hand)
    sides = _free_sides(layout)
    raters = [_DesignRater(design, knowledge, layout) for design in sorted(set(hand))]
    bases = [rater.holdings({rater.design: 0, **sides}) for rater in raters]

    rated: list[Rated] = []
    work = 0
    for cell in layout.free:
        after = layout.openings_after(cell, openings, wanted)
        covered = [cards[cell + stride] for stride in STRIDES if cell + stride in cards]
        for rater, value in zip(raters, bases, strict=True):
            lay = Lay(rater.design, cell)
            if lay in captures:
                yield 1
                left, won = layout.after(lay)
                worth = won + weights.capture + rater.holdings(_free_sides(left))
                rated.append(Rated(worth + rater.lines(left.openings), lay))
                continue
            side = rater.side
            worth = value + (len(STRIDES) - len(covered)) * side.get(rater.design, 0)
            for design in covered:
                worth -= side.get(design, 0)
            rated.append(Rated(worth + rater.lines(after), lay))
        work += (len(after) + 6) * (len(raters) + 2)
        if work > _OPENINGS_PER_PAUSE:
            work = 0
            yield 1
    yield 1
    rated.sort(reverse=True)
    return rated


def central_first(layout: Layout, rated: Sequence[Rated], rng: Random) -> Work[list[Rated]]:
    """Of lays rated alike, prefer those near the middle: a compact table fits a small screen."""
    places = {cell: place(cell) for cell in layout.free}
    mid_x, mid_y = (sum(axis) / len(places) for axis in zip(*places.values(), strict=True))
    far = {cell: hypot(x - mid_x, y - mid_y) for cell, (x, y) in places.items()}
    yield 1
    return sorted(rated, key=lambda each: _ALIKE * (far[each.lay.cell] + rng.random()) - each.value)


def distinct(rated: Sequence[Rated], most: int) -> list[Rated]:
    """Pick the best lays, but only one of those of a design that are rated alike."""
    picked: dict[tuple[float, str], Rated] = {}
    for value, lay in rated:
        if len(picked) == most:
            break
        picked.setdefault((round(value, 6), lay.design), Rated(value, lay))
    return list(picked.values())


def _free_sides(layout: Layout) -> dict[str, int]:
    """Count the free sides of each design on the table: a line can only end at one."""
    cards = layout.cards
    sides = dict.fromkeys(cards.values(), 0)
    for cell, design in cards.items():
        for stride in STRIDES:
            if cell + stride not in cards:
                sides[design] += 1
    return sides


class _DesignRater:
    """Rates the moves that lay one design of the hand."""

    __slots__ = ("blockable", "design", "kept", "knowledge", "side")

    def __init__(self, design: str, knowledge: Knowledge, layout: Layout) -> None:
        self.design = design
        self.knowledge = knowledge
        self.kept = without(knowledge.hand, design)
        self.blockable = layout.capture.ends_only
        weights = knowledge.weights
        self.side = {
            unseen: chance * weights.rival_side + weights.unseen_side
            for unseen, chance in knowledge.chances.items()
        }
        for held in dict.fromkeys(self.kept):
            shared = held in self.side
            self.side[held] = self.side[held] + weights.shared_side if shared else weights.own_side

    def holdings(self, sides: Mapping[str, int]) -> float:
        """Rate the cards kept, and the free sides of the cards on the table."""
        _, unseen, _, weights = self.knowledge
        value = 0.0
        for design, count in sides.items():
            value += count * self.side.get(design, 0)
        for at, design in enumerate(self.kept):
            twins = unseen.get(design, 0)
            if design in self.kept[:at]:
                value += weights.pair if twins else weights.last_pair
            else:
                value += (design in sides) * weights.twin_on_table
                value += (twins > 0) * weights.twin_unseen + (twins > 1) * weights.twins_unseen
        return value

    def lines(self, openings: Sequence[Opening]) -> float:
        """Rate the lines left open, given the biggest first."""
        _, _, chances, weights = self.knowledge
        safe, risk, exposure = 1.0, 0.0, 0.0
        threat = second = first_guard = 0
        counted = []
        for size, wanted, _, _, guard in openings:
            design = self.design if wanted == JUST_LAID else wanted
            if design in self.kept:
                if not threat:
                    threat, first_guard = size, guard
                elif not second and guard != first_guard:
                    second = size
            if design in chances:
                loss = chances[design] * size
                exposure += loss
                if design not in counted:
                    counted.append(design)
                    risk += safe * loss
                    safe *= 1 - chances[design]
        value = risk * weights.risk + (1 - safe) * weights.any_risk + exposure * weights.exposure
        if threat:
            promise = threat * weights.threat + weights.any_threat
            if second or not self.blockable:
                second = second if self.blockable else threat
                promise += second * weights.second_threat + weights.any_second_threat
            value += safe * promise + (1 - safe) * threat * weights.late_threat
        return value
