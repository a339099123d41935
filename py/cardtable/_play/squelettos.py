"""What a screen shows of Squelettos, and what its helps say."""

from collections.abc import Collection, Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from cardtable._play.protocol import Advice, Mood, Sketch, Text, Viewpoint, Winnings
from cardtable._rules.refusal import N_
from cardtable._rules.squelettos import (
    BACKGROUNDS,
    CARDS_BY_NAME,
    CLOSING_VALUE,
    FAMILIES,
    FLIP,
    KEEP,
    PUT_OUT,
    Card,
    Flipped,
    Kept,
    PutOut,
    Risk,
    SquelettosView,
    Tally,
    clash,
    highest,
    is_closed,
    tally,
    tally_card,
    the_one,
    write_choice,
)

# Everyone watches the screen in this game, so no help may depend on a family that is not in view.


COLOUR_NAMES = {
    # Translators: this and the next eight colours stand alone, as labels of a family or a
    # background.
    "yellow": N_("yellow"),
    "red": N_("red"),
    "blue": N_("blue"),
    "green": N_("green"),
    "pink": N_("pink"),
    "purple": N_("purple"),
    "teal": N_("teal"),
    "orange": N_("orange"),
    "grey": N_("grey"),
}


class Face(NamedTuple):
    """A card, as the view for a template."""

    card: Card
    is_marked: bool = False

    @property
    def template(self) -> str:
        return "squelettos-card"

    @property
    def family(self) -> Text:
        return Text(COLOUR_NAMES[self.card.family])

    @property
    def value(self) -> int:
        return self.card.value

    @property
    def background(self) -> Text:
        return Text(COLOUR_NAMES[self.card.background])


def faces(names: Iterable[str]) -> tuple[Face, ...]:
    """Return cards by their names. A family's name stands for its 1, and a `!` marks a card."""
    cards = {**CARDS_BY_NAME, **{family: the_one(family) for family in FAMILIES}}
    return tuple(Face(cards[name.rstrip("!")], name.endswith("!")) for name in names)


def cards_to_come(arrangement: "Arrangement", advice: Advice | None = None) -> tuple[Face, ...]:
    marked = ((advice.card,) if advice.card else advice.marks) if advice else ()
    return tuple(Face(card, str(card) in marked) for card in arrangement.open_deck)


class Choice(StrEnum):
    """What a tap on a flipped card would do."""

    KEEP = "keep"
    TOO_LOW = "too-low"
    TOO_EARLY = "too-early"
    PUT_OUT = "put-out"
    STAYS = "stays"


class FlippedCard(NamedTuple):
    card: Card
    move: str
    choice: Choice
    clashes: bool
    points: int | None = None  # with helps: what keeping it would earn


class Pile(NamedTuple):
    cards: tuple[Card | None, ...]  # from its 1; None lies face down
    closed: bool
    mood: Mood
    tallies: tuple[Tally, ...] = ()  # once the game is over


class Score(NamedTuple):
    points: int
    is_whole: bool  # or it leaves out what a secret family earns


class LastMove(NamedTuple):
    seat: int
    verb: str
    card: Card


class Arrangement(NamedTuple):
    """What lies where, as far as this screen may know."""

    deck_size: int
    open_deck: tuple[Card, ...]  # empty unless all cards are open
    may_flip: bool
    bust_chance: float | None  # with helps
    bust_is_certain: bool
    flipped: tuple[FlippedCard, ...]
    bust: str | None  # the background that came twice
    put_out: tuple[Card, ...]
    piles: tuple[Pile, ...]
    piles_are_open: bool
    own: int | None  # whose pile lies spread out before the players
    shows_own: bool  # face up
    score: Score | None  # of that pile, with helps
    glimpsed: Card | None  # the viewer's 1, while the others look away
    tells_family: bool  # someone alone gets no first look, and is told instead
    last: LastMove | None
    remark: Text | None
    plays_alone: bool = False  # with helps: every other series is closed
    explains_chance: bool = False  # at a player's first flip


