"""The screen on which a game is played."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from js import document

from cardtable._play.lesson import Lesson
from cardtable._play.sitting import NotNow, Phase, Sitting
from cardtable._record import GameFileError
from cardtable._rules.protocol import Event
from cardtable._rules.refusal import N_, Refusal
from cardtable._web.board import Scene
from cardtable._web.dom import DomEvent, Element, clone, closest, control, find, focus, mark, slot
from cardtable._web.screens.bar import draw_bar, turn_screen
from cardtable._web.screens.open_game import OpenGame
from cardtable._web.screens.pacing import Pacing
from cardtable._web.screens.waiting import draw_waiting
from cardtable._web.stage import Stage
from cardtable._web.tasks import in_slices
from cardtable._web.words import _, explain

if TYPE_CHECKING:
    from cardtable._bots import Hint, Search
    from cardtable._web.app import App

_WHY_IDLE = {Phase.CURTAIN: N_("First tap the curtain."), Phase.OVER: N_("The game is over.")}


class _Unfinished(NamedTuple):
    events: Sequence[Event]
    phase: Phase
    moved_on: bool
    new_task: bool


class Table(OpenGame):
    keeps_awake = True

    def __init__(self, app: "App", sitting: Sitting) -> None:
        super().__init__(app, clone("table"), sitting)
        self._stage = Stage(self, sitting.record)
        self._moment: object = None
        self._hint: Hint | None = None
        self._caption = ""
        self._unfinished: _Unfinished | None = None
        self._pacing = Pacing(self)

    def parts(self) -> list[object]:
        return [*super().parts(), self._pacing, *self._stage.parts()]

    def enter(self) -> None:
        self.draw()
        self.tasks.start("art", in_slices(self._stage.load_art()))
        if not self.sitting.record.moves:
            self._stage.board.deal()
        if self.sitting.phase is Phase.SEATING:
            self.on_seats(None)

    def draw(self) -> None:
        self._draw_first()
        self._finish()

    def _answer(self) -> None:
        """Draw after a tap: what it has changed at once, and the rest when that is painted."""
        self._draw_first()
        self.app.guard.arm()
        self.tasks.after_paint("finish", self._finish)

    def _draw_first(self) -> None:
        self._finish()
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
            self.tasks.cancel("hint")
            control(self.root, "hint").setAttribute("aria-busy", "false")
        new_task = moved_on and draw_waiting(self, stage.pictures)
        mark(self.root, phase=phase.name.lower(), unfinished=True)
        turn_screen(self.root, sitting, stage)
        events = stage.draw(self._scene(phase), self._remark())
        if moved_on:
            self._pacing.restart()
        self._unfinished = _Unfinished(events, phase, moved_on, new_task)

    def _finish(self) -> None:
        rest, self._unfinished = self._unfinished, None
        if rest is None:
            return
        self._stage.finish(rest.events)
        draw_bar(self.root, self.sitting, self._stage)
        self.app.guard.cover()
        if rest.moved_on:
            self._announce(rest.events)
        if rest.new_task:
            self._focus(rest.phase)
        mark(self.root, unfinished=False)

    def refuse(self, refusal: Refusal) -> None:
        if isinstance(refusal, GameFileError):
            super().refuse(refusal)
            return
        self.draw()
        self._stage.refuse(explain(refusal))
        if refusal.cause is NotNow.MOVED_ON:
            self._pacing.restart()  # it may have cost a computer its move

    def when_pointerdown(self, _event: DomEvent) -> None:
        self._finish()

    def when_keydown(self, event: DomEvent) -> None:
        self._finish()
        # The focus moves on to the next action, and a key that is still down must not take it.
        if event.repeat and event.key == "Enter" and closest(event.target, "button") is not None:
            event.preventDefault()

    def on_reveal(self, _button: Element) -> None:
        self.sitting.reveal()
        self._answer()

    def on_seats(self, _button: Element) -> None:
        from cardtable._web.screens.seats import Seats

        self.app.show_dialog(Seats(self))

    def on_hint(self, button: Element) -> None:
        self.tasks.start("hint", self._show_hint(self.sitting.hint()))
        button.setAttribute("aria-busy", "true")

    def _play(self, move: str) -> None:
        self.sitting.play(move)
        self._answer()

    def _scene(self, phase: Phase) -> Scene[Any]:
        sitting, view = self.sitting, self.sitting.view()
        helped = view.seat if view.seat is not None or phase is not Phase.TURN else view.to_move
        pointing_at = self._hint.move if self._hint else None
        if isinstance(sitting, Lesson) and phase is Phase.TURN:
            pointing_at = sitting.step.move
        return Scene(
            view,
            play=self._play if phase is Phase.TURN else None,
            why_idle=_(_WHY_IDLE.get(phase, NotNow.NOT_YOUR_TURN.value)),
            helps=helped in sitting.save.helps,
            pointing_at=pointing_at,
            first_look=phase is Phase.FIRST_LOOK,
            peeks={seat: partial(sitting.peek, seat) for seat in sitting.here},
        )

    def _remark(self) -> str:
        if isinstance(self.sitting, Lesson) and self.sitting.phase is not Phase.OVER:
            self._caption = self.sitting.step.caption or self._caption
            return _(self._caption)
        if self.sitting.phase is Phase.ELSEWHERE and not self.sitting.can_undo:
            name = self._stage.players[self.sitting.waiting_for or 0].name
            return _("{name} plays on another device", name=name)
        return _(self._hint.reason, **self._hint.details) if self._hint else ""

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

    async def _show_hint(self, search: "Search[Hint]") -> None:
        self._hint = await in_slices(search)
        control(self.root, "hint").setAttribute("aria-busy", "false")
        self.draw()
        self.app.notices.announce(self._stage.board.name_move(self._hint.move))
