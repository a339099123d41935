"""What the host knows of one phone."""

from cardtable._play.live import messages
from cardtable._play.live.messages import BEAT, QUIET_AFTER, Channel, Clock
from cardtable._play.live.seat import Hint
from cardtable._play.protocol import Remark
from cardtable._record import Player

RATE = 10  # messages a second, in the long run; any more are not even read
BURST = 30


class Phone:
    def __init__(self, channel: Channel, player: Player, clock: Clock) -> None:
        self.channel = channel
        self.player = player  # whom it follows from game to game
        self.seat: int | None = None  # None while they are not in the game
        self.hint: Hint = None
        self.refusal: Remark | None = None  # of its last command
        self.answered = 0
        self.finished = ""  # the file of a game that it does not have yet
        self._clock = clock
        self._heard = self._sent = self._beaten = clock()
        self._allowance: float = BURST
        self._serial = 0
        self._shown: tuple[object, ...] = ()
        self._text = ""

    @property
    def is_quiet(self) -> bool:
        return self.channel.is_closed or self._clock() - self._heard > QUIET_AFTER

    def may_speak(self) -> bool:
        """Count a message, and tell whether it is within what a phone may send."""
        now = self._clock()
        self._allowance = min(BURST, self._allowance + (now - self._heard) * RATE)
        self._heard = now
        if self._allowance < 1:
            return False
        self._allowance -= 1
        return True

    def show(self, deal: int, model: object) -> None:
        """Send what is new. A quiet phone will ask, so nothing piles up on the way to it."""
        shown = self.answered, deal, model, self.finished
        if shown != self._shown:
            self._shown, self._serial = shown, self._serial + 1
            self._text = messages.write(messages.Show(self._serial, *shown))
            if not self.is_quiet:
                self._send_show()

    def has_seen(self, digest: int) -> bool:
        """Tell whether it is up to date. If not, and nothing is on its way, send again."""
        if digest == messages.digest(self._text):
            return True
        if self._clock() - self._sent >= BEAT:
            self._send_show()
        return False

    def beat(self) -> None:
        if self._clock() - self._beaten >= BEAT:
            self._beaten = self._clock()
            self.channel.send(messages.write(messages.Beat(self._serial)))
            if self.is_quiet:
                self.channel.knock()

    def send_away(self) -> None:
        self.channel.send(messages.write(messages.Bye()))
        self.channel.close()

    def _send_show(self) -> None:
        self._sent = self._clock()
        self.channel.send(self._text)
