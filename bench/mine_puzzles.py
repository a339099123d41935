"""Mine a game's puzzles from played games, and write them to py/cardtable/puzzles/.

Usage: PYTHONPATH=py python3 bench/mine_puzzles.py marshal|squelettos
"""

import argparse
import hashlib
import json
from collections.abc import Hashable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from cardtable._bots.proofs import Kind
from cardtable._record.record import FORMAT
from mining import marshal, squelettos
from mining.difficulty import difficulty
from mining.finds import Find, Shelf

FOLDER = Path(__file__).parents[1] / "py/cardtable/puzzles"
MINERS = {miner.NAME: miner for miner in (marshal, squelettos)}
SPARE = 2  # times as many are found as are kept, for a choice of difficulties


class Shelves:
    """The finds so far. No two are alike, or from the same game."""

    def __init__(self, miner: ModuleType) -> None:
        self.miner = miner
        self.finds: dict[Shelf, list[Find]] = {shelf: [] for shelf in miner.SHELVES}
        self.shapes: set[Hashable] = set()

    def with_room(self) -> list[Shelf]:
        return [shelf for shelf, finds in self.finds.items() if len(finds) < SPARE * shelf.count]

    def shelf_for(self, kind: Kind, motif: str, size: int) -> Shelf | None:
        fitting = (s for s in self.with_room() if (s.kind, s.motif) == (kind, motif))
        return next((shelf for shelf in fitting if size in shelf.sizes), None)

    def search(self, rng: Random) -> None:
        """Play a game, and keep its first new find. The rarer kinds are looked for first."""
        moments = self.miner.play(rng)
        kinds = {shelf.kind for shelf in self.with_room()}
        for kind in [kind for kind in reversed(Kind) if kind in kinds]:
            for moment in moments:
                find = self.miner.examine(moment, kind, partial(self.shelf_for, kind))
                if find and self.shapes.isdisjoint(find.shapes):
                    self.finds[self.shelf_for(kind, find.motif, find.size)].append(find)
                    self.shapes |= find.shapes
                    return


def mine(miner: ModuleType, seed: int, games: int) -> list[dict[str, Any]]:
    shelves = Shelves(miner)
    for number in range(games):
        if shelves.with_room():
            shelves.search(Random(f"{miner.NAME} {seed} {number}"))
    puzzles = [p for shelf, finds in shelves.finds.items() for p in _pick(miner, shelf, finds)]
    return sorted(puzzles, key=lambda puzzle: (puzzle["difficulty"], puzzle["id"]))


def _pick(miner: ModuleType, shelf: Shelf, finds: list[Find]) -> Iterator[dict[str, Any]]:
    """Fill a shelf with finds that spread evenly from its easiest to its hardest."""
    rated = sorted(((difficulty(miner.PROVER, f), f) for f in finds), key=lambda pair: pair[0])
    count = min(shelf.count, len(rated))
    print(f"{shelf.kind} {shelf.motif}: {count} of {shelf.count}, from {len(rated)} found")
    for place in range(count):
        failures, find = rated[place * (len(rated) - 1) // max(1, count - 1)]
        yield _written(miner.NAME, find, failures, beginner=shelf.beginner)


def _written(game: str, find: Find, failures: int, *, beginner: bool) -> dict[str, Any]:
    deal, moves, _ = find.moment
    kind, goal = find.task
    puzzle_id = name_of(kind, goal, [*(card for key in sorted(deal) for card in deal[key]), *moves])
    return {
        "id": puzzle_id,
        "kind": kind,
        "goal": goal,
        "motif": find.motif,
        "difficulty": failures,
        "beginner": beginner,
        "file": {
            "format": FORMAT,
            "version": 1,
            "id": puzzle_id,
            "game": game,
            "players": [{"name": "A"}, {"name": "B"}],
            **deal,
            "moves": moves,
        },
    }


def name_of(kind: str, goal: int, cards_and_moves: list[str]) -> str:
    """Make an id from the puzzle itself, so that it can never come to mean another."""
    digest = hashlib.sha256(" ".join([kind, str(goal), *cards_and_moves]).encode())
    return f"{kind}-{digest.hexdigest()[:8]}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=MINERS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, default=5000, help="the most that are played")
    parser.add_argument("--folder", type=Path, default=FOLDER)
    options = parser.parse_args()
    puzzles = mine(MINERS[options.game], options.seed, options.games)
    lines = ",\n".join(json.dumps(puzzle, separators=(",", ":")) for puzzle in puzzles)
    (options.folder / f"{options.game}.json").write_text(f"[\n{lines}\n]\n", "utf-8")


if __name__ == "__main__":
    main()
