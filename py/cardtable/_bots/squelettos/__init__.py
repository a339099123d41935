"""The computer players of Squelettos."""

from cardtable._bots.squelettos.casual import easy, medium
from cardtable._bots.squelettos.expert import hard, judge
from cardtable._bots.squelettos.reasons import explain

__all__ = ["easy", "explain", "hard", "judge", "medium"]
