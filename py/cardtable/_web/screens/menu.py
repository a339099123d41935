"""The menu of an open game."""

from typing import Any

from cardtable._levels import ROBOT_NAMES
from cardtable._play.table.commands import HandOver, Send, SetHelps
from cardtable._play.table.model import Model, Seat
from cardtable._web.browser.dom import Control, Element, control, data, find, slot
from cardtable._web.browser.markup import clone, mark
from cardtable._web.browser.words import _
from cardtable._web.games.board import board_of
from cardtable._web.page.screen import Screen


def open_menu(screen: Screen, menu: Element, model: Model[Any], send: Send) -> None:
    def set_helps(box: Control) -> None:
        send(SetHelps(int(data(box, "seat")), box.checked))

    def hand_over(choice: Control) -> None:
        send(HandOver(int(data(choice, "seat")), choice.value or None))

    slot(menu, "switches").replaceWith(clone("switches"))
    slot(menu, "flat").hidden = not board_of(model.game).can_lie_flat
    if find(screen.root, "[data-action=home]") is not None:
        control(menu, "home").remove()  # the result has its own
    if players := find(menu, "[data-slot=players]"):
        seats = enumerate(model.seats)
        players.append(*(mark(_row(seat), seat=index) for index, seat in seats if seat.is_persons))
    screen.page.switches.show_in(menu)
    screen.page.dialogs.open(menu, {"helps": set_helps, "hand-over": hand_over})


def _row(seat: Seat) -> Element:
    row = clone("menu-player", name=seat.name)
    mark(slot(row, "picture"), art=seat.picture)
    control(row, "helps").checked = seat.helps
    played_by = control(row, "hand-over")
    for level, name in ROBOT_NAMES.items():
        option = clone("option")
        option.textContent = _(name)
        option.setAttribute("value", level)
        played_by.append(option)
    played_by.value = seat.level or ""
    return row
