"""What follows from the finished games: records, the robot that suits, and head starts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from cardtable._levels import LEVELS
from cardtable._play.family.people import People, seats_of
from cardtable._play.family.roster import Person, Roster
from cardtable._play.store.library import Library
from cardtable._play.store.save import Summary
from cardtable._rules.protocol import HEAD_START_POINTS

_IN_A_ROW = 2  # wins that bring the next robot, and losses that bring the one before
_MARGINS = 15  # the latest games of two players that count for a head start
_FEWEST_MARGINS = 2  # one game may be luck
_SMALLEST_OFFER = 2


class PlayerResult(NamedTuple):
    """How one player did in one game."""

    who: str  # a person's id, or a robot's level
    seat: int
    score: int
    earned: int  # the score without the head start
    won: bool
    helped: bool


class FinishedGame(NamedTuple):
    """A finished game, with its seats given to today's people."""

    id: str
    save_id: str
    game: str
    updated: int
    results: Sequence[PlayerResult]  # of those for whom the game counts
    company: Sequence[str]  # the people who sat down to it, sorted
    share: float  # cards of the deck for each seat, which margins grow with
    practice: bool
    is_challenge: bool
    has_moves: bool  # it was neither played with real cards nor cleared to make room

    @property
    def people(self) -> list[PlayerResult]:
        return [each for each in self.results if each.who not in LEVELS]

    @property
    def strongest_robot(self) -> PlayerResult | None:
        robots = (each for each in self.results if each.who in LEVELS)
        return max(robots, key=lambda each: LEVELS.index(each.who), default=None)


@dataclass(slots=True)
class WinCount:
    """A count of games and wins."""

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

    results: WinCount = field(default_factory=WinCount)
    practice: WinCount = field(default_factory=WinCount)
    best: int | None = None  # without a head start
    against: dict[str, WinCount] = field(default_factory=dict)  # by person's id or robot's level

    def add(self, game: FinishedGame, own: PlayerResult) -> None:
        self.results.add(won=own.won and not game.practice, helped=own.helped)
        if game.practice:
            self.practice.add(won=own.won)
            return
        self.best = own.earned if self.best is None else max(self.best, own.earned)
        beaten = {each.who: own.score > each.score for each in game.people if each is not own}
        if robot := game.strongest_robot:
            beaten[robot.who] = own.won
        for who, won in beaten.items():
            self.against.setdefault(who, WinCount()).add(won=won, helped=own.helped)


