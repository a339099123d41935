"""Let the model child play medium again and again, and always take set-up's head start.

The games are stored and the offer is made by the app's own code. Prints a table as Markdown, and
exits with status 1 if a target is missed.
"""

import argparse
import sys
from dataclasses import replace
from itertools import count
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from baselines import BASELINES
from cardtable._levels import MEDIUM
from cardtable._play.family.people import People
from cardtable._play.family.setup import Setup
from cardtable._play.family.stats import Scorebook
from cardtable._play.store.device import Memory, Storage
from cardtable._play.store.library import Library
from cardtable._record import deal
from games import computer

GAMES = 30
WARM_UP = 5  # games that do not count
LEAST, MOST = 0.4, 0.6
Z = 1.96


class Game(NamedTuple):
    share: float  # of the win; a tie is shared
    head_start: int


def childhood(game: str, child: int, *, takes_offer: bool) -> list[Game]:
    """Play one child's games on a new device."""
    library = Library(Storage(Memory()), count(1).__next__, Random(child))
    setup = Setup(game, Scorebook(library, People(library)))
    setup.tap_robot(MEDIUM)
    setup.choose_deck(setup.usual_deck)
    setup.switch_head_start(on=takes_offer)
    players, played = (BASELINES[game]["child"], computer(game, MEDIUM)), []
    for number in range(GAMES):
        save, rng = setup.deal(), Random(f"child {child}, game {number}")
        # Each game has a seed of its own, so the deals do not depend on the head starts.
        record = deal(game, save.record.players, save.record.rules, rng=rng)
        while (seat := record.position.to_move) is not None:
            record = record.play(players[seat](record.position.view(seat), rng))
        library.add(replace(save, record=record))
        played.append(Game((0 in record.winners()) / len(record.winners()), record.head_start[0]))
    return played[WARM_UP:]


def report(game: str, children: int, *, takes_offer: bool) -> bool:
    each = [childhood(game, child, takes_offer=takes_offer) for child in range(children)]
    games = [one for played in each for one in played]
    shares = [fmean(one.share for one in played) for played in each]
    share, doubt = fmean(shares), Z * stdev(shares) / sqrt(children)
    met = not takes_offer or LEAST <= share <= MOST
    cells = [
        game,
        "taken" if takes_offer else "refused",
        len(games),
        f"{share:.1%}" + ("" if met else " MISSED"),
        f"{max(share - doubt, 0):.1%} to {share + doubt:.1%}",
        f"{fmean(one.head_start for one in games):.1f}",
    ]
    print(f"| {' | '.join(map(str, cells))} |", flush=True)
    return met


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--children", type=int, default=50, help=f"each plays {GAMES} games")
    children = parser.parse_args().children
    if children < 2:
        parser.error("--children must be 2 or more")
    print("| game | offer | games | won | 95% interval | mean head start |")
    print("|---|---|--:|--:|--:|--:|")
    met = [
        report(game, children, takes_offer=takes) for game in BASELINES for takes in (True, False)
    ]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
