"""A game's illustrated rules."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from cardtable._web.dom import clone, data, find_all, slot
from cardtable._web.games import GAMES
from cardtable._web.screen import Screen
from cardtable._web.words import _

if TYPE_CHECKING:
    from cardtable._web.app import App


class Rules(Screen):
    def __init__(self, app: "App", game: str, go_back: Callable[[], None]) -> None:
        super().__init__(app, clone("rules", title=_(GAMES[game].title)))
        self._go_back = go_back
        slot(self.root, "text").replaceWith(clone(f"{game}-rules"))
        board = GAMES[game].board()
        for figure in find_all(self.root, "[data-example]"):
            figure.append(*board.illustrate(data(figure, "example").split()))

    def back(self) -> None:
        self._go_back()
