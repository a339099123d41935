"""The cards in the viewer's hand."""

from cardtable._rules.marshal.view import MarshalView
from cardtable._web.dom import Element, enable, label, mark
from cardtable._web.marshal.cards import back, card_name, face


class Hand:
    def __init__(self, root: Element) -> None:
        self.root = root
        self.cards: list[Element] = []
        self._showing: tuple[object, ...] = ()

    def draw(self, view: MarshalView, *, active: bool) -> None:
        face_down = 0 if view.seat is None else view.hand_sizes[view.seat] - len(view.hand)
        if self._showing != (view.hand, face_down):
            self._showing = view.hand, face_down
            self.cards = [_card(design, view.dots[design]) for design in view.hand]
            self.root.replaceChildren(*self.cards, *(back() for _ in range(face_down)))
        for card in self.cards:
            enable(card, active)

    def show_choice(self, chosen: int | None, pointed_at: int | None) -> None:
        for index, card in enumerate(self.cards):
            card.setAttribute("aria-pressed", str(index == chosen).lower())
            mark(card, pointed_at=index == pointed_at)


def _card(design: str, dots: int) -> Element:
    return label(mark(face(design, dots, "hand-card"), hand=design), card_name(design, dots))
