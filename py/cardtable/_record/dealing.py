"""Starting a new game."""

from collections.abc import Mapping, Sequence
from random import Random, SystemRandom

from cardtable._record.entries import plain
from cardtable._record.errors import GameFileError
from cardtable._record.reader import from_json, rulebook_for
from cardtable._record.record import FORMAT, VERSION, Player, Record
from cardtable._record.writer import write_player, write_rules
from cardtable._rules.protocol import default_deck
from cardtable._rules.refusal import BadDeal


def new_id() -> str:
    return SystemRandom().randbytes(8).hex()


def new_person_id() -> str:
    return "".join(SystemRandom().choices("abcdefghijklmnopqrstuvwxyz0123456789", k=8))


def deal(
    game: str,
    players: Sequence[Player],
    rules: Mapping[str, object],
    *,
    deck: str | None = None,
    rng: Random | None = None,
) -> Record:
    """Shuffle and deal. The game goes through the reader, so none is made that it would refuse."""
    rulebook = rulebook_for(plain(game))
    if deck is None:
        deck = default_deck(rulebook)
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
            "rules": write_rules(rules),
            **{key: list(cards) for key, cards in shuffled.items()},
            "moves": [],
        }
    )
