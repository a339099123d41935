"""The saved games as a screen may handle them: by their ids and summaries, never opened."""

import time
from dataclasses import replace

from cardtable._play.store.backup import bring_back, write_backups
from cardtable._play.store.library import Library
from cardtable._play.store.sending import TextFile, game_file
from cardtable._play.store.summary import Summary, Unreadable
from cardtable._record import GameFileError, new_id


class Shelf:
    def __init__(self, library: Library) -> None:
        self._library = library
        self.deleted: dict[str, str] = {}  # the way back, for as long as this shelf lasts

    def entries(self) -> list[Summary | Unreadable]:
        return self._library.entries()

    def latest(self) -> Summary | None:
        return self._library.catalogue.latest()

    def delete(self, save_id: str) -> None:
        if (text := self._library.text(save_id)) is not None:  # or another tab was first
            self.deleted[save_id] = text
            self._library.delete(save_id)

    def bring_back(self, save_id: str) -> None:
        bring_back(self._library, save_id, self.deleted.pop(save_id))

    def backups(self) -> list[TextFile]:
        stem = f"cardtable-backup-{time.strftime('%Y-%m-%d')}"
        texts = enumerate(write_backups(self._library), start=1)
        return [
            TextFile(f"{stem}-{number}" if number > 1 else stem, text) for number, text in texts
        ]

    def export(self, save_id: str) -> TextFile | None:
        """Give a game's file, which counts as sending it; or an unreadable save, as it is."""
        try:
            save = self._library.load(save_id)
        except GameFileError:
            return TextFile(f"cardtable-save-{new_id()}", self._library.text(save_id) or "")
        if save is None:
            return None
        if save.is_by_message and save.sealed < len(save.record.moves):
            self._library.store(replace(save, sealed=len(save.record.moves)))
        return game_file(save.record)
