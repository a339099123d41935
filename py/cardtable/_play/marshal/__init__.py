"""Marshal at the table."""

from cardtable._play.marshal.arrangement import Arrangement, arrange

__all__ = ["Arrangement", "arrange"]
