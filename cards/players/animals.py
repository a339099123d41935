"""The animals that people choose as their faces. No two have the same outline."""

from cards.pen import (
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
    numbers,
    oval,
    patch,
    place,
    shape,
    step,
)
from cards.players.parts import (
    STEEL,
    TEAR,
    cheeks,
    eyes,
    laugh,
    limb,
    mirrored,
    smile,
    square,
    whites,
)

DEEP_BLUE = "#3473dc"
CHARCOAL = "#47405f"
ROSE = "#fbb1cd"
PALE_PINK = "#ffdcea"
TAN = "#e3a869"
SAND = "#ffe0b3"


def shoulders(colour: str) -> str:
    return shape("M22 104C22 68 78 68 78 104z", colour)


def muzzle(y: float) -> str:
    """The mouth under a nose that ends at `y`."""
    return line(f"M42 {y + 4}q4 5 8-1 4 6 8 1M50 {y}v3")


def ruff(y: float, radius: float, curls: int, colour: str) -> str:
    """A disc with a curly edge, such as a mane."""
    first, *rest = (numbers(*step((50, y), 360 * (n + 0.5) / curls, radius)) for n in range(curls))
    arc = f"A{numbers(radius * 3.7 / curls, radius * 3.7 / curls)} 0 0 1 "
    return shape(f"M{first}" + "".join(arc + point for point in (*rest, first)) + "z", colour)


def pair(marks: str) -> str:
    return marks + mirrored(marks)


