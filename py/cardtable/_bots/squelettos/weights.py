"""What hard cares about in Squelettos. bench/tune.py finds these numbers by self-play."""

from typing import NamedTuple


class Weights(NamedTuple):
    # The chance of keeping a value that a rival needs too, by its cards left in the deck.
    shared_1: float
    shared_2: float
    shared_3: float
    # The same for a value that no rival needs.
    alone_1: float
    alone_2: float
    alone_3: float
    # Points to expect of what is still to come.
    card: float
    follows_on: float
    own_family: float
    own_family_alone: float
    own_twelve: float
    next_value: float  # the value just above the top is worth this much more
    hurry: float  # how much it hurts to have few turns left for each card to be kept
    still_open: float
    last_open: float  # no rival can take a card away any more
    no_twelve: float  # more series are open than there are 12s
    # In the first pass, each card that comes round soon, by how far it is above the top.
    soon_1: float
    soon_2: float
    soon_3: float
    patience: float  # how much better than it looks it is to flip on


DUEL = Weights(
    shared_1=0.33,
    shared_2=0.67,
    shared_3=0.76,
    alone_1=0.48,
    alone_2=0.63,
    alone_3=0.77,
    card=0.88,
    follows_on=0.74,
    own_family=0.73,
    own_family_alone=0.43,
    own_twelve=1.63,
    next_value=-0.36,
    hurry=1.08,
    still_open=0.28,
    last_open=1.07,
    no_twelve=1.3,
    soon_1=0.16,
    soon_2=0.19,
    soon_3=0.08,
    patience=-0.15,
)
CROWD = Weights(
    shared_1=0.21,
    shared_2=0.61,
    shared_3=0.82,
    alone_1=0.54,
    alone_2=0.61,
    alone_3=0.79,
    card=0.78,
    follows_on=0.65,
    own_family=0.69,
    own_family_alone=0.55,
    own_twelve=1.27,
    next_value=-0.51,
    hurry=1.53,
    still_open=-0.88,
    last_open=1.02,
    no_twelve=1.72,
    soon_1=0.15,
    soon_2=0.28,
    soon_3=0.09,
    patience=0.01,
)


def weights_for(seats: int) -> Weights:
    return DUEL if seats == 2 else CROWD
