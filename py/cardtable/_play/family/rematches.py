"""New games that grow out of a finished one, and the deals that have been seen."""

from dataclasses import replace
from random import Random
from zlib import crc32

from cardtable._play.family.people import People
from cardtable._play.store.arrivals import rematch_id
from cardtable._play.store.documents import SEEN_DEALS
from cardtable._play.store.library import Library
from cardtable._play.store.save import Save
from cardtable._play.table.step import rewound
from cardtable._record import Player, Record
from cardtable._rules import RULEBOOKS
from cardtable._rules.protocol import with_head_start


def next_table(save: Save, people: People) -> Save | None:
    """Seat a finished game's players as they are today, or give None if they cannot all play.

    Whoever left their seat to a robot has it back. A challenge that was answered on another device
    goes back to the challenger, if they are known here.
    """
    record, seats, helps = save.record, save.seats, save.helps
    if (challenge := record.challenge) and challenge.seat in save.away:
        if (challenger := people.get(challenge.challenger.person or "")) is None:
            return None
        record, seats = record.with_player(challenge.seat, challenge.challenger), record.all_seats
        helps = frozenset({challenge.seat} if challenger.helps else ())
    players = [
        replace(each, bot=None if each.stand_in else each.bot, stand_in=False)
        for each in record.players
    ]
    if not people.can_sit_again(players):
        return None
    today = people.today(players)
    fresh = tuple(replace(each, relieved=None, helped=False) for each in today)
    return Save(replace(record, players=fresh), seats, helps)


def rematch(library: Library, table: Save, *, same_deal: bool = False) -> Save:
    """Store the next game at a table. Everyone moves on by one seat, so that the next one starts.

    In a game by message, the id follows from the finished game, and the shuffle from the id. If
    both ends ask for a rematch, they therefore deal one and the same game.
    """
    game_id = rematch_id(table.record.id, same_deal=same_deal)
    if not table.is_by_message or any(each.id == game_id for each in library.finished()):
        game_id = library.new_id()
    copies = (each.save_id for each in library.unfinished() if each.id == game_id)
    begun = next(filter(None, map(library.load_if_readable, copies)), None)
    return begun or library.add(_dealt(table, game_id, same_deal=same_deal))


def against(table: Save, robot: Player) -> Save:
    """Put another robot at a table. The head start was for the last one, and goes."""
    players = tuple(robot if each.bot else each for each in table.record.players)
    rules = with_head_start(table.record.rules, ())
    return replace(table, record=replace(table.record, players=players, rules=rules))


def _dealt(table: Save, game_id: str, *, same_deal: bool) -> Save:
    old, count = table.record, len(table.record.players)
    deal, random = old.deal, Random(game_id)
    if not same_deal:
        deck = tuple(random.sample(deal["deck"], len(deal["deck"])))
        deal = {**RULEBOOKS[old.game].shuffle(count, random), "deck": deck}
    rules = with_head_start(old.rules, (*old.head_start[1:], old.head_start[0]))
    is_seen = same_deal and old.seen_deal
    record = Record(
        id=game_id,
        game=old.game,
        players=(*old.players[1:], old.players[0]),
        rules=rules,
        deal=deal,
        moves=(),
        position=RULEBOOKS[old.game].start(count, deal, rules),
        practice=is_seen,
        seen_deal=is_seen,
    )

    def moved(seats: frozenset[int]) -> frozenset[int]:
        return frozenset((seat - 1) % count for seat in seats)

    return Save(record, None if table.seats is None else moved(table.seats), moved(table.helps))


def play_on(library: Library, save: Save, move_count: int) -> Save:
    """Store a practice game, on this device, that starts from an earlier position."""
    record = rewound(save.record, move_count)
    record = replace(record.as_seen_deal(), id=library.new_id(), challenge=None)
    return library.add(
        Save(record, seats=record.all_seats, helps=save.helps, seen=move_count, sealed=move_count)
    )


def note_seen(library: Library, record: Record) -> None:
    documents = library.documents
    documents.put(SEEN_DEALS, documents.get(SEEN_DEALS) | {_checksum(record)})


def practice_if_seen(library: Library, save: Save) -> Save:
    """Make an unfinished game practice if its deal has been seen, however it came to be here."""
    record = save.record
    if record.position.to_move is None or record.seen_deal:
        return save
    if _checksum(record) not in library.documents.get(SEEN_DEALS):
        return save
    return library.store(replace(save, record=record.as_seen_deal()))


def _checksum(record: Record) -> int:
    return crc32(repr(sorted(record.deal.items())).encode())
