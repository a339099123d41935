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
class Person:
    person_id: str


@dataclass(frozen=True)
class Learn:
    """The few lessons that a newcomer needs, on the way to somewhere else."""

    game: str
    then: "Route | None" = None  # None: back to the game that is open


@dataclass(frozen=True)
class Path:
    game: str
    person: str = ""  # empty: ask, if there are several
    midway: str = ""  # a station to go on with, if it is unfinished

    @property
    def bookmark(self) -> str:
        """What stands in the place of the open save's id, for a reload to come back to."""
        return f"path/{self.game}/{self.person}/{self.midway}"

    @staticmethod
    def at(bookmark: str) -> "Path | None":
        kind, *parts = bookmark.split("/", 3)
        return Path(*parts) if kind == "path" and len(parts) == 3 else None


@dataclass(frozen=True)
class Station:
    game: str
    person: str
    id: str


@dataclass(frozen=True)
class Onward:
    """Whatever follows the game of a path that is open."""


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
    level: str | None = None  # of another robot to play against


@dataclass(frozen=True)
class PlayOther:
    """The same players, at another game."""

    game: str


@dataclass(frozen=True)
class Podium:
    """The end of the evening that the open game belongs to."""


@dataclass(frozen=True)
class Parting:
    """Where the open game went otherwise than its challenger's."""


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
    | Path
    | Station
    | Onward
    | Resume
    | Join
    | Phones
    | ThisGame
    | LookBack
    | PlayAgain
    | PlayOther
    | PlayOn
    | Person
    | Podium
    | Parting
)
