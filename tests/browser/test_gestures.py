"""Touch and mouse on the table."""

import re

import driver
import pytest
import tables
from driver import action
from fingers import Fingers, middle
from playwright.sync_api import expect
from tables import move_count

OUT_OF_VIEW = """() => {
  const window = document.querySelector(".window").getBoundingClientRect();
  return [...document.querySelectorAll("[data-card], [data-cell]")].filter(each => {
    const box = each.getBoundingClientRect();
    return box.left < window.left || box.right > Math.min(window.right, innerWidth)
      || box.top < window.top || box.bottom > Math.min(window.bottom, innerHeight);
  }).length;
}"""


@pytest.fixture
def tablet(new_context, visit):
    return visit(tables.still_page(new_context, has_touch=True))


def cell(page, key):
    return page.locator(f'[data-cell="{key}"]')


def in_hand(page, design):
    return page.locator(f"[data-hand={design}]").first


def wait_for_all_in_view(page):
    page.wait_for_function(f"() => ({OUT_OF_VIEW})() == 0")


def wait_for_width(page, compared, width):
    card = "document.querySelector('[data-card]').getBoundingClientRect()"
    page.wait_for_function(f"() => {card}.width {compared} {width}")


def test_dragging_lays_a_card_unless_it_is_broken_off(tablet):
    page, fingers = tablet, Fingers(tablet)
    driver.open_game(page, driver.short_marshal(moves=["star@0,0", "cat@1,0"]))
    driver.lift_curtain(page)
    expect(page.locator("[data-resting]")).to_have_count(0)
    drum, target = middle(in_hand(page, "drum")), middle(cell(page, "0,1"))
    carried = page.locator("[data-carried]")

    def with_a_second_finger():
        fingers.down(target, (30, 400))
        fingers.up()

    def off_the_table():
        fingers.move(middle(page.locator(".seats")))
        fingers.up()

    for break_off in (fingers.cancel, with_a_second_finger, off_the_table):
        fingers.carry(drum, target)
        expect(carried).to_be_visible()
        expect(cell(page, "0,1")).to_have_attribute("data-over", "")
        assert middle(carried) == pytest.approx(target, abs=1)  # it lands where it is seen
        break_off()
        expect(carried).to_have_count(0)
        expect(page.locator("[aria-pressed=true], [data-lifted], [data-over]")).to_have_count(0)
        assert move_count(page) == 2

    fingers.carry(drum, middle(page.locator('[data-card="0,0"]')))
    fingers.up()
    expect(page.locator("[data-error]")).to_have_text("A card already lies there.")

    owl = middle(in_hand(page, "owl"))
    fingers.carry(owl, (owl[0] + 20, owl[1]))  # a tap that wobbles
    fingers.up()
    expect(carried).to_have_count(0)
    expect(in_hand(page, "owl")).to_have_attribute("aria-pressed", "true")

    fingers.carry(drum, (target[0] + 25, target[1] + 55))  # near is enough
    fingers.up()
    expect(page.locator('[data-card="0,1"]')).to_have_attribute("data-design", "drum")

    driver.lift_curtain(page)
    in_hand(page, "bell").drag_to(cell(page, "2,0"))  # with the mouse
    expect(page.locator('[data-card="2,0"]')).to_have_attribute("data-design", "bell")


