"""Cards on your own phones: the host seats them, and a phone joins and plays its seat."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from cardtable._play.app import routes
from cardtable._play.app.core import (
    Actions,
    App,
    Choice,
    FixedPanel,
    Handler,
    Panel,
    Screen,
    Service,
)
from cardtable._play.app.inbox import Inbox, holds_invitation
from cardtable._play.app.routes import Route
from cardtable._play.app.screens.pairing import CodeView, Pairing, PairingView
from cardtable._play.app.screens.result import ResultScreen
from cardtable._play.app.screens.table import TableScreen
from cardtable._play.live.guest import Guest, Trouble
from cardtable._play.live.host import Host
from cardtable._play.live.pairing import (
    BadCode,
    Channel,
    Contact,
    Reply,
    read_invitation,
    read_reply,
    write_invitation,
    write_reply,
)
from cardtable._play.protocol import Job, Text, timer
from cardtable._play.table.commands import Command, HoldOut
from cardtable._play.table.model import Model, Phase, Seat
from cardtable._play.table.session import GameSession
from cardtable._record import has_link
from cardtable._rules.refusal import N_, Cause, Refusal

TICK = "tick"  # the key of the jobs that count the seconds
_ASKING = 10  # seconds that an invitation waits for an answer about the camera
_CONNECTING = 15  # seconds; on one network it takes less than one


class NoWay(Cause):
    NO_NETWORK = N_("This device has no Wi-Fi. Switch it on.")
    NOT_REACHED = N_(
        "The devices cannot reach each other. Put both on the same Wi-Fi, not a guest network."
    )
    EXPIRED = N_("That code is too old. Scan again.")


def screen_for(app: App, route: routes.Phones | routes.Join | routes.Seat) -> Screen | Route:
    if isinstance(route, routes.Phones):
        return _ToPhones(app, route)
    if isinstance(route, routes.Join):
        return JoinScreen(app, route)
    return app.service(Visiting).seat_screen()


# The host


class Hosting(Service):
    """Gives the phones whichever game this device has open, and keeps time for them."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.host = Host(app.people, app.words.translate)
        self._connecting: dict[Channel, int] = {}  # the seconds that each has taken so far

    @property
    def holds_update(self) -> bool:
        channels = [*self._connecting, *(phone.channel for phone in self.host.phones)]
        return not all(channel.is_closed for channel in channels)

    def screen_changed(self) -> None:
        host, screen = self.host, self.app.screen
        if isinstance(screen.session, GameSession):
            host.open(screen.session)
        elif host.session and routes.bookmark(screen.route) != host.session.save.save_id:
            host.put_away()  # it goes on behind its own rules, review and podium
        if host.session and host.phones:
            screen.keeps_awake = True  # a device that locks may lose its connections

    def jobs(self) -> Iterator[Job[Handler]]:
        if self.host.phones or self._connecting or self._dialog:
            yield timer(TICK, 1, self._tick)
        if hint := self.host.job():
            yield hint.then(self.host.give)

    def offer_seats(self, *, is_new: bool) -> None:
        """Open the phones' dialog. A new game gets it only if someone still needs a phone."""
        host = self.host
        if (session := host.session) is None:
            return
        if is_new and session.save.apart and (host.is_private or not host.left_here()):
            return
        session.send(HoldOut())
        self.app.open(dialog := _PhonesDialog(self, session))
        if is_new:
            dialog.invite(dialog.next_after(-1))

    def connect(self, seat: int, channel: Channel, phone: Contact, game: GameSession) -> None:
        """Seat the phone that has replied, also if the dialog is closed meanwhile."""
        self._connecting[channel] = 0
        channel.on_open = partial(self._admit, game, seat, channel)
        channel.accept(phone)

    @property
    def _dialog(self) -> "_PhonesDialog | None":
        return self.app.dialog if isinstance(self.app.dialog, _PhonesDialog) else None

    def _admit(self, game: GameSession, seat: int, channel: Channel) -> None:
        del self._connecting[channel]
        session = self.host.session
        if not (session and session.save.save_id == game.save.save_id):
            channel.close()
            return
        self.host.admit(seat, channel)
        self.app.screen.keeps_awake = True
        if self._dialog:
            self._dialog.seated(channel)

    def _tick(self) -> None:
        self.host.tick()
        for channel in list(self._connecting):
            self._connecting[channel] += 1
            channel.retry()
            if channel.is_closed or self._connecting[channel] >= _CONNECTING:
                del self._connecting[channel]
                channel.close()
        if self._dialog:
            self._dialog.tick()


