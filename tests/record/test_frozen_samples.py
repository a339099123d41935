"""Files and links of version 1 are out in the world. Add samples; never change one."""

import json

import pytest
from game_files import SAMPLES

from cardtable._record import Player, dumps, from_link, loads


def sample(name):
    return loads((SAMPLES / name).read_bytes())


def test_marshal():
    record = sample("game-v1-marshal.json")
    assert record.players == (
        Player("نیلوفر", token=3, extras={"x-colour": "green"}),
        Player("Győző", token=0),
        Player("Robot", "medium"),
    )
    assert (record.id, record.practice) == ("sample-marshal", True)
    assert (record.position.to_move, record.position.scores()) == (0, [3, 3, 0])


def test_squelettos():
    record = sample("game-v1-squelettos.json")
    assert (record.position.to_move, record.position.scores()) == (1, [5, 4])
    assert record.position.legal_moves() == ["flip", "keep:8-red-teal", "keep:4-yellow-purple"]


def test_link():
    link = (SAMPLES / "link-v1.txt").read_text("utf-8")
    assert from_link(link) == sample("game-v1-marshal.json")


@pytest.mark.parametrize("name", ["game-v1-marshal.json", "game-v1-squelettos.json"])
def test_a_sample_is_written_as_it_was(name):
    assert json.loads(dumps(sample(name))) == json.loads((SAMPLES / name).read_bytes())
