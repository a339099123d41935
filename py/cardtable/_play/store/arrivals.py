"""Taking in a game from elsewhere, without ever losing a move that is already here."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

from cardtable._play.store.library import Library
from cardtable._play.store.save import Save
from cardtable._record import GameFileError, Record


class Fate(Enum):
    NEW = auto()
    CONTINUED = auto()
    SAME = auto()
    OLDER = auto()  # the copy here has gone further, and stays
    DIVERGED = auto()  # both are kept


class Arrival(NamedTuple):
    save: Save
    fate: Fate


def receive(library: Library, record: Record) -> Arrival:
    """Take in a game from a file or a link."""
    people = [player for player in record.players if not player.bot]
    worth_asking = len(people) > 1 and record.position.to_move is not None
    moves = len(record.moves)
    seats = None if worth_asking else frozenset(range(len(record.players)))
    save_ids = [summary.save_id for summary in library.summaries() if summary.id == record.id]
    return merge(library, Save(record, seats, seen=moves, sealed=moves), save_ids)


def merge(library: Library, incoming: Save, copies_of_it: Iterable[str]) -> Arrival:
    record = incoming.record
    copies = _longest_first(library, copies_of_it)
    for copy in copies:
        if copy.record.moves == record.moves and copy.record.continues(record):
            return Arrival(copy, Fate.SAME)
    for copy in copies:
        if copy.record.continues(record):
            return Arrival(copy, Fate.OLDER)
    for copy in copies:
        if record.continues(copy.record):
            return Arrival(library.store(_continued(copy, incoming, library)), Fate.CONTINUED)
    return Arrival(library.add(incoming), Fate.DIVERGED if copies else Fate.NEW)


def _longest_first(library: Library, save_ids: Iterable[str]) -> list[Save]:
    copies = []
    for save_id in save_ids:
        with suppress(GameFileError):  # an unreadable copy is left alone
            copies.append(library.load(save_id))
    return sorted(filter(None, copies), key=lambda save: -len(save.record.moves))


def _continued(copy: Save, incoming: Save, library: Library) -> Save:
    """Put the new moves into the save that is here, which keeps this device's choices."""
    record = replace(incoming.record, practice=incoming.record.practice or copy.record.practice)
    were, are = _computers(copy.record), _computers(record)
    # A seat that we took for a computer's turns out to be someone's, and may not be ours.
    seats = None if were - are - copy.stand_ins else copy.seats
    all_here = seats is None or len(seats) == len(record.players)
    return replace(
        copy,
        record=record,
        seats=seats,
        stand_ins=are - (were - copy.stand_ins),
        seen=len(record.moves) if all_here else copy.seen,
        sealed=len(record.moves),
        updated=incoming.updated or library.now(),
    )


def _computers(record: Record) -> frozenset[int]:
    return frozenset(seat for seat, player in enumerate(record.players) if player.bot)
