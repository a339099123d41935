"""A walk through every screen and dialog. Each part starts and ends at home.

A part is a generator that yields the name of each stop while the page shows it.
"""

from importlib import import_module
from itertools import count
from pathlib import Path

from driver import (
    action,
    from_menu,
    moves_of,
)

import cardtable

CASES = Path(__file__).parents[1] / "cases"
LONGEST_NAME = "Maximiliana Wilhelmina von Hohenzollern!"
NAMES = (LONGEST_NAME, "نیلوفر", "Győző", "Sara", "Omid", "Bence")
# Without them, the app falls back on dialogs of its own.
NO_SHARING = "delete Navigator.prototype.share; delete Navigator.prototype.clipboard"


def case(name):
    return cardtable.loads((CASES / f"{name}.json").read_bytes())


def flipped(game):
    """The flipped cards that can be chosen."""
    return [move.partition(":")[2] for move in game.legal_moves() if move != "flip"]


def is_bust(game):
    return any(move.startswith("discard") for move in game.legal_moves())


def squelettos_where(wanted, players=NAMES[:4], after=30):
    """The first position that is wanted, in games where everyone takes the lowest card."""
    for seed in count():
        game = cardtable.new("squelettos", players, seed=seed)
        for played in count():
            if game.to_move is None:
                break
            if played >= after and wanted(game):
                return game
            legal = game.legal_moves()
            lowest = min(flipped(game), key=lambda card: int(card.split("-")[0]), default=None)
            if is_bust(game):
                game = game.play(f"discard:{lowest}")
            elif "flip" in legal and len(flipped(game)) <= (played + seed) % 6:
                game = game.play("flip")
            else:
                game = game.play(f"keep:{lowest}")
    raise AssertionError


def bust_with_a_twelve(game):
    flips = len(moves_of(game)) - max(i for i, m in enumerate(moves_of(game)) if m != "flip") - 1
    return is_bust(game) and flips > len(flipped(game)) >= 3


def switch_helps_on(page):
    from_menu(page, "players")
    for box in page.locator("[data-action=helps]").all():
        box.check()
    action(page, "close").click()


def dialog(page, control, name):
    action(page, control).click()
    page.wait_for_selector("dialog[open]")
    yield name
    action(page, "close").click()


def tour(page):
    """The files `tour_*.py` have the parts. The one that breaks the storage comes last."""
    files = sorted(Path(__file__).parent.glob("tour_*.py"))
    parts = [part for file in files for part in import_module(file.stem).PARTS]
    for part in sorted(parts, key=lambda part: part.__name__ == "full_storage"):
        yield from part(page)
