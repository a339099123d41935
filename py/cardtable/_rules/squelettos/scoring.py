"""Counting a pile, card by card."""

from collections.abc import Iterable
from typing import NamedTuple

from cardtable._rules.squelettos.cards import Card, the_one


class Tally(NamedTuple):
    """What one card of a pile earns, and why."""

    card: Card
    stays: bool
    follows_on: bool = False
    own_family: bool = False

    @property
    def points(self) -> int:
        return 1 + self.follows_on + self.own_family if self.stays else -1


def tally_card(family: str | None, top: int, card: Card) -> Tally:
    """Count a card that is kept on a pile whose highest value is `top`."""
    stays = card.value > top
    return Tally(card, stays, card.value == top + 1, stays and card.family == family)


def tally(family: str, kept: Iterable[Card]) -> list[Tally]:
    """Go through a pile from its 1."""
    tallies = [Tally(the_one(family), stays=True, own_family=True)]
    top = 1
    for card in kept:
        tallies.append(tally_card(family, top, card))
        top = max(top, card.value)
    return tallies


def score(family: str, kept: Iterable[Card]) -> int:
    return sum(entry.points for entry in tally(family, kept))


def highest(kept: Iterable[Card]) -> int:
    """Return the value that the next card must beat."""
    return max((card.value for card in kept), default=1)
