"""The games on this device, a page at a time, and the recently deleted ones."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from cardtable._play.app import routes
from cardtable._play.app.core import Actions, App, Choice, FixedPanel, Handler, Screen, Upload
from cardtable._play.app.device import Sent
from cardtable._play.app.inbox import Inbox
from cardtable._play.games import GAMES
from cardtable._play.pictures import names, pictures
from cardtable._play.protocol import Text, counted
from cardtable._play.store.arrivals import bring_back
from cardtable._play.store.library import place_in_list
from cardtable._play.store.save import Entry, Summary, Unreadable
from cardtable._play.store.sending import TextFile, game_file
from cardtable._rules.refusal import N_

PAGE = 12  # games

_HEADINGS = {
    "unfinished": N_("Unfinished"),
    # Translators: a heading over saved games, as are "Unfinished" and "Finished".
    "unreadable": N_("Cannot be opened"),
    "finished": N_("Finished"),
}


class Note(NamedTuple):
    icon: str
    text: Text


class Row(NamedTuple):
    save_id: str
    state: Text  # whose turn it is, who has won, or why it cannot be opened
    title: Text | None = None
    pictures: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    updated: int = 0
    notes: tuple[Note, ...] = ()
    is_deleted: bool = False


class Part(NamedTuple):
    kind: str
    heading: Text
    rows: tuple[Row, ...]


class Pages(NamedTuple):
    number: int  # from 1
    last: int


class GamesView(NamedTuple):
    parts: tuple[Part, ...]
    pages: Pages | None


class DeletedView(NamedTuple):
    rows: tuple[Row, ...]
    pages: Pages | None


class QuestionView(NamedTuple):
    question: Text


def screen_for(app: App, route: routes.Games | routes.DeletedGames) -> Screen:
    return (GamesScreen if isinstance(route, routes.Games) else DeletedScreen)(app, route)


class _List(Screen):
    """What the two lists share: their pages and their rows."""

    _page = 0

    def entries(self) -> Sequence[Entry]:
        raise NotImplementedError

    def page(self) -> tuple[Sequence[Entry], Pages | None]:
        entries = self.entries()
        last = max(0, len(entries) - 1) // PAGE
        page = min(self._page, last)
        return entries[page * PAGE :][:PAGE], Pages(page + 1, last + 1) if last else None

    def page_actions(self, pages: Pages | None) -> Actions:
        number, last = pages or (1, 1)
        return {
            "previous": partial(setattr, self, "_page", number - 2) if number > 1 else None,
            "next": partial(setattr, self, "_page", number) if number < last else None,
        }

    def row(self, entry: Entry, *notes: Note) -> Row:
        if isinstance(entry, Unreadable):
            newer = N_("To open this game, update the app.")
            why = newer if entry.is_newer else N_("This game cannot be opened.")
            return Row(entry.save_id, Text(why), notes=notes)
        called = tuple(names(entry.players, self.app.words.translate))
        if entry.to_move is None:
            winners = tuple(called[seat] for seat in entry.winners())
            state = Text(N_("Won by {names}"), {"names": winners})
        else:
            state = Text(N_("{name}’s turn"), {"name": called[entry.to_move]})
        if entry.is_counted:
            # Translators: this game was played with paper cards, and only counted here.
            notes = (Note("cards", Text(N_("Real cards"))), *notes)
        title, faces = Text(GAMES[entry.game].title), tuple(pictures(entry.players))
        return Row(entry.save_id, state, title, faces, called, entry.updated, notes)


class GamesScreen(_List):
    template = "games"
    _just_deleted: Entry | None = None  # it keeps its place, with a way to undo that

    def entries(self) -> Sequence[Entry]:
        entries = self.app.library.entries()
        if self._just_deleted is None:
            return entries
        return sorted([*entries, self._just_deleted], key=place_in_list)

    def view(self) -> GamesView:
        shown, pages = self.page()
        games = [entry for entry in self.app.library.entries() if isinstance(entry, Summary)]

        def row(entry: Entry) -> Row:
            notes = _notes(entry, games) if isinstance(entry, Summary) else []
            return self.row(entry, *notes)._replace(is_deleted=entry is self._just_deleted)

        parts = (
            Part(kind, Text(_HEADINGS[kind]), tuple(map(row, entries)))
            for kind, entries in groupby(shown, key=_kind)
        )
        return GamesView(tuple(parts), pages)

    def actions(self) -> Actions:
        app, (shown, pages) = self.app, self.page()
        live = {entry.save_id: entry for entry in shown if entry is not self._just_deleted}
        games = {save_id: each for save_id, each in live.items() if isinstance(each, Summary)}
        deleted = [entry.save_id for entry in shown if entry is self._just_deleted]
        return {
            **self.page_actions(pages),
            "bring-in": self._offer_ways_in,
            "continue": Choice(games, lambda save_id: self._open(games[save_id])),
            "more": Choice(live, lambda save_id: self._offer_more(live[save_id])),
            "bring-back": Choice(deleted, self._bring_back),
            "deleted": app.to(routes.DeletedGames()) if app.library.has_deleted() else None,
        }

    def refresh(self) -> None:
        """Drop the deleted game's row if another tab has brought it back or erased it."""
        if entry := self._just_deleted:
            deleted = [each.entry.save_id for each in self.app.library.deleted()]
            if entry.save_id not in deleted or self.app.library.summary(entry.save_id):
                self._just_deleted = None

    def _open(self, game: Summary) -> None:
        self.app.go((routes.Count if game.is_counted else routes.Game)(game.save_id))

    def _offer_ways_in(self) -> None:
        app, inbox = self.app, self.app.service(Inbox)
        ways: Actions = {
            "import": Upload(inbox.open_files),
            "paste": inbox.paste,
            "scan": app.to(routes.Join()),
        }
        app.open(FixedPanel("bring-in-dialog", None, ways))

    def _offer_more(self, entry: Entry) -> None:
        junk = [each for each in self.app.library.entries() if _is_junk(each)]
        is_counted = isinstance(entry, Summary) and entry.is_counted
        actions: dict[str, Handler | None] = {
            "download": None if is_counted else partial(self._download, entry.save_id),
            "delete": partial(self._delete, entry),
            "delete-junk": partial(self._delete, *junk) if _is_junk(entry) and junk[1:] else None,
        }
        self.app.open(FixedPanel("saved-game-dialog", self.row(entry), actions))

    def _download(self, save_id: str) -> None:
        """Give a game's file, which counts as sending it; or an unreadable save, as it is."""
        app, library = self.app, self.app.library
        save = library.load_if_readable(save_id)

        def done(sent: Sent) -> None:
            is_current = save and library.text(save_id) and not library.is_overtaken(save)
            if sent is Sent.DONE and save and is_current and save.is_by_message:
                library.store(save.as_sent())

        app.close()
        if save:
            app.device.save_files([game_file(save.record)], done)
        elif (text := library.text(save_id)) is not None:
            app.device.save_files([TextFile(f"cardtable-save-{library.new_id()}", text)], done)

    def _delete(self, *entries: Entry) -> None:
        for entry in entries:
            self.app.library.delete(entry.save_id)
        self._just_deleted = None if entries[1:] else entries[0]
        self.app.close()
        self.app.refresh()

    def _bring_back(self, save_id: str) -> None:
        self._just_deleted = None
        bring_back(self.app.library, save_id)


