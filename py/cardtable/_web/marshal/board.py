"""Marshal's board: a growing table, and a hand to lay on it."""

from collections.abc import Iterator, Sequence

from cardtable._rules.marshal.cards import COPIES
from cardtable._rules.marshal.lines import Cell, NearMiss, free_cells, near_miss
from cardtable._rules.marshal.moves import Laid, Won, read_move, write_move
from cardtable._rules.marshal.view import MarshalView
from cardtable._rules.protocol import Event
from cardtable._web.board import Board, Winnings
from cardtable._web.dom import Box, DomEvent, Element, box_of, clone, focus, label, mark, slot
from cardtable._web.marshal.aiming import Taps
from cardtable._web.marshal.cards import cell_name, design_name, example, face, named_face
from cardtable._web.marshal.drags import Drags
from cardtable._web.marshal.flights import Flights
from cardtable._web.marshal.grid import Grid
from cardtable._web.marshal.hand import Hand
from cardtable._web.marshal.keys import Keys
from cardtable._web.marshal.marks import mark_advice, mark_near_miss, mark_turns
from cardtable._web.marshal.seats import Turn, recent_turns, seat_details, turn_of
from cardtable._web.marshal.window import Window
from cardtable._web.stage import Stage
from cardtable._web.words import _, ngettext, number, signed


