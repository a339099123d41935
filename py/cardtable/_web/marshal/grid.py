"""The cards and free cells on Marshal's table. Only what has changed is redrawn."""

from collections.abc import Mapping

from cardtable._rules.marshal.lines import DIRECTIONS, Cell, Table, free_cells
from cardtable._web.dom import Element, clone, enable, label, mark, slot
from cardtable._web.marshal.cards import card_name, cell_name, design_name, face
from cardtable._web.words import _, listed, ngettext


class Grid:
    def __init__(self, root: Element) -> None:
        self._layers = {name: slot(root, name) for name in ("ghosts", "cards", "cells", "marks")}
        self.table: Table = {}
        self.cards: dict[Cell, Element] = {}
        self.cells: dict[Cell, Element] = {}
        self.cells_showing = False
        self._cell_states: dict[Cell, tuple[list[str], int]] = {}
        self._open = False

    def draw_cards(self, table: Table, dots: Mapping[str, int]) -> None:
        for cell, design in self.table.items():
            if table.get(cell) != design:
                self.cards.pop(cell).remove()
        for cell, design in table.items():
            if cell not in self.cards:
                card = mark(face(design, dots[design], "table-card"), design=design)
                name = card_name(design, dots[design])
                label(card, _("{card} ({cell})", card=name, cell=cell_name(cell)))
                self.cards[cell] = self._place("cards", mark(card, card=_key(cell)), cell)
        self.table = table

    def draw_cells(self, *, showing: bool, is_open: bool, wins: Mapping[Cell, int]) -> None:
        """Draw the free cells. They are open once a card is chosen."""
        # They fade as one layer, so that choosing a card does not restyle a hundred of them.
        layer = mark(self._layers["cells"], open=is_open)
        # Hidden cells would still say what the last hand could win, so they leave the page.
        if not showing:
            layer.remove()
        elif not self.cells_showing:
            self._layers["cards"].after(layer)
        self.cells_showing = showing
        if not showing:
            return
        free = free_cells(self.table)
        for cell in self.cells.keys() - free:
            self.cells.pop(cell).remove()
            del self._cell_states[cell]
        for cell in free:
            if cell not in self.cells:
                self.cells[cell] = self._place("cells", mark(clone("cell"), cell=_key(cell)), cell)
                enable(self.cells[cell], is_open)
            elif is_open != self._open:
                enable(self.cells[cell], is_open)
            state = self._neighbours(cell), wins.get(cell, 0)
            if state != self._cell_states.get(cell):
                self._cell_states[cell] = state
                label(self.cells[cell], _cell_label(cell, *state))
        self._open = is_open

    def clear_marks(self) -> None:
        self._layers["ghosts"].replaceChildren()
        self._layers["marks"].replaceChildren()

    def add_ghost(self, cell: Cell, card: Element) -> None:
        self._place("ghosts", card, cell)

    def add_mark(self, cell: Cell, kind: str, content: Element | str = "") -> None:
        sign = mark(clone("table-mark"), mark=kind)
        sign.append(content)
        self._place("marks", sign, cell)

    def spots(self) -> dict[Cell, Element]:
        """Return all that the arrow keys can visit."""
        return {**self.cards, **(self.cells if self.cells_showing else {})}

    def _neighbours(self, cell: Cell) -> list[str]:
        beside = ((cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS)
        return [self.table[other] for other in beside if other in self.table]

    def _place(self, layer: str, element: Element, cell: Cell) -> Element:
        element.style.cssText += f"--x:{cell[0]};--y:{cell[1]}"
        self._layers[layer].append(element)
        return element


def cell_of(key: str) -> Cell:
    x, y = key.split(",")
    return int(x), int(y)


def _key(cell: Cell) -> str:
    return f"{cell[0]},{cell[1]}"


def _cell_label(cell: Cell, neighbours: list[str], wins: int) -> str:
    if not neighbours:
        return _("Free cell in the middle")
    cards = listed(map(design_name, neighbours))
    text = _("Free cell beside {cards} ({cell})", cards=cards, cell=cell_name(cell))
    if wins:
        return ngettext("{cell}: wins {count} card", "{cell}: wins {count} cards", wins, cell=text)
    return text
