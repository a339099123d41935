"""The ten robots, from the baby to the champion. Each has an outline of its own."""

from dataclasses import dataclass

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
    ball,
    box,
    line,
    oval,
    patch,
    shape,
)
from cards.players.parts import (
    STEEL,
    cheeks,
    eyes,
    frown,
    laugh,
    laughing_eyes,
    pursed_lips,
    square,
    tear,
    tilted,
    whites,
    worried_brows,
)

GLASS = "#d7effc"


@dataclass(frozen=True, kw_only=True)
class Robot:
    """A head without a face, the faces that go on it, and the rest of its portrait."""

    background: str
    shoulders: str = ""
    wires: str = ""  # the path of its aerials and springs
    head: str
    calm: str
    thinking: str
    glad: str
    sad: str
    in_front: str = ""
    tilt: int = 0


PIP = Robot(
    background="#ffdfe9",
    wires="M50 37v-8",
    head=ball(50, 27, 4, RED)
    + box(23, 52, 54, 11, 4, TEAL)
    + ball(50, 58, 22, YELLOW)
    + cheeks(64, 14, 6),
    calm=eyes(55, 9, 9) + shape("M46 64h8c0 7-8 7-8 0z", WHITE),
    thinking=eyes(53, 9, 9, look=2) + pursed_lips(67),
    glad=laughing_eyes(55, 9) + laugh(63, 7),
    sad=eyes(56, 9, 9) + worried_brows(49, 8) + frown(69, 5) + tear(65, 60),
    in_front=shape("M24 72l9 7 8-5 9 7 9-7 8 5 9-7c3 36-55 36-52 0z", WHITE)
    + line("M38 88h0M59 91h0M66 86h0", 4, SKY),
)

DIZZY = Robot(
    background="#cdf3f0",
    tilt=-12,
    shoulders=box(35, 88, 30, 24, 7, PURPLE),
    wires="M44 76l13 4-14 3 10 4M50 32V20",
    head=shape("M50 20C18 4 18 32 50 20c32-12 32 16 0 0z", YELLOW)
    + ball(50, 20, 3, RED)
    + shape("M27 35q23-9 46 0 8 4 5 12L67 71q-17 9-34 0L22 47q-3-8 5-12z", PINK),
    calm=ball(38, 49, 10.5, WHITE)
    + ball(62, 49, 8, WHITE)
    + line("M38 50c4 0 3-6-1-6-7 1-5 11 2 11", 2.5)
    + line("M64 46h0", 7)
    + shape("M50 67c0 8 9 7 8-2", RED)
    + line("M42 65q8 4 17-1"),
    thinking=whites(49, 12, 9.5) + line("M35 45h0M66 46h0", 7) + line("M41 67q3-4 6 0t6 0 6 0"),
    glad=laughing_eyes(49, 12) + laugh(63, 8),
    sad=whites(53, 11, 7.5) + eyes(53, 10, 7) + worried_brows(42, 12) + frown(70, 6) + tear(69, 57),
)

BEEP = Robot(
    background="#d3f2b0",
    shoulders=box(32, 80, 36, 28, 8, SKY) + line("M44 92h0M56 92h0", 6, YELLOW),
    wires="M50 32c-9-5 7-8 0-14",
    head=ball(50, 15, 5, PINK)
    + box(13, 49, 74, 16, 6, YELLOW)
    + box(20, 32, 60, 47, 20, SKY)
    + box(27, 39, 46, 30, 13, "#eaf7ff")
    + cheeks(62, 17),
    calm=eyes(51, 12, 10) + shape(oval(50, 67, 8, 5.5), YELLOW) + ball(50, 70, 4.5, PINK),
    thinking=eyes(48, 12, 10, look=3)
    + shape(oval(53, 67, 8, 5.5), YELLOW)
    + ball(54, 70, 4.5, PINK),
    glad=laughing_eyes(50, 12) + laugh(58, 8),
    sad=eyes(54, 12, 9) + worried_brows(47, 11) + frown(64, 5) + tear(68, 58),
)

GOBBLE = Robot(
    background="#ffd9b8",
    shoulders=box(17, 80, 66, 34, 16, TEAL)
    + shape("M32 80c0 24 36 24 36 0z", WHITE)
    + line("M50 91h0", 6, RED),
    head=shape("M45 30v-6L33 12h34L55 24v6z", YELLOW)
    + shape("M39 29h22q12 0 15 15c22 14 15 39-8 39H32C9 83 2 58 24 44q3-15 15-15z", PURPLE)
    + cheeks(60, 31),
    calm=whites(43, 11, 8)
    + eyes(43, 10, 7)
    + shape("M26 57h48c0 26-48 26-48 0z", INK)
    + patch("M30 58l5 8 5-7 5 7 5-7 5 7 5-7 5 7 5-8z", WHITE)
    + line("M45 73h10", 6, PINK),
    thinking=whites(43, 11, 8)
    + eyes(40, 11, 7, look=2)
    + shape("M55 66c0-13 14-14 12-1z", PINK)
    + line("M31 64q19 6 38 0")
    + shape("M37 66l4 7 5-6z", WHITE),
    glad=laughing_eyes(44, 11)
    + laugh(55, 24)
    + patch("M30 56l5 7 5-6 5 6 5-6 5 6 5-6 5 6 5-7z", WHITE),
    sad=whites(50, 11, 7.5)
    + eyes(50, 10, 7)
    + worried_brows(39, 11)
    + frown(73, 14)
    + tear(69, 55),
)

