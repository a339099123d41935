"""The parts that the characters share: eyes, mouths, limbs and hands.

A face is drawn in a square of 100 units. A pair stands `gap` to either side of its middle.
"""

from cards.pen import (
    INK,
    PINK,
    WHITE,
    YELLOW,
    Point,
    ball,
    line,
    numbers,
    patch,
    picture,
    shape,
)

WEIGHT = 3  # of every character's outline
TEAR = "#b5e6ff"
STEEL = "#aab1c2"

# The palm is at the origin, and the fingers point up.
OPEN_HAND = (
    "M-5 8C-9 5-16-1-12-4q2-1 5 2l-1-7c0-5 5-5 5-1 0-6 7-6 7 0 1-4 6-3 5 2L8 2Q7 11-5 8z"
    "M-3-10l1 5M4-10v5"
)


def square(marks: str, background: str | None = None) -> str:
    """A whole SVG file of 100 by 100 units."""
    behind = patch("M0 0h100v100H0z", background) if background else ""
    return picture(100, 100, behind + marks, WEIGHT)


def mirrored(marks: str) -> str:
    """The marks, with left and right swapped about the face's middle."""
    return f'<g transform="matrix(-1 0 0 1 100 0)">{marks}</g>'


def tilted(marks: str, degrees: float, y: float = 60) -> str:
    """The marks, turned clockwise about the face's middle at height `y`."""
    return f'<g transform="rotate({degrees} 50 {y})">{marks}</g>' if degrees else marks


def limb(path: str, width: float, colour: str) -> str:
    """A thick line with the characters' outline."""
    return line(path, width + 2 * WEIGHT) + line(path, width, colour)


def _pair(stroke: str, y: float, gap: float, shift: float = 0) -> str:
    return "".join(f"M{50 + side + shift:g} {y:g}{stroke}" for side in (-gap, gap))


def eyes(y: float, gap: float, size: float = 8, look: float = 0) -> str:
    glints = line(_pair("h0", y - 1, gap, look - 1), 3, WHITE)
    return line(_pair("v2", y, gap, look), size) + glints


def whites(y: float, gap: float, radius: float, colour: str = WHITE) -> str:
    return ball(50 - gap, y, radius, colour) + ball(50 + gap, y, radius, colour)


def laughing_eyes(y: float, gap: float, colour: str = INK) -> str:
    return line(_pair("q5-9 10 0", y + 2, gap, -5), 4, colour)


def worried_brows(y: float, gap: float, colour: str = INK) -> str:
    return line(f"M{44 - gap} {y}q6 0 10-4M{56 + gap} {y}q-6 0-10-4", colour=colour)


def cheeks(y: float, gap: float, size: float = 7) -> str:
    return line(_pair("h2", y, gap, -1), size, PINK)


def tear(x: float, y: float) -> str:
    return f'<path d="M{x} {y}c-12 15 12 15 0 0z" fill="{TEAR}" stroke-width="2"/>'


def laugh(y: float, half: float) -> str:
    """An open mouth that reaches `half` to either side."""
    mouth = f"M{50 - half} {y}h{2 * half}c-1 {half * 1.2:g} {1 - 2 * half} {half * 1.2:g} "
    tongue = line(f"M48 {y + half * 0.62:g}h4", half / 2, PINK)
    return shape(f"{mouth}{-2 * half} 0z", INK) + tongue


def frown(y: float, half: float, colour: str = INK) -> str:
    return line(f"M{50 - half} {y}q{half} {-half} {2 * half} 0", 3.5, colour)


def smile(y: float, half: float) -> str:
    return line(f"M{50 - half} {y}q{half} {half * 0.8:g} {2 * half} 0")


def pursed_lips(y: float, colour: str = INK) -> str:
    """The small, slanted mouth of someone who is thinking."""
    return line(f"M44 {y}q5-3 11-2", 3.5, colour)


def sparkles(*middles: Point) -> str:
    """Glints with four points, since a star with five means a reward."""
    glint = "m0-8q1 7 7 8-6 1-7 8-1-7-7-8 6-1 7-8z"
    return patch("".join(f"M{numbers(*at)}{glint}" for at in middles), YELLOW)
