"""The list of saved games."""

from cardtable._play.games import GAMES
from cardtable._play.pictures import pictures
from cardtable._play.store.shelf import Shelf
from cardtable._play.store.summary import Summary, Unreadable
from cardtable._web.browser.dom import Control, Element, control, data, focus, slot, the
from cardtable._web.browser.markup import clone, mark, picture
from cardtable._web.browser.sharing import download
from cardtable._web.browser.words import _, date, listed
from cardtable._web.page import routes
from cardtable._web.page.screen import Page, Screen

_FIRST_PAGE = 6
_NEXT_PAGE = 30


class GamesScreen(Screen):
    def __init__(self, page: Page, shelf: Shelf) -> None:
        super().__init__(page, clone("games"))
        self._shelf = shelf
        self._root = slot(self.root, "saved")
        self._shown = _FIRST_PAGE
        self._entries: list[Summary | Unreadable] = []
        self.actions = {
            "more": self._show_more,
            "continue": self._continue,
            "download": self._download,
            "delete": self._delete,
            "bring-back": self._bring_back,
        }
        self.refresh()

    def refresh(self) -> None:
        # A deleted game keeps its place, so that nothing moves under a second tap.
        deleted = self._shelf.deleted
        entries = [entry for entry in self._shelf.entries() if entry.save_id not in deleted]
        for place, entry in enumerate(self._entries):
            if entry.save_id in deleted:
                entries.insert(place, entry)
        if entries != self._entries:
            self._entries = entries
            self._draw_rows()

    def _show_more(self, _button: Control) -> None:
        first_new = self._entries[self._shown].save_id
        self._shown += _NEXT_PAGE
        self._redraw_at(first_new)

    def _continue(self, button: Control) -> None:
        try:
            self.page.go(routes.Resume(data(button, "save")))
        finally:
            if self._root.isConnected:  # it has turned out to be unreadable
                self.refresh()

    def _download(self, button: Control) -> None:
        if file := self._shelf.export(data(button, "save")):
            download(*file)

    def _delete(self, button: Control) -> None:
        self._shelf.delete(data(button, "save"))
        self._redraw_at(data(button, "save"))

    def _bring_back(self, button: Control) -> None:
        self._shelf.bring_back(data(button, "save"))
        self._redraw_at(data(button, "save"))

    def _redraw_at(self, save_id: str) -> None:
        self.refresh()
        self._draw_rows()
        for row in slot(self._root, "list").children:
            if data(row, "save") == save_id:
                focus(the(row, "button"))

    def _draw_rows(self) -> None:
        rows = [
            mark(self._row(entry), save=entry.save_id) for entry in self._entries[: self._shown]
        ]
        slot(self._root, "list").replaceChildren(*rows)
        control(self._root, "more").hidden = len(self._entries) <= self._shown
        self._root.hidden = not rows

    def _row(self, entry: Summary | Unreadable) -> Element:
        if entry.save_id in self._shelf.deleted:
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


def _state(summary: Summary) -> str:
    if summary.to_move is not None:
        return _("{name}’s turn", name=summary.players[summary.to_move].name)
    return _("Won by {names}", names=listed(summary.players[n].name for n in summary.winners()))
