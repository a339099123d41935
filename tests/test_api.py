"""The public API, used as another program would."""

import json
import os
import pickle
import random
import subprocess
import sys
from pathlib import Path

import pytest

import cardtable

NAMES = ["Sara", "Bence"]
both_games = pytest.mark.parametrize("name", ["marshal", "squelettos"])


def file_of(game):
    return json.loads(cardtable.dumps(game))


def finished(game):
    while game.to_move is not None:
        game = game.play(game.legal_moves()[-1])
    return game


def run_python(code, **variables):
    """Run code with no installed package in reach, and return what it prints."""
    environment = os.environ | variables | {"PYTHONPATH": str(Path(cardtable.__file__).parents[1])}
    return subprocess.check_output([sys.executable, "-S", "-c", code], env=environment, text=True)


def test_the_public_names():
    offered = {name for name in dir(cardtable.new("marshal", NAMES)) if not name.startswith("_")}
    assert offered == {"legal_moves", "play", "scores", "to_move", "winners"}
    assert set(cardtable.__all__) == {
        *("new", "loads", "dumps", "suggest"),
        *("Game", "GameFileError", "IllegalMove"),
    }


def test_importing_loads_only_the_rules_and_the_file():
    modules = run_python("import cardtable, sys; print(*sys.modules)").split()
    ours = {module.split(".")[1] for module in modules if module.startswith("cardtable.")}
    assert ours == {"_api", "_levels", "_play", "_record", "_rules"}
    assert [name for name in modules if "._play." in name] == ["cardtable._play.games"]


def test_players_and_rules_go_into_the_file():
    robot = {"name": "Robot", "bot": "easy", "token": 2, "x-tags": ["tin"]}
    game = cardtable.new("marshal", ["Sara", robot], rules={"pairs": True})
    robot["x-tags"].append("changed later")
    assert file_of(game)["players"] == [{"name": "Sara"}, robot | {"x-tags": ["tin"]}]
    assert file_of(game)["rules"] == {"capture": "ends", "pairs": True}


@both_games
def test_a_seed_fixes_the_deal_but_not_the_id(name):
    first, again, other = (file_of(cardtable.new(name, NAMES, seed=seed)) for seed in (0, 0, 1))
    assert first.pop("id") != again.pop("id")
    assert first == again
    assert first["deck"] != other["deck"]


def test_without_a_seed_the_deal_does_not_follow_the_global_random_state():
    state = random.getstate()
    first = file_of(cardtable.new("marshal", NAMES))
    random.setstate(state)
    assert file_of(cardtable.new("marshal", NAMES))["deck"] != first["deck"]


@both_games
def test_a_game_never_changes(name):
    game = cardtable.new(name, NAMES, seed=1)
    before = cardtable.dumps(game), game.scores(), game.legal_moves()
    later = game.play(game.legal_moves()[0])
    game.scores().append(1)
    game.legal_moves().clear()
    with pytest.raises(AttributeError):
        game.to_move = 1
    assert later != game
    assert (cardtable.dumps(game), game.scores(), game.legal_moves()) == before


@both_games
def test_a_game_is_a_value(name):
    game = finished(cardtable.new(name, NAMES, seed=1))
    text = cardtable.dumps(game)
    copies = cardtable.loads(text), cardtable.loads(text.encode()), pickle.loads(pickle.dumps(game))
    assert set(copies) == {game}


@both_games
def test_the_end(name):
    game = finished(cardtable.new(name, NAMES, seed=1))
    assert game.legal_moves() == []
    assert game.winners()[0] == game.scores().index(max(game.scores()))
    with pytest.raises(cardtable.IllegalMove, match="The game is over"):
        game.play("flip")
    with pytest.raises(cardtable.IllegalMove, match="The game is over"):
        cardtable.suggest(game)


def test_both_errors_are_value_errors_that_can_cross_processes():
    with pytest.raises(ValueError, match="not a Cardtable game") as bad_file:
        cardtable.loads("Hello")
    with pytest.raises(ValueError, match="“hello” is not a move") as bad_move:
        cardtable.new("marshal", NAMES).play("hel\x1b\n\ud800lo")
    for caught, kind in ((bad_file, cardtable.GameFileError), (bad_move, cardtable.IllegalMove)):
        copy = pickle.loads(pickle.dumps(caught.value))
        assert (type(copy), str(copy)) == (kind, str(caught.value))


@both_games
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_suggestion_is_legal_and_ignores_hidden_cards(name, level):
    game = cardtable.new(name, NAMES, seed=3)
    game = game.play(game.legal_moves()[0])
    file = file_of(game)
    file["deck"][10:] = reversed(file["deck"][10:])
    move = cardtable.suggest(game, level, seed=5)
    assert move in game.legal_moves()
    assert cardtable.suggest(cardtable.loads(json.dumps(file)), level, seed=5) == move


def test_moves_and_suggestions_are_the_same_in_every_process():
    code = """
import cardtable
for name in ("marshal", "squelettos"):
    game = cardtable.new(name, ["a", "b"], seed=2)
    for _ in range(6):
        game = game.play(cardtable.suggest(game, "medium"))
        print(game.legal_moves())
"""
    assert run_python(code, PYTHONHASHSEED="1") == run_python(code, PYTHONHASHSEED="2")


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda _: cardtable.new("chess", NAMES), ValueError, "chess"),
        (lambda _: cardtable.new(None, NAMES), TypeError, "game must be str"),
        (lambda _: cardtable.new("marshal", "Sara"), TypeError, "players must be a list"),
        (lambda _: cardtable.new("marshal", 2), TypeError, "players must be a list"),
        (lambda _: cardtable.new("marshal", [1, 2]), TypeError, "a player must be"),
        (lambda _: cardtable.new("marshal", ["Sara"]), ValueError, "2 to 6 players"),
        (lambda _: cardtable.new("marshal", ["Sara", ""]), ValueError, "A name must"),
        (lambda _: cardtable.new("marshal", ["Sara", {"bot": "easy"}]), ValueError, "“name”"),
        (lambda _: cardtable.new("marshal", ["Sara", {"name": b"x"}]), ValueError, "bytes"),
        (lambda _: cardtable.new("marshal", NAMES, rules=["pairs"]), TypeError, "rules must"),
        (lambda _: cardtable.new("marshal", NAMES, rules={"pair": True}), ValueError, "“pair”"),
        (lambda _: cardtable.new("marshal", NAMES, seed="7"), TypeError, "seed must be int"),
        (lambda _: cardtable.loads(Path("game.json")), TypeError, "data must be str or bytes"),
        (lambda _: cardtable.dumps("{}"), TypeError, "game must be Game"),
        (lambda game: game.play(0), TypeError, "move must be str"),
        (lambda game: cardtable.suggest(game, "genius"), ValueError, "easy, medium"),
        (lambda game: cardtable.suggest(game, seed=None), TypeError, "seed must be int"),
    ],
)
def test_a_wrong_argument_is_named(call, error, words):
    with pytest.raises(error, match=words):
        call(cardtable.new("marshal", NAMES))
