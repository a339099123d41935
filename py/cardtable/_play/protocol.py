"""The small types that all of the app shares, and what a game gives to the table."""

from collections.abc import Callable, Collection, Generator, Hashable, Iterable, Mapping
from enum import StrEnum
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar

from cardtable._rules.protocol import View

T = TypeVar("T")
V = TypeVar("V", bound=View)

Detail: TypeAlias = str | int | tuple[str, ...]  # names in a tuple are said as a list


class Text(NamedTuple):
    """Something to say, before it is put into anyone's language."""

    text: str  # in English, which is its key in the catalogues
    details: Mapping[str, Detail] = {}
    plural: str = ""  # if it has one, the detail `count` chooses between the two


def counted(singular: str, plural: str, count: int, /, **details: Detail) -> Text:
    return Text(singular, {"count": count, **details}, plural)


class Words(Protocol):
    """The player's language."""

    def translate(self, message: str, /) -> str: ...

    def worded(self, text: Text, /) -> str: ...

    def isolated(self, name: str, /) -> str:
        """Return a name so marked that it cannot reorder a sentence in another script."""

    def number(self, value: int, /) -> str: ...

    def signed(self, value: int, /) -> str: ...

    def percent(self, share: float, /) -> str: ...

    def date(self, milliseconds: int, /) -> str: ...

    def listed(self, names: Iterable[str], /) -> str: ...


class Job(NamedTuple, Generic[T]):
    """Work that goes on between taps, such as a robot's thinking. It is run in short slices."""

    key: Hashable  # a job that has begun goes on for as long as one with its key is due
    work: Generator[None, None, T]
    pause: float = 0  # seconds that it takes at least

    def then(self, use: Callable[[T], object]) -> "Job[Callable[[], object]]":
        """Return the job that ends by passing this one's result to `use`."""

        def work() -> Generator[None, None, Callable[[], object]]:
            result = yield from self.work
            return lambda: use(result)

        return Job(self.key, work(), self.pause)


def timer(key: Hashable, seconds: float, action: Callable[[], object]) -> Job[Callable[[], object]]:
    """Return a job that only waits, and then acts."""

    def work() -> Generator[None, None, Callable[[], object]]:
        yield
        return action

    return Job(key, work(), seconds)


class Advice(NamedTuple):
    """What the coach shows on the table. Cards and cells are spelled as in moves."""

    move: str = ""  # to point at
    card: str = ""  # to point at, while the move is not given away yet
    marks: tuple[str, ...] = ()  # the cells or cards that are at stake
    is_warning: bool = False  # they stand to be lost, not won
    could_follow: str = ""  # a move, drawn faintly
    control: str = ""  # to point at, by its `data-action`
    in_view: tuple[str, ...] = ()  # cells to zoom in on, which are not marked


class Mood(StrEnum):
    """How a player takes what has just happened. A robot's face shows it."""

    CALM = "calm"
    GLAD = "glad"
    SAD = "sad"


class Viewpoint(NamedTuple, Generic[V]):
    """All that a game may know when it lays out its cards for a screen."""

    view: V
    people: frozenset[int]
    here: frozenset[int] = frozenset()  # the people at this screen
    may_move: bool = False
    helps: bool = False  # for the viewer, or else for the person who is on
    glimpse: bool = False  # the viewer's secret shows only for a moment, while others look away
    advice: str = ""  # a move
    is_exercise: bool = False  # it starts in mid-game, so nothing rests on remembering
    looking_back: bool = False  # the game is over, so what was once face up may show again


class Face(Hashable, Protocol):
    """A card, as the view for a template."""

    @property
    def template(self) -> str: ...


Sketch: TypeAlias = tuple[tuple[Face, ...], ...]  # rows of cards


class Winnings(NamedTuple):
    """What a seat has at the end, for the game's template `NAME-winnings`."""

    items: tuple[object, ...] = ()
    points: tuple[int, ...] = ()  # of each item, if the result is to count them one by one


class Presenter(Protocol):
    """A game's module in `_play`."""

    @property
    def Arrangement(self) -> type: ...  # noqa: N802 - it is a class

    def arrange(self, viewpoint: Viewpoint[Any]) -> object:
        """Say in plain data what lies where. The game's board draws that, and decides nothing."""

    def faces(self, names: Iterable[str]) -> tuple[Face, ...]:
        """Return cards by their names in moves. A `!` after a name marks that card."""

    def cards_to_come(self, arrangement: Any, advice: Advice | None = None, /) -> tuple[Face, ...]:
        """Return the deck, top first, if all cards are open."""

    def sketch(self, view: Any, move: str, marks: Collection[str], /) -> Sketch:
        """Return a small picture of a move and of what it leads to, from the view before it."""

    def winnings(self, arrangement: Any, seat: int, /) -> Winnings: ...
