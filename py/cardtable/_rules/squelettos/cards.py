"""The cards of Squelettos."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from cardtable._rules.protocol import Deal
from cardtable._rules.refusal import N_, BadDeal, Cause, check_seats

FAMILIES = ("yellow", "red", "blue")
BACKGROUNDS = ("green", "pink", "purple", "teal", "orange")
CLOSING_VALUE = 12
VALUES = range(2, CLOSING_VALUE + 1)
ONES = FAMILIES * 2

DECKS: Mapping[str, range] = {"full": range(2, 5)}
DEAL_KEYS: tuple[str, ...] = ("deck", "families")


class Card(NamedTuple):
    value: int
    family: str
    background: str

    def __str__(self) -> str:
        return f"{self.value}-{self.family}-{self.background}"

    @property
    def closes(self) -> bool:
        return self.value == CLOSING_VALUE


# Each family walks through the five backgrounds, starting two further on than the last.
DECK = tuple(
    Card(value, family, BACKGROUNDS[(step + 2 * place) % len(BACKGROUNDS)])
    for step, value in enumerate(VALUES)
    for place, family in enumerate(FAMILIES)
)
CARDS_BY_NAME: Mapping[str, Card] = {
    str(card): card
    for card in (Card(v, f, b) for v in VALUES for f in FAMILIES for b in BACKGROUNDS)
}


class BadCards(Cause):
    UNKNOWN_CARD = N_("This version does not know the card “{name}”, so update the app.")
    UNKNOWN_FAMILY = N_("This version does not know the family “{name}”, so update the app.")
    INCOMPLETE_DECK = N_("The deck must hold each value from 2 to 12 once in each family.")
    TWELVES_CLASH = N_("The three 12s must have different backgrounds.")
    FAMILY_COUNT = N_("There must be exactly one family for each player.")
    FAMILY_THRICE = N_("No more than two players can share a family.")


def the_one(family: str) -> Card:
    """Return the grey-backed 1 that starts a pile."""
    return Card(1, family, "grey")


def shuffle(seats: int, rng: Random, deck: str = "full") -> Deal:
    check_seats(seats, DECKS[deck])
    return {
        "deck": tuple(map(str, rng.sample(DECK, len(DECK)))),
        "families": tuple(rng.sample(ONES, seats)),
    }


def check_known(deck: Sequence[str], families: Sequence[str]) -> None:
    """Look for what is unknown before all else: a newer release may have other limits too."""
    for family in families:
        if family not in FAMILIES:
            raise BadDeal(BadCards.UNKNOWN_FAMILY, name=family)
    for name in deck:
        if name not in CARDS_BY_NAME:
            raise BadDeal(BadCards.UNKNOWN_CARD, name=name)


def read_deck(names: Sequence[str]) -> tuple[Card, ...]:
    deck = tuple(CARDS_BY_NAME[name] for name in names)
    if sorted(card[:2] for card in deck) != sorted(card[:2] for card in DECK):
        raise BadDeal(BadCards.INCOMPLETE_DECK)
    if len({card.background for card in deck if card.closes}) < len(FAMILIES):
        raise BadDeal(BadCards.TWELVES_CLASH)
    return deck


def check_families(families: Sequence[str], seats: int) -> None:
    check_seats(seats, DECKS["full"])
    if len(families) != seats:
        raise BadDeal(BadCards.FAMILY_COUNT)
    for family in families:
        if families.count(family) > ONES.count(family):
            raise BadDeal(BadCards.FAMILY_THRICE)
