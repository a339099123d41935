"""Check that the review's costs are real points.

Two hard players that hardly search now and then make the move that easy would. The
final lead is then fitted against the costs that `judge` gave those moves: 1 is an honest scale.
"""

import argparse
from math import sqrt
from multiprocessing import Pool
from random import Random
from statistics import correlation, linear_regression

from tqdm import tqdm

from cardtable._bots import finish, judge
from cardtable._rules.protocol import View
from games import PLAYERS, Player, computer, play
from tune import WEIGHTS, quick

SLIPS = {"marshal": 0.15, "squelettos": 0.2}


def costs_and_lead(task: tuple[str, int]) -> tuple[float, int]:
    game, deal = task
    careful, careless = quick(game, WEIGHTS[game].DUEL), computer(game, "easy")
    costs = [0.0, 0.0]

    def slipping(seat: int) -> Player:
        def player(view: View, rng: Random) -> str:
            if rng.random() > SLIPS[game]:
                return careful(view, rng)
            move = careless(view, rng)
            costs[seat] += finish(judge(PLAYERS[game], view, move, deal)).cost
            return move

        return player

    scores = play(game, [slipping(0), slipping(1)], f"verdicts {deal}")
    return costs[1] - costs[0], scores[0] - scores[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=WEIGHTS)
    parser.add_argument("--games", type=int, default=400)
    args = parser.parse_args()
    with Pool() as pool:
        results = pool.imap(costs_and_lead, [(args.game, deal) for deal in range(args.games)])
        costs, leads = zip(*tqdm(results, total=args.games, unit="game"), strict=True)
    slope, _ = linear_regression(costs, leads)
    error = slope * sqrt((correlation(costs, leads) ** -2 - 1) / (args.games - 2))
    print(f"A point of cost loses {slope:.2f} ± {1.96 * error:.2f} points of final lead.")


if __name__ == "__main__":
    main()
