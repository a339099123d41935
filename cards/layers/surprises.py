"""What a Marshal card shows only while it performs.

Each picture has its card's own units. css/performances.css moves them.
"""

from cards.pen import (
    BROWN,
    CREAM,
    INK,
    LEAF,
    ORANGE,
    PINK,
    RED,
    SKY,
    WHITE,
    YELLOW,
    ball,
    line,
    oval,
    patch,
    picture,
    place,
    shape,
    star,
    tube,
)

MARSHAL_WEIGHT = 3

WORM = (
    tube("M36 50Q20 40 27 31T24 17", 9, PINK)
    + ball(23, 16, 10, PINK)
    + line("M19 14v.6M27 13v.6", 3.6)
    + line("M20.5 19.5q3 2.5 6-.6", 2)
)
SPLASH = shape(
    "M16 86Q-2 80 3 70q9-3 13 16zM12 64Q1 56 6 51q7-1 6 13z"
    "M88 86q16-8 9-17-9-1-9 17zM84 60q-2-16 6-15 6 5-6 15z",
    SKY,
)
YAWN = (
    patch(oval(34, 62, 6) + oval(66, 62, 6), ORANGE)
    + line("M28 58l10 4-10 3M72 58l-10 4 10 3")
    + shape(oval(50, 80, 10, 9.5), INK)
    + patch(oval(50, 84.5, 6, 4), PINK)
    + patch("M43 73h5l-2.5 6zM52 73h5l-2.5 6z", WHITE)
)
GLITTER = shape(star(22, 24, 11, 4) + star(80, 20, 13, 4) + star(88, 70, 9, 4), WHITE)
SMOKE = shape(
    "M10 92a9 9 0 0 1-1-17 11 11 0 0 1 19-9 10 10 0 0 1 15 9 9 9 0 0 1 1 17z", WHITE
) + ball(58, 88, 5, WHITE)
TOY_ARROW = place(
    shape("M30 0l8-8h12l-8 8 8 8H38z", LEAF)
    + tube("M6 0H42", 2.5, CREAM)
    + shape("M0-9Q12-8 12 0T0 9z", RED),
    (51, 56),
    -20,
)
SUNGLASSES = shape("M31 49H75Q76 63 65 63 56 63 55 54H51Q50 63 41 63 30 63 31 49z", INK) + line(
    "M37 57l4-4M61 57l4-4", 2, WHITE
)
BEAR = (
    ball(25, 59, 6, BROWN)
    + ball(51, 59, 6, BROWN)
    + shape(oval(38, 72, 18, 15), BROWN)
    + patch(oval(38, 78, 9, 6.5), "#f3d3a4")
    + line("M30 68v1M46 68v1M37 75h2", 4.4)
    + line("M35 80q3 2 6 0", 2)
)
DRAGON = (
    shape("M40 12 33 3l12 3zM38 22l-9-4 9-6z", YELLOW)
    + shape("M39 44V16Q39 4 51 4q9 0 12 6h7q7 0 7 7t-9 8H59V44z", LEAF)
    + shape("M79 19q6-10 17-9-4 4-1 7-2 8-16 2z", ORANGE)
    + line("M53 12v1", 4.4)
    + line("M56 19q4 2 9 1M71 14h0", 2)
)

# By the design of the Marshal card that they belong to.
SURPRISES = {
    "apple": WORM,
    "boot": SPLASH,
    "cat": YAWN,
    "crown": GLITTER,
    "rocket": SMOKE,
    "shield": TOY_ARROW,
    "sun": SUNGLASSES,
    "tent": BEAR,
    "tower": DRAGON,
}


def pictures() -> dict[str, str]:
    """Each picture, by its name under cards/."""
    return {
        f"layers/{design}": picture(100, 100, marks, MARSHAL_WEIGHT)
        for design, marks in SURPRISES.items()
    }
