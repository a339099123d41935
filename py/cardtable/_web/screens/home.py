"""The home screen."""

from typing import TYPE_CHECKING

from cardtable._levels import ROBOT_NAMES
from cardtable._web import navigation
from cardtable._web.dom import Element, clone, data, find, find_all, focus, mark, page, slot
from cardtable._web.screen import Dialog, Screen
from cardtable._web.screens.saved_games import SavedGames
from cardtable._web.words import _, languages, switch_language

if TYPE_CHECKING:
    from cardtable._web.app import App


class Home(Screen):
    def __init__(self, app: "App", root: Element | None = None) -> None:
        super().__init__(app, clone("home") if root is None else root)
        self._saved = SavedGames(app, slot(self.root, "saved"))

    def parts(self) -> list[object]:
        return [self, self._saved]

    @property
    def is_idle(self) -> bool:
        """Whether a reload would cost the player nothing."""
        return not self._saved.has_deleted

    def enter(self) -> None:
        super().enter()
        for tag, name in languages().items():
            button = clone("language")
            button.textContent, button.lang = name, tag
            button.setAttribute("aria-pressed", str(tag == page.lang).lower())
            slot(self.root, "languages").append(button)
        for button in find_all(self.root, "[data-action=learn]"):
            mark(button, offered=data(button, "game") not in self.app.settings.learned)
        self.refresh()

    def refresh(self) -> None:
        slot(self.root, "offline").hidden = not self.app.updates.offline_ready
        # With hundreds of saves the list takes a moment, and the two games must not wait for it.
        self.tasks.later("list", 0, self._saved.draw)

    def on_new_marshal(self, button: Element) -> None:
        from cardtable._web.screens.setup import SetupScreen

        self.app.show(SetupScreen(self.app, data(button, "game")))

    on_new_squelettos = on_new_marshal

    def on_learn(self, button: Element) -> None:
        from cardtable._play.lesson import Lesson
        from cardtable._web.players import PICTURE_NAMES

        game = data(button, "game")
        self.app.settings.mark_learned(game)
        self.app.open(Lesson(game, _(PICTURE_NAMES[0]), _(ROBOT_NAMES["easy"])))

    def on_rules(self, button: Element) -> None:
        from cardtable._web.screens.rules import Rules

        self.app.show(Rules(self.app, data(button, "game"), self.app.go_home))

    def on_records(self, _button: Element) -> None:
        from cardtable._web.screens.records import Records

        self.app.show(Records(self.app))

    def on_settings(self, _button: Element) -> None:
        dialog = clone("settings-dialog")
        slot(dialog, "switches").replaceWith(clone("switches"))
        self.app.switches.show_in(dialog)
        self.app.show_dialog(Dialog(self.app, dialog))

    def on_install(self, _button: Element) -> None:
        self.app.show_dialog(Dialog(self.app, clone("install-dialog")))

    def on_language(self, button: Element) -> None:
        language = self.app.settings.language = button.lang
        navigation.forget_language()
        switch_language(language)
        self.app.notices.translate()
        self.app.go_home()
        focus(find(self.app.screen.root, f"[data-action=language][lang={language}]"))
