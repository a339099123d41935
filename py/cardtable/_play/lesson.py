"""A guided first game: a short, whole game in which every move is laid down beforehand."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from cardtable._play.library import Library
from cardtable._play.save import Save
from cardtable._play.sitting import Sitting
from cardtable._play.storage import Memory, Storage
from cardtable._record import Player, Record, deal
from cardtable._rules.protocol import Deal
from cardtable._rules.refusal import N_, Cause, Refusal
from cardtable._rules.squelettos.cards import DECK

if TYPE_CHECKING:
    from cardtable._bots import Search


class Step(NamedTuple):
    move: str
    caption: str = ""  # what to say before it; empty leaves the last words standing


class Script(NamedTuple):
    deal: Deal
    steps: Sequence[Step]


def _deck_starting(top: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*top.split(), *map(str, DECK)]))


SCRIPTS: Mapping[str, Script] = {
    "marshal": Script(
        {"deck": ("star", "star", "drum", "drum", "owl", "cat", "bell", "kite", "moon", "moon")},
        (
            Step("star@0,0", N_("Tap the star, then the table.")),
            Step("cat@1,0", N_("Cards go side by side.")),
            Step("star@2,0", N_("Put the twin on the other end!")),
            Step("moon@0,0", N_("Twins on both ends win the whole line.")),
            Step("drum@1,0", N_("Two dots: there are two drums. You hold both!")),
            Step("bell@1,1"),
            Step("owl@1,2", N_("One dot: the owl has no twin. Use it to make the line longer.")),
            Step("kite@0,-1"),
            Step("drum@1,3", N_("Columns count too. Take it!")),
            Step("moon@-1,-1", N_("Whoever wins the most cards wins the game.")),
        ),
    ),
    "squelettos": Script(
        {
            "families": ("red", "blue"),
            "deck": _deck_starting(
                "2-red-purple 5-yellow-teal 9-blue-pink 3-red-teal 12-blue-orange "
                "2-yellow-green 10-red-green 8-red-teal 12-red-purple"
            ),
        },
        (
            Step("flip", N_("Tap the deck to flip a card.")),
            Step("keep:2-red-purple", N_("Keep the 2. Red is your family: an extra point!")),
            Step("flip", N_("Each card that you keep must be higher than the last.")),
            Step("keep:5-yellow-teal"),
            Step("flip", N_("Tap the deck to flip a card.")),
            Step("flip", N_("A 9 is a big jump. Flip again!")),
            Step("keep:3-red-teal", N_("3 comes right after 2: an extra point. Keep it!")),
            Step("flip", N_("Keeping a 12 closes your series.")),
            Step("keep:12-blue-orange"),
            Step("flip", N_("Tap the deck to flip a card.")),
            Step("flip", N_("This 2 is too low now. Flip again!")),
            Step("discard:2-yellow-green", N_("Same background twice: bust! Put a card out.")),
            Step("flip", N_("Tap the deck to flip a card.")),
            Step("keep:8-red-teal", N_("Higher, and red. Keep it!")),
            Step("flip", N_("Tap the deck to flip a card.")),
            Step("keep:12-red-purple", N_("Keep the 12 and count your points.")),
        ),
    ),
}


class OffScript(Cause):
    FOLLOW_THE_HAND = N_("Follow the pointing hand for now.")


class Lesson(Sitting):
    """It lives in a library of its own, so it is never among the saved games."""

    def __init__(self, game: str, pupil: str, teacher: str) -> None:
        self._script = SCRIPTS[game]
        players = [Player(pupil, token=0), Player(teacher, "easy")]
        record = replace(deal(game, players, {}), deal=self._script.deal).rewound(0)
        library = Library(Storage(Memory()))
        super().__init__(library, library.add(Save(record, frozenset({0, 1}), frozenset({0}))))

    @property
    def step(self) -> Step:
        return self._script.steps[len(self.record.moves)]

    @property
    def can_undo(self) -> bool:
        return False

    def play(self, move: str) -> None:
        self.record.play(move)  # the rules' own reason comes first
        if move != self.step.move:
            raise Refusal(OffScript.FOLLOW_THE_HAND)
        super().play(move)

    def computer_move(self) -> "Search[Record]":
        yield
        return self.record.play(self.step.move)
