"""The coach of every game: hints while it is played, and a report when it is over.

The coach uses a fixed seed, so what it says depends on the view alone. That is how a verdict can
know what the hint was.
"""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple, Protocol

from cardtable._bots.advice import BestMove, Comparison, Hint, Mistake, Report, Verdict
from cardtable._bots.search import Search, Work, dice, paced
from cardtable._rules.protocol import View
from cardtable._rules.refusal import AnyGame, IllegalMove

COST_LEFT = 1 / 3  # a second try may still cost this share of what the mistake did


class Players(Protocol):
    """What each game's package in `_bots` offers. The view is that of the seat whose turn it is."""

    def choose(self, view: Any, rung: int, rng: Random) -> Work[str]: ...

    def advise(self, view: Any, rng: Random, only_if: str | None = None) -> Work[str]:
        """Find a hint's move. Once it is sure not to be `only_if`, any other move will do."""

    def explain(self, view: Any, move: str) -> Work[Hint]: ...

    def judge(self, view: Any, played: str, rng: Random) -> Work[Verdict]: ...

    def grades(self, view: Any, played: str) -> Work[list[str]]:
        """Describe a decision for likeness.py, by ratings that hardly search."""

    def compare(self, view: Any, played: str, better: str) -> Work[Comparison]: ...

    def as_watched(self, view: Any) -> View:
        """Leave out the secrets that are not on the screen while the seat chooses."""


class Decision(NamedTuple):
    view: View  # of the seat that was on
    played: str


def hint(players: Players, view: View, *, watched: bool = False) -> Search[Hint]:
    """Advise a move. If others watch, it gives away no secret that the screen does not show."""
    known = players.as_watched(view) if watched else view
    move = yield from paced(players.advise(known, _dice(known)))
    return (yield from _explain(players, view, move))


def judge(players: Players, view: View, played: str) -> Search[Verdict]:
    """Tell what a move cost. A move that a hint would have advised costs nothing."""
    rng = _dice(view)
    if played not in view.legal_moves():
        raise IllegalMove(AnyGame.NOT_A_MOVE, move=played)
    verdict = yield from paced(players.judge(view, played, rng))
    if verdict.cost:
        watched = players.as_watched(view)
        for known in (view,) if watched == view else (view, watched):
            if played == (yield from paced(players.advise(known, _dice(known), only_if=played))):
                return Verdict(played, 0)
    return verdict


def review(players: Players, decisions: Iterable[Decision]) -> Search[Report]:
    """Report on one person's moves in a game. Those that left no choice do not count."""
    judged = []
    for view, played in decisions:
        if len(view.legal_moves()) > 1:
            judged.append(_Judged(view, played, (yield from judge(players, view, played))))

    mistakes = []
    for view, played, verdict in sorted(judged, key=lambda each: -each.verdict.cost):
        if verdict.cost:
            comparison = yield from compare(players, view, played, verdict.better)
            mistakes.append(Mistake(len(view.history), verdict.cost, comparison))

    best = None
    if sound := [each for each in judged if not each.verdict.cost]:
        view, played, _ = max(sound, key=lambda each: each.verdict.merit)
        why = (yield from _explain(players, view, played)).steps[-1]
        best = BestMove(len(view.history), played, why)
    counts = yield from tally(players, [Decision(each.view, each.played) for each in judged])
    return Report(counts, tuple(mistakes), best)


def compare(players: Players, view: View, played: str, better: str) -> Search[Comparison]:
    return paced(players.compare(view, played, better))


def is_better(players: Players, view: View, mistake: Mistake, tried: str) -> Search[bool]:
    """Tell whether a second try, from the view of a mistake, mends most of it."""
    if tried == mistake.comparison.better.move:
        return True
    return (yield from judge(players, view, tried)).cost <= mistake.cost * COST_LEFT


def tally(players: Players, decisions: Iterable[Decision]) -> Search[dict[str, int]]:
    """Count the decisions of each grade. That is all it takes to tell whose play they resemble."""
    counts: Counter[str] = Counter()
    for view, played in decisions:
        if len(view.legal_moves()) > 1:
            counts.update((yield from paced(players.grades(view, played))))
        yield
    return dict(counts)


class _Judged(NamedTuple):
    view: View
    played: str
    verdict: Verdict


def _explain(players: Players, view: View, move: str) -> Search[Hint]:
    return paced(players.explain(players.as_watched(view), move))


def _dice(view: View) -> Random:
    return dice(view, seed=0)