class Step(NamedTuple):
    """One of the twelve steps of a staircase."""

    value: int
    card: Card | None  # the kept card that stands on it
    is_top: bool
    is_burnt: bool  # it was skipped
    landing: Card | None  # a flipped card that would stand on it
    would_burn: bool  # if the card that was flipped last were kept


class Staircase(NamedTuple):
    """A series from 1 to 12, and what the flipped cards would do to it."""

    steps: tuple[Step, ...]
    top: int
    fallen: tuple[Card, ...]  # kept, though too low
    falling: Card | None  # flipped, and too low


LEAP = 4  # a card this far above the series burns too many steps
CHANCES = 10  # the chance of a bust is drawn as so many cards, some with a skull

_FIND_A_TWELVE = Text(N_("You play on alone. Flip until you find a 12!"))
_TAKE_THE_TWELVE = Text(N_("Keep the 12 to finish!"))
_SKULLS = Text(N_("A skull is a card with the same background: a bust!"))
_VERBS = {Flipped: FLIP, Kept: KEEP, PutOut: PUT_OUT}
_WARNINGS = {Risk.TOO_LOW: Choice.TOO_LOW, Risk.EARLY_CLOSE: Choice.TOO_EARLY}


def arrange(viewpoint: Viewpoint[SquelettosView]) -> Arrangement:
    view, bust = viewpoint.view, clash(viewpoint.view.flipped)
    all_open, may_flip = all(view.families), viewpoint.may_move and FLIP in view.legal_moves()
    viewer = None if viewpoint.glimpse else view.seat
    own = view.to_move if viewer is None else viewer
    # While the last card flies, the table stays as it was. The count will turn the piles over.
    if own is None and len(viewpoint.here) == 1:
        (own,) = viewpoint.here
    are_open = viewpoint.looking_back or (all_open and viewpoint.is_exercise)
    shows_own = viewpoint.helps or viewpoint.is_exercise
    own = own if own in viewpoint.here and (viewpoint.is_exercise or not are_open) else None
    flipped = tuple(_flipped_card(viewpoint, card, bust) for card in view.flipped)
    # With every background on the table, anyone can see what is coming.
    is_told = may_flip and flipped and (viewpoint.helps or len(flipped) == len(BACKGROUNDS))
    chance = view.bust_chance() if is_told else None
    is_first_turn = viewer is not None and not (view.piles[viewer] or flipped)
    is_guided = viewpoint.helps and viewpoint.may_move and not viewpoint.is_exercise
    plays_alone = is_guided and sum(not is_closed(pile) for pile in view.piles) == 1
    explains_chance = is_guided and bool(chance) and _is_first_flip(view)
    remark = _remark(viewpoint, flipped, is_certain=chance == 1)
    suggested = _way_to_the_twelve(flipped) if plays_alone and may_flip else ""
    if plays_alone and (suggested or not remark):
        remark = _TAKE_THE_TWELVE if suggested not in ("", FLIP) else _FIND_A_TWELVE
    elif explains_chance:
        remark = remark or _SKULLS
    return Arrangement(
        deck_size=view.deck_size,
        open_deck=(*view.unflipped, *view.under) if all_open else (),
        may_flip=may_flip,
        bust_chance=chance if viewpoint.helps else None,
        bust_is_certain=chance == 1,
        flipped=flipped,
        bust=bust,
        put_out=view.put_out,
        piles=tuple(
            _pile(viewpoint, seat, face_up=are_open or (seat == own and shows_own))
            for seat in range(len(view.piles))
        ),
        piles_are_open=are_open,
        own=own,
        shows_own=shows_own,
        score=_score(viewpoint, own) if own is not None and viewpoint.helps else None,
        glimpsed=the_one(view.family) if view.family and viewpoint.glimpse else None,
        tells_family=viewpoint.may_move and is_first_turn and not viewpoint.looking_back,
        last=_last_move(view),
        remark=None if viewpoint.looking_back else remark,
        plays_alone=plays_alone,
        explains_chance=explains_chance,
    )


