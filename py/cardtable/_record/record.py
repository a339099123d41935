"""A game as it is kept: who plays, the deal, and the moves so far."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from cardtable._rules import RULEBOOKS
from cardtable._rules.protocol import Deal, HouseRules, Position, head_start_under, leaders

FORMAT = "cardtable-game"
VERSION = 1
TOKENS = range(24)  # the pictures that a person can have
REACTIONS = ("heart", "laugh", "wow", "clap", "think", "oops")


@dataclass(frozen=True, slots=True)
class Player:
    """Who has a seat: a person, or a robot at the level `bot`."""

    name: str
    bot: str | None = None
    token: int | None = None
    extras: Mapping[str, object] = field(default_factory=dict, hash=False)
    person: str | None = None  # who this is, whatever their name
    unnamed: bool = False  # the name is only their picture's, in some language
    stand_in: bool = False  # the seat is a person's, who handed it to `bot` in mid-game
    relieved: int | None = None  # the moves made before a computer first moved for this person
    helped: bool = False  # took a hint, or took a move back


@dataclass(frozen=True, slots=True)
class Challenge:
    """A score to beat: someone's finished game on the same deal, against the same robot."""

    challenger: Player
    seat: int
    moves: tuple[str, ...]


class Reaction(NamedTuple):
    """A picture that a player sends along with the latest move."""

    seat: int
    picture: str  # one of REACTIONS


@dataclass(frozen=True, slots=True)
class Record:
    """A game as its file has it, and the position that its moves lead to."""

    id: str
    game: str
    players: tuple[Player, ...]
    rules: HouseRules  # every rule of the game, so that equal rules compare equal
    deal: Deal
    moves: tuple[str, ...]
    position: Position  # what the moves lead to; never written to a file
    practice: bool = False
    extras: Mapping[str, object] = field(default_factory=dict)  # other programs' keys
    seen_deal: bool = False  # someone had seen these cards, so it is practice for all
    hand_overs: int = 0  # of two copies with the same moves, the later has more
    challenge: Challenge | None = None
    invited: int | None = None  # whom this copy was sent to, if not to the one who is on
    reaction: Reaction | None = None  # lasts until the next move

    @property
    def head_start(self) -> tuple[int, ...]:
        return head_start_under(self.rules, len(self.players))

    @property
    def all_seats(self) -> frozenset[int]:
        return frozenset(range(len(self.players)))

    def play(self, move: str) -> Self:
        """Add a move, or raise IllegalMove."""
        position = self.position.play(move)
        return replace(self, position=position, moves=(*self.moves, move), reaction=None)

    def with_player(self, seat: int, player: Player) -> Self:
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def as_seen_deal(self) -> Self:
        """Make it practice for all, because someone knows these cards."""
        return replace(self, practice=True, seen_deal=True)

    def rewound(self, move_count: int) -> Self:
        """Keep only the first so many moves."""
        if not 0 <= move_count <= len(self.moves):
            raise ValueError(f"cannot rewind to move {move_count} of {len(self.moves)}")
        return self._after(self.moves[:move_count])

    def challengers_game(self) -> Self | None:
        """The finished game whose score is to be beaten, if this is a challenge."""
        if self.challenge is None:
            return None
        theirs = self.with_player(self.challenge.seat, self.challenge.challenger)
        return replace(theirs, challenge=None)._after(self.challenge.moves)

    def _after(self, moves: tuple[str, ...]) -> Self:
        position = RULEBOOKS[self.game].start(len(self.players), self.deal, self.rules)
        for move in moves:
            position = position.play(move)
        return replace(self, position=position, moves=moves, reaction=None)

    def winners(self) -> list[int]:
        return leaders(self.position.scores()) if self.position.to_move is None else []

    def continues(self, other: "Record") -> bool:
        """Tell whether this is the other game, at the same move or a later one."""
        return self._start() == other._start() and self.moves[: len(other.moves)] == other.moves

    def _start(self) -> tuple[object, ...]:
        return self.id, self.game, self.rules, self.deal, len(self.players)


# Embeddings, overrides and isolates: a name needs none, and one left open reaches beyond it.
_TURNING = r"[\u202a-\u202e\u2066-\u2069]"
_NEW_PARAGRAPH = r"[\u2028\u2029]"  # ends the isolate that a sentence puts a name in
# Letters, symbols and unassigned code points that fonts draw as nothing.
_INKLESS = (
    r"[\u115f\u1160\u2065\u2800\u3164\uffa0\ufff0-\ufff8\ufffc\U0001d159\U000e0000-\U000e0fff]"
)


def shown_name(name: str) -> str:
    """The name without characters that change the writing direction, or "" if it looks blank."""
    if name.isascii() and name.isalnum():  # as most are, and each move asks
        return name
    shown = re.sub(_NEW_PARAGRAPH, " ", re.sub(_TURNING, "", name)).strip()
    return shown if any(map(_has_ink, shown)) else ""


def _has_ink(character: str) -> bool:
    blank = unicodedata.category(character) in ("Cc", "Cf", "Mn", "Me", "Zs")
    return not blank and not re.match(_INKLESS, character)
