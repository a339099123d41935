"""Whose doing a result is: the game notes who had help, and for whom a robot has moved."""

from dataclasses import replace

from cardtable._record import Record


def helped(record: Record, seat: int) -> Record:
    return record.with_player(seat, replace(record.players[seat], helped=True))


def relieved(record: Record, seat: int) -> Record:
    """Note that a robot is about to move for this seat's person."""
    if (player := record.players[seat]).relieved is not None:
        return record
    return record.with_player(seat, replace(player, relieved=len(record.moves)))


def rewound(record: Record, move_count: int) -> Record:
    """Go back, to where a robot may not have moved for someone yet."""
    players = tuple(
        player if (player.relieved or 0) < move_count else replace(player, relieved=None)
        for player in record.players
    )
    return replace(record.rewound(move_count), players=players)
