"""Looking after what is stored: backups, restoring, and what is said when room runs out."""

import time
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, TypeVar

from cardtable._play.app import routes
from cardtable._play.app.core import FixedPanel, Handler, Panel, Service
from cardtable._play.app.device import Sent
from cardtable._play.family.roster import PEOPLE
from cardtable._play.protocol import Job, Text, counted
from cardtable._play.store import backup
from cardtable._play.store.backup import Backup, Restoration, Restored
from cardtable._play.store.documents import EVENINGS, SEEN_DEALS, Document
from cardtable._play.store.library import Crowding
from cardtable._rules.refusal import N_

if TYPE_CHECKING:
    from cardtable._play.path.progress import Progress

T = TypeVar("T")
ProgressDocument: TypeAlias = "Document[Mapping[str, Progress]]"

_CAUSES = {
    # Translators: "it" is this device's storage.
    Crowding.OLD_GAMES: N_("Old games fill it. Clearing them keeps the records."),
    # Translators: "it" is this device's storage.
    Crowding.GAMES: N_("Games fill it. Delete some, and empty “Recently deleted”."),
    # Translators: "it" is this device's storage.
    Crowding.OTHER_APPS: N_("Other pages of this website fill it."),
    # Translators: "it" is saving games on this device.
    Crowding.BLOCKED: N_("The browser’s settings do not allow it."),
}
_OTHER_GAMES = {
    Restored.CONTINUED: N_("Games brought up to date: {count}."),
    Restored.ALREADY_HERE: N_("Games already here: {count}."),
    Restored.NO_ROOM: N_("Left out, no room: {count}."),
    # Translators: of the games in a backup, as are its neighbours.
    Restored.NEWER: N_("Kept for a newer version: {count}."),
    Restored.JUNK: N_("Kept, but not readable: {count}."),
}


def all_documents(progress: ProgressDocument) -> tuple[Document[Any], ...]:
    """Return the documents that a restore merges with those on this device."""
    return EVENINGS, PEOPLE, progress, SEEN_DEALS


def stars_in(progress: Mapping[str, "Progress"]) -> set[tuple[str, str, int]]:
    """Return every star, as the id of whoever earned it, its game and station, and its number."""
    return {
        (who, f"{game}/{station}", number)
        for key, path in progress.items()
        for who, _slash, game in [key.partition("/")]
        for station, count in path.stars.items()
        for number in range(count)
    }


class RoomView(NamedTuple):
    cause: Text


class ProgressView(NamedTuple):
    share: float


