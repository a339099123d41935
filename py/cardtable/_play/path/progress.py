"""What is stored of each person's way along each path, and how two copies of it merge."""

import json
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import reduce
from typing import Any, NamedTuple, TypeAlias, TypeVar

from cardtable._play.family.people import People, Person
from cardtable._play.store.documents import Document, union
from cardtable._play.store.library import Library
from cardtable._record import BadFile, GameFileError
from cardtable._record.parsing import typed, wrong_value

T = TypeVar("T")

MOST_STARS = 3
_VERSION = 2

Missed: TypeAlias = Mapping[str, object]  # a game file whose last move missed something


class Skill(StrEnum):
    """An idea that needs no more teaching once someone has shown that they know it."""

    DEMONSTRATION = "demonstration"  # they have seen the game's
    TURN = "turn"  # how one goes; in Squelettos, by small steps
    LINE = "line"
    OPEN_LINE = "open-line"
    DOTS = "dots"
    TOO_LOW = "too-low"
    FAMILY = "family"
    BUST = "bust"
    TWELVE = "twelve"

    @property
    def met(self) -> str:
        """What is stored among the skills once the finger has shown this one."""
        return f"met-{self}"


# By the id of the lesson.
TAUGHT: Mapping[str, Skill] = {
    "the-line": Skill.LINE,
    "both-ends": Skill.TURN,
    "the-dots": Skill.DOTS,
    "the-block": Skill.OPEN_LINE,
    "rising": Skill.TOO_LOW,
    "next-number": Skill.TURN,
    "family": Skill.FAMILY,
    "bust": Skill.BUST,
    "twelve": Skill.TWELVE,
}


class Place(NamedTuple):
    """Where someone is within a station. Of two places, the greater is further on."""

    round: int = 0  # goes up each time that a finished station is begun again
    solved: int = 0  # exercises in this round
    slips: tuple[int, ...] = ()  # the exercises that took a hint or a wrong move
    moves: tuple[str, ...] = ()  # made so far in the next exercise


class Progress(NamedTuple):
    """One person's progress in one game. The fields are the stored keys."""

    stars: Mapping[str, int] = {}  # by station: the best so far
    entered: Mapping[str, int] = {}  # by station: higher for one that was entered later
    stops: Mapping[str, Place] = {}  # by station
    duels: Mapping[str, str] = {}  # by the id of a game against a robot: its station
    results: Mapping[str, int] = {}  # by the same id: its stars, once its result has been seen
    missed: Mapping[str, Missed | None] = {}  # by "SLIP/GAME_ID/MOVE"; None once it is solved
    beaten: frozenset[str] = frozenset()  # robots' levels, from games on the path or off it
    skills: frozenset[str] = frozenset()  # that they have shown in play


def merged(one: Progress, other: Progress) -> Progress:
    """Join two copies. Neither their order nor any clock changes the result."""
    return Progress(
        stars=union(one.stars, other.stars, max),
        entered=union(one.entered, other.entered, max),
        stops=union(one.stops, other.stops, max),
        duels=union(one.duels, other.duels, max),
        results=union(one.results, other.results, max),
        missed=union(one.missed, other.missed, _still_to_ask),
        beaten=one.beaten | other.beaten,
        skills=one.skills | other.skills,
    )


def _still_to_ask(one: Missed | None, other: Missed | None) -> Missed | None:
    if one is None or other is None:
        return None
    return min(one, other, key=lambda file: json.dumps(file, sort_keys=True))


def _read(stored: dict[str, Any]) -> dict[str, Progress]:
    if (version := typed("version", stored.get("version", _VERSION), int)) > _VERSION:
        raise GameFileError(BadFile.NEWER_VERSION, version=version)
    return _table(stored, "trails", _progress)


def _progress(key: str, value: object) -> Progress:
    stored = typed(key, value, dict)
    return Progress(
        stars=_table(stored, "stars", _stars),
        entered=_table(stored, "entered", _count),
        stops=_table(stored, "stops", _place),
        duels=_table(stored, "duels", _text),
        results=_table(stored, "results", _stars),
        missed=_table(stored, "missed", _missed),
        beaten=frozenset(_items("beaten", stored.get("beaten", []), _text)),
        skills=frozenset(_items("skills", stored.get("skills", []), _text)),
    )


def _table(stored: dict[str, Any], key: str, read: Callable[[str, object], T]) -> dict[str, T]:
    return {name: read(key, row) for name, row in typed(key, stored.get(key, {}), dict).items()}


def _items(key: str, value: object, read: Callable[[str, object], T]) -> tuple[T, ...]:
    return tuple(read(key, item) for item in typed(key, value, list))


def _text(key: str, value: object) -> str:
    return typed(key, value, str)


def _count(key: str, value: object) -> int:
    return max(0, typed(key, value, int))


def _stars(key: str, value: object) -> int:
    return min(_count(key, value), MOST_STARS)


def _missed(key: str, value: object) -> Missed | None:
    return None if value is None else typed(key, value, dict)


def _place(key: str, value: object) -> Place:
    match value:
        case [number, solved, slips, moves]:
            return Place(
                _count(key, number),
                _count(key, solved),
                _items(key, slips, _count),
                _items(key, moves, _text),
            )
    raise wrong_value(key, value)


def _write(everyone: Mapping[str, Progress]) -> dict[str, object]:
    def written(progress: Progress) -> dict[str, object]:
        fields = progress._asdict().items()
        return {key: sorted(it) if isinstance(it, frozenset) else it for key, it in fields if it}

    return {"version": _VERSION, "trails": {key: written(it) for key, it in everyone.items()}}


# By "PERSON/GAME".
PROGRESS: Document[Mapping[str, Progress]] = Document(
    "progress", _read, _write, merge=lambda ours, theirs: union(ours, theirs, merged)
)


class Learner:
    """One person's stored progress in one game. It needs none of the path's lessons or robots."""

    def __init__(self, library: Library, people: People, person: Person, game: str) -> None:
        self._library, self._people = library, people
        self.person, self.game = person, game

    def skills(self) -> frozenset[str]:
        """Return the skills that they have shown, in a game or by passing a lesson."""
        progress = self._progress()
        return progress.skills | {it for lesson, it in TAUGHT.items() if progress.stars.get(lesson)}

    def add_skills(self, *skills: str) -> None:
        self._add(Progress(skills=frozenset(skills)))

    def _progress(self) -> Progress:
        """Join their own progress with that of whoever has been merged into them."""
        everyone = self._library.documents.get(PROGRESS)
        keys = (f"{each}/{self.game}" for each in self._people.ids_of(self.person.id))
        return reduce(merged, (everyone[key] for key in keys if key in everyone), Progress())

    def _own_progress(self) -> Progress:
        everyone = self._library.documents.get(PROGRESS)
        return everyone.get(f"{self.person.id}/{self.game}", Progress())

    def _add(self, news: Progress) -> None:
        own = self._own_progress()
        if (more := merged(own, news)) != own:
            self._put(more)

    def _put(self, progress: Progress) -> None:
        documents, key = self._library.documents, f"{self.person.id}/{self.game}"
        documents.put(PROGRESS, {**documents.get(PROGRESS), key: progress})
