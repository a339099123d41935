"""A sticker scene: a sky, and six areas on the ground that a wide and a tall picture both hold."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from cards.pen import Point, picture, place
from cards.scenes.things import WEIGHT

AREA_WIDTH, AREA_HEIGHT = 360, 280
SKY_HEIGHT = 200
COLUMNS = {"wide": 3, "tall": 2}


@dataclass(frozen=True)
class Area:
    """Some scenery, and where in it each sticker has the middle of its lower edge."""

    marks: str
    stickers: Mapping[str, Point]


@dataclass(frozen=True)
class Scene:
    ground: Callable[[int, int], str]  # draws the land and the sky, given the width and the height
    sky: Callable[[int], Area]  # given the width
    areas: Mapping[str, tuple[Area, ...]]  # for each shape, row by row

    def picture(self, shape: str) -> str:
        scenery = "".join(place(area.marks, at) for area, at in self._placed(shape))
        return picture(*size(shape), self.ground(*size(shape)) + scenery, WEIGHT)

    def stickers(self, shape: str) -> dict[str, Point]:
        """Each sticker's place in the whole picture."""
        return {
            sticker: (left + x, top + y)
            for area, (left, top) in self._placed(shape)
            for sticker, (x, y) in area.stickers.items()
        }

    def _placed(self, shape: str) -> Iterator[tuple[Area, Point]]:
        yield self.sky(size(shape)[0]), (0, 0)
        for number, area in enumerate(self.areas[shape]):
            row, column = divmod(number, COLUMNS[shape])
            yield area, (column * AREA_WIDTH, SKY_HEIGHT + row * AREA_HEIGHT)


def size(shape: str) -> tuple[int, int]:
    columns = COLUMNS[shape]
    return columns * AREA_WIDTH, SKY_HEIGHT + 6 // columns * AREA_HEIGHT
