"""The rules of each game, and what a seat may see of it."""

from cardtable._rules.protocol import Rulebook

# By the game's name. `_play.games` fills it, as `cardtable` is imported.
RULEBOOKS: dict[str, Rulebook] = {}
