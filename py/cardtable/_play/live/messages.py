"""What goes between a host and a phone, as JSON text.

The host sends whole states and never changes, so a later message makes up for any earlier one.
"""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache, partial
from types import NoneType, UnionType
from typing import (
    Any,
    NamedTuple,
    TypeAlias,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)
from zlib import crc32

from cardtable._play.games import GAMES
from cardtable._play.table import commands
from cardtable._play.table.model import Model
from cardtable._record.parsing import compact_json, parse_json

_SIMPLE = (str, int, bool, NoneType)
_Reader = Callable[[Any], Any]


# Values


def to_plain(value: object) -> object:
    match value:
        case tuple() | list():
            return [to_plain(each) for each in value]
        case Enum():
            return value.value
        case str() | int() | float() | None:
            return value
        case Mapping():  # as pairs, since a key may be a cell
            return [to_plain(pair) for pair in value.items()]
        case frozenset():
            return [to_plain(each) for each in sorted(value)]
    return [to_plain(each) for each in vars(value).values()]


def read_model(plain: object) -> Model[object]:
    """Raise ValueError unless this is a model, down to the type of every value."""
    model: Model[object] = from_plain(Model, plain)
    if model.game not in GAMES:
        raise ValueError("unknown game")
    kind = GAMES[model.game].presenter().Arrangement
    return model._replace(arrangement=from_plain(kind, model.arrangement))


def from_plain(kind: Any, plain: object) -> Any:
    """Make a value of this type, or raise ValueError."""
    return _reader(kind)(plain)


@cache  # a phone reads a model at every move, and annotations are slow to look into
def _reader(kind: Any) -> _Reader:
    origin, arguments = get_origin(kind), get_args(kind)
    if isinstance(kind, TypeVar) or kind is object:
        return lambda plain: plain
    if kind is float:
        return lambda plain: float(plain if type(plain) is int else _exactly(float, plain))
    if kind in _SIMPLE:
        return partial(_exactly, kind)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return kind
    if origin in (Union, UnionType):
        return partial(_first_that_fits, tuple(map(_reader, arguments)))
    if origin is Mapping:
        return partial(_many, dict, partial(_one_of_each, tuple(map(_reader, arguments))))
    if origin is frozenset or arguments[1:] == (...,):
        return partial(_many, origin, _reader(arguments[0]))
    if origin is tuple:
        return partial(_one_of_each, tuple(map(_reader, arguments)))
    fields = tuple(map(_reader, get_type_hints(kind).values()))
    return lambda plain: kind(*_one_of_each(fields, plain))


def _exactly(kind: type, plain: object) -> Any:
    if type(plain) is not kind:
        raise ValueError(f"not a {kind.__name__}")
    return plain


def _many(collection: Callable[[Any], object], reader: _Reader, plain: object) -> object:
    return collection(map(reader, _exactly(list, plain)))


def _one_of_each(readers: tuple[_Reader, ...], plain: object) -> tuple[Any, ...]:
    return tuple([read(each) for read, each in zip(readers, _exactly(list, plain), strict=True)])


def _first_that_fits(readers: tuple[_Reader, ...], plain: object) -> Any:
    for read in readers[:-1]:
        try:
            return read(plain)
        except ValueError:
            continue
    return readers[-1](plain)


# Messages

# Both sides count time in ticks of one second, so that a clock that is set cannot upset them.
QUIET_AFTER = 4  # ticks without a sign of life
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
