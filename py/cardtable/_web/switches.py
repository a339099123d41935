"""The controls for this device's settings, wherever they appear."""

from typing import TYPE_CHECKING

from cardtable._web.dom import Element, find_all, mark, page

if TYPE_CHECKING:
    from cardtable._web.app import App


class Switches:
    """Each is an input with `data-action="switch"`, named after its setting."""

    def __init__(self, app: "App") -> None:
        self._app = app

    def show_in(self, root: Element) -> None:
        for switch in find_all(root, "[data-action=switch]"):
            value = getattr(self._app.settings, switch.name)
            switch.checked = value if switch.type == "checkbox" else value == switch.value

    def apply_theme(self) -> None:
        mark(page, theme=self._app.settings.theme or None)

    def on_switch(self, switch: Element) -> None:
        value = switch.checked if switch.type == "checkbox" else switch.value
        setattr(self._app.settings, switch.name, value)
        self.apply_theme()
        self._app.refresh()
