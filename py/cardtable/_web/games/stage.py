"""What all boards share: the seats, the coach, a tray, flying cards, and the answer to a tap.

The frame that answers a tap only starts a card's motion. The move is sent, saved and drawn after
that frame has been painted, while the card flies.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from types import SimpleNamespace
from typing import Generic, NamedTuple, TypeVar

from js import Idiomorph

from cardtable._play.app.core import Shown
from cardtable._play.app.screens.outbox import REACTION_LABELS
from cardtable._play.protocol import Face, Mood, Text, counted
from cardtable._play.table.commands import Play
from cardtable._play.table.model import Model, Phase, Pose, Seat
from cardtable._web.browser import motion
from cardtable._web.browser.dom import (
    Box,
    Element,
    box_of,
    find,
    find_all,
    options,
    set_data,
    slot,
    the,
)
from cardtable._web.browser.events import Actions, Listeners
from cardtable._web.browser.sound import Sound
from cardtable._web.browser.tasks import Tasks
from cardtable._web.browser.words import language, worded
from cardtable._web.page.display import Page, element_for

A = TypeVar("A")
K = TypeVar("K", bound=Hashable)
V = TypeVar("V")

_LONGEST_WAIT = 1.5  # seconds for another device to answer a move
_LAYING = 0.5  # seconds for which a robot holds its arm out
_MORPHING = options(restoreFocus=False)


class _EveryAction(dict[str, bool]):
    """A board's controls are always there: the board itself says why one does nothing."""

    def __missing__(self, _action: str) -> bool:
        return True


def element(template: str, view: object = None, /, **fields: object) -> Element:
    """Render a board's template, from a view or from its fields."""
    view = SimpleNamespace(**fields) if view is None else view
    return element_for(Shown(template, view, _EveryAction()))


def card(face: Face) -> Element:
    return _rendered(face, language()).cloneNode(True)


@lru_cache(maxsize=128)
def _rendered(face: Face, _language: str) -> Element:
    return element(face.template, face)


class Items(Generic[K, V]):
    """The children of an element, one for each view. Only those that change are rendered."""

    def __init__(
        self, parent: Element, make: str | Callable[[V], Element], *, is_ordered: bool = False
    ) -> None:
        """`make` is a template, or a function that renders a view."""
        self.parent = parent
        self.elements: dict[K, Element] = {}
        self._make: Callable[[V], Element] = (
            partial(element, make) if isinstance(make, str) else make
        )
        self._is_ordered = is_ordered
        self._views: Mapping[K, V] = {}

    def draw(self, views: Mapping[K, V]) -> None:
        staying = [key for key in self.elements if key in views]
        if self._is_ordered and staying != list(views)[: len(staying)]:
            staying = []
        for key in self.elements.keys() - staying:
            self.elements.pop(key).remove()
        for key, view in views.items():
            if key not in self.elements:
                self.elements[key] = self._make(view)
                self.parent.append(self.elements[key])
            elif view != self._views[key]:
                Idiomorph.morph(self.elements[key], self._make(view), _MORPHING)
        self._views = views


class Item(Items[None, V]):
    """A child that is there for as long as it has a view."""

    def show(self, view: V | None) -> None:
        self.draw({} if view is None else {None: view})

    @property
    def element(self) -> Element:
        return self.elements[None]


class Change(NamedTuple, Generic[A]):
    """The model that was drawn last, and the one to draw."""

    old: Model[A] | None
    new: Model[A]

    @property
    def is_move(self) -> bool:
        """Whether exactly one move has led from the old to the new."""
        return (
            self.old is not None and bool(self.new.shown) and self.new.shown[:-1] == self.old.shown
        )

    @property
    def is_new_position(self) -> bool:
        return self.old is None or self.old.shown != self.new.shown

    @property
    def is_new_moment(self) -> bool:
        """Whether the table waits for something else now, and not just a switch has changed."""
        old, new = self
        return (
            old is None
            or self.is_new_position
            or (old.phase, old.on, old.curtain) != (new.phase, new.on, new.curtain)
        )


class Belongings(NamedTuple):
    """What a game shows at a seat."""

    template: str = ""
    view: object = None
    mood: Mood = Mood.CALM
    held: tuple[str, ...] = ()  # the pictures of the backs in a robot's hand


