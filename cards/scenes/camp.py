"""Marshal's sticker scene: a camp by a castle and a lake."""

from cards.pen import (
    BLUE,
    BROWN,
    CREAM,
    LEAF,
    ORANGE,
    PINK,
    RED,
    SKY,
    SLATE,
    WHITE,
    YELLOW,
    ball,
    box,
    line,
    oval,
    patch,
    shape,
    tube,
)
from cards.scenes import things
from cards.scenes.layout import Area, Scene
from cards.scenes.things import (
    DARK_LEAF,
    GLOW,
    PALE_LEAF,
    SAND,
    WEIGHT,
    WOOD,
    bunting,
    bush,
    cloud,
    dots,
    flowers,
    hills,
    put,
    scattered,
)


def rainbow(x: float, y: float) -> str:
    bands = enumerate(("#f9a8b8", "#ffe08a", "#b3e8b0", "#a9c4fa"))
    return "".join(line(oval(x, y, 150 - 13 * n), 14, colour) for n, colour in bands)


def ground(width: int, height: int) -> str:
    """Day at the left and night at the right, so that the sun and the moon are both at home."""
    dusk, night = width * 0.56, width * 0.64
    peaks = [(x, 290, 0.75 + n % 2 * 0.2) for n, x in enumerate(range(40, width + 90, 165))]
    return (
        patch(f"M0 0H{width}V320H0z", "#b5e3fb")
        + patch(f"M{dusk:.0f} 0q-50 70 10 140t20 180H{width}V0z", "#b4bdf5")
        + patch(f"M{night:.0f} 0q-50 70 10 140t20 180H{width}V0z", "#8f92e6")
        + dots(((night + x, y) for x, y in scattered(14, width - night, 12, 170)), 4, GLOW)
        + rainbow(width * 0.38, 318)
        + put(things.mountain("#93c1e6"), *peaks)
        + hills(width, 272, height, 16, 4, "#8fd17a")
        + hills(width, 340, height, -14, 3, "#b3e28c")
        + things.grass(scattered(44, width, 370, height), "#8fd17a")
        + line(
            f"M-20 486q{width / 6:.0f}-30 {width / 3:.0f} 0t{width / 3:.0f} 0 {width / 2:.0f} 0",
            30,
            SAND,
        )
    )


def sky(width: int) -> Area:
    zoom, kite = round(width * 0.27), round(width * 0.44)
    return Area(
        put(cloud(), (zoom, 158, 1.15), (width * 0.36, 40, -0.55), (10, 176, 0.7))
        + put(line("M-12 0q7-8 12 2 5-10 12-2"), (width * 0.165, 40), (width * 0.19, 66, 0.8)),
        {
            "marshal/sun": (66, 112),
            "figures/robot-5": (zoom, 132),
            "marshal/kite": (kite, 140),
            "marshal/rocket": (round(width * 0.61), 122),
            "marshal/star": (round(width * 0.77), 112),
            "marshal/moon": (width - 60, 124),
        },
    )


