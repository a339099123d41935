"""What a board is set in, at the table and in the review: the seats, a tray and the coach."""

from typing import Any

from js import Event

from cardtable._play.table.commands import Play, Send
from cardtable._play.table.model import Model
from cardtable._web.browser.dom import Box, Element, box_of, closest, slot, the
from cardtable._web.browser.markup import aria, clone, label, mark, picture
from cardtable._web.browser.motion import fly
from cardtable._web.browser.words import ngettext, signed, worded
from cardtable._web.games.painter import Change
from cardtable._web.page.screen import Screen


class Stage:
    def __init__(self, screen: Screen, model: Model[Any], send: Send) -> None:
        self.model = model
        self.send = send
        self.tasks, self.speaker = screen.tasks, screen.page.speaker
        self.dialogs = screen.page.dialogs
        root = mark(screen.root, game=model.game)
        self.area, self.tray = slot(root, "board"), slot(root, "own")
        self.flights = slot(root, "flights")
        self.facing = 0  # how far the screen is turned, in degrees
        self.lies_flat = False
        self._coach, self._seat_list = slot(root, "coach"), slot(root, "seats")
        self._seats = [clone("seat", name=seat.name) for seat in model.seats]
        for element, seat in zip(self._seats, model.seats, strict=True):
            element.prepend(picture(seat.picture))
            if seat.head_start:
                element.append(_head_start(seat.head_start))
        mark(self._seat_list, count=len(self._seats)).replaceChildren(*self._seats)

    def draw(self, change: Change[Any]) -> None:
        before, self.model = self.model, change.new
        if change.is_new_position and not change.is_move:
            self.flights.replaceChildren()  # a move that is taken back must not fly on
        for element, old, new in zip(self._seats, before.seats, change.new.seats, strict=True):
            if change.old is None or old != new:
                mark(element, apart=new.apart, quiet=new.quiet)
                slot(element, "name").textContent = new.name
                mark(the(element, ".picture"), art=new.picture)

    def finish(self, change: Change[Any]) -> None:
        for seat, element in enumerate(self._seats):
            aria(element, current=seat == change.new.on)

    def may_move(self) -> bool:
        """Tell whether a person here may move; and if not, tell them why."""
        if not self.model.may_move:
            self.refuse(worded(self.model.why_wait))
        return self.model.may_move

    def play(self, move: str) -> None:
        if self.may_move() and self.model.to_move is not None:
            self.send(Play(self.model.to_move, self.model.move_count, move))

    def say(self, text: str) -> None:
        """Let the board comment, unless the coach has something to say."""
        self._speak(worded(self.model.coach) or text, error=False)

    def refuse(self, text: str) -> None:
        self._speak(text, error=True)

    def seat_details(self, seat: int) -> Element:
        return slot(self._seats[seat], "details")

    def seat_box(self, seat: int) -> Box:
        return box_of(the(self._seats[seat], ".picture"))

    def fly(self, card: Element, start: Box, end: Box, delay: float = 0) -> None:
        fly(self.flights, card, start, end, delay)

    def landed(self, event: Event) -> None:
        if (card := closest(event.target, "[data-flying]")) and card == event.target:
            card.remove()

    def _speak(self, text: str, *, error: bool) -> None:
        if self._coach.textContent != text:
            self._coach.textContent = text
        mark(self._coach, error=error)


def _head_start(points: int) -> Element:
    told = ngettext("A head start of {count} point", "A head start of {count} points", points)
    return label(clone("head-start", points=signed(points)), told)