class Stats:
    """The finished games, indexed by person."""

    def __init__(self, summaries: Iterable[Summary], roster: Roster) -> None:
        counting = sorted(_each_once(summaries), key=lambda summary: (summary.updated, summary.id))
        tables = [seats_of(summary) for summary in counting]
        owners = {players: roster.at(players) for players in set(tables)}
        self.games = [
            _finished_game(summary, owners[players])
            for summary, players in zip(counting, tables, strict=True)
        ]
        self._results = defaultdict[str, list[tuple[FinishedGame, PlayerResult]]](list)
        for game in self.games:
            for result in game.people:
                self._results[result.who].append((game, result))

    def games_of(self, person_id: str) -> list[FinishedGame]:
        """The games that count for a person, the earliest first."""
        return [game for game, _own in self._results.get(person_id, ())]

    def results_of(self, game: str, person_id: str) -> list[tuple[FinishedGame, PlayerResult]]:
        """A person's games of one kind with their own results, the earliest first. No practice."""
        played = self._results.get(person_id, ())
        return [(each, own) for each, own in played if each.game == game and not each.practice]

    def standings(self, person_id: str) -> dict[str, Standing]:
        """A person's record in each game that they have played."""
        standings = defaultdict[str, Standing](Standing)
        for game, own in self._results.get(person_id, ()):
            standings[game.game].add(game, own)
        return dict(standings)

    def robot_for(self, game: str, person_id: str) -> str:
        """The level of the robot that suits a person."""
        suited, run, in_a_row = 0, None, 0
        for finished, own in self.results_of(game, person_id):
            robot = finished.strongest_robot
            if robot is None or finished.is_challenge:
                continue
            rung, won = LEVELS.index(robot.who), own.score >= robot.score
            run, in_a_row = (rung, won), in_a_row + 1 if run == (rung, won) else 1
            if won and own.earned < robot.earned:  # the head start has made this robot fit
                suited, in_a_row = rung, 0
            elif in_a_row >= _IN_A_ROW:
                suited = min(rung + 1, len(LEVELS) - 1) if won else max(rung - 1, 0)
            else:  # so one brave try against the champion changes nothing
                suited = max(suited, rung) if won else min(suited, rung)
        return LEVELS[suited]

    def head_start(self, game: str, players: Sequence[str], deck_size: int) -> list[int]:
        """What each person usually lacks against the rival who beats them by most.

        It is the median, because that many points would have turned half of those games.
        """

        def points(who: str) -> int:
            behind: dict[str, list[float]] = {rival: [] for rival in players if rival != who}
            for finished, own in self.results_of(game, who):
                for rival in finished.results:
                    if rival.who in behind:
                        behind[rival.who].append((rival.earned - own.earned) / finished.share)
            known = (each[-_MARGINS:] for each in behind.values() if len(each) >= _FEWEST_MARGINS)
            lacking = round(max(map(median, known), default=0) * deck_size / len(players))
            return min(lacking, HEAD_START_POINTS[-1]) if lacking >= _SMALLEST_OFFER else 0

        return [points(who) for who in players]

    def last_head_start(self, game: str, players: Sequence[str]) -> dict[str, int]:
        """The head start in the latest game of a kind that had just these players."""
        for finished, _own in reversed(self.results_of(game, players[0])):
            if {each.who for each in finished.results} == set(players):
                return {each.who: each.score - each.earned for each in finished.results}
        return {}


class Scorebook:
    """Gives the `Stats`, and works them out anew only when the games or the people change."""

    def __init__(self, library: Library, people: People) -> None:
        self.library, self.people = library, people
        self._stats = Stats((), Roster())
        self._made_from: tuple[Sequence[Summary], Roster] | None = None

    def stats(self) -> Stats:
        finished = self.library.finished()
        if (finished, self.people.roster()) != self._made_from:
            self.people.meet_everyone()
            self._made_from = finished, self.people.roster()
            self._stats = Stats(*self._made_from)
        return self._stats


def median(values: Sequence[float]) -> float:
    # The module `statistics` would take longer to import than all of set-up.
    ordered, middle = sorted(values), len(values) // 2
    return (ordered[middle] + ordered[~middle]) / 2


def _each_once(summaries: Iterable[Summary]) -> Iterable[Summary]:
    """Choose one copy of each game by its content alone, so that every device takes the same."""

    def preference(copy: Summary) -> tuple[object, ...]:
        return copy.seen_deal, copy.practice, copy.move_count, copy.scores, repr(copy.players)

    chosen: dict[str, Summary] = {}
    for summary in summaries:
        other = chosen.get(summary.id)
        chosen[summary.id] = min(other, summary, key=preference) if other else summary
    return chosen.values()


def _finished_game(summary: Summary, owners: Sequence[Person | None]) -> FinishedGame:
    results: dict[str, PlayerResult] = {}
    best = max(summary.scores)
    for seat, (owner, player) in enumerate(zip(owners, summary.players, strict=True)):
        who, score = owner.id if owner else player.bot, summary.scores[seat]
        if not who or player.relieved is not None:
            continue
        # Two seats are one player's after a merge, or with two robots of a kind.
        if who not in results or score > results[who].score:
            earned, helped = score - summary.head_start[seat], bool(owner) and player.helped
            results[who] = PlayerResult(who, seat, score, earned, score == best, helped)
    return FinishedGame(
        summary.id,
        summary.save_id,
        summary.game,
        summary.updated,
        results=list(results.values()),
        company=sorted({owner.id for owner in owners if owner}),
        share=max(summary.deck_size, 1) / len(owners),
        practice=summary.seen_deal,
        is_challenge=summary.is_challenge,
        has_moves=summary.move_count > 0 and not summary.cleared,
    )
