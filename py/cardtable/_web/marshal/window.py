"""The window onto Marshal's table: pan, pinch, wheel, and the zoom buttons."""

from collections.abc import Collection
from math import dist, exp

from cardtable._rules.marshal.lines import Cell
from cardtable._web.dom import Box, DomEvent, Element, box_of, mark, slot
from cardtable._web.marshal.camera import Camera

SLOP = 8  # pixels that a finger may stray and still be tapping
_DRAWN_SIZE = 100  # of a cell, in the style sheet
_ZOOM_STEP = 1.5
_LINE_HEIGHT = 30  # for wheels that count in lines

Point = tuple[float, float]


class Window:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.camera = Camera()
        self.panned = False  # since the last finger came down, so what follows is no tap
        self._plane = slot(root, "plane")
        self._fingers: dict[int, Point] = {}
        self._fitted = True
        self.box = Box(0, 0, 1, 1)

    def fit(self, cells: Collection[Cell], *, glide: bool) -> None:
        self.camera.frame(cells)
        self._fitted = True
        self._settle(glide=glide)

    def bring_into_view(self, cell: Cell) -> None:
        self.camera.bring_into_view(cell)
        self._show(glide=True)

    def zoom_to(self, cell_size: float, point: Point) -> None:
        self._zoom(cell_size / self.camera.cell_size, point, glide=True)

    def box_of(self, cell: Cell) -> Box:
        x, y = self.camera.to_screen(cell)
        size = self.camera.cell_size * 0.92
        return Box(self.box.x + x, self.box.y + y, size, size)

    def to_table(self, point: Point) -> Point:
        return self.camera.to_table(point[0] - self.box.x, point[1] - self.box.y)

    def on_zoom_in(self, _button: Element) -> None:
        self._zoom(_ZOOM_STEP, self.box[:2], glide=True)

    def on_zoom_out(self, _button: Element) -> None:
        self._zoom(1 / _ZOOM_STEP, self.box[:2], glide=True)

    def on_fit(self, _button: Element) -> None:
        self._fitted = True
        self._settle(glide=True)

    def when_resized(self, _entries: object) -> None:
        self._settle(glide=False)

    def when_wheel(self, event: DomEvent) -> None:
        if self.root.contains(event.target):
            event.preventDefault()
            pixels = event.deltaY * (_LINE_HEIGHT if event.deltaMode else 1)
            # A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
            speed = 0.01 if event.ctrlKey else 0.002
            self._zoom(exp(-max(min(pixels * speed, 1), -1)), point_of(event), glide=False)

    def when_pointerdown(self, event: DomEvent) -> None:
        if event.isPrimary:
            self._fingers.clear()  # a mouse released outside the page has left no word
        self.panned = not event.isPrimary
        self.box = box_of(self.root)
        if event.button == 0 and self.root.contains(event.target):
            self._fingers[event.pointerId] = point_of(event)

    def when_pointermove(self, event: DomEvent) -> None:
        finger = event.pointerId if self._fingers else None
        if finger not in self._fingers:
            return
        before, now = self._fingers[finger], point_of(event)
        if not self.panned and dist(before, now) < SLOP:
            return
        self.panned, self._fitted = True, False
        self._fingers[finger] = now
        mark(self.root, moving=True)
        other = next((at for each, at in self._fingers.items() if each != finger), None)
        share = 1 if other is None else 0.5  # two fingers move the table by their midpoint
        self.camera.pan((now[0] - before[0]) * share, (now[1] - before[1]) * share)
        if other is None or not dist(before, other):
            self._show(glide=False)
        else:
            middle = (now[0] + other[0]) / 2, (now[1] + other[1]) / 2
            self._zoom(dist(now, other) / dist(before, other), middle, glide=False)

    def when_pointerup(self, event: DomEvent) -> None:
        self._fingers.pop(event.pointerId, None)
        if not self._fingers:
            mark(self.root, moving=False)

    when_pointercancel = when_pointerup

    def _zoom(self, factor: float, point: Point, *, glide: bool) -> None:
        self._fitted = False
        self.camera.zoom(factor, point[0] - self.box.x, point[1] - self.box.y)
        self._show(glide=glide)

    def _settle(self, *, glide: bool) -> None:
        self.box = box_of(self.root)
        self.camera.width, self.camera.height = self.box.width, self.box.height
        if self._fitted:
            self.camera.fit()
        self._show(glide=glide)

    def _show(self, *, glide: bool) -> None:
        camera = self.camera
        self._plane.style.cssText = (
            f"transform:scale({camera.cell_size / _DRAWN_SIZE:.4f}) "
            f"translate({-camera.x * _DRAWN_SIZE:.1f}px,{-camera.y * _DRAWN_SIZE:.1f}px)"
            f"{'' if glide else ';transition:none'}"
        )


def point_of(event: DomEvent) -> Point:
    return event.clientX, event.clientY
