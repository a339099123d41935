"""Nothing in the page, hidden or not, holds a secret that its owner has not asked for."""

import driver
import pytest
import tables
from driver import action
from fingers import Fingers, middle
from playwright.sync_api import expect
from tables import coach, markup, time_stopped, values

import cardtable


@pytest.fixture
def page(new_context, visit):
    return visit(tables.still_page(new_context, has_touch=True))


def shows_a_secret(page):
    return bool(values(page, "hand")) or "squelettos/1-" in markup(page)


def test_a_receiver_taps_their_own_name_and_a_qr_code_covers_their_secret(page):
    for game in (driver.short_marshal(), tables.squelettos()):
        driver.pick_file(page, cardtable.dumps(game))
        page.locator("[data-action=someone-else]").click()
        expect(page.locator("dialog :checked")).to_have_count(0)
        assert not shows_a_secret(page)
        page.get_by_role("checkbox", name="Omid").check()
        action(page, "take-seats").click()
        assert set(values(page, "hand")) <= {"cat", "bell", "kite", "moon"}
        assert shows_a_secret(page)
        assert "1-red" not in markup(page)

        driver.from_menu(page, "share")
        action(page, "send-qr").click()
        expect(page.locator("dialog")).to_be_visible()
        assert not shows_a_secret(page)
        action(page, "close").click()
        assert not shows_a_secret(page)
        action(page, "reveal").click()
        assert shows_a_secret(page)
        driver.go_home(page)


def test_whoever_unticks_themself_does_not_see_the_other_hand(page):
    driver.open_game(page, driver.advanced(driver.short_marshal(), 1))
    driver.from_menu(page, "players")
    action(page, "seats").click()
    page.get_by_role("checkbox", name="Sara").uncheck()
    action(page, "take-seats").click()
    expect(action(page, "reveal")).to_contain_text("Omid")
    assert not shows_a_secret(page)


def test_a_family_takes_a_hold_after_a_word_to_look_away_and_faces_its_owner(page):
    fingers, secret = Fingers(page), page.locator(".secret")
    page.evaluate("""localStorage["cardtable:settings"] = '{"flat": true}'""")
    driver.open_game(page, tables.squelettos())
    driver.lift_curtain(page)
    pile = page.locator('[data-peek="1"]')
    with time_stopped(page):
        fingers.down(middle(pile))
        expect(page.locator(".look-away")).to_contain_text("Only Omid may see")
        page.clock.run_for(600)
        assert not shows_a_secret(page)
        fingers.up()
        page.clock.run_for(5000)
        expect(coach(page)).to_have_text("Hold to see your family")
        assert not shows_a_secret(page)

    for let_go in (fingers.up, fingers.cancel):
        expect(pile).to_be_enabled()
        fingers.down(middle(pile))
        expect(secret).to_contain_text("Omid, your family is blue.")
        expect(secret).to_have_css("rotate", "180deg")
        let_go()
        expect(secret).to_have_count(0)
        assert not shows_a_secret(page)