def test_looking_around_never_lays_a_card(tablet):
    page, fingers = tablet, Fingers(tablet)
    driver.open_game(page, driver.short_marshal(moves=["star@0,0", "cat@1,0"]))
    driver.lift_curtain(page)
    in_hand(page, "drum").tap()
    card = page.locator('[data-card="0,0"]')
    fitted, (x, y) = card.bounding_box(), middle(cell(page, "0,1"))

    def fit():
        action(page, "fit").click()
        wait_for_width(page, ".toFixed(0) ==", round(fitted["width"]))
        assert card.bounding_box() == pytest.approx(fitted, abs=1)

    fingers.carry((x, y), (x + 60, y - 40))
    fingers.up()
    assert card.bounding_box()["x"] == pytest.approx(fitted["x"] + 60, abs=1)
    fit()

    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 50, y, steps=2)
    page.mouse.up()  # on the same cell, which has come along
    assert card.bounding_box()["x"] == pytest.approx(fitted["x"] - 50, abs=1)
    fit()

    x, y = middle(card)
    fingers.down((x - 40, y), (x + 40, y))
    fingers.move((x - 60, y), (x + 60, y))
    fingers.up()
    assert card.bounding_box()["width"] == pytest.approx(fitted["width"] * 1.5, abs=1)
    assert middle(card) == pytest.approx((x, y), abs=1)
    fit()

    page.mouse.move(x, y)
    page.mouse.wheel(0, 100)
    wait_for_width(page, "<", fitted["width"] - 10)
    assert middle(card) == pytest.approx((x, y), abs=1)
    action(page, "zoom-in").tap()
    wait_for_width(page, ">", fitted["width"] + 10)
    action(page, "zoom-out").tap()
    wait_for_width(page, "<", fitted["width"] - 10)
    assert move_count(page) == 2

    cell(page, "0,1").tap()
    driver.wait_for_moves(page, 3)


def test_the_fullest_tables_can_be_played_on_a_phone(tablet):
    page, fingers = tablet, Fingers(tablet)
    for shape in (tables.in_a_row, tables.in_a_column, tables.in_a_heap):
        page.set_viewport_size(tables.PHONE)
        game = tables.without_captures(50, shape)
        driver.open_game(page, game)
        for count, tap in enumerate(("tap", "click", "tap", "finger"), start=51):
            driver.lift_curtain(page)
            wait_for_all_in_view(page)
            move = tables.quiet_move(game, shape) if count < 54 else game.legal_moves()[0]
            design, key = move.split("@")
            in_hand(page, design).tap()
            if count == 53:  # turning the device keeps the position and the chosen card
                page.set_viewport_size(tables.PHONE_ON_ITS_SIDE)
                wait_for_all_in_view(page)
            if tap == "finger":
                _tap_with_a_real_finger(page, fingers, cell(page, key))
            else:
                getattr(cell(page, key), tap)()
            driver.wait_for_moves(page, count)
            game = game.play(move)
        assert driver.final_scores(page) == game.scores()
        assert driver.moves_of(driver.export(page)) == driver.moves_of(game)
        driver.go_home(page)


def _tap_with_a_real_finger(page, fingers, target):
    """It is wide, and a little off. Where that leaves any doubt, the table comes closer first."""
    (x, y), before = middle(target), move_count(page)
    if target.bounding_box()["width"] < 20:
        expect(page.locator("[data-hand]")).to_be_enabled()  # it rests after the tap that chose it
        fingers.carry(middle(page.locator("[data-hand]")), (x + 2, y), radius=15)
        fingers.up()
        wait_for_width(page, ">=", 44)
        action(page, "fit").click()
        wait_for_width(page, "<", 20)
        fingers.tap((x + 2, y), radius=15)
        wait_for_width(page, ">=", 44)
        assert move_count(page) == before
        expect(page.get_by_role("application")).to_be_enabled()
        x, y = middle(target)
    expect(target).to_be_enabled()
    fingers.tap((x + 2, y), radius=15)


def test_lying_flat_the_table_faces_who_is_on(tablet):
    page = tablet
    driver.open_game(page, tables.squelettos(players=("Anna", "Omid")))  # sides go by name
    driver.lift_curtain(page)
    driver.from_menu(page, "switches")
    page.get_by_label("Tablet lies flat").tap()
    action(page, "close").tap()
    heading, half = page.locator(".bar"), page.viewport_size["height"] / 2
    for card, heading_is_at_the_top in (("2-red-purple", True), ("5-yellow-teal", False)):
        assert (middle(heading)[1] < half) == heading_is_at_the_top
        action(page, "menu").tap()
        title, tile = (
            middle(page.locator(f"dialog {part}")) for part in ("h2", "[data-action=home]")
        )
        assert (title[1] < tile[1]) == heading_is_at_the_top
        action(page, "close").tap()
        page.locator("[data-move=flip]").tap()
        page.locator(f'[data-move="keep:{card}"]').tap()
        expect(page.locator("[data-move^=keep]")).to_have_count(0)
    assert move_count(page) == 4
    assert middle(heading)[1] < half


