"""What is drawn over Marshal's table to explain it: the last round, advice, a near miss."""

from collections.abc import Sequence

from cardtable._rules.marshal.lines import NearMiss
from cardtable._rules.marshal.moves import read_move
from cardtable._rules.marshal.view import MarshalView
from cardtable._web.board import Scene
from cardtable._web.dom import mark
from cardtable._web.marshal.cards import face
from cardtable._web.marshal.grid import Grid
from cardtable._web.marshal.seats import Turn
from cardtable._web.players import picture
from cardtable._web.words import _


def mark_turns(
    grid: Grid, view: MarshalView, turns: Sequence[Turn], pictures: Sequence[str], *, fresh: bool
) -> None:
    grid.clear("ghosts", "last-round")
    for laid, won in turns:
        for cell in won.keys() - view.table.keys():
            grid.add_ghost(cell, face(won[cell], view.dots[won[cell]]))
        badge = mark(picture(pictures[laid.seat]), arriving=fresh and laid is turns[-1].laid)
        grid.add_mark(laid.cell, "laid", badge, layer="last-round")


def mark_advice(grid: Grid, scene: Scene[MarshalView], chosen: str | None) -> int | None:
    """Show the advised move. Until its card is chosen, return that card's place in the hand."""
    view = scene.view
    if scene.instead_of:
        played, cell = read_move(scene.instead_of)
        grid.add_mark(cell, "mistake", face(played, view.dots[played]))
    if not scene.pointing_at:
        return None
    best, cell = read_move(scene.pointing_at)
    card_first = scene.active and chosen != best
    grid.add_mark(cell, "advice" if card_first else "pointer", face(best, view.dots[best]))
    return view.hand.index(best) if card_first else None


def mark_near_miss(grid: Grid, miss: NearMiss) -> str:
    """Mark twins that won nothing, and say why."""
    for cell in miss.twins:
        grid.add_mark(cell, "twin")
    for cell in miss.in_the_way:
        grid.add_mark(cell, "in-the-way")
    if miss.in_the_way:
        return _("Twins win only on the two ends. The marked card is in the way.")
    return _("Twins need a card between them to win.")
