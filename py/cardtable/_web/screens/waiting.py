"""What stands in the tray while the table waits for something other than a move."""

from collections.abc import Sequence

from cardtable._play.sitting import Phase
from cardtable._web.dom import Element, clone, find, mark, slot
from cardtable._web.screens.open_game import OpenGame
from cardtable._web.words import _


def draw_waiting(screen: OpenGame, pictures: Sequence[str]) -> bool:
    """Put up the panel for this moment, and tell whether there is something new to do."""
    holder, panel = slot(screen.root, "waiting"), _panel(screen, pictures)
    # A button that skips must stay under the finger, and keep the focus, while moves go by.
    for skips in ("[data-action=skip]", "[data-catching-up]"):
        if panel is not None and panel.matches(skips) and find(holder, skips) is not None:
            return False
    holder.replaceChildren(*([] if panel is None else [panel]))
    return True


def _panel(screen: OpenGame, pictures: Sequence[str]) -> Element | None:
    sitting = screen.sitting
    match sitting.phase, sitting.waiting_for:
        case Phase.SEATING, _seat:
            return clone("waiting-for-seats")
        case Phase.CATCHING_UP, _seat:
            return clone("catching-up")
        case Phase.CURTAIN, int(seat):
            name = sitting.record.players[seat].name
            curtain = clone("curtain", text=_("Only {name} may look", name=name))
            mark(slot(curtain, "picture"), art=pictures[seat])
            return curtain
        case Phase.FIRST_LOOK, _seat:
            return clone("first-look")
        case Phase.COMPUTER, _seat if sitting.only_computers_left and not screen.is_lesson:
            return clone("only-computers")
        case Phase.ELSEWHERE, _seat:
            ways = screen.outbox.buttons()
            ways.append(clone("paste-reply"))
            return ways
    return None
