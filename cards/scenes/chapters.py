"""A backdrop for each chapter of the paths.

Each is a square that a screen crops to its own shape. A wide screen loses the top and the bottom
eighth or more, and a phone a quarter at each side, so both bands of scenery are rich all the way.
"""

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
    ball,
    box,
    line,
    oval,
    patch,
    picture,
    shape,
    star,
    tube,
)
from cards.scenes import things
from cards.scenes.things import (
    DARK_LEAF,
    GLOW,
    PALE_WOOD,
    STONE,
    WEIGHT,
    WOOD,
    bunting,
    bush,
    cloud,
    dots,
    flowers,
    grass,
    hills,
    house,
    mountain,
    pavilion,
    pine,
    pumpkin,
    put,
    ripples,
    rock,
    scattered,
    starry,
    tree,
    turret,
)

SIDE = 1000


def sky(high: str, low: str) -> str:
    return patch(f"M0 0H{SIDE}V400H0z", high) + hills(SIDE, 205, 400, 10, 5, low)


def land(far: str, middle: str, near: str) -> str:
    return (
        hills(SIDE, 285, SIDE, 14, 4, far)
        + hills(SIDE, 335, SIDE, -10, 3, middle)
        + hills(SIDE, 786, SIDE, 16, 3, near)
    )


def tufts(colour: str) -> str:
    return grass(scattered(26, SIDE, 380, 990), colour)


def sun(x: float, y: float) -> str:
    return patch(star(x, y, 62, 12), ORANGE) + put(
        ball(0, 0, 28, YELLOW) + things.face(0, -1), (x, y, 1.3)
    )


def moon(x: float, y: float) -> str:
    return put(ball(0, 0, 30, GLOW) + things.face(0, -1), (x, y, 1.5))


def clouds(colour: str = WHITE) -> str:
    return put(
        cloud(colour),
        (110, 190),
        (400, 90, 1.1),
        (580, 130, -0.7),
        (860, 180, -1.1),
        (720, 60, 0.8),
    )


def meadow() -> str:
    return (
        sky("#9fd8fa", "#cdeeff")
        + sun(660, 205)
        + clouds()
        + land("#8fd17a", "#c3e89c", "#a6dc84")
        + tufts("#9bd37c")
        + bunting((180, 222), (340, 218), 22)
        + put(pavilion(RED), (180, 330), (930, 826, 1.2))
        + put(pavilion(BLUE), (340, 318, 0.92))
        + put(things.FENCE, (560, 322, 0.7), (638, 322, 0.7), (90, 816), (500, 966))
        + put(tree(LEAF, RED), (790, 326), (930, 350, 1.2), (30, 400, 1.3))
        + put(bush(), (460, 318, 0.7), (975, 560), (20, 660, 1.1), (210, 946, 1.4), (780, 971, 1.5))
        + put(things.RABBIT, (330, 834, 1.1))
        + put(things.BUTTERFLY, (690, 786), (70, 520, 0.9))
        + flowers(
            (190, 816),
            (230, 838),
            (420, 832),
            (600, 834),
            (640, 818),
            (760, 832),
            (955, 640),
            (50, 720),
            (360, 936),
            (650, 926),
        )
    )


def forest() -> str:
    far = patch("M0-150l46 80H30l40 70H-70l40-70h-16z", "#7cc4a0")
    return (
        sky("#bfeee0", "#e4f7d4")
        + clouds()
        + put(far, *((x, 310, 1 + x % 3 / 6) for x in range(10, SIDE, 70)))
        + land("#5fb37a", "#a3d98f", "#7cc473")
        + tufts("#7cc473")
        + put(
            pine(),
            (60, 340, 1.5),
            (290, 322, 1.2),
            (720, 322, 1.3),
            (950, 360, 1.6),
            (10, 560, 1.3),
            (995, 660, 1.4),
        )
        + put(tree(ORANGE, YELLOW), (175, 334, 1.15), (835, 330, 1.1), (40, 900, 1.6))
        + put(house(WOOD, RED), (500, 322, 1.15))
        + put(
            bush(DARK_LEAF, RED),
            (395, 326, 0.8),
            (610, 324, -0.8),
            (200, 976, 1.6),
            (560, 1000, 1.4),
        )
        + put(things.LOG, (330, 832))
        + put(things.FIRE, (480, 834, 0.85))
        + put(things.STUMP, (630, 832))
        + put(things.RABBIT, (634, 802, 0.8))
        + put(pine(), (930, 930, 1.6), (800, 1010, 1.4))
        + flowers((190, 826), (750, 824), (400, 936))
    )


