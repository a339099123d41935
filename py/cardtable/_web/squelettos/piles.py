"""The players' piles: face down, unless helps or a review turn them over."""

from collections.abc import Sequence

from cardtable._rules.squelettos.cards import the_one
from cardtable._rules.squelettos.position import is_closed
from cardtable._rules.squelettos.view import SquelettosView
from cardtable._web.board import Scene
from cardtable._web.dom import Element, clone, enable, label, mark, slot
from cardtable._web.players import picture
from cardtable._web.squelettos.cards import back, face
from cardtable._web.words import _, ngettext, number


def seat_details(scene: Scene[SquelettosView], seat: int, name: str) -> Element:
    view = scene.view
    if all(view.families):
        return _spread(view, seat, face_up=True)
    pile, may_peek = view.piles[seat], seat in scene.peeks
    size = len(pile) + 1
    details = clone("own-small-pile" if may_peek else "small-pile", size=number(size))
    slot(details, "closed").hidden = not is_closed(pile)
    told = [ngettext("{count} card in the pile.", "{count} cards in the pile.", size)]
    if is_closed(pile):
        told.append(_("The series is closed."))
    if may_peek:
        told.append(_("Hold to see the family: {name}", name=name))
        enable(details, not scene.first_look)
    return label(mark(details, peek=seat if may_peek else None, guarded=may_peek), " ".join(told))


def own_pile(scene: Scene[SquelettosView], pictures: Sequence[str]) -> list[Element]:
    """Spread the pile of the viewer, or else of the person who is on."""
    view = scene.view
    seat = view.to_move if view.seat is None else view.seat
    if seat is None or seat not in scene.peeks:
        return []
    pile = _spread(view, seat, face_up=scene.helps)
    if not view.families[seat]:
        pile.firstElementChild.replaceWith(mark(clone("peek-card"), peek=seat, guarded=True))
    return [picture(pictures[seat]), pile]


def _spread(view: SquelettosView, seat: int, *, face_up: bool) -> Element:
    family, pile = view.families[seat], clone("spread-pile")
    pile.append(
        face(the_one(family)) if family else back(of_a_one=True),
        *(face(card) if face_up else back() for card in view.piles[seat]),
    )
    return pile
