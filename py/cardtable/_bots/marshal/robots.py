"""Which player stands on each rung of the ladder."""

from random import Random

from cardtable._bots.marshal.casual import easy, medium
from cardtable._bots.marshal.expert import hard
from cardtable._bots.protocol import Work
from cardtable._rules.marshal.view import MarshalView


def choose(view: MarshalView, rung: int, rng: Random) -> Work[str]:
    return {3: easy, 7: medium, 9: hard}[rung](view, rng)
