"""Sending a game: as a link, a file or a QR code. Where one way fails, the next is offered."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple
from urllib.parse import urlsplit

from cardtable._play.app.core import Actions, App, Choice, FixedPanel, Panel
from cardtable._play.app.device import Sent
from cardtable._play.protocol import Text
from cardtable._play.store.save import Save
from cardtable._play.store.sending import (
    Letter,
    TextFile,
    file_name,
    game_file,
    letter,
    link_travels,
)
from cardtable._play.table.commands import HoldOut, MarkSent
from cardtable._play.table.session import GameSession
from cardtable._play.table.state import last_move_by
from cardtable._record import REACTIONS, Reaction, Record, to_link
from cardtable._rules.refusal import N_

REACTION_LABELS = {
    # Translators: this and the next five name a picture that a player sends along with a move.
    "heart": N_("Love"),
    "laugh": N_("Ha ha!"),
    "wow": N_("Wow!"),
    "clap": N_("Well played!"),
    "think": N_("Hmm…"),
    "oops": N_("Oops!"),
}


class WaysView(NamedTuple):
    link_travels: bool
    to: tuple[str, ...] = ()  # names
    reaction: str = ""  # the picture that will go with the move
    is_sent: bool = False  # the share sheet has said so; a link that is copied may never leave

    @property
    def best_way(self) -> str:
        return "send-link" if self.link_travels else "send-file"


class ReactionView(NamedTuple):
    picture: str
    label: Text
    is_chosen: bool


class DialogView(NamedTuple):
    link_travels: bool
    reactions: tuple[ReactionView, ...]


class QrView(NamedTuple):
    line: Text
    picture: str = ""  # its address, once it is drawn
    has_failed: bool = False


class LinkView(NamedTuple):
    message: str


def sending_actions(outbox: "Outbox | None") -> Actions:
    """Return the actions of the template `send-ways`. Without an outbox, none is on offer."""
    best = outbox and outbox.view().best_way
    return {
        "send-link": outbox.send_link if outbox and best == "send-link" else None,
        "send-file": outbox.send_file if outbox and best == "send-file" else None,
        "share": outbox.offer_ways if outbox else None,
    }


class Outbox:
    """The ways to send one open game, and the reaction that goes with its last move."""

    def __init__(self, app: App, session: GameSession, challenge: Record | None = None) -> None:
        """`challenge` is sent in place of the session's game."""
        self._app, self._session, self._challenge = app, session, challenge
        self._reactions: dict[tuple[str, ...], str] = {}  # by the moves that each was chosen for
        self._shared: Record | None = None  # as it was when the share sheet last took it

    def view(self) -> WaysView:
        model = self._session.model()
        travels = link_travels(urlsplit(self._app.device.address).hostname or "")
        to = tuple(model.seats[seat].name for seat in model.send_to)
        record = self._session.save.record
        return WaysView(travels, to, self._reactions.get(record.moves, ""), record is self._shared)

    @property
    def can_react(self) -> bool:
        save = self._session.save
        return bool(save.here and save.send_to) and not self._challenge

    def react(self, picture: str) -> None:
        """Choose the picture that goes with this move. Choosing it again takes it off."""
        is_chosen = picture == self.view().reaction
        self._shared = None
        self._reactions = {} if is_chosen else {self._session.save.record.moves: picture}

    def offer_ways(self) -> None:
        template = "challenge-dialog" if self._challenge else "send-dialog"
        ways = {**self._link_or_file(), "send-qr": self._show_qr}
        self._app.open(_WaysDialog(template, self, ways))

    def export(self) -> None:
        self._app.device.save_files([game_file(self._save().record)], self._after_sending)

    def send_link(self) -> None:
        app, message = self._app, self._message(self._letter())
        record = self._session.save.record

        def or_show(copied: Sent) -> None:
            self._after_sending(copied, Text(N_("Copied. Paste it into a message.")))
            if copied is not Sent.DONE:
                app.open(
                    FixedPanel("link-dialog", LinkView(message), {"send-file": self.send_file})
                )
                self._mark_sent()  # we cannot see it being copied

        def or_copy(shared: Sent) -> None:
            self._after_sharing(shared, record)
            if shared is Sent.FAILED:
                app.device.copy(message, or_show)

        app.device.share_text(message, or_copy)

    def send_file(self) -> None:
        """Send the link's message as a file: a messenger would show JSON with its deck."""
        device, sent = self._app.device, self._letter()
        file = TextFile(file_name(sent.record), f"{self._message(sent)}\n", ".txt")
        record = self._session.save.record
        saved = Text(N_("Downloaded. Add the file to a message."))

        def or_save(shared: Sent) -> None:
            self._after_sharing(shared, record)
            if shared is Sent.FAILED:
                device.save_files([file], partial(self._after_sending, news=saved))

        device.share_file(file, or_save)

    def _show_qr(self) -> None:
        app, (record, line) = self._app, self._letter()
        self._session.send(HoldOut())
        waiting = FixedPanel("qr-dialog", QrView(line), dict.fromkeys(self._link_or_file()))
        app.open(waiting)

        def show(picture: str | None) -> None:
            if app.dialog is not waiting:  # nobody can scan it
                return
            if picture:
                app.open(FixedPanel("qr-dialog", QrView(line, picture), waiting.actions()))
                self._mark_sent()
            else:
                app.open(
                    FixedPanel("qr-dialog", QrView(line, has_failed=True), self._link_or_file())
                )

        app.device.draw_qr(to_link(app.device.address, record), show)

    def _link_or_file(self) -> Actions:
        return {"send-link": self.send_link, "send-file": self.send_file}

    def _save(self) -> Save:
        self._session.check_current()  # or a stale tab might send a move that is undone
        return self._session.save

    def _letter(self) -> Letter:
        save = Save(self._challenge) if self._challenge else self._save()
        if self.can_react and (picture := self.view().reaction):
            mover = last_move_by(save.record, save.here)
            seat = save.here[0] if mover is None else save.record.position.history[mover][0].seat
            save = replace(save, record=replace(save.record, reaction=Reaction(seat, picture)))
        return letter(save, self._app.words.translate)

    def _message(self, sent: Letter) -> str:
        app = self._app
        return f"{app.words.worded(sent.line)}\n{to_link(app.device.address, sent.record)}"

    def _after_sharing(self, shared: Sent, record: Record) -> None:
        if record is self._session.save.record:  # or the game has moved on behind the sheet
            self._after_sending(shared)
            self._shared = record if shared is Sent.DONE else self._shared

    def _after_sending(self, sent: Sent, news: Text | None = None) -> None:
        if sent is Sent.DONE:
            self._app.close()
            self._mark_sent()
            if news:
                self._app.tell(news)

    def _mark_sent(self) -> None:
        if not self._challenge:
            self._session.send(MarkSent())


class _WaysDialog(Panel):
    def __init__(self, template: str, outbox: Outbox, ways: Actions) -> None:
        self.template, self._outbox, self._ways = template, outbox, ways
        self._pictures = REACTIONS if outbox.can_react else ()

    def view(self) -> DialogView:
        ways = self._outbox.view()
        reactions = (
            ReactionView(each, Text(REACTION_LABELS[each]), each == ways.reaction)
            for each in self._pictures
        )
        return DialogView(ways.link_travels, tuple(reactions))

    def actions(self) -> Actions:
        return {**self._ways, "react": Choice(self._pictures, self._outbox.react)}
