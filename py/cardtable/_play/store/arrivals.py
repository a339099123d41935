"""Taking in a game from elsewhere, without ever losing a move that is already here."""

from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from cardtable._play.store import migrate
from cardtable._play.store.library import COUNTED, Library
from cardtable._play.store.save import Save, Summary, read_result, read_save, write_result
from cardtable._record import GameFileError, Player, Record, new_id


class Fate(Enum):
    NEW = auto()
    CONTINUED = auto()  # by a move, or by a hand-over
    SAME = auto()
    OLDER = auto()  # the copy here has gone further, and stays
    DIVERGED = auto()  # both are kept


class Arrival(NamedTuple):
    save: Save
    fate: Fate
    changed_hands: tuple[int, ...] = ()  # seats that a robot has taken over, or given back
    was_deleted: bool = False  # and has been brought back
    is_dealt_twice: bool = False  # both ends have dealt this rematch


def receive(library: Library, record: Record) -> Arrival:
    """Take in a game from a file or a link."""
    record = migrate.record(record)
    # Without its save, a player's own link would invite them to their rival's seat.
    deleted = None if _copies(library, record.id) else _last_deleted(library, record.id)
    if deleted:
        bring_back(library, deleted)
    copies = _copies(library, record.id)
    is_dealt_twice = any(_is_dealt_twice(library, copy, record) for copy in copies)
    arrival = merge(library, _new_save(record), copies)
    if arrival.fate is Fate.DIVERGED and (other := library.load_if_readable(copies[0])):
        arrival = arrival._replace(save=_with_our_seats(library, arrival.save, other))
    return arrival._replace(was_deleted=deleted is not None, is_dealt_twice=is_dealt_twice)


def rematch_id(game_id: str, *, same_deal: bool) -> str:
    """Return the id that both ends of a game by message give to its rematch."""
    return new_id(Random(f"{game_id} {same_deal}"))


def _is_dealt_twice(library: Library, save_id: str, arrived: Record) -> bool:
    """Tell whether a rematch that was dealt here arrives, and is no answer to what we have sent."""
    ours = library.load_if_readable(save_id)
    if ours is None or ours.received is not None or ours.sent == 0:
        return False
    if ours.sent and arrived.moves:
        return False
    ids = (rematch_id(each.id, same_deal=it) for each in library.finished() for it in (False, True))
    return arrived.id in ids


def bring_back(library: Library, save_id: str) -> str | None:
    """Undo a deletion, and return the game's save id: it may have come back in another way."""
    deleted = next((each for each in library.deleted() if each.entry.save_id == save_id), None)
    if deleted is None:
        return None
    library.forget(save_id)  # first, or a full device would have no room for it
    entry, text, _days_left = deleted
    if isinstance(entry, Summary) and entry.is_counted:
        merge_counted(library, entry)
        return save_id
    if isinstance(entry, Summary) and (copies := _copies(library, entry.id)):
        try:
            save = read_save("", text)
        except GameFileError:
            pass
        else:
            return _with_our_seats(library, merge(library, save, copies).save, save).save_id
    if text in map(library.text, library.save_ids()):
        return None
    save_id = save_id if library.text(save_id) is None else library.new_id()
    library.put_text(save_id, text)
    return save_id


def merge(library: Library, incoming: Save, save_ids: Iterable[str]) -> Arrival:
    """Join a save with the one among these that it continues, or that continues it. Or add it."""
    record = incoming.record
    loaded = filter(None, map(library.load_if_readable, save_ids))
    copies = sorted(loaded, key=lambda save: -len(save.record.moves))
    for copy in copies:
        if copy.record.moves == record.moves and copy.record.continues(record):
            return _join(library, copy, incoming, Fate.SAME)
    for copy in copies:
        if copy.record.continues(record):
            return _join(library, copy, incoming, Fate.OLDER)
    for copy in copies:
        if record.continues(copy.record):
            return _join(library, copy, incoming, Fate.CONTINUED)
    return Arrival(library.add(incoming), Fate.DIVERGED if copies else Fate.NEW)


def merge_counted(library: Library, incoming: Summary) -> bool:
    """Store a game with real cards. Return False if it is here with more corrections."""
    key = COUNTED + incoming.id
    here = read_result("", library.storage.get(key) or "")
    theirs = incoming.corrections, write_result(incoming)
    if isinstance(here, Summary) and (here.corrections, write_result(here)) >= theirs:
        return False
    library.storage.set(key, write_result(incoming), precious=True)
    return True


def _new_save(record: Record) -> Save:
    """Make the save for a game that has arrived, with its seats if there is no need to ask."""
    moves, seats = len(record.moves), record.all_seats
    save = _as_received(Save(record, seen=moves, sealed=moves))
    if record.position.to_move is None and record.challenge:  # the answer: played elsewhere
        return replace(save, seats=seats - {record.challenge.seat})
    if record.position.to_move is None or not save.people:
        return replace(save, seats=seats)
    if len(save.people) == 1 and (moves or not record.challenge):
        return replace(save, seats=seats - save.stand_ins)  # they left on another device
    return save


