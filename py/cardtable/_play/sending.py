"""What a game is called as a file, and whether a link to it would open elsewhere."""

import re

from cardtable._record import Record

_LONGEST_NAME = 36  # bytes; six of them still fit a file system's limit
_LOCAL_HOST = re.compile(
    r"[^.]*|.*\.(localhost|local|lan|home|home\.arpa|internal)"  # also any IPv6 address
    r"|(0|10|127|169\.254|172\.(1[6-9]|2\d|3[01])|192\.168)(\.\d+)+"
)


def file_name(record: Record) -> str:
    """Name a game's file, without its extension, in letters that every system takes."""
    words = ("".join(re.findall(r"\w", player.name)) for player in record.players)
    names = (word.encode()[:_LONGEST_NAME].decode(errors="ignore") for word in words)
    return "-".join(filter(None, [record.game, *names, str(len(record.moves))]))


def link_travels(hostname: str) -> bool:
    """A link to this computer, or to this home's network, opens nowhere else."""
    return not _LOCAL_HOST.fullmatch(hostname)