class DeletedScreen(_List):
    template = "deleted-games"
    back = routes.Games()

    def entries(self) -> Sequence[Entry]:
        return [each.entry for each in self.app.library.deleted()]

    def view(self) -> DeletedView:
        shown, pages = self.page()
        days = {each.entry.save_id: each.days_left for each in self.app.library.deleted()}

        def row(entry: Entry) -> Row:
            left = days[entry.save_id]
            kept = counted("Kept for {count} more day", "Kept for {count} more days", left)
            return self.row(entry, Note("clock", kept))

        return DeletedView(tuple(map(row, shown)), pages)

    def actions(self) -> Actions:
        shown, pages = self.page()
        return {
            **self.page_actions(pages),
            "bring-back": Choice([entry.save_id for entry in shown], self._bring_back),
            "empty": self._ask_to_empty if shown else None,
        }

    def _bring_back(self, save_id: str) -> None:
        bring_back(self.app.library, save_id)
        if not self.entries():
            self.app.back()

    def _ask_to_empty(self) -> None:
        app, doomed = self.app, self.entries()  # not what another tab deletes meanwhile

        def empty() -> None:
            for entry in doomed:
                app.library.forget(entry.save_id)
            app.go(routes.Games())

        question = counted(
            "{count} game will be gone for good.",
            "{count} games will be gone for good.",
            len(doomed),
        )
        app.open(FixedPanel("empty-dialog", QuestionView(question), {"empty-for-good": empty}))


def _kind(entry: Entry) -> str:
    if isinstance(entry, Unreadable):
        return "unreadable"
    return "finished" if entry.to_move is None else "unfinished"


def _is_junk(entry: Entry) -> bool:
    """Tell whether a save is damaged, rather than from a newer release."""
    return isinstance(entry, Unreadable) and not entry.is_newer


def _notes(game: Summary, games: Sequence[Summary]) -> list[Note]:
    notes = [Note("send", Text(N_("Not sent yet")))] if game.is_unsent else []
    copies = sorted((each for each in games if each.id == game.id), key=lambda each: -each.updated)
    if game in copies and copies[1:]:
        details = {"number": copies.index(game) + 1, "copies": len(copies), "move": game.move_count}
        notes.append(
            # Translators: a noun: one of several versions of a saved game.
            Note("fork", Text(N_("Copy {number} of {copies}, after move {move}"), details))
        )
    return notes
