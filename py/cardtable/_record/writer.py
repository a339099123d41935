"""Writing a game file, always in its plain form."""

import json

from cardtable._record.entries import plain
from cardtable._record.record import FORMAT, VERSION, Player, Record


def dumps(record: Record) -> str:
    """Give each key one line: easy to read, and no extras can swell it past the size limit."""
    lines = (f"  {_json(key)}: {_json(value)}" for key, value in to_json(record).items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def to_json(record: Record) -> dict[str, object]:
    optional = {"rules": dict(record.rules), "practice": record.practice}
    # Left out, a key would be replaced on reading by an extra that is spelled like it.
    lookalikes = set(map(plain, record.extras))
    return {
        "format": FORMAT,
        "version": VERSION,
        "id": record.id,
        "game": record.game,
        "players": [write_player(player) for player in record.players],
        **{key: value for key, value in optional.items() if value or key in lookalikes},
        **{key: list(cards) for key, cards in record.deal.items()},
        "moves": list(record.moves),
        **record.extras,
    }


def write_player(player: Player) -> dict[str, object]:
    own = {"name": player.name, "bot": player.bot, "token": player.token}
    return {key: value for key, value in own.items() if value is not None} | dict(player.extras)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
