"""The computer players of Squelettos: each flips until a card is a small enough step up."""

from random import Random

from cardtable._bots.protocol import Hint, Search, Verdict
from cardtable._rules.refusal import N_
from cardtable._rules.squelettos.moves import FLIP, KEEP, read_choice
from cardtable._rules.squelettos.scoring import highest
from cardtable._rules.squelettos.view import SquelettosView


def _worth(view: SquelettosView, move: str, reach: int) -> float:
    if move == FLIP:
        return 1 - reach / 4
    verb, card = read_choice(move)
    step = card.value - highest(view.piles[view.seat or 0])
    if verb != KEEP:
        return 0
    return 1.1 - step / 4 if step > 0 else -2


def _stepping(view: SquelettosView, rng: Random, reach: int) -> Search[str]:
    yield
    return max(view.legal_moves(), key=lambda move: (_worth(view, move, reach), rng.random()))


def easy(view: SquelettosView, rng: Random) -> Search[str]:
    return _stepping(view, rng, 5)


def medium(view: SquelettosView, rng: Random) -> Search[str]:
    return _stepping(view, rng, 4)


def hard(view: SquelettosView, rng: Random) -> Search[str]:
    return _stepping(view, rng, 3)


def explain(view: SquelettosView, move: str) -> Search[Hint]:
    yield
    if move == FLIP:
        percent = round(100 * view.bust_chance())
        return Hint(move, N_("The chance of a bust is {percent}%."), {"percent": percent})
    value = read_choice(move)[1].value
    return Hint(move, N_("Choose the {value}."), {"value": value})


def judge(view: SquelettosView, played: str, rng: Random) -> Search[Verdict]:
    better = yield from hard(view, rng)
    cost = _worth(view, better, 3) - _worth(view, played, 3)
    return Verdict(better if cost else played, cost)
