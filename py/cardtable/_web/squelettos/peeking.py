"""Looking at one's own 1: at the start, and again for as long as the pile is held."""

from collections.abc import Callable, Mapping

from cardtable._rules.squelettos.cards import the_one
from cardtable._rules.squelettos.view import SquelettosView
from cardtable._web.board import Scene
from cardtable._web.dom import DomEvent, Element, clone, closest, data
from cardtable._web.squelettos.cards import colour_name, face
from cardtable._web.stage import Stage
from cardtable._web.words import _

_GLANCE = 2  # seconds, for those who cannot hold: keys and screen readers only click
_TAP = 300  # milliseconds; too short to have seen the card


class Peeking:
    def __init__(self, stage: Stage, root: Element) -> None:
        self._stage = stage
        self._root = root
        self._peeking = False
        self._held_since: float | None = None
        self._first_look = False
        self._peeks: Mapping[int, Callable[[], SquelettosView]] = {}

    def draw(self, scene: Scene[SquelettosView]) -> None:
        if scene.first_look and not self._first_look:
            self._show(scene.view)
        elif self._first_look and not scene.first_look:
            self._root.replaceChildren()
        self._first_look, self._peeks = scene.first_look, scene.peeks

    def tell_family(self, view: SquelettosView) -> str:
        name, family = self._stage.players[view.seat or 0].name, colour_name(str(view.family))
        return _("{name}, your family is {family}.", name=name, family=family)

    def when_pointerdown(self, event: DomEvent) -> None:
        self._held_since = event.timeStamp if self._peek(event) else None

    def when_click(self, event: DomEvent) -> None:
        if not event.detail and self._peek(event):
            self._stage.tasks.later("peek", _GLANCE, self._hide)
        elif self._held_since is not None and event.timeStamp - self._held_since < _TAP:
            self._stage.say(_("Hold to see your family"))

    def when_contextmenu(self, event: DomEvent) -> None:
        if closest(event.target, "[data-peek]") is not None:
            event.preventDefault()  # a long press would open it

    def when_pointerup(self, _event: DomEvent) -> None:
        self._hide()

    when_pointercancel = when_visibilitychange = when_pointerup

    def _peek(self, event: DomEvent) -> bool:
        pile = closest(event.target, "[data-peek]")
        if pile is None or self._first_look or pile.hasAttribute("data-resting"):
            return False
        self._stage.tasks.cancel("peek")
        self._peeking = True
        self._show(self._peeks[int(data(pile, "peek"))]())
        return True

    def _show(self, view: SquelettosView) -> None:
        secret = clone("secret", text=self.tell_family(view))
        secret.prepend(face(the_one(str(view.family))))
        self._root.replaceChildren(secret)

    def _hide(self) -> None:
        if self._peeking and not self._first_look:
            self._root.replaceChildren()
        self._peeking = False
