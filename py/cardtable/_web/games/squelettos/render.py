"""Draws the board of Squelettos from its state, and animates its moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from typing import NamedTuple

from cardtable._play.protocol import Advice, Text, counted
from cardtable._play.squelettos import (
    CHANCES,
    COLOUR_NAMES,
    Arrangement,
    Choice,
    Face,
    FlippedCard,
    LastMove,
    Score,
    Step,
    invites_a_flip,
    leaps,
    skulls,
    staircase,
)
from cardtable._play.table.model import Model, Pose, Seat
from cardtable._rules.refusal import N_
from cardtable._rules.squelettos import CLOSING_VALUE, FLIP, KEEP, Card, read_choice
from cardtable._web.browser import motion
from cardtable._web.browser.dom import Box, Element, box_of, find, set_data, slot, the
from cardtable._web.browser.sound import Sound
from cardtable._web.browser.words import _
from cardtable._web.games.stage import Belongings, Item, Items, Stage, card, element

_BACK, _BACK_OF_A_ONE = "squelettos/back", "squelettos/back-one"
_IN_SIGHT = 3  # of the cards put out
_LIFT = 0.15  # seconds
_DANCE = 0.7
_LIFTED = 1.12  # a card's size while it is lifted
# A flipped card's kind, icon and words.
_OFFERS = {
    # Translators: a verb, on a card. At most 9 letters.
    Choice.KEEP: ("keep", "keep", N_("Keep")),
    # Translators: on a card: its number is too small. At most 10 letters.
    Choice.TOO_LOW: ("warn", "warning", N_("Too low")),
    # Translators: on a 12: it would close the series too soon. At most 10 letters.
    Choice.TOO_EARLY: ("warn", "flame", N_("Too early")),
    # Translators: a verb, on a card: remove it from the game. At most 10 letters.
    Choice.PUT_OUT: ("put-out", "bin", N_("Put out")),
    # Translators: on a 12, which cannot be put out. At most 9 letters.
    Choice.STAYS: ("safe", "flag", N_("Stays")),
}


@dataclass
class State:
    """All that the board is drawn from."""

    model: Model[Arrangement]
    peeking: int | None = None  # the seat whose pile is being held

    @property
    def cards(self) -> Arrangement:
        return self.model.arrangement

    @property
    def advice(self) -> Advice:
        return self.model.advice or Advice()

    def stake_of(self, card: Card) -> str | None:
        if str(card) not in self.advice.marks:
            return None
        return "lose" if self.advice.is_warning else "win"


class _Deck(NamedTuple):
    size: int
    is_idle: bool
    shows_skull: bool
    is_certain: bool  # to go bust
    is_pointed: bool
    could_follow: bool

    @property
    def is_empty(self) -> bool:
        return not self.size

    @property
    def told(self) -> Text:
        return counted("{count} card left.", "{count} cards left.", self.size)


class _Chance(NamedTuple):
    share: float
    busts: tuple[str, ...]  # a background for each skull
    safe: range
    twin: str | None  # a background, to show what makes a skull


class _Flipped(NamedTuple):
    face: Face
    kind: str
    choice: str = ""  # the move that it stands for
    move: str | None = None  # the same, while it can be played
    icon: str = ""
    offer: Text | None = None
    points: int | None = None
    top: int | None = None  # of the series, for the card's own small staircase
    falls: bool = False
    performs: str | None = None
    at_stake: str | None = None
    could_follow: bool = False
    is_pointed: bool = False
    beckons: bool = False

    @property
    def is_idle(self) -> bool:
        return self.move is None


class _Bin(NamedTuple):
    faces: tuple[Face, ...]
    told: Text
    wants_a_card: bool


class _Kept(NamedTuple):
    """A card of a pile that is spread out."""

    face: Face | None
    back: str = _BACK
    at_stake: str | None = None
    peek: int | None = None  # the seat, if holding this card shows it

    @property
    def can_peek(self) -> bool:
        return self.peek is not None


class _SmallPile(NamedTuple):
    kept: range
    is_closed: bool
    peek: int | None
    told: Text


class _Stair(NamedTuple):
    step: Step
    kept: _Kept | None
    landing: Face | None
    falling: Face | None
    is_goal: bool

    @property
    def sign(self) -> str | None:
        """A flame or the finish flag, on a step that has no card."""
        if self.kept or self.landing:
            return None
        if self.step.value == CLOSING_VALUE:
            return "path/goal-close"
        return "table/flame" if self.step.would_burn else None


class _OwnPile(NamedTuple):
    """What lies in the tray, besides the steps: the score, and the cards that stand on none."""

    picture: str  # of its owner, unless their seat is beside it
    score: Score | None
    spread: tuple[_Kept, ...] = ()
    fallen: tuple[_Kept, ...] = ()

    @property
    def points(self) -> Text:
        points = self.score.points if self.score else 0
        if self.score and self.score.is_whole:
            return counted("{count} point", "{count} points", points)
        return counted(
            "{count} point, and one more for each card of your family",
            "{count} points, and one more for each card of your family",
            points,
        )


class _Secret(NamedTuple):
    face: Face | None  # None while the others are told to look away
    text: Text
    turn: int  # in degrees, towards its owner


class Renderer:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.root = root = element("squelettos-board")
        stage.area.append(root)
        self._deck_place = slot(root, "deck")
        self.deck = Item[_Deck](self._deck_place, "squelettos-deck")
        self.flipped = Items[Card, _Flipped](slot(root, "flips"), "flipped-card", is_ordered=True)
        self._chance = Item[_Chance](slot(root, "chance"), "bust-chance")
        self._bin = Item[_Bin](slot(root, "bin"), "squelettos-bin")
        self._secret = Item[_Secret](slot(root, "secret"), "secret")
        stage.tray.append(tray := element("squelettos-tray"))
        self._own = Item[_OwnPile](slot(tray, "pile"), "own-pile")
        self._stairs = Items[int, _Stair](slot(tray, "stairs"), "climbed-stair")
        self._has_stairs = False

    def render(self, state: State) -> None:
        model, cards, advice = state.model, state.cards, state.advice
        own, stairs = _own_pile(state)
        self.deck.show(
            _Deck(
                cards.deck_size,
                is_idle=not cards.may_flip,
                shows_skull=cards.bust_is_certain or bool(cards.bust),
                is_certain=cards.bust_is_certain,
                is_pointed=advice.move == FLIP,
                could_follow=advice.could_follow == FLIP,
            )
        )
        set_data(self._deck_place, beckons=invites_a_flip(cards) and not advice.move)
        self._chance.show(_chance(cards))
        top = next((value for value, stair in stairs.items() if stair.step.is_top), None)
        too_far = leaps(cards)
        flipped = {each.card: _flipped(state, each, top, too_far) for each in cards.flipped}
        if advice.could_follow not in ("", FLIP):  # a card that is not on the table yet
            ghost = read_choice(advice.could_follow)[1]
            flipped.setdefault(ghost, _Flipped(Face(ghost), "ghost", could_follow=True))
        if flipped and len(flipped) != len(self.flipped.elements):
            self.flipped.parent.style.setProperty("--count", len(flipped))
        self.flipped.draw(flipped)
        told = counted("{count} card put out", "{count} cards put out", len(cards.put_out))
        out = tuple(map(Face, cards.put_out[-_IN_SIGHT:]))
        self._bin.show(_Bin(out, told, wants_a_card=model.may_move and bool(cards.bust)))
        self._secret.show(self._secret_view(state))
        # The tray keeps its height for as long as anyone here has a staircase.
        has_stairs = top is not None or any(seat.here and seat.helps for seat in model.seats)
        if has_stairs != self._has_stairs:
            self._has_stairs = has_stairs
            set_data(self._stage.tray, stairs=has_stairs)
        self._own.show(own)
        self._stairs.parent.style.setProperty("--top", top or 1)
        self._stairs.draw(stairs)
        belongings = [_belongings(state, seat) for seat in range(len(model.seats))]
        self._stage.draw_seats(belongings, are_open=cards.piles_are_open)
        self._stage.say(*_remark(state))

    def _secret_view(self, state: State) -> _Secret | None:
        one, facing = state.cards.glimpsed, self._stage.facing
        if (index := state.model.viewer if one else state.peeking) is None:
            return None
        seat = state.model.seats[index]
        turn = 0 if facing is None else (seat.side - facing) % 360
        if one:
            return _Secret(Face(one), _family_told(seat, one), turn)
        return _Secret(None, Text(N_("Only {name} may look"), {"name": seat.name}), turn)

    def open_put_out(self, cards: Arrangement) -> None:
        self._stage.dialogs.open(element("put-out", faces=list(map(Face, sorted(cards.put_out)))))

    # The frame that answers a tap. These read no layout, and render nothing.

    def start_moving(self, control: Element) -> None:
        """Lift a flipped card, or turn the deck's top card on its edge."""
        if top := find(control, ".top"):
            motion.animate(top, _LIFT, stays=True, scale=["1", "0 1.15"], translate=["0", "0 -20%"])
        else:
            motion.animate(control, _LIFT, stays=True, scale=["1", str(_LIFTED)])

    def put_back(self, control: Element) -> None:
        if top := find(control, ".top"):
            motion.stop(top)
            motion.animate(top, _LIFT, scale=["0 1.15", "1"], translate=["0 -20%", "0 0"])
        else:
            motion.stop(control)
            motion.animate(control, _LIFT, scale=[str(_LIFTED), "1"])

    # Motion after the drawing.

    def flipped_boxes(self) -> dict[Card, Box]:
        return {each: box_of(the(at, ".card")) for each, at in self.flipped.elements.items()}

    def animate_deal(self, state: State) -> None:
        stage, deck = self._stage, self._upright(box_of(self.deck.element))
        for seat in range(len(state.model.seats)):
            back = element("squelettos-back", back=_BACK_OF_A_ONE)
            stage.flights.fly(back, deck, stage.hand_box(seat), delay=seat * 0.12)

    def animate_move(self, state: State, last: LastMove, before: dict[Card, Box]) -> None:
        """`before` has the flipped cards as they lay before the move."""
        speaker, is_still = self._stage.speaker, motion.is_still()
        if last.verb == FLIP:
            speaker.play(Sound.FLIP)
            if state.cards.bust:
                speaker.play(Sound.BUST, delay=0 if is_still else 0.45)
        else:
            speaker.play(Sound.KEEP if last.verb == KEEP else Sound.PUT_OUT)
        if is_still:
            return
        if last.verb == FLIP:
            self._animate_flip(last)
        else:
            self._animate_choice(state, last, before)
        self._stage.reach_out(last.seat)

    def _animate_flip(self, last: LastMove) -> None:
        motion.stop(the(self.deck.element, ".top"))  # first, since it reads the style too
        button, deck = self.flipped.elements[last.card], self._upright(box_of(self.deck.element))
        end = self._upright(box_of(the(button, ".card")))
        self._stage.flights.fly(copy := card(Face(last.card)), deck, end)
        motion.animate(copy, motion.FLIGHT, transform=["scaleX(0)", "none"])
        motion.hide_for(button, motion.FLIGHT)

    def _animate_choice(self, state: State, last: LastMove, before: dict[Card, Box]) -> None:
        """A kept skeleton dances, and goes to its step or its pile. The rest go under the deck."""
        flights, deck = self._stage.flights, self._upright(box_of(self.deck.element))
        is_kept, place = last.verb == KEEP, None
        if is_kept and state.cards.own == last.seat:
            place = find(self._stage.tray, f'[data-kept="{last.card}"], .spread > :last-child')
        if is_kept and place is None:
            end = self._upright(self._stage.pile_box(last.seat))
        else:
            end = self._upright(box_of(place or self._bin.element))
        for each, box in before.items():
            copy, start = card(Face(each)), self._upright(box)
            if each != last.card:
                flights.fly(copy, start, deck)
                continue
            set_data(the(copy, ".figure"), performs=is_kept)
            falls = place is not None and place.matches(".fallen *")
            flights.fly(set_data(copy, swept=True, falls=falls), start, end, _DANCE * is_kept)
        if place:
            motion.hide_for(place, _DANCE + 0.4)

    def _upright(self, box: Box) -> Box:
        """Return a box with the width that it has for whoever the table faces."""
        return box._replace(width=box.height) if self._stage.facing in (90, 270) else box