class _SeatView(NamedTuple):
    seat: Seat
    is_on: bool
    pose: str  # of a robot's figure
    belongings: Belongings

    @property
    def reaction(self) -> Text:
        return Text(REACTION_LABELS[self.seat.reaction])

    @property
    def head_start(self) -> Text:
        points = self.seat.head_start
        return counted("A head start of {count} point", "A head start of {count} points", points)


class Stage:
    """The parts of the screen round a board, and the board's way to send a move."""

    def __init__(self, page: Page, root: Element, tasks: Tasks, model: Model[object]) -> None:
        self.model, self.tasks = model, tasks
        self.send, self.speaker, self.dialogs = page.send, page.speaker, page.dialogs
        self.area, self.tray = slot(root, "board"), slot(root, "own")
        self.corner, self.tools = slot(root, "corner"), slot(root, "tools")
        self.flights = motion.Flights(slot(root, "flights"))
        self.facing: int | None = None  # in degrees, while the tablet lies flat
        self.default_line: Callable[[], str] = str  # for when neither coach nor board has one
        self._root, self._voice = root, page.voice
        self._rivals = Items[int, _SeatView](slot(root, "seats"), "seat", is_ordered=True)
        self._own_seat = Items[int, _SeatView](slot(root, "own-seat"), "seat")
        self._bubble = slot(root, "coach")
        self._face = Item[Pose](slot(root, "coach-face"), lambda pose: element("coach", pose=pose))
        self._said = "", False
        self._refusal: Text | None = None
        self._seating: object = None
        self._after_paint: list[Callable[[], object]] = []
        self._take_back: Callable[[], object] | None = None

    # The answer to a tap.

    def after_paint(self, action: Callable[[], object]) -> None:
        """Do this once the frame that answers the tap is out, or at the next input if sooner."""
        self._after_paint.append(action)
        set_data(self._root, unfinished=True)
        self.tasks.after_paint("finish", self.finish)

    def finish(self) -> None:
        """Do now whatever waits for the frame."""
        if self._after_paint:
            actions, self._after_paint = self._after_paint, []
            for action in actions:
                action()
            set_data(self._root, unfinished=bool(self._after_paint))

    def may_move(self) -> bool:
        """Tell whether a person here may move; and if not, tell them why."""
        if self.model.why_wait:
            self.refuse(self.model.why_wait)
        return self.model.may_move

    def play(self, move: str, take_back: Callable[[], object] = lambda: None) -> None:
        """Send a move whose card has started to move. `take_back` undoes that if it is refused."""
        if not self.may_move() or self.model.to_move is None:
            return
        send = partial(self._send_move, Play(self.model.to_move, self.model.move_count, move))
        self._take_back = take_back
        if motion.is_still():
            send()
        else:
            self.after_paint(send)

    def _send_move(self, play: Play) -> None:
        self.tasks.later("take back", _LONGEST_WAIT, self.take_back)
        self.send(play)
        if self._take_back and self._refusal:  # the same as before, so nothing has been drawn
            self.refuse(self._refusal)

    def take_back(self) -> None:
        """Bring back the card of a move that has not come about."""
        take_back, self._take_back = self._take_back, None
        if take_back:
            take_back()

    def follow(self, change: Change[object], refusal: Text | None) -> None:
        """Take on a new model, before the board draws it."""
        self.model, self._refusal = change.new, refusal
        if change.is_new_position:
            self._take_back = None
            if not change.is_move:  # a move that is taken back must not fly on
                self.flights.clear()
                self.speaker.hush()

    # The seats.

    def draw_seats(self, belongings: Sequence[Belongings], *, are_open: bool = False) -> None:
        """Seat the players along the far side, and someone who is alone here by their cards."""
        model = self.model
        views = {
            index: _SeatView(seat, index == model.on, self._pose(index, each.mood), each)
            for index, (seat, each) in enumerate(zip(model.seats, belongings, strict=True))
        }
        here = [index for index, seat in enumerate(model.seats) if seat.here]
        self._own_seat.draw({index: views.pop(index) for index in here if len(here) == 1})
        self._rivals.draw(views)
        has_robots = any(view.seat.level for view in views.values())
        if (seating := (len(views), has_robots, are_open)) != self._seating:
            self._seating = seating
            set_data(self._root, rivals=len(views), robots=has_robots, open=are_open)

    def pile_box(self, seat: int) -> Box:
        """Return where a seat's cards land."""
        return box_of(find(self._seat(seat), "[data-pile]") or self._seat(seat))

    def hand_box(self, seat: int) -> Box:
        """Return where a seat holds its cards."""
        place = self._seat(seat)
        box = box_of(find(place, ".fan") or the(place, ".sitter"))
        return box._replace(width=max(box.width, 24))

    def await_cards(self, seat: int, seconds: float) -> None:
        """Keep the top of a seat's pile and its count out of sight until the cards have landed."""
        for each in find_all(self._seat(seat), "[data-pile] > *, [data-pile] ~ *"):
            motion.hide_for(each, seconds)

    def reach_out(self, seat: int) -> None:
        """Let a robot stretch its arm towards the table."""
        if self.model.seats[seat].level:
            place = self._seat(seat)
            motion.hide_for(the(place, ".pose"), _LAYING)
            motion.animate(the(place, ".reaching"), _LAYING, opacity=["1", "1"])

    def _seat(self, seat: int) -> Element:
        return (self._rivals.elements | self._own_seat.elements)[seat]

    def _pose(self, seat: int, mood: Mood) -> str:
        is_thinking = seat == self.model.on and self.model.phase is Phase.COMPUTER
        if mood is Mood.CALM:
            return "think" if is_thinking else "idle"
        return mood.value

    # The coach.

    def say(self, remark: Text | None, pose: Pose = Pose.IDLE) -> None:
        """Let the board comment, unless the model has a line or a pose of its own."""
        model = self.model
        pose = pose if model.pose is Pose.IDLE and not model.coach else model.pose
        self._speak(worded(model.coach or remark) or self.default_line(), pose, is_error=False)

    def refuse(self, why: Text) -> None:
        self._speak(worded(why), Pose.WINCE, is_error=True)
        self.speaker.play(Sound.REFUSED)
        self.take_back()

    def repeat(self) -> None:
        """Say the coach's line aloud, also while reading aloud is switched off."""
        motion.animate(self._face.element, 0.4, rotate=["0deg", "-10deg", "8deg", "0deg"])
        self._voice.say(self._said[0] if self.model.may_speak else "", is_asked=True)

    def _speak(self, text: str, pose: Pose, *, is_error: bool) -> None:
        self._face.show(pose)
        if (text, is_error) != self._said:
            self._said = text, is_error
            set_data(self._bubble, error=is_error).textContent = text
            self._voice.say(text if self.model.may_speak else "")


