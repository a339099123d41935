"""The goal pictures of exercises, and the signs that teach at the table."""

from cards.pen import (
    BLUE,
    CREAM,
    INK,
    LEAF,
    ORANGE,
    PURPLE,
    RED,
    WHITE,
    YELLOW,
    Point,
    box,
    line,
    patch,
    place,
    shape,
    star,
)
from cards.players.parts import limb, square

CARD_BLUE = "#3473dc"

# The skull's middle is at the origin, and so is the middle of each hat's brim.
SKULL = (
    shape("M-8 9C-22 2-15-14 0-14S22 2 8 9c1 9-17 9-16 0z", WHITE)
    + line("M-6 0h0M6 0h0", 7)
    + line("M0 11v4", 2)
)
PIRATE_HAT = shape("M-15 2q-3-12 5-11C-6-20 6-20 10-9q8-1 5 11Q0-3-15 2z", RED) + line(
    "M-3-12l6 6m0-6-6 6", 2, WHITE
)
WIZARD_HAT = shape("M-15 2l6-5 7-16 10-1-3 5 4 12 6 5z", BLUE) + line("M0-6h0", 5, WHITE)
SOMBRERO = shape("M-7-5c0-18 14-18 14 0l10-2C14 6-14 6-17-7z", YELLOW) + line("M-7-5H7")


def cross(x: float, y: float) -> str:
    return limb(f"M{x - 9} {y - 9}l18 18m0-18-18 18", 4, RED)


def dotted(path: str, colour: str) -> str:
    return f'<path d="{path}" stroke="{colour}" stroke-width="4" stroke-dasharray="1 8"/>'


def star_card(at: Point, turn: float = 0) -> str:
    return place(box(-15, -15, 30, 30, 4, CARD_BLUE) + patch(star(0, 1, 12), YELLOW), at, turn)


def row_of_four(y: int, *stars: int) -> str:
    """A line with a star card in each of these places."""
    twins = [15 + 23 * n for n in stars]
    others = [15 + 23 * n for n in range(4) if n not in stars]
    return (
        shape("".join(f"M{x - 10} {y - 10}h20v20h-20z" for x in twins), CARD_BLUE)
        + shape("".join(f"M{x - 10} {y - 10}h20v20h-20z" for x in others), CREAM)
        + patch("".join(star(x, y, 8) for x in twins), YELLOW)
        + line("".join(f"M{x} {y}h0" for x in others), 10, RED)
    )


