"""Squelettos: build the most valuable rising series, and know when to stop flipping."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from random import Random
from typing import NamedTuple, Self

from cardtable._rules.protocol import (
    Deal,
    Event,
    History,
    HouseRules,
    Onlooker,
    Viewer,
    add_head_start,
    head_start_under,
)
from cardtable._rules.refusal import N_, AnyGame, BadDeal, Cause, IllegalMove, check_seats

FAMILIES = ("yellow", "red", "blue")
BACKGROUNDS = ("green", "pink", "purple", "teal", "orange")
CLOSING_VALUE = 12
VALUES = range(2, CLOSING_VALUE + 1)
ONES = FAMILIES * 2

DECKS: Mapping[str, range] = {"full": range(2, 5)}
DEAL_KEYS: tuple[str, ...] = ("deck", "families")
HOUSE_RULES: Mapping[str, tuple[str | bool, ...]] = {}
SECRET_EACH_TURN = False


# The cards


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


def deal_low_cards(deal: Deal, _seats: int) -> Deal:
    """Reorder a shuffled deck so that a high card and a 2 come first, and then some low cards."""
    deck = [CARDS_BY_NAME[name] for name in deal["deck"]]
    high = next(card for card in deck if 7 <= card.value <= 9)
    two = next(card for card in deck if card.value == 2 and not clash((high, card)))
    low = [card for card in deck if card.value <= 6 and card != two][:6]
    return {**deal, "deck": tuple(map(str, dict.fromkeys((high, two, *low, *deck))))}


def check_known(deck: Sequence[str], families: Sequence[str]) -> None:
    """Look for what is unknown before all else: a newer release may have other limits too."""
    for family in families:
        if family not in FAMILIES:
            raise BadDeal(AnyGame.UNKNOWN, name=family)
    for name in deck:
        if name not in CARDS_BY_NAME:
            raise BadDeal(AnyGame.UNKNOWN, name=name)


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


# Moves

FLIP = "flip"
KEEP = "keep"
PUT_OUT = "discard"


@dataclass(frozen=True, slots=True)
class Flipped(Event):
    card: Card


@dataclass(frozen=True, slots=True)
class Bust(Event):
    background: str


@dataclass(frozen=True, slots=True)
class Kept(Event):
    card: Card
    under: tuple[Card, ...]  # the other flipped cards, in the order that they go under the deck


@dataclass(frozen=True, slots=True)
class PutOut(Event):
    card: Card
    under: tuple[Card, ...]


def write_choice(verb: str, card: Card) -> str:
    return f"{verb}:{card}"


def read_choice(move: str) -> tuple[str, Card]:
    """Read a move that ends a turn."""
    verb, _, name = move.partition(":")
    if verb not in (KEEP, PUT_OUT) or name not in CARDS_BY_NAME:
        raise IllegalMove(AnyGame.NOT_A_MOVE, move=move)
    return verb, CARDS_BY_NAME[name]


def clash(flipped: Sequence[Card]) -> str | None:
    """Name the background that two flipped cards share. Only the last flip can make a pair."""
    backgrounds = [card.background for card in flipped]
    return backgrounds[-1] if len(set(backgrounds)) < len(backgrounds) else None


def moves_for(flipped: Sequence[Card], deck_size: int) -> list[str]:
    if clash(flipped):
        return [write_choice(PUT_OUT, card) for card in flipped if not card.closes]
    keeps = [write_choice(KEEP, card) for card in flipped]
    return [FLIP, *keeps] if deck_size else keeps


# Scoring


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


# Views and positions

_EARLY_BELOW = 9  # a series that has not got this far has much left to gain


class Risk(Enum):
    TOO_LOW = auto()
    EARLY_CLOSE = auto()


@dataclass(frozen=True, slots=True)
class SquelettosView:
    """What one viewer knows of a game."""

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


class CannotChoose(Cause):
    BUST = N_("Bust! Two backgrounds match, so one card must go.")
    DECK_EMPTY = N_("No card is left to flip. Keep one.")
    NOT_FLIPPED = N_("That card is not flipped.")
    NOT_BUST = N_("A card is put out only when two backgrounds match.")
    TWELVE_STAYS = N_("A 12 can never be put out.")


def is_closed(pile: Sequence[Card]) -> bool:
    return bool(pile) and pile[-1].closes


def _seats_in_play(piles: Sequence[Sequence[Card]]) -> list[int]:
    open_seats = [seat for seat, pile in enumerate(piles) if not is_closed(pile)]
    no_twelve_left = len(piles) - len(open_seats) == len(FAMILIES)
    return [] if no_twelve_left else open_seats


def _next_seat(piles: Sequence[Sequence[Card]], after: int) -> int | None:
    return min(_seats_in_play(piles), key=lambda seat: (seat <= after, seat), default=None)


@dataclass(frozen=True, slots=True)
class SquelettosPosition:
    """One moment of a game, with every card."""

    families: tuple[str, ...]
    piles: tuple[tuple[Card, ...], ...]
    unflipped: tuple[Card, ...]  # the top of the deck
    under: tuple[Card, ...] = ()  # the rest of it: cards that have been flipped before
    flipped: tuple[Card, ...] = ()
    put_out: tuple[Card, ...] = ()
    to_move: int | None = 0
    history: History = ()
    head_start: tuple[int, ...] = ()

    @property
    def showed_new_card(self) -> bool:
        # Cards lie flipped only straight after a flip; the end turns every 1 over.
        return bool(self.flipped) or self.to_move is None

    def legal_moves(self) -> list[str]:
        if self.to_move is None:
            return []
        return moves_for(self.flipped, len(self.unflipped) + len(self.under))

    def play(self, move: str) -> Self:
        if self.to_move is None:
            raise IllegalMove(AnyGame.GAME_OVER)
        if move == FLIP:
            return self._flip(self.to_move)
        verb, card = read_choice(move)
        if card not in self.flipped:
            raise IllegalMove(CannotChoose.NOT_FLIPPED)
        return self._keep(self.to_move, card) if verb == KEEP else self._put_out(self.to_move, card)

    def _flip(self, seat: int) -> Self:
        if clash(self.flipped):
            raise IllegalMove(CannotChoose.BUST)
        if not self.unflipped and not self.under:
            raise IllegalMove(CannotChoose.DECK_EMPTY)
        card = (self.unflipped or self.under)[0]
        flipped = (*self.flipped, card)
        bust = [Bust(seat, card.background)] if clash(flipped) else []
        return replace(
            self,
            unflipped=self.unflipped[1:],
            under=self.under if self.unflipped else self.under[1:],
            flipped=flipped,
            history=(*self.history, (Flipped(seat, card), *bust)),
        )

    def _keep(self, seat: int, card: Card) -> Self:
        if clash(self.flipped):
            raise IllegalMove(CannotChoose.BUST)
        piles = (*self.piles[:seat], (*self.piles[seat], card), *self.piles[seat + 1 :])
        return self._end_turn(Kept(seat, card, self._all_but(card)), piles, self.put_out)

    def _put_out(self, seat: int, card: Card) -> Self:
        if not clash(self.flipped):
            raise IllegalMove(CannotChoose.NOT_BUST)
        if card.closes:
            raise IllegalMove(CannotChoose.TWELVE_STAYS)
        put_out = (*self.put_out, card)
        return self._end_turn(PutOut(seat, card, self._all_but(card)), self.piles, put_out)

    def _all_but(self, chosen: Card) -> tuple[Card, ...]:
        return tuple(card for card in self.flipped if card != chosen)

    def _end_turn(
        self, choice: Kept | PutOut, piles: tuple[tuple[Card, ...], ...], put_out: tuple[Card, ...]
    ) -> Self:
        return replace(
            self,
            piles=piles,
            put_out=put_out,
            under=self.under + choice.under,
            flipped=(),
            to_move=_next_seat(piles, choice.seat),
            history=(*self.history, (choice,)),
        )

    def scores(self) -> list[int]:
        return add_head_start(map(score, self.families, self.piles), self.head_start)

    def seats_in_play(self) -> list[int]:
        return _seats_in_play(self.piles)

    def view(self, viewer: Viewer) -> SquelettosView:
        return SquelettosView(
            seat=viewer if isinstance(viewer, int) else None,
            to_move=self.to_move,
            history=self.history,
            families=tuple(
                family if viewer in (seat, Onlooker.ALL_OPEN) else None
                for seat, family in enumerate(self.families)
            ),
            piles=self.piles,
            flipped=self.flipped,
            put_out=self.put_out,
            unflipped=self.unflipped
            if viewer is Onlooker.ALL_OPEN
            else tuple(sorted(self.unflipped)),
            under=self.under,
            head_start=self.head_start or (0,) * len(self.piles),
        )


def start(seats: int, deal: Deal, rules: HouseRules) -> SquelettosPosition:
    check_known(deal["deck"], deal["families"])
    check_families(deal["families"], seats)
    return SquelettosPosition(
        deal["families"],
        ((),) * seats,
        read_deck(deal["deck"]),
        head_start=head_start_under(rules, seats),
    )
