"""What a screen shows of Marshal, and what its helps say."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from cardtable._play.protocol import Advice, Mood, Sketch, Text, Viewpoint, Winnings, counted
from cardtable._rules.marshal import (
    COPIES,
    DIRECTIONS,
    Cell,
    Drew,
    Laid,
    MarshalView,
    Won,
    free_cells,
    near_miss,
    read_move,
)
from cardtable._rules.protocol import Event
from cardtable._rules.refusal import N_

DESIGN_NAMES = {
    # Translators: this and the next 26 are the pictures on Marshal's cards. No article.
    "anchor": N_("anchor"),
    "apple": N_("apple"),
    "bell": N_("bell"),
    "boot": N_("boot"),
    "cat": N_("cat"),
    "compass": N_("compass"),
    "crown": N_("crown"),
    "drum": N_("drum"),
    "feather": N_("feather"),
    "fish": N_("fish"),
    "flag": N_("flag"),
    "key": N_("key"),
    "kite": N_("kite"),
    "lantern": N_("lantern"),
    "medal": N_("medal"),
    "moon": N_("moon"),
    "mushroom": N_("mushroom"),
    "owl": N_("owl"),
    "rocket": N_("rocket"),
    "shield": N_("shield"),
    "ship": N_("ship"),
    "star": N_("star"),
    "sun": N_("sun"),
    "tent": N_("tent"),
    "tower": N_("tower"),
    "trumpet": N_("trumpet"),
    "umbrella": N_("umbrella"),
}


class Face(NamedTuple):
    """A card, as the view for a template."""

    design: str  # "_" for a free cell
    dots: int
    is_marked: bool = False

    @property
    def template(self) -> str:
        return "marshal-gap" if self.design == "_" else "marshal-card"

    @property
    def name(self) -> Text:
        return Text(DESIGN_NAMES[self.design])

    @property
    def dots_in_words(self) -> Text:
        return counted("{count} dot", "{count} dots", self.dots)


def faces(names: Iterable[str]) -> tuple[Face, ...]:
    """Return cards by their designs. `_` is a free cell, and a `!` marks a card."""
    designs = ((name.rstrip("!"), name.endswith("!")) for name in names)
    return tuple(Face(design, COPIES.get(design, 0), is_marked) for design, is_marked in designs)


def cards_to_come(arrangement: "Arrangement", _advice: Advice | None = None) -> tuple[Face, ...]:
    return tuple(map(arrangement.face, arrangement.open_pile))


def advised_design(advice: Advice) -> str:
    return read_move(advice.move)[0] if advice.move else advice.card


def advised_cells(advice: Advice) -> list[Cell]:
    moves = filter(None, (advice.could_follow, advice.move))
    return [*map(cell_of, advice.marks + advice.in_view), *(read_move(move)[1] for move in moves)]


def lines_in(cells: Collection[Cell]) -> list[tuple[Cell, Cell]]:
    """Join cells into rows and columns, each given by its ends. A lone cell is both of its own."""
    lines = []
    for x, y in sorted(cells):
        for dx, dy in ((1, 0), (0, 1)):
            length = next(n for n in count(1) if (x + n * dx, y + n * dy) not in cells) - 1
            if length and (x - dx, y - dy) not in cells:
                lines.append(((x, y), (x + length * dx, y + length * dy)))
        if not any((x + dx, y + dy) in cells for dx, dy in DIRECTIONS):
            lines.append(((x, y), (x, y)))
    return lines


def key_of(cell: Cell) -> str:
    return "{},{}".format(*cell)


def cell_of(key: str) -> Cell:
    x, y = key.split(",")
    return int(x), int(y)


CHOOSE_FIRST = Text(N_("First choose a card."))
_CAN_WIN = Text(N_("This card can win a line!"))


class Turn(NamedTuple):
    """One move, and what came of it."""

    seat: int
    design: str
    cell: Cell
    won: Mapping[Cell, str]  # the card just laid comes first
    drew: bool


class HandCard(NamedTuple):
    design: str
    wins: Mapping[Cell, int] = {}  # with helps: how many cards, on which cells
    remark: Text | None = None  # for while it is chosen


class Holding(NamedTuple):
    """What everyone can see of a player."""

    score: int
    hand_size: int
    open_hand: tuple[str, ...]  # empty unless all cards are open
    last: Turn | None  # if it is one of the recent turns
    mood: Mood
    line: tuple[str, ...]  # the last that they won, which lies on top of their pile


class NearMiss(NamedTuple):
    twins: tuple[Cell, ...]
    in_the_way: tuple[Cell, ...]
    why: Text

    @property
    def crossed_out(self) -> list[tuple[Cell, Cell]]:
        """The cards in the way, or else the twins that touch, each run given by its ends."""
        return lines_in(self.in_the_way or self.twins)


class Arrangement(NamedTuple):
    """What lies where, as far as this screen may know."""

    dots: Mapping[str, int]
    table: Mapping[Cell, str]
    free: tuple[Cell, ...]
    hand: tuple[HandCard, ...]
    face_down: int  # cards of that hand which its owner may not see yet
    holdings: tuple[Holding, ...]
    pile_size: int
    open_pile: tuple[str, ...]  # empty unless all cards are open
    won: Mapping[str, int] | None  # with helps: how many of each design have been won
    recent: tuple[Turn, ...]  # since the viewer's last turn, and at least the last one
    captures: tuple[Turn, ...]  # of the whole game, once it is over
    near_miss: NearMiss | None
    remark: Text | None  # for while no card is chosen

    def face(self, design: str) -> Face:
        return Face(design, self.dots[design])


def arrange(viewpoint: Viewpoint[MarshalView]) -> Arrangement:
    view = viewpoint.view
    last_round = [_turn(events) for events in view.history[-len(view.hands) :]]
    helps, is_over = viewpoint.helps and viewpoint.may_move, view.to_move is None
    recent, holder = _since_the_watchers_turn(view, last_round), _holder(viewpoint)
    hand = () if holder is None else view.hands[holder]
    return Arrangement(
        dots=view.dots,
        table=view.table,
        free=tuple(free_cells(view.table)),
        hand=_helped_hand(view, hand) if helps else tuple(map(HandCard, hand)),
        face_down=0 if view.seat is None else view.hand_sizes[view.seat] - len(view.hand),
        holdings=tuple(_holding(view, seat, recent) for seat in range(len(view.hands))),
        pile_size=view.pile_size,
        open_pile=view.pile,
        won=_won(view) if viewpoint.helps else None,
        recent=recent,
        captures=tuple(turn for turn in map(_turn, view.history) if turn.won) if is_over else (),
        near_miss=None if viewpoint.looking_back else _near_miss(viewpoint, last_round),
        remark=CHOOSE_FIRST if helps and len(view.history) < len(view.hands) else None,
    )


def _holder(viewpoint: Viewpoint[MarshalView]) -> int | None:
    """Find whose hand lies ready to be played. With all cards open, the view does not say."""
    if viewpoint.view.seat is not None:
        return viewpoint.view.seat
    return viewpoint.view.to_move if viewpoint.may_move else min(viewpoint.here, default=None)


def _holding(view: MarshalView, seat: int, recent: Sequence[Turn]) -> Holding:
    last = next((turn for turn in recent if turn.seat == seat), None)
    mood = Mood.GLAD if last and last.won else Mood.SAD if recent and recent[-1].won else Mood.CALM
    open_hand = () if seat == view.seat else view.hands[seat]
    own = (_turn(events) for events in reversed(view.history) if events[0].seat == seat)
    won = next((turn.won for turn in own if turn.won), {})
    line = tuple(won[cell] for cell in sorted(won))
    return Holding(view.scores[seat], view.hand_sizes[seat], open_hand, last, mood, line)


def _won(view: MarshalView) -> dict[str, int]:
    laid = Counter(events[0].design for events in view.history if isinstance(events[0], Laid))
    return dict(laid - Counter(view.table.values()))


def _turn(events: Sequence[Event]) -> Turn:
    laid = next(event for event in events if isinstance(event, Laid))
    won = next((event.cards for event in events if isinstance(event, Won)), {})
    return Turn(laid.seat, laid.design, laid.cell, won, drew=isinstance(events[-1], Drew))


def _since_the_watchers_turn(view: MarshalView, last_round: list[Turn]) -> tuple[Turn, ...]:
    watcher = view.to_move if view.seat is None else view.seat
    own = next((place for place, turn in enumerate(last_round) if turn.seat == watcher), -1)
    return tuple(last_round[own + 1 :] or last_round[-1:])


def _helped_hand(view: MarshalView, hand: Sequence[str]) -> tuple[HandCard, ...]:
    unseen, cards = view.unseen(), []
    for design in hand:
        wins = view.captures(design)
        twins = None if view.seat is None else _twins_to_come(unseen[design])
        cards.append(HandCard(design, wins, _CAN_WIN if wins else twins))
    return tuple(cards)


def _twins_to_come(count: int) -> Text:
    if not count:
        return Text(N_("Nobody else can have its twin."))
    return counted(
        "{count} more card like this could turn up.",
        "{count} more cards like this could turn up.",
        count,
    )


def _near_miss(viewpoint: Viewpoint[MarshalView], last_round: list[Turn]) -> NearMiss | None:
    """Return a person's last near miss. It lasts while robots answer, unless they win a line."""
    table = dict(viewpoint.view.table)
    for turn in reversed(last_round):
        if turn.won:
            return None
        if turn.seat in viewpoint.people:
            break
        del table[turn.cell]
    else:
        return None
    miss = near_miss(table, turn.cell, viewpoint.view.capture)
    if miss is None or (viewpoint.may_move and turn.seat != viewpoint.view.seat):
        return None
    blocked = N_("The marked card is in the way.")
    why = blocked if miss.in_the_way else N_("Twins need a card between them to win.")
    return NearMiss(tuple(sorted(miss.twins)), tuple(sorted(miss.in_the_way)), Text(why))