CASTLE = Area(
    put(things.turret(150), (46, 236))
    + things.battlements(66, 112, 5, 236)
    + line("M82 214h18M92 224h18M222 222h16M150 142h18", WEIGHT, SLATE)
    + things.gate(200, 236)
    + bunting((160, 134), (248, 134), 4)
    + patch("M236 240q14-84 66-88 52 4 66 88-66 12-132 0z", PALE_LEAF)
    + line("M302 170q-14 26 4 40t-4 46", 14, SAND)
    + put(bush(), (30, 256, 0.8), (262, 250, 0.7))
    + flowers((340, 236), (146, 268)),
    {
        "marshal/tower": (302, 170),
        "figures/robot-10": (150, 116),
        "marshal/shield": (114, 234),
    },
)
CARAVAN = Area(
    put(things.pine(), (22, 124, 0.85))
    + box(30, 112, 164, 126, 26, RED)
    + box(20, 100, 184, 22, 11, YELLOW)
    + box(54, 128, 116, 92, 14, GLOW)
    + box(46, 216, 132, 11, 5, CREAM)
    + "".join(ball(x, 248, 21, WOOD) + ball(x, 248, 6, YELLOW) for x in (64, 160))
    + tube("M334 190V52H258M334 84l-30-32", 6, BROWN)
    + put(bush(), (330, 196, 0.6))
    + line("M270 57v14")
    + patch(oval(284, 256, 66, 13), "#8fd17a"),
    {
        "marshal/cat": (112, 110),
        "figures/robot-6": (112, 218),
        "marshal/lantern": (268, 154),
        "marshal/tent": (284, 268),
    },
)
TREE = Area(
    tube("M190 150q-60 12-160 4", 12, BROWN)
    + shape("M150 256q24-30 20-170h56q-4 140 22 170-26 2-36-8-14 16-28 0-12 10-34 8z", BROWN)
    + line("M186 180v30M208 160v24M204 214v14", WEIGHT, WOOD)
    + shape(
        "M120 104a40 40 0 0 1-22-72 44 44 0 0 1 62-38 52 52 0 0 1 "
        "88-2 44 44 0 0 1 68 32 42 42 0 0 1 4 78Q220 130 120 104z",
        LEAF,
    )
    + line("M180 0q8 8 16 0M222 18q8 8 16 0M196 76q8 8 16 0M104 60q8 8 16 0", WEIGHT, DARK_LEAF)
    + shape("M30 154q-4-22-24-20 2 20 24 20z", LEAF)
    + tube("M226 176l40-30", 6, BROWN)
    + box(228, 118, 120, 34, 4, WOOD)
    + line("M252 118v34M276 118v34M300 118v34M324 118v34", 2, BROWN)
    + shape("M246 250l-10-8 16 2h80l16-2-10 8 10 4-12 2q-6 20-44 20t-44-20l-12-2z", WOOD)
    + line("M258 258l26 9M272 255l30 8M300 268l24-10M310 254l14 2", WEIGHT, BROWN)
    + flowers((22, 252), (136, 272)),
    {
        "marshal/apple": (156, 96),
        "marshal/owl": (66, 156),
        "figures/robot-8": (288, 120),
        "marshal/mushroom": (80, 272),
        "figures/robot-1": (292, 248),
    },
)
TREASURE = Area(
    put(things.pavilion(BLUE), (176, 110, 0.85))
    + put(things.CHEST, (70, 150, 0.95))
    + tube("M238 132l-4 28M334 132l4 28", 6, BROWN)
    + box(226, 108, 120, 30, 5, WOOD)
    + shape("M246 112h80l-4 38h-72z", CREAM)
    + line("M258 138q14-22 26-6t18-6", 2, BLUE)
    + line("M306 118l9 9m0-9-9 9", WEIGHT, RED)
    + put(things.STUMP, (178, 268), (294, 268))
    + shape("M14 268q12-6 8-24 42-10 84 0-4 18 8 24-50 10-100 0z", RED)
    + shape(oval(14, 268, 5) + oval(114, 268, 5), YELLOW),
    {
        "marshal/crown": (70, 96),
        "figures/hard": (286, 110),
        "marshal/key": (64, 268),
        "marshal/medal": (178, 244),
        "marshal/compass": (294, 246),
    },
)
CAMPFIRE = Area(
    patch(oval(180, 196, 150, 66), SAND)
    + tube("M128 110V14H232V110", 6, BROWN)
    + put(things.LOG, (62, 146), (298, 146, -1))
    + patch(oval(180, 226, 62, 26), "#ffd27a")
    + put(things.FIRE, (180, 232))
    + line("M112 130l40 26M250 130l-38 26")
    + box(146, 148, 16, 14, 5, WHITE)
    + box(200, 148, 16, 14, 5, PINK)
    + put(things.rock(), (306, 266, 1.2)),
    {
        "marshal/bell": (180, 104),
        "figures/robot-4": (62, 118),
        "figures/medium": (298, 118),
        "marshal/drum": (68, 264),
        "marshal/trumpet": (294, 256),
    },
)
LAKE = Area(
    patch("M-6 290C-14 190-16 80 80 60S260 6 360 20V290z", SAND)
    + shape("M10 290C0 220 10 150 110 132S190 50 364 52V290z", SKY)
    + patch("M70 290c0-70 110-110 290-110V290z", "#58b0ee")
    + things.ripples(((112, 160), (318, 148), (26, 262), (212, 266), (316, 268)), WHITE)
    + shape("M22 112l18-30h84l-18 30z", PINK)
    + line("M46 110l16-26M70 110l16-26M94 110l14-24", 4, WHITE)
    + shape("M240 104h110q-6 32-30 34h-52q-22-4-28-34z", ORANGE)
    + line("M256 118h78", WEIGHT, WHITE)
    + shape(oval(78, 234, 56, 20), RED)
    + line("M40 238l-4 6M78 244v7M116 238l4 6", 11, WHITE)
    + put(things.REEDS, (14, 196), (166, 104, 0.8))
    + put(things.DUCK, (166, 262, 0.9)),
    {
        "marshal/umbrella": (76, 110),
        "figures/easy": (295, 106),
        "marshal/ship": (190, 206),
        "figures/robot-2": (78, 234),
        "marshal/fish": (290, 262),
    },
)

CAMP = Scene(
    ground,
    sky,
    {
        "wide": (CASTLE, CARAVAN, TREE, TREASURE, CAMPFIRE, LAKE),
        "tall": (CASTLE, TREE, CARAVAN, CAMPFIRE, TREASURE, LAKE),
    },
)
