"""What the table and the result share: one sitting, its menu, undo, and sending it."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from cardtable._play.lesson import Lesson
from cardtable._play.sitting import Sitting
from cardtable._rules.refusal import Refusal
from cardtable._web.dom import Element, mark
from cardtable._web.outbox import Outbox
from cardtable._web.screen import Screen
from cardtable._web.words import _

if TYPE_CHECKING:
    from cardtable._web.app import App


class OpenGame(Screen, ABC):
    def __init__(self, app: "App", root: Element, sitting: Sitting) -> None:
        super().__init__(app, root)
        self.sitting = sitting
        self.is_lesson = isinstance(sitting, Lesson)
        self.outbox = Outbox(self, sitting)
        self._slot = sitting.save.slot
        mark(root, lesson=self.is_lesson)

    def parts(self) -> list[object]:
        return [self, self.outbox]

    @abstractmethod
    def draw(self) -> None:
        record = self.sitting.record
        to_move = record.position.to_move
        mark(self.root, move_count=len(record.moves), to_move="" if to_move is None else to_move)
        if self._slot != self.sitting.save.slot:  # it has made way for a save that it cannot read
            self._slot = self.sitting.save.slot
            self.app.note_open_game(self._slot)

    def refresh(self) -> None:
        if self.sitting.follow():
            self.app.close_dialog()
        self.draw()

    def refuse(self, refusal: Refusal) -> None:
        self.draw()  # the cause may be another tab's move
        super().refuse(refusal)

    def reopen(self) -> None:
        """Come back from a screen that was opened over this one, with the curtain down."""
        self.sitting.follow()
        self.sitting.drop_curtain()
        self.app.open(self.sitting)

    def on_menu(self, _button: Element) -> None:
        from cardtable._web.screens.menu import Menu

        self.app.show_dialog(Menu(self))

    def on_rules(self, _button: Element) -> None:
        from cardtable._web.screens.rules import Rules

        self.app.show(Rules(self.app, self.sitting.record.game, self.reopen))

    def on_export(self, _button: Element) -> None:
        self.outbox.download()

    def on_undo(self, _button: Element) -> None:
        self.sitting.undo()
        self.draw()
        self.app.guard.arm()
        self.app.notices.announce(_("The move is taken back."))
