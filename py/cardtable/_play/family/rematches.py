"""New games that grow out of an old one."""

from collections.abc import Mapping
from dataclasses import replace
from random import SystemRandom

from cardtable._levels import LEVELS
from cardtable._play.store.save import Save
from cardtable._record import Player, new_id
from cardtable._rules import RULEBOOKS
from cardtable._rules.head_start import with_head_start


def same_deal(save: Save) -> Save:
    """Leave the cards as they lay, and move everyone on by one seat, so that the next starts."""
    count, head_start = len(save.record.players), save.record.head_start
    players = [
        replace(player, bot=None, stand_in=False) if seat in save.stand_ins else player
        for seat, player in enumerate(save.record.players)
    ]
    record = replace(
        save.record,
        id=new_id(),
        players=(*players[1:], players[0]),
        rules=with_head_start(save.record.rules, (*head_start[1:], head_start[0])),
        practice=False,
        extras={},
    ).rewound(0)

    def moved(seats: frozenset[int]) -> frozenset[int]:
        return frozenset((seat - 1) % count for seat in seats)

    return Save(record, None if save.seats is None else moved(save.seats), moved(save.helps))


def rematch(save: Save) -> Save:
    """Shuffle the same deck again; the next player starts."""
    turned, rng = same_deal(save), SystemRandom()
    record, deck = turned.record, turned.record.deal["deck"]
    fresh = RULEBOOKS[record.game].shuffle(len(record.players), rng)
    deal = {**fresh, "deck": tuple(rng.sample(deck, len(deck)))}
    return replace(turned, record=replace(record, deal=deal).rewound(0))


def rematch_at(save: Save, level: str, names: Mapping[str, str]) -> Save:
    """Have a rematch in which no computer plays below this level. `names` are by level."""

    def promoted(player: Player) -> Player:
        if player.bot not in LEVELS[: LEVELS.index(level)]:
            return player
        name = names[level] if player.name == names[player.bot] else player.name
        return replace(player, bot=level, name=name)

    fresh = rematch(save)
    players = tuple(map(promoted, fresh.record.players))
    return replace(fresh, record=replace(fresh.record, players=players))


def play_again(save: Save, level: str | None, names: Mapping[str, str], *, keep_deal: bool) -> Save:
    if level:
        return rematch_at(save, level, names)
    return same_deal(save) if keep_deal else rematch(save)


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
