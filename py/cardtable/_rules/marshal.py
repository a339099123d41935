"""Marshal: put twins on the two ends of a row or column, and the line is yours."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Self, TypeAlias

from cardtable._rules.protocol import (
    Deal,
    Event,
    History,
    HouseRules,
    Onlooker,
    Viewer,
    add_head_start,
    head_start_under,
)
from cardtable._rules.refusal import N_, AnyGame, BadDeal, Cause, IllegalMove, check_seats

HAND_SIZE = 5
MOST_COPIES = 8

_DESIGNS_BY_COPIES = {
    4: "drum star",
    3: "crown flag key shield tent",
    2: "anchor bell boot compass kite lantern medal moon ship tower trumpet",
    1: "apple cat feather fish mushroom owl rocket sun umbrella",
}
COPIES: Mapping[str, int] = {
    design: copies for copies, designs in _DESIGNS_BY_COPIES.items() for design in designs.split()
}
_DESIGNS_IN = {
    "full": tuple(COPIES),
    "short": ("drum", "star", "crown", "flag", "anchor", "bell", "boot", "kite", "cat", "owl"),
}
DECKS: Mapping[str, range] = {"full": range(2, 7), "short": range(2, 5)}
DEAL_KEYS: tuple[str, ...] = ("deck",)
HOUSE_RULES: Mapping[str, tuple[str | bool, ...]] = {
    "capture": ("ends", "between"),
    "pairs": (False, True),
}
SECRET_EACH_TURN = True


# The deck


class BadDeck(Cause):
    TOO_MANY_COPIES = N_("The deck holds more than {most} copies of “{design}”.")
    TOO_FEW_CARDS = N_("The deck is too small to deal five cards to every player.")


def shuffle(seats: int, rng: Random, deck: str = "full") -> Deal:
    check_seats(seats, DECKS[deck])
    cards = [design for design in _DESIGNS_IN[deck] for _ in range(COPIES[design])]
    rng.shuffle(cards)
    return {"deck": tuple(cards)}


def deal_twins(deal: Deal, seats: int) -> Deal:
    """Reorder a shuffled deck so that seat 0 has the twin of whichever card it lays first.

    The card that it draws after that has the fewest dots.
    """
    rest, copies = list(deal["deck"]), Counter(deal["deck"])
    a, b, c, *_ = (design for design in copies if copies[design] > 1)
    rarest = min(copies, key=copies.__getitem__)
    first_draw = seats * HAND_SIZE
    places = {**dict(enumerate((a, b, c, a, b))), first_draw: c, first_draw + seats: rarest}
    for design in places.values():
        rest.remove(design)
    for place, design in places.items():
        rest.insert(place, design)
    return {"deck": tuple(rest)}


def check_deck(deck: Sequence[str], seats: int) -> None:
    # What is unknown comes first: a newer release may have other limits too.
    for design in deck:
        if design not in COPIES:
            raise BadDeal(AnyGame.UNKNOWN, name=design)
    check_seats(seats, DECKS["full"])
    for design, copies in Counter(deck).items():
        if copies > MOST_COPIES:
            raise BadDeal(BadDeck.TOO_MANY_COPIES, design=design, most=MOST_COPIES)
    if len(deck) < HAND_SIZE * seats:
        raise BadDeal(BadDeck.TOO_FEW_CARDS)


# The table

Cell: TypeAlias = tuple[int, int]  # x grows to the right, y downwards
Table: TypeAlias = Mapping[Cell, str]

MIDDLE: Cell = (0, 0)
DIRECTIONS: tuple[Cell, ...] = ((1, 0), (-1, 0), (0, 1), (0, -1))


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


# Moves

_MOVE = re.compile(r"([a-z-]+)@(0|-?[1-9][0-9]{0,8}),(0|-?[1-9][0-9]{0,8})")


@dataclass(frozen=True, slots=True)
class Laid(Event):
    design: str
    cell: Cell


@dataclass(frozen=True, slots=True)
class Won(Event):
    cards: Table  # the card just laid comes first


@dataclass(frozen=True, slots=True)
class Drew(Event):
    pass


def write_move(design: str, cell: Cell) -> str:
    return f"{design}@{cell[0]},{cell[1]}"


def read_move(move: str) -> tuple[str, Cell]:
    match = _MOVE.fullmatch(move)
    if not match:
        raise IllegalMove(AnyGame.NOT_A_MOVE, move=move)
    if match[1] not in COPIES:
        raise IllegalMove(AnyGame.UNKNOWN, name=match[1])
    return match[1], (int(match[2]), int(match[3]))


def moves_for(hand: Iterable[str], table: Table) -> list[str]:
    cells = free_cells(table)
    return [write_move(design, cell) for design in sorted(set(hand)) for cell in cells]


# Views and positions


@dataclass(frozen=True, slots=True)
class MarshalView:
    """What one viewer knows of a game."""

    seat: int | None
    to_move: int | None
    history: History
    capture: Capture
    dots: Mapping[str, int]
    table: Table
    hands: tuple[tuple[str, ...], ...]  # of each hand, the cards that this viewer sees
    hand_sizes: tuple[int, ...]
    pile: tuple[str, ...]  # empty unless all cards are open
    pile_size: int
    scores: tuple[int, ...]  # the cards won, and the head start
    head_start: tuple[int, ...]

    @property
    def hand(self) -> tuple[str, ...]:
        return () if self.seat is None else self.hands[self.seat]

    def legal_moves(self) -> list[str]:
        return [] if self.to_move is None else moves_for(self.hands[self.to_move], self.table)

    def before_drawing(self) -> Self:
        own = [events for events in self.history if events[0].seat == self.seat]
        if not own or not isinstance(own[-1][-1], Drew):
            return self
        hands = (hand[:-1] if seat == self.seat else hand for seat, hand in enumerate(self.hands))
        return replace(self, hands=tuple(hands))

    def unseen(self) -> Counter[str]:
        """Count the cards that may be in the pile or in someone else's hand."""
        laid = (laid.design for laid, *_ in self.history if isinstance(laid, Laid))
        return Counter(self.dots) - Counter([*laid, *self.hand])

    def captures(self, design: str) -> dict[Cell, int]:
        """Find the free cells where a design would win, and how many cards on each."""
        twins = [cell for cell, lying in self.table.items() if lying == design]
        if not twins:
            return {}
        cells = sorted({past_run(self.table, twin, way) for twin in twins for way in DIRECTIONS})
        won = {cell: len(captured(self.table, design, cell, self.capture)) for cell in cells}
        return {cell: count for cell, count in won.items() if count}


