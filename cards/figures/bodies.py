"""The robots at half length, as they sit opposite, each in five poses.

A figure is a square of 140 units. It is drawn from x = -20 to 120, so that the head keeps the
coordinates of its portrait. In every pose a hand is under the point 50% across and 88% down,
where the page puts the foot of the fan of cards.
"""

from dataclasses import dataclass

from cards.pen import (
    BLUE,
    BROWN,
    CREAM,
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
    picture,
    place,
    shape,
    star,
)
from cards.players.parts import (
    OPEN_HAND,
    STEEL,
    WEIGHT,
    limb,
    mirrored,
    sparkles,
    tilted,
    whites,
)
from cards.players.robots import ROBOTS, Robot

SIZE = 140
TAN = "#d49358"
CLAW = "M-3-12C-16-6-11 9 0 9S16-6 3-12V-5c2 6-8 6-6 0z"
MITTEN = "M-6 7C-12 3-15-4-11-5l4 2C-9-15 9-15 9-2 9 8 1 10-6 7z"


@dataclass(frozen=True, kw_only=True)
class Body:
    """What a robot has below its head."""

    trunk: str
    half_width: int  # from the middle to a shoulder
    sleeve: str  # the arms' colour
    glove: str  # the hands' colour
    hand: str = OPEN_HAND
    arm_width: int = 7
    shoulder_y: int = 95
    head_drop: int = 0
    head_scale: float = 1
    in_front: str = ""  # of the head


BODIES = {
    # A baby, still in its egg.
    "robot-1": Body(
        trunk=box(29, 90, 42, 26, 9, YELLOW),
        in_front=shape("M19 96l11 9 9-7 11 9 11-9 9 7 11-9c6 56-68 56-62 0z", WHITE)
        + line("M31 116h0M52 117h0M69 114h0", 6, SKY),
        half_width=28,
        sleeve=TEAL,
        glove=YELLOW,
        hand=MITTEN,
        arm_width=5,
        shoulder_y=110,
        head_drop=17,
        head_scale=1.25,
    ),
    # A spinning top.
    "robot-2": Body(
        trunk=shape("M30 88h40q10 4 8 14L56 135q-6 5-12 0L22 102q-2-10 8-14z", PURPLE)
        + line("M27 101q23 8 46 0", 5, YELLOW)
        + line("M35 114q15 5 30 0", 5, PINK),
        half_width=25,
        sleeve=YELLOW,
        glove=PINK,
        hand=CLAW,
        arm_width=4,
        shoulder_y=97,
        head_drop=-1,
    ),
    # A toddler in dungarees.
    "easy": Body(
        trunk=shape("M36 84h28c20 20 20 54-2 54H38c-22 0-22-34-2-54z", SKY)
        + line("M38 85v17M62 85v17", 5, PINK)
        + shape("M37 102q-2 12-14 13-1 23 15 23h24q16 0 15-23-12-1-14-13z", PINK)
        + whites(102, 11, 3.5, YELLOW),
        half_width=21,
        sleeve=SKY,
        glove=YELLOW,
        hand=MITTEN,
        shoulder_y=100,
        head_drop=9,
        head_scale=1.1,
    ),
    # All belly, with a bib.
    "robot-4": Body(
        trunk=shape("M26 76h48c34 14 38 62 4 62H22c-34 0-30-48 4-62z", TEAL)
        + patch(oval(50, 118, 29, 18), "#a8e6df")
        + shape("M28 80c0 38 44 38 44 0z", WHITE)
        + ball(50, 96, 5, RED)
        + line("M50 91l3-4"),
        half_width=39,
        sleeve=PURPLE,
        glove=YELLOW,
        hand=CLAW,
        arm_width=9,
    ),
    # A rocket.
    "robot-5": Body(
        trunk=line("M-8 36h20M-14 48h20M2 24h16", 4, SKY)
        + shape("M32 106Q8 114 8 138l26-9h32l26 9q0-24-24-32z", RED)
        + shape("M32 78h36q12 30-2 60H34q-14-30-2-60z", WHITE)
        + shape("M55 88l-14 16h8l-3 13 15-18h-9z", YELLOW),
        half_width=22,
        sleeve=RED,
        glove=YELLOW,
    ),
    # A patched boiler with a gauge and a chimney.
    "robot-6": Body(
        trunk=limb("M22 104H8V78", 6, BROWN)
        + box(0, 72, 16, 6, 2, STEEL)
        + line("M6 63h0", 7, CREAM)
        + line("M0 52h0", 11, CREAM)
        + box(20, 82, 60, 56, 9, SLATE)
        + patch("M78 110c-14-2-8 10-16 14v12h12l4-4z", BROWN)
        + ball(34, 107, 8, CREAM)
        + line("M34 107l-4-3M22 121h56")
        + box(60, 96, 12, 11, 1, TAN),
        half_width=30,
        sleeve=STEEL,
        glove=TAN,
        hand=CLAW,
        arm_width=5,
        head_drop=3,
    ),
    # Square and strong.
    "medium": Body(
        trunk=box(28, 116, 44, 22, 4, SLATE)
        + shape("M20 80h60q7 0 6 8l-7 36H21l-7-36q-1-8 6-8z", RED)
        + box(31, 90, 38, 22, 5, CREAM)
        + line("M36 102h6l4-6 7 11 4-6h7", colour=TEAL),
        half_width=35,
        sleeve=SLATE,
        glove=ORANGE,
        hand=CLAW,
        arm_width=9,
        shoulder_y=91,
    ),
    # A uniform with pockets, and a bedroll on the back.
    "robot-8": Body(
        trunk=box(4, 72, 92, 18, 9, LEAF)
        + box(22, 79, 56, 59, 12, BROWN)
        + shape("M28 100h14v12H28zM58 100h14v12H58z", TAN)
        + box(22, 120, 56, 7, 1, YELLOW),
        half_width=28,
        sleeve=TAN,
        glove=YELLOW,
    ),
    # A white coat over a waistcoat.
    "hard": Body(
        trunk=shape("M32 80h36q10 0 12 12l5 46H15l5-46q2-12 12-12z", WHITE)
        + shape("M37 80h26l-4 58H41z", PURPLE)
        + line("M36 82l-7 15 10 12M64 82l7 15-10 12")
        + line("M50 102h0M50 112h0", 5, YELLOW),
        half_width=28,
        sleeve=WHITE,
        glove=STEEL,
        arm_width=8,
    ),
    # A cape and a champion's medal.
    "robot-10": Body(
        trunk=shape("M14 72l36 8 36-8q8 36 26 66H-12Q6 108 14 72z", RED)
        + shape("M26 79h48q8 2 6 12l-11 47H31L20 91q-2-10 6-12z", WHITE)
        + line("M39 82l11 15 11-15", 5, BLUE)
        + shape(star(50, 104, 12), YELLOW),
        half_width=29,
        sleeve=WHITE,
        glove=YELLOW,
        arm_width=8,
        shoulder_y=92,
    ),
}

