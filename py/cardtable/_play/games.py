"""Each game, declared once. Whatever else needs to know the games asks here."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, NamedTuple

from cardtable._rules import RULEBOOKS, marshal, squelettos
from cardtable._rules.protocol import Rulebook
from cardtable._rules.refusal import N_

if TYPE_CHECKING:
    from cardtable._bots import Players
    from cardtable._play.protocol import Presenter


class Edition(NamedTuple):
    """A game as this app has it. What the home screen can do without is loaded when called for."""

    name: str  # in files, templates and art
    title: str
    rules: Rulebook
    robots: "Callable[[], Players]"
    presenter: "Callable[[], Presenter]"
    board: str  # the module whose `BOARD` draws it
    quick_deck: str | None = None  # for fewer turns, as when each one costs a message
    weaknesses: Callable[[], Mapping[str, str]] = dict  # how to beat each robot, by level
    syllabus: str = ""  # the module whose `SYLLABUS` puts lessons and puzzles on its path


GAMES: dict[str, Edition] = {}


def declare(edition: Edition) -> None:
    GAMES[edition.name] = edition
    RULEBOOKS[edition.name] = edition.rules


def _marshal_robots() -> "Players":
    import cardtable._bots.marshal

    return cardtable._bots.marshal


def _marshal_weaknesses() -> Mapping[str, str]:
    from cardtable._bots.weaknesses import MARSHAL

    return MARSHAL


def _marshal_presenter() -> "Presenter":
    import cardtable._play.marshal

    return cardtable._play.marshal


def _squelettos_robots() -> "Players":
    import cardtable._bots.squelettos

    return cardtable._bots.squelettos


def _squelettos_weaknesses() -> Mapping[str, str]:
    from cardtable._bots.weaknesses import SQUELETTOS

    return SQUELETTOS


def _squelettos_presenter() -> "Presenter":
    import cardtable._play.squelettos

    return cardtable._play.squelettos


declare(
    Edition(
        name="marshal",
        title=N_("Marshal"),
        rules=marshal,
        robots=_marshal_robots,
        presenter=_marshal_presenter,
        board="cardtable._web.games.marshal.board",
        quick_deck="short",
        weaknesses=_marshal_weaknesses,
        syllabus="cardtable._play.path.marshal",
    )
)
declare(
    Edition(
        name="squelettos",
        title=N_("Squelettos"),
        rules=squelettos,
        robots=_squelettos_robots,
        presenter=_squelettos_presenter,
        board="cardtable._web.games.squelettos.board",
        weaknesses=_squelettos_weaknesses,
        syllabus="cardtable._play.path.squelettos",
    )
)
