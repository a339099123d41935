"""Whose doing a result is: the game notes who had help, and for whom a robot has moved."""

from dataclasses import replace

from cardtable._record import Record


def helped(record: Record, seat: int) -> Record:
    players = list(record.players)
    players[seat] = replace(players[seat], helped=True)
    return replace(record, players=tuple(players))


def relieved(record: Record, seat: int) -> Record:
    """Note that a robot is about to move for this seat's person."""
    players = list(record.players)
    if players[seat].relieved is None:
        players[seat] = replace(players[seat], relieved=len(record.moves))
    return replace(record, players=tuple(players))


def rewound(record: Record, move_count: int) -> Record:
    """Go back, to where a robot may not have moved for someone yet."""
    players = tuple(
        player if (player.relieved or 0) < move_count else replace(player, relieved=None)
        for player in record.players
    )
    return replace(record.rewound(move_count), players=players)
