"""Squelettos at the table."""

from cardtable._play.squelettos.arrangement import Arrangement, arrange

__all__ = ["Arrangement", "arrange"]
