"""The Squelettos cards, backs, cover, badges and bones."""

from dataclasses import replace

from cards.pen import (
    LINE,
    SKY,
    SLATE,
    WHITE,
    YELLOW,
    Point,
    heading,
    line,
    numbers,
    oval,
    patch,
    picture,
    place,
    shape,
    step,
    tube,
)
from cards.squelettos import faces, props
from cards.squelettos.outfits import OUTFITS, Outfit
from cards.squelettos.poses import POSES, Pose

LIMB = 4
FINGER = 2.8


def bone(start: Point, end: Point) -> str:
    """The path of a bone. Only its end has knobs: its start hides under a coat or a hand."""
    way = heading(start, end)
    fork = numbers(*step(end, way, -2.4))
    left, right = (numbers(*step(end, way + side, 2)) for side in (-90, 90))
    return f"M{numbers(*start)} {fork} {left}M{fork} {right}"


def fingers(elbow: Point, wrist: Point, side: int) -> str:
    """The path of three fingers and a thumb."""
    way = heading(elbow, wrist)
    tips = ((36, 6), (0, 6.6), (-36, 6), (-95, 4.8))
    return "".join(
        f"M{numbers(*wrist, *step(wrist, way + spread * side, length))}" for spread, length in tips
    )


def forearm(elbow: Point, wrist: Point, side: int) -> str:
    """Both outlines go down first, so that no line cuts the wrist."""
    arm, hand = bone(wrist, elbow), fingers(elbow, wrist, side)
    outline = line(arm, LIMB + 2 * LINE) + line(hand, FINGER + 2 * LINE)
    return outline + line(arm, LIMB, WHITE) + line(hand, FINGER, WHITE)


def dancer(pose: Pose, outfit: Outfit) -> str:
    """A whole skeleton. Its head is the part that moves by itself when the card performs."""

    def joint(across: float, down: float) -> Point:
        return step(step(pose.neck, pose.lean, across), pose.lean + 90, down)

    legs = arms = forearms = ""
    for side, toe, (knee, ankle, dip) in zip((-1, 1), pose.toes, pose.legs, strict=True):
        legs += tube(f"M{numbers(*knee, *ankle)}", LIMB, WHITE)
        legs += tube(bone(joint(6 * side, 24), knee), LIMB, WHITE)
        legs += place(outfit.shoe, ankle, dip * toe, mirror=toe < 0)
    for side, (elbow, wrist) in zip((-1, 1), pose.arms, strict=True):
        shoulder = joint(10 * side, 6)
        arms += tube(f"M{numbers(*shoulder, *elbow)}", LIMB, WHITE)
        if outfit.sleeve:
            cuff = step(shoulder, heading(shoulder, elbow), 4)
            arms += tube(f"M{numbers(*shoulder, *cuff)}", 7, outfit.sleeve)
        forearms += forearm(elbow, wrist, side)
    coat = place(outfit.coat, pose.neck, pose.lean)
    skull = faces.SKULL + pose.face + outfit.hat
    head = place(skull, step(pose.neck, pose.tilt - 90, 19), pose.tilt)
    return pose.behind + legs + arms + coat + f'<g class="part">{head}</g>' + pose.held + forearms


def badge(family: str) -> str:
    """The family's hat, as large as the picture allows."""
    at, turn, scale = {
        "yellow": ((57, 88), -12, 1.46),
        "red": ((50, 90), 0, 1.62),
        "blue": ((50, 106), 0, 1.9),
    }[family]
    return picture(100, 100, place(OUTFITS[family].hat, at, turn, scale))


def back(paper: str, pattern: str, disc: str, face: str) -> str:
    spots = ((18, 16), (50, 16), (82, 16), (13, 42), (87, 42))
    half = "".join(place(props.BONE_MARK, at, 40 if at[0] < 50 else -40, 0.8) for at in spots)
    bones = f'<g stroke="{pattern}">{half}{place(half, (100, 140), 180)}</g>'
    medallion = shape(oval(0, 1, 33), disc) + faces.SKULL + face
    return picture(100, 140, patch("M0 0h100v140H0z", paper) + bones + place(medallion, (50, 69)))


def cover() -> str:
    hooray = replace(POSES[12], face=faces.OPEN + faces.LAUGH, held="")
    troupe = (
        (replace(POSES[3], held=""), "yellow", (-7, 24), -3),
        (POSES[11], "blue", (141, 22), 0),
        (hooray, "red", (67, -8), 0),
    )
    dancers = (
        place(dancer(replace(pose, behind=""), OUTFITS[family]), at, turn)
        for pose, family, at, turn in troupe
    )
    spots = ((14, 30), (78, 16), (170, 16), (229, 52), (104, 140), (130, 146))
    sparkles = (place(props.SPARKLE, at, at[0]) for at in spots)
    return picture(240, 160, "".join((*sparkles, *dancers)))


def bust() -> str:
    flying = (((17, 19), 40), ((83, 17), -50), ((16, 81), -35), ((84, 82), 55))
    bones = "".join(place(props.BONE, at, turn, 0.9) for at, turn in flying)
    surprise = faces.WIDE + faces.SING + faces.RAISED_BROWS
    skull = place(faces.SKULL + surprise, (50, 51), -8, 1.35)
    rays = line("M50 5v8M39 8l2 6M61 8l-2 6M4 50h7M89 50h7M50 89v7", 3, YELLOW)
    return picture(100, 100, rays + bones + skull)


def bones(outfit: Outfit) -> str:
    """Two cards side by side: a skeleton that comes apart, and the heap that it falls into."""
    flying = (
        (17, 68, 50),
        (86, 66, -55),
        (16, 96, -25),
        (85, 93, 30),
        (36, 117, -60),
        (66, 116, 55),
    )
    lying = ((16, 112, 55), (80, 108, -50), (24, 128, -12), (66, 129, 10), (45, 130, -20))
    apart = (
        place(outfit.coat, (53, 78), -12, 0.9)
        + "".join(place(props.BONE, (x, y), turn, 0.9) for x, y, turn in flying)
        + place(outfit.shoe, (22, 128), 30, mirror=True)
        + place(outfit.shoe, (76, 130), -25)
    )
    heap = (
        place(outfit.shoe, (17, 96), 70, mirror=True)
        + f'<g transform="translate(50 110)scale(1.3 .6)">{outfit.coat}</g>'
        + "".join(place(props.BONE, (x, y), turn, 0.9) for x, y, turn in lying)
        + place(outfit.shoe, (87, 96), -60)
    )
    return picture(200, 140, apart + place(heap, (100, 0)))


def pictures() -> dict[str, str]:
    """Each picture, by its name under cards/."""
    return {
        **{
            f"squelettos/{value}-{family}": picture(100, 140, dancer(pose, outfit))
            for value, pose in POSES.items()
            for family, outfit in OUTFITS.items()
        },
        **{f"families/{family}": badge(family) for family in OUTFITS},
        **{f"layers/bones-{family}": bones(outfit) for family, outfit in OUTFITS.items()},
        "squelettos/back": back(WHITE, "#b5def7", SKY, faces.OPEN + faces.GRIN),
        "squelettos/back-one": back(SLATE, "#b9bfcd", "#666e85", faces.SUNGLASSES + faces.SMILE),
        "squelettos/cover": cover(),
        "squelettos/bust": bust(),
    }
