"""A tap is answered in two steps. What matters must not wait for the second."""

import driver
import pytest
import tables
from driver import action
from playwright.sync_api import expect
from tables import markup, move_count, values

_FRAMES_ON_HOLD = """{
  const request = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (then) => (window.held ? held.push(then) : request(then));
}"""


@pytest.fixture(params=["reduce", "no-preference"])
def page(request, new_context, visit):
    page = new_context(reduced_motion=request.param, service_workers="block").new_page()
    page.add_init_script(_FRAMES_ON_HOLD)
    return visit(page)


def hold_frames(page):
    page.evaluate("window.held = []")


def next_frame(page):
    expect(page.locator("[data-unfinished]")).to_have_count(1)
    page.evaluate("held.splice(0).forEach((then) => then())")
    driver.wait_until_drawn(page)


def test_marshal(page):
    driver.open_game(page, driver.short_marshal(moves=["star@0,0", "cat@1,0"]))
    driver.lift_curtain(page)
    hold_frames(page)
    driver.tap_move(page, "star@2,0")
    assert move_count(page) == 3
    assert "star@2,0" in page.evaluate("JSON.stringify(localStorage)")
    assert values(page, "hand") == values(page, "card") == []
    expect(action(page, "reveal")).to_contain_text("Omid")
    next_frame(page)
    expect(action(page, "reveal")).to_be_focused()
    expect(page.locator("h1")).to_have_text("Omid’s turn")
    expect(page.locator("[data-slot=cards] > *")).to_have_count(0)
    assert values(page, "cell") == ["0,0"]

    # With no frame at all, each tap finishes what the one before it began.
    for move in ("moon@0,0", "drum@1,0", "bell@2,0"):
        action(page, "reveal").click()
        driver.tap_move(page, move)
    next_frame(page)
    assert values(page, "card") == ["0,0", "1,0", "2,0"]
    expect(page.locator("[data-card]:visible")).to_have_count(3)


@pytest.mark.parametrize("page", ["no-preference"], indirect=True)
def test_a_laid_card_stays_in_sight_until_it_is_taken_back(page):
    driver.open_game(page, driver.short_marshal(moves=["star@0,0", "cat@1,0"]))
    driver.lift_curtain(page)
    hold_frames(page)
    driver.tap_move(page, "star@2,0")
    in_the_air = page.locator(".flights > .card")
    expect(in_the_air).to_have_attribute("data-art", "marshal/star")
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    next_frame(page)
    expect(in_the_air).to_have_count(3)
    action(page, "undo").click()
    expect(in_the_air).to_have_count(0)


def test_squelettos(page):
    driver.open_game(page, tables.squelettos())
    hold_frames(page)
    for _ in range(2):
        action(page, "reveal").click()
        assert "squelettos/1-" in markup(page)
        action(page, "reveal").click()
        assert "squelettos/1-" not in markup(page)
    driver.tap_move(page, "flip")
    assert "keep:2-red-purple" in values(page, "move")
    next_frame(page)
    driver.tap_move(page, "keep:2-red-purple")
    assert move_count(page) == 2
    assert values(page, "move") == ["flip"]
    next_frame(page)
    expect(page.locator(".flipped")).to_have_count(0)
    expect(page.locator("[data-move=flip]")).to_be_focused()


def test_a_computer_answers_in_a_tab_that_paints_nothing(page):
    driver.open_game(page, tables.squelettos(players=("Sara", tables.ROBOT), moves=["flip"]))
    hold_frames(page)
    driver.tap_move(page, "keep:2-red-purple")
    page.locator('[data-to-move="0"]:not([data-move-count="1"])').wait_for()
    expect(page.locator("[data-move=flip]")).to_be_focused()