def beach() -> str:
    lighthouse = (
        shape("M-28 0l10-104h36L28 0z", WHITE)
        + shape("M-26-22l3-26h46l3 26zM-21-72l2-22h38l2 22z", RED)
        + box(-14, -128, 28, 24, 0, YELLOW)
        + shape("M-22-128 0-148l22 20z", RED)
    )
    whale = (
        line("M-14-50q0-22-14-20M-14-50q0-26 16-22", 5, WHITE)
        + shape("M-52 0c-4-60 74-56 80-14q14 0 14-16l-10-12 16 4 14-8-4 18Q58-6 46 0z", BLUE)
        + things.face(-18, -22)
    )
    sandcastle = (
        turret(60, PALE_WOOD, ORANGE)
        + things.battlements(-72, -36, 4, 0, PALE_WOOD)
        + shape("M-12 0v-8a12 12 0 0 1 24 0v8z", BROWN)
    )
    return (
        sky("#8fd3fa", "#cdeeff")
        + sun(330, 196)
        + clouds()
        + patch(f"M0 245H{SIDE}V400H0z", "#4fb4ea")
        + ripples(scattered(14, SIDE, 256, 310), "#cdeeff")
        + hills(SIDE, 332, SIDE, 7, 9, WHITE)
        + hills(SIDE, 348, SIDE, 8, 7, "#ffebb8")
        + hills(SIDE, 790, SIDE, 14, 3, "#fbd992")
        + dots(scattered(50, SIDE, 380, 990), 5, "#eec67c")
        + put(rock(), (690, 306, 1.7), (745, 308))
        + put(lighthouse, (690, 270, 0.9))
        + put(whale, (480, 300))
        + put(things.PALM, (50, 420, 1.5), (960, 440, -1.5), (20, 900, 1.5))
        + put(sandcastle, (660, 836, 0.9))
        + put(things.CRAB, (350, 828, 1.1), (560, 956))
        + put(things.STARFISH, (490, 816), (190, 812, 0.8), (960, 620), (300, 946))
        + put(ball(0, 0, 28, WHITE) + shape("M0-28Q-22 0 0 28 22 0 0-28z", RED), (860, 806))
    )


def snow() -> str:
    return (
        sky("#a9c9f5", "#d9e6fc")
        + put(mountain("#9db2e3"), (80, 310, 1.2), (520, 310, 1.35), (930, 310, 1.2))
        + put(mountain("#7f97d6"), (300, 310, 1.1), (720, 310, 1.05))
        + land("#d5e6fa", "#f2f8ff", "#dcebfb")
        + dots(scattered(50, SIDE, 10, 270), 7, WHITE)
        + dots(scattered(30, SIDE, 380, 990), 7, "#cfe0f7")
        + put(house(RED, WHITE), (640, 330))
        + put(
            pine(TEAL, WHITE),
            (60, 370, 1.2),
            (170, 335, 0.9),
            (350, 328, 0.75),
            (760, 332, 0.8),
            (950, 380, 1.3),
            (5, 620, 1.1),
            (60, 856, 1.4),
            (940, 900, 1.4),
            (220, 1000, 1.2),
            (760, 1010, 1.2),
        )
        + shape(oval(610, 818, 100, 22), "#b5e3fb")
        + line("M560 822l26-12M596 826l36-16", WEIGHT, WHITE)
        + put(things.SNOWMAN, (350, 846, 0.9))
        + put(things.RABBIT, (780, 826, 0.9))
        + put(rock(), (480, 946, 1.2), (985, 600))
    )


