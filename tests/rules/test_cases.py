"""Whole games, with the results that a separate implementation of the rules gave."""

import json
from pathlib import Path

import pytest

import cardtable

CASES = sorted((Path(__file__).parents[1] / "cases").glob("*.json"))


def test_the_cases_are_there():
    assert len(CASES) == 8


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_every_position_of_a_game_is_as_expected(path):
    file = json.loads(path.read_bytes())
    games = [cardtable.loads(json.dumps({**file, "moves": []}))]
    for move in file["moves"]:
        assert games[-1].winners() == []
        games.append(games[-1].play(move))

    assert {
        "to_move": [game.to_move for game in games],
        "legal_count": [len(game.legal_moves()) for game in games],
        "scores": [game.scores() for game in games],
        "winners": games[-1].winners(),
    } == file["x-expected"]
    assert cardtable.loads(path.read_bytes()) == games[-1]
