"""A robot's station is a real game, which is saved and counts in the records."""

from cardtable._play.path.progress import MOST_STARS
from cardtable._play.store.save import Save
from cardtable._play.store.summary import Summary
from cardtable._play.table.model import Offer
from cardtable._play.table.modes import Ordinary
from cardtable._record import Player, deal
from cardtable._rules.head_start import HEAD_START

PUPIL = 0  # their seat
_POINTS_A_LOSS, _MOST_POINTS = 3, 15


class DuelMode(Ordinary):
    offers = frozenset({Offer.HINT, Offer.TAKE_BACK, Offer.REVIEW, Offer.SKIP, Offer.ONWARD})


def head_start_after(losses: int) -> int:
    """Each loss makes the next try easier, so that no robot bars the path for good."""
    return min(losses * _POINTS_A_LOSS, _MOST_POINTS)


def new_duel(game: str, pupil: Player, robot: Player, head_start: int, *, helps: bool) -> Save:
    record = deal(game, [pupil, robot], {HEAD_START: [head_start, 0]} if head_start else {})
    return Save(record, seats=frozenset({0, 1}), helps=frozenset({PUPIL} if helps else ()))


def stars_for(duel: Summary) -> int:
    pupil = duel.players[PUPIL]
    if PUPIL not in duel.winners():
        return 0
    if any(duel.head_start) or pupil.relieved is not None:
        return 1
    return 2 if pupil.helped or len(duel.winners()) > 1 else MOST_STARS