class Board(ABC, Generic[A]):
    """Draws a game's arrangement, and turns input into commands. It decides nothing."""

    arrangement: type[A]

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.actions: Actions = {}
        self.listeners: Listeners = {}

    @property
    def model(self) -> Model[A]:
        return self.stage.model.of_game(self.arrangement)

    def follow(self, old: Model[object] | None) -> None:
        """Draw the stage's model, which has taken the place of this one."""
        self.draw(Change(old.of_game(self.arrangement) if old else None, self.model))

    @abstractmethod
    def draw(self, change: Change[A]) -> None:
        """Draw a model. Only a move may read the layout here, since no tap's handler draws one."""

    @abstractmethod
    def next_control(self) -> Element | None:
        """Return where the focus belongs for the player who is on."""

    @abstractmethod
    def last_move_in_words(self) -> str: ...

    @abstractmethod
    def name_move(self, move: str) -> str: ...

    # A plain game needs none of what follows.

    def where(self, _move: str, /) -> str:
        """Tell a screen reader what others see at a glance: where on the table a move is."""
        return ""

    def measure(self) -> None:
        """Read the layout, so that no tap has to. Called after each drawing, resize and scroll."""

    def deal(self) -> None:
        """Show the cards being dealt."""

    def faces(self) -> Iterator[Face]:
        """Yield one of each card that the game has."""
        return iter(())
