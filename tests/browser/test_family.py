"""What only a browser can show of the family's screens."""

import driver
from driver import QUIET, action
from family_games import add_person, face, seat
from playwright.sync_api import expect

TWENTY_LETTERS = "Maximilianawilhelmin"
PLACES = """() => [...document.querySelectorAll("main [data-action]")]
  .filter((control) => !control.matches("[data-action=corner], [data-action=continue]"))
  .map((control) => JSON.stringify([control.dataset.action, control.getBoundingClientRect()]))"""
PLACE_OF_TEXT = """(part) => {
  const range = new Range();
  range.selectNodeContents(part);
  return range.getBoundingClientRect().toJSON();
}"""
IS_WHOLE_ON_ONE_LINE = """(name) => {
  const range = document.createRange();
  range.selectNodeContents(name);
  const [box, lines] = [name.closest(".clamped").getBoundingClientRect(), range.getClientRects()];
  return lines.length === 1 && lines[0].right <= Math.min(box.right + 1, innerWidth);
}"""


def test_nothing_moves_on_home_when_python_brings_the_faces(new_context, visit):
    page = visit(new_context(**QUIET).new_page())
    action(page, "records").click()
    for name in ("Sara", "Sara", TWENTY_LETTERS, "نیلوفر", "Omid", "Bence", "Mina"):
        add_person(page, name)
    action(page, "back").click()
    action(page, "new-marshal").click()
    action(page, "start").click()
    driver.go_home(page)

    held = []
    page.route("**/*.wasm", lambda route: held.append(route))  # noqa: PLW0108
    page.reload(wait_until="domcontentloaded")

    def places():
        # `fonts.ready` would not wait for a font that no layout has asked for yet.
        page.wait_for_function("document.fonts.size")
        page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
        for width, height in ((320, 568), (390, 844), (844, 390), (810, 1080)):
            page.set_viewport_size({"width": width, "height": height})
            yield page.evaluate(PLACES)

    before = list(places())
    assert (len(before[0]), page.locator("[data-action=corner]").count()) == (9, 0)
    [download] = held
    download.continue_()
    driver.wait_until_ready(page)
    expect(page.locator("[data-action=corner]")).to_have_count(7)
    assert list(places()) == before


def test_a_long_name_is_typed_with_the_keyboard_and_shown_whole_on_a_phone(new_context, visit):
    page = visit(new_context(viewport={"width": 320, "height": 568}, **QUIET).new_page())
    name = page.locator("main bdi:not(.unseen)").filter(has_text=TWENTY_LETTERS)
    action(page, "new-marshal").click()
    action(page, "add").click()
    action(page, "name").press_sequentially("Max")
    page.keyboard.press("Enter")
    expect(face(page, "Max")).to_have_attribute("aria-pressed", "true")
    action(page, "seat").click()
    action(page, "name").fill(TWENTY_LETTERS)
    page.go_back()  # closes the dialog, and keeps what was typed
    expect(seat(page, TWENTY_LETTERS)).to_be_focused()
    action(page, "seat").click()
    action(page, "name").fill(TWENTY_LETTERS.lower())
    page.keyboard.press("Escape")
    expect(name).to_have_text(TWENTY_LETTERS.lower())
    assert name.evaluate(IS_WHOLE_ON_ONE_LINE)
    action(page, "back").click()
    assert name.evaluate(IS_WHOLE_ON_ONE_LINE)
    action(page, "corner").click()
    page.wait_for_selector(".corner")
    assert name.evaluate(IS_WHOLE_ON_ONE_LINE)
    page.evaluate("document.dir = 'rtl'")
    page.set_viewport_size({"width": 1080, "height": 810})
    words = name.evaluate(PLACE_OF_TEXT)
    assert 0 < page.locator(".masthead .picture").bounding_box()["x"] - words["right"] < 20
