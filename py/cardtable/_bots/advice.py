"""What the coach says and shows. All of it is plain data.

Cards and cells are spelled as in moves: "owl", "2,-1", "7-red-purple".
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, NamedTuple, Self, TypeAlias

# What the marks of a consequence are.
Showing: TypeAlias = Literal[
    "nothing",
    "won",  # the cells that the move wins
    "open",  # the line, or the card, that a rival could take next
    "set-up",  # the line, or the card, that the player could take next
    "skipped",  # the cards in the game that the move makes too low
    "busts",  # the cards that could come next and be a bust
    "card",  # the card that the move keeps or puts out; in Marshal, the card laid and its twins
]


class Slip(StrEnum):
    """A kind of costly decision. The path has puzzles for each."""

    LINE_MISSED = "line-missed"
    LINE_LEFT_OPEN = "line-left-open"
    NO_LINE_BUILT = "no-line-built"
    CARD_TOO_LOW = "card-too-low"
    NUMBERS_SKIPPED = "numbers-skipped"
    FLIP_TOO_MANY = "flip-too-many"
    FAMILY_MISSED = "family-missed"
    WRONG_CARD_OUT = "wrong-card-out"
    RIVAL_HELPED = "rival-helped"


@dataclass(frozen=True, slots=True)
class Sentence:
    text: str  # an English template, to be translated and then filled with the details
    details: Mapping[str, int] = field(default_factory=dict)

    @classmethod
    def of(cls, text: str, **known: int) -> Self:
        """Keep those of the known numbers that the text names."""
        return cls(text, {name: n for name, n in known.items() if f"{{{name}}}" in text})


@dataclass(frozen=True, slots=True)
class HintStep:
    says: Sentence
    card: str = ""  # the card to point at, in the hand or among those flipped
    marks: tuple[str, ...] = ()  # the cells of the lines, or the cards, at stake


@dataclass(frozen=True, slots=True)
class Hint:
    move: str
    steps: tuple[HintStep, ...]  # each tells more; the last shows the move and gives the reason


@dataclass(frozen=True, slots=True)
class Verdict:
    better: str  # the move played, if none was clearly better
    cost: float  # in points of lead that the seat could expect
    merit: float = 0  # how far a move with no cost stands out from the other moves


@dataclass(frozen=True, slots=True)
class Consequence:
    """What a move leads to."""

    move: str
    showing: Showing = "nothing"
    marks: tuple[str, ...] = ()
    then: tuple[str, ...] = ()  # the moves that could follow, and take what is marked
    is_after: bool = False  # it is seen on the table that the move leaves, not on the one before
    cards: tuple[str, ...] = ()  # the Squelettos cards that the sentence names
    says: Sentence | None = None  # what is good about a better move, with no word of the other


@dataclass(frozen=True, slots=True)
class Comparison:
    """Why one move is better than another: a fact that holds for only one of the two."""

    says: Sentence | None  # None if the difference lies too many turns ahead for one sentence
    played: Consequence
    better: Consequence
    slip: Slip | None = None


@dataclass(frozen=True, slots=True)
class Mistake:
    move_count: int  # moves made before it
    cost: float
    comparison: Comparison


@dataclass(frozen=True, slots=True)
class BestMove:
    move_count: int
    move: str
    why: HintStep


class Miss(NamedTuple):
    """A costly decision, by what there is to practise."""

    move_count: int
    slip: Slip


class Assessment(NamedTuple):
    """What is worth keeping of how one seat played a game."""

    tally: Mapping[str, int]  # see likeness.py; empty if the seat never had a choice
    misses: tuple[Miss, ...]  # the costliest first


@dataclass(frozen=True, slots=True)
class Report:
    """How one seat played a game."""

    tally: Mapping[str, int]
    mistakes: tuple[Mistake, ...]  # the costliest first
    best: BestMove | None

    def assessment(self) -> Assessment:
        slips = ((each.move_count, each.comparison.slip) for each in self.mistakes)
        return Assessment(self.tally, tuple(Miss(at, slip) for at, slip in slips if slip))
