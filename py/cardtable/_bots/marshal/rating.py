"""Rating every lay at a glance: the cards that it wins, and the table and hand that it leaves."""

from collections.abc import Mapping, Sequence
from math import hypot
from random import Random
from typing import NamedTuple, TypeAlias

from cardtable._bots.marshal.layout import JUST_LAID, STRIDES, Lay, Layout, Opening, place
from cardtable._bots.marshal.weights import Weights
from cardtable._bots.protocol import Work

Hand: TypeAlias = tuple[str, ...]
_OPENINGS_PER_PAUSE = 800
_ALIKE = 1e-9  # ratings this close differ only by rounding


class Rated(NamedTuple):
    value: float
    lay: Lay


class Outlook(NamedTuple):
    """What a player goes by."""

    hand: Hand
    unseen: Mapping[str, int]
    chances: Mapping[str, float]  # for each unseen design, that a rival holds it
    weights: Weights


def without(hand: Hand, design: str) -> Hand:
    at = hand.index(design)
    return hand[:at] + hand[at + 1 :]


def rate_lays(layout: Layout, outlook: Outlook) -> Work[list[Rated]]:
    """Rate all legal lays, the best first."""
    yield 1
    hand, _, chances, weights = outlook
    cards = layout.cards
    wanted = {JUST_LAID, *hand, *chances}
    openings = [opening for opening in layout.openings if opening.design in wanted]
    captures = layout.captures(hand)
    sides = _free_sides(layout)
    layings = [_Laying(design, outlook, layout) for design in sorted(set(hand))]
    bases = [laying.holdings({laying.design: 0, **sides}) for laying in layings]

    rated: list[Rated] = []
    work = 0
    for cell in layout.free:
        after = layout.openings_after(cell, openings, wanted)
        covered = [cards[cell + stride] for stride in STRIDES if cell + stride in cards]
        for laying, value in zip(layings, bases, strict=True):
            lay = Lay(laying.design, cell)
            if lay in captures:
                yield 1
                left, won = layout.after(lay)
                worth = won + weights.capture + laying.holdings(_free_sides(left))
                rated.append(Rated(worth + laying.lines(left.openings), lay))
                continue
            side = laying.side
            worth = value + (len(STRIDES) - len(covered)) * side.get(laying.design, 0)
            for design in covered:
                worth -= side.get(design, 0)
            rated.append(Rated(worth + laying.lines(after), lay))
        work += (len(after) + 6) * (len(layings) + 2)
        if work > _OPENINGS_PER_PAUSE:
            work = 0
            yield 1
    yield 1
    rated.sort(reverse=True)
    return rated


def tidiest_first(layout: Layout, rated: Sequence[Rated], rng: Random) -> Work[list[Rated]]:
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


class _Laying:
    """Laying one design of the hand, on whichever cell."""

    __slots__ = ("blockable", "design", "kept", "outlook", "side")

    def __init__(self, design: str, outlook: Outlook, layout: Layout) -> None:
        self.design = design
        self.outlook = outlook
        self.kept = without(outlook.hand, design)
        self.blockable = layout.capture.ends_only
        weights = outlook.weights
        self.side = {
            unseen: chance * weights.rival_side + weights.unseen_side
            for unseen, chance in outlook.chances.items()
        }
        for held in dict.fromkeys(self.kept):
            shared = held in self.side
            self.side[held] = self.side[held] + weights.shared_side if shared else weights.own_side

    def holdings(self, sides: Mapping[str, int]) -> float:
        """Rate the cards kept, and the free sides of the cards on the table."""
        _, unseen, _, weights = self.outlook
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
        _, _, chances, weights = self.outlook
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
