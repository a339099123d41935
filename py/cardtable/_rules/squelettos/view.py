"""What a viewer knows of a game of Squelettos."""

from dataclasses import dataclass
from typing import Self

from cardtable._rules.protocol import History
from cardtable._rules.squelettos.cards import Card
from cardtable._rules.squelettos.moves import clash, moves_for


@dataclass(frozen=True, slots=True)
class SquelettosView:
    seat: int | None
    to_move: int | None
    history: History
    families: tuple[str | None, ...]
    piles: tuple[tuple[Card, ...], ...]  # without their 1s; every card was kept face up
    flipped: tuple[Card, ...]
    put_out: tuple[Card, ...]
    unflipped: tuple[Card, ...]  # the top of the deck, sorted: nobody knows its order
    under: tuple[Card, ...]  # the rest of the deck, in the order that it comes round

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
