"""Marshal's computer players: each takes the biggest capture that it notices."""

from random import Random

from cardtable._bots.protocol import Hint, Search, Verdict
from cardtable._rules.marshal.lines import captured
from cardtable._rules.marshal.moves import read_move
from cardtable._rules.marshal.view import MarshalView
from cardtable._rules.refusal import N_


def _won(view: MarshalView, move: str) -> int:
    return len(captured(view.table, *read_move(move), view.capture))


def _greedy(view: MarshalView, rng: Random, attention: float) -> Search[str]:
    rated = []
    for move in view.legal_moves():
        rated.append((_won(view, move) * (rng.random() < attention), rng.random(), move))
        yield
    return max(rated)[-1]


def easy(view: MarshalView, rng: Random) -> Search[str]:
    return _greedy(view, rng, 0.6)


def medium(view: MarshalView, rng: Random) -> Search[str]:
    return _greedy(view, rng, 0.9)


def hard(view: MarshalView, rng: Random) -> Search[str]:
    return _greedy(view, rng, 1)


def explain(view: MarshalView, move: str) -> Search[Hint]:
    yield
    if won := _won(view, move):
        return Hint(move, N_("This wins {count} cards."), {"count": won})
    return Hint(move, N_("No card of yours wins a line now."))


def judge(view: MarshalView, played: str, rng: Random) -> Search[Verdict]:
    better = yield from hard(view, rng)
    cost = _won(view, better) - _won(view, played)
    return Verdict(better if cost else played, cost)
