"""Easy and medium, who play as people do: they overlook lines, and forget cards."""

from collections import Counter
from random import Random

from cardtable._bots.marshal.beliefs import even_chances
from cardtable._bots.marshal.layout import Lay, Layout, write_lay
from cardtable._bots.marshal.rating import Outlook, rate_lays, tidiest_first
from cardtable._bots.marshal.weights import Weights
from cardtable._bots.protocol import Work
from cardtable._rules.marshal.moves import Won
from cardtable._rules.marshal.view import MarshalView

_EASY_LINKS = 0.77  # the chance of following a line past each card between the twins
_MEDIUM_RECALLS = 0.8  # that a card has been won, and so cannot be in a hand
_MEDIUM_WATCHES = 0.95  # a design that a rival might hold
_COMMON_SENSE = Weights(capture=2, risk=-1.5, threat=0.6, own_side=0.1)


def easy(view: MarshalView, rng: Random) -> Work[str]:
    """Take the biggest line that catches the eye, or else lay any card anywhere."""
    layout = Layout.of(view.table, view.capture)
    yield 1
    captures = layout.captures(view.hand)
    for lay in sorted(captures, key=lambda lay: -len(captures[lay])):
        if rng.random() < _EASY_LINKS ** (len(captures[lay]) - 2):
            return write_lay(lay)
    return write_lay(Lay(rng.choice(sorted(view.hand)), rng.choice(layout.free)))


def medium(view: MarshalView, rng: Random) -> Work[str]:
    """Take lines, set up the next, and guard against the dangers that come to mind."""
    unseen = view.unseen() + Counter(
        design
        for events in view.history
        for event in events
        if isinstance(event, Won)
        for design in event.cards.values()
        if rng.random() > _MEDIUM_RECALLS
    )
    chances = even_chances(unseen, held=sum(view.hand_sizes) - len(view.hand))
    watched = {design: p for design, p in chances.items() if rng.random() < _MEDIUM_WATCHES}
    yield 1
    layout = Layout.of(view.table, view.capture)
    rated = yield from rate_lays(layout, Outlook(view.hand, unseen, watched, _COMMON_SENSE))
    _, lay = (yield from tidiest_first(layout, rated, rng))[0]
    return write_lay(lay)
