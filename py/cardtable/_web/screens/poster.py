"""The evening's podium as a picture file."""

from collections.abc import Sequence
from typing import NamedTuple

from js import File

from cardtable._web.browser.canvas import Canvas
from cardtable._web.browser.dom import Element
from cardtable._web.browser.words import number

_WIDTH, _FLOOR, _ROW = 1080, 680, 104
_FELT, _CREAM, _INK, _WOOD = "#277062", "#fff8ea", "#33263f", "#d99a55"
_STEPS = {1: (250, "#ffc933"), 2: (190, "#dfe2ea"), 3: (145, "#e39a5c")}  # height and colour
_LOWEST_STEP = 110, "#f7e6c4"


class Figure(NamedTuple):
    name: str
    picture: str
    place: int
    wins: str
    medal: str
    distinction: str


async def draw_poster(root: Element, title: str, when: str, figures: Sequence[Figure]) -> File:
    """`root` is in the page, and lends its font and its art."""
    height, middle = _FLOOR + 110 + _ROW * len(figures), _WIDTH / 2
    canvas = Canvas(root, _WIDTH, height)
    canvas.fill(_FELT, 0, 0, _WIDTH, _FLOOR)
    canvas.fill(_CREAM, 0, _FLOOR, _WIDTH, height)
    canvas.fill(_WOOD, 0, _FLOOR, _WIDTH, 18)
    canvas.write(title, _CREAM, middle, 90, size=64, room=_WIDTH - 80)
    canvas.write(f"Cardtable · {when}", _INK, middle, height - 38, size=26, room=_WIDTH - 80)

    width = min(260, (_WIDTH - 60) / len(figures))
    size = min(170, width - 16)
    for index, figure in enumerate([*figures[1::2][::-1], *figures[::2]]):
        x = middle + (index + 0.5 - len(figures) / 2) * width
        rise, colour = _STEPS.get(figure.place, _LOWEST_STEP)
        top = _FLOOR - rise
        canvas.fill(_INK, x - width / 2, top, width, rise)
        canvas.fill(colour, x - width / 2 + 3, top + 5, width - 6, rise - 5)
        canvas.write(number(figure.place), _INK, x, top + 42, size=52, room=width)
        canvas.write(figure.wins, _INK, x, top + 86, size=28, room=width - 16)
        canvas.write(figure.name, _CREAM, x, top - 28, size=36, room=width - 12)
        await canvas.show(figure.picture, x, top - 60 - size / 2, size, is_round=True)

    for index, figure in enumerate(figures):
        y = _FLOOR + 84 + _ROW * index
        await canvas.show(figure.medal, 150, y, 84)
        await canvas.show(figure.picture, _WIDTH - 150, y, 76, is_round=True)
        canvas.write(figure.name, _INK, middle, y - 20, size=36, room=660)
        canvas.write(figure.distinction, _INK, middle, y + 22, size=30, room=660)
    return await canvas.to_file("cardtable-evening.png")
