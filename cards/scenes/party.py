"""Squelettos's sticker scene: the skeletons' party, in a garden on a warm night."""

from itertools import cycle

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
    TEAL,
    WHITE,
    YELLOW,
    ball,
    box,
    line,
    numbers,
    oval,
    patch,
    shape,
    star,
    step,
    tube,
)
from cards.scenes import things
from cards.scenes.layout import Area, Scene
from cards.scenes.things import (
    GLOW,
    PALE_WOOD,
    STONE,
    WEIGHT,
    WOOD,
    bunting,
    bush,
    cloud,
    dots,
    hills,
    lights,
    pumpkin,
    put,
    scattered,
)

DARK = "#5b5378"


def ground(width: int, height: int) -> str:
    confetti = (
        dots(scattered(16, width, 350, height, seed)[seed % 2 :: 2], 7, colour)
        for seed, colour in enumerate((YELLOW, PINK, SKY, WHITE))
    )
    return (
        patch(f"M0 0H{width}V340H0z", "#6a5fc4")
        + hills(width, 150, 340, 12, 5, "#8a6fd1")
        + hills(width, 222, 340, -10, 4, "#d68bc8")
        + things.starry(36, width, 190)
        + hills(width, 290, height, 18, 4, "#3f9c9a")
        + hills(width, 350, height, -12, 3, "#62bfae")
        + things.grass(scattered(30, width, 380, height, 5), "#3f9c9a")
        + "".join(confetti)
    )


def firework(colour: str) -> str:
    turns = range(0, 360, 36)
    rays = "".join(f"M{numbers(*step((0, 0), t, 12), *step((0, 0), t, 28))}" for t in turns)
    return line(rays, 4, colour) + dots((step((0, 0), t + 18, 36) for t in turns), 5, GLOW)


def sky(width: int) -> Area:
    moon, zoom = width - 96, round(width * 0.38)
    return Area(
        put(firework(YELLOW), (width * 0.235, 56))
        + put(firework(PINK), (width * 0.5, 48, 0.8))
        + patch(oval(moon, 88, 78), GLOW)
        + patch(oval(moon + 52, 62, 11) + oval(moon - 56, 84, 8), "#f5dc8c")
        + put(cloud("#e6d8fb"), (zoom, 158, 1.15), (moon, 170, 1.35))
        + put(things.BAT, (width * 0.74, 150, 0.8)),
        {
            "squelettos/7-yellow": (72, 164),
            "figures/robot-5": (zoom, 132),
            "squelettos/7-blue": (round(width * 0.63), 168),
            "figures/robot-10": (moon, 138),
        },
    )


def window(x: float, y: float) -> str:
    """It is large enough for a robot, who leans on its sill at the point given."""
    return put(
        shape("M-50 0v-58a50 44 0 0 1 100 0V0z", YELLOW) + box(-56, -2, 112, 10, 4, CREAM), (x, y)
    )


