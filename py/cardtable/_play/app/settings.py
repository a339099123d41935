"""The settings: a dialog over the home screen, and the switches that a game's menu has too."""

from functools import partial
from typing import NamedTuple

from cardtable._play.app.core import Actions, App, Choice, FixedPanel, Panel, Upload
from cardtable._play.app.device import Sent
from cardtable._play.app.inbox import Inbox
from cardtable._play.app.upkeep import Upkeep
from cardtable._play.protocol import Text
from cardtable._rules.refusal import N_

# Translators: the colour themes: as the device has it, light, dark. Short.
_THEMES = {"": N_("Automatic"), "light": N_("Light"), "dark": N_("Dark")}


class Theme(NamedTuple):
    value: str
    title: Text
    is_chosen: bool


class Switches(NamedTuple):
    sound: bool
    aloud: bool
    fast: bool
    flat: bool
    themes: tuple[Theme, ...]
    has_voice: bool
    can_lie_flat: bool


class SwitchesDialog(Panel):
    """Sound, the voice, speed and the theme."""

    template = "menu-settings"

    def __init__(self, app: App, *, can_lie_flat: bool = False) -> None:
        self.app, self._can_lie_flat = app, can_lie_flat

    def view(self) -> Switches:
        s = self.app.settings
        themes = tuple(Theme(key, Text(title), key == s.theme) for key, title in _THEMES.items())
        has_voice = self.app.device.has_voice
        return Switches(s.sound, s.aloud, s.fast, s.flat, themes, has_voice, self._can_lie_flat)

    def actions(self) -> Actions:
        offered = {"aloud": self.app.device.has_voice, "flat": self._can_lie_flat}
        names = [name for name in ("sound", "aloud", "fast", "flat") if offered.get(name, True)]
        return {
            "switch": Choice(names, self._flip),
            "theme": Choice(_THEMES, partial(setattr, self.app.settings, "theme")),
        }

    def _flip(self, name: str) -> None:
        setattr(self.app.settings, name, not getattr(self.app.settings, name))


class Language(NamedTuple):
    tag: str
    name: str
    is_chosen: bool


class SettingsView(NamedTuple):
    languages: tuple[Language, ...]
    switches: Switches
    version: str


class SettingsDialog(Panel):
    """The switches, with the language, backups and the version."""

    template = "settings-dialog"

    def __init__(self, app: App) -> None:
        self.app, self._switches = app, SwitchesDialog(app)

    def view(self) -> SettingsView:
        device = self.app.device
        languages = (
            Language(tag, name, tag == device.language) for tag, name in device.languages.items()
        )
        return SettingsView(tuple(languages), self._switches.view(), device.version)

    def actions(self) -> Actions:
        app = self.app
        return {
            **self._switches.actions(),
            "language": Choice(app.device.languages, self._choose_language),
            "backup": app.service(Upkeep).back_up,
            "restore": Upload(app.service(Inbox).open_files),
            "install": partial(app.open, FixedPanel("install-dialog")),
            "licences": partial(app.open, FixedPanel("licences-dialog")),
        }

    def _choose_language(self, tag: str) -> None:
        app = self.app

        def done(loaded: Sent) -> None:
            if loaded is Sent.DONE:
                app.settings.language = tag
            else:
                app.close()
                app.tell(Text(N_("That needs the internet, just this once.")), error=True)

        app.device.switch_language(tag, done)
