"""What happens at the table without a tap, at a pace that a child can follow."""

import asyncio

from cardtable._play.sitting import Phase
from cardtable._web.dom import Element, enable
from cardtable._web.motion import is_still
from cardtable._web.screens.open_game import OpenGame
from cardtable._web.tasks import in_slices

# Seconds between the moves that nobody here makes.
_PACE, _FAST_PACE, _LESSON_PACE = 1.3, 0.4, 2.2
_LAST_LOOK = 1  # at the table, before the result
_PAINTING = 0.05  # for the last move, before a computer starts to think


class Pacing:
    def __init__(self, screen: OpenGame) -> None:
        self._screen = screen
        self._skipping = False

    def restart(self) -> None:
        """Drop whatever was due, a computer's thought included, and go on from the present."""
        self._skipping &= self._screen.sitting.only_computers_left
        tasks = self._screen.tasks
        match self._screen.sitting.phase:
            case Phase.COMPUTER:
                tasks.start("next", self._play_computer())
            case Phase.CATCHING_UP:
                tasks.later("next", self._pace, self._catch_up)
            case Phase.OVER:
                last_look = 0 if is_still() or self._skipping else _LAST_LOOK
                tasks.later("next", last_look, self._show_result)
            case _:
                tasks.cancel("next")

    def on_skip(self, button: Element) -> None:
        if not self._skipping:
            self._skipping = True
            enable(button, False)
            self.restart()

    @property
    def _pace(self) -> float:
        if self._screen.is_lesson:
            return _LESSON_PACE
        return _FAST_PACE if self._screen.app.settings.fast else _PACE

    async def _play_computer(self) -> None:
        pause = asyncio.ensure_future(asyncio.sleep(0 if self._skipping else self._pace))
        await asyncio.sleep(_PAINTING)
        sitting = self._screen.sitting
        with self._screen.app.answering():
            thought = await in_slices(sitting.computer_move())
            await pause
            sitting.accept(thought)
            self._screen.draw()

    def _catch_up(self) -> None:
        with self._screen.app.answering():
            self._screen.sitting.catch_up()
            self._screen.draw()

    def _show_result(self) -> None:
        self._screen.app.open(self._screen.sitting)
