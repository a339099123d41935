"""The window onto Marshal's table. It shows what the camera sees."""

from collections.abc import Collection
from math import exp

from js import WheelEvent

from cardtable._play.marshal.camera import Camera
from cardtable._rules.marshal.lines import Cell
from cardtable._web.browser.dom import Box, Element, box_of, slot
from cardtable._web.browser.events import Actions
from cardtable._web.games.marshal.gestures import Point

_DRAWN_SIZE = 100  # of a cell, in the style sheet
_ZOOM_STEP = 1.5
_LINE_HEIGHT = 30  # for wheels that count in lines


class Window:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.camera = Camera()
        self.box = Box(0, 0, 1, 1)
        self._plane = slot(root, "plane")
        self._fitted = True
        self.actions: Actions = {
            "zoom-in": lambda _button: self.zoom(_ZOOM_STEP, self.box[:2], glide=True),
            "zoom-out": lambda _button: self.zoom(1 / _ZOOM_STEP, self.box[:2], glide=True),
            "fit": lambda _button: self.fit((), glide=True),
        }

    def fit(self, cells: Collection[Cell], *, glide: bool) -> None:
        if cells:
            self.camera.frame(cells)
        self._fitted = True
        self.measure(glide=glide)

    def measure(self, *, glide: bool = False) -> None:
        self.box = box_of(self.root)
        self.camera.width, self.camera.height = self.box.width, self.box.height
        if self._fitted:
            self.camera.fit()
        self._show(glide=glide)

    def bring_into_view(self, cell: Cell) -> None:
        self.camera.bring_into_view(cell)
        self._show(glide=True)

    def pan(self, by: Point) -> None:
        self._fitted = False
        self.camera.pan(*by)
        self._show(glide=False)

    def zoom(self, factor: float, point: Point, *, glide: bool) -> None:
        self._fitted = False
        self.camera.zoom(factor, point[0] - self.box.x, point[1] - self.box.y)
        self._show(glide=glide)

    def wheel(self, event: WheelEvent) -> None:
        if self.root.contains(event.target):
            event.preventDefault()
            pixels = event.deltaY * (_LINE_HEIGHT if event.deltaMode else 1)
            # A pinch on a touchpad arrives as small turns of the wheel with Ctrl held.
            turn = max(min(pixels * (0.01 if event.ctrlKey else 0.002), 1), -1)
            self.zoom(exp(-turn), (event.clientX, event.clientY), glide=False)

    def box_of(self, cell: Cell) -> Box:
        x, y = self.camera.to_screen(cell)
        size = self.camera.cell_size * 0.92
        return Box(self.box.x + x, self.box.y + y, size, size)

    def to_table(self, point: Point) -> Point:
        return self.camera.to_table(point[0] - self.box.x, point[1] - self.box.y)

    def _show(self, *, glide: bool) -> None:
        camera = self.camera
        self._plane.style.cssText = (
            f"transform:scale({camera.cell_size / _DRAWN_SIZE:.4f}) "
            f"translate({-camera.x * _DRAWN_SIZE:.1f}px,{-camera.y * _DRAWN_SIZE:.1f}px)"
            f"{'' if glide else ';transition:none'}"
        )
