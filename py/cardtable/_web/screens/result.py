"""The screen after the last move."""

import asyncio
from collections.abc import Sequence
from typing import Any

from cardtable._levels import ROBOT_NAMES
from cardtable._play.pictures import picture_of
from cardtable._play.table.commands import Send
from cardtable._play.table.model import Model, Offer, Outcome
from cardtable._web.browser.dom import Element, control, controls, find_all, slot
from cardtable._web.browser.markup import clone, fill, mark, picture
from cardtable._web.browser.motion import is_still
from cardtable._web.browser.sound import Tune
from cardtable._web.browser.words import _, listed, number
from cardtable._web.games.board import board_of
from cardtable._web.page import routes
from cardtable._web.page.screen import Page
from cardtable._web.screens.game import GameScreen, ways_to_send

_COUNTING_PACE = 0.45  # seconds for each card


class ResultScreen(GameScreen):
    def __init__(self, page: Page, model: Model[Any], send: Send, next_level: str | None) -> None:
        super().__init__(page, clone("result"), model, send)
        self._counters: list[tuple[Element, Sequence[int]]] = []
        if model.outcome:
            self._draw_scores(model.outcome)
        if next_level:
            offer = clone(
                "next-level", text=_("Next level: {level}", level=_(ROBOT_NAMES[next_level]))
            )
            mark(slot(offer, "picture"), art=picture_of(next_level))
            control(self.root, "rematch").before(offer)
        if model.send_to:
            slot(self.root, "offers").prepend(ways_to_send(model))
        self.actions = {
            **self.actions,
            "rematch": lambda _button: page.go(routes.PlayAgain()),
            "same-deal": lambda _button: page.go(routes.PlayAgain(same_deal=True)),
            "next-level": lambda _button: page.go(routes.PlayAgain(level=next_level)),
            "for-real": lambda _button: page.go(routes.SetUp(model.game)),
            "review": lambda _button: page.go(routes.LookBack()),
        }

    def enter(self) -> None:
        self.show(self.model)
        super().enter()
        self.page.switches.settings.mark_learned(self.model.game)
        self.tasks.start("count", self._count_up())

    def show(self, model: Model[Any], *, answers_tap: bool = False) -> None:
        if model.outcome is None or model.shown != self.model.shown:
            self.page.go(routes.ThisGame())
            return
        super().show(model, answers_tap=answers_tap)
        for undo in controls(self.root, "undo"):
            undo.hidden = Offer.TAKE_BACK not in model.allowed

    def _draw_scores(self, outcome: Outcome) -> None:
        model, winners = self.model, [self.model.seats[seat] for seat in outcome.winners]
        for seat, score in enumerate(outcome.scores):
            row = clone("score", name=model.seats[seat].name, points=number(score))
            mark(slot(row, "picture"), art=model.seats[seat].picture)
            points = mark(slot(row, "points"), final_score=seat, value=score)
            winnings = board_of(model.game).winnings(model.arrangement, seat)
            row.append(winnings.cards)
            self._counters.append((points, winnings.running_totals))
            slot(self.root, "scores").append(mark(row, winner=seat in outcome.winners))
        slot(self.root, "scores").after(clone(f"{model.game}-legend"))

        names = listed(winner.name for winner in winners)
        won = _("{name} wins!", name=names)
        fill(self.root, won=_("{names} share the win!", names=names) if winners[1:] else won)
        slot(self.root, "winners").append(*(picture(winner.picture) for winner in winners))
        slot(self.root, "practice").hidden = not outcome.practice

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
            self.page.speaker.play(Tune.COUNT)
            await asyncio.sleep(_COUNTING_PACE)
        mark(self.root, counting=False, celebrating=True)
        self.page.speaker.play(Tune.WIN)
