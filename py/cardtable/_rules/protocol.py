"""What every game offers, and the house rule that all share: the head start."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import zip_longest
from random import Random
from typing import Protocol, Self, TypeAlias


class Onlooker(Enum):
    TABLE = auto()  # sees what lies face up, and no seat's secrets
    ALL_OPEN = auto()  # sees every card, as after the game


Viewer: TypeAlias = int | Onlooker
Deal: TypeAlias = Mapping[str, tuple[str, ...]]  # the shuffled cards, by their key in the file
HouseRules: TypeAlias = Mapping[str, str | bool | tuple[int, ...]]  # the tuple is a head start


@dataclass(frozen=True, slots=True)
class Event:
    """Something that everyone at the table saw a seat do."""

    seat: int


History: TypeAlias = tuple[tuple[Event, ...], ...]  # the events of each move so far


class View(Protocol):
    """A position as one viewer knows it. It holds no card that is hidden from them."""

    @property
    def seat(self) -> int | None:
        """Whose view this is; None for an onlooker's."""

    @property
    def to_move(self) -> int | None: ...

    @property
    def history(self) -> History: ...

    @property
    def head_start(self) -> tuple[int, ...]:
        """The points that each seat had from the deal."""

    def legal_moves(self) -> list[str]:
        """List the moves of the seat that is on, as far as this viewer can know them."""

    def before_drawing(self) -> Self:
        """Leave face down whatever this seat drew with its last move."""


class Position(Protocol):
    """One moment of a game, with all its secrets. It never changes."""

    @property
    def to_move(self) -> int | None: ...

    @property
    def history(self) -> History: ...

    @property
    def showed_new_card(self) -> bool:
        """Whether the last move at once showed a card that nobody at the table could know."""

    def legal_moves(self) -> list[str]: ...

    def play(self, move: str) -> Self:
        """Return the next position, or raise IllegalMove."""

    def scores(self) -> list[int]:
        """List each seat's points, its head start included."""

    def seats_in_play(self) -> list[int]:
        """List the seats that may still get a turn."""

    def view(self, viewer: Viewer) -> View: ...


class Rulebook(Protocol):
    """A game's module in `_rules`."""

    DECKS: Mapping[str, range]  # each deck with the player counts it serves, the default first
    DEAL_KEYS: tuple[str, ...]
    HOUSE_RULES: Mapping[str, tuple[str | bool, ...]]  # each rule's choices, the default first
    SECRET_EACH_TURN: bool  # a hand to hide between turns, or just one look at the start

    def shuffle(self, seats: int, rng: Random, deck: str = ...) -> Deal: ...

    def start(self, seats: int, deal: Deal, rules: HouseRules) -> Position:
        """Lay out a deal under known house rules, or raise BadDeal."""


def default_deck(rulebook: Rulebook) -> str:
    return next(iter(rulebook.DECKS))


def leaders(scores: Sequence[int]) -> list[int]:
    """List the seats with the best score: those who tie share the win."""
    best = max(scores)
    return [seat for seat, score in enumerate(scores) if score == best]


HEAD_START = "head_start"
HEAD_START_POINTS = range(51)


def head_start_under(rules: HouseRules, seats: int) -> tuple[int, ...]:
    points = rules.get(HEAD_START)
    return points if isinstance(points, tuple) else (0,) * seats


def with_head_start(rules: HouseRules, points: Sequence[int]) -> HouseRules:
    """Set the head start. One of all zeros is left out, so that equal rules compare equal."""
    others = {name: choice for name, choice in rules.items() if name != HEAD_START}
    return {**others, HEAD_START: tuple(points)} if any(points) else others


def add_head_start(earned: Iterable[int], head_start: Iterable[int]) -> list[int]:
    return [points + start for points, start in zip_longest(earned, head_start, fillvalue=0)]