def _as_received(save: Save) -> Save:
    record = save.record
    return replace(save, sent=None, received=len(record.moves), hand_overs_told=record.hand_overs)


def _copies(library: Library, game_id: str) -> list[str]:
    texts = {save_id: library.text(save_id) or "" for save_id in library.save_ids()}
    likely = (library.summary(save_id) for save_id, text in texts.items() if game_id in text)
    return [each.save_id for each in likely if isinstance(each, Summary) and each.id == game_id]


def _last_deleted(library: Library, game_id: str) -> str | None:
    """Return the save id of a deleted copy in which someone has played here."""
    games = (each.entry for each in library.deleted() if isinstance(each.entry, Summary))
    return next((game.save_id for game in games if game.id == game_id and game.here), None)


def _with_our_seats(library: Library, save: Save, old: Save) -> Save:
    """Give a save that has no seats yet those of an older save with the same players."""
    is_same_table = _who_played(save.record) == _who_played(old.record)
    if save.seats is None and old.seats is not None and is_same_table:
        return library.store(replace(save, seats=old.seats, helps=old.helps, shared=old.shared))
    return save


def _join(library: Library, copy: Save, incoming: Save, fate: Fate) -> Arrival:
    """Put what is new into the save that is here, which keeps this device's choices."""
    record = _joined_record(copy, incoming, fate)
    was, now = _robots(copy.record), _robots(record)
    # A backup from our own side of the game knows what we have sent. Anything else has reached us.
    told = incoming if incoming.seats == copy.seats else _as_received(incoming)
    knows_all = _robots(incoming.record) == now
    save = replace(
        copy,
        record=record,
        sent=_highest(copy.sent, told.sent),
        received=_highest(copy.received, told.received),
        hand_overs_told=max(copy.hand_overs_told, told.hand_overs_told if knows_all else 0),
    )
    if fate is Fate.CONTINUED:
        save = replace(save, updated=incoming.updated or library.now())
    elif fate is Fate.SAME and incoming.updated:  # so that both devices put it on the same evening
        save = replace(save, updated=min(copy.updated, incoming.updated))
    if fate is Fate.CONTINUED or (was, copy.record.hand_overs) != (now, record.hand_overs):
        # A seat that we took for a robot's turns out to be someone's, and may not be ours.
        seats = None if was - now - copy.stand_ins else copy.seats
        all_here = seats is None or len(seats) == len(record.players)
        seen = len(record.moves) if all_here else copy.seen
        save, fate = replace(save, seats=seats, seen=seen, sealed=len(record.moves)), Fate.CONTINUED
    changed_hands = tuple(sorted((was ^ now) & (copy.stand_ins | save.stand_ins)))
    return Arrival(copy if save == copy else library.store(save), fate, changed_hands)


def _joined_record(copy: Save, incoming: Save, fate: Fate) -> Record:
    ours, theirs = copy.record, incoming.record
    later = theirs if fate is Fate.CONTINUED else ours
    if fate is Fate.SAME and incoming.updated and ours.position.to_move is None:
        later = max(ours, theirs, key=_who_played)  # two devices must count it for the same people
    joined = replace(
        later,
        players=tuple(_joined_player(seat, later, ours, theirs) for seat in sorted(ours.all_seats)),
        practice=ours.practice or theirs.practice,
        seen_deal=ours.seen_deal or theirs.seen_deal,
        hand_overs=max(ours.hand_overs, theirs.hand_overs),
    )
    return migrate.record(joined)


def _who_played(record: Record) -> list[tuple[str, str, int]]:
    return [(each.person or "", each.name, each.token or 0) for each in record.players]


def _joined_player(seat: int, later: Record, *copies: Record) -> Player:
    """Return a seat's player as the copy with more hand-overs has it, with the help of both."""

    def authority(record: Record) -> tuple[int, str, bool]:
        # With as many on each side they crossed on the way, and the seats of both stay handed over.
        player = record.players[seat]
        robot = player.bot if record.hand_overs and player.stand_in else None
        return record.hand_overs, robot or "", record is later

    bot, both = max(copies, key=authority).players[seat].bot, [c.players[seat] for c in copies]
    return replace(
        later.players[seat],
        bot=bot,
        stand_in=bot is not None and any(each.stand_in or not each.bot for each in both),
        helped=any(each.helped for each in both),
        relieved=min((each.relieved for each in both if each.relieved is not None), default=None),
    )


def _robots(record: Record) -> frozenset[int]:
    return frozenset(seat for seat, player in enumerate(record.players) if player.bot)


def _highest(*counts: int | None) -> int | None:
    return max((count for count in counts if count is not None), default=None)
