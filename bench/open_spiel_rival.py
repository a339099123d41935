"""OpenSpiel's ISMCTSBot with random rollouts, as a player of our games.

It plays on positions that are re-dealt from its seat's view, through the project's own rules.
"""

from random import Random
from time import process_time
from types import SimpleNamespace
from typing import Self

import numpy as np
import pyspiel
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from cardtable._rules.marshal.view import MarshalView
from cardtable._rules.protocol import Position, View, leaders
from cardtable._rules.squelettos.view import SquelettosView
from games import REDEALS

UCT_C = 1.4
FEWEST_SIMULATIONS = 20
_GAME_TYPE = SimpleNamespace(
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
)
_GAME = SimpleNamespace(get_type=lambda: _GAME_TYPE)


class State:
    """A position with those methods of `pyspiel.State` that the bot calls.

    An action is the index of a legal move, which is the same on every re-deal of one view.
    """

    def __init__(self, position: Position, moves: tuple[str, ...] = ()) -> None:
        self.position = position
        self.moves = moves
        self._legal = position.legal_moves()

    def get_game(self) -> SimpleNamespace:
        return _GAME

    def clone(self) -> Self:
        return type(self)(self.position, self.moves)

    def is_chance_node(self) -> bool:
        return False  # all chance is in the re-deal

    def is_terminal(self) -> bool:
        return self.position.to_move is None

    def current_player(self) -> int | None:
        return self.position.to_move

    def legal_actions(self, _player: int | None = None) -> list[int]:
        return list(range(len(self._legal)))

    def apply_action(self, action: int) -> None:
        self.moves += (self._legal[action],)
        self.position = self.position.play(self._legal[action])
        self._legal = self.position.legal_moves()

    def returns(self) -> list[float]:
        scores = self.position.scores()
        winners = leaders(scores)
        return [(seat in winners) / len(winners) for seat in range(len(scores))]

    def information_state_string(self) -> str:
        """Tell positions apart by what the mover has seen since the search began."""
        assert self.position.to_move is not None
        view = self.position.view(self.position.to_move)
        if isinstance(view, MarshalView):
            return repr((self.moves, sorted(view.hand)))
        assert isinstance(view, SquelettosView)
        return repr((self.moves, view.families, view.flipped, view.under))


class Ismcts:
    """A player that sizes each search to take about so many seconds of CPU time."""

    def __init__(self, game: str, seconds: float) -> None:
        self._redeal = REDEALS[game]
        self._seconds = seconds
        self._seconds_each = 0.002  # a simulation, as the last search measured it

    def __call__(self, view: View, rng: Random) -> str:
        moves = view.legal_moves()
        if len(moves) == 1:
            return moves[0]
        dice = np.random.RandomState(rng.getrandbits(32))
        simulations = max(FEWEST_SIMULATIONS, round(self._seconds / self._seconds_each))
        rollouts = RandomRolloutEvaluator(n_rollouts=1, random_state=dice)
        bot = ISMCTSBot(None, rollouts, UCT_C, simulations, random_state=dice)
        bot.set_resampler(lambda *_: State(self._redeal(view, rng)))
        started = process_time()
        action: int = bot.step(State(self._redeal(view, rng)))
        self._seconds_each = max(process_time() - started, 0.001) / simulations
        return moves[action]