class _ToPhones(Screen):
    """Leads straight on to the game's own screen, and opens the dialog over it."""

    route: routes.Phones

    def enter(self) -> None:
        hosting = self.app.service(Hosting)
        self.app.go(routes.Game(self.route.save_id))
        hosting.offer_seats(is_new=self.route.is_new)


class PhoneSeat(NamedTuple):
    number: int
    seat: Seat
    is_invited: bool

    @property
    def where(self) -> Text | None:
        if self.seat.apart:
            # Translators: this player's phone does not answer. Short.
            return Text(N_("No answer") if self.seat.quiet else N_("On a phone"))
        # Translators: under a face: this person plays on this device. Short.
        return Text(N_("Here")) if self.seat.here else None


class PhonesView(NamedTuple):
    seats: tuple[PhoneSeat, ...]
    only: str | None  # the name of the one person who is left at this screen
    is_private: bool
    pairing: PairingView | None


class _PhonesDialog(Panel):
    """Who plays on a phone, and the invitation for the next of them."""

    template = "phones-dialog"

    def __init__(self, hosting: Hosting, session: GameSession) -> None:
        self._app, self._hosting, self._host = hosting.app, hosting, hosting.host
        self._session = session
        self._pairing = Pairing(self._app, "user", self._take_reply)
        self._pairing.scanner.on_answer = self._make_invitation
        self._seat: int | None = None  # who is being invited
        self._waited = 0  # seconds, for the camera
        self._invitation: Channel | None = None  # until it is answered
        self._answered: Channel | None = None  # until it opens
        self._spent: set[Contact] = set()  # replies that the camera may well see again

    def view(self) -> PhonesView:
        people, left = self._people(), self._host.left_here()
        return PhonesView(
            tuple(PhoneSeat(n, seat, n == self._seat) for n, seat in people.items()),
            only=people[left[0]].name if len(left) == 1 and self._session.save.apart else None,
            is_private=self._host.is_private,
            pairing=None if self._seat is None else self._pairing.view(),
        )

    def actions(self) -> Actions:
        apart = self._session.save.apart
        # Others' buttons would push an invitation off a small screen.
        returnable = apart if self._seat is None else apart & {self._seat}
        return {
            "invite": Choice(list(map(str, self._people())), lambda seat: self.invite(int(seat))),
            "seat-back": Choice(list(map(str, returnable)), self._take_back),
            "private": None if self.view().only is None else self._toggle_private,
            "phones-ready": self._app.close if apart else None,
            **self._pairing.actions(),
        }

    def refresh(self) -> None:
        self._pairing.scanner.show()

    def hide(self) -> None:
        self._pairing.scanner.hide()

    def leave(self) -> None:
        self.invite(None)

    def next_after(self, last: int) -> int | None:
        """Find who needs a phone, of those who play at this table."""
        people = self._people().items()
        return next((n for n, seat in people if n > last and (seat.here or seat.quiet)), None)

    def invite(self, seat: int | None, problem: NoWay | None = None) -> None:
        pairing = self._pairing
        if self._invitation:
            self._invitation.close()
        self._seat, self._waited, self._invitation, self._answered = seat, 0, None, None
        if seat is None:
            pairing.begin(None, None)
            pairing.scanner.stop()
            return
        name = self._session.model().seats[seat].name
        step = Text(N_("{name}: scan this, then show your phone to the camera."), {"name": name})
        pairing.begin(step, CodeView(), problem)
        pairing.scanner.start()
        # Once the camera is allowed, a browser tells its real addresses. So that is waited for.
        if not pairing.scanner.is_asking:
            self._make_invitation()

    def seated(self, channel: Channel) -> None:
        if channel is not self._answered or self._seat is None:
            return
        if self.next_after(-1) is None:
            self._app.close()
        else:
            self.invite(self.next_after(self._seat))

    def tick(self) -> None:
        self._waited += 1
        if self._waited == _ASKING:
            self._make_invitation()
        if self._answered and self._answered.is_closed:
            self.invite(self._seat, NoWay.NOT_REACHED)

    def _people(self) -> dict[int, Seat]:
        return {n: seat for n, seat in enumerate(self._session.model().seats) if seat.is_persons}

    def _make_invitation(self) -> None:
        if self._seat is None or self._invitation or self._answered:
            return
        channel = self._invitation = Channel(self._app.device.connect)

        def show() -> None:
            if channel.own:
                self._pairing.show_code(write_invitation(self._app.device.address, channel.own))
            else:
                self._pairing.begin(None, None, NoWay.NO_NETWORK)
                self._pairing.scanner.stop()

        channel.start(show)

    def _take_reply(self, text: str) -> None:
        reply, channel = read_reply(text), self._invitation
        if reply.contact in self._spent:
            return
        if self._seat is None or not (channel and channel.own) or reply.to != channel.own.name:
            raise Refusal(BadCode.OTHER_INVITATION)
        self._spent.add(reply.contact)
        self._invitation, self._answered = None, channel
        self._pairing.begin(Text(N_("Connecting…")), CodeView())
        self._hosting.connect(self._seat, channel, reply.contact, self._session)

    def _take_back(self, seat: str) -> None:
        self._host.take_back(int(seat))
        self.invite(None)

    def _toggle_private(self) -> None:
        self._host.toggle_private()
        self.invite(None)


