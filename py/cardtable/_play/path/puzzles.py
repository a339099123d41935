"""The proved puzzles that come with the app."""

import json
import pkgutil
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from cardtable._bots.proofs import Kind, Task


class Puzzle(NamedTuple):
    id: str
    task: Task
    motif: str
    difficulty: int
    file: Mapping[str, object]


@cache
def puzzles_of(game: str) -> tuple[Puzzle, ...]:
    """List them, the easiest first."""
    return tuple(
        Puzzle(
            each["id"],
            Task(Kind(each["kind"]), each["goal"]),
            each["motif"],
            each["difficulty"],
            each["file"],
        )
        for each in json.loads(pkgutil.get_data("cardtable", f"puzzles/{game}.json") or b"")
    )
