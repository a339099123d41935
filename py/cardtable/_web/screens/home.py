"""The home screen."""

from collections.abc import Callable

from cardtable._play.games import GAMES
from cardtable._play.store.shelf import Shelf
from cardtable._web.browser.dom import Control, Element, controls, data, focus, html, slot, the
from cardtable._web.browser.events import Actions, together
from cardtable._web.browser.history import forget_language
from cardtable._web.browser.markup import aria, clone, mark
from cardtable._web.browser.words import languages, switch_language
from cardtable._web.page import routes
from cardtable._web.page.screen import Page, Screen
from cardtable._web.screens.saved_games import SavedGames


class HomeScreen(Screen):
    back = None

    def __init__(
        self,
        page: Page,
        route: routes.Home,
        shelf: Shelf,
        is_offline_ready: Callable[[], bool],
        root: Element | None = None,
    ) -> None:
        super().__init__(page, clone("home") if root is None else root)
        self._route, self._shelf, self._is_offline_ready = route, shelf, is_offline_ready
        self._saved = SavedGames(page, shelf, slot(self.root, "saved"))
        own: Actions = {
            **{f"new-{game}": self._set_up for game in GAMES},
            "learn": lambda button: page.go(routes.Learn(data(button, "game"))),
            "rules": lambda button: page.go(routes.Rules(data(button, "game"), routes.Home())),
            "records": lambda _button: page.go(routes.Records()),
            "settings": self._open_settings,
            "install": lambda _button: page.dialogs.open(clone("install-dialog")),
            "language": self._switch_language,
        }
        self.actions = together(own, self._saved.actions)

    @property
    def may_reload(self) -> bool:
        return not self._shelf.deleted

    def enter(self) -> None:
        super().enter()
        for tag, name in languages().items():
            button = clone("language")
            button.textContent, button.lang = name, tag
            aria(button, pressed=tag == html.lang)
            slot(self.root, "languages").append(button)
        for button in controls(self.root, "learn"):
            mark(button, offered=data(button, "game") not in self.page.switches.settings.learned)
        if self._route.focus:
            focus(the(self.root, self._route.focus))
        self.refresh()

    def refresh(self) -> None:
        slot(self.root, "offline").hidden = not self._is_offline_ready()
        # With hundreds of saves the list takes a moment, and the two games must not wait for it.
        self.tasks.later("list", 0, self._saved.draw)

    def _set_up(self, button: Control) -> None:
        self.page.go(routes.SetUp(data(button, "game")))

    def _open_settings(self, _button: Control) -> None:
        dialog = clone("settings-dialog")
        slot(dialog, "switches").replaceWith(clone("switches"))
        self.page.dialogs.open(self.page.switches.show_in(dialog))

    def _switch_language(self, button: Control) -> None:
        language = self.page.switches.settings.language = button.lang
        forget_language()
        switch_language(language)
        self.page.notices.translate()
        self.page.go(routes.Home(focus=f"[data-action=language][lang={language}]"))
