"""Marshal's computer players."""

from cardtable._bots.marshal.coach import advise, as_watched, explain, grades, judge
from cardtable._bots.marshal.comparisons import compare
from cardtable._bots.marshal.robots import choose

__all__ = ["advise", "as_watched", "choose", "compare", "explain", "grades", "judge"]
