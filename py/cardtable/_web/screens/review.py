"""Stepping through a finished game with all cards open."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from cardtable._play.again import play_on
from cardtable._play.review import Decision, Review
from cardtable._play.save import Save
from cardtable._web.board import Scene
from cardtable._web.dom import DomEvent, Element, clone, control, data, enable, fill, mark, slot
from cardtable._web.screen import Screen
from cardtable._web.screens.chart import Chart
from cardtable._web.stage import Stage
from cardtable._web.tasks import in_slices
from cardtable._web.words import _, ngettext

if TYPE_CHECKING:
    from cardtable._web.app import App


class ReviewScreen(Screen):
    def __init__(self, app: "App", save: Save, go_back: Callable[[], None]) -> None:
        super().__init__(app, clone("review"))
        self._save = save
        self._go_back = go_back
        self._review = Review(save.record)
        self._last = len(save.record.moves)
        self._at = 0
        self._decisions: dict[int, Decision] = {}
        self._stage = Stage(self, save.record)
        self._chart = Chart(slot(self.root, "chart"), self._review.scores(), self._stage)
        slot(self.root, "slider").max = self._last

    def parts(self) -> list[object]:
        return [self, *self._stage.parts()]

    def enter(self) -> None:
        super().enter()
        self._show(0)
        self.tasks.start("judge", self._judge())

    def back(self) -> None:
        self._go_back()

    def on_step(self, button: Element) -> None:
        self._show(self._at + int(data(button, "by")))

    def when_input(self, event: DomEvent) -> None:
        self._show(int(event.target.value))

    def on_decision(self, button: Element) -> None:
        decision = self._decisions[int(data(button, "at"))]
        self._show(decision.move_count, decision)
        self.root.scrollTop = 0

    def on_play_on(self, _button: Element) -> None:
        if self._at < self._last:
            self.app.begin(play_on(self._save, self._at))

    def _show(self, move_count: int, decision: Decision | None = None) -> None:
        at = self._at = max(0, min(move_count, self._last))
        view, stage = self._review.view(at), self._stage
        remark = stage.describe(view.history[-1]) if at else ""
        scene = Scene(view, why_idle=_("Tap “Play on from here” to try another move."))
        if decision:
            scene = replace(scene, pointing_at=decision.better, instead_of=decision.played)
            played, better = map(stage.board.name_move, (decision.played, decision.better))
            remark = _("Played: {played}. Better: {better}.", played=played, better=better)
        stage.finish(stage.draw(scene, remark))
        slot(self.root, "to-come").replaceChildren(*stage.board.cards_to_come(view))

        title = _("Move {number} of {total}", number=at, total=self._last)
        if decision:
            title = _("Before move {number}", number=at + 1)
        fill(self.root, title=title)
        slider = slot(self.root, "slider")
        slider.value = at
        slider.setAttribute("aria-valuetext", title)
        self._chart.point_at(at)
        enable(slot(self.root, "earlier"), at > 0)
        enable(slot(self.root, "later"), at < self._last)
        enable(control(self.root, "play-on"), at < self._last)

    async def _judge(self) -> None:
        for seat, player in enumerate(self._stage.players):
            if player.bot:
                continue
            group = clone("decisions", name=player.name)
            mark(slot(group, "picture"), art=self._stage.pictures[seat])
            slot(self.root, "decisions").append(group)
            decisions = await in_slices(self._review.costliest(seat))
            self._decisions |= {decision.move_count: decision for decision in decisions}
            buttons = [_button(decision) for decision in decisions] or [clone("no-mistakes")]
            slot(group, "list").replaceChildren(*buttons)


def _button(decision: Decision) -> Element:
    points = max(1, round(decision.cost))
    button = clone(
        "decision",
        move=_("Move {number}", number=decision.move_count + 1),
        cost=ngettext("about {count} point", "about {count} points", points),
    )
    return mark(button, at=decision.move_count)
