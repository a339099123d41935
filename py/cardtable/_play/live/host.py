"""The device that holds a game played on phones. It trusts nothing that it hears."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cardtable._play.family.people import People
from cardtable._play.live import messages
from cardtable._play.live.messages import QUIET_AFTER, Ask, Bye, Seen, from_plain
from cardtable._play.live.pairing import Channel
from cardtable._play.path.teaching import PhoneTeacher
from cardtable._play.pictures import Translate
from cardtable._play.protocol import Job, Text
from cardtable._play.store.save import Save
from cardtable._play.table import commands
from cardtable._play.table.model import Model, Offer, Phase
from cardtable._play.table.present import present
from cardtable._play.table.session import GameSession, next_job
from cardtable._play.table.state import NotNow, State
from cardtable._play.table.step import step
from cardtable._record import Player, Record, dumps
from cardtable._rules.refusal import N_, Refusal

Hint = commands.AskForHint | commands.GiveHint | None

RATE = 10  # messages a second, in the long run; any more are not even read
BURST = 30
_OFFERS = frozenset({Offer.HINT, Offer.PLAYERS, Offer.REVIEW})


def seen_from(table: State, seat: int, hint: Hint) -> State:
    """Return the table as it would be on a device that only this seat's person uses."""
    others = table.record.all_seats - {seat}
    save = replace(table.save, apart=others, shared=False, seen=len(table.record.moves))
    return State(save, table.mode, uncovered=seat, hint=hint, quiet=table.quiet - {seat})


def model_for(table: State, seat: int, hint: Hint, translate: Translate = str) -> Model[object]:
    """Return all that a seat's phone is shown, but for the coach's finger."""
    model = present(seen_from(table, seat, hint), translate)
    seats = tuple(
        each._replace(
            apart=each.quiet,  # another's phone matters here only when it does not answer
            is_persons=index == seat,
            helps=each.helps and index == seat,
        )
        for index, each in enumerate(model.seats)
    )
    return model._replace(
        seats=seats,
        prompt=Text(N_("Your turn")) if model.phase is Phase.TURN else model.prompt,
        send_to=(),
        offers=model.offers & _OFFERS,
        allowed=model.allowed & _OFFERS,
    )


def step_for(table: State, seat: int, hint: Hint, command: commands.Command) -> tuple[State, Hint]:
    """Return the table and the seat's hint after a command from that seat, or raise a Refusal."""
    is_robots = isinstance(command, commands.Play) and seat not in table.save.people
    if getattr(command, "seat", seat) != seat or is_robots:
        raise Refusal(NotNow.NOT_YOUR_TURN)
    if table.record.position.to_move is None:
        raise Refusal(NotNow.TOO_LATE)
    before = seen_from(table, seat, hint)
    after = step(before, command)
    if after.save != before.save:
        save = replace(after.save, apart=table.save.apart, shared=table.save.shared)
        table = table._replace(save=save, skipping=False)
    return table, after.hint


class Holder:
    """A person with a screen of their own, which follows them from game to game."""

    def __init__(self, player: Player, save_id: str, seat: int) -> None:
        self.player = player  # with the id of the person
        self.seats = {save_id: seat}  # in each game so far
        self.seat: int | None = seat  # None while they are not in the game


class Phone:
    """The host's side of the conversation with one phone."""

    def __init__(self, channel: Channel, holder: Holder) -> None:
        self.channel, self.holder = channel, holder
        self.model: Model[object] | None = None
        self.hint: Hint = None
        self.teacher: PhoneTeacher | None = None
        self.taught: Hashable = None  # the game and the seat that the teacher is for
        self.refusal: Text | None = None  # of its last command
        self.answered = 0
        self.finished = ""  # the file of a game that it does not have yet
        self._silence = self._since_sent = 0  # ticks
        self._allowance = BURST
        self._serial = 0
        self._shown: tuple[object, ...] = ()
        self._text = ""

    @property
    def seat(self) -> int | None:
        return self.holder.seat

    @property
    def is_quiet(self) -> bool:
        return self.channel.is_closed or self._silence >= QUIET_AFTER

    def count_message(self) -> bool:
        """Note that a message has come, and tell whether it is within what a phone may send."""
        is_allowed = self._allowance > 0
        self._silence, self._allowance = 0, self._allowance - is_allowed
        return is_allowed

    def show(self, deal: int) -> None:
        """Send what is new. A quiet phone will ask, so nothing piles up on the way to it."""
        shown = self.answered, deal, self.model, self.finished
        if shown != self._shown:
            self._shown, self._serial = shown, self._serial + 1
            self._text = messages.write(messages.Show(self._serial, *shown))
            if not self.is_quiet:
                self._send_show()

    def has_seen(self, digest: int) -> bool:
        """Tell whether it is up to date. If not, send again, at most once in a tick."""
        if digest == messages.digest(self._text):
            return True
        if self._since_sent:
            self._send_show()
        return False

    def tick(self) -> None:
        self._silence, self._since_sent = self._silence + 1, self._since_sent + 1
        self._allowance = min(BURST, self._allowance + RATE)
        self.channel.send(messages.write(messages.Beat(self._serial)))
        if self.is_quiet:
            self.channel.retry()

    def _send_show(self) -> None:
        self._since_sent = 0
        self.channel.send(self._text)


