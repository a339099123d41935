"""Stepping through a finished game with all cards open."""

from js import Event

from cardtable._play.table.review import Decision, Review
from cardtable._web.browser.dom import Control, Element, control, data, field, slot
from cardtable._web.browser.events import together
from cardtable._web.browser.markup import clone, enable, fill, mark
from cardtable._web.browser.tasks import in_slices
from cardtable._web.browser.words import _, ngettext, worded
from cardtable._web.games.board import board_of
from cardtable._web.games.painter import Painter
from cardtable._web.games.stage import Stage
from cardtable._web.page import routes
from cardtable._web.page.screen import Page, Screen
from cardtable._web.screens.chart import Chart


class ReviewScreen(Screen):
    back = routes.ThisGame()

    def __init__(self, page: Page, review: Review) -> None:
        super().__init__(page, clone("review"))
        self._review = review
        self._at = 0
        self._decisions: dict[int, Decision] = {}
        self._stage = stage = Stage(self, review.model(0), send=lambda _command: None)
        self._board = board = board_of(stage.model.game)(stage)
        self._painter = Painter(self.root, (stage, board), self.tasks)
        self._chart = Chart(slot(self.root, "chart"), review.scores(), review.seats)
        self._slider = field(self.root, "slider")
        self._slider.setAttribute("max", str(review.move_count))
        own = {
            "step": lambda button: self._show(self._at + int(data(button, "by"))),
            "decision": self._show_decision,
            "play-on": self._play_on,
        }
        self.actions = together(own, board.actions)
        self.listeners = {**board.listeners, "input": self._slide, "animationend": stage.landed}

    def enter(self) -> None:
        super().enter()
        self._show(0)
        self.tasks.start("judge", self._judge())

    def resized(self) -> None:
        self._board.resized()

    def _slide(self, _event: Event) -> None:
        self._show(int(self._slider.value))

    def _show_decision(self, button: Control) -> None:
        decision = self._decisions[int(data(button, "at"))]
        self._show(decision.move_count, decision)
        self.root.scrollTop = 0

    def _play_on(self, _button: Control) -> None:
        if self._at < self._review.move_count:
            self.page.go(routes.PlayOn(self._at))

    def _show(self, move_count: int, decision: Decision | None = None) -> None:
        board, last = self._board, self._review.move_count
        at = self._at = max(0, min(move_count, last))
        model = self._review.model(at, decision)
        self._painter.paint(model)
        if decision:
            played, better = map(board.name_move, (decision.played, decision.better))
            self._stage.say(_("Played: {played}. Better: {better}.", played=played, better=better))
        elif at:
            self._stage.say(board.last_move_in_words())
        slot(self.root, "to-come").replaceChildren(*board.cards_to_come())

        fill(self.root, title=worded(model.prompt))
        self._slider.value = str(at)
        self._slider.setAttribute("aria-valuetext", worded(model.prompt))
        self._chart.point_at(at)
        enable(slot(self.root, "earlier"), at > 0)
        enable(slot(self.root, "later"), at < last)
        enable(control(self.root, "play-on"), at < last)

    async def _judge(self) -> None:
        for index, seat in enumerate(self._review.seats):
            if seat.level:
                continue
            group = clone("decisions", name=seat.name)
            mark(slot(group, "picture"), art=seat.picture)
            slot(self.root, "decisions").append(group)
            decisions = await in_slices(self._review.costliest(index))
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
