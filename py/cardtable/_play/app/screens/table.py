"""The screen on which a game is played, with its menu and its other dialogs."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from cardtable._levels import EASY, ROBOT_NAMES
from cardtable._play.app import routes
from cardtable._play.app.core import Actions, App, Choice, FixedPanel, Handler, Panel, Screen
from cardtable._play.app.inbox import Inbox
from cardtable._play.app.routes import Route
from cardtable._play.app.screens.outbox import Outbox, WaysView, sending_actions
from cardtable._play.app.settings import SwitchesDialog
from cardtable._play.family.rematches import practice_if_seen
from cardtable._play.games import GAMES
from cardtable._play.path import demonstration
from cardtable._play.path.demonstration import Scene
from cardtable._play.path.ideas import Copies
from cardtable._play.path.teaching import PATIENCE, Teacher
from cardtable._play.pictures import picture_of
from cardtable._play.protocol import Job, Text, counted, timer
from cardtable._play.store.save import Save
from cardtable._play.store.sending import Invitation
from cardtable._play.table import commands
from cardtable._play.table.commands import Command
from cardtable._play.table.model import Model, Offer, Phase, Seat
from cardtable._play.table.session import GameSession, Session
from cardtable._record import GameFileError
from cardtable._rules.refusal import N_, Refusal

_LAST_LOOK = 1.8  # seconds at the table before the result, for the last cards to perform
_MOVES_WITH_VOICE_OFFER = 8


def screen_for(app: App, route: routes.Game) -> Screen | Route:
    save = app.library.load(route.save_id)
    return TableScreen(app, route, session_for(app, save)) if save else routes.Home()


def session_for(app: App, save: Save) -> GameSession:
    save = practice_if_seen(app.library, save)
    return GameSession(app.library, save, translate=app.words.translate)


class GameScreen(Screen):
    """What the table and the result share: a session, and the menu."""

    session: Session

    def __init__(
        self,
        app: App,
        route: Route,
        session: Session,
        *,
        back: Route | None = None,
        onward: Handler | None = None,
    ) -> None:
        """`onward` leads to whatever this game is a step towards."""
        super().__init__(app, route)
        self.session, self.back, self.onward = session, back or routes.Home(), onward
        self.outbox = Outbox(app, session) if isinstance(session, GameSession) else None
        session.watch(self._follow_save)

    @property
    def model(self) -> Model[object]:
        return self.session.model()

    def menu_actions(self) -> Actions:
        app, offers = self.app, self.model.offers
        outbox = self.outbox if Offer.SEND in offers else None
        phones = routes.Phones(self.route.save_id) if isinstance(self.route, routes.Game) else None
        return {
            "home": app.to(routes.Home()),
            "back": app.to(self.back) if self.back and self.onward else None,
            "rules": app.to(routes.Rules(self.model.game, back=self.route)),
            "players": self._opens(_PlayersDialog) if Offer.PLAYERS in offers else None,
            "phones": app.to(phones) if phones and Offer.PHONES in offers else None,
            "share": outbox.offer_ways if outbox else None,
            "export": outbox.export if outbox else None,
            "switches": lambda: app.open(SwitchesDialog(app, can_lie_flat=self.can_lie_flat)),
        }

    @property
    def can_lie_flat(self) -> bool:
        return not GAMES[self.model.game].rules.SECRET_EACH_TURN

    def refresh(self) -> None:
        if self.session.refresh():
            self.app.close()

    def _opens(self, dialog: "Callable[[GameScreen], Panel]") -> Handler:
        return lambda: self.app.open(dialog(self))

    def _follow_save(self) -> None:
        """Keep the route on the save, which gets a new id if a newer release overwrites it."""
        if isinstance(self.route, routes.Game) and isinstance(self.session, GameSession):
            self.route = routes.Game(self.session.save.save_id)


class TableView(NamedTuple):
    model: Model[object]
    refusal: Text | None  # why the last thing that was tried did not work
    calls_to_turn: bool
    lies_flat: bool
    curtain: Seat | None
    ways: WaysView | None  # of sending the game to those who wait for it
    goal: object = None  # of an exercise, for the template `goal`
    scenes: tuple[Scene, ...] = ()  # of the demonstration, while it runs
    teaches: str | None = None  # the idea that the finger shows
    legend: tuple[Copies, ...] = ()  # that explains it

    @property
    def is_watching(self) -> bool:
        return bool(self.scenes)

    @property
    def to_move(self) -> int | str:
        return "" if self.model.to_move is None else self.model.to_move

    @property
    def exercise(self) -> str | None:
        """Whether the cards of an exercise lie open or closed."""
        return self.model.goal and ("open" if self.model.goal.scores else "closed")

    @property
    def is_away(self) -> bool:
        return self.model.phase is Phase.ELSEWHERE

    @property
    def cannot_undo(self) -> bool:
        return Offer.TAKE_BACK not in self.model.allowed

    @property
    def cannot_hint(self) -> bool:
        return Offer.HINT not in self.model.allowed

    @property
    def is_catching_up(self) -> bool:
        return self.model.phase is Phase.CATCHING_UP

    @property
    def is_first_look(self) -> bool:
        return self.model.phase is Phase.FIRST_LOOK


class TableScreen(GameScreen):
    """A game in play, an exercise, or a phone's seat."""

    template = "table"
    keeps_awake = True
    calls_to_turn = False  # with a sound and a buzz, as a phone does
    _refusal: Text | None = None
    teacher: Teacher | None = None  # of a game that is saved on this device

    def enter(self) -> None:
        if isinstance(self.session, GameSession):
            self.teacher = Teacher(self.session, self.app.people)
        self.session.watch(self._forget_refusal)
        self.app.device.protect_storage()
        if self.model.phase is Phase.SEATING:
            self._ask_for_seats()

    def view(self) -> TableView:
        teacher = self.teacher
        model = teacher.with_finger(self.model) if teacher else self.model
        idea = teacher.idea if teacher else None
        scenes = self._scenes()
        return TableView(
            model,
            self._refusal,
            self.calls_to_turn,
            lies_flat=self.can_lie_flat and self.app.settings.flat,
            curtain=None if model.curtain is None or scenes else model.seats[model.curtain],
            ways=self.outbox.view() if self.outbox and model.phase is Phase.ELSEWHERE else None,
            scenes=scenes,
            teaches=idea.skill if idea else None,
            legend=idea.legend if idea else (),
        )

    def actions(self) -> Actions:
        model, app = self.model, self.app

        def sends(command: Command, offer: Offer) -> Handler | None:
            return partial(self.send, command) if offer in model.offers else None

        reveal = self._reveal()
        outbox = self.outbox if model.phase is Phase.ELSEWHERE else None
        is_stuck = model.phase is Phase.NEARBY and model.seats[model.on or 0].quiet
        can_skip = Offer.SKIP in model.allowed
        return {
            "menu": lambda: app.open(FixedPanel("menu", None, self.menu_actions())),
            "hint": sends(commands.AskForHint(), Offer.HINT),
            "undo": sends(commands.TakeBack(), Offer.TAKE_BACK),
            "reveal": reveal,
            "aloud": partial(setattr, app.settings, "aloud", True) if self._offers_voice else None,
            "seats": self._ask_for_seats if model.phase is Phase.SEATING else None,
            "skip": partial(self.send, commands.SkipToResult()) if can_skip else None,
            "phones": self.menu_actions()["phones"] if is_stuck and not reveal else None,
            **sending_actions(outbox),
            "paste": app.service(Inbox).paste if outbox else None,
            "onward": self.onward if model.goal and model.goal.is_solved else None,
        }

    def jobs(self) -> Iterator[Job[Handler]]:
        if job := self.session.job(fast=self.app.settings.fast):
            yield job.then(self.send)
        elif self.model.phase is Phase.OVER:
            pause = 0 if self.app.device.reduces_motion else _LAST_LOOK
            yield timer("result", pause, self.app.to(self.route))
        elif (teacher := self.teacher) and teacher.is_waiting:
            yield timer(("idle", self.model.shown), PATIENCE, teacher.grow_impatient)
        elif self.demonstrates and not self.app.device.reduces_motion:
            yield timer("demonstration", demonstration.SECONDS, self.end_demonstration)

    @property
    def demonstrates(self) -> bool:
        return self.teacher is not None and self.teacher.demonstrates

    def end_demonstration(self) -> None:
        if self.teacher:
            self.teacher.end_demonstration()

    def send(self, command: Command) -> None:
        if self.teacher and isinstance(command, commands.Play):
            self.teacher.send(command)
        else:
            self.session.send(command)
        if self.teacher and isinstance(command, commands.ChooseSeats | commands.HandOver):
            self.teacher.refresh()

    def refresh(self) -> None:
        super().refresh()
        if self.teacher:
            self.teacher.refresh()

    def hide(self) -> None:
        self.send(commands.PutDown())

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, GameFileError):  # it is about another game
            super().refuse(refusal)
        else:
            self._refusal = self.app.explain(refusal)

    def _forget_refusal(self) -> None:
        self._refusal = None

    def _scenes(self) -> tuple[Scene, ...]:
        model = self.model
        if not self.demonstrates:
            return ()
        return demonstration.scenes(model.game, model.seats[model.on or 0].picture)

    @property
    def _offers_voice(self) -> bool:
        app, model, teacher = self.app, self.model, self.teacher
        if app.settings.aloud or model.move_count >= _MOVES_WITH_VOICE_OFFER:
            return False
        is_new = teacher is not None and teacher.has_newcomer and not teacher.demonstrates
        return is_new and model.may_speak and app.device.has_voice

    def _reveal(self) -> Handler | None:
        """Return what clears whatever stands between two turns."""
        model = self.model
        if self.demonstrates:
            return self.end_demonstration
        if model.curtain is not None:
            return partial(self.send, commands.Look(model.curtain))
        if model.phase is Phase.CATCHING_UP:
            return partial(self.send, commands.CatchUp(model.move_count))
        return partial(self.send, commands.Remember()) if model.phase is Phase.FIRST_LOOK else None

    def _ask_for_seats(self) -> None:
        invitation = self.model.invitation
        self.app.open(_InvitationDialog(self, invitation) if invitation else _SeatsDialog(self))


