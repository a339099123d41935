"""Adding up what each person has played and won."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from cardtable._play.family.finishes import Finish, Performance

_FOLLOWED = 20  # games of each kind, for the chart of accuracy


@dataclass(slots=True)
class Results:
    played: int = 0
    won: int = 0
    helped: int = 0  # of the wins

    def add(self, *, won: bool, helped: bool = False) -> None:
        self.played += 1
        self.won += won
        self.helped += won and helped


@dataclass(slots=True)
class Standing:
    """One person's record in one game."""

    results: Results = field(default_factory=Results)
    practice: Results = field(default_factory=Results)
    best: int | None = None
    against: dict[str, Results] = field(default_factory=dict)  # by person's id or robot's level
    latest: list[tuple[str, str, int]] = field(default_factory=list)  # game's id, save's id, seat

    @classmethod
    def read(cls, entries: dict[str, Any]) -> Self:
        """Undo `asdict`."""
        return cls(
            Results(**entries["results"]),
            Results(**entries["practice"]),
            entries["best"],
            {who: Results(**each) for who, each in entries["against"].items()},
            list(map(tuple, entries["latest"])),
        )

    def add(self, finish: Finish, own: Performance) -> None:
        self.results.add(won=own.won and not finish.practice, helped=own.helped)
        if finish.practice:
            self.practice.add(won=own.won)
            return
        self.best = own.score if self.best is None else max(self.best, own.score)
        self.latest = [*self.latest, (finish.id, finish.save_id, own.seat)][-_FOLLOWED:]
        beaten = {each.who: own.score > each.score for each in finish.people if each is not own}
        if robot := finish.strongest_robot:
            beaten[robot.who] = own.won
        for who, won in beaten.items():
            if who not in self.against:
                self.against[who] = Results()
            self.against[who].add(won=won, helped=own.helped)


def standings(finishes: Iterable[Finish]) -> dict[str, dict[str, Standing]]:
    """Add up the games, by person and then by game."""
    found: dict[str, dict[str, Standing]] = {}
    for finish in finishes:
        for each in finish.people:
            games = found.setdefault(each.who, {})
            if finish.game not in games:
                games[finish.game] = Standing()
            games[finish.game].add(finish, each)
    return found


def added_up(each: Iterable[Results]) -> Results:
    rows = [(results.played, results.won, results.helped) for results in each]
    return Results(*map(sum, zip(*rows, strict=True)))
