from collections.abc import Callable
from typing import TypeVar, final

_F = TypeVar("_F", bound=Callable[..., object])

@final
class JsNull: ...

class JsValue:
    """A Python value, converted for the browser."""

class JsException(Exception):
    name: str

jsnull: JsNull

def create_proxy(function: _F, /) -> _F: ...
def to_js(value: object, /, *, dict_converter: object = ...) -> JsValue: ...
