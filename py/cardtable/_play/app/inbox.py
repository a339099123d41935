"""What happens to whatever reaches the device: a file, a link, or pasted text."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from cardtable._play.app import routes
from cardtable._play.app.core import Actions, App, Field, FixedPanel, Panel, Service
from cardtable._play.app.device import PickedFile, Sent
from cardtable._play.app.upkeep import Upkeep
from cardtable._play.pictures import names
from cardtable._play.protocol import Text
from cardtable._play.store.arrivals import Arrival, Fate, receive
from cardtable._record import GameFileError, find_game
from cardtable._rules.refusal import N_

_NAMED = 3  # of several files that are refused


def holds_invitation(text: str) -> bool:
    """Whether the text has a link that invites a phone to a table."""
    return bool(re.search(r"#p\d+=", text))


class Inbox(Service):
    """Opens games, backups and invitations, and says what came of each."""

    _link = ""  # that has opened the game on the screen, in a browser beside the installed app

    def open_link(self, link: str) -> None:
        """Open what has come in the address bar."""
        self.open_text(link)
        self._link = link if self.app.device.has_separate_app and not holds_invitation(link) else ""

    def open_text(self, text: str) -> None:
        if holds_invitation(text):
            self.app.go(routes.Join(text))
        else:
            self._show(self._take_in(text))

    def open_files(self, files: Sequence[PickedFile]) -> None:
        """Open each file. One that is refused does not hold up the others."""
        app, arrivals, refused = self.app, [], []
        for name, content in files:
            try:
                if content is None:
                    refused.append((name, Text(N_("The file could not be read."))))
                else:
                    arrivals += self._take_in(content)
            except GameFileError as refusal:
                refused.append((name, app.explain(refusal)))
        self._show(arrivals)
        if refused:
            app.close()
            app.tell(*self._by_name(refused) if files[1:] else [refused[0][1]], error=True)

    def paste(self) -> None:
        def take(text: str) -> None:
            if text.strip():
                self.open_text(text)
            else:
                self.app.open(_PasteDialog(self.app))

        self.app.device.read_clipboard(take)

    def notices(self) -> Iterator[Panel]:
        if self._link:
            yield FixedPanel("app-notice", None, {"copy-for-app": self._copy_for_app})

    def screen_changed(self) -> None:
        self._link = ""

    def _copy_for_app(self) -> None:
        def tell(copied: Sent) -> None:
            if copied is Sent.DONE:
                self._link = ""
                self.app.tell(Text(N_("Copied. Open the app and tap Paste.")))
            else:
                self.app.tell(Text(N_("The link could not be copied.")), error=True)

        self.app.device.copy(self._link, tell)

    def _take_in(self, content: bytes | str) -> list[Arrival]:
        """Restore a backup, or receive the game in a text, or raise GameFileError."""
        if self.app.service(Upkeep).restore(content):
            return []
        return [receive(self.app.library, find_game(content))]

    def _by_name(self, refused: list[tuple[str, Text]]) -> Iterator[Text]:
        for name, why in refused[:_NAMED]:
            # Translators: {file} is a file's name, and {reason} a whole sentence.
            yield Text(N_("{file}: {reason}"), {"file": name, "reason": self.app.words.worded(why)})
        if others := refused[_NAMED:]:
            yield Text(N_("Other files not opened: {count}."), {"count": len(others)})

    def _show(self, arrivals: list[Arrival]) -> None:
        if len({arrival.save.save_id for arrival in arrivals}) > 1:
            self.app.go(routes.Games())
        elif arrivals:
            self.app.go(routes.Game(arrivals[-1].save.save_id))
            self.app.tell(*self._news(arrivals[-1]))

    def _news(self, arrival: Arrival) -> Iterator[Text]:
        if arrival.was_deleted:
            yield Text(N_("This deleted game is back."))
        if arrival.is_dealt_twice:
            yield Text(N_("You both tapped Play again. It is the same game."))
        elif arrival.fate is Fate.OLDER:
            yield Text(N_("That was an older copy. Here is the newest."))
        elif arrival.fate is Fate.DIVERGED:
            yield Text(N_("The two copies differ, so both are kept."))
        called = names(arrival.save.record.players, self.app.words.translate)
        for seat in arrival.changed_hands:
            if seat in arrival.save.stand_ins:
                yield Text(N_("A robot now plays for {name}."), {"name": called[seat]})
            else:
                yield Text(N_("{name} is back."), {"name": called[seat]})


class _PasteDialog(Panel):
    """A field to paste into, for a device whose clipboard may not be read."""

    template = "paste-dialog"

    def __init__(self, app: App) -> None:
        self._inbox, self._text = app.service(Inbox), ""

    def actions(self) -> Actions:
        open_text = partial(self._inbox.open_text, self._text) if self._text.strip() else None
        return {"text": Field(self._enter), "open-text": open_text}

    def _enter(self, text: str) -> None:
        self._text = text
