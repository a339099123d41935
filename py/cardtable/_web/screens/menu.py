"""The menu of an open game."""

from cardtable._web.dom import Element, clone, control, data, find, find_all, mark, slot
from cardtable._web.games import GAMES
from cardtable._web.players import pictures
from cardtable._web.screen import Dialog
from cardtable._web.screens.open_game import OpenGame


class Menu(Dialog):
    def __init__(self, screen: OpenGame) -> None:
        super().__init__(screen.app, clone("menu"))
        self._screen = screen
        sitting = screen.sitting
        slot(self.root, "switches").replaceWith(clone("switches"))
        self.app.switches.show_in(self.root)
        slot(self.root, "flat").hidden = not GAMES[sitting.record.game].board().can_lie_flat
        over = sitting.record.position.to_move is None
        if find(screen.root, "[data-action=home]") is not None:
            control(self.root, "home").remove()  # the result has its own
        for for_a_real_game in find_all(self.root, "[data-real]"):
            for_a_real_game.hidden = screen.is_lesson
        if over or screen.is_lesson:
            for for_a_running_game in find_all(self.root, "[data-running]"):
                for_a_running_game.remove()
            return
        control(self.root, "seats").hidden = len(sitting.people) <= 1
        for seat in sorted({*sitting.people, *sitting.save.stand_ins}):
            slot(self.root, "players").append(self._player(seat))

    def on_export(self, button: Element) -> None:
        self.app.close_dialog()
        self._screen.on_export(button)

    def on_helps(self, box: Element) -> None:
        self._screen.sitting.set_helps(_seat_of(box), on=box.checked)
        self._screen.draw()

    def on_hand_over(self, choice: Element) -> None:
        self._screen.sitting.hand_over(_seat_of(choice), choice.value or None)
        self._screen.draw()

    def _player(self, seat: int) -> Element:
        save = self._screen.sitting.save
        players = save.record.players
        row = clone("menu-player", name=players[seat].name)
        mark(slot(row, "picture"), art=pictures(players)[seat])
        control(row, "helps").checked = seat in save.helps
        control(row, "hand-over").value = players[seat].bot or ""
        return mark(row, seat=seat)


def _seat_of(element: Element) -> int:
    return int(data(element.closest("[data-seat]"), "seat"))
