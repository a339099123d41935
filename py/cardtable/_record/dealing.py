"""Starting a new game."""

from collections.abc import Sequence
from random import Random, SystemRandom

from cardtable._record.entries import plain
from cardtable._record.errors import GameFileError
from cardtable._record.reader import from_json, rulebook_for
from cardtable._record.record import FORMAT, VERSION, Player, Record
from cardtable._record.writer import write_player
from cardtable._rules.protocol import HouseRules
from cardtable._rules.refusal import BadDeal


def new_id() -> str:
    return SystemRandom().randbytes(8).hex()


def deal(
    game: str,
    players: Sequence[Player],
    rules: HouseRules,
    *,
    deck: str = "full",
    rng: Random | None = None,
) -> Record:
    """Shuffle and deal. The game goes through the reader, so none is made that it would refuse."""
    rulebook = rulebook_for(plain(game))
    if deck not in rulebook.DECKS:
        raise ValueError(f"{game} has no deck {deck!r}")
    try:
        shuffled = rulebook.shuffle(len(players), rng or SystemRandom(), deck)
    except BadDeal as refusal:
        raise GameFileError(refusal.cause, **refusal.details) from None
    return from_json(
        {
            "format": FORMAT,
            "version": VERSION,
            "id": new_id(),
            "game": game,
            "players": [write_player(player) for player in players],
            "rules": dict(rules),
            **{key: list(cards) for key, cards in shuffled.items()},
            "moves": [],
        }
    )
