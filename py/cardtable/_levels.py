"""The robots' levels, from the weakest up. Every game has the same ones."""

from collections.abc import Mapping

from cardtable._rules.refusal import N_

# Each level as a game file spells it, with the name of the robot who plays it.
ROBOT_NAMES: Mapping[str, str] = {
    # Translators: the names of the three computer players, a baby robot, an adult and a professor.
    "easy": N_("Beep"),
    "medium": N_("Bolt"),
    "hard": N_("Professor"),
}
LEVELS = tuple(ROBOT_NAMES)
EASY, MEDIUM, HARD = LEVELS
_RUNGS = {EASY: 3, MEDIUM: 7, HARD: 9}


def level_named(word: str) -> str | None:
    """Spell a level as it is written, or return None if there is no such level."""
    return word if word in LEVELS else None


def rung(level: str) -> int:
    """Tell how high a level is on the ladder, from 1 to 10."""
    if level not in _RUNGS:
        raise ValueError(f"level must be one of {', '.join(LEVELS)}, not {level!r}")
    return _RUNGS[level]
