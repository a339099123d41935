"""Marshal's designs and decks."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random

from cardtable._rules.protocol import Deal
from cardtable._rules.refusal import N_, BadDeal, Cause, check_seats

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


class BadDeck(Cause):
    UNKNOWN_DESIGN = N_("This version does not know the design “{name}”, so update the app.")
    TOO_MANY_COPIES = N_("The deck holds more than {most} copies of “{design}”.")
    TOO_FEW_CARDS = N_("The deck is too small to deal five cards to every player.")


def shuffle(seats: int, rng: Random, deck: str = "full") -> Deal:
    check_seats(seats, DECKS[deck])
    cards = [design for design in _DESIGNS_IN[deck] for _ in range(COPIES[design])]
    rng.shuffle(cards)
    return {"deck": tuple(cards)}


def check_deck(deck: Sequence[str], seats: int) -> None:
    # What is unknown comes first: a newer release may have other limits too.
    for design in deck:
        if design not in COPIES:
            raise BadDeal(BadDeck.UNKNOWN_DESIGN, name=design)
    check_seats(seats, DECKS["full"])
    for design, copies in Counter(deck).items():
        if copies > MOST_COPIES:
            raise BadDeal(BadDeck.TOO_MANY_COPIES, design=design, most=MOST_COPIES)
    if len(deck) < HAND_SIZE * seats:
        raise BadDeal(BadDeck.TOO_FEW_CARDS)
