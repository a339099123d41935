"""Saying in one line what is good about a move.

No reason names a family: all players watch the screen in this game, and families are secret.
"""

from collections.abc import Iterator

from cardtable._bots.protocol import Hint, Work
from cardtable._bots.squelettos.seat import Seat
from cardtable._rules.refusal import N_
from cardtable._rules.squelettos.cards import Card
from cardtable._rules.squelettos.moves import FLIP, KEEP, read_choice
from cardtable._rules.squelettos.scoring import highest
from cardtable._rules.squelettos.view import SquelettosView

FIRST_FLIP = N_("Every turn starts with a flip.")
ALL_TOO_LOW = N_("None of these cards is higher than your {top}.")
BUST_ON_PURPOSE = N_("Going bust on purpose lets you put a card out and keep none.")
SEEN_NEXT = N_("The next card has been round before: it is number {value}, and it is no bust.")
NO_BUST = N_("The next card cannot make you bust.")
WOULD_SKIP = N_("Stopping now would skip numbers. The chance of a bust is about {chance} in 100.")
WORTH_THE_RISK = N_("One more flip is worth the risk of a bust, about {chance} in 100.")

STAYS_OPEN = N_("This card costs a point, but it skips no number and your series stays open.")
FOLLOWS_ON = N_("This card comes right after your {top}, so it earns an extra point.")
SKIPS_NOTHING = N_("No card between your {top} and this one is left in the game.")
CLOSES = N_("This 12 counts, and it closes your series.")
MOST_POINTS = N_("No other flipped card earns you as many points.")
BUST_AHEAD = N_("This card counts, and one more flip would be a bust.")
SMALLEST_STEP = N_("Of the flipped cards, none is a smaller step up from your {top}.")
COUNTS = N_("This card is higher than your {top}, so it counts.")

ONLY_CHOICE = N_("A 12 can never be put out, so this card must go.")
NEEDED_NEXT = N_("This is just the number that another player needs next.")
ONLY_THEIRS = N_("This card is too low for you, but another player could use it.")
TOO_LOW = N_("This card is too low for you, so you will not miss it.")
ANOTHER_LEFT = N_("Another card with this number is still in the game.")
MUST_GO = N_("You are bust, so one of the flipped cards must go.")


def explain(view: SquelettosView, move: str) -> Work[Hint]:
    """Give the first reason that holds, the most telling first."""
    yield 1
    seat = Seat.on(view)
    if move == FLIP:
        reasons = _to_flip(view, seat)
    else:
        verb, card = read_choice(move)
        reasons = (_to_keep if verb == KEEP else _to_put_out)(view, seat, card)
    reason = next(reason for reason, holds in reasons if holds)
    known = {"top": seat.top, "chance": round(100 * view.bust_chance())}
    if view.under:
        known["value"] = view.under[0].value
    return Hint(move, reason, {name: n for name, n in known.items() if f"{{{name}}}" in reason})


def _to_flip(view: SquelettosView, seat: Seat) -> Iterator[tuple[str, bool]]:
    yield FIRST_FLIP, not view.flipped
    yield BUST_ON_PURPOSE, view.bust_chance() == 1
    yield ALL_TOO_LOW, all(card.value <= seat.top for card in view.flipped)
    yield SEEN_NEXT, not view.unflipped and view.under[0].value > seat.top
    yield NO_BUST, view.bust_chance() == 0
    yield WOULD_SKIP, all(card.value != seat.top + 1 for card in view.flipped)
    yield WORTH_THE_RISK, True


def _to_keep(view: SquelettosView, seat: Seat, card: Card) -> Iterator[tuple[str, bool]]:
    others = [other for other in view.flipped if other != card]
    between = range(seat.top + 1, card.value)
    yield STAYS_OPEN, card.value <= seat.top
    yield FOLLOWS_ON, not between
    yield SKIPS_NOTHING, all(other.value not in between for other in _in_play(view))
    yield CLOSES, card.closes
    if others:
        yield SMALLEST_STEP, all(other.value not in between for other in others)
        yield MOST_POINTS, all(seat.points(other) < seat.points(card) for other in others)
    yield BUST_AHEAD, view.bust_chance() == 1
    yield COUNTS, True


def _to_put_out(view: SquelettosView, seat: Seat, card: Card) -> Iterator[tuple[str, bool]]:
    tops = [highest(pile) for rival, pile in enumerate(view.piles) if rival != seat.number]
    yield ONLY_CHOICE, len(view.legal_moves()) == 1
    yield NEEDED_NEXT, card.value - 1 in tops
    yield ONLY_THEIRS, min(tops) < card.value <= seat.top
    yield TOO_LOW, card.value <= seat.top
    yield ANOTHER_LEFT, any(other.value == card.value and other != card for other in _in_play(view))
    yield MUST_GO, True


def _in_play(view: SquelettosView) -> tuple[Card, ...]:
    return view.flipped + view.unflipped + view.under
