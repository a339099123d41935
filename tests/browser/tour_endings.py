"""A part of the walk in tour.py."""

from driver import (
    action,
    advanced,
    go_home,
    moves_of,
    open_game,
    pick_file,
    short_marshal,
    wait_for_home,
)
from playwright.sync_api import expect
from tour import NAMES, case


def endings(page):
    for name, game in (
        ("Marshal", advanced(short_marshal(NAMES[:2]), 10)),
        ("Squelettos", case("squelettos-2-players")),
    ):
        open_game(page, game)
        page.wait_for_selector("[data-celebrating]")
        yield f"result of {name}"
        action(page, "review").click()
        expect(page.locator(".decisions progress")).to_have_count(0)
        yield f"a moment of {name}"
        if action(page, "outcome").count():
            action(page, "outcome").click()
            yield f"an outcome in {name}"
        while not page.get_by_role("slider").count():
            page.locator("[data-slot=later]").click()
        page.fill("input[type=range]", str(len(moves_of(game)) // 2))
        yield f"review of {name}"
        action(page, "back").click()
        go_home(page)
    action(page, "records").click()
    yield "records"
    action(page, "back").click()
    wait_for_home(page)
    pick_file(page, "not a game")
    page.wait_for_selector("[data-error]")
    yield "home with saves and a notice"
    action(page, "dismiss").click()


PARTS = [endings]