class MarshalBoard(Board[MarshalView]):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        root = clone("marshal-board")
        stage.area.prepend(root)
        stage.tray.append(clone("marshal-hand"))
        self.window = Window(slot(root, "window"))
        self.grid = Grid(root)
        self.hand = Hand(stage.tray.firstElementChild)
        self._pile = slot(root, "pile")
        self._drags, self._keys, self._taps = Drags(self), Keys(self), Taps(self)
        self._flights = Flights(self, self._pile)
        self._turn: tuple[object, ...] = ()
        self._fitted_for: tuple[object, ...] = ()
        self._counts: tuple[object, ...] = ()
        self._chosen: int | None = None  # a place in the hand
        self._near_miss: NearMiss | None = None
        self._missed_by: int | None = None

    def parts(self) -> list[object]:
        return [self, self.window, self._drags, self._keys, self._taps]

    def draw(self, events: Sequence[Event]) -> None:
        scene, view = self.scene, self.scene.view
        before, self._turn = self._turn, (view.history, scene.active, view.seat)
        if before != self._turn:
            self._drags.let_go()
            self._chosen = None
        if before[:1] != self._turn[:1]:
            self._find_near_miss(events)
        if scene.active and view.seat != self._missed_by:
            self._near_miss = None
        self.hand.draw(view, active=scene.active)
        self.grid.draw_cards(view.table, view.dots)
        self._draw_choice()
        self._flights.prepare(events)

    def finish(self, events: Sequence[Event]) -> None:
        view, recent = self.scene.view, recent_turns(self.scene.view)
        # What measures the page comes first, while its layout still holds.
        if self._fitted_for != self._turn:
            won = [cell for turn in recent for cell in turn.won]
            cells = [*view.table, *free_cells(view.table), *won]
            self.window.fit(cells, glide=bool(self._fitted_for))
            self._fitted_for = self._turn
        if events:
            self._flights.start(events)
            self._keys.cursor = turn_of(events).laid.cell
        self.grid.sweep()
        self.grid.draw_cells()
        self.grid.light_cells(lit=self.has_choice)
        counts = view.history, view.to_move if view.seat is None else view.seat, self.stage.players
        if counts != self._counts:
            self._counts = counts
            self._draw_counts(recent)
            mark_turns(self.grid, view, recent, self.stage.pictures, fresh=bool(events))

    def deal(self) -> None:
        self._flights.deal()

    def next_control(self) -> Element | None:
        return self.hand.cards[0]

    @property
    def has_choice(self) -> bool:
        return self._chosen is not None

    def when_touchmove(self, event: DomEvent) -> None:
        # Or Chromium takes a quick drag for a fling, and spends the next tap on stopping it.
        if event.cancelable and (self._drags.dragged or self.window.panned):
            event.preventDefault()

    def on_pick(self, card: Element) -> None:
        if self._drags.dragged and not self._keys.in_use:
            return
        if not self.scene.active:
            self.stage.refuse(self.scene.why_idle)
            return
        self.choose(self.hand.cards.index(card))
        if self._keys.in_use:
            self._keys.enter_table()

    def choose(self, place: int | None) -> None:
        if place is None and self._chosen is not None:
            focus(self.hand.cards[self._chosen])
        self._chosen, self._near_miss = place, None
        self._draw_choice()
        self.grid.light_cells(lit=self.has_choice)

    def pick_up(self, card: Element) -> Element:
        """Choose a card, and return a picture of it to carry."""
        self.choose(self.hand.cards.index(card))
        carried = mark(self.face(self.scene.view.hand[self.hand.cards.index(card)]), carried=True)
        self.stage.air.append(carried)
        mark(card, lifted=True)
        return carried

    def put_back(self, start: Box) -> None:
        if self._chosen is not None:
            card = self.face(self.scene.view.hand[self._chosen])
            self.stage.fly(card, start, box_of(self.hand.cards[self._chosen]))
        self.choose(None)

    def lay(self, cell: Cell, start: Box | None = None) -> None:
        if not self.scene.active:
            self.stage.refuse(self.scene.why_idle)
        elif self._chosen is None:
            self.stage.refuse(_("First choose a card from your hand."))
        else:
            self._flights.laid_from = start or box_of(self.hand.cards[self._chosen])
            self.play(write_move(self.scene.view.hand[self._chosen], cell))

    def describe(self, event: Event, name: str) -> str:
        match event:
            case Laid(design=design, cell=cell):
                move = self.name_move(write_move(design, cell))
                return _("{name} lays: {move}.", name=name, move=move)
            case Won(cards=cards):
                return ngettext(
                    "{name} wins {count} card.", "{name} wins {count} cards.", len(cards), name=name
                )
        return ""

    def name_move(self, move: str) -> str:
        design, cell = read_move(move)
        return _("{card} ({cell})", card=design_name(design), cell=cell_name(cell))

    @staticmethod
    def faces() -> Iterator[Element]:
        return (face(design, dots) for design, dots in COPIES.items())

    @staticmethod
    def cards_to_come(view: MarshalView) -> list[Element]:
        return [named_face(design, view.dots[design]) for design in view.pile]

    @staticmethod
    def winnings(view: MarshalView, seat: int) -> Winnings:
        lines = clone("marshal-winnings")
        for laid, won in map(turn_of, view.history):
            if won and laid.seat == seat:
                line = clone("marshal-line")
                line.append(*(face(won[cell], view.dots[won[cell]]) for cell in sorted(won)))
                lines.append(line)
        return Winnings(lines)

    illustrate = staticmethod(example)

    def face(self, design: str) -> Element:
        return face(design, self.scene.view.dots[design])

    def _draw_counts(self, recent: Sequence[Turn]) -> None:
        view = self.scene.view
        last_turns = {turn.laid.seat: turn for turn in recent}
        for seat in range(len(view.hands)):
            details = seat_details(view, seat, last_turns.get(seat))
            self.stage.seat_details(seat).replaceChildren(details)
        size = view.pile_size
        self._pile.firstElementChild.textContent = number(size)
        told = ngettext("{count} card in the draw pile", "{count} cards in the draw pile", size)
        label(mark(self._pile, empty=not size), told)

    def _find_near_miss(self, events: Sequence[Event]) -> None:
        """A person's near miss stays marked while computers answer, unless they change it."""
        view, turn = self.scene.view, turn_of(events) if events else None
        if turn is None or turn.won:
            self._near_miss = None
        elif not self.stage.players[turn.laid.seat].bot:
            self._near_miss = near_miss(view.table, turn.laid.cell, view.capture)
            self._missed_by = turn.laid.seat

    def _draw_choice(self) -> None:
        scene, view, grid = self.scene, self.scene.view, self.grid
        design = None if self._chosen is None else view.hand[self._chosen]
        wins = view.captures(design) if design and scene.helps else {}
        grid.open_cells(is_open=design is not None, wins=wins)
        grid.clear("marks")
        for cell, count in wins.items():
            grid.add_mark(cell, "wins", signed(count))
        self.hand.show_choice(self._chosen, mark_advice(grid, scene, design))

        if self._near_miss:
            self.stage.say(mark_near_miss(grid, self._near_miss))
        elif design and scene.helps:
            self.stage.say(_twins_unseen(view.unseen()[design]))
        elif scene.helps and scene.active and len(view.history) < len(view.hands):
            self.stage.say(_("First choose a card from your hand."))
        else:
            self.stage.say("")


def _twins_unseen(count: int) -> str:
    if not count:
        return _("Nobody else can have its twin.")
    return ngettext("{count} twin is still unseen.", "{count} twins are still unseen.", count)
