"""All that a screen knows of a game: plain, frozen data that holds no secret of anyone else's."""

from enum import StrEnum
from typing import Generic, NamedTuple, TypeVar, cast

from cardtable._play.protocol import Advice, Text
from cardtable._play.store.sending import Invitation

A = TypeVar("A")
A_co = TypeVar("A_co", covariant=True)


class Phase(StrEnum):
    """What the table is waiting for."""

    SEATING = "seating"  # to be told who plays on this device
    CATCHING_UP = "catching_up"  # to have shown what the others did
    CURTAIN = "curtain"  # for the right person to take the device
    FIRST_LOOK = "first_look"  # for that person to have seen their family
    TURN = "turn"
    COMPUTER = "computer"
    NEARBY = "nearby"  # for a move from another screen at this table
    ELSEWHERE = "elsewhere"  # for a move from another device
    JUDGED = "judged"  # for whoever has tried an exercise to go on, or to try again
    OVER = "over"


class Offer(StrEnum):
    """What a table can have besides its moves."""

    HINT = "hint"
    TAKE_BACK = "take-back"
    SEND = "send"
    PLAYERS = "players"  # their helps, and handing a seat over
    SEATS = "seats"  # who plays on this device
    PHONES = "phones"  # giving a seat a screen of its own
    SKIP = "skip"
    PLAY_AGAIN = "play-again"
    REVIEW = "review"


class Pose(StrEnum):
    """The coach's picture."""

    IDLE = "idle"
    POINT = "point"
    NOD = "nod"
    WINCE = "wince"
    CHEER = "cheer"
    THINK = "think"


class Seat(NamedTuple):
    name: str
    picture: str
    level: str | None = None  # of the robot who plays it now
    is_persons: bool = False  # also while a robot stands in
    here: bool = False  # a person plays it on this device
    helps: bool = False
    may_peek: bool = False
    side: int = 0  # where they sit round a tablet that lies flat, in degrees
    head_start: int = 0
    apart: bool = False  # they play through a screen of their own
    quiet: bool = False  # which does not answer
    reaction: str = ""  # that they sent with their move

    @property
    def letters(self) -> int:
        """How many letters a line needs for the name to fit in two, with its words whole."""
        return max([(len(self.name) + 3) // 2, *map(len, self.name.split())])


class Guidance(NamedTuple):
    remark: Text | None = None
    advice: Advice | None = None
    pose: Pose | None = None  # None: whichever fits


class Goal(NamedTuple):
    """What an exercise asks for, and how the try stands."""

    picture: str
    asks: Text  # the same in words
    points: int = 0  # to win, or to lead by
    cards: tuple[str, ...] = ()  # that the picture is about, as a board illustrates them
    scores: tuple[int, ...] = ()  # if it is a lead
    place: int = 0  # among
    exercises: int = 1
    is_solved: bool = False
    is_missed: bool = False
    halts: bool = False  # nobody moves any more


class Outcome(NamedTuple):
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    practice: bool


class Model(NamedTuple, Generic[A_co]):
    game: str
    seats: tuple[Seat, ...]
    arrangement: A_co  # the game's own account of what lies where
    phase: Phase
    move_count: int
    to_move: int | None
    shown: tuple[str, ...]  # the moves that the arrangement has behind it; fewer in a replay
    on: int | None  # whom the table waits for, in what is shown
    prompt: Text
    why_wait: Text | None  # what to tell whoever tries to move; None if they may
    viewer: int | None = None  # whose secret is in view
    curtain: int | None = None  # who may lift it
    coach: Text | None = None  # it comes before whatever the arrangement has to say
    advice: Advice | None = None
    hint_is_coming: bool = False
    send_to: tuple[int, ...] = ()  # the people on other devices who wait for the game
    invitation: Invitation | None = None  # until it is known who plays here
    offers: frozenset[Offer] = frozenset()  # what this table has
    allowed: frozenset[Offer] = frozenset()  # and what of that would work just now
    outcome: Outcome | None = None
    goal: Goal | None = None
    pose: Pose = Pose.IDLE
    may_speak: bool = True  # the coach may be overheard: no secret is in view, or no rival near

    def of_game(self, kind: type[A]) -> "Model[A]":
        """Return this model with the type of its game's arrangement, which is checked."""
        if not isinstance(self.arrangement, kind):
            raise TypeError(f"{self.game} is not drawn from {kind}")
        return cast("Model[A]", self)

    @property
    def may_move(self) -> bool:
        return self.why_wait is None
