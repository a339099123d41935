"""What the table shows, down to its pixels where markup cannot tell."""

import itertools
import re

import driver
import pytest
import tables
import tour
from driver import action
from fingers import Fingers, middle
from inspector import Inspector, Look
from playwright.sync_api import expect
from tables import coach, time_stopped

import cardtable

A_VOICE = """() => {
  window.said = [];
  window.SpeechSynthesisUtterance = function (text) { this.text = text; };
  const voice = { name: "Anna", voiceURI: "Anna", lang: "en", localService: true, default: true };
  speechSynthesis.getVoices = () => [voice];
  speechSynthesis.speak = ({ text }) => said.push(text);
  speechSynthesis.dispatchEvent(new Event("voiceschanged"));
}"""
TWO_LAID = ["star@0,0", "cat@1,0"]
# How steeply the brightness changes from pixel to pixel, in all. Blurring lowers it.
SHARPNESS = """async (png) => {
  const all = await inspector.luminances(png);
  return all.reduce((sum, each, n) => sum + (n && (each - all[n - 1]) ** 2), 0);
}"""


@pytest.fixture
def page(new_context, visit):
    return visit(tables.still_page(new_context, has_touch=True, viewport=tables.TABLET_ON_ITS_SIDE))


def sit_down(page, game):
    driver.open_game(page, game)
    driver.lift_curtain(page)


def width_of_a_card(page):
    return page.locator("[data-card]").first.bounding_box()["width"]


def test_helps_show_a_winning_card_and_where_the_deck_is(page):
    sit_down(page, driver.short_marshal(moves=TWO_LAID))
    action(page, "open-deck").click()
    expect(page.locator(".whole-deck .card")).to_have_count(len(set(driver.TEN_CARDS)))
    expect(page.locator(".copies, [data-winning]")).to_have_count(0)
    action(page, "close").click()

    tour.switch_helps_on(page)
    expect(page.locator("[data-winning]")).to_have_attribute("data-hand", "star")
    action(page, "open-deck").click()
    stars = page.locator('.whole-deck li:has([data-art="marshal/star"]) .copies')
    expect(stars).to_have_accessible_name("On the table: 1. In your hand: 1.")

    # The page goes out of view and comes back, perhaps in other hands.
    driver.set_hidden(page, is_hidden=True)
    driver.set_hidden(page, is_hidden=False)
    expect(page.locator("[data-hand], .whole-deck [data-place=hand]")).to_have_count(0)


def test_a_card_goes_back_at_a_second_tap_and_a_thumb_on_the_edge_blocks_nothing(page):
    sit_down(page, driver.short_marshal(moves=TWO_LAID))
    fingers, owl, cell = Fingers(page), page.locator("[data-hand=owl]"), '[data-cell="0,1"]'
    for pressed in ("true", "false"):
        owl.tap()
        expect(owl).to_have_attribute("aria-pressed", pressed)
    expect(owl).to_be_enabled()

    thumb = middle(page.locator(".window"))[0] + 200, page.viewport_size["height"] - 5
    fingers.down(thumb)
    for target in (owl, page.locator(cell), action(page, "menu")):
        fingers.tap_beside(thumb, middle(target))
    driver.wait_for_moves(page, 3)
    expect(page.locator("dialog")).to_be_visible()


def test_a_players_zoom_outlasts_the_robots_move_and_its_face_shows_a_capture(page):
    sit_down(page, game := driver.short_marshal(("Sara", tables.ROBOT), moves=TWO_LAID))
    expect(page.locator(".zoom > :visible")).to_have_count(0)
    page.mouse.move(*middle(page.locator('[data-card="1,0"]')))
    page.mouse.wheel(0, -100)
    expect(page.locator(".zoom > :visible")).to_have_count(3)
    zoomed = width_of_a_card(page)
    with time_stopped(page):
        for target in ("[data-hand=star]", '[data-cell="2,0"]'):
            page.locator(target).dispatch_event("click")
        expect(page.locator('.seat [data-art="figures/easy-sad"]')).to_be_visible()
    driver.wait_for_moves(page, len(driver.moves_of(game)) + 2)
    driver.wait_until_drawn(page)
    assert width_of_a_card(page) == zoomed
    action(page, "fit").click()
    assert width_of_a_card(page) < zoomed
    expect(page.locator(".zoom > :visible")).to_have_count(0)


