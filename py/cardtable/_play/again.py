"""New games that grow out of an old one."""

from collections.abc import Mapping
from dataclasses import replace
from random import SystemRandom

from cardtable._levels import LEVELS
from cardtable._play.save import Save
from cardtable._record import Player, new_id
from cardtable._rules import RULEBOOKS


def same_deal(save: Save) -> Save:
    """Leave the cards as they lay, and move everyone on by one seat, so that the next starts."""
    count = len(save.record.players)
    players = [
        replace(player, bot=None) if seat in save.stand_ins else player
        for seat, player in enumerate(save.record.players)
    ]
    record = replace(
        save.record.rewound(0),
        id=new_id(),
        players=(*players[1:], players[0]),
        practice=False,
        extras={},
    )

    def moved(seats: frozenset[int]) -> frozenset[int]:
        return frozenset((seat - 1) % count for seat in seats)

    return Save(record, None if save.seats is None else moved(save.seats), moved(save.helps))


def rematch(save: Save) -> Save:
    """Shuffle the same deck again; the next player starts."""
    again, rng = same_deal(save), SystemRandom()
    record, deck = again.record, again.record.deal["deck"]
    fresh = RULEBOOKS[record.game].shuffle(len(record.players), rng)
    deal = {**fresh, "deck": tuple(rng.sample(deck, len(deck)))}
    return replace(again, record=replace(record, deal=deal).rewound(0))


def rematch_at(save: Save, level: str, names: Mapping[str, str]) -> Save:
    """Have a rematch in which no computer plays below this level. `names` are by level."""

    def promoted(player: Player) -> Player:
        if player.bot not in LEVELS[: LEVELS.index(level)]:
            return player
        name = names[level] if player.name == names[player.bot] else player.name
        return replace(player, bot=level, name=name)

    again = rematch(save)
    players = tuple(map(promoted, again.record.players))
    return replace(again, record=replace(again.record, players=players))


def play_on(save: Save, move_count: int) -> Save:
    """Start a practice game, on this device, from an earlier position."""
    record = replace(save.record.rewound(move_count), id=new_id(), practice=True)
    return Save(
        record,
        seats=frozenset(range(len(record.players))),
        helps=save.helps,
        stand_ins=save.stand_ins,
        seen=move_count,
        sealed=move_count,
    )
