"""The stations of a game's path, in their order."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import cache, partial
from typing import NamedTuple
from zlib import crc32

from cardtable._bots.proofs import Kind
from cardtable._levels import LEVELS, ROBOT_NAMES
from cardtable._play.games import GAMES
from cardtable._play.path.exercise import Exercise
from cardtable._play.path.puzzles import Puzzle, puzzles_of
from cardtable._play.path.syllabus import Idea, Lesson, Robot, syllabus_of
from cardtable._play.pictures import picture_of
from cardtable._record import from_json
from cardtable._rules.refusal import N_

_NEW, _HANDFUL = 3, 5  # puzzles of a station: with its own motif, and in all


class Station(NamedTuple):
    id: str  # progress refers to it
    title: str
    picture: str
    sticker: str = ""
    exercises: Callable[[], Sequence[Exercise]] = tuple
    level: str | None = None  # of the robot to beat there
    weakness: str = ""  # which is that station's idea


@cache
def stations_of(game: str) -> tuple[Station, ...]:
    if not GAMES[game].syllabus:
        return tuple(_robot(game, level) for level in LEVELS)
    syllabus, handfuls = syllabus_of(game), handfuls_of(game)
    stickers, stations = iter(syllabus.stickers), []
    for entry in syllabus.order:
        match entry:
            case Robot(rung):
                stations.append(_robot(game, LEVELS[rung - 1]))
            case Lesson(name, title):
                lesson = partial(_lesson, entry)
                stations.append(Station(name, title, "path/lesson", next(stickers), lesson))
            case Idea(kind, motif, title):
                name, picture = f"{kind}-{motif or 'hardest'}", syllabus.pictures[kind]
                puzzles = partial(_puzzles, game, handfuls[entry], is_shown=entry.is_shown)
                stations.append(Station(name, title, picture, next(stickers), puzzles))
    return tuple(stations)


def handfuls_of(game: str) -> dict[Idea, list[Puzzle]]:
    """Give each idea its easiest puzzles, and then some as hard of the ideas before it."""
    ideas = [entry for entry in syllabus_of(game).order if isinstance(entry, Idea)]
    unused, handfuls = list(puzzles_of(game)), dict[Idea, list[Puzzle]]()

    def take(puzzles: list[Puzzle]) -> list[Puzzle]:
        for puzzle in puzzles:
            unused.remove(puzzle)
        return puzzles

    for idea in ideas:
        own = _with_motif(idea, unused)[:_NEW] if idea.motif else unused[-_HANDFUL:]
        handfuls[idea] = take(own)
    for place, idea in enumerate(ideas):
        handful = handfuls[idea]
        while len(handful) < _HANDFUL:
            motifs = {(puzzle.task.kind, puzzle.motif) for puzzle in handful}
            met = (each for each in ideas[:place] if (each.kind, each.motif) not in motifs)
            if not (old := [puzzle for each in met for puzzle in _with_motif(each, unused)]):
                break
            hardest = handful[_NEW - 1].difficulty
            handful += take([min(old, key=lambda puzzle: abs(puzzle.difficulty - hardest))])
    return handfuls


def basics_of(game: str) -> Station:
    """Join the lessons that a newcomer needs: of each, what is shown and one question."""
    order = syllabus_of(game).order if GAMES[game].syllabus else ()
    basics = [entry for entry in order if isinstance(entry, Lesson) and entry.is_basic]
    exercises = [exercise for lesson in basics for exercise in _lesson(lesson)[:2]]
    return Station("basics", N_("Show me how"), "path/lesson", exercises=lambda: exercises)


def daily(game: str, day: date) -> Station:
    """The date alone picks it, and none comes twice before all have come."""
    mixed = sorted(puzzles_of(game), key=lambda puzzle: crc32(puzzle.id.encode()))
    exercises = partial(_puzzles, game, [mixed[day.toordinal() % len(mixed)]])
    return Station(f"day-{day}", N_("Puzzle of the day"), "path/daily", exercises=exercises)


def _with_motif(idea: Idea, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    wanted: tuple[Kind, str | None] = idea.kind, idea.motif
    return [puzzle for puzzle in puzzles if (puzzle.task.kind, puzzle.motif) == wanted]


def _robot(game: str, level: str) -> Station:
    station = Station(level, ROBOT_NAMES[level], picture_of(level), f"moods/{level}-glad")
    return station._replace(level=level, weakness=GAMES[game].weaknesses().get(level, ""))


def _lesson(lesson: Lesson) -> list[Exercise]:
    shown, *asked = lesson.exercises()
    return [shown._replace(is_shown=True), *asked]


def _puzzles(game: str, puzzles: Sequence[Puzzle], *, is_shown: bool = False) -> list[Exercise]:
    syllabus = syllabus_of(game)
    first, *rest = (syllabus.puzzle(from_json(each.file), each.task) for each in puzzles)
    return [first._replace(is_shown=is_shown), *rest]