# A phone


class JoinScreen(Screen):
    """Scans an invitation to a table and shows the reply. It also reads a game's own QR code."""

    template = "join"
    keeps_awake = True

    def __init__(self, app: App, route: routes.Join) -> None:
        super().__init__(app, route)
        self._invitation, self._visiting = route.invitation, app.service(Visiting)
        self._pairing = Pairing(app, "environment", self._take)
        self.channel: Channel | None = None  # from the invitation until it opens

    def enter(self) -> None:
        self._pairing.offer(self._invitation)
        if self.channel is None and self.app.screen is self:
            self._pairing.step = Text(N_("Scan the code on the other device."))
            self._pairing.scanner.start()

    def view(self) -> PairingView:
        return self._pairing.view()

    def actions(self) -> Actions:
        is_scanning = self._pairing.scanner.is_wanted
        again = None if is_scanning else self.app.to(routes.Join())
        return {"scan-again": again, **self._pairing.actions()}

    def refresh(self) -> None:
        self._pairing.scanner.show()

    def hide(self) -> None:
        self._pairing.scanner.hide()

    def leave(self) -> None:
        self._pairing.scanner.stop()
        if self.channel:
            self.channel.close()

    def tick(self) -> None:
        """Keep trying to connect. Only the host knows whether the reply has been scanned."""
        if self.channel:
            self.channel.retry()
            if self.channel.is_closed:
                self._give_up(NoWay.EXPIRED)

    def _take(self, text: str) -> None:
        if self.channel:
            return
        if holds_invitation(text):
            self._answer(read_invitation(text))
        elif has_link(text):
            self.app.service(Inbox).open_text(text)
        else:
            raise Refusal(BadCode.NO_INVITATION)

    def _answer(self, host: Contact) -> None:
        channel = self.channel = Channel(self.app.device.connect)
        self._pairing.begin(Text(N_("Now show this to the other camera.")), CodeView())

        def show() -> None:
            self._pairing.scanner.stop()  # only now, or the browser might hide its address
            if channel.own:
                self._pairing.show_code(write_reply(Reply(host.name, channel.own)))
            else:
                self._give_up(NoWay.NO_NETWORK)

        def sit_down() -> None:
            self.channel = None
            self._visiting.sit_down(channel)

        channel.on_open = sit_down
        channel.start(show, host)

    def _give_up(self, why: NoWay) -> None:
        self.channel = None
        self._pairing.scanner.stop()
        self._pairing.begin(None, None, why)


