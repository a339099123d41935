"""The question of who plays on this device."""

from collections.abc import Iterable

from cardtable._web.dom import Element, clone, control, find_all, mark, slot
from cardtable._web.players import pictures
from cardtable._web.screen import Dialog
from cardtable._web.screens.open_game import OpenGame


class Seats(Dialog):
    def __init__(self, screen: OpenGame) -> None:
        super().__init__(screen.app, clone("seats-dialog"))
        self._screen = screen
        sitting = screen.sitting
        players, on = sitting.record.players, sitting.record.position.to_move or 0
        next_up_first = sorted(sitting.people, key=lambda seat: (seat < on, seat))
        for seat in next_up_first:
            row = clone("seat-choice", name=players[seat].name)
            mark(slot(row, "picture"), art=pictures(players)[seat])
            box = control(row, "tick")
            box.value, box.checked = str(seat), seat in (sitting.here or next_up_first[:1])
            slot(self.root, "choices").append(row)

    def on_tick(self, _box: Element) -> None:
        control(self.root, "take-seats").disabled = not self._ticked()

    def on_take_seats(self, _button: Element) -> None:
        self._choose(self._ticked())

    def on_play_here(self, _button: Element) -> None:
        self._choose(self._screen.sitting.people)

    def _ticked(self) -> list[int]:
        return [int(box.value) for box in find_all(self.root, ":checked")]

    def _choose(self, seats: Iterable[int]) -> None:
        self.app.close_dialog()
        self._screen.sitting.choose_seats(seats)
        self._screen.draw()
        self.app.guard.arm()
