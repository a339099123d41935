"""The guided first game."""

from cardtable._play.protocol import Script, ScriptedMove
from cardtable._rules.refusal import N_
from cardtable._rules.squelettos.cards import DECK


def _deck_starting(top: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*top.split(), *map(str, DECK)]))


LESSON = Script(
    {
        "families": ("red", "blue"),
        "deck": _deck_starting(
            "2-red-purple 5-yellow-teal 9-blue-pink 3-red-teal 12-blue-orange "
            "2-yellow-green 10-red-green 8-red-teal 12-red-purple"
        ),
    },
    (
        ScriptedMove("flip", N_("Tap the deck to flip a card.")),
        ScriptedMove("keep:2-red-purple", N_("Keep the 2. Red is your family: an extra point!")),
        ScriptedMove("flip", N_("Each card that you keep must be higher than the last.")),
        ScriptedMove("keep:5-yellow-teal"),
        ScriptedMove("flip", N_("Tap the deck to flip a card.")),
        ScriptedMove("flip", N_("A 9 is a big jump. Flip again!")),
        ScriptedMove("keep:3-red-teal", N_("3 comes right after 2: an extra point. Keep it!")),
        ScriptedMove("flip", N_("Keeping a 12 closes your series.")),
        ScriptedMove("keep:12-blue-orange"),
        ScriptedMove("flip", N_("Tap the deck to flip a card.")),
        ScriptedMove("flip", N_("This 2 is too low now. Flip again!")),
        ScriptedMove("discard:2-yellow-green", N_("Same background twice: bust! Put a card out.")),
        ScriptedMove("flip", N_("Tap the deck to flip a card.")),
        ScriptedMove("keep:8-red-teal", N_("Higher, and red. Keep it!")),
        ScriptedMove("flip", N_("Tap the deck to flip a card.")),
        ScriptedMove("keep:12-red-purple", N_("Keep the 12 and count your points.")),
    ),
)
