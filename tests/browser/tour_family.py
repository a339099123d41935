"""A part of the walk in tour.py."""

from dataclasses import replace

from driver import action, go_home, pick_file
from family_games import face, finished, seat, show_results, with_help
from tour import NAMES, dialog

from cardtable._play.family.challenges import challenge_of
from cardtable._play.store.save import Save
from cardtable._record import Player, dumps, new_id


def an_evening(page):
    games = [finished("marshal", NAMES, seed) for seed in (1, 2)]
    show_results(page, with_help(games[0], 0), games[1])
    yield "result for six"
    action(page, "end-evening").click()
    page.wait_for_selector(".podium")
    yield "podium"
    action(page, "good-night").click()

    action(page, "new-marshal").click()
    yield "set-up"
    yield from dialog(page, "far-away", "who is far away")
    page.locator("[data-action=seat]").last.click()
    yield "a robot's weakness"
    action(page, "close").click()
    action(page, "clear").click()
    for name in NAMES:
        face(page, name).click()
    page.click("summary")
    page.evaluate("document.querySelector('#screen').scrollTop = 1e6")  # from under the ledge
    yield "set-up for six"
    yield from dialog(page, "head-start", "head start")
    seat(page, NAMES[0]).click()
    yield "who is this"
    action(page, "close").click()
    action(page, "clear").click()
    action(page, "back").click()

    action(page, "records").click()
    yield "family"
    face(page, NAMES[0]).click()
    page.wait_for_selector(".standing")
    yield "a person's records"
    yield from dialog(page, "edit", "changing a person")
    action(page, "back").click()
    action(page, "back").click()


def a_challenge(page):
    theirs = finished("marshal", [NAMES[1], "easy"], deck="short")
    dare = challenge_of(Save(theirs))
    pick_file(page, dumps(dare))
    page.wait_for_selector(".face")
    yield "who takes the challenge"
    action(page, "back").click()
    ours = replace(theirs.rewound(4), id=new_id(), challenge=dare.challenge)
    ours = replace(ours, players=(Player(NAMES[0]), dare.players[1]))
    while ours.position.to_move is not None:
        ours = ours.play(ours.position.legal_moves()[0])
    show_results(page, ours)
    yield "result of a challenge"
    action(page, "parting").click()
    yield "where the games parted"
    action(page, "back").click()
    go_home(page)


PARTS = [an_evening, a_challenge]