class Place(StrEnum):
    TABLE = "table"
    WON = "won"
    HAND = "hand"
    UNSEEN = "unseen"


def whereabouts(cards: Arrangement) -> dict[str, list[Place]]:
    """List each design, the commonest first. With helps, say where each of its copies is."""
    designs = sorted(cards.dots, key=lambda design: (-cards.dots[design], design))
    if cards.won is None:
        return {design: [] for design in designs}
    lying, held = Counter(cards.table.values()), Counter(card.design for card in cards.hand)
    places = {}
    for design in designs:
        seen = [Place.TABLE] * lying[design] + [Place.WON] * cards.won.get(design, 0)
        seen += [Place.HAND] * held[design]
        places[design] = seen + [Place.UNSEEN] * (cards.dots[design] - len(seen))
    return places


def sketch(view: MarshalView, move: str, marks: Collection[str]) -> Sketch:
    """Return the rows of cards round a move and the marked cells. With no marks, mark the move."""
    design, laid = read_move(move)
    table, marked = {**view.table, laid: design}, set(map(cell_of, marks)) or {laid}
    near = [(x, y) for x, y in table if abs(x - laid[0]) <= 2 and abs(y - laid[1]) <= 1]
    xs, ys = (range(min(axis), max(axis) + 1) for axis in zip(*near, *marked, strict=True))
    return tuple(
        tuple(
            Face(table.get((x, y), "_"), view.dots.get(table.get((x, y), ""), 0), (x, y) in marked)
            for x in xs
        )
        for y in ys
    )


class WonCard(NamedTuple):
    design: str
    dots: int
    place: int  # in its line


def winnings(arrangement: Arrangement, seat: int) -> Winnings:
    """Return a seat's captures. They need no count, since the scores were never a secret."""

    def line(won: Mapping[Cell, str]) -> tuple[WonCard, ...]:
        designs = enumerate(won[cell] for cell in sorted(won))
        return tuple(WonCard(each, arrangement.dots[each], place) for place, each in designs)

    return Winnings(tuple(line(turn.won) for turn in arrangement.captures if turn.seat == seat))
