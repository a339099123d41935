"""Models and commands as JSON values. Their own annotations say how, and what to refuse."""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from cardtable._play.games import GAMES
from cardtable._play.table.model import Model

_SIMPLE = (str, int, bool, NoneType)
_Reader = Callable[[Any], Any]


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


def read_model(plain: object) -> Model[Any]:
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
