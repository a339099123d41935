"""What the table is waiting for. It follows from the sitting, and is never stored."""

from cardtable._play.table import secrets
from cardtable._play.table.model import Phase
from cardtable._play.table.sitting import NotNow, Sitting
from cardtable._rules.refusal import AnyGame, Cause

_WHY_WAIT = {
    Phase.SEATING: NotNow.SEATING,
    Phase.CATCHING_UP: NotNow.CATCHING_UP,
    Phase.CURTAIN: NotNow.CURTAIN,
    Phase.FIRST_LOOK: NotNow.FIRST_LOOK,
    Phase.TURN: None,
    Phase.JUDGED: NotNow.JUDGED,
    Phase.OVER: AnyGame.GAME_OVER,
}


def phase_of(sitting: Sitting) -> Phase:
    save, to_move = sitting.save, sitting.record.position.to_move
    if save.seats is None:
        return Phase.SEATING
    if save.has_unseen_moves:
        return Phase.CATCHING_UP
    if (goal := sitting.mode.goal(sitting.record)) and goal.halts:
        return Phase.JUDGED
    if to_move is None:
        return Phase.OVER
    if (due := secrets.due_to_look(save)) is not None:
        if due != sitting.uncovered:
            return Phase.CURTAIN
        if secrets.is_glimpsed(save):
            return Phase.FIRST_LOOK
    if save.record.players[to_move].bot:
        return Phase.COMPUTER
    if to_move in save.apart:
        return Phase.NEARBY
    return Phase.TURN if to_move in save.here else Phase.ELSEWHERE


def why_wait(phase: Phase) -> Cause | None:
    """Tell why no person here may move, if none may."""
    return _WHY_WAIT.get(phase, NotNow.NOT_YOUR_TURN)
