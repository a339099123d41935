"""The bar above the table: whose turn it is, and which way the screen faces for them."""

from typing import Any

from cardtable._play.table.model import Offer
from cardtable._web.browser.dom import controls, slot
from cardtable._web.browser.markup import aria, enable, fill, mark
from cardtable._web.browser.words import worded
from cardtable._web.games.painter import Change
from cardtable._web.games.stage import Stage
from cardtable._web.page.screen import Screen


class Bar:
    def __init__(self, screen: Screen, stage: Stage, *, can_lie_flat: bool) -> None:
        self._root, self._settings = screen.root, screen.page.switches.settings
        self._stage = stage
        self._can_lie_flat = can_lie_flat

    def draw(self, change: Change[Any]) -> None:
        model, stage = change.new, self._stage
        stage.lies_flat = self._can_lie_flat and self._settings.flat
        if not stage.lies_flat:
            stage.facing = 0
        elif model.on is not None and model.seats[model.on].here:
            stage.facing = model.seats[model.on].side
        mark(self._root, phase=model.phase, facing=stage.facing if stage.lies_flat else None)

    def finish(self, change: Change[Any]) -> None:
        model, root = change.new, self._root
        fill(root, turn=worded(model.prompt))
        art = "table/trophy" if model.on is None else model.seats[model.on].picture
        mark(slot(root, "on"), art=art)
        for undo in controls(root, "undo"):
            enable(undo, Offer.TAKE_BACK in model.allowed)
        for hint in controls(root, "hint"):
            enable(hint, Offer.HINT in model.allowed)
            aria(hint, busy=model.hint_is_coming)
