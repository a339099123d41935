"""Draws the podium, and a picture of it to share."""

from math import tau
from typing import TYPE_CHECKING, cast

from js import File, Image, Promise, document, getComputedStyle
from pyodide.ffi import to_js

from cardtable._play.app.device import Sent
from cardtable._play.app.screens.game import PodiumView
from cardtable._web.browser.dom import Control, Element, options, set_data, slot, speech, the
from cardtable._web.browser.sharing import download_file, outcome, share_picture
from cardtable._web.browser.words import date, isolated, number, worded
from cardtable._web.page.display import Display

if TYPE_CHECKING:
    from js import HTMLCanvasElement

_WIDTH, _FLOOR, _ROW = 1080, 680, 104
_FELT, _CREAM, _INK, _WOOD = "#277062", "#fff8ea", "#33263f", "#d99a55"
_STEPS = {1: (250, "#ffc933"), 2: (190, "#dfe2ea"), 3: (145, "#e39a5c")}  # height and colour
_LOWEST_STEP = 110, "#f7e6c4"


class PodiumDisplay(Display[PodiumView]):
    _picture: "File | None" = None

    def enter(self) -> None:
        super().enter()
        self.actions = {"share-picture": self._share}
        # Beforehand, because Safari shares only while it is handling the tap.
        self.tasks.start("picture", self._prepare())

    async def _prepare(self) -> None:
        self._picture = await _poster(self.root, self.view)

    def _share(self, _button: Control) -> None:
        sharing = share_picture(self._picture) if self._picture else None

        async def or_download() -> None:
            is_shared = await outcome(sharing) is not Sent.FAILED
            if self._picture is None:
                await self._prepare()
            if self._picture and not is_shared:
                download_file(self._picture)
            has_failed = self._picture is None
            set_data(slot(self.root, "failure"), error=has_failed).hidden = not has_failed

        self.tasks.start("share", or_download())


async def _poster(root: Element, view: PodiumView) -> "File | None":
    """Return the podium as a picture, or None if the browser cannot make one just now."""
    height, middle = _FLOOR + 110 + _ROW * len(view.medallists), _WIDTH / 2
    canvas = _Canvas(root, height)
    canvas.fill(_FELT, 0, 0, _WIDTH, _FLOOR)
    canvas.fill(_CREAM, 0, _FLOOR, _WIDTH, height)
    canvas.fill(_WOOD, 0, _FLOOR, _WIDTH, 18)
    canvas.write(worded(view.title), _CREAM, middle, 90, size=64, room=_WIDTH - 80)
    caption = f"{isolated('Cardtable')} · {isolated(date(view.when))}"
    canvas.write(caption, _INK, middle, height - 38, size=26, room=_WIDTH - 80)

    width = min(260, (_WIDTH - 60) / len(view.medallists))
    size, onward = min(170, width - 16), -1 if speech.direction == "rtl" else 1
    for index, each in enumerate(sorted(view.medallists, key=lambda each: each.order)):
        x = middle + onward * (index + 0.5 - len(view.medallists) / 2) * width
        rise, colour = _STEPS.get(each.place, _LOWEST_STEP)
        top = _FLOOR - rise
        canvas.fill(_INK, x - width / 2, top, width, rise)
        canvas.fill(colour, x - width / 2 + 3, top + 5, width - 6, rise - 5)
        canvas.write(number(each.place), _INK, x, top + 42, size=52, room=width)
        canvas.write(worded(each.wins), _INK, x, top + 86, size=28, room=width - 16)
        canvas.write(isolated(each.face.name), _CREAM, x, top - 28, size=36, room=width - 12)
        await canvas.show(each.face.picture, x, top - 60 - size / 2, size, is_round=True)

    for index, each in enumerate(view.medallists):
        y, aside = _FLOOR + 84 + _ROW * index, onward * (middle - 150)
        await canvas.show(each.face.picture, middle - aside, y, 76, is_round=True)
        await canvas.show(each.distinction.art, middle + aside, y, 84)
        canvas.write(isolated(each.face.name), _INK, middle, y - 20, size=36, room=660)
        canvas.write(worded(each.distinction.text), _INK, middle, y + 22, size=30, room=660)
    return await canvas.to_file("cardtable-evening.png")


class _Canvas:
    """Draws with the font and the art of a part of the page. Places are those of a centre."""

    def __init__(self, root: Element, height: int) -> None:
        self._canvas = cast("HTMLCanvasElement", document.createElement("canvas"))
        self._canvas.width, self._canvas.height = _WIDTH, height
        self._pen = pen = self._canvas.getContext("2d")
        pen.textAlign, pen.textBaseline, pen.direction = "center", "middle", speech.direction
        self._root, self._font = root, getComputedStyle(root).fontFamily

    def fill(self, colour: str, left: float, top: float, width: float, height: float) -> None:
        self._pen.fillStyle = colour
        self._pen.fillRect(left, top, width, height)

    def write(self, text: str, colour: str, x: float, y: float, *, size: int, room: float) -> None:
        self._pen.fillStyle, self._pen.font = colour, f"800 {size}px {self._font}"
        self._pen.fillText(text, x, y, room)

    async def show(
        self, art: str, x: float, y: float, size: float, *, is_round: bool = False
    ) -> None:
        image, pen = Image.new(), self._pen
        style = getComputedStyle(the(self._root, f'[data-art="{art}"]'))
        address = style.backgroundImage.removeprefix('url("').removesuffix('")')
        # Firefox draws no picture that lacks a size.
        image.src = address.replace("<svg ", "<svg width='256' height='256' ", 1)
        await image.decode()
        pen.save()
        if is_round:
            pen.beginPath()
            pen.arc(x, y, size / 2, 0, tau)
            pen.clip()
        pen.drawImage(image, x - size / 2, y - size / 2, size, size)
        pen.restore()

    async def to_file(self, name: str) -> "File | None":
        blob = await Promise.new(lambda resolve, _reject: self._canvas.toBlob(resolve))
        return File.new(to_js([blob]), name, options(type="image/png")) if blob else None


DISPLAY = PodiumDisplay
