"""What fingers mean at Marshal's table. One pure step takes a touch, and gives its intents."""

from collections.abc import Mapping
from math import dist
from typing import Literal, NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]

SLOP = 8  # pixels that a finger may stray and still be tapping


class Touch(NamedTuple):
    """A pointer event: from a finger, a pen or the mouse."""

    kind: Literal["down", "move", "up", "cancel"]
    finger: int
    at: Point
    # Where it came down: on the table, on that place in the hand, or elsewhere.
    on: int | Literal["table"] | None = None
    width: float = 0  # of a fingertip; a mouse or a pen has none to speak of
    at_edge: bool = False  # of the screen, where it may only be holding the device


class Gesture(NamedTuple):
    first: Touch | None = None  # the finger that began it
    fingers: Mapping[int, Point] = {}  # all that take part, and where they are
    moved: bool = False  # so it is no longer a tap


class Pick(NamedTuple):
    place: int


class Carry(NamedTuple):
    place: int
    to: Point
    width: float


class Drop(NamedTuple):
    at: Point | None  # None: the drag is broken off
    width: float = 0


class Lay(NamedTuple):
    at: Point
    width: float


class Pan(NamedTuple):
    by: Point


class Pinch(NamedTuple):
    factor: float
    about: Point


Intent: TypeAlias = Pick | Carry | Drop | Lay | Pan | Pinch

IDLE = Gesture()


def step(gesture: Gesture, touch: Touch) -> tuple[Gesture, list[Intent]]:
    if touch.kind == "down":
        return _come_down(gesture, touch)
    if gesture.first is None or touch.finger not in gesture.fingers:
        return gesture, []
    if touch.kind == "move":
        return _move(gesture, gesture.first, touch)
    return _lift(gesture, gesture.first, touch)


def _come_down(gesture: Gesture, touch: Touch) -> tuple[Gesture, list[Intent]]:
    first, fingers = gesture.first, gesture.fingers
    if touch.finger not in fingers and (touch.on is None or (touch.at_edge and fingers)):
        return gesture, []  # a thumb that holds the device takes no part
    if first is not None and first.at_edge and not gesture.moved:
        first = None  # nor does one that was there before
    broken_off: list[Intent] = [Drop(None)] if _is_carrying(gesture) else []
    # A mouse that was released outside the page has left no word, and now comes down again.
    if first is not None and touch.finger not in fingers and touch.on == "table":
        if first.on == "table":
            return Gesture(first, {**fingers, touch.finger: touch.at}, moved=True), []
        return IDLE, broken_off
    return (IDLE if touch.on is None else Gesture(touch, {touch.finger: touch.at})), broken_off


def _move(gesture: Gesture, first: Touch, touch: Touch) -> tuple[Gesture, list[Intent]]:
    before, now = gesture.fingers[touch.finger], touch.at
    if not gesture.moved and dist(before, now) < SLOP:
        return gesture, []
    after = Gesture(first, {**gesture.fingers, touch.finger: now}, moved=True)
    if isinstance(first.on, int):
        return after, [Carry(first.on, now, first.width)]
    other = next((at for finger, at in gesture.fingers.items() if finger != touch.finger), None)
    share = 1 if other is None else 0.5  # two fingers move the table by their midpoint
    pan = Pan(((now[0] - before[0]) * share, (now[1] - before[1]) * share))
    if other is None or not dist(before, other):
        return after, [pan]
    middle = (now[0] + other[0]) / 2, (now[1] + other[1]) / 2
    return after, [pan, Pinch(dist(now, other) / dist(before, other), middle)]


def _lift(gesture: Gesture, first: Touch, touch: Touch) -> tuple[Gesture, list[Intent]]:
    left = {finger: at for finger, at in gesture.fingers.items() if finger != touch.finger}
    after = gesture._replace(fingers=left) if left else IDLE
    if _is_carrying(gesture):
        return after, [Drop(touch.at if touch.kind == "up" else None, first.width)]
    if gesture.moved or touch.kind == "cancel":
        return after, []
    return after, [Pick(first.on) if isinstance(first.on, int) else Lay(first.at, first.width)]


def _is_carrying(gesture: Gesture) -> bool:
    return gesture.moved and gesture.first is not None and isinstance(gesture.first.on, int)
