"""Writing a game file, always in its plain form."""

import json
from collections.abc import Mapping

from cardtable._record.comforts import beside
from cardtable._record.entries import plain
from cardtable._record.record import FORMAT, VERSION, Challenge, Player, Record


def dumps(record: Record) -> str:
    """Give each key one line: easy to read, and no extras can swell it past the size limit."""
    lines = (f"  {_json(key)}: {_json(value)}" for key, value in to_json(record).items())
    return "{\n" + ",\n".join(lines) + "\n}\n"


def to_json(record: Record) -> dict[str, object]:
    optional = {"rules": write_rules(record.rules), "practice": record.practice}
    comforts = {
        "seen_deal": record.seen_deal,
        "hand_overs": record.hand_overs or None,
        "challenge": record.challenge and write_challenge(record.challenge),
        "invited": record.invited,
    }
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
        **beside(record.extras, comforts),
    }


def write_player(player: Player) -> dict[str, object]:
    own = {"name": player.name, "bot": player.bot, "token": player.token}
    comforts = {
        "person": player.person,
        "unnamed": player.unnamed,
        "stand_in": player.stand_in,
        "relieved": player.relieved,
        "helped": player.helped,
    }
    given = {key: value for key, value in own.items() if value is not None}
    return given | beside(player.extras, comforts)


def write_rules(rules: Mapping[str, object]) -> dict[str, object]:
    return {name: list(rule) if isinstance(rule, tuple) else rule for name, rule in rules.items()}


def write_challenge(challenge: Challenge) -> dict[str, object]:
    return {
        "challenger": write_player(challenge.challenger),
        "seat": challenge.seat,
        "moves": list(challenge.moves),
    }


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