class _GameDialog(Panel):
    """A dialog that sends commands to the game under it."""

    def __init__(self, screen: GameScreen) -> None:
        self.screen, self.app = screen, screen.app

    def close_and_send(self, command: Command) -> None:
        self.app.close()
        self.screen.send(command)

    def seat_everyone(self) -> None:
        self.close_and_send(commands.ChooseSeats(self.people()))

    def people(self) -> tuple[int, ...]:
        return tuple(index for index, seat in enumerate(self.screen.model.seats) if not seat.level)


class InvitationView(NamedTuple):
    game: str
    title: Text
    hosts: tuple[str, ...]  # pictures
    guest: Seat
    seat: int
    dare: Text | None  # if it is a challenge
    scenes: tuple[Scene, ...]  # of the demonstration, for a newcomer


class _InvitationDialog(_GameDialog):
    """An arriving game's first screen. No seat is taken unasked, for that would uncover a hand."""

    template = "invitation"

    def __init__(self, screen: TableScreen, invitation: Invitation) -> None:
        super().__init__(screen)
        self._invitation, self._teacher = invitation, screen.teacher
        self._is_new = screen.model.game not in self.app.settings.learned

    def close_and_send(self, command: Command) -> None:
        super().close_and_send(command)
        if self._is_new and self._teacher:  # it has run here
            self._teacher.end_demonstration()

    def view(self) -> InvitationView:
        model, (guest, hosts, to_beat) = self.screen.model, self._invitation
        names = tuple(host.name for host in hosts)
        game = self.app.words.translate(GAMES[model.game].title)
        # Translators: the plural is by the number of names in {hosts}.
        title = counted(
            "{hosts} invites {name} to play {game}",
            "{hosts} invite {name} to play {game}",
            len(hosts),
            hosts=names,
            name=model.seats[guest].name,
            game=game,
        )
        dare = None
        if to_beat is not None:
            title = Text(N_("{name} challenges you to {game}"), {"name": names, "game": game})
            dare = counted(
                "Same cards, same robot. Can you beat {count} point?",
                "Same cards, same robot. Can you beat {count} points?",
                to_beat,
            )
        pictures = tuple(host.picture for host in hosts)
        seat = model.seats[guest]
        scenes = demonstration.scenes(model.game, seat.picture) if self._is_new else ()
        return InvitationView(model.game, title, pictures, seat, guest, dare, scenes)

    def actions(self) -> Actions:
        app, game = self.app, self.screen.model.game
        learn = app.to(routes.Learn(game, then=self.screen.route))
        is_dare = self._invitation.to_beat is not None
        has_choice = len(self.people()) > 1 and not is_dare
        accept = commands.ChooseSeats((self._invitation.guest,))
        return {
            "take-seats": partial(self.close_and_send, accept),
            "learn-first": learn if self._is_new else None,
            "someone-else": partial(app.open, _SeatsDialog(self.screen)) if has_choice else None,
            "play-here": None if is_dare else self.seat_everyone,
        }