ZOOM = Robot(
    background="#cfe9ff",
    tilt=12,
    shoulders=line("M8 36h14M2 47h13M14 25h16", 4, BLUE)
    + box(30, 80, 40, 32, 8, WHITE)
    + patch("M53 83l-10 9h6l-2 8 11-11h-7z", RED),
    head=shape("M28 52Q10 60 11 80l19-8h40l19 8q1-20-17-28z", YELLOW)
    + shape("M50 7c24 15 31 42 25 64q-2 8-10 8H35q-8 0-10-8C19 49 26 22 50 7z", RED)
    + shape("M50 7q13 8 19 21H31q6-13 19-21z", WHITE)
    + box(22, 37, 56, 21, 10, GLASS),
    calm=eyes(47, 11, look=3) + shape("M39 65l24-2c-3 14-21 13-24 2z", WHITE),
    thinking=eyes(45, 11, look=5) + pursed_lips(69),
    glad=laughing_eyes(48, 12) + laugh(63, 11),
    sad=eyes(50, 11, 7) + worried_brows(45, 11) + frown(71, 8) + tear(68, 55),
)

RUSTY = Robot(
    background="#e4e8d5",
    shoulders=box(27, 82, 46, 26, 8, SLATE),
    wires="M46 22V11l10-3 7 5M74 52h9",
    head=ball(65, 15, 4, CREAM)
    + shape("M82 52c-4-21 20-14 5 0 15 14-9 21-5 0z", YELLOW)
    + box(17, 45, 12, 15, 3, SLATE)
    + box(25, 22, 50, 58, 5, "#d49358")
    + patch("M73 31H60c-2 7 6 4 7 9l6 2zM27 62c9-2 4 8 11 9v8H27z", BROWN)
    + box(22, 21, 56, 8, 3, STEEL)
    + shape("M37 73q-4 12 5 12 8 16 16 0 9 0 5-12z", WHITE),
    calm=whites(49, 12, 8)
    + line("M38 51h0M62 51h0", 7)
    + shape("M30 48c1-9 15-9 16 0zM54 48c1-9 15-9 16 0z", STEEL)
    + line("M30 39l13-3M70 37l-13-3", 6, WHITE)
    + line("M41 64q9 7 18-1"),
    thinking=whites(49, 12, 8)
    + line("M40 46h0M64 46h0", 7)
    + line("M30 40l13 1M70 34l-13 1", 6, WHITE)
    + pursed_lips(67),
    glad=laughing_eyes(49, 12) + line("M31 37l12-2M69 37l-12-2", 6, WHITE) + laugh(62, 10),
    sad=whites(50, 12, 8)
    + eyes(50, 12, 7)
    + line("M30 41l13-6M70 41l-13-6", 6, WHITE)
    + frown(68, 8)
    + tear(68, 56),
)

BOLT = Robot(
    background="#ffe6a3",
    shoulders=box(26, 80, 48, 28, 8, RED) + line("M40 90h0M50 90h0M60 90h0", 6, YELLOW),
    wires="M38 28l-4-12M62 28l4-12",
    head=box(42, 72, 16, 9, 0, SLATE)
    + whites(15, 17, 4.5, TEAL)
    + box(12, 42, 76, 18, 5, SLATE)
    + box(20, 26, 60, 49, 11, ORANGE),
    calm=whites(45, 13, 9)
    + eyes(44, 12)
    + shape("M35 60H65C63 73 37 73 35 60z", WHITE)
    + line("M45 60v9M55 60v9", 2),
    thinking=whites(45, 13, 9) + eyes(41, 13, look=2) + shape("M40 63l20-3v7l-20 2z", WHITE),
    glad=laughing_eyes(45, 13) + laugh(58, 13),
    sad=whites(48, 13, 9) + eyes(49, 12) + worried_brows(35, 14) + frown(68, 10) + tear(72, 55),
)

