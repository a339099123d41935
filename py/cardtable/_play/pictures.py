"""How players appear: their pictures, and the names that they have until they type one."""

from collections.abc import Sequence

from cardtable._record import TOKENS, Player
from cardtable._rules.refusal import N_

PICTURE_NAMES = (
    N_("Fox"),
    N_("Panda"),
    N_("Frog"),
    N_("Rabbit"),
    N_("Lion"),
    N_("Penguin"),
    N_("Pig"),
    N_("Koala"),
)


def picture_of(token_or_level: int | str) -> str:
    return f"players/{token_or_level}"


def pictures(players: Sequence[Player]) -> list[str]:
    """Name each player's art. Those whose file gives them no picture get one that is free."""
    spare = (token for token in TOKENS if all(player.token != token for player in players))
    # A robot that stands in takes its person's share too, so that nobody else's picture changes.
    tokens = [
        next(spare)
        if player.token is None and (player.stand_in or not player.bot)
        else player.token
        for player in players
    ]
    return [picture_of(each.bot or token or 0) for each, token in zip(players, tokens, strict=True)]