class Host:
    """Keeps each phone in its person's seat, and in step with the open game."""

    def __init__(self, people: People, translate: Translate = str) -> None:
        """`translate` names those who have no name, so that every screen calls them the same."""
        self.phones: list[Phone] = []
        self.session: GameSession | None = None
        self._people, self._translate = people, translate
        self._own: Holder | None = None  # who has said that only they see the host's screen
        self._deal = 0
        self._save_id = ""  # of the game that was open last
        self._is_seated = False  # everyone has looked for their seat in it
        self._told: State | None = None
        self._moment: Hashable = None

    @property
    def is_private(self) -> bool:
        """Whether one person is left at this screen, who has said that nobody else sees it."""
        return self._own is not None and self.left_here() == [self._own.seat]

    def left_here(self) -> list[int]:
        """List the seats of the people who play at this table without a phone."""
        seats = _seats_at_table(self.session.save) if self.session else []
        return [seat for seat in seats if seat not in self._on_phones()]

    def open(self, session: GameSession) -> None:
        """Go on to a game, or come back to it."""
        if Offer.PHONES not in session.state.mode.offers:
            self.put_away()
            return
        if session.save.save_id != self._save_id:
            self._save_id, self._deal = session.save.save_id, self._deal + 1
            self.phones = [phone for phone in self.phones if not phone.channel.is_closed]
            # A game that is already over is not for the phones to keep.
            self._is_seated = session.save.record.position.to_move is None
            for holder in self._holders():
                holder.seat = None
        self.session = session
        session.watch(self._update)
        self._update()

    def put_away(self) -> None:
        """Let the phones wait for a game. Those that show a result keep it."""
        self.session = None
        self._update()

    def admit(self, seat: int, channel: Channel) -> Phone:
        """Give a person's seat to a phone, in place of any that had it."""
        if self.session is None or seat not in self.session.save.owners:
            raise Refusal(NotNow.NOT_HERE)
        self._dismiss(seat)
        phone = Phone(channel, self._holder_of(self.session.save, seat))
        channel.on_message = partial(self.hear, phone)
        self.phones.append(phone)
        self._moment = self._told = None  # if the game is over, this phone is owed it too
        self._update()
        return phone

    def take_back(self, seat: int) -> None:
        self._dismiss(seat)
        self._own = None  # the screen goes from hand to hand again
        self._update()

    def toggle_private(self) -> None:
        """Say whether only the one person who is left sees this screen."""
        if self.session:
            [seat] = self.left_here()
            self._own = None if self.is_private else self._holder_of(self.session.save, seat)
            self._sit_apart(self.session)

    def hear(self, phone: Phone, text: str) -> None:
        """Take in whatever a phone has sent. What is not in order changes nothing."""
        if phone not in self.phones or not phone.count_message():
            return
        try:
            message = messages.read(text, messages.LONGEST_FROM_A_PHONE)
        except ValueError:
            return
        match message:
            case Seen(digest) if phone.has_seen(digest) and phone.finished:
                phone.finished = ""
                phone.show(self._deal)
            case Ask() if message.number == phone.answered + 1:
                phone.answered += 1
                self._answer(phone, message)
            case Bye():
                self.phones.remove(phone)
                phone.channel.close()
        self._update()

    def tick(self) -> None:
        """Call this every second."""
        for phone in self.phones:
            phone.tick()
            if phone.teacher and phone.teacher.tick():
                self._told = None
        self._update()

    def job(self) -> Job[commands.Command] | None:
        """Return the search for the hint that a phone waits for. Its command goes to `give`."""
        for phone in self.phones:
            if self.session and phone.seat is not None and phone.hint == commands.AskForHint():
                job = next_job(seen_from(self.session.state, phone.seat, phone.hint), fast=True)
                return job and job._replace(key=(self._deal, job.key))
        return None

    def give(self, hint: commands.Command) -> None:
        for phone in self.phones:
            if phone.hint == commands.AskForHint():
                self._carry_out(phone, hint)

    # Who sits where

    def _holders(self) -> list[Holder]:
        return [phone.holder for phone in self.phones] + ([self._own] if self._own else [])

    def _holder_of(self, save: Save, seat: int) -> Holder:
        player, person = save.record.players[seat], self._people.at(save.record.players)[seat]
        return Holder(replace(player, person=person.id if person else None), save.save_id, seat)

    def _find_seats(self, save: Save) -> None:
        """Give everyone the seat that they had in this game, or else their person's."""
        free = [seat for seat in _seats_at_table(save) if seat not in self._on_phones()]
        for holder in sorted(self._holders(), key=lambda each: save.save_id not in each.seats):
            seat = holder.seats.get(save.save_id, self._seat_of(holder.player, save.record))
            if holder.seat is None and seat is not None and seat in free:
                holder.seat = holder.seats[save.save_id] = seat
                free.remove(seat)

    def _seat_of(self, player: Player, record: Record) -> int | None:
        """Find a person's seat. A name that two players have is no proof: it may be the other's."""
        person = self._people.get(player.person or "")
        names = [each.name for each in record.players]
        for seat, owner in enumerate(self._people.at(record.players)):
            is_certain = record.players[seat].person or names.count(names[seat]) == 1
            if person and owner == person and is_certain:
                return seat
        return None

    def _dismiss(self, seat: int) -> None:
        for phone in [each for each in self.phones if each.seat == seat]:
            self.phones.remove(phone)
            phone.channel.send(messages.write(Bye()))
            phone.channel.close()

    def _on_phones(self) -> frozenset[int]:
        return frozenset(phone.seat for phone in self.phones if phone.seat is not None)

    def _sit_apart(self, session: GameSession) -> None:
        with suppress(Refusal):  # another tab has moved on; the next tick tries again
            session.send(commands.SitApart(self._on_phones(), self.is_private))

    def _mark_seats(self, session: GameSession) -> None:
        """Let the table know which seats are on phones, and which of those do not answer."""
        save = session.save
        if not self._is_seated and save.seats is not None:  # a game that arrives first asks
            self._is_seated = True
            self._find_seats(save)
        for phone in self.phones:
            if phone.seat not in save.owners:  # a copy from elsewhere has a robot there
                phone.holder.seat = None
        if save.apart != self._on_phones():
            self._sit_apart(session)
        quiet = self._on_phones().intersection(each.seat for each in self.phones if each.is_quiet)
        if session.state.quiet != quiet:
            session.send(commands.MarkQuiet(quiet))

    # What the phones are shown

    def _update(self) -> None:
        """Bring the table and the phones in line, after whatever may have changed either."""
        if self.session:
            self._mark_seats(self.session)
        state = self.session.state if self.session else None
        if state is not None and state is self._told:
            return
        self._told = state
        record = state and state.record
        moment = record and (self._deal, record.moves, record.hand_overs)
        is_new_moment, self._moment = moment != self._moment, moment
        for phone in self.phones:
            if is_new_moment:
                phone.hint = phone.refusal = None
                if record and record.position.to_move is None and phone.seat is not None:
                    phone.finished = _file_of(record)
            if state and phone.seat is not None:
                model = self._model_of(phone, state, phone.seat)
                phone.model = model._replace(coach=phone.refusal or model.coach)
            elif phone.model and not phone.model.outcome:
                phone.model = None
            phone.show(self._deal)

    def _model_of(self, phone: Phone, table: State, seat: int) -> Model[object]:
        own = seen_from(table, seat, phone.hint)
        taught = self._deal, seat, table.record.hand_overs
        if phone.teacher is None or phone.taught != taught:
            phone.teacher, phone.taught = PhoneTeacher(own, self._people), taught
        return phone.teacher.follow(own, model_for(table, seat, phone.hint, self._translate))

    def _answer(self, phone: Phone, ask: Ask) -> None:
        try:
            if ask.deal != self._deal:
                raise ValueError("meant for another game")
            command = from_plain(messages.COMMANDS[ask.command], ask.fields)
        except (KeyError, ValueError):
            phone.show(self._deal)
        else:
            self._carry_out(phone, command)

    def _carry_out(self, phone: Phone, command: commands.Command) -> None:
        self._told = None
        if self.session and phone.seat is not None:
            try:
                after, phone.hint = step_for(self.session.state, phone.seat, phone.hint, command)
                phone.refusal = None
                if phone.teacher and isinstance(command, commands.Play):
                    phone.teacher.send(command)
                self.session.adopt(after)
            except Refusal as refusal:
                phone.refusal, self._told = _remark(refusal), None
        self._update()


def _seats_at_table(save: Save) -> list[int]:
    return [seat for seat in save.owners if seat in (save.seats or ())]


def _remark(refusal: Refusal) -> Text:
    details = {k: v if isinstance(v, int) else str(v) for k, v in refusal.details.items()}
    return Text(refusal.cause.value, details)


def _file_of(record: Record) -> str:
    """Return a game's file without other programs' keys, which may be of any length."""
    players = tuple(replace(player, extras={}) for player in record.players)
    return dumps(replace(record, players=players, extras={}))
