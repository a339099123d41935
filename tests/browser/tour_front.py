"""A part of the walk in tour.py."""

from driver import (
    action,
    go_home,
)


def front_pages(page):
    yield "home"
    for game in ("marshal", "squelettos"):
        page.click(f"[data-action=rules][data-game={game}]")
        yield f"rules of {game}"
        action(page, "back").click()
    action(page, "new-marshal").click()
    yield "set-up"
    while action(page, "add").count() and action(page, "add").is_enabled():
        action(page, "add").click()
    page.click("summary")
    yield "set-up for six"
    action(page, "back").click()
    page.click("[data-action=learn][data-game=marshal]")
    yield "lesson"
    go_home(page)


PARTS = [front_pages]
