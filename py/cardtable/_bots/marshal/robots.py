"""Who stands on each rung of the ladder. weaknesses.py tells it in a child's words."""

from random import Random

from cardtable._bots.marshal.casual import Amateur, Novice
from cardtable._bots.marshal.expert import WORK, Expert
from cardtable._bots.marshal.weights import Weights
from cardtable._bots.protocol import Work
from cardtable._rules.marshal.view import MarshalView

_GREED = Weights(capture=2, threat=0.6, own_side=0.1)
_COMMON_SENSE = _GREED._replace(risk=-1.5)

ROBOTS: dict[int, Novice | Amateur | Expert] = {
    1: Novice(follows=0.42),
    2: Novice(follows=0.77, daydreams=0.33),
    3: Novice(follows=0.77),
    4: Amateur(_GREED._replace(capture=100), recalls=1, watches=0),
    5: Amateur(_COMMON_SENSE, recalls=0.8, watches=0.75, looks_at=10),
    6: Amateur(_COMMON_SENSE, recalls=0, watches=0.9),
    7: Amateur(_COMMON_SENSE, recalls=0.8, watches=0.95),
    8: Amateur(_COMMON_SENSE, recalls=1, watches=1),
    9: Expert(WORK),
    10: Expert(work=2000),
}


def choose(view: MarshalView, rung: int, rng: Random) -> Work[str]:
    return ROBOTS[rung].choose(view, rng)