def staircase(cards: Arrangement) -> Staircase | None:
    """Return the series that lies before the players, unless it is face down."""
    if cards.own is None or not cards.shows_own:
        return None
    one, *kept = cards.piles[cards.own].cards
    tallies = tally(FAMILIES[0], filter(None, kept))[1:]
    standing = {1: one} | {each.card.value: each.card for each in tallies if each.stays}
    top = max(standing)
    offered = [each.card for each in cards.flipped if each.points is not None]
    landings = {card.value: card for card in offered if card.value > top}
    latest = offered[-1].value if offered else top
    steps = tuple(
        Step(
            value,
            standing.get(value),
            is_top=value == top,
            is_burnt=value < top and value not in standing,
            landing=landings.get(value),
            would_burn=top < value < latest,
        )
        for value in range(1, CLOSING_VALUE + 1)
    )
    fallen = tuple(each.card for each in tallies if not each.stays)
    return Staircase(steps, top, fallen, offered[-1] if offered and latest <= top else None)


def leaps(cards: Arrangement) -> list[Card]:
    """List the flipped cards that would burn many steps, while there is a safer way."""
    series = staircase(cards)
    if series is None or not cards.may_flip or cards.bust_is_certain:
        return []
    helped = (it.card for it in cards.flipped if it.points is not None and not it.card.closes)
    return [card for card in helped if card.value - series.top >= LEAP]


def invites_a_flip(cards: Arrangement) -> bool:
    """Tell whether there is nothing to keep, or only cards that the helps warn of."""
    good = {each.card for each in cards.flipped if each.choice is Choice.KEEP}
    return cards.may_flip and not cards.bust_is_certain and good <= set(leaps(cards))


def _is_first_flip(view: SquelettosView) -> bool:
    return sum(events[0].seat == view.to_move for events in view.history) == 1


def _way_to_the_twelve(flipped: tuple[FlippedCard, ...]) -> str:
    """Return the one move that loses nothing, or "" if a card other than a 12 would climb."""
    good = [each for each in flipped if each.choice is Choice.KEEP]
    if any(not each.card.closes for each in good):
        return ""
    return good[0].move if good else FLIP


def skulls(chance: float) -> int:
    """Round a chance for its picture, in which only certainty is all or nothing."""
    return (
        round(chance * CHANCES)
        if chance in (0, 1)
        else min(max(round(chance * CHANCES), 1), CHANCES - 1)
    )


def _family_in_view(viewpoint: Viewpoint[SquelettosView], seat: int) -> str | None:
    return None if viewpoint.glimpse else viewpoint.view.families[seat]


def _score(viewpoint: Viewpoint[SquelettosView], seat: int) -> Score:
    family = _family_in_view(viewpoint, seat)
    one, *kept = tally(family or FAMILIES[0], viewpoint.view.piles[seat])
    secret = 0 if family else sum(entry.own_family for entry in kept)
    points = sum(entry.points for entry in (one, *kept)) - secret
    return Score(points + viewpoint.view.head_start[seat], is_whole=family is not None)


def _points_for(viewpoint: Viewpoint[SquelettosView], card: Card) -> int | None:
    seat = viewpoint.view.to_move
    if seat is None or not (viewpoint.helps and viewpoint.may_move):
        return None
    return tally_card(
        _family_in_view(viewpoint, seat), highest(viewpoint.view.piles[seat]), card
    ).points


def _mood(view: SquelettosView, seat: int) -> Mood:
    """Return how a seat takes a bust, or the last turn's end. Everyone has seen both."""
    if clash(view.flipped):
        return Mood.SAD if seat == view.to_move else Mood.GLAD
    ends = (events[0] for events in reversed(view.history))
    last = next((event for event in ends if isinstance(event, Kept | PutOut)), None)
    if last is None or view.flipped:
        return Mood.CALM
    climbed = last.card.value - highest(view.piles[last.seat][:-1]) if isinstance(last, Kept) else 0
    if last.seat == seat:
        return Mood.GLAD if climbed > 0 else Mood.SAD
    return Mood.SAD if climbed == 1 else Mood.CALM


