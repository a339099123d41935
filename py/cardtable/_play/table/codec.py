"""Models and commands as JSON values. Their own annotations say how, and what to refuse."""

from collections.abc import Mapping
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from cardtable._play.games import GAMES
from cardtable._play.table.model import Model

_SIMPLE = (str, int, bool, NoneType)
_fields_of = cache(get_type_hints)


def to_plain(value: object) -> object:
    match value:
        case Enum():
            return value.value
        case Mapping():  # as pairs, since a key may be a cell
            return [to_plain(pair) for pair in value.items()]
        case tuple():
            return [to_plain(each) for each in value]
        case frozenset():
            return [to_plain(each) for each in sorted(value)]
        case str() | int() | float() | None:
            return value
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
    origin, arguments = get_origin(kind), get_args(kind)
    if isinstance(kind, TypeVar) or (kind in _SIMPLE and type(plain) is kind):
        return plain
    if kind is float and isinstance(plain, int | float):
        return float(plain)
    if origin in (Union, UnionType):
        return _first_that_fits(arguments, plain)
    if isinstance(kind, type) and issubclass(kind, Enum):
        return kind(plain)
    if not isinstance(plain, list) or kind in (*_SIMPLE, float):
        raise ValueError(f"not a {kind}")
    if origin is Mapping:
        return dict(_one_of_each(arguments, pair) for pair in plain)
    if origin is frozenset or arguments[1:] == (...,):
        return origin(from_plain(arguments[0], each) for each in plain)
    if origin is tuple:
        return _one_of_each(arguments, plain)
    return kind(*_one_of_each(tuple(_fields_of(kind).values()), plain))


def _one_of_each(kinds: tuple[Any, ...], plain: object) -> tuple[Any, ...]:
    if not isinstance(plain, list):
        raise ValueError("not a list")
    return tuple(from_plain(kind, each) for kind, each in zip(kinds, plain, strict=True))


def _first_that_fits(kinds: tuple[Any, ...], plain: object) -> Any:
    for kind in kinds[:-1]:
        try:
            return from_plain(kind, plain)
        except ValueError:
            continue
    return from_plain(kinds[-1], plain)
