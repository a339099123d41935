"""Getting a card to a cell: by tapping, by dragging or with the keys. All three end in `lay`."""

from dataclasses import dataclass
from math import dist
from typing import TYPE_CHECKING

from cardtable._rules.marshal.lines import MIDDLE, Cell
from cardtable._web.dom import Box, DomEvent, Element, box_of, closest, data, focus, mark
from cardtable._web.marshal.grid import cell_of
from cardtable._web.marshal.window import SLOP, Point, point_of

if TYPE_CHECKING:
    from cardtable._web.marshal.board import MarshalBoard

_FINGER = 44  # pixels: a free cell can be hit from this wide a circle, however small it is drawn
_TOO_SMALL = 24  # under this, a fingertip covers several cells
_BULLSEYE = 1.5  # a tap this near the middle of a cell means it, however small it is
_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


def _contact(event: DomEvent) -> float:
    """Measure how wide a pointer is. A mouse or a pen has no width to speak of."""
    return max(1.0, float(event.width)) if event.pointerType == "touch" else 0


def _cell_under(board: "MarshalBoard", point: Point, contact: float) -> Cell:
    """Find the free cell within reach of a point, or else whatever cell the point is in."""
    if not board.grid.table:
        return MIDDLE
    x, y = board.window.to_table(point)
    exact, size = (round(x), round(y)), board.window.camera.cell_size
    if exact in board.grid.table and (size >= _FINGER or not contact):
        return exact
    nearest = min(board.grid.cells, key=lambda cell: dist(cell, (x, y)), default=exact)
    return nearest if dist(nearest, (x, y)) <= max(0.8, _FINGER / 2 / size) else exact


def _aim(
    board: "MarshalBoard", cell: Cell, point: Point, contact: float, start: Box | None = None
) -> None:
    """Lay the card; but if a finger may have meant another cell, bring the table closer."""
    window, size = board.window, board.window.camera.cell_size
    miss = dist(cell, window.to_table(point)) * size
    sure = miss <= _BULLSEYE or (contact <= size and miss <= size / 2)
    if contact and size < _TOO_SMALL and board.has_choice and not sure:
        window.zoom_to(_FINGER * 1.25, point)
        window.bring_into_view(cell)
    else:
        board.lay(cell, start)


class Taps:
    def __init__(self, board: "MarshalBoard") -> None:
        self._board = board
        self._contact = 0.0
        self._point: Point = (0, 0)  # where it came down: a click's point is rounded and nudged

    def when_pointerdown(self, event: DomEvent) -> None:
        self._point, self._contact = point_of(event), _contact(event)

    def when_click(self, event: DomEvent) -> None:
        board, point, contact = self._board, self._point, self._contact
        if not board.window.root.contains(event.target):
            return
        key = data(event.target, "cell")
        if key and not event.detail:  # from a key or a screen reader
            board.lay(cell_of(key))
        elif event.detail and not board.window.panned:
            _aim(board, cell_of(key) if key else _cell_under(board, point, contact), point, contact)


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
            self._held = _Held(event.pointerId, card, point_of(event), _contact(event))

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
            _aim(self._board, cell, point, held.contact, start)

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
        return _cell_under(self._board, point, held.contact) if on_the_table else None

    def _hover(self, held: _Held, cell: Cell | None) -> None:
        if cell != held.over:
            for each in (held.over, cell):
                if each in self._board.grid.cells:
                    mark(self._board.grid.cells[each], over=each == cell)
            held.over = cell


class Keys:
    def __init__(self, board: "MarshalBoard") -> None:
        self._board = board
        self.cursor: Cell = (0, 0)
        self.in_use = True  # a screen reader may click without a pointer or a key

    def when_pointerdown(self, _event: DomEvent) -> None:
        self.in_use = False

    def when_keydown(self, event: DomEvent) -> None:
        self.in_use = True
        board = self._board
        if event.key == "Escape" and not board.stage.app.has_dialog:
            board.choose(None)
        elif event.key in _ARROWS and board.window.root.contains(event.target):
            event.preventDefault()
            spots = list(board.grid.spots())
            if here := data(event.target, "cell") or data(event.target, "card"):
                self._go(_next_towards(spots, cell_of(here), _ARROWS[event.key]))
            elif spots:
                self._go(min(spots, key=lambda cell: dist(cell, self.cursor)))

    def enter_table(self) -> None:
        self._go(min(self._board.grid.cells, key=lambda cell: dist(cell, self.cursor)))

    def _go(self, cell: Cell) -> None:
        self.cursor = cell
        self._board.window.bring_into_view(cell)
        focus(self._board.grid.spots()[cell])


def _next_towards(spots: list[Cell], start: Cell, direction: Cell) -> Cell:
    """Find the next spot that way, across a gap if need be, so that every island can be reached."""

    def ahead(cell: Cell) -> int:
        return (cell[0] - start[0]) * direction[0] + (cell[1] - start[1]) * direction[1]

    def aside(cell: Cell) -> int:
        return abs((cell[0] - start[0]) * direction[1] + (cell[1] - start[1]) * direction[0])

    onward = [cell for cell in spots if ahead(cell) > 0]
    return min(onward, key=lambda cell: ahead(cell) + 3 * aside(cell), default=start)
