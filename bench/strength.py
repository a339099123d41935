"""Play the matches behind the table of strengths, on all cores, and print it as Markdown.

Exits with status 1 if a target is missed.
"""

import argparse
import json
import sys
from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import fmean
from time import process_time
from typing import NamedTuple

from tqdm import tqdm

from baselines import BASELINES
from cardtable._bots.lead import lead
from cardtable._rules.protocol import View, leaders
from games import Player, computer, play

# Of CPU time a decision. A row counts only if hard took less in all, its turns alone included.
ISMCTS_SECONDS = {"marshal": 0.08, "squelettos": 0.16}
Z = 1.96


class Match(NamedTuple):
    game: str
    player: str
    rival: str  # in all the other seats
    least: float
    most: float = 1
    seats: int = 2
    games: int = 400

    @property
    def name(self) -> str:
        rivals = self.rival if self.seats == 2 else f"{self.seats - 1} × {self.rival}"
        return f"{self.game}: {self.player} against {rivals}"


class Outcome(NamedTuple):
    """One deal, played from every seat."""

    share: float  # of the wins; a tie is shared
    lead: float
    seconds: float  # of CPU time that the player took
    rival_seconds: float


MATCHES = [
    match
    for game, over_counter in (("marshal", 0.70), ("squelettos", 0.75))
    for match in (
        Match(game, "child", "easy", 0.55, 0.70, games=2000),
        Match(game, "easy", "random", 0.80, games=2000),
        Match(game, "medium", "easy", 0.75, games=2000),
        Match(game, "hard", "medium", 0.75),
        Match(game, "hard", "counter", over_counter),
        Match(game, "hard", "ismcts", 0.90, games=100),
        Match(game, "hard", "medium", 1.5 / 3, seats=3, games=300),
        Match(game, "hard", "medium", 1.5 / 4, seats=4, games=300),
    )
] + [Match("marshal", "counter", "greedy", 0.90)]


class Timed:
    def __init__(self, player: Player) -> None:
        self._player = player
        self.seconds = 0.0

    def __call__(self, view: View, rng: Random) -> str:
        started = process_time()
        move = self._player(view, rng)
        self.seconds += process_time() - started
        return move


def make_player(game: str, name: str) -> Player:
    if name == "ismcts":
        from open_spiel_rival import Ismcts

        return Ismcts(game, ISMCTS_SECONDS[game])
    return BASELINES[game].get(name) or computer(game, name)


def play_deal(task: tuple[Match, int]) -> tuple[str, int, Outcome]:
    match, deal = task
    player = Timed(make_player(match.game, match.player))
    rival = Timed(make_player(match.game, match.rival))
    shares, leads = [], []
    for seat in range(match.seats):
        players = [player if each == seat else rival for each in range(match.seats)]
        scores = play(match.game, players, f"match {deal}")
        shares.append((seat in leaders(scores)) / len(leaders(scores)))
        leads.append(lead(scores, seat, doubt=0))
    return match.name, deal, Outcome(fmean(shares), fmean(leads), player.seconds, rival.seconds)


def interval(shares: Sequence[float], games: int) -> tuple[float, float]:
    """Work out Wilson's 95% interval, widened if the games of one deal tend to go the same way."""
    share = fmean(shares)
    variance = fmean((each - share) ** 2 for each in shares) / len(shares)
    n = min(games, share * (1 - share) / variance) if variance else games
    middle = (share + Z**2 / (2 * n)) / (1 + Z**2 / n)
    half = Z * sqrt(share * (1 - share) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    return middle - half, middle + half


def report(match: Match, outcomes: Sequence[Outcome]) -> tuple[str, bool]:
    """Write a row of the table, and tell whether it meets its target."""
    shares, leads, seconds, rival_seconds = zip(*outcomes, strict=True)
    games = len(outcomes) * match.seats
    low, high = interval(shares, games)
    met = match.least <= fmean(shares) <= match.most
    name = match.name
    if match.rival == "ismcts":
        name += f", given {sum(rival_seconds) / sum(seconds):.1f} times the CPU time"
        met &= sum(rival_seconds) >= sum(seconds)
    target = f"{match.least:.1%}" + (f" to {match.most:.1%}" if match.most < 1 else "")
    cells = [
        name,
        games,
        f"{fmean(shares):.1%}",
        f"{low:.1%} to {high:.1%}",
        f"{fmean(leads):+.1f}",
        target.replace(".0%", "%") + ("" if met else " MISSED"),
    ]
    return f"| {' | '.join(map(str, cells))} |", met


def run(matches: Sequence[Match], log: Path | None, cores: int | None) -> dict[str, list[Outcome]]:
    done: dict[str, dict[int, Outcome]] = defaultdict(dict)
    if log and log.exists():
        for name, deal, outcome in map(json.loads, log.read_text("utf-8").splitlines()):
            done[name][deal] = Outcome(*outcome)
    deals = {match: range(-(-match.games // match.seats)) for match in matches}
    tasks = [(m, deal) for m in matches for deal in deals[m] if deal not in done[m.name]]
    with Pool(cores) as pool:
        results = pool.imap_unordered(play_deal, tasks)
        for name, deal, outcome in tqdm(results, total=len(tasks), unit="deal"):
            done[name][deal] = outcome
            if log:
                with log.open("a", encoding="utf-8") as file:
                    print(json.dumps([name, deal, outcome]), file=file)
    return {m.name: [done[m.name][deal] for deal in deals[m]] for m in matches}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="play only the matches whose names hold them all")
    parser.add_argument("--games", type=int, help="games in each match, in place of the table's")
    parser.add_argument("--cores", type=int, help="default: all")
    parser.add_argument("--log", type=Path, help="keep each result here, and resume from it")
    args = parser.parse_args()
    matches = [match for match in MATCHES if all(word in match.name for word in args.words)]
    if not matches:
        parser.error("no match has all those words in its name")
    if any(count is not None and count < 1 for count in (args.games, args.cores)):
        parser.error("--games and --cores must be 1 or more")
    if args.games:
        matches = [match._replace(games=args.games) for match in matches]

    outcomes = run(matches, args.log, args.cores)
    rows = [report(match, outcomes[match.name]) for match in matches]
    print("| match | games | won | 95% interval | mean lead | target |\n|---|--:|--:|--:|--:|--:|")
    print(*(row for row, _ in rows), sep="\n")
    sys.exit(0 if all(met for _, met in rows) else 1)


if __name__ == "__main__":
    main()
