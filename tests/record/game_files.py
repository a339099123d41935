"""Clean game files for the tests to change."""

import base64
import json
import zlib
from pathlib import Path
from random import Random

import pytest

from cardtable._record import GameFileError, Player, deal

SAMPLES = Path(__file__).parents[1] / "samples"
MARSHAL = json.loads((SAMPLES / "game-v1-marshal.json").read_bytes())
SQUELETTOS = json.loads((SAMPLES / "game-v1-squelettos.json").read_bytes())
ABSENT = object()


def changed(file=MARSHAL, /, **entries):
    kept = {key: value for key, value in (file | entries).items() if value is not ABSENT}
    return json.dumps(kept, ensure_ascii=False)


def with_player(**entries):
    return changed(players=[{"name": "Sara"} | entries, *MARSHAL["players"][1:]])


def finished(game, players=None, seed=0, rules=None):
    """Play a game to its end at random."""
    rng = Random(seed)
    record = deal(game, players or [Player("Sara"), Player("Bolt", "medium")], rules or {}, rng=rng)
    while moves := record.position.legal_moves():
        record = record.play(rng.choice(moves))
    return record


def with_extra(source):
    """Add an entry as JSON source, for what `json.dumps` would not write."""
    return f'{changed()[:-1]}, "x-more": {source}}}'


def link_to(data):
    return "#g1=" + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


def refusal_of(read, data):
    with pytest.raises(GameFileError) as refusal:
        read(data)
    assert_one_line(refusal.value)
    return refusal.value


def assert_one_line(refusal):
    sentence = str(refusal)
    assert sentence.isprintable()
    assert sentence.endswith(".")
    assert len(sentence) < 160
