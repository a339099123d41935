"""What follows from the finished games. It is worked out anew only after a change."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from cardtable._levels import LEVELS
from cardtable._play.family import fairness
from cardtable._play.family.finishes import Finish, Performance, finishes
from cardtable._play.family.people import People
from cardtable._play.family.standings import Standing, standings
from cardtable._play.store.library import Library
from cardtable._play.store.summary import Summary

if TYPE_CHECKING:
    from cardtable._bots import Search

_DIGEST = "records"
_EDITION = 1  # raise it whenever the rules for records or the digest's shape change
_LATEST = 40  # games, which is more than an evening has


class Form:
    """How everyone stands at one moment."""

    def __init__(self, digest: dict[str, Any]) -> None:
        self._digest = digest

    def standings(self, person_id: str) -> dict[str, Standing]:
        """Give a person's record in each game that they have played."""
        games = self._digest["standings"].get(person_id, {})
        return {game: Standing.read(entries) for game, entries in games.items()}

    def robot_for(self, game: str, person_id: str) -> str:
        return str(self._digest["robots"].get(fairness.key(game, person_id), LEVELS[0]))

    def head_start(self, game: str, players: Sequence[str], deck_size: int) -> list[int]:
        return fairness.head_start(self._digest["margins"], game, players, deck_size)

    def latest(self) -> list[Finish]:
        """List the last games, the earliest first."""
        rows = map(Finish._make, self._digest["latest"])
        return [
            row._replace(performances=list(map(Performance._make, row.performances)))
            for row in rows
        ]


class Records:
    def __init__(self, library: Library, people: People) -> None:
        self._library, self.people = library, people

    def form(self) -> Form:
        catalogue, before = self._library.catalogue, self._depends_on()
        digest = catalogue.digest(_DIGEST, before, self._work_out)
        if (after := self._depends_on()) != before:  # it has met strangers, and counted them in
            catalogue.digest(_DIGEST, after, lambda _summaries: digest)
        return Form(digest)

    def accuracies(self, standing: Standing) -> list[int]:
        """List the figures that are known of the latest games, the earliest first."""
        from cardtable._play.family.accuracy import Accuracies

        known = Accuracies(self._library.documents)
        figures = (known.of(game_id, seat) for game_id, _save_id, seat in standing.latest)
        return [figure for figure in figures if figure is not None]

    def measure_one(self, standing: Standing) -> "Search[bool]":
        """Find the accuracy of the latest game that lacks one. Tell whether there was any."""
        from cardtable._play.family.accuracy import Accuracies

        known = Accuracies(self._library.documents)
        for game_id, save_id, seat in reversed(standing.latest):
            if known.is_known(game_id, seat):
                continue
            save = self._library.load_if_readable(save_id)
            if save and save.record.id == game_id:
                yield from known.measure(save.record, seat)
                return True
        return False

    def _depends_on(self) -> str:
        return f"{_EDITION} {self.people.roster().who_is_who()}"

    def _work_out(self, summaries: Sequence[Summary]) -> dict[str, object]:
        self.people.meet(summary.players for summary in summaries)
        games = finishes(summaries, self.people.roster())
        return {
            "standings": {
                person: {game: asdict(standing) for game, standing in each.items()}
                for person, each in standings(games).items()
            },
            "robots": fairness.suited_robots(games),
            "margins": fairness.margins(games),
            "latest": games[-_LATEST:],
        }
