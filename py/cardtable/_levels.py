"""The ladder of robots, from the weakest up. Every game has the same ten."""

from collections.abc import Mapping

from cardtable._rules.refusal import N_

EASY, MEDIUM, HARD = "easy", "medium", "hard"

# Each level as a game file spells it, with the name of the robot who plays it.
ROBOT_NAMES: Mapping[str, str] = {
    # Translators: a robot's name. It is a baby.
    "robot-1": N_("Pip"),
    # Translators: a robot's name. It is easily distracted.
    "robot-2": N_("Dizzy"),
    # Translators: a robot's name. It is a small child.
    EASY: N_("Beep"),
    # Translators: a robot's name. It is greedy.
    "robot-4": N_("Gobble"),
    # Translators: a robot's name. It is always in a hurry.
    "robot-5": N_("Zoom"),
    # Translators: a robot's name. It is old and forgetful.
    "robot-6": N_("Rusty"),
    # Translators: a robot's name. It is a steady grown-up.
    MEDIUM: N_("Bolt"),
    # Translators: a robot's name. It notices every card.
    "robot-8": N_("Scout"),
    # Translators: a robot's name. It is very clever.
    HARD: N_("Professor"),
    # Translators: a robot's name. It is the champion, named after a bright star.
    "robot-10": N_("Nova"),
}
LEVELS = tuple(ROBOT_NAMES)
_RUNGS = {word: n for n, level in enumerate(LEVELS, 1) for word in (f"robot-{n}", level)}
SPELLINGS = tuple(_RUNGS)


def level_named(word: str) -> str | None:
    """Spell a level as it is written, or return None if there is no such level."""
    return LEVELS[_RUNGS[word] - 1] if word in _RUNGS else None


def rung(level: str) -> int:
    """Tell how high a level is on the ladder, from 1 to 10."""
    if level not in _RUNGS:
        known = f"robot-1 to {LEVELS[-1]}, {EASY}, {MEDIUM} or {HARD}"
        raise ValueError(f"level must be {known}, not {level!r}")
    return _RUNGS[level]
