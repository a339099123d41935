"""What a person missed in a game comes back as a puzzle of their own."""

from cardtable._bots import Search
from cardtable._bots.proofs import Kind, Task
from cardtable._play.path.progress import Missed
from cardtable._play.path.stations import Station
from cardtable._play.path.syllabus import syllabus_of
from cardtable._record import Record, from_json, to_json
from cardtable._rules.refusal import N_

WAIT = 3 * 24 * 60 * 60 * 1000  # milliseconds from a game to its puzzle
OWN = "own-"  # and the game's id: a station's


def find_missed(record: Record, seat: int) -> Search[Missed | None]:
    """Find the plainest kind of thing that a seat missed, and of that kind the biggest."""
    prover, position = syllabus_of(record.game).prover, record.rewound(0).position
    found: list[tuple[Task, int]] = []
    for count, move in enumerate(record.moves[: record.players[seat].relieved]):
        if position.to_move == seat and (task := (yield from prover.missed(position, move))):
            found.append((task, count))
        position = position.play(move)
        yield
    if not found:
        return None
    task, count = min(found, key=lambda each: (list(Kind).index(each[0].kind), -each[0].goal))
    return Missed(task.kind, task.goal, to_json(record.rewound(count)))


def own_station(game: str, game_id: str, missed: Missed) -> Station | None:
    """Give None for what a damaged backup, or a newer release, has left."""
    try:
        record, task = from_json(missed.file), Task(Kind(missed.kind), missed.goal)
        exercise = syllabus_of(game).puzzle(record, task)
    except (KeyError, ValueError):
        return None
    if record.game != game or record.position.to_move is None:
        return None
    return Station(OWN + game_id, N_("From your own game"), "path/own", "", lambda: [exercise])
