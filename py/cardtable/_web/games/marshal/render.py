"""Draws Marshal's board from its state, and animates its moves.

At rest the table is laid out at its real size, which keeps it sharp. Only while it glides or
follows a finger is its picture stretched.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from js import Idiomorph

from cardtable._play.marshal import (
    DESIGN_NAMES,
    Arrangement,
    Face,
    HandCard,
    Place,
    Turn,
    advised_design,
    cell_of,
    lines_in,
    whereabouts,
)
from cardtable._play.protocol import Advice, Text, counted
from cardtable._play.table.model import Model, Pose
from cardtable._rules.marshal import DIRECTIONS, Cell, read_move
from cardtable._rules.refusal import N_
from cardtable._web.browser import motion
from cardtable._web.browser.dom import Box, Element, box_of, enable, options, set_data, slot
from cardtable._web.browser.sound import Sound
from cardtable._web.browser.words import _, listed, ngettext, number
from cardtable._web.games.marshal.input import IDLE, Camera, Gesture, Point
from cardtable._web.games.stage import Belongings, Item, Items, Stage, card, element

_BACK = "marshal/back"
_GLIDE = 0.25  # seconds, as is the animation `land` in marshal.css
_BETWEEN_DEALT = 0.08
_PERFORMANCE = 0.7
_LONG = 5  # cards in a line
_MOST_STARS = 12
_MOST_PERFORMERS = 8  # each takes three layers, and in a longer line the cards are tiny
_MOST_ON_TOP = 8  # of a pile
_HELD = 100  # pixels: the size at which a card that has left the hand is laid out
_COPIES = {
    Place.TABLE: (N_("On the table"), "cards"),
    Place.WON: (N_("Already won"), "star"),
    Place.HAND: (N_("In your hand"), "hand"),
    Place.UNSEEN: (N_("Not seen yet"), "help"),
}


@dataclass
class State:
    """All that the board is drawn from."""

    model: Model[Arrangement]
    camera: Camera = field(default_factory=Camera)
    chosen: int | None = None  # a place in the hand
    has_chosen: bool = False  # in this turn
    carried: Box | None = None  # where the chosen card is, while a finger drags it
    over: Cell | None = None  # where it would land
    gesture: Gesture = IDLE
    cursor: Cell = (0, 0)  # of the arrow keys
    # The layout, as it was last measured.
    window: Box = field(default_factory=lambda: Box(0, 0, 1, 1))
    hand: list[Box] = field(default_factory=list)

    @property
    def cards(self) -> Arrangement:
        return self.model.arrangement

    @property
    def chosen_card(self) -> HandCard | None:
        return None if self.chosen is None else self.cards.hand[self.chosen]

    def box_of(self, cell: Cell) -> Box:
        x, y = self.camera.to_screen(cell)
        size = self.camera.cell_size * 0.92
        return Box(self.window.x + x, self.window.y + y, size, size)

    def in_window(self, point: Point) -> Point:
        """Return a point of the screen as the camera counts it."""
        return point[0] - self.window.x, point[1] - self.window.y


class _InHand(NamedTuple):
    face: Face | None  # None lies face down
    is_chosen: bool = False
    is_pointed: bool = False
    wins: bool = False


class _FreeCell(NamedTuple):
    cell: Cell
    beside: tuple[str, ...]  # designs
    wins: int
    is_pointed: bool


class _Mark(NamedTuple):
    """Something drawn on the table to explain it, over one cell or along a line."""

    kind: str
    x: int
    y: int
    across: int = 0
    down: int = 0
    points: int | None = None
    face: Face | None = None
    picture: str = ""

    @classmethod
    def along(cls, kind: str, start: Cell, end: Cell) -> "_Mark":
        return cls(kind, *start, end[0] - start[0], end[1] - start[1])


class _Pile(NamedTuple):
    """A player's won cards."""

    score: int
    height: int
    line: tuple[Face, ...]  # on top; spread out while it is the news
    just_won: int | None
    open_hand: tuple[Face, ...]

    @property
    def points(self) -> Text:
        return counted("{count} point", "{count} points", self.score)


class _Shot(NamedTuple):
    """Where the first cell is, from the middle of the window, and how large."""

    x: float
    y: float
    size: float

    def transform_from(self, other: "_Shot") -> str:
        shift = f"{self.x - other.x:.1f}px,{self.y - other.y:.1f}px"
        return f"translate({shift}) scale({self.size / other.size:.4f})"