class Upkeep(Service):
    """Makes and restores backups, clears old games, and gives the notices about storage."""

    # Set by the router. The path's code is in the second bundle, so home cannot import it.
    load_progress: Callable[[], ProgressDocument]

    _has_read_games = False
    _has_left_home = False
    _is_short_of_room = False
    _warns_of_room = True
    _suggests_backup = False
    _is_clearing = False
    _crowding: Crowding | None = None  # finding it out reads every key
    _waiting: Sequence[Backup] = ()  # to be restored
    _with_junk: Restoration | None = None
    _share = 0.0  # that is done, of restoring or clearing

    @property
    def holds_update(self) -> bool:
        return bool(self._waiting or self._is_clearing or self.app.library.unsaved)

    def notices(self) -> Iterator[Panel]:
        library = self.app.library
        if library.unsaved:
            yield self._room_notice("unsaved-notice", rescue=self.back_up)
        if self._waiting or self._is_clearing:
            template = "restoring-notice" if self._waiting else "clearing-notice"
            yield FixedPanel(template, ProgressView(round(self._share, 2)))
        elif self._is_short_of_room and not library.unsaved:
            yield self._room_notice("room-notice", dismiss=self._accept_little_room)
        elif self._suggests_backup:
            yield FixedPanel("backup-notice", None, {"back-up-now": self.back_up})
        if library.documents.has_put_aside:
            forget = partial(setattr, library.documents, "has_put_aside", False)
            yield FixedPanel("aside-notice", None, {"dismiss": forget})
        if self._with_junk:
            yield FixedPanel("junk-notice", None, {"remove-junk": self._remove_junk})

    def jobs(self) -> Iterator[Job[Handler]]:
        library = self.app.library
        if self._waiting:
            yield Job("restore", self._restore_waiting()).then(self._report)
        elif self._is_clearing:
            yield Job("clear", self._with_progress(library.clear_old_games())).then(self._cleared)
        elif not self._has_read_games and self.app.screen.session is None:
            yield Job("read", library.read_ahead()).then(self._games_read)

    def screen_changed(self) -> None:
        if not self._has_left_home:
            self._has_left_home = True
            self._tidy_documents()
        self._suggests_backup = False
        self._advise()

    def refresh(self) -> None:
        self.app.library.storage.retry()
        self._tidy_documents()
        self._advise()

    # Advice

    def _games_read(self, _nothing: None) -> None:
        self._has_read_games = True
        self.app.library.forget_old()
        self._advise()

    def _tidy_documents(self) -> None:
        if self._has_left_home:
            self.app.library.documents.tidy(all_documents(self.load_progress()))

    def _advise(self) -> None:
        """At home, warn of a lack of room, or else suggest a backup if one is due."""
        app, library = self.app, self.app.library
        self._crowding, self._is_short_of_room = None, False
        if not (self._has_read_games and app.screen.route == routes.Home()):
            return
        if self._warns_of_room and library.is_short_of_room():
            self._is_short_of_room = self._cause() is not Crowding.BLOCKED
        elif app.device.may_lose_storage and backup.is_reminder_due(library):
            self._suggests_backup = True
            backup.put_off_reminder(library)

    # Room

    def _cause(self) -> Crowding:
        self._crowding = self._crowding or self.app.library.crowding()
        return self._crowding

    def _room_notice(self, template: str, **actions: Handler) -> Panel:
        can_clear = self._cause() is Crowding.OLD_GAMES and not self._is_clearing
        view = RoomView(Text(_CAUSES[self._cause()]))
        return FixedPanel(
            template, view, {"clear-old": self._clear if can_clear else None} | actions
        )

    def _accept_little_room(self) -> None:
        self._warns_of_room = self._is_short_of_room = False

    def _clear(self) -> None:
        self._is_clearing, self._share = True, 0

    def _cleared(self, count: int) -> None:
        self._is_clearing = False
        self.app.refresh()
        self.app.tell(
            counted("{count} old game is cleared.", "{count} old games are cleared.", count)
        )

    def _with_progress(self, work: Generator[float, None, T]) -> Generator[None, None, T]:
        while True:
            try:
                self._share = next(work)
            except StopIteration as done:
                result: T = done.value
                return result
            yield

    # Backups

    def back_up(self) -> None:
        app = self.app

        def report(sent: Sent) -> None:
            if sent is Sent.DONE:
                self._suggests_backup = False
                backup.put_off_reminder(app.library)
                app.close()
                app.tell(Text(N_("The backup is saved.")))
            elif sent is Sent.FAILED:
                app.close()
                app.tell(Text(N_("The backup could not be saved.")), error=True)

        day = time.strftime("%Y-%m-%d", time.localtime(app.device.now() // 1000))
        app.device.save_files(backup.back_up(app.library, day), report)

    def restore(self, content: bytes | str) -> bool:
        """Begin to restore a backup. Return False if this is not one."""
        if (found := backup.read_backup(content)) is None:
            return False
        if not self._waiting:
            self._share, self._with_junk = 0, None
        self._waiting = [*self._waiting, found]
        self.app.close()
        self.app.tell()
        return True

    def _restore_waiting(self) -> Generator[None, None, "_Report"]:
        """Restore the waiting backups, and any that come meanwhile. Return one report for all."""
        library, people, progress = self.app.library, self.app.people, self.load_progress()
        yield from library.read_ahead()
        people.meet_everyone()
        known, stars = set(people.roster().entries), stars_in(library.documents.get(progress))
        language = library.settings.language
        restoration, done = Restoration(library, all_documents(progress)), 0
        while done < len(self._waiting):
            yield from self._with_progress(restoration.take(self._waiting[done]))
            done += 1
        people.meet_everyone()
        # Someone who was here under another of their ids is not new, and nor are those stars.
        new_people = sum(known.isdisjoint(people.ids_of(each.id)) for each in people.everyone())
        before, after = (
            {(people.ids_of(who)[0], *star) for who, *star in each}
            for each in (stars, stars_in(library.documents.get(progress)))
        )
        return _Report(done, restoration, new_people, len(after - before), language)

    def _report(self, report: "_Report") -> None:
        app, counts = self.app, report.restoration.counts
        self._waiting = self._waiting[report.backups :]
        self._with_junk = report.restoration if counts[Restored.JUNK] else None
        app.refresh()
        app.tell(*report.sentences(), error=bool(counts[Restored.NO_ROOM]))
        # A backup's language holds where none was chosen. In mid-game, it waits for the next start.
        language = app.settings.language
        is_new = language != report.language_before and language in app.device.languages
        if is_new and app.screen.session is None:
            app.device.switch_language(language, lambda _loaded: None)

    def _remove_junk(self) -> None:
        if self._with_junk:
            self._with_junk.remove_junk()
        self._with_junk = None
        self.app.refresh()


class _Report(NamedTuple):
    backups: int
    restoration: Restoration
    new_people: int
    new_stars: int
    language_before: str

    def sentences(self) -> Iterator[Text]:
        games = self.restoration.counts
        if not games[Restored.NO_ROOM]:
            yield Text(N_("The backup is restored."))
        counts = {
            N_("New games: {count}."): games[Restored.ADDED],
            N_("New people: {count}."): self.new_people,
            N_("New stars: {count}."): self.new_stars,
            **{text: games[kind] for kind, text in _OTHER_GAMES.items()},
        }
        yield from (Text(text, {"count": count}) for text, count in counts.items() if count > 0)
