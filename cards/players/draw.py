"""Draw each robot's portrait and its two moods: python3 -m cards.players.draw"""

from pathlib import Path

from cards.players.robots import ROBOTS, Robot
from cards.squelettos.pen import patch, picture

CARDS = Path(__file__).resolve().parent.parent
WEIGHT = 3  # as the animals that they sit beside


def portrait(robot: Robot, face: str) -> str:
    marks = robot.figure + face + robot.in_front
    if robot.tilt:
        marks = f'<g transform="rotate({robot.tilt} 50 60)">{marks}</g>'
    return picture(100, 100, patch("M0 0h100v100H0z", robot.background) + marks, WEIGHT)


def pictures() -> dict[str, str]:
    """Every drawn file, by its path under cards/."""
    drawn = {}
    for level, robot in ROBOTS.items():
        drawn[f"players/{level}.svg"] = portrait(robot, robot.calm)
        drawn[f"moods/{level}-glad.svg"] = portrait(robot, robot.glad)
        drawn[f"moods/{level}-sad.svg"] = portrait(robot, robot.sad)
    return drawn


if __name__ == "__main__":
    for name, svg in pictures().items():
        (CARDS / name).write_text(svg, encoding="utf-8", newline="\n")
