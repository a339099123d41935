import json

import pytest
from game_files import MARSHAL, SQUELETTOS, changed, finished, refusal_of

import cardtable
from cardtable._record import BadFile, dumps, from_json, loads
from cardtable._rules import RULEBOOKS
from cardtable._rules.protocol import Onlooker


@pytest.mark.parametrize("game", RULEBOOKS)
def test_it_counts_like_any_other_point_and_everyone_sees_it(game):
    even = finished(game)
    scores = even.position.scores()
    loser = scores.index(min(scores))
    points = [50 * (seat == loser) for seat in range(2)]
    file = json.loads(dumps(even))
    ahead = loads(changed(file, rules={"head_start": points}))
    assert ahead.position.scores() == [sum(pair) for pair in zip(scores, points, strict=True)]
    assert ahead.winners() == [loser] != even.winners()
    assert json.loads(dumps(ahead))["rules"]["head_start"] == points
    assert (ahead.head_start, even.head_start) == (tuple(points), (0, 0))
    for viewer in (0, 1, *Onlooker):
        assert ahead.rewound(1).position.view(viewer).head_start == tuple(points)
        assert even.position.view(viewer).head_start == (0, 0)
    assert not ahead.continues(even)


def test_marshals_view_counts_it():
    record = loads(changed(rules=MARSHAL["rules"] | {"head_start": [0, 1, 6]}))
    assert record.position.view(0).scores == (3, 4, 6)


@pytest.mark.parametrize("file", [MARSHAL, SQUELETTOS], ids=lambda file: file["game"])
def test_all_zeros_are_no_head_start(file):
    zeros = {"head_start": [0] * len(file["players"])}
    record = loads(changed(file, rules=file.get("rules", {}) | zeros))
    assert record == from_json(file)
    assert json.loads(dumps(record)) == file


@pytest.mark.parametrize(
    "points", [[], [0], [1, 2, 3], [51, 0], [-1, 0], [1.0, 0], [True, 0], ["6", 0], [None, 0]]
)
def test_a_bad_one_is_refused(points):
    text = changed(SQUELETTOS, rules={"head_start": points})
    assert refusal_of(loads, text).cause is BadFile.BAD_HEAD_START


@pytest.mark.parametrize("points", [6, None, "6,0", {"0": 6}])
def test_it_must_be_a_list(points):
    text = changed(SQUELETTOS, rules={"head_start": points})
    assert refusal_of(loads, text).cause is BadFile.WRONG_TYPE


@pytest.mark.parametrize("kind", [list, tuple])
def test_the_api_deals_with_one(kind):
    assert cardtable.new("marshal", ["A", "B"], {"head_start": kind([6, 0])}).scores() == [6, 0]
    assert cardtable.new("squelettos", ["A", "B"], {"head_start": kind([0, 3])}).scores() == [2, 5]
