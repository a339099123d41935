"""A part of the walk in tour.py."""

from driver import action, from_menu, tap_move, wait_for_home
from pupil import enter, exercises_at, solve, solve_all, tap_station, wrong_move
from tour import dialog


def _open(page, game):
    page.click(f"[data-action=learn][data-game={game}]")
    page.wait_for_selector("[data-slot=stations] [data-station]")
    if page.locator("dialog[open]").count():  # the parts before this one have brought people
        action(page, "face").click()


def path(page):
    _open(page, "marshal")
    yield "map"
    yield from dialog(page, "change-walker", "who walks")
    page.locator("[data-locked]").first.click()
    yield "a locked station"
    action(page, "close").click()
    tap_station(page, "robot-1")
    yield "before a robot"
    action(page, "close").click()
    enter(page, "the-line")
    exercises = exercises_at("marshal", "the-line")
    solve(page, exercises[0])
    yield "a lesson, solved"
    action(page, "onward").click()
    solve_all(page, exercises, first=1)
    yield "reward"
    action(page, "back").click()
    yield from dialog(page, "album", "album")
    action(page, "back").click()

    _open(page, "squelettos")
    enter(page, "ending-spoil")
    tap_move(page, wrong_move(exercises_at("squelettos", "ending-spoil")[0]))
    page.wait_for_selector(".way-on")
    yield "an ending, missed"
    from_menu(page, "back")
    action(page, "back").click()
    wait_for_home(page)


PARTS = [path]