def test_a_tap_counts_straight_after_a_flick(tablet):
    page, fingers = tablet, Fingers(tablet)
    driver.open_game(page, driver.advanced(driver.short_marshal(), 1))
    driver.lift_curtain(page)
    card = in_hand(page, "bell")
    (x, y), over_the_card = middle(page.locator("[data-card]")), middle(card)
    fingers.flick((x - 200, y), (x + 200, y))
    fingers.tap(over_the_card)
    expect(card).to_have_attribute("aria-pressed", "true")


def test_a_finger_flips_as_it_lifts_however_long_it_was_down(tablet):
    page, fingers = tablet, Fingers(tablet)
    driver.open_game(page, tables.squelettos("2-yellow-green 10-red-green"))
    driver.lift_curtain(page)
    deck = page.locator("[data-move=flip]")
    expect(deck).to_be_enabled()
    page.evaluate("window.byBrowser = false")
    page.evaluate("addEventListener('click', (event) => (byBrowser ||= event.isTrusted))")
    fingers.tap(middle(deck), held=2)
    assert (move_count(page), page.evaluate("byBrowser")) == (1, False)


def test_a_resting_hand_is_no_input_and_blocks_none(new_context, visit):
    page = visit(new_context(has_touch=True, **driver.QUIET).new_page())  # with events' real times
    fingers = Fingers(page)
    driver.open_game(page, driver.short_marshal(moves=["star@0,0", "cat@1,0"]))
    driver.lift_curtain(page)
    in_hand(page, "owl").tap()
    expect(page.locator("[data-resting]")).to_have_count(0)
    free, menu = middle(cell(page, "-1,0")), middle(action(page, "menu"))
    for place in (free, menu):
        fingers.down(place, radius=60)
        fingers.up()
        fingers.rest(place, seconds=4)
    assert (move_count(page), page.locator("dialog").count()) == (2, 0)

    fingers.down(free, radius=60)
    fingers.tap_beside(free, middle(cell(page, "0,1")), resting_radius=60)
    fingers.up()
    expect(page.locator('[data-card="0,1"]')).to_have_attribute("data-design", "owl")
    assert move_count(page) == 3


def test_pulling_down_moves_nothing_but_the_table(tablet):
    driver.open_game(tablet, tables.squelettos())
    tablet.evaluate("addEventListener('pointercancel', () => (window.takenByBrowser = true))")
    Fingers(tablet).flick(middle(tablet.locator(".seats")), middle(tablet.locator(".tray")))
    assert tablet.evaluate("window.takenByBrowser") is None
    expect(tablet.locator("html")).to_have_css("overscroll-behavior-y", "none")


def test_the_focus_ring_shows_only_once_a_key_has_been_pressed(tablet):
    page = tablet
    driver.open_game(page, driver.short_marshal(("Sara", tables.ROBOT)))
    driver.reload(page)
    expect(page.locator("[data-hand]:focus")).to_have_css("outline-style", "none")
    expect(page.locator("[data-hand]:focus")).not_to_have_css("box-shadow", re.compile(" 8px"))
    driver.go_home(page)
    fingers = Fingers(page)
    driver.open_game(page, driver.short_marshal())
    page.keyboard.press("Shift")
    fingers.tap(middle(action(page, "reveal")))
    focused = page.locator("[data-hand]:focus")
    expect(focused).to_have_css("outline-style", "none")
    page.keyboard.press("Tab")
    expect(focused).to_have_css("outline-style", "solid")
