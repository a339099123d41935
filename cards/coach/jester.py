"""The coach, who is the jester from a pack of cards, and its pointing finger."""

from cards.pen import (
    LEAF,
    ORANGE,
    PURPLE,
    RED,
    WHITE,
    YELLOW,
    Point,
    ball,
    line,
    oval,
    place,
    shape,
)
from cards.players.parts import (
    OPEN_HAND,
    TEAR,
    cheeks,
    eyes,
    laugh,
    laughing_eyes,
    limb,
    mirrored,
    pursed_lips,
    smile,
    sparkles,
    square,
    tilted,
)

SKIN = "#ffd3a6"

# The hat's left horn, and where its bell hangs.
RESTING = "M26 47C25 37 20 30 12 32 16 10 48 12 52 40z", (11, 35)
RAISED = "M26 47C28 32 24 20 15 14 36 8 52 22 52 40z", (13, 13)
DROOPING = "M26 47C22 40 16 42 13 50 4 20 46 14 52 40z", (13, 53)

BODY = shape("M32 98c-12 0-5-25 18-25s30 25 18 25z", PURPLE) + shape(
    "M34 73l-7 12 12-1 3 8 8-6 8 6 3-8 12 1-7-12z", YELLOW
)


def head(face: str, horn: tuple[str, Point] = RESTING) -> str:
    outline, bell = horn
    return (
        shape("M38 32Q39 12 52 8q2 13 11 24z", PURPLE)
        + ball(54, 8, 4, YELLOW)
        + mirrored(shape(outline, ORANGE) + ball(*bell, 4.5, YELLOW))
        + shape(outline, RED)
        + ball(*bell, 4.5, YELLOW)
        + shape(oval(50, 57, 27, 23), SKIN)
        + shape("M23 49C24 26 76 26 77 49Q50 35 23 49z", YELLOW)
        + cheeks(65, 18)
        + face
        + line("M49 61h2", 4, "#e8915c")
    )


def arm(path: str, hand: str, at: Point, turn: float = 0) -> str:
    return limb(path, 5, PURPLE) + place(shape(hand, WHITE), at, turn)


FIST = "M-7-2c0-8 14-8 14 0 2 12-16 12-14 0zM-2 3v3M3 3v3"
POINTING_HAND = "M-10 0q0-9 9-9h21c6 0 6 9 0 9H9c4 1 4 6 0 6 2 4-2 6-6 6Q-10 12-10 0zM9 0H2M9 6H3"
LOWERED_ARM = arm("M32 86q-9 0-14 3", FIST, (16, 90))
WAVING = arm("M66 88q16 2 19-10", OPEN_HAND, (86, 73), 15)
RAISED_ARM = arm("M66 86q18-2 20-20", OPEN_HAND, (87, 60), 10)
WINCE = line("M34 58l9-3-7-4M66 58l-9-3 7-4", 3.5) + line("M39 71q3-5 5.5-1t5.5 0 5.5 0 5.5 1")

POSES = {
    "idle": BODY + LOWERED_ARM + head(eyes(54, 11, 9) + smile(68, 8)) + WAVING,
    "point": place(BODY + LOWERED_ARM + head(eyes(54, 11, 9, look=3) + laugh(67, 7)), (-5, 0))
    + arm("M56 89l12-3", POINTING_HAND, (73, 84)),
    "nod": BODY
    + LOWERED_ARM
    + place(tilted(head(laughing_eyes(56, 11) + smile(68, 9)), -8), (-1, 3))
    + arm("M68 91q5 4-6 1", FIST, (58, 90), 80)
    + ball(85, 76, 13, LEAF)
    + line("M79 76l5 5 7-10", 4, WHITE),
    "wince": BODY
    + LOWERED_ARM
    + tilted(head(WINCE, DROOPING), -7)
    + arm("M68 89q16 0 12-12", OPEN_HAND, (78, 70), -20)
    + shape("M88 12c-15 19 15 19 0 0z", TEAR),
    "cheer": BODY
    + RAISED_ARM
    + mirrored(RAISED_ARM)
    + head(laughing_eyes(53, 11) + laugh(65, 11), RAISED)
    + sparkles((8, 34), (92, 34), (9, 90), (91, 90)),
    "think": BODY
    + LOWERED_ARM
    + place(
        tilted(head(eyes(53, 11, 9, look=4) + line("M35 47l9-1") + pursed_lips(70)), -8), (-2, 0)
    )
    + arm("M68 91q18 2 0-9", FIST, (65, 80), 140)
    + limb("M82 47c1-9 14-8 12 1-1 4-6 4-6 9m0 9h0", 2.5, WHITE),
}

# It points up, and its tip is at (40, 4). The white rim sets it off from a dark table.
GLOVE = (
    "M32 52V12c0-11 16-11 16 0v23c3-7 13-5 13 2 4-6 13-3 13 4 5-4 12-1 12 7 0 16-3 24-10 32H40"
    "C28 72 20 62 14 53c-5-10 7-15 18-1z"
)
CUFF = "M38 78h40l5 16-12-4-6 6-7-6-7 6-6-6-12 4z"
FINGER = (
    line(GLOVE + CUFF, 8, WHITE)
    + f'<g stroke-width="4">{shape(GLOVE, WHITE)}{shape(CUFF, RED)}</g>'
    + line("M48 35v11M61 37v10M74 41v8M32 52l3 5")
    + limb("M39 79h38", 4, YELLOW)
)


def pictures() -> dict[str, str]:
    """The coach's poses and its finger, by their names under cards/."""
    return {f"coach/{name}": square(marks) for name, marks in {**POSES, "finger": FINGER}.items()}
