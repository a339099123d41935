"""The players' piles: face down, unless helps or a review turn them over."""

from cardtable._play.squelettos.arrangement import Arrangement, Pile
from cardtable._play.table.model import Model
from cardtable._web.browser.dom import Element, slot
from cardtable._web.browser.markup import clone, label, mark, picture
from cardtable._web.browser.words import _, ngettext, number
from cardtable._web.games.squelettos.cards import back, face


def seat_details(model: Model[Arrangement], seat: int) -> Element:
    pile, player = model.arrangement.piles[seat], model.seats[seat]
    if model.arrangement.all_open:
        return _spread(pile)
    size = len(pile.cards)
    details = clone("own-small-pile" if player.may_peek else "small-pile", size=number(size))
    slot(details, "closed").hidden = not pile.closed
    told = [ngettext("{count} card in the pile.", "{count} cards in the pile.", size)]
    if pile.closed:
        told.append(_("The series is closed."))
    if player.may_peek:
        told.append(_("Hold to see the family: {name}", name=player.name))
    return label(mark(details, peek=seat if player.may_peek else None), " ".join(told))


def own_pile(model: Model[Arrangement]) -> list[Element]:
    seat = model.arrangement.own
    if seat is None:
        return []
    peek = mark(clone("peek-card"), peek=seat) if model.seats[seat].may_peek else None
    return [picture(model.seats[seat].picture), _spread(model.arrangement.piles[seat], peek)]


def _spread(pile: Pile, peek: Element | None = None) -> Element:
    (one, *kept), spread = pile.cards, clone("spread-pile")
    spread.append(
        face(one) if one else peek or back(of_a_one=True),
        *(face(card) if card else back() for card in kept),
    )
    return spread
