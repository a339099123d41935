"""Marshal's computer players."""

from cardtable._bots.marshal.casual import easy, medium
from cardtable._bots.marshal.expert import hard, judge
from cardtable._bots.marshal.reasons import explain

__all__ = ["easy", "explain", "hard", "judge", "medium"]
