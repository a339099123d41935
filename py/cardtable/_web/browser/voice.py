"""Reading aloud, with the device's own voices only: the others send the text to a server."""

from collections.abc import Callable

import js

from cardtable._web.browser.dom import speech

_RATE = 0.9  # a little slowly, for a child


class Voice:
    def __init__(self, is_on: Callable[[], bool]) -> None:
        self._is_on = is_on
        self._has_spoken = False
        _local_voice()  # a browser only starts to list its voices when it is first asked

    def say(self, text: str) -> None:
        """Say this in place of whatever was being said."""
        self.hush()
        if text and self._is_on() and (voice := _local_voice()) is not None:
            utterance = js.SpeechSynthesisUtterance.new(text)
            utterance.voice, utterance.lang, utterance.rate = voice, voice.lang, _RATE
            js.speechSynthesis.speak(utterance)
            self._has_spoken = True

    def hush(self) -> None:
        if self._has_spoken:
            js.speechSynthesis.cancel()
            self._has_spoken = False


def has_voice() -> bool:
    return _local_voice() is not None


def _local_voice() -> "js.SpeechSynthesisVoice | None":
    voices = js.speechSynthesis.getVoices() if hasattr(js, "speechSynthesis") else ()
    # Android writes "en_GB" where others write "en-GB".
    fitting = (it for it in voices if it.lang.replace("_", "-").split("-")[0] == speech.language)
    local = [voice for voice in fitting if voice.localService]
    return next((voice for voice in local if voice.default), local[0] if local else None)