class Renderer:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.window, self._zoom = element("marshal-board"), element("marshal-zoom")
        stage.area.append(self.window)
        stage.tools.append(self._zoom)
        stage.tray.append(hand := element("marshal-hand"))
        self._plane = slot(self.window, "plane")
        self.hand = Items[tuple[str, int], _InHand](hand, "hand-card", is_ordered=True)
        self.cards = Items[Cell, tuple[Cell, Face]](slot(self.window, "cards"), _table_card)
        self.cells = Items[Cell, _FreeCell](slot(self.window, "cells"), _free_cell)
        self._marks = Items[_Mark, _Mark](slot(self.window, "marks"), "table-mark")
        self._pile = Item[int](stage.corner, _draw_pile)
        self._deck: Element | None = None  # the dialog
        # A copy of the chosen card waits unseen, so that a tap has only to set it moving.
        self._held: tuple[Face, Element] | None = None
        self._sent: tuple[Element, Box] | None = None  # that copy, and where it is going
        self._drawn: tuple[Model[Arrangement] | None, object] = None, None
        self._over: Cell | None = None
        self._shot: _Shot | None = None  # that is laid out
        self._is_stretched = False
        self._zoom_offers = False, False

    def render(self, state: State, *, glide: bool = True) -> None:
        model, choice = state.model, (state.chosen, state.has_chosen)
        is_new_model = model is not self._drawn[0]
        if is_new_model:
            self._draw_position(state)
        if is_new_model or choice != self._drawn[1]:
            self._draw_choice(state)
        self._drawn = model, choice
        self._draw_carried(state)
        self._draw_camera(state, glide=glide)

    def _draw_position(self, state: State) -> None:
        cards, seats = state.cards, state.model.seats
        self.cards.draw({cell: (cell, cards.face(each)) for cell, each in cards.table.items()})
        self._pile.show(cards.pile_size)
        belongings = []
        for seat, holding in zip(seats, cards.holdings, strict=True):
            just_won = len(holding.last.won) if holding.last and holding.last.won else None
            line = tuple(map(cards.face, holding.line[-_MOST_ON_TOP if just_won else -1 :]))
            open_hand = tuple(map(cards.face, holding.open_hand))
            pile = _Pile(holding.score, holding.score - seat.head_start, line, just_won, open_hand)
            held = (_BACK,) * holding.hand_size if seat.level else ()
            belongings.append(Belongings("marshal-pile", pile, holding.mood, held))
        self._stage.draw_seats(belongings, are_open=any(h.open_hand for h in cards.holdings))
        # While the whole deck is open it tells of a hand, so it has to follow the curtain.
        if self._deck is not None and self._deck.isConnected:
            Idiomorph.morph(slot(self._deck, "designs"), slot(_deck(cards), "designs"), options())

    def _draw_choice(self, state: State) -> None:
        """Draw the hand and the free cells, with what the helps and the coach say of them."""
        model, cards, chosen = state.model, state.cards, state.chosen_card
        pointed_card, pointed_cell = _pointed(state)
        hand: dict[tuple[str, int], _InHand] = {}
        for place, each in enumerate(cards.hand):
            hand[each.design, sum(design == each.design for design, _copy in hand)] = _InHand(
                cards.face(each.design),
                is_chosen=place == state.chosen,
                is_pointed=place == pointed_card,
                wins=bool(each.wins),
            )
        self.hand.draw(hand | {("", copy): _InHand(None) for copy in range(cards.face_down)})
        for key in hand:  # not in its view, or each turn would render the whole hand twice
            enable(self.hand.elements[key], model.may_move)
        set_data(self.hand.parent, beckons=model.may_move and not chosen and pointed_card is None)
        wins = chosen.wins if chosen else {}
        self.cells.draw(
            {
                cell: _FreeCell(cell, _beside(cards, cell), wins.get(cell, 0), cell == pointed_cell)
                for cell in cards.free
            }
        )
        enable(set_data(self.cells.parent, lit=chosen is not None), chosen is not None)
        self._marks.draw({mark: mark for mark in _marks(state)})
        self._hold(cards.face(chosen.design) if chosen else None)
        if cards.near_miss and not state.has_chosen:
            self._stage.say(cards.near_miss.why, Pose.POINT)
        elif chosen:
            self._stage.say(chosen.remark, Pose.NOD if chosen.wins else Pose.IDLE)
        else:
            self._stage.say(cards.remark, Pose.IDLE if pointed_card is None else Pose.POINT)

    def _hold(self, face: Face | None) -> None:
        if self._held and (self._held[0] != face or not self._held[1].isConnected):
            self._held[1].remove()
            self._held = None
        if face and self._held is None:
            self._held = face, set_data(card(face), held=True)
            self._stage.flights.layer.append(self._held[1])

    def _draw_carried(self, state: State) -> None:
        if state.carried and self._held and state.chosen is not None:
            x, y, size, _height = state.carried
            set_data(self._held[1], carried=True).style.translate = motion.pixels(x, y)
            self._held[1].style.setProperty("scale", size / _HELD)
            set_data(self._in_hand(state.chosen), lifted=True)
        if state.over != self._over:
            for cell in self.cells.elements.keys() & {self._over, state.over}:
                set_data(self.cells.elements[cell], over=cell == state.over)
            self._over = state.over

    def _draw_camera(self, state: State, *, glide: bool) -> None:
        camera, before = state.camera, self._shot
        if camera.width == 1:  # not measured yet
            return
        shot = _Shot(*camera.to_screen((0, 0)), camera.cell_size)
        if before and state.gesture.moved and not state.carried and shot != before:
            self._plane.style.setProperty("will-change", "transform")
            self._plane.style.setProperty("transform", shot.transform_from(before))
            self._is_stretched = True
            return
        if shot != before or self._is_stretched:
            self._plane.style.cssText = (
                f"margin:{shot.y:.2f}px {shot.x:.2f}px;--cell:{shot.size:.3f}px"
            )
            if glide and before and not self._is_stretched:
                motion.animate(self._plane, _GLIDE, transform=[before.transform_from(shot), "none"])
            self._shot, self._is_stretched = shot, False
        if (offers := (camera.offers_zoom, not camera.is_fitted)) != self._zoom_offers:
            self._zoom_offers = offers
            set_data(self._zoom, closer=offers[0], back=offers[1])

    def open_deck(self, cards: Arrangement) -> None:
        self._deck = _deck(cards)
        self._stage.dialogs.open(self._deck)

    def _in_hand(self, place: int) -> Element:
        return list(self.hand.elements.values())[place]

    # The frame that answers a tap. These read no layout, and render nothing.

    def start_choosing(self, before: int | None, place: int | None) -> None:
        """Move the cards only. Their rings come with the drawing, since they need painting."""
        for each in {before} ^ {place}:
            if each is not None:
                set_data(self._in_hand(each), going="up" if each == place else "down")

    def start_laying(self, place: int, start: Box, end: Box) -> None:
        if self._held and not motion.is_still():
            self._sent, self._held = (self._held[1], end), None
            set_data(self._in_hand(place), lifted=True)
            motion.animate(
                self._sent[0],
                _GLIDE,
                stays=True,
                translate=[motion.pixels(box.x, box.y) for box in (start, end)],
                scale=[f"{box.width / _HELD:.3f}" for box in (start, end)],
                opacity=["1", "1"],
            )

    # Motion after the drawing.

    def put_back(self, state: State, start: Box | None = None) -> None:
        """Let the chosen card glide home: from a finger, or from a cell that has refused it."""
        if self._sent:
            (copy, start), self._sent = self._sent, None
            copy.remove()
        self._hold(None)
        for each in self.hand.elements.values():
            set_data(each, lifted=False)
        if state.chosen is not None:
            face = state.cards.face(state.cards.hand[state.chosen].design)
            self._hold(face)
            if start and state.hand:
                self._stage.flights.fly(card(face), start, state.hand[state.chosen])
                motion.hide_for(self._in_hand(state.chosen), motion.FLIGHT)

    def animate_deal(self, state: State) -> None:
        stage, pile = self._stage, box_of(self._pile.element)
        for seat, holding in enumerate(state.cards.holdings):
            is_in_view = seat == state.model.viewer
            places = state.hand if is_in_view else [stage.hand_box(seat)] * holding.hand_size
            for index, place in enumerate(places):
                stage.flights.fly(element("marshal-back"), pile, place, index * _BETWEEN_DEALT)
                if is_in_view:
                    motion.hide_for(self._in_hand(index), motion.FLIGHT + index * _BETWEEN_DEALT)

    def animate_turn(self, state: State, turn: Turn) -> None:
        """Show the laid card arriving, any line that it wins, and the card that is drawn."""
        stage, cell = self._stage, state.box_of(turn.cell)
        stage.speaker.play(Sound.LAY, delay=0 if self._sent or motion.is_still() else _GLIDE)
        if motion.is_still():
            if turn.won:
                stage.speaker.play(Sound.LONG_CAPTURE if len(turn.won) >= _LONG else Sound.CAPTURE)
            return
        for each in self.hand.elements.values():
            set_data(each, lifted=False)
        # All measuring comes first, so that the page is laid out once.
        is_own = turn.seat == state.model.viewer
        hand, pile = stage.hand_box(turn.seat), stage.pile_box(turn.seat)
        drawn = self._in_hand(-1) if turn.drew and is_own else None
        draw = (box_of(self._pile.element), box_of(drawn) if drawn else hand) if turn.drew else None
        if self._sent:
            (copy, aimed), self._sent = self._sent, None
            # The table glides to make room, and takes the card along.
            x, y = (
                (now - then) * _HELD / aimed.width
                for now, then in zip(cell[:2], aimed[:2], strict=True)
            )
            copy.style.cssText += f"--by:{x:.1f}px,{y:.1f}px;--to-size:{cell.width / aimed.width}"
            set_data(copy, flying="landing")
        else:
            stage.reach_out(turn.seat)
            stage.flights.fly(card(state.cards.face(turn.design)), hand, cell)
        if draw:
            stage.flights.fly(element("marshal-back"), *draw, delay=_GLIDE)
        if drawn:
            motion.hide_for(drawn, _GLIDE + motion.FLIGHT)
        if turn.won:
            self._animate_capture(state, turn, pile)
        else:
            motion.hide_for(self.cards.elements[turn.cell], _GLIDE)

    def _animate_capture(self, state: State, turn: Turn, pile: Box) -> None:
        """Each picture performs in turn, larger and higher than the last; then all are swept."""
        stage, count = self._stage, len(turn.won)
        line = sorted(
            turn.won, key=lambda at: abs(at[0] - turn.cell[0]) + abs(at[1] - turn.cell[1])
        )
        pace = min(0.14, 0.9 / count)
        sweep = _GLIDE + pace * count + _PERFORMANCE
        performers = min(count, _MOST_PERFORMERS)
        others = dict(turn.won)
        for rank in range(performers):
            index = round(rank * (count - 1) / (performers - 1))
            cell, cue = line[index], _GLIDE + pace * index
            copy = set_data(card(state.cards.face(design := others.pop(cell))), swept=True)
            stage.flights.fly(copy, state.box_of(cell), pile, delay=sweep + 0.04 * rank)
            # The browser parses a picture's layers when it starts, so each starts in its own frame.
            stage.tasks.later((turn.seat, rank), cue, partial(set_data, copy, performs=True))
            growth = f"scale({1.12 + 0.04 * rank:.2f})"
            motion.animate(copy, _PERFORMANCE, delay=cue, transform=["none", growth, "none"])
            if cell == turn.cell:
                motion.hide_for(copy, _GLIDE)
            stage.speaker.play_picture(f"marshal/{design}", cue, pitch=1 + 0.08 * rank)
        rest = [(card(state.cards.face(each)), state.box_of(at)) for at, each in others.items()]
        stage.flights.gather(rest, pile, delay=sweep)
        stage.await_cards(turn.seat, sweep + 0.4)
        star_count = min(2 * count, _MOST_STARS)
        stars = [f"{star / star_count:.2f}" for star in range(star_count)]
        cheer = element("cheer", won=count, stars=stars, delay=f"{sweep - 0.2:.2f}")
        stage.flights.show(cheer, state.box_of(sorted(turn.won)[count // 2]))
        stage.speaker.play(Sound.LONG_CAPTURE if count >= _LONG else Sound.CAPTURE, sweep - 0.2)

    def forget_flight(self) -> None:
        """Drop the card that was on its way, since the position has become another."""
        self._sent = None


def design_name(design: str) -> str:
    return _(DESIGN_NAMES[design])


def cell_name(cell: Cell) -> str:
    """Return where a cell is, for screen readers. Everyone else is shown the place."""
    x, y = cell
    steps = []
    if x:
        steps.append(
            # Translators: this and the next three count cells on the table.
            _("{count} to the right", count=x) if x > 0 else _("{count} to the left", count=-x)
        )
    if y:
        steps.append(_("{count} down", count=y) if y > 0 else _("{count} up", count=-y))
    if not steps:
        return _("at the first card’s place")
    # Translators: for screen readers. {steps} is, for example, "2 to the right and 1 down".
    return _("{steps} from the first card’s place", steps=listed(steps))


def _table_card(view: tuple[Cell, Face]) -> Element:
    (x, y), face = view
    return element("table-card", x=x, y=y, face=face, where=cell_name((x, y)))


def _free_cell(view: _FreeCell) -> Element:
    told = _("Place for the first card")
    if view.beside:
        cards = listed(map(design_name, view.beside))
        # Translators: {cell} says where it is, and {cards} lists pictures.
        told = _("Free cell ({cell}). Beside it: {cards}", cards=cards, cell=cell_name(view.cell))
    if view.wins:
        # Translators: {cell} describes a free cell, where the chosen card would win.
        told = ngettext(
            "{cell}: wins {count} card", "{cell}: wins {count} cards", view.wins, cell=told
        )
    return element("cell", x=view.cell[0], y=view.cell[1], told=told, is_pointed=view.is_pointed)


def _beside(cards: Arrangement, cell: Cell) -> tuple[str, ...]:
    neighbours = ((cell[0] + dx, cell[1] + dy) for dx, dy in DIRECTIONS)
    return tuple(cards.table[each] for each in neighbours if each in cards.table)


def _draw_pile(size: int) -> Element:
    # Translators: in the pile that cards are drawn or flipped from.
    told = counted("{count} card left.", "{count} cards left.", size)
    return element("draw-pile", size=size, is_empty=not size, told=told)


def _deck(cards: Arrangement) -> Element:
    designs = [_Design(cards.face(design), at) for design, at in whereabouts(cards).items()]
    return element("marshal-deck", designs=designs, has_places=cards.won is not None)


class _Copy(NamedTuple):
    place: Place
    icon: str


class _Design(NamedTuple):
    """A card in the whole deck, and with helps, where its copies are."""

    face: Face
    places: list[Place]

    @property
    def copies(self) -> list[_Copy]:
        return [_Copy(place, _COPIES[place][1]) for place in self.places]

    @property
    def is_gone(self) -> bool:
        return set(self.places) == {Place.WON}

    @property
    def told(self) -> str:
        counts = Counter(self.places).items()
        return " ".join(f"{_(_COPIES[place][0])}: {number(count)}." for place, count in counts)


def _pointed(state: State) -> tuple[int | None, Cell | None]:
    """Return what the finger points at: a place in the hand, or once that is chosen, a cell."""
    cards, advice, chosen = state.cards, state.model.advice or Advice(), state.chosen_card
    design, held = advised_design(advice), [each.design for each in cards.hand]
    if not state.model.may_move:
        return None, None
    if design in held and (chosen is None or chosen.design != design):
        return held.index(design), None
    return None, read_move(advice.move)[1] if advice.move else None


def _marks(state: State) -> Iterator[_Mark]:
    model, cards, advice = state.model, state.cards, state.model.advice or Advice()

    for turn in cards.recent:
        if turn.cell in cards.table:
            yield _Mark("laid", *turn.cell, picture=model.seats[turn.seat].picture)
    for cell, count in state.chosen_card.wins.items() if state.chosen_card else ():
        yield _Mark("wins", *cell, points=count)
    for ends in lines_in(set(map(cell_of, advice.marks))):
        yield _Mark.along("at-risk" if advice.is_warning else "at-stake", *ends)
    for kind, move in (("could-follow", advice.could_follow), ("advice", advice.move)):
        if move:
            design, cell = read_move(move)
            yield _Mark(kind, *cell, face=cards.face(design))
    if (miss := cards.near_miss) and not state.has_chosen:
        yield from (_Mark("twin", *cell) for cell in miss.twins if miss.in_the_way)
        yield from (_Mark.along("in-the-way", *ends) for ends in miss.crossed_out)
