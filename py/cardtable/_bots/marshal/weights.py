"""What hard cares about in Marshal. docs/computer-players.md tells how the numbers are tuned."""

from typing import NamedTuple


class Weights(NamedTuple):
    """All but the last two are added to the number of cards won."""

    capture: float = 0  # winning any line now
    # The lines that rivals may win.
    risk: float = 0  # for each card of their best, on average
    any_risk: float = 0
    exposure: float = 0  # for each card of all of them
    # The lines that this hand could win next turn, if no rival wins one first.
    threat: float = 0  # for each card of the best
    any_threat: float = 0
    second_threat: float = 0  # for each card of the best that the same block would not stop
    any_second_threat: float = 0
    late_threat: float = 0  # for each card of the best, if a rival does win one first
    # Each free side of a card on the table, by where its twins are.
    own_side: float = 0
    shared_side: float = 0
    rival_side: float = 0
    unseen_side: float = 0
    # The cards kept in the hand.
    pair: float = 0
    last_pair: float = 0  # no other copy is unseen
    twin_on_table: float = 0
    twin_unseen: float = 0
    twins_unseen: float = 0
    # How many times the odds double that a rival holds a design...
    passed: float = 0  # ...whose line it left lying
    opened: float = 0  # ...for which it opened a line


DUEL = Weights(
    capture=4.47,
    risk=-2.2,
    any_risk=-0.38,
    exposure=-0.17,
    threat=0.15,
    any_threat=1.23,
    second_threat=0.63,
    any_second_threat=0.98,
    late_threat=0.1,
    own_side=0.14,
    shared_side=0.12,
    rival_side=-0.29,
    unseen_side=-0.01,
    pair=-0.57,
    last_pair=1.27,
    twin_on_table=0.65,
    twin_unseen=0.63,
    twins_unseen=-0.23,
    passed=-3.47,
    opened=1.14,
)
CROWD = Weights(
    capture=5.16,
    risk=-0.61,
    any_risk=-0.99,
    exposure=-0.25,
    threat=-0.16,
    any_threat=1.76,
    second_threat=0.74,
    any_second_threat=-0.73,
    late_threat=-0.03,
    own_side=0.15,
    shared_side=0.33,
    rival_side=-0.26,
    unseen_side=0.01,
    pair=-0.24,
    last_pair=0.49,
    twin_on_table=0.6,
    twin_unseen=0.11,
    twins_unseen=0.6,
    passed=-6.29,
    opened=1.41,
)


def weights_for(seats: int) -> Weights:
    return DUEL if seats == 2 else CROWD
