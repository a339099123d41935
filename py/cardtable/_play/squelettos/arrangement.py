"""What a screen shows of Squelettos, and what its helps say.

Everyone watches the screen in this game, so no help may depend on a family that is not in view.
"""

from enum import StrEnum
from typing import NamedTuple

from cardtable._play.protocol import Remark, Scene
from cardtable._rules.refusal import N_
from cardtable._rules.squelettos.cards import CLOSING_VALUE, Card, the_one
from cardtable._rules.squelettos.moves import (
    FLIP,
    KEEP,
    PUT_OUT,
    Flipped,
    Kept,
    PutOut,
    clash,
    write_choice,
)
from cardtable._rules.squelettos.position import is_closed
from cardtable._rules.squelettos.scoring import Tally, tally
from cardtable._rules.squelettos.view import Risk, SquelettosView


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


class Pile(NamedTuple):
    cards: tuple[Card | None, ...]  # from its 1; None lies face down
    closed: bool
    tallies: tuple[Tally, ...] = ()  # once the game is over


class LastMove(NamedTuple):
    seat: int
    verb: str
    card: Card


class Arrangement(NamedTuple):
    deck_size: int
    open_deck: tuple[Card, ...]  # empty unless all cards are open
    may_flip: bool
    bust_chance: float | None  # with helps
    flipped: tuple[FlippedCard, ...]
    bust: str | None  # the background that came twice
    put_out: tuple[Card, ...]
    piles: tuple[Pile, ...]
    all_open: bool
    own: int | None  # whose pile lies spread out before the players
    glimpsed: Card | None  # the viewer's 1, while the others look away
    tells_family: bool  # someone alone gets no first look, and is told instead
    last: LastMove | None
    remark: Remark | None


_VERBS = {Flipped: FLIP, Kept: KEEP, PutOut: PUT_OUT}
_WARNINGS = {Risk.TOO_LOW: Choice.TOO_LOW, Risk.EARLY_CLOSE: Choice.TOO_EARLY}


def arrange(scene: Scene[SquelettosView]) -> Arrangement:
    view, bust = scene.view, clash(scene.view.flipped)
    all_open, may_flip = all(view.families), scene.may_move and FLIP in view.legal_moves()
    viewer = None if scene.glimpse else view.seat
    own = view.to_move if viewer is None else viewer
    own = own if own in scene.here and not all_open else None
    flipped = tuple(_flipped_card(scene, card, bust) for card in view.flipped)
    return Arrangement(
        deck_size=view.deck_size,
        open_deck=(*view.unflipped, *view.under) if all_open else (),
        may_flip=may_flip,
        bust_chance=view.bust_chance() if scene.helps and may_flip and flipped else None,
        flipped=flipped,
        bust=bust,
        put_out=view.put_out,
        piles=tuple(
            _pile(scene, seat, face_up=all_open or (seat == own and scene.helps))
            for seat in range(len(view.piles))
        ),
        all_open=all_open,
        own=own,
        glimpsed=the_one(view.family) if view.family and scene.glimpse else None,
        tells_family=scene.may_move and viewer is not None and not (view.piles[viewer] or flipped),
        last=_last_move(view),
        remark=_remark(scene, flipped),
    )


def _flipped_card(scene: Scene[SquelettosView], card: Card, bust: str | None) -> FlippedCard:
    move = write_choice(PUT_OUT if bust else KEEP, card)
    if bust:
        choice = Choice.STAYS if card.closes else Choice.PUT_OUT
    else:
        warns = scene.helps and scene.may_move and move != scene.advice  # never against advice
        risk = scene.view.risk_of_keeping(card) if warns else None
        choice = _WARNINGS[risk] if risk else Choice.KEEP
    return FlippedCard(card, move, choice, clashes=card.background == bust)


def _pile(scene: Scene[SquelettosView], seat: int, *, face_up: bool) -> Pile:
    kept, family = scene.view.piles[seat], None if scene.glimpse else scene.view.families[seat]
    cards = the_one(family) if family else None, *(card if face_up else None for card in kept)
    tallies = tally(family, kept) if family and scene.view.to_move is None else ()
    return Pile(cards, is_closed(kept), tuple(tallies))


def _last_move(view: SquelettosView) -> LastMove | None:
    event = view.history[-1][0] if view.history else None
    if not isinstance(event, Flipped | Kept | PutOut):
        return None
    return LastMove(event.seat, _VERBS[type(event)], event.card)


def _remark(scene: Scene[SquelettosView], flipped: tuple[FlippedCard, ...]) -> Remark | None:
    choices = {each.choice for each in flipped}
    if Choice.PUT_OUT in choices and scene.may_move:
        return Remark(N_("Bust! Two backgrounds match. Tap a card to put it out."))
    if Choice.PUT_OUT in choices:
        return Remark(N_("Bust! Two backgrounds match. One card is put out."))
    if Choice.TOO_EARLY in choices:
        early = N_("Careful: keeping the {value} ends your series early.")
        return Remark(early, {"value": CLOSING_VALUE})
    if Choice.TOO_LOW in choices:
        return Remark(N_("Careful: a card that is too low costs a point."))
    return None
