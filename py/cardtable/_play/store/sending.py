"""A game on its way out: its file, the line that goes with it, and whether a link will do."""

import re
from typing import NamedTuple

from cardtable._play.protocol import Remark
from cardtable._record import Record, dumps
from cardtable._rules.refusal import N_

_LONGEST_NAME = 36  # bytes; six of them still fit a file system's limit
_LOCAL_HOST = re.compile(
    r"[^.]*|.*\.(localhost|local|lan|home|home\.arpa|internal)"  # also any IPv6 address
    r"|(0|10|127|169\.254|172\.(1[6-9]|2\d|3[01])|192\.168)(\.\d+)+"
)


class TextFile(NamedTuple):
    stem: str  # its name, without an extension
    text: str


def game_file(record: Record) -> TextFile:
    return TextFile(file_name(record), dumps(record))


def covering_line(record: Record) -> Remark:
    """Say where a game stands. The sender adds the detail `game`, its title in their language."""
    seat = record.position.to_move
    if seat is None:
        return Remark(N_("{game}: the game is over. See who won!"))
    details: dict[str, str | int] = {
        "number": len(record.moves) + 1,
        "name": record.players[seat].name,
    }
    return Remark(N_("{game}, move {number}: {name} is on."), details)


def file_name(record: Record) -> str:
    """Name a game's file, without its extension, in letters that every system takes."""
    words = ("".join(re.findall(r"\w", player.name)) for player in record.players)
    names = (word.encode()[:_LONGEST_NAME].decode(errors="ignore") for word in words)
    return "-".join(filter(None, [record.game, *names, str(len(record.moves))]))


def link_travels(hostname: str) -> bool:
    """A link to this computer, or to this home's network, opens nowhere else."""
    return not _LOCAL_HOST.fullmatch(hostname)
