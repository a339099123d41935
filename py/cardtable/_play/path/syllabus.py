"""What a game brings to its path. Its edition names the module that has a `SYLLABUS`."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from cardtable._bots.proofs import Kind, Prover, Task
from cardtable._play.games import GAMES
from cardtable._play.path.exercise import Exercise
from cardtable._play.path.judges import Proof
from cardtable._play.protocol import Remark, counted
from cardtable._play.table.model import Goal
from cardtable._record import Record


class Lesson(NamedTuple):
    id: str  # progress refers to it
    title: str
    exercises: Callable[[], Sequence[Exercise]]  # the first is shown, and the others are asked
    is_basic: bool = False  # nobody can play a game without it


class Idea(NamedTuple):
    """A handful of puzzles that brings in one motif."""

    kind: Kind
    motif: str | None  # None: the hardest puzzles that no other station has
    title: str
    is_shown: bool = False  # no lesson has taught the kind, so the first puzzle does


class Robot(NamedTuple):
    rung: int


class Praise(NamedTuple):
    remark: Remark
    cards: tuple[str, ...] = ()  # as a board illustrates them


class Syllabus(NamedTuple):
    order: Sequence[Lesson | Idea | Robot]
    stickers: Sequence[str]  # one picture for each lesson and idea
    prover: Prover
    asks: Mapping[Kind, Callable[[int], Remark]]  # given the goal
    pictures: Mapping[Kind, str]
    praise: Callable[[Any, int], Praise | None]  # of a seat, given the last position
    spell: Callable[[Hashable], str] = str

    def puzzle(self, record: Record, task: Task) -> Exercise:
        return Exercise(
            record,
            Goal(self.pictures[task.kind], self.asks[task.kind](task.goal), task.goal),
            Proof(self.prover, task, rival_pounces=Kind.SAFE in self.asks),
            spell=self.spell,
            defend=self.prover.defend if task.kind is Kind.ENDING else None,
        )


def win_by(goal: int) -> Remark:
    """Ask for an ending, which is the same in every game."""
    return counted(
        "You see all the cards. Win by {count} point.",
        "You see all the cards. Win by {count} points.",
        goal,
    )


def syllabus_of(game: str) -> Syllabus:
    syllabus: Syllabus = import_module(GAMES[game].syllabus).SYLLABUS
    return syllabus
