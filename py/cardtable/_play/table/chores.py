"""What happens at the table without a tap. Each chore ends in a command, like any other."""

from collections.abc import Hashable
from typing import NamedTuple

from cardtable._bots import Search
from cardtable._play.table import secrets
from cardtable._play.table.commands import AskForHint, CatchUp, Command, GiveHint, Play
from cardtable._play.table.model import Phase
from cardtable._play.table.phases import phase_of
from cardtable._play.table.sitting import Sitting


class Chore(NamedTuple):
    about: Hashable  # for as long as this stays the same, a chore that has begun may go on
    pause: float  # seconds that it takes at least, so that a child can follow
    search: Search[Command]


def next_chore(sitting: Sitting, *, fast: bool) -> Chore | None:
    record, phase, seat = sitting.record, phase_of(sitting), sitting.record.position.to_move
    pause = 0 if sitting.skipping else sitting.mode.pause(fast=fast)
    if phase is Phase.CATCHING_UP:
        return Chore((phase, sitting.save.seen), pause, _one_more_move(sitting))
    if seat is None:
        return None
    about = phase, record.moves, record.players[seat].bot, sitting.skipping
    if phase is Phase.COMPUTER:
        return Chore(about, pause, _robots_move(sitting, seat))
    return Chore(about, 0, _hint(sitting, seat)) if isinstance(sitting.hint, AskForHint) else None


def _one_more_move(sitting: Sitting) -> Search[Command]:
    yield
    return CatchUp(sitting.save.seen + 1)


def _robots_move(sitting: Sitting, seat: int) -> Search[Command]:
    move = yield from sitting.mode.answer(sitting.record, seat)
    return Play(seat, len(sitting.record.moves), move)


def _hint(sitting: Sitting, seat: int) -> Search[Command]:
    watched = secrets.is_glimpsed(sitting.save)
    steps = yield from sitting.mode.hint(sitting.record, seat, watched=watched)
    return GiveHint(len(sitting.record.moves), steps)
