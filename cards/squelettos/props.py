"""Things to dance with. A held thing is drawn upright, with its grip at the origin."""

from cards.pen import (
    BROWN,
    CREAM,
    FINE,
    INK,
    LEAF,
    ORANGE,
    PINK,
    SKY,
    TEAL,
    WHITE,
    YELLOW,
    line,
    oval,
    patch,
    shape,
    star,
    tube,
)

NOTE = line("M2 0V-11q1 3 5 4", 2) + shape(oval(0, 0, 2.2, 1.8), INK)
SPARKLE = shape(star(0, 0, 8), YELLOW)
_BONE = "M-10-2.6-8 0-10 2.6M10-2.6 8 0 10 2.6M-8 0H8"
BONE = tube(_BONE, 5.4, WHITE)
BONE_MARK = line(_BONE, 6)  # takes its colour from the group round it
MIRROR_BALL = (
    line("M0-9V-22", FINE)
    + shape(oval(0, 0, 9), SKY)
    + patch("M-3-3h6v6h-6z", WHITE)
    + line("M-8-3H8M-8 3H8M-3-8V8M3-8V8", 1)
)
DRUM = (
    shape("M-14 0V13Q0 21 14 13V0z", TEAL)
    + line("M-11 6l5 8 6-7 6 7 5-8", FINE, WHITE)
    + shape(oval(0, 0, 14, 5), CREAM)
)
DRUMSTICK = line("M0 3V-16", 3) + shape(oval(0, -17, 3.6), PINK)
MARACA = (
    tube("M0 5V-9", 1.6, BROWN)
    + shape(oval(0, -16, 7, 8), LEAF)
    + line("M-4.5-15l3-2.5 3 2.5 3-2.5", 2, WHITE)
)
GUITAR = (
    tube("M6 0H33", 3, BROWN)
    + shape("M32-4h8v8h-8z", ORANGE)
    + shape("M2-8C-6-16-17-10-17 0S-6 16 2 8C15 13 15-13 2-8z", "#d99a62")
    + patch(oval(1, 0, 3.6), INK)
    + line("M-9-4v8")
)
BALLOON = (
    line("M0 8Q3-6 0-16", FINE)
    + shape("M0-17l-3 4h6zC-17-23-13-41 0-41S17-23 0-17z", PINK)
    + line("M-6-31q1-4 4-5", 2, WHITE)
)
SKATEBOARD = shape(oval(-17, 6, 3.6) + oval(17, 6, 3.6), CREAM) + tube(
    "M-30-4q2 4 7 4H23q5 0 7-4", 2.6, LEAF
)
FLOWER = (
    tube("M0 5V-10", 1.4, LEAF)
    + shape("M-3-20a4 4 0 1 1 6 0 4 4 0 1 1 2 6 4 4 0 1 1-5 4 4 4 0 1 1-5-4 4 4 0 1 1 2-6z", PINK)
    + line("M0-15.5h0", 5, YELLOW)
)
ICE_CREAM = (
    shape("M-6-11L0 6 6-11z", "#d99a62")
    + shape(oval(0, -23, 5.6), CREAM)
    + shape("M-7-10C-11-23 11-23 7-10z", PINK)
)
TROPHY = (
    line("M-9-25c-8-1-6 10 2 10M9-25c8-1 6 10-2 10")
    + shape("M-9-28H9Q10-13 2-10V-2L6 3H-6L-2-2V-10Q-10-13-9-28z", YELLOW)
    + patch(star(0, -20, 4.6), WHITE)
)
PODIUM = shape("M-27 0H27V10H-27z", CREAM) + patch(
    star(-14, 5.4, 3.4) + star(0, 5.4, 3.4) + star(14, 5.4, 3.4), ORANGE
)


def ball(colour: str) -> str:
    return shape(oval(0, 0, 5.4), colour) + line("M-2-1.5l1-1", FINE, WHITE)
