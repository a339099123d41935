"""What both sides of a pairing show: a code to be read, and the means to read the other's.

A camera can be refused, be busy, come late or be taken away. Then the screen says so and offers to
try again, and a code can always be copied and pasted instead.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from cardtable._play.app.core import Actions, App, Field
from cardtable._play.app.device import Device, Sent
from cardtable._play.protocol import Text
from cardtable._rules.refusal import N_, Cause, Refusal


class NoCamera(Cause):
    REFUSED = N_("Allow the camera in the settings, or paste the code.")
    MISSING = N_("No camera works here. Paste the code.")
    STOPPED = N_("The camera stopped. Is another app using it?")
    NO_READER = N_("That needs the internet, just this once.")


class Scanner:
    """The camera, for as long as it is wanted and the page is in view."""

    def __init__(self, device: Device, side: str, take: Callable[[str], object]) -> None:
        """`side` is "user" or "environment". `take` gets each code once, as it comes into view."""
        self.is_wanted = self.is_filming = self.is_mirrored = False
        self.failure: Cause | None = None
        self.on_answer: Callable[[], object] = lambda: None  # the camera is there, or is not
        self._device, self._side, self._take = device, side, take
        self._which, self._next = side, ""
        self._close: Callable[[], object] | None = None
        self._is_hidden = False
        self._last_code = ""

    @property
    def is_asking(self) -> bool:
        return self._close is not None and not self.is_filming

    @property
    def can_switch(self) -> bool:
        """Also while the next camera starts, or its button would lose the focus."""
        return self._close is not None and bool(self._next)

    def start(self) -> None:
        self.is_wanted = True
        if self._close is None and not self._is_hidden:
            self.failure, self._last_code = None, ""
            self._close = self._device.open_camera(self._which, self)

    def stop(self) -> None:
        self.is_wanted = False
        self._release()

    def switch(self) -> None:
        self._release()
        self._which = self._next
        self.start()

    def hide(self) -> None:
        self._is_hidden = True
        self._release()

    def show(self) -> None:
        was_hidden, self._is_hidden = self._is_hidden, False
        if was_hidden and self.is_wanted:
            self.start()

    # What the device calls.

    def opened(self, camera: str, facing: str, cameras: Sequence[str]) -> None:
        """Show the camera. Most laptops give no `facing`, and are mirrored like a front one."""
        self.is_filming, self.is_mirrored = True, facing != "environment"
        at = cameras.index(camera) if camera in cameras else 0
        self._next = cameras[(at + 1) % len(cameras)] if cameras[1:] else ""
        self.on_answer()

    def saw(self, codes: Sequence[str]) -> None:
        if self._last_code not in codes:
            self._last_code = codes[0]
            self._take(codes[0])

    def failed(self, cause: Cause) -> None:
        self._release()
        self.failure = cause
        self._which, self._next = self._side, ""  # the chosen camera may be gone for good
        self.on_answer()

    def _release(self) -> None:
        if self._close:
            self._close()
        self._close, self.is_filming = None, False


class CodeView(NamedTuple):
    text: str | None = None  # None while it is being made
    picture: str | None = None
    is_spelled_out: bool = False  # it could not be drawn, or not be copied

    @property
    def is_drawing(self) -> bool:
        return not (self.picture or self.is_spelled_out)


class ReaderView(NamedTuple):
    has_picture: bool
    is_mirrored: bool
    failure: Text | None


class PairingView(NamedTuple):
    step: Text | None
    problem: Text | None
    code: CodeView | None
    reader: ReaderView | None


class Pairing:
    """The part of a panel that the template `pairing` draws."""

    def __init__(self, app: App, side: str, take: Callable[[str], object]) -> None:
        """`take` gets each code that is scanned or pasted, and may raise a Refusal."""
        self.scanner = Scanner(app.device, side, self.offer)
        self.step: Text | None = None
        self.problem: Text | None = None
        self.code: CodeView | None = None
        self._app, self._take = app, take

    def view(self) -> PairingView:
        scanner = self.scanner
        failure = Text(scanner.failure.value) if scanner.failure else None
        reader = ReaderView(scanner.is_filming or scanner.can_switch, scanner.is_mirrored, failure)
        # Where the only step is to scan, and no camera can, the failure says what to do instead.
        step = None if failure and not self.code else self.step
        return PairingView(step, self.problem, self.code, reader if scanner.is_wanted else None)

    def actions(self) -> Actions:
        scanner, text = self.scanner, self.code and self.code.text
        return {
            "copy-code": partial(self._copy, text) if text else None,
            "pairing-text": Field(self.offer) if scanner.is_wanted else None,
            "camera-again": scanner.start if scanner.is_wanted and scanner.failure else None,
            "switch-camera": scanner.switch if scanner.can_switch else None,
        }

    def begin(self, step: Text | None, code: CodeView | None, problem: Cause | None = None) -> None:
        self.step, self.code = step, code
        self.problem = Text(problem.value) if problem else None

    def show_code(self, text: str) -> None:
        self.code = CodeView(text)

        def drawn(picture: str | None) -> None:
            if self.code and self.code.text == text:
                is_spelled_out = self.code.is_spelled_out or not picture
                self.code = CodeView(text, picture, is_spelled_out)

        self._app.device.draw_qr(text, drawn)

    def offer(self, text: str) -> None:
        """Take a code that has come in any way, and say what is wrong with it, if anything."""
        if not text.strip():
            return
        self.problem = None
        try:
            self._take(text)
        except Refusal as refusal:
            self.problem = self._app.explain(refusal)

    def _copy(self, text: str) -> None:
        def copied(sent: Sent) -> None:
            if self.code is None or self.code.text != text:
                return
            if sent is Sent.DONE:
                self.step = Text(N_("Copied. Paste it on the other device."))
            else:
                self.code = self.code._replace(is_spelled_out=True)

        self._app.device.copy(text, copied)