def test_a_hint_comes_in_steps_and_frames_the_line(page):
    sit_down(page, driver.short_marshal(moves=[*TWO_LAID, "owl@2,0", "bell@3,0"]))
    action(page, "hint").click()
    expect(coach(page)).to_contain_text("a line")
    expect(page.locator("[data-pointed], [data-mark=at-stake]")).to_have_count(0)
    action(page, "hint").click()
    advised = page.locator("[data-pointed]").get_attribute("data-hand")
    action(page, "hint").click()
    line = page.locator("[data-mark=at-stake]").first
    assert max(line.bounding_box()[side] for side in ("width", "height")) > 2 * width_of_a_card(
        page
    )
    page.locator("[data-pointed]").click()
    expect(page.locator("[data-pointed]")).to_have_attribute("data-cell", re.compile(","))
    page.locator(f"[data-hand]:not([data-hand={advised}])").first.click()
    expect(page.locator("[data-pointed], [data-mark=at-stake]")).to_have_count(0)


def test_a_longer_capture_gets_a_larger_cheer(new_context, visit):
    page, sizes = visit(new_context(service_workers="block").new_page()), []
    page.add_style_tag(content=".cheer { animation-play-state: paused !important }")
    for moves, cell in ((TWO_LAID, "2,0"), ([*TWO_LAID, "owl@2,0", "bell@3,0"], "4,0")):
        sit_down(page, driver.short_marshal(moves=moves))
        driver.tap_move(page, f"star@{cell}")
        expect(page.locator(".cheer")).to_have_text(f"+{len(moves) + 1}")
        sizes.append(page.locator(".cheer").evaluate("sign => sign.offsetHeight"))
        driver.go_home(page)
    assert sizes[0] < sizes[1]


@pytest.mark.parametrize("density", [1, 2.625])
def test_cards_on_the_table_are_as_sharp_as_those_in_the_hand(new_context, visit, density):
    page = visit(new_context(device_scale_factor=density, service_workers="block").new_page())
    page.set_viewport_size({"width": 411, "height": 731})
    driver.set_painted(page, is_painted=True)
    inspector = Inspector(page)
    sit_down(page, driver.short_marshal(moves=TWO_LAID))
    lying, held = page.locator('[data-card="0,0"]'), page.locator("[data-hand=star]")
    page.mouse.move(*middle(lying))
    for turn in (137, -211):
        before = width_of_a_card(page)
        page.mouse.wheel(0, turn)
        page.wait_for_function(f"document.querySelector('[data-card]').offsetWidth != {before:.0f}")
        page.wait_for_function("!document.getAnimations().length")
        held.evaluate(f"card => card.style.setProperty('--card', '{width_of_a_card(page)}px')")
        table, hand = (
            page.evaluate(SHARPNESS, inspector.photograph(inside(card))) for card in (lying, held)
        )
        assert table > 0.92 * hand


