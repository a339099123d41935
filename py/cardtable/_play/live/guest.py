"""A phone at another device's table. It holds no game: it gets models, and sends commands."""

from cardtable._play.games import GAMES
from cardtable._play.live import messages
from cardtable._play.live.messages import QUIET_AFTER, Beat, Bye, Show, read_model, to_plain
from cardtable._play.live.pairing import Channel
from cardtable._play.store.arrivals import receive
from cardtable._play.store.library import Library
from cardtable._play.store.save import Save
from cardtable._play.table.commands import Command, Play
from cardtable._play.table.model import Model
from cardtable._record import loads
from cardtable._rules.refusal import N_, Cause, Refusal

_NAMES = {kind: name for name, kind in messages.COMMANDS.items()}
_MOST_WAITING = 5  # commands
_UNREADABLE = 3  # models in a row, after which it is no accident


class Trouble(Cause):
    QUIET = N_("The main screen does not answer. Check the Wi-Fi, or scan again.")
    STRANGE = N_("This phone cannot understand the main screen. On both, update the app.")


class Guest:
    """A phone's side of the conversation with the host."""

    def __init__(self, channel: Channel, library: Library) -> None:
        self.channel = channel
        self.model: Model[object] | None = None
        self.deal = 0
        self.finished: Save | None = None  # the last game that has ended, as it is kept here
        self.has_left = False
        self._library = library
        self._silence = 0  # ticks
        self._serial = self._answered = self._digest = self._unreadable = 0
        self._kept = ""  # the file of `finished`
        self._waiting: list[Command] = []
        self._asked_as = 0  # the number under which the first of those was last sent

    @property
    def trouble(self) -> Trouble | None:
        if self.channel.is_closed or self._silence >= QUIET_AFTER:
            return Trouble.QUIET
        return Trouble.STRANGE if self._unreadable >= _UNREADABLE else None

    def send(self, command: Command) -> None:
        """Ask the host. A command about the device itself, such as `PutDown`, stays here."""
        if type(command) not in _NAMES:
            return
        is_move = isinstance(command, Play)
        if is_move and self.trouble:
            raise Refusal(self.trouble)
        is_second_move = is_move and any(isinstance(each, Play) for each in self._waiting)
        if not is_second_move and len(self._waiting) < _MOST_WAITING:
            self._waiting.append(command)
            if len(self._waiting) == 1:
                self._ask()

    def hear(self, text: str) -> None:
        try:
            message = messages.read(text, messages.LONGEST_FROM_A_HOST)
        except ValueError:
            return
        if self.has_left:
            return
        self._silence = 0
        match message:
            case Beat(serial):
                self._serial = serial
            case Show() if message.serial >= self._serial:
                self._take(message, messages.digest(text))
            case Bye():
                self._hang_up()

    def tick(self) -> None:
        """Call this every second."""
        self._silence += 1
        self.channel.send(messages.write(messages.Seen(self._digest)))
        if self.trouble is Trouble.QUIET:
            self.channel.retry()
        else:
            self._ask()

    def leave(self) -> None:
        self.channel.send(messages.write(Bye()))
        self._hang_up()

    def _hang_up(self) -> None:
        self.has_left, self.model = True, None
        self.channel.close()

    def _ask(self) -> None:
        if self._waiting:
            command, self._asked_as = self._waiting[0], self._answered + 1
            ask = messages.Ask(self._asked_as, self.deal, _NAMES[type(command)], to_plain(command))
            self.channel.send(messages.write(ask))

    def _take(self, show: Show, digest: int) -> None:
        try:
            model = None if show.model is None else _checked(read_model(show.model))
            if show.finished not in ("", self._kept):
                self._keep(show.finished)
        except ValueError:
            self._unreadable += 1
            return
        if show.deal != self.deal:
            self._waiting.clear()
        self._serial, self._answered, self._digest = show.serial, show.answered, digest
        self.model, self.deal, self._unreadable = model, show.deal, 0
        if self._waiting and show.answered >= self._asked_as:
            del self._waiting[0]
            self._ask()

    def _keep(self, file: str) -> None:
        record = loads(file)
        if record.position.to_move is not None:
            raise ValueError("not a finished game")
        self.finished, self._kept = receive(self._library, record).save, file


def _checked(model: Model[object]) -> Model[object]:
    """Return the model, or raise ValueError if it names a seat that it does not have."""
    count, outcome = len(model.seats), model.outcome
    named = {model.to_move, model.on, model.viewer, model.curtain, *model.send_to} - {None}
    if (
        not any(count in counts for counts in GAMES[model.game].rules.DECKS.values())
        or not named.union(outcome.winners if outcome else ()) <= set(range(count))
        or (outcome and len(outcome.scores) != count)
    ):
        raise ValueError("no such seat")
    return model