class CannotLay(Cause):
    NOT_IN_HAND = N_("There is no “{design}” in the hand.")
    CELL_TAKEN = N_("A card already lies there.")
    NOT_BESIDE = N_("Lay it beside another card.")
    NOT_IN_MIDDLE = N_("The first card goes in the middle.")


@dataclass(frozen=True, slots=True)
class MarshalPosition:
    """One moment of a game, with every card."""

    capture: Capture
    dots: Mapping[str, int]
    hands: tuple[tuple[str, ...], ...]
    pile: tuple[str, ...]
    table: Table
    won: tuple[int, ...]
    history: History = ()
    head_start: tuple[int, ...] = ()

    @property
    def to_move(self) -> int | None:
        # Cards are drawn in turn, so the hands run out in turn too.
        seat = len(self.history) % len(self.hands)
        return seat if self.hands[seat] else None

    @property
    def showed_new_card(self) -> bool:
        return False  # the drawn card stays face down until its owner looks

    def legal_moves(self) -> list[str]:
        return [] if self.to_move is None else moves_for(self.hands[self.to_move], self.table)

    def play(self, move: str) -> Self:
        seat = self.to_move
        if seat is None:
            raise IllegalMove(AnyGame.GAME_OVER)
        design, cell = read_move(move)
        self._check(seat, design, cell)

        events: list[Event] = [Laid(seat, design, cell)]
        table = {**self.table, cell: design}
        line = {won: table.pop(won) for won in captured(self.table, design, cell, self.capture)}
        if line:
            events.append(Won(seat, line))
        hand = list(self.hands[seat])
        hand.remove(design)
        if self.pile:
            hand.append(self.pile[0])
            events.append(Drew(seat))
        return replace(
            self,
            hands=(*self.hands[:seat], tuple(hand), *self.hands[seat + 1 :]),
            pile=self.pile[1:],
            table=table,
            won=(*self.won[:seat], self.won[seat] + len(line), *self.won[seat + 1 :]),
            history=(*self.history, tuple(events)),
        )

    def _check(self, seat: int, design: str, cell: Cell) -> None:
        if design not in self.hands[seat]:
            raise IllegalMove(CannotLay.NOT_IN_HAND, design=design)
        if cell in self.table:
            raise IllegalMove(CannotLay.CELL_TAKEN)
        if not is_free(self.table, cell):
            raise IllegalMove(CannotLay.NOT_BESIDE if self.table else CannotLay.NOT_IN_MIDDLE)

    def scores(self) -> list[int]:
        return add_head_start(self.won, self.head_start)

    def seats_in_play(self) -> list[int]:
        return [seat for seat, hand in enumerate(self.hands) if hand]

    def view(self, viewer: Viewer) -> MarshalView:
        return MarshalView(
            seat=viewer if isinstance(viewer, int) else None,
            to_move=self.to_move,
            history=self.history,
            capture=self.capture,
            dots=self.dots,
            table=self.table,
            hands=tuple(
                hand if viewer in (seat, Onlooker.ALL_OPEN) else ()
                for seat, hand in enumerate(self.hands)
            ),
            hand_sizes=tuple(map(len, self.hands)),
            pile=self.pile if viewer is Onlooker.ALL_OPEN else (),
            pile_size=len(self.pile),
            scores=tuple(self.scores()),
            head_start=self.head_start or (0,) * len(self.hands),
        )


def start(seats: int, deal: Deal, rules: HouseRules) -> MarshalPosition:
    deck = deal["deck"]
    check_deck(deck, seats)
    dealt = seats * HAND_SIZE
    return MarshalPosition(
        capture=Capture.under(rules),
        dots=Counter(sorted(deck)),  # sorted, or the order of its keys would give the deal away
        hands=tuple(deck[first : first + HAND_SIZE] for first in range(0, dealt, HAND_SIZE)),
        pile=deck[dealt:],
        table={},
        won=(0,) * seats,
        head_start=head_start_under(rules, seats),
    )
