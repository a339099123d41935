"""A device with its people and records, and results to put on it."""

from dataclasses import replace

from devices import Device, advanced, dealt, saved, tab

from cardtable._play.app.upkeep import all_documents
from cardtable._play.family.people import People
from cardtable._play.family.setup import Setup
from cardtable._play.family.stats import Scorebook
from cardtable._play.path.progress import PROGRESS
from cardtable._play.store.backup import Restoration, back_up, read_backup
from cardtable._play.store.documents import Settings
from cardtable._play.store.library import CLEARED
from cardtable._play.store.save import write_result
from cardtable._record import Player, new_id

DOCUMENTS = all_documents(PROGRESS)

_ENDED = saved(advanced(dealt())).summary()


class Household:
    def __init__(self, device=None):
        self.device = device or Device()
        self.library = tab(self.device)
        self.settings, self.people = Settings(self.library.storage), People(self.library)
        self.scorebook = Scorebook(self.library, self.people)

    def names(self):
        self.people.meet_everyone()
        names = self.people.names()
        return [names[person.id] for person in self.people.everyone()]

    def id_of(self, name):
        self.people.meet_everyone()
        return {shown: who for who, shown in self.people.names().items()}[name]

    def add(self, *names):
        for name in names:
            self.people.rename(self.people.add().id, name)
        return self

    def restore(self, other):
        """Take in a backup of another device, as the app does."""
        [file] = back_up(other.library, "today")
        for _share in Restoration(self.library, DOCUMENTS).take(read_backup(file.text)):
            pass
        self.people.meet_everyone()

    def setup(self, game="marshal"):
        return Setup(game, self.scorebook)

    def standing(self, name, game="marshal"):
        return self.scorebook.stats().standings(self.id_of(name)).get(game)

    def finish(self, scores, players="Ann easy", **changes):
        """Store a result that need not be played for, as the summary of a cleared game."""
        seated = dealt(players=players).players if isinstance(players, str) else players
        usual = {"id": new_id(), "updated": self.library.now(), "head_start": (0,) * len(scores)}
        summary = replace(_ENDED, players=seated, scores=scores, deck_size=54, **usual | changes)
        self.library.storage.set(CLEARED + new_id(), write_result(summary))
        return summary.id

    def play(self, record, **choices):
        return self.library.add(saved(advanced(record), **choices))


def ann(**entries):
    return Player("Ann", **entries)


BOB, EASY = Player("Bob"), Player("Beep", "easy")
