"""Marshal's computer players."""

from cardtable._bots.marshal.coach import judge
from cardtable._bots.marshal.reasons import explain
from cardtable._bots.marshal.robots import choose

__all__ = ["choose", "explain", "judge"]
