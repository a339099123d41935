"""Rating every lay at a glance: the cards that it wins, and the table and hand that it leaves."""

from collections.abc import Mapping, Sequence
from math import hypot
from random import Random
from typing import NamedTuple, TypeAlias

from cardtable._bots.marshal.board import JUST_LAID, STEPS, Board, Lay, Opening, place
from cardtable._bots.marshal.weights import Weights
from cardtable._bots.protocol import Search

Hand: TypeAlias = tuple[str, ...]
Rated: TypeAlias = tuple[float, Lay]
_OPENINGS_PER_PAUSE = 800
_ALIKE = 1e-9  # ratings this close differ only by rounding


class Outlook(NamedTuple):
    """What a player goes by."""

    hand: Hand
    unseen: Mapping[str, int]
    chances: Mapping[str, float]  # for each unseen design, that a rival holds it
    weights: Weights


def without(hand: Hand, design: str) -> Hand:
    at = hand.index(design)
    return hand[:at] + hand[at + 1 :]


def rate_lays(board: Board, outlook: Outlook) -> Search[list[Rated]]:
    """Rate all legal lays, the best first."""
    yield
    hand, _, chances, weights = outlook
    cards = board.cards
    wanted = {JUST_LAID, *hand, *chances}
    openings = [opening for opening in board.openings if opening[1] in wanted]
    captures = board.captures(hand)
    sides = _free_sides(board)
    plans = [_Plan(design, outlook, board) for design in sorted(set(hand))]
    bases = [plan.holdings({plan.design: 0, **sides}) for plan in plans]

    rated: list[Rated] = []
    work = 0
    for cell in board.free:
        after = board.openings_after(cell, openings, wanted)
        covered = [cards[cell + step] for step in STEPS if cell + step in cards]
        for plan, value in zip(plans, bases, strict=True):
            lay = plan.design, cell
            if lay in captures:
                yield
                left, won = board.after(lay)
                worth = won + weights.capture + plan.holdings(_free_sides(left))
                rated.append((worth + plan.lines(left.openings), lay))
                continue
            side = plan.side
            worth = value + (len(STEPS) - len(covered)) * side.get(plan.design, 0)
            for design in covered:
                worth -= side.get(design, 0)
            rated.append((worth + plan.lines(after), lay))
        work += (len(after) + 6) * (len(plans) + 2)
        if work > _OPENINGS_PER_PAUSE:
            work = 0
            yield
    yield
    rated.sort(reverse=True)
    return rated


def tidiest_first(board: Board, rated: Sequence[Rated], rng: Random) -> Search[list[Rated]]:
    """Of lays rated alike, prefer those near the middle: a compact table fits a small screen."""
    places = {cell: place(cell) for cell in board.free}
    mid_x, mid_y = (sum(axis) / len(places) for axis in zip(*places.values(), strict=True))
    far = {cell: hypot(x - mid_x, y - mid_y) for cell, (x, y) in places.items()}
    yield
    return sorted(rated, key=lambda each: _ALIKE * (far[each[1][1]] + rng.random()) - each[0])


def distinct(rated: Sequence[Rated], most: int) -> list[Rated]:
    """Pick the best lays, but only one of those of a design that are rated alike."""
    picked: dict[tuple[float, str], Rated] = {}
    for value, lay in rated:
        if len(picked) == most:
            break
        picked.setdefault((round(value, 6), lay[0]), (value, lay))
    return list(picked.values())


def _free_sides(board: Board) -> dict[str, int]:
    """Count the free sides of each design on the table: a line can only end at one."""
    cards = board.cards
    sides = dict.fromkeys(cards.values(), 0)
    for cell, design in cards.items():
        for step in STEPS:
            if cell + step not in cards:
                sides[design] += 1
    return sides


class _Plan:
    """Laying one design of the hand, on whichever cell."""

    __slots__ = ("blockable", "design", "kept", "outlook", "side")

    def __init__(self, design: str, outlook: Outlook, board: Board) -> None:
        self.design = design
        self.outlook = outlook
        self.kept = without(outlook.hand, design)
        self.blockable = board.capture.ends_only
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
