"""What may be known of a save without opening it."""

from dataclasses import dataclass
from typing import TypeAlias

from cardtable._record import Player
from cardtable._rules.protocol import leaders


@dataclass(frozen=True, slots=True)
class Summary:
    """What lists and records need of a save, without replaying it."""

    save_id: str
    updated: int
    id: str
    game: str
    players: tuple[Player, ...]
    move_count: int
    to_move: int | None
    scores: tuple[int, ...]  # empty until the end, when they are no longer a secret
    practice: bool
    stand_ins: frozenset[int]
    seen_deal: bool = False
    head_start: tuple[int, ...] = ()  # by seat; the scores include it
    deck_size: int = 0
    here: frozenset[int] = frozenset()  # the seats played on this device
    is_challenge: bool = False
    hand_overs: int = 0
    unsent: int = 0  # how many of the last moves someone on another device is waiting for
    cleared: bool = False  # the game is gone, and only this is kept of it

    @property
    def outcome(self) -> tuple[object, ...]:
        """What copies of one finished game have in common."""
        return self.id, self.move_count, self.scores

    def winners(self) -> list[int]:
        return leaders(self.scores) if self.scores else []


@dataclass(frozen=True, slots=True)
class Unreadable:
    """A save that is damaged, or from a newer release. It is left exactly as it is."""

    save_id: str
    is_newer: bool


Entry: TypeAlias = Summary | Unreadable
