"""What a viewer knows of a game of Squelettos."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from cardtable._rules.protocol import History
from cardtable._rules.squelettos.cards import Card
from cardtable._rules.squelettos.moves import clash, moves_for
from cardtable._rules.squelettos.scoring import highest

_EARLY_BELOW = 9  # a series that has not got this far has much left to gain


class Risk(Enum):
    TOO_LOW = auto()
    EARLY_CLOSE = auto()


@dataclass(frozen=True, slots=True)
class SquelettosView:
    seat: int | None
    to_move: int | None
    history: History
    families: tuple[str | None, ...]
    piles: tuple[tuple[Card, ...], ...]  # without their 1s; every card was kept face up
    flipped: tuple[Card, ...]
    put_out: tuple[Card, ...]
    unflipped: tuple[Card, ...]  # the top of the deck; sorted, unless all cards are open
    under: tuple[Card, ...]  # the rest of the deck, in the order that it comes round
    head_start: tuple[int, ...]

    @property
    def family(self) -> str | None:
        return None if self.seat is None else self.families[self.seat]

    @property
    def deck_size(self) -> int:
        return len(self.unflipped) + len(self.under)

    def legal_moves(self) -> list[str]:
        return [] if self.to_move is None else moves_for(self.flipped, self.deck_size)

    def before_drawing(self) -> Self:
        return self

    def bust_chance(self) -> float:
        """Work out the chance that one more flip is a bust, from all that has been face up."""
        possible = self.unflipped or self.under[:1]
        busts = [card for card in possible if clash((*self.flipped, card))]
        return len(busts) / len(possible) if possible else 0.0

    def risk_of_keeping(self, card: Card) -> Risk | None:
        """Tell what the seat that is on might regret about keeping a card."""
        top = 1 if self.to_move is None else highest(self.piles[self.to_move])
        if card.value <= top:
            return Risk.TOO_LOW
        left = (*self.flipped, *self.unflipped, *self.under)
        could_climb = any(other.value > top and not other.closes for other in left)
        return Risk.EARLY_CLOSE if card.closes and top < _EARLY_BELOW and could_climb else None
