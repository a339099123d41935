"""What the table and the review share: the players, a board, a tray and the coach's words."""

from collections.abc import Generator, Sequence
from math import dist
from typing import Any

from cardtable._record import Player, Record
from cardtable._rules.protocol import Event, History
from cardtable._web.board import Scene
from cardtable._web.dom import Box, DomEvent, Element, box_of, clone, mark, slot
from cardtable._web.games import GAMES
from cardtable._web.motion import fly
from cardtable._web.players import picture, pictures
from cardtable._web.screen import Screen

_SAME_SPOT = 44  # pixels between the two halves of a double tap


class Stage:
    def __init__(self, screen: Screen, record: Record) -> None:
        self.app = screen.app
        self.tasks = screen.tasks
        root = mark(screen.root, game=record.game)
        self.area, self.tray, self.air = slot(root, "board"), slot(root, "own"), slot(root, "air")
        self._coach, self._seat_list = slot(root, "coach"), slot(root, "seats")
        self._remark = ""
        self._shown: History | None = None
        self._tapped: tuple[float, float] | None = None
        self._same_spot = True
        self.seat(record.players)
        self.board = GAMES[record.game].board()(self)

    def parts(self) -> list[object]:
        return [self, *self.board.parts()]

    def when_pointerdown(self, event: DomEvent) -> None:
        before, self._tapped = self._tapped, (event.clientX, event.clientY)
        self._same_spot = before is None or dist(before, self._tapped) < _SAME_SPOT

    def seat(self, players: tuple[Player, ...]) -> None:
        self.players = players
        self.pictures = pictures(players)
        self._seats = [clone("seat", name=player.name) for player in players]
        for seat, art in zip(self._seats, self.pictures, strict=True):
            seat.prepend(picture(art))
        mark(self._seat_list, count=len(players)).replaceChildren(*self._seats)

    def draw(self, scene: Scene[Any], remark: str = "") -> Sequence[Event]:
        """Draw a scene, and return the events of the move that led to it from the last one."""
        history = scene.view.history
        events: Sequence[Event] = history[-1] if history and history[:-1] == self._shown else ()
        if not events and history != self._shown:
            self.air.replaceChildren()  # a move that is taken back must not fly on
        self._shown = history
        self._remark = remark
        self.say("")
        self.board.scene = scene
        self.board.draw(events)
        return events

    def finish(self, events: Sequence[Event]) -> None:
        self.board.finish(events)
        for index, seat in enumerate(self._seats):
            seat.setAttribute("aria-current", str(index == self.board.scene.view.to_move).lower())

    def load_art(self) -> Generator[None, None, None]:
        """Have the browser parse each picture now, and not in the frame that answers a tap."""
        for card in self.board.faces():
            self.air.append(card)
            box_of(card)
            card.remove()
            yield

    def describe(self, events: Sequence[Event]) -> str:
        sentences = (self.board.describe(event, self.players[event.seat].name) for event in events)
        return " ".join(filter(None, sentences))

    def say(self, text: str) -> None:
        """Let the board comment, unless the screen has something to say."""
        self._speak(self._remark or text, error=False)

    def refuse(self, text: str) -> None:
        # The second half of a double tap deserves no scolding.
        if not (self.app.guard.resting and self._same_spot):
            self._speak(text, error=True)

    def seat_details(self, seat: int) -> Element:
        return slot(self._seats[seat], "details")

    def seat_box(self, seat: int) -> Box:
        return box_of(self._seats[seat].firstElementChild)

    def fly(self, card: Element, start: Box, end: Box, delay: float = 0) -> None:
        fly(self.air, card, start, end, delay)

    def _speak(self, text: str, *, error: bool) -> None:
        if self._coach.textContent != text:
            self._coach.textContent = text
        mark(self._coach, error=error)
