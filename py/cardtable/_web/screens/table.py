"""The screen on which a game is played."""

import asyncio
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from js import document

from cardtable._play.lesson import Lesson
from cardtable._play.sitting import NotNow, Phase, Sitting
from cardtable._record import GameFileError
from cardtable._rules import RULEBOOKS
from cardtable._rules.protocol import Event
from cardtable._rules.refusal import Refusal
from cardtable._web.board import Scene
from cardtable._web.dom import Element, clone, control, enable, fill, find, focus, mark, slot
from cardtable._web.motion import is_still
from cardtable._web.screens.open_game import OpenGame
from cardtable._web.screens.waiting import waiting_panel
from cardtable._web.stage import Stage
from cardtable._web.tasks import in_slices
from cardtable._web.words import _, explain

if TYPE_CHECKING:
    from cardtable._bots import Hint, Search
    from cardtable._web.app import App

# Seconds between the moves that nobody here makes.
_PACE, _FAST_PACE, _LESSON_PACE = 1.3, 0.4, 2.2
# How far to turn the screen for each of two, three or four people round a tablet.
_FACING = {2: (0, 180), 3: (0, 90, 270), 4: (0, 90, 180, 270)}


class Table(OpenGame):
    keeps_awake = True

    def __init__(self, app: "App", sitting: Sitting) -> None:
        super().__init__(app, clone("table"), sitting)
        self._stage = Stage(self, sitting.record)
        self._moment: object = None
        self._hint: Hint | None = None
        self._skipping = False

    def parts(self) -> list[object]:
        return [*super().parts(), *self._stage.board.parts()]

    def enter(self) -> None:
        self.draw()
        if not self.sitting.record.moves:
            self._stage.board.deal()
        if self.sitting.phase is Phase.SEATING:
            self.on_seats(None)

    def draw(self) -> None:
        super().draw()
        sitting, stage = self.sitting, self._stage
        phase = sitting.phase
        if stage.players != sitting.record.players:
            stage.seat(sitting.record.players)
        # The screen is also redrawn for a switch or a hint, and then the game must not restart.
        moment = (
            phase,
            sitting.waiting_for,
            sitting.save.seen,
            sitting.record.moves,
            stage.players,
        )
        moved_on, self._moment = moment != self._moment, moment
        if moved_on:
            self._hint = None
            self._skipping &= sitting.only_computers_left
            self.tasks.cancel("hint")
            control(self.root, "hint").setAttribute("aria-busy", "false")

        scene = self._scene(phase)
        self._draw_bar(phase, scene)
        self._draw_waiting(phase, moved_on=moved_on)
        events = stage.draw(scene, self._remark())
        self.app.guard.cover()
        if moved_on:
            self._announce(events)
            self._focus(phase)
            self.tasks.start("next", self._go_on(phase))

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, GameFileError):
            super().refuse(refusal)
        else:
            self.draw()
            self._stage.refuse(explain(refusal))

    def on_reveal(self, _button: Element) -> None:
        self.sitting.reveal()
        self.draw()
        self.app.guard.arm()

    def on_seats(self, _button: Element) -> None:
        from cardtable._web.screens.seats import Seats

        self.app.show_dialog(Seats(self))

    def on_skip(self, button: Element) -> None:
        self._skipping = True
        button.disabled = True

    def on_hint(self, button: Element) -> None:
        self.tasks.start("hint", self._show_hint(self.sitting.hint()))
        button.setAttribute("aria-busy", "true")

    def _play(self, move: str) -> None:
        self.sitting.play(move)
        self.draw()
        self.app.guard.arm()

    def _scene(self, phase: Phase) -> Scene[Any]:
        sitting, view = self.sitting, self.sitting.view()
        helped = view.seat if view.seat is not None or phase is not Phase.TURN else view.to_move
        pointing_at = self._hint.move if self._hint else None
        if isinstance(sitting, Lesson) and phase is Phase.TURN:
            pointing_at = sitting.step.move
        return Scene(
            view,
            play=self._play if phase is Phase.TURN else None,
            why_idle=_("First tap the curtain.")
            if phase is Phase.CURTAIN
            else _(NotNow.NOT_YOUR_TURN.value),
            helps=helped in sitting.save.helps,
            pointing_at=pointing_at,
            first_look=phase is Phase.FIRST_LOOK,
            peeks={seat: partial(sitting.peek, seat) for seat in sitting.here},
        )

    def _remark(self) -> str:
        if isinstance(self.sitting, Lesson) and self.sitting.phase is not Phase.OVER:
            caption = self.sitting.step.caption
            return _(caption) if caption else ""
        if self.sitting.phase is Phase.ELSEWHERE and not self.sitting.can_undo:
            name = self._stage.players[self.sitting.waiting_for or 0].name
            return _("{name} plays on another device", name=name)
        return _(self._hint.reason, **self._hint.details) if self._hint else ""

    def _draw_bar(self, phase: Phase, scene: Scene[Any]) -> None:
        sitting = self.sitting
        seat = scene.view.to_move if phase is Phase.CATCHING_UP else sitting.waiting_for
        if seat is None:
            fill(self.root, turn=_("The game is over."))
            mark(slot(self.root, "on"), art="table/trophy")
        else:
            name = self._stage.players[seat].name
            looking = (
                phase in (Phase.CURTAIN, Phase.FIRST_LOOK)
                and not RULEBOOKS[sitting.record.game].SECRET_EACH_TURN
            )
            turn = _("{name}’s secret", name=name) if looking else _("{name}’s turn", name=name)
            fill(self.root, turn=turn)
            mark(slot(self.root, "on"), art=self._stage.pictures[seat])
        enable(control(self.root, "undo"), sitting.can_undo)
        enable(control(self.root, "hint"), phase is Phase.TURN)
        mark(self.root, phase=phase.name.lower())
        if not (self._stage.board.can_lie_flat and self.app.settings.flat):
            mark(self.root, facing=None)
        elif seat in sitting.here:
            mark(self.root, facing=self._facing(seat))

    def _facing(self, seat: int) -> int:
        # Counted from a picture, not from a seat, so that nobody has to move for a rematch.
        here = self.sitting.here
        first = here.index(min(here, key=self._stage.pictures.__getitem__))
        return _FACING.get(len(here), (0,))[(here.index(seat) - first) % len(here)]

    def _draw_waiting(self, phase: Phase, *, moved_on: bool) -> None:
        holder = slot(self.root, "waiting")
        # The button that skips must stay under the finger while moves go by.
        keep = phase is Phase.COMPUTER and find(holder, "[data-action=skip]")
        keep = keep or (phase is Phase.CATCHING_UP and find(holder, "[data-catching-up]"))
        if moved_on and not keep:
            panel = waiting_panel(self, self._stage.pictures)
            holder.replaceChildren(*([] if panel is None else [panel]))

    def _announce(self, events: Sequence[Event]) -> None:
        turn = slot(self.root, "turn").textContent
        same_turn = events and events[0].seat == self.sitting.waiting_for
        self.app.notices.announce(f"{self._stage.describe(events)} {'' if same_turn else turn}")

    def _focus(self, phase: Phase) -> None:
        if self.app.has_dialog:
            return
        target = find(slot(self.root, "waiting"), "button")
        if phase is Phase.TURN:
            target = self._stage.board.next_control()
        if target is not None:
            focus(target)
        elif not self.root.contains(document.activeElement):
            focus(slot(self.root, "heading"))

    async def _go_on(self, phase: Phase) -> None:
        """Do whatever comes next without a tap. The next moment cancels this."""
        pace = _LESSON_PACE if self.is_lesson else _FAST_PACE if self.app.settings.fast else _PACE
        with self.app.answering():
            if phase is Phase.COMPUTER:
                pause = asyncio.ensure_future(asyncio.sleep(0 if self._skipping else pace))
                await asyncio.sleep(0.05)  # let the last move be painted first
                thought = await in_slices(self.sitting.computer_move())
                await pause
                self.sitting.accept(thought)
                self.draw()
            elif phase is Phase.CATCHING_UP:
                await asyncio.sleep(pace)
                self.sitting.catch_up()
                self.draw()
            elif phase is Phase.OVER:
                await asyncio.sleep(0 if is_still() or self._skipping else 1)
                self.app.open(self.sitting)

    async def _show_hint(self, search: "Search[Hint]") -> None:
        self._hint = await in_slices(search)
        control(self.root, "hint").setAttribute("aria-busy", "false")
        self.draw()
        self.app.notices.announce(self._stage.board.name_move(self._hint.move))
