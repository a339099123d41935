"""How players appear: their pictures, and the names that they have until they type one."""

from collections.abc import Sequence

from cardtable._record import TOKENS, Player
from cardtable._rules.refusal import N_
from cardtable._web.dom import Element, clone, mark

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
LEVEL_NAMES = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard")}


def pictures(players: Sequence[Player]) -> list[str]:
    """Name each player's art. Those whose file gives them no picture get one that is free."""
    spare = (token for token in TOKENS if all(player.token != token for player in players))
    return [
        f"players/{player.bot or (next(spare) if player.token is None else player.token)}"
        for player in players
    ]


def picture(art: str) -> Element:
    return mark(clone("picture"), art=art)
