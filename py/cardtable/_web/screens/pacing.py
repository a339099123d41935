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


class Pacing:
    def __init__(self, screen: OpenGame) -> None:
        self._screen = screen
        self._skipping = False

    def restart(self) -> None:
        """Drop whatever was due, a computer's thought included, and go on from the present."""
        self._skipping &= self._screen.sitting.only_computers_left
        self._screen.tasks.start("next", self._go_on())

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

    async def _go_on(self) -> None:
        screen, sitting = self._screen, self._screen.sitting
        with screen.app.answering():
            match sitting.phase:
                case Phase.COMPUTER:
                    pause = asyncio.ensure_future(
                        asyncio.sleep(0 if self._skipping else self._pace)
                    )
                    await asyncio.sleep(0.05)  # let the last move be painted first
                    thought = await in_slices(sitting.computer_move())
                    await pause
                    sitting.accept(thought)
                    screen.draw()
                case Phase.CATCHING_UP:
                    await asyncio.sleep(self._pace)
                    sitting.catch_up()
                    screen.draw()
                case Phase.OVER:
                    await asyncio.sleep(0 if is_still() or self._skipping else _LAST_LOOK)
                    screen.app.open(sitting)
