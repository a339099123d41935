"""Calibrate "You played like…" on the robots' games, or measure it on other games of theirs.

calibrate  Prints the tables to paste into _bots/likeness.py.
measure    Prints a Markdown table, and exits with status 1 if a target is missed.

The first 20 deals of each match are kept for measuring. Robots 9 and 10 are slow, so both are
graded on their match in strength.py, and its --log spares playing it again.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple, TypeAlias

import strength
from cardtable._bots import Decision, finish
from cardtable._bots.coach import tally
from cardtable._bots.likeness import CALIBRATIONS, RUNGS, Calibration, estimate
from cardtable._levels import LEVELS
from cardtable._rules.protocol import View
from games import PLAYERS, play, provenance

Tallies: TypeAlias = Sequence[Sequence[Mapping[str, int]]]  # for each rung, one for each game

NAMES = ("random", *LEVELS)  # by rung
MEASURING_DEALS = 20
SLOW = 9  # this rung and the last
POOLED = 5


class Played(NamedTuple):
    game: str
    deal: int
    seat: int
    moves: Sequence[str]


def games_of(game: str, rung: int, deals: range, log: Path | None, cores: int) -> Iterator[Played]:
    """Yield a player's games, each deal from both seats. A quick player meets each quick robot."""
    if rung >= SLOW:
        match = strength.Match(game, NAMES[-1], NAMES[-2], 0, games=2 * len(deals))
        outcomes = strength.run([match], log, cores, deals.start)[match.name]
    else:
        rivals = (NAMES[1 + deal % (SLOW - 1)] for deal in deals)
        matches = (strength.Match(game, NAMES[rung], rival, 0) for rival in rivals)
        outcomes = [strength.play_deal(task)[-1] for task in zip(matches, deals, strict=True)]
    for deal, outcome in zip(deals, outcomes, strict=True):
        for seat, moves in enumerate(outcome.games):
            yield Played(game, deal, 1 - seat if rung == SLOW else seat, moves)


def decisions_in(played: Played) -> list[Decision]:
    moves, decisions = iter(played.moves), []

    def again(view: View, _rng: Random) -> str:
        decisions.append(Decision(view, next(moves)))
        return decisions[-1].played

    play(played.game, [again, again], strength.deal_name(played.deal))
    return [each for each in decisions if each.view.seat == played.seat]


def tally_of(played: Played) -> dict[str, int]:
    return finish(tally(PLAYERS[played.game], decisions_in(played)))


def calibrated(tallies: Tallies) -> Calibration:
    totals = [sum(map(Counter, games), Counter[str]()) for games in tallies]
    return {grade: [each[grade] for each in totals] for grade in sorted(set().union(*totals))}


def written(calibration: Calibration) -> str:
    rows = calibration.items()
    return "".join(f"{grade:24}{''.join(f'{n:6}' for n in counts)}\n" for grade, counts in rows)


def measured(calibration: Calibration, tallies: Tallies) -> tuple[list[str], bool]:
    """Return the cells of a row of the table, and whether it meets all targets."""
    at_random, *robots = (
        [estimate(calibration, [each]) or 0 for each in games] for games in tallies
    )
    means = [fmean(each) for each in robots]
    lowest = fmean(each <= 1 for each in at_random)
    near = fmean(
        abs((estimate(calibration, games[first : first + POOLED]) or 0) - rung) <= 2
        for rung, games in enumerate(tallies[1:], 1)
        for first in range(0, len(games), POOLED)
    )
    rises = all(a < b for a, b in pairwise(means[:-1])) and means[-1] >= means[-2]
    cells = [*(f"{mean:.1f}" for mean in means), f"{lowest:.0%}", f"{near:.0%}"]
    return cells, rises and lowest >= 0.9 and near >= 0.8


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", choices=["calibrate", "measure"])
    parser.add_argument("--deals", type=int, default=60, help="to calibrate each quick robot on")
    parser.add_argument("--slow-deals", type=int, default=20, help="the same for robots 9 and 10")
    parser.add_argument("--cores", type=int, default=1)
    parser.add_argument("--log", type=Path, help="of strength.py")
    args = parser.parse_args()
    if min(args.deals, args.slow_deals, args.cores) < 1:
        parser.error("--deals, --slow-deals and --cores must be 1 or more")

    def tallies(game: str, rung: int) -> list[dict[str, int]]:
        more = args.slow_deals if rung >= SLOW else args.deals
        deals = range(MEASURING_DEALS, MEASURING_DEALS + more)
        if args.task == "measure":
            deals = range(MEASURING_DEALS)
        with Pool(args.cores) as pool:
            return pool.map(tally_of, list(games_of(game, rung, deals, args.log, args.cores)))

    found = {game: [tallies(game, rung) for rung in RUNGS] for game in PLAYERS}
    if args.task == "calibrate":
        print(f"{provenance()}\nCALIBRATIONS = {{")
        for game, each in found.items():
            print(f'    "{game}": read_calibration("""\\\n{written(calibrated(each))}"""),')
        print("}  # fmt: skip")
        return
    rows = {game: measured(CALIBRATIONS[game], each) for game, each in found.items()}
    heads = ["game", *map(str, RUNGS[1:]), "random: robot 1", "five games: within two rungs"]
    lines = [heads, ["---"] * len(heads), *([game, *cells] for game, (cells, _) in rows.items())]
    print(*(f"| {' | '.join(line)} |" for line in lines), sep="\n")
    sys.exit(0 if all(met for _, met in rows.values()) else 1)


if __name__ == "__main__":
    main()