class SeatChoice(NamedTuple):
    number: int
    seat: Seat
    is_chosen: bool = False


class SeatsView(NamedTuple):
    choices: tuple[SeatChoice, ...]


class _SeatsDialog(_GameDialog):
    """Asks who plays on this device."""

    template = "seats-dialog"

    def __init__(self, screen: GameScreen) -> None:
        super().__init__(screen)
        self._chosen = {index for index, seat in enumerate(screen.model.seats) if seat.here}

    def view(self) -> SeatsView:
        seats = self.screen.model.seats
        return SeatsView(tuple(SeatChoice(n, seats[n], n in self._chosen) for n in self.people()))

    def actions(self) -> Actions:
        choose = commands.ChooseSeats(tuple(sorted(self._chosen)))
        return {
            "tick": _seat_choice(self.people(), self._tick),
            "take-seats": partial(self.close_and_send, choose) if self._chosen else None,
            "play-here": self.seat_everyone,
        }

    def _tick(self, seat: int) -> None:
        self._chosen ^= {seat}


class _PlayersDialog(_GameDialog):
    """Each person's helps, and handing their seat to a robot or taking it back."""

    template = "menu-players"

    def view(self) -> SeatsView:
        seats = enumerate(self.screen.model.seats)
        return SeatsView(tuple(SeatChoice(n, seat) for n, seat in seats if seat.is_persons))

    def actions(self) -> Actions:
        app, screen, seats = self.app, self.screen, self.screen.model.seats
        owners = tuple(index for index, seat in enumerate(seats) if seat.is_persons)
        has_seats = Offer.SEATS in screen.model.offers
        return {
            "helps": _seat_choice(
                owners, lambda seat: screen.send(commands.SetHelps(seat, not seats[seat].helps))
            ),
            "choose-robot": _seat_choice(
                tuple(seat for seat in owners if not seats[seat].level),
                lambda seat: app.open(_HandOverDialog(screen, seat)),
            ),
            "come-back": _seat_choice(
                tuple(seat for seat in owners if seats[seat].level),
                lambda seat: self.close_and_send(commands.HandOver(seat, None)),
            ),
            "seats": partial(app.open, _SeatsDialog(screen)) if has_seats else None,
        }


