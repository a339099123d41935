"""A part of the walk in tour.py."""

from driver import action, go_home, pick_file
from family_games import add_person, face, finished, seat, show_results, with_help
from tour import NAMES, dialog

from cardtable._record import dumps


def a_family(page):
    # The corner waits until the last game is assessed, so that one is short.
    games = [finished("marshal", NAMES, deck="full"), finished("marshal", NAMES[:4], 2, "short")]
    pick_file(page, dumps(finished("marshal", NAMES[:4], 3, deck="short").rewound(4)))
    action(page, "play-here").click()
    go_home(page)
    show_results(page, with_help(games[0], 0), games[1])
    go_home(page)
    yield "home with faces"
    yield from set_up(page)
    yield from people(page)


def set_up(page):
    action(page, "new-marshal").click()
    page.click("summary")
    yield from dialog(page, "robots", "all robots")
    action(page, "clear").click()
    page.click("summary")
    face(page, NAMES[0]).click()
    action(page, "far-away").click()
    yield "who is far away"
    face(page, NAMES[1]).click()
    yield "set-up with someone far away"
    for name in NAMES[2:]:
        face(page, name).click()
    page.click("summary")
    for opener, stop in (("head-start", "head start"), ("close", "set-up for six")):
        action(page, opener).click()
        yield stop
    seat(page, NAMES[0]).click()
    yield "who is this"
    action(page, "close").click()
    action(page, "clear").click()
    action(page, "back").click()


def people(page):
    action(page, "records").click()
    add_person(page, NAMES[0])
    page.wait_for_selector("[data-action=same-person]")
    yield "family, and whether two are one"
    action(page, "same-person").click()
    face(page, NAMES[0]).click()
    page.wait_for_selector("[data-plays-like]")
    yield "a corner"
    action(page, "edit").click()
    yield "changing a person"
    action(page, "merge").click()
    face(page, NAMES[1]).click()
    yield "warning before a merge"
    action(page, "two-people").click()
    action(page, "rivals").click()
    yield "a person's records"
    action(page, "back").click()
    action(page, "back").click()


PARTS = [a_family]
