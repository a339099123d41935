"""Holds an open game: it takes each command, and saves what follows before anyone sees it."""

from dataclasses import replace
from typing import Any

from cardtable._play.pictures import Translate
from cardtable._play.store.library import Library
from cardtable._play.store.save import Save
from cardtable._play.table import secrets
from cardtable._play.table.chores import Chore, next_chore
from cardtable._play.table.commands import Command
from cardtable._play.table.model import Model
from cardtable._play.table.modes import ORDINARY, Mode
from cardtable._play.table.present import present
from cardtable._play.table.sitting import NotNow, Sitting
from cardtable._play.table.step import step
from cardtable._record import GameFileError
from cardtable._rules.refusal import Refusal


class Dealer:
    def __init__(self, library: Library, save: Save, mode: Mode = ORDINARY) -> None:
        self.library = library
        self.sitting = Sitting(save, mode, uncovered=secrets.sole_person(save))

    @property
    def save(self) -> Save:
        return self.sitting.save

    def model(self, translate: Translate = str) -> Model[Any]:
        return present(self.sitting, translate)

    def chore(self, *, fast: bool = False) -> Chore | None:
        return next_chore(self.sitting, fast=fast)

    def send(self, command: Command) -> None:
        """Carry a command out, or raise a Refusal and change nothing."""
        self.adopt(step(self.sitting, command))

    def adopt(self, after: Sitting) -> None:
        """Go on from what a step has made of the sitting."""
        if (save := after.save) is not self.save:
            self.check_current()
            if save.record.moves != self.save.record.moves:
                save = replace(save, updated=self.library.now())
            # `check_current` may have moved the game out of a newer release's way.
            save = replace(save, save_id=self.save.save_id)
            after = after._replace(save=self.library.store(save))
        self.sitting = after

    def follow(self) -> bool:
        """Take on what another tab has saved of this game, and tell whether there was any."""
        sitting = self.sitting
        if not self.library.is_overtaken(self.save):
            return False
        try:
            theirs = self.library.load(self.save.save_id) or self.save
        except GameFileError:  # what we cannot read, we must not overwrite
            self.sitting = sitting._replace(save=self.library.add(self.save))
            return False
        theirs = replace(theirs, apart=self.save.apart)
        self.sitting = Sitting(theirs, sitting.mode, secrets.after_changing_hands(sitting, theirs))
        return True

    def check_current(self) -> None:
        """Refuse to act on a game that another tab has changed, and take that change on."""
        if self.follow():
            raise Refusal(NotNow.MOVED_ON)
