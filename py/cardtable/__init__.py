"""The card games Marshal and Squelettos: their rules, their game file and computer players."""

from cardtable._api import Game, dumps, loads, new, suggest
from cardtable._record import GameFileError
from cardtable._rules.refusal import IllegalMove

__all__ = ["Game", "GameFileError", "IllegalMove", "dumps", "loads", "new", "suggest"]
