"""The screen after the last move."""

import asyncio
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cardtable._levels import ROBOT_NAMES
from cardtable._play import again
from cardtable._play.save import Summary
from cardtable._play.sitting import Phase, Sitting
from cardtable._play.standings import next_level
from cardtable._web.dom import Element, clone, control, fill, find_all, mark, slot
from cardtable._web.games import GAMES
from cardtable._web.motion import is_still
from cardtable._web.players import LEVEL_NAMES, picture, pictures
from cardtable._web.screens.open_game import OpenGame
from cardtable._web.sound import Tune
from cardtable._web.words import _, listed, number

if TYPE_CHECKING:
    from cardtable._web.app import App

_COUNTING_PACE = 0.45  # seconds for each card


class Result(OpenGame):
    def __init__(self, app: "App", sitting: Sitting) -> None:
        super().__init__(app, clone("result"), sitting)
        self._moves = sitting.record.moves
        self._next_level = next_level(sitting.library.summaries(), Summary.of(sitting.save))
        self._counters: list[tuple[Element, Sequence[int]]] = []
        self._draw_scores()
        self._draw_offers()

    def enter(self) -> None:
        self.draw()
        super().enter()
        if not self.is_lesson:
            self.app.settings.mark_learned(self.sitting.record.game)
        self.tasks.start("count", self._count_up())

    def draw(self) -> None:
        if self.sitting.phase is not Phase.OVER or self.sitting.record.moves != self._moves:
            self.app.open(self.sitting)
            return
        super().draw()
        control(self.root, "undo").hidden = not self.sitting.can_undo

    def on_rematch(self, _button: Element) -> None:
        self.app.begin(again.rematch(self.sitting.save))

    def on_same_deal(self, _button: Element) -> None:
        self.app.begin(again.same_deal(self.sitting.save))

    def on_next_level(self, _button: Element) -> None:
        names = {level: _(name) for level, name in ROBOT_NAMES.items()}
        self.app.begin(again.rematch_at(self.sitting.save, str(self._next_level), names))

    def on_for_real(self, _button: Element) -> None:
        from cardtable._web.screens.setup import SetupScreen

        self.app.show(SetupScreen(self.app, self.sitting.record.game))

    def on_review(self, _button: Element) -> None:
        from cardtable._web.screens.review import ReviewScreen

        self.app.show(ReviewScreen(self.app, self.sitting.save, self.reopen))

    def _draw_scores(self) -> None:
        record, view = self.sitting.record, self.sitting.view()
        board, arts, winners = (
            GAMES[record.game].board(),
            pictures(record.players),
            record.winners(),
        )
        for seat, score in enumerate(record.position.scores()):
            row = clone("score", name=record.players[seat].name, points=number(score))
            mark(slot(row, "picture"), art=arts[seat])
            points = mark(slot(row, "points"), final_score=seat, value=score)
            winnings = board.winnings(view, seat)
            row.append(winnings.cards)
            self._counters.append((points, winnings.running_totals))
            slot(self.root, "scores").append(mark(row, winner=seat in winners))
        slot(self.root, "scores").after(clone(f"{record.game}-legend"))

        names = listed(record.players[seat].name for seat in winners)
        won = _("{name} wins!", name=names)
        fill(self.root, won=_("{names} share the win!", names=names) if winners[1:] else won)
        slot(self.root, "winners").append(*(picture(arts[seat]) for seat in winners))
        slot(self.root, "practice").hidden = not record.practice

    def _draw_offers(self) -> None:
        for offer in find_all(
            self.root, "[data-real]" if self.is_lesson else "[data-after-lesson]"
        ):
            offer.remove()
        if level := self._next_level:
            offer = clone("next-level", text=_("Next level: {level}", level=_(LEVEL_NAMES[level])))
            mark(slot(offer, "picture"), art=f"players/{level}")
            control(self.root, "rematch").before(offer)
        if self.sitting.by_message:
            slot(self.root, "offers").prepend(self.outbox.buttons())

    async def _count_up(self) -> None:
        """Turn the piles over, side by side. The buttons work all the while."""
        steps = 0 if is_still() else max(len(totals) for _points, totals in self._counters)
        for step in range(steps):
            mark(self.root, counting=True)
            for points, totals in self._counters:
                if step < len(totals):
                    points.textContent = number(totals[step])
            for card in find_all(self.root, f"[data-tally]:nth-child({step + 1})"):
                mark(card, counted=True)
            self.app.speaker.play(Tune.COUNT)
            await asyncio.sleep(_COUNTING_PACE)
        mark(self.root, counting=False, celebrating=True)
        self.app.speaker.play(Tune.WIN)
