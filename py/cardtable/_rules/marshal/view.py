"""What a viewer knows of a game of Marshal."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from cardtable._rules.marshal.lines import DIRECTIONS, Capture, Cell, Table, captured, past_run
from cardtable._rules.marshal.moves import Drew, Laid, moves_for
from cardtable._rules.protocol import History


@dataclass(frozen=True, slots=True)
class MarshalView:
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