# Which hat is yours? It could be any of the three, so the picture shows them all.
FAMILY = (
    place(SKULL, (50, 71), 0, 1.7)
    + line("M83 66c1-10 15-9 14 0-1 6-7 5-7 11m0 9h0", 5, PURPLE)
    + place(PIRATE_HAT, (22, 47), -32, 1.15)
    + place(WIZARD_HAT, (49, 28), 0, 1.15)
    + place(SOMBRERO, (78, 46), 32, 1.15)
)
# The skull stands on its last card's step. Only a card above that level will do.
TOO_LOW = (
    shape("M3 97V72h14V52h33v45z", LEAF)
    + place(SKULL, (31, 30), 0, 1.3)
    + dotted("M57 52h42", INK)
    + box(62, 3, 32, 42, 5, WHITE)
    + line("M69 25l7 8 11-17", 6, LEAF)
    + place(box(-15, -18, 30, 36, 5, WHITE), (77, 78), 12)
    + cross(77, 78)
)
NEXT_NUMBER = (
    shape("M3 97V85h31V70h31V55h32v42z", LEAF)
    + box(4, 47, 28, 38, 5, WHITE)
    + box(35, 32, 28, 38, 5, WHITE)
    + box(66, 13, 31, 42, 5, YELLOW)
    + line(
        "M13 60l7-5v22M43 46c1-9 13-8 12 1-1 5-8 9-12 15h13M75 26c4-7 16-2 12 5l-6 3c13 1 7 17-6 9",
        4.5,
    )
    + shape("M26 25Q30 9 47 9V2l14 12-14 11v-7q-12-1-21 7z", ORANGE)
)
BOTH = (
    shape("M3 97V84h47V64h47v33z", LEAF)
    + box(54, 6, 42, 56, 6, "#ffe6a3")
    + place(SKULL, (75, 42))
    + place(shape("M-16 0h7l2-15H7L9 0h7", PURPLE), (75, 29))
    + shape(star(16, 67, 14) + star(36, 44, 14) + star(20, 19, 14), YELLOW)
)
# Two cards with one background meet with a bang.
SPOTTED = box(-19, -27, 38, 54, 5, LEAF) + line("M-8-15h0M8-6h0M-8 5h0M8 16h0", 10, CREAM)
BUST = (
    place(SPOTTED, (25, 66), -10)
    + place(SPOTTED, (75, 66), 10)
    + shape(
        "M50 3l7 13 15-7-4 15 15 6-15 7 4 15-15-6-7 14-7-14-15 6 4-15-15-7 15-6-4-15 15 7z", RED
    )
    + place(SKULL, (50, 29), 0, 0.85)
)
OTHER_CARD = box(-15, -15, 30, 30, 4, CREAM) + line("M0 0h0", 15, RED)
# The second star comes down at the far end, and the whole line is won.
TAKE = (
    box(2, 63, 96, 35, 7, YELLOW)
    + place(star_card((-32, 0)) + OTHER_CARD + star_card((32, 0)), (50, 80.5), 0, 0.88)
    + shape("M72 40h12v7h8L78 61 64 47h8z", ORANGE)
    + star_card((78, 20), 10)
    + shape(star(20, 40, 13) + star(44, 25, 15), YELLOW)
)
# Stars at both ends win the line. With one of them in the middle, they win nothing.
ENDS = (
    box(2, 19, 96, 29, 6, YELLOW)
    + row_of_four(34, 0, 3)
    + limb("M39 13l8 8L62 5", 4, LEAF)
    + row_of_four(86, 1, 3)
    + cross(38, 67)
)
# A wall beside the star takes its place at the end, so the second star wins nothing.
WALLED_OFF = (
    box(2, 66, 30, 30, 3, ORANGE)
    + line("M2 76h30M2 86h30M17 66v10M11 76v10M23 76v10M17 86v10", 2)
    + star_card((50, 81))
    + place(OTHER_CARD, (83, 81))
    + star_card((74, 26), 14)
    + cross(86, 42)
)
BLOCK = WALLED_OFF + shape("M11 30h12v16h8L17 61 3 46h8z", LEAF)
BLOCK_WITH_ONE_DOT = (
    WALLED_OFF
    + shape("M11 42h12v12h8L17 70 3 54h8z", LEAF)
    + box(2, 2, 42, 42, 5, WHITE)
    + line("M13 13h0", 17, YELLOW)
    + line("M13 13h0", 10)
    + line("M23 20c1-8 12-7 11 0-1 4-5 4-5 8m0 8h0", 4, PURPLE)
)
FLAG = (
    box(22, 8, 68, 48, 2, WHITE)
    + patch(
        "".join(
            f"M{22 + 17 * x} {8 + 16 * y}h17v16h-17z"
            for x in range(4)
            for y in range(3)
            if (x + y) % 2
        ),
        INK,
    )
    + limb("M18 7v86", 4, ORANGE)
)
FLAME = shape(
    "M50 4c6 22 34 34 34 60 0 42-68 42-68 0 0-12 6-22 13-28 2 8 5 11 9 12-3-16 2-34 12-44z",
    "#ff5a2b",
) + patch("M50 50c5 10 16 15 16 26 0 19-32 19-32 0 0-11 11-16 16-26z", YELLOW)
ARROW = shape("M33 8h34v38h25L50 94 8 46h25z", CREAM)


def pictures() -> dict[str, str]:
    """Each picture, by its name under cards/."""
    goals = {
        "family": FAMILY,
        "too-low": TOO_LOW,
        "next-number": NEXT_NUMBER,
        "both": BOTH,
        "bust": BUST,
        "take": TAKE,
        "ends": ENDS,
        "block": BLOCK,
        "block-with-one-dot": BLOCK_WITH_ONE_DOT,
        "close": FLAG,
    }
    signs = {
        "table/flame": FLAME,
        "table/cross": place(cross(0, 0), (50, 50), 0, 3.6),
        "coach/arrow": ARROW,
    }
    drawn = {f"path/goal-{name}": marks for name, marks in goals.items()} | signs
    return {name: square(marks) for name, marks in drawn.items()}
