"""The question of who plays on this device."""

from collections.abc import Iterable
from typing import Any

from cardtable._play.table.commands import ChooseSeats, Send
from cardtable._play.table.model import Model, Phase
from cardtable._web.browser.dom import Control, control, controls, data, slot
from cardtable._web.browser.markup import clone, mark
from cardtable._web.page.dialogs import Dialogs


def ask_who_plays_here(dialogs: Dialogs, model: Model[Any], send: Send) -> None:
    """A game that has just arrived guesses nobody: one taps one's own name."""
    is_first = model.phase is Phase.SEATING
    dialog = clone("who-are-you-dialog" if is_first else "seats-dialog")
    people = [index for index, seat in enumerate(model.seats) if not seat.level]
    for index in sorted(people, key=lambda index: (index < (model.to_move or 0), index)):
        seat = model.seats[index]
        row = clone("own-name" if is_first else "seat-choice", name=seat.name)
        mark(slot(row, "picture"), art=seat.picture)
        for box in controls(row, "tick"):
            box.checked = seat.here
        slot(dialog, "choices").append(mark(row, seat=index))

    def ticked() -> list[int]:
        return [int(data(box, "seat")) for box in controls(dialog, "tick") if box.checked]

    def choose(seats: Iterable[int]) -> None:
        dialogs.close()
        send(ChooseSeats(tuple(seats)))

    def take_seats(button: Control) -> None:
        choose([int(data(button, "seat"))] if is_first else ticked())

    def tick(_box: Control) -> None:
        control(dialog, "take-seats").disabled = not ticked()

    dialogs.open(
        dialog, {"tick": tick, "take-seats": take_seats, "play-here": lambda _: choose(people)}
    )