def inside(card):
    box = card.bounding_box()
    x, y, side = round(box["x"]), round(box["y"]), round(box["width"] * 0.7)
    return {"x": x + side // 5, "y": y + side // 5, "width": side, "height": side}


def test_forced_colours_and_automatic_dark_mode_spoil_nothing(page):
    driver.set_painted(page, is_painted=True)
    inspector, tools = Inspector(page), page.context.new_cdp_session(page)
    sit_down(page, driver.short_marshal(moves=TWO_LAID))
    page.locator("[data-hand=owl]").click()
    whole = {"x": 0, "y": 0, **page.viewport_size}
    light = inspector.photograph(whole)
    page.evaluate("document.documentElement.dataset.theme = 'light'")
    page.emulate_media(color_scheme="dark")
    tools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert inspector.contrasting(light, inspector.photograph(whole)) == 0
    page.evaluate("document.documentElement.style.colorScheme = 'light'")  # without `only`
    assert inspector.contrasting(light, inspector.photograph(whole)) > 0
    tools.send("Emulation.setAutoDarkModeOverride", {})

    page.emulate_media(forced_colors="active", color_scheme="light")
    for selector in ('[data-cell="0,1"]', ".seat[aria-current=true] .name"):
        part = page.locator(selector)
        box = part.bounding_box()
        shown = inspector.photograph(box)
        part.evaluate("part => part.style.visibility = 'hidden'")
        assert inspector.contrasting(shown, inspector.photograph(box)) > box["width"], selector


def test_large_text_on_a_phone_keeps_the_menu_and_the_scores_in_place(page):
    Inspector(page).take(Look(360, 560, 175))
    sit_down(page, game := driver.advanced(driver.short_marshal(), 2))
    menu = action(page, "menu").bounding_box()
    driver.play(page, game)
    assert action(page, "menu").bounding_box() == menu
    seats, tray = (page.locator(part).bounding_box() for part in (".seats", ".tray"))
    assert seats["y"] + seats["height"] + 150 < tray["y"]


def test_squelettos_draws_points_odds_and_what_is_out(page):
    top = "2-yellow-green 10-red-green 2-red-purple 9-blue-pink 3-red-teal 4-red-orange"
    moves = ["flip", "flip", "discard:10-red-green", "flip"]
    sit_down(page, tables.squelettos(top, moves=moves))
    expect(page.locator(".earns:visible, .running-score, .odds:visible")).to_have_count(0)
    tour.switch_helps_on(page)
    expect(page.locator(".earns")).to_have_text("+2")
    expect(page.locator(".running-score")).to_have_text("2")
    expect(page.locator(".odds > [data-art]")).to_have_count(2)
    action(page, "open-put-out").click()
    expect(page.locator("dialog .card")).to_have_accessible_name("red 10, background: green")
    action(page, "close").click()
    expect(page.locator(".deck .offer:visible")).to_have_text("Flip")
    driver.go_home(page)

    sit_down(
        page, tour.squelettos_where(lambda g: len(tour.flipped(g)) == 5 and not tour.is_bust(g))
    )
    expect(page.locator(".deck .offer:visible")).to_have_text("Bust!")


def overlap(one, other):
    return all(
        one[start] + 1 < other[start] + other[size] and other[start] + 1 < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_on_a_small_phone_names_stairs_and_open_piles_can_be_read(page):
    page.set_viewport_size({"width": 320, "height": 568})
    kept = "2-red-purple 5-yellow-teal 3-red-teal 9-blue-pink 8-red-teal 10-red-green"
    players = ("Maximiliane Josefine", "Omid")
    sit_down(page, game := tables.squelettos(kept, players, moves=[*tables.keeping(kept), "flip"]))
    tour.switch_helps_on(page)
    name = page.locator(".name").first
    assert name.evaluate(
        "e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight + 1"
    )
    expect(page.locator(".climb .step")).to_have_text([str(value) for value in range(1, 13)])
    expect(page.locator(".climb .step").last).to_have_css("font-size", "14px")
    assert coach(page).bounding_box()["width"] > 180
    driver.go_home(page)

    while game.to_move is not None:
        game = driver.advanced(game, 1)
    driver.open_game(page, game)
    driver.from_menu(page, "review")
    cards = page.locator(".seat .spread .card")
    cards.first.wait_for()
    boxes = cards.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
    assert len(boxes) > 6
    assert not any(itertools.starmap(overlap, itertools.combinations(boxes, 2)))


def test_a_reaction_shows_on_its_senders_face_and_a_tap_on_the_coach_reads_its_line(page):
    game = driver.short_marshal(moves=["star@0,0"], reaction=[1, 0, "heart"])
    driver.pick_file(page, cardtable.dumps(game))
    action(page, "take-seats").click()
    expect(page.locator('.seat:has([data-art="reactions/heart"]) .name')).to_have_text("Sara")
    driver.go_home(page)

    sit_down(page, driver.short_marshal(("Sara", tables.ROBOT), moves=TWO_LAID))
    page.evaluate(A_VOICE)
    page.locator("[data-card]").first.click()
    expect(action(page, "repeat")).to_have_attribute("data-art", "coach/wince")
    action(page, "repeat").click()
    assert page.evaluate("said") == ["First choose a card."]
