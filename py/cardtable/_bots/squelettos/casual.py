"""Easy and medium, who play as people do: they get greedy, and forget cards."""

from random import Random

from cardtable._bots.protocol import Work
from cardtable._bots.squelettos.flipping import rate_turn
from cardtable._bots.squelettos.seat import Seat
from cardtable._rules.squelettos.cards import CLOSING_VALUE, Card
from cardtable._rules.squelettos.moves import FLIP, KEEP, PUT_OUT, clash, write_choice
from cardtable._rules.squelettos.view import SquelettosView

_EASY_REACH = (3, 4)  # how far up it is willing to jump, as the mood takes it
_EASY_FORGETS = 0.1  # the chance of taking its highest card for one lower
_MEDIUM_RECALLS = 0.5  # that a card has left the deck
_MEDIUM_CLIMB = 0.5  # the points that it feels it gives up with each value it climbs


def easy(view: SquelettosView, rng: Random) -> Work[str]:
    """Flip until a card is not too far up, and love one's own family."""
    yield 1
    seat, moves = Seat.on(view), view.legal_moves()
    if clash(view.flipped):
        return write_choice(PUT_OUT, min(view.flipped))
    top = seat.top - (rng.random() < _EASY_FORGETS)
    reach = top + rng.choice(_EASY_REACH)
    higher = [card for card in view.flipped if card.value > top]
    wanted = [card for card in higher if card.value <= reach]
    if FLIP in moves and not wanted:
        return FLIP
    cards = wanted or higher or view.flipped
    return write_choice(KEEP, min(cards, key=lambda card: (card.family != seat.family, card)))


def medium(view: SquelettosView, rng: Random) -> Work[str]:
    """Weigh a card's points against its climb, and one more flip against the risk of a bust."""
    if not view.flipped:
        return FLIP
    seat = Seat.on(view)
    gone = [*view.put_out, *(card for pile in view.piles for card in pile)]
    forgotten = [card for card in gone if rng.random() > _MEDIUM_RECALLS]
    imagined = sorted([*view.unflipped, *view.under, *forgotten]) if view.deck_size else []
    cards = [*view.flipped, *imagined]

    def keeping(card: Card) -> float:
        # Only the values that it believes are still to be had count as given up.
        skipped = {each.value for each in cards if seat.top < each.value < card.value}
        return seat.points(card) - _MEDIUM_CLIMB * (len(skipped) + (card.value > seat.top))

    def losing(card: Card) -> float:
        return 0 if card.value <= seat.top else (card.value - CLOSING_VALUE) / 100

    keep = {card: keeping(card) for card in cards}
    put_out = {card: losing(card) for card in cards}
    rated = yield from rate_turn(view.flipped, imagined, (), keep, put_out, guesses=1)
    return max(rated, key=rated.__getitem__)
