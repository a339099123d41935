"""How players appear: their pictures, and the names that they have until they type one."""

from collections.abc import Callable, Sequence

from cardtable._levels import ROBOT_NAMES
from cardtable._record import TOKENS, Player, shown_name
from cardtable._rules.refusal import N_

Translate = Callable[[str], str]

PICTURE_NAMES = (
    # Translators: this and the next 23 are players' pictures, and serve as their names.
    N_("Fox"),
    N_("Panda"),
    N_("Frog"),
    N_("Rabbit"),
    N_("Lion"),
    N_("Penguin"),
    N_("Pig"),
    N_("Koala"),
    N_("Dog"),
    N_("Cow"),
    N_("Monkey"),
    N_("Elephant"),
    N_("Sheep"),
    N_("Duck"),
    N_("Bee"),
    N_("Crab"),
    N_("Giraffe"),
    N_("Whale"),
    N_("Zebra"),
    N_("Snail"),
    N_("Deer"),
    N_("Octopus"),
    N_("Hen"),
    N_("Snake"),
)


def picture_of(token_or_level: int | str) -> str:
    return f"players/{token_or_level}"


def pictures(players: Sequence[Player]) -> list[str]:
    """Name each player's art."""
    seated = zip(players, _tokens(players), strict=True)
    return [picture_of(player.bot or token) for player, token in seated]


def names(players: Sequence[Player], translate: Translate) -> list[str]:
    """Return the names to show. None is blank, or changes the direction of the text round it."""
    return [
        shown_name(player.name)
        or translate(
            ROBOT_NAMES[player.bot] if player.bot and not player.stand_in else PICTURE_NAMES[token]
        )
        for player, token in zip(players, _tokens(players), strict=True)
    ]


def _tokens(players: Sequence[Player]) -> list[int]:
    """Return each seat's token, with a free one for a person whose file gives none."""
    spare = (token for token in TOKENS if all(player.token != token for player in players))
    # A robot that stands in takes its person's share too, so that nobody else's picture changes.
    return [
        next(spare)
        if player.token is None and (player.stand_in or not player.bot)
        else player.token or 0
        for player in players
    ]
