"""What a game has to offer in order to be shown."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, Generic, NamedTuple, TypeVar

from cardtable._rules.protocol import Event, View
from cardtable._web.dom import Element

if TYPE_CHECKING:
    from cardtable._web.stage import Stage

V = TypeVar("V", bound=View)


@dataclass(frozen=True, slots=True)
class Scene(Generic[V]):
    view: V
    play: Callable[[str], None] | None = None  # if a person at this device may move
    why_idle: str = ""  # and if not, what to tell whoever tries
    helps: bool = False  # for the viewer, or else for the seat that is on
    pointing_at: str | None = None  # a move
    instead_of: str | None = None  # the worse move that was played
    first_look: bool = False  # the viewer is being shown their secret
    peeks: Mapping[int, Callable[[], V]] = field(default_factory=dict)  # of the people here

    @property
    def active(self) -> bool:
        return self.play is not None


class Winnings(NamedTuple):
    """What one seat has to show for the game."""

    cards: Element
    running_totals: Sequence[int] = ()  # its score after each card, if they count up one by one


class Board(ABC, Generic[V]):
    """Draws views, and turns taps into moves. It decides nothing."""

    can_lie_flat: ClassVar[bool] = False
    scene: Scene[V]  # the stage sets it before each `draw`

    def __init__(self, stage: "Stage") -> None:
        self.stage = stage

    def parts(self) -> list[object]:
        return [self]

    def play(self, move: str) -> None:
        if self.scene.play:
            self.scene.play(move)
        else:
            self.stage.refuse(self.scene.why_idle)

    @abstractmethod
    def draw(self, events: Sequence[Event]) -> None:
        """Show the scene. The events, if any, are the move that has just led to it."""

    @abstractmethod
    def finish(self, events: Sequence[Event]) -> None:
        """Add what need not be in the frame that answers a tap. It follows every `draw`."""

    @abstractmethod
    def deal(self) -> None:
        """Show the cards being dealt."""

    @abstractmethod
    def next_control(self) -> Element | None:
        """Find where the focus belongs for the player who is on."""

    @abstractmethod
    def describe(self, event: Event, name: str) -> str:
        """Put an event into a sentence, or leave it unsaid."""

    @abstractmethod
    def name_move(self, move: str) -> str: ...

    @staticmethod
    @abstractmethod
    def faces() -> Iterator[Element]:
        """Make one of each card that the game has."""

    @staticmethod
    @abstractmethod
    def cards_to_come(view: V) -> list[Element]:
        """Turn up the face-down stack of an all-open view, top first."""

    @staticmethod
    @abstractmethod
    def winnings(view: V, seat: int) -> Winnings: ...

    @staticmethod
    @abstractmethod
    def illustrate(words: Sequence[str]) -> list[Element]:
        """Make the cards of an example on the rules page."""
