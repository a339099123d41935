"""The ten levels, and the weakness that each robot is said to have."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import cardtable
from cardtable._levels import LEVELS, level_named, rung


def test_three_levels_keep_their_old_names():
    assert [level_named(f"robot-{n}") for n in range(1, 11)] == list(LEVELS)
    assert [rung(level) for level in LEVELS] == list(range(1, 11))
    assert [rung(level) for level in ("easy", "medium", "hard", "robot-9")] == [3, 7, 9, 9]
    game = cardtable.new("marshal", [{"name": f"R{n}", "bot": f"robot-{n}"} for n in (1, 3, 7, 9)])
    written = [player["bot"] for player in json.loads(cardtable.dumps(game))["players"]]
    assert written == ["robot-1", "easy", "medium", "hard"]
    assert cardtable.suggest(game, "robot-3", 5) == cardtable.suggest(game, "easy", 5)


@pytest.mark.parametrize("word", ["robot-0", "robot-11", "robot-01", "Robot-1", "robot-", ""])
def test_other_words_are_no_levels(word):
    assert level_named(word) is None
    with pytest.raises(ValueError, match="robot-1 to robot-10"):
        rung(word)


def test_the_weaknesses_load_no_search():
    code = "import sys, cardtable._bots.weaknesses; print(*sys.modules)"
    folder = Path(cardtable.__file__).parents[1]
    modules = subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True).split()
    assert "cardtable._bots.weaknesses" in modules
    assert not {"cardtable._bots.marshal", "cardtable._bots.squelettos"} & set(modules)
