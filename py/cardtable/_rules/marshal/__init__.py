"""Marshal: put twins on the two ends of a row or column, and the line is yours."""

from cardtable._rules.marshal.cards import DEAL_KEYS, DECKS, shuffle
from cardtable._rules.marshal.lines import HOUSE_RULES
from cardtable._rules.marshal.position import start

__all__ = ["DEAL_KEYS", "DECKS", "HOUSE_RULES", "SECRET_EACH_TURN", "shuffle", "start"]

SECRET_EACH_TURN = True
