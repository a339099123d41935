"""All that the path's own screens know: plain data, like the table's model."""

from typing import NamedTuple

from cardtable._play.protocol import Remark


class Marker(NamedTuple):
    """A station on the map."""

    id: str
    title: str
    picture: str
    sticker: str
    stars: int
    weakness: str = ""  # of the robot who waits there
    is_open: bool = True
    is_next: bool = False


class Map(NamedTuple):
    game: str
    person: str
    face: str
    markers: tuple[Marker, ...]
    extras: tuple[Marker, ...]  # beside the path: today's puzzle, and one's own


class Reward(NamedTuple):
    game: str
    station: Marker  # with the stars of this try; none for a loss
    remark: Remark
    cards: tuple[str, ...] = ()  # that went well
    head_start: int = 0  # in the next try
