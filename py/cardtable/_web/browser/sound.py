"""A few soft notes, made on the spot, so that there is nothing to download."""

from collections.abc import Callable
from enum import Enum

import js

from cardtable._web.browser.tasks import Tasks, ignore_if_refused

_VOLUME = 0.07
_NOTE = 0.09  # seconds from one note to the next
_RING = 0.25
_BUZZ = 120  # milliseconds


class Tune(Enum):
    """Pitches in hertz."""

    LAY = (294,)
    FLIP = (440,)
    KEEP = (523, 659)
    CAPTURE = (523, 659, 784, 1047)
    LONG_CAPTURE = (523, 659, 784, 1047, 1319, 1568)
    BUST = (330, 262, 196)
    PUT_OUT = (196,)
    YOUR_TURN = (784, 1047)
    COUNT = (880,)
    WIN = (523, 659, 784, 1047, 784, 1047, 1319)


class Speaker:
    def __init__(self, is_on: Callable[[], bool]) -> None:
        self._is_on = is_on
        self._tasks = Tasks()
        self._audio: js.AudioContext | None = None

    def play(self, tune: Tune) -> None:
        self._tasks.later("tune", 0.05, lambda: self._sound(tune))  # the picture comes first

    def get_ready(self) -> None:
        """Opening the audio device takes long enough to make the first move stutter."""
        self._tasks.later("ready", 0.05, self._device)

    def _device(self) -> "js.AudioContext | None":
        if not (_has_been_tapped() and self._is_on() and hasattr(js, "AudioContext")):
            return None
        self._audio = self._audio or js.AudioContext.new()
        return self._audio

    def _sound(self, tune: Tune) -> None:
        if (audio := self._device()) is None:
            return
        if audio.state != "running":
            ignore_if_refused(audio.resume())
        for index, pitch in enumerate(tune.value):
            start = audio.currentTime + index * _NOTE
            tone, loudness = audio.createOscillator(), audio.createGain()
            tone.type = "triangle"
            tone.frequency.value = pitch
            loudness.gain.setValueAtTime(0.001, start)
            loudness.gain.exponentialRampToValueAtTime(_VOLUME, start + 0.01)
            loudness.gain.exponentialRampToValueAtTime(0.001, start + _RING)
            tone.connect(loudness).connect(audio.destination)
            tone.start(start)
            tone.stop(start + _RING)


def buzz() -> None:
    if _has_been_tapped() and hasattr(js.navigator, "vibrate"):
        js.navigator.vibrate(_BUZZ)


def _has_been_tapped() -> bool:
    """Before the first tap a browser would refuse, and complain."""
    return not hasattr(js.navigator, "userActivation") or js.navigator.userActivation.hasBeenActive
