"""The six round badges that a far-away player can send with a move."""

from cards.pen import (
    INK,
    LEAF,
    ORANGE,
    PINK,
    PURPLE,
    RED,
    SKY,
    WHITE,
    YELLOW,
    ball,
    line,
    oval,
    patch,
    place,
    shape,
)
from cards.players.parts import TEAR, eyes, laugh, mirrored, square, whites

CLAPPING_HAND = (
    "M-14 24C-24 14-32 2-28-2q4-3 12 6v-26c0-6 8-6 8 0v-5c0-6 8-6 8 0 0-5 8-5 8 1v5c0-5 8-5 8 1"
    "V8c0 20-18 24-30 16zM-8-22v16M0-27v20M8-21v15"
)


def badge(colour: str, marks: str) -> str:
    """A disc with a white rim, which sets it off from the face that it lies beside."""
    return square(line("M50 50h0", 100, WHITE) + ball(50, 50, 44, colour) + marks)


def pictures() -> dict[str, str]:
    """Each badge, by its name under cards/."""
    joy = shape("M22 46C2 50 4 68 14 66q8-2 8-20z", SKY)
    return {
        "reactions/heart": badge(
            "#ffdfe9",
            shape("M50 82C-6 46 32 8 50 36 68 8 106 46 50 82z", RED)
            + line("M29 42q1-7 7-7", 4, WHITE),
        ),
        "reactions/laugh": badge(
            YELLOW,
            line("M26 41q8-14 17 0M57 41q9-14 17 0", 5.5)
            + laugh(53, 26)
            + patch("M29 56h42l-3 6H32z", WHITE)
            + joy
            + mirrored(joy),
        ),
        "reactions/wow": badge(
            SKY,
            whites(41, 17, 13)
            + eyes(40, 16, 11)
            + line("M26 22q7-6 14-4M74 22q-7-6-14-4", 4)
            + shape(oval(50, 72, 10, 13), INK)
            + line("M48 79h4", 7, PINK),
        ),
        "reactions/clap": badge(
            LEAF,
            place(shape(CLAPPING_HAND, YELLOW), (42, 58), -32, 0.9)
            + place(shape(CLAPPING_HAND, WHITE), (60, 60), 8, 0.9)
            + line("M44 25l-1-10M33 27l-6-7M55 23l5-8", 4.5, WHITE),
        ),
        "reactions/oops": badge(
            ORANGE,
            line("M25 36l15 7-15 7", 5.5)
            + ball(63, 43, 11, WHITE)
            + line("M61 44h0", 10)
            + shape("M50 68c-2 20 20 18 17-2z", PINK)
            + line("M30 68q10-6 20-1t21-3", 5)
            + shape("M83 6C58 40 108 40 83 6z", TEAR),
        ),
        "reactions/think": badge(
            PURPLE,
            shape(
                "M32 60C12 54 20 32 32 33c2-18 26-20 32-7 20-2 26 24 11 30"
                " 0 16-18 17-24 11q-14 7-19-7z",
                WHITE,
            )
            + ball(28, 75, 5, WHITE)
            + line("M43 37c1-12 20-11 19 0-1 7-10 6-10 13m0 9h0", 6),
        ),
    }
