"""What only a browser can show of the result, the podium and the counting of real cards."""

import driver
from driver import QUIET, action
from family_games import finished, show_results
from playwright.sync_api import expect

from cardtable._record import dumps

LONG_NAME = "Maximilianawilhelmin"
LINES_OF_NAME = """(element, name) => {
  const text = element.firstChild, range = new Range();
  range.setStart(text, text.data.indexOf(name));
  range.setEnd(text, text.data.indexOf(name) + name.length);
  return range.getClientRects().length;
}"""
NO_BLOB = """window.toBlob = HTMLCanvasElement.prototype.toBlob;
  HTMLCanvasElement.prototype.toBlob = (done) => done(null);
  const fillText = CanvasRenderingContext2D.prototype.fillText;
  window.written = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
    written.push([text, rest[0]]);
    fillText.call(this, text, ...rest);
  };
  delete Navigator.prototype.share"""


def test_on_a_small_phone_the_count_can_be_read_and_keeps_the_focus_in_sight(new_context, visit):
    context = new_context(viewport={"width": 320, "height": 568}, service_workers="block")
    page = visit(context.new_page())
    driver.set_painted(page, is_painted=True)
    record = finished("squelettos", (LONG_NAME, "Omid"), seed=4)
    driver.pick_file(page, dumps(record))
    heading = page.locator("[data-counting] h1:focus")
    expect(heading).to_have_text("Let’s count!")
    assert heading.evaluate("(it) => it.checkVisibility({ opacityProperty: true })")

    page.wait_for_selector("[data-outcome=won]")
    expect(page.locator("h1:focus")).to_have_text(f"{LONG_NAME} wins!")
    expect(page.locator("h1")).to_be_in_viewport(ratio=1)
    for name in (page.locator("h1 span"), page.locator("[data-winner] .name")):
        assert name.evaluate(LINES_OF_NAME, LONG_NAME) == 1
    sizes = page.locator(".stair :is(.value, strong)").evaluate_all(
        "(all) => all.map((it) => parseFloat(getComputedStyle(it).fontSize))"
    )
    assert len(sizes) == 2 * (2 + sum(map(len, record.position.piles)))
    assert min(sizes) >= 15

    driver.go_home(page)
    page.set_viewport_size({"width": 390, "height": 700})
    page.emulate_media(reduced_motion="reduce")
    show_results(page, finished("squelettos", ("Sara", "Omid", "Lili", "Bence")))
    last, ledge = (page.locator(part).last.bounding_box() for part in (".points", ".ledge"))
    assert last["y"] + last["height"] < ledge["y"]


def test_a_picture_that_cannot_be_made_is_said_and_can_be_tried_again(new_context, visit):
    context = new_context(viewport={"width": 1080, "height": 810}, **QUIET)
    context.add_init_script(NO_BLOB)
    page = visit(context.new_page(), "?lang=fa")
    six = ("Sara", "Omid", "Bence", "Győző", "نیلوفر", LONG_NAME)
    show_results(page, *(finished("marshal", six, seed) for seed in (1, 2)))
    assert page.locator("#screen").evaluate("(it) => it.scrollHeight <= it.clientHeight")
    action(page, "end-evening").click()
    action(page, "share-picture").click()
    page.wait_for_selector("[data-error]")

    page.evaluate("() => { HTMLCanvasElement.prototype.toBlob = toBlob }")
    name, picture = driver.downloaded(page, action(page, "share-picture").click)
    assert (name, picture[:4]) == ("cardtable-evening.png", b"\x89PNG")
    expect(page.locator("[data-error]")).to_be_hidden()
    written = page.evaluate("written")
    steps = [x for text, x in written if text.strip("\u2068\u2069") in six][: len(six)]
    assert steps[0] > steps[-1]  # from right to left, as on the page
    app, date = next(text for text, _x in written if "Cardtable" in text).split(" · ")
    assert (app, date[0], date[-1]) == ("\u2068Cardtable\u2069", "\u2068", "\u2069")


def test_real_cards_are_counted_through_the_hooks(new_context, visit):
    page = visit(new_context(**QUIET).new_page())
    action(page, "new-squelettos").click()
    action(page, "real-cards").click()
    for family, series in (("red", ["2-red", "7-blue"]), ("blue", ["12-blue"])):
        page.click(f"[data-action=family][data-family={family}]")
        for card in series:
            page.click(f'[data-series="{card}"]')
        expect(page.locator(f'[data-series="{card}"]')).to_be_disabled()
        action(page, "next").click()
    assert driver.final_scores(page) == [6, 4]
