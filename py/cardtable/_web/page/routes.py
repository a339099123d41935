"""Where a screen can ask to go. `app.py` knows which screen answers each."""

from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True)
class Home:
    focus: str = ""  # a selector


@dataclass(frozen=True)
class SetUp:
    game: str


@dataclass(frozen=True)
class Rules:
    game: str
    back: "Route"


@dataclass(frozen=True)
class Games:
    pass


@dataclass(frozen=True)
class Records:
    pass


@dataclass(frozen=True)
class Learn:
    game: str


@dataclass(frozen=True)
class Resume:
    save_id: str


@dataclass(frozen=True)
class ThisGame:
    """The table of the game that is open, or at its end, the result."""


@dataclass(frozen=True)
class LookBack:
    pass


@dataclass(frozen=True)
class PlayAgain:
    same_deal: bool = False
    level: str | None = None  # no robot plays below it


@dataclass(frozen=True)
class PlayOn:
    move_count: int


@dataclass(frozen=True)
class Join:
    """Scan a code, or answer an invitation that has come as a link."""

    invitation: str = ""


@dataclass(frozen=True)
class Phones:
    """The seats that phones can take, over a game that is just dealt, or else the open one."""

    save_id: str = ""


Route: TypeAlias = (
    Home
    | SetUp
    | Games
    | Rules
    | Records
    | Learn
    | Resume
    | Join
    | Phones
    | ThisGame
    | LookBack
    | PlayAgain
    | PlayOn
)
