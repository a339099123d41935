"""Devices, tabs and known games for the tests of the play layer."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest

from cardtable._bots import finish
from cardtable._play.library import Library
from cardtable._play.save import Save
from cardtable._play.sitting import Phase, Sitting
from cardtable._play.storage import Memory, Storage
from cardtable._record import Player, deal
from cardtable._rules.refusal import Refusal


class Device(Memory):
    """Like localStorage when it is full, it still takes a text that needs no more room."""

    full = False
    blocked = False

    def get(self, key):
        self._check(self.blocked)
        return super().get(key)

    def set(self, key, text):
        self._check(self.blocked or (self.full and len(text) > len(self.texts.get(key, ""))))
        super().set(key, text)

    def remove(self, key):
        self._check(self.blocked)
        super().remove(key)

    def keys(self):
        self._check(self.blocked)
        return super().keys()

    def _check(self, refuses):
        if refuses:
            raise OSError


_clock = count(1_700_000_000_000)


def tab(device=None):
    return Library(Storage(device or Device()), _clock.__next__)


def dealt(game="marshal", players="Ann Bob", moves=0, seed=1):
    """`players` are names; one that is the name of a level is a computer."""
    levels = ("easy", "medium", "hard")
    seated = [Player(name, name if name in levels else None) for name in players.split()]
    deck = "short" if game == "marshal" else "full"
    return advanced(deal(game, seated, {}, deck=deck, rng=Random(seed)), moves)


def advanced(record, moves=1000, pick=-1):
    for _ in range(moves):
        if record.position.to_move is None:
            break
        record = record.play(record.position.legal_moves()[pick])
    return record


def saved(record, seats=None, **choices):
    everyone = range(len(record.players))
    save = Save(record, frozenset(everyone if seats is None else seats), seen=len(record.moves))
    return replace(save, **choices)


def sit(record, seats=None, library=None):
    library = library or tab()
    return Sitting(library, library.add(saved(record, seats)))


def reopened(sitting, device):
    """The same game in a new tab."""
    library = tab(device)
    return Sitting(library, library.load(sitting.save.slot))


def lift(sitting):
    while sitting.phase in (Phase.CATCHING_UP, Phase.CURTAIN, Phase.FIRST_LOOK):
        sitting.reveal()


def move(sitting, pick=-1):
    """Make the next move, whether a person's or a computer's."""
    lift(sitting)
    if sitting.phase is Phase.COMPUTER:
        sitting.accept(finish(sitting.computer_move()))
    else:
        sitting.play(sitting.record.position.legal_moves()[pick])


def secrets_in(view):
    """The seats whose hand or family a view shows."""
    secrets = view.hands if hasattr(view, "hands") else view.families
    return {seat for seat, secret in enumerate(secrets) if secret}


def games_in(library):
    return sorted(library.load(summary.slot).record.moves for summary in library.summaries())


def cause_of(action, *arguments):
    with pytest.raises(Refusal) as refusal:
        action(*arguments)
    return refusal.value.cause
