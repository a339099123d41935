"""Computer players, hints and verdicts. They get the view of the seat that is on, and no more."""

from collections.abc import Mapping
from random import Random

from cardtable._bots import marshal, squelettos
from cardtable._bots.protocol import Hint, Players, Search, Verdict, finish
from cardtable._rules.protocol import View
from cardtable._rules.refusal import AnyGame, IllegalMove

__all__ = ["Hint", "Search", "Verdict", "choose", "finish", "hint", "judge"]

_PLAYERS: Mapping[str, Players] = {"marshal": marshal, "squelettos": squelettos}


def choose(game: str, view: View, level: str, seed: int) -> Search[str]:
    players = _PLAYERS[game]
    levels = {"easy": players.easy, "medium": players.medium, "hard": players.hard}
    if level not in levels:
        raise ValueError(f"The level must be easy, medium or hard, not {level!r}.")
    return (yield from levels[level](view, _dice(view, seed)))


def hint(game: str, view: View, seed: int) -> Search[Hint]:
    move = yield from choose(game, view, "hard", seed)
    return (yield from _PLAYERS[game].explain(view, move))


def judge(game: str, view: View, played: str, seed: int) -> Search[Verdict]:
    rng = _dice(view, seed)
    if played not in view.legal_moves():
        raise IllegalMove(AnyGame.NOT_A_MOVE, move=played)
    return (yield from _PLAYERS[game].judge(view, played, rng))


def _dice(view: View, seed: int) -> Random:
    """Make the chances for one decision, so that one seed can serve a whole game."""
    if view.to_move is None:
        raise IllegalMove(AnyGame.GAME_OVER)
    if view.seat != view.to_move:
        raise ValueError("Only the view of the seat that is on can be played from.")
    return Random(f"{seed} {len(view.history)}")
