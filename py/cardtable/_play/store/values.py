"""Taking checked values out of what is stored. Each raises GameFileError for a wrong one."""

import json
from functools import lru_cache

from cardtable._record import BadFile, GameFileError, Player, read_player
from cardtable._record.comforts import claim_count
from cardtable._record.entries import typed, wrong_value
from cardtable._record.reader import rulebook_for
from cardtable._rules.head_start import HEAD_START

_MOST_POINTS = 10_000  # far beyond any game
_LAST_DATE = 8_640_000_000_000_000  # JavaScript's


def open_envelope(value: object, name: str, newest: int) -> dict[str, object]:
    """Check what a stored thing is, and that this release can read it."""
    if not isinstance(value, dict) or value.get("format") != name:
        raise GameFileError(BadFile.NOT_A_GAME)
    version = typed("version", value.get("version"), int)
    if version > newest:
        raise GameFileError(BadFile.NEWER_VERSION, version=version)
    if version < 1:
        raise wrong_value("version", version)
    return value


def count_in(entries: dict[str, object], key: str) -> int:
    count = typed(key, entries.get(key), int)
    if not 0 <= count <= _LAST_DATE:
        raise wrong_value(key, count)
    return count


def seats_in(entries: dict[str, object], key: str, count: int) -> frozenset[int]:
    seats = frozenset(typed(key, seat, int) for seat in typed(key, entries.get(key), list))
    if not seats.issubset(range(count)):
        raise wrong_value(key, sorted(seats))
    return seats


def points_in(entries: dict[str, object], key: str, seats: int) -> tuple[int, ...]:
    points = tuple(typed(key, each, int) for each in typed(key, entries.get(key), list))
    if len(points) != seats or max(map(abs, points)) > _MOST_POINTS:
        raise wrong_value(key, points)
    return points


def head_start_in(entries: dict[str, object], seats: int) -> tuple[int, ...]:
    return points_in(entries, HEAD_START, seats) if HEAD_START in entries else (0,) * seats


def hand_overs_in(entries: dict[str, object]) -> int:
    return claim_count(dict(entries), "hand_overs", least=1) or 0


def players_in(entries: dict[str, object]) -> tuple[Player, ...]:
    players = _line_up(json.dumps(typed("players", entries.get("players"), list)))
    decks = rulebook_for(typed("game", entries.get("game"), str)).DECKS
    if not any(len(players) in serves for serves in decks.values()):
        raise wrong_value("players", len(players))
    return players


@lru_cache(maxsize=256)  # a family plays hundreds of games in the same few seatings
def _line_up(text: str) -> tuple[Player, ...]:
    return tuple(map(read_player, json.loads(text)))
