"""Squelettos: build the most valuable rising series, and know when to stop flipping."""

from collections.abc import Mapping

from cardtable._rules.squelettos.cards import DEAL_KEYS, DECKS, shuffle
from cardtable._rules.squelettos.position import start

__all__ = ["DEAL_KEYS", "DECKS", "HOUSE_RULES", "SECRET_EACH_TURN", "shuffle", "start"]

HOUSE_RULES: Mapping[str, tuple[str | bool, ...]] = {}
SECRET_EACH_TURN = False
