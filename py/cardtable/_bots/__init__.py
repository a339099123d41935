"""Computer players, hints and verdicts. They get the view of the seat that is on, and no more."""

from random import Random

from cardtable._bots.effort import paced
from cardtable._bots.protocol import Hint, Players, Search, Verdict, finish
from cardtable._levels import HARD, rung
from cardtable._rules.protocol import View
from cardtable._rules.refusal import AnyGame, IllegalMove

__all__ = ["Hint", "Players", "Search", "Verdict", "choose", "finish", "hint", "judge"]


def choose(players: Players, view: View, level: str, seed: int) -> Search[str]:
    return (yield from paced(players.choose(view, rung(level), _dice(view, seed))))


def hint(players: Players, view: View, seed: int) -> Search[Hint]:
    move = yield from choose(players, view, HARD, seed)
    return (yield from paced(players.explain(view, move)))


def judge(players: Players, view: View, played: str, seed: int) -> Search[Verdict]:
    rng = _dice(view, seed)
    if played not in view.legal_moves():
        raise IllegalMove(AnyGame.NOT_A_MOVE, move=played)
    return (yield from paced(players.judge(view, played, rng)))


def _dice(view: View, seed: int) -> Random:
    """Make the chances for one decision, so that one seed can serve a whole game."""
    if view.to_move is None:
        raise IllegalMove(AnyGame.GAME_OVER)
    if view.seat != view.to_move:
        raise ValueError("Only the view of the seat that is on can be played from.")
    return Random(f"{seed} {len(view.history)}")
