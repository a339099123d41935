"""A part of the walk in tour.py."""

from driver import (
    action,
    advanced,
    go_home,
    lift_curtain,
    open_game,
)
from tour import (
    NAMES,
    bust_with_a_twelve,
    flipped,
    is_bust,
    squelettos_where,
    switch_helps_on,
)

import cardtable


def marshal(page):
    game = advanced(cardtable.new("marshal", NAMES, seed=1), 30)
    open_game(page, game)
    yield "curtain"
    switch_helps_on(page)
    lift_curtain(page)
    page.locator("[data-hand]").first.click()
    yield "Marshal"
    action(page, "menu").click()
    yield "menu"
    action(page, "players").click()
    yield "players"
    action(page, "choose-robot").click()
    yield "handing a seat over"
    action(page, "close").click()
    go_home(page)


def squelettos(page):
    open_game(page, squelettos_where(lambda game: len(flipped(game)) == 4 and not is_bust(game)))
    if page.locator("[data-phase=curtain]").count():
        action(page, "reveal").click()
        yield "secret family"
    lift_curtain(page)
    switch_helps_on(page)
    yield "Squelettos"
    go_home(page)
    open_game(page, squelettos_where(bust_with_a_twelve, after=70))
    lift_curtain(page)
    yield "bust"
    go_home(page)


PARTS = [marshal, squelettos]
