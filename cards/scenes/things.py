"""What scenery is made of. A thing stands on the point (0, 0), unless it is given its place."""

from collections.abc import Iterable
from itertools import cycle
from random import Random

from cards.pen import (
    BLUE,
    BROWN,
    CREAM,
    INK,
    LEAF,
    ORANGE,
    PINK,
    PURPLE,
    RED,
    SKY,
    SLATE,
    TEAL,
    WHITE,
    YELLOW,
    Point,
    ball,
    box,
    line,
    numbers,
    oval,
    patch,
    place,
    shape,
    star,
    tube,
)

WEIGHT = 3  # as Marshal's pictures

WOOD = "#d99a62"
PALE_WOOD = "#f3d3a4"
STONE = "#c9cedd"
SAND = "#ffe6a8"
GLOW = "#fff3c4"
DARK_LEAF = "#439a45"
PALE_LEAF = "#7ccb62"
PINE_GREEN = "#2f8f63"
FESTIVE = (RED, YELLOW, TEAL, PINK, BLUE, ORANGE)

Spot = tuple[float, float] | tuple[float, float, float]  # x, y, and a scale: negative to mirror


def put(thing: str, *spots: Spot) -> str:
    """The thing at each spot, with the same weight of line at any scale."""
    marks = ""
    for x, y, *rest in spots:
        scale = rest[0] if rest else 1
        weighted = f'<g stroke-width="{numbers(WEIGHT / abs(scale))}">{thing}</g>'
        marks += place(
            thing if abs(scale) == 1 else weighted, (x, y), 0, abs(scale), mirror=scale < 0
        )
    return marks


def dots(points: Iterable[Point], width: float, colour: str) -> str:
    return line("".join(f"M{numbers(*point)}h0" for point in points), width, colour)


def scattered(count: int, width: float, top: float, bottom: float, seed: int = 0) -> list[Point]:
    """Points spread evenly across a band, and the same on every run."""
    dice = Random(seed)
    return [
        (
            round((n + dice.random()) * width / count),
            round(top + (n * 0.618 + dice.random() / 4) % 1 * (bottom - top)),
        )
        for n in range(count)
    ]


def hills(width: float, top: float, bottom: float, rise: float, count: int, colour: str) -> str:
    """Fill everything under a wavy line."""
    span = numbers(width / count)
    wave = f"q{numbers(width / count / 2, -2 * rise)} {span} 0" + f"t{span} 0" * (count - 1)
    return patch(f"M0 {top}{wave}V{bottom}H0z", colour)


def grass(points: Iterable[Point], colour: str) -> str:
    tufts = (f"M{numbers(*point)}m-6 0-3-7m9 7v-11m6 11 3-7" for point in points)
    return line("".join(tufts), WEIGHT, colour)


def ripples(points: Iterable[Point], colour: str) -> str:
    return line(
        "".join(f"M{numbers(*point)}q7 7 14 0 7 7 14 0" for point in points), WEIGHT, colour
    )


