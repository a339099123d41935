"""Marshal's board: a growing table, and a hand to lay on it."""

from collections.abc import Iterator

from cardtable._play.marshal.advice import advised_cells
from cardtable._play.marshal.arrangement import Arrangement
from cardtable._rules.marshal.moves import read_move, write_move
from cardtable._web.browser.dom import Element, slot, the
from cardtable._web.browser.events import together
from cardtable._web.browser.markup import clone, label, mark
from cardtable._web.browser.words import _, ngettext, number
from cardtable._web.games.board import Board, Winnings
from cardtable._web.games.marshal.cards import cell_name, design_name, example, face, named_face
from cardtable._web.games.marshal.flights import Flights
from cardtable._web.games.marshal.grid import Grid
from cardtable._web.games.marshal.hand import Hand
from cardtable._web.games.marshal.laying import Laying
from cardtable._web.games.marshal.marks import mark_turns
from cardtable._web.games.marshal.seats import seat_details
from cardtable._web.games.marshal.window import Window
from cardtable._web.games.painter import Change
from cardtable._web.games.stage import Stage


class MarshalBoard(Board[Arrangement]):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        root, self._hand = clone("marshal-board"), Hand(clone("marshal-hand"), stage.flights)
        stage.area.prepend(root)
        stage.tray.append(self._hand.root)
        self._window, self._grid = Window(slot(root, "window")), Grid(root)
        self._pile = slot(root, "pile")
        self._flights = Flights(stage, self._window, self._hand, self._pile)
        self._laying = Laying(stage, self._window, self._grid, self._hand, self._flights)
        self.actions = together(self._window.actions, self._laying.actions)
        self.listeners = self._laying.listeners

    def draw(self, change: Change[Arrangement]) -> None:
        cards = change.new.arrangement
        if change.is_new_moment:
            self._laying.start_afresh()
        self._hand.draw(cards, may_move=change.new.may_move)
        self._grid.draw_cards(cards)
        self._laying.draw()
        if change.is_move:
            self._flights.prepare(cards.recent[-1], self._grid.cards)
        else:
            self._flights.laid_from = None  # the move, if there was one, has been refused

    def finish(self, change: Change[Arrangement]) -> None:
        old, cards = change.old, change.new.arrangement
        # What measures the page comes first, while its layout still holds.
        if change.is_new_moment:
            won = [cell for turn in cards.recent for cell in turn.won]
            self._window.fit([*cards.table, *cards.free, *won], glide=old is not None)
        if change.new.advice and (old is None or old.advice != change.new.advice):
            for cell in advised_cells(change.new.advice):
                self._window.bring_into_view(cell)
        if change.is_move:
            self._flights.start(cards.recent[-1])
            self._laying.keys.cursor = cards.recent[-1].cell
        self._grid.sweep()
        self._grid.draw_cells(cards)
        self._grid.light_cells(lit=self._laying.chosen is not None)
        unchanged = old and (old.seats, old.arrangement.recent) == (change.new.seats, cards.recent)
        if change.is_new_position or not unchanged:
            self._draw_counts(cards)
            mark_turns(self._grid, change.new, fresh=change.is_move)

    def resized(self) -> None:
        self._window.measure()

    def deal(self) -> None:
        self._flights.deal(self.model.arrangement.holdings[0].hand_size)

    def next_control(self) -> Element | None:
        return self._hand.cards[0]

    def last_move_in_words(self) -> str:
        turn = self.model.arrangement.recent[-1]
        name, move = self.model.seats[turn.seat].name, write_move(turn.design, turn.cell)
        laid = _("{name} lays: {move}.", name=name, move=self.name_move(move))
        count = len(turn.won)
        won = ngettext("{name} wins {count} card.", "{name} wins {count} cards.", count, name=name)
        return f"{laid} {won}" if count else laid

    def name_move(self, move: str) -> str:
        design, cell = read_move(move)
        return _("{card} ({cell})", card=design_name(design), cell=cell_name(cell))

    def faces(self) -> Iterator[Element]:
        return (face(design, dots) for design, dots in self.model.arrangement.dots.items())

    def cards_to_come(self) -> list[Element]:
        cards = self.model.arrangement
        return [named_face(design, cards.dots[design]) for design in cards.open_pile]

    @staticmethod
    def winnings(arrangement: Arrangement, seat: int) -> Winnings:
        lines = clone("marshal-winnings")
        for won in (turn.won for turn in arrangement.captures if turn.seat == seat):
            line = clone("marshal-line")
            line.append(*(face(won[cell], arrangement.dots[won[cell]]) for cell in sorted(won)))
            lines.append(line)
        return Winnings(lines)

    illustrate = staticmethod(example)

    def _draw_counts(self, cards: Arrangement) -> None:
        for seat in range(len(cards.holdings)):
            self.stage.seat_details(seat).replaceChildren(seat_details(cards, seat))
        size = cards.pile_size
        the(self._pile, ".count").textContent = number(size)
        told = ngettext("{count} card in the draw pile", "{count} cards in the draw pile", size)
        label(mark(self._pile, empty=not size), told)


BOARD = MarshalBoard
