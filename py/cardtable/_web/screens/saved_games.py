"""The list of saved games on the home screen."""

from typing import TYPE_CHECKING

from cardtable._play.library import Unreadable
from cardtable._play.save import Summary
from cardtable._play.sitting import Sitting
from cardtable._record import GameFileError, new_id
from cardtable._web.dom import Element, clone, control, data, find, focus, mark, slot
from cardtable._web.games import GAMES
from cardtable._web.players import picture, pictures
from cardtable._web.words import _, date, listed

if TYPE_CHECKING:
    from cardtable._web.app import App

_FIRST_PAGE = 6
_NEXT_PAGE = 30


class SavedGames:
    def __init__(self, app: "App", root: Element) -> None:
        self._app = app
        self._library = app.library
        self._root = root
        self._shown = _FIRST_PAGE
        self._entries: list[Summary | Unreadable] = []
        self._deleted: dict[str, str] = {}  # the way back, for as long as this screen shows

    @property
    def has_deleted(self) -> bool:
        return bool(self._deleted)

    def draw(self) -> None:
        # A deleted game keeps its place, so that nothing moves under a second tap.
        entries = [entry for entry in self._library.entries() if entry.slot not in self._deleted]
        for place, entry in enumerate(self._entries):
            if entry.slot in self._deleted:
                entries.insert(place, entry)
        if entries != self._entries:
            self._entries = entries
            self._draw_rows()

    def on_more(self, _button: Element) -> None:
        first_new = self._entries[self._shown].slot
        self._shown += _NEXT_PAGE
        self._draw_rows()
        self._focus(first_new)

    def on_continue(self, button: Element) -> None:
        try:
            self._app.resume(_slot_of(button))
        finally:
            if self._root.isConnected:  # it has turned out to be unreadable, or gone
                self.draw()

    def on_download(self, button: Element) -> None:
        from cardtable._web.downloads import download, download_game

        saved = _slot_of(button)
        try:
            if save := self._library.load(saved):
                download_game(save.record)
                Sitting(self._library, save).mark_sent()
        except GameFileError:
            download(f"cardtable-save-{new_id()}.json", self._library.text(saved) or "")

    def on_delete(self, button: Element) -> None:
        saved = _slot_of(button)
        text = self._library.text(saved)
        if text is None:  # another tab was first
            self.draw()
            return
        self._deleted[saved] = text
        self._library.delete(saved)
        self._draw_rows()
        self._focus(saved)

    def on_bring_back(self, button: Element) -> None:
        from cardtable._play.backup import bring_back

        saved = _slot_of(button)
        bring_back(self._library, saved, self._deleted.pop(saved))
        self.draw()
        self._draw_rows()
        self._focus(saved)

    def _draw_rows(self) -> None:
        rows = [mark(self._row(entry), save=entry.slot) for entry in self._entries[: self._shown]]
        slot(self._root, "list").replaceChildren(*rows)
        control(self._root, "more").hidden = len(self._entries) <= self._shown
        self._root.hidden = not rows

    def _row(self, entry: Summary | Unreadable) -> Element:
        if entry.slot in self._deleted:
            return clone("deleted-game")
        if isinstance(entry, Unreadable):
            newer = _("Saved by a newer release. Update the app to open it.")
            why = newer if entry.is_newer else _("This game cannot be opened.")
            return clone("unreadable-game", why=why)
        row = clone(
            "saved-game",
            game=_(GAMES[entry.game].title),
            names=listed(player.name for player in entry.players),
            state=_state(entry),
            date=date(entry.updated),
        )
        slot(row, "pictures").append(*map(picture, pictures(entry.players)))
        return mark(row, over=entry.to_move is None)

    def _focus(self, saved: str) -> None:
        for row in slot(self._root, "list").children:
            if data(row, "save") == saved:
                focus(find(row, "button"))


def _slot_of(button: Element) -> str:
    return data(button.closest("[data-save]"), "save")


def _state(summary: Summary) -> str:
    if summary.to_move is not None:
        return _("{name}’s turn", name=summary.players[summary.to_move].name)
    return _("Won by {names}", names=listed(summary.players[n].name for n in summary.winners()))
