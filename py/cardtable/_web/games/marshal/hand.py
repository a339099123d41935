"""The cards in the viewer's hand, and the one that a finger carries."""

from cardtable._play.marshal.arrangement import Arrangement
from cardtable._web.browser.dom import Box, Element, box_of
from cardtable._web.browser.markup import aria, enable, label, mark
from cardtable._web.games.marshal.cards import back, card_name, face
from cardtable._web.games.marshal.gestures import Point


class Hand:
    def __init__(self, root: Element, flights: Element) -> None:
        self.root = root
        self.cards: list[Element] = []
        self.all: list[Element] = []  # with those that lie face down
        self.carried: Element | None = None
        self._flights = flights
        self._designs: list[str] = []

    def draw(self, cards: Arrangement, *, may_move: bool) -> None:
        designs = [card.design for card in cards.hand]
        if designs != self._designs or len(self.all) != len(designs) + cards.face_down:
            self._designs = designs
            self.cards = [_card(design, cards.dots[design]) for design in designs]
            self.all = [*self.cards, *(back() for _ in range(cards.face_down))]
            self.root.replaceChildren(*self.all)
        for card in self.cards:
            enable(card, may_move)

    def show_choice(self, chosen: int | None, pointed_at: int | None) -> None:
        for place, card in enumerate(self.cards):
            aria(mark(card, pointed_at=place == pointed_at), pressed=place == chosen)

    def carry(self, place: int, dots: int, to: Point) -> None:
        if self.carried is None:
            self.carried = mark(face(self._designs[place], dots), carried=True)
            self._flights.append(self.carried)
            mark(self.cards[place], lifted=True)
        self.carried.style.translate = f"{to[0]}px {to[1]}px"

    def let_go(self) -> Box | None:
        """Tell where the carried card was, if there was one."""
        carried, self.carried = self.carried, None
        if carried is None:
            return None
        box = box_of(carried)
        carried.remove()
        for card in self.cards:
            mark(card, lifted=False)
        return box


def _card(design: str, dots: int) -> Element:
    return label(mark(face(design, dots, "hand-card"), hand=design), card_name(design, dots))
