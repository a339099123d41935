"""Which player stands on each rung of the ladder."""

from random import Random

from cardtable._bots.protocol import Work
from cardtable._bots.squelettos.casual import easy, medium
from cardtable._bots.squelettos.expert import hard
from cardtable._rules.squelettos.view import SquelettosView


def choose(view: SquelettosView, rung: int, rng: Random) -> Work[str]:
    return {3: easy, 7: medium, 9: hard}[rung](view, rng)
