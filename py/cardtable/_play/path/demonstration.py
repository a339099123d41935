"""Each game in four scenes with no words, for the template `demonstration`.

A scene is 100 wide and 80 high. It lists where everything ends up, so that it also works as a
still picture, and css/teaching.css plays the scenes in turn.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple, TypeAlias

from cardtable._levels import LEVELS
from cardtable._play import marshal, squelettos
from cardtable._play.protocol import Face
from cardtable._rules.squelettos import CARDS_BY_NAME, tally

SECONDS = 11  # as in css/teaching.css

_Spot: TypeAlias = tuple[float, float]
_ROBOT = f"figures/{LEVELS[0]}"
_CLIMB = (
    *("2-red-purple", "3-blue-green", "5-red-green", "6-blue-teal"),
    *("8-yellow-pink", "10-blue-purple", "12-red-purple"),
)


class Piece(NamedTuple):
    kind: str
    x: float
    y: float
    size: float
    face: Face | None = None
    art: str = ""
    points: int | None = None
    icon: str | None = None
    height: float = 0  # of a frame
    dx: float = 0  # where it comes from
    dy: float = 0
    entrance: str | None = None
    delay: float = 0  # seconds

    def moved(self, start: _Spot, delay: float = 0.7) -> "Piece":
        dx, dy = start[0] - self.x, start[1] - self.y
        return self._replace(dx=dx, dy=dy, entrance="move", delay=delay)

    def popped(self, delay: float) -> "Piece":
        return self._replace(entrance="pop", delay=delay)

    def dealt(self, start: _Spot, delay: float) -> "Piece":
        return self.moved(start, delay)._replace(entrance="deal")


class Scene(NamedTuple):
    number: int
    pieces: tuple[Piece, ...]


def _picture(art: str, x: float, y: float, size: float) -> Piece:
    return Piece("art", x, y, size, art=art)


def _finger(x: float, y: float) -> Piece:
    return Piece("finger", x + 1, y + 2, 15)


def _score(points: int, x: float, y: float) -> Piece:
    return Piece("score", x, y, 13, points=points, icon="star")


def _coach(pose: str) -> Piece:
    return _picture(f"coach/{pose}", 10, 11, 19)


def _marshal(face: str) -> Iterator[list[Piece]]:
    def card(name: str, x: float, y: float, size: float = 17) -> Piece:
        return Piece("card", x, y, size, marshal.faces([name])[0])

    def row(names: str, x: float, y: float, step: float = 18.5, size: float = 17) -> list[Piece]:
        return [card(name, x + step * n, y, size) for n, name in enumerate(names.split())]

    def laid(name: str, place: _Spot, start: _Spot) -> list[Piece]:
        gap = card("_", *place)
        return [gap, card(name, *place).moved(start), _finger(*place).moved(start)]

    player = [Piece("tray", 50, 69, 100), Piece("face", 12, 69, 17, art=face)]
    yield [
        *player,
        _coach("point"),
        *row("kite kite", 74, 12, 12, 11),
        Piece("clash", 80, 12, 28, height=16),
        _picture("table/cross", 93, 5, 9),
        *row("star drum", 22, 36),
        card("bell", 37, 69),
        card("star", 74, 69),
        *laid("owl", (59, 36), (55.5, 69)),
    ]
    yield [
        *player,
        _coach("point"),
        Piece("line", 49.75, 36, 78).popped(1.5),
        *row("star! drum owl", 22, 36),
        card("bell", 37, 69),
        *laid("star!", (77.5, 36), (74, 69)),
    ]
    won = row("star drum owl star", 35, 69, 15)
    yield [
        *player,
        _coach("nod"),
        *(each.moved((22 + 18.5 * n, 36), 0.3 + 0.12 * n) for n, each in enumerate(won)),
        Piece("points", 50, 36, 26, points=4).popped(1.2),
    ]
    more = row("star drum owl star flag bell flag", 30, 69, 10, 15)
    yield [
        *player,
        _coach("cheer"),
        _picture(f"{_ROBOT}-sad", 50, 13, 24),
        *row("kite cat kite", 70, 14, 10, 15),
        *more[:4],
        *(each.popped(0.2 + 0.15 * n) for n, each in enumerate(more[4:])),
        _score(3, 80, 28),
        _score(7, 60, 54).popped(0.8),
        _picture("table/trophy", 14, 46, 28).popped(1),
    ]


def _squelettos(face: str) -> Iterator[list[Piece]]:
    deck, first, second = (31, 17), (50, 17), (68, 17)

    def card(name: str, place: _Spot, size: float = 15) -> Piece:
        return Piece("card", *place, size, squelettos.faces([name])[0])

    def step(value: int) -> _Spot:
        return 8 * value - 2, 76 - 2.6 * value

    def kept(name: str) -> Piece:
        x, y = step(int(name.partition("-")[0]))
        return card(name, (x, y - 6.3), 9)

    def on_step(art: str, value: int) -> Piece:
        x, y = step(value)
        return _picture(art, x, y - 4, 8)

    def earned(names: Iterable[str], family: str) -> list[int]:
        return [each.points for each in tally(family, map(CARDS_BY_NAME.__getitem__, names))]

    def points(count: int, over: Piece) -> Piece:
        return Piece("points", over.x, over.y - 9, 8, points=count)

    stairs = [Piece("step", *step(value), 8, points=value) for value in range(1, 13)]
    x, y = step(1)
    one, flag = card("red", (x, y - 6.3), 9), on_step("path/goal-close", 12)
    start = [*stairs, one, Piece("face", 90, 69, 17, art=face)]
    pile = _picture("squelettos/back", *deck, 15)._replace(kind="deck")
    nine = card("9-blue-pink", first)
    yield [
        *start,
        flag,
        _coach("wince"),
        pile,
        nine.dealt(deck, 0.4),
        kept("9-blue-pink").popped(1),
        *(on_step("table/flame", value).popped(0.9 + value / 12) for value in range(2, 9)),
        _finger(*deck).moved((40, 40), 0),
    ]
    series, (for_the_one, *gains) = list(map(kept, _CLIMB)), earned(_CLIMB, "red")
    low, two = series[0], card(_CLIMB[0], second)
    yield [
        *start,
        flag,
        _coach("nod"),
        pile,
        nine,
        two.dealt(deck, 0),
        low.dealt(second, 1.2),
        _finger(*second).moved(deck, 0.3),
        points(gains[0], low).popped(1.8),
    ]
    yield [
        *start,
        flag,
        low,
        _coach("wince"),
        pile,
        card("4-red-orange", first).dealt(deck, 0.1),
        card("6-yellow-orange", second).dealt(deck, 0.7),
        Piece("clash", 59, 17, 38, height=26).popped(1.4),
        _picture("squelettos/bust", 88, 17, 20).popped(1.5),
    ]
    hasty = ["9-blue-pink", "12-blue-orange"]
    yield [
        *start,
        _coach("cheer"),
        _picture(f"{_ROBOT}-sad", 31, 12, 20),
        *(card(name, (46 + 10 * n, 12), 9) for n, name in enumerate(hasty)),
        _score(sum(earned(hasty, "yellow")), 70, 12),
        *(each.popped(0.15 * n) for n, each in enumerate(series)),
        *(points(gains[n], each).popped(0.2 + 0.15 * n) for n, each in enumerate(series)),
        _score(for_the_one + sum(gains), 53, 73).popped(1.3),
        _picture("table/trophy", 72, 69, 21).popped(1.4),
    ]


_SCRIPTS = {"marshal": _marshal, "squelettos": _squelettos}


@cache
def scenes(game: str, face: str = "players/0") -> tuple[Scene, ...]:
    """Return a game's demonstration, in which the player has this picture. It may have none."""
    script = _SCRIPTS[game](face) if game in _SCRIPTS else ()
    return tuple(Scene(number, tuple(pieces)) for number, pieces in enumerate(script, 1))
