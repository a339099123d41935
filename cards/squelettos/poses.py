"""One dance for each value, in the card's own 100 by 140 units.

The page covers the top left corner with the value, and the bottom right with the family's badge.
"""

from dataclasses import dataclass

from cards.pen import CREAM, LEAF, ORANGE, PINK, WHITE, Point, line, place
from cards.squelettos import faces, props

Arm = tuple[Point, Point]  # elbow, wrist
Leg = tuple[Point, Point, float]  # knee, ankle, and the degrees by which the toe points down


@dataclass(frozen=True)
class Pose:
    """Pairs run from the viewer's left to right; turns are degrees clockwise."""

    face: str
    neck: Point
    lean: float
    tilt: float
    arms: tuple[Arm, Arm]
    legs: tuple[Leg, Leg]
    behind: str = ""  # props behind the dancer
    held: str = ""  # props between the body and the hands
    toes: tuple[int, int] = (-1, 1)  # the way each foot faces: -1 is left


WAVE = Pose(
    face=faces.OPEN + faces.SMILE,
    neck=(54, 74),
    lean=0,
    tilt=7,
    arms=(((25, 79), (17, 65)), ((83, 85), (73, 96))),
    legs=(((45, 115), (44, 128), 0), ((60, 115), (60, 128), 0)),
    behind=line("M5 58q1-6 6-9M20 47q5 1 7 5", 2),
)
DRUM = Pose(
    face=faces.OPEN + faces.GRIN,
    neck=(56, 75),
    lean=5,
    tilt=3,
    arms=(((25, 87), (16, 75)), ((82, 83), (89, 71))),
    legs=(((33, 110), (30, 123), 15), ((57, 116), (59, 129), 0)),
    held=place(props.DRUM, (52, 96), -6)
    + place(props.DRUMSTICK, (15, 72), -10)
    + place(props.DRUMSTICK, (90, 68), 9),
    toes=(-1, -1),
)
MARACAS = Pose(
    face=faces.LAUGHING + faces.LAUGH,
    neck=(53, 76),
    lean=-10,
    tilt=8,
    arms=(((24, 85), (16, 73)), ((77, 93), (87, 82))),
    legs=(((42, 114), (47, 128), 0), ((73, 106), (64, 117), 55)),
    held=place(props.MARACA, (15, 70), -10) + place(props.MARACA, (87, 80), 6),
)
HIGH_KICK = Pose(
    face=faces.WINK + faces.GRIN,
    neck=(59, 74),
    lean=14,
    tilt=4,
    arms=(((31, 74), (20, 63)), ((83, 87), (89, 75))),
    legs=(((31, 105), (19, 97), -30), ((58, 115), (57, 129), 0)),
    behind=line("M12 112q5 10 15 13M23 114q3 4 8 5", 2),
)
DISCO = Pose(
    face=faces.SUNGLASSES + faces.SMILE,
    neck=(55, 76),
    lean=16,
    tilt=2,
    arms=(((22, 81), (31, 94)), ((82, 77), (89, 59))),
    legs=(((29, 110), (25, 126), 0), ((60, 114), (62, 128), 15)),
    behind=place(props.SPARKLE, (14, 56), -12) + place(props.MIRROR_BALL, (87, 17)),
)
GUITAR = Pose(
    face=faces.DREAMING + faces.SING,
    neck=(55, 75),
    lean=8,
    tilt=10,
    arms=(((23, 88), (35, 101)), ((79, 101), (81, 86))),
    legs=(((32, 114), (23, 126), -25), ((61, 113), (56, 128), 0)),
    behind=place(props.NOTE, (10, 68), -12) + place(props.NOTE, (19, 55), 8),
    held=place(props.GUITAR, (54, 100), -28),
)
BALLOON = Pose(
    face=faces.OPEN + faces.LAUGH,
    neck=(57, 73),
    lean=-10,
    tilt=9,
    arms=(((30, 97), (16, 88)), ((80, 77), (88, 89))),
    legs=(((49, 114), (40, 124), 35), ((66, 113), (57, 125), 50)),
    held=place(props.BALLOON, (15, 81)),
    toes=(-1, -1),
)
SKATE = Pose(
    face=faces.WINK + faces.LAUGH,
    neck=(60, 72),
    lean=22,
    tilt=6,
    arms=(((29, 68), (16, 62)), ((78, 88), (88, 83))),
    legs=(((31, 104), (25, 116), 5), ((59, 106), (52, 119), 5)),
    behind=place(props.SKATEBOARD, (41, 127), 5) + line("M5 82h14M8 90h13M4 98h10", 2),
    toes=(1, 1),
)
BALLET = Pose(
    face=faces.DREAMING + faces.SMILE,
    neck=(55, 75),
    lean=0,
    tilt=7,
    arms=(((28, 84), (15, 75)), ((81, 78), (89, 63))),
    legs=(((31, 112), (19, 119), 45), ((73, 105), (82, 103), 40)),
    behind=line("M34 132q14-7 28-4M42 124q7-3 13-2", 2),
    held=place(props.FLOWER, (14, 70), -6),
)
JUGGLE = Pose(
    face=faces.OPEN + faces.TONGUE,
    neck=(54, 77),
    lean=0,
    tilt=0,
    arms=(((27, 96), (14, 86)), ((78, 96), (89, 84))),
    legs=(((31, 111), (39, 127), 0), ((69, 112), (60, 127), 0)),
    behind=place(props.ball(PINK), (11, 69))
    + place(props.ball(LEAF), (16, 50))
    + place(props.ball(CREAM), (87, 18))
    + place(props.ball(ORANGE), (89, 65)),
)
RUN = Pose(
    face=faces.LAUGHING + faces.TONGUE,
    neck=(54, 76),
    lean=14,
    tilt=3,
    arms=(((25, 73), (16, 85)), ((75, 96), (88, 87))),
    legs=(((35, 113), (20, 109), 85), ((65, 107), (60, 122), 0)),
    behind=line("M7 52h15M11 60h13M22 131h18", 2),
    held=place(props.ICE_CREAM, (88, 79), 4),
    toes=(1, 1),
)
TRIUMPH = Pose(
    face=faces.STARRY + faces.LAUGH,
    neck=(57, 73),
    lean=4,
    tilt=2,
    arms=(((28, 85), (17, 73)), ((82, 75), (88, 61))),
    legs=(((42, 109), (36, 120), 0), ((62, 110), (62, 120), 0)),
    behind=place(props.PODIUM, (49, 127))
    + place(props.SPARKLE, (87, 13), 15)
    + place(props.SPARKLE, (13, 101), -15)
    + place(props.SPARKLE, (88, 97), 10)
    + line("M9 118l3 3M25 94l1-3M75 6l-2 2M92 27l2 2M84 110l3-1M41 8l2 3", 3, WHITE),
    held=place(props.TROPHY, (17, 67), -4),
)

POSES = {
    1: WAVE,
    2: DRUM,
    3: MARACAS,
    4: HIGH_KICK,
    5: DISCO,
    6: GUITAR,
    7: BALLOON,
    8: SKATE,
    9: BALLET,
    10: JUGGLE,
    11: RUN,
    12: TRIUMPH,
}