class Robot(NamedTuple):
    level: str
    name: Text
    picture: str
    is_chosen: bool


class HandOverView(NamedTuple):
    question: Text
    robots: tuple[Robot, ...]
    confirm: Text


class _HandOverDialog(_GameDialog):
    """Asks which robot plays on for someone. Only its button hands the seat over."""

    template = "hand-over"

    def __init__(self, screen: GameScreen, seat: int) -> None:
        super().__init__(screen)
        self._seat, self._level = seat, EASY

    def view(self) -> HandOverView:
        person = self.screen.model.seats[self._seat].name
        robot = self.app.words.translate(ROBOT_NAMES[self._level])
        return HandOverView(
            Text(N_("Who plays for {name}?"), {"name": person}),
            tuple(
                Robot(level, Text(name), picture_of(level), level == self._level)
                for level, name in ROBOT_NAMES.items()
            ),
            # Translators: {name} is a robot, who takes over from a person who leaves the game.
            Text(N_("Let {name} play"), {"name": robot}),
        )

    def actions(self) -> Actions:
        return {
            "pick-robot": Choice(ROBOT_NAMES, self._pick),
            "hand-over": partial(self.close_and_send, commands.HandOver(self._seat, self._level)),
        }

    def _pick(self, level: str) -> None:
        self._level = level


def _seat_choice(seats: tuple[int, ...], choose: Callable[[int], object]) -> Choice:
    return Choice([str(seat) for seat in seats], lambda seat: choose(int(seat)))
