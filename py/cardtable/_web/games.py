"""The games that the page can show."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from cardtable._rules.refusal import N_

if TYPE_CHECKING:
    from cardtable._web.board import Board


class Edition(NamedTuple):
    title: str
    board: "Callable[[], type[Board[Any]]]"  # imported late: the home screen needs no board


def _marshal() -> "type[Board[Any]]":
    from cardtable._web.marshal.board import MarshalBoard

    return MarshalBoard


def _squelettos() -> "type[Board[Any]]":
    from cardtable._web.squelettos.board import SquelettosBoard

    return SquelettosBoard


GAMES: Mapping[str, Edition] = {
    "marshal": Edition(N_("Marshal"), _marshal),
    "squelettos": Edition(N_("Squelettos"), _squelettos),
}