def castle() -> str:
    keep = (
        put(turret(112, STONE, BLUE, YELLOW), (0, 0))
        + things.battlements(-132, -70, 7, 0)
        + put(turret(84, STONE, RED, YELLOW), (-140, 0), (140, 0))
        + put(things.gate(0, 0), (0, 0, 0.7))
        + bunting((-112, -50), (-28, -50), 3)
        + bunting((28, -50), (112, -50), 3)
    )
    banner = (
        tube("M0 0v-130", 4, BROWN)
        + shape("M4-126h50v70L29-70 4-56z", RED)
        + patch(star(29, -100, 15), YELLOW)
    )
    return (
        sky("#ffb9a0", "#ffdfa8")
        + patch(oval(760, 262, 74), GLOW)
        + clouds("#ffe9dc")
        + put(mountain("#d79ac0", "#ffe9dc"), (130, 300), (900, 300, 0.9))
        + land("#9cc46c", "#d5e594", "#b3d378")
        + tufts("#b3d378")
        + put(keep, (500, 326))
        + put(
            tree(PINK, WHITE), (240, 330, 0.85), (765, 326, 0.85), (30, 420, 1.2), (975, 430, 1.2)
        )
        + put(banner, (50, 816), (950, 816, -1))
        + put(things.CHEST, (640, 838, 0.8))
        + put(
            bush(DARK_LEAF, RED),
            (200, 832),
            (340, 838, 0.8),
            (810, 834),
            (300, 976, 1.5),
            (720, 981, 1.5),
        )
        + flowers((440, 830), (490, 840), (540, 828), (30, 620), (970, 640), (510, 946))
    )


def pumpkin_field() -> str:
    return (
        sky("#8a6fd1", "#e79ac4")
        + starry(30, SIDE, 190)
        + moon(640, 205)
        + land("#4fa596", "#8fd4b4", "#66bda2")
        + tufts("#66bda2")
        + put(house(PINK, PURPLE), (370, 322, 1.25))
        + put(tree(ORANGE, YELLOW), (170, 330), (830, 328, 1.1), (20, 430, 1.3), (985, 450, 1.3))
        + put(things.FENCE, (560, 320, 0.7), (638, 320, 0.7), (90, 816), (910, 816))
        + put(things.BAT, (520, 180, 0.8), (250, 160, 0.7), (420, 80))
        + put(things.GHOST, (730, 270, 0.8), (500, 828, 1.1))
        + put(
            pumpkin(),
            (270, 332, 0.6),
            (200, 834, 1.1),
            (340, 832, 0.9),
            (650, 834, 1.15),
            (780, 828, 0.8),
            (30, 640, 0.8),
            (970, 660, 0.8),
            (400, 961, 1.3),
            (720, 966),
        )
    )


def desert() -> str:
    mesa = patch("M-110 0l26-40 10-70H50l12 60 26 10 22 40z", "#e0805e") + line(
        "M-62-88H20M-40-62H44", 6, "#f0a078"
    )
    adobe = (
        box(-56, -76, 112, 76, 10, CREAM)
        + shape("M-14 0v-30a14 14 0 0 1 28 0V0z", TEAL)
        + shape("M-42-52h18v20h-18zM24-52h18v20H24z", YELLOW)
        + line("M-40-66H40", 5, ORANGE)
    )
    return (
        sky("#ff9f8a", "#ffd08a")
        + clouds("#ffe0c2")
        + sun(500, 196)
        + put(mesa, (130, 300, 1.2), (860, 300, -1.1))
        + land("#f0b064", "#ffe0a0", "#f7c67c")
        + dots(scattered(50, SIDE, 380, 990), 5, "#eab66c")
        + put(adobe, (320, 326), (680, 322))
        + bunting((374, 256), (626, 252), 22)
        + put(
            things.CACTUS,
            (190, 340, 0.8),
            (810, 336, -0.8),
            (40, 520, 1.1),
            (965, 600, -1.1),
            (100, 846, 1.3),
            (660, 850, 0.85),
            (900, 856, -1.2),
            (330, 1000),
        )
        + put(rock(WOOD), (320, 830, 1.2), (365, 834, 0.7), (780, 832), (620, 956, 1.4))
        + flowers((230, 828), (460, 832), (510, 824), (560, 834))
    )