def colour_name(colour: str) -> str:
    return _(COLOUR_NAMES[colour])


def _family_told(seat: Seat, one: Card) -> Text:
    details = {"name": seat.name, "family": colour_name(one.family)}
    # Translators: {family} is a colour.
    return Text(N_("{name}, your family: {family}"), details)


def _remark(state: State) -> tuple[Text | None, Pose]:
    cards = state.cards
    if cards.own is not None and cards.tells_family and not cards.remark:
        one = cards.piles[cards.own].cards[0]
        return one and _family_told(state.model.seats[cards.own], one), Pose.IDLE
    if cards.bust and state.model.may_move:
        return cards.remark, Pose.WINCE
    return cards.remark, Pose.POINT if cards.remark else Pose.IDLE


def _chance(cards: Arrangement) -> _Chance | None:
    if cards.bust_chance is None:
        return None
    count = skulls(cards.bust_chance)
    busts = sorted(islice(cycle(each.card.background for each in cards.flipped), count))
    twin = busts[0] if cards.explains_chance else None
    return _Chance(cards.bust_chance, tuple(busts), range(CHANCES - count), twin)


def _flipped(state: State, flipped: FlippedCard, top: int | None, too_far: list[Card]) -> _Flipped:
    (kind, icon, offer), advice, name = _OFFERS[flipped.choice], state.advice, str(flipped.card)
    if flipped.card in too_far and flipped.move != advice.move:
        kind, icon = "warn", "flame"
    elif flipped.card.closes and kind == "keep":
        icon = "flag"
    may_move = state.model.may_move
    shows_steps = top is not None and flipped.points is not None
    return _Flipped(
        Face(flipped.card),
        kind,
        flipped.move,
        flipped.move if may_move and flipped.choice is not Choice.STAYS else None,
        icon,
        Text(offer) if may_move or kind != "keep" else None,
        flipped.points,
        top if shows_steps else None,
        falls=flipped.points is not None and flipped.points < 0,
        performs="bust" if flipped.clashes else None,
        at_stake=state.stake_of(flipped.card),
        could_follow=advice.could_follow.endswith(f":{name}"),
        is_pointed=flipped.move == advice.move if advice.move else name == advice.card,
        beckons=may_move and flipped.choice is Choice.PUT_OUT and not (advice.move or advice.card),
    )


