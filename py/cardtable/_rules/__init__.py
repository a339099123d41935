"""The rules of each game, and what a seat may see of it."""

from collections.abc import Mapping

from cardtable._rules import marshal, squelettos
from cardtable._rules.protocol import Rulebook

RULEBOOKS: Mapping[str, Rulebook] = {"marshal": marshal, "squelettos": squelettos}