THOUGHT = ball(96, 33, 2.5, WHITE) + box(88, 4, 30, 20, 10, WHITE) + line("M96 14h0m7 0h0m7 0h0", 4)
SPARKLES = sparkles((2, 12), (112, 34), (98, 14))
RAIN = shape("M94 23c-9-2-6-12 1-11 2-11 16-10 17 0 8 0 7 11 0 11z", STEEL) + line(
    "M98 30l-1 4M108 30l-1 4", colour=SKY
)


def arm(body: Body, path: str, palm: Point, turn: float, scale: float = 1) -> str:
    """An arm whose `path` lacks only its last point, the palm."""
    hand = place(shape(body.hand, body.glove), palm, turn, scale)
    return limb(f"{path} {numbers(*palm)}", body.arm_width, body.sleeve) + hand


def poses(robot: Robot, body: Body) -> dict[str, str]:
    """The marks of one robot's figure, by pose."""
    outside, drop, scale = 70 + body.half_width, body.head_drop, body.head_scale
    # In ink alone, as in the portrait, they would vanish on the dark table.
    wires = line(robot.wires, 6) + line(robot.wires, 2, STEEL) if robot.wires else ""
    shoulder, elbow = f"M{50 + body.half_width} {body.shoulder_y}", f"{outside - 6} 120"
    holding = arm(body, f"{shoulder}Q{outside} 130", (62, 127), -65)
    waving = arm(body, f"{shoulder}Q110 96", (105, 60 + drop), 5, 1.1)
    reaching = arm(body, f"{shoulder}Q100 98", (100, 117), 150, 1.4)
    upper_arm = limb(f"{shoulder}L{elbow}", body.arm_width, body.sleeve)
    at_chin = upper_arm + arm(body, f"M{elbow}Q76 112", (70, 84 + drop), -25)

    def figure(face: str, free_arm: str, tilt: int = 0, slump: int = 0) -> str:
        head = tilted(wires + robot.head + face, robot.tilt // 2 + tilt, 80)
        lowered = place(head, (50 - 50 * scale, 80 - 80 * scale + drop + slump), scale=scale)
        return body.trunk + lowered + body.in_front + mirrored(holding) + free_arm

    return {
        "idle": figure(robot.calm, holding),
        "think": figure(robot.thinking, at_chin, -7) + THOUGHT,
        "glad": figure(robot.glad, waving, -4) + SPARKLES,
        "sad": figure(robot.sad, holding, -6, slump=6) + RAIN,
        "lay": figure(robot.calm, reaching, 7),
    }


def pictures() -> dict[str, str]:
    """Each robot in each pose, by its name under cards/."""
    return {
        f"figures/{level}-{pose}": picture(SIZE, SIZE, place(marks, (20, 0)), WEIGHT)
        for level, robot in ROBOTS.items()
        for pose, marks in poses(robot, BODIES[level]).items()
    }
