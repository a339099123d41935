"""Where the unseen cards probably are."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, TypeAlias

from cardtable._bots.marshal.layout import Layout, number
from cardtable._bots.marshal.rating import Hand, Outlook
from cardtable._bots.marshal.weights import Weights
from cardtable._bots.protocol import Work
from cardtable._rules.marshal.cards import HAND_SIZE
from cardtable._rules.marshal.moves import Drew, Laid, Won
from cardtable._rules.marshal.view import MarshalView

Hands: TypeAlias = tuple[Hand, ...]
Odds: TypeAlias = Mapping[int, Mapping[str, float]]  # how readily each rival holds each design
_ROUNDS_READ = 6  # after that, little is left of the hand that a move told of


@dataclass(frozen=True, slots=True)
class Beliefs:
    view: MarshalView
    outlook: Outlook
    odds: Odds

    def redeal(self, rng: Random) -> Hands:
        """Deal the rivals hands that they might hold."""
        hands = list(self.view.hands)
        cards = [design for design, copies in self.outlook.unseen.items() for _ in range(copies)]
        for rival, odds in self.odds.items():
            race = sorted([(rng.expovariate(odds[design]), design) for design in cards])
            cards = [design for _, design in race]
            size = self.view.hand_sizes[rival]
            hands[rival], cards = tuple(cards[:size]), cards[size:]
        return tuple(hands)


class _PastMove(NamedTuple):
    seat: int
    before: Layout
    won: int
    after: Layout
    drew: bool


def read_rivals(view: MarshalView, weights: Weights) -> Work[Beliefs]:
    """Learn from the rivals' moves: few pass up a line, and many open one for a card they hold."""
    unseen = dict(view.unseen())
    seats = len(view.hands)
    odds = {seat: dict.fromkeys(unseen, 1.0) for seat in range(seats) if seat != view.seat}
    yield 1
    for past in _past_moves(view, first=len(view.history) - _ROUNDS_READ * seats):
        yield 1
        if past.seat not in odds:
            continue
        passed = {design for size, design, *_ in past.before.openings if size > past.won}
        opened = {design for _, design, *_ in past.after.openings}
        opened -= {design for _, design, *_ in past.before.openings}
        for design, was in odds[past.seat].items():
            tell = weights.passed if design in passed else weights.opened if design in opened else 0
            now = was * 2**tell
            odds[past.seat][design] = now + (1 - now) / HAND_SIZE if past.drew else now
    hand = tuple(sorted(view.hand))
    return Beliefs(view, Outlook(hand, unseen, _chances(view, unseen, odds), weights), odds)


def _past_moves(view: MarshalView, first: int) -> Iterator[_PastMove]:
    cards: dict[int, str] = {}
    layout = Layout({}, view.capture)
    for index, events in enumerate(view.history):
        won = 0
        for event in events:
            if isinstance(event, Laid):
                cards[number(event.cell)] = event.design
            elif isinstance(event, Won):
                won = len(event.cards)
                for cell in event.cards:
                    del cards[number(cell)]
        if index >= first - 1:
            before, layout = layout, Layout(dict(cards), view.capture)
            if index >= first:
                yield _PastMove(events[0].seat, before, won, layout, isinstance(events[-1], Drew))


def _chances(view: MarshalView, unseen: Mapping[str, int], odds: Odds) -> dict[str, float]:
    """Work out, for each unseen design, the chance that some rival holds it."""
    if not view.pile_size:
        return dict.fromkeys(unseen, 1.0)
    sizes, hidden = view.hand_sizes, sum(unseen.values())
    in_a_hand = {
        design: sum(sizes[rival] * of[design] for rival, of in odds.items()) for design in unseen
    }
    # Scale these odds until the copies that they leave for the pile are as many as it holds.
    scale = 1.0
    for _ in range(3):
        left = sum(copies / (1 + scale * in_a_hand[design]) for design, copies in unseen.items())
        scale *= (hidden - view.pile_size) / view.pile_size * left / (hidden - left)
    return {design: 1 - (1 + scale * in_a_hand[design]) ** -unseen[design] for design in unseen}


def even_chances(unseen: Mapping[str, int], held: int) -> dict[str, float]:
    """Estimate the chance that each design is among some cards drawn blindly from the unseen."""
    elsewhere = 1 - held / max(sum(unseen.values()), held, 1)
    return {design: 1 - elsewhere**copies for design, copies in unseen.items() if copies}
