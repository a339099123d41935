"""What everyone can see of each Marshal player, and of the last round."""

from collections.abc import Sequence
from typing import NamedTuple

from cardtable._rules.marshal.lines import Table
from cardtable._rules.marshal.moves import Laid, Won
from cardtable._rules.marshal.view import MarshalView
from cardtable._rules.protocol import Event
from cardtable._web.dom import Element, clone, label, slot
from cardtable._web.marshal.cards import design_name, face, named_face
from cardtable._web.words import _, ngettext, number, signed


class Turn(NamedTuple):
    laid: Laid
    won: Table


def turn_of(events: Sequence[Event]) -> Turn:
    laid = next(event for event in events if isinstance(event, Laid))
    return Turn(laid, next((event.cards for event in events if isinstance(event, Won)), {}))


def recent_turns(view: MarshalView) -> list[Turn]:
    """List the turns since the last one of the viewer, or else of the seat that is on."""
    watcher = view.to_move if view.seat is None else view.seat
    turns = [turn_of(events) for events in view.history[-len(view.hands) :]]
    seats = [turn.laid.seat for turn in turns]
    own = seats.index(watcher) if watcher in seats else -1
    return turns[own + 1 :] or turns[-1:]


def seat_details(view: MarshalView, seat: int, last: Turn | None) -> Element:
    score, held = view.scores[seat], view.hand_sizes[seat]
    details = clone("marshal-seat", score=number(score), held=number(held))
    label(slot(details, "score"), ngettext("{count} point", "{count} points", score))
    label(slot(details, "held"), ngettext("{count} card in hand", "{count} cards in hand", held))
    if last:
        design = last.laid.design
        move = clone("marshal-last-move", won=signed(len(last.won)) if last.won else "")
        move.prepend(face(design, view.dots[design]))
        told = _(
            "Last laid: {design}. Cards won: {count}.",
            design=design_name(design),
            count=len(last.won),
        )
        details.append(label(move, told))
    if view.seat is None and view.hands[seat]:  # all cards are open
        hand = clone("marshal-open-hand")
        hand.append(*(named_face(design, view.dots[design]) for design in view.hands[seat]))
        details.append(hand)
    return details
