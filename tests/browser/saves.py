"""Saved games in numbers, for the tests and for bench/many_saves.py."""

import json
from dataclasses import replace
from random import Random

from cardtable._play.store.save import Save, write_save
from cardtable._record import Player, deal

FAMILY = [Player(name, token=n) for n, name in enumerate(["Sara", "Omid", "Lili", "Bence"])]
_FIRST_DAY = 1_700_000_000_000
_HOUR = 3_600_000


def finished_saves(count):
    """The keys and texts of whole games between two of a family, an hour apart."""
    records = [_played_out(seed) for seed in range(min(count, 12))]
    saves = {}
    for number in range(count):
        record = replace(records[number % len(records)], id=f"{number:016x}")
        moves, when = len(record.moves), _FIRST_DAY + number * _HOUR
        save = Save(record, frozenset({0, 1}), seen=moves, sealed=moves, created=when, updated=when)
        saves[f"cardtable:game:{number:016x}"] = write_save(replace(save, revision=record.id))
    return saves


def backup_of(texts):
    return json.dumps({"format": "cardtable-backup", "version": 1, "saves": list(texts)})


def _played_out(seed):
    rng = Random(seed)
    record = deal("marshal", rng.sample(FAMILY, 2), {}, rng=rng)
    while record.position.to_move is not None:
        record = record.play(rng.choice(record.position.legal_moves()))
    return record
