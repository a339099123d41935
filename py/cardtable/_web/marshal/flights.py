"""Marshal's cards on their way: dealt, laid, swept to the winner, and drawn."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardtable._rules.marshal.cards import HAND_SIZE
from cardtable._rules.marshal.moves import Drew
from cardtable._rules.protocol import Event
from cardtable._web.dom import Box, Element, box_of, mark
from cardtable._web.marshal.cards import back
from cardtable._web.marshal.seats import turn_of
from cardtable._web.motion import hold
from cardtable._web.sound import Tune

if TYPE_CHECKING:
    from cardtable._web.marshal.board import MarshalBoard

_BETWEEN_DEALT = 0.08  # seconds


class Flights:
    def __init__(self, board: "MarshalBoard", pile: Element) -> None:
        self._board = board
        self._pile = pile
        self.laid_from: Box | None = None  # where a person let go of their card
        self._held: Element | None = None
        self._awaited: list[Element] = []

    def deal(self) -> None:
        board, pile = self._board, box_of(self._pile)
        for seat in range(len(board.stage.players)):
            for index in range(HAND_SIZE):
                place, wait = board.stage.seat_box(seat), index * _BETWEEN_DEALT
                if seat == board.scene.view.seat:
                    card = mark(board.hand.cards[index], arriving=True)
                    card.style.setProperty("--wait", f"{wait:.2f}s")
                    place = box_of(card)
                board.stage.fly(back(), pile, place, delay=wait)

    def prepare(self, events: Sequence[Event]) -> None:
        """Keep the laid card in sight where it was, and hide the cards that have yet to arrive."""
        if not events:
            self.laid_from = None  # the move, if there was one, has been refused
            return
        board, (laid, won) = self._board, turn_of(events)
        if self.laid_from:
            self._held = hold(board.stage.air, board.face(laid.design), self.laid_from)
        self._awaited = [] if won else [board.grid.cards[laid.cell]]
        if isinstance(events[-1], Drew) and laid.seat == board.scene.view.seat:
            self._awaited.append(board.hand.root.lastElementChild)
        for card in self._awaited:
            mark(card, awaited=True)

    def start(self, events: Sequence[Event]) -> None:
        board, (laid, won) = self._board, turn_of(events)
        stage, window = board.stage, board.window
        seat = stage.seat_box(laid.seat)
        stage.app.speaker.play(Tune.CAPTURE if won else Tune.LAY)
        for index, (cell, design) in enumerate(won.items()):
            card = mark(board.face(design), swept=True)
            stage.fly(card, window.box_of(cell), seat, delay=0.6 + 0.3 * index / len(won))
        if not won:
            stage.fly(board.face(laid.design), self.laid_from or seat, window.box_of(laid.cell))
        if isinstance(events[-1], Drew):
            in_view = laid.seat == board.scene.view.seat
            place = box_of(board.hand.root.lastElementChild) if in_view else seat
            stage.fly(back(), box_of(self._pile), place)

        if self._held is not None:
            self._held.remove()
        self._held = self.laid_from = None
        for card in self._awaited:
            mark(card, awaited=False, arriving=True)
