"""Changing who plays a seat, where, and with what help."""

from collections.abc import Collection
from dataclasses import replace

from cardtable._levels import LEVELS
from cardtable._play.store.save import Save
from cardtable._play.table.commands import ChooseSeats, HandOver, SetHelps, SitApart
from cardtable._play.table.sitting import NotNow
from cardtable._play.table.taking_back import last_move_by
from cardtable._rules.refusal import Refusal


def changed(save: Save, command: SetHelps | HandOver | ChooseSeats | SitApart) -> Save:
    match command:
        case SetHelps(seat, on) if seat in save.owners:
            return replace(save, helps=save.helps | {seat} if on else save.helps - {seat})
        case HandOver(seat, level) if seat in save.owners and level in (None, *LEVELS):
            return _handed_over(save, seat, level)
        case ChooseSeats(seats) if seats and set(seats).issubset(save.people) and not save.apart:
            return _seated(save, seats)
        case SitApart(seats, private) if seats.issubset(save.owners):
            return _apart(save, seats, private=private)
    raise Refusal(NotNow.NOT_HERE)


def _handed_over(save: Save, seat: int, level: str | None) -> Save:
    player = replace(save.record.players[seat], bot=level, stand_in=level is not None)
    record = save.record.with_player(seat, player)
    # A seat that comes back has had the robot's help, as with a hint.
    practice = record.practice or level is None
    return replace(
        save,
        record=replace(record, practice=practice, hand_overs=record.hand_overs + 1),
        stand_ins=save.stand_ins | {seat} if level else save.stand_ins - {seat},
        sealed=len(record.moves),
    )


def _seated(save: Save, chosen: Collection[int]) -> Save:
    """The moves since the last turn of the people who now play here are replayed."""
    record, away = save.record, set(save.people).difference(chosen)
    seen = len(record.moves)
    if away:
        last_own = last_move_by(record, chosen)
        seen = 0 if last_own is None else last_own + 1
    away |= save.stand_ins.difference(save.seats or ())  # they may come back
    seats = record.all_seats - away
    shared = save.shared or len({*save.owners_here, *chosen}) > 1
    return replace(save, seats=seats, shared=shared, seen=seen, sealed=len(record.moves))


def _apart(save: Save, apart: frozenset[int], *, private: bool) -> Save:
    """Unless it is private, this screen lies in the middle, where everyone can see it."""
    seats = save.record.all_seats if save.seats is None else save.seats | apart
    return replace(
        save,
        seats=seats,
        apart=apart,
        shared=not (private and apart and seats.intersection(save.owners) - apart),
        looked=save.looked | apart,
        sealed=len(save.record.moves),
    )
