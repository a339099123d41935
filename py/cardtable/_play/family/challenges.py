"""“Beat my score”: the same deal, from the same seat, against the same robots."""

from dataclasses import replace
from typing import NamedTuple

from cardtable._play.family.people import People
from cardtable._play.store.save import Save
from cardtable._play.table.state import id_for
from cardtable._record import Challenge, Player, Record

_ANYONE = "anyone"


class Comparison(NamedTuple):
    """A finished challenge beside the game that it set out to beat."""

    seat: int
    ours: Record
    theirs: Record
    shared_moves: int | None  # before the first that differs; None if none does


def can_challenge(save: Save) -> bool:
    """Whether one person has played this game to its end against robots, and by themselves."""
    record = save.record
    is_own = save.is_alone and not save.stand_ins and record.players[save.here[0]].relieved is None
    is_fair = not record.seen_deal and record.challenge is None
    return is_own and is_fair and record.position.to_move is None


def challenge_of(save: Save) -> Record:
    """Make the game to send. Its seat has the challenger's name until someone takes it up."""
    record, [seat] = save.record, save.people
    challenger = record.players[seat]
    return replace(
        record.with_player(seat, Player(challenger.name, token=challenger.token)).rewound(0),
        id=id_for(record, _ANYONE),
        practice=False,
        hand_overs=0,
        challenge=Challenge(challenger, seat, record.moves),
    )


def waits_for_a_taker(record: Record) -> bool:
    return record.challenge is not None and record.id == id_for(record, _ANYONE)


def take_up(save: Save, person_id: str, people: People) -> Save:
    """Give a challenge to one of the people. Each has one try: a second leads back to the first."""
    library, challenge, person = people.library, save.record.challenge, people.get(person_id)
    if challenge is None or person is None:
        return save
    tries = {id_for(save.record, each) for each in people.ids_of(person.id)}
    earlier = (each.save_id for each in library.summaries() if each.id in tries)
    if first_try := next(filter(None, map(library.load_if_readable, earlier)), None):
        library.discard(save.save_id)
        return first_try
    name = people.names()[person.id]
    record = save.record.with_player(challenge.seat, replace(person.player(str), name=name))
    record = replace(record, id=id_for(record, person.id))
    was_cleared = any(each.id in tries for each in library.finished())
    if was_cleared or person == people.get(challenge.challenger.person or ""):
        record = record.as_seen_deal()  # they know these cards
    helps = frozenset({challenge.seat} if person.helps else ())
    return library.store(replace(save, record=record, helps=helps, seats=record.all_seats))


def compare(record: Record) -> Comparison | None:
    theirs = record.challengers_game()
    if record.challenge is None or theirs is None or record.position.to_move is not None:
        return None
    pairs = enumerate(zip(record.moves, theirs.moves, strict=False))
    shared = next((count for count, (one, other) in pairs if one != other), None)
    return Comparison(record.challenge.seat, record, theirs, shared)
