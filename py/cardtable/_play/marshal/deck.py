"""The whole deck, as far as the viewer can account for it."""

from collections import Counter
from enum import StrEnum

from cardtable._play.marshal.arrangement import Arrangement


class Place(StrEnum):
    TABLE = "table"
    WON = "won"
    HAND = "hand"
    UNSEEN = "unseen"


def whereabouts(cards: Arrangement) -> dict[str, list[Place]]:
    """List each design, the commonest first. With helps, say where each of its copies is."""
    designs = sorted(cards.dots, key=lambda design: (-cards.dots[design], design))
    if cards.won is None:
        return {design: [] for design in designs}
    lying, held = Counter(cards.table.values()), Counter(card.design for card in cards.hand)
    places = {}
    for design in designs:
        seen = [Place.TABLE] * lying[design] + [Place.WON] * cards.won.get(design, 0)
        seen += [Place.HAND] * held[design]
        places[design] = seen + [Place.UNSEEN] * (cards.dots[design] - len(seen))
    return places
