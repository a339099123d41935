"""Squelettos at the table."""

from cardtable._play.squelettos.arrangement import Arrangement, arrange
from cardtable._play.squelettos.lesson import LESSON

__all__ = ["LESSON", "Arrangement", "arrange"]
