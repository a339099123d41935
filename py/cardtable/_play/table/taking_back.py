"""How far a move can be taken back, and why no further."""

from collections.abc import Collection

from cardtable._play.store.save import Save
from cardtable._record import Record
from cardtable._rules.refusal import N_, Cause


class MoveStays(Cause):
    NO_MOVE = N_("There is no move to take back yet.")
    NEW_CARD = N_("A new card has been seen, so that move stays.")
    SENT = N_("That move has been sent, so it stays.")
    SETTLED = N_("It is too late to take that move back.")


def last_move_by(record: Record, seats: Collection[int]) -> int | None:
    history = record.position.history
    return next((n for n in reversed(range(len(history))) if history[n][0].seat in seats), None)


def way_back(save: Save) -> int | MoveStays:
    """Count the moves that would be left without the last one made here, or say why it stays."""
    is_over = save.record.position.to_move is None
    return MoveStays.SETTLED if is_over else way_back_in_a_copy(save)


def way_back_in_a_copy(save: Save) -> int | MoveStays:
    """A finished game never changes, but a copy of it can go back like any other."""
    record = save.record
    target = last_move_by(record, save.here)
    if target is None:
        return MoveStays.NO_MOVE
    if save.is_alone:
        return target
    if record.position.showed_new_card:
        return MoveStays.NEW_CARD
    if target < save.sealed:
        return MoveStays.SENT if save.is_by_message and not save.shared else MoveStays.SETTLED
    since = record.moves[target:-1]
    position = record.rewound(target).position if since else record.position
    for move in since:
        position = position.play(move)
        if position.showed_new_card:
            return MoveStays.NEW_CARD
    return target
