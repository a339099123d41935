"""A challenge's id is that of the game it came from, and then who takes it up.

Robots are seeded from the first part, so they answer the same moves in the same way.
"""

from cardtable._record import Record

_LONGEST_ID = 64


def origin_of(record: Record) -> str:
    return (record.id.rpartition("-")[0] if record.challenge else "") or record.id


def id_for(record: Record, taker: str) -> str:
    ending = "-" + taker.replace("-", "")[:16]
    return origin_of(record)[: _LONGEST_ID - len(ending)] + ending
