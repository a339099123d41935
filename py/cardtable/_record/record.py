"""A game as it is kept: who plays, the deal, and the moves so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from cardtable._rules import RULEBOOKS
from cardtable._rules.head_start import head_start_under
from cardtable._rules.protocol import Deal, HouseRules, Position, leaders

FORMAT = "cardtable-game"
VERSION = 1
TOKENS = range(8)


@dataclass(frozen=True, slots=True)
class Player:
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


@dataclass(frozen=True, slots=True)
class Record:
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

    @property
    def head_start(self) -> tuple[int, ...]:
        return head_start_under(self.rules, len(self.players))

    @property
    def all_seats(self) -> frozenset[int]:
        return frozenset(range(len(self.players)))

    def play(self, move: str) -> Self:
        """Add a move, or raise IllegalMove."""
        return replace(self, position=self.position.play(move), moves=(*self.moves, move))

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
        """Replay the finished game that the challenge dares to beat."""
        if self.challenge is None:
            return None
        theirs = self.with_player(self.challenge.seat, self.challenge.challenger)
        return replace(theirs, challenge=None)._after(self.challenge.moves)

    def _after(self, moves: tuple[str, ...]) -> Self:
        position = RULEBOOKS[self.game].start(len(self.players), self.deal, self.rules)
        for move in moves:
            position = position.play(move)
        return replace(self, position=position, moves=moves)

    def winners(self) -> list[int]:
        return leaders(self.position.scores()) if self.position.to_move is None else []

    def continues(self, other: "Record") -> bool:
        """Tell whether this is the other game, at the same move or a later one."""
        return self._start() == other._start() and self.moves[: len(other.moves)] == other.moves

    def _start(self) -> tuple[object, ...]:
        return self.id, self.game, self.rules, self.deal, len(self.players)
