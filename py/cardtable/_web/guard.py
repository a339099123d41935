"""The second half of a double tap must not flip a card or lift a curtain."""

from js import document

from cardtable._web.dom import enable, find_all, mark
from cardtable._web.tasks import Tasks

_DOUBLE_TAP = 0.3  # seconds


class Guard:
    """Rests every control marked `data-guarded` for a moment after a tap has changed the screen."""

    def __init__(self) -> None:
        self.resting = False
        self._tasks = Tasks()

    def arm(self) -> None:
        self.resting = True
        self._tasks.later("rest", _DOUBLE_TAP, self._release)
        self.cover()

    def cover(self) -> None:
        """Include the controls that have been drawn since."""
        if self.resting:
            for control in find_all(document, "[data-guarded]:not([aria-disabled=true])"):
                enable(control, False)
                mark(control, resting=True)

    def _release(self) -> None:
        self.resting = False
        for control in find_all(document, "[data-resting]"):
            enable(control, True)
