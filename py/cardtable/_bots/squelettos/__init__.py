"""The computer players of Squelettos."""

from cardtable._bots.squelettos.coach import judge
from cardtable._bots.squelettos.reasons import explain
from cardtable._bots.squelettos.robots import choose

__all__ = ["choose", "explain", "judge"]
