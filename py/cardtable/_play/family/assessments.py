"""What the coach makes of a person's last games: whom they play like, and what to practise.

Assessing a game takes seconds, so the results are stored. They are only a cache: whatever is
missing, damaged or of another version is worked out anew from the games.
"""

from collections import Counter
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from cardtable._bots import ASSESSMENT_VERSION, Assessment, Miss, Search, Slip, played_like
from cardtable._play.family.stats import Scorebook
from cardtable._play.table.review import assess
from cardtable._record.parsing import compact_json

POOLED = 5  # games that make one estimate
_FOLLOWED = 10  # games over which the estimate is followed


class PlayedGame(NamedTuple):
    key: str  # has the score too, since two copies of a game may have gone differently
    save_id: str
    seat: int


class Assessments:
    """One person's last games of one kind, as they were when this was made."""

    def __init__(self, scorebook: Scorebook, game: str, person_id: str) -> None:
        self._library, self._game = scorebook.library, game
        self._key = f"assessed:{person_id}/{game}"
        self._known = _read(self._library.storage.get_object(self._key))
        self._games = [  # the latest first
            PlayedGame(key, finished.save_id, own.seat)
            for finished, own in reversed(scorebook.stats().results_of(game, person_id))
            if (key := f"{finished.id}:{own.seat}:{own.score}") in self._known or finished.has_moves
        ][:_FOLLOWED]

    def due(self, among: int = _FOLLOWED) -> PlayedGame | None:
        """Return the latest game that is yet to be assessed, among so many."""
        return next((game for game in self._games[:among] if game.key not in self._known), None)

    def assess(self, game: PlayedGame) -> Search[Assessment]:
        save = self._library.load_if_readable(game.save_id)
        yield
        return (yield from assess(save.record, game.seat)) if save else Assessment({}, ())

    def store(self, game: PlayedGame, assessment: Assessment) -> None:
        self._known[game.key] = assessment
        kept = {it.key: self._known[it.key] for it in self._games if it.key in self._known}
        text = compact_json({"version": ASSESSMENT_VERSION, "games": kept})
        self._library.storage.set(self._key, text)

    def rungs(self) -> list[int]:
        """List the rungs at which they have played, today's last, and none twice running."""
        tallies = [each.tally for each in self._assessed()]
        starts = range(max(len(tallies) - POOLED, 0), -1, -1)
        rungs = (played_like(self._game, tallies[start : start + POOLED]) for start in starts)
        return [rung for rung, _same in groupby(rung for rung in rungs if rung is not None)]

    def most_frequent_slip(self) -> Slip | None:
        """Return the slip of the last five games, once they have all been assessed."""
        if self.due(among=POOLED):
            return None
        slips = Counter(miss.slip for each in self._assessed()[:POOLED] for miss in each.misses)
        return max(slips, key=slips.__getitem__, default=None)

    def misses(self, slip: Slip) -> list[tuple[str, int]]:
        """List where they made a slip, as a save's id and the count of moves before it."""
        return [
            (game.save_id, miss.move_count)
            for game, assessment in zip(self._games, self._assessed(), strict=False)
            for miss in assessment.misses
            if miss.slip == slip
        ]

    def _assessed(self) -> list[Assessment]:
        """The assessments of the latest games, up to the first that has none."""
        due = self.due()
        done = self._games[: self._games.index(due)] if due else self._games
        return [self._known[game.key] for game in done]


def _read(stored: dict[str, object]) -> dict[str, Assessment]:
    known = {}
    rows = stored.get("games") if stored.get("version") == ASSESSMENT_VERSION else None
    for key, row in rows.items() if isinstance(rows, dict) else ():
        match row:
            case [dict(tally), list(misses)] if all(map(_is_count, tally.values())):
                with suppress(TypeError, ValueError):
                    found = (Miss(count, Slip(slip)) for count, slip in misses if _is_count(count))
                    known[key] = Assessment(tally, tuple(found))
    return known


def _is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 10**6
