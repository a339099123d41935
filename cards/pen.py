"""The palette and the few SVG marks that every picture is made of."""

import math

Point = tuple[float, float]

INK = "#33263f"
WHITE = "#fff"
CREAM = "#fff8ea"
RED = "#e5483f"
ORANGE = "#f58a2e"
YELLOW = "#ffc933"
LEAF = "#5bb450"
TEAL = "#22b0a8"
SKY = "#6ec3f4"
BLUE = "#4688ee"  # light enough to stand out from purple under colour blindness
PURPLE = "#8d5fd3"
PINK = "#f78fb8"
BROWN = "#a5673f"
SLATE = "#8a93a8"

LINE = 2.4
FINE = 1.6


def numbers(*values: float) -> str:
    """Write coordinates to a tenth of a unit; adding 0.0 turns -0 into 0."""
    return " ".join(f"{round(value, 1) + 0.0:g}" for value in values)


def step(start: Point, degrees: float, distance: float) -> Point:
    """Walk from a point. Angles run clockwise from the right, as in SVG."""
    angle = math.radians(degrees)
    return start[0] + distance * math.cos(angle), start[1] + distance * math.sin(angle)


def heading(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def shape(path: str, fill: str) -> str:
    """A filled shape with the ink outline."""
    return f'<path d="{path}" fill="{fill}"/>'


def patch(path: str, fill: str) -> str:
    """A filled shape with no outline."""
    return f'<path d="{path}" fill="{fill}" stroke="none"/>'


def box(x: float, y: float, width: float, height: float, corner: float, fill: str) -> str:
    """A rounded rectangle with the ink outline."""
    return f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{corner}" fill="{fill}"/>'


def ball(x: float, y: float, radius: float, fill: str) -> str:
    """A circle with the ink outline."""
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def line(path: str, width: float = LINE, colour: str = INK) -> str:
    stroke = "" if colour == INK else f' stroke="{colour}"'
    weight = "" if width == LINE else f' stroke-width="{numbers(width)}"'
    return f'<path d="{path}"{stroke}{weight}/>'


def tube(path: str, width: float, colour: str) -> str:
    """A thick line with one ink outline round all its branches."""
    return line(path, width + 2 * LINE) + line(path, width, colour)


def oval(x: float, y: float, rx: float, ry: float | None = None) -> str:
    """The path of an ellipse, or of a circle."""
    arc = f"a{numbers(rx, ry or rx)} 0 1 0"
    return f"M{numbers(x - rx, y)}{arc} {numbers(2 * rx)} 0{arc} {numbers(-2 * rx)} 0z"


def star(x: float, y: float, radius: float, points: int = 5) -> str:
    """The path of an upright star."""
    corners = (
        step((x, y), 180 * corner / points - 90, radius * 0.54 if corner % 2 else radius)
        for corner in range(2 * points)
    )
    return "M" + " ".join(numbers(*corner) for corner in corners) + "z"


def place(marks: str, at: Point, turn: float = 0, scale: float = 1, *, mirror: bool = False) -> str:
    transform = f"translate({numbers(*at)})"
    if turn:
        transform += f"rotate({round(turn)})"
    if mirror or scale != 1:
        transform += f"scale({-scale if mirror else scale:g} {scale:g})"
    return f'<g transform="{transform}">{marks}</g>'


def picture(width: int, height: int, marks: str, weight: float = LINE) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" fill="none" '
        f'stroke="{INK}" stroke-width="{weight}" stroke-linecap="round" stroke-linejoin="round">'
        f"{marks}</svg>\n"
    )
