"""What the coach finds in one person's moves, once the game is over."""

from collections.abc import Iterator

from cardtable._bots import Decision, Report, Search, review
from cardtable._play.games import GAMES
from cardtable._record import Record


def report_on(record: Record, seat: int) -> Search[Report]:
    """Judge a seat's moves, each only by what its person could know at the time."""
    return review(GAMES[record.game].robots(), _decisions(record, seat))


def own_move_count(record: Record, seat: int) -> int:
    """Count the moves of the game up to which a person surely made their own."""
    player = record.players[seat]
    if player.relieved is not None:
        return player.relieved
    # The first release counted no hand-overs, and did not note whether a robot had moved.
    never_moved = player.stand_in and record.hand_overs
    return 0 if player.bot and not never_moved else len(record.moves)


def _decisions(record: Record, seat: int) -> Iterator[Decision]:
    position = record.rewound(0).position
    for played in record.moves[: own_move_count(record, seat)]:
        if position.to_move == seat:
            yield Decision(position.view(seat), played)
        position = position.play(played)
