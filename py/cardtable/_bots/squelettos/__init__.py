"""The computer players of Squelettos."""

from cardtable._bots.squelettos.coach import advise, as_watched, explain, grades, judge
from cardtable._bots.squelettos.comparisons import compare
from cardtable._bots.squelettos.robots import choose

__all__ = ["advise", "as_watched", "choose", "compare", "explain", "grades", "judge"]
