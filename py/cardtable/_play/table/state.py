"""The state of an open game, and its mode: what sets an exercise apart from an ordinary game."""

from collections.abc import Collection
from typing import NamedTuple, Protocol
from zlib import crc32

from cardtable._bots import Search, choose, hint
from cardtable._play.games import GAMES
from cardtable._play.protocol import Advice, Text
from cardtable._play.store.save import Save
from cardtable._play.table.commands import AskForHint, GiveHint
from cardtable._play.table.model import Goal, Guidance, Offer
from cardtable._record import Record
from cardtable._rules.protocol import View, Viewer
from cardtable._rules.refusal import N_, Cause

_LONGEST_ID = 64


class NotNow(Cause):
    """Why a command is refused."""

    NOT_YOUR_TURN = N_("It is not your turn yet.")
    SEATING = N_("First say who you are.")
    CATCHING_UP = N_("First see what the others did.")
    BUTTON_FIRST = N_("First tap the big button.")
    TOO_LATE = N_("The game has moved on.")
    MOVED_ON = N_("The game has moved on in another tab.")
    NOT_HERE = N_("You cannot do that in this game.")


class MoveStays(Cause):
    """Why a move cannot be taken back."""

    NO_MOVE = N_("There is no move to take back.")
    NEW_CARD = N_("A new card was seen, so that move stays.")
    SENT = N_("That move was sent, so it stays.")
    SETTLED = N_("It is too late to take that move back.")


class Mode(Protocol):
    """A kind of game at the table."""

    @property
    def offers(self) -> frozenset[Offer]:
        """What the table has, and what follows the end."""

    def pause(self, *, fast: bool) -> float:
        """Give the seconds before each move that nobody here makes."""

    def play(self, record: Record, move: str) -> Record:
        """Make a move, or raise a Refusal."""

    def way_back(self, save: Save) -> int | MoveStays:
        """Count the moves that taking back would leave, or say why there is no way back."""

    def view(self, record: Record, viewer: Viewer) -> View: ...

    def goal(self, record: Record, /) -> Goal | None:
        """Tell what is asked for, if it is anything but winning the game."""

    def answer(self, record: Record, seat: int) -> Search[str]:
        """Find the move of a seat that no person plays."""

    def guidance(self, record: Record, /) -> Guidance:
        """Give what the coach says and shows unasked."""

    def hint(self, record: Record, seat: int, *, watched: bool) -> Search[tuple[Guidance, ...]]:
        """Find a hint's steps. If others watch, none may give a secret away."""


class State(NamedTuple):
    """An open game. Of all this, only the save outlasts a reload."""

    save: Save
    mode: Mode
    uncovered: int | None  # whose secret is on the screen
    hint: AskForHint | GiveHint | None = None
    skipping: bool = False
    quiet: frozenset[int] = frozenset()  # seats whose own screen does not answer

    @property
    def record(self) -> Record:
        return self.save.record

    @property
    def only_robots_left(self) -> bool:
        return set(self.save.people).isdisjoint(self.record.position.seats_in_play())


class Ordinary:
    """The mode of a whole game."""

    offers = frozenset(Offer)

    def pause(self, *, fast: bool) -> float:
        return 0.4 if fast else 1.3

    def play(self, record: Record, move: str) -> Record:
        return record.play(move)

    def way_back(self, save: Save) -> int | MoveStays:
        return way_back(save)

    def view(self, record: Record, viewer: Viewer) -> View:
        return record.position.view(viewer)

    def goal(self, _record: Record) -> Goal | None:
        return None

    def answer(self, record: Record, seat: int) -> Search[str]:
        robots, level = GAMES[record.game].robots(), str(record.players[seat].bot)
        # The seed is the same on every device, so that two never disagree on a robot's move.
        return choose(robots, record.position.view(seat), level, crc32(origin_of(record).encode()))

    def guidance(self, _record: Record) -> Guidance:
        return Guidance()

    def hint(self, record: Record, seat: int, *, watched: bool) -> Search[tuple[Guidance, ...]]:
        robots, view = GAMES[record.game].robots(), record.position.view(seat)
        found = yield from hint(robots, view, watched=watched)
        return tuple(
            Guidance(
                Text(step.says.text, step.says.details),
                Advice(found.move if step is found.steps[-1] else "", step.card, step.marks),
            )
            for step in found.steps
        )


ORDINARY: Mode = Ordinary()


def last_move_by(record: Record, seats: Collection[int]) -> int | None:
    history = record.position.history
    return next((n for n in reversed(range(len(history))) if history[n][0].seat in seats), None)


def way_back(save: Save) -> int | MoveStays:
    """Count the moves that would be left without the last one made here, or say why it stays."""
    is_over = save.record.position.to_move is None
    return MoveStays.SETTLED if is_over else way_back_in_a_copy(save)


def way_back_in_a_copy(save: Save) -> int | MoveStays:
    """Return the same as `way_back`, also for a finished game, of which a copy can go back."""
    record = save.record
    target = last_move_by(record, save.here)
    if target is None:
        return MoveStays.NO_MOVE
    if save.is_alone:
        return target
    if record.position.showed_new_card:
        return MoveStays.NEW_CARD
    if target < save.sealed:
        return MoveStays.SENT if save.is_by_message and not save.shared else MoveStays.SETTLED
    since = record.moves[target:-1]
    position = record.rewound(target).position if since else record.position
    for move in since:
        position = position.play(move)
        if position.showed_new_card:
            return MoveStays.NEW_CARD
    return target


def origin_of(record: Record) -> str:
    """Return the part of an id that a challenge shares with its answers. It seeds the robots."""
    return (record.id.rpartition("-")[0] if record.challenge else "") or record.id


def id_for(record: Record, taker: str) -> str:
    """Return the id of one person's answer to a challenge."""
    ending = "-" + taker.replace("-", "")[:16]
    return origin_of(record)[: _LONGEST_ID - len(ending)] + ending