FOX_HEAD = "M50 29C70 29 78 42 87 60Q72 80 50 83Q28 80 13 60C22 42 30 29 50 29z"
FOX = square(
    shoulders(ORANGE)
    + shape("M23 47Q17 28 23 15Q38 18 46 32zM77 47Q83 28 77 15Q62 18 54 32z", ORANGE)
    + patch("M27 38Q24 29 26 22Q34 25 38 31zM73 38Q76 29 74 22Q66 25 62 31z", INK)
    + patch(FOX_HEAD, ORANGE)
    + patch("M13 60Q38 52 50 68Q62 52 87 60Q72 80 50 83Q28 80 13 60z", CREAM)
    + line(FOX_HEAD)
    + eyes(51, 14, 8.5)
    + shape(oval(50, 66, 4.5, 3), INK)
    + muzzle(69),
    TEAL,
)
PANDA = square(
    shoulders(INK)
    + whites(28, 24, 11, INK)
    + shape(oval(50, 55, 33, 29), WHITE)
    + shape("M42 46C34 38 22 54 28 61S49 54 42 46zM58 46C66 38 78 54 72 61S51 54 58 46z", INK)
    + line("M37 51h0M63 51h0", 8.8, WHITE)
    + line("M38 51.5h0M62 51.5h0", 5)
    + cheeks(69, 21)
    + shape(oval(50, 63, 4.5, 2.6), INK)
    + muzzle(66),
    RED,
)
FROG = square(
    shoulders(LEAF)
    + shape("M19 44C10 18 44 13 46 34H54C56 13 90 18 81 44C96 64 78 82 50 82S4 64 19 44z", LEAF)
    + whites(35, 18, 9)
    + eyes(34, 17)
    + line("M20 56h2M78 56h2", 7, ROSE)
    + shape("M29 58Q50 64 71 58C66 79 34 79 29 58z", INK)
    + patch("M40 71q10-9 20 0-10 5-20 0z", PINK)
    + line("M46 51h0M54 51h0"),
    PINK,
)
RABBIT = square(
    shoulders(WHITE)
    + shape("M33 46C16 8 44-6 47 40zM67 46C84 8 56-6 53 40z", WHITE)
    + line("M35 19q0 9 4 18M65 19q0 9-4 18", 5, PINK)
    + shape("M50 37C82 37 90 85 50 85S18 37 50 37z", WHITE)
    + eyes(56, 12, 8.5)
    + cheeks(68, 19)
    + line("M46 73v5h8v-5", 2)
    + line("M40 70q5 6 10-1 5 7 10 1M50 66v3")
    + line("M48 64h4l-2 2z", 4, PINK),
    PURPLE,
)
LION = square(
    shoulders(YELLOW)
    + ruff(51, 35, 12, "#d9702a")
    + whites(33, 19, 7.5, YELLOW)
    + shape(oval(50, 54, 26, 25), YELLOW)
    + patch(oval(50, 66, 14, 10), CREAM)
    + eyes(49, 11)
    + shape("M45 58h10l-5 5z", INK)
    + muzzle(64),
    DEEP_BLUE,
)
PENGUIN = square(
    shape("M14 104C20 84 17 72 17 54C17 6 83 6 83 54C83 72 80 84 86 104z", CHARCOAL)
    + patch(
        "M50 42C42 24 24 34 24 54Q24 68 33 76L28 100H72L67 76Q76 68 76 54C76 34 58 24 50 42z", WHITE
    )
    + eyes(50, 13, 8.5)
    + cheeks(62, 19)
    + shape("M40 60Q50 52 60 60L50 70z", ORANGE)
    + shape("M20 74Q50 86 80 74L82 83Q50 96 18 83z", RED)
    + line("M50 18q-1-6-6-8M51 18q2-5 6-6"),
    SKY,
)
PIG = square(
    shoulders(ROSE)
    + shape(oval(50, 55, 32, 29), ROSE)
    + shape("M41 28Q28 15 17 22Q15 36 25 43zM59 28Q72 15 83 22Q85 36 75 43z", PINK)
    + eyes(48, 14, 8.5)
    + cheeks(62, 23)
    + shape(oval(50, 62, 13, 9), PINK)
    + line("M45 61v2M55 61v2", 4)
    + line("M44 76q6 3 12 0"),
    LEAF,
)
KOALA = square(
    shoulders(STEEL)
    + shape(oval(23, 37, 15, 16) + oval(77, 37, 15, 16), STEEL)
    + patch(oval(22, 38, 8, 9) + oval(78, 38, 8, 9), PALE_PINK)
    + shape(oval(50, 56, 29, 26), STEEL)
    + eyes(52, 16)
    + cheeks(65, 20)
    + shape("M50 48C58 48 62 69 50 69S42 48 50 48z", INK)
    + line("M47 54v2", colour=SLATE)
    + line("M44 74q6 4 12 0"),
    YELLOW,
)
DOG = square(
    shoulders(CREAM)
    + limb("M33 83q17 9 34 0", 4, RED)
    + shape("M50 21c22 0 27 15 28 34S66 82 50 82 21 74 22 55s6-34 28-34z", CREAM)
    + patch(oval(62, 45, 10, 11), TAN)
    + pair(shape("M35 24C16 14 3 50 9 63c8 12 22-2 20-20q0-10 6-19z", "#7a4a2e"))
    + eyes(45, 12, 8.5)
    + shape("M44 70c-2 15 14 15 12 0l-6-3z", PINK)
    + shape("M43 57q7-4 14 0-2 6-7 6t-7-6z", INK)
    + line("M37 66q7 8 13 0 6 8 13 0M50 62v4"),
    ORANGE,
)
COW = square(
    shoulders(WHITE)
    + pair(
        shape("M32 31Q19 24 25 9q4 11 16 13z", YELLOW)
        + shape("M29 35Q14 27 5 37q9 15 24 9z", CHARCOAL)
    )
    + shape("M25 66V45c0-32 50-32 50 0v21z", WHITE)
    + patch("M52 21q24 2 23 32C58 60 48 42 52 21z", CHARCOAL)
    + line("M62 45h0", 13, WHITE)
    + eyes(44, 12)
    + box(20, 56, 60, 30, 15, ROSE)
    + line("M39 66v2M61 66v2", 5)
    + smile(75, 8),
    LEAF,
)
MONKEY = square(
    shoulders(BROWN)
    + whites(52, 33, 11, SAND)
    + line("M16 52h3M81 52h3")
    + shape("M44 23l-2-10 9 6 6-7 1 11c32 8 30 59-8 59S12 33 44 23z", BROWN)
    + patch("M50 40C38 24 20 44 32 57c-16 30 52 30 36 0 12-13-6-33-18-17z", SAND)
    + eyes(47, 10)
    + line("M47 58h0M53 58h0")
    + laugh(64, 11),
    YELLOW,
)
ELEPHANT = square(
    shoulders(SLATE)
    + pair(
        shape("M36 28C6 6-2 34 7 58q9 22 27 4z", STEEL)
        + patch("M28 33C10 22 7 38 14 55q5 10 14 3z", PALE_PINK)
    )
    + shape(oval(50, 47, 26, 26), STEEL)
    + shape("M42 56c0 16-2 36 17 36q13 0 17-12l-9-4c-4 10-11 5-9-20", STEEL)
    + line("M48 63h4M48 70h4", 2)
    + eyes(44, 13)
    + cheeks(55, 18, 6),
    CHARCOAL,
)
SHEEP = square(
    shoulders(CREAM)
    + ruff(50, 34, 10, WHITE)
    + pair(shape("M33 41Q14 38 7 55q17 6 27-5z", CHARCOAL))
    + shape("M29 38h42c10 54-52 54-42 0z", SAND)
    + shape("M31 29C20 36 30 47 39 41q11 10 22 0c9 6 19-5 8-12", WHITE)
    + eyes(54, 10)
    + cheeks(64, 13, 5)
    + line("M47 63l3 2 3-2M50 65v4")
    + smile(69, 6),
    TEAL,
)
DUCK = square(
    shoulders(YELLOW)
    + shape("M44 23q-6-7-3-11 6 0 9 7 3-9 10-8 2 6-3 12c34 8 30 58-7 58S10 31 44 23z", YELLOW)
    + eyes(46, 13, 8.5)
    + cheeks(56, 22, 6)
    + shape("M34 66c2 16 30 16 32 0z", RED)
    + shape("M50 53c9 0 9 6 19 7 7 13-45 13-38 0 10-1 10-7 19-7z", ORANGE)
    + line("M47 59h0M53 59h0"),
    DEEP_BLUE,
)
BEE = square(
    pair(
        shape("M36 76C10 40-8 72 14 80c-8 16 12 16 22 0z", WHITE)
        + line("M42 27q-1-11-10-13")
        + ball(30, 14, 4, INK)
    )
    + shape("M27 104C20 58 80 58 73 104z", YELLOW)
    + line("M31 81q19 8 38 0M29 95q21 8 42 0", 7)
    + shape(oval(50, 49, 27, 25), YELLOW)
    + shape("M26 38c10-19 38-19 48 0q-15-6-24 2-9-8-24-2z", INK)
    + eyes(50, 11)
    + cheeks(59, 18, 6)
    + smile(61, 7),
    SKY,
)
CRAB = square(
    limb("M28 62Q16 58 19 44M26 70l-13 4M33 79l-8 7M72 62q12-4 9-18M74 70l13 4M67 79l8 7", 3, RED)
    + pair(shape("M17 21C2 31 9 47 19 46s17-13 9-25l-7 13z", RED))
    + limb("M40 54V42M60 54V42", 3, RED)
    + shape(oval(50, 67, 30, 20), RED)
    + whites(39, 10, 8.5)
    + eyes(38, 9, 7)
    + cheeks(65, 20, 6)
    + laugh(64, 11),
    SAND,
)
GIRAFFE = square(
    shape("M40 56l-3 48h26l-3-48z", YELLOW)
    + patch("M40 76c14-3 13 12-1 11zM61 87c-14-2-14 13 0 12z", BROWN)
    + pair(
        limb("M43 24l-2-12", 2, YELLOW)
        + ball(40, 10, 4.5, BROWN)
        + shape("M34 29Q23 17 12 24q5 16 21 13z", YELLOW)
    )
    + shape("M32 56C22 10 78 10 68 56z", YELLOW)
    + patch(oval(50, 29, 5, 4), BROWN)
    + shape(oval(50, 59, 21, 13), SAND)
    + eyes(39, 10)
    + line("M44 54h0M56 54h0", 4)
    + smile(62, 8),
    PURPLE,
)
WHALE = square(
    shape("M39 37C36 26 20 28 22 19s16-5 17 7c1-12 15-16 17-7S42 26 39 37z", TEAR)
    + shape(
        "M7 66c0-40 57-38 63-8q9 5 9-10-11-4-10-16 9 0 13 7 4-7 13-7 1 12-8 16C92 100 7 102 7 66z",
        DEEP_BLUE,
    )
    + patch("M13 77q27 7 58-2C58 94 24 92 13 77z", SKY)
    + place(whites(57, 12, 7) + eyes(56, 11, 7) + cheeks(67, 21, 6) + smile(68, 7), (-12, 0)),
    PINK,
)
ZEBRA = square(
    shoulders(WHITE)
    + line("M27 91l14 5M73 91l-14 5", 5)
    + pair(shape("M31 34Q18 22 24 9q14 4 17 19z", WHITE))
    + shape("M40 26l-1-16 6 3 5-8 5 8 6-3-1 16z", INK)
    + shape("M33 72C8 6 92 6 67 72z", WHITE)
    + line("M41 31q9-3 18 0M45 38q5-2 10 0M47 55h6", 4)
    + pair(patch("M28 36l9 4-10 3zM28 52l15 4-13 3z", INK))
    + shape(oval(50, 74, 20, 14), SLATE)
    + eyes(47, 11, 7)
    + line("M43 70h0M57 70h0", 4)
    + smile(78, 7),
    ORANGE,
)
SNAIL = square(
    line("M24 42l-2-18M33 42l7-22")
    + ball(22, 23, 4, YELLOW)
    + ball(41, 18, 4, YELLOW)
    + ball(66, 51, 26, ORANGE)
    + line("M66 52c7 2 8-10-1-11-14 0-14 22 1 23 12 0 18-12 14-22")
    + shape("M8 54c0-23 38-23 38 0q-2 20 14 20 18 0 24 10H34C14 84 12 72 8 54z", SAND)
    + place(eyes(52, 8, 7) + smile(62, 6), (-23, 0)),
    TEAL,
)
DEER = square(
    shoulders(BROWN)
    + pair(
        limb("M40 35Q26 28 25 15M31 29l-15-1M34 29l5-18", 3, CREAM)
        + shape("M29 45Q17 34 6 41q5 17 23 14z", BROWN)
    )
    + shape("M50 32c38 0 26 34 12 47q-12 9-24 0C24 66 12 32 50 32z", BROWN)
    + patch("M50 59c18 6 14 22 0 23-14-1-18-17 0-23z", CREAM)
    + line("M45 41h0M55 41h0", 4, CREAM)
    + eyes(53, 12, 8.5)
    + shape(oval(50, 68, 4.5, 3), INK)
    + smile(75, 5),
    SKY,
)
OCTOPUS = square(
    limb(
        "M32 60C18 76 6 66 11 55M39 64C36 88 20 90 15 82M47 66q1 20-7 25M53 66q-1 20 7 25"
        "M61 64c3 24 19 26 24 18M68 60c14 16 26 6 21-5",
        6,
        PURPLE,
    )
    + shape("M30 61C2-6 98-6 70 61", PURPLE)
    + patch(oval(50, 60, 20, 11), PURPLE)
    + whites(42, 11, 8)
    + eyes(41, 10, 7)
    + laugh(56, 7)
    + line("M40 22h0M49 19h0", 5, ROSE),
    YELLOW,
)
HEN = square(
    shape("M38 33C22 18 38 8 43 18c-2-18 18-16 15 0 8-10 20 2 4 15z", RED)
    + shape("M12 104C30 76 14 28 50 28s20 48 38 76z", WHITE)
    + shape("M50 64c-18 16-2 25 0 13 2 12 18 3 0-13z", RED)
    + shape("M40 58q10-9 20 0L50 70z", YELLOW)
    + eyes(48, 12, 8.5)
    + cheeks(60, 18, 6)
    + line("M27 88q5 7 10 1M63 89q5 6 10-1"),
    BROWN,
)
SNAKE = square(
    limb("M60 42c28 22-26 22-34 30-8 16 44 18 52 6q4-5 4-11", 11, LEAF)
    + line("M64 56h0M45 65h0M27 73h0M42 84h0M60 85h0M77 79h0", 5, YELLOW)
    + shape("M50 11c18 0 26 14 26 23S62 49 50 49 24 43 24 34s8-23 26-23z", LEAF)
    + whites(26, 10, 7.5)
    + eyes(25, 9, 7)
    + line("M50 42v10l-4 4m4-4 4 4", 3.5, RED)
    + smile(38, 10),
    CREAM,
)

# A person's picture is stored as its place here, so add new animals at the end.
ANIMALS = (
    *(FOX, PANDA, FROG, RABBIT, LION, PENGUIN, PIG, KOALA),
    *(DOG, COW, MONKEY, ELEPHANT, SHEEP, DUCK, BEE, CRAB),
    *(GIRAFFE, WHALE, ZEBRA, SNAIL, DEER, OCTOPUS, HEN, SNAKE),
)


def pictures() -> dict[str, str]:
    """Each animal's portrait, by its name under cards/."""
    return {f"players/{number}": svg for number, svg in enumerate(ANIMALS)}