def _spread(state: State, cards: Sequence[Card | None], peek: int | None) -> tuple[_Kept, ...]:
    one, *kept = (
        _Kept(Face(each), at_stake=state.stake_of(each)) if each else _Kept(None) for each in cards
    )
    return (one if one.face else _Kept(None, _BACK_OF_A_ONE, peek=peek), *kept)


def _belongings(state: State, index: int) -> Belongings:
    """Show a pile card by card, since a number would be taken for a score."""
    cards, seat = state.cards, state.model.seats[index]
    pile, held = cards.piles[index], (_BACK_OF_A_ONE,) if seat.level else ()
    if cards.piles_are_open and index != cards.own:
        spread = _OwnPile(seat.picture, None, _spread(state, pile.cards, None))
        return Belongings("spread-pile", spread, pile.mood, held)
    if index == cards.own and _sits_by_the_tray(state):
        return Belongings(mood=pile.mood)
    told = counted("{count} card in the pile.", "{count} cards in the pile.", len(pile.cards))
    peek = index if seat.may_peek else None
    small = _SmallPile(range(len(pile.cards) - 1), pile.closed, peek, told)
    return Belongings("small-pile", small, pile.mood, held)


def _sits_by_the_tray(state: State) -> bool:
    """Tell whether one person plays here, whose seat and tray then need not repeat each other."""
    here = [seat for seat in state.model.seats if seat.here]
    return len(here) == 1 and not here[0].may_peek


def _own_pile(state: State) -> tuple[_OwnPile | None, dict[int, _Stair]]:
    cards = state.cards
    if cards.own is None:
        return None, {}
    seat = state.model.seats[cards.own]
    spread = _spread(state, cards.piles[cards.own].cards, cards.own if seat.may_peek else None)
    picture = "" if _sits_by_the_tray(state) else seat.picture
    if (series := staircase(cards)) is None:
        return _OwnPile(picture, cards.score, spread), {}
    kept = {each.face.card: each for each in spread if each.face}
    one = spread[0]._replace(peek=None)  # too small to hold here; the seat takes that
    stairs = {
        step.value: _Stair(
            step,
            kept[step.card] if step.card else one if step.value == 1 else None,
            landing=Face(step.landing) if step.landing else None,
            falling=Face(series.falling) if series.falling and step.is_top else None,
            is_goal=cards.plays_alone and step.value == CLOSING_VALUE,
        )
        for step in series.steps
    }
    return _OwnPile(
        picture, cards.score, fallen=tuple(kept[each] for each in series.fallen)
    ), stairs
