"""What someone sees who has never met the app, and gets a link."""

from driver import (
    QUIET,
    action,
    advanced,
    lift_curtain,
    link_to,
    pick_file,
    short_marshal,
    wait_for_moves,
)
from playwright.sync_api import expect
from stand_ins import WAYS, take

import cardtable


def test_a_newcomer_may_look_at_the_lesson_and_then_accepts_with_one_tap(new_context, visit, url):
    page = visit(new_context(**QUIET).new_page(), link_to(advanced(short_marshal(), 1), url))
    invitation = page.get_by_role("dialog", name="Sara invites Omid to play Marshal")
    expect(invitation).to_be_visible()
    assert page.locator("[data-hand]").count() == 0

    action(page, "learn-first").click()
    expect(page.locator("[data-hand]").first).to_be_visible()
    expect(invitation).to_have_count(0)
    page.go_back()
    expect(invitation).to_be_visible()

    action(page, "take-seats").click()
    wait_for_moves(page, 1)
    lift_curtain(page)
    expect(page.locator("[data-hand]")).to_have_count(5)
    expect(page.locator("dialog")).to_have_count(0)


def test_a_challenge_says_who_dares_and_shows_no_card_before_it_is_taken(new_context, visit):
    sara, omid = (new_context(**QUIET).new_page() for _ in range(2))
    sara.add_init_script(WAYS)
    game = advanced(short_marshal(["Sara", {"name": "Beep", "bot": "easy"}]), 10)
    pick_file(visit(sara), cardtable.dumps(game))
    action(sara, "send-challenge").click()
    action(sara, "send-link").click()
    line, link = take(sara, "shared")["text"].split("\n")
    assert line.startswith(f"Sara scored {game.scores()[0]} point")

    invitation = visit(omid, link).get_by_role(
        "dialog", name="Sara challenges you to a game of Marshal"
    )
    expect(invitation).to_contain_text(f"beat {game.scores()[0]} point")
    assert omid.locator("[data-hand], [data-card]").count() == 0
    action(omid, "take-seats").click()
    expect(omid.locator("[data-hand]")).to_have_count(5)
