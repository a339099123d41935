"""The stations of each game's path, built from its syllabus and the shipped puzzles."""

import json
import pkgutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache, partial
from typing import NamedTuple
from zlib import crc32

from cardtable._bots import finish
from cardtable._bots.advice import Slip
from cardtable._bots.proofs import Kind, Task
from cardtable._bots.weaknesses import weakness_of
from cardtable._levels import LEVELS, ROBOT_NAMES
from cardtable._play.path import marshal, squelettos
from cardtable._play.path.exercise import CoachJudge, Exercise
from cardtable._play.path.progress import Missed
from cardtable._play.path.syllabus import Entry, Lesson, Robot, Syllabus, Topic
from cardtable._play.protocol import Text
from cardtable._play.table.model import Goal
from cardtable._record import from_json
from cardtable._rules.refusal import N_

SYLLABUSES: Mapping[str, Syllabus] = {
    "marshal": marshal.SYLLABUS,
    "squelettos": squelettos.SYLLABUS,
}
DAILY, PRACTICE, PUZZLES = "day", "practice", "puzzles"  # how ids beside the path begin
HANDFUL = 5  # puzzles at a station
_OF_ITS_OWN_MOTIF = 3
_ROBOTS_ALONE = [Robot(n) for n in range(1, 6)], [Robot(n) for n in range(6, 11)]


class Station(NamedTuple):
    id: str  # progress refers to it
    title: str
    picture: str
    sticker: str = ""
    exercises: Callable[[], Sequence[Exercise]] = tuple
    level: str | None = None  # of the robot to beat there
    weakness: str = ""  # how that robot can be beaten
    chapter: int = 0


class Puzzle(NamedTuple):
    id: str
    task: Task
    motif: str
    difficulty: int
    file: Mapping[str, object]


@cache
def stations_of(game: str) -> tuple[Station, ...]:
    """List a path's stations in order. A game without a syllabus has the robots alone."""
    syllabus = SYLLABUSES.get(game)
    stickers = iter(syllabus.stickers if syllabus else ())
    return tuple(
        _station(game, entry, stickers)._replace(chapter=number)
        for number, chapter in enumerate(syllabus.chapters if syllabus else _ROBOTS_ALONE)
        for entry in chapter
    )


def _station(game: str, entry: Entry, stickers: Iterator[str]) -> Station:
    match entry:
        case Robot(rung):
            level = LEVELS[rung - 1]
            pictures = f"figures/{level}-idle", f"figures/{level}-glad"
            weakness = weakness_of(game, level)
            return Station(level, ROBOT_NAMES[level], *pictures, level=level, weakness=weakness)
        case Lesson():
            art, exercises = next(stickers), partial(_lesson_exercises, entry)
            return Station(entry.id, entry.title, art, art, exercises)
        case Topic():
            art, exercises = next(stickers), partial(_topic_exercises, game, entry)
            return Station(entry.id, entry.title, art, art, exercises)


def _lesson_exercises(lesson: Lesson) -> list[Exercise]:
    first, *asked = lesson.exercises()
    return [replace(first, is_shown=True), *asked]


def _topic_exercises(game: str, topic: Topic) -> list[Exercise]:
    example = [topic.example()] if topic.example else []
    first, *asked = *example, *(exercise_of(game, each) for each in handfuls_of(game)[topic])
    return [replace(first, is_shown=topic.is_shown), *asked]


def basics_of(game: str) -> list[Exercise]:
    """Join the lessons that a newcomer needs: of each, what is shown and one question."""
    entries = SYLLABUSES[game].entries if game in SYLLABUSES else ()
    basics = [entry for entry in entries if isinstance(entry, Lesson) and entry.is_basic]
    return [exercise for lesson in basics for exercise in _lesson_exercises(lesson)[:2]]


def topics_of(game: str) -> list[Topic]:
    entries = SYLLABUSES[game].entries if game in SYLLABUSES else ()
    return [entry for entry in entries if isinstance(entry, Topic)]


# Stations beside the path


def daily(game: str, day: date) -> Station:
    """Return a day's puzzle. The date alone picks it, and none comes twice before all have come."""

    def exercises() -> list[Exercise]:
        mixed = sorted(puzzles_of(game), key=lambda puzzle: crc32(puzzle.id.encode()))
        return [exercise_of(game, mixed[day.toordinal() % len(mixed)])]

    return Station(f"{DAILY}-{day}", N_("Puzzle of the day"), "path/daily", exercises=exercises)


