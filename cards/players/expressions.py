"""Eyes and mouths for the robots. A pair stands `gap` to either side of the picture's middle."""

from cards.squelettos.pen import INK, PINK, WHITE, ball, line, shape

TEAR = "#b5e6ff"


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
