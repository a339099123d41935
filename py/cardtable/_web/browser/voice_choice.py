"""Chooses a voice from a browser's list, which may hold jokes and voices that are not there."""

import re
from collections.abc import Iterable
from typing import Protocol, TypeVar


class Listed(Protocol):
    """What a browser says of a voice."""

    name: str
    voiceURI: str  # noqa: N815
    lang: str
    localService: bool  # noqa: N815
    default: bool


V = TypeVar("V", bound=Listed)

# Apple's joke voices and oldest synthesizers, and eSpeak, none of which a child could follow.
# Safari and Firefox give an identifier. Chrome gives only the name.
_POOR_IDENTIFIER = r"speech\.synthesis\.voice\.(?!Alex$)[A-Z]|(?i:eloquence|espeak)|moz-tts:speechd"
_POOR_NAME = (
    "(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Good News|Hysterical|Jester"
    "|Organ|Pipe Organ|Superstar|Trinoids|Whisper|Wobble|Zarvox|Fred|Junior|Kathy|Ralph"
    r"|Eddy|Flo|Grandma|Grandpa|Jacques|Reed|Rocko|Sandy|Shelley)( \(.*)?"
)
# Chrome on a Mac translates the jokes' names, but not these, which are Apple's usual voices.
_KNOWN = r"(Samantha|Daniel|Karen|Moira|Rishi|Tessa)\b"
_BETTER = "(?i)enhanced|premium|natural"

# Firefox on Android has three-letter codes. A test holds that each of the app's languages is here.
TWO_LETTERS = {
    "ara": "ar",
    "deu": "de",
    "eng": "en",
    "fas": "fa",
    "fra": "fr",
    "hun": "hu",
    "ita": "it",
    "por": "pt",
    "rus": "ru",
    "spa": "es",
}


def best_voice(voices: Iterable[V], language: str, device_locale: str) -> V | None:
    """The voice that reads `language` best without a network, or None if none reads it well."""
    device_language, device_region = _language_and_region(device_locale)

    def is_good(voice: V) -> bool:
        return (
            voice.localService  # the others send the text to a server
            and _language_and_region(voice.lang)[0] == language
            and not re.search(_POOR_IDENTIFIER, voice.voiceURI)
            and not re.fullmatch(_POOR_NAME, voice.name)
            # Android lists languages that are not installed, and reads those in English.
            and (language in ("en", device_language) or not _is_from_android(voice))
        )

    def merit(voice: V) -> tuple[bool, ...]:
        region = _language_and_region(voice.lang)[1]
        is_better = bool(re.search(_BETTER, f"{voice.name} {voice.voiceURI}"))
        return (
            is_better or bool(re.match(_KNOWN, voice.name)),
            region == device_region,
            is_better,
            region in ("US", "GB"),  # the likeliest to be installed
            voice.default,  # last, since WebKit says so of every voice
        )

    return max(filter(is_good, voices), key=merit, default=None)


def _language_and_region(tag: str) -> tuple[str, str]:
    """Read `en-US`, and Android's `en_us`, `eng-US-f000` and `eng-USA-default`."""
    language, region, *_ = [*re.split("[-_]", tag), ""]
    return TWO_LETTERS.get(language, language), region[:2].upper()


def _is_from_android(voice: Listed) -> bool:
    """Tell by the spelling of its tag, since a tablet's browser may pose as a desktop's."""
    return "_" in voice.lang or voice.lang.partition("-")[0] in TWO_LETTERS
