"""A turn of Squelettos: flip until you keep a card or go bust."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from cardtable._rules.head_start import add_head_start, head_start_under
from cardtable._rules.protocol import Deal, History, HouseRules, Onlooker, Viewer
from cardtable._rules.refusal import N_, AnyGame, Cause, IllegalMove
from cardtable._rules.squelettos.cards import FAMILIES, Card, check_families, check_known, read_deck
from cardtable._rules.squelettos.moves import (
    FLIP,
    KEEP,
    Bust,
    Flipped,
    Kept,
    PutOut,
    clash,
    moves_for,
    read_choice,
)
from cardtable._rules.squelettos.scoring import score
from cardtable._rules.squelettos.view import SquelettosView


class CannotChoose(Cause):
    BUST = N_("Two backgrounds match, so a card must be put out.")
    DECK_EMPTY = N_("No card is left to flip, so one must be kept.")
    NOT_FLIPPED = N_("That card is not among the flipped cards.")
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