def starry(count: int, width: float, bottom: float) -> str:
    large = "".join(star(x, y, 8, 4) for x, y in scattered(count // 3, width, 14, bottom, 1))
    return dots(scattered(count, width, 8, bottom), 4, GLOW) + patch(large, GLOW)


def _string(start: Point, end: Point, sag: float, gap: float) -> tuple[str, list[Point]]:
    """A hanging string, and evenly spaced points on it."""
    (x, y), across, down = start, end[0] - start[0], end[1] - start[1]
    count = round(across / gap)
    shares = [(n + 0.5) / count for n in range(count)]
    points = [(x + across * t, y + down * t + 4 * sag * t * (1 - t)) for t in shares]
    return line(f"M{numbers(x, y)}q{numbers(across / 2, down / 2 + 2 * sag, across, down)}"), points


def bunting(start: Point, end: Point, sag: float) -> str:
    string, points = _string(start, end, sag, 29)
    flags = zip(points, cycle(FESTIVE))
    return string + "".join(shape(f"M{numbers(x - 10, y)}h20l-10 21z", c) for (x, y), c in flags)


def lights(start: Point, end: Point, sag: float) -> str:
    string, points = _string(start, end, sag, 34)
    bulbs = zip(points, cycle((YELLOW, PINK, SKY, PALE_LEAF)))
    return string + "".join(shape(oval(x, y + 8, 7, 8), colour) for (x, y), colour in bulbs)


def face(x: float, y: float) -> str:
    cheeks = line("M-13 7h0M13 7h0", 6.4, PINK)
    return place(cheeks + line("M-8 0v1M8 0v1", 5) + line("M-4 7q4 4.5 8 0"), (x, y))


def cloud(colour: str = WHITE) -> str:
    return patch(
        "M-48 0a15 15 0 0 1 0-30 24 24 0 0 1 44-14 20 20 0 0 1 34 10 17 17 0 1 1 12 34z", colour
    )


def mountain(colour: str, cap: str = WHITE) -> str:
    return patch("M-130 0-10-142q10-10 20 0L130 0z", colour) + patch(
        "M-45-100-10-142q10-10 20 0l35 42-18 10-14-14L0-86l-15-18-14 13z", cap
    )


def pine(colour: str = PINE_GREEN, trim: str = PALE_LEAF) -> str:
    return (
        box(-7, -22, 14, 22, 2, BROWN)
        + shape("M0-122l26 38H15l24 33H26l24 33Q0-8-50-18l24-33h-13l24-33h-11z", colour)
        + line("M-9-92q9 5 18 0M-19-58q19 8 38 0M-28-28q28 8 56 0", 4, trim)
    )


def tree(colour: str = LEAF, fruit: str = PALE_LEAF) -> str:
    return (
        shape("M-13 0q6-20 4-56H9q-2 36 4 56z", BROWN)
        + shape(
            "M-30-46a25 25 0 0 1-16-44 26 26 0 0 1 28-30 25 25 0 0 1 "
            "42 4 25 25 0 0 1 24 30 24 24 0 0 1-20 40Q0-34-30-46z",
            colour,
        )
        + dots(((-30, -72), (-12, -100), (4, -66), (22, -96), (34, -68)), 10, fruit)
    )


def bush(colour: str = DARK_LEAF, berries: str = PINK) -> str:
    leaves = "M-38 0a17 17 0 0 1 4-32 22 22 0 0 1 40-8 17 17 0 0 1 26 12A14 14 0 0 1 38 0z"
    return shape(leaves, colour) + dots(((-28, -14), (-12, -32), (4, -15), (24, -20)), 7, berries)


def flower(colour: str) -> str:
    petals = (
        "M-4-31a5.5 5.5 0 1 1 8 0 5.5 5.5 0 1 1 3 8 5.5 5.5 "
        "0 1 1-7 5 5.5 5.5 0 1 1-7-5 5.5 5.5 0 1 1 3-8z"
    )
    return (
        line("M0 0v-16M0-2l7-6", WEIGHT, PINE_GREEN)
        + shape(petals, colour)
        + line("M0-25h0", 7, ORANGE)
    )


def flowers(*points: Point) -> str:
    return "".join(put(flower(c), at) for at, c in zip(points, cycle((WHITE, PINK, YELLOW))))


def rock(colour: str = STONE) -> str:
    return shape("M-26 0q-2-22 14-28 22-7 32 8 7 9 6 20z", colour) + line(
        "M-14-14q2-6 8-7", WEIGHT, WHITE
    )


def turret(height: float, wall: str = STONE, roof: str = RED, window: str = INK) -> str:
    return box(-25, -height, 50, height, 0, wall) + place(
        line("M0-54v-22")
        + shape("M0-78l22 7-22 8z", YELLOW)
        + shape("M-34 0Q-10-26 0-56 10-26 34 0z", roof)
        + shape("M-8 42V26a8 8 0 0 1 16 0v16z", window),
        (0, -height),
    )


def battlements(left: float, top: float, teeth: int, bottom: float, colour: str = STONE) -> str:
    """A wall with so many teeth, each 40 from the next."""
    return shape(f"M{left} {bottom}V{top}{'h24v14h16v-14' * (teeth - 1)}h24V{bottom}z", colour)


def gate(x: float, y: float) -> str:
    door = shape("M-30 0v-40a30 30 0 0 1 60 0V0z", BROWN) + line("M0 0v-70M-9-28h0M9-28h0")
    return put(door, (x, y))


def pavilion(colour: str) -> str:
    return (
        shape("M-50 0l6-58h88l6 58z", CREAM)
        + shape("M-18 0Q-4-22 0-52 4-22 18 0z", INK)
        + line("M0-108v-20")
        + shape("M0-130l22 7-22 8z", YELLOW)
        + shape(
            "M0-110Q-20-76-56-62q9 18 22 4 12 14 23 1 11 "
            "13 22 0 11 13 23-1 13 14 22-4Q20-76 0-110z",
            colour,
        )
        + shape("M0-110Q-4-80-11-57q11 13 22 0Q4-80 0-110z", CREAM)
    )


def pumpkin(colour: str = ORANGE) -> str:
    return (
        shape("M-4-46q-2-10 3-15l8 3q-4 5-2 12z", LEAF)
        + shape("M0-46C-46-60-48 6-8 0H8C48 6 46-60 0-46z", colour)
        + line("M-18-42q-12 18-2 36M18-42q12 18 2 36", WEIGHT, "#d96d1a")
        + line("M-9-29v2M9-29v2", 6)
        + shape("M-9-18H9Q0-4-9-18z", YELLOW)
    )


def house(wall: str, roof: str) -> str:
    return (
        box(18, -104, 16, 34, 0, STONE)
        + box(-44, -56, 88, 56, 0, wall)
        + shape("M-56-52 0-106l56 54z", roof)
        + shape("M-30 0v-26a12 12 0 0 1 24 0V0z", BROWN)
        + box(8, -40, 24, 24, 3, YELLOW)
        + line("M20-40v24M8-28h24")
    )


FENCE = tube("M-56-14H56M-56-32H56", 4, PALE_WOOD) + shape(
    "".join(f"M{x} 0v-42l7-9 7 9V0z" for x in (-49, -21, 7, 35)), CREAM
)
STUMP = (
    shape("M-38-30v18l-7 12Q0 10 45 0l-7-12v-18z", BROWN)
    + shape(oval(0, -30, 38, 11), PALE_WOOD)
    + line(oval(0, -30, 18, 4), 2, WOOD)
)
LOG = (
    box(-58, -32, 116, 32, 14, BROWN)
    + shape(oval(46, -16, 13, 16), PALE_WOOD)
    + line("M-42-21h34M-24-10h44M46-18v4", WEIGHT, WOOD)
)
FIRE = (
    tube("M-30-4 30-18M30-4-30-18", 9, BROWN)
    + shape("M0-92c4 16 18 20 20 36l9-10C44-34 26-14 0-14s-44-22-26-54l8 10Q-14-78 0-92z", ORANGE)
    + patch("M0-62C26-38 20-18 0-18S-26-38 0-62z", YELLOW)
    + line("M-6-35v1M6-35v1", 4.4)
    + line("M-3-29q3 3 6 0", 2.2)
    + shape(
        oval(-38, -2, 11, 8) + oval(38, -2, 11, 8) + oval(-14, 4, 12, 8) + oval(14, 4, 12, 8), STONE
    )
)
BARREL = (
    shape("M-36-62Q-48-30-36 0H36Q48-30 36-62z", WOOD)
    + line("M-14-62q-5 32 0 62M14-62q5 32 0 62", 2, BROWN)
    + tube("M-39-48H39M-39-14H39", 3, SLATE)
)
CHEST = (
    shape("M-50-48l6-38q44-14 88 0l6 38z", BROWN)
    + shape("M-46-46q6-22 24-16 22-16 44 0 18-6 24 16z", YELLOW)
    + box(-52, -48, 104, 48, 5, WOOD)
    + shape("M-40-48h12V0h-12zM28-48h12V0H28zM-9-48H9v20H-9z", YELLOW)
    + shape(oval(-62, 2, 9, 5) + oval(58, 6, 9, 5) + oval(-42, 10, 9, 5), YELLOW)
)
REEDS = line("M0 0v-44M-8 0l-7-32M8 0l8-26", WEIGHT, PINE_GREEN) + tube(
    "M0-42v-12M-15-32l-2-10", 4, BROWN
)
DUCK = (
    shape("M-22-26l-11 4 11 4z", ORANGE)
    + shape("M-16-14a11 11 0 1 1 13-3q12 4 24-5Q24 2 0 2q-22 0-16-16z", YELLOW)
    + line("M-14-25h0", 4)
)
BUTTERFLY = shape(
    "M0 0C-26-30-26 6-6 3-22 20 0 20 0 4 0 20 22 20 6 3 26 6 26-30 0 0z", PINK
) + line("M0-6V9", 4)
RABBIT = (
    ball(21, -10, 7, WHITE)
    + shape(oval(0, -15, 20, 16), WHITE)
    + shape(oval(-17, -60, 6, 16) + oval(-1, -60, 6, 16), WHITE)
    + shape(oval(-9, -36, 20, 16), WHITE)
    + face(-9, -39)
)
PALM = (
    shape("M-11 0Q-8-70 14-122l12 4Q8-66 11 0z", WOOD)
    + shape("M-20 3l-7-19 15 9 3-12 9 11 10-12 2 13 15-8-7 18z", LEAF)
    + line("M-8-28H9M-3-58l13 2M4-88l11 3", 2, BROWN)
    + place(
        shape("M0 0Q-50-14-66 30-30 10 0 0 50-14 66 30 30 10 0 0z", DARK_LEAF)
        + shape("M0 0Q-26-48-68-20-30-14 0 0 26-48 68-20 30-14 0 0-16-36 8-52 14-24 0 0z", LEAF)
        + ball(-8, 8, 8, BROWN)
        + ball(8, 9, 8, BROWN),
        (20, -122),
    )
)
CACTUS = (
    tube("M0-44h-18q-12 0-12-12v-18M0-30h18q12 0 12-12v-18", 14, LEAF)
    + shape("M-18 0v-88a18 18 0 0 1 36 0V0z", LEAF)
    + face(0, -76)
    + line("M-6-48v10M6-30v10", 2, PINE_GREEN)
    + shape(star(8, -106, 10), PINK)
)
STARFISH = tube("M0 0v-17M0 0l17-6M0 0l11 14M0 0l-9 15M0 0l-17-4", 9, PINK) + line(
    "M-3-1h0M4-1h0", 3
)
CRAB = (
    line("M-16-6l-12 8M16-6l12 8M-18-16l-12-10M18-16l12-10M-7-24v-8M7-24v-8")
    + shape(
        "M-32-24a9 9 0 1 1-2-17l2 8 6-6a9 9 0 0 1-6 15zM32-24a9 "
        "9 0 1 0 2-17l-2 8-6-6a9 9 0 0 0 6 15z" + oval(0, -13, 22, 14),
        RED,
    )
    + shape(oval(-7, -33, 6) + oval(7, -33, 6), WHITE)
    + line("M-7-33h0M7-33h0", 4)
    + line("M-6-13q6 6 12 0")
)
SNOWMAN = (
    line("M-24-42l-24-16m8 5-1-11M24-42l24-16m-8 5 1-11")
    + ball(0, -28, 31, WHITE)
    + ball(0, -72, 23, WHITE)
    + tube("M-17-53q17 9 34 0M12-50l4 18", 5, RED)
    + shape("M-20-86q20-40 40 0z", BLUE)
    + ball(0, -109, 6, YELLOW)
    + face(0, -75)
    + line("M-2-34h0M-2-20h0", 6)
)
GHOST = shape("M-24 0v-34a24 24 0 0 1 48 0V0l-8-7-8 7-8-7-8 7-8-7z", WHITE) + face(0, -34)
BAT = (
    shape("M0-4Q-18-24-38-8q9 1 10 11 9-6 14 3L0 4l14 2q5-9 14-3 1-10 10-11Q18-24 0-4z", PURPLE)
    + shape("M-11-4l1-16 7 7h6l7-7 1 16C12 14-12 14-11-4z", PURPLE)
    + line("M-4-4h0M4-4h0", 4, WHITE)
)
CAULDRON = (
    shape("M-32-54q2-18 16-12 10-14 22-3 20-8 26 15z", PALE_LEAF)
    + shape("M-24-8l-5 10M24-8l5 10M-34-50C-58 10 58 10 34-50z", "#5b5378")
    + box(-41, -57, 82, 12, 6, SLATE)
    + ball(-10, -86, 6, PALE_LEAF)
    + ball(12, -100, 8, PALE_LEAF)
    + line("M-27-34q0 12 9 17", WEIGHT, STONE)
)
CRYSTALS = (
    shape("M-8 0-32-22l-3-20 18 8L0-6zM8 0l24-16 6-19-20 5L2-6z", SKY)
    + shape("M-10 0l-4-46L0-64l14 18-4 46z", PINK)
    + line("M-3-44v22", WEIGHT, WHITE)
)
