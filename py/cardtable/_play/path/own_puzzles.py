"""What a person missed in a game comes back as a puzzle of their own."""

from contextlib import suppress
from functools import partial

from cardtable._bots import Search, finish
from cardtable._bots.proofs import Kind, Task
from cardtable._play.path.exercise import Exercise
from cardtable._play.path.progress import Missed
from cardtable._play.path.stations import Station
from cardtable._play.path.syllabus import syllabus_of
from cardtable._play.store.library import DAY
from cardtable._play.table.findings import own_move_count
from cardtable._record import Record, from_json, to_json
from cardtable._rules.refusal import N_

AGES = range(3 * DAY, 30 * DAY)  # in milliseconds, of the games that are looked through
OWN = "own-"  # and the game's id: a station's


def find_missed(record: Record, seat: int) -> Search[Missed | None]:
    """Find the plainest kind of thing that a seat missed, and of that kind the biggest."""
    prover, position = syllabus_of(record.game).prover, record.rewound(0).position
    found: list[tuple[Task, int]] = []
    for count, move in enumerate(record.moves[: own_move_count(record, seat)]):
        if position.to_move == seat and (task := (yield from prover.missed(position, move))):
            found.append((task, count))
        position = position.play(move)
        yield
    if not found:
        return None
    _task, count = min(found, key=lambda each: (list(Kind).index(each[0].kind), -each[0].goal))
    return to_json(record.rewound(count + 1))


def own_station(game: str, game_id: str, missed: Missed) -> Station:
    exercises = partial(_proved_again, game, missed)
    return Station(OWN + game_id, N_("From your own game"), "path/own", exercises=exercises)


def _proved_again(game: str, missed: Missed) -> list[Exercise]:
    """No stored goal is trusted, so a damaged backup cannot set a task that has no solution."""
    syllabus = syllabus_of(game)
    with suppress(ValueError):
        record = from_json(missed)
        before = record.rewound(len(record.moves) - 1)
        if record.game == game and (
            task := finish(syllabus.prover.missed(before.position, record.moves[-1]))
        ):
            return [syllabus.puzzle(before, task)]
    return []
