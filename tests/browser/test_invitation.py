"""What someone sees who has never met the app, and gets a link."""

from driver import QUIET, action, advanced, lift_curtain, link_to, short_marshal, wait_for_moves
from playwright.sync_api import expect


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
