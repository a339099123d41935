"""What goes over the channel, as JSON text.

The host sends whole states and never changes, so a later message makes up for any earlier one.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol, TypeAlias
from zlib import crc32

from cardtable._play.table import commands
from cardtable._play.table.codec import from_plain, to_plain
from cardtable._record.text import compact_json, parse_json

BEAT = 1.0  # seconds between two signs of life
QUIET_AFTER = 3.5  # seconds without one
LONGEST_FROM_A_PHONE = 1_000  # characters
LONGEST_FROM_A_HOST = 60_000

# All that a phone may ask, by its name on the channel.
COMMANDS: dict[str, type[commands.Command]] = {
    "play": commands.Play,
    "hint": commands.AskForHint,
    "drop-hint": commands.DropHint,
    "helps": commands.SetHelps,
    "hand-over": commands.HandOver,
}

Clock: TypeAlias = Callable[[], float]  # in seconds


class Channel(Protocol):
    """The way to one other device. It may lose whatever it is given."""

    @property
    def is_closed(self) -> bool:
        """Whether nothing will ever pass again."""

    def send(self, text: str) -> None: ...

    def knock(self) -> None:
        """Try to get through again."""

    def close(self) -> None: ...


class Show(NamedTuple):
    """From the host: all that the phone is to know now."""

    serial: int
    answered: int  # how many of the phone's commands have been carried out or refused
    deal: int  # counts the games at this table
    model: object  # None between games
    finished: str  # the file of a game that has ended, until the phone has it


class Beat(NamedTuple):
    """From the host: it is still there, and this is its last `Show`."""

    serial: int


class Ask(NamedTuple):
    """From a phone: a command. It is sent until it is answered, and only then the next."""

    number: int
    deal: int
    command: str
    fields: object


class Seen(NamedTuple):
    """From a phone: it is still there, and has the `Show` with this digest."""

    digest: int


class Bye(NamedTuple):
    """From either: the seat goes back to the host."""


Message: TypeAlias = Show | Beat | Ask | Seen | Bye
_KINDS: dict[str, Any] = {"show": Show, "beat": Beat, "ask": Ask, "seen": Seen, "bye": Bye}


def write(message: Message) -> str:
    return compact_json({type(message).__name__.lower(): to_plain(message)})


def read(text: str, longest: int) -> Message:
    """Raise ValueError unless this is a message."""
    if len(text) > longest:
        raise ValueError("too long")
    plain = parse_json(text)
    if not isinstance(plain, dict) or len(plain) != 1 or not plain.keys() <= _KINDS.keys():
        raise ValueError("not a message")
    [(kind, fields)] = plain.items()
    message: Message = from_plain(_KINDS[kind], fields)
    return message


def digest(text: str) -> int:
    return crc32(text.encode(errors="replace"))
