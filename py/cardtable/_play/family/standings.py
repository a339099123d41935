"""The family's records. They are worked out from the saved games, and never stored."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from cardtable._levels import LEVELS
from cardtable._play.store.summary import Summary
from cardtable._record import Player

WINS_TO_MOVE_UP = 3


@dataclass(slots=True)
class Results:
    played: int = 0
    won: int = 0

    def add(self, *, won: bool) -> None:
        self.played += 1
        self.won += won


@dataclass(slots=True)
class Standing:
    """One name's record in one game."""

    player: Player
    game: str
    results: Results = field(default_factory=Results)
    best: int | None = None
    against: dict[str, Results] = field(default_factory=dict)  # by level
    practice: Results = field(default_factory=Results)


class _Finish(NamedTuple):
    summary: Summary
    seat: int

    @property
    def key(self) -> tuple[str, str]:
        return self.summary.players[self.seat].name.strip().casefold(), self.summary.game

    @property
    def won(self) -> bool:
        return self.seat in self.summary.winners()


def standings(summaries: Iterable[Summary]) -> list[Standing]:
    found: dict[tuple[str, str], Standing] = {}
    for finish in _latest_first(summaries):
        summary, seat = finish
        standing = found.setdefault(finish.key, Standing(summary.players[seat], summary.game))
        if summary.practice:
            standing.practice.add(won=finish.won)
            continue
        standing.results.add(won=finish.won)
        if standing.best is None or summary.scores[seat] > standing.best:
            standing.best = summary.scores[seat]
        if level := _level_of(summary):
            standing.against.setdefault(level, Results()).add(won=finish.won)
    return [found[key] for key in sorted(found)]


def next_level(summaries: Iterable[Summary], game: Summary) -> str | None:
    """Name the level to offer after this game, if its winner keeps beating the present one."""
    level = _level_of(game)
    if level is None or level == LEVELS[-1] or game.practice:
        return None
    earlier = _latest_first(
        summary
        for summary in summaries
        if summary.updated <= game.updated and not summary.practice and _level_of(summary) == level
    )
    finishes = list(earlier)
    for person in _latest_first([game]):
        last = [finish.won for finish in finishes if finish.key == person.key][:WINS_TO_MOVE_UP]
        if sum(last) == WINS_TO_MOVE_UP:
            return LEVELS[LEVELS.index(level) + 1]
    return None


def _latest_first(summaries: Iterable[Summary]) -> Iterator[_Finish]:
    for summary in sorted(summaries, key=lambda summary: -summary.updated):
        if summary.to_move is None:
            people = (seat for seat, player in enumerate(summary.players) if not player.bot)
            yield from (_Finish(summary, seat) for seat in people)


def _level_of(summary: Summary) -> str | None:
    """Name the strongest computer that played the whole game."""
    players = (each for seat, each in enumerate(summary.players) if seat not in summary.stand_ins)
    return max((each.bot for each in players if each.bot), key=LEVELS.index, default=None)
