"""Dragging a card from the hand to a cell."""

from dataclasses import dataclass
from math import dist
from typing import TYPE_CHECKING

from cardtable._rules.marshal.lines import Cell
from cardtable._web.dom import Box, DomEvent, Element, box_of, closest, mark
from cardtable._web.marshal.aiming import aim, cell_under, contact_width
from cardtable._web.marshal.window import SLOP, Point, point_of

if TYPE_CHECKING:
    from cardtable._web.marshal.board import MarshalBoard


@dataclass(slots=True)
class _Held:
    finger: int
    card: Element
    start: Point
    contact: float
    carried: Element | None = None  # its picture under the finger, once it has moved
    over: Cell | None = None


class Drags:
    def __init__(self, board: "MarshalBoard") -> None:
        self._board = board
        self._held: _Held | None = None
        self.dragged = False  # so the click that a mouse sends afterwards is no tap

    def when_pointerdown(self, event: DomEvent) -> None:
        self.put_back()  # a second finger
        self.dragged = not event.isPrimary
        card = closest(event.target, "[data-hand]")
        if card is not None and event.isPrimary and event.button == 0 and self._board.scene.active:
            self._held = _Held(event.pointerId, card, point_of(event), contact_width(event))

    def when_pointermove(self, event: DomEvent) -> None:
        held = self._held
        if held is None or event.pointerId != held.finger:
            return
        point = point_of(event)
        if held.carried is None:
            if dist(point, held.start) < SLOP:
                return
            self.dragged = True
            held.carried = self._board.pick_up(held.card)
        held.carried.style.translate = f"{point[0]}px {point[1]}px"
        self._hover(held, self._target(held, point))

    def when_pointerup(self, event: DomEvent) -> None:
        held = self._held
        if held is None or event.pointerId != held.finger:
            return
        point = point_of(event)
        if held.carried is None or box_of(held.card).holds(*point):
            self.let_go()  # a tap, if a wobbly one
        elif (cell := self._target(held, point)) is None:
            self.put_back()
        else:
            start = box_of(held.carried)
            self.let_go()
            aim(self._board, cell, point, held.contact, start)

    def when_pointercancel(self, _event: DomEvent) -> None:
        self.put_back()

    def put_back(self) -> None:
        held = self._held
        start: Box | None = box_of(held.carried) if held and held.carried else None
        self.let_go()
        if start:
            self._board.put_back(start)

    def let_go(self) -> None:
        held, self._held = self._held, None
        if held and held.carried:
            self._hover(held, None)
            held.carried.remove()
            mark(held.card, lifted=False)

    def _target(self, held: _Held, point: Point) -> Cell | None:
        on_the_table = self._board.window.box.holds(*point)
        return cell_under(self._board, point, held.contact) if on_the_table else None

    def _hover(self, held: _Held, cell: Cell | None) -> None:
        if cell != held.over:
            for each in (held.over, cell):
                if each in self._board.grid.cells:
                    mark(self._board.grid.cells[each], over=each == cell)
            held.over = cell