def more_puzzles(game: str, topic: Topic, turn: int = 0) -> Station:
    """Return a handful of one kind of puzzle. Each turn goes on where the last one stopped."""

    def exercises() -> list[Exercise]:
        pool = _on_topic(topic, puzzles_of(game)) if topic.motif else handfuls_of(game)[topic]
        return [exercise_of(game, each) for each in _in_turn(pool, turn)]

    picture = SYLLABUSES[game].picture(topic.kind, topic.motif)
    return Station(f"{PUZZLES}-{topic.id}", topic.title, picture, exercises=exercises)


def practice(game: str, slip: Slip, own: Sequence[Missed] = (), turn: int = 0) -> Station:
    """Return a handful of puzzles against one slip: someone's own misses, then shipped ones."""
    title, picture, motifs = SYLLABUSES[game].practice[slip]

    def exercises() -> list[Exercise]:
        pool = [each for each in puzzles_of(game) if each.motif in motifs.get(each.task.kind, ())]
        asked_again = filter(None, (_asked_again(game, slip, each) for each in own))
        shipped = (exercise_of(game, each) for each in _in_turn(pool, turn))
        return [*asked_again, *shipped][:HANDFUL]

    return Station(f"{PRACTICE}-{slip}", title, picture, exercises=exercises)


def _in_turn(pool: Sequence[Puzzle], turn: int) -> list[Puzzle]:
    places = {(turn * HANDFUL + each) % len(pool) for each in range(HANDFUL)}
    return [pool[place] for place in sorted(places)]


def _asked_again(game: str, slip: Slip, missed: Missed) -> Exercise | None:
    """Set a person's own miss: as a proved puzzle if it is one, or else for the coach to judge."""
    syllabus, (_title, picture, motifs) = SYLLABUSES[game], SYLLABUSES[game].practice[slip]
    with suppress(ValueError):  # a backup may bring any file
        record = from_json(missed)
        before, played = record.rewound(len(record.moves) - 1), record.moves[-1]
        if record.game == game:
            task = finish(syllabus.prover.missed(before.position, played))
            if task and task.kind in motifs:
                return syllabus.puzzle(before, task)
            goal = Goal(picture, Text(N_("This is your own game. Find a better move.")))
            return Exercise(before, goal, CoachJudge(game, played))
    return None


# The shipped puzzles


@cache
def puzzles_of(game: str) -> tuple[Puzzle, ...]:
    """List a game's shipped puzzles, the easiest first."""
    return tuple(
        Puzzle(
            each["id"],
            Task(Kind(each["kind"]), each["goal"]),
            each["motif"],
            each["difficulty"],
            each["file"],
        )
        for each in json.loads(pkgutil.get_data("cardtable", f"puzzles/{game}.json") or b"")
    )


def exercise_of(game: str, puzzle: Puzzle) -> Exercise:
    syllabus = SYLLABUSES[game]
    exercise = syllabus.puzzle(from_json(puzzle.file), puzzle.task)
    picture = syllabus.picture(puzzle.task.kind, puzzle.motif)
    return replace(exercise, goal=exercise.goal._replace(picture=picture))


@cache
def handfuls_of(game: str) -> Mapping[Topic, Sequence[Puzzle]]:
    """Give each topic its easiest puzzles, and then some as hard of the topics before it."""
    topics = topics_of(game)
    unused, handfuls = list(puzzles_of(game)), dict[Topic, list[Puzzle]]()

    def take(puzzles: list[Puzzle]) -> list[Puzzle]:
        for puzzle in puzzles:
            unused.remove(puzzle)
        return puzzles

    for topic in topics:
        own = _on_topic(topic, unused)[:_OF_ITS_OWN_MOTIF] if topic.motif else unused[-HANDFUL:]
        handfuls[topic] = take(own)
    for place, topic in enumerate(topics):
        handful = handfuls[topic]
        while len(handful) < HANDFUL:
            motifs = {(puzzle.task.kind, puzzle.motif) for puzzle in handful}
            met = (each for each in topics[:place] if (each.kind, each.motif) not in motifs)
            if not (old := [puzzle for each in met for puzzle in _on_topic(each, unused)]):
                break
            hardest = handful[_OF_ITS_OWN_MOTIF - 1].difficulty
            handful += take([min(old, key=lambda puzzle: abs(puzzle.difficulty - hardest))])
    return handfuls


def _on_topic(topic: Topic, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    return [each for each in puzzles if each.task.kind is topic.kind and each.motif == topic.motif]
