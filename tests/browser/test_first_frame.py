"""The frame that answers a tap only starts a motion. The move is saved and drawn after it."""

import driver
import pytest
import tables
from driver import action
from fingers import middle
from playwright.sync_api import expect
from tables import markup, move_count, values

_FRAMES_ON_HOLD = """{
  const request = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (then) => (window.held ? held.push(then) : request(then));
}"""


_LET_FRAMES_THROUGH = """() => {
  held.splice(0).forEach((then) => then());
  return !document.querySelector("[data-unfinished]");
}"""
# Notes each reading of the layout, and each move of the focus, while a tap's events are handled.
_LAYOUT_READS = """{
  window.reads = [];
  const members = [
    [Element, "getBoundingClientRect"], [Document, "elementFromPoint"], [HTMLElement, "focus"],
  ];
  for (const [kind, name] of members) {
    const real = kind.prototype[name];
    kind.prototype[name] = function (...values) {
      if (/^(pointer|touch|click)/.test(window.event?.type) && window.held) reads.push(name);
      return real.apply(this, values);
    };
  }
}"""
# Where each card that has a running or a finished animation is going.
_MOVING = "part => part.getAnimations().flatMap(each => each.effect.getKeyframes().slice(-1))"


@pytest.fixture
def page(new_context, visit):
    page = new_context(has_touch=True, service_workers="block").new_page()
    page.add_init_script(_FRAMES_ON_HOLD + _LAYOUT_READS)
    return visit(page)


def tap(page, selector):
    expect(page.locator("[data-resting]")).to_have_count(0)
    page.touchscreen.tap(*middle(page.locator(selector).first))
    expect(page.locator("[data-unfinished]")).to_have_count(1)


def is_saved(page, move):
    return move in page.evaluate("JSON.stringify(localStorage)")


def hold_frames(page):
    page.evaluate("window.held = []")


def next_frames(page):
    page.wait_for_function(_LET_FRAMES_THROUGH, polling=20)


def test_marshal(page):
    driver.open_game(page, driver.short_marshal(moves=["star@0,0", "cat@1,0"]))
    driver.lift_curtain(page)
    hold_frames(page)
    tap(page, "[data-hand=star]")
    expect(page.locator("[data-hand=star]")).to_have_css("translate", "0px -9px")
    expect(page.locator("[data-lit], [aria-pressed=true]")).to_have_count(0)
    next_frames(page)
    held, cell = page.locator("[data-held]"), middle(page.locator('[data-cell="2,0"]'))

    tap(page, '[data-card="1,0"]')  # which is refused, also a second time
    next_frames(page)
    expect(page.locator("[data-error]")).to_have_text("A card already lies there.")
    tap(page, '[data-card="0,0"]')
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    next_frames(page)
    home = page.locator("[data-flying]").last.evaluate(_MOVING)[0]["translate"]
    assert _point(home) == pytest.approx(middle(page.locator("[data-hand=star]")), abs=10)
    expect(page.locator("[data-lifted]")).to_have_count(0)

    tap(page, '[data-cell="2,0"]')
    assert _point(held.evaluate(_MOVING)[0]["translate"]) == pytest.approx(cell, abs=1)
    assert (move_count(page), is_saved(page, "star@2,0")) == (2, False)
    expect(page.locator("[data-swept], .cheer")).to_have_count(0)
    next_frames(page)
    assert (move_count(page), is_saved(page, "star@2,0")) == (3, True)
    assert values(page, "hand") == values(page, "card") == []
    expect(page.locator("[data-swept][data-performs]")).to_have_count(3)
    expect(action(page, "reveal")).to_be_focused()

    expect(page.locator("[data-resting]")).to_have_count(0)
    page.touchscreen.tap(*middle(action(page, "undo")))
    expect(page.locator(".flights > *")).to_have_count(0)
    assert page.evaluate("reads") == []


def _point(translate):
    return tuple(float(each.removesuffix("px")) for each in translate.split())


def test_squelettos(page):
    driver.open_game(page, tables.squelettos())
    driver.wait_until_drawn(page)
    hold_frames(page)
    for is_shown in (True, False) * 2:  # a secret is covered in the tap itself
        tap(page, "[data-action=reveal]")
        assert ("squelettos/1-" in markup(page)) == is_shown
        next_frames(page)
    tap(page, "[data-move=flip]")
    assert page.locator(".deck > .top").evaluate(_MOVING)
    assert "squelettos/2-red" not in markup(page)
    next_frames(page)
    assert is_saved(page, "flip")
    tap(page, '[data-move="keep:2-red-purple"]')
    assert page.locator(".flipped").evaluate(_MOVING)[-1]["scale"] != "1"
    assert move_count(page) == 1
    next_frames(page)
    assert (move_count(page), values(page, "move")) == (2, ["flip"])
    expect(page.locator("[data-move=flip]")).to_be_focused()
    assert page.evaluate("reads") == []


def test_a_move_is_not_lost_if_no_frame_follows_its_tap(page):
    driver.open_game(page, tables.squelettos(players=("Sara", tables.ROBOT), moves=["flip"]))
    driver.wait_until_drawn(page)
    hold_frames(page)
    tap(page, '[data-move="keep:2-red-purple"]')
    assert move_count(page) == 1
    driver.set_hidden(page, is_hidden=True)
    assert is_saved(page, "keep:2-red-purple")
    page.locator('[data-to-move="0"]:not([data-move-count="1"])').wait_for()  # the robot answers