def pirate_cove() -> str:
    ship = (
        line("M0-30v-124")
        + shape("M0-156l30 8-30 9z", RED)
        + shape("M-46-132H46q14 40 0 82H-46q12-42 0-82z", CREAM)
        + shape("M-10-80C-30-90-20-116 2-116S34-90 14-80v10h-24z", WHITE)
        + line("M-6-96v1M10-96v1", 8)
        + line("M-2-77v6M6-77v6", 2)
        + shape("M-92-54h34l6 16H60l34-14Q84 0 52 0H-56Q-86-4-92-54z", BROWN)
        + dots(((x, -19) for x in (-44, -14, 16, 46)), 11, YELLOW)
    )
    return (
        sky("#5f6fd0", "#9f9ae8")
        + starry(30, SIDE, 200)
        + moon(660, 200)
        + patch(f"M0 250H{SIDE}V400H0z", "#3f8fd0")
        + ripples(scattered(14, SIDE, 260, 312), "#a9d8f7")
        + hills(SIDE, 332, SIDE, 7, 9, "#dff3ff")
        + hills(SIDE, 348, SIDE, 8, 7, "#f5dcb8")
        + hills(SIDE, 790, SIDE, 14, 3, "#e8c398")
        + dots(scattered(50, SIDE, 380, 990), 5, "#dcb488")
        + put(ship, (420, 306))
        + put(rock(SLATE), (640, 304, 1.4), (690, 308, 0.8), (220, 300))
        + put(things.PALM, (40, 440, 1.5), (965, 430, -1.5), (985, 900, -1.5))
        + put(things.CHEST, (360, 838, 0.85))
        + put(things.BARREL, (80, 826), (165, 834, 0.8))
        + put(things.CRAB, (660, 828), (400, 961))
        + put(rock(SLATE), (520, 832))
        + put(things.STARFISH, (790, 812), (36, 620), (640, 946))
    )


def wizards_night() -> str:
    school = (
        put(turret(70, "#b9b4ee", BLUE, YELLOW), (-96, 0), (96, 0))
        + things.battlements(-72, -62, 4, 0, "#b9b4ee")
        + put(turret(112, "#d5d0f7", PURPLE, YELLOW), (0, 0))
        + put(things.gate(0, 0), (0, 0, 0.6))
    )
    return (
        sky("#3f3d94", "#6657bd")
        + starry(54, SIDE, 230)
        + moon(330, 196)
        + put(mountain("#544aa8", "#b9b4ee"), (130, 300), (760, 300), (930, 300, 0.8))
        + land("#7f72cf", "#b7abee", "#9a8ce0")
        + tufts("#9a8ce0")
        + dots(scattered(18, SIDE, 380, 990, 3), 6, GLOW)
        + put(school, (530, 326))
        + put(
            pine(BLUE, SKY),
            (200, 334),
            (330, 328, 0.7),
            (720, 326, 0.75),
            (830, 332),
            (20, 440, 1.3),
            (985, 450, 1.3),
            (50, 900, 1.4),
            (950, 900, 1.4),
        )
        + put(things.BAT, (690, 170, 0.8), (560, 70))
        + put(things.CAULDRON, (350, 840, 0.9))
        + put(things.GHOST, (660, 824))
        + put(
            things.CRYSTALS,
            (200, 832),
            (510, 836, 0.8),
            (800, 834),
            (30, 640, 0.9),
            (972, 660, 0.9),
            (420, 971, 1.2),
            (680, 966),
        )
    )


CHAPTERS = {
    "marshal": (meadow, forest, beach, snow, castle),
    "squelettos": (pumpkin_field, desert, pirate_cove, wizards_night),
}


def backdrops() -> dict[str, str]:
    """Each chapter's picture, by a name such as marshal-1."""
    return {
        f"{game}-{number}": picture(SIDE, SIDE, draw(), WEIGHT)
        for game, chapters in CHAPTERS.items()
        for number, draw in enumerate(chapters, 1)
    }