class SeatSession:
    """One game at another device's table, as this phone's seat sees it."""

    def __init__(self, guest: Guest, model: Model[object]) -> None:
        self._guest, self._model, self._deal = guest, model, guest.deal
        self._listeners: list[Callable[[], object]] = []

    def model(self) -> Model[object]:
        return self._model

    def send(self, command: Command) -> None:
        self._guest.send(command)

    def watch(self, listener: Callable[[], object]) -> None:
        self._listeners.append(listener)

    def job(self, *, fast: bool = False) -> None:
        """Return no job, since robots and hints are the host's work."""

    def refresh(self) -> bool:
        return False

    def follow(self) -> bool:
        """Take on the host's latest model. Return False if it needs a new screen instead."""
        old, new = self._model, self._guest.model
        if new is None or self._guest.deal != self._deal:
            return False
        if (new.game, len(new.seats)) != (old.game, len(old.seats)):
            return False
        if new != old:
            self._model = new
            for listener in self._listeners:
                listener()
        return True


class SeatedView(NamedTuple):
    is_turn: bool


class Visiting(Service):
    """Holds this phone's seat on every screen, so that leaving by mistake costs no new scan."""

    _guest: Guest | None = None

    @property
    def holds_update(self) -> bool:
        return self._guest is not None and not self._guest.channel.is_closed

    def notices(self) -> Iterator[Panel]:
        app, guest = self.app, self._guest
        if guest is None or isinstance(app.screen, JoinScreen):
            return
        if not self._is_at_table:
            is_turn = guest.model is not None and guest.model.phase is Phase.TURN
            ways = {"to-table": app.to(routes.Seat()), "leave-table": self._leave}
            yield FixedPanel("seated-notice", SeatedView(is_turn), ways)
        elif guest.trouble is Trouble.QUIET:
            yield FixedPanel("quiet-table-notice", None, {"join": app.to(routes.Join())})
        elif guest.trouble is Trouble.STRANGE:
            yield FixedPanel("strange-table-notice")

    def jobs(self) -> Iterator[Job[Handler]]:
        screen = self.app.screen
        if self._guest or (isinstance(screen, JoinScreen) and screen.channel):
            yield timer(TICK, 1, self._tick)

    def sit_down(self, channel: Channel) -> None:
        if self._guest:
            self._guest.leave()
        guest = self._guest = Guest(channel, self.app.library)
        channel.on_message = partial(self._hear, guest)
        self.app.go(routes.Seat())

    def seat_screen(self) -> Screen | Route:
        app, guest, route = self.app, self._guest, routes.Seat()
        if guest is None:
            return routes.Home()
        if (model := guest.model) is None or (model.outcome and guest.finished is None):
            return _WaitingScreen(app, route, self._leave)
        session = SeatSession(guest, model)
        if model.outcome is None:
            return _SeatScreen(app, route, session)
        result = ResultScreen(app, route, session, save=guest.finished)
        result.keeps_awake = True  # a phone that locks may lose its connection
        return result

    @property
    def _is_at_table(self) -> bool:
        return self.app.screen.route == routes.Seat()

    def _hear(self, guest: Guest, text: str) -> None:
        app, before = self.app, (guest.model, guest.deal)
        guest.hear(text)
        if guest.has_left:
            self._forget()
            app.tell(Text(N_("You play on the main screen again.")))
        elif self._is_at_table and (guest.model, guest.deal) != before:
            session = app.screen.session
            if not (isinstance(session, SeatSession) and session.follow()):
                app.go(routes.Seat())

    def _tick(self) -> None:
        if isinstance(self.app.screen, JoinScreen):
            self.app.screen.tick()
        if guest := self._guest:
            guest.tick()
            if guest.channel.is_closed and not self._is_at_table:
                self._forget()

    def _leave(self) -> None:
        if self._guest:
            self._guest.leave()
        self._forget()

    def _forget(self) -> None:
        self._guest = None
        if self._is_at_table:
            self.app.go(routes.Home())


class _SeatScreen(TableScreen):
    calls_to_turn = True

    @property
    def demonstrates(self) -> bool:
        """Whether a phone that is new to this game has come to its first turn."""
        return self.model.phase is Phase.TURN and self.model.game not in self.app.settings.learned

    def end_demonstration(self) -> None:
        self.app.settings.mark_learned(self.model.game)


class _WaitingScreen(Screen):
    template = "between-games"
    keeps_awake = True

    def __init__(self, app: App, route: Route, leave: Handler) -> None:
        super().__init__(app, route)
        self._leave = leave

    def actions(self) -> Actions:
        return {"leave-table": self._leave}
