"""The flipped cards, each a button that keeps it or puts it out."""

from cardtable._rules.squelettos.cards import CLOSING_VALUE, Card
from cardtable._rules.squelettos.moves import KEEP, PUT_OUT, clash, write_choice
from cardtable._rules.squelettos.view import Risk, SquelettosView
from cardtable._web.board import Scene
from cardtable._web.dom import Element, clone, enable, fill, mark, slot
from cardtable._web.squelettos.cards import face
from cardtable._web.words import _


class Flips:
    def __init__(self, root: Element) -> None:
        self._root = root
        self.buttons: dict[Card, Element] = {}
        self.leaving: dict[Card, Element] = {}
        self._looks: dict[Card, tuple[object, ...]] = {}

    def draw(self, scene: Scene[SquelettosView]) -> None:
        """Draw the cards. Those that have gone stay as mere pictures until `sweep`."""
        view = scene.view
        if list(self.buttons) != list(view.flipped[: len(self.buttons)]):
            self.leaving, self.buttons, self._looks = self.buttons, {}, {}
            for button in self.leaving.values():
                mark(button, action=None, move=None)
        for card in view.flipped[len(self.buttons) :]:
            self.buttons[card] = clone("flipped-card")
            self.buttons[card].prepend(face(card))
            self._root.append(self.buttons[card])
        if view.flipped:
            self._root.style.setProperty("--count", len(view.flipped))
        for card in self.buttons:
            self._draw_offer(scene, card)

    def sweep(self) -> None:
        while self.leaving:
            self.leaving.popitem()[1].remove()

    def _draw_offer(self, scene: Scene[SquelettosView], card: Card) -> None:
        button, bust = self.buttons[card], clash(scene.view.flipped)
        move = write_choice(PUT_OUT if bust else KEEP, card)
        warns = scene.helps and scene.active and move != scene.pointing_at  # never against advice
        kind, icon, text = _offer(scene.view, card, warns=warns)
        look = bust, text, scene.active, scene.pointing_at
        if look == self._looks.get(card):
            return
        self._looks[card] = look
        playable = scene.active and kind != "safe"
        fill(button, offer=text)
        mark(slot(button, "icon"), icon=icon)
        mark(button, kind=kind, choice=move, move=move if playable else None, idle=not scene.active)
        mark(button, clash=card.background == bust, pointed_at=move == scene.pointing_at)
        enable(button, playable)


def warning(view: SquelettosView) -> str:
    """Say why keeping one of the flipped cards would be a pity, if it would."""
    risks = {view.risk_of_keeping(card) for card in view.flipped}
    if Risk.EARLY_CLOSE in risks:
        return _("Careful: keeping the {value} ends your series early.", value=CLOSING_VALUE)
    return _("Careful: a card that is too low costs a point.") if Risk.TOO_LOW in risks else ""


def _offer(view: SquelettosView, card: Card, *, warns: bool) -> tuple[str, str, str]:
    """Choose a button's look, icon and words."""
    if clash(view.flipped):
        return ("safe", "lock", _("Stays")) if card.closes else ("put-out", "bin", _("Put out"))
    match view.risk_of_keeping(card) if warns else None:
        case Risk.TOO_LOW:
            return "warn", "warning", _("Too low")
        case Risk.EARLY_CLOSE:
            return "warn", "warning", _("Too early")
    return "keep", "keep", _("Keep")
