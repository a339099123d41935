"""Messages above the screen, and words for screen readers."""

from js import document

from cardtable._web.dom import Element, clone, data, find, find_all, mark
from cardtable._web.tasks import Tasks

_SPOKEN_FOR = 4  # seconds; any longer, and it would be a log of what players must remember


class Notices:
    def __init__(self) -> None:
        self._list = document.getElementById("notices")
        self._announcer = document.getElementById("announcer")
        self._tasks = Tasks()

    def tell(self, text: str, *, error: bool = False) -> None:
        """Show a message until it is closed, or the screen changes."""
        self.clear()
        notice = clone("notice", text=text)
        notice.setAttribute("role", "alert" if error else "status")
        self._list.append(mark(notice, error=error))

    def keep(self, template: str, shown: bool) -> None:
        """Show a notice for as long as its cause lasts."""
        notice = find(self._list, f"[data-lasting={template}]")
        if shown and notice is None:
            self._list.prepend(mark(clone(template), lasting=template))
        elif notice is not None and not shown:
            notice.remove()

    def clear(self) -> None:
        for notice in find_all(self._list, ".notice:not([data-lasting])"):
            notice.remove()

    def translate(self) -> None:
        for notice in find_all(self._list, "[data-lasting]"):
            template = data(notice, "lasting")
            translated = mark(clone(template), lasting=template)
            translated.hidden = notice.hidden
            notice.replaceWith(translated)

    def announce(self, text: str) -> None:
        self._announcer.textContent = text
        self._tasks.later("forget", _SPOKEN_FOR, self._announcer.replaceChildren)

    def on_dismiss(self, button: Element) -> None:
        button.closest(".notice").hidden = True
