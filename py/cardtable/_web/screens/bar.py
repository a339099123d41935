"""The bar above the table: whose turn it is, and which way the screen faces for them."""

from cardtable._play.sitting import Phase, Sitting
from cardtable._rules import RULEBOOKS
from cardtable._web.dom import Element, control, enable, fill, mark, slot
from cardtable._web.stage import Stage
from cardtable._web.words import _

# How far to turn the screen for each of two, three or four people round a tablet.
_FACING = {2: (0, 180), 3: (0, 90, 270), 4: (0, 90, 180, 270)}


def draw_bar(root: Element, sitting: Sitting, stage: Stage) -> None:
    phase, seat = sitting.phase, _seat_on(sitting)
    if seat is None:
        fill(root, turn=_("The game is over."))
        mark(slot(root, "on"), art="table/trophy")
    else:
        name = stage.players[seat].name
        looking = (
            phase in (Phase.CURTAIN, Phase.FIRST_LOOK)
            and not RULEBOOKS[sitting.record.game].SECRET_EACH_TURN
        )
        turn = _("{name}’s secret", name=name) if looking else _("{name}’s turn", name=name)
        fill(root, turn=turn)
        mark(slot(root, "on"), art=stage.pictures[seat])
    enable(control(root, "undo"), sitting.can_undo)
    enable(control(root, "hint"), phase is Phase.TURN)


def turn_screen(root: Element, sitting: Sitting, stage: Stage) -> None:
    if not (stage.board.can_lie_flat and stage.app.settings.flat):
        mark(root, facing=None)
    elif (seat := _seat_on(sitting)) in sitting.here:
        mark(root, facing=_facing(seat, sitting.here, stage.pictures))


def _seat_on(sitting: Sitting) -> int | None:
    return sitting.view().to_move if sitting.phase is Phase.CATCHING_UP else sitting.waiting_for


def _facing(seat: int, here: list[int], pictures: list[str]) -> int:
    # Counted from a picture, not from a seat, so that nobody has to move for a rematch.
    first = here.index(min(here, key=pictures.__getitem__))
    return _FACING.get(len(here), (0,))[(here.index(seat) - first) % len(here)]