def _flipped_card(
    viewpoint: Viewpoint[SquelettosView], card: Card, bust: str | None
) -> FlippedCard:
    move = write_choice(PUT_OUT if bust else KEEP, card)
    if bust:
        choice = Choice.STAYS if card.closes else Choice.PUT_OUT
    else:
        warns = viewpoint.helps and viewpoint.may_move and move != viewpoint.advice
        risk = viewpoint.view.risk_of_keeping(card) if warns else None
        choice = _WARNINGS[risk] if risk else Choice.KEEP
    points = None if bust else _points_for(viewpoint, card)
    return FlippedCard(card, move, choice, card.background == bust, points)


def _pile(viewpoint: Viewpoint[SquelettosView], seat: int, *, face_up: bool) -> Pile:
    kept, family = viewpoint.view.piles[seat], _family_in_view(viewpoint, seat)
    cards = the_one(family) if family else None, *(card if face_up else None for card in kept)
    tallies = tally(family, kept) if family and viewpoint.view.to_move is None else ()
    return Pile(cards, is_closed(kept), _mood(viewpoint.view, seat), tuple(tallies))


def _last_move(view: SquelettosView) -> LastMove | None:
    event = view.history[-1][0] if view.history else None
    if not isinstance(event, Flipped | Kept | PutOut):
        return None
    return LastMove(event.seat, _VERBS[type(event)], event.card)


def _remark(
    viewpoint: Viewpoint[SquelettosView], flipped: tuple[FlippedCard, ...], *, is_certain: bool
) -> Text | None:
    choices = {each.choice for each in flipped}
    if Choice.PUT_OUT in choices and viewpoint.may_move:
        return Text(N_("Bust! Two backgrounds match. Put a card out."))
    if Choice.PUT_OUT in choices:
        return Text(N_("Bust! Two backgrounds match, so one card must go."))
    if is_certain and Choice.KEEP in choices and not viewpoint.advice:
        return Text(N_("One more flip would be a bust. Keep a card!"))
    if Choice.TOO_EARLY in choices:
        return Text(N_("It is too early to close. Climb on!"))
    if Choice.TOO_LOW in choices:
        return Text(N_("Careful: a card that is too low costs a point."))
    return None


class _Deck(NamedTuple):
    template: str = "squelettos-flip"
    is_marked: bool = True


def sketch(view: SquelettosView, move: str, marks: Collection[str]) -> Sketch:
    """Return a row of the flipped cards, the deck if the move is a flip, and other marked cards."""
    marked = {move.partition(":")[2], *marks}
    names = dict.fromkeys([*map(str, view.flipped), *marks])
    row, flipped = faces(name + "!" * (name in marked) for name in names), len(view.flipped)
    return ((*row[:flipped], *[_Deck()] * (move == FLIP), *row[flipped:]),)


class Stair(NamedTuple):
    """A card on the staircase, with what it earns."""

    card: Card
    family: Text
    value: int
    points: int
    stays: bool
    follows_on: bool
    own_family: bool

    @classmethod
    def of(cls, entry: Tally) -> "Stair":
        card = entry.card
        return cls(card, Text(COLOUR_NAMES[card.family]), card.value, entry.points, *entry[1:])

    @property
    def performance(self) -> bool | str:
        return self.stays or "bust"


def stairs(tallies: Sequence[Tally]) -> Winnings:
    return Winnings(tuple(map(Stair.of, tallies)), tuple(each.points for each in tallies))


def winnings(arrangement: Arrangement, seat: int) -> Winnings:
    return stairs(arrangement.piles[seat].tallies)
