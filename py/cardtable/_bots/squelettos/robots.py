"""Who stands on each rung of the ladder. weaknesses.py tells it in a child's words."""

from random import Random

from cardtable._bots.protocol import Work
from cardtable._bots.squelettos.casual import Amateur, Novice
from cardtable._bots.squelettos.expert import WORK, Expert
from cardtable._rules.squelettos.view import SquelettosView

ROBOTS: dict[int, Novice | Amateur | Expert] = {
    1: Novice(reaches=(4, 6, 8), slips=0.3, daydreams=0.9),
    2: Novice(reaches=(3, 4), slips=0.1, daydreams=0.6),
    3: Novice(reaches=(3, 4), slips=0.1),
    4: Amateur(climb=0.5, recalls=0.5, itch=1.1),
    5: Amateur(climb=0.38, recalls=0.5),
    6: Amateur(climb=1.3, recalls=0, itch=0.3),
    7: Amateur(climb=0.5, recalls=0.5),
    8: Expert(work=1),
    9: Expert(WORK),
    10: Expert(work=3000),
}


def choose(view: SquelettosView, rung: int, rng: Random) -> Work[str]:
    return ROBOTS[rung].choose(view, rng)
