"""Looking back on a game in the browser."""

import json

import driver
import pytest
import tables
from driver import QUIET, action
from playwright.sync_api import expect
from tables import PHONE, ROBOT, coach

import cardtable

# Sara's last move misses the column from drum to drum, which "drum@0,3" would win.
MISSED = "star@0,0 cat@1,0 star@2,0 moon@0,0 drum@0,-1 bell@0,1 owl@0,2 kite@1,0 drum@2,0 moon@3,0"


@pytest.fixture
def page(new_context, visit):
    return visit(new_context(viewport=PHONE, **QUIET).new_page())


def test_the_review_asks_for_the_missed_line_and_plays_on_from_it(page):
    game = driver.short_marshal(("Sara", ROBOT), moves=MISSED.split())
    driver.open_game(page, game)
    action(page, "review").click()
    expect(page.locator("h1")).to_contain_text("move 9")
    expect(coach(page)).to_contain_text("Can you find it?")
    expect(page.locator(".pin[data-icon=star]")).to_have_count(1)
    expect(page.locator(".pin")).to_have_count(page.locator("[data-action=decision]").count())
    expect(page.locator(".finding")).to_contain_text("Accuracy")
    for control in page.locator(".stepper button:visible").all():
        expect(control).to_be_in_viewport(ratio=1)

    driver.tap_move(page, "drum@2,0")
    expect(coach(page)).to_contain_text("That is the move you made.")
    driver.tap_move(page, "drum@0,3")
    expect(page.locator("h1")).to_have_text("You found it!")
    expect(coach(page)).to_contain_text("The better move wins 5 cards")
    page.get_by_role("button", name="Your move").click()
    expect(page.locator("[data-of=played]")).to_have_attribute("aria-pressed", "true")

    for _ in page.locator(".pin[data-icon=help]").all():
        page.get_by_label("Next", exact=True).click()
    expect(page.locator("h1")).to_contain_text("best move")
    action(page, "whole-game").click()
    page.get_by_role("slider").fill("3")
    expect(coach(page)).to_contain_text("Sara wins 3 cards")
    expect(page.locator("[data-slot=chart] [data-slot=score]")).to_have_text(["3", "0"])
    assert page.locator(".open-hand .card").count() == 7

    page.get_by_role("button", name="Move 9").click()
    action(page, "play-on").click()
    driver.wait_for_moves(page, 8)
    file = json.loads(cardtable.dumps(driver.export(page)))
    assert file["practice"]
    assert file["id"] != json.loads(cardtable.dumps(game))["id"]


def test_the_whole_game_shows_every_family_and_leaves_the_result_as_it_was(page):
    moves = tables.keeping(tables.FOUR_TURNS)
    driver.open_game(page, tables.squelettos(players=("Sara", ROBOT), moves=moves))
    action(page, "review").click()
    expect(page.locator("progress")).to_have_count(0)
    while not page.get_by_role("slider").count():
        page.get_by_label("Next", exact=True).click()
    for family in ("red", "blue"):
        expect(page.get_by_label(f"{family} 1,").first).to_be_visible()
    page.get_by_role("slider").fill("8")
    expect(action(page, "play-on")).to_be_disabled()
    action(page, "back").click()
    assert driver.final_scores(page) == [7, 5]