HOUSE = Area(
    box(24, 110, 232, 150, 0, PINK)
    + box(196, 20, 26, 60, 0, STONE)
    + shape("M8 124Q70 84 84 4H188Q204 84 272 124z", PURPLE)
    + line("M48 108q8 9 16 0M212 108q8 9 16 0M196 80q8 9 16 0M66 80q8 9 16 0", WEIGHT, "#b996ee")
    + window(136, 112)
    + window(82, 238)
    + window(198, 238)
    + put(things.GHOST, (234, 30, 0.8))
    + shape("M272 262v-44a34 26 0 0 1 68 0v44z", STONE)
    + things.face(306, 228)
    + put(pumpkin(), (22, 274, 0.6), (262, 276, 0.55)),
    {
        "figures/robot-8": (136, 112),
        "figures/robot-6": (82, 238),
        "figures/hard": (198, 238),
        "squelettos/9-blue": (306, 204),
    },
)
STAGE = Area(
    box(14, 40, 332, 190, 0, "#a98be6")
    + patch("M70 50 22 226H122zM180 50 130 226H230zM290 50 238 226H338z", "#e0cdf5")
    + shape("M10 40H62Q56 110 22 140l8 86H10zM350 40H298q6 70 40 100l-8 86h20z", RED)
    + shape("M4 28Q180-14 356 28V50" + "q-22 24-44 0" * 8 + "z", RED)
    + shape(star(180, 22, 24), YELLOW)
    + dots(((x, 32 + abs(x - 180) / 18) for x in (30, 66, 102, 138, 222, 258, 294, 330)), 9, YELLOW)
    + shape("M14 208H346l10 28H4z", PALE_WOOD)
    + box(4, 236, 352, 28, 3, WOOD)
    + bunting((8, 237), (352, 237), 0),
    {
        "squelettos/2-yellow": (74, 232),
        "squelettos/6-red": (180, 232),
        "squelettos/3-red": (286, 232),
    },
)
PLAYGROUND = Area(
    patch(oval(170, 222, 170, 52), "#8ad4bd")
    + put(things.tree(TEAL, YELLOW), (306, 104, 0.85))
    + shape("M10 262V120H30q6 104 100 104 30 0 48-22h14v60z", ORANGE)
    + patch(star(42, 230, 17), YELLOW)
    + line("M78 246h92", 6, CREAM)
    + shape("M148 160l8-34h70l8 34z", RED)
    + line("M162 154l10-22 10 22 10-22 10 22 10-22 8 22", WEIGHT, WHITE)
    + put(things.BARREL, (296, 266))
    + put(bush(LEAF), (220, 272, 0.7)),
    {
        "squelettos/8-yellow": (88, 216),
        "squelettos/10-blue": (192, 134),
        "figures/robot-2": (296, 206),
    },
)
CART = Area(
    patch(oval(220, 246, 130, 22), "#8ad4bd")
    + tube("M24 170V56M140 170V56", 4, CREAM)
    + shape("M8 56 28 14H136l20 42" + "q-15 20-29.6 0" * 5 + "z", PINK)
    + shape("M50 14 38 56q15 20 29 0l4-42zM93 14l4 42q15 20 29 0l-12-42z", WHITE)
    + box(14, 168, 136, 72, 10, CREAM)
    + shape("M70 204l12 30 12-30z", WOOD)
    + shape("M67 204c-6-32 36-32 30 0z", PINK)
    + "".join(ball(x, 246, 18, TEAL) + ball(x, 246, 5, YELLOW) for x in (40, 124))
    + lights((156, 50), (350, 16), 12)
    + tube("M352 12v104", 4, CREAM)
    + put(pumpkin(), (330, 268, 0.6)),
    {
        "figures/easy": (82, 170),
        "squelettos/11-yellow": (206, 262),
        "squelettos/11-red": (296, 222),
    },
)


def tiles() -> str:
    """A dance floor that widens towards the viewer."""
    colours = cycle((YELLOW, PINK, SKY, CREAM, ORANGE))

    def corner(column: int, row: int) -> tuple[float, float]:
        return 180 + (column - 3.5) * (40 + row * 3.4), 170 + row * 32

    def tile(column: int, row: int) -> str:
        top = numbers(*corner(column, row), *corner(column + 1, row))
        bottom = numbers(*corner(column + 1, row + 1), *corner(column, row + 1))
        return shape(f"M{top} {bottom}z", next(colours))

    return "".join(tile(column, row) for row in range(3) for column in range(7))


SPEAKER = (
    box(-26, -84, 52, 84, 7, DARK)
    + ball(0, -26, 17, SKY)
    + ball(0, -26, 5, INK)
    + ball(0, -63, 10, PINK)
)
DANCE_FLOOR = Area(
    put(SPEAKER, (84, 120), (276, 120))
    + tiles()
    + box(118, 96, 124, 36, 6, BLUE)
    + shape(oval(148, 114, 20, 9) + oval(212, 114, 20, 9), INK)
    + line("M146 114h4M210 114h4", 5, YELLOW),
    {
        "figures/medium": (180, 98),
        "squelettos/4-blue": (66, 256),
        "squelettos/5-yellow": (178, 276),
        "squelettos/4-red": (294, 256),
    },
)
FEAST = Area(
    patch(oval(180, 252, 150, 24), "#8ad4bd")
    + tube("M110 240v28M250 240v28", 6, BROWN)
    + shape("M96 206H264l6 36" + "q-15 16-30 0" * 6 + "z", CREAM)
    + dots(((x, 228) for x in range(108, 260, 29)), 9, RED)
    + box(122, 168, 116, 40, 8, PINK)
    + box(136, 138, 88, 32, 8, PALE_WOOD)
    + line("M128 180" + "q6.5 12 13 0" * 8, 5, WHITE)
    + dots(((x, 155) for x in range(150, 220, 20)), 9, RED)
    + put(pumpkin(), (56, 144, 0.95))
    + put(things.CAULDRON, (304, 148, 0.85)),
    {
        "squelettos/12-yellow": (180, 144),
        "figures/robot-1": (56, 104),
        "figures/robot-4": (304, 102),
        "squelettos/2-blue": (54, 280),
        "squelettos/9-red": (304, 280),
    },
)

PARTY = Scene(
    ground,
    sky,
    {
        "wide": (HOUSE, STAGE, PLAYGROUND, CART, DANCE_FLOOR, FEAST),
        "tall": (HOUSE, STAGE, PLAYGROUND, DANCE_FLOOR, CART, FEAST),
    },
)
