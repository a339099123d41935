"""Marshal at the table."""

from cardtable._play.marshal.arrangement import Arrangement, arrange
from cardtable._play.marshal.lesson import LESSON

__all__ = ["LESSON", "Arrangement", "arrange"]