SCOUT = Robot(
    background="#ffd2cb",
    shoulders=box(22, 80, 56, 28, 10, BROWN),
    head=shape("M33 79h34L50 97z", RED)
    + box(15, 46, 70, 16, 5, YELLOW)
    + box(22, 28, 56, 51, 16, TEAL)
    + shape("M30 29l7-19 13 3 13-3 7 19z", LEAF)
    + line("M34 24h32", 4, YELLOW)
    + box(9, 27, 82, 7, 3.5, LEAF)
    + shape("M57 45l24-5v21l-24-5c-5-2-5-9 0-11z", YELLOW)
    + shape("M69 42l12-4v25l-12-4z", RED)
    + shape(oval(82, 50, 10, 13), GLASS),
    calm=ball(37, 50, 8, WHITE)
    + line("M38 50v1M83 49v3", 8)
    + line("M37 49h0M82 48h0", 3, WHITE)
    + line("M39 67q10 7 20-1"),
    thinking=line("M31 51h13M30 43l13 3")
    + line("M84 45v3", 8)
    + line("M83 44h0", 3, WHITE)
    + pursed_lips(69),
    glad=line("M32 52q5-9 10 0M77 52q5-9 10 0", 4) + laugh(64, 10),
    sad=ball(38, 53, 7.5, WHITE)
    + line("M39 54h0M82 54h0", 8)
    + line("M30 43q7 0 12-4M87 47q-5 0-8-4")
    + frown(72, 8)
    + tear(30, 58),
)

PROFESSOR = Robot(
    background="#d9c8f5",
    shoulders=box(24, 81, 52, 28, 10, WHITE),
    head=box(14, 47, 72, 16, 5, YELLOW)
    + box(21, 31, 58, 48, 10, STEEL)
    + shape("M30 24V35Q50 40 70 35V24z", "#5f369f")
    + shape("M50 9L83 20 50 30 17 20z", PURPLE)
    + line("M50 19l27 4v10", colour=YELLOW)
    + line("M77 33v3", 6, YELLOW)
    + whites(52, 14, 10.5, GLASS)
    + line("M47 51h6")
    + shape("M50 86l-12-5v12zl12-5v12z", RED)
    + ball(50, 86, 3, RED),
    calm=eyes(51, 13, 7)
    + shape("M50 66c-8-5-11 3-19 1 3 10 16 9 19 3 3 6 16 7 19-3-8 2-11-6-19-1z", WHITE),
    thinking=eyes(48, 14, 7, look=3)
    + shape("M50 66c-8-4-11 5-19 5 5 8 16 5 19-1 4 5 17 3 19-8-8 4-11-2-19 4z", WHITE),
    glad=laughing_eyes(52, 14)
    + laugh(69, 9)
    + shape("M50 64c-8-4-13 4-22-3 1 13 18 11 22 7 4 4 21 6 22-7-9 7-14-1-22 3z", WHITE),
    sad=eyes(54, 13, 7)
    + worried_brows(49, 14)
    + shape("M50 65c-12-5-17 5-17 14q13 0 17-9 4 9 17 9c0-9-5-19-17-14z", WHITE)
    + tear(73, 59),
)

NOVA = Robot(
    background="#453a8c",
    shoulders=line("M13 15h0M88 18h0M25 6h0", 4, WHITE)
    + shape("M6 104l8-32 36 8 36-8 8 32z", RED)
    + box(24, 79, 52, 30, 12, WHITE)
    + ball(50, 90, 7, YELLOW),
    head=shape("M50 3l10 16 17-8v18l18 3-11 15 10 14-22 7H28L6 61l10-14L5 32l18-3V11l17 8z", YELLOW)
    + shape("M50 23c22 0 30 12 30 28S66 80 50 80 20 67 20 51s8-28 30-28z", WHITE)
    + shape("M28 42q4-7 22-2 18-5 22 2c4 38-48 38-44 0z", INK)
    + patch("M50 25l5 6-5 6-5-6z", RED),
    calm=line("M39 49v4M61 49v4", 8, SKY) + line("M44 62q7 5 13-1", colour=SKY),
    thinking=line("M36 52h8", 4, SKY) + line("M62 47v4", 8, SKY) + pursed_lips(64, SKY),
    glad=laughing_eyes(50, 11, YELLOW) + patch("M41 58h18c-1 12-17 12-18 0z", YELLOW),
    sad=line("M39 53h0M61 53h0", 7, SKY)
    + worried_brows(47, 10, SKY)
    + frown(65, 6, SKY)
    + tear(69, 57),
)

# By level, weakest first.
ROBOTS = {
    "robot-1": PIP,
    "robot-2": DIZZY,
    "easy": BEEP,
    "robot-4": GOBBLE,
    "robot-5": ZOOM,
    "robot-6": RUSTY,
    "medium": BOLT,
    "robot-8": SCOUT,
    "hard": PROFESSOR,
    "robot-10": NOVA,
}


def portrait(robot: Robot, face: str) -> str:
    wires = line(robot.wires) if robot.wires else ""
    marks = robot.shoulders + wires + robot.head + face + robot.in_front
    return square(tilted(marks, robot.tilt), robot.background)


def pictures() -> dict[str, str]:
    """Each robot's portrait and its two moods, by their names under cards/."""
    drawn = {}
    for level, robot in ROBOTS.items():
        drawn[f"players/{level}"] = portrait(robot, robot.calm)
        drawn[f"moods/{level}-glad"] = portrait(robot, robot.glad)
        drawn[f"moods/{level}-sad"] = portrait(robot, robot.sad)
    return drawn
