"""A mode is what makes one kind of game differ from another at the same table."""

from typing import Protocol
from zlib import crc32

from cardtable._bots import Search, choose, hint
from cardtable._play.games import GAMES
from cardtable._play.protocol import Advice, Remark
from cardtable._play.store.save import Save
from cardtable._play.table.model import Goal, Guidance, Offer
from cardtable._play.table.origin import origin_of
from cardtable._play.table.taking_back import MoveStays, way_back
from cardtable._record import Record
from cardtable._rules.protocol import View, Viewer


class Mode(Protocol):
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


class Ordinary:
    offers = frozenset(Offer) - {Offer.ONWARD}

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
                Remark(step.says.text, step.says.details),
                Advice(found.move if step is found.steps[-1] else "", step.card, step.marks),
            )
            for step in found.steps
        )


ORDINARY: Mode = Ordinary()
