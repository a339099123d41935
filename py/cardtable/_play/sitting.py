"""One game, open on this device: who may see what, and who may do what, just now."""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto
from importlib import import_module
from typing import TYPE_CHECKING, Any
from zlib import crc32

from cardtable._play.library import Library
from cardtable._play.save import Save
from cardtable._record import GameFileError, Record
from cardtable._rules import RULEBOOKS
from cardtable._rules.protocol import Onlooker, View, Viewer
from cardtable._rules.refusal import N_, Cause, Refusal

if TYPE_CHECKING:
    from cardtable._bots import Hint, Search


class Phase(Enum):
    """What the table is waiting for."""

    SEATING = auto()  # to be told who plays on this device
    CATCHING_UP = auto()  # to have shown what the others did
    CURTAIN = auto()  # for the right player to take the device
    FIRST_LOOK = auto()  # for that player to have seen their secret
    TURN = auto()
    COMPUTER = auto()
    ELSEWHERE = auto()  # for a move from another device
    OVER = auto()


class NotNow(Cause):
    NOT_YOUR_TURN = N_("It is not your turn yet.")
    MOVED_ON = N_("The game has moved on in another tab.")
    NO_UNDO = N_("A new card has been seen, so that move stays.")


class Sitting:
    """Every change is saved before it returns. One that is not allowed raises a Refusal."""

    def __init__(self, library: Library, save: Save) -> None:
        self.library = library
        self.save = save
        self._lifted_for: int | None = None  # never saved: a reload drops the curtain

    @property
    def record(self) -> Record:
        return self.save.record

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.record.players) if not player.bot]

    @property
    def here(self) -> list[int]:
        """The people who play on this device."""
        return [seat for seat in self.people if seat in (self.save.seats or ())]

    @property
    def by_message(self) -> bool:
        return self.save.seats is not None and self.here != self.people

    @property
    def alone(self) -> bool:
        """Whether one person plays here against computers."""
        return len(self.people) == len(self.here) == 1

    @property
    def send_to(self) -> list[int]:
        """The people on other devices who wait for the game: the one who is on; at the end, all."""
        to_move = self.record.position.to_move
        away = [seat for seat in self.people if seat not in self.here] if self.by_message else []
        return [seat for seat in away if to_move in (seat, None)]

    @property
    def only_computers_left(self) -> bool:
        return set(self.people).isdisjoint(self.record.position.seats_in_play())

    @property
    def phase(self) -> Phase:
        to_move = self.record.position.to_move
        if self.save.seats is None:
            return Phase.SEATING
        if self.save.seen < len(self.record.moves):
            return Phase.CATCHING_UP
        if to_move is None:
            return Phase.OVER
        if (secret := self._secret_due()) is not None:
            if secret != self._lifted_for:
                return Phase.CURTAIN
            if not self._secret_each_turn:
                return Phase.FIRST_LOOK
        if self.record.players[to_move].bot:
            return Phase.COMPUTER
        return Phase.TURN if to_move in self.here else Phase.ELSEWHERE

    @property
    def waiting_for(self) -> int | None:
        """The seat that should have the device, or is on."""
        secret = self._secret_due()
        return self.record.position.to_move if secret is None else secret

    def view(self) -> View:
        """Return what the screen may show."""
        phase = self.phase
        if phase is Phase.OVER:
            return self.record.position.view(Onlooker.ALL_OPEN)
        viewer: Viewer = Onlooker.TABLE
        if len(self.here) == 1:
            viewer = self.here[0]
        elif self._lifted_for is not None and self._lifted_for == self._secret_due():
            viewer = self._lifted_for
        shown = self.record.rewound(self.save.seen) if phase is Phase.CATCHING_UP else self.record
        view = shown.position.view(viewer)
        return view.before_drawing() if self.by_message and self.can_undo else view

    def peek(self, seat: int) -> View:
        """Return the view of a person here, for as long as they hold the card up."""
        if seat not in self.here or self._secret_each_turn:
            raise Refusal(NotNow.NOT_YOUR_TURN)
        return self.record.position.view(seat)

    def choose_seats(self, seats: Iterable[int]) -> None:
        """Say which people play here. The moves since their last turn are then replayed."""
        chosen, moves = set(seats), len(self.record.moves)
        away = set(self.people) - chosen
        seen = moves
        if away:
            away |= self.save.stand_ins.difference(self.save.seats or ())  # they may come back
            last_own = self._last_move_by(chosen)
            seen = 0 if last_own is None else last_own + 1
        all_seats = frozenset(range(len(self.record.players)))
        self._change(seats=all_seats - away, seen=seen, sealed=moves)
        self.drop_curtain()

    def catch_up(self) -> None:
        """Show one more of the others' moves."""
        self._change(seen=min(self.save.seen + 1, len(self.record.moves)))

    def reveal(self) -> None:
        """Lift the curtain, or dismiss whatever else waits between two turns."""
        seat, moves = self.waiting_for, len(self.record.moves)
        match self.phase:
            case Phase.CATCHING_UP:
                self._change(seen=moves)
            case Phase.CURTAIN:
                self._change(sealed=moves)
                self._lifted_for = seat
            case Phase.FIRST_LOOK:
                self._change(looked=self.save.looked | {seat})
                self.drop_curtain()

    def drop_curtain(self) -> None:
        self._lifted_for = None

    def play(self, move: str) -> None:
        """Make the move of the person who is on."""
        if self.phase is not Phase.TURN:
            raise Refusal(NotNow.NOT_YOUR_TURN)
        self._move_to(self.record.play(move))

    def computer_move(self) -> "Search[Record]":
        """Think for the computer that is on, and return the game with its move, for `accept`."""
        from cardtable._bots import choose

        record, seat = self.record, self._seat_on(Phase.COMPUTER)
        level = str(record.players[seat].bot)
        players = import_module(f"cardtable._bots.{record.game}")
        move = yield from choose(players, record.position.view(seat), level, self._seed)
        return record.play(move)

    def accept(self, thought: Record) -> None:
        """Make a computer's move, unless the game is no longer the one that it thought about."""
        if (
            self.phase is not Phase.COMPUTER
            or not thought.continues(self.record)
            or len(thought.moves) != len(self.record.moves) + 1
        ):
            raise Refusal(NotNow.MOVED_ON)
        self._move_to(replace(self.record, moves=thought.moves, position=thought.position))

    def hint(self) -> "Search[Hint]":
        from cardtable._bots import hint

        seat = self._seat_on(Phase.TURN)
        self._change(record=replace(self.record, practice=True))
        players = import_module(f"cardtable._bots.{self.record.game}")
        return hint(players, self.record.position.view(seat), self._seed)

    @property
    def can_undo(self) -> bool:
        return self._undo_target() is not None

    def undo(self) -> None:
        """Take back the last move made here, with the computers' moves that followed it."""
        target = self._undo_target()
        if target is None:
            raise Refusal(NotNow.NO_UNDO)
        against_computer = self.alone or target < len(self.record.moves) - 1
        practice = self.record.practice or against_computer
        self._move_to(replace(self.record.rewound(target), practice=practice))

    def mark_sent(self) -> None:
        if self.by_message and self.save.sealed < len(self.record.moves):
            self._change(sealed=len(self.record.moves))

    def set_helps(self, seat: int, *, on: bool) -> None:
        self._change(helps=self.save.helps | {seat} if on else self.save.helps - {seat})

    def hand_over(self, seat: int, level: str | None) -> None:
        """Give a person's seat to a computer, or with no level, give it back."""
        players = list(self.record.players)
        players[seat] = replace(players[seat], bot=level)
        # A seat that comes back has had the computer's help, as with a hint.
        practice = self.record.practice or level is None
        self._change(
            record=replace(self.record, players=tuple(players), practice=practice),
            stand_ins=self.save.stand_ins | {seat} if level else self.save.stand_ins - {seat},
            sealed=len(self.record.moves),
        )
        self.drop_curtain()

    def follow(self) -> bool:
        """Take on what another tab has saved of this game, and tell whether there was any."""
        if not self.library.is_overtaken(self.save):
            return False
        try:
            theirs = self.library.load(self.save.slot) or self.save
        except GameFileError:
            self.save = self.library.add(self.save)  # what we cannot read, we must not overwrite
            return False
        if (theirs.record, theirs.seats) != (self.record, self.save.seats):
            self.drop_curtain()
        self.save = theirs
        return True

    def check_current(self) -> None:
        """Refuse to act on a game that another tab has changed, and take that change on."""
        if self.follow():
            raise Refusal(NotNow.MOVED_ON)

    @property
    def _secret_each_turn(self) -> bool:
        return RULEBOOKS[self.record.game].SECRET_EACH_TURN

    @property
    def _seed(self) -> int:
        # The same on every device, so that two of them never disagree on a computer's move.
        return crc32(self.record.id.encode())

    def _secret_due(self) -> int | None:
        """Find who is due to see a secret that others at this device must not."""
        here, to_move = self.here, self.record.position.to_move
        if len(here) <= 1 or to_move is None:
            return None
        if self._secret_each_turn:
            return to_move if to_move in here else None
        return next((seat for seat in here if seat not in self.save.looked), None)

    def _seat_on(self, phase: Phase) -> int:
        seat = self.record.position.to_move
        if seat is None or self.phase is not phase:
            raise Refusal(NotNow.NOT_YOUR_TURN)
        return seat

    def _last_move_by(self, seats: Iterable[int]) -> int | None:
        history, movers = self.record.position.history, set(seats)
        return next(
            (n for n in reversed(range(len(history))) if history[n][0].seat in movers), None
        )

    def _undo_target(self) -> int | None:
        target = self._last_move_by(self.here)
        if target is None or self.alone:
            return target
        if target < self.save.sealed or self.record.position.showed_new_card:
            return None
        since = self.record.moves[target:-1]
        position = self.record.rewound(target).position if since else self.record.position
        for move in since:
            position = position.play(move)
            if position.showed_new_card:
                return None
        return target

    def _move_to(self, record: Record) -> None:
        moves = len(record.moves)
        sealed = min(self.save.sealed, moves)
        self._change(record=record, seen=moves, sealed=sealed, updated=self.library.now())
        self.drop_curtain()

    def _change(self, **changes: Any) -> None:
        self.check_current()
        self.save = self.library.store(replace(self.save, **changes))
