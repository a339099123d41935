"""A turn of Marshal: lay a card, win its lines, draw."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from cardtable._rules.head_start import add_head_start, head_start_under
from cardtable._rules.marshal.cards import HAND_SIZE, check_deck
from cardtable._rules.marshal.lines import Capture, Cell, Table, captured, is_free
from cardtable._rules.marshal.moves import Drew, Laid, Won, moves_for, read_move
from cardtable._rules.marshal.view import MarshalView
from cardtable._rules.protocol import Deal, Event, History, HouseRules, Onlooker, Viewer
from cardtable._rules.refusal import N_, AnyGame, Cause, IllegalMove


class CannotLay(Cause):
    NOT_IN_HAND = N_("There is no “{design}” in the hand.")
    CELL_TAKEN = N_("A card already lies there.")
    NOT_BESIDE = N_("A card must go beside another card.")
    NOT_IN_MIDDLE = N_("The first card goes in the middle of the table.")


@dataclass(frozen=True, slots=True)
class MarshalPosition:
    capture: Capture
    dots: Mapping[str, int]
    hands: tuple[tuple[str, ...], ...]
    pile: tuple[str, ...]
    table: Table
    won: tuple[int, ...]
    history: History = ()
    head_start: tuple[int, ...] = ()

    @property
    def to_move(self) -> int | None:
        # Cards are drawn in turn, so the hands run out in turn too.
        seat = len(self.history) % len(self.hands)
        return seat if self.hands[seat] else None

    @property
    def showed_new_card(self) -> bool:
        return False  # the drawn card stays face down until its owner looks

    def legal_moves(self) -> list[str]:
        return [] if self.to_move is None else moves_for(self.hands[self.to_move], self.table)

    def play(self, move: str) -> Self:
        seat = self.to_move
        if seat is None:
            raise IllegalMove(AnyGame.GAME_OVER)
        design, cell = read_move(move)
        self._check(seat, design, cell)

        events: list[Event] = [Laid(seat, design, cell)]
        table = {**self.table, cell: design}
        line = {won: table.pop(won) for won in captured(self.table, design, cell, self.capture)}
        if line:
            events.append(Won(seat, line))
        hand = list(self.hands[seat])
        hand.remove(design)
        if self.pile:
            hand.append(self.pile[0])
            events.append(Drew(seat))
        return replace(
            self,
            hands=(*self.hands[:seat], tuple(hand), *self.hands[seat + 1 :]),
            pile=self.pile[1:],
            table=table,
            won=(*self.won[:seat], self.won[seat] + len(line), *self.won[seat + 1 :]),
            history=(*self.history, tuple(events)),
        )

    def _check(self, seat: int, design: str, cell: Cell) -> None:
        if design not in self.hands[seat]:
            raise IllegalMove(CannotLay.NOT_IN_HAND, design=design)
        if cell in self.table:
            raise IllegalMove(CannotLay.CELL_TAKEN)
        if not is_free(self.table, cell):
            raise IllegalMove(CannotLay.NOT_BESIDE if self.table else CannotLay.NOT_IN_MIDDLE)

    def scores(self) -> list[int]:
        return add_head_start(self.won, self.head_start)

    def seats_in_play(self) -> list[int]:
        return [seat for seat, hand in enumerate(self.hands) if hand]

    def view(self, viewer: Viewer) -> MarshalView:
        return MarshalView(
            seat=viewer if isinstance(viewer, int) else None,
            to_move=self.to_move,
            history=self.history,
            capture=self.capture,
            dots=self.dots,
            table=self.table,
            hands=tuple(
                hand if viewer in (seat, Onlooker.ALL_OPEN) else ()
                for seat, hand in enumerate(self.hands)
            ),
            hand_sizes=tuple(map(len, self.hands)),
            pile=self.pile if viewer is Onlooker.ALL_OPEN else (),
            pile_size=len(self.pile),
            scores=tuple(self.scores()),
            head_start=self.head_start or (0,) * len(self.hands),
        )


def start(seats: int, deal: Deal, rules: HouseRules) -> MarshalPosition:
    deck = deal["deck"]
    check_deck(deck, seats)
    dealt = seats * HAND_SIZE
    return MarshalPosition(
        capture=Capture.under(rules),
        dots=Counter(sorted(deck)),  # sorted, or the order of its keys would give the deal away
        hands=tuple(deck[first : first + HAND_SIZE] for first in range(0, dealt, HAND_SIZE)),
        pile=deck[dealt:],
        table={},
        won=(0,) * seats,
        head_start=head_start_under(rules, seats),
    )
