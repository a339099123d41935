"""How to beat each robot, in one sentence that stands beside its name. No search is imported."""

from collections.abc import Mapping

from cardtable._levels import LEVELS
from cardtable._rules.refusal import N_


def _by_level(*sentences: str) -> Mapping[str, str]:
    return dict(zip(LEVELS, sentences, strict=True))


_MARSHAL = _by_level(
    # Translators: this and the next 19 describe a robot of any gender.
    N_("Misses most lines."),
    N_("Often looks away and misses a line."),
    N_("Often misses long lines."),
    N_("Grabs every line, and leaves others open."),
    N_("Only looks near the last card."),
    N_("Forgets which cards have gone."),
    N_("Forgets a card now and then."),
    N_("Counts cards, but never guesses yours."),
    N_("Guesses your cards, but you can bluff."),
    N_("Watches everything, but cannot see your cards."),
)
_SQUELETTOS = _by_level(
    N_("Keeps almost any card."),
    N_("Often looks away and keeps the wrong card."),
    N_("Never thinks about going bust."),
    N_("Flips too much, and often goes bust."),
    N_("Stops too soon and skips numbers."),
    N_("Waits for cards that have gone."),
    N_("Forgets which card comes next."),
    N_("Counts cards, but never plans."),
    N_("Plans only a few turns ahead."),
    N_("Plans far ahead, but must guess your family."),
)
_WEAKNESSES = {"marshal": _MARSHAL, "squelettos": _SQUELETTOS}


def weakness_of(game: str, level: str) -> str:
    """Return the sentence, or an empty one in a game that names no weaknesses."""
    return _WEAKNESSES[game][level] if game in _WEAKNESSES else ""
